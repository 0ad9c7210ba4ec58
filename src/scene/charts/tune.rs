//! `tune`'s picture: delay against wobble, for every mode and for a sweep of buffer sizes.

use std::ops::Range;

use glam::{Vec2, dvec2};

use super::plot::{self, Plot, round_step};
use crate::client::Mode;
use crate::lab::{Advice, BufferTrial};
use crate::measure::{Score, format_significant};
use crate::scene::draw::labels::{Label, Placer};
use crate::scene::draw::{QUIET, Scene};
use crate::scene::geometry::Area;
use crate::scene::palette::{self, Colour};

const TITLE: &str = "Delay against wobble: lower left is better";
const DELAY_TITLE: &str =
    "delay of a remote entity, in ms; the line is buffered, from no buffer upward";

/// Wobble spans several orders of magnitude, so its axis is in powers of ten: 0.1 to 1000 %.
const WOBBLE_POWERS: Range<f64> = -1.0..3.0;
const MAX_DELAY_STEPS: f64 = 10.0;
const MIN_DELAY_STEP_MS: f64 = 10.0;

const SWEEP_MARK_WIDTH: f32 = 5.0;
const POINT_MARK_WIDTH: f32 = 10.0;

pub fn delay_against_wobble(size_px: Vec2, caption: &str, advice: &Advice) -> Scene {
    let (mut canvas, mut area) = plot::begin_picture(size_px, TITLE, caption);
    canvas.text(area.cut_bottom(24.0).centre(), QUIET.centred(), DELAY_TITLE);
    canvas.write(area.cut_top(36.0), QUIET, "wobble");

    let named = named_scores(advice);
    let sweep = advice.trials.iter().map(|trial| trial.score);
    let scores = named.iter().map(|&(_, score, _)| score).chain(sweep.clone());
    let delays_ms = scores.filter_map(|score| score.delay_ms);
    let min_ms = delays_ms.clone().fold(0.0, f64::min);
    let max_ms = delays_ms.fold(0.0, f64::max);
    let step_ms = round_step((max_ms / MAX_DELAY_STEPS).max(MIN_DELAY_STEP_MS));

    let min = dvec2((min_ms / step_ms).floor() * step_ms, WOBBLE_POWERS.start);
    let max = dvec2((max_ms / step_ms + 1.0).ceil() * step_ms, WOBBLE_POWERS.end);
    let plot = Plot::with_axes(area, min, max);
    plot.draw_x_axis(&mut canvas, step_ms, format_significant);
    plot.draw_y_axis(&mut canvas, 1.0, |power| {
        let prefix = if power == WOBBLE_POWERS.start { "<" } else { "" };
        format!("{prefix}{} %", format_significant(10f64.powf(power)))
    });
    let point = |score: Score| {
        let wobble_pct = score.wobble_pct.unwrap_or(0.0).max(f64::MIN_POSITIVE);
        plot.point(score.delay_ms.unwrap_or(0.0), wobble_pct.log10())
    };

    let to_label = |(name, score, colour)| {
        Label::new(Area::square(point(score), POINT_MARK_WIDTH), name, colour)
    };
    let labels: Vec<Label> = named.into_iter().map(to_label).collect();
    Placer::new(&canvas, plot.area, &labels).draw_each(&mut canvas, &labels);
    canvas.polyline(sweep.clone().map(point), 1.5, palette::BLUE);
    for score in sweep {
        canvas.dot(point(score), SWEEP_MARK_WIDTH, palette::BLUE);
    }
    // In reverse, so that the recommended buffer is on top.
    for label in labels.iter().rev() {
        canvas.rect(label.target, label.style.colour);
    }
    canvas.finish()
}

/// The recommended buffer, and then each mode whose wobble could be measured.
fn named_scores(advice: &Advice) -> Vec<(String, Score, Colour)> {
    let asked = advice.asked();
    let mut named = Vec::new();
    if let Some(BufferTrial { buffer_ms, score }) = asked.recommended {
        named.push((format!("buffered {buffer_ms} ms (recommended)"), score, palette::NOTICE));
    }
    for result in &asked.comparison.modes {
        let (name, colour) = match result.mode {
            // These draw a bot or a motion as `adaptive` does, so they share its point.
            Mode::Predict | Mode::Rollback => continue,
            Mode::Adaptive => ("adaptive, predict".to_owned(), palette::GREEN),
            Mode::Buffered => (format!("buffered {:.0} ms", asked.buffer_ms), palette::BLUE),
            mode => (mode.to_string(), palette::INK),
        };
        if result.remote.wobble_pct.is_some() {
            named.push((name, result.remote, colour));
        }
    }
    named
}
