//! Plumbing that lets one piece of arithmetic serve every smoothable type. No technique needs it to
//! be understood.
//!
//! A *delta* is the difference between two values. The delta of a tuple such as (position, heading)
//! has one *part* for each member. Code that needs lengths or dot products is written once, for a
//! `Vec4`, and this file runs it on each part in turn, padded with zeros.

use std::fmt::Debug;

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};

/// A displacement or a velocity: `f32`, `Vec2`, `Vec3`, `[f32; 1..=4]`, or a tuple of up to four.
///
/// The members of a tuple are *parts*, each with a unit of its own, such as metres and radians.
/// Parts are smoothed apart and never compared, so the choice of unit changes nothing.
pub trait Delta: Parts {}

impl<D: Parts> Delta for D {}

/// The working half of [`Delta`]. It is not exported, so that it is free to change.
pub trait Parts: Copy + Debug + Default + PartialEq {
    /// One `S` for each part.
    type States<S: Copy + Debug + Default>: Copy + Debug + Default;

    /// Builds a delta part by part. `work` gets the part's state, and that part of each input.
    fn map_with_states<S: Copy + Debug + Default, const N: usize>(
        states: &mut Self::States<S>,
        inputs: [Self; N],
        work: &mut impl FnMut(&mut S, [Vec4; N]) -> Vec4,
    ) -> Self;

    /// The same, for work that keeps no state.
    #[inline]
    fn map_parts<const N: usize>(
        inputs: [Self; N],
        mut work: impl FnMut([Vec4; N]) -> Vec4,
    ) -> Self {
        PerPart::<Self, ()>::default().map(inputs, |(), parts| work(parts))
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        Self::map_parts([self, other], |[part, other_part]| part + other_part)
    }

    #[inline]
    fn scaled(self, factor: f32) -> Self {
        Self::map_parts([self], |[part]| part * factor)
    }

    fn is_all_finite(self) -> bool {
        // A finite number times zero is zero, while NaN or infinity times zero is NaN.
        self.scaled(0.0) == Self::default()
    }
}

/// A state `S` for each part of the delta `D`.
#[derive(Clone, Copy, Debug, Default)]
pub struct PerPart<D: Parts, S: Copy + Debug + Default>(D::States<S>);

impl<D: Parts, S: Copy + Debug + Default> PerPart<D, S> {
    /// Builds a delta from what `work` returns for each part's state and that part of each input.
    #[inline(always)]
    pub fn map<const N: usize>(
        &mut self,
        inputs: [D; N],
        mut work: impl FnMut(&mut S, [Vec4; N]) -> Vec4,
    ) -> D {
        D::map_with_states(&mut self.0, inputs, &mut work)
    }

    /// The same, for work that changes no state.
    #[inline]
    pub fn read<const N: usize>(
        mut self,
        inputs: [D; N],
        mut work: impl FnMut(&S, [Vec4; N]) -> Vec4,
    ) -> D {
        self.map(inputs, |state, parts| work(state, parts))
    }

    /// Calls `work` with each part's state and that part of each input.
    #[inline]
    pub fn for_each<const N: usize>(
        &mut self,
        inputs: [D; N],
        mut work: impl FnMut(&mut S, [Vec4; N]),
    ) {
        self.map(inputs, |state, parts| {
            work(state, parts);
            Vec4::ZERO
        });
    }
}

/// What two vectors agree on: the shorter, or nothing if they point apart.
#[inline]
pub fn agreed(a: Vec4, b: Vec4) -> Vec4 {
    if a.dot(b) <= 0.0 {
        Vec4::ZERO
    } else if a.length_squared() < b.length_squared() {
        a
    } else {
        b
    }
}

/// The vector, if need be shortened to the root of `max_squared`. It seldom needs that root.
#[inline]
pub fn shortened(vector: Vec4, max_squared: f32) -> Vec4 {
    let length_squared = vector.length_squared();
    if length_squared > max_squared {
        vector * (max_squared / length_squared).sqrt()
    } else {
        vector
    }
}

/// A delta with a single part, and its conversions to and from a padded `Vec4`.
macro_rules! impl_one_part {
    ($delta:ty, $to_vec4:expr, $from_vec4:expr) => {
        impl Parts for $delta {
            type States<S: Copy + Debug + Default> = S;

            #[inline(always)]
            fn map_with_states<S: Copy + Debug + Default, const N: usize>(
                state: &mut S,
                inputs: [Self; N],
                work: &mut impl FnMut(&mut S, [Vec4; N]) -> Vec4,
            ) -> Self {
                $from_vec4(work(state, inputs.map($to_vec4)))
            }
        }
    };
}

impl_one_part!(f32, |x| Vec4::new(x, 0.0, 0.0, 0.0), |v: Vec4| v.x);
impl_one_part!(Vec2, |v| Vec4::new(v.x, v.y, 0.0, 0.0), Vec4::xy);
impl_one_part!(Vec3, |v| v.extend(0.0), Vec4::truncate);
impl_one_part!([f32; 1], |[x]| Vec4::new(x, 0.0, 0.0, 0.0), |v: Vec4| [v.x]);
impl_one_part!([f32; 2], |[x, y]| Vec4::new(x, y, 0.0, 0.0), |v: Vec4| [v.x, v.y]);
impl_one_part!([f32; 3], |[x, y, z]| Vec4::new(x, y, z, 0.0), |v: Vec4| [v.x, v.y, v.z]);
impl_one_part!([f32; 4], Vec4::from_array, Vec4::into);

/// A tuple of deltas. Rust has no generics over a tuple's length, so each length needs its own.
macro_rules! impl_tuple_parts {
    ($($member:ident $index:tt),*) => {
        impl<$($member: Parts),*> Parts for ($($member,)*) {
            type States<S: Copy + Debug + Default> = ($($member::States<S>,)*);

            #[inline(always)]
            fn map_with_states<S: Copy + Debug + Default, const N: usize>(
                states: &mut Self::States<S>,
                inputs: [Self; N],
                work: &mut impl FnMut(&mut S, [Vec4; N]) -> Vec4,
            ) -> Self {
                ($(
                    $member::map_with_states(
                        &mut states.$index,
                        inputs.map(|input| input.$index),
                        work,
                    ),
                )*)
            }
        }
    };
}

impl_tuple_parts!(A 0, B 1);
impl_tuple_parts!(A 0, B 1, C 2);
impl_tuple_parts!(A 0, B 1, C 2, D 3);
