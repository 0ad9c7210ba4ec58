//! The field and its edges. Distances on it are in *units*, and y grows downward.

use glam::Vec2;

/// The field's width and height.
pub const FIELD: Vec2 = Vec2::new(960.0, 540.0);
pub const SQUARE_WIDTH: f32 = 32.0;

/// The nearest centre at which a whole square is on the field.
pub fn clamp_to_field(centre: Vec2) -> Vec2 {
    let margin = Vec2::splat(SQUARE_WIDTH / 2.0);
    centre.clamp(margin, FIELD - margin)
}

/// Whether a square with this centre is wholly on the field.
pub fn fits_on_field(centre: Vec2) -> bool {
    clamp_to_field(centre) == centre
}
