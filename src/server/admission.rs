//! Checking a stranger's address without remembering the stranger, and finding it a place.

use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;
use std::time::Duration;

use glam::IVec2;

use crate::net::protocol::{Challenge, Micros, Secret};
use crate::world::{Position, clamp_to_field};

/// Longer than a round trip on the slowest link that can be simulated.
const CHALLENGE_LIFE: Duration = Duration::from_secs(15);

/// Signs challenges and tokens with a keyed hash whose key is new in every run.
#[derive(Default)]
pub struct Signer(RandomState);

impl Signer {
    pub fn challenge(&self, issued: Micros, address: SocketAddr, nonce: Secret) -> Challenge {
        Challenge { issued, proof: self.0.hash_one(("challenge", address, nonce, issued)).into() }
    }

    pub fn accepts(
        &self,
        now: Duration,
        address: SocketAddr,
        nonce: Secret,
        challenge: Challenge,
    ) -> bool {
        challenge == self.challenge(challenge.issued, address, nonce)
            && now.saturating_sub(challenge.issued.into()) < CHALLENGE_LIFE
    }

    pub fn token(&self, address: SocketAddr, nonce: Secret) -> Secret {
        self.0.hash_one(("token", address, nonce)).into()
    }
}

/// Starting places, best first: `first`, then a roomy grid around it, then the gaps in that grid.
pub fn starting_places(first: Position) -> Vec<Position> {
    const SPACING: f32 = 40.0;
    let mut cells: Vec<IVec2> =
        (-13..=13).flat_map(|y| (-23..=23).map(move |x| IVec2::new(x, y))).collect();
    cells.sort_by_key(|cell| (cell.x % 2 != 0 || cell.y % 2 != 0, cell.length_squared(), -cell.y));
    let points = cells.into_iter().map(|cell| first.units() + cell.as_vec2() * SPACING);
    points.filter(|&point| clamp_to_field(point) == point).map(Position::nearest).collect()
}
