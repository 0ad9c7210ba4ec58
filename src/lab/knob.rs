//! The settings that the panel and the keys turn, and the values that they step through.

use super::{Setting, Settings};
use crate::client::Mode;
use crate::net::NAMED_LINKS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knob {
    Mode,
    SyncRate,
    Link,
    Latency,
    Jitter,
    Loss,
    Buffer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Down,
    Up,
}

impl Turn {
    /// The next of `steps` beyond `value`, if there is one.
    fn next(self, steps: &[u16], value: f64) -> Option<f64> {
        let mut steps = steps.iter().map(|&step| f64::from(step));
        match self {
            Self::Up => steps.find(|&step| step > value),
            Self::Down => steps.rfind(|&step| step < value),
        }
    }

    fn cycle<T: Copy>(self, choices: &[T], current: usize) -> T {
        choices[(current + if self == Self::Up { 1 } else { choices.len() - 1 }) % choices.len()]
    }
}

impl Knob {
    pub const ALL: [Self; 7] = [
        Self::Mode,
        Self::SyncRate,
        Self::Link,
        Self::Latency,
        Self::Jitter,
        Self::Loss,
        Self::Buffer,
    ];

    pub fn turned(self, turn: Turn, settings: &Settings) -> Setting {
        let link = settings.link;
        let step = |steps, value| turn.next(steps, value).unwrap_or(value);
        match self {
            Self::Mode => Setting::Mode(turn.cycle(&Mode::ALL, settings.mode as usize)),
            Self::Link => {
                let current = NAMED_LINKS.iter().position(|named| named.conditions == link);
                Setting::Link(turn.cycle(&NAMED_LINKS, current.unwrap_or(0)))
            }
            Self::SyncRate => Setting::SyncHz(step(
                &[1, 2, 3, 5, 10, 15, 20, 30, 60],
                settings.sync_hz.into(),
            ) as u8),
            Self::Latency => Setting::LatencyMs(step(
                &[0, 10, 25, 50, 75, 100, 150, 200, 300, 500, 1000],
                link.latency_ms,
            )),
            Self::Jitter => {
                Setting::JitterMs(step(&[0, 5, 10, 20, 30, 50, 80, 120, 200], link.jitter_ms))
            }
            Self::Loss => Setting::LossPct(step(&[0, 1, 2, 5, 10, 20, 30, 50, 100], link.loss_pct)),
            // Past either end lies the default, two sync intervals.
            Self::Buffer => {
                let steps = [0, 25, 50, 75, 100, 125, 150, 200, 300, 400, 600, 1000, 2000];
                Setting::BufferMs(turn.next(&steps, settings.tuning().buffer.ms().round()))
            }
        }
    }
}
