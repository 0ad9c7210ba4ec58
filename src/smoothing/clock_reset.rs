//! Telling a corrupt timestamp from a clock that has really been set to a new time.

use super::Seconds;

/// Between two snapshots, the server's clock may gain this much on the client's. A link's latency
/// never falls by more at once.
pub const MAX_FORWARD_JUMP: Seconds = Seconds(5.0);
/// A timestamp may be this much older than the newest. No packet is reordered by more.
pub const MAX_BACKWARD_JUMP: Seconds = Seconds(20.0);
/// Corrupt timestamps seldom agree with each other, and five snapshots take only a moment.
const TIMESTAMPS_TO_CONFIRM: u8 = 5;

/// Counts the timestamps in a row that are too far from the known time, yet agree with each other.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClockResetDetector {
    last_outlier: Seconds,
    outliers_in_a_row: u8,
}

impl ClockResetDetector {
    /// Notes one more outlier. Returns true once there are enough to show that the clock was set.
    pub fn confirms_reset(&mut self, outlier: Seconds) -> bool {
        let is_repeat = outlier == self.last_outlier;
        if !is_repeat {
            let step = outlier - self.last_outlier;
            let follows_last = step > Seconds::ZERO && step < MAX_FORWARD_JUMP;
            self.outliers_in_a_row = if follows_last { self.outliers_in_a_row + 1 } else { 1 };
            self.last_outlier = outlier;
        }
        self.outliers_in_a_row >= TIMESTAMPS_TO_CONFIRM
    }
}
