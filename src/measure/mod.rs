//! Every figure that lerplab shows, defined once for the window and the reports alike.
//!
//! | Figure        | What it means                                       | File                  |
//! |---------------|-----------------------------------------------------|-----------------------|
//! | Sync delay    | The time between the arrivals of two snapshots      | `sync_delay.rs`       |
//! | Gap           | How long ago green stood where blue is drawn        | `history.rs`          |
//! | Delay         | How long ago the server stood where blue is drawn   | `score/delay.rs`      |
//! | Wobble        | How uneven blue's speed is while red's is steady    | `score/wobble.rs`     |
//! | Stalled       | The share of frames in which blue all but stops     | `score/wobble.rs`     |
//! | Path error    | How far blue typically is from red, delay aside     | `score/tally.rs`      |
//! | Judder        | How wrong blue's step from frame to frame is        | `score/judder.rs`     |
//! | Off path      | The farthest that blue strays from red's path       | `score/off_path.rs`   |
//! | Input lag     | The time from a key press to blue's first movement  | `input_lag.rs`        |
//! | Overshoot     | The farthest that blue passes a stop                | `overshoot.rs`        |
//! | Correction    | How far snapshots moved a predicted square          | `correction.rs`       |
//! | Time in cover | How long the wall had hidden you when you were hit  | `sight.rs`            |
//! | Head start    | How long you saw another before being seen          | `sight.rs`            |
//! | Loss          | How many snapshots never arrived                    | `link/loss.rs`        |
//! | Round trip    | The time to the server and back                     | `link/mod.rs`         |
//! | Traffic       | Bytes a second, down and up                         | `link/mod.rs`         |
//!
//! Red is where the server has an entity, and blue is where the client draws it.
//!
//! Measuring only watches, and never changes a run. There are four ways in:
//!
//! - [`Meters`] follows a client's link and keys over a whole run.
//! - [`Scorer`] compares blue with red over a whole run, for the figures in `score/`.
//! - [`History`] keeps the last few seconds, for the window's trails, plots and live scores.
//! - [`score_log`] scores a log of positions from any other game.

mod correction;
mod figure;
mod game_log;
mod history;
mod input_lag;
mod input_log;
mod link;
mod meters;
mod overshoot;
mod path;
mod rounding;
mod score;
mod series;
mod sight;
mod sync_delay;

pub use figure::Figure;
pub use game_log::{
    Incident, IncidentKind, LogKind, LogScore, MIN_LOGGED_ROWS, RebuiltPath, ScoreError,
    TimedPosition, even_out_rounded_times, points_since, score_log,
};
pub use history::{History, HistoryFrame, Setup, TrailPoint, WatchedSquares};
pub use input_lag::LAG_PARTS;
pub use input_log::LoggedInput;
pub use link::{LinkMeter, Packet, PacketStatus};
pub use meters::Meters;
pub use path::{Path, Point};
pub use rounding::{format_significant, round_to_decimals};
pub use score::{Score, ScoredFrame, Scorer, VISIBLE_WOBBLE_PCT, WARM_UP};
pub use series::{Series, percentile};
