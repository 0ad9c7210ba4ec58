//! `Predicted`: one of the library's `Prediction`s, and where it draws one's own square.

use super::RenderState;
use crate::net::protocol::MAX_PENDING_INPUTS;
use crate::smoothing::{Correction, Prediction, Rule, Seconds};
use crate::world::{Pose, Rules, SPEED};

/// A correction is shown at this speed, which still looks like movement.
const CORRECTION_SPEED: f32 = 1.5 * SPEED;
/// A shorter correction would look like a jump.
const MIN_CORRECTION_TIME: Seconds = Seconds(0.1);

pub struct Predicted<R: Rule> {
    pub prediction: Prediction<R>,
    pub drawn: RenderState,
}

/// The instant that a frame shows of a prediction.
#[derive(Clone, Copy)]
pub struct Moment {
    /// Since the last frame.
    pub delta_time: Seconds,
    /// The share of the newest tick that has passed.
    pub progress: f32,
    /// On the server's clock.
    pub time: Seconds,
}

impl<R: Rule<Pose = Pose>> Predicted<R> {
    pub fn new(rule: R, state: R::State, drawn: RenderState) -> Self {
        let mut prediction = Prediction::new(rule, state);
        prediction.config.most_pending = MAX_PENDING_INPUTS;
        Self { prediction, drawn }
    }

    /// `Prediction::reconcile`, and a time for any correction to show in that suits its length.
    pub fn reconcile(
        &mut self,
        server_time: Seconds,
        state: R::State,
        inputs_applied: u64,
        replays: bool,
    ) -> Option<Correction<Pose>> {
        self.prediction.config.replays = replays;
        let correction = self.prediction.reconcile(server_time, state, inputs_applied)?;

        let (corrected_position, _heading) = correction.corrected;
        let seconds = self.drawn.position.distance(corrected_position) / CORRECTION_SPEED;
        // With reconciliation off, the point is to see the square jump back.
        self.prediction.config.correction_time =
            if replays { Seconds(seconds.into()).max(MIN_CORRECTION_TIME) } else { Seconds::ZERO };
        Some(correction)
    }

    pub fn draw(&mut self, Moment { delta_time, progress, time }: Moment, rules: Rules) {
        let level = |(from, _), (to, heading)| (rules.sweep(from, to), heading);
        let (position, heading) = self.prediction.draw_within(delta_time, progress, level);
        let teleports = R::teleports(self.prediction.state());
        let blend = Some(progress);
        self.drawn = RenderState { position, heading, time, blend, guessing: false, teleports };
    }
}
