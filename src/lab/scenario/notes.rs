//! What a user must know before trusting a scenario's run.

use std::collections::BTreeSet;

use super::{Scenario, Script};
use crate::client::Watch;
use crate::lab::settings::Change;
use crate::net::protocol::SendRule;
use crate::world::{Aim, EntityId, EntityKind, TICK, TICK_HZ};

impl Scenario {
    /// Of how its files were read, and of its sync rate, input delay, shots and panes.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(log) = &self.trace {
            notes.extend(log.caveats());
        }
        let mut paths_seen = BTreeSet::new();
        for recording in self.all_recordings() {
            if paths_seen.insert(&recording.path) {
                notes.extend(recording.notes());
            }
        }
        notes.extend(self.uneven_sync_rate_note());
        notes.extend(self.unused_input_delay_note());
        notes.extend(self.absent_targets_note());
        notes.extend(self.lanes_in_panes_note());
        notes
    }

    /// For each player that has its own value of a setting that is overridden.
    pub fn overridden_in_vain_notes(&self) -> impl Iterator<Item = String> {
        self.others.iter().zip(2..).filter_map(|(other, number)| {
            let mut own = other.settings.iter().chain(other.changes.iter().map(|(_, it)| it));
            let kept = own.find(|own| self.overrides.iter().any(|it| it.sets(own.setting())))?;
            Some(format!(
                "player{number} keeps the {} that its [[player]] gives it.",
                kept.setting()
            ))
        })
    }

    /// For a world in memory. On a live server, the entity may yet come.
    pub fn absent_watch_note(&self) -> Option<String> {
        let mut players = self.for_each_pane().flat_map(|pane| pane.for_each_player());
        let absent = players.find_map(|player| {
            player.stages().find_map(|(_, settings)| match settings.watch {
                Watch::Entity(id) if !self.ever_has(id) => Some(id),
                _ => None,
            })
        })?;
        Some(format!("This run has no {absent} to watch, so the player's own square is shown."))
    }

    /// A sync rate that does not divide the tick rate wobbles on a perfect link, which surprises.
    fn uneven_sync_rate_note(&self) -> Option<String> {
        let steady_stages = self.stages().filter(|(_, settings)| settings.send == SendRule::Steady);
        let mut rates_hz = steady_stages.map(|(_, settings)| u64::from(settings.sync_hz));
        let sync_hz = rates_hz.find(|&sync_hz| !TICK_HZ.is_multiple_of(sync_hz))?;

        let short_gap_ticks = TICK_HZ / sync_hz;
        let short_ms = TICK.as_millis() * short_gap_ticks as f64;
        let long_ms = TICK.as_millis() * (short_gap_ticks + 1) as f64;
        Some(format!(
            "Snapshots leave on the server's ticks, so at {sync_hz} Hz they come {short_ms:.0} and \
             {long_ms:.0} ms apart. lerp shows that as wobble, even on a perfect link."
        ))
    }

    fn unused_input_delay_note(&self) -> Option<String> {
        let is_unused =
            self.at_any_time(|settings| settings.input_delay > 0.0 && !settings.mode.predicts());
        is_unused
            .then(|| "The input delay applies only to the modes predict and rollback.".to_owned())
    }

    fn lanes_in_panes_note(&self) -> Option<String> {
        let is_lanes =
            |change: &Change| matches!(change, Change::Lanes(modes) if !modes.is_empty());
        let has_own_lanes = self.panes.iter().flatten().any(is_lanes);
        let has_lanes = has_own_lanes || self.at_any_time(|settings| !settings.lanes.is_empty());
        if self.panes.is_empty() || !has_lanes {
            return None;
        }
        Some("A pane is not split into lanes. To compare modes, give each pane one.".to_owned())
    }

    fn absent_targets_note(&self) -> Option<String> {
        let mut absent = BTreeSet::new();
        for aim in self.scripts().flat_map(Script::aims) {
            if let Aim::Entity(id) = aim
                && aim != Aim::DEFAULT
                && !self.ever_has(id)
            {
                absent.insert(id.to_string());
            }
        }
        if absent.is_empty() {
            return None;
        }
        let names: Vec<String> = absent.into_iter().collect();
        Some(format!(
            "The keys shoot at {}, which this run does not have. A shot at nobody is not fired.",
            names.join(", ")
        ))
    }

    fn ever_has(&self, id: EntityId) -> bool {
        match id.kind() {
            EntityKind::Player => usize::from(id.number()) <= self.player_count(),
            EntityKind::Bot => id.number() <= self.bots,
            EntityKind::Motion => {
                self.all_motion_lists().any(|motions| usize::from(id.number()) <= motions.len())
            }
        }
    }
}
