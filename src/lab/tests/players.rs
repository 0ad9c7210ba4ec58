//! Several scripted players in one world.

use std::time::Duration;

use glam::vec2;

use crate::client::Mode;
use crate::lab::Simulation;
use crate::lab::scenario::Scenario;
use crate::lab::settings::Change;
use crate::logs::NO_FILES;
use crate::world::EntityId;

fn parse(toml: &str) -> Scenario {
    Scenario::from_toml(&format!("version = 1\n{toml}"), &NO_FILES).unwrap()
}

fn played(scenario: Scenario) -> Simulation {
    let mut simulation = Simulation::new(scenario, 60);
    simulation.run_to_end();
    simulation
}

#[test]
fn each_player_has_its_number_its_start_its_keys_and_its_link_whoever_joins_first() {
    let others = [
        "keys=none:1,left:2,latency=150,mode=predict,start=800,100",
        "latency=0,start=100,400",
        "keys=none",
    ];
    let mut scenario = parse("latency = 100\nkeys = 'none:1,right:1'");
    scenario.add_players(&others).unwrap();
    let simulation = played(scenario);

    let expected = [
        (vec2(720.0, 270.0), 200.0, Mode::Lerp),
        (vec2(320.0, 100.0), 300.0, Mode::Predict),
        (vec2(340.0, 400.0), 0.0, Mode::Lerp),
        (vec2(480.0, 350.0), 200.0, Mode::Lerp),
    ];
    for ((player, expected), number) in simulation.players.iter().zip(expected).zip(1..) {
        assert_eq!(player.client.session().unwrap().id, EntityId(number));
        let position = simulation.truth(EntityId(number)).unwrap().body.position.units();
        let ping_ms = player.meters.link.round_trip_ms.whole_run.mean().unwrap().round();
        assert_eq!((position, ping_ms, player.settings().mode), expected);
    }
    assert_eq!(simulation.player().scenario.length(), Duration::from_secs(4));
}

#[test]
fn a_player_follows_the_first_s_changes_and_flags_except_where_it_has_its_own() {
    let mut scenario = parse(
        "[[change]]\nat = 1\nlink = '4g'\nsync_hz = 5\n[[change]]\nat = 3\nloss = 9\n\
         [[player]]\nlatency = 7\n[[player.change]]\nat = 2\nlatency = 8",
    );
    scenario.override_setting(Change::Mode(Mode::Snap));
    let second = &scenario.for_each_player()[1];
    let at = |seconds| {
        let settings = second.settings_at(Duration::from_secs(seconds));
        (settings.mode, settings.sync_hz, settings.latency, settings.loss)
    };
    assert_eq!(scenario.overridden_in_vain_notes().count(), 0);
    assert_eq!(at(0), (Mode::Snap, 20, 7.0, 0.0));
    assert_eq!(at(1), (Mode::Snap, 5, 7.0, 1.0));
    assert_eq!(at(3), (Mode::Snap, 5, 8.0, 9.0));

    scenario.override_setting(Change::Latency(1.0));
    let notes = Vec::from_iter(scenario.overridden_in_vain_notes());
    assert_eq!(notes, ["player2 keeps the latency that its [[player]] gives it."]);
}

#[test]
fn a_car_starts_at_its_heading_and_a_reset_goes_to_its_spawn_point() {
    let car = "movement = 'car'\nstart = [100, 100, 90]\nspawn = [700, 300]\n";
    let end_of = |keys| {
        let simulation = played(parse(&format!("{car}keys = '{keys}'")));
        simulation.truth(EntityId(1)).unwrap().body.position.units()
    };
    let driven = end_of("none:1,up:0.5");
    assert!(driven.x == 100.0 && driven.y > 120.0, "{driven}");
    assert_eq!(end_of("none:1,reset,none:1"), vec2(700.0, 300.0));
}

#[test]
fn a_player_that_cannot_be_or_is_not_there_is_refused_with_the_cause() {
    let refusal = |toml: &str| match Scenario::from_toml(&format!("version = 1\n{toml}"), &NO_FILES)
    {
        Ok(scenario) => scenario.check_screens().unwrap_err().to_string(),
        Err(error) => error.to_string(),
    };
    for (toml, cause) in [
        (&*"[[player]]\n".repeat(4), "line 5: a run has at most 4 players"),
        ("[[player]]\ncollide = true", "line 3: collide: collide is the same for every player"),
        ("[[player]]\nstart = [1, 2]", "line 3: start: `1,2` is not a place"),
        ("[[player]]\n[[player.change]]\nat = 1\nlang = 'ja'", "lang is the same for every"),
        ("screen = 0", "`0` is not a player's number"),
        ("screen = 3\n[[player]]", "screen 3 needs player 3, and this run has only 2"),
        ("pane = ['screen=1', 'screen=2']", "screen 2 needs player 2"),
        ("[[change]]\nat = 1\nscreen = 'all'", "screen all needs player 2"),
    ] {
        assert!(refusal(toml).contains(cause), "{}", refusal(toml));
    }
    assert!(parse("watch = 'player2'").absent_watch_note().unwrap().contains("no player2"));
    assert_eq!(parse("watch = 'player2'\n[[player]]").absent_watch_note(), None);
}
