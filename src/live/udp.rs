//! Real UDP sockets, which never block.
//!
//! On Windows, a wait on a socket times out only at a timer interrupt, every 15.6 ms. That would
//! make ticks and simulated packets late. A plain sleep is precise on every system, so each loop
//! sleeps for a moment and then polls.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use anyhow::Context;

use super::laminar::{LaminarTransport, Socket};

/// The desktop's transport.
pub type UdpTransport = LaminarTransport<UdpSocket>;

/// The sleep between polls. It is the longest that a datagram lies unread, and so the error of
/// its arrival time.
pub const POLL_INTERVAL: Duration = Duration::from_micros(500);
/// The usual default holds 256 small datagrams, which is one tick of a full server's input.
const BUFFER_BYTES: usize = 4 * 1024 * 1024;
/// How many errors in a row one read skips, so that a broken socket cannot hang the loop.
const MAX_READ_ERRORS: usize = 64;

#[derive(Debug)]
pub struct UdpSocket {
    socket: std::net::UdpSocket,
    /// Why the last datagram could not be sent, if it could not.
    pub send_error: Option<io::Error>,
}

impl UdpTransport {
    pub fn toward(server: SocketAddr) -> anyhow::Result<Self> {
        let socket = UdpSocket::toward(server);
        Ok(Self::new(socket.context(format!("cannot open a socket toward {server}"))?))
    }
}

impl UdpSocket {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = std::net::UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;

        // The system may allow less, and the socket still works.
        let options = socket2::SockRef::from(&socket);
        let _ = options.set_recv_buffer_size(BUFFER_BYTES);
        let _ = options.set_send_buffer_size(BUFFER_BYTES);

        Ok(Self { socket, send_error: None })
    }

    /// A socket on any free port that can reach `server`. It stays on loopback if that will do.
    pub fn toward(server: SocketAddr) -> io::Result<Self> {
        let local_ip: IpAddr = match server.ip() {
            IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(ip) if ip.is_loopback() => Ipv6Addr::LOCALHOST.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let any_free_port = 0;
        Self::bind(SocketAddr::new(local_ip, any_free_port))
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }
}

impl Socket for UdpSocket {
    fn send_to(&mut self, to: SocketAddr, datagram: &[u8]) {
        self.send_error = self.socket.send_to(datagram, to).err();
    }

    fn receive_from(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        for _ in 0..MAX_READ_ERRORS {
            match self.socket.recv_from(buffer) {
                Ok(received) => return Some(received),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => return None,
                // Windows reports an oversized datagram, or an earlier send to a closed port, as
                // an error here. Neither says anything about the next datagram.
                Err(_) => {}
            }
        }
        None
    }
}
