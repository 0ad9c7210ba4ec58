//! What can be smoothed.

use std::f32::consts::{PI, TAU};
use std::fmt::Debug;

use glam::{Quat, Vec2, Vec3};

use super::Delta;
use super::delta::Parts;
use super::technique::lerp::lerp;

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
///     // Two parts, since a position and a volume have different units.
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

    /// Of the changes that lead to `to`, the one nearest to `expected`. Only a value that wraps
    /// around has more than one, such as the angle of a wheel that spins fast.
    fn delta_near(self, to: Self, _expected: Self::Delta) -> Self::Delta {
        self.delta_to(to)
    }

    /// The value that is `t` of the way from `p1` to `p2`. `f32`, `Vec2` and `Vec3` run the
    /// article's formula. Anything else, such as an angle, goes by its deltas.
    fn between(p1: Self, p2: Self, t: f32) -> Self {
        // Measured back from P2, so that rounding cannot leave an entity just short of it at t = 1.
        p2.moved_by(p2.delta_to(p1).scaled(1.0 - t))
    }
}

/// What the techniques do with any smoothable value. It is not exported, so that these names cannot
/// clash with those of a game's own vector types.
pub trait Interpolate: Smoothable {
    /// Like `delta_to`, but exactly zero from a value to itself. Rounding can give a rotation a tiny
    /// delta there.
    fn change_to(self, to: Self) -> Self::Delta {
        let delta = self.delta_to(to);
        if delta == self.delta_to(self) { Self::Delta::default() } else { delta }
    }

    fn is_finite(self) -> bool {
        // A value minus itself is zero, unless it holds NaN or infinity.
        self.delta_to(self).is_all_finite()
    }
}

impl<T: Smoothable> Interpolate for T {}

/// A direction in radians. It turns the short way round, unless its velocity shows otherwise, and may
/// be drawn outside any one turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Angle(pub f32);

impl Smoothable for Angle {
    type Delta = f32;

    fn delta_to(self, to: Self) -> f32 {
        let turn = to.0 - self.0;
        if turn.abs() <= PI { turn } else { (turn + PI).rem_euclid(TAU) - PI }
    }

    fn moved_by(self, turn: f32) -> Self {
        Self(self.0 + turn)
    }

    fn delta_near(self, to: Self, expected: f32) -> f32 {
        let short_way = self.delta_to(to);
        short_way + whole_turns_near(expected - short_way)
    }
}

/// The nearest multiple of a whole turn, in radians.
fn whole_turns_near(radians: f32) -> f32 {
    if radians.abs() <= PI { 0.0 } else { (radians / TAU).round() * TAU }
}

/// It turns as an [`Angle`] does. A change is an axis in world space, times an angle in radians.
impl Smoothable for Quat {
    type Delta = Vec3;

    fn delta_to(self, to: Self) -> Vec3 {
        let turn = to * self.conjugate();
        // `q` and `-q` are one rotation. A positive `w` picks the shorter of the two ways to it.
        let scaled_axis = turn.xyz() * turn.w.signum();
        let half_angle_cos = turn.w.abs();
        let half_angle_sin = scaled_axis.length();
        let angle_per_sin = if half_angle_sin == 0.0 {
            // The limit of the other branch as the angle goes to zero.
            2.0 / half_angle_cos
        } else {
            2.0 * half_angle_sin.atan2(half_angle_cos) / half_angle_sin
        };
        scaled_axis * angle_per_sin
    }

    fn moved_by(self, turn: Vec3) -> Self {
        (Self::from_scaled_axis(turn) * self).normalize()
    }

    fn delta_near(self, to: Self, expected: Vec3) -> Vec3 {
        let short_way = self.delta_to(to);
        let axis = short_way.try_normalize().unwrap_or(expected.normalize_or_zero());
        short_way + axis * whole_turns_near((expected - short_way).dot(axis))
    }
}

/// A type whose own `-` and `+` are all that is needed.
macro_rules! impl_by_operators {
    ($value:ty) => {
        impl Smoothable for $value {
            type Delta = Self;

            fn delta_to(self, to: Self) -> Self {
                to - self
            }

            fn moved_by(self, delta: Self) -> Self {
                self + delta
            }

            fn between(p1: Self, p2: Self, t: f32) -> Self {
                lerp(p1, p2, t)
            }
        }
    };
}

impl_by_operators!(f32);
impl_by_operators!(Vec2);
impl_by_operators!(Vec3);

/// A difference is small, so `f32` holds it even where a position needs `f64`.
impl Smoothable for f64 {
    type Delta = f32;

    fn delta_to(self, to: Self) -> f32 {
        (to - self) as f32
    }

    fn moved_by(self, delta: f32) -> Self {
        self + Self::from(delta)
    }
}

impl<Number: Smoothable<Delta = f32>, const N: usize> Smoothable for [Number; N]
where
    [f32; N]: Delta,
{
    type Delta = [f32; N];

    fn delta_to(self, to: Self) -> [f32; N] {
        std::array::from_fn(|axis| self[axis].delta_to(to[axis]))
    }

    fn moved_by(self, delta: [f32; N]) -> Self {
        std::array::from_fn(|axis| self[axis].moved_by(delta[axis]))
    }

    fn delta_near(self, to: Self, expected: [f32; N]) -> [f32; N] {
        std::array::from_fn(|axis| self[axis].delta_near(to[axis], expected[axis]))
    }
}

/// A tuple is smoothed member by member. Rust has no generics over a tuple's length.
macro_rules! impl_for_tuple {
    ($($member:ident $index:tt),*) => {
        impl<$($member: Smoothable),*> Smoothable for ($($member,)*) {
            type Delta = ($($member::Delta,)*);

            fn delta_to(self, to: Self) -> Self::Delta {
                ($(self.$index.delta_to(to.$index),)*)
            }

            fn moved_by(self, delta: Self::Delta) -> Self {
                ($(self.$index.moved_by(delta.$index),)*)
            }

            fn delta_near(self, to: Self, expected: Self::Delta) -> Self::Delta {
                ($(self.$index.delta_near(to.$index, expected.$index),)*)
            }

            fn between(p1: Self, p2: Self, t: f32) -> Self {
                ($($member::between(p1.$index, p2.$index, t),)*)
            }
        }
    };
}

impl_for_tuple!(A 0, B 1);
impl_for_tuple!(A 0, B 1, C 2);
impl_for_tuple!(A 0, B 1, C 2, D 3);
