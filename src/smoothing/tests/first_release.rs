//! The interface of version 0.1.0, on worked examples.

use proptest::prelude::*;

use super::*;
use crate::seeded;

fn at(time: f64, x: f32, speed: f32) -> Snapshot {
    Snapshot {
        time: Seconds(time),
        position: Vec2::new(x, 0.0),
        velocity: Vec2::new(speed, 0.0),
        teleports: 0,
    }
}

fn track_of(snapshots: &[Snapshot]) -> Track {
    let mut track = Track::new(snapshots[0]);
    snapshots[1..].iter().for_each(|&snapshot| track.insert(snapshot));
    track
}

/// Frames are 1/8 s, so that every figure is exact. `arrivals` is (frame, server time, x).
fn lerp_frames(arrivals: &[(u32, f64, f32)], frames: u32) -> Vec<f32> {
    let mut lerp = Lerp::new(at(0.0, 0.0, 0.0), Seconds::ZERO);
    let frame = |frame: u32| {
        for &(_, time, x) in arrivals.iter().filter(|arrival| arrival.0 == frame) {
            lerp.receive(at(time, x, 0.0), Seconds(f64::from(frame) / 8.0));
        }
        lerp.draw(Seconds(0.125)).position.x
    };
    (1..=frames).map(frame).collect()
}

#[test]
fn lerp_is_even_when_arrivals_are() {
    // Each interval is 4 frames and 16 units, and the frame of an arrival already counts.
    let drawn = lerp_frames(&[(4, 1.0, 16.0), (8, 2.0, 32.0)], 12);
    assert_eq!(drawn, [0.0, 0.0, 0.0, 4.0, 8.0, 12.0, 16.0, 20.0, 24.0, 28.0, 32.0, 32.0]);
}

#[test]
fn lerp_rushes_waits_and_crawls_when_a_snapshot_is_early() {
    // Frame 6: from 8 to 32 in 2 frames. Frame 14: from 32 to 48 in 8 frames.
    let drawn = lerp_frames(&[(4, 1.0, 16.0), (6, 2.0, 32.0), (14, 3.0, 48.0)], 16);
    assert_eq!(
        drawn[3..],
        [4.0, 8.0, 20.0, 32.0, 32.0, 32.0, 32.0, 32.0, 32.0, 32.0, 34.0, 36.0, 38.0]
    );
}

#[test]
fn two_snapshots_in_one_frame_put_lerp_on_the_second() {
    assert_eq!(lerp_frames(&[(2, 1.0, 16.0), (2, 2.0, 32.0)], 3), [0.0, 32.0, 32.0]);
}

#[test]
fn given_1_3_2_3_snap_and_lerp_ignore_2() {
    let in_order = lerp_frames(&[(2, 1.0, 10.0), (4, 3.0, 30.0)], 8);
    assert_eq!(
        lerp_frames(&[(2, 1.0, 10.0), (4, 3.0, 30.0), (5, 2.0, 20.0), (6, 3.0, 30.0)], 8),
        in_order
    );
    let track =
        track_of(&[at(1.0, 10.0, 0.0), at(3.0, 30.0, 0.0), at(2.0, 20.0, 0.0), at(3.0, 99.0, 0.0)]);
    assert_eq!(snap(&track).position.x, 30.0);
}

#[test]
fn given_1_3_2_3_buffering_modes_use_2_while_it_is_of_use() {
    let [one, two, three] = [at(1.0, 0.0, 0.0), at(2.0, 0.0, 0.0), at(3.0, 30.0, 30.0)];
    let track = track_of(&[one, three, two, three]);
    assert_eq!(Buffered::default().draw(&track, Seconds(2.0)).position.x, 0.0);
    assert_eq!(Adaptive::new(one).draw(&track, Seconds(2.0)).position.x, 0.0);

    // Once the line from 1 to 3 is under way, 2 could only pull the entity back.
    let (mut early, mut buffered) = (track_of(&[one, three]), Buffered::default());
    assert_eq!(buffered.draw(&early, Seconds(1.5)).position.x, 7.5);
    early.insert(two);
    assert_eq!(buffered.draw(&early, Seconds(2.0)).position.x, 15.0);
}

#[test]
fn starved_buffered_holds_and_the_guessing_modes_go_only_so_far() {
    let track = track_of(&[at(0.0, 0.0, 100.0)]);
    let held = Buffered::default().draw(&track, Seconds(9.0));
    assert_eq!((held.position.x, held.guessing), (0.0, false));
    let reckoned = extrapolate(&track, Seconds(9.0));
    assert_eq!((reckoned.position.x, reckoned.guessing), (40.0, true));
    let guessed = Adaptive::new(*track.newest()).draw(&track, Seconds(9.0));
    assert!(guessed.guessing && (10.0..14.0).contains(&guessed.position.x));
}

#[test]
fn adaptive_places_a_corner_where_it_was() {
    let after = Snapshot {
        position: Vec2::new(10.0, 30.0),
        velocity: Vec2::new(0.0, 40.0),
        ..at(1.0, 0.0, 0.0)
    };
    let track = track_of(&[at(0.0, 0.0, 40.0), after]);
    let mut entity = Adaptive::new(at(0.0, 0.0, 40.0));
    let drawn =
        [0.125, 0.25, 0.5].map(|time| entity.draw(&track, Seconds(time)).position.to_array());
    assert_eq!(drawn, [[5.0, 0.0], [10.0, 0.0], [10.0, 10.0]]);
}

#[test]
fn adaptive_does_not_take_a_pause_for_a_longer_run() {
    // The truth: right to 5, a pause, and back to 0.
    let track = track_of(&[at(0.0, 0.0, 40.0), at(1.0, 0.0, -40.0)]);
    assert!(Adaptive::new(at(0.0, 0.0, 40.0)).draw(&track, Seconds(0.5)).position.x <= 5.0);
}

proptest! {
    #![proptest_config(seeded(64))]

    /// A packet is its number, its wait after the one before, and how many frames follow it.
    #[test]
    fn in_any_order_time_runs_forward_and_memory_is_bounded(
        packets in prop::collection::vec((0..3000u32, prop_oneof![9 => 0.0..0.05, 1 => 0.0..3.0], 0..3u8), 1..900),
        buffer in 0.0..2.0,
    ) {
        let sent = |number: u32| Snapshot {
            teleports: (number / 700) as u8,
            ..at(f64::from(number) / 200.0, (number * 37 % 900) as f32, (number % 3) as f32 * 240.0 - 240.0)
        };
        let (first, interval, mut now) = (sent(0), Seconds(0.05), Seconds::ZERO);
        let (mut fixed, mut chosen) = (BufferedClock::new(first.time, now), AdaptiveClock::new(first.time, now, interval));
        let (mut track, mut lerp) = (Track::new(first), Lerp::new(first, now));
        let (mut buffered, mut adaptive) = (Buffered::default(), Adaptive::new(first));
        let mut last_times = [Seconds(f64::MIN); 2];
        for (number, wait, frames) in packets {
            let snapshot = sent(number);
            now += Seconds(wait);
            fixed.observe(snapshot.time, now);
            chosen.observe(snapshot.time, now, interval);
            track.insert(snapshot);
            lerp.receive(snapshot, now);
            for _ in 0..frames {
                now += FRAME;
                let times = [fixed.advance(now, Seconds(buffer)), chosen.advance(now)];
                prop_assert!(times[0] >= last_times[0] && times[1] >= last_times[1]);
                last_times = times;
                let all = [lerp.draw(FRAME), buffered.draw(&track, times[0]), extrapolate(&track, now), adaptive.draw(&track, times[1])];
                prop_assert!(all.iter().all(|drawn| drawn.position.is_finite()));
            }
            prop_assert!(track.keyframes.count() <= 512);
        }
    }
}
