//! Ways to hide a network from a player, for any game.
//!
//! Nothing here reads a clock, touches a network or has a unit of length. With
//! `default-features = false` this module is the whole crate, and needs only [`glam`].
//!
//! # Other players
//!
//! The server has a [`Sender`], and each client has [`Replicas`]. Here an entity runs at 6 metres a
//! second. Its updates leave every 50 ms, carry no velocity and take 30 or 60 ms to arrive, yet it is
//! drawn at an even 10 cm a frame.
//!
//! ```
//! use lerplab::smoothing::{Replicas, Sample, Seconds, Sender};
//!
//! let tick = Seconds(1.0 / 60.0);
//! let mut sender = Sender::steady(tick, 20.0)?;
//! let mut others = Replicas::new();
//! let mut in_flight = std::collections::VecDeque::new();
//! let mut last_x = 0.0;
//!
//! for number in 0..600 {
//!     // The server.
//!     let now = tick * f64::from(number);
//!     sender.record("enemy", Sample::new(now, [6.0 * now.0, 0.0, 0.0]));
//!     if let Some(update) = sender.end_tick(now) {
//!         let latency = Seconds(if number % 2 == 0 { 0.06 } else { 0.03 });
//!         in_flight.push_back((now + latency, update));
//!     }
//!
//!     // The client.
//!     while let Some((_, update)) = in_flight.pop_front_if(|(arrival, _)| *arrival <= now) {
//!         others.receive(&update, now);
//!     }
//!     for (_id, drawn) in others.frame(now) {
//!         let [x, _, _] = drawn.position;
//!         assert!(number < 120 || (x - last_x - 0.1).abs() < 0.002);
//!         last_x = x;
//!     }
//! }
//! # Ok::<(), lerplab::smoothing::ConfigError>(())
//! ```
//!
//! An update brings its own time, pacing and tick, so none can be swapped or forgotten:
//!
//! ```compile_fail
//! # use lerplab::smoothing::{Replicas, Seconds, Update};
//! fn receive(others: &mut Replicas<u8, f32>, update: &Update<u8, f32>, arrival: Seconds) {
//!     others.receive(arrival, update.time);
//! }
//! ```
//!
//! Anything [`Smoothable`] may be the position, and [`Replicas::set_technique`] takes any config.
//!
//! | Config | Draws |
//! |---|---|
//! | [`SnapConfig`] | The newest sample |
//! | [`LerpConfig`] | A straight line to the newest sample, as in the article |
//! | [`BufferedConfig`] | Straight lines, a fixed time behind |
//! | [`HermiteConfig`] | Curves, a fixed time behind |
//! | [`ExtrapolateConfig`] | A guess at the present |
//! | [`AdaptiveConfig`], the default | The true path, as soon as the link allows |
//!
//! # In a real game
//!
//! | The game has | Use |
//! |---|---|
//! | A floor and walls, or a wish for less delay | [`Replicas::frame_within`], which allows guessing |
//! | A wish for still less | [`Sender::on_surprise`] |
//! | Spawns, despawns and returns, or a server that runs slow or pauses | The same calls |
//! | Far entities | [`Sender::record_seldom`] |
//! | Muzzle flashes, sounds, changes of animation | An [`EventQueue`] |
//! | The player's own character | A [`Prediction`] on the client, and an [`InputQueue`] on the server |
//! | Players who collide | A [`Prediction`] of the whole world, which is rollback |
//! | A rider, or a moving platform under that character | [`Remote::draw_at`] |
//! | Shots | [`Replicas::view`] and [`Sender::rewind`] |
//! | serde | The feature `serde`, for [`Update`] and [`View`] |
//! | Messages of its own | [`Update::new`], or a [`Timeline`] and a [`Remote`] for each entity |
//! | Another engine's vectors, or another [`glam`] than 0.27 | Arrays, or the feature `mint` |
//! | Nothing moving, and no idea why | [`Replicas::rejected`] |
//!
//! `docs/library.md` is the manual, and opens with what the library promises.
//! `examples/whole_game.rs` is a small game over renet.

mod builders;
mod delta;
mod error_offset;
mod events;
mod guess;
mod input_queue;
mod keyframes;
#[cfg(feature = "mint")]
mod mint_types;
mod pacing;
mod playhead;
mod prediction;
mod rejected;
mod remote;
mod replicas;
mod rewind;
mod sample;
mod seconds;
mod segment;
mod sender;
mod smoothable;
mod technique;
#[cfg(test)]
mod tests;
mod timeline;
mod update;
#[cfg(feature = "serde")]
mod wire;

pub use glam;
#[cfg(feature = "mint")]
pub use mint;

pub use delta::Delta;
pub use events::EventQueue;
pub use input_queue::{InputKind, InputQueue, InputQueueConfig};
pub use pacing::Pacing;
pub use prediction::{Correction, Prediction, PredictionConfig, Rule};
pub use rejected::{ConfigError, Rejected};
pub use remote::Remote;
pub use replicas::Replicas;
pub use rewind::{Rewind, RewindConfig, View};
pub use sample::{Drawn, KnownPoints, Presence, Sample};
pub use seconds::Seconds;
pub use sender::Sender;
pub use smoothable::{Angle, Smoothable};
pub use technique::adaptive::AdaptiveConfig;
pub use technique::buffered::BufferedConfig;
pub use technique::extrapolate::ExtrapolateConfig;
pub use technique::hermite::HermiteConfig;
pub use technique::lerp::LerpConfig;
pub use technique::snap::SnapConfig;
pub use technique::{AnyConfig, Technique};
pub use timeline::{SlidingWindow, Timeline};
pub use update::Update;
