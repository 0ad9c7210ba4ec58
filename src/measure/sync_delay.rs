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
//! `lerp` times arrivals by the frame that first sees them, as the article does, so on a link with
//! a little jitter it divides by 33, 50 or 67 ms. The screen shows the mean of those times.
//! Reports use exact arrival times, which do not depend on the frame rate. The means agree.
//!
//! `net/endpoint.rs` stamps the arrivals, `link/mod.rs` calls this meter, and `scene/hud/figures.rs`
//! shows the result.

use super::series::Series;
use crate::client::SnapshotInfo;
use crate::smoothing::Seconds;

/// Long enough for a steady mean, and short enough to follow a change of the link.
const SCREEN_WINDOW_MS: u32 = 2000;

#[derive(Default)]
pub struct SyncDelayMeter {
    /// The newest snapshot so far, and the frame that first saw it.
    newest: Option<(SnapshotInfo, Seconds)>,
    /// The recent sync delays, as `lerp` times them.
    by_frames_ms: Series<SCREEN_WINDOW_MS>,
}

impl SyncDelayMeter {
    /// Returns the sync delay that ends with the arrival of `snapshot`, if there is one.
    pub fn on_snapshot(&mut self, frame_time: Seconds, snapshot: SnapshotInfo) -> Option<Seconds> {
        // A duplicate, or a snapshot that a later one has overtaken, gives `lerp` no new P2.
        if self.newest.is_some_and(|(newest, _)| snapshot.sequence <= newest.sequence) {
            return None;
        }
        let (previous, previous_frame_time) = self.newest.replace((snapshot, frame_time))?;

        if snapshot.sync_hz == previous.sync_hz && snapshot.send == previous.send {
            self.by_frames_ms.push(frame_time, (frame_time - previous_frame_time).as_millis());
        } else {
            // A mean over two sync rates would be true of neither.
            self.by_frames_ms = Series::default();
        }
        Some(snapshot.arrival - previous.arrival)
    }

    /// The figure on the screen.
    pub fn recent_mean_ms(&self) -> Option<f64> {
        self.by_frames_ms.recent().mean()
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
            let snapshot = SnapshotInfo { sequence, arrival, ..SnapshotInfo::default() };
            meter.on_snapshot(arrival, snapshot)
        };
        assert_eq!(arrive(0, 1.0), None, "the first");
        assert_eq!(arrive(1, 1.25), Some(Seconds(0.25)));
        assert_eq!(arrive(3, 1.75), Some(Seconds(0.5)));
        assert_eq!(arrive(2, 1.8), None, "overtaken");
        assert_eq!(arrive(3, 1.9), None, "a duplicate");
        assert_eq!(arrive(4, 2.0), Some(Seconds(0.25)));
    }
}
