//! `Sender::record_seldom`.

use glam::Vec3;

use super::traffic::{SPEED, decode, encode};
use super::*;

/// Each frame's movement with a level, as a multiple of the true one. The entity spawns after five
/// seconds, and `period_at` takes its age.
fn steps(mut sender: Sender<u8, Vec3>, period_at: impl Fn(f64) -> u16) -> Vec<f32> {
    let mut replicas = Replicas::new();
    let mut xs = Vec::new();
    for tick in 0..1200 {
        let now = FRAME * f64::from(tick);
        let age = now.0 - 5.0;
        if age >= 0.0 {
            sender.record_seldom(0, Sample::new(now, Vec3::X * SPEED * age as f32), period_at(age));
        }
        if let Some(update) = sender.end_tick(now) {
            replicas.receive(&decode(&encode(&update)).unwrap(), now);
        }
        xs.extend(
            replicas.frame_within(now, |_, _, to| to).iter().map(|(_, drawn)| drawn.position.x),
        );
    }
    assert!(xs.len() > 800 && xs[0] < 0.3, "{} frames, from {}", xs.len(), xs[0]);
    xs.array_windows().map(|[before, after]| (after - before) / (SPEED * FRAME.as_f32())).collect()
}

fn senders() -> [Sender<u8, Vec3>; 2] {
    [Sender::steady(FRAME, 20.0).unwrap(), Sender::on_surprise(FRAME, 20.0).unwrap()]
}

#[test]
fn it_sets_off_evenly_though_the_client_may_guess() {
    for period in [2, 4, 10, 20] {
        for sender in senders() {
            for (frame, step) in steps(sender, |_| period).into_iter().enumerate() {
                assert!((0.8..1.2).contains(&step), "{step} in frame {frame} of period {period}");
            }
        }
    }
}

#[test]
fn a_change_of_period_never_stalls_it() {
    for sender in senders() {
        let period_at = |age| if (4.0..10.0).contains(&age) { 10 } else { 1 };
        for (frame, step) in steps(sender, period_at).into_iter().enumerate().skip(60) {
            assert!((0.3..2.0).contains(&step), "{step} in frame {frame}");
        }
    }
}

#[test]
fn an_outage_does_not_lengthen_the_delay_of_a_seldom_sent_entity() {
    let tick = Seconds(0.05);
    let mut sender = Sender::steady(tick, 20.0).unwrap();
    let mut replicas = Replicas::new();
    for number in 0..200 {
        let now = tick * f64::from(number);
        sender.record_seldom(0, Sample::new(now, now.as_f32()), 10);
        let update = sender.end_tick(now).unwrap();
        if !(47..87).contains(&number) {
            replicas.receive(&update, now);
        }
        let picture = replicas.frame(now);
        if number > 95 {
            let delay = now - picture[0].1.time;
            assert!(delay < Seconds(0.6), "{delay} at {now}");
        }
    }
}
