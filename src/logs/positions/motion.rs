//! Turning a table of positions into a motion that the server can play.
//!
//! A game's log has its own clock, unit and axes. Each change made to those leaves a note for the
//! user.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::columns::TRUE_TRACK;
use super::fit::fit_to_field;
use super::log::{PositionLog, read_alone};
use super::options::PositionOptions;
use crate::logs::error::FileError;
use crate::logs::files::TextFile;
use crate::measure::{Point, RebuiltPath, TimedPosition, points_since};
use crate::smoothing::Seconds;
use crate::world::{Motion, Recording, Waypoint};

/// A file that starts later than this has its game's own clock, and counts from its first row.
const MAX_START_SECONDS: f64 = 10.0;

pub fn read_motion(file: &TextFile, options: &PositionOptions) -> Result<Motion, FileError> {
    let PositionLog { entities, mut notes, .. } =
        read_alone(&file.text, &[TRUE_TRACK], options).map_err(|error| file.error(error))?;

    let first_moving = entities.iter().find(|entity| moves(&entity.tracks[0]));
    let entity = first_moving.unwrap_or(&entities[0]);
    if entities.len() > 1 {
        notes.push(format!("It holds several entities; the motion is that of {}.", entity.name));
    }
    let track = &entity.tracks[0];
    let start_seconds = choose_start(track, &mut notes).ok_or_else(|| {
        FileError::new(&file.path, "a motion needs at least two rows with different times")
    })?;

    let rebuilt = RebuiltPath::new(points_since(Seconds(start_seconds), track));
    let fitted = fit_to_field(&rebuilt.points, &mut notes);
    notes.extend(rebuilt.notes);
    let waypoints = to_waypoints(&rebuilt.points, &fitted.positions);

    let recording = Recording {
        path: file.path.clone(),
        waypoints,
        flaw: entity.flaw.clone(),
        scale: fitted.scale,
        notes,
    };
    Ok(Motion::Recorded(Arc::new(recording)))
}

fn moves(track: &[TimedPosition]) -> bool {
    track.iter().any(|row| row.position != track[0].position)
}

/// The time in the file, in seconds, at which the motion starts. `None` if it has no length.
fn choose_start(track: &[TimedPosition], notes: &mut Vec<String>) -> Option<f64> {
    let [first, .., last] = track else { return None };
    if last.seconds - first.seconds <= Recording::TIME_TOLERANCE {
        return None;
    }

    if (0.0..=MAX_START_SECONDS).contains(&first.seconds) {
        return Some(0.0);
    }
    notes.push(format!("Its times count from its first row, at {:.3} s.", first.seconds));
    Some(first.seconds)
}

/// `positions` has each point's place on the field.
fn to_waypoints(points: &[Point], positions: &[DVec2]) -> Vec<Waypoint> {
    let mut waypoints = Vec::new();
    let mut waypoint = Waypoint { seconds: 0.0, position: Vec2::ZERO, teleports: 0 };
    for (point, &position) in points.iter().zip(positions) {
        // A frame log's own times may run backward, and a waypoint's may not.
        waypoint.seconds = waypoint.seconds.max(point.time.0);
        if point.teleports != waypoint.teleports as u8 {
            // It waits where it was, and does not travel to where it will be.
            waypoints.push(waypoint);
            waypoint.teleports += 1;
        }
        waypoint.position = position.as_vec2();
        waypoints.push(waypoint);
    }
    waypoints
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    fn recorded(text: &str) -> Motion {
        let file = TextFile { path: "".into(), text: text.to_owned(), is_utf8: true };
        read_motion(&file, &PositionOptions::default()).unwrap()
    }

    #[test]
    fn rows_are_joined_by_lines_and_a_shared_time_or_the_end_is_a_teleport() {
        let motion = recorded("time_s,x,y\n0,0,5\n1,60,5\n1,900,540\n1.05,0,540\n2,0,540\n");
        let expected = [
            (30, vec2(30.0, 5.0), 60.0, 0),
            (60, vec2(900.0, 540.0), 0.0, 1),
            (61, vec2(600.0, 540.0), -18_000.0, 1),
            (120, vec2(0.0, 5.0), 0.0, 2),
            (121, vec2(1.0, 5.0), 60.0, 2),
        ];
        for (tick, position, velocity_x, teleports) in expected {
            let body = motion.body(tick);
            assert_eq!(body.position.units(), position, "tick {tick}");
            assert_eq!(body.velocity.units_per_second().x, velocity_x, "tick {tick}");
            assert_eq!(body.teleports, teleports, "tick {tick}");
        }
    }

    #[test]
    fn a_game_s_log_is_fitted_into_the_field_whatever_its_clock_unit_and_axes() {
        let motion =
            recorded("Run 4\nTime (ms);Pos.X;Pos.Y;Pos.Z\n500000;-2,0;1,8;0\n501000;2,0;1,8;1\n");
        assert_eq!(motion.body(0).position.units(), vec2(32.0, 158.0));
        assert_eq!(motion.body(30).position.units(), vec2(480.0, 270.0));

        let recording = motion.recording().unwrap();
        assert_eq!(896.0 / recording.scale, 4.0);
        assert_eq!(recording.notes().count(), 3);
    }
}
