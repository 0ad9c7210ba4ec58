//! The demo's server. Whichever window can bind the address runs it, and when that window closes,
//! another takes over.
//!
//! A window finds out whether a server is running by sending it hellos. Failing to bind would not
//! tell: Windows lets one program bind 127.0.0.1 beside another's 0.0.0.0.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::{Duration, Instant};

use anyhow::bail;

use super::secret_seed;
use super::server_loop::{ServerLoop, ServerThread};
use super::udp::UdpTransport;
use crate::client::ConnectionStatus;
use crate::net::Transport;
use crate::net::protocol::{ClientMessage, ServerMessage};
use crate::server::{ServerConfig, WorldConfig};

/// A server that has not answered a hello in this time is taken to be absent.
const PROBE_TIMEOUT: Duration = Duration::from_millis(100);
/// How long a new window tries to find a server or to bind the address.
const START_TIMEOUT: Duration = Duration::from_secs(2);
const START_POLL_INTERVAL: Duration = Duration::from_millis(10);

pub struct Demo {
    address: SocketAddr,
    config: ServerConfig,
    /// `None` while another window runs the server.
    server: Option<ServerThread>,
    probe: UdpTransport,
    /// When the first hello that has no answer was sent.
    unanswered_since: Option<Instant>,
}

impl Demo {
    /// Runs a server at `address`, unless one already answers there.
    pub fn start(address: SocketAddr, config: ServerConfig) -> anyhow::Result<Self> {
        let probe = UdpTransport::toward(address)?;
        let mut demo = Self { address, config, server: None, probe, unanswered_since: None };

        let start = Instant::now();
        while start.elapsed() < START_TIMEOUT {
            match demo.find_or_host_server() {
                Ok(true) => return Ok(demo),
                Err(cause) if cause.kind() != io::ErrorKind::AddrInUse => bail!(
                    "cannot listen on {address}: {cause}; to join a server elsewhere, use --role client"
                ),
                // Another window may just have bound it, and will answer the next hello.
                _ => std::thread::sleep(START_POLL_INTERVAL),
            }
        }
        bail!(
            "the port of {address} is in use, and not by a lerplab server; choose another with --bind"
        )
    }

    /// Call until it returns true, which means that there is a server.
    fn find_or_host_server(&mut self) -> io::Result<bool> {
        let mut has_answered = false;
        self.probe.receive(Duration::ZERO, |_sender, payload| {
            has_answered |= ServerMessage::decode(payload).is_ok();
        });
        if has_answered {
            self.unanswered_since = None;
            return Ok(true);
        }

        // Nobody can be on port 0, which stands for any free one.
        let waited = self.unanswered_since.get_or_insert_with(Instant::now).elapsed();
        if waited < PROBE_TIMEOUT && self.address.port() != 0 {
            let hello = ClientMessage::hello(secret_seed().into()).encode();
            self.probe.send(Duration::ZERO, [(self.server_address(), hello)]);
            return Ok(false);
        }

        self.unanswered_since = None;
        let server_loop = ServerLoop::try_bind(self.address, self.config.clone())?;
        self.address = server_loop.address;
        self.server = Some(server_loop.spawn(|_endpoint, _tick| {}));
        Ok(true)
    }

    pub fn is_hosting(&self) -> bool {
        self.server.is_some()
    }

    /// Where this window's own client finds the server: on loopback, if that listens everywhere.
    pub fn server_address(&self) -> SocketAddr {
        match self.address {
            address if !address.ip().is_unspecified() => address,
            SocketAddr::V4(address) => (Ipv4Addr::LOCALHOST, address.port()).into(),
            SocketAddr::V6(address) => (Ipv6Addr::LOCALHOST, address.port()).into(),
        }
    }

    /// Changes the server's world. If this window takes over later, it starts with that world.
    pub(super) fn set_world(&mut self, world: WorldConfig) {
        if let Some(server) = &self.server
            && world != self.config.world
        {
            server.set_world(world.clone());
        }
        self.config.world = world;
    }

    /// Call every frame, with the status of this window's client.
    pub(super) fn host_if_server_is_gone(&mut self, status: ConnectionStatus) {
        if self.is_hosting() || status == ConnectionStatus::Connected {
            self.unanswered_since = None;
        } else {
            // This fails if another window was quicker, and then the client joins that one.
            let _ = self.find_or_host_server();
        }
    }
}
