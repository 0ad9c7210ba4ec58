//! The lerp in `examples/article.rs` and the library's draw the same positions, once the library
//! is told that each snapshot arrived as the frame before ended.

#[allow(dead_code)]
#[path = "../examples/article.rs"]
mod article;

use std::collections::VecDeque;

use article::Interpolation;
use lerplab::smoothing::glam::Vec2;
use lerplab::smoothing::{LerpConfig, Remote, Sample, Seconds, Timeline};

struct Snapshot {
    sent: f64,
    arrival: f64,
    position: Vec2,
}

/// Twenty seconds of a wandering square, over a link with jitter and loss that keeps the order.
fn snapshots(rng: &mut fastrand::Rng, sync_hz: u32, jitter: f64) -> VecDeque<Snapshot> {
    let mut snapshots = VecDeque::new();
    let mut position = Vec2::new(300.0, 200.0);
    let mut arrival: f64 = 0.0;
    for number in 0..20 * sync_hz {
        let sent = f64::from(number) / f64::from(sync_hz);
        position += Vec2::from_angle(rng.f32() * 6.0) * 240.0 / sync_hz as f32;
        arrival = arrival.max(sent + 0.03 + rng.f64() * jitter);
        let is_lost = rng.f64() < 0.05;
        if !is_lost {
            snapshots.push_back(Snapshot { sent, arrival, position });
        }
    }
    snapshots
}

#[test]
fn the_example_and_the_library_draw_the_same_positions() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (sync_hz, jitter) in [(20, 0.0), (20, 0.04), (5, 0.1), (60, 0.1)] {
        let mut in_flight = snapshots(&mut rng, sync_hz, jitter);
        let mut example: Option<Interpolation> = None;
        let mut timeline = Timeline::new(LerpConfig::default());
        let mut library = Remote::new();
        let mut frames_between_p1_and_p2 = 0;

        let mut now = 0.0;
        let delta_time = 0.004 + rng.f64() * 0.02;
        while now < 21.0 {
            now += delta_time;
            while let Some(snapshot) = in_flight.pop_front_if(|snapshot| snapshot.arrival <= now) {
                let Snapshot { sent, position, .. } = snapshot;
                example.get_or_insert(Interpolation::new(position, now)).on_snapshot(position, now);
                timeline.observe(Seconds(sent), Seconds(now - delta_time));
                library.receive(&timeline, Sample::new(Seconds(sent), position));
            }
            timeline.advance(Seconds(now));
            let Some(example) = &mut example else { continue };

            let expected = example.on_frame(delta_time as f32);
            let drawn = library.draw(&timeline).unwrap();
            assert!(
                drawn.position.distance(expected) < 0.001,
                "{sync_hz} Hz at {now} s: {drawn:?} is not {expected}"
            );
            if drawn.blend < Some(1.0) {
                frames_between_p1_and_p2 += 1;
            }
        }
        assert!(frames_between_p1_and_p2 > 200, "{frames_between_p1_and_p2}");
    }
}
