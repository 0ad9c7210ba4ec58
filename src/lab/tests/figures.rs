//! Figures hold over the whole range of the flags, and the commands agree on them.

use proptest::prelude::*;

use super::rig::*;
use crate::client::Mode;
use crate::lab::scenario::Scenario;
use crate::lab::{ModeScore, ScoreTarget, Simulation, compare};
use crate::measure::Score;
use crate::seeded;

const BOT: ScoreTarget = ScoreTarget::entity(BOT1);

fn remote_score(modes: &[ModeScore], mode: Mode) -> Score {
    modes[mode as usize].remote
}

/// A figure that could not be measured passes.
fn is_within(value: Option<f64>, min: f64, max: f64) -> bool {
    value.is_none_or(|value| (min..=max).contains(&value))
}

fn played(scenario: Scenario, fps: u32) -> Simulation {
    let mut simulation = Simulation::new(scenario, fps);
    simulation.start_scoring(ScoreTarget::OWN_SQUARE);
    simulation.start_scoring(BOT);
    simulation.run_to_end();
    simulation
}

#[test]
fn a_press_that_never_shows_is_not_charged_to_the_next() {
    let script = "none:1.05,right:0.05,left:0.05,none:5,left:1".parse().unwrap();
    let meters =
        played(Scenario { script, ..scenario("sync_hz=5", None) }, 60).players.remove(0).meters;
    // The last press is at 6.15 s, and the next snapshot leaves at 6.2. It shows in the frame after.
    assert_eq!(meters.input_lag[Mode::Lerp].ms.whole_run.mean().map(f64::round), Some(67.0));
}

#[test]
fn totals_cover_an_outage_whether_or_not_the_client_is_back_by_the_end() {
    for (outage, joins) in [(20.0..34.0, 2), (46.0..60.0, 1)] {
        let outage = trace(|time| if outage.contains(&time) { None } else { Some(40.0) });
        let link = played(scenario("", Some(outage)), 60).players.remove(0).meters.link;
        let lost = link.lost();
        let due = link.received + lost;
        assert!(due.abs_diff(1200) < 5 && (275..300).contains(&lost), "{due} {lost}");
        assert_eq!(link.joins, joins);
    }
}

#[test]
fn own_and_remote_delay_are_one_figure_at_any_frame_rate() {
    for fps in [30, 60, 144] {
        let script = "none:3,right:1.5,left:2,none:1".parse().unwrap();
        let run = played(Scenario { script, ..scenario("mode=buffered", None) }, fps);
        for target in [ScoreTarget::OWN_SQUARE, BOT] {
            assert!((run.score(target).delay_ms.unwrap() - 100.0).abs() < 0.5, "{fps}");
        }
    }
}

#[test]
fn curves_follow_the_car_far_closer_than_lines() {
    let modes = compare(for_seconds(15, scenario("motion=car sync_hz=5", None)), 60).modes;
    let lines = remote_score(&modes, Mode::Buffered);
    let curves = remote_score(&modes, Mode::Hermite);
    assert!(curves.path_error.unwrap() < lines.path_error.unwrap() / 10.0);
    assert!((curves.delay_ms.unwrap() - lines.delay_ms.unwrap()).abs() < 1.0);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn on_a_steady_link_a_buffer_is_smooth_and_as_far_behind_as_the_flags_say(
        latency in 0..=2000u32, buffer in 200..=5000u32, sync_hz in 10..=60u8, fps in 20..=240u32,
    ) {
        let words = format!("latency={latency} buffer_ms={buffer} sync_hz={sync_hz}");
        let modes = compare(for_seconds(25, scenario(&words, None)), fps).modes;
        let snap = remote_score(&modes, Mode::Snap);
        let buffered = remote_score(&modes, Mode::Buffered);
        prop_assert!(snap.off_path.unwrap() < 0.1, "{snap:?}");
        let expected_delay_ms = f64::from(latency + buffer);
        prop_assert!((buffered.delay_ms.unwrap() - expected_delay_ms).abs() < 2.0, "{buffered:?}");
        prop_assert!(buffered.wobble_pct.unwrap() < 1.0, "{buffered:?}");
        prop_assert_eq!(buffered.stalled_pct, Some(0.0));
    }

    #[test]
    fn on_any_link_no_figure_is_absurd_and_sim_agrees_with_compare(
        latency in 0..=2000u32,
        jitter in prop_oneof![0..50u32, 0..=2000u32],
        loss in prop_oneof![0..10u32, 0..=100u32],
        burst in 1..50u32,
        duplicate in 0..=100u32,
        sync_hz in 1..=60u8,
        fps in 1..=240u32,
        mode in prop::sample::select(&Mode::ALL[..]),
    ) {
        let words = format!(
            "latency={latency} jitter={jitter} loss={loss} burst={burst} duplicate={duplicate} \
             sync_hz={sync_hz} mode={mode}"
        );
        let script = "none:8,right:1,none:7,left:1".parse().unwrap();
        let scenario = Scenario { script, ..for_seconds(25, scenario(&words, None)) };
        let run = played(scenario.clone(), fps);
        let compared = compare(scenario, fps).modes[mode as usize];

        let score = run.score(BOT);
        prop_assert_eq!(score, compared.remote);
        prop_assert!(is_within(score.delay_ms, -500.0, 25_000.0), "{score:?}");
        prop_assert!(is_within(score.stalled_pct, 0.0, 100.0), "{score:?}");
        prop_assert!(is_within(score.off_path, 0.0, 1100.0), "{score:?}");
        prop_assert!(is_within(score.wobble_pct, 0.0, 1e5), "{score:?}");

        let link = &run.player().meters.link;
        let min_round_trip_ms = 2.0 * (f64::from(latency) - f64::from(jitter)) - 2.0;
        let max_round_trip_ms = 2.0 * f64::from(latency + jitter) + 2.0;
        let round_trip_ms = link.round_trip_ms.whole_run.mean();
        prop_assert!(is_within(round_trip_ms, min_round_trip_ms, max_round_trip_ms));
        prop_assert!(link.received + link.lost() <= 26 * u64::from(sync_hz));

        let lag = &run.player().meters.input_lag[mode];
        let lag_ms = lag.ms.whole_run.mean();
        let sum_of_parts_ms = lag.mean_parts_ms().map(|parts| parts.iter().sum::<f64>());
        prop_assert_eq!(lag_ms, compared.input_lag_ms);
        prop_assert!(is_within(sum_of_parts_ms, 0.0, 17_000.0));
        prop_assert!((sum_of_parts_ms.unwrap_or(0.0) - lag_ms.unwrap_or(0.0)).abs() < 0.01);
    }
}
