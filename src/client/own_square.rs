//! One's own square: the keys, green, and the predictions that the server has yet to confirm.
//!
//! `smoothing/prediction/mod.rs` explains prediction and reconciliation. This file connects them to the
//! demo's ticks and messages.
//!
//! **Input delay.** An input is sent at once, but is predicted only so many ticks later. That leaves
//! as many fewer inputs pending, and so less to guess and to correct. Past a round trip, a snapshot
//! includes inputs that have yet to be predicted, and it waits for them in turn.
//!
//! ```text
//! inputs sent so far      0 1 2 3 4 5 6 7
//! the snapshot includes   0 1 2 3
//! pending                         4 5        replayed
//! delayed                             6 7    not yet felt: the input lag
//! ```

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::predicted::{Moment, Predicted};
use super::rollback::{World, WorldRule};
use super::{Event, Mode, Parting};
use crate::net::protocol::{
    Inputs, MAX_INPUT_RUNS, MAX_PENDING_INPUTS, Shot, SnapshotPart, Subscription, Welcome,
};
use crate::smoothing::{Rule, Seconds};
use crate::world::{
    Action, Arrows, Body, EntityId, Input, MovementRule, Rules, TICK, TICK_HZ, Tick, TimedBody,
};

/// After a long frame, the keys count for this many of its ticks. The earlier ones are idle.
const MAX_CATCH_UP_TICKS: u64 = TICK_HZ;
/// In units. Squares that are nearer than this look as if they were in one place.
const VISIBLE_DISTANCE: f32 = 2.0;

pub struct OwnSquare {
    id: EntityId,
    /// These two are settings, and may change at any time.
    pub input_delay_ticks: usize,
    pub replays: bool,
    /// The first tick whose keys have not been read.
    next_tick: Tick,
    /// The arrows that were down in the last tick.
    pub arrows: Arrows,
    /// The article's "local" square is a prediction that is never delayed or reconciled.
    pub green: Predicted<MovementRule>,
    /// Why green has left the server's square for good, if it has.
    pub parting: Option<Parting>,
    /// Blue, in the modes of these names.
    pub predict: Predicted<MovementRule>,
    pub rollback: Predicted<WorldRule>,
    /// The inputs that have been sent, and wait out the input delay. Oldest first.
    delayed: VecDeque<Input>,
    /// Those that have yet to be reconciled with. Oldest first.
    confirmations: VecDeque<Confirmation>,
    /// The server's state that the pending inputs follow.
    confirmed: TimedBody,
    /// How many inputs the last reconciliation replayed.
    pub replayed: usize,
}

/// What prediction takes from a snapshot.
struct Confirmation {
    world: World,
    rules: Rules,
    inputs_applied: u64,
}

impl OwnSquare {
    pub fn new(now: Duration, welcome: Welcome) -> Self {
        let Welcome { id, rules, spawn, .. } = welcome;
        let rule = MovementRule { rules, spawn };
        let world_rule = WorldRule { movement: rule, known_inputs: BTreeMap::new() };
        let bodies = BTreeMap::from([(id, welcome.body())]);
        let world = World { tick: Tick(0), time: Seconds::ZERO, own_id: id, bodies };
        let start = world.own();
        Self {
            id,
            input_delay_ticks: 0,
            replays: true,
            next_tick: first_tick_from(now),
            arrows: Arrows::NONE,
            green: Predicted::new(rule, start.body, start.into()),
            parting: None,
            predict: Predicted::new(rule, start.body, start.into()),
            rollback: Predicted::new(world_rule, world, start.into()),
            delayed: VecDeque::new(),
            confirmations: VecDeque::new(),
            confirmed: start,
            replayed: 0,
        }
    }

    pub fn rule(&self) -> MovementRule {
        self.predict.prediction.rule
    }

    /// Reads and applies the keys for every tick that has begun. Returns whether there was one.
    ///
    /// A tick's keys are read as soon as it begins, and not when it ends. So a key moves the square
    /// in the very frame that sees it.
    pub fn run_ticks(
        &mut self,
        now: Duration,
        mut read_input: impl FnMut(Tick) -> Input,
        events: &mut Vec<Event>,
    ) -> bool {
        let end = first_tick_from(now).0;
        // Inputs older than this would be forgotten before they were sent.
        let oldest_kept = end.saturating_sub(MAX_PENDING_INPUTS as u64);
        let start = self.next_tick.0.max(oldest_kept);
        for tick in (start..end).map(Tick) {
            let is_missed = end - tick.0 > MAX_CATCH_UP_TICKS;
            let input = if is_missed { Input::default() } else { read_input(tick) };
            events.push(self.take_input(tick, input));

            let due = self.delayed.len().saturating_sub(self.input_delay_ticks);
            for input in self.delayed.drain(..due) {
                self.predict.prediction.apply(input);
                self.rollback.prediction.apply(input);
            }
        }
        self.reconcile_when_due(events);
        start < end
    }

    fn take_input(&mut self, tick: Tick, input: Input) -> Event {
        // A shot travels in a list of its own, and moves nothing.
        let movement = match input.action {
            Some(Action::Shoot(_)) => Input::from(input.arrows),
            _ => input,
        };
        let number = self.inputs_predicted() + self.delayed.len() as u64;
        let before = self.rule().after(*self.predict.prediction.state(), &self.delayed);
        let after = self.rule().after(before, [&movement]);

        self.green.prediction.apply(movement);
        self.delayed.push_back(movement);
        self.arrows = input.arrows;
        self.next_tick = tick.next();
        Event::InputRead { tick, number, input, before, after }
    }

    /// Takes the newest snapshot, which is of this server `time`, if it has this square.
    pub fn receive(&mut self, time: Seconds, snapshot: &SnapshotPart, events: &mut Vec<Event>) {
        let Some(body) = snapshot.own_body(self.id) else { return };
        let SnapshotPart { tick, rules, inputs_applied, ref neighbours, .. } = *snapshot;
        self.rollback.prediction.rule.learn_inputs(tick, neighbours);

        let mut bodies = BTreeMap::from_iter(neighbours.iter().map(|near| (near.id, near.body)));
        bodies.insert(self.id, body);
        let world = World { tick, time, own_id: self.id, bodies };
        self.confirmations.push_back(Confirmation { world, rules, inputs_applied });
        self.reconcile_when_due(events);
    }

    /// Reconciles with each snapshot that includes none of the delayed inputs.
    fn reconcile_when_due(&mut self, events: &mut Vec<Event>) {
        let predicted = self.inputs_predicted();
        let too_early = predicted + 1..=predicted + self.delayed.len() as u64;
        while let Some(confirmation) =
            self.confirmations.pop_front_if(|next| !too_early.contains(&next.inputs_applied))
        {
            self.reconcile(confirmation, events);
        }
    }

    fn reconcile(&mut self, confirmation: Confirmation, events: &mut Vec<Event>) {
        let Confirmation { world, rules, inputs_applied } = confirmation;
        let own = world.own();
        let replays = self.replays;
        self.set_rules(rules, own.body, inputs_applied);
        let likely_cause = Parting::likely_cause(&self.predict.prediction, inputs_applied);
        let inputs = [self.predict.prediction.first_pending(), self.inputs_predicted()];

        if let Some(correction) =
            self.predict.reconcile(own.time, own.body, inputs_applied, replays)
        {
            events.push(Event::Corrected { mode: Mode::Predict, id: self.id, correction, inputs });
        }
        for (id, correction) in self.rollback.roll_back(world, inputs_applied, replays) {
            events.push(Event::Corrected { mode: Mode::Rollback, id, correction, inputs });
        }

        // The pending inputs follow this snapshot, unless it was too old to use.
        if inputs_applied == self.predict.prediction.first_pending() {
            self.confirmed = own;
        }
        self.replayed = if replays { self.predict.prediction.pending().len() } else { 0 };
        // The first cause stands for as long as they are apart.
        self.parting =
            if self.has_green_parted() { self.parting.or(Some(likely_cause)) } else { None };
    }

    /// Follows the server's rules. The server changed them a moment before the news arrived, so
    /// green starts again from the server's `body`.
    fn set_rules(&mut self, rules: Rules, body: Body, inputs_applied: u64) {
        if rules == self.rule().rules {
            return;
        }
        let rule = MovementRule { rules, ..self.rule() };
        self.predict.prediction.rule = rule;
        self.rollback.prediction.rule.movement = rule;

        let mut green = Predicted::new(rule, body, self.green.drawn);
        let acknowledged = inputs_applied.saturating_sub(self.predict.prediction.first_pending());
        for &input in self.unconfirmed_inputs().skip(acknowledged as usize) {
            green.prediction.apply(input);
        }
        self.green = green;
    }

    fn inputs_predicted(&self) -> u64 {
        let prediction = &self.predict.prediction;
        prediction.first_pending() + prediction.pending().len() as u64
    }

    /// The pending inputs, and then the delayed ones.
    fn unconfirmed_inputs(&self) -> impl Iterator<Item = &Input> {
        self.predict.prediction.pending().chain(&self.delayed)
    }

    /// The server's state, and then the state after each pending input.
    pub fn replayed_states(&self) -> impl Iterator<Item = Body> {
        let mut body = self.confirmed.body;
        let replayed = self.predict.prediction.pending().map(move |input| {
            self.rule().step(&mut body, input);
            body
        });
        std::iter::once(self.confirmed.body).chain(replayed)
    }

    /// Whether green will stay apart from the server's square, even once the server has every key.
    fn has_green_parted(&self) -> bool {
        let position =
            self.rule().after(self.confirmed.body, self.unconfirmed_inputs()).position.units();
        position.distance(self.green.prediction.state().position.units()) > VISIBLE_DISTANCE
    }

    /// Works out where green and the predicted squares are drawn.
    pub fn update_positions(&mut self, now: Duration, delta_time: Seconds, rules: Rules) {
        let until_next_tick = self.next_tick.time().saturating_sub(now);
        let progress = 1.0 - until_next_tick.as_secs_f32() * TICK_HZ as f32;
        // Each pending input puts the square a tick ahead of the snapshot. The last is under way.
        let ticks_ahead =
            self.predict.prediction.pending().len() as f64 - 1.0 + f64::from(progress);
        let moment =
            Moment { delta_time, progress, time: self.confirmed.time + TICK * ticks_ahead };
        self.predict.draw(moment, rules);
        self.rollback.draw(moment, rules);

        let time = moment.time + TICK * self.delayed.len() as f64;
        self.green.draw(Moment { time, ..moment }, rules);
    }

    /// Every input that the server has not yet acknowledged, so that a lost packet costs nothing.
    pub fn inputs_to_send(
        &self,
        now: Duration,
        subscription: Subscription,
        shots: Vec<Shot>,
    ) -> Inputs {
        // Keys are held for many ticks, so the inputs are run-length encoded.
        let mut runs: Vec<(Input, u16)> = Vec::new();
        for &input in self.unconfirmed_inputs().take(MAX_PENDING_INPUTS) {
            match runs.last_mut() {
                Some((last_input, ticks)) if *last_input == input => *ticks += 1,
                _ => runs.push((input, 1)),
            }
        }
        // Any that do not fit in a datagram go in a later one.
        runs.truncate(MAX_INPUT_RUNS);
        let first_number = self.predict.prediction.first_pending();
        Inputs { subscription, sent: now.into(), first_number, runs, shots }
    }
}

/// The first tick that begins at or after `time`.
fn first_tick_from(time: Duration) -> Tick {
    let tick = Tick::at(time);
    if tick.time() == time { tick } else { tick.next() }
}
