//! A game's own traffic: one entity on a line, a server that may leave it out, and a jittery link.

use std::ops::Range;

use super::*;

/// In metres a second.
pub const SPEED: f32 = 6.0;
pub const LATENCY: Seconds = Seconds(0.04);
const JITTER: Seconds = Seconds(0.005);

/// Runs `$check` for each technique that interpolates on a clock.
macro_rules! for_each_buffering_technique {
    (|$config:ident| $check:expr) => {
        for_each_technique!($config, $check, BufferedConfig HermiteConfig AdaptiveConfig)
    };
}
pub(super) use for_each_buffering_technique;

/// What the server does in one interval.
#[derive(Clone, Copy, PartialEq)]
pub enum Sends {
    Sample,
    /// A snapshot that leaves the entity out.
    Others,
    /// The same, and the game knows that the entity has not changed.
    Unchanged,
    Nothing,
}

pub struct Game {
    pub interval: Seconds,
    pub duration: Seconds,
    pub sends_velocity: bool,
    /// The entity's position at a server time.
    pub path: Box<dyn Fn(f64) -> f32>,
    /// What is sent, by the snapshot's number.
    pub sends: Box<dyn Fn(u32) -> Sends>,
    /// The client's time at a server time.
    pub client_time: Box<dyn Fn(f64) -> f64>,
    /// Whether the game notes an arrival only at the start of the next frame.
    pub polls_once_a_frame: bool,
    pub always_sends: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Shown {
    pub now: f64,
    pub drawn: Drawn<f32>,
    pub playback_time: Seconds,
    pub server_rate: f64,
}

impl Game {
    /// An entity that runs for 20 s, and is in every snapshot.
    pub fn new(sends_velocity: bool) -> Self {
        Self {
            interval: INTERVAL,
            duration: Seconds(20.0),
            sends_velocity,
            path: Box::new(|time| SPEED * time as f32),
            sends: Box::new(|_| Sends::Sample),
            client_time: Box::new(|time| time),
            polls_once_a_frame: false,
            always_sends: false,
        }
    }

    /// The entity stands still during `rest`, and `at_rest` is sent whenever it has not moved.
    pub fn with_rest(self, rest: Range<f64>, at_rest: Sends) -> Self {
        let Range { start, end } = rest;
        let path = move |time: f64| SPEED * (time.min(start) + (time - end).max(0.0)) as f32;
        let interval = self.interval.0;
        let sends = move |number| {
            let time = f64::from(number) * interval;
            let has_moved = (path(time) - path(time - interval)).abs() > 1e-4;
            if has_moved { Sends::Sample } else { at_rest }
        };
        Self { path: Box::new(path), sends: Box::new(sends), ..self }
    }

    fn sample(&self, time: Seconds) -> Sample<f32> {
        let position = (self.path)(time.0);
        let velocity = (position - (self.path)((time - FRAME).0)) / FRAME.as_f32();
        let sample = Sample::new(time, position);
        if self.sends_velocity { sample.with_velocity(velocity) } else { sample }
    }

    pub fn play(&self, config: impl Technique) -> Vec<Shown> {
        let mut timeline = Timeline::new(config).with_always_sends(self.always_sends);
        let mut remote = Remote::new();
        let mut frames = Vec::new();
        let mut number = 0;
        for frame in 0..(self.duration / FRAME) as u32 {
            let now = FRAME * f64::from(frame);
            loop {
                let time = self.interval * f64::from(number);
                let arrival = Seconds((self.client_time)(time.0)) + LATENCY + jitter(number);
                if arrival > now {
                    break;
                }
                let sent = (self.sends)(number);
                number += 1;
                if sent != Sends::Nothing {
                    timeline.observe(time, if self.polls_once_a_frame { now } else { arrival });
                }
                match sent {
                    Sends::Sample => remote.receive(&timeline, self.sample(time)),
                    Sends::Unchanged => remote.unchanged(&timeline, time),
                    Sends::Others | Sends::Nothing => {}
                }
            }
            timeline.advance(now);
            if let Some(drawn) = remote.draw(&timeline) {
                let playback_time = timeline.time().unwrap();
                let server_rate = timeline.server_rate();
                frames.push(Shown { now: now.0, drawn, playback_time, server_rate });
            }
        }
        assert_eq!(timeline.rejected().total() + remote.rejected().total(), 0);
        frames
    }

    /// The farthest that a frame is from the truth at its own `Drawn::time`, in metres.
    pub fn worst_error(&self, frames: &[Shown]) -> f32 {
        let error = |shown: &Shown| (shown.drawn.position - (self.path)(shown.drawn.time.0)).abs();
        frames.iter().map(error).fold(0.0, f32::max)
    }

    /// How far the last frame is behind the truth, for an entity that runs at `SPEED`.
    pub fn lag(&self, frames: &[Shown]) -> Seconds {
        let last = frames.last().unwrap();
        Seconds((((self.path)(last.now) - last.drawn.position) / SPEED).into())
    }
}

/// Evenly spread, and the same in every run.
fn jitter(number: u32) -> Seconds {
    let scrambled = number.wrapping_mul(number).wrapping_mul(2_654_435_761).rotate_left(7);
    JITTER * (2.0 * f64::from(scrambled) / f64::from(u32::MAX) - 1.0)
}

pub fn during(frames: &[Shown], period: Range<f64>) -> &[Shown] {
    let index = |time| frames.partition_point(|shown| shown.now < time);
    let part = &frames[index(period.start)..index(period.end)];
    assert!(!part.is_empty());
    part
}

/// Each frame's movement, as a multiple of a frame's at `SPEED`.
pub fn steps(frames: &[Shown]) -> impl Iterator<Item = f32> {
    let step = |pair: &[Shown]| pair[1].drawn.position - pair[0].drawn.position;
    frames.windows(2).map(move |pair| step(pair) / (SPEED * FRAME.as_f32()))
}

/// The most that a frame's speed differs from `rate` times `SPEED`, as a fraction of it.
pub fn worst_wobble(frames: &[Shown], rate: f64) -> f32 {
    steps(frames).map(|step| (step / rate as f32 - 1.0).abs()).fold(0.0, f32::max)
}

pub fn assert_time_runs_forward(frames: &[Shown]) {
    for pair in frames.windows(2) {
        assert!(pair[1].playback_time >= pair[0].playback_time, "{pair:?}");
        assert!(pair[1].drawn.time >= pair[0].drawn.time - Seconds(1e-9), "{pair:?}");
    }
}
