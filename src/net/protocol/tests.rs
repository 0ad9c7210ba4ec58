use glam::Vec2;
use proptest::prelude::*;

use super::codec::Malformed;
use super::*;
use crate::seeded;
use crate::smoothing::Seconds;
use crate::world::{Action, Arrows, Heading, Position};

const SUBSCRIPTION: Subscription = Subscription {
    sync_hz: 20,
    send: SendRule::Steady,
    neighbours: true,
    truth: Some(EntityId(1)),
};
/// The largest that a count may be, and so the longest on the wire.
const HUGE: u64 = (1 << 52) - 1;

fn inputs(runs: Vec<(Input, u16)>) -> ClientMessage {
    let inputs = Inputs {
        subscription: SUBSCRIPTION,
        sent: Micros(HUGE),
        first_number: HUGE,
        runs,
        shots: Vec::new(),
    };
    ClientMessage::Inputs { token: 7.into(), inputs }
}

fn entities(count: u16) -> Vec<(EntityId, Body)> {
    let body = |id: u16| Body {
        heading: Heading::default().turned(id as i16 * 7),
        turn: (id % 31) as i8 - 15,
        ..Body::after_moving(Vec2::splat(500.0), Vec2::splat(id.into()))
    };
    (1..=count).map(|id| (EntityId(id * 3), body(id))).collect()
}

/// The payloads of the largest snapshot that has `count` entities.
fn snapshot(count: u16) -> Vec<Vec<u8>> {
    snapshot_with(count, None, &[])
}

/// The same, but sent on surprise if there are `paths`.
fn snapshot_with(count: u16, paths: Option<&Paths>, neighbours: &[Neighbour]) -> Vec<Vec<u8>> {
    let pacing = Pacing::new(Seconds(0.05), Seconds(0.02));
    let own = Body { speed: i16::MIN, ..entities(300)[299].1 };
    let encode = |entities: &EncodedEntities| {
        let part = SnapshotPart {
            tick: Tick(HUGE),
            sequence: HUGE,
            sync_hz: 20,
            surprise: paths.map(|_| SurpriseHeader::new(pacing, Some(own))),
            inputs_applied: HUGE,
            echo: Some(Micros(HUGE)),
            own_speed: i16::MAX,
            rules: Rules::default(),
            hit_taken: Some(HitTaken {
                count: 1,
                by: EntityId::LAST_PLAYER,
                position: Position::centre(),
            }),
            neighbours: neighbours.to_vec(),
            covers: entities.covers.clone(),
            entities: Vec::new(),
            paths: Paths::new(),
            guessed: Vec::new(),
        };
        ServerMessage::Snapshot { token: 7.into(), part }.encode_with(entities)
    };
    let spare_bytes = if neighbours.is_empty() { 0 } else { MAX_NEIGHBOURS_BYTES };
    EncodedEntities::split(&entities(count), paths, spare_bytes).iter().map(encode).collect()
}

/// A path for each of `count` entities, which jumps anywhere in every tick.
fn erratic_paths(count: u16, ticks: usize) -> Paths {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut point = || Body {
        position: Position::nearest(Vec2::new(rng.f32() * 960.0, rng.f32() * 540.0)),
        heading: Heading::default().turned(rng.i16(..)),
        teleports: rng.u8(..),
        ..Body::at(Position::centre())
    };
    let ids = entities(count).into_iter().map(|(id, _)| id);
    ids.map(|id| (id, (0..ticks).map(|_| point()).collect())).collect()
}

fn decode_snapshot(payload: &[u8]) -> SnapshotPart {
    match ServerMessage::decode(payload) {
        Ok(ServerMessage::Snapshot { part, .. }) => part,
        other => panic!("no snapshot: {other:?}"),
    }
}

fn truth() -> Vec<u8> {
    let body = Body::at(Position::centre());
    let truth = Truth {
        tick: Tick(9),
        ticks_run: 9,
        body,
        watched: None,
        movement_start: None,
        inputs_applied: 0,
    };
    ServerMessage::Truth { token: 7.into(), truth }.encode()
}

fn fits(payload: &[u8]) -> bool {
    datagram_bytes(payload) <= MAX_DATAGRAM_BYTES
}

#[test]
fn a_large_snapshot_splits_into_datagrams_that_fit_and_cover_every_id() {
    let mut listed = Vec::new();
    let mut next_id = 0;
    for payload in snapshot(1256) {
        assert!(fits(&payload));
        let part = decode_snapshot(&payload);
        assert_eq!(u32::from(part.covers.start().0), next_id);
        next_id = u32::from(part.covers.end().0) + 1;
        listed.extend(part.entities);
    }
    assert_eq!(listed, entities(1256));
    assert_eq!(next_id, 1 << 16);
}

#[test]
fn the_largest_neighbours_fit_beside_any_part_and_more_are_refused() {
    let fastest = Body::after_moving(Vec2::ZERO, Vec2::splat(500.0));
    let neighbour = Neighbour {
        id: EntityId::LAST_PLAYER,
        body: Body { heading: Heading::default().turned(-1), speed: i16::MAX, ..fastest },
        arrows: Arrows::UP,
        changes: vec![(u8::MAX, Arrows::DOWN); MAX_KEY_CHANGES],
    };
    let most = vec![neighbour.clone(); MAX_NEIGHBOURS];
    for paths in [None, Some(&erratic_paths(200, path::MAX_PATH_TICKS))] {
        for payload in snapshot_with(200, paths, &most) {
            assert!(fits(&payload));
            assert_eq!(decode_snapshot(&payload).neighbours, most);
        }
    }
    let too_many = snapshot_with(1, None, &vec![neighbour; MAX_NEIGHBOURS + 1]);
    assert_eq!(ServerMessage::decode(&too_many[0]), Err(Malformed));
}

#[test]
fn an_entity_takes_thirteen_bytes() {
    assert_eq!(snapshot(81)[0].len() - snapshot(1)[0].len(), 13 * 80);
}

#[test]
fn any_path_arrives_exactly_in_datagrams_that_fit_and_stand_alone() {
    for ticks in [0, 1, 5, 23, path::MAX_PATH_TICKS] {
        let sent = erratic_paths(200, ticks);
        let mut received = Paths::new();
        for payload in snapshot_with(200, Some(&sent), &[]) {
            assert!(fits(&payload), "{ticks} ticks");
            let part = decode_snapshot(&payload);
            assert!(part.paths.keys().eq(part.entities.iter().map(|(id, _)| id)));
            received.extend(part.paths);
        }
        assert_eq!(received, sent);
    }
}

#[test]
fn a_path_that_is_too_long_keeps_its_end() {
    let sent = erratic_paths(1, 119);
    let received = decode_snapshot(&snapshot_with(1, Some(&sent), &[])[0]).paths;
    assert_eq!(received[&EntityId(3)], sent[&EntityId(3)][119 - path::MAX_PATH_TICKS..]);
}

#[test]
fn a_path_that_claims_to_be_longer_than_the_limit_is_refused() {
    let mut payload = snapshot_with(1, Some(&erratic_paths(1, 0)), &[]).remove(0);
    // The path's shape is four times its ticks, and the body's 11 bytes follow it.
    let shape_at = payload.len() - 12;
    for (ticks, is_valid) in [(path::MAX_PATH_TICKS, true), (path::MAX_PATH_TICKS + 1, false)] {
        payload[shape_at] = 4 * ticks as u8;
        // No velocity, so that the path stays on the field.
        payload[shape_at + 5..shape_at + 9].fill(0);
        assert_eq!(ServerMessage::decode(&payload).is_ok(), is_valid, "{ticks} ticks");
    }
}

#[test]
fn a_path_at_a_steady_velocity_takes_one_byte() {
    let step = Vec2::new(4.0, -2.5);
    let body = Body::after_moving(Vec2::splat(300.0) - step, Vec2::splat(300.0));
    let point = |ticks_ago: u8| Body {
        position: Position::nearest(body.position.units() - step * f32::from(ticks_ago)),
        ..body
    };
    let paths = Paths::from([(EntityId(1), (1..=20).rev().map(point).collect())]);
    let bytes = |paths| {
        let parts = EncodedEntities::split(&[(EntityId(1), body)], paths, 0);
        let part = decode_snapshot(&snapshot(0)[0]);
        ServerMessage::Snapshot { token: 7.into(), part }.encode_with(&parts[0]).len()
    };
    assert_eq!(bytes(Some(&paths)), bytes(None) + 1);
}

#[test]
fn entities_that_are_left_out_are_still_known_and_a_run_of_them_takes_four_bytes() {
    let at_rest = Body::at(Position::centre());
    let ids = (1..=3).chain(10..700).chain([u16::MAX]).map(EntityId);
    let crowd = Vec::from_iter(ids.map(|id| (id, at_rest)));
    let paths = Paths::from([(EntityId(2), Vec::new())]);

    let empty = snapshot_with(0, Some(&paths), &[]).remove(0);
    let message = ServerMessage::Snapshot { token: 7.into(), part: decode_snapshot(&empty) };
    let payload = message.encode_with(&EncodedEntities::split(&crowd, Some(&paths), 0)[0]);
    // A run has at most 255, so there are six.
    assert_eq!(payload.len() - empty.len(), 14 + 6 * 4);

    let part = decode_snapshot(&payload);
    assert_eq!(part.entities, [(EntityId(2), at_rest)]);
    let left_out = (0..=u16::MAX).map(EntityId).filter(|&id| part.leaves_out(id));
    assert!(left_out.eq(crowd.iter().map(|&(id, _)| id).filter(|&id| id != EntityId(2))));
}

#[test]
fn the_fullest_input_packet_fits() {
    let busy = Input { arrows: Arrows::UP, action: Some(Action::Shove) };
    let mut message = inputs(vec![(busy, 3); MAX_INPUT_RUNS]);
    if let ClientMessage::Inputs { inputs, .. } = &mut message {
        let shot = Shot { number: u32::MAX, aim: Position::centre(), drawn_time: Micros(HUGE) };
        inputs.shots = vec![shot; MAX_PENDING_SHOTS];
    }
    assert!(fits(&message.encode()));
    assert_eq!(ClientMessage::decode(&message.encode()), Ok(message));
}

#[test]
fn only_what_is_no_part_of_the_game_skips_the_link_and_the_largest_fits() {
    let token = 7.into();
    let screen = vec![0; limits::MAX_SCREEN_BYTES];
    let widest =
        Body { turn: i8::MIN, speed: i16::MIN, teleports: u8::MAX, ..entities(300)[299].1 };
    let entities = vec![(EntityId(u16::MAX), widest); MAX_SHOWN_ENTITIES];
    let from = EntityId::LAST_PLAYER;
    for payload in [
        truth(),
        ServerMessage::Screen { token, from, screen: screen.clone() }.encode(),
        ServerMessage::World { token, tick: Tick(HUGE), entities }.encode(),
    ] {
        assert!(skips_link(&payload) && fits(&payload));
    }
    assert!(fits(
        &ClientMessage::Screen { token, wanted: vec![from; MAX_GROUP - 1], screen }.encode()
    ));
    assert!(!skips_link(&snapshot(1)[0]));
    assert!(!skips_link(&[]));
}

#[test]
fn only_a_snapshot_is_a_snapshot() {
    assert!(is_snapshot(&snapshot(1)[0]));
    assert!(!is_snapshot(&truth()));
}

#[test]
fn trailing_bytes_false_lengths_and_impossible_values_are_refused() {
    let trailing = [inputs(Vec::new()).encode(), vec![0]].concat();
    let mut false_length = inputs(Vec::new()).encode();
    false_length.pop();
    false_length.extend([253, 255, 255, 255, 255, 255, 255, 255, 127]);
    let too_many = inputs(vec![(Input::default(), u16::MAX)]).encode();
    for payload in [trailing, false_length, too_many] {
        assert!(ClientMessage::decode(&payload).is_err());
    }

    // The entity's x follows its id, which is the first two of its 13 bytes.
    let mut off_field = snapshot(1).remove(0);
    let x = off_field.len() - 11;
    off_field[x..x + 2].fill(u8::MAX);
    assert!(ServerMessage::decode(&off_field).is_err());
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn whatever_decodes_from_damaged_messages_is_within_the_limits(
        kind in 0..5usize,
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..6),
        keep in prop::option::of(any::<prop::sample::Index>()),
    ) {
        let mut payload = match kind {
            0 => ClientMessage::hello(1.into()).encode(),
            1 => inputs(vec![(Arrows::UP.into(), 9); 3]).encode(),
            2 => truth(),
            3 => snapshot(3).remove(0),
            _ => snapshot_with(3, Some(&erratic_paths(3, 4)), &[]).remove(0),
        };
        for (index, byte) in damage {
            *index.get_mut(&mut payload) = byte;
        }
        if let Some(keep) = keep {
            payload.truncate(keep.index(payload.len()));
        }

        if let Ok(ClientMessage::Inputs { inputs, .. }) = ClientMessage::decode(&payload) {
            let input_count: usize = inputs.runs.iter().map(|&(_, ticks)| usize::from(ticks)).sum();
            prop_assert!(SYNC_HZ_RANGE.contains(&inputs.subscription.sync_hz));
            prop_assert!(inputs.first_number <= HUGE);
            prop_assert!(input_count <= MAX_PENDING_INPUTS);
        }
        if let Ok(ServerMessage::Snapshot { part, .. }) = ServerMessage::decode(&payload) {
            prop_assert!(part.sync_hz > 0);
            prop_assert!(part.tick.0 <= HUGE);
            for (id, body) in &part.entities {
                prop_assert!(part.body_of(*id) == Some(*body));
                prop_assert!(body.position.is_on_field());
            }
            for path in part.paths.values() {
                prop_assert!(path.len() <= path::MAX_PATH_TICKS);
                prop_assert!(path.iter().all(|point| point.position.is_on_field()));
            }
        }
    }

    #[test]
    fn noise_never_decodes_to_more_than_it_holds(
        payload in prop::collection::vec(any::<u8>(), 0..80),
    ) {
        if let Ok(message) = ClientMessage::decode(&payload) {
            prop_assert!(message.encode().len() <= payload.len());
        }
        if let Ok(message) = ServerMessage::decode(&payload) {
            prop_assert!(message.encode().len() <= payload.len());
        }
    }
}
