//! `Recording`: a path from a user's file, which plays in a loop.

use std::path::PathBuf;

use glam::Vec2;

use crate::smoothing::Seconds;

#[derive(Debug)]
pub struct Recording {
    /// The file that it was read from.
    pub path: PathBuf,
    /// In order of time. There are at least two, and the last is later than the first.
    pub waypoints: Vec<Waypoint>,
    /// Units of the field in one unit of the file.
    pub scale: f64,
    /// What a user must know of how the file was read.
    pub notes: Vec<String>,
    /// Why the file cannot mean what it says, if it cannot. It still plays, but has no figures.
    pub flaw: Option<String>,
}

/// Where a motion is at one instant.
#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub seconds: f64,
    /// On the field.
    pub position: Vec2,
    /// How many teleports came before it.
    pub teleports: u32,
}

impl Recording {
    /// Times are rounded in files, so two within this many seconds are the same.
    pub const TIME_TOLERANCE: f64 = 1e-6;

    /// How long it lasts before it returns to its start.
    pub fn length(&self) -> Seconds {
        Seconds(self.last_waypoint().seconds)
    }

    /// The notes, each with the file's name.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let flaw = self.flaw.iter().map(|flaw| format!("It has no figures, since {flaw}."));
        let notes = self.notes.iter().cloned().chain(flaw);
        notes.map(|note| format!("{}: {note}", self.path.display()))
    }

    /// Where it is after playing for `seconds`. It moves in straight lines between waypoints.
    pub(super) fn at(&self, seconds: f64) -> Waypoint {
        let length = self.length().0;
        let loops = ((seconds + Self::TIME_TOLERANCE) / length).floor();
        let time = seconds - loops * length;

        let next = self.next_waypoint_index(time);
        let from = self.waypoints[next - 1];
        let to = self.waypoints[next];
        let duration = (to.seconds - from.seconds).max(Self::TIME_TOLERANCE);
        let t = ((time - from.seconds) / duration).clamp(0.0, 1.0);
        let position = from.position.lerp(to.position, t as f32);

        // The return to the start is a teleport too.
        let teleports_per_loop = self.last_waypoint().teleports + 1;
        let teleports = teleports_per_loop.wrapping_mul(loops as u32).wrapping_add(from.teleports);
        Waypoint { seconds, position, teleports }
    }

    /// The waypoint that it is moving toward at `time` within a loop. That is never the first.
    fn next_waypoint_index(&self, time: f64) -> usize {
        let is_passed = |waypoint: &Waypoint| waypoint.seconds <= time + Self::TIME_TOLERANCE;
        self.waypoints.partition_point(is_passed).clamp(1, self.waypoints.len() - 1)
    }

    fn last_waypoint(&self) -> &Waypoint {
        &self.waypoints[self.waypoints.len() - 1]
    }
}
