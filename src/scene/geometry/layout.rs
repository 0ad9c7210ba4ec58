//! The spacing that all parts of the picture share.

use super::Area;

/// At the picture's sides.
pub const MARGIN: f32 = 16.0;
/// Inside a box.
pub const PADDING: f32 = 12.0;
/// Between neighbours.
pub const GAP: f32 = 8.0;
pub const CONTROL_HEIGHT: f32 = 28.0;
pub const LINE_HEIGHT: f32 = 20.0;
pub const HEADER_HEIGHT: f32 = 48.0;
/// A footer's controls, with a line of text above them.
pub const FOOTER_HEIGHT: f32 = 68.0;
/// A field that is any lower has no room for a square and its labels.
pub const MIN_FIELD_HEIGHT: f32 = 90.0;
pub const MORE_WIDTH: f32 = 300.0;

impl Area {
    /// Like `cut_right`, and leaves a gap between the strip and the rest.
    pub fn cut_column(&mut self, width: f32) -> Self {
        let column = self.cut_right(width);
        self.cut_right(GAP);
        column
    }
}
