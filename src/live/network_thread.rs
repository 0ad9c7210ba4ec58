//! The client's network thread. It stamps arrivals, and keeps the connection alive while the
//! window's thread is blocked.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Context;

use crate::interrupt::Worker;
use crate::link::{Conditions, Link};
use crate::net::{NAP, UdpSocket, Uplink};
use crate::protocol::Arrival;

/// A farewell gets no answer, so it is repeated against loss.
const FAREWELLS: usize = 3;

pub struct NetworkThread {
    start: Instant,
    uplink: Arc<Mutex<Uplink<UdpSocket>>>,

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
        let uplink = Arc::new(Mutex::new(Uplink::new(socket, server, link)));
        let shared = Arc::clone(&uplink);
        let worker = Worker::spawn(move |stop| {
            while !stop.is_raised() {
                let mut uplink = lock(&shared);
                let (has_more, due) = (uplink.poll(start.elapsed()), uplink.next_due());
                drop(uplink);
                // Even under a flood, the window's thread must get its turn at the lock.
                let nap = if has_more { NAP / 5 } else { NAP };
                std::thread::sleep(
                    due.map_or(nap, |due| due.saturating_sub(start.elapsed()).min(nap)),
                );
            }
        });
        Ok(Self { start, uplink, _worker: worker })
    }

    /// The time of this frame, and all that has come by then.
    pub fn begin_frame(&self, conditions: Conditions) -> (Duration, Vec<Arrival>) {
        let mut uplink = lock(&self.uplink);
        let now = self.start.elapsed();
        uplink.link.set_conditions(conditions);
        uplink.poll(now);
        (now, uplink.arrivals.drain(..).collect())
    }

    pub fn end_frame(&self, now: Duration, payload: Option<Vec<u8>>, keep_alive: Option<Vec<u8>>) {
        let mut uplink = lock(&self.uplink);
        uplink.keep_alive = keep_alive;
        payload.into_iter().for_each(|payload| uplink.send(now, payload));
        uplink.poll(self.start.elapsed());
    }

    pub fn rejected(&self) -> u64 {
        lock(&self.uplink).transport.rejected()
    }

    pub fn send_error(&self) -> Option<String> {
        lock(&self.uplink).transport.socket().send_error.as_ref().map(ToString::to_string)
    }

    pub fn leave(&self, farewell: &[u8]) {
        let mut uplink = lock(&self.uplink);
        (0..FAREWELLS).for_each(|_| uplink.send_at_once(self.start.elapsed(), farewell.to_vec()));
    }
}
