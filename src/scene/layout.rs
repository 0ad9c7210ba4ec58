//! Where each part of the picture goes, in points.

use glam::Vec2;

use super::Area;
use crate::lab::settings::Settings;

pub const MARGIN: f32 = 10.0;
pub const GAP: f32 = 6.0;
pub const HEADER_HEIGHT: f32 = 34.0;
pub const CAPTION_LINE: f32 = 22.0;
const FOOTER_HEIGHT: f32 = 50.0;
const SIDEBAR_WIDTH: f32 = 228.0;
/// A picture lower than this is a strip, with room for only the header, a caption and the field.
pub const STRIP_HEIGHT: f32 = 400.0;
/// Instruments give way before the field gets lower than this.
const MIN_STAGE: f32 = 150.0;

pub struct Layout {
    pub header: Area,
    /// Everything below the header.
    pub page: Area,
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
    /// Lanes and panes have a speed plot each, so `is_one_view` decides the large one.
    pub fn new(size: Vec2, settings: &Settings, caption_lines: usize, is_one_view: bool) -> Self {
        let is_roomy = size.y >= STRIP_HEIGHT;
        let mut stage = Area::new(
            MARGIN,
            0.0,
            size.x - 2.0 * MARGIN,
            size.y - if is_roomy { 2.0 } else { GAP },
        );
        let (header, page) = (stage.cut_top(HEADER_HEIGHT), stage);
        let caption = stage.cut_top(if caption_lines > 0 {
            CAPTION_LINE * caption_lines as f32 + GAP
        } else {
            0.0
        });
        let footer = is_roomy.then(|| stage.cut_bottom(FOOTER_HEIGHT));
        let sidebar = (is_roomy && settings.shows(settings.hud)).then(|| {
            let sidebar = stage.cut_right(SIDEBAR_WIDTH);
            stage.cut_right(GAP);
            sidebar
        });
        // What was asked for comes first, and so lies lowest.
        let mut instrument = |is_on: bool, height: f32| {
            (is_on && is_roomy && stage.size().y - height >= MIN_STAGE).then(|| {
                let area = stage.cut_bottom(height);
                stage.cut_bottom(GAP);
                area
            })
        };
        let (lag_bar, timeline) =
            (instrument(settings.lag_bar, 52.0), instrument(settings.timeline, 112.0));
        let formula = instrument(settings.diagram, 30.0);
        let plots = instrument(settings.shows(settings.plots) && is_one_view, 76.0);
        Self { header, page, caption, stage, sidebar, footer, formula, timeline, lag_bar, plots }
    }
}
