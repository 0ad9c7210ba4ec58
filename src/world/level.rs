//! The level: the field's edges and, with `--wall`, the wall. The server, green, the prediction and
//! the smoothing all move through it with `Rules::sweep`.

use glam::{Vec2, vec2};

use super::area::Area;
use super::body::Position;
use super::field::{SQUARE_WIDTH, clamp_to_field};
use super::rules::Rules;

/// Its edges are not part of it.
pub const WALL: Area = Area { min: vec2(560.0, 190.0), max: vec2(592.0, 350.0) };

impl Area {
    /// Where `point` ends up if it is pushed out left, up, right or down.
    pub fn against_each_side(self, point: Vec2) -> [Vec2; 4] {
        [
            point.with_x(self.min.x),
            point.with_y(self.min.y),
            point.with_x(self.max.x),
            point.with_y(self.max.y),
        ]
    }

    /// Where the line from `from` to `to` enters it, if it does.
    fn entry(self, from: Vec2, to: Vec2) -> Option<Vec2> {
        // On each axis, the share of the way at which the line is level with each edge.
        let at_min = (self.min - from) / (to - from);
        let at_max = (self.max - from) / (to - from);
        // It is inside while it is between the edges on both axes.
        let enters = at_min.min(at_max).max_element().max(0.0);
        let leaves = at_min.max(at_max).min_element().min(1.0);
        (enters < leaves).then(|| from.lerp(to, enters))
    }
}

impl Rules {
    /// Where a shot, or a line of sight, meets the wall. `None` if it is clear.
    pub fn wall_between(self, from: Vec2, to: Vec2) -> Option<Vec2> {
        if self.wall { WALL.entry(from, to) } else { None }
    }

    /// A place to start from, moved out of the wall if need be.
    pub fn beside_wall(self, place: Position) -> Position {
        Position::nearest(self.sweep(place.units(), place.units()))
    }

    /// Moves a player's centre from `from` toward `to`, and returns where it stops. It slides along
    /// whatever it meets, and one that starts inside the wall comes out by the nearest side.
    pub fn sweep(self, from: Vec2, to: Vec2) -> Vec2 {
        let to = clamp_to_field(to);
        let solid = Area::around(WALL.centre(), WALL.size() + SQUARE_WIDTH);
        if self.wall
            && let Some(entry) = solid.entry(from, to)
        {
            // The bits of a distance sort as it does.
            let depths = solid.against_each_side(entry).map(|side| side.distance(entry).to_bits());
            let side_met = (0..depths.len()).min_by_key(|&side| depths[side]).unwrap_or_default();
            return solid.against_each_side(to)[side_met];
        }
        to
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_wall() -> Rules {
        Rules { wall: true, ..Rules::default() }
    }

    #[test]
    fn a_square_stops_at_the_wall_slides_along_it_and_cannot_jump_it() {
        for (from, to, end) in [
            ([540.0, 270.0], [548.0, 274.0], [544.0, 274.0]),
            ([544.0, 200.0], [544.0, 300.0], [544.0, 300.0]),
            ([608.0, 300.0], [608.0, 100.0], [608.0, 100.0]),
            ([540.0, 180.0], [640.0, 180.0], [544.0, 180.0]),
            ([540.0, 174.0], [640.0, 174.0], [640.0, 174.0]),
            ([576.0, 400.0], [580.0, 100.0], [580.0, 366.0]),
            ([600.0, 270.0], [600.0, 270.0], [608.0, 270.0]),
        ] {
            assert_eq!(with_wall().sweep(from.into(), to.into()), end.into(), "{from:?} to {to:?}");
            assert_eq!(Rules::default().sweep(from.into(), to.into()), to.into());
        }
    }

    #[test]
    fn the_wall_hides_only_what_is_behind_it() {
        let eye = vec2(480.0, 270.0);
        assert_eq!(with_wall().wall_between(eye, vec2(700.0, 270.0)), Some(vec2(560.0, 270.0)));
        assert_eq!(with_wall().wall_between(eye, vec2(550.0, 270.0)), None);
        assert_eq!(with_wall().wall_between(eye, vec2(640.0, 100.0)), None);
        assert_eq!(Rules::default().wall_between(eye, vec2(700.0, 270.0)), None);
    }
}
