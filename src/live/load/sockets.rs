//! The load test's sockets. Each client has its own, since the server tells clients apart by
//! address, but they all share one laminar, which is costly.

use std::io;
use std::net::SocketAddr;

use anyhow::Context;

use crate::live::laminar::Socket;
use crate::live::udp::UdpSocket;
use crate::net::{client_address, client_index};

/// Room for the files that the process has open besides its sockets.
const SPARE_FILE_HANDLES: usize = 64;

/// Every datagram goes to or comes from the server. So the address that the transport carries is
/// free to name the client instead, as a `client_address`.
#[derive(Debug)]
pub struct ClientSockets {
    server: SocketAddr,
    sockets: Vec<UdpSocket>,
    /// Reading sweeps through the sockets, and empties each in turn. This is where it has got to.
    read_index: usize,
}

impl ClientSockets {
    pub fn open(server: SocketAddr, count: usize) -> anyhow::Result<Self> {
        let limit = count + SPARE_FILE_HANDLES;
        let sockets: io::Result<_> = (0..count).map(|_| UdpSocket::toward(server)).collect();
        let sockets = sockets.context(format!(
            "cannot open {count} sockets, one for each client; \
             on macOS and Linux, `ulimit -n {limit}` allows that many"
        ))?;
        Ok(Self { server, sockets, read_index: 0 })
    }
}

impl Socket for ClientSockets {
    fn send_to(&mut self, client: SocketAddr, datagram: &[u8]) {
        self.sockets[client_index(client)].send_to(self.server, datagram);
    }

    fn receive_from(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        while let Some(socket) = self.sockets.get_mut(self.read_index) {
            if let Some((length, _sender)) = socket.receive_from(buffer) {
                return Some((length, client_address(self.read_index)));
            }
            self.read_index += 1;
        }
        self.read_index = 0;
        None
    }
}
