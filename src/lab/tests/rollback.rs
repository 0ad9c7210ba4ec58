//! `rollback`, the input delay, and the wall.

use glam::{Vec2, vec2};

use super::rig::*;
use crate::client::Mode;
use crate::lab::Simulation;
use crate::lab::scenario::Scenario;
use crate::logs::NO_FILES;
use crate::net::protocol::{MAX_NEIGHBOURS, Outcome};
use crate::world::{EntityId, SQUARE_WIDTH, WALL};

const PLAYER2: EntityId = EntityId(2);
const ZIGZAG: &str = "right:0.62,up:0.33,left:0.62,down:0.33,none:0.27,";
const DRIVE: &str = "up:0.6,up+left:1.1,none:0.2,up+right:0.7,down:0.2,";

/// Two players, each with its keys and its start.
fn two(words: &str, first: (&str, Vec2), second: (&str, Vec2), fps: u32) -> Simulation {
    let player = |(keys, start): (&str, Vec2)| format!("keys = 'none:2,{keys}'\nstart = {start}");
    let toml = format!("version = 1\n{}\n[[player]]\n{}", player(first), player(second));
    let scenario = Scenario::from_toml(&toml, &NO_FILES).unwrap();
    Simulation::new(Scenario { settings: settings(words), ..scenario }, fps)
}

/// The count of the first player's corrections in a mode, and their mean length.
fn corrections(simulation: &Simulation, mode: Mode) -> (u64, f64) {
    let distances = simulation.players[0].meters.correction[mode].distances;
    (distances.count, distances.mean().unwrap_or(0.0))
}

/// Where the first player's screen shows an entity in each frame, after the first second.
fn shown(simulation: &mut Simulation, id: EntityId) -> Vec<Vec2> {
    let mut positions = Vec::new();
    while !simulation.has_ended() {
        simulation.step();
        if simulation.now().as_secs() >= 1 {
            let session = simulation.players[0].client.session().unwrap();
            positions.push(session.entities.get(id).unwrap().blue.shown.position);
        }
    }
    positions
}

#[test]
fn rollback_stops_at_a_standing_player_or_a_parked_bot_that_predict_runs_into() {
    let words = "mode=rollback collide=true latency=150";
    let mut simulation = two(words, ("right:2", vec2(300.0, 270.0)), ("", vec2(500.0, 270.0)), 60);
    assert!(shown(&mut simulation, EntityId(1)).iter().all(|blue| blue.x <= 468.0));
    assert_eq!(corrections(&simulation, Mode::Rollback).0, 0);
    assert!(corrections(&simulation, Mode::Predict).0 > 0);

    let toml = "version = 1\nbots = 1\nparked = true\nstart = [100, 140]\nkeys = 'none:2,right:1'";
    let scenario = Scenario::from_toml(toml, &NO_FILES).unwrap();
    let mut simulation = Simulation::new(Scenario { settings: settings(words), ..scenario }, 60);
    assert_eq!(
        shown(&mut simulation, EntityId(1)).iter().map(|blue| blue.x as u32).max(),
        Some(198)
    );
}

#[test]
fn rollback_has_another_player_where_the_server_will_and_jumps_once_for_each_turn() {
    for (movement, keys, turns) in [("direct", "right:1,down:0.5", 3), ("car", "up+left:3", 2)] {
        let words = format!("mode=rollback latency=100 movement={movement}");
        let mut simulation = two(&words, ("", vec2(100.0, 100.0)), (keys, vec2(400.0, 270.0)), 60);
        let (mut drawn, mut truth) = (Vec::new(), Vec::new());
        while !simulation.has_ended() {
            simulation.step();
            let session = simulation.players[0].client.session();
            drawn.push(session.and_then(|it| Some(it.entities.get(PLAYER2)?.blue.shown.position)));
            truth.push(simulation.truth(PLAYER2).map(|it| it.body.position.units()));
        }
        // The present is the way up ahead of the server: six ticks.
        for frame in 140..175 {
            assert_eq!(drawn[frame], truth[frame + 6], "{movement} in frame {frame}");
        }
        assert_eq!(corrections(&simulation, Mode::Rollback).0, turns, "{movement}");
    }
}

#[test]
fn an_input_delay_adds_itself_to_the_lag_and_leaves_fewer_and_smaller_corrections() {
    let mut earlier = (u64::MAX, f64::MAX);
    for delay in [0.0, 100.0, 200.0, 250.0] {
        let words = format!("mode=rollback latency=100 input_delay={delay}");
        let own = ("right:0.5,none:2,left:0.5", vec2(100.0, 100.0));
        let mut simulation = two(&words, own, (&ZIGZAG.repeat(4), vec2(300.0, 400.0)), 60);
        simulation.run_to_end();

        let (count, mean) = corrections(&simulation, Mode::Rollback);
        assert!(count <= earlier.0 && mean < earlier.1, "{count} of {mean} at {delay} ms");
        earlier = (count, mean);
        let lags = &simulation.players[0].meters.input_lag;
        for mode in [Mode::Predict, Mode::Rollback] {
            let parts = lags[mode].mean_parts_ms().unwrap().map(f64::round);
            assert_eq!(parts, [17.0, delay, 0.0, 0.0, 0.0, 0.0, 0.0], "{mode}");
        }
        assert!(lags[Mode::Lerp].ms.whole_run.mean().unwrap() < 290.0);
    }
}

#[test]
fn an_input_delay_in_a_mode_that_it_does_nothing_for_gets_a_note() {
    assert!(scenario("input_delay=100", None).notes()[0].contains("only to the modes predict"));
    assert!(scenario("input_delay=100 mode=predict", None).notes().is_empty());
}

#[test]
fn an_input_delay_shortens_the_corrections_of_predict_too() {
    let farthest = |delay: u32| {
        let words = format!("mode=predict collide=true latency=100 input_delay={delay}");
        let mut simulation =
            two(&words, ("right:1", vec2(400.0, 270.0)), ("", vec2(500.0, 270.0)), 60);
        shown(&mut simulation, EntityId(1)).iter().map(|blue| blue.x - 468.0).fold(0.0, f32::max)
    };
    assert!(farthest(0) > farthest(150) + SQUARE_WIDTH, "{} {}", farthest(0), farthest(150));
}

#[test]
fn an_input_delay_of_a_round_trip_and_a_sync_interval_leaves_nothing_mispredicted() {
    for (link, delay, fps) in [
        ("latency=100", 250, 60),
        ("latency=100", 1000, 60),
        ("latency=40", 130, 144),
        ("latency=100", 250, 30),
        ("latency=110 sync_hz=5", 420, 60),
        ("latency=0 sync_hz=60", 17, 60),
        ("latency=100 send=surprise", 300, 60),
    ] {
        for (movement, keys) in [("direct", ZIGZAG), ("car", DRIVE)] {
            let rules = format!("movement={movement} collide=true wall=true");
            let words = format!("mode=rollback {rules} {link} input_delay={delay}");
            // They cross each other's path, and run into the wall.
            let own = (&*format!("none:0.2,{}", keys.repeat(4)), vec2(440.0, 290.0));
            let mut simulation = two(&words, own, (&keys.repeat(4), vec2(400.0, 300.0)), fps);
            let longest = longest_step(&shown(&mut simulation, PLAYER2));
            assert_eq!(corrections(&simulation, Mode::Rollback).0, 0, "{words}");
            assert!(longest <= 1.5 * 240.0 / fps as f32, "{longest} with {words}");
        }
    }
}

#[test]
fn whatever_the_link_and_the_changes_of_delay_all_squares_come_to_rest_together() {
    let keys = format!("none:2,{}", ZIGZAG.repeat(3));
    let mut rig = Rig::new("mode=rollback link=awful wall=true", &keys);
    rig.add_player("link=awful", &keys, None);
    for (step, delay) in [0.0, 1000.0, 50.0, 400.0, 0.0, 200.0].into_iter().enumerate() {
        rig.players[0].settings.input_delay = delay;
        rig.run_until(3.0 + step as f64);
    }
    rig.run_until(13.0);
    assert_eq!([rig.blue(Mode::Rollback), rig.blue(Mode::Predict), rig.green()], [rig.red(); 3]);
    let (other, entity) = rig.session().entities.others().next().unwrap();
    let truth = rig.network.server().body_of(other).unwrap();
    assert_eq!(entity.blue.shown.position, truth.position.units());
}

#[test]
fn a_player_who_falls_silent_with_a_key_down_is_not_predicted_to_run_on() {
    let mut rig = Rig::new("mode=rollback latency=100", "");
    rig.add_player("", "none:1,left:5", None);
    rig.run_until(1.5);
    rig.players[1].is_blocked = true;
    rig.run_until(2.2);
    let other = rig.session_of(1).id;
    let seen =
        rig.watch_until(3.0, |rig| rig.session().entities.get(other).unwrap().blue.shown.position);
    assert_eq!(longest_step(&seen), 0.0);
}

#[test]
fn in_a_crowd_the_nearest_are_predicted_and_the_rest_interpolated() {
    let mut rig = Rig::new("mode=rollback latency=20", "");
    for _ in 0..63 {
        rig.add_player("sync_hz=1", "", None);
    }
    rig.run_until(1.5);
    let session = rig.session();
    let mut players = Vec::from_iter(session.entities.others().filter(|(id, _)| id.is_player()));
    assert_eq!(players.len(), 63);
    players.sort_by_key(|(_, other)| {
        (other.blue.shown.position.distance(rig.red()).to_bits(), !other.is_rolled_back)
    });
    for (rank, (id, other)) in players.into_iter().enumerate() {
        assert_eq!(other.is_rolled_back, rank < MAX_NEIGHBOURS, "{id}");
        let is_interpolated = other.blue.shown == other.blue.by_mode[Mode::Adaptive];
        assert_eq!(is_interpolated, rank >= MAX_NEIGHBOURS, "{id}");
    }
}

#[test]
fn no_mode_ever_draws_a_player_inside_the_wall() {
    let solid = WALL.inset(-SQUARE_WIDTH / 2.0, -SQUARE_WIDTH / 2.0);
    let is_inside = |at: Vec2| at.cmpgt(solid.min).all() && at.cmplt(solid.max).all();
    // Into it, along it, around its corners, and shoved at it.
    let keys = "right:0.6,shove,up+right:0.9,down+left:0.7,down:0.6,left:0.8,up+right:0.5,reset,";
    for link in ["link=awful sync_hz=5", "link=4g movement=car", "send=surprise reconcile=false"] {
        let words = format!("mode=rollback wall=true collide=true {link}");
        let keys = keys.repeat(3);
        // The second starts inside it.
        let mut simulation =
            two(&words, (&keys, vec2(480.0, 270.0)), (&keys, vec2(570.0, 250.0)), 60);
        let mut touches = 0;
        while !simulation.has_ended() {
            simulation.step();
            let Some(session) = simulation.players[0].client.session() else { continue };
            assert!(!is_inside(session.own.green.drawn.position));
            assert!(!is_inside(session.red.own.drawn.position), "red with {link}");
            for id in session.entities.ids() {
                let blue = session.entities.get(id).unwrap().blue;
                assert!(!is_inside(simulation.truth(id).unwrap().body.position.units()));
                for (mode, state) in blue.by_mode {
                    assert!(!is_inside(state.position), "{id} in {mode} with {link}");
                }
                touches += u32::from(blue.shown.position.x == solid.min.x);
            }
        }
        assert!(touches > 0, "{link}");
    }
}

#[test]
fn green_and_the_prediction_know_the_wall_and_it_stops_a_shot() {
    for (wall, end, outcome) in [(true, 544.0, Outcome::Blocked), (false, 640.0, Outcome::Hit)] {
        let words = format!("mode=predict latency=100 wall={wall}");
        let own = ("right:1,none:0.5,shoot@player2", vec2(400.0, 270.0));
        let mut simulation = two(&words, own, ("", vec2(800.0, 270.0)), 60);
        simulation.run_to_end();
        let player = &simulation.players[0];
        assert_eq!(player.client.session().unwrap().own.green.drawn.position.x, end);
        assert_eq!(corrections(&simulation, Mode::Predict).0, 0);
        assert_eq!((player.meters.shots.count(outcome), player.meters.shots.judged()), (1, 1));
    }
}
