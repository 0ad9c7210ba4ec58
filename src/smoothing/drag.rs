//! Movement under a drag, which is how every guess slows down.

/// How far a speed of 1 goes in `seconds`, if it falls by a factor of e every 1 / `drag` seconds.
#[inline]
pub fn slowed(seconds: f32, drag: f32) -> f32 {
    // `exp_m1(x)` is e^x − 1, and stays precise for a small drag.
    if drag > 0.0 { -(-seconds * drag).exp_m1() / drag } else { seconds }
}
