//! Values that no sound server sends.

use glam::Quat;
use proptest::prelude::*;

use super::*;
use crate::seeded;

const ABSURD: [f64; 8] =
    [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, 1e18, 1e9, -1e9, 4000.0];

fn running(time: Seconds) -> Sample<Vec2> {
    Sample::new(time, Vec2::X * time.0 as f32).with_velocity(Vec2::X)
}

#[test]
fn an_absurd_stamp_or_a_value_that_is_not_finite_changes_nothing() {
    let sound = steady(running);
    let (arrival, sample) = sound[60];
    let stamps = ABSURD.map(|time| Sample::new(Seconds(time), sample.position));
    let values = [f32::NAN, f32::INFINITY].map(|bad| {
        [Sample::new(sample.time, Vec2::new(0.0, bad)), sample.with_velocity(Vec2::splat(bad))]
    });
    for bad in stamps.into_iter().chain(values.concat()) {
        let mut packets = sound.clone();
        packets.insert(60, (arrival, bad));
        for_each_technique!(|config| assert!(
            play(config, &packets) == play(config, &sound),
            "{config:?} {bad:?}"
        ));
    }
}

#[test]
fn a_quaternion_that_is_no_rotation_is_ignored() {
    let rotation = |time: Seconds| {
        [Quat::IDENTITY, Quat::NAN, Quat::IDENTITY * 0.0][(time / INTERVAL).round() as usize % 3]
    };
    let packets = steady(|time| Sample::new(time, rotation(time)));
    for_each_technique!(|config| assert!(
        play(config, &packets).iter().all(|drawn| drawn.position == Quat::IDENTITY)
    ));
}

#[test]
fn a_wrong_first_stamp_or_a_clock_that_is_set_is_got_over() {
    for (count, shift) in [(1, 1e9), (1, -1e9), (60, 500.0), (60, -500.0)] {
        let mut packets = steady(running);
        packets[..count].iter_mut().for_each(|packet| packet.1.time += Seconds(shift));
        for_each_technique!(|config| {
            let [found, sound] =
                [&packets, &steady(running)].map(|packets| play(config, packets).pop().unwrap());
            assert!(found.position.distance(sound.position) < 0.01, "{config:?} {count} {shift}");
        });
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    /// An event is its kind, how many snapshots it is ahead of the last, and the frames after it.
    #[test]
    fn on_any_traffic_an_entitys_time_runs_forward_and_its_position_is_finite(
        events in prop::collection::vec((0..40u8, prop_oneof![12 => 1..2_i32, 2 => -3..4, 1 => 4..60], 0..7u8), 1..400),
    ) {
        for_each_technique!(|config| {
            let mut timeline = Timeline::new(config);
            let mut remote = Remote::new();
            let mut now = Seconds::ZERO;
            let mut number = 0;
            let mut last_time = None;
            let mut last_playback_time = None;
            for (index, &(kind, snapshots, frames)) in events.iter().enumerate() {
                number += snapshots;
                let time = INTERVAL * f64::from(number);
                now += INTERVAL * f64::from((snapshots - 1).max(0));
                timeline.observe(time, now);
                let sample = Sample::new(time, f32::from(kind % 3)).with_teleports(kind / 19);
                match kind {
                    0..10 => remote.receive(&timeline, sample),
                    10..20 => remote.receive(&timeline, sample.with_velocity(f32::from(kind - 10))),
                    20..26 => remote.unchanged(&timeline, time),
                    26 if index > 300 => remote.despawn(time + FRAME),
                    _ => {}
                }
                for _ in 0..frames {
                    now += FRAME;
                    timeline.advance(now);
                    if timeline.time() < last_playback_time {
                        // Enough old stamps have come in a row to show a clock that was set back.
                        last_time = None;
                    }
                    last_playback_time = timeline.time();
                    let Some(drawn) = remote.draw(&timeline) else { continue };
                    prop_assert!(drawn.position.is_finite(), "{drawn:?} {config:?}");
                    let own_time = remote.time(&timeline);
                    prop_assert!(own_time >= last_time && own_time <= timeline.time(), "{config:?}");
                    last_time = own_time;
                }
            }
        });
    }
}
