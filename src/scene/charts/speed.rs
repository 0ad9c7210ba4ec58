//! The scrolling plot of speed, and the strip of packet arrivals under it.
//!
//! Green's speed is a filled area, and red's and blue's are lines. Blue's line shows the wobble.

use glam::{dvec2, vec2};

use super::plot::{Plot, round_step};
use super::timeline::draw_lost_mark;
use crate::measure::{HistoryFrame, PacketStatus, TrailPoint};
use crate::scene::draw::{Canvas, NOTE};
use crate::scene::geometry::Area;
use crate::scene::palette::{self, Colour};
use crate::scene::text::words;
use crate::scene::view::View;
use crate::smoothing::Seconds;
use crate::world::SPEED;

/// A whole number of points a frame at 50 frames a second, so that a GIF's plot does not shimmer.
const POINTS_PER_SECOND: f32 = 150.0;
/// The top edge's speed, as a multiple of the reference speed. Faster frames are drawn at the edge.
const TOP_SPEED_FACTOR: f64 = 2.5;
/// Speeds are rounded to this fraction of the reference speed, so that a steady one is one bar.
const RESOLUTION: f64 = 1.0 / 20.0;
const RED_THICKNESS: f32 = 4.0;
const BLUE_THICKNESS: f32 = 2.0;
const NAMES_WIDTH: f32 = 54.0;
const ROW_HEIGHT: f32 = 14.0;

pub fn draw(canvas: &mut Canvas, area: Area, view: &View) {
    canvas.border(area);
    let mut area = area.inset(8.0, 3.0);
    let mut names = area.cut_left(NAMES_WIDTH);
    let packet_strip = area.cut_bottom(ROW_HEIGHT);
    canvas.write(names.cut_top(ROW_HEIGHT), NOTE, canvas.translate(words::SPEED));

    let chart = Chart::new(canvas, area.inset(0.0, 3.0), view);
    let reference = chart.reference_speed;
    let name = |speed: f64| if speed == reference { speed.to_string() } else { String::new() };
    chart.plot.draw_y_axis(canvas, reference, name);
    chart.draw_green(canvas);
    if view.shows_red() {
        chart.draw_line(canvas, RED_THICKNESS, palette::RED, |frame| frame.red);
    }
    if view.shows_blue() {
        chart.draw_line(canvas, BLUE_THICKNESS, palette::BLUE, |frame| frame.blue);
    }
    // A timeline says all that the strip would.
    if !view.settings.timeline {
        canvas.write(names.cut_bottom(ROW_HEIGHT), NOTE, canvas.translate(words::PACKETS));
        chart.draw_packets(canvas, packet_strip.centre().y);
    }
}

/// For a lane or a pane: green and blue alone, with no labels.
pub fn draw_small(canvas: &mut Canvas, area: Area, view: &View) {
    let chart = Chart::new(canvas, area, view);
    chart.draw_green(canvas);
    chart.draw_line(canvas, BLUE_THICKNESS, palette::BLUE, |frame| frame.blue_in(view.lane));
}

/// Speed against time, with the present at the right edge.
struct Chart<'a> {
    view: &'a View<'a>,
    /// Its times are in whole pixels, so that it scrolls as one.
    plot: Plot,
    pixels_per_second: f64,
    /// The speed of the labelled grid line, in units a second.
    reference_speed: f64,
}

impl<'a> Chart<'a> {
    fn new(canvas: &Canvas, area: Area, view: &'a View<'a>) -> Self {
        let pixels_per_second = f64::from(POINTS_PER_SECOND * canvas.pixels_per_point);
        let now_px = (view.plot_time.as_secs_f64() * pixels_per_second).round();
        let reference_speed = reference_speed(view);
        let min = dvec2(now_px - f64::from(canvas.to_pixels(area).width()), 0.0);
        let max = dvec2(now_px, reference_speed * TOP_SPEED_FACTOR);
        Self { view, plot: Plot { area, min, max }, pixels_per_second, reference_speed }
    }

    fn to_pixels(&self, time: Seconds) -> f64 {
        (time.0 * self.pixels_per_second).round()
    }

    /// One for each stretch of equal speed, from the present back to the left edge.
    fn bars(&self, square: impl Fn(&HistoryFrame) -> TrailPoint) -> Vec<Area> {
        let resolution = self.reference_speed * RESOLUTION;
        let frames = self.view.history.newest_first();
        let mut bars: Vec<Area> = Vec::new();
        for (frame, previous) in frames.clone().zip(frames.skip(1)) {
            let speed = (f64::from(square(frame).speed) / resolution).round() * resolution;
            let min = self.plot.point(self.to_pixels(previous.time), speed);
            let max = self.plot.point(self.to_pixels(frame.time), 0.0);
            match bars.last_mut() {
                Some(last) if last.min.y == min.y => last.min = min,
                _ if min.x < max.x => bars.push(Area { min, max }),
                _ => {}
            }
        }
        bars
    }

    fn draw_green(&self, canvas: &mut Canvas) {
        // Green is one's own square, and says nothing of another entity's speed.
        if self.view.watches_self() {
            for bar in self.bars(|frame| frame.green).into_iter().filter(|bar| bar.height() > 0.0) {
                canvas.rect(bar, palette::GREEN_SHADE);
            }
        }
    }

    /// Along the tops of the bars, with a thin upright between each two.
    fn draw_line(
        &self,
        canvas: &mut Canvas,
        thickness: f32,
        colour: Colour,
        square: impl Fn(&HistoryFrame) -> TrailPoint,
    ) {
        let bars = self.bars(square);
        for bar in &bars {
            canvas.rect(
                Area::new(bar.min.x, bar.min.y - thickness / 2.0, bar.width(), thickness),
                colour,
            );
        }
        for pair in bars.windows(2) {
            canvas.rect(Area::spanning(pair[0].min, pair[0].min.with_y(pair[1].min.y)), colour);
        }
    }

    fn draw_packets(&self, canvas: &mut Canvas, y: f32) {
        for packet in self.view.meters.link.settled(self.view.plot_time.into()) {
            let arrival_px = self.to_pixels(packet.arrival);
            let centre = self.plot.point(arrival_px, 0.0).with_y(y);
            match packet.status {
                _ if !self.plot.shows_x(arrival_px) => {}
                PacketStatus::Late => canvas.mark(centre, vec2(2.0, 13.0), palette::NOTICE),
                PacketStatus::Lost => draw_lost_mark(canvas, centre),
                _ => canvas.mark(centre, vec2(1.0, 8.0), palette::MUTED),
            }
        }
    }
}

/// The players' speed, or more if a watched motion would run off the top of the plot.
fn reference_speed(view: &View) -> f64 {
    let fastest = view.history.newest_first().map(|frame| frame.red.speed).fold(0.0, f32::max);
    let least = f64::from(fastest) / TOP_SPEED_FACTOR;
    if view.watches_motion() && least > SPEED.into() { round_step(least) } else { SPEED.into() }
}
