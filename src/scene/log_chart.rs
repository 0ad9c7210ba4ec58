//! `score`'s picture: path and speed, true against drawn.

use glam::{DVec3, Vec2, dvec2, vec2};

use super::canvas::{Align, BODY, Canvas, LARGE, SMALL, Style};
use super::{Area, Scene, palette};
use crate::lab::settings::Lang;
use crate::logs::widest_axes;
use crate::measure::{LogScore, ScoredFrame, significant};
use crate::smoothing::Seconds;

/// Any longer, and single frames could not be told apart.
const SHOWN: Seconds = Seconds(4.0);

pub fn path_and_speed(size: Vec2, title: &str, log: &LogScore) -> Scene {
    let mut canvas = Canvas::new(size, Lang::En);
    let mut area = Area { min: Vec2::ZERO, max: canvas.size }.inset(24.0, 12.0);
    canvas.write_left(&mut area.cut_top(32.0), Style(LARGE, palette::INK), title, 0.0);
    let Some((first, last)) = log.steps.first().zip(log.steps.last()) else {
        return canvas.finish();
    };
    let worst = log.incidents.iter().max_by(|a, b| a.size.total_cmp(&b.size));
    let start = worst
        .map_or(first.time, |worst| worst.time - SHOWN * 0.5)
        .min(last.time - SHOWN)
        .max(first.time);
    let steps = Vec::from_iter(
        log.steps.iter().filter(|step| (start..=start + SHOWN).contains(&step.time)),
    );

    let mut key = area.cut_top(24.0);
    canvas.write_left(
        &mut key,
        Style(BODY, palette::SERVER),
        "true, with the delay taken out",
        20.0,
    );
    canvas.write_left(&mut key, Style(BODY, palette::CLIENT), "drawn", 20.0);
    let which = if worst.is_some() { "around the worst moment" } else { "from the start" };
    canvas.write_right(
        &mut key,
        Style(BODY, palette::MUTED),
        &format!("{} s {which}", SHOWN.0),
        0.0,
    );
    draw_path(&mut canvas, area.cut_left(area.size().x * 0.42), &steps);
    area.cut_left(16.0);
    draw_speed(&mut canvas, area, &steps, start);
    canvas.finish()
}

fn draw_path(canvas: &mut Canvas, mut area: Area, steps: &[&ScoredFrame]) {
    let ([across, up], bounds) =
        widest_axes(steps.iter().flat_map(|step| [step.place, step.true_place]));
    let flat = |place: DVec3| dvec2(place[across], -place[up]);
    let (size, middle) = (flat(bounds[1] - bounds[0]).abs(), flat(bounds[0] + bounds[1]) / 2.0);
    let [right, top] = [across, up].map(|axis| &"xyz"[axis..=axis]);
    let heading = format!(
        "path: {right} to the right, {top} up, {} wide; a dot for each frame",
        significant(size.x)
    );
    canvas.write_left(&mut area.cut_top(26.0), Style(SMALL, palette::MUTED), &heading, 0.0);
    area.cut_bottom(24.0);
    canvas.border(area, palette::RULE);
    let scale = (area.inset(12.0, 12.0).size().as_dvec2() / size).min_element().min(f64::MAX);
    let point = |place| area.centre() + ((flat(place) - middle) * scale).as_vec2();
    for step in steps {
        let before = step.true_place - step.true_velocity * step.length.0;
        canvas.line(
            point(before).clamp(area.min, area.max),
            point(step.true_place),
            1.5,
            palette::SERVER,
        );
    }
    steps.iter().for_each(|step| {
        canvas.smooth_block(Area::around(point(step.place), Vec2::splat(3.0)), palette::CLIENT)
    });
}

fn draw_speed(canvas: &mut Canvas, mut area: Area, steps: &[&ScoredFrame], start: Seconds) {
    let muted = Style(SMALL, palette::MUTED);
    let fastest =
        steps.iter().map(|step| step.true_velocity.length()).fold(f64::MIN_POSITIVE, f64::max);
    let decade = 10f64.powf((fastest / 2.0).log10().floor());
    let stride = [1.0, 2.0, 5.0]
        .into_iter()
        .map(|round| round * decade)
        .find(|stride| stride * 2.5 >= fastest)
        .unwrap_or(decade * 10.0);
    area.cut_left(52.0);
    canvas.write_left(
        &mut area.cut_top(26.0),
        muted,
        "speed, in the log's units a second; faster frames touch the top",
        0.0,
    );
    area.cut_bottom(24.0);
    let point = |time: Seconds, speed: f64| {
        area.min
            + area.size()
                * vec2(
                    ((time - start) / SHOWN).max(0.0) as f32,
                    1.0 - (speed / stride / 4.0).min(1.0) as f32,
                )
    };
    for count in 0..=4 {
        let (speed, time) = (stride * f64::from(count), Seconds(start.0.ceil() + f64::from(count)));
        let Vec2 { x, y } = point(time, speed);
        canvas.block(Area::new(area.min.x, y, area.size().x, 0.0), palette::RULE);
        canvas.text(vec2(area.min.x - 6.0, y), Align::Right, muted, &significant(speed));
        if x < area.max.x - 30.0 {
            canvas.block(Area::new(x, area.min.y, 0.0, area.size().y), palette::RULE);
            canvas.text(vec2(x, area.max.y + 14.0), Align::Centre, muted, &format!("{} s", time.0));
        }
    }
    for (is_true, thickness, colour) in
        [(true, 3.0, palette::SERVER), (false, 1.5, palette::CLIENT)]
    {
        let velocity =
            |step: &ScoredFrame| if is_true { step.true_velocity } else { step.velocity };
        for pair in steps.windows(2) {
            let [from, to] =
                [pair[0], pair[1]].map(|step| point(step.time, velocity(step).length()));
            canvas.line(from, to, thickness, colour);
        }
    }
}
