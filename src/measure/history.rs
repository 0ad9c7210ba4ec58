//! The last few seconds of green and of the watched entity, for the trails, the plots and the live
//! scores.

use std::collections::{BTreeSet, VecDeque};

use enum_map::EnumMap;
use glam::Vec2;

use super::input_log::InputLog;
use super::path::{Path, Point};
use super::score::{DrawnFrame, MAX_DELAY, Score, score_recent};
use super::series::RunningStats;
use crate::client::{Blue, Client, Event, Mode, RenderState, SnapshotInfo};
use crate::net::link::Conditions;
use crate::net::protocol::SendRule;
use crate::smoothing::Seconds;
use crate::world::{EntityId, TimedBody};

/// How much is kept: enough to fill the plot of a very wide window.
const LENGTH: Seconds = Seconds(12.0);
/// The live scores change no faster than they can be read.
const RESCORE_INTERVAL: Seconds = Seconds(0.099);
/// The gap between two squares is the mean of this long, so that it can be read.
const GAP_WINDOW: Seconds = Seconds(0.5);

/// Where one square was in one frame.
#[derive(Clone, Copy, Debug)]
pub struct TrailPoint {
    pub position: Vec2,
    /// Units a second, since the frame before. A teleport counts as standing still.
    pub speed: f32,
    pub teleports: u8,
    /// The server time that the position stands for.
    pub server_time: Seconds,
}

impl TrailPoint {
    /// `previous` is the same square in the frame before, with the time since then.
    fn new(square: RenderState, previous: Option<(Self, Seconds)>) -> Self {
        let RenderState { position, teleports, time, .. } = square;
        let speed = match previous {
            Some((previous, elapsed)) if previous.teleports == teleports => {
                position.distance(previous.position) / elapsed.0 as f32
            }
            _ => 0.0,
        };
        Self { position, speed, teleports, server_time: time }
    }
}

/// What one frame drew of green and of the watched entity.
pub struct WatchedSquares<'a> {
    pub is_own: bool,
    pub green: RenderState,
    pub red: Option<RenderState>,
    pub blue: &'a Blue,
    pub server_now: Option<Seconds>,
}

/// Where every square was in one frame.
#[derive(Clone, Copy, Debug)]
pub struct HistoryFrame {
    pub time: Seconds,
    /// The same instant on the server's clock, once that is known.
    server_now: Option<Seconds>,
    pub green: TrailPoint,
    pub red: TrailPoint,
    /// Blue as shown.
    pub blue: TrailPoint,
    /// Blue as each mode would draw it.
    pub lanes: EnumMap<Mode, TrailPoint>,
}

impl HistoryFrame {
    fn capture(now: Seconds, squares: WatchedSquares, previous: Option<&Self>) -> Self {
        let WatchedSquares { green, red, blue, server_now, .. } = squares;
        // Until the server tells of a newly watched entity, blue stands in for its red. The false
        // count of teleports keeps any line from joining it to the true red that follows.
        let red = red.unwrap_or(RenderState { teleports: !blue.shown.teleports, ..blue.shown });
        let point = |square, earlier: &dyn Fn(&Self) -> TrailPoint| {
            TrailPoint::new(square, previous.map(|frame| (earlier(frame), now - frame.time)))
        };
        Self {
            time: now,
            server_now,
            green: point(green, &|frame| frame.green),
            red: point(red, &|frame| frame.red),
            blue: point(blue.shown, &|frame| frame.blue),
            lanes: EnumMap::from_fn(|mode| point(blue.by_mode[mode], &|frame| frame.lanes[mode])),
        }
    }

    /// A mode's blue, on the server's clock.
    fn to_score(self, mode: Mode) -> Option<DrawnFrame> {
        let TrailPoint { position, teleports, server_time, .. } = self.lanes[mode];
        let time = self.server_now?;
        let drawn = Point { time, position: position.as_dvec2().extend(0.0), teleports };
        Some(DrawnFrame { drawn, expected_delay: time - server_time })
    }

    /// Blue in a mode's lane, or as shown if `lane` is `None`.
    pub fn blue_in(&self, lane: Option<Mode>) -> TrailPoint {
        lane.map_or(self.blue, |mode| self.lanes[mode])
    }
}

/// What input lag and wobble depend on, besides the mode.
#[derive(Clone, Copy, PartialEq)]
pub struct Setup {
    pub sync_hz: u8,
    pub send: SendRule,
    pub buffer: Seconds,
    pub input_delay_ticks: usize,
    pub link: Conditions,
}

#[derive(Default)]
pub struct History {
    /// What the server said of the watched entity, in the server's order.
    pub snapshots: VecDeque<TimedBody>,
    pub inputs: InputLog,
    /// Of the watched entity's last two seconds. At rest, the wobble is that of its last movement.
    pub scores: EnumMap<Mode, Score>,
    /// Whether the watched entity last moved to the left.
    pub last_moved_left: bool,
    /// A figure that was measured before this is true no longer.
    pub setup_changed_at: Seconds,
    setup: Option<Setup>,
    watched: Option<EntityId>,
    /// Oldest first.
    frames: VecDeque<HistoryFrame>,
    /// Where the server had the watched entity.
    truth: Path,
    last_scored: Seconds,
    scored_modes: BTreeSet<Mode>,
}

impl History {
    /// Call after every frame of the client. Scores take time, so only `visible_modes` get them.
    pub fn record(&mut self, client: &Client, visible_modes: &BTreeSet<Mode>) {
        let has_just_joined =
            client.events().iter().any(|event| matches!(event, Event::Joined { .. }));
        let session = match client.session() {
            Some(session) if !has_just_joined => session,
            _ => {
                *self = Self::default();
                return;
            }
        };

        let watched = session.watched_id();
        let has_switched = self.watched != Some(watched);
        if has_switched {
            let Self { last_scored, setup, setup_changed_at, .. } = *self;
            let watched = Some(watched);
            *self = Self { watched, last_scored, setup, setup_changed_at, ..Self::default() };
        }

        for event in client.events() {
            self.inputs.on_event(event);
            match *event {
                Event::Truth(truth, time) => {
                    let mut bodies = truth.watched.into_iter().chain([(session.id, truth.body)]);
                    if let Some((_, body)) = bodies.find(|&(id, _)| id == watched) {
                        self.truth.push(TimedBody { time, body }.into());
                        self.truth.forget_before(time - MAX_DELAY);
                    }
                }
                // In the frame of a switch, a snapshot may still be of the entity watched before.
                Event::Snapshot(SnapshotInfo {
                    watched: Some(body), server_time: time, ..
                }) if !has_switched => {
                    self.record_snapshot(TimedBody { time, body });
                }
                _ => {}
            }
        }

        let now = Seconds::from(client.now());
        let squares = WatchedSquares {
            is_own: watched == session.id,
            green: session.own.green.drawn,
            red: session.watched_red(),
            blue: &session.watched_entity().blue,
            server_now: session.red.server_time(now),
        };
        self.record_frame(now, squares);
        self.update_scores(now, visible_modes);
    }

    /// Call every frame. At rest, the last movement's wobble stands only until the setup changes.
    pub fn note_setup(&mut self, now: Seconds, setup: Setup) {
        if self.setup.replace(setup).is_some_and(|earlier| earlier != setup) {
            self.setup_changed_at = now;
            for score in self.scores.values_mut() {
                score.wobble_pct = None;
            }
        }
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &HistoryFrame> + Clone {
        self.frames.iter().rev()
    }

    /// The frames of the `span` that ends at `now`, newest first.
    pub fn within(
        &self,
        now: Seconds,
        span: Seconds,
    ) -> impl Iterator<Item = &HistoryFrame> + Clone {
        let until_now = self.newest_first().skip_while(move |frame| frame.time > now);
        until_now.take_while(move |frame| now - frame.time < span)
    }

    /// How long ago one square stood where another does. `pair` picks the leader and the follower.
    ///
    /// Each square knows the server time that it stands for, so the gap is the difference. Green's
    /// is the time at which the server will have applied the keys that green has.
    pub fn gap_ms(&self, pair: impl Fn(&HistoryFrame) -> [TrailPoint; 2]) -> Option<f64> {
        let mut gaps_ms = RunningStats::default();
        for frame in self.within(self.last_scored, GAP_WINDOW) {
            let [leader, follower] = pair(frame);
            gaps_ms.add((leader.server_time - follower.server_time).as_millis());
        }
        gaps_ms.mean()
    }

    pub fn record_snapshot(&mut self, TimedBody { time, body }: TimedBody) {
        let by_time = |known: &TimedBody| known.time.0.total_cmp(&time.0);
        // A duplicate is found, and left out.
        let Err(index) = self.snapshots.binary_search_by(by_time) else { return };
        self.snapshots.insert(index, TimedBody { time, body });

        while self.snapshots.front().is_some_and(|oldest| time - oldest.time > LENGTH) {
            self.snapshots.pop_front();
        }
    }

    pub fn record_frame(&mut self, now: Seconds, squares: WatchedSquares) {
        while self.frames.front().is_some_and(|oldest| now - oldest.time > LENGTH) {
            self.frames.pop_front();
        }

        let previous = self.frames.back().filter(|previous| previous.time < now);
        let is_own = squares.is_own;
        let frame = HistoryFrame::capture(now, squares, previous);
        if let Some(previous) = previous {
            let step = if is_own {
                frame.green.position - previous.green.position
            } else {
                frame.red.position - previous.red.position
            };
            if step.x != 0.0 {
                self.last_moved_left = step.x < 0.0;
            }
        }
        self.frames.push_back(frame);
    }

    fn update_scores(&mut self, now: Seconds, visible_modes: &BTreeSet<Mode>) {
        if now - self.last_scored >= RESCORE_INTERVAL {
            self.last_scored = now;
        } else if *visible_modes == self.scored_modes {
            return;
        }
        self.scored_modes.clone_from(visible_modes);

        for mode in Mode::ALL {
            let mut score = Score::default();
            if visible_modes.contains(&mode) {
                let frames = self.newest_first().filter_map(|frame| frame.to_score(mode));
                score = score_recent(&self.truth, frames).unwrap_or_default();
            }
            score.wobble_pct = score.wobble_pct.or(self.scores[mode].wobble_pct);
            self.scores[mode] = score;
        }
    }
}
