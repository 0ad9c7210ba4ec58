//! The caption above the field. In it, `{delay}` stands for that measured figure, and `{2.delay}`
//! for the same figure of the second lane or pane.

use strum::VariantNames;

use super::figures::NO_VALUE;
use crate::lab::settings::{Change, Settings};
use crate::measure::Figure;
use crate::scene::draw::{Canvas, Style, rich_text};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{CAPTION_LINE_HEIGHT, GAP};
use crate::scene::palette;
use crate::scene::view::View;

const STYLE: Style = Style::caption(palette::INK);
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
    let mut area = room.cut_top(CAPTION_LINE_HEIGHT * line_count as f32 + GAP);
    for line in canvas.wrap(STYLE, &text(views), area.width()).iter().take(line_count) {
        let start = area.cut_top(CAPTION_LINE_HEIGHT).left_middle();
        rich_text::write_sentence(canvas, start, STYLE, line);
    }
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
    let is_caption = |change: &Change| matches!(change, Change::Caption(_) | Change::CaptionJa(_));

    let mut count = count_lines(views[0].settings);
    if scenario.changes.iter().any(|(_, change)| is_caption(change)) {
        for (_, settings) in scenario.stages() {
            count = count.max(count_lines(&settings));
        }
    }
    let max_lines = (canvas.size.y / 3.0 / CAPTION_LINE_HEIGHT) as usize;
    count.min(max_lines)
}

/// Braces that hold anything but a placeholder stay as they are.
fn fill_in_figures(caption: &str, views: &[View], min_value_length: usize) -> String {
    let mut pieces = caption.split('{');
    let mut filled = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        if let Some((placeholder, rest)) = piece.split_once('}')
            && let Some(value) = placeholder_value(placeholder, views, min_value_length)
        {
            filled.push_str(&value);
            filled.push_str(rest);
        } else {
            filled.push('{');
            filled.push_str(piece);
        }
    }
    filled
}

/// A figure that does not apply gives a dash.
fn placeholder_value(placeholder: &str, views: &[View], min_value_length: usize) -> Option<String> {
    let (view_number, name) = split_placeholder(placeholder)?;
    let view = views.get(view_number.checked_sub(1)?)?;
    let figure: Figure = name.parse().ok()?;
    if !figure.applies(view) {
        return Some(NO_VALUE.to_owned());
    }
    let value = figure.value(view);
    let text = format!("{value:0>min_value_length$}{NO_BREAK_SPACE}{}", figure.unit());
    Some(text.trim_end().to_owned())
}

/// The number of its view, from 1, and its figure's name. `None` if it is plainly other text.
fn split_placeholder(placeholder: &str) -> Option<(usize, &str)> {
    let (view_number, name) = match placeholder.split_once('.') {
        Some((number, name)) => (number.parse().ok()?, name),
        None => (1, placeholder),
    };
    let is_name = |letter: char| letter.is_ascii_alphabetic() || letter == '_' || letter == '-';
    if !name.is_empty() && name.chars().all(is_name) { Some((view_number, name)) } else { None }
}

/// Names the first placeholder in these captions that is no figure's, if there is one.
pub fn report_unknown_figure(captions: &str) -> Option<String> {
    let placeholders = captions.split('{').skip(1).filter_map(|piece| piece.split_once('}'));
    let mut names = placeholders.filter_map(|(placeholder, _)| split_placeholder(placeholder));
    let (_, unknown) = names.find(|(_, name)| name.parse::<Figure>().is_err())?;
    Some(format!(
        "{{{unknown}}} in a caption is no figure, and is shown as it is. The figures are {}.",
        Figure::VARIANTS.join(", ")
    ))
}
