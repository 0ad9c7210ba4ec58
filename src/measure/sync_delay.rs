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
//! This file measures it for the screen, from exact arrival times. `lerp` measures its own from
//! frame times, as the article does. So the screen can say 48 ms while `lerp` divides by 50.
//!
//! `net/endpoint.rs` stamps the arrivals, `link/mod.rs` calls this meter, and `scene/hud/figures.rs`
//! shows the result.

use crate::client::SnapshotInfo;
use crate::smoothing::Seconds;

#[derive(Default)]
pub struct SyncDelayMeter {
    /// The newest snapshot so far.
    newest: Option<SnapshotInfo>,
}

impl SyncDelayMeter {
    /// Returns the sync delay that ends with the arrival of `snapshot`, if there is one.
    pub fn on_snapshot(&mut self, snapshot: SnapshotInfo) -> Option<Seconds> {
        let Some(previous) = self.newest else {
            self.newest = Some(snapshot);
            return None;
        };
        // A duplicate, or a snapshot that a later one has overtaken, gives `lerp` no new P2.
        if snapshot.sequence <= previous.sequence {
            return None;
        }

        self.newest = Some(snapshot);
        Some(snapshot.arrival - previous.arrival)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_newer_snapshot_ends_a_sync_delay() {
        let mut meter = SyncDelayMeter::default();
        let mut arrive = |sequence, seconds| {
            let arrival = Seconds(seconds);
            meter.on_snapshot(SnapshotInfo { sequence, arrival, ..SnapshotInfo::default() })
        };
        assert_eq!(arrive(0, 1.0), None, "the first");
        assert_eq!(arrive(1, 1.25), Some(Seconds(0.25)));
        assert_eq!(arrive(3, 1.75), Some(Seconds(0.5)));
        assert_eq!(arrive(2, 1.8), None, "overtaken");
        assert_eq!(arrive(3, 1.9), None, "a duplicate");
        assert_eq!(arrive(4, 2.0), Some(Seconds(0.25)));
    }
}
