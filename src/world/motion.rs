//! Paths for the server to move an entity along: recorded, or a built-in car or ball.

use std::f64::consts::TAU;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{DVec2, Vec2, dvec2};

use super::{Body, FIELD, SQUARE_WIDTH, TICK_HZ};
use crate::files::{BadInput, Positions, TRUE_PLACE, Visit, read_positions, widest_axes};
use crate::smoothing::Seconds;

pub const MOST_MOTIONS: usize = 16;
/// A file that starts later than this has its game's own clock, and counts from its first row.
const LATEST_START: f64 = 10.0;
/// Times are rounded in files.
const ROUNDING: f64 = 1e-6;

#[derive(Clone, Debug)]
pub enum Motion {
    Car,
    Ball,
    Recorded(Arc<Recording>),
}

#[derive(Debug)]
pub struct Recording {
    pub path: PathBuf,
    /// Each row's time, its place on the field, and the teleports before it.
    rows: Vec<(f64, Vec2, u32)>,
    /// Units of the field in one unit of the file.
    scale: f64,
    notes: Vec<String>,
}

impl Motion {
    pub const BUILT_IN: [(&str, Self); 2] = [("car", Self::Car), ("ball", Self::Ball)];

    /// A built-in motion by its name, or else a file.
    pub fn open(name: &str) -> Result<Self, BadInput> {
        if let Some((_, motion)) =
            Self::BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
        {
            return Ok(motion.clone());
        }
        let path = Path::new(name);
        let recording = Recording::new(path, read_positions(path, [TRUE_PLACE])?);
        Ok(Self::Recorded(Arc::new(recording.map_err(|cause| BadInput::in_file(path, cause))?)))
    }

    /// As `open` takes it.
    pub fn name(&self) -> String {
        match self {
            Self::Car => Self::BUILT_IN[0].0.to_owned(),
            Self::Ball => Self::BUILT_IN[1].0.to_owned(),
            Self::Recorded(recording) => recording.path.to_string_lossy().into_owned(),
        }
    }

    pub fn recording(&self) -> Option<&Recording> {
        if let Self::Recorded(recording) = self { Some(recording) } else { None }
    }

    pub fn body(&self, tick: i64) -> Body {
        let [(before, jumps_before), (now, jumps)] =
            [tick - 1, tick].map(|tick| self.place(tick as f64 / TICK_HZ as f64));
        Body {
            teleports: jumps as u8,
            ..Body::arriving(if jumps == jumps_before { before } else { now }, now)
        }
    }

    /// With the count of teleports so far.
    fn place(&self, seconds: f64) -> (Vec2, u32) {
        match self {
            Self::Car => (car(seconds).as_vec2(), 0),
            Self::Ball => (ball(seconds).as_vec2(), 0),
            Self::Recorded(recording) => recording.place(seconds.max(0.0)),
        }
    }
}

impl PartialEq for Motion {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

/// A circuit of six hairpins, slow in the bends and fast on the straights.
fn car(seconds: f64) -> DVec2 {
    const LAP_SECONDS: f64 = 6.0;
    let angle = TAU * seconds / LAP_SECONDS;
    dvec2(480.0 + 380.0 * angle.sin(), 270.0 - 190.0 * (3.0 * angle).cos())
}

/// It bounces between the walls, lower each time, until a kick sends it up again.
fn ball(seconds: f64) -> DVec2 {
    const GRAVITY: f64 = 1400.0;
    const FLIGHTS: [f64; 5] = [1.55, 1.25, 1.0, 0.8, 0.65];
    const CROSSING: f64 = 2.9;
    let across = 1.0 - ((seconds / CROSSING).rem_euclid(2.0) - 1.0).abs();
    let (mut since_bounce, mut height) = (seconds.rem_euclid(FLIGHTS.iter().sum()), 0.0);
    for flight in FLIGHTS {
        height += (GRAVITY / 2.0 * since_bounce * (flight - since_bounce)).max(0.0);
        since_bounce -= flight;
    }
    dvec2(60.0 + 840.0 * across, 490.0 - height)
}

impl Recording {
    fn new(path: &Path, entities: Vec<Positions<1>>) -> Result<Self, &'static str> {
        let moves = |visits: &[Visit]| visits.windows(2).any(|pair| pair[0].place != pair[1].place);
        let entity =
            entities.iter().find(|entity| moves(&entity.visits[0])).unwrap_or(&entities[0]);
        let ([visits], mut notes) = (&entity.visits, Vec::new());
        let first = match visits[..] {
            [first, .., last] if last.seconds - first.seconds > ROUNDING => first.seconds,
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
            notes.push(format!("It is fitted into the field at {scale:.4} times its size. Scores are in its own units."));
        }

        let (mut rows, mut teleports) = (Vec::<(f64, Vec2, u32)>::new(), 0);
        for &Visit { seconds, place } in visits {
            let (time, place) =
                (seconds - start, (dvec2(place[across], place[down]) * scale + shift).as_vec2());
            teleports +=
                u32::from(rows.last().is_some_and(|last| last.0 >= time && last.1 != place));
            rows.push((time.max(rows.last().map_or(0.0, |last| last.0)), place, teleports));
        }
        Ok(Self { path: path.to_owned(), rows, scale, notes })
    }

    /// How long it lasts before it returns to its start.
    pub fn length(&self) -> Seconds {
        Seconds(self.rows[self.rows.len() - 1].0)
    }

    pub fn in_file_units(&self, distance: f64) -> f64 {
        distance / self.scale
    }

    /// What a user must know of how it was read.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.notes.iter().map(|note| format!("{}: {note}", self.path.display()))
    }

    fn place(&self, seconds: f64) -> (Vec2, u32) {
        let (length, per_round) = (self.length().0, self.rows[self.rows.len() - 1].2 + 1);
        let rounds = ((seconds + ROUNDING) / length).floor();
        let time = seconds - rounds * length;
        let next =
            self.rows.partition_point(|row| row.0 <= time + ROUNDING).clamp(1, self.rows.len() - 1);
        let [(start, from, teleports), (end, to, _)] = [self.rows[next - 1], self.rows[next]];
        let share = ((time - start) / (end - start).max(ROUNDING)).clamp(0.0, 1.0);
        (from.lerp(to, share as f32), per_round.wrapping_mul(rounds as u32).wrapping_add(teleports))
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::files::parse_positions;

    fn recorded(text: &str) -> Motion {
        let entities = parse_positions(text, [TRUE_PLACE]).unwrap();
        Motion::Recorded(Arc::new(Recording::new(Path::new(""), entities).unwrap()))
    }

    fn seen(motion: &Motion, tick: i64) -> ([f32; 2], f32, u8) {
        let body = motion.body(tick);
        (body.place().into(), body.velocity.units_per_second().x, body.teleports)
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
            [0, 30].map(|tick| motion.body(tick).place()),
            [vec2(32.0, 158.0), vec2(480.0, 270.0)]
        );
        let recording = motion.recording().unwrap();
        assert_eq!((recording.in_file_units(896.0), recording.notes().count()), (4.0, 3));
    }

    #[test]
    fn the_built_in_motions_keep_clear_of_the_walls_and_never_jump() {
        for ((_, motion), tick) in
            Motion::BUILT_IN.iter().flat_map(|motion| (-60..2000).map(move |tick| (motion, tick)))
        {
            let body = motion.body(tick);
            assert!(crate::world::onto_field(body.place()) == body.place());
            assert!(
                (50.0..1200.0).contains(&body.velocity.units_per_second().length()),
                "{motion:?} {tick}"
            );
        }
    }
}
