//! A key script: the input for every tick of a run.

use std::collections::{BTreeMap, BTreeSet};

use crate::world::{Action, Aim, Arrows, Input, Tick};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// By when each begins. It lasts until the next, and the last until the script's end.
    holds: BTreeMap<Tick, Arrows>,
    actions: BTreeMap<Tick, Action>,
    length: Tick,
}

impl Script {
    pub fn input_at(&self, tick: Tick) -> Input {
        let hold = if tick < self.length { self.holds.range(..=tick).next_back() } else { None };
        Input {
            arrows: hold.map_or(Arrows::NONE, |(_, &arrows)| arrows),
            action: self.actions.get(&tick).copied(),
        }
    }

    /// What each shot aims at.
    pub fn aims(&self) -> impl Iterator<Item = Aim> {
        self.actions.values().filter_map(|&action| match action {
            Action::Shoot(aim) => Some(aim),
            _ => None,
        })
    }

    /// The tick at which the last hold ends.
    pub fn length(&self) -> Tick {
        self.length
    }

    pub fn is_empty(&self) -> bool {
        self.holds.is_empty() && self.actions.is_empty()
    }

    /// Every tick at which a hold begins or an action happens, and the script's end, in order.
    pub(super) fn event_ticks(&self) -> Vec<Tick> {
        let ticks = self.holds.keys().chain(self.actions.keys()).chain([&self.length]);
        BTreeSet::from_iter(ticks.copied()).into_iter().collect()
    }

    /// Extends the script to `end`, with these arrows down.
    pub fn hold_until(&mut self, end: Tick, arrows: Arrows) {
        if end <= self.length {
            return;
        }
        if self.holds.values().next_back() != Some(&arrows) {
            self.holds.insert(self.length, arrows);
        }
        self.length = end;
    }

    /// Adds an action at the script's end. An input carries one action, so a second waits a tick.
    pub fn add_action(&mut self, action: Action) {
        if action == Action::Reset {
            // A reset replaces the shoves and resets that are waiting. It would undo them anyway,
            // and if it waited behind them, it would undo a step of the next hold as well.
            self.actions
                .retain(|&tick, action| tick < self.length || matches!(action, Action::Shoot(_)));
        }
        let free = self.actions.keys().next_back().map_or(Tick(0), |last| last.next());
        self.actions.insert(free.max(self.length), action);
    }
}
