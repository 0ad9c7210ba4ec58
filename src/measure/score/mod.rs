//! Scoring how well a drawn path follows the true one, for any motion and in any unit.
//!
//! Every technique draws the entity late, so the two paths cannot be compared instant by instant.
//! Instead the frames are cut into *stretches* of one second. Each stretch is given the delay that
//! best lays it over the true path (`delay.rs`). Every other figure is what is left over.
//!
//! `tally.rs` scores one stretch. `whole_run.rs` feeds it a whole run, and `live.rs` the last two
//! seconds.

mod delay;
mod frame;
mod judder;
mod live;
mod off_path;
mod tally;
mod whole_run;
mod wobble;

pub use delay::{DELAY_STEP, MAX_DELAY, SEARCH_REACH};
pub use frame::{DrawnFrame, ScoredFrame};
pub use live::score_recent;
pub use tally::{STRETCH, Score};
pub use whole_run::{Scorer, WARM_UP};
pub use wobble::{STALL_RATIO, VISIBLE_WOBBLE_PCT};
