//! The server's record of one admitted client.

use std::time::Duration;

use super::input_queue::InputQueue;
use crate::protocol::{
    EncodedEntities, Inputs, Micros, Secret, ServerMessage, SnapshotPart, Subscription,
};
use crate::world::{Action, Body, EntityId, Position, TICK_HZ, Tick, Velocity};

pub struct Player {
    pub id: EntityId,
    pub token: Secret,
    /// When its challenge was issued. An older challenge cannot take its place.
    pub challenged: Micros,
    pub home: Position,
    pub body: Body,
    pub last_heard: Duration,
    subscription: Subscription,
    inputs: InputQueue,
    snapshots_sent: u64,
    /// The client's stamp on its latest inputs, and when they came.
    last_inputs: Option<(Micros, Duration)>,
}

impl Player {
    pub fn new(
        now: Duration,
        id: EntityId,
        token: Secret,
        challenged: Micros,
        home: Position,
        subscription: Subscription,
    ) -> Self {
        Self {
            id,
            token,
            challenged,
            home,
            body: Body::at(home),
            last_heard: now,
            subscription,
            inputs: InputQueue::default(),
            snapshots_sent: 0,
            last_inputs: None,
        }
    }

    pub fn handle_inputs(&mut self, now: Duration, inputs: &Inputs) {
        self.last_inputs = Some((inputs.sent, now));
        // An overtaken packet must not bring back an old sync rate.
        if self.inputs.receive(inputs) {
            self.subscription = inputs.subscription;
        }
    }

    pub fn step(&mut self, tick: Tick) {
        self.body.velocity = Velocity::default();
        self.inputs.tick(tick, |input| {
            if input.action == Some(Action::Shove) {
                self.body.shove();
            }
            self.body.step(input, self.home);
        });
    }

    pub fn watches(&self) -> Option<EntityId> {
        self.subscription.truth.filter(|&id| id != self.id)
    }

    /// `entities` is sorted by id.
    pub fn truth(&self, tick: Tick, entities: &[(EntityId, Body)]) -> Option<ServerMessage> {
        let find = |id| Some(entities[entities.binary_search_by_key(&id, |entry| entry.0).ok()?]);
        let watched = self.watches().and_then(find);
        self.subscription.truth.map(|_| ServerMessage::Truth {
            token: self.token,
            tick,
            body: self.body,
            watched,
        })
    }

    /// Spreads any rate as evenly as whole ticks allow.
    pub fn is_due_a_snapshot(&self, tick: Tick) -> bool {
        let hz = u64::from(self.subscription.sync_hz);
        tick.0 * hz % TICK_HZ < hz
    }

    pub fn snapshot(
        &mut self,
        now: Duration,
        tick: Tick,
        parts: &[EncodedEntities],
    ) -> impl Iterator<Item = Vec<u8>> {
        let sequence = self.snapshots_sent;
        self.snapshots_sent += 1;
        let echo =
            self.last_inputs.map(|(sent, came)| Duration::from(sent) + now.saturating_sub(came));
        parts.iter().map(move |entities| {
            let part = SnapshotPart {
                tick,
                sequence,
                sync_hz: self.subscription.sync_hz,
                next_input: self.inputs.next_to_apply(),
                echo: echo.map(Micros::from),
                covers: entities.covers.clone(),
                entities: Vec::new(),
            };
            ServerMessage::Snapshot { token: self.token, part }.encode_with(entities)
        })
    }
}
