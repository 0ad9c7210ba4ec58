//! Turning a table of positions into a motion that the server can play.

use std::path::Path;
use std::sync::Arc;

use glam::{DVec2, Vec2, dvec2};

use super::{FileError, Positions, TRUE_PLACE, TextFile, parse_positions, widest_axes};
use crate::measure::TimedPosition;
use crate::world::{FIELD, Motion, Recording, SQUARE_WIDTH, Waypoint};

/// A file that starts later than this has its game's own clock, and counts from its first row.
const LATEST_START: f64 = 10.0;

pub fn read_motion(file: &TextFile) -> Result<Motion, FileError> {
    let path = &file.path;
    let entities =
        parse_positions(&file.text, [TRUE_PLACE]).map_err(|error| FileError::new(path, error))?;
    let recording = fit_to_field(path, entities).map_err(|cause| FileError::new(path, cause))?;
    Ok(Motion::Recorded(Arc::new(recording)))
}

fn fit_to_field(path: &Path, entities: Vec<Positions<1>>) -> Result<Recording, &'static str> {
    let moves =
        |visits: &[TimedPosition]| visits.windows(2).any(|pair| pair[0].place != pair[1].place);
    let entity = entities.iter().find(|entity| moves(&entity.visits[0])).unwrap_or(&entities[0]);
    let ([visits], mut notes) = (&entity.visits, Vec::new());
    let first = match visits[..] {
        [first, .., last] if last.seconds - first.seconds > Recording::TIME_TOLERANCE => {
            first.seconds
        }
        _ => return Err("a motion needs at least two rows with different times"),
    };
    if entities.len() > 1 {
        notes.push(format!(
            "It holds {} entities; the motion is that of {}.",
            entities.len(),
            entity.name
        ));
    }
    let start = if (0.0..=LATEST_START).contains(&first) { 0.0 } else { first };
    if start != 0.0 {
        notes.push(format!("Its times count from its first row, at {first} s."));
    }

    let ([across, down], bounds) = widest_axes(visits.iter().map(|visit| visit.place));
    if entity.is_3d {
        notes.push(format!(
            "The field is flat, so only its {} and {} are played.",
            &"xyz"[across..=across],
            &"xyz"[down..=down]
        ));
    }
    let [least, most] = bounds.map(|corner| dvec2(corner[across], corner[down]));
    let field = FIELD.as_dvec2();
    let (mut scale, mut shift) = (1.0, DVec2::ZERO);
    if least.min_element() < 0.0 || most.cmpgt(field).any() {
        let fitting = ((field - f64::from(SQUARE_WIDTH) * 2.0) / (most - least)).min_element();
        scale = if fitting.is_finite() { fitting } else { 1.0 };
        shift = (field - (least + most) * scale) / 2.0;
        notes.push(format!(
            "It is fitted into the field at {scale:.4} times its size. Scores are in its own units."
        ));
    }

    let (mut rows, mut teleports) = (Vec::<(f64, Vec2, u32)>::new(), 0);
    for &TimedPosition { seconds, place } in visits {
        let (time, place) =
            (seconds - start, (dvec2(place[across], place[down]) * scale + shift).as_vec2());
        teleports += u32::from(rows.last().is_some_and(|last| last.0 >= time && last.1 != place));
        rows.push((time.max(rows.last().map_or(0.0, |last| last.0)), place, teleports));
    }
    let waypoints = rows
        .into_iter()
        .map(|(seconds, position, teleports)| Waypoint { seconds, position, teleports })
        .collect();
    Ok(Recording { path: path.to_owned(), waypoints, scale, notes })
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    fn recorded(text: &str) -> Motion {
        let entities = parse_positions(text, [TRUE_PLACE]).unwrap();
        Motion::Recorded(Arc::new(fit_to_field(Path::new(""), entities).unwrap()))
    }

    fn seen(motion: &Motion, tick: i64) -> ([f32; 2], f32, u8) {
        let body = motion.body(tick);
        (body.position.units().into(), body.velocity.units_per_second().x, body.teleports)
    }

    #[test]
    fn rows_are_joined_by_lines_and_a_shared_time_or_the_end_is_a_teleport() {
        let motion = recorded("time_s,x,y\n0,0,5\n1,60,5\n1,900,540\n1.05,0,540\n2,0,540\n");
        let expected = [
            ([30.0, 5.0], 60.0, 0),
            ([900.0, 540.0], 0.0, 1),
            ([600.0, 540.0], -18_000.0, 1),
            ([0.0, 5.0], 0.0, 2),
            ([1.0, 5.0], 60.0, 2),
        ];
        assert_eq!([30, 60, 61, 120, 121].map(|tick| seen(&motion, tick)), expected);
    }

    #[test]
    fn a_game_s_log_is_fitted_into_the_field_whatever_its_clock_unit_and_axes() {
        let motion =
            recorded("Run 4\nTime (ms);Pos.X;Pos.Y;Pos.Z\n500000;-2,0;1,8;0\n501000;2,0;1,8;1\n");
        assert_eq!(
            [0, 30].map(|tick| motion.body(tick).position.units()),
            [vec2(32.0, 158.0), vec2(480.0, 270.0)]
        );
        let recording = motion.recording().unwrap();
        assert_eq!((recording.in_file_units(896.0), recording.notes().count()), (4.0, 3));
    }
}
