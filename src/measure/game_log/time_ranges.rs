//! A set of times, such as those that are not scored.

use std::ops::Range;

use crate::smoothing::Seconds;

/// In order, and none overlaps another.
pub struct TimeRanges(Vec<Range<Seconds>>);

impl TimeRanges {
    pub fn merged(mut ranges: Vec<Range<Seconds>>) -> Self {
        ranges.sort_by(|a, b| a.start.0.total_cmp(&b.start.0));
        let mut merged: Vec<Range<Seconds>> = Vec::new();
        for range in ranges {
            match merged.last_mut() {
                Some(last) if range.start <= last.end => last.end = last.end.max(range.end),
                _ => merged.push(range),
            }
        }
        Self(merged)
    }

    /// Whether any is within `margin` of `time`.
    pub fn is_near(&self, time: Seconds, margin: Seconds) -> bool {
        let begun = self.0.partition_point(|range| range.start <= time + margin);
        self.0[..begun].last().is_some_and(|range| time - margin <= range.end)
    }
}
