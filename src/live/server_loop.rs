//! The server loop: real time and a real socket around the server.

use std::io;
use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::anyhow;

use super::say;
use crate::live::{Interrupt, Worker};

use super::udp::{NAP, UdpSocket, UdpTransport};
use crate::server::{ServerConfig, ServerEndpoint, ServerEvent, WorldConfig};
use crate::world::{TICK_HZ, Tick};

/// After a longer stall, such as a laptop's sleep, the missed ticks are skipped instead of rushed.
const MAX_CATCH_UP: i64 = TICK_HZ as i64 / 2;
/// Waking costs more than reading a datagram, so a busy server lets a few gather.
const GATHER_PER_CLIENT: Duration = Duration::from_micros(30);
/// A log that strangers can fill is a fault, so it has at most one line on them in this time.
const MALFORMED_REPORT_GAP: Duration = Duration::from_secs(10);
/// Enough for a full server to join and leave at once. Further lines come at one a tick.
const MAX_LINES_IN_HAND: u32 = 600;

pub struct ServerLoop {
    pub address: SocketAddr,
    pub start: Instant,
    /// Changes the world from another thread.
    pub controls: Sender<WorldConfig>,
    changes: Receiver<WorldConfig>,
    endpoint: ServerEndpoint<UdpTransport>,

    log: Log,
}

impl ServerLoop {
    pub fn try_bind(address: SocketAddr, config: ServerConfig) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        let address = socket.address()?;
        say(format_args!("listening on {address}"));
        let log = Log { lines_in_hand: MAX_LINES_IN_HAND, ..Log::default() };
        let (controls, changes) = mpsc::channel();
        Ok(Self {
            address,
            controls,
            changes,
            start: Instant::now(),
            endpoint: ServerEndpoint::new(UdpTransport::new(socket), config),
            log,
        })
    }

    pub fn bind(address: SocketAddr, config: ServerConfig) -> anyhow::Result<Self> {
        Self::try_bind(address, config).map_err(|error| match error.kind() {
            io::ErrorKind::AddrInUse => anyhow!(
                "cannot listen on {address}: the port is in use; choose another with --bind"
            ),
            _ => anyhow!("cannot listen on {address}: {error}"),
        })
    }

    pub fn spawn(
        self,
        after_tick: impl FnMut(&ServerEndpoint<UdpTransport>, Tick) + Send + 'static,
    ) -> Worker {
        Worker::spawn(move |stop| self.serve(&stop, None, after_tick))
    }

    /// Each tick's time is counted from the start, never from the tick before, so none drifts.
    pub fn serve(
        mut self,
        stop: &Interrupt,
        duration: Option<Duration>,
        mut after_tick: impl FnMut(&ServerEndpoint<UdpTransport>, Tick),
    ) {
        let (mut tick, mut ticks_run) = (Tick(0), 0u64);
        while !stop.is_raised() && duration.is_none_or(|duration| tick.time() < duration) {
            let has_more = self.endpoint.receive(self.start.elapsed());
            let now = self.start.elapsed();
            if now >= tick.time() {
                if Tick::at(now).since(tick) > MAX_CATCH_UP {
                    tick = Tick::at(now);
                }
                self.changes.try_iter().for_each(|world| self.endpoint.server.set_world(world));
                self.endpoint.tick(now, tick);
                after_tick(&self.endpoint, tick);
                self.log.write(now, &mut self.endpoint);
                (tick, ticks_run) = (tick.next(), ticks_run + 1);
            }
            if !has_more {
                self.rest_until(tick.time());
            }
        }
        let now = self.start.elapsed();
        self.endpoint.close(now);
        let (seconds, malformed) = (now.as_secs_f64(), self.endpoint.malformed());
        say(format_args!(
            "stopped after {ticks_run} ticks in {seconds:.2} s; dropped {malformed} malformed datagrams"
        ));
    }

    fn rest_until(&mut self, time: Duration) {
        let nap = match self.endpoint.server.client_count() as u32 {
            // A stranger's hello can wait for the tick.
            0 => Duration::MAX,
            clients => NAP.max(GATHER_PER_CLIENT * clients),
        };
        std::thread::sleep(nap.min(time.saturating_sub(self.start.elapsed())));
    }
}

#[derive(Default)]
struct Log {
    lines_in_hand: u32,
    events_left_out: u64,
    malformed_reported: u64,
    next_report: Duration,
}

impl Log {
    fn write(&mut self, now: Duration, endpoint: &mut ServerEndpoint<UdpTransport>) {
        self.lines_in_hand = (self.lines_in_hand + 1).min(MAX_LINES_IN_HAND);
        while let Some(event) = endpoint.server.poll_event() {
            let Some(left) = self.lines_in_hand.checked_sub(1) else {
                self.events_left_out += 1;
                continue;
            };
            self.lines_in_hand = left;
            match event {
                ServerEvent::Joined(id, address) => say(format_args!("{id} joined from {address}")),
                ServerEvent::Left(id) => say(format_args!("{id} left")),
                ServerEvent::TimedOut(id) => say(format_args!("{id} left (timed out)")),
            }
        }
        let malformed = endpoint.malformed();
        if now >= self.next_report
            && (malformed > self.malformed_reported || self.events_left_out > 0)
        {
            let left_out = std::mem::take(&mut self.events_left_out);
            let aside = if left_out > 0 {
                format!("; {left_out} joins and leaves are not shown")
            } else {
                String::new()
            };
            say(format_args!("dropped {malformed} malformed datagrams so far{aside}"));
            (self.malformed_reported, self.next_report) = (malformed, now + MALFORMED_REPORT_GAP);
        }
    }
}
