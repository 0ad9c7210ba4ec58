//! Faults of drawing that other netcode has had.

use std::time::Duration;

use glam::{Vec2, vec2};
use proptest::prelude::*;

use super::rig::*;
use crate::client::Mode;
use crate::seeded;
use crate::smoothing::Seconds;
use crate::world::clamp_to_field;

#[test]
fn a_newcomer_first_draws_a_resting_player_where_it_rests() {
    let mut rig = Rig::new("", "none:0.5,right:0.0833,down:0.1333");
    rig.run_until(2.0);
    assert_eq!(rig.red(), vec2(500.0, 302.0));
    rig.add_player("latency=40 jitter=20", "", None);
    let seen = rig.watch_until(4.0, |rig| {
        let other = rig.players[1].client.session()?.entities.get(rig.session().id)?;
        Some(Mode::ALL.map(|mode| other.blue.by_mode[mode].position))
    });
    let seen: Vec<_> = seen.into_iter().flatten().flatten().collect();
    assert!(seen.len() > 300 && seen.iter().all(|&position| position == rig.red()));
}

#[test]
fn a_player_whose_farewell_is_lost_disappears_and_stays_gone() {
    let mut rig = Rig::new("latency=100 jitter=90 loss=20 duplicate=20", "");
    rig.add_player("", "", None);
    rig.run_until(3.0);
    assert_eq!(rig.others_seen(), 3);
    rig.kill(1);
    let counts = rig.watch_until(13.0, |rig| rig.others_seen());
    assert!(counts.is_sorted_by(|a, b| a >= b) && counts.ends_with(&[2]));
}

#[test]
fn a_late_snapshot_never_turns_time_or_the_square_back() {
    let late = trace(|time| Some(if (time * 20.0).round() % 20.0 == 10.0 { 220.0 } else { 60.0 }));
    let mut rig = Rig::on_trace("", "none:0.5,left:1.9,none:1,right:3.8", Some(late));
    rig.run_until(3.4);
    let seen = rig.watch_until(7.0, |rig| rig.session().entities.me().blue.by_mode);
    for mode in [Mode::Snap, Mode::Lerp, Mode::Buffered, Mode::Adaptive] {
        for [before, after] in seen.array_windows() {
            assert!(after[mode].time >= before[mode].time, "{mode}");
            assert!(after[mode].position.x >= before[mode].position.x, "{mode}");
        }
    }
}

#[test]
fn a_reset_is_a_jump_for_all_three_squares_even_if_its_snapshot_is_lost() {
    let lossy = trace(|time| if (4.05..4.15).contains(&time) { None } else { Some(60.0) });
    let mut rig = Rig::on_trace("", "none:1,right:1.5,none:1.5,reset", Some(lossy));
    rig.run_until(3.5);
    let seen = rig.watch_until(5.0, |rig| {
        let mut xs = Mode::ALL.map(|mode| rig.blue(mode).x).to_vec();
        xs.push(rig.green().x);
        xs.push(rig.session().red.own.drawn.position.x);
        xs
    });
    assert!(seen.concat().iter().all(|x| [840.0, 480.0].contains(x)));
    assert_eq!(seen[0], [840.0; Mode::ALL.len() + 2]);
    assert_eq!(seen[seen.len() - 1], [480.0; Mode::ALL.len() + 2]);
}

#[test]
fn the_count_of_resets_may_wrap() {
    let mut rig =
        Rig::new("", &format!("none:0.5,{}", "right:0.2,none:0.3,reset,none:0.3,".repeat(260)));
    rig.run_until(1.0);
    let seen = rig.watch_until(209.0, |rig| rig.blue(Mode::Adaptive).x);
    assert!(seen.windows(2).all(|pair| pair[1] >= pair[0] || pair[1] == 480.0));
    assert_eq!(seen.windows(2).filter(|pair| pair[1] < pair[0]).count(), 260);
}

#[test]
fn a_reversal_turns_within_one_snapshot_and_has_no_tail() {
    for mode in BUFFERING {
        let mut rig = Rig::new("latency=30", "");
        rig.run_until(4.9);
        let xs = rig.watch_until(6.4, |rig| rig.bot(BOT2, mode).x);
        let turn = (0..xs.len()).min_by(|&a, &b| xs[a].total_cmp(&xs[b])).unwrap();
        assert!((350.0..=362.0).contains(&xs[turn]), "{mode}");
        assert!(
            xs[turn + 4..].windows(2).all(|pair| (pair[1] - pair[0] - 4.0).abs() < 0.05),
            "{mode}"
        );
    }
}

#[test]
fn speed_is_even_at_any_frame_rate() {
    for fps in [30, 50, 70, 144, 240] {
        let mut rig = Rig::new("latency=30", "none:3,left:1.8,none:0.5,right:3.7");
        rig.fps = fps;
        rig.run_until(6.0);
        let seen = rig.watch_until(8.8, |rig| {
            [
                rig.green(),
                rig.session().red.own.drawn.position,
                rig.blue(Mode::Buffered),
                rig.blue(Mode::Adaptive),
                rig.blue(Mode::Predict),
            ]
        });
        for square in 0..5 {
            let error = rig.unevenness(&Vec::from_iter(seen.iter().map(|frame| frame[square])));
            assert!(error < 0.01, "square {square} at {fps} fps is off by {error}");
        }
    }
}

/// What one frame drew, and the playback times that it drew at.
struct PlaybackFrame {
    is_all_on_field: bool,
    /// A rejoin changes this, and starts playback anew.
    server_time_at_join: Duration,
    playback_times: [Seconds; 3],
}

fn playback_frame(rig: &Rig) -> Option<PlaybackFrame> {
    let session = rig.players[0].client.session()?;
    let entities = &session.entities;

    let mut positions = vec![session.own.green.drawn.position];
    for entity in entities.others().map(|(_, entity)| entity).chain([entities.me()]) {
        positions.extend(entity.blue.by_mode.values().map(|drawn| drawn.position));
    }
    let is_on_field = |position: Vec2| position.is_finite() && clamp_to_field(position) == position;

    let modes = [Mode::Buffered, Mode::Adaptive, Mode::Extrapolate];
    Some(PlaybackFrame {
        is_all_on_field: positions.into_iter().all(is_on_field),
        server_time_at_join: session.server_time_at_join,
        playback_times: modes.map(|mode| entities.interpolation.status(mode).unwrap().time),
    })
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn on_any_link_squares_stay_on_the_field_and_playback_runs_forward(
        (latency, jitter, loss, burst, duplicate) in (0..400, 0..400, 0..50, 1..6, 0..60),
        (sync_hz, fps) in (2..=60, 10..150u64),
    ) {
        let words = format!(
            "latency={latency} jitter={jitter} loss={loss} burst={burst} duplicate={duplicate} \
             sync_hz={sync_hz}"
        );
        let mut rig = Rig::new(&words, &"right:2.5,shove,up+left:1,down:1.5,reset,".repeat(4));
        rig.fps = fps;
        let frames: Vec<_> = rig.watch_until(20.0, playback_frame).into_iter().flatten().collect();

        prop_assert!(!frames.is_empty());
        prop_assert!(frames.iter().all(|frame| frame.is_all_on_field));
        for [before, after] in frames.array_windows() {
            if before.server_time_at_join == after.server_time_at_join {
                for (earlier, later) in before.playback_times.iter().zip(&after.playback_times) {
                    prop_assert!(later >= earlier);
                }
            }
        }
    }
}
