//! Turning a table of positions into a motion that the server can play.
//!
//! A game's log has its own clock, unit and axes. Each change made to those leaves a note for the
//! user.

use std::sync::Arc;

use glam::DVec2;

use super::entities::LoggedEntity;
use super::fit::fit_to_field;
use super::layout::TRUE_POSITION;
use super::log::{PositionLog, read_alone};
use super::options::PositionOptions;
use crate::logs::error::FileError;
use crate::logs::files::TextFile;
use crate::measure::{Point, RebuiltPath, TimedPosition, points_since, round_to_decimals};
use crate::smoothing::Seconds;
use crate::world::{Motion, Recording, Waypoint};

/// A file that starts later than this has its game's own clock, and counts from its first row.
const MAX_START_SECONDS: f64 = 10.0;

#[derive(Debug, thiserror::Error)]
#[error("a motion needs at least two rows with different times")]
struct MotionTooShort;

pub fn read_motion(file: &TextFile, options: &PositionOptions) -> Result<Motion, FileError> {
    let PositionLog { entities, mut notes, .. } = read_alone(&file.text, [TRUE_POSITION], options)
        .map_err(|error| FileError::new(&file.path, error))?;

    let entity = choose_entity(&entities, &mut notes);
    let [track] = &entity.tracks;
    let start_seconds =
        choose_start(track, &mut notes).map_err(|error| FileError::new(&file.path, error))?;

    let rebuilt = RebuiltPath::new(points_since(Seconds(start_seconds), track));
    let fitted = fit_to_field(&rebuilt.points, entity.is_3d, &mut notes);
    notes.extend(rebuilt.tick_note());
    let waypoints = to_waypoints(&rebuilt.points, &fitted.positions);
    let teleports = rebuilt.teleport_times.len();
    if teleports > 0 {
        notes.push(format!("Its jumps are played as teleports. There are {teleports}."));
    }

    let recording = Recording {
        path: file.path.clone(),
        waypoints,
        doubt: entity.doubt.as_ref().map(ToString::to_string),
        scale: fitted.scale,
        notes,
    };
    Ok(Motion::Recorded(Arc::new(recording)))
}

/// The first entity that moves, or else the first.
fn choose_entity<'a>(
    entities: &'a [LoggedEntity<1>],
    notes: &mut Vec<String>,
) -> &'a LoggedEntity<1> {
    let first_moving = entities.iter().find(|entity| moves(&entity.tracks[0]));
    let entity = first_moving.unwrap_or(&entities[0]);
    if entities.len() > 1 {
        let count = entities.len();
        notes.push(format!("It holds {count} entities; the motion is that of {}.", entity.name));
    }
    entity
}

fn moves(track: &[TimedPosition]) -> bool {
    track.windows(2).any(|pair| pair[0].position != pair[1].position)
}

/// The time in the file, in seconds, at which the motion starts.
fn choose_start(track: &[TimedPosition], notes: &mut Vec<String>) -> Result<f64, MotionTooShort> {
    let [first, .., last] = track else { return Err(MotionTooShort) };
    if last.seconds - first.seconds <= Recording::TIME_TOLERANCE {
        return Err(MotionTooShort);
    }

    if (0.0..=MAX_START_SECONDS).contains(&first.seconds) {
        return Ok(0.0);
    }
    let start = round_to_decimals(first.seconds, 3);
    notes.push(format!("Its times count from its first row, at {start} s."));
    Ok(first.seconds)
}

/// `positions` has each point's place on the field.
fn to_waypoints(points: &[Point], positions: &[DVec2]) -> Vec<Waypoint> {
    let mut waypoints: Vec<Waypoint> = Vec::with_capacity(points.len());
    let mut teleports: u32 = 0;
    for (point, position) in points.iter().zip(positions) {
        let previous = waypoints.last().copied();
        // A track's own times may run backward, and a waypoint's may not.
        let seconds = point.time.0.max(previous.map_or(0.0, |previous| previous.seconds));

        let has_teleported = point.teleports != teleports as u8;
        if has_teleported && let Some(previous) = previous {
            // It waits where it was, and does not travel to where it will be.
            waypoints.push(Waypoint { seconds, ..previous });
            teleports += 1;
        }
        waypoints.push(Waypoint { seconds, position: position.as_vec2(), teleports });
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
        assert_eq!(recording.in_file_units(896.0), 4.0);
        assert_eq!(recording.notes().count(), 3);
    }
}
