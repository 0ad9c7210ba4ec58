//! Runs in virtual time: simulating, comparing, tuning, and turning a live run into a scenario.

mod compare;
mod network;
mod recorder;
mod show;
mod simulation;
#[cfg(test)]
mod tests;
mod tune;

pub use compare::{ModeScore, compare};
pub use recorder::Recorder;
pub use show::{Looks, Pane, Show};
pub use simulation::{Simulation, Subject};
pub use tune::{Advice, LONGEST_BUFFER_MS, RateAdvice, tune};
