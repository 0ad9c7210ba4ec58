//! The tour's ending: a table of what to use when, in place of the field.

use super::command::Command;
use super::draw::{BODY, Canvas, NOTE, QUIET, Style, button};
use super::geometry::Area;
use super::geometry::layout::{GAP, LINE_HEIGHT, MARGIN};
use super::palette;
use super::text::words::controls;
use super::view::View;
use crate::lab::scenario::Recommendation;

const TECHNIQUE: Style = Style::caption(palette::INK);
/// The share of a row that says when.
const WHEN_FRACTION: f32 = 0.42;

pub fn draw(canvas: &mut Canvas, mut area: Area, view: &View) {
    let recommendations = &view.lesson().recommendations;
    let row_height = area.height() / recommendations.len() as f32;
    canvas.horizontal_rule(area, area.max.y, palette::RULE);
    for recommendation in recommendations {
        let mut row = area.cut_top(row_height);
        canvas.horizontal_rule(row, row.min.y, palette::RULE);
        if let Some(number) = recommendation.lesson
            && view.is_tour()
        {
            // Numbers of one width keep the columns in line.
            let digits = format!("{number:2}");
            let text = if canvas.is_narrow() {
                digits
            } else {
                controls::LESSON.with(canvas.lang, digits)
            };
            button::draw_at_right(canvas, &mut row, &text, Command::ShowLesson(number));
        }
        draw_text(canvas, row, recommendation);
    }
}

fn draw_text(canvas: &mut Canvas, mut row: Area, recommendation: &Recommendation) {
    let (when_area, when_style, technique_style) = if canvas.is_narrow() {
        let height = (row.height() / 2.0).min(LINE_HEIGHT + GAP);
        (row.cut_top(height), NOTE, BODY)
    } else {
        let mut column = row.cut_left(row.width() * WHEN_FRACTION);
        column.cut_right(MARGIN);
        (column, QUIET, TECHNIQUE)
    };
    let when = recommendation.when.text(canvas.lang);
    canvas.write_paragraph(when_area, when_style.with_colours(), when);
    let technique = recommendation.technique.text(canvas.lang);
    canvas.write_paragraph(row, technique_style.with_colours(), technique);
}
