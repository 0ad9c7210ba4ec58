//! The server's own window: every square where it truly is.

use std::net::SocketAddr;

use glam::Vec2;

use super::canvas::{BODY, Canvas, LARGE, Style};
use super::field::{Projection, Trio, draw_ground};
use super::hud::number;
use super::labels::{Label, draw_where_free};
use super::layout::{HEADER_HEIGHT, MARGIN};
use super::{Area, Scene, palette, words};
use crate::scenario::Lang;
use crate::world::{EntityId, FIELD};

pub struct ServerView {
    pub address: SocketAddr,
    pub squares: Vec<(EntityId, Vec2)>,
    pub ticks_per_second: Option<f64>,
    pub malformed: u64,
    pub lang: Lang,
}

pub fn compose_server(size: Vec2, view: &ServerView) -> Scene {
    let (mut canvas, lang) = (Canvas::new(size, view.lang), view.lang);
    let mut area = Area::new(MARGIN, 0.0, canvas.size.x - 2.0 * MARGIN, canvas.size.y - MARGIN);
    let mut header = area.cut_top(HEADER_HEIGHT);
    canvas.write_left(&mut header, Style(LARGE, palette::INK), "lerplab", 14.0);
    canvas.write_left(&mut header, Style(LARGE, palette::SERVER), words::SERVER.text(lang), 14.0);
    let figures = [
        words::MALFORMED.with(lang, view.malformed),
        words::TICKS.with(lang, number(view.ticks_per_second, 1)),
        words::CLIENTS.with(lang, view.squares.iter().filter(|(id, _)| id.is_player()).count()),
        view.address.to_string(),
    ];
    figures.iter().for_each(|figure| {
        canvas.write_right(&mut header, Style(BODY, palette::MUTED), figure, 24.0)
    });

    let field = area.fitting(FIELD);
    draw_ground(&mut canvas, field, true);
    let onto = Projection::onto(field);
    for &(_, place) in &view.squares {
        Trio { green: None, red: Some(place), blue: None }.draw(&mut canvas, onto);
    }
    let label = |&(id, place): &(EntityId, Vec2)| Label {
        square: onto.frame_at(place),
        text: id.to_string(),
        colour: palette::MUTED,
    };
    draw_where_free(&mut canvas, field, view.squares.iter().map(label), &mut Vec::new());
    canvas.finish()
}
