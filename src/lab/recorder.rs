//! Keeping what a player has done since the last reset, to save as a scenario.
//!
//! A recording starts at the first key. Its replay has to join a server first, so every recorded
//! tick is shifted, to put that key a little after the replay's join.

use std::time::Duration;

use super::scenario::{Scenario, Script};
use super::server_motions::recognise_motions;
use super::settings::{Change, Settings};
use crate::client::{Client, Event, Session};
use crate::world::{Action, Arrows, EntityKind, Input, Motion, Position, TICK_HZ, Tick};

/// The stillness between the join and the first key. A longer wait is cut.
const LEAD_IN: Duration = Duration::from_secs(1);
/// The stillness after the last key. A longer wait is cut.
const LEAD_OUT: Duration = Duration::from_secs(2);
/// A run without keys, such as one of bots alone, has no end of its own.
const DURATION_WITHOUT_KEYS: Duration = Duration::from_secs(10);

/// The world at the first key, which is what the replay starts from.
#[derive(Clone, Copy)]
struct StartState {
    spawn: Position,
    bots: u16,
    /// The server's tick minus the client's.
    server_ticks_ahead: i64,
}

impl StartState {
    fn of(session: &Session, now: Duration) -> Self {
        let since_join = session.red.server_time(now.into()).unwrap_or_default();
        let server_seconds = session.server_time_at_join.as_secs_f64() + since_join.0;
        let seconds_ahead = server_seconds - now.as_secs_f64();

        let bots = session.entities.others().filter(|(id, _)| id.kind() == EntityKind::Bot);
        Self {
            spawn: session.own.rule().spawn,
            bots: bots.count() as u16,
            server_ticks_ahead: (seconds_ahead * TICK_HZ as f64).round() as i64,
        }
    }
}

#[derive(Default)]
pub struct Recorder {
    /// `None` if the client had not joined.
    start: Option<StartState>,
    /// The settings at the first key.
    initial_settings: Settings,
    latest_settings: Settings,
    /// Each input that differs from the one before, from the first key on.
    inputs: Vec<(Tick, Input)>,
    /// Each change of a setting after the first key.
    changes: Vec<(Tick, Change)>,
    next_tick: Tick,
    /// A rejoin put the square at its start, which a replay must do before the next key.
    needs_reset: bool,
    pub left_out: LeftOut,
}

/// What a run had, and its scenario cannot hold.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LeftOut {
    pub other_players: bool,
    /// One that another's server plays from a file.
    pub server_motion: bool,
}

impl Recorder {
    /// Like `on_frame`, on another's server, whose motions need not be those of `settings`.
    pub fn on_guest_frame(&mut self, client: &Client, settings: &Settings, phase: i64) {
        let mut motion: Vec<Motion> = Vec::new();
        if let Some(session) = client.session() {
            match recognise_motions(session, &settings.motion, phase) {
                Some(motions) => motion = motions,
                None => self.left_out.server_motion = true,
            }
        }
        self.on_frame(client, &Settings { motion, ..settings.clone() });
    }

    /// Call after every frame of the client.
    pub fn on_frame(&mut self, client: &Client, settings: &Settings) {
        if !self.has_started() {
            self.initial_settings.clone_from(settings);
            self.start = client.session().map(|session| StartState::of(session, client.now()));
        }
        if let Some(session) = client.session() {
            self.left_out.other_players |= session.entities.others().any(|(id, _)| id.is_player());
        }
        for event in client.events() {
            match *event {
                Event::Joined { .. } => self.needs_reset = self.has_started(),
                Event::InputRead { tick, input, .. } => self.record(tick, input, settings),
                _ => {}
            }
        }
    }

    /// Records one tick. A reset throws away all that came before it.
    pub fn record(&mut self, tick: Tick, mut input: Input, settings: &Settings) {
        if input.action == Some(Action::Reset) {
            *self = Self { start: self.start, ..Self::default() };
            input.action = None;
        }
        self.record_settings(tick, settings);

        if tick > self.next_tick {
            // The ticks that a blocked window missed were played as idle.
            self.record_input(self.next_tick, Input::default());
        }
        if self.needs_reset && input != Input::default() {
            self.needs_reset = false;
            self.record_input(tick, Input { action: Some(Action::Reset), ..input });
        }
        self.record_input(tick, input);
        self.next_tick = tick.next();
    }

    /// Whether the first key has been pressed.
    fn has_started(&self) -> bool {
        !self.inputs.is_empty()
    }

    fn record_settings(&mut self, tick: Tick, settings: &Settings) {
        if !self.has_started() {
            self.initial_settings.clone_from(settings);
        } else if *settings != self.latest_settings {
            let changes = settings.changes_from(&self.latest_settings);
            self.changes.extend(changes.into_iter().map(|change| (tick, change)));
        }
        self.latest_settings.clone_from(settings);
    }

    fn record_input(&mut self, tick: Tick, input: Input) {
        let (_, previous) = self.inputs.last().copied().unwrap_or_default();
        if input.action.is_some() || input != previous {
            self.inputs.push((tick, input));
        }
    }

    /// The run so far, with the seed, trace and panes of `live`.
    pub fn scenario(&self, live: &Scenario) -> Scenario {
        let start_if_not_joined =
            StartState { spawn: live.start, bots: live.bots, server_ticks_ahead: 0 };
        let start = self.start.unwrap_or(start_if_not_joined);
        let mut scenario = Scenario {
            seed: live.seed,
            trace: live.trace.clone(),
            position_options: live.position_options.clone(),
            panes: live.panes.clone(),
            start: start.spawn,
            bots: start.bots,
            phase: live.phase,
            are_bots_parked: live.are_bots_parked,
            settings: self.initial_settings.clone(),
            ..Scenario::default()
        };
        let Some(&(first_recorded, _)) = self.inputs.first() else {
            return Scenario { duration: Some(DURATION_WITHOUT_KEYS), ..scenario };
        };

        // Keys before the join do nothing, so the replay's first key waits for it.
        let first_replayed = Tick::at(scenario.time_to_join() + LEAD_IN);
        let replayed = |recorded: Tick| Tick(first_replayed.0 + recorded.0 - first_recorded.0);
        scenario.script = self.script(replayed);
        let mut end = scenario.script.length();
        for (tick, change) in &self.changes {
            scenario.changes.push((replayed(*tick).time(), change.clone()));
            end = end.max(replayed(*tick));
        }
        scenario.duration = Some(end.time() + LEAD_OUT);

        // At that key, the bots and the motions must be where the player saw them.
        if !live.are_bots_parked && (scenario.bots > 0 || scenario.ever_has_motion()) {
            scenario.phase += start.server_ticks_ahead + first_recorded.since(first_replayed);
        }
        scenario
    }

    /// `replayed` turns a tick of the recording into a tick of its replay.
    fn script(&self, replayed: impl Fn(Tick) -> Tick) -> Script {
        let mut script = Script::default();
        let mut held = Arrows::NONE;
        for &(tick, input) in &self.inputs {
            script.hold_until(replayed(tick), held);
            if let Some(action) = input.action {
                script.add_action(action);
            }
            held = input.arrows;
        }
        if held != Arrows::NONE {
            script.hold_until(replayed(self.next_tick), held);
        }
        script
    }
}
