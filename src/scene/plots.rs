//! The scrolling plot of speed, and the strip of packet arrivals under it.

use glam::{Vec2, vec2};

use super::canvas::{Align, Canvas, SMALL, Style};

use super::{Area, Colour, View, palette, words};
use crate::client::{Mode, Modes};
use crate::measure::{Fate, Moment};
use crate::smoothing::Seconds;
use crate::world::SPEED;

/// A whole number of points a frame at 50 frames a second, so that a GIF's plot does not shimmer.
const POINTS_PER_SECOND: f32 = 150.0;
/// Faster frames are drawn at the top edge.
const TOP_SPEED: f32 = 2.5 * SPEED;
const GUTTER: f32 = 58.0;
const STRIP_HEIGHT: f32 = 16.0;

/// Time along an area, with the present at its right edge.
#[derive(Clone, Copy)]
struct Axis {
    area: Area,
    now: Seconds,
    scale: f32,
}

impl Axis {
    fn new(canvas: &Canvas, area: Area, view: &View) -> Self {
        Self { area, now: view.plot_time.into(), scale: canvas.scale }
    }

    /// Rounds both times before subtracting, so that the whole plot scrolls as one.
    fn x(self, time: Seconds) -> f32 {
        let pixel =
            |time: Seconds| (time.0 * f64::from(POINTS_PER_SECOND * self.scale) + 0.5) as i64;
        self.area.max.x - (pixel(self.now) - pixel(time)) as f32 / self.scale
    }

    fn y(self, speed: f32) -> f32 {
        let height = speed.min(TOP_SPEED) / TOP_SPEED * self.area.size().y;
        // Off centre, so that a steady speed seldom sits on the edge between two pixels.
        self.area.max.y - f32::from((height * self.scale + 0.7) as u16) / self.scale
    }

    /// Level stretches as (left, right, y), from the present back.
    fn steps(self, view: &View, speed: impl Fn(&Moment) -> f32) -> Vec<(f32, f32, f32)> {
        let mut steps: Vec<(f32, f32, f32)> = Vec::new();
        let moments = view.history.newest_first().skip_while(move |moment| moment.time > self.now);
        for (moment, before) in moments.clone().zip(moments.skip(1)) {
            let (left, right) = (self.x(before.time).max(self.area.min.x), self.x(moment.time));
            let y = self.y(speed(moment));
            match steps.last_mut() {
                _ if right <= self.area.min.x => break,
                Some(last) if last.2 == y => last.0 = left,
                _ => steps.push((left, right, y)),
            }
        }
        steps
    }

    fn draw_area(self, canvas: &mut Canvas, view: &View, speed: impl Fn(&Moment) -> f32) {
        for (left, right, y) in
            self.steps(view, speed).into_iter().filter(|step| step.2 < self.area.max.y)
        {
            canvas.block(
                Area { min: vec2(left, y), max: vec2(right, self.area.max.y) },
                palette::LOCAL_SHADE,
            );
        }
    }

    fn draw_line(
        self,
        canvas: &mut Canvas,
        view: &View,
        thickness: f32,
        colour: Colour,
        speed: impl Fn(&Moment) -> f32,
    ) {
        let mut last_y = None;
        for (left, right, y) in self.steps(view, speed) {
            canvas.block(Area::new(left, y - thickness / 2.0, right - left, thickness), colour);
            if let Some(last_y) =
                last_y.replace(y).filter(|last_y: &f32| (last_y - y).abs() > thickness)
            {
                canvas.block(
                    Area { min: vec2(right, y.min(last_y)), max: vec2(right, y.max(last_y)) },
                    colour,
                );
            }
        }
    }
}

pub fn draw(canvas: &mut Canvas, area: Area, view: &View) {
    let muted = Style(SMALL, palette::MUTED);
    canvas.border(area, palette::RULE);
    let mut area = area.inset(8.0, 5.0);
    let mut title = area.cut_top(18.0);
    for (fate, phrase) in [(Fate::Lost, words::LOST), (Fate::Late, words::LATE)] {
        canvas.write_right(&mut title, muted, canvas.word(phrase), 0.0);
        draw_packet(canvas, title.cut_right(18.0).centre(), fate);
        title.cut_right(6.0);
    }

    area.cut_bottom(if view.settings.lanes == Modes::NONE { 0.0 } else { 8.0 });
    let mut strip = area.cut_bottom(STRIP_HEIGHT);
    canvas.text(
        strip.cut_left(GUTTER).left_middle(),
        Align::Left,
        muted,
        canvas.word(words::PACKETS),
    );
    draw_packets(canvas, Axis::new(canvas, strip, view), view);
    if view.settings.lanes != Modes::NONE {
        return;
    }

    canvas.write_left(&mut title, muted, canvas.word(words::SPEED), 0.0);
    area.cut_left(GUTTER);
    area.cut_top(3.0);
    area.cut_bottom(7.0);
    let axis = Axis::new(canvas, area, view);
    for speed in [0.0, SPEED, 2.0 * SPEED] {
        let y = axis.y(speed);
        canvas.block(Area::new(area.min.x, y, area.size().x, 0.0), palette::RULE);
        canvas.text(vec2(area.min.x - 6.0, y), Align::Right, muted, &speed.to_string());
    }
    axis.draw_area(canvas, view, |moment| moment.green.speed);
    if view.settings.preset().shows_server {
        axis.draw_line(canvas, view, 4.0, palette::SERVER, |moment| moment.red.speed);
    }
    if view.settings.preset().shows_client {
        axis.draw_line(canvas, view, 2.0, palette::CLIENT, |moment| moment.blue.speed);
    }
}

pub fn draw_lane_speed(canvas: &mut Canvas, area: Area, view: &View, mode: Mode) {
    let axis = Axis::new(canvas, area, view);
    axis.draw_area(canvas, view, |moment| moment.green.speed);
    axis.draw_line(canvas, view, 2.0, palette::CLIENT, |moment| moment.lanes[mode].speed);
}

fn draw_packets(canvas: &mut Canvas, axis: Axis, view: &View) {
    for (time, fate) in view.meters.link.fates(axis.now) {
        let at = vec2(axis.x(time), axis.area.centre().y);
        if (axis.area.min.x..=axis.area.max.x).contains(&at.x) {
            draw_packet(canvas, at, fate);
        }
    }
}

fn draw_packet(canvas: &mut Canvas, at: Vec2, fate: Fate) {
    match fate {
        Fate::OnTime => canvas.mark(at, vec2(1.0, 8.0), palette::MUTED),
        Fate::Late => canvas.mark(at, vec2(2.0, 14.0), palette::NOTICE),
        Fate::Lost => {
            for arm in [vec2(3.5, 3.5), vec2(3.5, -3.5)] {
                canvas.line(at - arm, at + arm, 1.6, palette::INK);
            }
        }
    }
}
