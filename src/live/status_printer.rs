//! Tells the terminal when a live client joins, is refused, or cannot reach its server.

use std::net::SocketAddr;
use std::time::Duration;

use super::network_thread::NetworkThread;
use super::print_line;
use crate::client::{Client, ConnectionStatus};

/// An ordinary join is over before this, so a shorter wait is not worth a line.
const MAX_QUIET_WAIT: Duration = Duration::from_millis(300);

pub struct StatusPrinter {
    server: SocketAddr,
    last_line: String,
}

impl StatusPrinter {
    pub fn new(server: SocketAddr) -> Self {
        Self { server, last_line: String::new() }
    }

    /// Call every frame. It prints only when the status has changed.
    pub fn update(&mut self, client: &Client, network: &NetworkThread) {
        let server = self.server;
        let line = match (client.session(), client.status()) {
            (Some(session), _) => format!("joined {server} as {}", session.id),
            (_, ConnectionStatus::Refused(refusal)) => format!("refused: {refusal}"),
            (_, ConnectionStatus::Waiting) if client.now() > MAX_QUIET_WAIT => {
                let mut line = format!("waiting for the server at {server}");
                if let Some(error) = network.send_error_text() {
                    line += &format!("; nothing can be sent there: {error}");
                }
                line
            }
            _ => return,
        };
        if line != self.last_line {
            print_line(&line);
            self.last_line = line;
        }
    }
}
