//! Sync delay: the time between the arrivals of two snapshots.
//!
//! **Idea.** The server sends snapshots at a steady rate: one every 50 ms at 20 Hz. They do not
//! arrive so steadily. Jitter stretches one gap and squeezes the next, and a lost snapshot doubles
//! a gap. The article's `lerp` takes one sync delay to move from P1 to P2, so an uneven sync delay
//! is an uneven speed on the screen.
//!
//! **Formula.** sync delay = arrival of this snapshot − arrival of the one before
//!
//! The article calls it `m_DelayBetween2SyncFrames`. It is not the latency: a link that holds every
//! packet for a whole second still has a sync delay of 50 ms at 20 Hz.
//!
//! `net/endpoint.rs` stamps the arrivals, `link/mod.rs` calls this meter, and `scene/hud/figures.rs`
//! shows the result.

use super::series::Series;
use crate::client::SnapshotInfo;

/// Long enough for a steady mean, and short enough to follow a change of the link.
const SCREEN_WINDOW_MS: u32 = 2000;

#[derive(Default)]
pub struct SyncDelayMeter {
    newest: Option<SnapshotInfo>,
    pub ms: Series<SCREEN_WINDOW_MS>,
}

impl SyncDelayMeter {
    /// A new session numbers its snapshots from 0 again.
    pub fn on_join(&mut self) {
        self.newest = None;
    }

    pub fn on_snapshot(&mut self, snapshot: SnapshotInfo) {
        // A duplicate, or a snapshot that a later one has overtaken, gives `lerp` no new P2.
        if self.newest.is_some_and(|newest| snapshot.sequence <= newest.sequence) {
            return;
        }
        let Some(previous) = self.newest.replace(snapshot) else { return };

        let sync_delay = snapshot.arrival - previous.arrival;
        self.ms.push(snapshot.arrival, sync_delay.as_millis());

        // A mean over two sync rates would be true of neither.
        if snapshot.sync_hz != previous.sync_hz || snapshot.send != previous.send {
            self.ms.forget_recent();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::smoothing::Seconds;

    #[test]
    fn only_a_newer_snapshot_ends_a_sync_delay() {
        let mut meter = SyncDelayMeter::default();
        let mut arrive = |sequence, seconds| {
            let arrival = Seconds(seconds);
            let snapshot = SnapshotInfo { sequence, arrival, ..SnapshotInfo::default() };
            meter.on_snapshot(snapshot);
            meter.ms.last_since(arrival)
        };
        assert_eq!(arrive(0, 1.0), None, "the first");
        assert_eq!(arrive(1, 1.25), Some(250.0));
        assert_eq!(arrive(3, 1.75), Some(500.0));
        assert_eq!(arrive(2, 1.8), None, "overtaken");
        assert_eq!(arrive(3, 1.9), None, "a duplicate");
        assert_eq!(arrive(4, 2.0), Some(250.0));
    }
}
