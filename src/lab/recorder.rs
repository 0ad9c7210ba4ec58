//! Keeping what a player has done since the last reset, to save as a scenario.

use std::time::Duration;

use super::Simulation;
use crate::scenario::{Scenario, Settings};
use crate::world::{Action, Arrows, Input, Position, TICK_HZ, Tick};

/// Stillness kept after the join and after the last key. A longer wait at either end is cut.
const LEAD_IN: Duration = Duration::from_secs(1);
const LEAD_OUT: Duration = Duration::from_secs(2);
/// A run without keys, such as one of bots alone, has no end of its own.
const LENGTH_WITHOUT_KEYS: Duration = Duration::from_secs(10);
const LONGEST_JOIN: Duration = Duration::from_secs(30);

pub struct Recorder {
    /// The settings as of the first key.
    initial: Settings,
    /// Each tick at which the input differs from the one before, from the first key on.
    inputs: Vec<(Tick, Input)>,
    changes: Vec<(Tick, Settings)>,
    next_tick: Tick,
}

impl Recorder {
    pub fn new(settings: &Settings) -> Self {
        Self {
            initial: settings.clone(),
            inputs: Vec::new(),
            changes: Vec::new(),
            next_tick: Tick(0),
        }
    }

    pub fn record(&mut self, tick: Tick, mut input: Input, settings: &Settings) {
        if input.action == Some(Action::Reset) {
            *self = Self::new(settings);
            input.action = None;
        }
        if self.inputs.is_empty() {
            self.initial = settings.clone();
        } else if settings != self.changes.last().map_or(&self.initial, |change| &change.1) {
            self.changes.push((tick, settings.clone()));
        }
        if tick > self.next_tick {
            // The ticks that a blocked window missed were played as idle.
            self.note(self.next_tick, Input::default());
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

    /// The run so far, with the seed, bots and trace of `live`, for a player who starts at `home`.
    pub fn scenario(&self, live: &Scenario, home: Position) -> Scenario {
        let mut scenario = live.blank();
        (scenario.start, scenario.settings) = (home, self.initial.clone());
        let Some(&(first, _)) = self.inputs.first() else {
            scenario.duration = Some(LENGTH_WITHOUT_KEYS);
            return scenario;
        };

        // Keys before the join do nothing, and a replay has to join first.
        let lead = Tick::at(time_to_join(&scenario) + LEAD_IN);
        let replayed = |tick: Tick| Tick(lead.0 + tick.0 - first.0);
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
