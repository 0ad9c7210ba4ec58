//! The demo's server. Whichever window can bind the address runs it, and when that window closes,
//! another takes over.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::secret_seed;
use super::server_loop::ServerLoop;
use super::udp::{UdpSocket, UdpTransport};
use super::worker::Worker;
use crate::client::ConnectionStatus;
use crate::net::Transport;
use crate::net::protocol::{ClientMessage, ServerMessage};
use crate::server::{ServerConfig, WorldConfig};

/// A server that has not answered a hello in this time is taken to be absent.
const PROBE_TIMEOUT: Duration = Duration::from_millis(100);
/// How long a new window tries to find a server or to bind the address.
const START_TIMEOUT: Duration = Duration::from_secs(2);
const START_POLL_INTERVAL: Duration = Duration::from_millis(10);

#[derive(Debug, thiserror::Error)]
enum DemoError {
    #[error("cannot listen on {address}: {cause}; to join a server elsewhere, use --role client")]
    CannotListen { address: SocketAddr, cause: io::Error },
    #[error(
        "the port of {address} is in use, and not by a lerplab server; choose another with --bind"
    )]
    PortInUse { address: SocketAddr },
}

pub struct Demo {
    bind_address: SocketAddr,
    config: ServerConfig,
    /// `None` while another window runs the server.
    server: Option<HostedServer>,
    probe: ServerProbe,
}

struct HostedServer {
    world_sender: Sender<WorldConfig>,
    _thread: Worker,
}

impl Demo {
    /// Runs a server at `address`, unless one already answers there.
    pub fn start(address: SocketAddr, config: ServerConfig) -> anyhow::Result<Self> {
        let probe = ServerProbe::new(address)?;
        let mut demo = Self { bind_address: address, config, server: None, probe };
        demo.find_or_host_server()?;
        Ok(demo)
    }

    fn find_or_host_server(&mut self) -> Result<(), DemoError> {
        let address = self.bind_address;
        let start = Instant::now();
        loop {
            // Nobody can be on port 0, which stands for any free one.
            let result = match address.port() {
                0 => ProbeResult::Absent,
                _ => self.probe.poll(self.server_address()),
            };
            match result {
                ProbeResult::Pending => {}
                ProbeResult::Present => return Ok(()),
                ProbeResult::Absent => match self.try_to_host() {
                    Ok(()) => return Ok(()),
                    // Another window may just have bound it, and will answer the next probe.
                    Err(error) if error.kind() == io::ErrorKind::AddrInUse => {}
                    Err(cause) => return Err(DemoError::CannotListen { address, cause }),
                },
            }

            if start.elapsed() > START_TIMEOUT {
                return Err(DemoError::PortInUse { address });
            }
            std::thread::sleep(START_POLL_INTERVAL);
        }
    }

    fn try_to_host(&mut self) -> io::Result<()> {
        let server_loop = ServerLoop::try_bind(self.bind_address, self.config.clone())?;
        // Port 0 has now become a real one.
        self.bind_address = server_loop.address;

        let world_sender = server_loop.world_sender.clone();
        let thread = server_loop.spawn(|_endpoint, _tick| {});
        self.server = Some(HostedServer { world_sender, _thread: thread });
        Ok(())
    }

    pub fn is_hosting(&self) -> bool {
        self.server.is_some()
    }

    /// Where this window's own client finds the server: on loopback, if that listens everywhere.
    pub fn server_address(&self) -> SocketAddr {
        match self.bind_address {
            address if !address.ip().is_unspecified() => address,
            SocketAddr::V4(address) => (Ipv4Addr::LOCALHOST, address.port()).into(),
            SocketAddr::V6(address) => (Ipv6Addr::LOCALHOST, address.port()).into(),
        }
    }

    /// Changes the server's world. If this window takes over later, it starts with that world.
    pub(super) fn set_world(&mut self, world: WorldConfig) {
        if world == self.config.world {
            return;
        }
        if let Some(server) = &self.server {
            let _ = server.world_sender.send(world.clone());
        }
        self.config.world = world;
    }

    /// Call every frame, with the status of this window's client.
    pub(super) fn host_if_server_is_gone(&mut self, status: ConnectionStatus) {
        if self.is_hosting() || status == ConnectionStatus::Connected {
            self.probe.cancel();
            return;
        }
        if self.probe.poll(self.server_address()) == ProbeResult::Absent {
            // This fails if another window was quicker, and then the client joins that one.
            let _ = self.try_to_host();
        }
    }
}

/// Finds out whether a server is running, by sending it a hello.
///
/// Failing to bind would not tell: Windows lets one program bind 127.0.0.1 beside another's
/// 0.0.0.0.
struct ServerProbe {
    transport: UdpTransport,
    /// `None` while no hello is waiting for its answer.
    hello_sent_at: Option<Instant>,
}

#[derive(PartialEq)]
enum ProbeResult {
    Pending,
    Present,
    Absent,
}

impl ServerProbe {
    fn new(server: SocketAddr) -> anyhow::Result<Self> {
        let socket = UdpSocket::toward(server)
            .with_context(|| format!("cannot open a socket toward {server}"))?;
        Ok(Self { transport: UdpTransport::new(socket), hello_sent_at: None })
    }

    /// Call until the result is not `Pending`. The call after that starts a new probe.
    fn poll(&mut self, server: SocketAddr) -> ProbeResult {
        // Reading first also throws away a late answer to an earlier hello.
        let has_answered = self.receive_answers();

        let Some(hello_sent_at) = self.hello_sent_at else {
            self.send_hello(server);
            return ProbeResult::Pending;
        };
        if !has_answered && hello_sent_at.elapsed() <= PROBE_TIMEOUT {
            return ProbeResult::Pending;
        }
        self.hello_sent_at = None;
        if has_answered { ProbeResult::Present } else { ProbeResult::Absent }
    }

    fn cancel(&mut self) {
        self.hello_sent_at = None;
    }

    fn send_hello(&mut self, server: SocketAddr) {
        let hello = ClientMessage::hello(secret_seed().into()).encode();
        self.transport.send(Duration::ZERO, [(server, hello)]);
        self.hello_sent_at = Some(Instant::now());
    }

    /// Returns true if anything has come from a lerplab server.
    fn receive_answers(&mut self) -> bool {
        let mut has_answered = false;
        self.transport.receive(Duration::ZERO, |_sender, payload| {
            if ServerMessage::decode(payload).is_ok() {
                has_answered = true;
            }
        });
        has_answered
    }
}
