//! The demo's server: whichever window can bind the address runs it.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use anyhow::bail;

use super::{Host, secret_seed};
use crate::client::Status;
use crate::interrupt::Worker;
use crate::net::{Transport, UdpSocket};
use crate::protocol::{ClientMessage, ServerMessage};
use crate::server::{ServerConfig, WorldConfig};

const RETRY: Duration = Duration::from_millis(100);
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Demo {
    address: SocketAddr,
    config: ServerConfig,
    server: Option<(Sender<WorldConfig>, Worker)>,
    last_try: Instant,
}

impl Demo {
    /// Runs a server at `address`, unless one already answers there.
    pub fn start(address: SocketAddr, config: ServerConfig) -> anyhow::Result<Self> {
        let mut demo = Self { address, config, server: None, last_try: Instant::now() };
        let started = Instant::now();
        while let Err(error) = demo.try_to_host() {
            if error.kind() != io::ErrorKind::AddrInUse {
                bail!(
                    "cannot listen on {address}: {error}; to join a server elsewhere, use --role client"
                );
            } else if answers_as_lerplab(demo.server_address())? {
                break;
            } else if started.elapsed() > PATIENCE {
                bail!(
                    "the port of {address} is in use, and not by a lerplab server; choose another with --bind"
                );
            }
        }
        Ok(demo)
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
    pub(super) fn watch(&mut self, status: Status) {
        if !self.is_hosting() && status != Status::Connected && self.last_try.elapsed() > RETRY {
            // It fails while the other server lives, which is as it should be.
            let _ = self.try_to_host();
        }
    }

    fn try_to_host(&mut self) -> io::Result<()> {
        self.last_try = Instant::now();
        let host = Host::try_bind(self.address, self.config.clone())?;
        self.address = host.address;
        self.server = Some((host.controls.clone(), host.spawn(|_, _| {})));
        Ok(())
    }
}

fn answers_as_lerplab(address: SocketAddr) -> io::Result<bool> {
    let mut transport = Transport::new(UdpSocket::toward(address)?);
    transport
        .send(Duration::ZERO, [(address, ClientMessage::hello(secret_seed().into()).encode())]);
    std::thread::sleep(RETRY);
    let mut has_answered = false;
    transport.receive(RETRY, |_, payload| has_answered |= ServerMessage::decode(payload).is_ok());
    Ok(has_answered)
}
