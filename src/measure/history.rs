//! The last few seconds of green and of the watched entity, for the picture.

use std::collections::{BTreeSet, VecDeque};

use glam::Vec2;

use super::path::{Path, Point};
use super::score::{DrawnFrame, LONGEST_DELAY, STRETCH, Score, Tally};
use crate::client::{Client, Event, Mode, RenderState, Session, SnapshotInfo};
use crate::smoothing::Seconds;
use crate::world::{EntityId, TimedBody};
use enum_map::EnumMap;

/// Enough to fill the plot of a very wide window.
const SPAN: Seconds = Seconds(12.0);
/// The live figures cover this many stretches, and change no faster than they can be read.
const STRETCHES: usize = 2;
const RESCORE: Seconds = Seconds(0.099);

/// Where one square was in one frame.
#[derive(Clone, Copy, Debug)]
pub struct TrailPoint {
    pub place: Vec2,
    /// Units a second, since the frame before. A jump counts as standing still.
    pub speed: f32,
    pub teleports: u8,
}

#[derive(Clone, Copy, Debug)]
pub struct HistoryFrame {
    pub time: Seconds,
    pub green: TrailPoint,
    pub red: TrailPoint,
    pub blue: TrailPoint,
    pub lanes: EnumMap<Mode, TrailPoint>,
}

impl HistoryFrame {
    pub fn blue_in(&self, lane: Option<Mode>) -> TrailPoint {
        lane.map_or(self.blue, |mode| self.lanes[mode])
    }
}

#[derive(Default)]
pub struct History {
    moments: VecDeque<HistoryFrame>,
    /// What the server said of the watched entity, in the server's order.
    pub snapshots: VecDeque<TimedBody>,
    subject: Option<EntityId>,
    truth: Path,
    frames: EnumMap<Mode, Vec<DrawnFrame>>,
    last_scored: Seconds,
    /// Of the watched entity's last two seconds. At rest, the wobble is that of its last movement.
    pub scores: EnumMap<Mode, Score>,
}

impl History {
    /// Call after every frame of the client. Scores take time, so only the modes on show get them.
    pub fn record(&mut self, client: &Client, on_show: &BTreeSet<Mode>) {
        let has_joined = client.events().iter().any(|event| matches!(event, Event::Joined { .. }));
        let Some(session) = client.session().filter(|_| !has_joined) else {
            return *self = Self::default();
        };
        let (now, subject) = (Seconds::from(client.now()), session.watched_id());
        let is_new = self.subject.replace(subject) != Some(subject);
        if is_new {
            (self.moments, self.snapshots, self.truth, self.frames, self.scores) =
                Default::default();
        }
        for event in client.events() {
            match *event {
                Event::Truth(id, stamped) if id == subject => {
                    self.truth.push(stamped.into());
                    self.truth.forget_before(stamped.time - LONGEST_DELAY);
                }
                Event::Snapshot(SnapshotInfo {
                    server_time: time, watched: Some(body), ..
                }) if !is_new => self.file(TimedBody { time, body }),
                _ => {}
            }
        }
        self.trace(now, session);
        self.score(now, session, on_show);
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &HistoryFrame> + Clone {
        self.moments.iter().rev()
    }

    /// Newest first.
    pub fn within(
        &self,
        now: Seconds,
        span: Seconds,
    ) -> impl Iterator<Item = &HistoryFrame> + Clone {
        self.newest_first().take_while(move |moment| now - moment.time < span)
    }

    fn file(&mut self, snapshot: TimedBody) {
        let Err(place) =
            self.snapshots.binary_search_by(|known| known.time.0.total_cmp(&snapshot.time.0))
        else {
            return;
        };
        self.snapshots.insert(place, snapshot);
        while self.snapshots.pop_front_if(|old| snapshot.time - old.time > SPAN).is_some() {}
    }

    fn trace(&mut self, time: Seconds, session: &Session) {
        while self.moments.pop_front_if(|old| time - old.time > SPAN).is_some() {}
        let last = self.moments.back().filter(|last| last.time < time);
        let trace = |RenderState { position: place, teleports, .. },
                     pick: &dyn Fn(&HistoryFrame) -> TrailPoint| {
            let before = last.filter(|last| pick(last).teleports == teleports);
            let speed = before
                .map_or(0.0, |last| place.distance(pick(last).place) / (time - last.time).0 as f32);
            TrailPoint { place, speed, teleports }
        };
        let (entity, red) = (session.watched_entity(), session.watched_red());
        let moment = HistoryFrame {
            time,
            green: trace(session.own.green, &|moment| moment.green),
            // Until the server tells of a new subject, its red is not drawn between this and the next.
            red: trace(
                red.unwrap_or(RenderState {
                    teleports: !entity.blue.shown.teleports,
                    ..entity.blue.shown
                }),
                &|moment| moment.red,
            ),
            blue: trace(entity.blue.shown, &|moment| moment.blue),
            lanes: EnumMap::from_fn(|mode| {
                trace(entity.blue.by_mode[mode], &|moment| moment.lanes[mode])
            }),
        };
        self.moments.push_back(moment);
    }

    fn score(&mut self, now: Seconds, session: &Session, on_show: &BTreeSet<Mode>) {
        let (entity, _) = (session.watched_entity(), session.watched_red());
        let Some(server_now) = session.red.server_time(now) else { return };
        let is_due = now - self.last_scored >= RESCORE;
        for mode in Mode::ALL {
            let (drawn, frames) = (entity.blue.by_mode[mode], &mut self.frames[mode]);
            let point = Point::of(server_now, drawn);
            if frames.last().is_none_or(|last| last.drawn.time < server_now) {
                frames.push(DrawnFrame { drawn: point, expected_delay: server_now - drawn.time });
            }
            if is_due {
                frames
                    .drain(..frames.partition_point(|frame| frame.drawn.time < server_now - SPAN));
                let score = if on_show.contains(&mode) {
                    score_lately(&self.truth, frames)
                } else {
                    Score::default()
                };
                let wobble_pct = score.wobble_pct.or(self.scores[mode].wobble_pct);
                (self.scores[mode], self.last_scored) = (Score { wobble_pct, ..score }, now);
            }
        }
    }
}

fn score_lately(truth: &Path, frames: &[DrawnFrame]) -> Score {
    let Some((first, last)) = truth.span() else { return Score::default() };
    // The truth may not reach back to what a frame shows, nor forward to a prediction.
    let shows = |frame: &DrawnFrame| frame.drawn.time - frame.expected_delay;
    let frames =
        &frames[..frames.iter().rposition(|frame| shows(frame) <= last).map_or(0, |at| at + 1)];
    let mut frames =
        &frames[frames.iter().rposition(|frame| shows(frame) < first).map_or(0, |at| at + 1)..];
    let is_moving = frames.last().is_some_and(|last| truth.velocity(shows(last)).length() > 0.0);

    let mut tally = Tally::default();
    for _ in 0..STRETCHES {
        let Some(end) = frames.last().map(|last| last.drawn.time) else { break };
        let start =
            frames.partition_point(|frame| frame.drawn.time <= end - STRETCH).saturating_sub(1);
        tally.add(truth, &frames[start..], None);
        frames = &frames[..=start];
    }
    let score = tally.score();
    Score { wobble_pct: score.wobble_pct.filter(|_| is_moving), ..score }
}
