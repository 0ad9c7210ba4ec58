//! Each technique on a few snapshots, with figures that can be checked by hand.

use proptest::prelude::*;

use super::*;
use crate::seeded;

fn at(time: f64, x: f32, speed: f32) -> Sample<Vec2> {
    Sample::new(Seconds(time), Vec2::X * x).with_velocity(Vec2::X * speed)
}

/// A client whose snapshots are a second apart, and arrive the moment that they are sent.
struct Client<K: Technique> {
    timeline: Timeline<K>,
    remote: Remote<Vec2, K>,
}

impl<K: Technique> Client<K> {
    fn new(config: K, samples: &[Sample<Vec2>]) -> Self {
        let timeline = Timeline::new(config).with_interval(Seconds(1.0)).with_always_sends(true);
        let mut client = Self { timeline, remote: Remote::new() };
        samples.iter().for_each(|&sample| client.receive(sample, sample.time));
        client
    }

    fn receive(&mut self, sample: Sample<Vec2>, arrival: Seconds) {
        self.timeline.observe(sample.time, arrival);
        self.remote.receive(&self.timeline, sample);
    }

    fn draw(&mut self, now: f64) -> Drawn<Vec2> {
        self.timeline.advance(Seconds(now));
        self.remote.draw(&self.timeline).unwrap()
    }
}

/// Its playback time is the client's time, less two seconds.
fn buffered() -> BufferedConfig {
    BufferedConfig::default().with_buffer(Seconds(2.0))
}

/// Where `adaptive` draws at a playback `time`. It plays an interval and 9 ms behind.
fn adaptive_at(samples: &[Sample<Vec2>], time: f64) -> Vec2 {
    let config = AdaptiveConfig::default().with_tick(Seconds::ZERO);
    Client::new(config, samples).draw(time + 1.009).position
}

/// Frames are 1/8 s, so that every figure is exact. `arrivals` is (frame, server time, x).
fn lerp_frames(arrivals: &[(u32, f64, f32)], frames: u32) -> Vec<f32> {
    let mut client = Client::new(LerpConfig::default(), &[at(0.0, 0.0, 0.0)]);
    client.draw(0.0);
    let frame = |frame: u32| {
        let now = f64::from(frame) / 8.0;
        for &(_, time, x) in arrivals.iter().filter(|arrival| arrival.0 == frame) {
            client.receive(at(time, x, 0.0), Seconds(now));
        }
        client.draw(now).position.x
    };
    (1..=frames).map(frame).collect()
}

#[test]
fn lerp_is_even_when_arrivals_are() {
    // Each interval is 4 frames and 16 units, counted from the arrival.
    let drawn = lerp_frames(&[(4, 1.0, 16.0), (8, 2.0, 32.0)], 12);
    assert_eq!(drawn, [0.0, 0.0, 0.0, 0.0, 4.0, 8.0, 12.0, 16.0, 20.0, 24.0, 28.0, 32.0]);
}

#[test]
fn lerp_rushes_waits_and_crawls_when_a_snapshot_is_early() {
    // Frame 6: from 8 to 32 in 2 frames. Frame 14: from 32 to 48 in 8 frames.
    let drawn = lerp_frames(&[(4, 1.0, 16.0), (6, 2.0, 32.0), (14, 3.0, 48.0)], 16);
    assert_eq!(
        drawn[3..],
        [0.0, 4.0, 8.0, 20.0, 32.0, 32.0, 32.0, 32.0, 32.0, 32.0, 32.0, 34.0, 36.0]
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
    let samples = [at(1.0, 10.0, 0.0), at(3.0, 30.0, 0.0), at(2.0, 20.0, 0.0), at(3.0, 99.0, 0.0)];
    assert_eq!(Client::new(SnapConfig::default(), &samples).draw(3.0).position.x, 30.0);
}

#[test]
fn given_1_3_2_3_buffering_modes_use_2_while_it_is_of_use() {
    let [one, two, three] = [at(1.0, 0.0, 0.0), at(2.0, 0.0, 0.0), at(3.0, 30.0, 30.0)];
    let samples = [one, three, two, three];
    assert_eq!(Client::new(buffered(), &samples).draw(4.0).position.x, 0.0);
    assert!(adaptive_at(&samples, 2.0).x.abs() < 1e-4);

    // Once the line from 1 to 3 is under way, 2 could only pull the entity back.
    let mut client = Client::new(buffered(), &[one, three]);
    assert_eq!(client.draw(3.5).position.x, 7.5);
    client.receive(two, Seconds(3.75));
    assert_eq!(client.draw(4.0).position.x, 15.0);
}

#[test]
fn starved_modes_hold_and_those_that_may_guess_go_only_so_far() {
    fn starved(config: impl Technique) -> (f32, bool) {
        let drawn = Client::new(config, &[at(0.0, 0.0, 100.0)]).draw(9.0);
        ((drawn.position.x * 10.0).round() / 10.0, drawn.guessing)
    }
    assert_eq!(starved(buffered()), (0.0, false));
    assert_eq!(starved(AdaptiveConfig::default()), (0.0, false));
    assert_eq!(starved(ExtrapolateConfig::default()), (40.0, true));
    assert_eq!(starved(AdaptiveConfig::default().with_longest_guess(Seconds(0.132))), (13.2, true));
}

#[test]
fn adaptive_places_a_corner_where_it_was() {
    let after = Sample::new(Seconds(1.0), Vec2::new(10.0, 30.0)).with_velocity(Vec2::Y * 40.0);
    for (time, place) in [(0.125, [5.0, 0.0]), (0.25, [10.0, 0.0]), (0.5, [10.0, 10.0])] {
        let drawn = adaptive_at(&[at(0.0, 0.0, 40.0), after], time);
        assert!(drawn.distance(place.into()) < 1e-4, "{drawn} at {time}");
    }
}

#[test]
fn adaptive_does_not_take_a_pause_for_a_longer_run() {
    // The truth: right to 5, a pause, and back to 0.
    let samples = [at(-1.0, -40.0, 40.0), at(0.0, 0.0, 40.0), at(1.0, 0.0, -40.0)];
    assert!(adaptive_at(&samples, 0.5).x <= 5.0, "{}", adaptive_at(&samples, 0.5));
}

proptest! {
    #![proptest_config(seeded(32))]

    /// A packet is its number, its wait after the one before, and how many frames follow it.
    #[test]
    fn in_any_order_positions_are_finite_and_memory_is_bounded(
        packets in prop::collection::vec((0..3000u32, prop_oneof![9 => 0.0..0.05, 1 => 0.0..3.0], 0..3u8), 1..900),
    ) {
        for_each_technique!(|config| {
            let mut client = Client::new(config, &[at(0.0, 0.0, 0.0)]);
            let mut now = 0.0;
            for &(number, wait, frames) in &packets {
                let sample = at(f64::from(number) / 200.0, (number * 37 % 900) as f32, (number % 3) as f32 * 240.0 - 240.0);
                now += wait;
                client.receive(sample.with_teleports((number / 700) as u8), Seconds(now));
                for _ in 0..frames {
                    now += FRAME.0;
                    prop_assert!(client.draw(now).position.is_finite(), "{config:?}");
                }
            }
            let keyframes = format!("{:?}", client.remote).matches("Keyframe {").count();
            prop_assert!((1..=512).contains(&keyframes));
        });
    }
}
