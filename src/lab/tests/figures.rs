//! Figures hold over the whole range of the flags, and the commands agree on them.

use proptest::prelude::*;

use super::rig::*;
use crate::client::Mode;
use crate::lab::scenario::Scenario;
use crate::lab::{Simulation, compare};
use crate::seeded;

fn played(scenario: Scenario, fps: u32) -> Simulation {
    let mut simulation = Simulation::new(scenario, fps);
    simulation.follow([(None, None), (Some(BOT1), None)]);
    while simulation.step_within_scenario() {}
    simulation
}

#[test]
fn a_press_that_never_shows_is_not_charged_to_the_next() {
    let script = "none:1.05,right:0.05,left:0.05,none:5,left:1".parse().unwrap();
    let meters = played(Scenario { script, ..scenario("sync_hz=5", None) }, 60).meters;
    // The last press is at 6.15 s, and the next snapshot leaves at 6.2.
    assert_eq!(meters.input_lag[Mode::Lerp].ms.whole_run.mean().map(f64::round), Some(50.0));
}

#[test]
fn totals_cover_an_outage_whether_or_not_the_client_is_back_by_the_end() {
    for (outage, joins) in [(20.0..34.0, 2), (46.0..60.0, 1)] {
        let outage = trace(|time| (!outage.contains(&time)).then_some(40.0));
        let link = played(scenario("", Some(outage)), 60).meters.link;
        let (due, lost) = (link.received + link.lost(), link.lost());
        assert!(due.abs_diff(1200) < 5 && (275..300).contains(&lost), "{due} {lost}");
        assert_eq!(link.joins, joins);
    }
}

#[test]
fn own_and_remote_delay_are_one_figure_at_any_frame_rate() {
    for fps in [30, 60, 144] {
        let script = "none:3,right:1.5,left:2,none:1".parse().unwrap();
        let run = played(Scenario { script, ..scenario("mode=buffered", None) }, fps);
        for id in [None, Some(BOT1)] {
            assert!((run.score((id, None)).delay_ms.unwrap() - 100.0).abs() < 0.5, "{fps}");
        }
    }
}

#[test]
fn curves_follow_the_car_far_closer_than_lines() {
    let modes = compare(for_seconds(15, scenario("motion=car sync_hz=5", None)), 60).modes;
    let [lines, curves] = [Mode::Buffered, Mode::Hermite].map(|mode| modes[mode as usize].remote);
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
        let [snap, buffered] = [Mode::Snap, Mode::Buffered].map(|mode| modes[mode as usize].remote);
        prop_assert!(snap.off_path.unwrap() < 0.1, "{snap:?}");
        prop_assert!((buffered.delay_ms.unwrap() - f64::from(latency + buffer)).abs() < 2.0, "{buffered:?}");
        prop_assert!(buffered.wobble_pct.unwrap() < 1.0 && buffered.stalled_pct == Some(0.0), "{buffered:?}");
    }

    #[test]
    fn on_any_link_no_figure_is_absurd_and_sim_agrees_with_compare(
        latency in 0..=2000u32, jitter in prop_oneof![0..50u32, 0..=2000u32], loss in prop_oneof![0..10u32, 0..=100u32],
        burst in 1..50u32, duplicate in 0..=100u32, sync_hz in 1..=60u8, fps in 1..=240u32, mode in prop::sample::select(&Mode::ALL[..]),
    ) {
        let words = format!("latency={latency} jitter={jitter} loss={loss} burst={burst} duplicate={duplicate} sync_hz={sync_hz} mode={mode}");
        let script = "none:8,right:1,none:7,left:1".parse().unwrap();
        let scenario = Scenario { script, ..for_seconds(25, scenario(&words, None)) };
        let (run, compared) = (played(scenario.clone(), fps), compare(scenario, fps).modes[mode as usize]);
        let (score, link, lag) = (run.score((Some(BOT1), None)), &run.meters.link, &run.meters.input_lag[mode]);
        prop_assert_eq!((score, lag.ms.whole_run.mean()), (compared.remote, compared.input_lag_ms));

        let is_within = |value: Option<f64>, least, most| value.is_none_or(|value| (least..=most).contains(&value));
        prop_assert!(is_within(score.delay_ms, -500.0, 25_000.0) && is_within(score.stalled_pct, 0.0, 100.0), "{score:?}");
        prop_assert!(is_within(score.off_path, 0.0, 1100.0) && is_within(score.wobble_pct, 0.0, 1e5), "{score:?}");
        prop_assert!(link.received + link.lost() <= 26 * u64::from(sync_hz));
        prop_assert!(is_within(link.round_trip_ms.whole_run.mean(), 2.0 * (f64::from(latency) - f64::from(jitter)) - 2.0, 2.0 * f64::from(latency + jitter) + 2.0));
        let parts = lag.mean_parts_ms().map(|parts| parts.iter().sum::<f64>());
        prop_assert!(is_within(parts, 0.0, 17_000.0));
        prop_assert!((parts.unwrap_or(0.0) - lag.ms.whole_run.mean().unwrap_or(0.0)).abs() < 0.01);
    }
}
