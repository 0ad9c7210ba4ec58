//! `predict`: client-side prediction with server reconciliation. It cures the article's input lag.
//!
//! **Idea.** The client has the same movement rule as the server, so it need not wait to be told
//! where its own character went. It runs each input at once (`apply`), numbers it, sends it, and
//! keeps it as *pending*. That is *prediction*.
//!
//! Each snapshot says where the server has the character, and how many inputs it has applied. That
//! state is a round trip old. So the client starts from it and replays the inputs that are still
//! pending (`reconcile`). That is *reconciliation*.
//!
//! **Formula.** predicted state = the server's state + every input that it has not yet applied.
//!
//! ```text
//! inputs run so far       0 1 2 3 4 5 6 7
//! the snapshot includes   0 1 2 3            dropped
//! still pending                   4 5 6 7    replayed on the snapshot's state
//! ```
//!
//! **Price.** The client cannot foresee everything, such as a push from another player. Then the
//! replay ends somewhere else than the prediction did, and the character must be corrected. `draw`
//! spreads that correction over a few frames. And only one's own character can be predicted.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::delta::{Parts, PerPart};
use super::error_offset::ErrorOffset;
use super::smoothable::Interpolate;
use super::{Seconds, Smoothable};

/// A game's movement rule. The server must run the very same [`step`](Self::step).
pub trait Rule {
    /// All that the next step depends on.
    type State: Clone;
    /// What the player does in one tick, such as the keys held.
    type Input;
    /// The part of the state that is drawn.
    type Pose: Smoothable;

    /// Runs one tick. The same state and input must always give the same result.
    fn step(&self, state: &mut Self::State, input: &Self::Input);

    /// What to draw for a state.
    fn pose(state: &Self::State) -> Self::Pose;

    /// A count that changes whenever the character teleports. A teleport is never smoothed.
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
    /// ticks a second, which outlasts most games' time-outs. It must be more than a round trip in
    /// ticks, since a snapshot that needs a forgotten input is ignored.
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

/// A prediction that the server showed to be wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Correction<T> {
    /// Where the character was thought to be.
    pub predicted: T,
    /// Where it is, by the server's state and the inputs since.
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
    /// The predicted state, after every input so far.
    state: R::State,
    /// The inputs that the server has not yet acknowledged, oldest first.
    pending: VecDeque<R::Input>,
    /// How many inputs have been run. It is also the number of the next.
    inputs_run: u64,
    /// The server time of the last snapshot that was reconciled with.
    newest_snapshot: Option<Seconds>,
    /// From the predicted pose to the pose one tick earlier, for drawing between ticks.
    to_previous_tick: DeltaOf<R>,
    /// The corrections since the last frame.
    new_error: DeltaOf<R>,
    /// What is left to show of earlier corrections.
    error: PerPart<DeltaOf<R>, ErrorOffset>,
}

impl<R: Rule> Prediction<R> {
    /// Starts from the state that the server gave at the join.
    pub fn new(rule: R, state: R::State) -> Self {
        let config = PredictionConfig::default();
        Self {
            rule,
            config,
            state,
            pending: VecDeque::with_capacity(config.most_pending + 1),
            inputs_run: 0,
            newest_snapshot: None,
            to_previous_tick: Default::default(),
            new_error: Default::default(),
            error: PerPart::default(),
        }
    }

    /// Runs one tick. Returns the input's number, counted from 0: send the two together.
    pub fn apply(&mut self, input: R::Input) -> u64 {
        let pose_before = R::pose(&self.state);
        let teleports_before = R::teleports(&self.state);
        self.rule.step(&mut self.state, &input);

        if R::teleports(&self.state) == teleports_before {
            self.to_previous_tick = R::pose(&self.state).delta_to(pose_before);
        } else {
            self.to_previous_tick = Default::default();
            self.clear_error();
        }

        self.pending.push_back(input);
        while self.pending.len() > self.config.most_pending {
            self.pending.pop_front();
        }
        let number = self.inputs_run;
        self.inputs_run += 1;
        number
    }

    /// Starts again from the server's `state` at `server_time`, which includes the first
    /// `inputs_applied` inputs, and replays the rest. While the server does only what was foreseen,
    /// this changes nothing. An overtaken snapshot is ignored, and so is one that is not finite.
    pub fn reconcile(
        &mut self,
        server_time: Seconds,
        state: R::State,
        inputs_applied: u64,
    ) -> Option<Correction<R::Pose>> {
        if !self.accepts_snapshot(server_time, &state, inputs_applied) {
            return None;
        }
        self.newest_snapshot = Some(server_time);

        // 1. Drop the inputs that the server has acknowledged.
        let acknowledged = (inputs_applied - self.first_pending()) as usize;
        self.pending.drain(..acknowledged);

        // 2. Go back to the server's state.
        let old_prediction = std::mem::replace(&mut self.state, state);

        // 3. Replay the inputs that it has not applied yet.
        if self.config.replays {
            for input in &self.pending {
                self.rule.step(&mut self.state, input);
            }
        }

        // 4. If that ends somewhere new, the old prediction was wrong.
        self.note_error(&old_prediction)
    }

    /// Whether a snapshot is sound, and newer than the last.
    fn accepts_snapshot(&self, time: Seconds, state: &R::State, inputs_applied: u64) -> bool {
        let is_finite = time.is_plausible() && R::pose(state).is_finite();
        let is_possible = inputs_applied <= self.inputs_run;
        // The input count decides first, so that one corrupt timestamp cannot block all the rest.
        let is_newer = match inputs_applied.cmp(&self.first_pending()) {
            Ordering::Greater => true,
            Ordering::Equal => self.newest_snapshot.is_none_or(|newest| time > newest),
            Ordering::Less => false,
        };
        is_finite && is_possible && is_newer
    }

    /// Keeps the difference between the old prediction and the new one, for `draw` to fade out.
    fn note_error(&mut self, old_prediction: &R::State) -> Option<Correction<R::Pose>> {
        if R::teleports(old_prediction) != R::teleports(&self.state) {
            // A teleport is meant to be seen as a jump.
            self.clear_error();
            return None;
        }
        let predicted = R::pose(old_prediction);
        let corrected = R::pose(&self.state);
        let error = corrected.delta_to(predicted);
        self.new_error = self.new_error.plus(error);

        // Rounding can give a rotation a tiny delta to itself, so "no error" is not always zero.
        let no_error = corrected.delta_to(corrected);
        if error == no_error { None } else { Some(Correction { predicted, corrected }) }
    }

    fn clear_error(&mut self) {
        self.new_error = Default::default();
        self.error = PerPart::default();
    }

    /// What to draw, `elapsed` after the last frame, when `progress` (0 to 1) of the newest tick
    /// has passed. Drawing part of a tick keeps the speed even at any frame rate.
    pub fn draw(&mut self, elapsed: Seconds, progress: f32) -> R::Pose {
        let progress = if progress.is_nan() { 1.0 } else { progress.clamp(0.0, 1.0) };
        let within_tick = self.to_previous_tick.scaled(1.0 - progress);

        // Each part of the pose, such as its position and its rotation, fades on its own.
        let new_error = std::mem::take(&mut self.new_error);
        let error_left = self.error.map([new_error], |error, [new_error]| {
            error.add(new_error, self.config.correction_time);
            error.fade_linearly(elapsed);
            error.offset()
        });
        R::pose(&self.state).moved_by(within_tick.plus(error_left))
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
        self.inputs_run - self.pending.len() as u64
    }
}
