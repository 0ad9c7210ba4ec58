//! The server's record of one admitted client.

use std::time::Duration;

use super::input_queue::InputQueue;
use super::lag_compensation::ShotQueue;
use crate::net::protocol::{
    EncodedEntities, HitTaken, Inputs, Micros, Secret, ServerMessage, SnapshotPart, Subscription,
    Truth,
};
use crate::smoothing::Rule;
use crate::world::{
    Action, Body, EntityId, Movement, MovementRule, Obstacles, Position, Rules, TICK_HZ, Tick,
    Velocity,
};

/// Long enough for one of the slowest snapshots to get through.
const WOUND_REPEATED_FOR: Duration = Duration::from_secs(3);

pub struct Player {
    pub id: EntityId,
    pub token: Secret,
    /// When its challenge was issued. An older challenge cannot take its place.
    pub challenged: Micros,
    pub spawn: Position,
    pub body: Body,
    pub last_heard: Duration,
    pub gun: ShotQueue,
    hit_taken: Option<(Duration, HitTaken)>,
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
        spawn: Position,
        subscription: Subscription,
    ) -> Self {
        Self {
            id,
            token,
            challenged,
            spawn,
            body: Body::at(spawn),
            last_heard: now,
            gun: ShotQueue::default(),
            hit_taken: None,
            subscription,
            inputs: InputQueue::default(),
            snapshots_sent: 0,
            last_inputs: None,
        }
    }

    pub fn handle_inputs(&mut self, now: Duration, inputs: &Inputs) {
        self.last_inputs = Some((inputs.sent, now));
        self.gun.hear(&inputs.shots);
        // An overtaken packet must not bring back an old sync rate.
        if self.inputs.receive(now, inputs) {
            self.subscription = inputs.subscription;
        }
    }

    /// With no input the body waits, even a car's, so that each tick of the client's is run once.
    pub fn step(&mut self, tick: Tick, movement: Movement, obstacles: Option<&mut Obstacles>) {
        let (from, rule) = (self.body.position, MovementRule { movement, spawn: self.spawn });
        (self.body.velocity, self.body.turn) = Default::default();
        self.inputs.tick(tick, &mut self.body, |body, input| {
            if input.action == Some(Action::Shove) {
                body.shove();
            }
            rule.step(body, &input);
        });
        let wanted = self.body.position;
        if let Some(free) =
            obstacles.map(|others| others.move_square(from, wanted)).filter(|&free| free != wanted)
        {
            let before = wanted.units() - self.body.velocity.units_per_second() / TICK_HZ as f32;
            (self.body.position, self.body.velocity) =
                (free, Velocity::of_one_tick(Position::nearest(before), free));
        }
    }

    pub fn record_hit(&mut self, now: Duration, by: EntityId, place: Position) {
        let count = self.hit_taken.map_or(0, |(_, last)| last.count.wrapping_add(1));
        self.hit_taken = Some((now, HitTaken { count, by, position: place }));
    }

    /// `entities` is sorted by id.
    pub fn truth(&self, tick: Tick, entities: &[(EntityId, Body)]) -> Option<ServerMessage> {
        let find = |id| Some(entities[entities.binary_search_by_key(&id, |entry| entry.0).ok()?]);
        let watched = self.subscription.truth?;
        let watched = Some(watched).filter(|&id| id != self.id).and_then(find);
        let truth = Truth { tick, body: self.body, watched, start: self.inputs.last_start };
        Some(ServerMessage::Truth { token: self.token, truth })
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
        rules: Rules,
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
                own_speed: self.body.speed,
                rules,
                hit_taken: self
                    .hit_taken
                    .filter(|&(time, _)| now < time + WOUND_REPEATED_FOR)
                    .map(|(_, hit_taken)| hit_taken),
                covers: entities.covers.clone(),
                entities: Vec::new(),
            };
            ServerMessage::Snapshot { token: self.token, part }.encode_with(entities)
        })
    }
}
