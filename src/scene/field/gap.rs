//! The gap between the leading square and the trailing one, as a bracket with its time on it.

use glam::{Vec2, vec2};

use super::labels::ROW_HEIGHT;
use super::squares::{Square, Squares};
use crate::scene::draw::{Align, Canvas, Style};
use crate::scene::geometry::Area;
use crate::scene::palette;
use crate::scene::view::View;

const TEXT: Style = Style::body(palette::INK);
/// In widths of a square. Squares that are nearer have not visibly parted.
const MIN_DISTANCE: f32 = 0.25;
const TICK_LENGTH: f32 = 5.0;
/// Between the bracket's ticks and what they point at.
const CLEARANCE: f32 = 3.0;
const THICKNESS: f32 = 1.0;

pub struct Gap {
    leader: Vec2,
    follower: Vec2,
    text: String,
}

impl Gap {
    /// From green to blue. Red stands in for whichever of them is not on show.
    pub fn of(view: &View, squares: Squares) -> Option<Self> {
        let has_green_parted = view.client.session()?.parting.is_some();
        // Green is then apart in space, and not in time.
        let green = if has_green_parted { None } else { squares.green };

        let history = view.history;
        match (green, squares.red, squares.blue) {
            (Some(green), _, Some(blue)) => {
                Self::new(green, blue, history.gap_ms(|at| [at.green, at.blue_in(view.lane)])?)
            }
            (Some(green), Some(red), None) => {
                Self::new(green, red, history.gap_ms(|at| [at.green, at.red])?)
            }
            (None, Some(red), Some(blue)) => {
                // This gap has a figure of its own, and the two must agree.
                Self::new(red, blue, history.scores[view.mode()].delay_ms?)
            }
            _ => None,
        }
    }

    fn new(leader: Square, follower: Square, gap_ms: f64) -> Option<Self> {
        let have_parted = leader.centre.distance(follower.centre) > MIN_DISTANCE * leader.width;
        // A prediction or a guess may be apart without being behind.
        if !have_parted || gap_ms < 1.0 {
            return None;
        }
        let text = format!("{gap_ms:.0} ms");
        Some(Self { leader: leader.centre, follower: follower.centre, text })
    }

    /// Draws it on whichever side has room, outside the `squares` or else outside their `labels`
    /// too. Returns the room that its text takes.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        field: Area,
        squares: &[Area],
        labels: &[Area],
        reserved: &[Area],
    ) -> Option<Area> {
        let across = (self.leader - self.follower).perp().normalize_or_zero();
        // Labels are usually below or to the right.
        let up_or_left = if across.x + across.y < 0.0 { across } else { -across };

        let text_size = vec2(canvas.text_width(TEXT, &self.text), ROW_HEIGHT);
        for cleared in [squares, &[squares, labels].concat()] {
            for outward in [up_or_left, -up_or_left] {
                let offset = outward * (self.reach(cleared, outward) + CLEARANCE + TICK_LENGTH);
                let ends = [self.follower + offset, self.leader + offset];
                let middle = ends[0].lerp(ends[1], 0.5);
                let to_text = outward * (outward.abs().dot(text_size / 2.0) + CLEARANCE);
                let text_area = Area::around(middle + to_text, text_size);

                let line_areas =
                    [ends[0], middle, ends[1]].map(|point| Area::around(point, Vec2::ONE));
                let is_free = |area: Area| {
                    field.encloses(area)
                        && !area.overlaps_any(labels)
                        && !area.overlaps_any(reserved)
                };
                if is_free(text_area) && line_areas.into_iter().all(is_free) {
                    draw_bracket(canvas, ends, outward);
                    canvas.text(text_area.centre(), Align::Centre, TEXT, &self.text);
                    return Some(text_area);
                }
            }
        }
        None
    }

    /// How far these areas reach from the line between the two squares, in one direction.
    fn reach(&self, areas: &[Area], outward: Vec2) -> f32 {
        let corners = areas.iter().flat_map(|area| area.corners());
        corners.map(|corner| (corner - self.leader).dot(outward)).fold(0.0, f32::max)
    }
}

fn draw_bracket(canvas: &mut Canvas, ends: [Vec2; 2], outward: Vec2) {
    canvas.line(ends[0], ends[1], THICKNESS, palette::MUTED);
    for end in ends {
        canvas.line(end, end - outward * TICK_LENGTH, THICKNESS, palette::MUTED);
    }
}
