//! Several views side by side: lanes, which are modes on one link, and panes, which are any settings.

use glam::{Vec2, vec2};

use super::canvas::{BODY, Canvas, SMALL, Style};
use super::figures::{self, Figure};
use super::hud::draw_figure;
use super::projection::Projection;
use super::words::{self, Phrase};
use super::{Area, View, field, palette, panel, plots};

const GAP: f32 = 6.0;
const ROW: f32 = 19.0;
/// The name and the figures stand beside the field, or else above it.
const SIDE_WIDTH: f32 = 166.0;
const FIGURE_WIDTH: f32 = 150.0;
const VALUE_WIDTH: f32 = 70.0;
const MIN_PLOT: f32 = 30.0;

#[derive(Clone, Copy)]
struct Arrangement {
    columns: usize,
    cell: Vec2,
    is_beside: bool,
}

impl Arrangement {
    /// The one that shows `region` largest.
    fn best(size: Vec2, count: usize, region: Area, figures: usize) -> Self {
        let arrange = |columns: usize, is_beside| {
            let grid = vec2(columns as f32, count.div_ceil(columns) as f32);
            Self { columns, cell: (size - (grid - 1.0) * GAP) / grid, is_beside }
        };
        let scale = |arrangement: &Self| {
            let (info, field) =
                arrangement.split(Area { min: Vec2::ZERO, max: arrangement.cell }, figures);
            let fits = info.size().x >= FIGURE_WIDTH
                && info.size().y >= ROW * (1 + figures * usize::from(arrangement.is_beside)) as f32;
            (field.size() / region.size()).min_element() - f32::from(!fits)
        };
        let all = (1..=count)
            .flat_map(|columns| [false, true].map(|is_beside| arrange(columns, is_beside)));
        all.max_by(|a, b| scale(a).total_cmp(&scale(b))).unwrap_or(arrange(1, false))
    }

    fn split(self, mut cell: Area, figures: usize) -> (Area, Area) {
        let per_row = ((self.cell.x / FIGURE_WIDTH) as usize).max(1);
        let info = if self.is_beside {
            cell.cut_left(SIDE_WIDTH)
        } else {
            cell.cut_top(ROW * (1 + figures).div_ceil(per_row) as f32 + 2.0)
        };
        (info, cell)
    }
}

/// Returns the hovered figure's row and its meaning.
pub fn draw(
    canvas: &mut Canvas,
    area: Area,
    views: &[View],
    region: Area,
) -> Option<(Area, Phrase)> {
    let all = Vec::from_iter(views.iter().map(own_figures));
    // Room for as many as there can be, so that nothing moves when one appears.
    let most = if views[0].settings.clean { 0 } else { 4 };
    let arrangement = Arrangement::best(area.size(), views.len(), region, most);
    let mut hovered = None;
    for (index, (view, figures)) in views.iter().zip(all).enumerate() {
        let place =
            vec2((index % arrangement.columns) as f32, (index / arrangement.columns) as f32);
        let min = area.min + place * (arrangement.cell + GAP);
        let cell = Area { min, max: min + arrangement.cell };
        canvas.border(cell, palette::RULE);
        let (info, ground) = arrangement.split(cell, most);
        field::draw(canvas, Projection::new(ground, region), view, false);

        let per_row = ((info.size().x / FIGURE_WIDTH) as usize).max(1);
        let slot = |at: usize| {
            let size = vec2(info.size().x / per_row as f32, ROW);
            let min =
                info.min + vec2((at % per_row) as f32, (at / per_row) as f32) * size + Vec2::Y;
            Area { min, max: min + size }.inset(7.0, 0.0)
        };
        draw_name(canvas, slot(0), view);
        for (at, figure) in figures.iter().take(most).enumerate() {
            let mut row = slot(1 + at);
            if !arrangement.is_beside {
                // In a row, a value must stand nearer to its own name than to the next.
                let name = canvas.text_width(SMALL, canvas.word(figure.name));
                row.max.x = row.max.x.min(row.min.x + name + VALUE_WIDTH);
            }
            hovered = draw_figure(canvas, row, figure, SMALL).or(hovered);
        }
        let plot = Area { min: slot(1 + most.min(figures.len())).min, max: info.max - 7.0 };
        if arrangement.is_beside
            && plot.size().y > MIN_PLOT
            && view.settings.shows(view.settings.plots)
        {
            plots::draw_small_speed(
                canvas,
                Area {
                    min: plot.min.with_y(plot.min.y.max(plot.max.y - 3.0 * MIN_PLOT) + 4.0),
                    ..plot
                },
                view,
            );
        }
    }
    hovered
}

/// Those of blue, with what its mode costs.
fn own_figures(view: &View) -> Vec<Figure> {
    let mut figures = figures::of(view);
    let has_hits = figures.iter().any(|figure| figure.key == "hits");
    figures.retain(|figure| {
        figure.is_main && figure.key != "sync_delay" || figure.key == "overshoot" && !has_hits
    });
    figures
}

fn draw_name(canvas: &mut Canvas, mut row: Area, view: &View) {
    let own_settings =
        view.own_settings.iter().map(|change| panel::describe(change.setting(), view.settings));
    let name =
        view.lane.map_or_else(|| Vec::from_iter(own_settings).join(", "), |mode| mode.to_string());
    canvas.write_left(&mut row, Style(BODY, palette::CLIENT), &name, 8.0);
    let guessing = canvas.word(words::GUESSING);
    let has_room = canvas.text_width(SMALL, guessing) <= row.size().x;
    if has_room
        && view
            .client
            .session()
            .is_some_and(|session| session.watched_entity().blue.by_mode[view.mode()].guessing)
    {
        canvas.write_right(&mut row, Style(SMALL, palette::MUTED), guessing, 0.0);
    }
}
