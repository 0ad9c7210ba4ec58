//! Client-side prediction with server reconciliation, for one's own character.

use std::collections::VecDeque;

use super::delta::Parts;
use super::fade::Fade;
use super::{Seconds, Smoothable};

/// A game's movement rule. The server must run the very same [`step`](Self::step).
pub trait Rule {
    /// All that the next step depends on.
    type State: Clone;
    /// One tick of a player's will.
    type Input;
    /// The part of the state that is drawn.
    type Pose: Smoothable;

    /// Runs one tick. The same state and input must always give the same result.
    fn step(&self, state: &mut Self::State, input: &Self::Input);

    /// What to draw for a state.
    fn pose(state: &Self::State) -> Self::Pose;

    /// A count that changes whenever the character jumps. Nothing is drawn between two counts.
    fn teleports(_: &Self::State) -> u8 {
        0
    }
}

/// How a [`Prediction`] behaves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PredictionConfig {
    /// How long a correction takes to show in full. The default, 0.3 s, is slow enough to read as
    /// movement and over before the player has reacted. At 0 a correction is a jump.
    pub correction_time: Seconds,
    /// The oldest inputs beyond this many are forgotten. The default, 600, is ten seconds at 60
    /// ticks a second, which outlasts most games' time-outs.
    pub most_pending: usize,
    /// On by default. Off, each snapshot pulls the character back by a round trip: the fault that
    /// reconciliation cures.
    pub replays: bool,
}

impl Default for PredictionConfig {
    fn default() -> Self {
        Self { correction_time: Seconds(0.3), most_pending: 600, replays: true }
    }
}

/// A prediction that the server overruled.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Correction<T> {
    /// Where the character was thought to be.
    pub predicted: T,
    /// Where it is, now that the server has spoken.
    pub corrected: T,
}

type DeltaOf<R> = <<R as Rule>::Pose as Smoothable>::Delta;

/// Runs the server's own rule on each input at once, instead of waiting to be told.
///
/// Call [`apply`](Self::apply) every tick, [`reconcile`](Self::reconcile) for every snapshot and
/// [`draw`](Self::draw) once a frame. `examples/prediction.rs` is a whole client and server.
pub struct Prediction<R: Rule> {
    /// It may hold whatever a step needs, such as the level's walls.
    pub rule: R,
    /// It may be changed at any time.
    pub config: PredictionConfig,
    state: R::State,
    /// From the state back to the one before it.
    step_back: DeltaOf<R>,
    pending: VecDeque<R::Input>,
    next_input: u64,
    newest_snapshot: Option<Seconds>,
    /// Corrections since the last frame, and then all that is still being hidden.
    surprise: DeltaOf<R>,
    error: <DeltaOf<R> as Parts>::Each<Fade>,
}

impl<R: Rule> Prediction<R> {
    /// Starts from the state that the server gave at the join.
    pub fn new(rule: R, state: R::State) -> Self {
        let config = PredictionConfig::default();
        Self {
            rule,
            config,
            state,
            step_back: Default::default(),
            pending: VecDeque::with_capacity(config.most_pending + 1),
            next_input: 0,
            newest_snapshot: None,
            surprise: Default::default(),
            error: Default::default(),
        }
    }

    /// Runs one tick. Returns the input's number, counted from 0: send the two together.
    pub fn apply(&mut self, input: R::Input) -> u64 {
        let (before, teleports) = (R::pose(&self.state), R::teleports(&self.state));
        self.rule.step(&mut self.state, &input);
        self.step_back = R::pose(&self.state).delta_to(before);
        if R::teleports(&self.state) != teleports {
            (self.step_back, self.surprise, self.error) = Default::default();
        }
        self.pending.push_back(input);
        self.pending.drain(..self.pending.len().saturating_sub(self.config.most_pending));
        self.next_input += 1;
        self.next_input - 1
    }

    /// Starts again from the server's `state` at `server_time`, which has `inputs_applied` inputs
    /// behind it, and replays the rest. While the server does only what was foreseen, this changes
    /// nothing. An overtaken snapshot is ignored, and so is one that is not finite.
    pub fn reconcile(
        &mut self,
        server_time: Seconds,
        mut state: R::State,
        inputs_applied: u64,
    ) -> Option<Correction<R::Pose>> {
        let is_finite = R::pose(&state).delta_to(R::pose(&state)).is_all_finite();
        // A later input outranks a time stamp, so that one wrong stamp cannot block all the rest.
        let is_newer = inputs_applied > self.first_pending()
            || inputs_applied == self.first_pending() && Some(server_time) > self.newest_snapshot;
        if !is_finite || !is_newer || !server_time.is_sane() || inputs_applied > self.next_input {
            return None;
        }
        self.newest_snapshot = Some(server_time);
        self.pending.drain(..(inputs_applied - self.first_pending()) as usize);
        if self.config.replays {
            self.pending.iter().for_each(|input| self.rule.step(&mut state, input));
        }

        let foreseen = std::mem::replace(&mut self.state, state);
        if R::teleports(&foreseen) != R::teleports(&self.state) {
            (self.surprise, self.error) = Default::default();
            return None;
        }
        let (predicted, corrected) = (R::pose(&foreseen), R::pose(&self.state));
        let miss = corrected.delta_to(predicted);
        self.surprise = Parts::by_part([self.surprise, miss], |[earlier, miss]| earlier + miss);
        (miss != corrected.delta_to(corrected)).then_some(Correction { predicted, corrected })
    }

    /// What to draw, `elapsed` after the last frame, when `progress` (0 to 1) of the newest tick
    /// has passed. Drawing part of a tick keeps the speed even at any frame rate.
    pub fn draw(&mut self, elapsed: Seconds, progress: f32) -> R::Pose {
        let to_come = if progress.is_nan() { 0.0 } else { 1.0 - progress.clamp(0.0, 1.0) };
        let (inputs, time) =
            ([self.step_back, std::mem::take(&mut self.surprise)], self.config.correction_time);
        let offset = Parts::with_states(
            &mut self.error,
            inputs,
            &mut |error: &mut Fade, [back, surprise]| {
                error.add(surprise, time);
                back * to_come + error.shrink_evenly(elapsed)
            },
        );
        R::pose(&self.state).moved_by(offset)
    }

    /// What the server's state will be, once it has applied every input so far.
    pub fn state(&self) -> &R::State {
        &self.state
    }

    /// The inputs that no snapshot has included yet, oldest first. Send them all in every packet,
    /// and a lost packet costs nothing.
    pub fn pending(&self) -> impl ExactSizeIterator<Item = &R::Input> {
        self.pending.iter()
    }

    /// The number of the first of [`pending`](Self::pending).
    pub fn first_pending(&self) -> u64 {
        self.next_input - self.pending.len() as u64
    }
}
