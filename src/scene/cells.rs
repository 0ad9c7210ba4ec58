//! Several views side by side, each in a *cell*. They are lanes, which are modes on one link, or
//! panes, which differ in any settings.

use glam::{Vec2, vec2};

use super::charts::speed;
use super::draw::tooltip::Tooltip;
use super::draw::{Canvas, Style};
use super::geometry::layout::{GAP, StageKind};
use super::geometry::{Area, Projection};
use super::hud::figure_row;
use super::hud::setting_text;
use super::text::words;
use super::view::View;
use super::{field, palette};
use crate::measure::Figure;

/// Each cell has room for as many figures as there can be, so that nothing moves when one appears.
const MAX_BLUE_FIGURES: usize = 4;
/// The name and each figure have a *slot*, one row high and at least this wide.
const MIN_SLOT_WIDTH: f32 = 164.0;
const ROW_HEIGHT: f32 = 19.0;
const PADDING: f32 = 7.0;
const INFO_BESIDE_WIDTH: f32 = 166.0;
const VALUE_WIDTH: f32 = 70.0;
const MIN_PLOT_HEIGHT: f32 = 30.0;
const MAX_PLOT_HEIGHT: f32 = 90.0;

/// Each field shows `region` of the world. Returns the tooltip of the figure under the pointer.
pub fn draw(canvas: &mut Canvas, area: Area, views: &[View], region: Area) -> Option<Tooltip> {
    let link_figures = link_figures_by_pane(&views[0]).len();
    let figure_count = if views[0].settings.clean { 0 } else { MAX_BLUE_FIGURES + link_figures };
    let grid = Grid::best(area.size(), views.len(), figure_count, region);

    let mut tooltip = None;
    for (index, view) in views.iter().enumerate() {
        let min = area.min + column_and_row(index, grid.columns) * (grid.cell_size + GAP);
        let cell = Area { min, max: min + grid.cell_size };
        let (info, field_area) = grid.split(cell);
        canvas.border(cell);
        field::draw(canvas, Projection::new(field_area, region), view, StageKind::Cells)
            .draw(canvas, &[]);
        tooltip = draw_info(canvas, info, view, grid).or(tooltip);
    }
    tooltip
}

/// Where a cell's name and figures stand, in relation to its field.
#[derive(Clone, Copy, PartialEq, Eq)]
enum InfoPosition {
    Above,
    Beside,
}

/// One way to arrange the cells.
#[derive(Clone, Copy)]
struct Grid {
    columns: usize,
    cell_size: Vec2,
    info_position: InfoPosition,
    figure_count: usize,
}

impl Grid {
    /// Tries every arrangement, and takes the one that shows `region` largest.
    fn best(size: Vec2, cell_count: usize, figure_count: usize, region: Area) -> Self {
        let arrange = |columns: usize, info_position| {
            let counts = vec2(columns as f32, cell_count.div_ceil(columns) as f32);
            let cell_size = (size - (counts - 1.0) * GAP) / counts;
            Self { columns, cell_size, info_position, figure_count }
        };
        let mut best = arrange(1, InfoPosition::Above);
        for columns in 1..=cell_count {
            for info_position in [InfoPosition::Above, InfoPosition::Beside] {
                let grid = arrange(columns, info_position);
                if grid.merit(region) >= best.merit(region) {
                    best = grid;
                }
            }
        }
        best
    }

    /// The field's scale in points per unit, less one if the name and the figures do not fit.
    fn merit(self, region: Area) -> f32 {
        let (info, field_area) = self.split(Area { min: Vec2::ZERO, max: self.cell_size });
        let rows_needed = match self.info_position {
            InfoPosition::Above => 1,
            InfoPosition::Beside => 1 + self.figure_count,
        };
        let info_fits =
            info.width() >= MIN_SLOT_WIDTH && info.height() >= ROW_HEIGHT * rows_needed as f32;
        let scale = (field_area.size() / region.size()).min_element();
        if info_fits { scale } else { scale - 1.0 }
    }

    /// A cell's room for its name and figures, and its room for the field.
    fn split(self, mut cell: Area) -> (Area, Area) {
        let info = match self.info_position {
            InfoPosition::Beside => cell.cut_left(INFO_BESIDE_WIDTH),
            InfoPosition::Above => {
                let rows = (1 + self.figure_count).div_ceil(slots_per_row(self.cell_size.x));
                cell.cut_top(ROW_HEIGHT * rows as f32 + 2.0)
            }
        };
        (info, cell)
    }
}

fn column_and_row(index: usize, columns: usize) -> Vec2 {
    vec2((index % columns) as f32, (index / columns) as f32)
}

fn slots_per_row(width: f32) -> usize {
    ((width / MIN_SLOT_WIDTH) as usize).max(1)
}

fn slot(info: Area, index: usize) -> Area {
    let columns = slots_per_row(info.width());
    let size = vec2(info.width() / columns as f32, ROW_HEIGHT);
    // One point down, to clear the cell's border.
    let min = info.min + column_and_row(index, columns) * size + Vec2::Y;
    Area { min, max: min + size }.inset(PADDING, 0.0)
}

/// The name, the figures, and a speed plot if there is room under them.
fn draw_info(canvas: &mut Canvas, info: Area, view: &View, grid: Grid) -> Option<Tooltip> {
    draw_name(canvas, slot(info, 0), view);

    let mut figures = link_figures_by_pane(view);
    figures.extend(figures_of_blue(view));
    figures.truncate(grid.figure_count);
    let mut tooltip = None;
    for (index, &figure) in figures.iter().enumerate() {
        let mut row = slot(info, 1 + index);
        if grid.info_position == InfoPosition::Above {
            // Side by side, a value must stand nearer to its own name than to the next.
            let name = canvas.translate(figure.words(view).name);
            let name_width = canvas.text_width(Style::small(palette::MUTED), name);
            row.max.x = row.max.x.min(row.min.x + name_width + VALUE_WIDTH);
        }
        tooltip = figure_row::draw(canvas, row, view, figure).or(tooltip);
    }

    if grid.info_position == InfoPosition::Beside && view.settings.shows(view.settings.plots) {
        let room = Area { min: slot(info, 1 + figures.len()).min, max: info.max - PADDING };
        draw_plot(canvas, room, view);
    }
    tooltip
}

/// The link's figures stand once, above the cells, unless they differ from pane to pane.
fn link_figures_by_pane(view: &View) -> Vec<Figure> {
    // The bytes come last, and so beside blue's delay.
    let mut figures = vec![Figure::SyncDelay, Figure::RoundTrip, Figure::Loss, Figure::Bytes];
    figures.retain(|figure| view.settings.hud && figure.applies(view));
    figures.retain(|figure| figure.differs_by_pane(view));
    figures
}

/// What a mode costs.
fn figures_of_blue(view: &View) -> Vec<Figure> {
    use Figure::{Ahead, Delay, Hits, InputLag, Judder, Overshoot, PathError, Wobble};
    // The last slot holds the overshoot until there are shots to count.
    let last = if Hits.applies(view) { Hits } else { Overshoot };
    let mut figures = vec![Ahead, Delay, Wobble, Judder, PathError, InputLag, last];
    figures.retain(|figure| figure.applies(view));
    figures
}

fn draw_name(canvas: &mut Canvas, mut row: Area, view: &View) {
    canvas.write_left(&mut row, Style::body(palette::BLUE), &name(view), 8.0);

    let style = Style::small(palette::MUTED);
    let text = canvas.translate(words::GUESSING);
    let is_guessing = view.watched_state().is_some_and(|state| state.guessing);
    if is_guessing && canvas.text_width(style, text) <= row.width() {
        canvas.write_right(&mut row, style, text, 0.0);
    }
}

/// A lane's mode, or the settings that set a pane apart.
pub fn name(view: &View) -> String {
    if let Some(mode) = view.lane {
        return mode.to_string();
    }
    let descriptions: Vec<String> = view
        .own_settings
        .iter()
        .map(|change| setting_text::describe(change.setting(), view.settings))
        .collect();
    descriptions.join(", ")
}

fn draw_plot(canvas: &mut Canvas, mut room: Area, view: &View) {
    if room.height() > MIN_PLOT_HEIGHT {
        room.min.y = room.min.y.max(room.max.y - MAX_PLOT_HEIGHT) + 4.0;
        speed::draw_small(canvas, room, view);
    }
}
