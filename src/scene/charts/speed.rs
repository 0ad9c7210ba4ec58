//! The scrolling plot of speed, and the strip of packet arrivals under it.
//!
//! Green's speed is a filled area, and red's and blue's are lines. Blue's line shows the wobble.

use glam::vec2;

use super::packet_marks;
use crate::measure::HistoryFrame;
use crate::scene::draw::{Align, Canvas, Style};
use crate::scene::geometry::Area;
use crate::scene::palette::{self, Colour};
use crate::scene::text::words;
use crate::scene::view::View;
use crate::smoothing::Seconds;
use crate::world::SPEED;

/// A whole number of points a frame at 50 frames a second, so that a GIF's plot does not shimmer.
const POINTS_PER_SECOND: f32 = 150.0;
/// The top edge's speed, as a multiple of the reference speed. Faster frames are drawn at the edge.
const TOP_SPEED_FACTOR: f32 = 2.5;
/// In units a second. A motion that is too fast for all of these gets `MAX_REFERENCE_SPEED`.
const REFERENCE_SPEEDS: [f32; 3] = [SPEED, 500.0, 1000.0];
const MAX_REFERENCE_SPEED: f32 = 2000.0;
const MIN_SEGMENT_WIDTH: f32 = 1.5;
const RED_THICKNESS: f32 = 4.0;
const BLUE_THICKNESS: f32 = 2.0;
const NAMES_WIDTH: f32 = 54.0;
const PACKET_STRIP_HEIGHT: f32 = 14.0;
const LABEL: Style = Style::small(palette::MUTED);

pub fn draw(canvas: &mut Canvas, area: Area, view: &View) {
    canvas.border(area);
    let mut area = area.inset(8.0, 3.0);
    let packet_strip = area.cut_bottom(PACKET_STRIP_HEIGHT);
    // A timeline says all that the strip would.
    if !view.settings.timeline {
        draw_packet_strip(canvas, packet_strip, view);
    }
    let names = area.cut_left(NAMES_WIDTH);
    canvas.text(names.min + vec2(0.0, 8.0), Align::Left, LABEL, canvas.translate(words::SPEED));

    let plot = Plot::new(canvas, area.inset(0.0, 3.0), view);
    plot.draw_grid(canvas);
    plot.draw_green(canvas);
    if view.shows_red() {
        plot.draw_line(canvas, RED_THICKNESS, palette::RED, |frame| frame.red.speed);
    }
    if view.shows_blue() {
        plot.draw_line(canvas, BLUE_THICKNESS, palette::BLUE, |frame| frame.blue.speed);
    }
}

/// For a lane or a pane: green and blue alone, with no labels.
pub fn draw_small(canvas: &mut Canvas, area: Area, view: &View) {
    let plot = Plot::new(canvas, area, view);
    plot.draw_green(canvas);
    plot.draw_line(canvas, BLUE_THICKNESS, palette::BLUE, |frame| frame.blue_in(view.lane).speed);
}

fn draw_packet_strip(canvas: &mut Canvas, mut strip: Area, view: &View) {
    let name = strip.cut_left(NAMES_WIDTH);
    canvas.text(name.left_middle(), Align::Left, LABEL, canvas.translate(words::PACKETS));

    let plot = Plot::new(canvas, strip, view);
    for packet in view.meters.link.settled(plot.now) {
        let x = plot.x(packet.arrival);
        if (strip.min.x..=strip.max.x).contains(&x) {
            packet_marks::draw(canvas, vec2(x, strip.centre().y), packet.status);
        }
    }
}

/// A stretch of time over which the plot is level.
struct PlotSegment {
    left: f32,
    right: f32,
    y: f32,
}

/// Speed against time, with the present at the right edge.
struct Plot<'a> {
    view: &'a View<'a>,
    area: Area,
    now: Seconds,
    pixels_per_point: f32,
    /// The speed of the labelled grid line, in units a second.
    reference_speed: f32,
}

impl<'a> Plot<'a> {
    fn new(canvas: &Canvas, area: Area, view: &'a View<'a>) -> Self {
        Self {
            view,
            area,
            now: view.plot_time.into(),
            pixels_per_point: canvas.pixels_per_point,
            reference_speed: reference_speed(view),
        }
    }

    /// Rounds both times to pixels before subtracting, so that the whole plot scrolls as one.
    fn x(&self, time: Seconds) -> f32 {
        let pixels_per_second = f64::from(POINTS_PER_SECOND * self.pixels_per_point);
        let to_pixel = |time: Seconds| (time.0 * pixels_per_second + 0.5) as i64;
        let age_px = to_pixel(self.now) - to_pixel(time);
        self.area.max.x - age_px as f32 / self.pixels_per_point
    }

    fn y(&self, speed: f32) -> f32 {
        // Not a half, so that a steady speed seldom sits on the edge between two pixels.
        const ROUNDING_BIAS: f32 = 0.7;
        let fraction = (speed / self.reference_speed / TOP_SPEED_FACTOR).min(1.0);
        let height = fraction * self.area.height();
        let height_px = (height * self.pixels_per_point + ROUNDING_BIAS) as u16;
        self.area.max.y - f32::from(height_px) / self.pixels_per_point
    }

    /// From the present back to the left edge.
    fn segments(&self, speed_of: impl Fn(&HistoryFrame) -> f32) -> Vec<PlotSegment> {
        let deviation = |y: f32| (y - self.y(self.reference_speed)).abs();
        let frames = self.view.history.newest_first().skip_while(|frame| frame.time > self.now);

        let mut segments: Vec<PlotSegment> = Vec::new();
        for (frame, previous) in frames.clone().zip(frames.skip(1)) {
            let right = self.x(frame.time);
            if right <= self.area.min.x {
                break;
            }
            let left = self.x(previous.time).max(self.area.min.x);
            let y = self.y(speed_of(frame));
            match segments.last_mut() {
                Some(last) if last.y == y => last.left = left,
                // Frames too short to tell apart show as the one that deviates most.
                Some(last) if last.right - last.left < MIN_SEGMENT_WIDTH => {
                    last.left = left;
                    if deviation(y) > deviation(last.y) {
                        last.y = y;
                    }
                }
                _ => segments.push(PlotSegment { left, right, y }),
            }
        }
        segments
    }

    fn draw_grid(&self, canvas: &mut Canvas) {
        for speed in [0.0, self.reference_speed, 2.0 * self.reference_speed] {
            canvas.horizontal_rule(self.area, self.y(speed), palette::RULE);
        }
        let anchor = vec2(self.area.min.x - 6.0, self.y(self.reference_speed));
        canvas.text(anchor, Align::Right, LABEL, &self.reference_speed.to_string());
    }

    fn draw_green(&self, canvas: &mut Canvas) {
        // Green is one's own square, and says nothing of another entity's speed.
        if !self.view.watches_self() {
            return;
        }
        let bottom = self.area.max.y;
        for PlotSegment { left, right, y } in self.segments(|frame| frame.green.speed) {
            if y < bottom {
                let bar = Area { min: vec2(left, y), max: vec2(right, bottom) };
                canvas.rect(bar, palette::GREEN_SHADE);
            }
        }
    }

    fn draw_line(
        &self,
        canvas: &mut Canvas,
        thickness: f32,
        colour: Colour,
        speed_of: impl Fn(&HistoryFrame) -> f32,
    ) {
        let mut last_y: Option<f32> = None;
        for PlotSegment { left, right, y } in self.segments(speed_of) {
            canvas.rect(Area::new(left, y - thickness / 2.0, right - left, thickness), colour);
            // A thin upright joins two segments that do not touch.
            if let Some(last_y) = last_y
                && (last_y - y).abs() > thickness
            {
                let top = vec2(right, y.min(last_y));
                let bottom = vec2(right, y.max(last_y));
                canvas.rect(Area { min: top, max: bottom }, colour);
            }
            last_y = Some(y);
        }
    }
}

/// The players' speed, or more if a watched motion would run off the top of the plot.
fn reference_speed(view: &View) -> f32 {
    if !view.watches_motion() {
        return SPEED;
    }
    let fastest = view.history.newest_first().map(|frame| frame.red.speed).fold(0.0, f32::max);
    let is_enough = |speed: &f32| fastest <= speed * TOP_SPEED_FACTOR;
    REFERENCE_SPEEDS.into_iter().find(is_enough).unwrap_or(MAX_REFERENCE_SPEED)
}
