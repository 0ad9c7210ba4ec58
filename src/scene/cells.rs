//! Several fields side by side, each in a *cell* with its name and its figures.
//!
//! A cell holds a lane, which is one mode on a shared link; a pane, which differs in any settings;
//! a lesson's field; a player's screen; or the server between two screens.

use glam::{Vec2, vec2};

use super::charts::speed;
use super::draw::{BODY, Canvas, NOTE, Style};
use super::geometry::layout::{GAP, LINE_HEIGHT, MIN_FIELD_HEIGHT};
use super::geometry::{Area, Projection};
use super::hud::figures::trade_off_in;
use super::hud::{arrow_keys, link_summary, readout, setting_text, title};
use super::text::words;
use super::view::{Pairing, ShownIn, View};
use super::{field, palette};
use crate::measure::Figure;

/// A table has room for as many figures as there can be, so that nothing moves when one appears.
const MAX_BLUE_FIGURES: usize = 4;
/// These two hold a large figure, or the arrow keys.
const TALL_HEADING_HEIGHT: f32 = 40.0;
const NARROW_HEADING_HEIGHT: f32 = 36.0;
/// A narrower heading has no room for both a name and a figure.
const MIN_HEADLINE_WIDTH: f32 = 320.0;
/// Under the heading, each figure has a *slot*.
const SMALL_SLOT: Vec2 = vec2(168.0, 19.0);
const LARGE_SLOT: Vec2 = vec2(144.0, readout::LARGE_HEIGHT + GAP);
const MIN_CELL_FOR_LARGE_SLOTS: Vec2 = vec2(2.0 * LARGE_SLOT.x, 260.0);
/// A lower screen, as in a strip, needs its room for the field.
const MIN_HEIGHT_FOR_PAIR: f32 = 180.0;
const MIN_PLOT_HEIGHT: f32 = 26.0;
const MAX_PLOT_HEIGHT: f32 = 90.0;

/// Each field shows `region` of the world.
pub fn draw(canvas: &mut Canvas, area: Area, views: &[View], region: Area) {
    let form = Form::of(canvas, &views[0], area.size());
    let mut cells: Vec<Cell> =
        views.iter().map(|view| Cell::of_client(canvas, view, form)).collect();
    // A lesson on a phone has room for only the two screens.
    let has_room = !canvas.is_narrow() || !views[0].is_lesson();
    if has_room && let Some(pairing) = views[0].pairing {
        cells.insert(1, Cell::of_server(canvas, views, pairing));
    }
    let mut grid = Grid::best(canvas, form, area.size(), &cells, region);
    if views[0].grows() {
        // A field that is alone has the room of two.
        let fields_height = MIN_FIELD_HEIGHT * cells.len().max(2) as f32;
        let height = fields_height + (grid.info_height() + GAP) * cells.len() as f32 - GAP;
        let size = canvas.grow(area, height).size();
        grid = Grid::best(canvas, form, size, &cells, region);
    }
    let name_widths = cells.iter().map(|cell| canvas.text_width(cell.name_style, &cell.name));
    let name_width = name_widths.fold(0.0, f32::max);

    for (index, cell) in cells.iter().enumerate() {
        let cell_area = nth_tile(area.min, grid.cell_size, GAP, grid.columns, index);
        let (mut info, field_area) = grid.split(cell_area);
        canvas.border(cell_area);
        let heading = info.cut_top(grid.heading_height).inset(GAP, 0.0);
        cell.draw_heading(canvas, heading, grid.form, name_width);
        cell.draw_slots(canvas, info, grid);

        let projection = Projection::new(field_area, region);
        match cell.server {
            Some(Pairing { server_squares, server_time, .. }) => {
                let squares = server_squares.at(server_time);
                field::draw_truth(canvas, projection, &squares, cell.view.settings.rules(), None);
            }
            None => field::draw(canvas, projection, cell.view),
        }
    }
}

struct Cell<'a> {
    /// The server's cell has the first screen's.
    view: &'a View<'a>,
    name: String,
    name_style: Style,
    /// At the right of the heading, if there is room.
    note: &'static str,
    /// The line under the heading of a screen or the server, in parts.
    summary: Vec<String>,
    /// Each with the client that measured it.
    figures: Vec<(Figure, &'a View<'a>)>,
    /// `None` in a client's cell.
    server: Option<Pairing<'a>>,
}

impl<'a> Cell<'a> {
    fn of_client(canvas: &Canvas, view: &'a View, form: Form) -> Self {
        use Figure::{Ahead, Delay, Hits, InputLag, Judder, Overshoot, PathError, ServerLag};
        let mut name = setting_text::name_of_cell(view);
        let mut note = "";
        let [lateness, unevenness] = trade_off_in(view);
        let figures = if view.pairing.is_some() {
            match view.lesson().figure {
                Some(figure) => Figure::among(&[figure], view),
                None => Figure::among(&[ServerLag, lateness, unevenness, Judder], view),
            }
        } else if let Some(figure) = view.lesson().figure {
            vec![figure]
        } else {
            if view.watched_state().is_some_and(|state| state.guessing) {
                note = canvas.translate(words::GUESSING);
            }
            // The last slot holds the overshoot until there are shots to count.
            let last = if Hits.applies(view) { Hits } else { Overshoot };
            let of_blue = [Ahead, Delay, unevenness, Judder, PathError, InputLag, last];
            [link_figures_by_pane(view), Figure::among(&of_blue, view)].concat()
        };
        if let Some(number) = view.player_number
            && form == Form::Headline
            && name == words::PLAYER.with(canvas.lang, number)
        {
            name = words::PLAYER_IN_SHORT.with(canvas.lang, number);
            // A lesson's heading has no arrow keys, which leaves room for the mode.
            if !view.is_small_screen() {
                name = format!("{name} {}", view.mode());
            }
        }
        if view.shown_in == ShownIn::Live && view.pairing.is_some_and(|it| it.key_set.is_some()) {
            name = words::THIS_WINDOW.with(canvas.lang, name);
        }
        let mut name_style = Style::body(palette::BLUE);
        let mut summary = Vec::new();
        if view.pairing.is_some() {
            name_style = BODY;
            summary = link_summary::of_screen(view);
        }
        Self {
            view,
            name,
            name_style,
            note,
            summary,
            figures: figures.into_iter().map(|figure| (figure, view)).collect(),
            server: None,
        }
    }

    /// It has the sync delay of each screen's link, on that screen's side.
    fn of_server(canvas: &Canvas, screens: &'a [View], pairing: Pairing<'a>) -> Self {
        let mut summary = Vec::new();
        let mut figures = Vec::new();
        // A lesson shows only the figure that it names.
        if !screens[0].is_lesson() {
            summary.extend(link_summary::keys_to_screen(screens));
            figures.extend(screens.iter().map(|view| (Figure::SyncDelay, view)));
        }
        Self {
            view: &screens[0],
            name: setting_text::capitalised(canvas.translate(words::SERVER)),
            name_style: BODY,
            note: "",
            summary,
            figures,
            server: Some(pairing),
        }
    }

    /// `name_width` is that of the longest name, so that the cells' headlines stand in line.
    fn draw_heading(&self, canvas: &mut Canvas, mut row: Area, form: Form, name_width: f32) {
        let name_start = row.min.x;
        canvas.write_left(&mut row, self.name_style, &self.name, GAP);
        if self.view.is_small_screen() && self.server.is_none() {
            arrow_keys::draw_at_right(canvas, &mut row, self.view);
        }

        if form != Form::Headline {
            canvas.write_if_room(row, NOTE.flush_right(), self.note);
        } else if let Some(&(figure, view)) = self.figures.first()
            && !view.settings.clean
        {
            if self.view.pairing.is_some() {
                // Beside the keys, only some figures could be large.
                row = row.inset(0.0, GAP);
            } else if self.view.is_compared() {
                row.min.x = name_start + name_width + 2.0 * GAP;
            }
            readout::draw(canvas, row, view, figure);
        }
    }

    /// The figures, and a speed plot if there is room under them.
    fn draw_slots(&self, canvas: &mut Canvas, mut room: Area, grid: Grid) {
        if grid.form == Form::Pair {
            let row = room.cut_top(LINE_HEIGHT).inset(GAP, 0.0).moved(-Vec2::Y * GAP);
            title::write_summary(canvas, row, NOTE, self.summary.clone());
        }
        let corner = room.min;
        for (index, &(figure, view)) in self.figures.iter().take(grid.slot_count()).enumerate() {
            let slot = nth_tile(corner, grid.slot_size(), 0.0, grid.slots_per_row(), index);
            if slot.centre().y < room.max.y {
                readout::draw(canvas, slot.inset(GAP, 0.0), view, figure);
            }
            room.min.y = slot.max.y;
        }

        let settings = self.view.settings;
        let mut room = room.inset(GAP, GAP / 2.0);
        if grid.is_info_beside && settings.shows(settings.plots) && room.height() > MIN_PLOT_HEIGHT
        {
            let plot = room.cut_bottom(room.height().min(MAX_PLOT_HEIGHT));
            speed::draw_small(canvas, plot, self.view);
        }
    }
}

/// The link's figures stand once, above the cells, unless they differ from pane to pane.
fn link_figures_by_pane(view: &View) -> Vec<Figure> {
    // The bytes come last, and so beside blue's delay.
    let of_link = [Figure::SyncDelay, Figure::RoundTrip, Figure::Loss, Figure::Bytes];
    let mut figures = Figure::among(&of_link, view);
    figures.retain(|figure| view.settings.hud && figure.differs_by_pane(view));
    figures
}

/// How the cells show their figures.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// One, in the heading.
    Headline,
    /// Two, under the heading and a line of settings. They are large where there is room.
    Pair,
    /// Up to this many small ones.
    Table(usize),
}

impl Form {
    fn of(canvas: &Canvas, view: &View, size: Vec2) -> Self {
        if view.pairing.is_some() {
            let is_small = canvas.is_narrow() || size.y < MIN_HEIGHT_FOR_PAIR;
            if is_small || view.settings.clean { Self::Headline } else { Self::Pair }
        } else if view.settings.clean {
            Self::Table(0)
        } else if view.is_lesson() {
            Self::Headline
        } else {
            Self::Table(link_figures_by_pane(view).len() + MAX_BLUE_FIGURES)
        }
    }
}

/// One way to arrange the cells. A cell's *info* is its heading and its slots.
#[derive(Clone, Copy)]
struct Grid {
    form: Form,
    columns: usize,
    cell_size: Vec2,
    /// Otherwise it is above the field.
    is_info_beside: bool,
    heading_height: f32,
}

impl Grid {
    /// Tries every arrangement, and takes the one that shows `region` largest.
    fn best(canvas: &Canvas, form: Form, size: Vec2, cells: &[Cell], region: Area) -> Self {
        let heading_height = match form {
            _ if canvas.is_narrow() => NARROW_HEADING_HEIGHT,
            Form::Table(_) => LINE_HEIGHT,
            _ => TALL_HEADING_HEIGHT,
        };
        let arrange = |columns: usize, is_info_beside| {
            let counts = vec2(columns as f32, cells.len().div_ceil(columns) as f32);
            Self {
                form,
                columns,
                cell_size: (size + GAP) / counts - GAP,
                is_info_beside,
                heading_height,
            }
        };
        let mut best = arrange(1, false);
        if canvas.is_narrow() {
            return best;
        }
        // Screens stand in one line, so that the server is between them.
        if cells[0].view.pairing.is_some() {
            return arrange(cells.len(), false);
        }
        for columns in 1..=cells.len() {
            for grid in [arrange(columns, false), arrange(columns, form != Form::Headline)] {
                if grid.merit(region) >= best.merit(region) {
                    best = grid;
                }
            }
        }
        best
    }

    /// Whether the info fits, and then the field's scale in points per unit.
    fn merit(self, region: Area) -> (bool, f32) {
        let (_, field_area) = self.split(Area { min: Vec2::ZERO, max: self.cell_size });
        let min_width = if self.form == Form::Headline { MIN_HEADLINE_WIDTH } else { SMALL_SLOT.x };
        let fits = self.cell_size.cmpge(vec2(min_width, self.info_height())).all();
        let scale = (field_area.size() / region.size()).min_element();
        (fits && scale > 0.0, scale)
    }

    /// A cell's room for its info, and its room for the field.
    fn split(self, mut cell: Area) -> (Area, Area) {
        let info = if self.is_info_beside {
            cell.cut_left(SMALL_SLOT.x)
        } else {
            cell.cut_top(self.info_height().min(cell.height()))
        };
        (info, cell)
    }

    fn info_height(self) -> f32 {
        let rows = self.slot_count().div_ceil(self.slots_per_row());
        let settings_height = if self.form == Form::Pair { LINE_HEIGHT } else { 0.0 };
        self.heading_height + settings_height + self.slot_size().y * rows as f32
    }

    fn slot_count(self) -> usize {
        match self.form {
            Form::Headline => 0,
            Form::Pair => 2,
            Form::Table(count) => count,
        }
    }

    fn slot_size(self) -> Vec2 {
        let is_roomy = self.cell_size.cmpge(MIN_CELL_FOR_LARGE_SLOTS).all();
        let size = if self.form == Form::Pair && is_roomy { LARGE_SLOT } else { SMALL_SLOT };
        size.with_x(size.x.min(self.cell_size.x))
    }

    fn slots_per_row(self) -> usize {
        let side_by_side = (self.cell_size.x / self.slot_size().x) as usize;
        if self.is_info_beside { 1 } else { side_by_side.max(1) }
    }
}

/// Tiles run from left to right, in rows.
fn nth_tile(corner: Vec2, size: Vec2, gap: f32, columns: usize, index: usize) -> Area {
    let min = corner + vec2((index % columns) as f32, (index / columns) as f32) * (size + gap);
    Area { min, max: min + size }
}
