//! One client as the server knows it: its square, its inputs, and what to send it.

use std::time::Duration;

use super::inputs::PlayerInputs;
use super::shot_queue::ShotQueue;
use super::snapshots::SharedSnapshot;
use crate::net::protocol::{
    HitTaken, Inputs, LinkReport, Micros, Paths, Secret, SendRule, ServerMessage, SnapshotPart,
    Subscription, Truth, Welcome,
};
use crate::smoothing::Rule;
use crate::world::{
    Action, Body, EntityId, Movement, MovementRule, Obstacles, Position, Rules, TICK_HZ, Tick,
    Velocity,
};

/// Snapshots repeat a hit for this long, so that one gets through even at the lowest sync rate.
const HIT_REPEATED_FOR: Duration = Duration::from_secs(3);

pub struct Player {
    pub id: EntityId,
    pub token: Secret,
    /// When the challenge that admitted it was issued.
    pub challenge_issued: Micros,
    pub last_heard: Duration,
    pub spawn: Position,
    pub body: Body,
    pub shots: ShotQueue,
    /// `None` until the client has reported on its link.
    pub link: Option<LinkReport>,
    pub subscription: Subscription,
    inputs: PlayerInputs,
    snapshots_sent: u64,
    last_stamp: Option<ClientStamp>,
    last_hit: Option<Hit>,
}

/// What the server's window shows of a player.
#[derive(Clone, Copy, Debug)]
pub struct PlayerStatus {
    pub id: EntityId,
    pub sync_hz: u8,
    pub send: SendRule,
    pub link: Option<LinkReport>,
}

/// The client's clock on a message. Snapshots echo it, so that the client can time the round trip.
#[derive(Clone, Copy)]
struct ClientStamp {
    sent: Micros,
    /// On the server's clock.
    arrival: Duration,
}

impl ClientStamp {
    /// Adds the time spent at the server, which is no part of the round trip.
    fn echo(self, now: Duration) -> Micros {
        let held_for = now.saturating_sub(self.arrival);
        Micros::from(Duration::from(self.sent) + held_for)
    }
}

#[derive(Clone, Copy)]
struct Hit {
    time: Duration,
    report: HitTaken,
}

impl Player {
    pub fn new(
        now: Duration,
        id: EntityId,
        token: Secret,
        challenge_issued: Micros,
        spawn: Position,
        subscription: Subscription,
    ) -> Self {
        Self {
            id,
            token,
            challenge_issued,
            last_heard: now,
            spawn,
            body: Body::at(spawn),
            shots: ShotQueue::default(),
            link: None,
            inputs: PlayerInputs::default(),
            subscription,
            snapshots_sent: 0,
            last_stamp: None,
            last_hit: None,
        }
    }

    pub fn status(&self) -> PlayerStatus {
        let Subscription { sync_hz, send, .. } = self.subscription;
        PlayerStatus { id: self.id, sync_hz, send, link: self.link }
    }

    pub fn receive_inputs(&mut self, now: Duration, inputs: &Inputs) {
        self.last_stamp = Some(ClientStamp { sent: inputs.sent, arrival: now });
        self.shots.receive(&inputs.shots);
        let has_new_inputs = self.inputs.receive(now, inputs);
        // A packet that was overtaken has none, and must not bring back an old sync rate.
        if has_new_inputs {
            self.subscription = inputs.subscription;
        }
    }

    /// Moves the square by this tick's inputs. With none it waits, even if it is a car, so that
    /// the server takes exactly the steps that the client predicted.
    pub fn apply_inputs(&mut self, tick: Tick, movement: Movement) {
        self.body.velocity = Velocity::default();
        self.body.turn = 0;

        let rule = MovementRule { movement, spawn: self.spawn };
        self.inputs.apply(tick, &mut self.body, |body, input| {
            if input.action == Some(Action::Shove) {
                body.shove();
            }
            rule.step(body, &input);
        });
    }

    /// If the square has moved from `from` into another, puts it at the nearest free position.
    pub fn resolve_collisions(&mut self, from: Position, obstacles: &mut Obstacles) {
        let wanted = self.body.position;
        let free = obstacles.move_square(from, wanted);
        if free == wanted {
            return;
        }
        // The velocity covers the last step alone, which need not have begun at `from`.
        let last_step = self.body.velocity.units_per_second() / TICK_HZ as f32;
        let step_start = Position::nearest(wanted.units() - last_step);
        self.body.position = free;
        self.body.velocity = Velocity::of_one_tick(step_start, free);
    }

    pub fn record_hit(&mut self, now: Duration, by: EntityId, position: Position) {
        let count = self.last_hit.map_or(0, |last| last.report.count.wrapping_add(1));
        self.last_hit = Some(Hit { time: now, report: HitTaken { count, by, position } });
    }

    /// The datagrams of this client's next snapshot, one for each of its parts.
    pub fn snapshot(
        &mut self,
        now: Duration,
        tick: Tick,
        rules: Rules,
        shared: &SharedSnapshot,
    ) -> impl Iterator<Item = Vec<u8>> {
        let sequence = self.snapshots_sent;
        self.snapshots_sent += 1;
        let echo = self.last_stamp.map(|stamp| stamp.echo(now));
        let recent_hit = self.last_hit.filter(|hit| now < hit.time + HIT_REPEATED_FOR);

        shared.parts.iter().map(move |entities| {
            let part = SnapshotPart {
                tick,
                sequence,
                sync_hz: self.subscription.sync_hz,
                surprise_delay: shared.surprise_delay,
                inputs_applied: self.inputs.inputs_applied(),
                echo,
                own_speed: self.body.speed,
                rules,
                hit_taken: recent_hit.map(|hit| hit.report),
                covers: entities.covers.clone(),
                // `encode_with` appends them, already encoded.
                entities: Vec::new(),
                paths: Paths::new(),
            };
            ServerMessage::Snapshot { token: self.token, part }.encode_with(entities)
        })
    }

    /// This tick's true positions, if the client asked for them. `entities` is sorted by id.
    pub fn truth(&self, tick: Tick, entities: &[(EntityId, Body)]) -> Option<ServerMessage> {
        let watched_id = self.subscription.truth?;
        let watched = match entities.binary_search_by_key(&watched_id, |&(id, _)| id) {
            Ok(index) if watched_id != self.id => Some(entities[index]),
            _ => None,
        };
        let truth = Truth {
            tick,
            body: self.body,
            watched,
            movement_start: self.inputs.last_start,
            inputs_applied: self.inputs.inputs_applied(),
        };
        Some(ServerMessage::Truth { token: self.token, truth })
    }

    pub fn welcome(&self, now: Duration, nonce: Secret, rules: Rules) -> ServerMessage {
        let welcome = Welcome {
            token: self.token,
            id: self.id,
            spawn: self.spawn,
            server_time: now.into(),
            rules,
        };
        ServerMessage::Welcome { nonce, welcome }
    }
}
