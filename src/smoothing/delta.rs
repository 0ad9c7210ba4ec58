//! The difference between two values: what the techniques do their arithmetic on.

use std::fmt::Debug;

use glam::{Vec2, Vec3, Vec4};

/// A displacement or a velocity: `f32`, `Vec2`, `Vec3`, `[f32; 1..=4]`, or a tuple of up to four.
///
/// The members of a tuple are *parts*, each with a unit of its own, such as metres and radians.
/// Parts are smoothed apart and never compared, so the choice of unit changes nothing.
pub trait Delta: Parts {}

impl<D: Parts> Delta for D {}

/// Private to the crate, though its place in [`Delta`] makes it `pub`.
pub trait Parts: Copy + Debug + Default + PartialEq {
    /// One `S` for each part.
    type Each<S: Copy + Debug + Default>: Copy + Debug + Default;

    /// Builds a delta part by part, from that part's state and its share of each input.
    fn with_states<S: Copy + Debug + Default, const N: usize>(
        states: &mut Self::Each<S>,
        inputs: [Self; N],
        work: &mut impl FnMut(&mut S, [Vec4; N]) -> Vec4,
    ) -> Self;

    #[inline]
    fn by_part<const N: usize>(inputs: [Self; N], mut work: impl FnMut([Vec4; N]) -> Vec4) -> Self {
        Self::with_states::<(), N>(&mut Default::default(), inputs, &mut |(), parts| work(parts))
    }

    #[inline]
    fn scaled(self, factor: f32) -> Self {
        Self::by_part([self], |[part]| part * factor)
    }

    #[inline]
    fn is_all_finite(self) -> bool {
        // Zero times anything else is zero.
        self.scaled(0.0) == Self::default()
    }
}

/// Every part is worked on as a `Vec4`, padded with zeros.
macro_rules! one_part {
    ($($kind:ty: $length:literal, $to_array:expr, $from_array:expr;)*) => {$(
        impl Parts for $kind {
            type Each<S: Copy + Debug + Default> = S;

            #[inline]
            fn with_states<S: Copy + Debug + Default, const N: usize>(
                state: &mut S,
                inputs: [Self; N],
                work: &mut impl FnMut(&mut S, [Vec4; N]) -> Vec4,
            ) -> Self {
                let pad = |input| {
                    let (axes, mut padded): ([f32; $length], _) = ($to_array(input), [0.0; 4]);
                    padded[..$length].copy_from_slice(&axes);
                    Vec4::from_array(padded)
                };
                let result = work(state, inputs.map(pad)).to_array();
                $from_array(std::array::from_fn::<f32, $length, _>(|axis| result[axis]))
            }
        }
    )*};
}

one_part! {
    f32: 1, |number| [number], |[number]: [f32; 1]| number;
    Vec2: 2, Into::into, Vec2::from_array;
    Vec3: 3, Into::into, Vec3::from_array;
    [f32; 1]: 1, Into::into, Into::into;
    [f32; 2]: 2, Into::into, Into::into;
    [f32; 3]: 3, Into::into, Into::into;
    [f32; 4]: 4, Into::into, Into::into;
}

macro_rules! several_parts {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Parts),*> Parts for ($($part,)*) {
            type Each<S: Copy + Debug + Default> = ($($part::Each<S>,)*);

            #[inline]
            fn with_states<S: Copy + Debug + Default, const N: usize>(
                states: &mut Self::Each<S>,
                inputs: [Self; N],
                work: &mut impl FnMut(&mut S, [Vec4; N]) -> Vec4,
            ) -> Self {
                ($($part::with_states(&mut states.$index, inputs.map(|input| input.$index), work),)*)
            }
        }
    )*};
}

several_parts! { (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) }
