//! Where each part of a client's picture goes, and the spacing that all parts share.
//!
//! ```text
//! toolbar
//! title
//! caption    | details | more
//! stage      |         |
//! charts     |         |
//! playback
//! footer
//! ```
//!
//! On a phone held upright the picture is *narrow*. The toolbar and the footer then have more rows,
//! and More takes the place of the stage.

use glam::Vec2;

use super::area::Area;
use crate::scene::view::{ShownIn, View};

/// At the picture's sides.
pub const MARGIN: f32 = 16.0;
/// Inside a box.
pub const PADDING: f32 = 12.0;
/// Between neighbours.
pub const GAP: f32 = 8.0;
pub const CONTROL_HEIGHT: f32 = 28.0;
pub const LINE_HEIGHT: f32 = 20.0;
pub const CAPTION_LINE_HEIGHT: f32 = 22.0;

pub const HEADER_HEIGHT: f32 = 48.0;
const TITLE_HEIGHT: f32 = 32.0;
const CONTROLS_HEIGHT: f32 = 68.0;
const LEGEND_HEIGHT: f32 = 64.0;
/// In a narrow footer: the sliders, and the row with the arrow keys.
pub const NARROW_SLIDERS_HEIGHT: f32 = 60.0;
pub const NARROW_KEYS_HEIGHT: f32 = 48.0;
const NARROW_HEADER_HEIGHT: f32 = 40.0;
pub const MORE_WIDTH: f32 = 300.0;
const DETAILS_WIDTH: f32 = 228.0;
const LAG_BAR_HEIGHT: f32 = 52.0;
const NARROW_LAG_BAR_HEIGHT: f32 = 92.0;
const TIMELINE_HEIGHT: f32 = 112.0;
const INPUT_TIMELINE_HEIGHT: f32 = 148.0;
const FORMULA_HEIGHT: f32 = 30.0;
const PLOTS_HEIGHT: f32 = 76.0;
/// A picture lower than this is a strip, with room for only the title, a caption and the stage.
const MAX_STRIP_HEIGHT: f32 = 400.0;
/// A part is left out if it would leave the field less than this.
const MIN_STAGE_SIZE: Vec2 = Vec2::new(360.0, 90.0);
/// The stage of a window with controls also holds a hint.
const MIN_HEIGHT_WITH_HINT: f32 = 150.0;

/// What the stage holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StageKind {
    OneField,
    /// Lanes or panes, each with its own field, figures and speed plot.
    Cells,
}

/// A part is `None` if it is switched off or has no room.
#[derive(Default)]
pub struct Layout {
    pub is_strip: bool,
    is_narrow: bool,
    /// The first row. It holds the title too, unless that has a row of its own.
    pub header: Area,
    /// The six views, if they have a row of their own.
    pub views: Option<Area>,
    pub title: Option<Area>,
    pub caption: Area,
    /// The field, the lanes or the panes, with the figures and the hint.
    pub stage: Area,
    pub is_stage_covered: bool,
    pub more: Option<Area>,
    pub details: Option<Area>,
    pub formula: Option<Area>,
    pub timeline: Option<Area>,
    pub lag_bar: Option<Area>,
    pub plots: Option<Area>,
    pub playback: Option<Area>,
    pub footer: Option<Area>,
}

impl Layout {
    /// Each part is cut from an edge of the picture, and the stage is what remains.
    /// `count_caption_lines` is given the caption's width.
    pub fn new(
        size: Vec2,
        is_narrow: bool,
        view: &View,
        kind: StageKind,
        count_caption_lines: impl FnOnce(f32) -> usize,
    ) -> Self {
        let stage = Area { min: Vec2::ZERO, max: size }.inset(MARGIN, 0.0);
        let is_strip = size.y < MAX_STRIP_HEIGHT;
        let mut layout = Self { is_strip, is_narrow, stage, ..Self::default() };
        if is_strip {
            layout.header = layout.stage.cut_top(TITLE_HEIGHT + GAP / 2.0);
            layout.stage.cut_bottom(GAP);
        } else {
            layout.cut_bars(view);
            layout.cut_side_panels(view);
        }
        if layout.is_stage_covered {
            return layout;
        }

        let caption_lines = count_caption_lines(layout.stage.width());
        if caption_lines > 0 {
            layout.caption = layout.stage.cut_top(CAPTION_LINE_HEIGHT * caption_lines as f32 + GAP);
        }
        if !is_strip {
            layout.cut_charts(view, kind);
        }
        layout
    }

    fn cut_bars(&mut self, view: &View) {
        let header_height = if self.is_narrow { NARROW_HEADER_HEIGHT } else { HEADER_HEIGHT };
        self.header = self.stage.cut_top(header_height);
        if self.is_narrow && view.has_controls() {
            self.views = Some(self.stage.cut_top(CONTROL_HEIGHT));
            self.stage.cut_top(GAP);
        }
        let is_header_full = view.has_controls() || self.is_narrow;
        if is_header_full && !view.settings.title_in_use().is_empty() {
            self.title = Some(self.stage.cut_top(TITLE_HEIGHT));
        }

        self.footer = Some(self.stage.cut_bottom(self.footer_height(view)));
        let has_playback = matches!(view.shown_in, ShownIn::Lab { .. }) && !view.is_ending();
        if has_playback && !view.settings.clean {
            self.playback = Some(self.stage.cut_bottom(CONTROL_HEIGHT));
            self.stage.cut_bottom(GAP);
        }
    }

    fn footer_height(&self, view: &View) -> f32 {
        if !view.has_controls() && !view.is_tour() {
            LEGEND_HEIGHT
        } else if !self.is_narrow || view.is_ending() {
            CONTROLS_HEIGHT
        } else if view.is_tour() {
            CONTROLS_HEIGHT + NARROW_KEYS_HEIGHT - GAP
        } else if view.shown_in == ShownIn::TwoPlayers {
            // Each player's keys stand beside its field.
            CONTROLS_HEIGHT + NARROW_SLIDERS_HEIGHT - GAP
        } else {
            CONTROLS_HEIGHT + NARROW_SLIDERS_HEIGHT + NARROW_KEYS_HEIGHT - GAP
        }
    }

    fn cut_side_panels(&mut self, view: &View) {
        if view.window.more.is_some() && self.is_narrow {
            self.more = Some(self.stage);
            self.is_stage_covered = true;
        } else if view.window.more.is_some() {
            self.more = self.cut_side_panel(MORE_WIDTH);
        }
        if view.settings.shows(view.settings.details) {
            self.details = self.cut_side_panel(DETAILS_WIDTH);
        }
    }

    fn cut_side_panel(&mut self, width: f32) -> Option<Area> {
        if self.stage.width() - width - GAP < MIN_STAGE_SIZE.x {
            return None;
        }
        let panel = self.stage.cut_right(width);
        self.stage.cut_right(GAP);
        Some(panel)
    }

    /// The plots get their room last, since a scenario has them without asking.
    fn cut_charts(&mut self, view: &View, kind: StageKind) {
        let settings = view.settings;
        let min_height = if view.has_controls() { MIN_HEIGHT_WITH_HINT } else { MIN_STAGE_SIZE.y };
        let lag_bar_height = if self.is_narrow { NARROW_LAG_BAR_HEIGHT } else { LAG_BAR_HEIGHT };
        let timeline_height =
            if view.shows_prediction() { INPUT_TIMELINE_HEIGHT } else { TIMELINE_HEIGHT };
        let mut cut = |is_on: bool, height: f32| {
            if !is_on || self.stage.height() - height - GAP < min_height {
                return None;
            }
            let chart = self.stage.cut_bottom(height);
            self.stage.cut_bottom(GAP);
            Some(chart)
        };
        self.lag_bar = cut(settings.lag_bar, lag_bar_height);
        self.timeline = cut(settings.timeline, timeline_height);
        self.formula = cut(settings.diagram, FORMULA_HEIGHT);
        self.plots =
            cut(settings.shows(settings.plots) && kind == StageKind::OneField, PLOTS_HEIGHT);
    }
}
