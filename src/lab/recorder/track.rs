//! `Track`: one player's keys and settings, tick by tick on its own clock.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::client::{Client, Event};
use crate::lab::settings::{Change, Settings};
use crate::world::{Action, Aim, Body, EntityId, Input, Position, Tick, fits_on_field};

/// Hours of play. It bounds what another window can make this one hold.
const MAX_ENTRIES: usize = 100_000;
/// Each shared screen repeats this many, in case some are lost on the way.
const SHARED_ENTRIES: usize = 4;

/// An input that differs from the one before, or a new place at which the square rests.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Entry {
    pub tick: Tick,
    pub input: Input,
    /// The square as the input found it. A replay can begin wherever that is at rest.
    pub before: Body,
}

impl Entry {
    /// One that came from another window may not be.
    fn is_on_field(&self) -> bool {
        let aims_at_field = match self.input.action {
            Some(Action::Shoot(Aim::Point(aim))) => aim.is_on_field(),
            _ => true,
        };
        aims_at_field && fits_on_field(self.before.position.units())
    }
}

/// The newest part of a track, as one window tells another.
#[derive(Serialize, Deserialize)]
pub struct SharedKeys {
    spawn: Position,
    entries: Vec<Entry>,
    next_tick: Tick,
}

#[derive(Default)]
pub struct Track {
    pub id: EntityId,
    pub spawn: Option<Position>,
    pub entries: VecDeque<Entry>,
    /// The first tick whose keys are not known.
    pub next_tick: Tick,
    pub last_reset: Tick,
    /// The recorder's tick, minus this player's.
    pub ticks_behind: i64,
    /// The settings before the first of `changes`, and after the last.
    first_settings: Settings,
    last_settings: Settings,
    pub changes: VecDeque<(Tick, Change)>,
    /// A rejoin puts the square back at its spawn point, as a reset does.
    has_rejoined: bool,
}

impl Track {
    /// Call after every frame of the client.
    pub fn on_frame(&mut self, client: &Client, settings: &Settings) {
        self.record_settings(settings);
        let Some(session) = client.session() else { return };
        self.id = session.id;
        self.spawn = Some(session.own.rule().spawn);

        for event in client.events() {
            match *event {
                Event::Joined { .. } => self.has_rejoined = !self.entries.is_empty(),
                Event::InputRead { tick, input, before, .. } => self.record(tick, input, before),
                _ => {}
            }
        }
    }

    pub fn record(&mut self, tick: Tick, mut input: Input, mut before: Body) {
        if tick > self.next_tick
            && let Some(&last) = self.entries.back()
            && last.input != Input::default()
        {
            // The ticks that a blocked window missed were played as idle.
            self.push(Entry { tick: self.next_tick, input: Input::default(), before });
        }
        self.next_tick = tick.next();

        if input.action == Some(Action::Reset) {
            self.last_reset = tick;
            before = self.spawn.map_or(before, Body::at);
        }
        if std::mem::take(&mut self.has_rejoined) {
            input.action = Some(Action::Reset);
        }
        let is_new =
            |last: &Entry| input != last.input || (before.is_at_rest() && before != last.before);
        if input.action.is_some() || self.entries.back().is_none_or(is_new) {
            self.push(Entry { tick, input, before });
        }
    }

    fn push(&mut self, entry: Entry) {
        if self.entries.len() == MAX_ENTRIES {
            self.entries.pop_front();
        }
        self.entries.push_back(entry);
    }

    /// They hold from the next tick on.
    pub fn record_settings(&mut self, settings: &Settings) {
        if *settings == self.last_settings {
            return;
        }
        for change in settings.changes_from(&self.last_settings) {
            if self.changes.len() == MAX_ENTRIES
                && let Some((_, oldest)) = self.changes.pop_front()
            {
                self.first_settings.apply(&oldest);
            }
            self.changes.push_back((self.next_tick, change));
        }
        self.last_settings.clone_from(settings);
    }

    pub fn share(&self) -> Option<SharedKeys> {
        let first = self.entries.len().saturating_sub(SHARED_ENTRIES);
        let entries = self.entries.range(first..).copied().collect();
        Some(SharedKeys { spawn: self.spawn?, entries, next_tick: self.next_tick })
    }

    /// Takes what is new, and could be true of a window whose clock is at the tick `now`.
    pub fn receive(&mut self, keys: SharedKeys, now: Tick) {
        self.spawn = fits_on_field(keys.spawn.units()).then_some(keys.spawn);
        self.next_tick = keys.next_tick.min(now.next()).max(self.next_tick);
        for entry in keys.entries {
            let is_new = self.entries.back().is_none_or(|last| last.tick < entry.tick);
            if is_new && entry.tick < self.next_tick && entry.is_on_field() {
                self.push(entry);
            }
        }
    }

    /// One of its ticks, on the recorder's clock.
    pub fn on_recorder_clock(&self, tick: Tick) -> Tick {
        Tick(tick.0.saturating_add_signed(self.ticks_behind))
    }

    /// Its entries from the last rest at or before the recorder's tick `start`.
    pub fn entries_from(&self, start: Tick) -> impl Iterator<Item = Entry> {
        let entries = self.entries.iter();
        let entries = entries.map(|&it| Entry { tick: self.on_recorder_clock(it.tick), ..it });
        let last_rest = entries.clone().rposition(|it| it.tick <= start && it.before.is_at_rest());
        entries.skip(last_rest.unwrap_or(0))
    }

    /// Its settings at the recorder's tick `start`, and the changes that follow. Those that it had
    /// when it was first heard of are taken to have held all along.
    pub fn settings_from(&self, start: Tick) -> (Settings, Vec<(Tick, Change)>) {
        let first_heard = self.entries.front().map_or(self.next_tick, |first| first.tick);
        let mut settings = self.first_settings.clone();
        let mut later = Vec::new();
        for (own_tick, change) in &self.changes {
            let tick = self.on_recorder_clock(*own_tick);
            if tick <= start || *own_tick <= first_heard {
                settings.apply(change);
            } else {
                later.push((tick, change.clone()));
            }
        }
        (settings, later)
    }
}
