//! The server's own window: every square where it truly is, each player's link, the last shots and
//! the rules.

use std::net::SocketAddr;

use glam::Vec2;

use super::command::{Command, MoreTab};
use super::controls::more;
use super::draw::{BODY, Canvas, QUIET, Scene, Style, TITLE, WARNING, button, card};
use super::field;
use super::geometry::layout::{
    CONTROL_HEIGHT, GAP, HEADER_HEIGHT, LINE_HEIGHT, MARGIN, MORE_WIDTH,
};
use super::geometry::{Area, Projection, WHOLE_FIELD};
use super::hud::figures::format_number;
use super::hud::setting_text;
use super::hud::title::PROGRAM_NAME;
use super::palette;
use super::text::words::{self, server};
use super::window_state::WindowState;
use crate::client::RenderState;
use crate::lab::settings::{Setting, Settings, Step};
use crate::net::protocol::Outcome;
use crate::net::protocol::SendRule;
use crate::server::{JudgedShot, PlayerStatus};
use crate::world::{EntityId, Tick};

const COLUMN_WIDTH: f32 = 58.0;

/// All that the server's picture is drawn from.
pub struct ServerView {
    pub address: SocketAddr,
    pub tick: Tick,
    pub squares: Vec<(EntityId, RenderState)>,
    pub players: Vec<PlayerStatus>,
    /// Newest first.
    pub shots: Vec<JudgedShot>,
    pub ticks_per_second: Option<f64>,
    /// How many datagrams could not be decoded.
    pub malformed: u64,
    pub settings: Settings,
    /// Whether someone has just tried to move in this window.
    pub was_asked_to_move: bool,
}

pub fn compose_server(size_px: Vec2, view: &ServerView, window: &WindowState) -> Scene {
    let mut canvas = Canvas::for_window(size_px, &view.settings, window);
    let mut area = canvas.whole_area().inset(MARGIN, 0.0);
    area.cut_bottom(MARGIN);
    draw_header(&mut canvas, area.cut_top(HEADER_HEIGHT), view);

    let rules = more::settings_in(MoreTab::World);
    let card_height = card::height_for(CONTROL_HEIGHT * rules.len() as f32);
    let mut sidebar = area.cut_column(MORE_WIDTH);

    let heading = canvas.translate(server::RULES);
    let mut rows = card::draw(&mut canvas, sidebar.cut_bottom(card_height), heading);
    for setting in rules {
        more::draw_row(&mut canvas, rows.cut_top(CONTROL_HEIGHT), &view.settings, setting);
    }
    sidebar.cut_bottom(GAP);
    draw_players(&mut canvas, sidebar, view);

    // The field is as large as leaves a card's height for the shots, which get all the rest.
    let full_height = area.width() * WHOLE_FIELD.height() / WHOLE_FIELD.width();
    let field = area.cut_top(full_height.min(area.height() - card_height - GAP));
    area.cut_top(GAP);
    draw_field(&mut canvas, field, view);
    draw_shots(&mut canvas, area, view);
    canvas.finish()
}

fn draw_header(canvas: &mut Canvas, mut row: Area, view: &ServerView) {
    let lang = canvas.lang;
    canvas.write_left(&mut row, TITLE, PROGRAM_NAME, GAP);
    canvas.write_left(&mut row, Style::large(palette::RED), words::SERVER.text(lang), MARGIN);

    for setting in [Setting::Theme, Setting::Lang] {
        let value = setting_text::capitalised(&setting_text::value(setting, &view.settings));
        button::draw_at_right(canvas, &mut row, &value, Command::Step(setting, Step::Up));
    }
    row.cut_right(GAP);

    let right_to_left = [
        words::MALFORMED.with(lang, view.malformed),
        server::TICKS.with(lang, format_number(view.ticks_per_second, 1)),
        view.address.to_string(),
    ];
    for text in right_to_left {
        canvas.write_right(&mut row, QUIET, &text, MARGIN);
    }
}

fn draw_players(canvas: &mut Canvas, area: Area, view: &ServerView) {
    let heading = server::PLAYERS.with(canvas.lang, view.players.len());
    let mut body = card::draw(canvas, area, &heading);
    if view.players.is_empty() {
        canvas.write(body.cut_top(LINE_HEIGHT), QUIET, canvas.translate(server::NO_PLAYERS));
    }

    let rows = (body.height() / LINE_HEIGHT) as usize;
    let listed =
        if view.players.len() > rows { rows.saturating_sub(1) } else { view.players.len() };
    for player in &view.players[..listed] {
        let mut row = body.cut_top(LINE_HEIGHT);
        let ping_ms = player.link.map(|link| f64::from(link.round_trip_ms));
        let loss_pct = player.link.map(|link| f64::from(link.loss_pct));
        // On surprise, the sync rate is only a limit.
        let at_most = if player.subscription.send == SendRule::Surprise { "≤" } else { "" };
        let right_to_left = [
            format!("{at_most}{} Hz", player.subscription.sync_hz),
            format!("{} %", format_number(loss_pct, 0)),
            format!("{} ms", format_number(ping_ms, 0)),
        ];
        for text in right_to_left {
            canvas.text(row.cut_right(COLUMN_WIDTH).right_middle(), BODY.flush_right(), &text);
        }
        canvas.write(row, BODY, &words::of_entity(player.id, canvas.lang));
    }
    if listed < view.players.len() {
        let text = server::MORE_PLAYERS.with(canvas.lang, view.players.len() - listed);
        canvas.write(body.cut_top(LINE_HEIGHT), QUIET, &text);
    }
}

fn draw_shots(canvas: &mut Canvas, area: Area, view: &ServerView) {
    let lang = canvas.lang;
    let mut body = card::draw(canvas, area, server::SHOTS.text(lang));
    if view.shots.is_empty() {
        canvas.write(body.cut_top(LINE_HEIGHT), QUIET, server::NO_SHOTS.text(lang));
    }
    let rows = (body.height() / LINE_HEIGHT) as usize;
    for shot in view.shots.iter().take(rows) {
        let mut row = body.cut_top(LINE_HEIGHT);
        let shooter = words::of_entity(shot.shooter, lang);
        let Some(target) = shot.verdict.target else {
            canvas.write(row, QUIET, &server::MISSED_ALL.with(lang, shooter));
            continue;
        };
        canvas.write_right(&mut row, BODY, &words::REWOUND.with(lang, target.rewound_ms), GAP);
        let is_hit = shot.verdict.outcome == Outcome::Hit;
        let (phrase, style) = if is_hit { (server::HIT, BODY) } else { (server::MISSED, QUIET) };
        canvas.write(
            row,
            style,
            &phrase.with_all(lang, [shooter, words::of_entity(target.id, lang)]),
        );
    }
}

fn draw_field(canvas: &mut Canvas, area: Area, view: &ServerView) {
    let projection = Projection::new(area, WHOLE_FIELD);
    if view.was_asked_to_move {
        let area = projection.area.inset(MARGIN, GAP).cut_bottom(2.0 * LINE_HEIGHT);
        let text = canvas.translate(server::HAS_NO_SQUARE);
        canvas.write_paragraph(area, WARNING.centred(), text);
    }
    let age_of = |shot: &JudgedShot| view.tick.time().saturating_sub(shot.tick.time()).into();
    let last_shot = view.shots.first().map(|shot| (shot, age_of(shot)));
    field::draw_truth(canvas, projection, &view.squares, view.settings.rules(), last_shot);
}
