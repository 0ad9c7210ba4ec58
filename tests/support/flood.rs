//! Bad datagrams for a loopback server that the caller has started.

use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use super::{Process, lerplab};

const PORTS: usize = 1000;
const DATAGRAMS_PER_PORT: usize = 100;
const LAMINAR_HEADER_BYTES: usize = 5;

fn loopback_socket() -> UdpSocket {
    UdpSocket::bind("127.0.0.1:0").unwrap()
}

/// What a real client sends as it joins and plays, seen by relaying it.
pub fn capture(server: SocketAddr) -> Vec<Vec<u8>> {
    let relay = loopback_socket();
    relay.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    let arguments =
        format!("load --server {} --clients 1 --duration 30", relay.local_addr().unwrap());
    let _client = Process::start(&mut lerplab(&arguments));
    let mut captured = Vec::new();
    let mut client = None;
    let mut buffer = [0; 2048];
    while captured.len() < 12 {
        let (length, from) = relay.recv_from(&mut buffer).unwrap();
        if from != server {
            client = Some(from);
            captured.push(buffer[..length].to_vec());
        }
        relay
            .send_to(&buffer[..length], if from == server { client.unwrap() } else { server })
            .unwrap();
    }
    captured
}

/// Sends 100,000 malformed, cut, oversized and replayed datagrams from 1,000 ports.
pub fn flood(server: SocketAddr, captured: &[Vec<u8>]) {
    assert!(server.ip().is_loopback());
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..PORTS {
        let socket = loopback_socket();
        for _ in 0..DATAGRAMS_PER_PORT {
            let mut datagram = captured[rng.usize(..captured.len())].clone();
            match rng.u8(..5) {
                0 => rng.fill(&mut datagram),
                1 => rng.fill(&mut datagram[LAMINAR_HEADER_BYTES..]),
                2 => datagram.truncate(rng.usize(..datagram.len())),
                3 => datagram.resize(rng.usize(1201..4000), 0),
                _ => {}
            }
            socket.send_to(&datagram, server).unwrap();
        }
        // Slow enough for the server to read them, instead of the system dropping them.
        std::thread::sleep(Duration::from_millis(2));
    }
}
