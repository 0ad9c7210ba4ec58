//! Writing on a `Canvas`: measuring text, fitting it to its room, and placing it on whole pixels.

use glam::{Vec2, vec2};

use super::canvas::Canvas;
use super::rich_text;
use super::style::Style;
use crate::scene::geometry::Area;
use crate::scene::text::words::Phrase;
use crate::scene::text::{Text, font, wrap};

/// How far the middle of a line of text is above its baseline, in ems.
const MIDDLE_ABOVE_BASELINE: f32 = 0.37;

impl Canvas {
    pub fn translate(&self, phrase: Phrase) -> &'static str {
        phrase.text(self.lang)
    }

    /// Writes at a point, whatever room there is.
    pub fn text(&mut self, anchor: Vec2, style: Style, text: &str) {
        let left = anchor.x - self.text_width(style, text) * style.align;
        let size = self.font_size_px(style);
        let to_baseline = Vec2::Y * f32::from(size) * MIDDLE_ABOVE_BASELINE;
        let mut origin = (vec2(left, anchor.y) * self.pixels_per_point + to_baseline).round();
        for (run, colour) in rich_text::runs(text, style, self.lang) {
            let colour = self.themed(colour);
            self.scene.texts.push(Text { text: run.to_owned(), origin, size, colour });
            origin.x += font::width_px(run, size);
        }
    }

    /// In as many lines as it takes, at the middle of `area`'s height.
    pub fn write_paragraph(&mut self, area: Area, style: Style, text: &str) {
        let lines = self.wrap(style, text, area.width());
        let size = vec2(area.width(), style.line_height() * lines.len() as f32);
        self.write_lines(Area::around(area.centre(), size), style, &lines);
    }

    /// From the top of `area`.
    pub fn write_lines(&mut self, mut area: Area, style: Style, lines: &[String]) {
        for line in lines {
            self.text(style.point_in(area.cut_top(style.line_height())), style, line);
        }
    }

    /// Text lies over every shape, so a shape that is to cover some must erase it.
    pub fn erase_text(&mut self, area: Area) {
        let area_px = self.to_pixels(area);
        self.scene.texts.retain(|text| !text.extent().overlaps(area_px));
    }

    /// The room that text takes in `area` so far.
    pub fn text_within(&self, area: Area) -> Vec<Area> {
        let extents = self.scene.texts.iter().map(|text| text.extent());
        let extents = extents.map(|extent| extent.scaled(self.pixels_per_point.recip()));
        extents.filter(|extent| extent.overlaps(area)).collect()
    }

    /// Writes at the left of `row`, shortened if it must be.
    pub fn write(&mut self, mut row: Area, style: Style, text: &str) {
        self.write_left(&mut row, style, text, 0.0);
    }

    /// Like `write`, but a text that does not fit is left out.
    pub fn write_if_room(&mut self, row: Area, style: Style, text: &str) {
        if self.text_width(style, text) <= row.width() {
            self.text(style.point_in(row), style, text);
        }
    }

    /// Like `write`, and takes the text's room and a `gap` from the row, for more to follow.
    pub fn write_left(&mut self, row: &mut Area, style: Style, text: &str, gap: f32) {
        let text = self.shorten(style, text, row.width());
        self.text(row.left_middle(), style, &text);
        row.min.x += self.text_width(style, &text) + gap;
    }

    /// Like `write_left`, from the other end of the row.
    pub fn write_right(&mut self, row: &mut Area, style: Style, text: &str, gap: f32) {
        let text = self.shorten(style, text, row.width());
        self.text(row.right_middle(), style.flush_right(), &text);
        row.max.x -= self.text_width(style, &text) + gap;
    }

    pub fn text_width(&self, style: Style, text: &str) -> f32 {
        font::width_px(text, self.font_size_px(style)) / self.pixels_per_point
    }

    pub fn wrap(&self, style: Style, text: &str, max_width: f32) -> Vec<String> {
        let column_width = self.text_width(style, " ");
        wrap(text, (max_width / column_width) as usize)
    }

    /// Drops the middle, since both ends of a path or a list matter most.
    fn shorten(&self, style: Style, text: &str, max_width: f32) -> String {
        if self.text_width(style, text) <= max_width {
            return text.to_owned();
        }
        let half_width = (max_width - self.text_width(style, "…")) / 2.0;
        let fits = |part: &&str| self.text_width(style, part) <= half_width;
        let starts = text.char_indices().map(|(index, _)| &text[..index]);
        let ends = text.char_indices().rev().map(|(index, _)| &text[index..]);

        let Some(start) = starts.take_while(fits).last() else { return String::new() };
        let end = ends.take_while(fits).last().unwrap_or("");
        format!("{start}…{end}")
    }

    /// Even, and rounded mostly down, so that text outgrows its room by 6 % at worst.
    fn font_size_px(&self, style: Style) -> u16 {
        const ROUNDING_BIAS: f32 = 0.3;
        let half_size_px = (style.size * self.pixels_per_point / 2.0 + ROUNDING_BIAS) as u16;
        2 * half_size_px.max(1)
    }
}
