//! An entity that has had a sample: its keyframes, and its technique's interpolation state.

use super::gap::{Gap, TopSpeed};
use super::own_delay::OwnDelay;
use super::send_rate::SendRate;
use crate::smoothing::clock::{Clock, FrameTime, MAX_CATCH_UP};
use crate::smoothing::keyframes::Keyframes;
use crate::smoothing::timeline::Frame;
use crate::smoothing::{Drawn, KnownPoints, Sample, Seconds, Smoothable, Technique, Timeline};

/// `draw_at` guesses this far at most. No playable round trip is longer.
const MAX_LOOK_AHEAD: Seconds = Seconds(1.0);
/// A despawn up to this many of its intervals after the last sample has caught the entity in flight.
const IN_FLIGHT_INTERVALS: f64 = 1.5;

#[derive(Clone, Debug)]
pub struct Known<T: Smoothable, K: Technique> {
    keyframes: Keyframes<T>,
    /// The newest keyframe's time, kept at hand because every frame asks for it.
    last_heard: Seconds,
    state: K::State<T>,
    own_delay: OwnDelay,
    send_rate: SendRate,
    top_speed: TopSpeed<T>,
}

impl<T: Smoothable, K: Technique> Known<T, K> {
    pub fn new(first: Sample<T>) -> Self {
        Self {
            keyframes: Keyframes::new(first),
            last_heard: first.time,
            state: K::new_state(&first.into()),
            own_delay: OwnDelay::default(),
            send_rate: SendRate::default(),
            top_speed: TopSpeed::new(&first),
        }
    }

    #[inline]
    pub fn last_heard(&self) -> Seconds {
        self.last_heard
    }

    #[inline]
    pub fn insert(&mut self, timeline: &Timeline<K>, sample: Sample<T>) {
        match timeline.sending() {
            // `snap` and `lerp` only follow the newest sample, so gaps mean nothing to them.
            Some(sending) if K::Clock::RUNS && sample.time > self.last_heard => {
                let gap = Gap {
                    sample,
                    sending,
                    playback_time: timeline.time(),
                    max_guess: timeline.config.max_guess(),
                };
                gap.fill(&mut self.keyframes, &mut self.send_rate, &mut self.top_speed);
            }
            _ => self.keyframes.insert(sample),
        }
        self.note_news(timeline, sample.time);
    }

    pub fn rest_until(&mut self, timeline: &Timeline<K>, time: Seconds) {
        self.keyframes.rest_until(time);
        self.note_news(timeline, time);
    }

    #[inline]
    fn note_news(&mut self, timeline: &Timeline<K>, time: Seconds) {
        self.last_heard = self.last_heard.max(time);

        // The next frame goes on from the last. An entity that has long been hidden starts afresh.
        let mut oldest_needed = self.own_delay.last_time();
        if let Some(playback_time) = timeline.time() {
            let own_time = playback_time - self.send_rate.usual_wait();
            oldest_needed = oldest_needed.max(own_time - MAX_CATCH_UP);
        }
        self.keyframes.forget_before(oldest_needed);
    }

    #[inline]
    pub fn draw(&mut self, timeline: &Timeline<K>, despawn: Option<Seconds>) -> Drawn<T> {
        let Some(frame) = &timeline.frame else {
            return self.keyframes.newest().drawn();
        };
        let own_frame = self.own_frame(&timeline.config, frame, despawn);
        self.own_delay.note_drawn(frame, &own_frame);
        if let Some(despawn) = despawn {
            return self.draw_up_to(despawn, &timeline.config, own_frame, frame.newest.interval);
        }
        // The config's type is the technique, so this is the `draw` in that technique's file.
        timeline.config.draw(&mut self.state, &self.keyframes, &own_frame)
    }

    /// The frame as this entity sees it. Nearly always that is the timeline's own.
    #[inline]
    pub fn own_frame(&self, config: &K, frame: &Frame, despawn: Option<Seconds>) -> FrameTime {
        if let Some(same_frame) = self.own_delay.repeat_of(frame) {
            return same_frame;
        }
        if !K::Clock::RUNS || self.own_delay.is_needless(frame, self.last_heard, &self.send_rate) {
            return frame.time;
        }
        self.own_delay.next_frame(config, frame, &self.keyframes, &self.send_rate, despawn)
    }

    /// Draws an entity whose end is known. No sample may come for the last of its way, so it flies on.
    #[cold]
    fn draw_up_to(
        &mut self,
        despawn: Seconds,
        config: &K,
        mut own_frame: FrameTime,
        snapshot_interval: Seconds,
    ) -> Drawn<T> {
        own_frame.playback_time = own_frame.playback_time.min(despawn);
        let drawn = config.draw(&mut self.state, &self.keyframes, &own_frame);

        let interval = self.send_rate.usual_interval(snapshot_interval);
        let is_in_flight = despawn - self.last_heard < interval * IN_FLIGHT_INTERVALS;
        let way_left = own_frame.playback_time - drawn.time;
        if K::Clock::RUNS
            && is_in_flight
            && drawn.time >= self.last_heard
            && way_left > Seconds::ZERO
        {
            drawn.carried_on(self.keyframes.newest().velocity, way_left)
        } else {
            drawn
        }
    }

    pub fn draw_at(
        &self,
        timeline: &Timeline<K>,
        time: Seconds,
        despawn: Option<Seconds>,
    ) -> Drawn<T> {
        let time = despawn.map_or(time, |despawn| time.min(despawn));
        let drawn = self.keyframes.lerp_at(time);
        let has_stopped = timeline.frame.is_some_and(|frame| {
            self.send_rate.has_stopped(&frame, self.last_heard, despawn, Seconds::ZERO)
        });
        if time > self.last_heard && !has_stopped {
            let ahead = (time - self.last_heard).min(MAX_LOOK_AHEAD);
            drawn.carried_on(self.keyframes.newest().velocity, ahead)
        } else {
            drawn
        }
    }

    pub fn known_points(&self) -> KnownPoints<T> {
        K::known_points(&self.state, &self.keyframes, self.own_delay.last_time())
    }
}
