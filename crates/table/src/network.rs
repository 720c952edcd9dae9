//! The addresses at which the table can be reached.

use std::net::{IpAddr, SocketAddr};

pub(crate) struct Network {
    listening: SocketAddr,
}

impl Network {
    pub(crate) fn new(listening: SocketAddr) -> Self {
        Self { listening }
    }

    fn port(&self) -> u16 {
        self.listening.port()
    }

    pub(crate) fn own_origin(&self) -> String {
        format!("http://127.0.0.1:{}", self.port())
    }

    /// Looked up each time, since a laptop changes networks.
    pub(crate) fn lan_origin(&self) -> Option<String> {
        if self.listening.ip().is_loopback() {
            return None;
        }
        let addresses = if_addrs::get_if_addrs().ok()?.into_iter().filter_map(|it| match it.ip() {
            IpAddr::V4(address) if !address.is_loopback() => Some(address),
            IpAddr::V4(_) | IpAddr::V6(_) => None,
        });
        // Home routers give out 192.168 or 10; containers and tunnels tend to take the rest.
        let likeliest = addresses.min_by_key(|address| match address.octets() {
            [192, 168, ..] => 0,
            [10, ..] => 1,
            _ if address.is_private() => 2,
            _ => 3,
        })?;
        Some(format!("http://{likeliest}:{}", self.port()))
    }

    /// A path as other devices should open it.
    pub(crate) fn link(&self, path: &str) -> String {
        self.lan_origin().unwrap_or_else(|| self.own_origin()) + path
    }
}
