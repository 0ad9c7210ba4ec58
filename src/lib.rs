//! lerplab shows, measures and records the ways to hide a network from a player.
//!
//! [`smoothing`] offers the techniques to any game. The default feature, `app`, adds `main`, which
//! is the `lerplab` command or, built for wasm, the web page. The rest is private, so that it is
//! free to change.

// The web page needs only a part of each folder. The desktop's build finds what nothing uses.
#![cfg_attr(all(feature = "app", target_family = "wasm"), allow(dead_code, unused_imports))]

pub mod smoothing;

#[cfg(all(feature = "app", not(target_family = "wasm")))]
mod cli;
#[cfg(feature = "app")]
mod client;
#[cfg(all(feature = "app", not(target_family = "wasm")))]
mod export;
#[cfg(feature = "app")]
mod lab;
#[cfg(all(feature = "app", not(target_family = "wasm")))]
mod live;
#[cfg(feature = "app")]
mod logs;
#[cfg(feature = "app")]
mod measure;
#[cfg(feature = "app")]
mod net;
#[cfg(feature = "app")]
mod scene;
#[cfg(feature = "app")]
mod server;
#[cfg(feature = "app")]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, unused_imports))]
mod web;
#[cfg(feature = "app")]
mod window;
#[cfg(feature = "app")]
mod world;

#[cfg(all(feature = "app", not(target_family = "wasm")))]
pub use cli::main;
#[cfg(all(feature = "app", target_family = "wasm"))]
pub use web::main;

/// For `benches/system`, which needs more players than a command can have.
#[cfg(feature = "app")]
#[doc(hidden)]
pub use lab::frames_of;

/// Property tests try the same cases in every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The manual's examples are compiled and run with the tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
struct Manual;
