//! Ways to hide a network from a player, for any game.
//!
//! Nothing here reads a clock, touches a network or has a unit of length. With
//! `default-features = false` this module is the whole crate, and needs only [`glam`].
//!
//! # Other players
//!
//! Keep one [`Timeline`] for the connection and one [`Remote`] for each entity. Here an entity
//! runs at 6 metres a second. Its snapshots leave every 50 ms, carry no velocity and take 30 or
//! 60 ms to arrive, yet it is drawn at an even 10 cm a frame.
//!
//! ```
//! use lerplab::smoothing::{AdaptiveConfig, Remote, Sample, Seconds, Timeline};
//!
//! let mut packets = std::collections::VecDeque::new();
//! for number in 0..200 {
//!     let sent = Seconds(0.05) * f64::from(number);
//!     let latency = Seconds(if number % 2 == 0 { 0.06 } else { 0.03 });
//!     let position = [6.0 * sent.0, 0.0, 0.0];
//!     packets.push_back((sent + latency, sent, position));
//! }
//!
//! let mut timeline = Timeline::new(AdaptiveConfig::default());
//! let mut enemy = Remote::new();
//! let mut last_x = 0.0;
//! for frame in 0..480 {
//!     let now = Seconds(f64::from(frame) / 60.0);
//!     while let Some(&(arrival, sent, position)) = packets.front()
//!         && arrival <= now
//!     {
//!         packets.pop_front();
//!         timeline.observe(sent, arrival);
//!         enemy.receive(&timeline, Sample::new(sent, position));
//!     }
//!     timeline.advance(now);
//!     if let Some(drawn) = enemy.draw(&timeline) {
//!         let [x, _, _] = drawn.position;
//!         assert!(frame < 120 || (x - last_x - 0.1).abs() < 0.002);
//!         last_x = x;
//!     }
//! }
//! ```
//!
//! The config's type chooses the [`Technique`], and anything [`Smoothable`] may be the position.
//!
//! | Config | Draws |
//! |---|---|
//! | [`SnapConfig`] | The newest sample |
//! | [`LerpConfig`] | A straight line to the newest sample, as in the article |
//! | [`BufferedConfig`] | Straight lines, a fixed time behind |
//! | [`HermiteConfig`] | Curves, a fixed time behind |
//! | [`ExtrapolateConfig`] | A guess at the present |
//! | [`AdaptiveConfig`] | The true path, as soon as the link allows |
//!
//! # In a real game
//!
//! | The game has | Use |
//! |---|---|
//! | Entities that are sent on change, by priority or only in view | The same calls. [`Remote::unchanged`] makes a rest exact |
//! | A server that you can change, and a wish for less delay | A [`Sender`] on the server, and [`Timeline::observe_update`] |
//! | A server that runs slow or fast, or pauses | The same calls |
//! | Spawns and despawns | [`Remote::despawn`] and [`Remote::presence`] |
//! | Muzzle flashes, sounds, changes of animation | An [`EventQueue`] |
//! | The player's own character | A [`Prediction`] on the client, and an [`InputQueue`] on the server |
//! | A moving platform under that character | [`Remote::draw_at`] with [`Prediction::time`] |
//! | Shots | A [`Rewind`] on the server, for each thing that can be hit |
//! | Another engine's vectors, or another [`glam`] than 0.27 | Arrays, or the feature `mint` |
//! | Nothing moving, and no idea why | [`Timeline::rejected`] |
//!
//! `examples/whole_game.rs` is a small game over renet that has all of these but the vectors.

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
