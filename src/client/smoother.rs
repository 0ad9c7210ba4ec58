//! One mode at work on every entity, through the library's public interface.

use std::collections::BTreeMap;

use super::Look;
use crate::smoothing::{Remote, Sample, Seconds, Technique, Timeline};
use crate::world::{EntityId, Pose};

/// What a mode's config may depend on.
pub struct Setup {
    pub buffer: Seconds,
    pub round_trip: Seconds,
}

/// How a mode that buffers is doing.
#[derive(Clone, Copy, Debug)]
pub struct Playback {
    pub time: Seconds,
    /// The newest snapshot's time. Playback is starved once it has passed this.
    pub newest: Seconds,
    pub rate: f64,
}

/// Hides the technique's type, so that all modes fit one list.
pub trait Smoother {
    fn observe(&mut self, server_time: Seconds, arrival: Seconds, interval: Seconds);
    fn receive(&mut self, id: EntityId, sample: Sample<Pose>);
    fn forget(&mut self, id: EntityId);
    /// Tells `place` where each entity is drawn, in order of id.
    fn draw(&mut self, now: Seconds, setup: &Setup, place: &mut dyn FnMut(Option<Look>));
    fn playback(&self) -> Option<Playback>;
}

pub fn smoother<K: Technique + 'static>(
    config: fn(&Setup) -> K,
    setup: &Setup,
) -> Box<dyn Smoother> {
    Box::new(Running { config, timeline: Timeline::new(config(setup)), remotes: BTreeMap::new() })
}

struct Running<K: Technique> {
    config: fn(&Setup) -> K,
    timeline: Timeline<K>,
    remotes: BTreeMap<EntityId, Remote<Pose, K>>,
}

impl<K: Technique> Smoother for Running<K> {
    fn observe(&mut self, server_time: Seconds, arrival: Seconds, interval: Seconds) {
        self.timeline.interval = Some(interval);
        self.timeline.observe(server_time, arrival);
    }

    fn receive(&mut self, id: EntityId, sample: Sample<Pose>) {
        self.remotes.entry(id).or_default().receive(&self.timeline, sample);
    }

    fn forget(&mut self, id: EntityId) {
        self.remotes.remove(&id);
    }

    fn draw(&mut self, now: Seconds, setup: &Setup, place: &mut dyn FnMut(Option<Look>)) {
        self.timeline.config = (self.config)(setup);
        self.timeline.advance(now);
        self.remotes
            .values_mut()
            .for_each(|remote| place(remote.draw(&self.timeline).map(Look::from)));
    }

    fn playback(&self) -> Option<Playback> {
        let timeline = &self.timeline;
        let time = timeline.time()?;
        Some(Playback { time, newest: time + timeline.depth()?, rate: timeline.rate() })
    }
}
