//! The last key press's input lag, as a bar of its measured parts.

use super::plot;
use crate::measure::{Figure, LAG_PARTS};
use crate::scene::draw::{BODY, Canvas, QUIET};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::GAP;
use crate::scene::palette::{self, Colour};
use crate::scene::text::words;
use crate::scene::view::View;

/// The client's parts are green and blue, the link's amber and the server's red and grey.
const PART_COLOURS: [Colour; LAG_PARTS.len()] = [
    palette::GREEN,
    palette::BLUE,
    palette::NOTICE,
    palette::RED,
    palette::FAINT,
    palette::NOTICE,
    palette::BLUE,
];

/// The bar's full width is a whole number of these, which few lags outgrow. So a short lag gets a
/// short bar, and two can be compared.
const SCALE_STEP_MS: f32 = 1000.0;

const BAR_ROW_HEIGHT: f32 = 26.0;

pub fn draw(canvas: &mut Canvas, area: Area, view: &View) {
    canvas.border(area);
    let Some(parts_ms) = view.meters.input_lag[view.mode()].last_parts_ms else {
        let hint = canvas.translate(words::NO_LAG_YET);
        return canvas.write_paragraph(area.inset(GAP, 0.0), QUIET, hint);
    };
    let mut legend = area.inset(GAP, 4.0);
    let mut bar_row = legend.cut_top(BAR_ROW_HEIGHT);

    let total_ms: f64 = parts_ms.iter().sum();
    // A lesson has said that already.
    if view.lesson().figure != Some(Figure::InputLag) {
        let title =
            format!("{} {total_ms:3.0} ms", canvas.translate(Figure::InputLag.words(view).name));
        canvas.write_left(&mut bar_row, BODY, &title, 12.0);
    }

    let mut bar = bar_row.inset(0.0, 4.0);
    let scale_steps = (total_ms as f32 / SCALE_STEP_MS).ceil().max(1.0);
    let points_per_ms = bar.width() / scale_steps / SCALE_STEP_MS;
    let mut entries = Vec::new();
    let mut start_ms = 0.0_f64;
    for (index, part_ms) in parts_ms.into_iter().enumerate() {
        // Rounding both ends, and not the part itself, keeps the whole numbers adding up.
        let end_ms = start_ms + part_ms;
        let rounded_ms = end_ms.round() - start_ms.round();
        start_ms = end_ms;

        let part = bar.cut_left(part_ms as f32 * points_per_ms);
        canvas.smooth_rect(part.inset(0.5, 0.0), PART_COLOURS[index]);
        let name = canvas.translate(words::LAG_PARTS[index]);
        // No press has every part, and there is no room to name them all.
        if rounded_ms > 0.0 {
            entries.push((PART_COLOURS[index], format!("{name} {rounded_ms}")));
        }
    }
    plot::draw_legend(canvas, legend, &entries);
}
