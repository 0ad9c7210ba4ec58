//! Real sockets, and waiting on them.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use mio::{Events, Interest, Poll, Token, Waker};

use super::Socket;

/// The usual default holds 256 small datagrams, which is one tick of a full server's input.
const BUFFER_BYTES: usize = 4 << 20;

#[derive(Debug)]
pub struct UdpSocket(mio::net::UdpSocket);

impl UdpSocket {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = std::net::UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        // The system may allow less, and the socket still works.
        let options = socket2::SockRef::from(&socket);
        let _ = options.set_recv_buffer_size(BUFFER_BYTES);
        let _ = options.set_send_buffer_size(BUFFER_BYTES);
        Ok(Self(mio::net::UdpSocket::from_std(socket)))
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
        self.0.local_addr()
    }
}

impl Socket for UdpSocket {
    fn send_to(&mut self, to: SocketAddr, datagram: &[u8]) {
        let _ = self.0.send_to(datagram, to);
    }

    fn receive_from(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        // Windows reports an oversized datagram, or an earlier send to a closed port, as an error
        // here. Neither says anything about the next datagram.
        const MOST_ERRORS: usize = 64;
        let mut attempts = std::iter::repeat_with(|| self.0.recv_from(buffer)).take(MOST_ERRORS);
        attempts
            .find(
                |result| !matches!(result, Err(error) if error.kind() != io::ErrorKind::WouldBlock),
            )?
            .ok()
    }
}

/// Sleeps until a datagram comes, another thread calls, or the time is up.
pub struct Waiter {
    poll: Poll,
    events: Events,
}

impl Waiter {
    pub fn on(socket: &mut UdpSocket) -> io::Result<Self> {
        let poll = Poll::new()?;
        poll.registry().register(&mut socket.0, Token(0), Interest::READABLE)?;
        Ok(Self { poll, events: Events::with_capacity(4) })
    }

    pub fn waker(&self) -> io::Result<Waker> {
        Waker::new(self.poll.registry(), Token(1))
    }

    /// May return early, so call it in a loop that watches the clock.
    pub fn wait(&mut self, most: Duration) {
        // Polling counts in whole milliseconds and rounds up, so the last fraction is slept.
        let whole = Duration::from_millis(most.as_millis() as u64);
        if whole.is_zero() || self.poll.poll(&mut self.events, Some(whole)).is_err() {
            std::thread::sleep(most.min(Duration::from_millis(1)));
        }
    }
}
