//! Turning a table of positions into a motion that the server can play.
//!
//! A game's log has its own clock, unit and axes. Each change made to those leaves a note for the
//! user.

use std::sync::Arc;

use glam::{DVec2, DVec3, dvec2};

use super::axes::widest_axes;
use super::entities::LoggedEntity;
use super::layout::TRUE_POSITION;
use super::log::{PositionLog, read_alone};
use super::options::PositionOptions;
use crate::logs::error::FileError;
use crate::logs::files::TextFile;
use crate::measure::{Point, RebuiltPath, TimedPosition, points_since, round_to_decimals};
use crate::smoothing::Seconds;
use crate::world::{FIELD, Motion, Recording, SQUARE_WIDTH, Waypoint};

/// A file that starts later than this has its game's own clock, and counts from its first row.
const MAX_START_SECONDS: f64 = 10.0;
const AXIS_NAMES: [char; 3] = ['x', 'y', 'z'];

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
    let projection = FitToField::fit(entity, &mut notes);

    let rebuilt = RebuiltPath::new(points_since(Seconds(start_seconds), track));
    notes.extend(rebuilt.tick_note());
    let waypoints = to_waypoints(&rebuilt.points, &projection);
    let teleports = rebuilt.teleport_times.len();
    if teleports > 0 {
        notes.push(format!("Its jumps are played as teleports. There are {teleports}."));
    }

    let recording = Recording {
        path: file.path.clone(),
        waypoints,
        doubt: entity.doubt.as_ref().map(ToString::to_string),
        scale: projection.scale,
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

/// From a position in the file to one on the field.
struct FitToField {
    horizontal_axis: usize,
    vertical_axis: usize,
    scale: f64,
    offset: DVec2,
}

impl FitToField {
    /// A track that lies within the field stays where it is. Any other is scaled and centred.
    fn fit(entity: &LoggedEntity<1>, notes: &mut Vec<String>) -> Self {
        let positions = entity.tracks[0].iter().map(|row| row.position);
        let ([horizontal_axis, vertical_axis], [min, max]) = widest_axes(positions);
        if entity.is_3d {
            notes.push(format!(
                "The field is flat, so only its {} and {} are played.",
                AXIS_NAMES[horizontal_axis], AXIS_NAMES[vertical_axis]
            ));
        }

        let unscaled = Self { horizontal_axis, vertical_axis, scale: 1.0, offset: DVec2::ZERO };
        let min = unscaled.flatten(min);
        let max = unscaled.flatten(max);
        let field = FIELD.as_dvec2();
        let leaves_field = min.min_element() < 0.0 || max.cmpgt(field).any();
        if !leaves_field {
            return unscaled;
        }

        // A margin of one square is left on each side.
        let room = field - f64::from(SQUARE_WIDTH) * 2.0;
        let largest_scale = (room / (max - min)).min_element();
        // A track that never moves would fit at any scale.
        let scale = if largest_scale.is_finite() { largest_scale } else { 1.0 };
        let offset = (field - (min + max) * scale) / 2.0;
        notes.push(format!(
            "It is fitted into the field at {scale:.4} times its size. Scores are in its own units."
        ));
        Self { scale, offset, ..unscaled }
    }

    fn flatten(&self, position: DVec3) -> DVec2 {
        dvec2(position[self.horizontal_axis], position[self.vertical_axis])
    }

    fn apply(&self, position: DVec3) -> DVec2 {
        self.flatten(position) * self.scale + self.offset
    }
}

fn to_waypoints(points: &[Point], projection: &FitToField) -> Vec<Waypoint> {
    let mut waypoints: Vec<Waypoint> = Vec::with_capacity(points.len());
    let mut teleports: u32 = 0;
    for point in points {
        let previous = waypoints.last().copied();
        // A track's own times may run backward, and a waypoint's may not.
        let seconds = point.time.0.max(previous.map_or(0.0, |previous| previous.seconds));

        let has_teleported = point.teleports != teleports as u8;
        if has_teleported && let Some(previous) = previous {
            // It waits where it was, and does not travel to where it will be.
            waypoints.push(Waypoint { seconds, ..previous });
            teleports += 1;
        }
        let position = projection.apply(point.position).as_vec2();
        waypoints.push(Waypoint { seconds, position, teleports });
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
