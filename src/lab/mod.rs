//! Settings and scenarios, and runs of them in virtual time. Start at `Simulation::step_with`.
//!
//! | Module | Job |
//! |---|---|
//! | `settings` | Everything that a user can change during a run |
//! | `scenario` | A whole run as data, and its file format |
//! | `network` | A server and its clients' links, in memory |
//! | `player`, `screen` | One client with all that measures it, and what it drew in a frame |
//! | `reel` | The last few frames, and the moments between them |
//! | `simulation` | One scenario played frame by frame, with its players |
//! | `score_target` | What a simulation scores |
//! | `pane_set` | Several simulations on the same keys, for a window or a clip |
//! | `server_squares` | The server's own picture of the field |
//! | `bounds` | The part of the field that a zoomed view shows |
//! | `compare` | Every mode scored on one run |
//! | `mirror_model` | A baseline to score beside the modes |
//! | `tune` | The search for the shortest jitter buffer that suits a link |
//! | `recorder` | A live run turned into a scenario |
//! | `server_motions` | Which motions a guest's run had |
//!
//! Nothing here starts a thread, opens a file or a socket, or reads a clock.

mod bounds;
mod compare;
mod mirror_model;
mod network;
mod pane_set;
mod player;
mod recorder;
mod reel;
pub mod scenario;
mod score_target;
mod screen;
mod server_motions;
mod server_squares;
pub mod settings;
mod simulation;
#[cfg(test)]
mod tests;
mod tune;

pub use compare::{Comparison, ModeScore, compare};
#[cfg(test)]
pub use network::Network;
pub use pane_set::PaneSet;
pub use player::Player;
pub use recorder::{ClipSpan, LeftOut, Recorder, SharedKeys};
pub use score_target::ScoreTarget;
pub use screen::Screen;
pub use server_squares::ServerSquares;
pub use simulation::{Simulation, frames_of};
pub use tune::{Advice, BufferTrial, MAX_BUFFER_MS, RateAdvice, Tuner};
