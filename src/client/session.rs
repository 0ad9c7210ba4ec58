//! Everything that a client knows during one stay on a server. A rejoin starts a new one.

use std::collections::BTreeMap;
use std::time::Duration;

use glam::Vec2;

use super::clocks::Clocks;
use super::entity::Entity;
use super::input_log::InputLog;
use super::link_meter::LinkMeter;
use super::local::Local;
use super::motion_meter::{MotionMeter, steady_speed};
use super::predict::Prediction;
use super::truth::Truth;
use super::{Mode, PerMode, Tuning};
use crate::protocol::{SnapshotPart, Welcome, sync_interval};
use crate::smoothing::{Drawn, Seconds, Snapshot};
use crate::world::{Arrows, Body, EntityId, Input, TICK_HZ, Tick};

/// More than any server has, and a bound on what a false one can make a client hold.
const MOST_ENTITIES: usize = 2048;
const TICK: Seconds = Seconds(1.0 / TICK_HZ as f64);
/// Once one's own square has rested this long, wobble is measured on `bot1` instead.
const LONG_REST: Seconds = Seconds(3.0);

pub struct Session {
    pub id: EntityId,
    /// Server times count from the join, so a server's age cannot cost precision.
    epoch: Duration,
    newest_tick: Tick,
    pub inputs: InputLog,
    pub arrows: Arrows,
    pub local: Local,
    pub green: Vec2,
    /// When green's step last changed, and so how long it has run straight or rested.
    last_turn: Seconds,
    pub prediction: Prediction,
    pub truth: Truth,
    pub clocks: Clocks,
    pub me: Entity,
    pub others: BTreeMap<EntityId, Entity>,
    mode: Mode,
    pub link: LinkMeter,
    pub motion: PerMode<MotionMeter>,
}

fn snapshot_of(time: Seconds, body: Body) -> Snapshot {
    let (position, velocity) = (body.position.units(), body.velocity.units_per_second());
    Snapshot { time, position, velocity, teleports: body.teleports }
}

impl Session {
    pub fn new(now: Duration, arrival: Seconds, welcome: Welcome, tuning: Tuning) -> Self {
        let first = snapshot_of(Seconds::ZERO, Body::at(welcome.home));
        Self {
            id: welcome.id,
            epoch: welcome.server_time.into(),
            newest_tick: Tick(0),
            inputs: InputLog::new(now),
            arrows: Arrows::NONE,
            local: Local::new(welcome.home),
            green: first.position,
            last_turn: arrival - LONG_REST,
            prediction: Prediction::new(welcome.home),
            truth: Truth::new(first),
            clocks: Clocks::new(first.time, arrival, sync_interval(tuning.sync_hz).into()),
            me: Entity::new(now.into(), first),
            others: BTreeMap::new(),
            mode: tuning.mode,
            link: LinkMeter::new(arrival),
            motion: PerMode::default(),
        }
    }

    /// Whether any tick's keys have been read since the join.
    pub fn has_played(&self) -> bool {
        self.link.bytes_up.whole_run.count > 0
    }

    pub fn receive_truth(&mut self, arrival: Seconds, tick: Tick, body: Body) {
        self.truth.receive(arrival, snapshot_of(self.server_time(tick), body));
    }

    pub fn receive_snapshot(&mut self, now: Seconds, arrival: Seconds, part: &SnapshotPart) {
        let time = self.server_time(part.tick);
        if self.link.record(part.sequence, time, arrival) {
            self.clocks.observe(time, arrival, sync_interval(part.sync_hz).into());
            let trip = part.echo.map(|echo| arrival - Duration::from(echo).into());
            if let Some(trip) = trip.filter(|&trip| trip >= Seconds::ZERO) {
                self.link.round_trip_ms.push(arrival, trip.ms());
            }
        }

        // Only the newest word decides who is here, or an overtaken one would raise the dead.
        let is_newest = part.tick >= self.newest_tick;
        if is_newest {
            self.newest_tick = part.tick;
            self.others.retain(|id, _| !part.covers.contains(id) || part.lists(*id));
        }
        for &(id, body) in &part.entities {
            let snapshot = snapshot_of(time, body);
            if id == self.id {
                if time > self.me.track.newest().time {
                    self.inputs.acknowledge(part.next_input);
                    self.prediction.reconcile(body, self.inputs.pending());
                }
                self.me.receive(now, snapshot);
            } else if let Some(entity) = self.others.get_mut(&id) {
                entity.receive(now, snapshot);
            } else if is_newest && self.others.len() < MOST_ENTITIES {
                self.others.insert(id, Entity::new(now, snapshot));
            }
        }
    }

    /// Reads the keys for every tick that has begun, and says whether there was one.
    pub fn play_inputs(&mut self, now: Duration, controls: &mut impl FnMut(Tick) -> Input) -> bool {
        let mut has_played = false;
        while let Some((tick, input)) = self.inputs.sample(now, controls) {
            let (last_step, rest) = (self.local.last_step, self.prediction.body().position.units());
            self.local.step(input);
            self.prediction.step(input);
            if self.local.last_step != last_step {
                self.last_turn = tick.time().into();
                if last_step == Vec2::ZERO && self.prediction.body().position.units() != rest {
                    for mode in Mode::ALL {
                        self.motion[mode].press(self.last_turn, self.me.drawn[mode], rest);
                    }
                }
            }
            (self.arrows, has_played) = (input.arrows, true);
        }
        has_played
    }

    pub fn draw(&mut self, clock_time: Duration, frame: Seconds, tuning: Tuning) {
        let now = Seconds::from(clock_time);
        if tuning.mode != self.mode {
            self.mode = tuning.mode;
            self.others
                .values_mut()
                .chain([&mut self.me])
                .for_each(|entity| entity.hand_over_to(tuning.mode));
        }
        let round_trip = Seconds::from_ms(self.link.round_trip_ms.recent().mean().unwrap_or(0.0));
        self.clocks.advance(now, tuning.buffer, round_trip);
        self.truth.draw(now);

        let progress = self.inputs.progress(clock_time);
        self.green = self.local.position(progress);
        let ticks_ahead = self.inputs.pending().len() as f64 - 1.0 + f64::from(progress);
        let predicted = Drawn {
            position: self.prediction.draw(frame, progress),
            time: self.me.track.newest().time + TICK * ticks_ahead,
            blend: Some(progress),
            guessing: false,
            teleports: self.prediction.body().teleports,
        };

        let rests = self.local.last_step == Vec2::ZERO && now - self.last_turn >= LONG_REST;
        let watched = Some(EntityId::bot(1)).filter(|_| rests);
        let before = self.entity(watched).drawn;
        self.me.draw(frame, self.clocks.times, self.mode, Some(predicted));
        for entity in self.others.values_mut() {
            entity.draw(frame, self.clocks.times, self.mode, None);
        }
        for mode in Mode::ALL {
            self.measure(now, frame, tuning, mode, watched, before[mode]);
        }
    }

    fn measure(
        &mut self,
        now: Seconds,
        frame: Seconds,
        tuning: Tuning,
        mode: Mode,
        watched: Option<EntityId>,
        before: Drawn,
    ) {
        let entity = self.entity(watched);
        let after = entity.drawn[mode];
        let true_speed = if mode == Mode::Predict && watched.is_none() {
            let speed = self.local.last_step.length() / TICK.0 as f32;
            Some(speed).filter(|&speed| speed > 0.0 && now - self.last_turn > frame + TICK)
        } else {
            // A start or a turn blurs a whole interval on either side of it.
            let margin = Seconds::from(sync_interval(tuning.sync_hz));
            steady_speed(&entity.track, before.time - margin, after.time + margin)
        };
        let (meter, blue) = (&mut self.motion[mode], self.me.drawn[mode]);
        if let Some(speed) = true_speed {
            meter.measure_speed(frame, before, after, speed);
        }
        if let Some(server_time) = self.truth.server_time(now) {
            meter.behind_ms.push(now, (server_time - blue.time).ms());
        }
        meter.watch_for_answer(now, blue);
    }

    /// Another entity if it is here, or else one's own.
    fn entity(&self, other: Option<EntityId>) -> &Entity {
        other.and_then(|id| self.others.get(&id)).unwrap_or(&self.me)
    }

    fn server_time(&self, tick: Tick) -> Seconds {
        match tick.time().checked_sub(self.epoch) {
            Some(since) => since.into(),
            None => -Seconds::from(self.epoch - tick.time()),
        }
    }
}
