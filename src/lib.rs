//! lerplab shows, measures and records the ways to hide a network from a player.
//!
//! [`smoothing`] offers the techniques to any game. The default feature, `app`, adds `main`, which
//! is the `lerplab` command. The rest is private, so that it is free to change.

pub mod smoothing;

#[cfg(feature = "app")]
mod cli;
#[cfg(feature = "app")]
mod client;
#[cfg(feature = "app")]
mod export;
#[cfg(feature = "app")]
mod lab;
#[cfg(feature = "app")]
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
mod window;
#[cfg(feature = "app")]
mod world;

#[cfg(feature = "app")]
pub use cli::main;

/// Property tests try the same cases in every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The README's example is compiled and run with the tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
