//! Checking that a sender owns its address, while remembering nothing about it.
//!
//! The server answers a hello with a challenge that it has signed. Only a sender that really
//! receives at that address can echo the challenge. So a forged address takes no memory, and is
//! sent no snapshots.

use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;
use std::time::Duration;

use crate::net::protocol::{Challenge, Micros, Secret, ServerMessage};

/// Longer than a round trip on the slowest link that can be simulated.
const CHALLENGE_LIFETIME: Duration = Duration::from_secs(15);

/// Signs challenges and tokens with a keyed hash whose key is new in every run.
#[derive(Default)]
pub struct Signer(RandomState);

impl Signer {
    pub fn challenge(&self, now: Duration, address: SocketAddr, nonce: Secret) -> ServerMessage {
        ServerMessage::Challenge { nonce, challenge: self.sign(now.into(), address, nonce) }
    }

    fn sign(&self, issued: Micros, address: SocketAddr, nonce: Secret) -> Challenge {
        let proof = self.0.hash_one(("challenge", address, nonce, issued));
        Challenge { issued, proof: proof.into() }
    }

    /// Whether this server recently sent `challenge` to `address`.
    pub fn accepts(
        &self,
        now: Duration,
        address: SocketAddr,
        nonce: Secret,
        challenge: Challenge,
    ) -> bool {
        let is_genuine = challenge == self.sign(challenge.issued, address, nonce);
        let age = now.saturating_sub(challenge.issued.into());
        is_genuine && age < CHALLENGE_LIFETIME
    }

    /// The secret that a client shows in every message after it has joined.
    pub fn token(&self, address: SocketAddr, nonce: Secret) -> Secret {
        self.0.hash_one(("token", address, nonce)).into()
    }
}
