//! A socket for virtual time: two queues, which the owner carries datagrams between.

use std::collections::VecDeque;
use std::net::SocketAddr;

use super::Socket;

#[derive(Debug, Default)]
pub struct MemorySocket {
    pub inbox: VecDeque<(SocketAddr, Vec<u8>)>,
    pub outbox: VecDeque<(SocketAddr, Vec<u8>)>,
}

impl Socket for MemorySocket {
    fn send_to(&mut self, to: SocketAddr, datagram: &[u8]) {
        self.outbox.push_back((to, datagram.to_vec()));
    }

    fn receive_from(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let (from, datagram) = self.inbox.pop_front()?;
        let length = datagram.len().min(buffer.len());
        buffer[..length].copy_from_slice(&datagram[..length]);
        Some((length, from))
    }
}
