//! Events on the timeline: things that happen at an instant, such as a muzzle flash.
//!
//! News arrives about a tenth of a second before its time is drawn. An event that is shown on
//! arrival comes too early, and in the wrong place. So it waits here.

use std::collections::VecDeque;

use super::Seconds;

/// A bound on memory that holds even if nobody takes the events.
const MAX_EVENTS: usize = 4096;

/// Holds events until the frame that draws their time.
///
/// ```
/// use lerplab::smoothing::{EventQueue, Seconds};
///
/// let mut events = EventQueue::new();
/// events.push(Seconds(2.0), "reload");
/// events.push(Seconds(1.0), "fire");
///
/// // In a game the time is `timeline.time()`, or `remote.time(&timeline)` for one entity's events.
/// assert_eq!(events.due(Some(Seconds(0.9))).next(), None);
/// assert_eq!(events.due(Some(Seconds(1.1))).collect::<Vec<_>>(), ["fire"]);
/// ```
#[derive(Clone, Debug)]
pub struct EventQueue<E> {
    /// In order of time.
    waiting: VecDeque<(Seconds, E)>,
}

impl<E> Default for EventQueue<E> {
    fn default() -> Self {
        Self::new()
    }
}

impl<E> EventQueue<E> {
    /// An empty queue.
    pub fn new() -> Self {
        Self { waiting: VecDeque::new() }
    }

    /// Takes an event of `time` on the server's clock, in whatever order it came. Returns false, and
    /// drops the event, if the time is not finite or 4,096 events are waiting already.
    pub fn push(&mut self, time: Seconds, event: E) -> bool {
        if !time.is_plausible() || self.waiting.len() >= MAX_EVENTS {
            return false;
        }
        let index = self.waiting.partition_point(|(other, _)| *other <= time);
        self.waiting.insert(index, (time, event));
        true
    }

    /// Hands over the events up to the `drawn_time`, oldest first, each once. One that arrived too
    /// late for its own frame comes in the next. While the time is `None`, nothing is due.
    pub fn due(&mut self, drawn_time: Option<Seconds>) -> impl Iterator<Item = E> {
        let is_due = move |(time, _): &mut (Seconds, E)| Some(*time) <= drawn_time;
        std::iter::from_fn(move || self.waiting.pop_front_if(is_due)).map(|(_, event)| event)
    }
}
