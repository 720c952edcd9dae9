//! The addresses at which the table can be reached.

mod interfaces;
mod public_url;

use std::net::SocketAddr;

use serde::Serialize;

pub(crate) use self::public_url::PublicUrl;

pub(crate) struct Network {
    listening: SocketAddr,
    public: Option<PublicUrl>,
}

/// A way for another device to reach the table.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct TableAddress {
    /// What a link starts with, such as `http://192.168.1.20:7420`.
    pub(crate) origin: String,
    /// The system's name for the network interface. The public address has none.
    interface: Option<String>,
}

impl Network {
    pub(crate) fn new(listening: SocketAddr, public: Option<PublicUrl>) -> Self {
        Self { listening, public }
    }

    fn port(&self) -> u16 {
        self.listening.port()
    }

    pub(crate) fn own_origin(&self) -> String {
        format!("http://127.0.0.1:{}", self.port())
    }

    pub(crate) fn public(&self) -> Option<&PublicUrl> {
        self.public.as_ref()
    }

    /// The likeliest first. Looked up each time, since a laptop changes networks.
    pub(crate) fn lan_addresses(&self) -> Vec<TableAddress> {
        if self.listening.ip().is_loopback() {
            return Vec::new();
        }
        let address = |it: interfaces::Interface| TableAddress {
            origin: format!("http://{}:{}", it.address, self.port()),
            interface: Some(it.name),
        };
        interfaces::ranked(interfaces::of_this_computer()).into_iter().map(address).collect()
    }

    /// All that other devices can use, the best first.
    pub(crate) fn addresses(&self) -> Vec<TableAddress> {
        let public = self.public().map(|it| TableAddress { origin: it.origin(), interface: None });
        public.into_iter().chain(self.lan_addresses()).collect()
    }

    /// What links start with, unless the GM picks another address.
    pub(crate) fn best_origin(&self) -> String {
        self.addresses().into_iter().next().map_or_else(|| self.own_origin(), |best| best.origin)
    }
}
