//! Whole runs with `--send surprise`.

use glam::{Vec2, vec2};

use super::rig::*;
use crate::client::{Event, Mode};
use crate::lab::{Comparison, compare};
use crate::net::protocol::SendRule;
use crate::smoothing::Seconds;

/// The same run, sent steadily and on surprise.
fn compare_both(words: &str) -> [Comparison; 2] {
    ["steady", "surprise"]
        .map(|send| compare(for_seconds(30, scenario(&format!("send={send} {words}"), None)), 60))
}

/// The server times of the snapshots that a player got in this frame.
fn snapshot_times(rig: &Rig, index: usize) -> Vec<Seconds> {
    let mut times = Vec::new();
    for event in rig.players[index].client.events() {
        if let Event::Snapshot(snapshot) = event {
            times.push(snapshot.server_time);
        }
    }
    times
}

#[test]
fn adaptive_and_predict_gain_delay_for_no_more_packets() {
    for words in ["motion=car link=4g", "motion=ball latency=30", "link=wifi sync_hz=5"] {
        let [steady, surprise] = compare_both(words);
        for mode in [Mode::Adaptive, Mode::Predict] {
            let delay_ms = |run: &Comparison| run.modes[mode as usize].remote.delay_ms.unwrap();
            assert!(delay_ms(&surprise) < delay_ms(&steady) - 15.0, "{words}: {mode}");
        }
        let packets = |run: &Comparison| run.traffic.unwrap().packets_per_second;
        assert!(packets(&surprise) < 1.03 * packets(&steady), "{words}");
    }
}

#[test]
fn traffic_counts_what_was_sent_whether_or_not_it_was_lost() {
    let traffic = |words| compare(scenario(words, None), 60).traffic.unwrap();
    let clean = traffic("latency=30");
    let lossy = traffic("latency=30 loss=30 duplicate=10");
    assert!((clean.packets_per_second - 20.0).abs() < 0.05, "{clean:?}");
    assert!((lossy.packets_per_second - 20.0).abs() < 0.05, "{lossy:?}");
    assert!((lossy.bytes_per_second / clean.bytes_per_second - 1.0).abs() < 0.01);
}

#[test]
fn every_mode_follows_the_keys_and_rests_where_the_server_does_at_any_rate() {
    for sync_hz in [1, 2, 7, 20, 45, 60] {
        let words = format!("send=surprise sync_hz={sync_hz} latency=50 jitter=20 loss=10");
        let mut rig = Rig::new(&words, "none:3,right:1,down:0.5,left+up:0.7");
        rig.run_until(20.0);
        assert_ne!(rig.red(), vec2(480.0, 270.0));
        for mode in Mode::ALL {
            assert_eq!(rig.blue(mode), rig.red(), "{mode} at {sync_hz} Hz");
        }
        assert_eq!(rig.players[0].meters.link.joins, 1);
    }
}

#[test]
fn the_modes_that_keep_time_are_even_on_a_straight() {
    let mut rig =
        Rig::new("send=surprise latency=40 jitter=10", "none:3,left:1.8,none:3,right:3.7");
    rig.run_until(8.6);
    let seen = rig.watch_until(11.3, |rig| rig.session().entities.me().blue.by_mode);
    for mode in [Mode::Buffered, Mode::Hermite, Mode::Adaptive, Mode::Predict] {
        let positions: Vec<Vec2> = seen.iter().map(|drawn| drawn[mode].position).collect();
        let error = rig.unevenness(&positions);
        assert!(error < 0.05, "{mode} is off by {error}");
    }
}

#[test]
fn a_reset_is_a_jump_even_if_its_snapshot_is_lost() {
    let lossy = trace(|time| if (4.05..4.15).contains(&time) { None } else { Some(60.0) });
    let mut rig = Rig::on_trace("send=surprise", "none:1,right:1.5,none:1.5,reset", Some(lossy));
    rig.run_until(3.9);
    let seen = rig.watch_until(5.0, |rig| Mode::ALL.map(|mode| rig.blue(mode).x));
    assert!(seen.concat().iter().all(|x| [840.0, 480.0].contains(x)));
    assert_eq!(seen.last(), Some(&[480.0; Mode::ALL.len()]));
}

#[test]
fn a_player_appears_where_it_is_and_stays_gone_once_it_has_left() {
    let mut rig = Rig::new("send=surprise latency=100 jitter=90 loss=20 duplicate=20", "");
    rig.run_until(3.0);
    rig.add_player("", "", None);
    let seen = rig.watch_until(6.0, |rig| {
        let guest = rig.players[1].client.session()?.id;
        let truth = rig.network.server().body_of(guest)?.position.units();
        let drawn = rig.session().entities.get(guest)?.blue.by_mode;
        Some(drawn.values().all(|square| square.position == truth))
    });
    assert!(seen.ends_with(&[Some(true)]) && !seen.contains(&Some(false)));

    rig.kill(1);
    let counts = rig.watch_until(16.0, |rig| rig.others_seen());
    assert!(counts.is_sorted_by(|a, b| a >= b) && counts.ends_with(&[2]));
}

#[test]
fn each_client_chooses_for_itself() {
    let mut rig = Rig::new("", "");
    rig.add_player("send=surprise", "", None);
    rig.add_player("send=surprise sync_hz=5", "", None);
    rig.run_until(2.0);
    let seen = rig.watch_until(12.0, |rig| [0, 1, 2].map(|index| snapshot_times(rig, index).len()));
    let [steady, fast, slow] =
        [0, 1, 2].map(|index| seen.iter().map(|counts| counts[index]).sum::<usize>());
    assert_eq!(steady, 200);
    assert!((100..160).contains(&fast) && (25..=55).contains(&slow), "{fast} and {slow}");
}

#[test]
fn a_change_of_rule_shows_no_jump() {
    let mut rig = Rig::new("latency=40 jitter=10", "");
    rig.run_until(3.0);
    let mut positions = Vec::new();
    for (end, send) in
        [(8.0, SendRule::Surprise), (13.0, SendRule::Steady), (18.0, SendRule::Surprise)]
    {
        rig.players[0].settings.send = send;
        positions.extend(rig.watch_until(end, |rig| rig.bot(BOT1, Mode::Adaptive)));
    }
    // The bot goes 4 units a frame.
    assert!(longest_step(&positions) < 6.0, "{}", longest_step(&positions));
}

#[test]
fn snapshots_crowd_at_a_corner_and_thin_out_on_a_straight() {
    let mut rig = Rig::new("send=surprise sync_hz=5", "none:6,left:1.8,none:1,right:3.2,down:1");
    rig.run_until(10.5);
    let mut count_until = |end| rig.watch_until(end, |rig| snapshot_times(rig, 0)).concat().len();
    let on_the_straight = count_until(11.3);
    count_until(12.0);
    let at_the_corner = count_until(12.8);
    assert!(at_the_corner > on_the_straight, "{at_the_corner} and {on_the_straight}");
}

#[test]
fn loss_is_measured_though_snapshots_come_unevenly() {
    for loss_pct in [0.0, 10.0] {
        let link =
            compare(scenario(&format!("send=surprise latency=40 loss={loss_pct}"), None), 60).link;
        let measured = 100.0 * link.lost() as f64 / (link.received + link.lost()) as f64;
        assert!((measured - loss_pct).abs() <= 0.25 * loss_pct, "{measured}");
    }
}

#[test]
fn on_an_awful_link_it_comes_out_as_steady_sending_does() {
    let [steady, surprise] =
        compare_both("link=awful").map(|run| run.modes[Mode::Adaptive as usize].remote);
    assert!(surprise.off_path.unwrap() <= 32.0, "{surprise:?}");
    let delay_ratio = surprise.delay_ms.unwrap() / steady.delay_ms.unwrap();
    assert!((0.9..1.1).contains(&delay_ratio), "{surprise:?} and {steady:?}");
}

#[test]
fn snapshots_are_steady_only_while_the_link_is_bad() {
    let link = trace(|time| {
        let is_late = (5.0..15.0).contains(&time) && time % 0.2 < 0.05;
        Some(if is_late { 160.0 } else { 60.0 })
    });
    let mut rig = Rig::on_trace("send=surprise", "", Some(link));
    for (second, is_steady) in [(3.0, false), (13.0, true), (55.0, false)] {
        rig.run_until(second);
        let count = rig.watch_until(second + 2.0, |rig| snapshot_times(rig, 0)).concat().len();
        assert_eq!(count >= 38, is_steady, "{count} from {second} s");
    }
}

#[test]
fn each_rate_is_kept_until_there_are_more_than_six() {
    let mut rig = Rig::new("send=surprise sync_hz=59", "");
    let rate_hz_until = |rig: &mut Rig, end| {
        let rates = rig.watch_until(end, |rig| {
            rig.players[0].client.events().iter().find_map(|event| match event {
                Event::Snapshot(snapshot) => Some(snapshot.sync_hz),
                _ => None,
            })
        });
        rates.into_iter().flatten().last()
    };
    for sync_hz in [3, 7, 19, 25, 25, 30] {
        rig.add_player(&format!("send=surprise sync_hz={sync_hz}"), "", None);
    }
    rig.add_player("sync_hz=44", "", None);
    assert_eq!(rate_hz_until(&mut rig, 2.0), Some(59));

    rig.add_player("send=surprise sync_hz=4", "", None);
    assert_eq!(rate_hz_until(&mut rig, 12.0), Some(40));
    assert!(rig.players.iter().all(|player| player.meters.link.joins == 1));
}

#[test]
fn a_player_who_pushes_against_another_is_corrected_though_it_stands_still() {
    let mut rig = Rig::new("send=surprise mode=predict collide=true latency=20", "none:2,up:6");
    // The guest joins first, so this player starts below it.
    rig.add_player("", "", None);
    rig.run_until(4.5);
    let gaps = rig.watch_until(6.5, |rig| rig.blue(Mode::Predict).distance(rig.red()));
    let widest = gaps.into_iter().fold(0.0, f32::max);
    assert!((5.0..60.0).contains(&widest), "{widest}");
}

#[test]
fn a_newcomer_s_first_snapshot_has_a_player_who_has_long_been_at_rest() {
    let mut rig = Rig::new("send=surprise", "");
    rig.run_until(3.0);
    rig.add_player("send=surprise", "", None);
    let seen = rig.watch_until(4.0, |rig| {
        let newcomer = &rig.players[1];
        let others = newcomer.client.session()?.other_players().count();
        (newcomer.meters.link.received > 0).then_some(others)
    });
    assert!(seen.contains(&Some(1)) && !seen.contains(&Some(0)), "{seen:?}");
}
