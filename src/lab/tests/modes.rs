//! What each mode promises.

use enum_map::EnumMap;
use glam::vec2;

use super::rig::*;
use crate::client::Mode;
use crate::lab::compare;
use crate::lab::scenario::Scenario;
use crate::measure::{History, Score};

fn scores(words: &str) -> EnumMap<Mode, Score> {
    let scores = compare(scenario(words, None), 60).modes;
    EnumMap::from_fn(|mode| scores[mode as usize].remote)
}

#[test]
fn lerp_s_wobble_follows_the_jitter_whatever_the_latency_the_seed_or_the_frame_rate() {
    let wobble_pct = |words: String, seed, fps| {
        let scenario = Scenario { seed: Some(seed), ..for_seconds(20, scenario(&words, None)) };
        compare(scenario, fps).modes[Mode::Lerp as usize].remote.wobble_pct.unwrap()
    };
    for (latency_ms, seed, fps) in [(72, 1, 60), (76, 2, 60), (80, 3, 60), (84, 4, 60), (80, 5, 75)]
    {
        let wobble_pct = wobble_pct(format!("latency={latency_ms} jitter=8"), seed, fps);
        assert!((25.0..36.0).contains(&wobble_pct), "{wobble_pct} at {latency_ms} ms");
    }
    let by_jitter =
        [0, 2, 5, 10, 20].map(|ms| wobble_pct(format!("latency=80 jitter={ms}"), 1, 60));
    assert!(by_jitter.is_sorted_by(|less, more| less < more), "{by_jitter:?}");
}

#[test]
fn lerp_is_smooth_on_a_steady_link_and_wobbles_under_jitter_where_buffers_do_not() {
    let steady = scores("latency=30");
    let lerp = steady[Mode::Lerp];
    assert!(lerp.wobble_pct.unwrap() < 1.0, "{lerp:?}");
    assert!((lerp.delay_ms.unwrap() - (30.0 + 50.0)).abs() < 1.0, "{lerp:?}");
    let buffered = steady[Mode::Buffered];
    assert!((buffered.delay_ms.unwrap() - 130.0).abs() < 1.0, "{buffered:?}");

    let jittery = scores("latency=50 jitter=20");
    assert!(jittery[Mode::Lerp].wobble_pct.unwrap() > 50.0);
    let buffered = jittery[Mode::Buffered];
    assert!(buffered.wobble_pct.unwrap() < 1.0, "{buffered:?}");

    let adaptive = jittery[Mode::Adaptive];
    assert!(adaptive.wobble_pct.unwrap() < 1.0, "{adaptive:?}");
    assert!(adaptive.delay_ms.unwrap() < 0.85 * buffered.delay_ms.unwrap(), "{adaptive:?}");
    assert!(adaptive.off_path.unwrap() < 2.0, "{adaptive:?}");

    let extrapolate = jittery[Mode::Extrapolate];
    assert!(extrapolate.delay_ms.unwrap().abs() < 20.0, "{extrapolate:?}");
    assert!(extrapolate.off_path.unwrap() > 10.0, "{extrapolate:?}");
}

#[test]
fn adaptive_never_overshoots_a_stop_on_a_steady_link_and_extrapolate_does() {
    for sync_hz in [2, 5, 7, 20, 45, 59, 60] {
        let scores = compare(scenario(&format!("latency=37 sync_hz={sync_hz}"), None), 60).modes;
        assert_eq!(scores[Mode::Adaptive as usize].overshoot, Some(0.0), "{sync_hz} Hz");
        assert!(scores[Mode::Extrapolate as usize].overshoot.unwrap() > 4.0, "{sync_hz} Hz");
    }
}

#[test]
fn without_guesses_adaptive_passes_no_stop_on_a_lossy_link_and_waits_longer() {
    let adaptive = |words| compare(scenario(words, None), 60).modes[Mode::Adaptive as usize];
    let guessing = adaptive("latency=50 loss=30 burst=3");
    let waiting = adaptive("latency=50 loss=30 burst=3 guess=false");
    assert!(guessing.overshoot.unwrap() > 1.0, "{guessing:?}");
    assert!(waiting.overshoot.unwrap() < 0.1, "{waiting:?}");
    assert!(waiting.remote.delay_ms > guessing.remote.delay_ms, "{waiting:?}");
}

#[test]
fn without_velocities_adaptive_rounds_the_corners_that_it_would_draw_exactly() {
    let with = scores("sync_hz=7")[Mode::Adaptive];
    let without = scores("sync_hz=7 velocity=false")[Mode::Adaptive];
    assert!(with.off_path.unwrap() < 0.5, "{with:?}");
    assert!(without.off_path.unwrap() > 2.0, "{without:?}");
}

#[test]
fn adaptive_never_strays_a_whole_square_on_any_link() {
    for words in [
        "link=awful",
        "link=awful sync_hz=5",
        "latency=50 loss=20 burst=6",
        "link=satellite sync_hz=5",
    ] {
        let mut rig = Rig::new(words, "");
        rig.run_until(5.0);
        let seen = rig.watch_until(120.0, |rig| {
            rig.players[0]
                .client
                .session()?
                .entities
                .get(BOT2)
                .map(|bot| bot.blue.by_mode[Mode::Adaptive].position.x)
        });
        let farthest =
            seen.into_iter().flatten().map(|x| (x - 480.0).abs() - 130.0).fold(0.0, f32::max);
        assert!(farthest <= 32.0, "{words}: {farthest}");
    }
}

#[test]
fn predict_keeps_blue_on_green_on_a_bad_link() {
    let keys =
        format!("none:3,{}", "right:0.7,down+left:0.4,none:0.2,up:0.3,left:2.5,reset,".repeat(10));
    let mut rig = Rig::new("mode=predict latency=100 jitter=30 loss=20", &keys);
    rig.run_until(3.0);
    let gaps = rig.watch_until(45.0, |rig| {
        rig.session().entities.me().blue.shown.position.distance(rig.green())
    });
    assert_eq!(gaps.into_iter().fold(0.0, f32::max), 0.0);
    assert!(rig.input_lag_ms(Mode::Predict) < 17.0);
}

#[test]
fn a_shove_reaches_blue_without_a_jump_and_green_only_by_reset() {
    let mut rig = Rig::new("mode=predict latency=100", "none:2,shove,none:2,reset");
    rig.run_until(2.15);
    assert_eq!(rig.blue(Mode::Predict).x, 480.0);
    let seen = rig.watch_until(3.5, |rig| rig.blue(Mode::Predict));
    assert!(longest_step(&seen) <= 6.01);
    assert_eq!(rig.red().x, 580.0);
    assert_eq!(rig.blue(Mode::Predict).x, 580.0);
    assert_eq!(rig.green().x, 480.0);
    let corrections = &rig.players[0].meters.correction[Mode::Predict];
    assert_eq!(corrections.last_runs[&rig.session().id].distance(), 100.0);
    rig.run_until(5.0);
    assert_eq!([rig.red(), rig.blue(Mode::Predict), rig.green()], [vec2(480.0, 270.0); 3]);
}

#[test]
fn a_change_of_mode_neither_jumps_nor_steps_back() {
    let smooth = [Mode::Lerp, Mode::Buffered, Mode::Extrapolate, Mode::Adaptive, Mode::Predict];
    for (from, to) in smooth.into_iter().flat_map(|from| smooth.map(|to| (from, to))) {
        let mut rig = Rig::new(
            &format!("mode={from} latency=80 sync_hz=5"),
            "none:1,left:1.8,none:1,right:3.8",
        );
        rig.run_until(5.0);
        let shown = |rig: &Rig| rig.session().entities.me().blue.shown.position.x;
        let mut seen = rig.watch_until(5.2, shown);
        rig.players[0].settings.mode = to;
        seen.extend(rig.watch_until(7.4, shown));
        assert!(
            seen.windows(2).all(|pair| (1.8..6.2).contains(&(pair[1] - pair[0]))),
            "{from} to {to}"
        );
        assert_eq!(shown(&rig), rig.blue(to).x);
    }
}

#[test]
fn the_hud_measures_the_link_and_the_motion() {
    let mut rig = Rig::new("latency=50 jitter=10 loss=10 duplicate=30 watch=bot1", "");
    rig.players[0].history = Some(History::default());
    rig.run_until(120.0);
    let link = &rig.players[0].meters.link;
    let now = rig.network.now.into();
    let scores = rig.players[0].history.as_ref().unwrap().scores;
    assert!((link.round_trip_ms.whole_run.mean().unwrap() - 100.0).abs() < 6.0);
    assert!((link.sync_delay.ms.whole_run.mean().unwrap() - 50.0 / 0.9).abs() < 1.5);
    assert!((link.lost() as f64 / (link.lost() + link.received) as f64 - 0.1).abs() < 0.02);
    assert!((link.recent_loss_pct(now).unwrap() - 10.0).abs() < 7.0);
    assert!((scores[Mode::Buffered].delay_ms.unwrap() - 150.0).abs() < 5.0);
    assert!(scores[Mode::Lerp].wobble_pct.unwrap() > 20.0);
    assert!(scores[Mode::Adaptive].wobble_pct.unwrap() < 10.0);
}
