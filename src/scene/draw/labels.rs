//! Placing labels beside what they name, so that none covers another or leaves its room.
//!
//! A label starts on its target, and slides out to one side until it is clear of everything. It
//! takes the side on which it stays nearest, and a leader line if that is still far. It shuns a side
//! on which it would seem to name a stranger.

use glam::{Vec2, vec2};

use super::canvas::Canvas;
use super::style::Style;
use crate::scene::geometry::Area;
use crate::scene::palette::{self, Colour};

pub const ABOVE: Vec2 = Vec2::NEG_Y;
pub const BELOW: Vec2 = Vec2::Y;
pub const LEFT: Vec2 = Vec2::NEG_X;
pub const RIGHT: Vec2 = Vec2::X;

/// Around a label's text.
const PADDING: Vec2 = vec2(2.0, 1.0);
/// Between a label and whatever it has slid past.
const CLEARANCE: f32 = 2.0;
/// A label that is nearer than this is at its target, and needs no line to it.
const NEAR: f32 = 10.0;
/// Enough for three labels that are pressed against a wall.
const SPREADING_PASSES: usize = 32;

pub struct Label {
    /// What it names.
    pub target: Area,
    pub text: String,
    pub style: Style,
}

impl Label {
    pub fn new(target: Area, text: impl Into<String>, colour: Colour) -> Self {
        Self { target, text: text.into(), style: Style::body(colour) }
    }

    pub fn size(&self, canvas: &Canvas) -> Vec2 {
        vec2(canvas.text_width(self.style, &self.text), self.style.size) + 2.0 * PADDING
    }
}

/// How far from its target a label may go.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// It is not worth a leader line.
    Near,
    Any,
}

struct Placed<'a> {
    label: &'a Label,
    spot: Area,
    /// Its distance from the targets, in whole multiples of `NEAR`.
    remoteness: u32,
}

/// Labels get their room in the order in which they are drawn. One that finds none is left out.
pub struct Placer {
    room: Area,
    occupied: Vec<Area>,
    /// Squares that a label must not be taken to name.
    pub strangers: Vec<Area>,
}

impl Placer {
    /// It keeps clear of the targets of all these labels, and of the text that is already in the room.
    pub fn new<'a>(
        canvas: &Canvas,
        room: Area,
        labels: impl IntoIterator<Item = &'a Label>,
    ) -> Self {
        let mut occupied = canvas.text_within(room);
        occupied.extend(labels.into_iter().map(|label| label.target));
        Self { room: room.inset(1.0, 1.0), occupied, strangers: Vec::new() }
    }

    /// Each on any side of its target.
    pub fn draw_each(&mut self, canvas: &mut Canvas, labels: &[Label]) {
        for label in labels.chunks(1) {
            self.draw(canvas, label, &[ABOVE, BELOW, RIGHT, LEFT], Reach::Any);
        }
    }

    /// Draws labels together, on the first of the nearest `sides`. They stand in the order of their
    /// targets, and where those tie, in the order given.
    pub fn draw(&mut self, canvas: &mut Canvas, labels: &[Label], sides: &[Vec2], reach: Reach) {
        let visible = labels.iter().filter(|label| label.target.overlaps(self.room));
        let arrangements =
            sides.iter().filter_map(|&side| self.arrange(canvas, visible.clone().collect(), side));
        let nearest = arrangements.min_by_key(|all| {
            let misleads = all.iter().any(|placed| self.is_nearer_a_stranger(placed));
            (misleads, all.iter().map(|placed| placed.remoteness).max())
        });
        for Placed { label, spot, remoteness } in nearest.unwrap_or_default() {
            if remoteness > 0 {
                if reach == Reach::Near {
                    continue;
                }
                let end = spot.nearest_to(label.target.centre());
                let start = label.target.nearest_to(end);
                canvas.line(start, end, 1.0, label.style.colour);
                // The line passes behind other text.
                for text in canvas.text_within(Area::spanning(start, end)) {
                    canvas.rect(text, palette::BACKGROUND);
                }
            }
            // A trail or a line of fire may run under it.
            canvas.rect(spot, palette::BACKGROUND);
            canvas.text(spot.centre(), label.style.centred(), &label.text);
            self.occupied.push(spot);
        }
    }

    fn is_nearer_a_stranger(&self, placed: &Placed) -> bool {
        let distance_to = |square: Area| square.centre().distance(placed.spot.centre());
        let own_distance = distance_to(placed.label.target);
        self.strangers.iter().any(|&stranger| distance_to(stranger) < own_distance)
    }

    /// Takes the nearest free area of this size on one side of `target`, if the room has one.
    pub fn take_spot(&mut self, target: Area, size: Vec2, side: Vec2) -> Option<Area> {
        let spot = self.slide(Area::around(target.centre(), size), target, side, &[])?;
        self.occupied.push(spot);
        Some(spot)
    }

    /// `None` unless every label finds a spot.
    fn arrange<'a>(
        &self,
        canvas: &Canvas,
        mut labels: Vec<&'a Label>,
        usual_side: Vec2,
    ) -> Option<Vec<Placed<'a>>> {
        let along = usual_side.perp().abs();
        // Rounding keeps a target that is all but at rest from swapping places with another.
        labels.sort_by_key(|label| label.target.centre().dot(along).round() as i32);
        let starts =
            labels.iter().map(|label| Area::around(label.target.centre(), label.size(canvas)));
        let starts = self.spread(starts.collect(), along);

        let mut taken: Vec<Area> = labels.iter().map(|label| label.target).collect();
        let bounds = taken.iter().copied().reduce(Area::union)?;
        let mut arrangement = Vec::new();
        for (label, start) in labels.into_iter().zip(starts) {
            // On a slant, a target at the far side has its label there, and not beyond the others.
            let is_at_far_side =
                (bounds.centre() - label.target.centre()).dot(usual_side) > NEAR / 2.0;
            let side = if is_at_far_side { -usual_side } else { usual_side };
            let spot = self.slide(start, label.target, side, &taken)?;
            taken.push(spot);
            let remoteness = (distance(bounds, spot, side) / NEAR) as u32;
            arrangement.push(Placed { label, spot, remoteness });
        }
        Some(arrangement)
    }

    /// Moves neighbours apart, evenly in both directions, until they no longer overlap.
    fn spread(&self, mut areas: Vec<Area>, along: Vec2) -> Vec<Area> {
        for _ in 0..SPREADING_PASSES {
            for index in 1..areas.len() {
                let overlap = 2.0 * CLEARANCE - distance(areas[index - 1], areas[index], along);
                let push = along * overlap.max(0.0) / 2.0;
                areas[index - 1] = areas[index - 1].moved(-push).kept_within(self.room);
                areas[index] = areas[index].moved(push).kept_within(self.room);
            }
        }
        areas
    }

    /// Moves an area to one side, past its target and all that is in its way. `None` if it leaves
    /// the room.
    fn slide(&self, start: Area, target: Area, side: Vec2, also_occupied: &[Area]) -> Option<Area> {
        let past =
            |obstacle, area: Area| area.moved(side * (CLEARANCE - distance(obstacle, area, side)));
        let mut area = past(target, start.kept_within(self.room));
        let obstacles = also_occupied.iter().chain(&self.occupied);
        while let Some(&obstacle) = obstacles.clone().find(|obstacle| obstacle.overlaps(area)) {
            area = past(obstacle, area);
        }
        // The border is within bounds, and takes up any rounding.
        if self.room.inset(-1.0, -1.0).encloses(area) { Some(area) } else { None }
    }
}

/// How far `second` lies beyond `first` on one side. It is negative unless it is wholly beyond.
fn distance(first: Area, second: Area, side: Vec2) -> f32 {
    (second.centre() - first.centre()).dot(side)
        - (first.size() + second.size()).dot(side.abs()) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::settings::{Lang, Theme};

    #[test]
    fn a_group_stands_in_one_row_in_order_clear_of_every_target_even_in_a_corner() {
        let room = Area::new(0.0, 0.0, 400.0, 200.0);
        for corner in room.inset(20.0, 20.0).corners() {
            let mut canvas = Canvas::for_clip(vec2(960.0, 540.0), Lang::En, Theme::Dark);
            let target = Area::square(corner, 32.0);
            let labels =
                ["first", "second", "third"].map(|text| Label::new(target, text, palette::INK));
            Placer::new(&canvas, room, &labels).draw(
                &mut canvas,
                &labels,
                &[BELOW, ABOVE],
                Reach::Near,
            );

            let texts = canvas.finish().texts;
            assert_eq!(
                Vec::from_iter(texts.iter().map(|text| &text.text)),
                ["first", "second", "third"]
            );
            for text in &texts {
                assert!(room.encloses(text.extent()) && !text.extent().overlaps(target));
            }
            for pair in texts.windows(2) {
                assert_eq!(pair[0].origin.y, pair[1].origin.y);
                assert!(pair[0].extent().max.x < pair[1].origin.x);
            }
        }
    }
}
