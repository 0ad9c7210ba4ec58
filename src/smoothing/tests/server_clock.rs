//! A server whose clock runs slow or fast, or pauses.

use super::game::*;
use super::*;

/// Runs `$check` for each technique that has a clock.
macro_rules! for_each_clock {
    (|$config:ident| $check:expr) => {{
        for_each_buffering_technique!(|$config| $check);
        let $config = ExtrapolateConfig::default().with_latency(LATENCY);
        $check;
    }};
}

/// How long ago, on the server's clock, the last frame's time was.
fn delay(frames: &[Shown], server_time: impl Fn(f64) -> f64) -> Seconds {
    let last = frames.last().unwrap();
    Seconds(server_time(last.now)) - last.playback_time
}

fn usual_delay(config: impl Technique) -> Seconds {
    delay(&Game::new(true).play(config), |now| now)
}

#[test]
fn a_slow_or_fast_server_is_played_evenly_at_the_usual_delay() {
    for rate in [0.5, 0.9, 0.98, 0.995, 1.005, 1.02, 1.1, 1.5] {
        for polls_once_a_frame in [false, true] {
            let client_time = Box::new(move |time| time / rate);
            let game = Game { client_time, polls_once_a_frame, ..Game::new(polls_once_a_frame) };
            for_each_clock!(|config| {
                let frames = game.play(config);
                let label = format!("{rate} {polls_once_a_frame} {config:?}");
                let settled = during(&frames, 6.0..20.0);
                assert!(
                    worst_wobble(settled, rate) < 0.05,
                    "{} {label}",
                    worst_wobble(settled, rate)
                );
                assert!((frames.last().unwrap().server_rate - rate).abs() < 0.002, "{label}");

                // The link's latency is not in the server's seconds.
                let expected = usual_delay(config) + LATENCY * (rate - 1.0);
                let delay = delay(&frames, |now| now * rate);
                assert!((delay - expected).abs() < Seconds(0.02), "{delay} {label}");
            });
        }
    }
}

#[test]
fn a_server_that_recovers_from_a_slow_spell_is_followed_back() {
    let client_time = Box::new(|time: f64| time + (time.clamp(5.0, 13.0) - 5.0) * 0.25);
    let game = Game { client_time, duration: Seconds(30.0), ..Game::new(true) };
    for_each_buffering_technique!(|config| {
        let frames = game.play(config);
        assert_time_runs_forward(&frames);
        assert!(worst_wobble(during(&frames, 10.0..15.0), 0.8) < 0.05, "{config:?}");
        assert!(worst_wobble(during(&frames, 20.0..30.0), 1.0) < 0.05, "{config:?}");
        assert_eq!(frames.last().unwrap().server_rate, 1.0);
    });
}

#[test]
fn a_change_of_route_is_not_taken_for_a_change_of_rate() {
    let client_time = Box::new(|time| if (5.0..12.0).contains(&time) { time + 0.04 } else { time });
    let frames = Game { client_time, ..Game::new(true) }.play(AdaptiveConfig::default());
    assert!(frames.iter().all(|shown| shown.server_rate == 1.0));
}

#[test]
fn motion_is_smooth_within_two_seconds_of_a_pause() {
    for pause in [0.7, 3.0, 30.0] {
        for sends_velocity in [false, true] {
            let client_time = Box::new(move |time| if time > 5.0 { time + pause } else { time });
            let game =
                Game { client_time, duration: Seconds(pause + 12.0), ..Game::new(sends_velocity) };
            for_each_clock!(|config| {
                let frames = game.play(config);
                let label = format!("{pause} {config:?}");
                assert!(frames.is_sorted_by_key(|shown| shown.playback_time), "{label}");
                let wobble = worst_wobble(during(&frames, 7.0 + pause..99.0), 1.0);
                assert!(wobble < 0.05, "{wobble} {label}");
                let delay = delay(&frames, |now| now - pause);
                assert!((delay - usual_delay(config)).abs() < Seconds(0.01), "{delay} {label}");
            });
        }
    }
}

#[test]
fn stamps_in_milliseconds_are_counted_and_explained() {
    let mut timeline = Timeline::new(AdaptiveConfig::default());
    let mut remote = Remote::new();
    for number in 0..20 {
        let now = INTERVAL * f64::from(number);
        let stamp = Seconds(now.as_millis());
        timeline.observe(stamp, now);
        remote.receive(&timeline, Sample::new(stamp, 0.0_f32));
    }
    remote.receive(&timeline, Sample::new(Seconds::ZERO, f32::NAN));
    assert_eq!(
        timeline.rejected().to_string(),
        "19 rejected; 19 had a time too far ahead (is it in seconds?)"
    );
    assert_eq!([remote.rejected().too_far_ahead, remote.rejected().not_finite], [19, 1]);
}
