//! The parts of one stay on a server, and what passes between them. A rejoin starts a new one.

use std::time::Duration;

use super::attention::Attention;
use super::entities::{Entities, Entity};
use super::own_square::OwnSquare;
use super::smoother::Setup;
use super::truth::Truth;
use super::{ClientConfig, Event, Look, Receipt};
use crate::protocol::{Arrival, SnapshotPart, Welcome, datagram_bytes, sync_interval};
use crate::smoothing::{Recent, Seconds};
use crate::world::{Arrows, Body, EntityId, Stamped, Tick};

/// Short, so that `extrapolate` soon follows a change of route.
const ROUND_TRIP_WINDOW: Seconds = Seconds(1.0);

pub struct Session {
    pub id: EntityId,
    /// Server times count from the join, so a server's age cannot cost precision.
    pub epoch: Duration,
    pub own: OwnSquare,
    pub entities: Entities,
    pub truth: Truth,
    pub attention: Attention,
    newest_tick: Tick,
    round_trips: Option<Recent>,
}

impl Session {
    pub fn new(now: Duration, arrival: Seconds, welcome: Welcome, config: &ClientConfig) -> Self {
        let (id, first) =
            (welcome.id, Stamped { time: Seconds::ZERO, body: Body::at(welcome.home) });
        let setup = Setup { buffer: config.buffer, round_trip: Seconds::ZERO };
        let mut entities = Entities::new(id, config.running, &setup);
        entities.observe(first.time, arrival, sync_interval(config.sync_hz).into());
        entities.receive(id, first, true);
        Self {
            id,
            epoch: welcome.server_time.into(),
            own: OwnSquare::new(now, welcome.home),
            entities,
            truth: Truth::new(id, first),
            attention: Attention::new(id),
            newest_tick: Tick(0),
            round_trips: None,
        }
    }

    pub fn receive_truth(
        &mut self,
        arrival: Seconds,
        tick: Tick,
        id: EntityId,
        body: Body,
    ) -> Event {
        let stamped = Stamped { time: self.server_time(tick), body };
        self.truth.receive(arrival, id, stamped);
        Event::Truth(id, stamped)
    }

    pub fn receive_snapshot(
        &mut self,
        now: Seconds,
        arrival: &Arrival,
        part: &SnapshotPart,
    ) -> Event {
        let (server_time, came) = (self.server_time(part.tick), Seconds::from(arrival.time));
        self.entities.observe(server_time, came, sync_interval(part.sync_hz).into());
        let round_trip =
            part.echo.and_then(|echo| arrival.time.checked_sub(echo.into())).map(Seconds::from);
        if let Some(trip) = round_trip {
            self.round_trips
                .get_or_insert_with(|| Recent::new(ROUND_TRIP_WINDOW, came, trip))
                .push(came, trip);
        }

        // Only the newest word decides who is here, or an overtaken one would raise the dead.
        let is_newest = part.tick >= self.newest_tick;
        if is_newest {
            self.newest_tick = part.tick;
            self.entities.remove_where(|id| part.covers.contains(&id) && !part.lists(id));
        }
        for &(id, body) in &part.entities {
            self.entities.receive(id, Stamped { time: server_time, body }, is_newest);
            if id == self.id {
                self.own.reconcile(now, server_time, body, part.next_input.0);
            }
        }
        Event::Snapshot(Receipt {
            sequence: part.sequence,
            server_time,
            arrival: came,
            round_trip,
            inputs_applied: part.next_input.0,
            bytes: datagram_bytes(&arrival.payload),
        })
    }

    pub fn draw(&mut self, now: Duration, frame: Seconds, config: &ClientConfig) {
        let predicted = self.own.draw(now, frame, self.entities.me().newest.time);
        let round_trip = self.round_trips.as_ref().map_or(Seconds::ZERO, Recent::median);
        let setup = Setup { buffer: config.buffer, round_trip };
        self.entities.draw(now.into(), frame, &setup, config.mode, predicted);
        self.truth.draw(now.into());
        self.attention.update(
            now.into(),
            config.watch,
            self.id,
            self.own.arrows != Arrows::NONE,
            &self.entities,
        );
    }

    /// The watched entity and, once the server has told of it, its red.
    pub fn watched(&self) -> (&Entity, Option<Look>) {
        let id = self.attention.subject;
        (
            self.entities.get(id).unwrap_or(self.entities.me()),
            self.truth.of(id).map(|red| red.drawn),
        )
    }

    fn server_time(&self, tick: Tick) -> Seconds {
        match tick.time().checked_sub(self.epoch) {
            Some(since) => since.into(),
            None => -Seconds::from(self.epoch - tick.time()),
        }
    }
}
