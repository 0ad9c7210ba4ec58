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
//! spreads that correction over a few frames. Other players can be predicted too, if the state is
//! the whole world, but only by guessing their inputs: the manual has that under Rollback.

mod config;
mod fade;
mod overtaken;

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::delta::Parts;
use super::rejected::Fault;
use super::smoothable::Interpolate;
use super::{Rejected, Seconds, Smoothable, Update};
pub use config::PredictionConfig;
use fade::ErrorFade;
use overtaken::Overtaking;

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
/// [`draw`](Self::draw) once a frame. The server's half is an [`InputQueue`](super::InputQueue).
/// `examples/prediction.rs` is a whole client and server.
#[derive(Clone, Debug)]
pub struct Prediction<R: Rule> {
    /// It may hold whatever a step needs, such as the level's walls.
    pub rule: R,
    /// It may be changed at any time. An impossible one is counted as rejected, and
    /// gives way to the default.
    pub config: PredictionConfig,
    /// The predicted state, after every input so far.
    state: R::State,
    /// The server time that `state` stands for. `None` before the first snapshot.
    state_time: Option<Seconds>,
    /// The inputs that the server has not yet acknowledged, oldest first.
    pending: VecDeque<R::Input>,
    /// How many inputs have been run. It is also the number of the next.
    inputs_run: u64,
    /// The server time of the last snapshot that was reconciled with.
    newest_snapshot: Option<Seconds>,
    /// From the predicted pose to the pose one tick earlier, for drawing between ticks.
    to_previous_tick: DeltaOf<R>,
    /// That of the pose, and of its time in seconds. Both fade, so that what is drawn at
    /// `drawn_time` keeps step.
    error: ErrorFade<(DeltaOf<R>, f32)>,
    drawn_time: Option<Seconds>,
    overtaking: Overtaking,
    rejected: Rejected,
}

impl<R: Rule> Prediction<R> {
    /// Starts from the state that the server gave at the join.
    pub fn new(rule: R, state: R::State) -> Self {
        Self {
            rule,
            config: PredictionConfig::default(),
            state,
            state_time: None,
            pending: VecDeque::new(),
            inputs_run: 0,
            newest_snapshot: None,
            to_previous_tick: Default::default(),
            error: ErrorFade::default(),
            drawn_time: None,
            overtaking: Overtaking::default(),
            rejected: Rejected::default(),
        }
    }

    /// Sets [`config`](Self::config).
    #[must_use]
    pub fn with_config(self, config: PredictionConfig) -> Self {
        Self { config, ..self }
    }

    /// Runs one tick. Returns the input's number, counted from 0: send the two together.
    pub fn apply(&mut self, input: R::Input) -> u64 {
        self.rejected.check(&[self.config.correction_time, self.config.tick], &mut self.config);
        let pose_before = R::pose(&self.state);
        let teleports_before = R::teleports(&self.state);
        self.rule.step(&mut self.state, &input);
        self.state_time = self.state_time.map(|time| time + self.config.tick);

        if R::teleports(&self.state) == teleports_before {
            self.to_previous_tick = R::pose(&self.state).delta_to(pose_before);
        } else {
            self.to_previous_tick = Default::default();
            self.error = ErrorFade::default();
        }

        self.keep_pending(input)
    }

    /// Starts again from the server's `state` at `server_time`, which includes the first
    /// `inputs_applied` inputs, and replays the rest. While the server does only what was foreseen,
    /// this changes nothing. An overtaken snapshot is ignored, and so is one that is not finite.
    ///
    /// A count of more inputs than were made is believed once two snapshots in a row give one. The
    /// numbers from [`apply`](Self::apply) then jump ahead of it.
    pub fn reconcile(
        &mut self,
        server_time: Seconds,
        state: R::State,
        inputs_applied: u64,
    ) -> Option<Correction<R::Pose>> {
        if !self.accepts_snapshot(server_time, &state, inputs_applied) {
            return None;
        }
        let interval = server_time - self.newest_snapshot.unwrap_or(server_time);
        self.newest_snapshot = Some(server_time);

        // 1. Drop the inputs that the server has acknowledged.
        self.inputs_run = self.inputs_run.max(inputs_applied);
        let unacknowledged = (self.inputs_run - inputs_applied) as usize;
        self.pending.drain(..self.pending.len() - unacknowledged);

        // 2. Go back to the server's state.
        let old_prediction = std::mem::replace(&mut self.state, state);

        // 3. Replay the inputs that it has not applied yet.
        let mut state_time = server_time;
        if self.config.replays {
            for input in &self.pending {
                self.rule.step(&mut self.state, input);
                state_time += self.config.tick;
            }
        }

        // 4. If that ends somewhere new, the old prediction was wrong.
        let old_time = self.state_time.replace(state_time).unwrap_or(state_time);
        self.note_error(&old_prediction, old_time - state_time, interval)
    }

    /// Like [`reconcile`](Self::reconcile), for a `state` that came with an `update`. That gives its
    /// time, and also sets the config's tick to the server's.
    pub fn reconcile_with<Id, T: Smoothable>(
        &mut self,
        update: &Update<Id, T>,
        state: R::State,
        inputs_applied: u64,
    ) -> Option<Correction<R::Pose>> {
        self.config.tick =
            update.pacing.tick.filter(|tick| tick.is_span()).unwrap_or(self.config.tick);
        self.reconcile(update.time, state, inputs_applied)
    }

    /// Keeps an input until the server acknowledges it, and returns its number.
    fn keep_pending(&mut self, input: R::Input) -> u64 {
        self.pending.push_back(input);
        while self.pending.len() > self.config.most_pending {
            self.pending.pop_front();
        }
        // Numbers are skipped only for a server that counts inputs of its own: see `overtaken.rs`.
        let number = self.inputs_run + self.overtaking.take_numbers_to_skip();
        self.inputs_run = number + 1;
        number
    }

    /// Whether a snapshot is sound, and newer than the last.
    fn accepts_snapshot(&mut self, time: Seconds, state: &R::State, inputs_applied: u64) -> bool {
        if !time.is_plausible() || !R::pose(state).is_finite() {
            self.rejected.count(Fault::NotFinite);
            return false;
        }
        if inputs_applied > self.inputs_run {
            let is_confirmed = self.overtaking.confirms(time, inputs_applied);
            if !is_confirmed {
                self.rejected.count(Fault::ImpossibleCount);
            }
            return is_confirmed;
        }
        // The input count decides first, so that one corrupt timestamp cannot block all the rest.
        let is_newer = match inputs_applied.cmp(&self.first_pending()) {
            Ordering::Greater => true,
            Ordering::Equal => self.newest_snapshot.is_none_or(|newest| time > newest),
            Ordering::Less => false,
        };
        if is_newer {
            self.overtaking.note_ordinary_snapshot(self.inputs_run - inputs_applied);
        }
        is_newer
    }

    /// Keeps the difference between the old prediction and the new one, for `draw` to fade out.
    fn note_error(
        &mut self,
        old_prediction: &R::State,
        time_error: Seconds,
        interval: Seconds,
    ) -> Option<Correction<R::Pose>> {
        if R::teleports(old_prediction) != R::teleports(&self.state) {
            // A teleport is meant to be seen as a jump.
            self.error = ErrorFade::default();
            return None;
        }
        let predicted = R::pose(old_prediction);
        let corrected = R::pose(&self.state);
        let error = corrected.change_to(predicted);
        self.error.add((error, time_error.as_f32()), interval);

        (error != Default::default()).then_some(Correction { predicted, corrected })
    }

    /// What to draw, `elapsed` after the last frame, when `progress` (0 to 1) of the newest tick
    /// has passed. Drawing part of a tick keeps the speed even at any frame rate.
    pub fn draw(&mut self, elapsed: Seconds, progress: f32) -> R::Pose {
        let progress = if progress.is_nan() { 1.0 } else { progress.clamp(0.0, 1.0) };
        let within_tick = self.to_previous_tick.scaled(1.0 - progress);
        let (pose_error, time_error) = self.error.advance(elapsed, self.config.correction_time);

        let tick_left = self.config.tick * f64::from(1.0 - progress);
        self.drawn_time = self.state_time.map(|time| time - tick_left + Seconds(time_error.into()));

        R::pose(&self.state).moved_by(within_tick.plus(pose_error))
    }

    /// Like [`draw`](Self::draw), but a correction never shows the character inside the `level`.
    /// That is a function that moves it from a known place toward another, and returns where it stops.
    pub fn draw_within(
        &mut self,
        elapsed: Seconds,
        progress: f32,
        level: impl FnOnce(R::Pose, R::Pose) -> R::Pose,
    ) -> R::Pose {
        level(R::pose(&self.state), self.draw(elapsed, progress))
    }

    /// The server time that the last [`draw`](Self::draw) stood for, once there has been a snapshot.
    ///
    /// It is about a round trip later than the newest snapshot. Draw a platform that the character
    /// stands on at this time, with [`Remote::draw_at`](super::Remote::draw_at).
    pub fn time(&self) -> Option<Seconds> {
        self.drawn_time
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

    /// The snapshots and configs that it has ignored as faulty.
    pub fn rejected(&self) -> Rejected {
        self.rejected
    }
}
