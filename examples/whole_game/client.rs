//! The client: `Replicas` for everyone else, and a `Prediction` for the player.

use lerplab::smoothing::{Drawn, EventQueue, Prediction, Replicas, Seconds, Update};
use renet::{ConnectionConfig, DefaultChannel, RenetClient};

use crate::Fallible;
use crate::messages::{Event, Inputs, Snapshot, decode, encode};
use crate::world::{Body, Hands, Id, Place, Running, Shot, TICK, sweep};

const TICKS_PER_SHOT: usize = 10;

pub struct Client {
    pub net: RenetClient,
    pub others: Replicas<Id, Place>,
    /// A real game would always give it. This one also shows what happens without.
    gives_level: bool,
    /// The number of the rocket that each flash launches.
    flashes: EventQueue<u32>,
    player: Prediction<Running>,
    hands: Hands,
    is_paused: bool,
    /// Server time that has passed, and has not yet been run as a tick.
    unticked: Seconds,
    ticks: usize,
}

/// What a game with a window would draw.
#[derive(Default)]
pub struct Picture {
    pub others: Vec<(Id, Drawn<Place>)>,
    pub flashes: Vec<u32>,
    pub player: Place,
    /// What came in this frame, for plain interpolation to draw too.
    pub updates: Vec<Update<Id, Place>>,
}

impl Client {
    pub fn new(gives_level: bool) -> Self {
        let mut net = RenetClient::new(ConnectionConfig::default());
        net.set_connected();
        Self {
            net,
            others: Replicas::new(),
            gives_level,
            flashes: EventQueue::new(),
            player: Prediction::new(Running, Body::AT_SPAWN),
            hands: Hands::new(0),
            is_paused: false,
            unticked: Seconds::ZERO,
            ticks: 0,
        }
    }

    pub fn frame(&mut self, now: Seconds, elapsed: Seconds) -> Fallible<Picture> {
        let mut picture = Picture::default();

        // 1. Receive.
        while let Some(bytes) = self.net.receive_message(DefaultChannel::Unreliable) {
            let Snapshot { update, player, inputs_applied } = decode(&bytes)?;
            self.others.receive(&update, now);
            self.player.reconcile_with(&update, player, inputs_applied);
            picture.updates.push(update);
        }
        while let Some(bytes) = self.net.receive_message(DefaultChannel::ReliableOrdered) {
            match decode(&bytes)? {
                Event::MuzzleFlash { time, rocket } => _ = self.flashes.push(time, rocket),
                Event::Paused(is_paused) => self.is_paused = is_paused,
            }
        }

        // 2. Move the player, and send what the server has not yet applied.
        if !self.is_paused {
            self.run_ticks(elapsed);
        }
        let inputs = self.player.pending().cloned().collect();
        let message = Inputs { first_number: self.player.first_pending(), inputs };
        self.net.send_message(DefaultChannel::Unreliable, encode(&message)?);

        // 3. Draw.
        picture.others = if self.gives_level {
            self.others.frame_within(now, |_id, from, to| sweep(from, to)).to_vec()
        } else {
            self.others.frame(now).to_vec()
        };
        picture.flashes.extend(self.flashes.due(self.others.timeline().time()));
        picture.player = self.player.draw_within(elapsed, (self.unticked / TICK) as f32, sweep);
        Ok(picture)
    }

    fn run_ticks(&mut self, elapsed: Seconds) {
        // At the server's pace, so that it gets one input for each of its own ticks.
        self.unticked += elapsed * self.others.timeline().server_rate();
        while self.unticked >= TICK {
            self.unticked -= TICK;
            self.ticks += 1;
            let mut input = self.hands.next_input();
            if self.ticks.is_multiple_of(TICKS_PER_SHOT) {
                input.shot = self.aim(self.ticks / TICKS_PER_SHOT);
            }
            self.player.apply(input);
        }
    }

    /// The player aims perfectly at what the last frame showed, at each entity in turn.
    fn aim(&self, shots_fired: usize) -> Option<Shot> {
        let turn = shots_fired.checked_rem(self.others.drawn().len())?;
        let (_, target) = self.others.drawn()[turn];
        Some(Shot { aim: target.position, view: self.others.view() })
    }
}
