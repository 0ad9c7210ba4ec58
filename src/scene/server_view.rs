//! The server's own window: every square where it truly is.

use std::net::SocketAddr;

use glam::Vec2;

use super::draw::widgets::draw_key_button;
use super::draw::{Canvas, Scene, Style};
use super::field::squares::{Square, Squares};
use super::field::{draw_grid, labels};
use super::geometry::layout::{HEADER_HEIGHT, MARGIN};
use super::geometry::{Area, Projection, WHOLE_FIELD};
use super::hud::figures::format_number;
use super::hud::header::{PROGRAM_NAME, TITLE_GAP};
use super::hud::setting_text;
use super::palette;
use super::text::words;
use crate::client::RenderState;
use crate::lab::settings::{Group, Setting, Settings};
use crate::world::EntityId;

const FIGURE_GAP: f32 = 24.0;
const FOOTER_HEIGHT: f32 = 24.0;

/// All that the server's picture is drawn from.
pub struct ServerView {
    pub address: SocketAddr,
    pub squares: Vec<(EntityId, RenderState)>,
    pub ticks_per_second: Option<f64>,
    /// How many datagrams could not be decoded.
    pub malformed: u64,
    pub settings: Settings,
}

pub fn compose_server(size_px: Vec2, view: &ServerView) -> Scene {
    let mut canvas = Canvas::new(size_px, view.settings.lang, view.settings.theme);
    let mut area = Area::new(MARGIN, 0.0, canvas.size.x - 2.0 * MARGIN, canvas.size.y - MARGIN);
    draw_header(&mut canvas, area.cut_top(HEADER_HEIGHT), view);
    draw_footer(&mut canvas, area.cut_bottom(FOOTER_HEIGHT), &view.settings);
    draw_field(&mut canvas, Projection::new(area, WHOLE_FIELD), view);
    canvas.finish()
}

fn draw_header(canvas: &mut Canvas, mut row: Area, view: &ServerView) {
    let lang = canvas.lang;
    canvas.write_left(&mut row, Style::large(palette::INK), PROGRAM_NAME, TITLE_GAP);
    canvas.write_left(&mut row, Style::large(palette::RED), words::SERVER.text(lang), TITLE_GAP);

    let clients = view.squares.iter().filter(|(id, _)| id.is_player()).count();
    let right_to_left = [
        words::MALFORMED.with(lang, view.malformed),
        words::TICKS.with(lang, format_number(view.ticks_per_second, 1)),
        words::CLIENTS.with(lang, clients),
        view.address.to_string(),
    ];
    for text in right_to_left {
        canvas.write_right(&mut row, Style::body(palette::MUTED), &text, FIGURE_GAP);
    }
}

/// A button for each of the world's settings.
fn draw_footer(canvas: &mut Canvas, mut row: Area, settings: &Settings) {
    row.cut_top(4.0);
    // In reverse, because buttons are laid from the right.
    for setting in Setting::all().rev() {
        if setting.spec().group == Group::World
            && let Some(key) = setting.spec().key
        {
            let name = canvas.translate(words::of_setting(setting));
            let value = setting_text::value(setting, settings);
            draw_key_button(canvas, &mut row, key, &format!("{name}: {value}"));
        }
    }
}

fn draw_field(canvas: &mut Canvas, projection: Projection, view: &ServerView) {
    canvas.border(projection.area);
    draw_grid(canvas, projection);

    let mut names = Vec::new();
    for &(id, state) in &view.squares {
        let red = Square::new(projection, id, view.settings.movement, state);
        Squares { red: Some(red), ..Squares::default() }.draw(canvas);
        names.push(red.label(id.to_string(), palette::MUTED));
    }
    labels::draw_where_free(canvas, projection.area, &names, &mut Vec::new());
}
