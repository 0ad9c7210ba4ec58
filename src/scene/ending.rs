//! The tour's ending: a table of what to use when, in place of the field.

use glam::Vec2;

use super::command::Command;
use super::draw::{Canvas, Style, button, rich_text};
use super::geometry::Area;
use super::geometry::layout::{GAP, LINE_HEIGHT, MARGIN};
use super::palette;
use super::text::words::controls;
use super::view::View;
use crate::lab::scenario::Recommendation;

const WHEN: Style = Style::body(palette::MUTED);
const TECHNIQUE: Style = Style::caption(palette::INK);
const NARROW_TECHNIQUE: Style = Style::body(palette::INK);
/// The share of a row that says when.
const WHEN_FRACTION: f32 = 0.42;

pub fn draw(canvas: &mut Canvas, area: Area, view: &View) {
    let recommendations = &view.lesson().recommendations;
    let rows = area.divided(recommendations.len(), Vec2::Y, 0.0);
    for (mut row, recommendation) in rows.into_iter().zip(recommendations) {
        canvas.horizontal_rule(row, row.min.y, palette::RULE);
        if let Some(number) = recommendation.lesson
            && view.is_tour()
        {
            draw_lesson_button(canvas, &mut row, number);
        }
        draw_text(canvas, row, recommendation);
    }
    canvas.horizontal_rule(area, area.max.y, palette::RULE);
}

fn draw_lesson_button(canvas: &mut Canvas, row: &mut Area, number: usize) {
    // Numbers of one width keep the columns in line.
    let digits = format!("{number:2}");
    let text = if canvas.is_narrow() { digits } else { controls::LESSON.with(canvas.lang, digits) };
    button::draw_at_right(canvas, row, &text, Command::ShowLesson(number));
}

fn draw_text(canvas: &mut Canvas, mut row: Area, recommendation: &Recommendation) {
    let when = recommendation.when.text(canvas.lang);
    let technique = recommendation.technique.text(canvas.lang);
    if canvas.is_narrow() {
        row.cut_top(GAP / 2.0);
        canvas.write(row.cut_top(LINE_HEIGHT), Style::small(palette::MUTED), when);
        rich_text::write_paragraph(canvas, row, NARROW_TECHNIQUE, technique);
    } else {
        rich_text::write_paragraph(canvas, row.cut_left(row.width() * WHEN_FRACTION), WHEN, when);
        row.cut_left(MARGIN);
        rich_text::write_paragraph(canvas, row, TECHNIQUE, technique);
    }
}
