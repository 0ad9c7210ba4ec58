//! The three squares. Red is a frame, blue a solid and green a core, so each shows when they
//! overlap and none depends on its hue.

use glam::{Vec2, vec2};

use crate::client::RenderState;
use crate::lab::Screen;
use crate::lab::settings::Lang;
use crate::scene::draw::labels::Label;
use crate::scene::draw::{Canvas, Style};
use crate::scene::geometry::{Area, Projection, RED_FRAME_SCALE};
use crate::scene::palette::{self, Colour};
use crate::scene::text::words;
use crate::scene::view::{ShownIn, View};
use crate::smoothing::Seconds;
use crate::world::{EntityId, Movement, TimedBody};

// These four are in widths of a square.
const GREEN_CORE_SCALE: f32 = 0.55;
const RED_FRAME_THICKNESS: f32 = 0.13;
/// A square that turns needs room for its diagonal.
const DIAGONAL: f32 = 1.4;
/// From the centre of a car that faces right.
const NOSE_CORNERS: [Vec2; 3] = [vec2(0.48, -0.25), vec2(0.75, 0.0), vec2(0.48, 0.25)];

/// A square in the picture.
#[derive(Clone, Copy)]
pub struct Square {
    pub centre: Vec2,
    pub width: f32,
    /// Where a car's nose points. Other squares have no nose, and do not turn.
    pub facing: Option<Vec2>,
}

impl Square {
    pub fn new(
        projection: Projection,
        id: EntityId,
        movement: Movement,
        state: RenderState,
    ) -> Self {
        let is_car = movement == Movement::Car && id.is_player();
        Self {
            centre: projection.to_picture(state.position),
            width: projection.square_width(),
            facing: if is_car { Some(Vec2::from_angle(state.heading.0)) } else { None },
        }
    }

    pub fn small_label(self, id: EntityId, lang: Lang, colour: Colour) -> Label {
        Label {
            target: self.bounds(),
            text: words::of_entity(id, lang),
            style: Style::small(colour),
        }
    }

    /// It has room for red's frame, however the square is turned.
    pub fn bounds(self) -> Area {
        let mut width = self.width * RED_FRAME_SCALE;
        if self.facing.is_some() {
            width *= DIAGONAL;
        }
        Area::square(self.centre, width)
    }

    pub fn draw_solid(self, canvas: &mut Canvas, scale: f32, colour: Colour) {
        self.draw_part(canvas, Area::square(Vec2::ZERO, scale), colour);
        self.draw_nose(canvas, scale, colour);
    }

    pub fn draw_frame(self, canvas: &mut Canvas, scale: f32, thickness: f32, colour: Colour) {
        let outline = Area::square(Vec2::ZERO, scale);
        for edge in outline.edges(thickness / self.width) {
            self.draw_part(canvas, edge, colour);
        }
        self.draw_nose(canvas, scale, colour);
    }

    /// `part` is in widths, from the centre.
    fn draw_part(self, canvas: &mut Canvas, part: Area, colour: Colour) {
        if self.facing.is_some() {
            canvas.polygon(&part.corners().map(|corner| self.to_picture(corner)), colour);
        } else {
            let area = Area { min: self.to_picture(part.min), max: self.to_picture(part.max) };
            canvas.smooth_rect(area, colour);
        }
    }

    fn draw_nose(self, canvas: &mut Canvas, scale: f32, colour: Colour) {
        if self.facing.is_some() {
            canvas.polygon(&NOSE_CORNERS.map(|corner| self.to_picture(corner * scale)), colour);
        }
    }

    /// `offset` is in widths, from the centre.
    fn to_picture(self, offset: Vec2) -> Vec2 {
        self.centre + self.facing.unwrap_or(Vec2::X).rotate(offset) * self.width
    }
}

/// One's own green, and the watched entity's red and blue. Each is `None` if it is not on show.
#[derive(Clone, Copy, Default)]
pub struct Squares {
    pub green: Option<Square>,
    pub red: Option<Square>,
    pub blue: Option<Square>,
}

impl Squares {
    pub fn of(view: &View, projection: Projection) -> Self {
        let [green, red, blue] = match view.screen {
            Some(&Screen { id, watched, rules, .. }) => {
                [(id, view.green()), (watched, view.red()), (watched, view.watched_blue())]
                    .map(|(id, state)| Some(Square::new(projection, id, rules.movement, state?)))
            }
            None if view.shown_in == ShownIn::Live || view.shared_figures.is_some() => [None; 3],
            // A looping clip would otherwise blink while it joins.
            None => {
                let at_start = TimedBody { time: Seconds::ZERO, body: view.start }.into();
                [Some(Square::new(projection, EntityId(1), view.settings.movement, at_start)); 3]
            }
        };
        Self {
            green: if view.shows_green() { green } else { None },
            red: if view.shows_red() { red } else { None },
            blue: if view.shows_blue() { blue } else { None },
        }
    }

    pub fn all(self) -> impl Iterator<Item = Square> + Clone {
        [self.green, self.red, self.blue].into_iter().flatten()
    }

    /// Green is drawn in two parts: its whole square behind blue, and its core in front.
    pub fn draw(self, canvas: &mut Canvas) {
        if let Some(green) = self.green {
            green.draw_solid(canvas, 1.0, palette::GREEN_SHADE);
        }
        if let Some(blue) = self.blue {
            blue.draw_solid(canvas, 1.0, palette::BLUE);
        }
        if let Some(green) = self.green {
            green.draw_solid(canvas, GREEN_CORE_SCALE, palette::GREEN);
        }
        if let Some(red) = self.red {
            let thickness = red.width * RED_FRAME_THICKNESS;
            red.draw_frame(canvas, RED_FRAME_SCALE, thickness, palette::RED);
        }
    }
}

/// Every entity but the watched one. Each has a single square.
pub fn unwatched(view: &View, projection: Projection) -> Vec<(EntityId, Square)> {
    let Some(screen) = view.screen else { return Vec::new() };
    let ids = screen.others().chain(view.shows_own_square().then_some(screen.id));

    let mut squares = Vec::new();
    for id in ids {
        if id != screen.watched
            && let Some(state) = view.blue(id)
        {
            squares.push((id, Square::new(projection, id, screen.rules.movement, state)));
        }
    }
    squares
}
