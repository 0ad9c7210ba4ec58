//! One client as the server knows it: its square, its inputs, and what to send it.

use std::iter::repeat_n;
use std::time::Duration;

use super::neighbours::KeyLog;
use super::shot_queue::ShotQueue;
use super::snapshots::{Schedule, SharedSnapshot};
use super::{Seat, Server};
use crate::net::protocol::{
    HitTaken, Inputs, LinkReport, MAX_CAUGHT_UP_INPUTS, MAX_PENDING_INPUTS, Micros, MovementStart,
    Neighbour, Paths, Secret, ServerMessage, SnapshotPart, Subscription, SurpriseHeader, Truth,
    Welcome,
};
use crate::smoothing::{InputKind, InputQueue, InputQueueConfig, Rule};
use crate::world::{
    Action, Body, EntityId, Input, MovementRule, Position, Rules, TICK, Tick, Velocity,
};

/// Snapshots repeat a hit for this long, so that one gets through even at the lowest sync rate.
const HIT_REPEATED_FOR: Duration = Duration::from_secs(3);

pub struct Player {
    pub id: EntityId,
    pub token: Secret,
    /// When the challenge that admitted it was issued.
    pub challenge_issued: Micros,
    pub last_heard: Duration,
    pub seat: Seat,
    pub body: Body,
    pub keys: KeyLog,
    pub shots: ShotQueue,
    /// `None` until the client has reported on its link.
    pub link: Option<LinkReport>,
    pub subscription: Subscription,
    /// The players whose screens its window has asked for.
    pub wanted_screens: Vec<EntityId>,
    pub screens_this_tick: u8,
    /// Each with its time of arrival.
    inputs: InputQueue<(Input, Duration)>,
    /// Whether the last input that was applied moved the square.
    is_moving: bool,
    /// The input that last set the square moving, for measuring input lag.
    movement_start: Option<MovementStart>,
    snapshots_sent: u64,
    /// The client's clock on its last inputs, and the server's when they arrived.
    last_stamp: Option<(Micros, Duration)>,
    /// With the time until which snapshots repeat it.
    last_hit: Option<(HitTaken, Duration)>,
}

/// What the server's window shows of a player.
#[derive(Clone, Copy, Debug)]
pub struct PlayerStatus {
    pub id: EntityId,
    pub subscription: Subscription,
    pub link: Option<LinkReport>,
}

impl Player {
    pub fn new(
        now: Duration,
        seat: Seat,
        token: Secret,
        challenge_issued: Micros,
        subscription: Subscription,
    ) -> Self {
        let queue_config = InputQueueConfig::default()
            .with_tick(TICK)
            .with_max_catch_up(TICK * MAX_CAUGHT_UP_INPUTS as f64)
            .with_capacity(MAX_PENDING_INPUTS);
        Self {
            id: seat.id,
            token,
            challenge_issued,
            last_heard: now,
            seat,
            body: seat.start,
            wanted_screens: Vec::new(),
            screens_this_tick: 0,
            keys: KeyLog::default(),
            shots: ShotQueue::default(),
            link: None,
            inputs: InputQueue::new(queue_config),
            is_moving: false,
            movement_start: None,
            subscription,
            snapshots_sent: 0,
            last_stamp: None,
            last_hit: None,
        }
    }

    pub fn status(&self) -> PlayerStatus {
        PlayerStatus { id: self.id, subscription: self.subscription, link: self.link }
    }

    pub fn schedule(&self, shares_rates: bool) -> Schedule {
        let Subscription { sync_hz, send, .. } = self.subscription;
        (send, if shares_rates { send.shared_hz(sync_hz) } else { sync_hz })
    }

    pub fn receive_inputs(&mut self, now: Duration, inputs: &Inputs) {
        self.last_stamp = Some((inputs.sent, now));
        self.shots.receive(&inputs.shots);
        let each =
            inputs.runs.iter().flat_map(|&(input, ticks)| repeat_n((input, now), ticks.into()));
        let has_new_inputs = self.inputs.receive(inputs.first_number, each);
        // A packet that was overtaken has none, and must not bring back an old sync rate.
        if has_new_inputs {
            self.subscription = inputs.subscription;
        }
    }

    /// Moves the square by this tick's inputs. With none it waits, even if it is a car, so that
    /// the server takes exactly the steps that the client predicted.
    pub fn apply_inputs(&mut self, tick: Tick, rules: Rules) {
        self.body.velocity = Velocity::default();
        self.body.turn = 0;

        let rule = MovementRule { rules, spawn: self.seat.spawn };
        let mut arrows = None;
        while let Some((input, arrival)) = self.next_input(tick, rule) {
            let moves = kind_of(input, self.body, rule) != InputKind::Idle;
            if moves && !self.is_moving {
                let number = self.inputs.inputs_applied() - 1;
                self.movement_start =
                    Some(MovementStart { number, arrived: arrival.into(), applied: tick });
            }
            self.is_moving = moves;
            // A tick may also take idle inputs, and its keys are those that moved the square.
            if moves || arrows.is_none() {
                arrows = Some(input.arrows);
            }

            if input.action == Some(Action::Shove) {
                self.body.shove(rules);
            }
            rule.step(&mut self.body, &input);
        }
        self.keys.record(tick, arrows);
    }

    /// The next input to apply in this tick, with its time of arrival.
    fn next_input(&mut self, tick: Tick, rule: MovementRule) -> Option<(Input, Duration)> {
        // `rollback` counts the world's ticks by its inputs, so even an idle one must take a tick.
        let keeps_step = self.subscription.neighbours;
        self.inputs.pop_with(tick.0, |&(next, _)| match kind_of(next, self.body, rule) {
            InputKind::Idle if keeps_step => InputKind::Ordinary,
            kind => kind,
        })
    }

    pub fn record_hit(&mut self, now: Duration, by: EntityId, position: Position) {
        let count = self.last_hit.map_or(0, |(last, _)| last.count.wrapping_add(1));
        self.last_hit = Some((HitTaken { count, by, position }, now + HIT_REPEATED_FOR));
    }

    /// The datagrams of this client's next snapshot, one for each of its parts.
    pub fn snapshot(
        &mut self,
        now: Duration,
        tick: Tick,
        rules: Rules,
        shared: &SharedSnapshot,
        neighbours: Vec<Neighbour>,
    ) -> impl Iterator<Item = Vec<u8>> {
        let sequence = self.snapshots_sent;
        self.snapshots_sent += 1;
        // The echo adds the time spent at the server, which is no part of the round trip.
        let echo = self
            .last_stamp
            .map(|(sent, arrival)| (Duration::from(sent) + now.saturating_sub(arrival)).into());
        let hit_taken = self.last_hit.filter(|&(_, until)| now < until).map(|(hit, _)| hit);

        let may_mispredict = self.subscription.neighbours || self.keys.were_held_lately(tick);

        shared.parts.iter().map(move |entities| {
            let has_own_square = entities.covers.contains(&self.id);
            let surprise = shared.surprise.as_ref().map(|(pacing, paths)| {
                let needs_own = has_own_square && may_mispredict && !paths.contains_key(&self.id);
                SurpriseHeader::new(*pacing, needs_own.then_some(self.body))
            });
            let part = SnapshotPart {
                tick,
                sequence,
                sync_hz: shared.sync_hz,
                surprise,
                inputs_applied: self.inputs.inputs_applied(),
                echo,
                own_speed: self.body.speed,
                rules,
                hit_taken,
                neighbours: if has_own_square { neighbours.clone() } else { Vec::new() },
                covers: entities.covers.clone(),
                // `encode_with` appends them, already encoded.
                entities: Vec::new(),
                paths: Paths::new(),
                guessed: Vec::new(),
            };
            ServerMessage::Snapshot { token: self.token, part }.encode_with(entities)
        })
    }

    /// This tick's true positions, if the client asked for them.
    pub fn truth(&self, server: &Server) -> Option<ServerMessage> {
        let watched_id = self.subscription.truth?;
        let watched_body = if watched_id == self.id { None } else { server.body_of(watched_id) };
        let truth = Truth {
            tick: server.tick,
            ticks_run: server.ticks_run,
            body: self.body,
            watched: watched_body.map(|body| (watched_id, body)),
            movement_start: self.movement_start,
            inputs_applied: self.inputs.inputs_applied(),
        };
        Some(ServerMessage::Truth { token: self.token, truth })
    }

    pub fn welcome(&self, now: Duration, nonce: Secret, rules: Rules) -> ServerMessage {
        let welcome = Welcome {
            token: self.token,
            id: self.id,
            start: self.seat.start.position,
            heading: self.seat.start.heading,
            spawn: self.seat.spawn,
            server_time: now.into(),
            rules,
        };
        ServerMessage::Welcome { nonce, welcome }
    }
}

/// An input is idle if it would leave the square where it is, as no key does, or a key against a
/// wall. An action, such as a reset, must never be dropped.
fn kind_of(input: Input, body: Body, rule: MovementRule) -> InputKind {
    if input.action.is_some() {
        return InputKind::Essential;
    }
    let after = rule.after(body, [&input]);
    let is_unmoved = after.pose() == body.pose() && after.speed == body.speed;
    if is_unmoved { InputKind::Idle } else { InputKind::Ordinary }
}
