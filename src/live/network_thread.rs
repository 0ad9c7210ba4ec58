//! The client's network thread.
//!
//! The window's thread owns the `Client`, and runs once a frame. That is too seldom, and too
//! uncertain, for three jobs:
//!
//! - **Timing arrivals.** A datagram that waited for the next frame would seem up to a frame late,
//!   which looks like jitter that the network does not have.
//! - **Running the simulated link**, whose delayed packets fall due between frames.
//! - **Staying joined.** Frames can stop while a window is dragged, and the server would drop a
//!   client that fell silent.
//!
//! `ClientEndpoint::poll` does all three, and this thread calls it every half a millisecond. The
//! two threads share the endpoint behind one mutex. The window's thread takes it in `begin_frame`
//! and `end_frame`.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::interrupt::Interrupt;
use super::udp::{POLL_INTERVAL, UdpTransport};
use super::worker::{Worker, lock};
use crate::net::link::{Conditions, Link};
use crate::net::protocol::Datagram;
use crate::net::{ClientEndpoint, Transport};

/// The sleep while the socket has more to read. Even under a flood the thread must sleep, or the
/// window's thread might never get the lock.
const BUSY_SLEEP: Duration = Duration::from_micros(100);
/// The server does not answer a leave message, so it is repeated in case one is lost.
const LEAVE_MESSAGE_COPIES: usize = 3;

type SharedEndpoint = Arc<Mutex<ClientEndpoint<UdpTransport>>>;

/// The network thread's loop.
fn poll_until_stopped(endpoint: &SharedEndpoint, start: Instant, stop: &Interrupt) {
    while !stop.is_raised() {
        // 1. Send what is due, and note the time of what has arrived.
        let mut locked = lock(endpoint);
        let has_more = locked.poll(start.elapsed());
        let next_due = locked.next_due().unwrap_or(Duration::MAX);
        drop(locked);

        // 2. Sleep without the lock, but not past the time when the next packet is due.
        let longest = if has_more { BUSY_SLEEP } else { POLL_INTERVAL };
        std::thread::sleep(longest.min(next_due.saturating_sub(start.elapsed())));
    }
}

/// The window's handle on the network thread. Dropping it stops the thread.
pub struct NetworkThread {
    /// Time zero for both threads, so that arrivals and frames are on one clock.
    start: Instant,
    endpoint: SharedEndpoint,
    _worker: Worker,
}

impl NetworkThread {
    pub fn start(server: SocketAddr, link: Link) -> anyhow::Result<Self> {
        let start = Instant::now();
        let endpoint = ClientEndpoint::new(UdpTransport::toward(server)?, server, link);
        let endpoint = Arc::new(Mutex::new(endpoint));

        let shared = Arc::clone(&endpoint);
        let worker = Worker::spawn(move |stop| poll_until_stopped(&shared, start, &stop));
        Ok(Self { start, endpoint, _worker: worker })
    }

    /// Returns the time of this frame, and every datagram that has arrived by then. The simulated
    /// link takes on `conditions` from now on.
    pub fn begin_frame(&self, conditions: Conditions) -> (Duration, Vec<Datagram>) {
        let mut endpoint = lock(&self.endpoint);
        // The clock is read under the lock, so that no datagram can be newer than its frame.
        let now = self.start.elapsed();

        endpoint.link.set_conditions(conditions);
        endpoint.poll(now);
        let datagrams = endpoint.arrivals.drain(..).collect();
        (now, datagrams)
    }

    /// Sends the frame's datagram, and leaves `keep_alive` for the thread to send if frames stop.
    pub fn end_frame(&self, now: Duration, outgoing: Option<Vec<u8>>, keep_alive: Option<Vec<u8>>) {
        let mut endpoint = lock(&self.endpoint);
        endpoint.keep_alive = keep_alive;
        if let Some(payload) = outgoing {
            endpoint.send(now, payload);
        }
        // On a link with no latency the datagram is due already, and need not wait for the thread.
        endpoint.poll(self.start.elapsed());
    }

    /// Sends a leave message around the simulated link, since the window is about to close.
    pub fn leave(&self, leave_message: &[u8]) {
        for _ in 0..LEAVE_MESSAGE_COPIES {
            self.report(leave_message.to_vec());
        }
    }

    /// Sends a message that is no part of the game. It skips the simulated link, which might lose it.
    pub fn report(&self, message: Vec<u8>) {
        lock(&self.endpoint).send_at_once(self.start.elapsed(), message);
    }

    /// How many datagrams were dropped as not being this program's.
    pub fn rejected(&self) -> u64 {
        lock(&self.endpoint).transport.rejected()
    }

    /// The system's reason why the last datagram could not be sent, if it could not.
    pub fn send_error_text(&self) -> Option<String> {
        lock(&self.endpoint).transport.socket().send_error.as_ref().map(ToString::to_string)
    }
}
