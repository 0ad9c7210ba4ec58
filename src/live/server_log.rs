//! What a live server prints. Its lines are rate-limited, so that strangers cannot fill a disk.

use std::time::Duration;

use super::print_line;
use super::udp::UdpTransport;
use crate::server::{ServerEndpoint, ServerEvent};

/// Enough for a full server to join and leave at once. Further lines are earned at one a tick.
const MAX_LINE_BUDGET: u32 = 600;
/// The shortest time between two summaries of what was dropped or not shown.
const SUMMARY_INTERVAL: Duration = Duration::from_secs(10);

pub struct ServerLog {
    ticks_run: u64,
    /// How many joins and leaves may be printed now.
    line_budget: u32,
    /// How many were not, since the last summary.
    events_not_shown: u64,
    /// The count of malformed datagrams in the last summary.
    malformed_reported: u64,
    next_summary: Duration,
}

impl ServerLog {
    pub fn new() -> Self {
        Self {
            ticks_run: 0,
            line_budget: MAX_LINE_BUDGET,
            events_not_shown: 0,
            malformed_reported: 0,
            next_summary: Duration::ZERO,
        }
    }

    pub fn after_tick(&mut self, now: Duration, endpoint: &mut ServerEndpoint<UdpTransport>) {
        self.ticks_run += 1;
        self.line_budget = (self.line_budget + 1).min(MAX_LINE_BUDGET);
        while let Some(event) = endpoint.server.poll_event() {
            self.print_event(event);
        }

        let malformed = endpoint.malformed();
        let has_news = malformed > self.malformed_reported || self.events_not_shown > 0;
        if has_news && now >= self.next_summary {
            self.print_summary(malformed);
            self.next_summary = now + SUMMARY_INTERVAL;
        }
    }

    pub fn after_close(&self, now: Duration, endpoint: &ServerEndpoint<UdpTransport>) {
        print_line(format_args!(
            "stopped after {} ticks in {:.2} s; dropped {} malformed datagrams",
            self.ticks_run,
            now.as_secs_f64(),
            endpoint.malformed(),
        ));
    }

    fn print_event(&mut self, event: ServerEvent) {
        if self.line_budget == 0 {
            self.events_not_shown += 1;
            return;
        }
        self.line_budget -= 1;
        match event {
            ServerEvent::Joined(id, address) => {
                print_line(format_args!("{id} joined from {address}"))
            }
            ServerEvent::Left(id) => print_line(format_args!("{id} left")),
            ServerEvent::TimedOut(id) => print_line(format_args!("{id} left (timed out)")),
        }
    }

    fn print_summary(&mut self, malformed: u64) {
        let mut line = format!("dropped {malformed} malformed datagrams so far");
        if self.events_not_shown > 0 {
            line += &format!("; {} joins and leaves are not shown", self.events_not_shown);
        }
        print_line(line);
        self.malformed_reported = malformed;
        self.events_not_shown = 0;
    }
}
