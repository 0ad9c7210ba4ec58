//! What a client tells the server of its link. It is only for the server's window to show.

use serde::{Deserialize, Serialize};

/// The client measures both, since only it sees which snapshots arrive, and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LinkReport {
    pub round_trip_ms: u16,
    pub loss_pct: u8,
}
