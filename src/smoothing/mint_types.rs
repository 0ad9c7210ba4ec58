//! The feature `mint`: the types that nearly every engine's vectors and quaternions convert to.
//!
//! Their velocities are arrays, since a [`Delta`](super::Delta) needs a default and mint's types
//! have none.

use glam::{Quat, Vec3};

use super::Smoothable;

/// A vector or a point is smoothed as the array of its coordinates.
macro_rules! impl_as_array {
    ($value:ident, $axes:literal) => {
        impl<Number: Smoothable<Delta = f32>> Smoothable for mint::$value<Number> {
            type Delta = [f32; $axes];

            fn delta_to(self, to: Self) -> Self::Delta {
                let from: [Number; $axes] = self.into();
                from.delta_to(to.into())
            }

            fn moved_by(self, delta: Self::Delta) -> Self {
                let from: [Number; $axes] = self.into();
                from.moved_by(delta).into()
            }
        }
    };
}

impl_as_array!(Vector2, 2);
impl_as_array!(Vector3, 3);
impl_as_array!(Vector4, 4);
impl_as_array!(Point2, 2);
impl_as_array!(Point3, 3);

/// It turns as a [`Quat`] does.
impl Smoothable for mint::Quaternion<f32> {
    type Delta = [f32; 3];

    fn delta_to(self, to: Self) -> [f32; 3] {
        Quat::from(self).delta_to(to.into()).into()
    }

    fn moved_by(self, turn: [f32; 3]) -> Self {
        Quat::from(self).moved_by(Vec3::from(turn)).into()
    }

    fn delta_near(self, to: Self, expected: [f32; 3]) -> [f32; 3] {
        Quat::from(self).delta_near(to.into(), Vec3::from(expected)).into()
    }
}
