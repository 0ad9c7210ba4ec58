//! The server's own window: every square where it truly is.

use std::net::SocketAddr;

use glam::Vec2;

use super::canvas::{BODY, Canvas, LARGE, Style};
use super::field::{draw_grid, sprite};
use super::figures::number;
use super::labels::{Label, draw_where_free};
use super::layout::{HEADER_HEIGHT, MARGIN};
use super::projection::{Projection, WHOLE_FIELD};
use super::squares::Trio;
use super::{Area, Scene, palette, panel, words};
use crate::client::RenderState;
use crate::lab::settings::{Group, Setting, Settings};
use crate::world::EntityId;

pub struct ServerView {
    pub address: SocketAddr,
    pub squares: Vec<(EntityId, RenderState)>,
    pub ticks_per_second: Option<f64>,
    pub malformed: u64,
    pub settings: Settings,
}

pub fn compose_server(size: Vec2, view: &ServerView) -> Scene {
    let (mut canvas, lang) = (Canvas::new(size, view.settings.lang), view.settings.lang);
    canvas.theme = view.settings.theme;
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

    let mut footer = area.cut_bottom(24.0);
    footer.cut_top(4.0);
    for setting in Setting::all().rev().filter(|setting| setting.spec().group == Group::World) {
        let meaning = format!(
            "{}: {}",
            words::of_setting(setting).text(lang),
            panel::value_of(setting, &view.settings)
        );
        setting.spec().key.inspect(|&key| canvas.key_button(&mut footer, key, &meaning));
    }
    let onto = Projection::new(area, WHOLE_FIELD);
    canvas.border(onto.area, palette::RULE);
    draw_grid(&mut canvas, onto);
    let sprites =
        view.squares.iter().map(|&(id, look)| (id, sprite(onto, id, view.settings.movement, look)));
    sprites
        .clone()
        .for_each(|(_, red)| Trio { red: Some(red), ..Trio::default() }.draw(&mut canvas));
    let labels = sprites.map(|(id, red)| Label {
        square: red.bounds(),
        text: id.to_string(),
        colour: palette::MUTED,
    });
    draw_where_free(&mut canvas, onto.area, labels, &mut Vec::new());
    canvas.finish()
}
