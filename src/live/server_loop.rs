//! The server loop: real time and a real socket around the server. Start at [`ServerLoop::serve`].

use std::io;
use std::net::SocketAddr;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use anyhow::anyhow;

use super::server_log::ServerLog;
use super::udp::{POLL_INTERVAL, UdpSocket, UdpTransport};
use super::{Interrupt, Worker, print_line};
use crate::server::{ServerConfig, ServerEndpoint, WorldConfig};
use crate::world::{TICK_HZ, Tick};

/// After a longer stall, such as a laptop's sleep, the missed ticks are skipped instead of rushed.
const MAX_CATCH_UP_TICKS: i64 = TICK_HZ as i64 / 2;
/// Waking costs more than reading a datagram, so a busy server sleeps longer and reads several.
const SLEEP_PER_CLIENT: Duration = Duration::from_micros(30);

pub struct ServerLoop {
    pub address: SocketAddr,
    /// The instant of tick 0.
    pub start: Instant,
    endpoint: ServerEndpoint<UdpTransport>,
}

/// A server on a thread of its own. Dropping this stops it.
pub struct ServerThread {
    worlds: Sender<WorldConfig>,
    _worker: Worker,
}

impl ServerThread {
    pub fn set_world(&self, world: WorldConfig) {
        let _ = self.worlds.send(world);
    }
}

impl ServerLoop {
    /// Runs the server until `stop` is raised, or for `duration`.
    pub fn serve(
        mut self,
        stop: &Interrupt,
        duration: Option<Duration>,
        mut after_tick: impl FnMut(&mut ServerEndpoint<UdpTransport>, Tick),
    ) {
        let end = duration.unwrap_or(Duration::MAX);
        let mut log = ServerLog::default();
        let mut next_tick = Tick(0);
        while !stop.is_raised() && next_tick.time() < end {
            // The endpoint is the `Server` with its socket.
            // 1. Receive: `Server::handle_datagram` puts each client's inputs into its queue.
            let has_more = self.endpoint.receive(self.start.elapsed());

            // 2. Sixty times a second, move the squares and send snapshots: `Server::handle_tick`.
            // A tick's time is counted from the start, not from the tick before, so none drifts.
            let now = self.start.elapsed();
            if now >= next_tick.time() {
                let tick = skip_long_stall(next_tick, now);
                log.ticks_skipped += tick.since(next_tick);
                self.endpoint.tick(now, tick);
                after_tick(&mut self.endpoint, tick);
                log.after_tick(now, &mut self.endpoint);
                next_tick = tick.next();
            }

            // 3. Sleep a moment, and never past the next tick.
            if !has_more {
                self.sleep_briefly(next_tick);
            }
        }

        let now = self.start.elapsed();
        self.endpoint.close(now);
        print_line(format_args!(
            "stopped after {} ticks in {:.2} s; dropped {} malformed datagrams",
            self.endpoint.server.ticks_run,
            now.as_secs_f64(),
            self.endpoint.malformed(),
        ));
    }

    pub fn spawn(
        self,
        mut after_tick: impl FnMut(&ServerEndpoint<UdpTransport>, Tick) + Send + 'static,
    ) -> ServerThread {
        let (worlds, new_worlds) = mpsc::channel();
        let worker = Worker::spawn(move |stop| {
            self.serve(&stop, None, |endpoint, tick| {
                after_tick(endpoint, tick);
                new_worlds.try_iter().for_each(|world| endpoint.server.set_world(world));
            });
        });
        ServerThread { worlds, _worker: worker }
    }

    pub fn try_bind(address: SocketAddr, config: ServerConfig) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        // With port 0, the system has now chosen the port.
        let address = socket.address()?;
        print_line(format_args!("listening on {address}"));

        let endpoint = ServerEndpoint::new(UdpTransport::new(socket), config);
        Ok(Self { address, start: Instant::now(), endpoint })
    }

    /// Like `try_bind`, with an error for the user to read.
    pub fn bind(address: SocketAddr, config: ServerConfig) -> anyhow::Result<Self> {
        Self::try_bind(address, config).map_err(|error| match error.kind() {
            io::ErrorKind::AddrInUse => anyhow!(
                "cannot listen on {address}: the port is in use; choose another with --bind"
            ),
            _ => anyhow!("cannot listen on {address}: {error}"),
        })
    }

    fn sleep_briefly(&self, next_tick: Tick) {
        let until_tick = next_tick.time().saturating_sub(self.start.elapsed());
        let sleep = match self.endpoint.server.client_count() as u32 {
            // Only a hello can arrive, and that can wait for the tick.
            0 => until_tick,
            clients => POLL_INTERVAL.max(SLEEP_PER_CLIENT * clients).min(until_tick),
        };
        std::thread::sleep(sleep);
    }
}

/// The tick to run at `now`. It is `next_tick` unless the loop has fallen far behind.
fn skip_long_stall(next_tick: Tick, now: Duration) -> Tick {
    let current_tick = Tick::at(now);
    if current_tick.since(next_tick) > MAX_CATCH_UP_TICKS { current_tick } else { next_tick }
}
