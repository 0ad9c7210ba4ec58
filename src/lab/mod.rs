//! Runs in virtual time: simulating, comparing, tuning, and turning a live run into a scenario.

mod compare;
mod network;
mod pane_set;
mod recorder;
pub mod scenario;
pub mod settings;
mod simulation;
#[cfg(test)]
mod tests;
mod tune;

pub use compare::{ModeScore, compare};
pub use pane_set::{Pane, PaneSet, RenderStates};
pub use recorder::Recorder;
pub use simulation::{Simulation, Subject};
pub use tune::{Advice, LONGEST_BUFFER_MS, RateAdvice, tune};
