//! What the charts share: a pair of axes, and a legend.

use glam::{DVec2, Vec2, dvec2, vec2};

use crate::lab::settings::{Lang, Theme};
use crate::scene::draw::{Canvas, NOTE, QUIET, TITLE};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{GAP, PADDING};
use crate::scene::palette::{self, Colour};

/// To the left of a plot and below it, for the axes' numbers.
const NUMBERS_SIZE: Vec2 = vec2(56.0, 26.0);
const LEGEND_MARK_SIZE: Vec2 = Vec2::splat(8.0);

/// An area that shows the values from `min`, at its bottom left, to `max`, at its top right.
#[derive(Clone, Copy)]
pub struct Plot {
    pub area: Area,
    pub min: DVec2,
    pub max: DVec2,
}

impl Plot {
    /// Leaves room for the axes' numbers.
    pub fn with_axes(mut area: Area, min: DVec2, max: DVec2) -> Self {
        area.cut_left(NUMBERS_SIZE.x);
        area.cut_bottom(NUMBERS_SIZE.y);
        Self { area, min, max }
    }

    /// A value that is off the scale lies on the edge.
    pub fn point(self, x: f64, y: f64) -> Vec2 {
        let fraction = ((dvec2(x, y) - self.min) / (self.max - self.min)).as_vec2();
        self.area.nearest_to(self.area.min + self.area.size() * vec2(fraction.x, 1.0 - fraction.y))
    }

    pub fn shows_x(self, x: f64) -> bool {
        (self.min.x..=self.max.x).contains(&x)
    }

    /// An upright line at every multiple of `step`, with its name below the plot.
    pub fn draw_x_axis(self, canvas: &mut Canvas, step: f64, name: impl Fn(f64) -> String) {
        for x in multiples(step, self.min.x, self.max.x) {
            let foot = self.point(x, self.min.y);
            canvas.vertical_rule(self.area, foot.x, palette::RULE);
            canvas.text(foot + Vec2::Y * NUMBERS_SIZE.y / 2.0, NOTE.centred(), &name(x));
        }
    }

    /// A level line at every multiple of `step`, with its name to the left of the plot.
    pub fn draw_y_axis(self, canvas: &mut Canvas, step: f64, name: impl Fn(f64) -> String) {
        for y in multiples(step, self.min.y, self.max.y) {
            let end = self.point(self.min.x, y);
            canvas.horizontal_rule(self.area, end.y, palette::RULE);
            canvas.text(end - Vec2::X * GAP, NOTE.flush_right(), &name(y));
        }
    }
}

fn multiples(step: f64, min: f64, max: f64) -> impl Iterator<Item = f64> {
    ((min / step).ceil() as i64..=(max / step).floor() as i64).map(move |count| count as f64 * step)
}

/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let power_of_ten = 10f64.powf(least.log10().floor());
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|multiple| multiple * power_of_ten);
    steps.find(|&step| step >= least).unwrap_or(10.0 * power_of_ten)
}

/// For a chart that is a whole picture. Returns the room under its two lines of heading.
pub fn begin_picture(size_px: Vec2, title: &str, subtitle: &str) -> (Canvas, Area) {
    let mut canvas = Canvas::for_clip(size_px, Lang::En, Theme::Dark);
    let mut area = canvas.whole_area().inset(2.0 * PADDING, PADDING);
    canvas.write(area.cut_top(32.0), TITLE, title);
    canvas.write(area.cut_top(24.0), QUIET.with_colours(), subtitle);
    (canvas, area)
}

/// A mark and a name for each entry, in rows from the top of `area`, as far as there is room.
pub fn draw_legend(canvas: &mut Canvas, mut area: Area, entries: &[(Colour, impl AsRef<str>)]) {
    let mut row = Area::default();
    for (colour, name) in entries {
        if PADDING + canvas.text_width(NOTE, name.as_ref()) > row.width() {
            row = area.cut_top(NOTE.line_height());
        }
        if row.centre().y < area.max.y {
            canvas.mark(row.cut_left(PADDING).centre(), LEGEND_MARK_SIZE, *colour);
            canvas.write_left(&mut row, NOTE, name.as_ref(), GAP);
        }
    }
}
