//! Cars, collisions, reconciliation and shots.

use enum_map::EnumMap;
use glam::vec2;

use super::rig::*;
use crate::client::{Mode, RenderState};
use crate::net::protocol::Outcome;
use crate::smoothing::Smoothable;
use crate::world::{Movement, overlap};

const DRIVE: &str = "none:3,up:0.8,up+left:1.2,none:0.3,up+right:2,down:0.2,up:0.3,left:0.5";

#[test]
fn a_car_starts_facing_right_steers_only_when_it_rolls_coasts_and_brakes() {
    let rest_after = |keys: &str| {
        let mut rig = Rig::new("movement=car", &format!("none:1,{keys}"));
        rig.run_until(6.0);
        rig.red() - vec2(480.0, 270.0)
    };
    let coasted = rest_after("up:0.7");
    let braked = rest_after("up:0.7,down:2");
    assert!(
        coasted.y == 0.0 && braked.x > 60.0 && coasted.x > braked.x + 80.0,
        "{coasted} {braked}"
    );
    assert_eq!(rest_after("left:1,up:0.7"), coasted);
    assert!(rest_after("up:0.4,right:0.4").y > 20.0 && rest_after("up:0.4,left:0.4").y < -20.0);
}

#[test]
fn a_predicted_car_is_exactly_green_and_red_rests_there_too_under_loss() {
    let mut rig = Rig::new("movement=car mode=predict latency=80 jitter=30 loss=15", DRIVE);
    rig.run_until(2.5);
    let seen = rig.watch_until(12.0, |rig| {
        [rig.session().entities.me().blue.shown, rig.session().own.green.drawn]
    });
    for [blue, green] in seen {
        assert_eq!(blue.position, green.position);
        assert_eq!(blue.heading, green.heading);
    }

    let green = rig.session().own.green.drawn;
    assert_eq!(rig.red(), green.position);
    assert_ne!(green.heading.0, 0.0);
    for (mode, blue) in rig.session().entities.me().blue.by_mode {
        assert_eq!(blue.position, green.position, "{mode}");
        assert_eq!(blue.heading, green.heading, "{mode}");
    }
}

#[test]
fn a_car_that_circles_turns_evenly_the_short_way_in_every_smooth_mode() {
    let mut rig = Rig::new("movement=car latency=30", "none:1,up+left:12");
    rig.run_until(4.0);
    let seen = rig.watch_until(12.0, |rig| rig.session().entities.me().blue.by_mode);
    for mode in Mode::ALL.into_iter().filter(|&mode| mode != Mode::Snap) {
        let turn = |pair: &[EnumMap<Mode, RenderState>]| {
            pair[0][mode].heading.delta_to(pair[1][mode].heading)
        };
        assert!(seen.windows(2).map(turn).all(|turn| (-0.05..-0.04).contains(&turn)), "{mode}");
    }
}

#[test]
fn a_car_that_never_rests_keeps_no_lag_from_an_outage_a_slow_spell_or_a_fast_clock() {
    let slow_spell = trace(|time| Some(if (10.0..20.0).contains(&time) { 170.0 } else { 60.0 }));
    for (trace, clock_rate, end) in [
        (held_up(10.0), 1.0, 19.0),
        (slow_spell, 1.0, 35.0),
        (trace(|_| Some(60.0)), 1.001, 2400.0),
    ] {
        let mut rig = Rig::on_trace("movement=car", "none:1,up+left:3000", Some(trace));
        rig.players[0].clock_rate = clock_rate;
        let mut most_pending = |end: f64| {
            rig.run_until(end - 1.0);
            rig.watch_until(end, |rig| rig.session().own.predict.prediction.pending().len())
                .into_iter()
                .max()
                .unwrap()
        };
        let usual = most_pending(9.0);
        let later = most_pending(end);
        assert!(later <= usual + 2, "{usual} then {later} at {end} s");
        assert!(
            clock_rate == 1.0
                || rig.players[0].meters.correction[Mode::Predict].distances.count == 0,
            "an input was dropped"
        );
    }
}

#[test]
fn a_change_of_movement_reaches_a_client_and_leaves_the_squares_together() {
    let mut rig = Rig::new("latency=60", "none:1,up:1.2,left:0.4");
    rig.run_until(1.5);
    rig.network.server_mut().set_world(settings("movement=car").world());
    rig.run_until(6.0);
    assert_eq!(rig.session().own.rule().rules.movement, Movement::Car);
    assert_eq!(rig.green(), rig.red());
}

#[test]
fn with_collisions_nobody_ever_overlaps_in_a_crowd_among_bots() {
    let mut rig =
        Rig::new("collide=true", &"down:1.5,left:1,reset,up:0.6,shove,right:2,".repeat(3));
    for guest in 0..40 {
        rig.add_player(
            "",
            &format!("none:0.{guest},{}", "down:1,left:0.7,up+right:1.5,shove,".repeat(5)),
            None,
        );
    }
    let crowds = rig.watch_until(16.0, |rig| rig.network.server().entities());
    for entities in &crowds[30..] {
        for (at, (id, body)) in entities.iter().enumerate().filter(|(_, (id, _))| id.is_player()) {
            assert!(
                entities[at + 1..]
                    .iter()
                    .all(|(_, other)| !overlap(body.position.units(), other.position.units())),
                "{id}"
            );
        }
    }
}

#[test]
fn a_collision_is_corrected_without_a_jump() {
    let mut rig = Rig::new("collide=true mode=predict latency=80", "none:2,up:0.8");
    rig.add_player("", "", None);
    // The guest joins first, so this player starts below it.
    rig.run_until(1.9);
    let seen = rig.watch_until(4.5, |rig| rig.blue(Mode::Predict));
    assert!(
        seen.iter().any(|blue| blue.y < 290.0) && longest_step(&seen) < 6.1,
        "{}",
        longest_step(&seen)
    );
    assert_eq!(rig.red(), vec2(480.0, 302.0));
    assert_eq!(rig.blue(Mode::Predict), vec2(480.0, 302.0));
}

#[test]
fn a_lasting_collision_puts_blue_no_further_ahead_than_the_round_trip_explains() {
    let keys = "none:1,down:0.83,left:1.2,none:0.5,right:6";
    let mut rig = Rig::new("collide=true mode=predict latency=100", keys);
    rig.run_until(1.0);
    let gaps = rig.watch_until(10.0, |rig| rig.blue(Mode::Predict).distance(rig.red()));
    let widest = gaps.into_iter().fold(0.0, f32::max);
    assert!((80.0..110.0).contains(&widest), "{widest}");
}

#[test]
fn without_reconciliation_the_prediction_is_pulled_back_by_every_snapshot() {
    for (reconcile, pulls) in [(true, 0..1), (false, 3..30)] {
        let mut rig =
            Rig::new(&format!("mode=predict latency=100 reconcile={reconcile}"), "none:2,right:1");
        rig.run_until(1.9);
        let seen = rig.watch_until(4.0, |rig| rig.blue(Mode::Predict).x);
        let found = seen.windows(2).filter(|pair| pair[1] < pair[0] - 4.0).count();
        assert!(pulls.contains(&found) && seen.ends_with(&[720.0]), "{found}");
    }
}

/// Judged shots and hits, of 200 at `bot1` as drawn.
fn shoot(words: &str) -> (u64, u64) {
    let mut rig = Rig::new(words, &format!("none:4,{}", "shoot,none:0.27,".repeat(200)));
    rig.run_until(61.0);
    let shots = rig.players[0].meters.shots;
    (shots.judged(), shots.count(Outcome::Hit))
}

#[test]
fn shots_at_a_drawn_centre_hit_with_the_rewind_and_miss_without_and_each_counts_once() {
    for mode in ["buffered", "adaptive", "predict"] {
        let (shots, hits) =
            shoot(&format!("mode={mode} latency=80 jitter=20 loss=15 duplicate=30"));
        assert!(shots == 200 && hits >= 196, "{mode}: {hits} of {shots}");
        assert_eq!(shoot(&format!("mode={mode} latency=80 rewind=false")), (200, 0), "{mode}");
    }
}

#[test]
fn shots_hit_on_surprise_too() {
    for mode in ["lerp", "buffered", "adaptive", "predict"] {
        for sync_hz in [20, 5] {
            let link = "latency=80 jitter=20 loss=5 duplicate=30";
            let (shots, hits) =
                shoot(&format!("send=surprise mode={mode} sync_hz={sync_hz} {link}"));
            let min_hits = if mode == "lerp" { 160 } else { 196 };
            assert!(shots == 200 && hits >= min_hits, "{mode} at {sync_hz} Hz: {hits} of {shots}");
        }
    }
}

#[test]
fn the_server_limits_the_rewind_and_the_rate() {
    assert_eq!(shoot("mode=buffered buffer_ms=1300"), (200, 0));
    let mut rig = Rig::new("", &format!("none:2,{}", "shoot,none:0.0167,".repeat(300)));
    rig.run_until(8.0);
    let shots = rig.players[0].meters.shots;
    assert!(
        (55..=60).contains(&shots.judged())
            && shots.judged() + shots.count(Outcome::TooSoon) == 300,
        "{shots:?}"
    );
}

#[test]
fn a_victim_hears_where_it_had_been() {
    let mut rig = Rig::new("latency=80 loss=20", "none:2,right:1.5");
    rig.add_player("mode=buffered latency=80", "", None);
    rig.run_until(1.9);
    rig.players[1].script = format!("none:3,shoot@{}", rig.session().id).parse().unwrap();
    rig.run_until(4.0);

    let hit_taken = rig.session().shots.last_hit_taken.unwrap().hit;
    let shooter = rig.session_of(1);
    let shot = shooter.shots.last_fired.unwrap().shot;
    assert_eq!(hit_taken.by, shooter.id);
    assert!(hit_taken.position.units().distance(shot.aim.units()) < 0.1);
    assert!(rig.red().x > hit_taken.position.units().x + 100.0);
}
