//! One frame as a list of shapes and text. The window and the clip renderer both draw that list.

mod canvas;
mod cells;
mod chart;
mod controls;
mod diagram;
mod field;
mod figures;
mod font;
mod footer;
mod header;
mod help;
mod hud;
mod labels;
mod lag_bar;
mod layout;
mod log_chart;
mod overlays;
pub mod palette;
mod panel;
mod plots;
mod projection;
mod server_view;
mod shapes;
mod squares;
#[cfg(test)]
mod tests;
mod timeline;
mod view;
pub mod words;
mod wrap;

use crate::lab::settings::Change;
use glam::Vec2;

use canvas::{CAPTION, Canvas, Style};
use layout::{CAPTION_LINE, Layout, MARGIN};
use projection::{Projection, WHOLE_FIELD};

pub use chart::delay_against_wobble;
pub use controls::{Command, key};
pub use font::{Glyph, Typeface, font_for, report_missing};
pub use log_chart::path_and_speed;
pub use server_view::{ServerView, compose_server};
pub use shapes::{Area, Colour, Scene, Shape, Text};
pub use view::{ShownIn, View, WindowState};

/// Lays a frame out for a surface of `size` pixels. There is one view, or one for each pane.
/// `action` is the part of the field where everything happens, if that is known beforehand.
pub fn compose(size: Vec2, views: &[View], action: Option<[Vec2; 2]>) -> Scene {
    let view = &views[0];
    let lanes =
        Vec::from_iter(view.settings.lanes.iter().map(|&mode| View { lane: Some(mode), ..*view }));
    let cells = if views.len() > 1 || lanes.is_empty() { views } else { &lanes };
    let is_one_view = cells.len() == 1 && cells[0].lane.is_none();

    let mut canvas = Canvas::new(size, view.settings.lang);
    (canvas.theme, canvas.pointer) = (view.settings.theme, view.window.pointer);
    let caption = figures::fill(view.settings.caption_in(canvas.lang), cells, 0);
    let lines = canvas.wrapped(CAPTION, &caption, canvas.size.x - 2.0 * MARGIN);
    let mut layout =
        Layout::new(canvas.size, view.settings, caption_room(&canvas, cells), is_one_view);
    if layout.footer.is_none() {
        footer::draw_arrows_in_row(&mut canvas, &mut layout.header, view);
    }
    header::draw(&mut canvas, layout.header, view, layout.sidebar.is_some(), is_one_view);
    if view.window.shows_help {
        help::draw(&mut canvas, layout.page.inset(0.0, 4.0), view.shown_in);
        return canvas.finish();
    }
    for line in lines.into_iter().take((layout.caption.size().y / CAPTION_LINE) as usize) {
        canvas.write_left(
            &mut layout.caption.cut_top(CAPTION_LINE),
            Style(CAPTION, palette::INK),
            line,
            0.0,
        );
    }

    let zooms = view.settings.zoom || !is_one_view || layout.footer.is_none();
    let region = action
        .filter(|_| zooms)
        .map_or(WHOLE_FIELD, |[min, max]| Area { min, max }.kept_within(WHOLE_FIELD));
    let mut hovered = None;
    if !header::draw_absence(&mut canvas, layout.stage, view) {
        match is_one_view {
            true => field::draw(&mut canvas, Projection::new(layout.stage, region), view, true),
            false => hovered = cells::draw(&mut canvas, layout.stage, cells, region),
        }
    }
    layout.formula.inspect(|&area| diagram::draw_formula(&mut canvas, area, &cells[0]));
    layout.timeline.inspect(|&area| timeline::draw(&mut canvas, area, &cells[0]));
    layout.lag_bar.inspect(|&area| lag_bar::draw(&mut canvas, area, &cells[0]));
    layout.plots.inspect(|&area| plots::draw(&mut canvas, area, view));
    layout.footer.inspect(|&area| footer::draw(&mut canvas, area, view, is_one_view));
    let hovered = layout
        .sidebar
        .and_then(|area| hud::draw(&mut canvas, area, view, !is_one_view))
        .or(hovered);
    hovered.inspect(|&(row, meaning)| hud::draw_tip(&mut canvas, row, meaning));
    canvas.finish()
}

/// Lines for the longest of a run's captions, so that the picture stands still as they change.
fn caption_room(canvas: &Canvas, views: &[View]) -> usize {
    let lines = |settings: &crate::lab::settings::Settings| {
        let caption = figures::fill(settings.caption_in(canvas.lang), views, 4);
        canvas.wrapped(CAPTION, &caption, canvas.size.x - 2.0 * MARGIN).len()
    };
    let scenario = views[0].scenario;
    let has_timed = scenario
        .changes
        .iter()
        .any(|(_, change)| matches!(change, Change::Caption(_) | Change::CaptionJa(_)));
    let most =
        has_timed.then(|| scenario.stages().map(|(_, settings)| lines(&settings)).max()).flatten();
    lines(views[0].settings)
        .max(most.unwrap_or(0))
        .min((canvas.size.y / 3.0 / CAPTION_LINE) as usize)
}
