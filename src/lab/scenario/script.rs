//! A key script: the input for every tick of a run.

use crate::world::{Action, Aim, Arrows, Input, Tick};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// In order. Each lasts until the next, and the last until the script's end.
    holds: Vec<Hold>,
    /// In order, and at most one a tick.
    actions: Vec<TimedAction>,
    length: Tick,
}

/// A stretch of ticks with the same arrows down.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Hold {
    start: Tick,
    arrows: Arrows,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct TimedAction {
    tick: Tick,
    action: Action,
}

impl Script {
    pub fn input_at(&self, tick: Tick) -> Input {
        Input { arrows: self.arrows_at(tick), action: self.action_at(tick) }
    }

    fn arrows_at(&self, tick: Tick) -> Arrows {
        if tick >= self.length {
            return Arrows::NONE;
        }
        let holds_begun = self.holds.partition_point(|hold| hold.start <= tick);
        match self.holds[..holds_begun].last() {
            Some(hold) => hold.arrows,
            None => Arrows::NONE,
        }
    }

    fn action_at(&self, tick: Tick) -> Option<Action> {
        let index = self.actions.binary_search_by_key(&tick, |timed| timed.tick).ok()?;
        Some(self.actions[index].action)
    }

    /// What each shot aims at.
    pub fn aims(&self) -> impl Iterator<Item = Aim> {
        self.actions.iter().filter_map(|timed| match timed.action {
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
        let mut ticks = vec![self.length];
        ticks.extend(self.holds.iter().map(|hold| hold.start));
        ticks.extend(self.actions.iter().map(|timed| timed.tick));
        ticks.sort_unstable();
        ticks.dedup();
        ticks
    }

    /// Extends the script to `end`, with these arrows down.
    pub fn hold_until(&mut self, end: Tick, arrows: Arrows) {
        if end <= self.length {
            return;
        }
        let continues_last_hold = self.holds.last().is_some_and(|last| last.arrows == arrows);
        if !continues_last_hold {
            self.holds.push(Hold { start: self.length, arrows });
        }
        self.length = end;
    }

    /// Adds an action at the script's end. An input carries one action, so a second waits a tick.
    pub fn add_action(&mut self, action: Action) {
        if action == Action::Reset {
            // A reset replaces the shoves and resets that are waiting. It would undo them anyway,
            // and if it waited behind them, it would undo a step of the next hold as well.
            self.actions.retain(|timed| {
                let is_waiting = timed.tick >= self.length;
                !is_waiting || matches!(timed.action, Action::Shoot(_))
            });
        }
        let tick = match self.actions.last() {
            Some(last) => last.tick.next().max(self.length),
            None => self.length,
        };
        self.actions.push(TimedAction { tick, action });
    }
}
