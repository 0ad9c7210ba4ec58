//! The web page's free play: player 1's screen, the server and player 2's screen, side by side.

use glam::Vec2;

use super::compose::{compose, compose_around};
use super::draw::tooltip::Tooltip;
use super::draw::{Canvas, Scene, Style};
use super::geometry::layout::{GAP, LINE_HEIGHT, StageKind};
use super::geometry::{Area, Projection, region_of};
use super::hud::figures::lateness_in;
use super::hud::setting_text::capitalised;
use super::hud::{arrow_keys, figure_row, main_figures};
use super::key::KeySet;
use super::text::words;
use super::view::{ShownIn, View};
use super::window_state::WindowState;
use super::{field, palette, stage};
use crate::client::RenderState;
use crate::lab::{Bounds, TwoPlayers};
use crate::measure::Figure;
use crate::world::EntityId;

const HEADING_HEIGHT: f32 = 40.0;
/// A cell that is narrower or lower than this has small figures.
const MIN_SIDE_FOR_LARGE_FIGURES: f32 = 260.0;
const SMALL_FIGURE_WIDTH: f32 = 126.0;

/// All that the picture is drawn from.
pub struct TwoPlayersView<'a> {
    players: [View<'a>; 2],
    /// The index of the player whom the figures and the hints are about.
    mover: usize,
    /// Every square, where the server has it.
    server_squares: Vec<(EntityId, RenderState)>,
    /// The part of the field that all three show.
    bounds: Bounds,
}

impl<'a> TwoPlayersView<'a> {
    /// The picture shows the moment that is `fraction` of a frame before the last.
    pub fn new(
        game: &'a TwoPlayers,
        fraction: f32,
        bounds: Bounds,
        window: &'a WindowState,
    ) -> Self {
        let players = game.players.each_ref().map(|player| View {
            client: &player.client,
            meters: &player.meters,
            history: &player.history,
            settings: &game.scenario.settings,
            scenario: &game.scenario,
            shown_in: ShownIn::TwoPlayers,
            window,
            plot_time: game.now(),
            lane: None,
            own_settings: &[],
            earlier: Some((&player.earlier, fraction)),
        });
        let server_squares = game.server_squares.toward_previous(fraction);
        Self { players, mover: game.mover, server_squares, bounds }
    }

    pub fn mover(&self) -> View<'a> {
        self.players[self.mover]
    }
}

pub fn compose_two_players(size_px: Vec2, view: &TwoPlayersView) -> Scene {
    let mover = view.mover();
    // Lanes need the whole stage.
    if !mover.settings.lanes.is_empty() {
        return compose(size_px, &[mover], Some(view.bounds));
    }
    compose_around(size_px, &[mover], StageKind::OneField, |canvas, layout| {
        let area = stage::draw_legend_and_hint(canvas, layout.stage, &mover);
        let axis = if canvas.is_narrow() { Vec2::Y } else { Vec2::X };
        let cells = area.divided(3, axis, GAP);
        let tooltips = [
            draw_player(canvas, cells[0], view, 0, KeySet::Arrows),
            draw_server(canvas, cells[1], view),
            draw_player(canvas, cells[2], view, 1, KeySet::Wasd),
        ];
        tooltips.into_iter().flatten().next()
    })
}

fn draw_player(
    canvas: &mut Canvas,
    mut cell: Area,
    view: &TwoPlayersView,
    index: usize,
    key_set: KeySet,
) -> Option<Tooltip> {
    let player = &view.players[index];
    let phrase = if canvas.is_narrow() { words::PLAYER_IN_SHORT } else { words::PLAYER };
    let name = phrase.with(canvas.lang, index + 1);
    let mut heading = draw_heading(canvas, &mut cell, &name);
    if heading.width() >= arrow_keys::row_width(canvas) {
        arrow_keys::draw_at_right(canvas, &mut heading, player, key_set);
    }

    let mut figures = vec![lateness_in(player), Figure::Wobble];
    figures.retain(|figure| figure.applies(player));
    let tooltip = draw_figures(canvas, &mut cell, heading, player, &figures);

    let projection = Projection::new(cell, region_of(view.bounds));
    field::draw(canvas, projection, player, StageKind::OneField).draw(canvas, &[]);
    tooltip
}

fn draw_server(canvas: &mut Canvas, mut cell: Area, view: &TwoPlayersView) -> Option<Tooltip> {
    let mover = &view.mover();
    let name = capitalised(canvas.translate(words::SERVER));
    let mut heading = draw_heading(canvas, &mut cell, &name);
    if !canvas.is_narrow() {
        let values = [Figure::RoundTrip.value(mover), Figure::Loss.value(mover)];
        let link = words::PING_AND_LOSS.with_all(canvas.lang, values);
        if canvas.text_width(Style::small(palette::MUTED), &link) <= heading.width() {
            canvas.write_right(&mut heading, Style::small(palette::MUTED), &link, 0.0);
        }
    }

    let mut figures = vec![Figure::SyncDelay, Figure::Bytes];
    figures.retain(|figure| figure.applies(mover));
    let tooltip = draw_figures(canvas, &mut cell, heading, mover, &figures);

    let projection = Projection::new(cell, region_of(view.bounds));
    let names =
        field::draw_truth(canvas, projection, &view.server_squares, mover.settings.movement);
    field::labels::draw_where_free(canvas, projection.area, &names, &mut Vec::new());
    tooltip
}

/// Takes a row from the top of the cell. Returns the part of it that the name leaves free.
fn draw_heading(canvas: &mut Canvas, cell: &mut Area, name: &str) -> Area {
    canvas.border(*cell);
    let mut row = cell.cut_top(HEADING_HEIGHT).inset(GAP, 0.0);
    canvas.write_left(&mut row, Style::body(palette::INK), name, GAP);
    row
}

/// They take a band from the top of the cell. On a phone, only the first stands in the `heading`.
fn draw_figures(
    canvas: &mut Canvas,
    cell: &mut Area,
    mut heading: Area,
    view: &View,
    figures: &[Figure],
) -> Option<Tooltip> {
    if canvas.is_narrow() {
        let row = heading.cut_right(heading.width().min(SMALL_FIGURE_WIDTH));
        return figure_row::draw(canvas, row, view, *figures.first()?);
    }

    let mut tooltip = None;
    if cell.size().min_element() >= MIN_SIDE_FOR_LARGE_FIGURES {
        let band = cell.cut_top(main_figures::HEIGHT + GAP).inset(GAP, 0.0);
        for (area, &figure) in band.divided(2, Vec2::X, GAP).into_iter().zip(figures) {
            tooltip = main_figures::draw(canvas, area, view, figure).or(tooltip);
        }
    } else {
        let band = cell.cut_top(2.0 * LINE_HEIGHT).inset(GAP, 0.0);
        for (row, &figure) in band.divided(2, Vec2::Y, 0.0).into_iter().zip(figures) {
            tooltip = figure_row::draw(canvas, row, view, figure).or(tooltip);
        }
    }
    tooltip
}
