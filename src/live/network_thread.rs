//! The client's network thread. It stamps arrivals, and keeps the connection alive while the
//! window's thread is blocked.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Context;

use super::udp::{NAP, UdpSocket, UdpTransport};
use crate::live::Worker;
use crate::net::link::{Conditions, Link};
use crate::net::protocol::Datagram;
use crate::net::{ClientEndpoint, Transport};

/// A farewell gets no answer, so it is repeated against loss.
const FAREWELLS: usize = 3;

pub struct NetworkThread {
    start: Instant,
    endpoint: Arc<Mutex<ClientEndpoint<UdpTransport>>>,

    _worker: Worker,
}

/// The data stays sound even if another thread panicked while holding it.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl NetworkThread {
    pub fn start(server: SocketAddr, link: Link) -> anyhow::Result<Self> {
        let socket = UdpSocket::toward(server)
            .with_context(|| format!("cannot open a socket toward {server}"))?;
        let start = Instant::now();
        let endpoint =
            Arc::new(Mutex::new(ClientEndpoint::new(UdpTransport::new(socket), server, link)));
        let shared = Arc::clone(&endpoint);
        let worker = Worker::spawn(move |stop| {
            while !stop.is_raised() {
                let mut endpoint = lock(&shared);
                let (has_more, due) = (endpoint.poll(start.elapsed()), endpoint.next_due());
                drop(endpoint);
                // Even under a flood, the window's thread must get its turn at the lock.
                let nap = if has_more { NAP / 5 } else { NAP };
                std::thread::sleep(
                    due.map_or(nap, |due| due.saturating_sub(start.elapsed()).min(nap)),
                );
            }
        });
        Ok(Self { start, endpoint, _worker: worker })
    }

    /// The time of this frame, and all that has come by then.
    pub fn begin_frame(&self, conditions: Conditions) -> (Duration, Vec<Datagram>) {
        let mut endpoint = lock(&self.endpoint);
        let now = self.start.elapsed();
        endpoint.link.set_conditions(conditions);
        endpoint.poll(now);
        (now, endpoint.arrivals.drain(..).collect())
    }

    pub fn end_frame(&self, now: Duration, payload: Option<Vec<u8>>, keep_alive: Option<Vec<u8>>) {
        let mut endpoint = lock(&self.endpoint);
        endpoint.keep_alive = keep_alive;
        payload.into_iter().for_each(|payload| endpoint.send(now, payload));
        endpoint.poll(self.start.elapsed());
    }

    pub fn rejected(&self) -> u64 {
        lock(&self.endpoint).transport.rejected()
    }

    pub fn send_error(&self) -> Option<String> {
        lock(&self.endpoint).transport.socket().send_error.as_ref().map(ToString::to_string)
    }

    pub fn leave(&self, leave_message: &[u8]) {
        let mut endpoint = lock(&self.endpoint);
        (0..FAREWELLS)
            .for_each(|_| endpoint.send_at_once(self.start.elapsed(), leave_message.to_vec()));
    }
}
