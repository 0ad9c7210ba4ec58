//! Placing labels beside squares that move, without one covering another or leaving the field.
//!
//! Each `draw_` function adds the room that it takes to `occupied`, for later labels to avoid.

use glam::{Vec2, vec2};

use crate::scene::draw::{Align, Canvas, Style};
use crate::scene::geometry::Area;
use crate::scene::palette::{self, Colour};

pub const ROW_HEIGHT: f32 = 17.0;
/// To the left and the right of a label's text.
const PADDING: f32 = 2.0;
/// How far from its target a note may go: in half rows up or down, and in rows to either side.
const NOTE_STEPS_VERTICAL: u8 = 12;
const NOTE_STEPS_SIDEWAYS: u8 = 6;
/// A note that is nearer than this to its target needs no line to it.
const MIN_LEADER_LENGTH: f32 = 4.0;
/// In a crowd, more names than this only hide the squares.
const MAX_SMALL_LABELS: usize = 24;

pub struct Label {
    /// What it names.
    pub target: Area,
    pub text: String,
    pub colour: Colour,
}

impl Label {
    pub fn size(&self, canvas: &Canvas) -> Vec2 {
        self.size_in(canvas, Style::body(self.colour))
    }

    fn size_in(&self, canvas: &Canvas, style: Style) -> Vec2 {
        vec2(canvas.text_width(style, &self.text) + 2.0 * PADDING, ROW_HEIGHT)
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Area) {
        canvas.text(area.centre(), Align::Centre, Style::body(self.colour), &self.text);
    }
}

/// Labels that matter. Each takes the nearest free spot, with a leader line to its target.
/// Returns the spots.
pub fn draw_notes(
    canvas: &mut Canvas,
    field: Area,
    mut notes: Vec<Label>,
    occupied: &mut Vec<Area>,
) -> Vec<Area> {
    notes.retain(|note| note.target.overlaps(field));
    occupied.extend(notes.iter().map(|note| note.target));

    let mut spots = Vec::new();
    for note in notes {
        let size = note.size(canvas);
        let free_spots = note_centres(note.target, size)
            .map(|centre| Area::around(centre, size).kept_within(field))
            .filter(|area| area.width() <= field.width() && !area.overlaps_any(occupied));
        // The first spot whose leader crosses nothing, or else simply the first.
        let best = free_spots.min_by_key(|&area| leader_crosses(note.target, area, occupied));
        let Some(area) = best else { continue };

        let (from, to) = leader(note.target, area);
        if from.distance(to) >= MIN_LEADER_LENGTH {
            canvas.line(from, to, 1.0, note.colour);
        }
        // A trail or a line of fire may run under it.
        canvas.rect(area, palette::BACKGROUND);
        note.draw(canvas, area);
        occupied.push(area);
        spots.push(area);
    }
    spots
}

/// Where a note may go, the nearest first: above and below its target, and then to the sides.
fn note_centres(target: Area, size: Vec2) -> impl Iterator<Item = Vec2> {
    let centre = target.centre();
    let above_and_below = (1..=NOTE_STEPS_VERTICAL).flat_map(move |step| {
        let distance = 1.0 + ROW_HEIGHT / 2.0 * f32::from(step);
        [vec2(centre.x, target.min.y - distance), vec2(centre.x, target.max.y + distance)]
    });
    let right_and_left = (0..NOTE_STEPS_SIDEWAYS).flat_map(move |step| {
        let distance = 3.0 + size.x / 2.0 + ROW_HEIGHT * f32::from(step);
        [vec2(target.max.x + distance, centre.y), vec2(target.min.x - distance, centre.y)]
    });
    above_and_below.chain(right_and_left)
}

/// The ends of the line from a target's edge to its note's.
fn leader(target: Area, note: Area) -> (Vec2, Vec2) {
    let on_note = note.nearest_to(target.centre());
    (target.nearest_to(on_note), on_note)
}

/// What overlaps the target does not count, since no leader could avoid it.
fn leader_crosses(target: Area, note: Area, occupied: &[Area]) -> bool {
    let (from, to) = leader(target, note);
    let line = Area { min: from.min(to) - 0.5, max: from.max(to) + 0.5 };
    occupied.iter().any(|other| other.overlaps(line) && !other.overlaps(target))
}

/// Small labels. Each goes above or below its target, or is left out if both spots are occupied.
pub fn draw_where_free(
    canvas: &mut Canvas,
    field: Area,
    labels: &[Label],
    occupied: &mut Vec<Area>,
) {
    let visible = labels.iter().filter(|label| label.target.overlaps(field));
    for label in visible.take(MAX_SMALL_LABELS) {
        let style = Style::small(label.colour);
        let size = label.size_in(canvas, style);
        let target = label.target;
        let spot_at = |y: f32| Area::around(vec2(target.centre().x, y), size).kept_within(field);
        let above = spot_at(target.min.y - ROW_HEIGHT / 2.0 - 0.5);
        let below = spot_at(target.max.y + ROW_HEIGHT / 2.0 + 0.5);

        let is_free = |area: &Area| !area.overlaps(target) && !area.overlaps_any(occupied);
        if let Some(area) = [above, below].into_iter().find(is_free) {
            canvas.text(area.centre(), Align::Centre, style, &label.text);
            occupied.push(area);
        }
    }
}
