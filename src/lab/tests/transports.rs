//! `sim` runs over laminar, and every other run in virtual time does without. They must agree.

use super::rig::*;
use crate::client::Session;
use crate::lab::scenario::Scenario;
use crate::lab::{ScoreTarget, Simulation};
use crate::live::LaminarTransport;
use crate::net::{MemoryQueues, MemoryTransport};

const BOT: ScoreTarget = ScoreTarget::entity(BOT1);

fn simulation<T: MemoryTransport>() -> Simulation<T> {
    let words = "latency=60 jitter=40 loss=15 burst=2 duplicate=10 collide=true";
    let script = "none:2,right:1,shoot,down+left:1.5,shove,up:1,reset,left:1".parse().unwrap();
    let scenario = Scenario { script, ..for_seconds(12, scenario(words, None)) };

    let mut simulation = Simulation::over_transport(scenario, 60);
    simulation.start_scoring(BOT);
    simulation
}

fn assert_same_squares(plain: &Session, laminar: &Session) {
    assert_eq!(plain.own.green.drawn, laminar.own.green.drawn);
    assert_eq!(plain.watched_red(), laminar.watched_red());
    for id in [plain.id, BOT1] {
        let blue = |session: &Session| session.entities.get(id).map(|entity| entity.blue.by_mode);
        assert_eq!(blue(plain), blue(laminar), "{id}");
    }
}

#[test]
fn laminar_and_plain_queues_give_the_same_run_under_jitter_and_loss() {
    let mut plain = simulation::<MemoryQueues>();
    let mut laminar = simulation::<LaminarTransport<MemoryQueues>>();

    while !plain.has_ended() {
        plain.step();
        laminar.step();
        match (plain.player().client.session(), laminar.player().client.session()) {
            (Some(plain), Some(laminar)) => assert_same_squares(plain, laminar),
            (None, None) => {}
            _ => panic!("only one client is joined at {:?}", plain.now()),
        }
    }
    assert_eq!(plain.score(BOT), laminar.score(BOT));

    let plain_link = &plain.player().meters.link;
    let laminar_link = &laminar.player().meters.link;
    assert!(
        plain_link.received > 100 && plain_link.lost() > 10,
        "the link must lose some, not all"
    );
    assert_eq!(plain_link.received, laminar_link.received);
    assert_eq!(plain_link.lost(), laminar_link.lost());
    assert_eq!(plain_link.bytes_down.whole_run.sum, laminar_link.bytes_down.whole_run.sum);
    assert_eq!(plain_link.bytes_up.whole_run.sum, laminar_link.bytes_up.whole_run.sum);
}
