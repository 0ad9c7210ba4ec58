//! `Reel`: the last few frames of something, from which any moment between them can be drawn.

use std::collections::VecDeque;

use crate::smoothing::Seconds;

/// At 144 frames a second, this is still more than a picture is ever held back.
const LENGTH: usize = 32;

pub struct Reel<T> {
    /// Each after its time, oldest first.
    frames: VecDeque<(Seconds, T)>,
}

/// A moment between two frames.
pub struct Between<'a, T> {
    pub earlier: &'a T,
    pub later: &'a T,
    /// The time of the later.
    pub time: Seconds,
    /// 0 at the later frame, and 1 at the earlier.
    pub fraction_toward_earlier: f32,
}

impl<T> Default for Reel<T> {
    fn default() -> Self {
        Self { frames: VecDeque::new() }
    }
}

impl<T> Reel<T> {
    /// A frame that a newer one has overtaken is left out.
    pub fn push(&mut self, time: Seconds, frame: T) {
        if self.newest_time() >= Some(time) {
            return;
        }
        if self.frames.len() == LENGTH {
            self.frames.pop_front();
        }
        self.frames.push_back((time, frame));
    }

    pub fn newest(&self) -> Option<&T> {
        self.frames.back().map(|(_, frame)| frame)
    }

    pub fn newest_time(&self) -> Option<Seconds> {
        self.frames.back().map(|&(time, _)| time)
    }

    /// A moment beyond either end is that end. `None` if there is no frame.
    pub fn at(&self, moment: Seconds) -> Option<Between<'_, T>> {
        let last = self.frames.len().checked_sub(1)?;
        let index = self.frames.partition_point(|&(time, _)| time < moment).min(last);
        let (time, later) = &self.frames[index];
        let (earlier_time, earlier) = &self.frames[index.saturating_sub(1)];

        let is_between = *earlier_time < moment && moment < *time;
        let fraction = if is_between { (*time - moment) / (*time - *earlier_time) } else { 0.0 };
        Some(Between { earlier, later, time: *time, fraction_toward_earlier: fraction as f32 })
    }
}
