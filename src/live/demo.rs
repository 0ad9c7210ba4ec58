//! The demo's server: whichever window can bind the address runs it.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};

use super::udp::{UdpSocket, UdpTransport};
use super::{ServerLoop, secret_seed};
use crate::client::ConnectionStatus;
use crate::live::Worker;
use crate::net::Transport;
use crate::net::protocol::{ClientMessage, ServerMessage};
use crate::server::{ServerConfig, WorldConfig};

const RETRY: Duration = Duration::from_millis(100);
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Demo {
    address: SocketAddr,
    config: ServerConfig,
    server: Option<(Sender<WorldConfig>, Worker)>,
    /// Asks whether a server is there. Failing to bind would not tell: Windows lets one bind
    /// 127.0.0.1 beside another's 0.0.0.0.
    probe: UdpTransport,
    last_asked: Option<Instant>,
}

impl Demo {
    /// Runs a server at `address`, unless one already answers there.
    pub fn start(address: SocketAddr, config: ServerConfig) -> anyhow::Result<Self> {
        let socket = UdpSocket::toward(address)
            .with_context(|| format!("cannot open a socket toward {address}"))?;
        let mut demo = Self {
            address,
            config,
            server: None,
            probe: UdpTransport::new(socket),
            last_asked: None,
        };
        let started = Instant::now();
        loop {
            // Nobody can be on port 0, which stands for any free one.
            let is_there = if address.port() == 0 { Some(false) } else { demo.is_server_there() };
            match is_there.map(|is_there| if is_there { Ok(()) } else { demo.try_to_host() }) {
                Some(Ok(())) => return Ok(demo),
                Some(Err(error)) if error.kind() != io::ErrorKind::AddrInUse => {
                    bail!(
                        "cannot listen on {address}: {error}; to join a server elsewhere, use --role client"
                    )
                }
                _ if started.elapsed() > PATIENCE => {
                    bail!(
                        "the port of {address} is in use, and not by a lerplab server; choose another with --bind"
                    )
                }
                _ => std::thread::sleep(RETRY / 10),
            }
        }
    }

    pub fn is_hosting(&self) -> bool {
        self.server.is_some()
    }

    /// Where this window's own client finds the server.
    pub fn server_address(&self) -> SocketAddr {
        match self.address {
            address if !address.ip().is_unspecified() => address,
            SocketAddr::V4(address) => (Ipv4Addr::LOCALHOST, address.port()).into(),
            SocketAddr::V6(address) => (Ipv6Addr::LOCALHOST, address.port()).into(),
        }
    }

    /// A window that takes over later starts with this world too.
    pub(super) fn set_world(&mut self, world: WorldConfig) {
        if world != self.config.world {
            self.server.iter().for_each(|(controls, _)| drop(controls.send(world.clone())));
            self.config.world = world;
        }
    }

    /// Call every frame. Takes over when the window that ran the server has closed.
    pub(super) fn watch(&mut self, status: ConnectionStatus) {
        if self.is_hosting() || status == ConnectionStatus::Connected {
            self.last_asked = None;
        } else if self.is_server_there() == Some(false) {
            // It fails if another window was quicker, which is as it should be.
            let _ = self.try_to_host();
        }
    }

    /// `None` while the question is on its way.
    fn is_server_there(&mut self) -> Option<bool> {
        let mut has_answered = false;
        self.probe.receive(Duration::ZERO, |_, payload| {
            has_answered |= ServerMessage::decode(payload).is_ok()
        });
        let Some(asked) = self.last_asked else {
            let hello = ClientMessage::hello(secret_seed().into()).encode();
            self.probe.send(Duration::ZERO, [(self.server_address(), hello)]);
            self.last_asked = Some(Instant::now());
            return None;
        };
        (has_answered || asked.elapsed() > RETRY).then(|| {
            self.last_asked = None;
            has_answered
        })
    }

    fn try_to_host(&mut self) -> io::Result<()> {
        let host = ServerLoop::try_bind(self.address, self.config.clone())?;
        self.address = host.address;
        self.server = Some((host.controls.clone(), host.spawn(|_, _| {})));
        Ok(())
    }
}
