//! One's own square: the keys, green, and the prediction that the server has yet to confirm.

use std::time::Duration;

use super::{Event, Look};
use crate::protocol::{Inputs, MOST_INPUT_RUNS, MOST_PENDING_INPUTS, Shot, Subscription, Welcome};
use crate::smoothing::{Correction, Prediction, Rule, Seconds};
use crate::world::{
    Action, Arrows, Body, Input, Movement, Pose, SPEED, Stamped, Stepper, TICK, TICK_HZ, Tick,
};

/// After a long frame, only its last second counts as played. The rest was idle.
const MOST_CATCH_UP: u64 = TICK_HZ;

/// A correction is shown at this speed, which still reads as movement, and never in less than
/// this time.
const CORRECTION_SPEED: f32 = 1.5 * SPEED;
const SHORTEST_CORRECTION: Seconds = Seconds(0.1);

/// The input for the time from tick n to tick n + 1 is read as soon as that time has begun. So a
/// key moves the square in the very frame that sees it.
pub struct OwnSquare {
    next_tick: Tick,
    pub arrows: Arrows,
    /// Green is a prediction that never hears from the server.
    local: Prediction<Stepper>,
    pub green: Look,
    pub prediction: Prediction<Stepper>,
    /// The server's newest word, which the pending inputs follow.
    confirmed: Body,
    blue: Look,
    /// With the time of the frame that learnt of it.
    pub last_correction: Option<(Seconds, Correction<Pose>)>,
}

fn ticks_begun(now: Duration) -> Tick {
    now.checked_sub(Duration::from_nanos(1)).map_or(Tick(0), |before| Tick::at(before).next())
}

impl OwnSquare {
    pub fn new(now: Duration, Welcome { home, rules, .. }: Welcome) -> Self {
        let [local, mut prediction] = [(); 2]
            .map(|()| Prediction::new(Stepper { movement: rules.movement, home }, Body::at(home)));
        prediction.config.most_pending = MOST_PENDING_INPUTS;
        let green = Look::from(Stamped { time: Seconds::ZERO, body: Body::at(home) });
        Self {
            next_tick: ticks_begun(now),
            arrows: Arrows::NONE,
            local,
            green,
            prediction,
            confirmed: Body::at(home),
            blue: green,
            last_correction: None,
        }
    }

    pub fn rule(&self) -> Stepper {
        self.prediction.rule
    }

    /// Reads the keys for every tick that has begun, and says whether there was one.
    pub fn play(
        &mut self,
        now: Duration,
        mut controls: impl FnMut(Tick) -> Input,
        mut tell: impl FnMut(Event),
    ) -> bool {
        let ticks = self.next_tick.0..ticks_begun(now).0;
        for tick in ticks.clone().skip(ticks.clone().count().saturating_sub(MOST_PENDING_INPUTS)) {
            let is_missed = ticks.end - tick > MOST_CATCH_UP;
            let input = if is_missed { Input::default() } else { controls(Tick(tick)) };
            let before = *self.prediction.state();
            let moving = Input {
                action: input.action.filter(|action| !matches!(action, Action::Shoot(_))),
                ..input
            };
            self.local.apply(moving);
            let number = self.prediction.apply(moving);
            let after = *self.prediction.state();
            if after.teleports != before.teleports {
                self.last_correction = None;
            }
            (self.next_tick, self.arrows) = (Tick(tick + 1), input.arrows);
            tell(Event::Played { tick: Tick(tick), number, input, before, after });
        }
        !ticks.is_empty()
    }

    pub fn reconcile(
        &mut self,
        now: Seconds,
        Stamped { time, body }: Stamped,
        inputs_applied: u64,
    ) {
        let correction = self.prediction.reconcile(time, body, inputs_applied);
        if inputs_applied == self.prediction.first_pending() {
            self.confirmed = body;
        }
        if let Some(correction) = correction {
            let seconds = self.blue.position.distance(correction.corrected.0) / CORRECTION_SPEED;
            // The naive client hides nothing.
            let hides = f64::from(self.prediction.config.replays);
            self.prediction.config.correction_time =
                Seconds(seconds.into()).max(SHORTEST_CORRECTION) * hides;
            self.last_correction = Some((now, correction));
        }
    }

    /// The server changed the rule a moment before word of it came, so green starts afresh from there.
    pub fn follow_rule(&mut self, movement: Movement, body: Body, inputs_applied: u64) {
        if std::mem::replace(&mut self.prediction.rule.movement, movement) != movement {
            self.local = Prediction::new(self.rule(), body);
            let applied = inputs_applied.saturating_sub(self.prediction.first_pending());
            self.prediction
                .pending()
                .skip(applied as usize)
                .for_each(|&input| _ = self.local.apply(input));
        }
    }

    /// The server's newest word, and then where each pending input takes it.
    pub fn replayed(&self) -> impl Iterator<Item = Body> {
        let steps = self.prediction.pending().scan(self.confirmed, |body, input| {
            self.rule().step(body, input);
            Some(*body)
        });
        [self.confirmed].into_iter().chain(steps)
    }

    /// Moves green, and returns the predicted square. `confirmed` is the newest snapshot's time.
    pub fn draw(&mut self, now: Duration, frame: Seconds, confirmed: Seconds) -> Look {
        let progress =
            1.0 - self.next_tick.time().saturating_sub(now).as_secs_f32() * TICK_HZ as f32;
        let time =
            confirmed + TICK * (self.prediction.pending().len() as f64 - 1.0 + f64::from(progress));
        let [green, blue] = [&mut self.local, &mut self.prediction].map(|square| {
            let ((position, heading), teleports) =
                (square.draw(frame, progress), square.state().teleports);
            Look { position, heading, time, blend: Some(progress), guessing: false, teleports }
        });
        (self.green, self.blue) = (green, blue);
        blue
    }

    /// Every input that the server has not yet applied, so that a lost packet costs nothing.
    pub fn packet(&self, now: Duration, subscription: Subscription, shots: Vec<Shot>) -> Inputs {
        let mut runs: Vec<(Input, u16)> = Vec::new();
        for &input in self.prediction.pending() {
            match runs.last_mut() {
                Some((last, ticks)) if *last == input => *ticks += 1,
                _ => runs.push((input, 1)),
            }
        }
        runs.truncate(MOST_INPUT_RUNS);
        Inputs {
            subscription,
            sent: now.into(),
            first: Tick(self.prediction.first_pending()),
            runs,
            shots,
        }
    }
}
