//! All that a client knows between joining a server and leaving it. A rejoin starts a new session.

use std::time::Duration;

use super::entities::{Entities, Entity};
use super::own_square::OwnSquare;
use super::red::RedSquares;
use super::shots::{Shots, nearest};
use super::watch::Watcher;
use super::{ClientConfig, Event, RenderState, SnapshotInfo};
use crate::net::protocol::{
    Datagram, Micros, SendRule, SnapshotPart, Truth, Welcome, datagram_bytes, sync_interval,
};
use crate::smoothing::{Pacing, Seconds, SlidingWindow, Update};
use crate::world::{Action, Arrows, EntityId, Input, Pose, Rules, TICK, Tick, TimedBody};

/// Short, so that `extrapolate` soon follows a change of route.
const ROUND_TRIP_WINDOW: Seconds = Seconds(1.0);
/// Every `Truth` repeats the last start of a movement. Those of the first few ticks become events,
/// so that input lag is still measured if one is lost.
const MOVEMENT_START_TICKS: i64 = 3;

pub struct Session {
    /// The id of this client's own square.
    pub id: EntityId,
    /// Every other server time in the client counts from this one, so that an old server's large
    /// times cost no precision.
    pub server_time_at_join: Duration,
    pub rules: Rules,
    /// Green, and the predictions.
    pub own: OwnSquare,
    /// Blue.
    pub entities: Entities,
    pub red: RedSquares,
    pub shots: Shots,
    watcher: Watcher,
    newest_tick: Tick,
    round_trips: Option<SlidingWindow>,
}

impl Session {
    pub fn new(now: Duration, arrival: Seconds, welcome: Welcome, config: &ClientConfig) -> Self {
        // The welcome serves as the first snapshot of one's own square.
        let first = TimedBody { time: Seconds::ZERO, body: welcome.body() };
        let mut entities = Entities::new(welcome.id, first);
        let mut update =
            Update::new(first.time, Pacing::steady(sync_interval(config.sync_hz).into()));
        update.paths.insert(welcome.id, vec![first.sample()]);
        entities.interpolation.receive(&update, arrival);
        Self {
            id: welcome.id,
            server_time_at_join: welcome.server_time.into(),
            rules: welcome.rules,
            own: OwnSquare::new(now, welcome),
            entities,
            red: RedSquares::new(welcome.id, first),
            shots: Shots::default(),
            watcher: Watcher::new(welcome.id),
            newest_tick: Tick(0),
            round_trips: None,
        }
    }

    /// Hands one datagram of a snapshot to interpolation and to reconciliation.
    pub fn receive_snapshot(
        &mut self,
        now: Seconds,
        datagram: &Datagram,
        snapshot: &SnapshotPart,
        config: &ClientConfig,
        events: &mut Vec<Event>,
    ) {
        let server_time = self.since_join(snapshot.tick.time());
        let arrival = Seconds::from(datagram.arrival);

        // A reordered snapshot is still good for interpolation, but for nothing else.
        let is_newest = snapshot.tick >= self.newest_tick;
        if is_newest {
            self.newest_tick = snapshot.tick;
            self.rules = snapshot.rules;
            if let Some(hit) = snapshot.hit_taken {
                self.shots.record_hit(now, hit);
            }
            for &(id, body) in &snapshot.entities {
                self.entities.note_newest(id, TimedBody { time: server_time, body });
            }
            self.own.receive(server_time, snapshot, events);
        }
        let update = self.to_update(snapshot, config.velocity);
        self.entities.interpolation.receive(&update, arrival);

        events.push(Event::Snapshot(SnapshotInfo {
            sequence: snapshot.sequence,
            sync_hz: snapshot.sync_hz,
            send: if update.pacing.on_surprise { SendRule::Surprise } else { SendRule::Steady },
            server_time,
            arrival,
            round_trip: self.measure_round_trip(datagram.arrival, snapshot.echo),
            inputs_applied: snapshot.inputs_applied,
            watched: snapshot.body_of(self.watched_id()),
            bytes: datagram_bytes(&datagram.payload),
        }));
    }

    /// The demo has a wire format of its own, so it fills in the library's `Update` itself.
    fn to_update(&self, snapshot: &SnapshotPart, uses_velocity: bool) -> Update<EntityId, Pose> {
        let time = self.since_join(snapshot.tick.time());
        let mut update = Update::new(time, snapshot.pacing().with_tick(TICK));
        // These are still there. They are guessed, or in another part of a crowd's snapshot.
        let left_out = self.entities.ids().filter(|&id| snapshot.leaves_out(id));
        update.paths.extend(left_out.map(|id| (id, Vec::new())));

        for &(id, body) in
            snapshot.entities.iter().filter(|(id, _)| self.entities.get(*id).is_some())
        {
            // A snapshot that was sent on surprise also has every tick since the entity's last.
            let path = snapshot.paths.get(&id).map_or(&[][..], Vec::as_slice);
            let mut samples = Vec::new();
            for (tick, &body) in
                (snapshot.tick.0 - path.len() as u64..).zip(path.iter().chain([&body]))
            {
                let mut sample =
                    TimedBody { time: self.since_join(Tick(tick).time()), body }.sample();
                if tick < snapshot.tick.0 || !uses_velocity {
                    sample.velocity = None;
                }
                samples.push(sample);
            }
            update.paths.insert(id, samples);
        }
        update
    }

    /// The server echoes the time at which the client last sent, plus the time that it held that.
    fn measure_round_trip(&mut self, arrival: Duration, echo: Option<Micros>) -> Option<Seconds> {
        let round_trip = arrival.checked_sub(echo?.into())?.into();
        let arrival = arrival.into();
        self.round_trips
            .get_or_insert_with(|| SlidingWindow::new(ROUND_TRIP_WINDOW, arrival, round_trip))
            .push(arrival, round_trip);
        Some(round_trip)
    }

    /// Takes the true positions that the server sends for red.
    pub fn receive_truth(&mut self, arrival: Seconds, truth: Truth, events: &mut Vec<Event>) {
        let time = self.since_join(truth.tick.time());
        self.red.receive(arrival, time, truth.body, truth.watched);
        events.push(Event::Truth(truth, time));
        if let Some(start) = truth.movement_start
            && truth.tick.since(start.applied) < MOVEMENT_START_TICKS
        {
            events.push(Event::MovementStarted {
                number: start.number,
                arrived: self.since_join(start.arrived.into()),
                applied: self.since_join(start.applied.time()),
            });
        }
    }

    /// Reads and applies the keys for every tick that has begun. Returns whether there was one.
    pub fn run_ticks(
        &mut self,
        now: Duration,
        config: &ClientConfig,
        mut read_input: impl FnMut(Tick) -> Input,
        events: &mut Vec<Event>,
    ) -> bool {
        let read_and_fire = |tick| {
            let mut input = read_input(tick);
            if let Some(Action::Shoot(aim)) = input.action {
                let fired =
                    self.shots.fire(now.into(), aim, &self.entities, self.server_time_at_join);
                input.action = fired.map(Action::Shoot);
            }
            input
        };
        self.own.input_delay_ticks = config.input_delay_ticks;
        self.own.replays = config.reconcile;
        self.own.run_ticks(now, read_and_fire, events)
    }

    /// Works out where green, blue and red are drawn in this frame.
    pub fn update_positions(&mut self, now: Duration, delta_time: Seconds, config: &ClientConfig) {
        self.own.update_positions(now, delta_time, self.rules);

        let now = Seconds::from(now);
        let round_trip = self.round_trips.as_ref().map_or(Seconds::ZERO, SlidingWindow::median);
        self.entities.interpolation.advance(now, config, round_trip, self.rules);
        self.entities.update_positions(delta_time, config.mode, &self.own, self.rules);

        self.red.update_positions(now);

        let is_pressing_keys = self.own.arrows != Arrows::NONE;
        self.watcher.update(now, config.watch, is_pressing_keys, &self.entities);
    }

    /// The entity that is shown in blue and red, and that the figures are about.
    pub fn watched_id(&self) -> EntityId {
        self.watcher.watched
    }

    pub fn watched_entity(&self) -> &Entity {
        self.entities.get(self.watched_id()).unwrap_or(self.entities.me())
    }

    /// The nearest entity that moves, or else the nearest. One that stands still is hit with or
    /// without lag compensation, and so shows nothing.
    pub fn best_target(&self) -> Option<EntityId> {
        let own_position = self.entities.me().blue.shown.position;
        let moving = self.entities.others().filter(|(_, entity)| entity.is_moving());
        nearest(own_position, moving).or(nearest(own_position, self.entities.others()))
    }

    /// The watched entity's red square, once the server has begun to send it.
    pub fn watched_red(&self) -> Option<RenderState> {
        self.red.of(self.watched_id()).map(|red| red.drawn)
    }

    /// What the server's clock shows at `now`, minus `now`. Every client so finds the same instant.
    pub fn server_clock_lead(&self) -> Option<Seconds> {
        Some(Seconds::from(self.server_time_at_join) + self.red.server_time(Seconds::ZERO)?)
    }

    /// The other players, in order of id.
    pub fn other_players(&self) -> impl Iterator<Item = EntityId> {
        self.entities.ids().filter(|&id| id.is_player() && id != self.id)
    }

    /// A server time, counted from the join. It is negative for a time before that.
    fn since_join(&self, server_time: Duration) -> Seconds {
        match server_time.checked_sub(self.server_time_at_join) {
            Some(since) => since.into(),
            None => -Seconds::from(self.server_time_at_join - server_time),
        }
    }
}
