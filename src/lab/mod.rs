//! Settings and scenarios, and runs of them in virtual time. Start at `Simulation::step_with`.
//!
//! | Module | Job |
//! |---|---|
//! | `settings` | Everything that a user can change during a run |
//! | `scenario` | A whole run as data, and its file format |
//! | `network` | A server and its clients' links, in memory |
//! | `simulation` | One scenario played frame by frame |
//! | `score_target` | What a simulation scores |
//! | `pane_set` | Several simulations on the same keys, for a window or a clip |
//! | `two_players` | Two clients on one keyboard, for the web page |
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
mod recorder;
pub mod scenario;
mod score_target;
mod server_motions;
mod server_squares;
pub mod settings;
mod simulation;
#[cfg(test)]
mod tests;
mod tune;
mod two_players;

pub use bounds::Bounds;
pub use compare::{Comparison, ModeScore, compare};
pub use pane_set::{Pane, PaneSet, RenderStates};
pub use recorder::{LeftOut, Recorder};
pub use score_target::ScoreTarget;
pub use server_squares::ServerSquares;
pub use simulation::Simulation;
pub use tune::{Advice, BufferTrial, MAX_BUFFER_MS, RateAdvice, Tuner};
pub use two_players::TwoPlayers;
