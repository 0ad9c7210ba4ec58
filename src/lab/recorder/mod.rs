//! Keeping what the players do, to save a stretch of it as a scenario.
//!
//! `track.rs` holds one player's keys and settings, and `replay.rs` turns tracks into a scenario.

mod replay;
mod track;

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use super::pane_set::PaneSet;
use super::scenario::Scenario;
use super::server_motions::recognise_motions;
use super::settings::{Screens, Settings};
use crate::client::Client;
use crate::net::protocol::MAX_GROUP;
use crate::smoothing::Seconds;
use crate::world::{Action, Arrows, EntityId, EntityKind, TICK, Tick};
use replay::Replay;
use track::Track;

pub use track::SharedKeys;

/// The stillness after the last key. A longer wait is cut.
const LEAD_OUT: Duration = Duration::from_secs(2);
/// A run without keys, such as one of bots alone, has no end of its own.
const DURATION_WITHOUT_KEYS: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Recorder {
    /// Its clock is the recorder's.
    pub own: Track,
    pub others: BTreeMap<EntityId, Track>,
    /// The other player whose screen is shown beside one's own.
    pub partner: Option<EntityId>,
    /// `None` until the client has joined.
    world: Option<WorldState>,
    has_unknown_motion: bool,
}

#[derive(Clone, Copy)]
struct WorldState {
    bots: u16,
    players: usize,
    /// The server's tick minus the recorder's.
    server_ticks_ahead: i64,
}

/// The part of a run that a clip shows, on the recorder's clock.
#[derive(Clone, Default)]
pub struct ClipSpan {
    pub start: Duration,
    /// The pauses that it leaves out, in order.
    pub cuts: Vec<Range<Duration>>,
    /// Without them.
    pub length: Duration,
}

/// What a run had, and its scenario cannot hold.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LeftOut {
    pub other_players: bool,
    /// One that another's server plays from a file.
    pub server_motion: bool,
}

impl Recorder {
    /// Call after every frame of a live window's client. A guest's server need not have the
    /// motions of its `settings`, which would run `guest_phase` ticks ahead.
    pub fn on_live_frame(
        &mut self,
        client: &Client,
        settings: &Settings,
        guest_phase: Option<i64>,
    ) {
        let mut settings = settings.clone();
        if let Some(session) = client.session() {
            if settings.screen != Screens::All {
                settings.screen = Screens::Player(session.id.number());
            }
            if let Some(phase) = guest_phase {
                let motions = recognise_motions(session, &settings.motion, phase);
                self.has_unknown_motion = motions.is_none();
                settings.motion = motions.unwrap_or_default();
            }
        }
        self.on_frame(client, &settings);
    }

    /// Call after every frame of a world in memory. What is kept is the settings that its panes share.
    pub fn on_frame_in_memory(&mut self, panes: &PaneSet) {
        let shared = panes.scenario.settings_at(panes.first().now());
        let players = &panes.first().players;
        self.on_frame(&players[0].client, &shared);
        for (index, player) in players.iter().enumerate().skip(1) {
            let settings = shared.with(panes.scenario.player_settings(index));
            let track = self.others.entry(EntityId(index as u16 + 1)).or_default();
            track.on_frame(&player.client, &settings);
        }
    }

    fn on_frame(&mut self, client: &Client, settings: &Settings) {
        self.own.on_frame(client, settings);
        let Some(session) = client.session() else { return };
        let bots = session.entities.ids().filter(|id| id.kind() == EntityKind::Bot);
        self.world = Some(WorldState {
            bots: bots.count() as u16,
            players: 1 + session.other_players().count(),
            server_ticks_ahead: whole_ticks(session.server_clock_lead().unwrap_or_default()),
        });
    }

    /// Takes the keys and the settings of another window, from its frame at `time` on its own
    /// clock, which is `behind` the recorder's.
    pub fn on_shared_frame(
        &mut self,
        id: EntityId,
        keys: SharedKeys,
        settings: &Settings,
        time: Duration,
        behind: Seconds,
    ) {
        let track = self.others.entry(id).or_default();
        track.id = id;
        track.ticks_behind = whole_ticks(behind);
        track.record_settings(settings);
        track.receive(keys, Tick::at(time));
    }

    pub fn left_out(&self) -> LeftOut {
        let other_players = self.world.is_some_and(|world| world.players > self.tracks().len());
        LeftOut { other_players, server_motion: self.has_unknown_motion }
    }

    /// The run since one's last reset, from its first key to its last. `live` gives the seed, the
    /// trace and the panes.
    pub fn run_so_far(&self, live: &Scenario) -> Scenario {
        let mut keys = Vec::new();
        for track in self.tracks() {
            let entries = track.entries_from(self.own.last_reset);
            keys.extend(entries.filter(|it| it.tick >= self.own.last_reset));
        }
        let presses = keys.iter().filter(|it| {
            it.input.arrows != Arrows::NONE
                || !matches!(it.input.action, None | Some(Action::Reset))
        });
        let Some(first_key) = presses.map(|entry| entry.tick).min() else {
            let scenario = Replay::new(self, live, self.own.next_tick, &[]).scenario();
            return Scenario { duration: Some(DURATION_WITHOUT_KEYS), ..scenario };
        };

        let scenario = Replay::new(self, live, first_key, &[]).scenario();
        let last_key = scenario.scripts().map(|script| script.length().time());
        let last_change = scenario.changes.last().map(|&(at, _)| at);
        let end = last_key.chain(last_change).max().unwrap_or_default();
        Scenario { duration: Some(end + LEAD_OUT), ..scenario }
    }

    /// The run that a clip shows, with the same pauses left out.
    pub fn clip(&self, live: &Scenario, span: &ClipSpan) -> Scenario {
        let start = Tick::at(span.start);
        let replay = Replay::new(self, live, start, &span.cuts);
        // To the millisecond, as a file has it, so that its clip has just as many frames.
        let from = Duration::from_millis(replay.tick_of(start).time().as_millis() as u64);
        Scenario { from: Some(from), duration: Some(from + span.length), ..replay.scenario() }
    }

    /// Those that a scenario has room for: one's own, the partner's, and then the rest.
    fn tracks(&self) -> Vec<&Track> {
        let mut tracks: Vec<&Track> = self.others.values().collect();
        tracks.sort_by_key(|track| Some(track.id) != self.partner);
        tracks.insert(0, &self.own);
        tracks.truncate(MAX_GROUP);
        tracks
    }
}

fn whole_ticks(time: Seconds) -> i64 {
    (time / TICK).round() as i64
}
