//! Labels for green, red and blue, which overlap. Each must still be plainly at its own square.
//!
//! While the squares are level, their labels stand in one row, in the same order. Otherwise each
//! stands level with its own square, on the side that faces away from the others.

use std::ops::Range;

use glam::{BVec2, Vec2, vec2};

use super::labels::{Label, ROW_HEIGHT};
use crate::scene::draw::Canvas;
use crate::scene::geometry::Area;

/// Between a label and its square.
const CLEARANCE: f32 = 3.0;
/// Between two labels in a row.
const ROW_SPACING: f32 = 6.0;

pub struct Group {
    /// From the square that trails to the one that leads.
    pub labels: Vec<Label>,
    /// Squares that rest in one place keep the order in which they arrived, by each axis.
    pub last_moved_left_or_up: BVec2,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
}

impl Group {
    /// An area for each label, or `None` if they cannot all stand in the field, clear of `reserved`.
    pub fn place(&self, canvas: &Canvas, field: Area, reserved: &[Area]) -> Option<Vec<Area>> {
        let bounds = self.labels.iter().map(|label| label.target).reduce(Area::union)?;
        let sizes: Vec<Vec2> = self.labels.iter().map(|label| label.size(canvas)).collect();

        let offset = CLEARANCE + ROW_HEIGHT / 2.0;
        let below = || self.in_row(&sizes, field, bounds.max.y + offset);
        let above = || self.in_row(&sizes, field, bounds.min.y - offset);
        let beside = |side| self.beside(&sizes, field, bounds, side);

        let is_level = bounds.height() - self.labels[0].target.height() < ROW_HEIGHT / 2.0;
        let arrangements =
            if is_level { [below(), above()] } else { [beside(Side::Right), beside(Side::Left)] };
        let is_free = |&area: &Area| field.encloses(area) && !area.overlaps_any(reserved);
        arrangements.into_iter().find(|areas| areas.iter().all(is_free))
    }

    fn in_row(&self, sizes: &[Vec2], field: Area, y: f32) -> Vec<Area> {
        let wanted = self.labels.iter().zip(sizes).enumerate();
        let spans = wanted.map(|(index, (label, size))| Span {
            index,
            centre: label.target.centre().x,
            length: size.x + ROW_SPACING,
        });

        let mut areas = vec![Area::default(); sizes.len()];
        for span in spread(spans.collect(), self.last_moved_left_or_up.x, field.min.x..field.max.x)
        {
            areas[span.index] = Area::around(vec2(span.centre, y), sizes[span.index]);
        }
        areas
    }

    /// A square in the middle of the group has its label on `usual_side`.
    fn beside(&self, sizes: &[Vec2], field: Area, bounds: Area, usual_side: Side) -> Vec<Area> {
        let side_of = |target: Area| match target.centre().x - bounds.centre().x {
            x if x < -CLEARANCE => Side::Left,
            x if x > CLEARANCE => Side::Right,
            _ => usual_side,
        };

        let mut areas = vec![Area::default(); sizes.len()];
        for side in [Side::Left, Side::Right] {
            let mut spans = Vec::new();
            for (index, label) in self.labels.iter().enumerate() {
                if side_of(label.target) == side {
                    let length = ROW_HEIGHT + 1.0;
                    spans.push(Span { index, centre: label.target.centre().y, length });
                }
            }
            for span in spread(spans, self.last_moved_left_or_up.y, field.min.y..field.max.y) {
                let size = sizes[span.index];
                let level = Area::around(vec2(bounds.centre().x, span.centre), size);
                areas[span.index] = self.clear_of_squares(level, span.index, side);
            }
        }
        areas
    }

    /// Moves a label sideways, to just past its own square and any other that is level with it.
    fn clear_of_squares(&self, area: Area, index: usize, side: Side) -> Area {
        let mut passed = self.labels[index].target;
        for Label { target, .. } in &self.labels {
            if target.min.y < area.max.y && area.min.y < target.max.y {
                passed = passed.union(*target);
            }
        }
        let left = match side {
            Side::Left => passed.min.x - CLEARANCE - area.width(),
            Side::Right => passed.max.x + CLEARANCE,
        };
        Area::new(left, area.min.y, area.width(), area.height())
    }
}

/// A label's extent along one axis.
#[derive(Clone, Copy)]
struct Span {
    index: usize,
    centre: f32,
    length: f32,
}

/// Moves spans apart, evenly in both directions, until none overlaps another or leaves `room`.
fn spread(mut spans: Vec<Span>, reverses_ties: bool, room: Range<f32>) -> Vec<Span> {
    if reverses_ties {
        spans.reverse();
    }
    // Rounding keeps a square that is all but at rest from swapping places with another.
    spans.sort_by_key(|span| span.centre.round() as i32);

    let forward = push_forward(spans.clone(), f32::NEG_INFINITY);
    let backward = push_backward(spans.clone(), f32::INFINITY);
    for (index, span) in spans.iter_mut().enumerate() {
        span.centre = (forward[index].centre + backward[index].centre) / 2.0;
    }
    push_backward(push_forward(spans, room.start), room.end)
}

fn push_forward(mut spans: Vec<Span>, mut edge: f32) -> Vec<Span> {
    for span in &mut spans {
        span.centre = span.centre.max(edge + span.length / 2.0);
        edge = span.centre + span.length / 2.0;
    }
    spans
}

fn push_backward(mut spans: Vec<Span>, mut edge: f32) -> Vec<Span> {
    for span in spans.iter_mut().rev() {
        span.centre = span.centre.min(edge - span.length / 2.0);
        edge = span.centre - span.length / 2.0;
    }
    spans
}
