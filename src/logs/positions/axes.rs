//! Choosing the plane on which to show a 3D path.

use glam::DVec3;

/// The two axes along which these positions spread the most, in order, where x is 0. With them
/// come the least and the greatest corner of the box around the positions.
pub fn widest_axes(positions: impl IntoIterator<Item = DVec3>) -> ([usize; 2], [DVec3; 2]) {
    let mut min = DVec3::INFINITY;
    let mut max = DVec3::NEG_INFINITY;
    for position in positions {
        min = min.min(position);
        max = max.max(position);
    }

    let size = max - min;
    let axes = if size.z <= size.x.min(size.y) {
        [0, 1]
    } else if size.y <= size.x {
        [0, 2]
    } else {
        [1, 2]
    };
    (axes, [min, max])
}
