//! Where one's own squares were drawn in the last few seconds, for trails and plots.

use std::collections::VecDeque;

use glam::Vec2;

use crate::client::{Client, PerMode};
use crate::smoothing::{Drawn, Seconds};

/// Enough to fill the plot of a very wide window.
const SPAN: Seconds = Seconds(12.0);

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub place: Vec2,
    /// Units a second, since the frame before. A jump counts as standing still.
    pub speed: f32,
    pub teleports: u8,
}

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub time: Seconds,
    pub green: Point,
    pub red: Point,
    pub blue: Point,
    pub lanes: PerMode<Point>,
}

#[derive(Default)]
pub struct History {
    moments: VecDeque<Moment>,
}

impl History {
    /// Call after every frame of the client.
    pub fn record(&mut self, client: &Client) {
        let Some(session) = client.session() else { return self.moments.clear() };
        let time = Seconds::from(client.now());
        while self
            .moments
            .front()
            .is_some_and(|old| time - old.time > SPAN || old.time < session.link.start)
        {
            self.moments.pop_front();
        }
        let last = self.moments.back().filter(|last| last.time < time);
        let point = |place: Vec2, teleports, pick: &dyn Fn(&Moment) -> Point| {
            let before = last.filter(|last| pick(last).teleports == teleports);
            let speed = before
                .map_or(0.0, |last| place.distance(pick(last).place) / (time - last.time).0 as f32);
            Point { place, speed, teleports }
        };
        let drawn = |drawn: Drawn, pick: &dyn Fn(&Moment) -> Point| {
            point(drawn.position, drawn.teleports, pick)
        };
        let moment = Moment {
            time,
            green: point(session.green, session.local.body.teleports, &|moment| moment.green),
            red: drawn(session.truth.drawn, &|moment| moment.red),
            blue: drawn(session.me.shown, &|moment| moment.blue),
            lanes: PerMode::from_fn(|mode| {
                drawn(session.me.drawn[mode], &|moment| moment.lanes[mode])
            }),
        };
        self.moments.push_back(moment);
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &Moment> + Clone {
        self.moments.iter().rev()
    }
}
