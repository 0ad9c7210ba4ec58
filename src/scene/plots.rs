//! The scrolling plot of speed, and the strip of packet arrivals under it.

use glam::{Vec2, vec2};

use super::canvas::{Align, Canvas, SMALL, Style};
use super::{Area, Colour, View, palette, words};
use crate::measure::{Fate, HistoryFrame, Packet};
use crate::smoothing::Seconds;
use crate::world::{EntityKind, SPEED};

/// A whole number of points a frame at 50 frames a second, so that a GIF's plot does not shimmer.
const POINTS_PER_SECOND: f32 = 150.0;
const NARROWEST_STEP: f32 = 1.5;
pub const GUTTER: f32 = 54.0;
const STRIP_HEIGHT: f32 = 14.0;

/// Time along an area, with the present at its right edge.
#[derive(Clone, Copy)]
struct Axis {
    area: Area,
    now: Seconds,
    scale: f32,
    /// The speed of the middle line. Twice and a half that is the top edge, where faster frames are drawn.
    usual: f32,
}

impl Axis {
    fn new(canvas: &Canvas, area: Area, view: &View) -> Self {
        let is_motion = view.watched_other().is_some_and(|id| id.kind() == EntityKind::Motion);
        let speeds =
            view.history.newest_first().take_while(|_| is_motion).map(|moment| moment.red.speed);
        let fastest = speeds.fold(0.0, f32::max);
        let usual = [SPEED, 500.0, 1000.0]
            .into_iter()
            .find(|usual| fastest <= usual * 2.5)
            .unwrap_or(2000.0);
        Self { area, now: view.plot_time.into(), scale: canvas.scale, usual }
    }

    /// Rounds both times before subtracting, so that the whole plot scrolls as one.
    fn x(self, time: Seconds) -> f32 {
        let pixel =
            |time: Seconds| (time.0 * f64::from(POINTS_PER_SECOND * self.scale) + 0.5) as i64;
        self.area.max.x - (pixel(self.now) - pixel(time)) as f32 / self.scale
    }

    fn y(self, speed: f32) -> f32 {
        let height = (speed / self.usual / 2.5).min(1.0) * self.area.size().y;
        // Off centre, so that a steady speed seldom sits on the edge between two pixels.
        self.area.max.y - f32::from((height * self.scale + 0.7) as u16) / self.scale
    }

    /// Level stretches as (left, right, y), from the present back.
    fn steps(self, view: &View, speed: impl Fn(&HistoryFrame) -> f32) -> Vec<(f32, f32, f32)> {
        let mut steps: Vec<(f32, f32, f32)> = Vec::new();
        let moments = view.history.newest_first().skip_while(move |moment| moment.time > self.now);
        for (moment, before) in moments.clone().zip(moments.skip(1)) {
            let (left, right) = (self.x(before.time).max(self.area.min.x), self.x(moment.time));
            let y = self.y(speed(moment));
            match steps.last_mut() {
                _ if right <= self.area.min.x => break,
                Some(last) if last.2 == y => last.0 = left,
                // Several frames in one sliver show as the one that strays most.
                Some(last) if last.1 - last.0 < NARROWEST_STEP => {
                    let stray = |y: f32| (y - self.y(self.usual)).abs();
                    (last.0, last.2) = (left, if stray(y) > stray(last.2) { y } else { last.2 });
                }
                _ => steps.push((left, right, y)),
            }
        }
        steps
    }

    /// Green's speed, unless another entity is watched.
    fn draw_area(self, canvas: &mut Canvas, view: &View) {
        let speed = |moment: &HistoryFrame| {
            if view.watched_other().is_some() { 0.0 } else { moment.green.speed }
        };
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
        speed: impl Fn(&HistoryFrame) -> f32,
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
    let mut area = area.inset(8.0, 3.0);
    let mut strip = area.cut_bottom(STRIP_HEIGHT);
    // A timeline says all that the strip would.
    if !view.settings.timeline {
        canvas.text(
            strip.cut_left(GUTTER).left_middle(),
            Align::Left,
            muted,
            canvas.word(words::PACKETS),
        );
        draw_packets(canvas, Axis::new(canvas, strip, view), view);
    }
    let names = area.cut_left(GUTTER);
    canvas.text(names.min + vec2(0.0, 8.0), Align::Left, muted, canvas.word(words::SPEED));
    let axis = Axis::new(canvas, area.inset(0.0, 3.0), view);
    for speed in [0.0, axis.usual, 2.0 * axis.usual] {
        canvas.block(Area::new(area.min.x, axis.y(speed), area.size().x, 0.0), palette::RULE);
    }
    canvas.text(
        vec2(area.min.x - 6.0, axis.y(axis.usual)),
        Align::Right,
        muted,
        &axis.usual.to_string(),
    );
    axis.draw_area(canvas, view);
    if view.settings.preset().shows_server {
        axis.draw_line(canvas, view, 4.0, palette::SERVER, |moment| moment.red.speed);
    }
    if view.settings.preset().shows_client {
        axis.draw_line(canvas, view, 2.0, palette::CLIENT, |moment| moment.blue.speed);
    }
}

/// For a lane or a pane.
pub fn draw_small_speed(canvas: &mut Canvas, area: Area, view: &View) {
    let axis = Axis::new(canvas, area, view);
    axis.draw_area(canvas, view);
    axis.draw_line(canvas, view, 2.0, palette::CLIENT, |moment| moment.blue_in(view.lane).speed);
}

fn draw_packets(canvas: &mut Canvas, axis: Axis, view: &View) {
    for Packet { arrival, fate, .. } in view.meters.link.settled(axis.now) {
        let at = vec2(axis.x(arrival), axis.area.centre().y);
        if (axis.area.min.x..=axis.area.max.x).contains(&at.x) {
            draw_fate(canvas, at, fate);
        }
    }
}

/// Takes its room from the right of `row`.
pub fn draw_fate_key(canvas: &mut Canvas, row: &mut Area) {
    for (fate, phrase) in [(Fate::Lost, words::LOST), (Fate::Late, words::LATE)] {
        canvas.write_right(row, Style(SMALL, palette::MUTED), canvas.word(phrase), 0.0);
        draw_fate(canvas, row.cut_right(16.0).centre(), fate);
        row.cut_right(8.0);
    }
}

pub fn draw_fate(canvas: &mut Canvas, at: Vec2, fate: Fate) {
    match fate {
        Fate::OnTime | Fate::Awaited => canvas.mark(at, vec2(1.0, 8.0), palette::MUTED),
        Fate::Late => canvas.mark(at, vec2(2.0, 13.0), palette::NOTICE),
        Fate::Lost => {
            for arm in [vec2(3.5, 3.5), vec2(3.5, -3.5)] {
                canvas.line(at - arm, at + arm, 1.6, palette::INK);
            }
        }
    }
}
