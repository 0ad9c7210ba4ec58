//! Recognising a silence, and the burst of old snapshots that may follow an outage.
//!
//! Some links hold packets during an outage and then deliver them all at once. Those are very late,
//! but say nothing about the link afterward, so a clock must not measure them.

use crate::smoothing::Seconds;

/// Snapshots that are still late this long after an outage show the link's new latency.
const MAX_BURST_DURATION: Seconds = Seconds(1.0);

/// Ordinary loss seldom takes this many snapshots in a row, or lasts this long.
const MIN_SILENT_INTERVALS: f64 = 4.5;
const MIN_SILENCE: Seconds = Seconds(0.26);

/// Whether a `gap` between two snapshots' server times is a *silence*: the server had nothing to
/// send, or the link was out.
pub fn is_silence(gap: Seconds, interval: Seconds) -> bool {
    gap > interval * MIN_SILENT_INTERVALS && gap > interval + MIN_SILENCE
}

#[derive(Clone, Copy, Debug, Default)]
pub struct OutageBacklog {
    last_outage: Option<Outage>,
}

#[derive(Clone, Copy, Debug)]
struct Outage {
    /// On the client's clock.
    end: Seconds,
    /// Snapshots up to this server time would usually have arrived by `end`.
    overdue_until: Seconds,
}

impl OutageBacklog {
    pub fn note_outage_end(&mut self, now: Seconds, usual_transit_time: Seconds) {
        self.last_outage = Some(Outage { end: now, overdue_until: now - usual_transit_time });
    }

    /// Whether a snapshot of `server_time` that arrives `now` was held up by the last outage.
    pub fn contains(&self, server_time: Seconds, now: Seconds) -> bool {
        let Some(outage) = self.last_outage else { return false };
        let burst = outage.end..outage.end + MAX_BURST_DURATION;
        server_time <= outage.overdue_until && burst.contains(&now)
    }
}
