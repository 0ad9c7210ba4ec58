//! Turning the players' tracks into a scenario.
//!
//! Each player begins where it last stood still before the stretch that is wanted. A replay has to
//! join a server first, so every tick is shifted, to put the first key a little after that.

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::Duration;

use super::Recorder;
use super::track::Track;
use crate::client::Watch;
use crate::lab::scenario::{OtherPlayer, Scenario, Script};
use crate::lab::settings::{Change, Screens, Setting, Settings};
use crate::world::{Action, Aim, Arrows, Body, EntityId, Input, Tick};

/// The stillness between the join and the first key.
const LEAD_IN: Duration = Duration::from_secs(1);
/// A cut lies in a longer pause. It is taken this much earlier, clear of the key that ends that.
const CUT_MARGIN: Duration = Duration::from_millis(250);

pub struct Replay<'a> {
    recorder: &'a Recorder,
    live: &'a Scenario,
    /// In the scenario's order.
    tracks: Vec<&'a Track>,

    /// Where the wanted stretch begins. This and the next two are on the recorder's clock.
    start: Tick,
    /// The first that is replayed: `start`, or the beginning of a movement that is then under way.
    first: Tick,
    cuts: &'a [Range<Duration>],
    /// What `first` is in the replay.
    first_replayed: Tick,
}

impl<'a> Replay<'a> {
    pub fn new(
        recorder: &'a Recorder,
        live: &'a Scenario,
        start: Tick,
        cuts: &'a [Range<Duration>],
    ) -> Self {
        let mut tracks = recorder.tracks();
        // A trace is the first player's.
        if live.trace.is_none() {
            let shown = tracks.len().min(2);
            tracks[..shown].sort_by_key(|track| track.id);
        }
        let entries = tracks.iter().flat_map(|track| track.entries_from(start));
        let presses = entries.filter(|entry| entry.input != Input::default());
        let first = presses.map(|entry| entry.tick).fold(start, Tick::min);
        let mut replay =
            Self { recorder, live, tracks, start, first, cuts, first_replayed: Tick(0) };
        // Keys before the join do nothing.
        replay.first_replayed = Tick::at(replay.scenario().time_to_join() + LEAD_IN);
        replay
    }

    /// A tick of the recorder's, in the replay.
    pub fn tick_of(&self, tick: Tick) -> Tick {
        let time = tick.time() + CUT_MARGIN;
        let cut: Duration =
            self.cuts.iter().map(|cut| time.clamp(cut.start, cut.end) - cut.start).sum();
        let since_first = tick.0.saturating_sub(self.first.0 + Tick::at(cut).0);
        Tick(self.first_replayed.0 + since_first)
    }

    pub fn scenario(&self) -> Scenario {
        let mut players = self.tracks.iter().map(|track| self.player(track));
        let first = players.next().unwrap_or_default();
        let (own_settings, mut changes) = self.settings_of(&self.recorder.own);
        changes.retain(|(_, change)| !change.setting().is_per_player());
        changes.extend(first.changes);
        changes.sort_by_key(|&(at, _)| at);

        let Self { live, recorder, .. } = self;
        let mut scenario = Scenario {
            seed: live.seed,
            trace: live.trace.clone(),
            position_options: live.position_options.clone(),
            panes: live.panes.clone(),
            bots: recorder.world.map_or(live.bots, |world| world.bots),
            phase: live.phase,
            are_bots_parked: live.are_bots_parked,
            script: first.script.unwrap_or_default(),
            start: first.start.unwrap_or_default(),
            spawn: first.spawn,
            settings: own_settings.with(&first.settings),
            changes,
            ..Scenario::default()
        };
        for mut other in players {
            other.settings = settings_apart(&scenario.settings.with(&other.settings), &scenario);
            scenario.others.push(other);
        }
        // The bots and the motions must be where the players saw them.
        if !scenario.are_bots_parked && (scenario.bots > 0 || scenario.ever_has_motion()) {
            let server_ticks_ahead = recorder.world.map_or(0, |world| world.server_ticks_ahead);
            scenario.phase += server_ticks_ahead + self.first.since(self.first_replayed);
        }
        scenario
    }

    /// With every setting that a player has of its own.
    fn player(&self, track: &Track) -> OtherPlayer {
        let (settings, mut changes) = self.settings_of(track);
        changes.retain(|(_, change)| change.setting().is_per_player());
        let own_settings = Setting::all().filter(|setting| setting.is_per_player());

        let before = track.entries_from(self.start).next().map(|entry| entry.before);
        let start = before.map(|body| Body { heading: body.heading, ..Body::at(body.position) });
        let has_reset =
            track.entries_from(self.start).skip(1).any(|it| it.input.action == Some(Action::Reset));
        OtherPlayer {
            script: Some(self.script(track)),
            start,
            spawn: track.spawn.filter(|&spawn| has_reset && start != Some(Body::at(spawn))),
            settings: own_settings.map(|setting| settings.get(setting)).collect(),
            changes,
        }
    }

    fn settings_of(&self, track: &Track) -> (Settings, Vec<(Duration, Change)>) {
        let (settings, later) = track.settings_from(self.start);
        let of_players =
            [Setting::Watch, Setting::Screen].map(|it| self.renumbered(settings.get(it)));
        let later =
            later.into_iter().map(|(tick, it)| (self.tick_of(tick).time(), self.renumbered(it)));
        (settings.with(&of_players), later.collect())
    }

    fn script(&self, track: &Track) -> Script {
        let mut script = Script::default();
        let mut held = Arrows::NONE;
        for (index, entry) in track.entries_from(self.start).enumerate() {
            let action = match entry.input.action {
                // It starts where this put it.
                Some(Action::Reset) if index == 0 => None,
                Some(Action::Shoot(Aim::Entity(id))) => {
                    Some(Action::Shoot(self.id_of(id).map_or(Aim::Nearest, Aim::Entity)))
                }
                action => action,
            };
            if action.is_some() || entry.input.arrows != held {
                script.hold_until(self.tick_of(entry.tick), held);
            }
            if let Some(action) = action {
                script.add_action(action);
            }
            held = entry.input.arrows;
        }
        if held != Arrows::NONE {
            script.hold_until(self.tick_of(track.on_recorder_clock(track.next_tick)), held);
        }
        script
    }

    /// A scenario numbers its players from 1. `None` for one that it leaves out.
    fn id_of(&self, id: EntityId) -> Option<EntityId> {
        if !id.is_player() {
            return Some(id);
        }
        let index = self.tracks.iter().position(|track| track.id == id)?;
        Some(EntityId(index as u16 + 1))
    }

    fn renumbered(&self, change: Change) -> Change {
        match change {
            Change::Watch(Watch::Entity(id)) => {
                Change::Watch(self.id_of(id).map_or(Watch::Auto, Watch::Entity))
            }
            Change::Screen(_) if self.tracks.len() == 1 => Change::Screen(Screens::Auto),
            Change::Screen(Screens::Player(number)) => {
                let id = self.id_of(EntityId(number)).or(self.id_of(self.recorder.own.id));
                Change::Screen(id.map_or(Screens::Auto, |id| Screens::Player(id.number())))
            }
            change => change,
        }
    }
}

/// What another player must set for itself: what differs from the first player's, and what the
/// first goes on to change. A flag can then change the rest for both.
fn settings_apart(own: &Settings, first: &Scenario) -> Vec<Change> {
    let mut apart: BTreeSet<Setting> = first.changes.iter().map(|(_, it)| it.setting()).collect();
    if first.trace.is_some() {
        apart.insert(Setting::Link);
    }
    let mut changes: Vec<Change> = apart.into_iter().map(|setting| own.get(setting)).collect();
    changes.extend(own.changes_from(&first.settings.with(&changes)));

    changes.retain(|change| change.setting().is_per_player());
    changes.sort_by_key(Change::setting);
    changes
}
