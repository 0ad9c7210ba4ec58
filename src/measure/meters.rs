//! `Meters`: the meters that follow one client, fed from its events and its frames.

use enum_map::EnumMap;

use super::correction::CorrectionMeter;
use super::input_lag::InputLagMeter;
use super::link::LinkMeter;
use super::overshoot::OvershootMeter;
use super::sight::SightMeter;
use crate::client::{Client, Event, Mode, Session};
use crate::net::protocol::Outcome;
use crate::smoothing::Seconds;
use crate::world::TICK;

/// What a client's link and keys have done over a whole run, across rejoins.
#[derive(Default)]
pub struct Meters {
    pub link: LinkMeter,
    pub input_lag: EnumMap<Mode, InputLagMeter>,
    pub overshoot: EnumMap<Mode, OvershootMeter>,
    pub correction: EnumMap<Mode, CorrectionMeter>,
    pub sight: SightMeter,
    pub shots: ShotCount,
    pub recent_shots: ShotCount,
    /// The ticks in which the keys moved the player's square.
    ticks_moved: u64,
}

impl Meters {
    /// Call after every frame of the client.
    pub fn on_frame(&mut self, client: &Client) {
        let now = Seconds::from(client.now());
        self.link.last_frame = now;

        for event in client.events() {
            self.on_event(now, event);
        }
        if let Some(session) = client.session() {
            self.measure_own_square(now, session);
            self.sight.on_frame(now, session);
        }
    }

    fn on_event(&mut self, now: Seconds, event: &Event) {
        match *event {
            // This is the commonest event, and no meter needs it.
            Event::Truth(..) => return,
            Event::ShotJudged(outcome) => {
                self.shots.0[outcome] += 1;
                self.recent_shots.0[outcome] += 1;
            }
            Event::InputRead { before, after, .. } if before.teleports != after.teleports => {
                self.clear_recent_shots();
            }
            Event::InputRead { after, .. } if !after.is_at_rest() => self.ticks_moved += 1,
            _ => {}
        }

        self.link.on_event(now, event);
        for mode in Mode::ALL {
            self.correction[mode].on_event(now, mode, event);
            self.input_lag[mode].on_event(now, event);
            self.overshoot[mode].on_event(event);
        }
    }

    fn measure_own_square(&mut self, now: Seconds, session: &Session) {
        let server_now = session.red.server_time(now).unwrap_or_default();
        let red_position = session.red.own.newest.body.position.units();
        let own = session.entities.me();
        for mode in Mode::ALL {
            let blue = own.blue.by_mode[mode];
            self.input_lag[mode].on_frame(now, server_now, mode, blue);
            self.overshoot[mode].on_frame(red_position, blue.position);
        }
    }

    pub fn clear_recent_shots(&mut self) {
        self.recent_shots = ShotCount::default();
    }

    /// How long the player has moved for, in all.
    pub fn time_moved(&self) -> Seconds {
        TICK * self.ticks_moved as f64
    }
}

/// How many of the player's shots had each outcome.
#[derive(Clone, Copy, Debug, Default)]
pub struct ShotCount(EnumMap<Outcome, u64>);

impl ShotCount {
    pub fn count(self, outcome: Outcome) -> u64 {
        self.0[outcome]
    }

    pub fn judged(self) -> u64 {
        self.count(Outcome::Hit) + self.count(Outcome::Miss) + self.count(Outcome::Blocked)
    }
}
