//! The caption above the field. In it, `{delay}` stands for that measured figure, and `{2.delay}`
//! for the same figure of the second lane or pane.

use strum::VariantNames;

use super::figures::NO_VALUE;
use crate::lab::settings::Settings;
use crate::measure::Figure;
use crate::scene::draw::{Canvas, Style};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::GAP;
use crate::scene::palette;
use crate::scene::view::View;

const STYLE: Style = Style::caption(palette::INK).with_colours();
/// Room is kept for values this long, so that the picture stands still as they change.
const RESERVED_VALUE_LENGTH: usize = 4;
/// Keeps a value and its unit on one line.
const NO_BREAK_SPACE: char = '\u{a0}';

/// Takes its room from the top of `room`.
pub fn draw(canvas: &mut Canvas, room: &mut Area, views: &[View]) {
    let line_count = lines_to_reserve(canvas, room.width(), views);
    if line_count == 0 {
        return;
    }
    let area = room.cut_top(STYLE.line_height() * line_count as f32 + GAP);
    let mut lines = canvas.wrap(STYLE, &text(views), area.width());
    lines.truncate(line_count);
    canvas.write_lines(area, STYLE, &lines);
}

/// The caption on show. An altered lesson has its last, which must hold whatever the user does.
pub fn text(views: &[View]) -> String {
    let view = &views[0];
    let last_stage =
        if view.window.is_lesson_altered { view.scenario.stages().last() } else { None };
    let settings = last_stage.as_ref().map_or(view.settings, |(_, settings)| settings);
    fill_in_figures(settings.caption_in(view.settings.lang), views, 0)
}

/// Enough lines for the longest of a run's captions, so that the picture stands still as they
/// change, but no more than a third of its height.
fn lines_to_reserve(canvas: &Canvas, width: f32, views: &[View]) -> usize {
    let count_lines = |settings: &Settings| {
        let text = fill_in_figures(settings.caption_in(canvas.lang), views, RESERVED_VALUE_LENGTH);
        canvas.wrap(STYLE, &text, width).len()
    };
    let scenario = views[0].scenario;

    let mut count = count_lines(views[0].settings);
    if scenario.changes.iter().any(|(_, change)| change.is_caption()) {
        for (_, settings) in scenario.stages() {
            count = count.max(count_lines(&settings));
        }
    }
    let max_lines = (canvas.size.y / 3.0 / STYLE.line_height()) as usize;
    count.min(max_lines)
}

/// A placeholder for an unknown figure or view stays as it is. A figure that does not apply gives a dash.
fn fill_in_figures(caption: &str, views: &[View], min_value_length: usize) -> String {
    let mut filled = caption.to_owned();
    for (placeholder, view_index, name) in placeholders(caption) {
        let (Some(view), Ok(figure)) = (views.get(view_index), name.parse::<Figure>()) else {
            continue;
        };
        let text = if figure.applies(view) {
            format!(
                "{:0>min_value_length$}{NO_BREAK_SPACE}{}",
                figure.value(view),
                figure.unit(view)
            )
        } else {
            NO_VALUE.to_owned()
        };
        filled = filled.replace(&format!("{{{placeholder}}}"), text.trim_end());
    }
    filled
}

/// What stands in each pair of braces, with its view's index and its figure's name. Braces that
/// plainly hold other text are skipped.
fn placeholders(caption: &str) -> impl Iterator<Item = (&str, usize, &str)> {
    caption.split('{').skip(1).filter_map(|piece| {
        let (placeholder, _) = piece.split_once('}')?;
        let (view_number, name) = placeholder.split_once('.').unwrap_or(("1", placeholder));
        let view_index = view_number.parse::<usize>().ok()?.checked_sub(1)?;
        let is_name = |letter: char| letter.is_ascii_alphabetic() || letter == '_' || letter == '-';
        if !name.is_empty() && name.chars().all(is_name) {
            Some((placeholder, view_index, name))
        } else {
            None
        }
    })
}

/// Names the first placeholder in these captions that is no figure's, if there is one.
pub fn report_unknown_figure(captions: &str) -> Option<String> {
    let (.., unknown) =
        placeholders(captions).find(|(.., name)| name.parse::<Figure>().is_err())?;
    Some(format!(
        "{{{unknown}}} in a caption is no figure, and is shown as it is. The figures are {}.",
        Figure::VARIANTS.join(", ")
    ))
}
