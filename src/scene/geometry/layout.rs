//! Where each part of a client's picture goes.
//!
//! ```text
//! header
//! caption
//! stage      | sidebar
//! plots      |
//! formula    |
//! timeline   |
//! lag_bar    |
//! footer
//! ```

use glam::Vec2;

use super::area::Area;
use crate::lab::settings::Settings;

pub const MARGIN: f32 = 10.0;
pub const GAP: f32 = 6.0;
pub const HEADER_HEIGHT: f32 = 34.0;
pub const CAPTION_LINE_HEIGHT: f32 = 22.0;
const FOOTER_HEIGHT: f32 = 50.0;
const FOOTER_MARGIN: f32 = 2.0;
const SIDEBAR_WIDTH: f32 = 228.0;
const LAG_BAR_HEIGHT: f32 = 52.0;
const TIMELINE_HEIGHT: f32 = 112.0;
const FORMULA_HEIGHT: f32 = 30.0;
const PLOTS_HEIGHT: f32 = 76.0;
/// A picture lower than this is a strip, with room for only the header, a caption and the stage.
const MAX_STRIP_HEIGHT: f32 = 400.0;
/// A chart is left out if it would make the stage lower than this.
const MIN_STAGE_HEIGHT: f32 = 150.0;

/// What the stage holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StageKind {
    OneField,
    /// Lanes or panes, each with its own field, figures and speed plot.
    Cells,
}

/// A part is `None` if it is switched off or has no room.
pub struct Layout {
    pub header: Area,
    pub below_header: Area,
    pub caption: Area,
    /// The field, the lanes or the panes.
    pub stage: Area,
    pub sidebar: Option<Area>,
    pub footer: Option<Area>,
    pub formula: Option<Area>,
    pub timeline: Option<Area>,
    pub lag_bar: Option<Area>,
    pub plots: Option<Area>,
}

impl Layout {
    /// Each part is cut from an edge of the picture, and the stage is what remains.
    pub fn new(size: Vec2, settings: &Settings, caption_lines: usize, kind: StageKind) -> Self {
        let is_strip = size.y < MAX_STRIP_HEIGHT;
        let bottom_margin = if is_strip { GAP } else { FOOTER_MARGIN };
        let mut stage = Area::new(MARGIN, 0.0, size.x - 2.0 * MARGIN, size.y - bottom_margin);
        let header = stage.cut_top(HEADER_HEIGHT);
        let below_header = stage;
        let caption = stage.cut_top(caption_height(caption_lines));

        let mut layout = Self {
            header,
            below_header,
            caption,
            stage,
            sidebar: None,
            footer: None,
            formula: None,
            timeline: None,
            lag_bar: None,
            plots: None,
        };
        if !is_strip {
            layout.cut_optional_parts(settings, kind);
        }
        layout
    }

    pub fn is_strip(&self) -> bool {
        self.footer.is_none()
    }

    fn cut_optional_parts(&mut self, settings: &Settings, kind: StageKind) {
        self.footer = Some(self.stage.cut_bottom(FOOTER_HEIGHT));
        if settings.shows(settings.hud) {
            self.sidebar = Some(self.stage.cut_right(SIDEBAR_WIDTH));
            self.stage.cut_right(GAP);
        }

        // The plots are on by default, so the charts that the user asked for get their room first.
        if settings.lag_bar {
            self.lag_bar = self.cut_chart(LAG_BAR_HEIGHT);
        }
        if settings.timeline {
            self.timeline = self.cut_chart(TIMELINE_HEIGHT);
        }
        if settings.diagram {
            self.formula = self.cut_chart(FORMULA_HEIGHT);
        }
        if settings.shows(settings.plots) && kind == StageKind::OneField {
            self.plots = self.cut_chart(PLOTS_HEIGHT);
        }
    }

    fn cut_chart(&mut self, height: f32) -> Option<Area> {
        if self.stage.height() - height < MIN_STAGE_HEIGHT {
            return None;
        }
        let chart = self.stage.cut_bottom(height);
        self.stage.cut_bottom(GAP);
        Some(chart)
    }
}

fn caption_height(lines: usize) -> f32 {
    if lines == 0 { 0.0 } else { CAPTION_LINE_HEIGHT * lines as f32 + GAP }
}
