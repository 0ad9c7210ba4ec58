//! lerplab shows, measures and records the ways to hide a network from a player.
//!
//! The library offers [`smoothing`], the drawing techniques, for use in other programs, and
//! [`main`], which is the `lerplab` command. The rest is private, so that it is free to change.

pub mod smoothing;

mod cli;
mod client;
mod export;
mod files;
mod lab;
mod live;
mod net;
mod protocol;
mod scene;
mod server;
mod world;

pub use cli::main;

/// Property tests try the same cases in every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
