//! Ways to draw an entity whose position arrives in snapshots.
//!
//! Nothing here reads a clock, touches a network or imports the rest of the crate, so a file can
//! be carried into another game with the few small types that it names.
//!
//! | Technique | For each connection | For each entity |
//! |---|---|---|
//! | Draw the newest snapshot | | [`Track`], [`snap`] |
//! | Glide to the newest snapshot | | [`Lerp`] |
//! | Play back a fixed time behind | [`BufferedClock`] | [`Track`], [`Buffered`] |
//! | Dead reckoning | [`BufferedClock`] | [`Track`], [`extrapolate`] |
//! | Play back as soon as the link allows | [`AdaptiveClock`] | [`Track`], [`Adaptive`] |
//!
//! The server's clock and the client's need not agree. Each must only run steadily.
//!
//! # Example
//!
//! An entity moves right at 240 units a second. Its snapshots leave every 50 ms and take 30 or
//! 60 ms to arrive, yet it is drawn at an even 4 units a frame.
//!
//! ```
//! use lerplab::smoothing::{Adaptive, AdaptiveClock, Seconds, Snapshot, Track, Vec2};
//!
//! let interval = Seconds(0.05);
//! let mut packets = (0..200).map(|n| {
//!     let time = interval * f64::from(n);
//!     let velocity = Vec2::new(240.0, 0.0);
//!     let snapshot = Snapshot { time, position: velocity * time.0 as f32, velocity, teleports: 0 };
//!     (time + Seconds(if n % 2 == 0 { 0.06 } else { 0.03 }), snapshot)
//! }).peekable();
//!
//! let (mut now, first) = packets.next().unwrap();
//! let mut clock = AdaptiveClock::new(first.time, now, interval);
//! let mut track = Track::new(first);
//! let mut entity = Adaptive::new(first);
//!
//! let mut last_x = 0.0;
//! for frame in 0..480 {
//!     now += Seconds(1.0 / 60.0);
//!     while let Some((arrival, snapshot)) = packets.next_if(|(arrival, _)| *arrival <= now) {
//!         clock.observe(snapshot.time, arrival, interval);
//!         track.insert(snapshot);
//!     }
//!     let x = entity.draw(&track, clock.advance(now)).position.x;
//!     if frame > 60 {
//!         assert!((x - last_x - 4.0).abs() < 0.1);
//!     }
//!     last_x = x;
//! }
//! ```

mod adaptive;
mod adaptive_clock;
mod buffered;
mod extrapolate;
mod fade;
mod lerp;
mod playback;
mod recent;
mod seconds;
mod snap;
mod snapshot;
#[cfg(test)]
mod tests;
mod track;

pub use adaptive::Adaptive;
pub use adaptive_clock::AdaptiveClock;
pub use buffered::{Buffered, BufferedClock};
pub use extrapolate::extrapolate;
pub use glam::Vec2;
pub use lerp::Lerp;
pub use seconds::Seconds;
pub use snap::snap;
pub use snapshot::{Drawn, Snapshot};
pub use track::Track;

pub(crate) use fade::Fade;
pub(crate) use playback::Playback;
pub(crate) use recent::Recent;
