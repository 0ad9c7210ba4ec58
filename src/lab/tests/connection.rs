//! Faults of the connection and of input.

use std::time::Duration;

use glam::vec2;

use super::rig::*;
use crate::client::{ConnectionStatus, Mode};
use crate::net::protocol::{ClientMessage, Datagram, EncodedEntities, ServerMessage, SnapshotPart};
use crate::world::{Body, EntityId, Position, Tick};

#[test]
fn each_input_is_applied_once_though_a_fifth_are_lost() {
    let keys = "none:3,right:1,down+left:0.5,up:0.05,none:0.3,left:0.02,down:0.4";
    let mut rig = Rig::new("latency=60 jitter=40 loss=20 duplicate=20", keys);
    rig.run_until(8.0);
    assert_eq!(rig.red(), rig.green());
    assert!(rig.red().distance(vec2(631.2, 438.8)) < 0.1, "{}", rig.red());
    assert!(Mode::ALL.into_iter().all(|mode| rig.blue(mode) == rig.red()));
}

#[test]
fn the_server_moves_a_square_evenly_under_jitter() {
    let mut rig = Rig::new("latency=50 jitter=40", "none:2,left:1.8,none:1,right:3.8");
    rig.run_until(5.1);
    let seen = rig.watch_until(8.5, Rig::red);
    assert_eq!(rig.unevenness(&seen), 0.0);
}

#[test]
fn a_client_waits_for_a_missing_server_and_then_joins() {
    let mut rig = Rig::new("loss=100", "");
    let waited = rig.watch_until(20.0, |rig| rig.players[0].client.status());
    assert!(waited.iter().all(|&status| status == ConnectionStatus::Waiting));
    rig.players[0].settings = settings("");
    rig.run_until(20.5);
    assert_eq!(rig.players[0].client.status(), ConnectionStatus::Connected);
}

#[test]
fn a_client_says_when_the_link_is_silent_and_rejoins_after_a_time_out() {
    let mut rig = Rig::new("", "");
    rig.run_until(1.0);
    rig.players[0].settings = settings("loss=100");
    rig.run_until(3.0);
    assert!(matches!(rig.players[0].client.status(), ConnectionStatus::Silent(_)));
    rig.run_until(12.0);
    assert!(rig.players[0].client.session().is_none());
    rig.players[0].settings = settings("");
    rig.run_until(12.5);
    assert_eq!(rig.session().id, EntityId(2));
}

#[test]
fn after_a_server_restarts_its_clients_rejoin_with_nothing_left_over() {
    let mut rig = Rig::new("latency=50 jitter=20 loss=10", "none:1,right:1");
    rig.add_player("", "", None);
    rig.run_until(100.0);
    rig.kill(1);
    rig.restart_server();
    rig.run_until(103.0);
    assert_eq!(rig.players[0].client.status(), ConnectionStatus::Connected);
    let others: Vec<EntityId> = rig.session().entities.others().map(|(id, _)| id).collect();
    assert_eq!(others, [BOT1, BOT2]);
    assert_eq!(rig.green(), vec2(480.0, 270.0));
    for mode in Mode::ALL {
        assert_eq!(rig.blue(mode), vec2(480.0, 270.0), "{mode}");
    }
    assert!(rig.behind_ms(Mode::Adaptive) < 250.0);
}

#[test]
fn a_client_that_returns_from_the_same_port_replaces_its_old_self() {
    let mut rig = Rig::new("latency=50", "none:1,right:1");
    rig.run_until(3.0);
    rig.restart(0);
    rig.run_until(4.0);
    assert_eq!(rig.session().id, EntityId(2));
    assert_eq!(rig.network.server().client_count(), 1);
    assert_eq!(rig.red(), vec2(480.0, 270.0));
}

#[test]
fn a_client_survives_whatever_a_server_sends() {
    let mut rig = Rig::new("", "");
    rig.run_until(1.0);
    let Ok(ClientMessage::KeepAlive { token }) =
        ClientMessage::decode(&rig.players[0].client.keep_alive().unwrap())
    else {
        panic!("no token")
    };
    let crowd = Vec::from_iter((2..20_000).map(|id| (EntityId(id), Body::at(Position::centre()))));
    let snapshot = |tick, entities: &EncodedEntities| {
        let part = SnapshotPart {
            tick: Tick(tick),
            sequence: tick,
            sync_hz: 1,
            surprise: None,
            inputs_applied: 1 << 50,
            own_speed: i16::MIN,
            rules: Default::default(),
            hit_taken: None,
            echo: Some(Duration::from_secs(1 << 30).into()),
            neighbours: Vec::new(),
            covers: entities.covers.clone(),
            entities: Vec::new(),
            paths: Default::default(),
            guessed: Vec::new(),
        };
        ServerMessage::Snapshot { token, part }.encode_with(entities)
    };
    let parts = EncodedEntities::split(&crowd, None, 0);
    let mut rng = fastrand::Rng::with_seed(1);
    let mut payloads = vec![snapshot(1 << 50, &parts[0]), vec![255; 9]];
    payloads.extend(parts.iter().map(|entities| snapshot(60, entities)));
    payloads.extend((0..2000).map(|_| {
        let mut damaged = snapshot(60, &parts[0]);
        damaged[rng.usize(9..40)] = rng.u8(..);
        damaged
    }));
    for payload in payloads {
        let arrival = rig.network.now;
        rig.network.clients[0].arrivals.push_back(Datagram { arrival, payload });
    }

    rig.run_until(1.02);
    assert!(rig.others_seen() <= 2048);
    assert!(rig.players[0].client.malformed() >= 2);

    rig.run_until(20.0);
    assert_eq!(rig.players[0].client.status(), ConnectionStatus::Connected);
    assert_eq!(rig.others_seen(), 2);
}
