//! What makes a scenario a lesson: one figure, one control, and the moments that matter.

use std::ops::Range;
use std::time::Duration;

use strum::{EnumString, VariantNames};

use crate::lab::settings::{Change, Lang, Setting};
use crate::measure::Figure;

/// A scenario that is no lesson has none of these.
#[derive(Clone, Debug, Default)]
pub struct Lesson {
    /// The one figure on show.
    pub figure: Option<Figure>,
    pub control: Option<LessonControl>,
    pub moments: Vec<Moment>,
    /// If there are any, they are shown in place of the field.
    pub recommendations: Vec<Recommendation>,
}

/// The one slider or switch.
#[derive(Clone, Debug)]
pub struct LessonControl {
    pub setting: Setting,
    /// The values that it offers, from left to right. There are at least two.
    pub choices: Vec<Change>,
}

/// A stretch of the run that is slowed, and marked if it has a label.
#[derive(Clone, Debug)]
pub struct Moment {
    pub time: Range<Duration>,
    /// Seconds of the run in one second of watching.
    pub speed: f64,
    pub label: BilingualText,
    pub square: MarkedSquare,
}

/// The square that a moment's label points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum MarkedSquare {
    Green,
    Red,
    Blue,
}

/// One row of the tour's ending: what to use, and when.
#[derive(Clone, Debug)]
pub struct Recommendation {
    pub when: BilingualText,
    pub technique: BilingualText,
    /// The lesson that teaches it, counted from 1.
    pub lesson: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct BilingualText {
    pub english: String,
    pub japanese: String,
}

impl BilingualText {
    pub fn text(&self, lang: Lang) -> &str {
        lang.choose(&self.english, &self.japanese)
    }
}

impl Lesson {
    pub fn moment_at(&self, time: Duration) -> Option<&Moment> {
        self.moments.iter().find(|moment| moment.time.contains(&time))
    }

    /// 1, except in a moment.
    pub fn speed_at(&self, time: Duration) -> f64 {
        self.moment_at(time).map_or(1.0, |moment| moment.speed)
    }

    /// The time of the run after it has been watched from `start` for `watched`.
    pub fn time_after(&self, start: Duration, mut watched: Duration) -> Duration {
        let mut time = start;
        // Each pass goes to the next edge of a moment, where the speed changes.
        loop {
            let speed = self.speed_at(time);
            let end = time + watched.mul_f64(speed);
            let edges = self.moments.iter().flat_map(|moment| [moment.time.start, moment.time.end]);
            match edges.filter(|&edge| time < edge && edge < end).min() {
                Some(edge) => {
                    watched = watched.saturating_sub((edge - time).div_f64(speed));
                    time = edge;
                }
                None => return end,
            }
        }
    }
}
