//! Real sockets.
//!
//! Nothing waits on one. Windows ends a wait's time-out on a 15.6 ms interrupt, which would make
//! ticks and simulated packets late. A plain sleep is fine-grained everywhere, so every loop naps
//! and then looks.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use super::laminar::{LaminarTransport, Socket};

/// The desktop's transport.
pub type UdpTransport = LaminarTransport<UdpSocket>;

/// The longest that a datagram lies unread, and so the error of an arrival's time.
pub const NAP: Duration = Duration::from_micros(500);
/// The usual default holds 256 small datagrams, which is one tick of a full server's input.
const BUFFER_BYTES: usize = 4 << 20;

#[derive(Debug)]
pub struct UdpSocket {
    socket: std::net::UdpSocket,
    /// Why the last datagram could not be sent, if it could not.
    pub send_error: Option<io::Error>,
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
        let ip: IpAddr = match (server.is_ipv4(), server.ip().is_loopback()) {
            (true, true) => Ipv4Addr::LOCALHOST.into(),
            (true, false) => Ipv4Addr::UNSPECIFIED.into(),
            (false, true) => Ipv6Addr::LOCALHOST.into(),
            (false, false) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Self::bind(SocketAddr::new(ip, 0))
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
        // Windows reports an oversized datagram, or an earlier send to a closed port, as an error
        // here. Neither says anything about the next datagram.
        const MAX_ERRORS: usize = 64;
        let mut attempts =
            std::iter::repeat_with(|| self.socket.recv_from(buffer)).take(MAX_ERRORS);
        attempts
            .find(
                |result| !matches!(result, Err(error) if error.kind() != io::ErrorKind::WouldBlock),
            )?
            .ok()
    }
}
