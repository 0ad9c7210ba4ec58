//! Turning the `HOST:PORT` of a flag into a socket address.

use std::net::{SocketAddr, ToSocketAddrs};

use anyhow::{Context, bail};

use super::error::usage;
use crate::logs::quoted;

pub const DEFAULT_ADDRESS: &str = "127.0.0.1:17777";

/// `flag` is the one that gave the address, for an error to name.
pub fn resolve(flag: &'static str, address: &str) -> anyhow::Result<SocketAddr> {
    if !is_host_and_port(address) {
        bail!(usage!(
            "{flag} {} is not HOST:PORT with a port up to 65535, as in {DEFAULT_ADDRESS}",
            quoted(address)
        ));
    }
    let cannot_resolve = || format!("cannot resolve {flag} {}", quoted(address));
    let candidates = address.to_socket_addrs().with_context(cannot_resolve)?;

    // IPv4 comes first, since that is where a server listens by default.
    candidates.min_by_key(SocketAddr::is_ipv6).with_context(cannot_resolve)
}

fn is_host_and_port(address: &str) -> bool {
    match address.rsplit_once(':') {
        Some((host, port)) => !host.is_empty() && port.parse::<u16>().is_ok(),
        None => false,
    }
}
