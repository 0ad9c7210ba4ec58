//! Where each part of the picture goes, in points.

use glam::{Vec2, vec2};

use super::Area;
use crate::client::Modes;
use crate::scenario::Settings;
use crate::world::FIELD;

pub const MARGIN: f32 = 12.0;
pub const GAP: f32 = 8.0;
pub const HEADER_HEIGHT: f32 = 40.0;
const SIDEBAR_WIDTH: f32 = 276.0;
const PANEL_HEIGHT: f32 = 212.0;
const ARROWS: Vec2 = vec2(100.0, 60.0);
const LEAST_PLOTS_HEIGHT: f32 = 112.0;

pub struct Layout {
    pub header: Area,
    /// Everything left of the sidebar.
    pub main: Area,
    /// The field or the lanes.
    pub stage: Area,
    pub arrows: Area,
    pub plots: Option<Area>,
    pub hud: Option<Area>,
    pub panel: Option<Area>,
}

impl Layout {
    pub fn new(size: Vec2, settings: &Settings) -> Self {
        let (has_hud, has_plots) = (settings.shows(settings.hud), settings.shows(settings.plots));
        let has_lanes = settings.lanes != Modes::NONE;
        let mut main = Area::new(MARGIN, 0.0, size.x - 2.0 * MARGIN, size.y - MARGIN);
        let header = main.cut_top(HEADER_HEIGHT);

        let (mut hud, mut panel) = (None, None);
        if has_hud {
            let mut sidebar = main.cut_right(SIDEBAR_WIDTH);
            main.cut_right(GAP);
            panel = Some(sidebar.cut_bottom(PANEL_HEIGHT));
            sidebar.cut_bottom(GAP);
            hud = Some(sidebar);
        }

        // Lanes have a speed plot each, so below them there is only the packet strip.
        let mut stage = main;
        let spare = main.size().y - GAP - main.size().x * FIELD.y / FIELD.x;
        let has_speed_plot = has_plots && !has_lanes;
        let height = if has_speed_plot {
            spare.clamp(LEAST_PLOTS_HEIGHT, 2.0 * LEAST_PLOTS_HEIGHT)
        } else {
            ARROWS.y
        };
        let mut bottom = stage.cut_bottom(height);
        stage.cut_bottom(GAP);
        let arrows = if has_plots { bottom.cut_left(ARROWS.x + GAP) } else { bottom };
        if !has_lanes {
            stage = stage.fitting(FIELD);
        }
        if hud.is_some() {
            // Level with the sidebar's top.
            stage = Area::new(stage.min.x, main.min.y, stage.size().x, stage.size().y);
        }
        Self {
            header,
            main,
            stage,
            arrows: Area::around(arrows.centre(), ARROWS),
            plots: has_plots.then_some(bottom),
            hud,
            panel,
        }
    }
}
