//! Every figure, defined once for the window and the reports alike. Meters only watch.

mod game_log;
mod history;
mod incident;
mod input_lag;
mod link;
mod overshoot;
mod path;
mod score;
mod series;

use crate::client::{Client, Event, Mode};
use crate::net::protocol::Outcome;
use crate::smoothing::Seconds;
use crate::world::TICK_HZ;
use enum_map::EnumMap;
use input_lag::LagMeter;
use overshoot::StopMeter;
use series::Series;

pub use game_log::{LogScore, TimedPosition, score_log};
pub use history::{History, HistoryFrame, TrailPoint};
pub use incident::{Flaw, Incident};
pub use input_lag::LAG_PARTS;
pub use link::{Fate, LinkMeter, Packet};
pub use path::Point;
pub use score::{Score, ScoredFrame, Scorer, VISIBLE_WOBBLE_PCT, WARM_UP};

/// What a client's link and keys have done over a whole run, across rejoins.
pub struct Meters {
    pub link: LinkMeter,
    pub input_lag: EnumMap<Mode, LagMeter>,
    pub stops: EnumMap<Mode, StopMeter>,
    pub shots: ShotCount,
    frames: Series,
    ticks_moved: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ShotCount([u64; 3]);

impl ShotCount {
    pub fn count(self, outcome: Outcome) -> u64 {
        self.0[outcome as usize]
    }

    pub fn judged(self) -> u64 {
        self.count(Outcome::Hit) + self.count(Outcome::Miss)
    }
}

impl Default for Meters {
    fn default() -> Self {
        let (link, input_lag, stops, shots) = Default::default();
        Self { link, input_lag, stops, shots, frames: Series::over(Seconds(1.5)), ticks_moved: 0 }
    }
}

impl Meters {
    /// Call after every frame of the client.
    pub fn watch(&mut self, client: &Client) {
        let now = Seconds::from(client.now());
        self.frames.push(now, 1.0);
        self.link.now = now;
        for event in client.events() {
            self.link.note(now, event);
            match *event {
                Event::ShotJudged(outcome) => self.shots.0[outcome as usize] += 1,
                Event::InputRead { after, .. } => {
                    self.ticks_moved += u64::from(!after.is_at_rest())
                }
                _ => {}
            }
            for mode in Mode::ALL.into_iter().filter(|_| !matches!(event, Event::Truth(..))) {
                self.input_lag[mode].note(now, event);
                self.stops[mode].note(event);
            }
        }
        let Some(session) = client.session() else { return };
        let (me, red) = (session.entities.me(), session.red.own.newest.body.position.units());
        let server_now = session.red.server_time(now).unwrap_or_default();
        for mode in Mode::ALL {
            self.input_lag[mode].watch(now, server_now, me.blue.by_mode[mode]);
            self.stops[mode].watch(red, me.blue.by_mode[mode].position);
        }
    }

    /// Whether the player has tried the keys for long enough to see anything.
    pub fn has_moved(&self) -> bool {
        self.ticks_moved >= TICK_HZ
    }

    pub fn frames_per_second(&self) -> Option<f64> {
        self.frames.samples_per_second()
    }
}

pub fn to_decimals(value: f64, decimals: usize) -> f64 {
    let precision = 10f64.powi(decimals as i32);
    // Adding zero keeps a small negative value from showing as -0.
    (value * precision).round() / precision + 0.0
}

/// Three significant digits, for a distance whose unit may be a metre or a pixel.
pub fn significant(value: f64) -> String {
    let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 9.0);
    to_decimals(value, decimals as usize).to_string()
}
