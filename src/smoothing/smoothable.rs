//! What can be smoothed.

use std::f32::consts::{PI, TAU};
use std::fmt::Debug;

use glam::{Quat, Vec2, Vec3};

use super::Delta;

/// A value that can be drawn between two of its kind.
///
/// Numbers, `Vec2`, `Vec3`, arrays of up to four numbers, [`Angle`], `Quat` and tuples of those
/// have it already. For a type of your own, say how to subtract and how to add:
///
/// ```
/// use lerplab::smoothing::Smoothable;
///
/// #[derive(Clone, Copy, Debug)]
/// struct Balloon { x: f32, y: f32, litres: f32 }
///
/// impl Smoothable for Balloon {
///     // Two parts, since a place and a volume have different units.
///     type Delta = ([f32; 2], f32);
///
///     fn delta_to(self, to: Self) -> Self::Delta {
///         ([to.x - self.x, to.y - self.y], to.litres - self.litres)
///     }
///
///     fn moved_by(self, ([x, y], litres): Self::Delta) -> Self {
///         Self { x: self.x + x, y: self.y + y, litres: self.litres + litres }
///     }
/// }
/// ```
pub trait Smoothable: Copy + Debug {
    /// The type of a change in this value, and so of its velocity.
    type Delta: Delta;

    /// The shortest change that leads from this value to `to`.
    fn delta_to(self, to: Self) -> Self::Delta;

    /// This value after a change.
    fn moved_by(self, delta: Self::Delta) -> Self;
}

/// A direction in radians. It turns the short way round, and may be drawn outside any one turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Angle(pub f32);

impl Smoothable for Angle {
    type Delta = f32;

    #[inline]
    fn delta_to(self, to: Self) -> f32 {
        let turn = to.0 - self.0;
        if turn.abs() <= PI { turn } else { (turn + PI).rem_euclid(TAU) - PI }
    }

    #[inline]
    fn moved_by(self, turn: f32) -> Self {
        Self(self.0 + turn)
    }
}

/// It turns the short way round. A change is an axis in world space, times an angle in radians.
impl Smoothable for Quat {
    type Delta = Vec3;

    fn delta_to(self, to: Self) -> Vec3 {
        // `q` and `-q` are one rotation. A positive `w` picks the shorter of the two ways to it.
        let turn = to * self.conjugate();
        let (axis, w) = (turn.xyz() * turn.w.signum(), turn.w.abs());
        let sine = axis.length();
        axis * if sine == 0.0 { 2.0 / w } else { 2.0 * sine.atan2(w) / sine }
    }

    fn moved_by(self, turn: Vec3) -> Self {
        (Self::from_scaled_axis(turn) * self).normalize()
    }
}

macro_rules! vectors {
    ($($kind:ty => $delta:ty),*) => {$(
        impl Smoothable for $kind {
            type Delta = $delta;

            #[inline]
            fn delta_to(self, to: Self) -> $delta {
                (to - self) as $delta
            }

            #[inline]
            fn moved_by(self, delta: $delta) -> Self {
                self + Self::from(delta)
            }
        }
    )*};
}

// A difference is small, so `f32` holds it even where a place needs `f64`.
vectors!(f32 => f32, f64 => f32, Vec2 => Vec2, Vec3 => Vec3);

impl<Number: Smoothable<Delta = f32>, const N: usize> Smoothable for [Number; N]
where
    [f32; N]: Delta,
{
    type Delta = [f32; N];

    #[inline]
    fn delta_to(self, to: Self) -> [f32; N] {
        std::array::from_fn(|axis| self[axis].delta_to(to[axis]))
    }

    #[inline]
    fn moved_by(self, delta: [f32; N]) -> Self {
        std::array::from_fn(|axis| self[axis].moved_by(delta[axis]))
    }
}

macro_rules! tuples {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Smoothable),*> Smoothable for ($($part,)*) {
            type Delta = ($($part::Delta,)*);

            #[inline]
            fn delta_to(self, to: Self) -> Self::Delta {
                ($(self.$index.delta_to(to.$index),)*)
            }

            #[inline]
            fn moved_by(self, delta: Self::Delta) -> Self {
                ($(self.$index.moved_by(delta.$index),)*)
            }
        }
    )*};
}

tuples! { (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) }
