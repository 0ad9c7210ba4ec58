//! `snap`: no smoothing at all, as in part 1 of the article.
//!
//! **Idea.** Draw the entity where the newest snapshot says it is.
//!
//! **Formula.** P = P2.
//!
//! **Price.** The entity stands still between snapshots and then jumps, so it moves at the sync
//! rate and not at the frame rate.

use crate::smoothing::keyframes::Keyframes;
use crate::smoothing::{Drawn, Smoothable};

/// Draws the newest sample, so the entity moves in steps at the sync rate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SnapConfig {}

pub fn draw<T: Smoothable>(keyframes: &Keyframes<T>) -> Drawn<T> {
    keyframes.newest().drawn()
}
