//! The parts of one stay on a server, and what passes between them. A rejoin starts a new one.

use std::time::Duration;

use super::attention::Attention;
use super::entities::{Entities, Entity};
use super::own_square::OwnSquare;
use super::shots::Shots;
use super::smoother::Setup;
use super::truth::Truth;
use super::{ClientConfig, Event, Look, Receipt};
use crate::protocol::{self, Arrival, SnapshotPart, Welcome, datagram_bytes, sync_interval};
use crate::smoothing::{Recent, Seconds};
use crate::world::{Action, Arrows, Body, EntityId, Input, Rules, Stamped, Tick};

/// Short, so that `extrapolate` soon follows a change of route.
const ROUND_TRIP_WINDOW: Seconds = Seconds(1.0);

pub struct Session {
    pub id: EntityId,
    /// Server times count from the join, so a server's age cannot cost precision.
    pub epoch: Duration,
    pub rules: Rules,
    pub own: OwnSquare,
    pub shots: Shots,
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
            own: OwnSquare::new(now, welcome),
            shots: Shots::default(),
            rules: welcome.rules,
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
        truth: protocol::Truth,
        events: &mut Vec<Event>,
    ) {
        for (id, body) in [(self.id, truth.body)].into_iter().chain(truth.watched) {
            let stamped = Stamped { time: self.server_time(truth.tick.time()), body };
            self.truth.receive(arrival, id, stamped);
            events.push(Event::Truth(id, stamped));
        }
        // Only while it is news: a few ticks, in case one of these is lost.
        events.extend(truth.start.filter(|start| truth.tick.since(start.applied) < 3).map(
            |start| Event::Started {
                number: start.number.0,
                arrived: self.server_time(start.arrived.into()),
                applied: self.server_time(start.applied.time()),
            },
        ));
    }

    pub fn receive_snapshot(
        &mut self,
        now: Seconds,
        arrival: &Arrival,
        part: &SnapshotPart,
    ) -> Event {
        let (server_time, came) = (self.server_time(part.tick.time()), Seconds::from(arrival.time));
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
            (self.newest_tick, self.rules) = (part.tick, part.rules);
            part.wound.into_iter().for_each(|wound| self.shots.suffer(now, wound));
            self.entities.remove_where(|id| part.covers.contains(&id) && !part.lists(id));
        }
        for &(id, body) in &part.entities {
            self.entities.receive(id, Stamped { time: server_time, body }, is_newest);
        }
        if let Some(body) = part.own_body(self.id).filter(|_| is_newest) {
            self.own.follow_rule(part.rules.movement, body, part.next_input.0);
            self.own.reconcile(now, Stamped { time: server_time, body }, part.next_input.0);
        }
        Event::Snapshot(Receipt {
            sequence: part.sequence,
            server_time,
            arrival: came,
            round_trip,
            inputs_applied: part.next_input.0,
            watched: part.body_of(self.attention.subject),
            bytes: datagram_bytes(&arrival.payload),
        })
    }

    /// Reads the keys for every tick that has begun, and says whether there was one.
    pub fn play(
        &mut self,
        now: Duration,
        mut controls: impl FnMut(Tick) -> Input,
        events: &mut Vec<Event>,
    ) -> bool {
        let aimed = |tick| match controls(tick) {
            Input { arrows, action: Some(Action::Shoot(aim)) } => Input {
                arrows,
                action: self
                    .shots
                    .fire(now.into(), aim, &self.entities, self.epoch)
                    .map(Action::Shoot),
            },
            input => input,
        };
        self.own.play(now, aimed, |event| events.push(event))
    }

    pub fn draw(&mut self, now: Duration, frame: Seconds, config: &ClientConfig) {
        self.own.prediction.config.replays = config.reconcile;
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

    fn server_time(&self, time: Duration) -> Seconds {
        match time.checked_sub(self.epoch) {
            Some(since) => since.into(),
            None => -Seconds::from(self.epoch - time),
        }
    }
}
