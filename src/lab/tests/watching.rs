//! Whom a window watches, and whom it shoots at.

use super::rig::*;
use crate::world::EntityId;

const PLAYER1: EntityId = EntityId(1);
const PLAYER2: EntityId = EntityId(2);

#[test]
fn a_window_at_rest_never_turns_to_a_bot() {
    let mut rig = Rig::new("motion=car", "none:5,right:0.5");
    let watched =
        rig.watch_until(15.0, |rig| rig.players[0].client.session().map(|own| own.watched_id()));
    assert!(watched.into_iter().flatten().all(|id| id == PLAYER1));
}

#[test]
fn two_windows_both_watch_the_player_who_moves() {
    let mut rig = Rig::new("link=article", "none:3,right:1,none:4,left:1");
    rig.run_until(1.0);
    rig.add_player("link=article", "none:6,up:0.1", None);

    for (seconds, by_first, by_second) in [
        (2.0, PLAYER1, PLAYER1),
        (3.5, PLAYER1, PLAYER1),
        (6.5, PLAYER2, PLAYER2),
        (8.8, PLAYER1, PLAYER1),
    ] {
        rig.run_until(seconds);
        assert_eq!(rig.session_of(0).watched_id(), by_first, "at {seconds}");
        assert_eq!(rig.session_of(1).watched_id(), by_second, "at {seconds}");
    }
}

#[test]
fn in_a_crowd_a_window_stays_with_its_own_square_from_its_first_key() {
    let mut rig = Rig::new("", "none:1,right:0.2");
    for _ in 0..4 {
        rig.add_player("", "none:3,up:1", None);
    }
    rig.run_until(3.8);
    assert_eq!(rig.session().watched_id(), rig.session().id);
}

#[test]
fn a_first_window_that_has_not_moved_turns_to_a_player_who_does() {
    let mut rig = Rig::new("", "");
    rig.run_until(1.0);
    rig.add_player("", "none:2,up:1", None);
    rig.run_until(2.5);
    assert_eq!(rig.session().watched_id(), PLAYER2);
}

#[test]
fn the_best_target_is_the_nearest_that_moves() {
    let mut rig = Rig::new("", "");
    rig.run_until(0.5);
    rig.add_player("", "none:2,down:0.2", None);
    rig.run_until(1.0);
    assert!(rig.session().best_target().is_some_and(|id| !id.is_player()), "player2 is idle");
    rig.run_until(2.15);
    assert_eq!(rig.session().best_target(), Some(PLAYER2));
}
