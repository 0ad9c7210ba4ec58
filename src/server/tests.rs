use std::net::Ipv4Addr;

use super::*;
use crate::net::protocol::{
    Challenge, ClientMessage, Inputs, LinkReport, Micros, Refusal, SendRule, Subscription, TIMEOUT,
    VERSION, Welcome,
};
use crate::world::{Action, Arrows, Input, overlap};

const NOW: Duration = Duration::from_secs(1);

fn port(port: u16) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port).into()
}

fn subscription(sync_hz: u8) -> Subscription {
    Subscription { sync_hz, send: SendRule::Steady, neighbours: false, truth: None }
}

/// Sends a message and returns the reply, which must be no longer unless it is a welcome.
fn ask(
    server: &mut Server,
    now: Duration,
    from: u16,
    message: &ClientMessage,
) -> Option<ServerMessage> {
    server.handle_datagram(now, port(from), &message.encode());
    let (to, payload) = server.poll_transmit()?;
    let reply = ServerMessage::decode(&payload).unwrap();
    assert_eq!((to, server.poll_transmit()), (port(from), None));
    assert!(
        payload.len() <= message.encode().len() || matches!(reply, ServerMessage::Welcome { .. })
    );
    Some(reply)
}

fn join_message(
    server: &mut Server,
    now: Duration,
    from: u16,
    nonce: u64,
    sync_hz: u8,
) -> ClientMessage {
    match ask(server, now, from, &ClientMessage::hello(nonce.into())) {
        Some(ServerMessage::Challenge { nonce, challenge }) => {
            ClientMessage::join(nonce, challenge, subscription(sync_hz))
        }
        other => panic!("no challenge: {other:?}"),
    }
}

fn join(server: &mut Server, now: Duration, from: u16, sync_hz: u8) -> Welcome {
    let message = join_message(server, now, from, now.as_secs(), sync_hz);
    match ask(server, now, from, &message) {
        Some(ServerMessage::Welcome { welcome, .. }) => welcome,
        other => panic!("no welcome: {other:?}"),
    }
}

fn server() -> Server {
    Server::new(ServerConfig::default())
}

#[test]
fn a_screen_goes_only_between_players_who_want_it_and_at_a_bounded_rate() {
    let mut server = server();
    let [first, second, _third] = [1, 2, 3].map(|from| join(&mut server, NOW, from, 20));
    let mut recipients = |from, token, wanted| {
        let message = ClientMessage::Screen { token, wanted, screen: vec![1, 2, 3] };
        server.handle_datagram(NOW, port(from), &message.encode());
        Vec::from_iter(std::iter::from_fn(|| server.poll_transmit()).map(|(to, _)| to.port()))
    };
    assert!(recipients(2, second.token, vec![]).is_empty(), "nobody has asked");
    assert!(recipients(3, first.token, vec![second.id]).is_empty(), "another's token");
    assert_eq!(recipients(1, first.token, vec![second.id]), [2]);
    assert_eq!(recipients(2, second.token, vec![]), [1]);

    let passed_on = (0..100).flat_map(|_| recipients(2, second.token, vec![])).count();
    assert!(passed_on < 4, "{passed_on}");
}

#[test]
fn a_sender_gets_no_state_and_no_snapshots_until_it_echoes_its_own_challenge() {
    let mut server = server();
    let honest = join_message(&mut server, NOW, 1, 5, 60);
    let invented = Challenge { issued: Micros(0), proof: 0.into() };
    let forged = ClientMessage::join(5.into(), invented, subscription(60));
    let late = NOW + Duration::from_secs(30 * 86_400);
    for (now, from, message) in [(NOW, 2, &honest), (late, 1, &forged), (late, 1, &honest)] {
        assert!(!matches!(
            ask(&mut server, now, from, message),
            Some(ServerMessage::Welcome { .. })
        ));
    }
    server.handle_tick(NOW, Tick(60));
    assert_eq!((server.client_count(), server.poll_transmit()), (0, None));
}

#[test]
fn nobody_can_move_reset_or_disconnect_another() {
    let mut server = server();
    let victim = join(&mut server, NOW, 1, 20);
    let other = join(&mut server, NOW, 2, 20);
    let before = server.entities();
    let runs = vec![(Input { arrows: Arrows::RIGHT, action: Some(Action::Reset) }, 5)];
    let inputs = Inputs {
        subscription: subscription(20),
        sent: Micros(0),
        first_number: 0,
        runs,
        shots: Vec::new(),
    };
    // The right token from the wrong address, and the right address with the wrong token.
    for (from, token) in [(2, victim.token), (3, victim.token), (1, other.token), (1, 0.into())] {
        let reply =
            ask(&mut server, NOW, from, &ClientMessage::Inputs { token, inputs: inputs.clone() });
        assert_eq!(reply, Some(ServerMessage::Ended { token }));
        assert_eq!(ask(&mut server, NOW, from, &ClientMessage::Leave { token }), None);
    }
    for tick in 60..90 {
        server.handle_tick(NOW, Tick(tick));
    }
    assert_eq!(server.entities(), before);
}

#[test]
fn a_replayed_join_cannot_displace_a_later_session() {
    let mut server = server();
    let old = join_message(&mut server, NOW, 1, 77, 20);
    let current = join(&mut server, NOW * 2, 1, 20);
    ask(&mut server, NOW * 3, 1, &old);
    assert_eq!(server.entities()[0].0, current.id);
}

#[test]
fn a_full_server_and_another_version_are_refused_with_the_reason() {
    let mut server = Server::new(ServerConfig { max_clients: 1, ..ServerConfig::default() });
    join(&mut server, NOW, 1, 20);
    let second = join_message(&mut server, NOW, 2, 9, 20);
    let newer = ClientMessage::Hello { version: VERSION + 1, nonce: 9.into(), padding: [0; 24] };
    for (message, reason) in
        [(second, Refusal::Full { clients: 1 }), (newer, Refusal::Version { server: VERSION })]
    {
        assert_eq!(
            ask(&mut server, NOW, 2, &message),
            Some(ServerMessage::Refused { nonce: 9.into(), reason })
        );
    }
}

#[test]
fn every_player_of_a_full_server_starts_on_a_free_position() {
    let mut server =
        Server::new(ServerConfig { max_clients: MAX_CLIENTS, ..ServerConfig::default() });
    let spawn_points: Vec<_> =
        (0..MAX_CLIENTS).map(|from| join(&mut server, NOW, from, 20).spawn).collect();
    assert_eq!(spawn_points[0], Position::centre());
    assert!(spawn_points[1].units().distance(spawn_points[0].units()) <= 80.0);
    for (index, &spawn) in spawn_points.iter().enumerate() {
        assert!(spawn_points[..index].iter().all(|&other| !overlap(spawn.units(), other.units())));
    }
}

#[test]
fn each_client_gets_snapshots_at_its_own_rate() {
    let mut server = server();
    for hz in 1..=60 {
        join(&mut server, NOW, hz, hz as u8);
    }
    let mut ticks = vec![Vec::new(); 61];
    for tick in 60..120 {
        server.handle_tick(NOW, Tick(tick));
        while let Some((to, _)) = server.poll_transmit() {
            ticks[usize::from(to.port())].push(tick);
        }
    }
    assert!((1..=60).all(|hz| ticks[hz].len() == hz));
    assert_eq!(ticks[5], [60, 72, 84, 96, 108]);
}

#[test]
fn a_silent_client_times_out() {
    let mut server = server();
    let id = join(&mut server, NOW, 1, 20).id;
    server.handle_tick(NOW + TIMEOUT, Tick::at(NOW + TIMEOUT));
    let events = Vec::from_iter(std::iter::from_fn(|| server.poll_event()));
    assert_eq!(events, [ServerEvent::Joined(id, port(1)), ServerEvent::TimedOut(id)]);
    assert_eq!(server.client_count(), 0);
}

#[test]
fn ids_wrap_around_those_in_use() {
    let mut server = server();
    join(&mut server, NOW, 1, 20);
    server.last_id = EntityId::LAST_PLAYER;
    assert_eq!(join(&mut server, NOW, 2, 20).id, EntityId(2));
}

#[test]
fn a_malformed_datagram_is_counted_and_not_answered() {
    let mut server = server();
    server.handle_datagram(NOW, port(1), &[200, 1, 2]);
    assert_eq!((server.malformed, server.poll_transmit()), (1, None));
}

#[test]
fn a_report_counts_only_from_its_own_player_and_does_not_keep_that_player_joined() {
    let mut server = server();
    let token = join(&mut server, NOW, 1, 20).token;
    let report = LinkReport { round_trip_ms: 148, loss_pct: 3 };
    let mut link_after = |from: u16, token, report| {
        let message = ClientMessage::Report { token, report };
        assert_eq!(ask(&mut server, NOW + TIMEOUT / 2, from, &message), None);
        server.player_statuses()[0].link
    };
    assert_eq!(link_after(2, token, report), None);
    assert_eq!(link_after(1, 0.into(), report), None);
    assert_eq!(link_after(1, token, LinkReport { loss_pct: 101, ..report }), None);
    assert_eq!(link_after(1, token, report), Some(report));

    server.handle_tick(NOW + TIMEOUT, Tick::at(NOW + TIMEOUT));
    assert_eq!(server.client_count(), 0);
}
