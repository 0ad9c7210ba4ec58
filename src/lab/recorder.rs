//! Keeping what a player has done since the last reset, to save as a scenario.

use std::time::Duration;

use super::Simulation;
use crate::client::{Client, Event};
use crate::lab::scenario::Scenario;
use crate::lab::settings::Settings;
use crate::world::{Action, Arrows, EntityKind, Input, Position, TICK_HZ, Tick};

/// Stillness kept after the join and after the last key. A longer wait at either end is cut.
const LEAD_IN: Duration = Duration::from_secs(1);
const LEAD_OUT: Duration = Duration::from_secs(2);
/// A run without keys, such as one of bots alone, has no end of its own.
const LENGTH_WITHOUT_KEYS: Duration = Duration::from_secs(10);
const LONGEST_JOIN: Duration = Duration::from_secs(30);

/// What the run starts from: the state of things at its first key.
#[derive(Clone)]
struct Opening {
    spawn: Position,
    bots: u16,
    /// The server's tick minus the client's.
    server_lead: i64,
}

#[derive(Default)]
pub struct Recorder {
    opening: Option<Opening>,
    initial: Settings,
    /// Each tick at which the input differs from the one before, from the first key on.
    inputs: Vec<(Tick, Input)>,
    changes: Vec<(Tick, Settings)>,
    next_tick: Tick,
    /// A rejoin put the square at its start, which a replay must do before the next key.
    has_rejoined: bool,
}

impl Recorder {
    /// Call after every frame of the client.
    pub fn watch(&mut self, client: &Client, settings: &Settings) {
        if self.inputs.is_empty() {
            self.initial.clone_from(settings);
            self.opening = client.session().map(|session| {
                let server_now = session.red.server_time(client.now().into()).unwrap_or_default();
                let lead = session.server_time_at_join.as_secs_f64() + server_now.0
                    - client.now().as_secs_f64();
                let bots = session
                    .entities
                    .others()
                    .filter(|(id, _)| id.kind() == EntityKind::Bot)
                    .count() as u16;
                Opening {
                    spawn: session.own.rule().spawn,
                    bots,
                    server_lead: (lead * TICK_HZ as f64).round() as i64,
                }
            });
        }
        for event in client.events() {
            match *event {
                Event::Joined { .. } => self.has_rejoined = !self.inputs.is_empty(),
                Event::InputRead { tick, input, .. } => self.record(tick, input, settings),
                _ => {}
            }
        }
    }

    pub fn record(&mut self, tick: Tick, mut input: Input, settings: &Settings) {
        if input.action == Some(Action::Reset) {
            *self = Self { opening: self.opening.take(), ..Self::default() };
            input.action = None;
        }
        if self.inputs.is_empty() {
            self.initial.clone_from(settings);
        } else if settings != self.changes.last().map_or(&self.initial, |change| &change.1) {
            self.changes.push((tick, settings.clone()));
        }
        if tick > self.next_tick {
            // The ticks that a blocked window missed were played as idle.
            self.note(self.next_tick, Input::default());
        }
        if input != Input::default() && std::mem::take(&mut self.has_rejoined) {
            self.note(tick, Input { action: Some(Action::Reset), ..input });
        }
        self.note(tick, input);
        self.next_tick = tick.next();
    }

    fn note(&mut self, tick: Tick, input: Input) {
        if input.action.is_some()
            || input != self.inputs.last().map_or(Input::default(), |last| last.1)
        {
            self.inputs.push((tick, input));
        }
    }

    /// The run so far, with the seed, trace and panes of `live`.
    pub fn scenario(&self, live: &Scenario) -> Scenario {
        let mut scenario = live.blank();
        let opening = self.opening.clone().unwrap_or(Opening {
            spawn: live.start,
            bots: live.bots,
            server_lead: 0,
        });
        (scenario.start, scenario.bots, scenario.settings) =
            (opening.spawn, opening.bots, self.initial.clone());
        let Some(&(first, _)) = self.inputs.first() else {
            scenario.duration = Some(LENGTH_WITHOUT_KEYS);
            return scenario;
        };

        // Keys before the join do nothing, and a replay has to join first.
        let lead = Tick::at(time_to_join(&scenario) + LEAD_IN);
        let replayed = |tick: Tick| Tick(lead.0 + tick.0 - first.0);
        if scenario.bots > 0
            || scenario.has_motion()
            || !self.changes.iter().all(|change| change.1.motion.is_empty())
        {
            scenario.phase = live.phase + opening.server_lead + first.since(lead);
        }
        let mut held = Arrows::NONE;
        for &(tick, input) in &self.inputs {
            scenario.script.hold_until(replayed(tick), held);
            input.action.into_iter().for_each(|action| scenario.script.act(action));
            held = input.arrows;
        }
        if held != Arrows::NONE {
            scenario.script.hold_until(replayed(self.next_tick), held);
        }

        let mut settings = &self.initial;
        let mut end = scenario.script.length().time();
        for (tick, changed) in &self.changes {
            let at = replayed(*tick).time();
            scenario
                .changes
                .extend(changed.changes_from(settings).into_iter().map(|change| (at, change)));
            (settings, end) = (changed, end.max(at));
        }
        scenario.duration = Some(end + LEAD_OUT);
        scenario
    }
}

fn time_to_join(scenario: &Scenario) -> Duration {
    let mut simulation = Simulation::new(scenario.clone(), TICK_HZ as u32);
    while simulation.client.session().is_none() && simulation.now() < LONGEST_JOIN {
        simulation.step();
    }
    simulation.now()
}
