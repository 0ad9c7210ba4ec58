//! What a live server prints. Its lines are rate-limited, so that strangers cannot fill a disk.

use std::time::Duration;

use super::print_line;
use super::udp::UdpTransport;
use crate::server::ServerEndpoint;

/// Enough for a full server to join and leave at once. Further lines are earned at one a tick.
const MAX_LINES_OWED: u32 = 600;
/// The shortest time between two summaries of what was dropped, skipped or not shown.
const SUMMARY_INTERVAL: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct ServerLog {
    /// The joins and leaves that have been printed, and not yet earned.
    lines_owed: u32,
    events_not_shown: u64,
    /// The counts of malformed datagrams and of events not shown, in the last summary.
    dropped: (u64, u64),
    /// Since the last summary.
    pub ticks_skipped: i64,
    next_summary: Duration,
}

impl ServerLog {
    pub fn after_tick(&mut self, now: Duration, endpoint: &mut ServerEndpoint<UdpTransport>) {
        self.lines_owed = self.lines_owed.saturating_sub(1);
        while let Some(event) = endpoint.server.poll_event() {
            if self.lines_owed < MAX_LINES_OWED {
                self.lines_owed += 1;
                print_line(event);
            } else {
                self.events_not_shown += 1;
            }
        }

        if now < self.next_summary {
            return;
        }
        let dropped = (endpoint.malformed(), self.events_not_shown);
        if dropped != self.dropped {
            self.dropped = dropped;
            let (malformed, not_shown) = dropped;
            print_line(format_args!(
                "dropped {malformed} malformed datagrams so far; \
                 {not_shown} joins and leaves are not shown"
            ));
            self.next_summary = now + SUMMARY_INTERVAL;
        }
        if self.ticks_skipped > 0 {
            print_line(format_args!(
                "skipped {} ticks: the server is overloaded, or stood still",
                self.ticks_skipped
            ));
            self.ticks_skipped = 0;
            self.next_summary = now + SUMMARY_INTERVAL;
        }
    }
}
