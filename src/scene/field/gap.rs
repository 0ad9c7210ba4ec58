//! The gap between the leading square and the trailing one, as a bracket with its time on it.

use glam::{Vec2, vec2};

use super::labels::ROW_HEIGHT;
use super::squares::{Square, Squares};
use crate::scene::draw::{Align, Canvas, Style};
use crate::scene::geometry::Area;
use crate::scene::palette;
use crate::scene::text::words::{self, Phrase};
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
    gap_ms: f64,
    /// It says what the leader is, unless that is green.
    phrase: Phrase,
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
                let gap = Self::new(red, blue, history.scores[view.mode()].delay_ms?)?;
                Some(Self { phrase: words::BEHIND_RED, ..gap })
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
        Some(Self {
            leader: leader.centre,
            follower: follower.centre,
            gap_ms,
            phrase: words::BEHIND,
        })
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

        let number = format!("{:.0}", self.gap_ms);
        // Where words do not fit, the number alone may.
        for text in [self.phrase.with(canvas.lang, &number), format!("{number} ms")] {
            let size = vec2(canvas.text_width(TEXT, &text), ROW_HEIGHT);
            let is_free = |area: Area| {
                field.encloses(area) && !area.overlaps_any(labels) && !area.overlaps_any(reserved)
            };
            for cleared in [squares, &[squares, labels].concat()] {
                for outward in [up_or_left, -up_or_left] {
                    let bracket = self.bracket(cleared, outward, size);
                    if bracket.parts().all(is_free) {
                        bracket.draw(canvas, &text);
                        return Some(bracket.text_area);
                    }
                }
            }
        }
        None
    }

    /// The bracket that lies just outside the `cleared` areas, in one direction.
    fn bracket(&self, cleared: &[Area], outward: Vec2, text_size: Vec2) -> Bracket {
        let corners = cleared.iter().flat_map(|area| area.corners());
        let reach = corners.map(|corner| (corner - self.leader).dot(outward)).fold(0.0, f32::max);
        let offset = outward * (reach + CLEARANCE + TICK_LENGTH);
        let ends = [self.follower + offset, self.leader + offset];

        let to_text = outward * (outward.abs().dot(text_size / 2.0) + CLEARANCE);
        let text_area = Area::around(ends[0].lerp(ends[1], 0.5) + to_text, text_size);
        Bracket { ends, outward, text_area }
    }
}

struct Bracket {
    ends: [Vec2; 2],
    outward: Vec2,
    text_area: Area,
}

impl Bracket {
    /// The room that it needs: for its text, and for its line in pieces, since that may slant.
    fn parts(&self) -> impl Iterator<Item = Area> {
        const PIECES: u8 = 8;
        let point =
            |index: u8| self.ends[0].lerp(self.ends[1], f32::from(index) / f32::from(PIECES));
        let pieces = (0..PIECES).map(move |index| {
            Area::around(point(index), Vec2::ONE).union(Area::around(point(index + 1), Vec2::ONE))
        });
        pieces.chain([self.text_area])
    }

    fn draw(&self, canvas: &mut Canvas, text: &str) {
        canvas.line(self.ends[0], self.ends[1], THICKNESS, palette::MUTED);
        for end in self.ends {
            canvas.line(end, end - self.outward * TICK_LENGTH, THICKNESS, palette::MUTED);
        }
        canvas.text(self.text_area.centre(), Align::Centre, TEXT, text);
    }
}
