//! The last key press's input lag, as a bar of its measured parts.

use glam::Vec2;

use crate::measure::{Figure, LAG_PARTS};
use crate::scene::draw::{Align, Canvas, Style, rich_text};
use crate::scene::geometry::Area;
use crate::scene::palette::{self, Colour};
use crate::scene::text::words;
use crate::scene::view::View;

/// The client's parts are green and blue, the link's amber and the server's red and grey.
const PART_COLOURS: [Colour; LAG_PARTS.len()] =
    [palette::GREEN, palette::NOTICE, palette::RED, palette::FAINT, palette::NOTICE, palette::BLUE];

/// The bar's full width is a whole number of these, and at least `MIN_SCALE_STEPS`. So a short lag
/// gets a short bar, and two can be compared.
const SCALE_STEP_MS: f32 = 100.0;
const MIN_SCALE_STEPS: f32 = 2.0;

const LEGEND: Style = Style::small(palette::MUTED);
const MARK_WIDTH: f32 = 12.0;
const PADDING: f32 = 8.0;
const BAR_ROW_HEIGHT: f32 = 26.0;
const MIN_VISIBLE_PART_WIDTH: f32 = 2.0;
const MIN_NUMBERED_PART_WIDTH: f32 = 26.0;
const LEGEND_ROW_HEIGHT: f32 = 18.0;
const MIN_WIDTH_FOR_NUMBERED_LEGEND: f32 = 640.0;

pub fn draw(canvas: &mut Canvas, area: Area, view: &View) {
    canvas.border(area);
    let Some(parts_ms) = view.meters.input_lag[view.mode()].last_parts_ms else {
        let hint = canvas.translate(words::NO_LAG_YET);
        rich_text::write_paragraph(
            canvas,
            area.inset(PADDING, 0.0),
            Style::body(palette::MUTED),
            hint,
        );
        return;
    };
    let mut legend = area.inset(PADDING, 4.0);
    let mut bar_row = legend.cut_top(BAR_ROW_HEIGHT);

    let total_ms: f64 = parts_ms.iter().sum();
    // A lesson has said that already.
    if view.lesson().figure != Some(Figure::InputLag) {
        let title =
            format!("{} {total_ms:3.0} ms", canvas.translate(words::figures::INPUT_LAG.name));
        canvas.write_left(&mut bar_row, Style::body(palette::INK), &title, 12.0);
    }

    let mut bar = bar_row.inset(0.0, 4.0);
    let scale_steps = (total_ms as f32 / SCALE_STEP_MS).ceil().max(MIN_SCALE_STEPS);
    let points_per_ms = bar.width() / scale_steps / SCALE_STEP_MS;
    let is_narrow = area.width() < MIN_WIDTH_FOR_NUMBERED_LEGEND;
    let mut legend_row = legend.cut_top(LEGEND_ROW_HEIGHT);
    let mut start_ms = 0.0_f64;
    for (index, part_ms) in parts_ms.into_iter().enumerate() {
        // Rounding both ends, and not the part itself, keeps the whole numbers adding up.
        let end_ms = start_ms + part_ms;
        let rounded_ms = end_ms.round() - start_ms.round();
        start_ms = end_ms;

        let colour = PART_COLOURS[index];
        let name = canvas.translate(words::LAG_PARTS[index]);
        draw_part(canvas, bar.cut_left(part_ms as f32 * points_per_ms), rounded_ms, colour);
        let entry = if is_narrow { name.to_owned() } else { format!("{name} {rounded_ms}") };
        let is_row_full = canvas.text_width(LEGEND, &entry) + MARK_WIDTH > legend_row.width();
        if is_row_full && legend.height() >= LEGEND_ROW_HEIGHT {
            legend_row = legend.cut_top(LEGEND_ROW_HEIGHT);
        }
        draw_legend_entry(canvas, &mut legend_row, &entry, colour);
    }
}

fn draw_part(canvas: &mut Canvas, part: Area, ms: f64, colour: Colour) {
    if part.width() > MIN_VISIBLE_PART_WIDTH {
        canvas.rect(part.inset(0.5, 0.0), colour);
    }
    if part.width() > MIN_NUMBERED_PART_WIDTH {
        // Grey is too near the background's colour to carry text in it.
        let text_colour = if colour == palette::FAINT { palette::INK } else { palette::BACKGROUND };
        canvas.text(part.centre(), Align::Centre, Style::small(text_colour), &ms.to_string());
    }
}

fn draw_legend_entry(canvas: &mut Canvas, row: &mut Area, text: &str, colour: Colour) {
    let mark = row.cut_left(MARK_WIDTH);
    if canvas.text_width(LEGEND, text) <= row.width() {
        canvas.mark(mark.centre(), Vec2::splat(8.0), colour);
        canvas.write_left(row, LEGEND, text, 9.0);
    }
}
