//! One's own square: the keys, green, and the prediction that the server has yet to confirm.
//!
//! `smoothing/prediction/mod.rs` explains prediction and reconciliation. This file connects them to the
//! demo's ticks and messages.

use std::time::Duration;

use super::{Event, RenderState};
use crate::net::protocol::{
    Inputs, MAX_INPUT_RUNS, MAX_PENDING_INPUTS, Shot, Subscription, Welcome,
};
use crate::smoothing::{Correction, Prediction, Rule, Seconds};
use crate::world::{
    Action, Arrows, Body, Input, Movement, MovementRule, Pose, SPEED, TICK, TICK_HZ, Tick,
    TimedBody, clamp_to_field,
};

/// After a long frame, the keys count for this many of its ticks. The earlier ones are idle.
const MAX_CATCH_UP_TICKS: u64 = TICK_HZ;
/// A correction is shown at this speed, which still looks like movement.
const CORRECTION_SPEED: f32 = 1.5 * SPEED;
/// A shorter correction would look like a jump.
const MIN_CORRECTION_TIME: Seconds = Seconds(0.1);
/// In units. Squares that are nearer than this look as if they were in one place.
const VISIBLE_DISTANCE: f32 = 2.0;

pub struct OwnSquare {
    /// The first tick whose keys have not been read.
    next_tick: Tick,
    /// The arrows that were down in the last tick.
    pub arrows: Arrows,
    /// Green, the article's "local" square, is a prediction that is never reconciled.
    local: Prediction<MovementRule>,
    pub green: RenderState,
    /// Blue in the mode `predict`.
    pub prediction: Prediction<MovementRule>,
    predicted: RenderState,
    /// The server's newest state, which the pending inputs follow.
    confirmed: Body,
}

impl OwnSquare {
    pub fn new(now: Duration, welcome: Welcome) -> Self {
        let rule = MovementRule { movement: welcome.rules.movement, spawn: welcome.spawn };
        let body = welcome.body();
        let mut prediction = Prediction::new(rule, body);
        prediction.config.most_pending = MAX_PENDING_INPUTS;
        let at_spawn = RenderState::from(TimedBody { time: Seconds::ZERO, body });
        Self {
            next_tick: first_tick_from(now),
            arrows: Arrows::NONE,
            local: Prediction::new(rule, body),
            green: at_spawn,
            prediction,
            predicted: at_spawn,
            confirmed: body,
        }
    }

    pub fn rule(&self) -> MovementRule {
        self.prediction.rule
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
            events.push(self.apply(tick, input));
        }
        start < end
    }

    fn apply(&mut self, tick: Tick, input: Input) -> Event {
        // A shot travels in a list of its own, and moves nothing.
        let movement = match input.action {
            Some(Action::Shoot(_)) => Input::from(input.arrows),
            _ => input,
        };
        self.local.apply(movement);
        let before = *self.prediction.state();
        let number = self.prediction.apply(movement);
        let after = *self.prediction.state();

        self.arrows = input.arrows;
        self.next_tick = tick.next();
        Event::InputRead { tick, number, input, before, after }
    }

    /// Takes this square's state from a snapshot that includes the first `inputs_applied` inputs.
    pub fn reconcile(
        &mut self,
        server: TimedBody,
        inputs_applied: u64,
    ) -> Option<Correction<Pose>> {
        let correction = self.prediction.reconcile(server.time, server.body, inputs_applied);
        // The pending inputs follow this snapshot, unless it was too old to use.
        if inputs_applied == self.prediction.first_pending() {
            self.confirmed = server.body;
        }
        if let Some(correction) = correction {
            self.prediction.config.correction_time = self.time_to_show(correction);
        }
        correction
    }

    fn time_to_show(&self, correction: Correction<Pose>) -> Seconds {
        // With reconciliation off, the point is to see the square jump back.
        if !self.prediction.config.replays {
            return Seconds::ZERO;
        }
        let (corrected_position, _heading) = correction.corrected;
        let seconds = self.predicted.position.distance(corrected_position) / CORRECTION_SPEED;
        Seconds(seconds.into()).max(MIN_CORRECTION_TIME)
    }

    /// Follows the server's choice of movement rule. The server changed it a moment before the news
    /// arrived, so green starts again from the server's `body`.
    pub fn set_movement(&mut self, movement: Movement, body: Body, inputs_applied: u64) {
        if movement == self.prediction.rule.movement {
            return;
        }
        self.prediction.rule.movement = movement;
        self.local = Prediction::new(self.rule(), body);
        let acknowledged = inputs_applied.saturating_sub(self.prediction.first_pending());
        for &input in self.prediction.pending().skip(acknowledged as usize) {
            self.local.apply(input);
        }
    }

    /// The server's newest state, and then the state after each pending input.
    pub fn replayed_states(&self) -> impl Iterator<Item = Body> {
        let mut body = self.confirmed;
        let replayed = self.prediction.pending().map(move |input| {
            self.rule().step(&mut body, input);
            body
        });
        std::iter::once(self.confirmed).chain(replayed)
    }

    /// Whether green will stay apart from the server's square, even once the server has every key.
    pub fn has_green_parted(&self) -> bool {
        let body = self.replayed_states().last().unwrap_or(self.confirmed);
        body.position.units().distance(self.local.state().position.units()) > VISIBLE_DISTANCE
    }

    /// Works out where green and the predicted square are drawn, and returns the predicted one.
    pub fn update_positions(
        &mut self,
        now: Duration,
        delta_time: Seconds,
        newest_snapshot_time: Seconds,
    ) -> RenderState {
        let until_next_tick = self.next_tick.time().saturating_sub(now);
        let progress = 1.0 - until_next_tick.as_secs_f32() * TICK_HZ as f32;
        // Each pending input puts the square a tick ahead of the snapshot. The last is under way.
        let ticks_ahead = self.prediction.pending().len() as f64 - 1.0 + f64::from(progress);
        let time = newest_snapshot_time + TICK * ticks_ahead;

        let draw = |square: &mut Prediction<MovementRule>| {
            let (position, heading) =
                square.draw_within(delta_time, progress, |_from, (to, heading)| {
                    (clamp_to_field(to), heading)
                });
            let teleports = square.state().teleports;
            RenderState {
                position,
                heading,
                time,
                blend: Some(progress),
                guessing: false,
                teleports,
            }
        };
        self.green = draw(&mut self.local);
        self.predicted = draw(&mut self.prediction);
        self.predicted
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
        for &input in self.prediction.pending() {
            match runs.last_mut() {
                Some((last_input, ticks)) if *last_input == input => *ticks += 1,
                _ => runs.push((input, 1)),
            }
        }
        // Any that do not fit in a datagram go in a later one.
        runs.truncate(MAX_INPUT_RUNS);
        let first_number = self.prediction.first_pending();
        Inputs { subscription, sent: now.into(), first_number, runs, shots }
    }
}

/// The first tick that begins at or after `time`.
fn first_tick_from(time: Duration) -> Tick {
    let tick = Tick::at(time);
    if tick.time() == time { tick } else { tick.next() }
}
