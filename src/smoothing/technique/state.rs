//! What a technique keeps for one entity, and the call that leads to its `draw`.

use super::adaptive::Adaptive;
use super::lerp::Lerp;
use super::path::Path;
use super::{buffered, extrapolate, snap};
use crate::smoothing::guess::Guesser;
use crate::smoothing::keyframes::Keyframes;
use crate::smoothing::segment::Segment;
use crate::smoothing::timeline::Frame;
use crate::smoothing::{AnyConfig, Drawn, KnownPoints, Seconds, Smoothable};

/// All that a technique needs to draw one entity in one frame.
pub struct Moment<'a, T: Smoothable> {
    pub keyframes: &'a Keyframes<T>,
    pub guesser: &'a Guesser<T>,
    pub frame: &'a Frame,
    /// The usual time between two of its samples.
    pub interval: Seconds,
    /// The entity's own playback time.
    pub time: Seconds,
    /// The client's time since it was last drawn.
    pub delta_time: Seconds,
    /// Zero for an entity that has probably stopped.
    pub longest_guess: Seconds,
}

#[derive(Clone, Debug)]
pub enum State<T: Smoothable> {
    Snap,
    Lerp(Lerp<T>),
    Buffered(Option<Segment<T>>),
    Hermite(Path<T>),
    Extrapolate,
    Adaptive(Adaptive<T>),
}

impl<T: Smoothable> State<T> {
    #[cold]
    pub fn new(keyframes: &Keyframes<T>, frame: &Frame) -> Self {
        match frame.technique {
            AnyConfig::Snap(_) => Self::Snap,
            AnyConfig::Lerp(_) => {
                Self::Lerp(Lerp::new(snap::draw(keyframes), frame.newest.arrival))
            }
            AnyConfig::Buffered(_) => Self::Buffered(None),
            AnyConfig::Hermite(_) => Self::Hermite(Path::new(false)),
            AnyConfig::Extrapolate(_) => Self::Extrapolate,
            AnyConfig::Adaptive(_) => Self::Adaptive(Adaptive::new()),
        }
    }

    /// `confine` keeps a position out of the level.
    #[inline(always)]
    pub fn draw(
        &mut self,
        moment: &Moment<T>,
        mut confine: impl FnMut(Drawn<T>) -> Drawn<T>,
    ) -> Drawn<T> {
        let drawn = match self {
            Self::Snap => snap::draw(moment.keyframes),
            Self::Lerp(lerp) => lerp.position_at(moment.frame.now),
            Self::Buffered(segment) => buffered::draw(segment, moment.keyframes, moment.time),
            Self::Hermite(path) => path.at(moment.time, moment),
            Self::Extrapolate => extrapolate::draw(moment),
            Self::Adaptive(adaptive) => return adaptive.draw(moment, confine),
        };
        confine(drawn)
    }

    /// The P1 and P2 behind the last `draw`, which was at `time`.
    pub fn known_points(&self, keyframes: &Keyframes<T>, time: Seconds) -> KnownPoints<T> {
        let between =
            |p1: Option<T>, p2: Drawn<T>| KnownPoints { p1, p2: p2.position, p2_time: p2.time };
        let segment = match self {
            Self::Lerp(lerp) => return between(Some(lerp.p1.position), lerp.p2),
            Self::Snap | Self::Extrapolate => return between(None, snap::draw(keyframes)),
            Self::Buffered(segment) => *segment,
            Self::Hermite(_) | Self::Adaptive(_) => keyframes.segment_at(time),
        };
        match segment {
            Some(segment) if !segment.is_jump() => {
                between(Some(segment.p1.position), segment.p2.drawn())
            }
            _ => between(None, keyframes.at_or_before(time).drawn()),
        }
    }
}
