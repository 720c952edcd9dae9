//! What every request must pass, and what every response carries.

use std::net::{IpAddr, SocketAddr};
use std::time::Instant;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::rate::Rate;
use crate::app::App;
use crate::error::{Error, Result};
use crate::pages;

const POLICY: &str = "default-src 'self'; object-src 'none'; base-uri 'none'; \
                      form-action 'self'; frame-ancestors 'none'";

pub(crate) struct Guard {
    listening: SocketAddr,
    rate: Rate,
}

impl Guard {
    pub(crate) fn new(listening: SocketAddr, requests_per_second: u32) -> Self {
        Self { listening, rate: Rate::per_second(requests_per_second) }
    }

    pub(super) fn port(&self) -> u16 {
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
            _ => None,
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

    fn check(&self, peer: IpAddr, request: &Request) -> Result<()> {
        let text = |name| request.headers().get(name).map(|it| it.to_str().unwrap_or_default());
        let host = text("host").unwrap_or_default();
        if !is_ours(host) {
            return Err(Error::forbidden("Open Fracas by the address that it printed."));
        }
        // A link followed from another site is welcome: that is how invitations arrive.
        let navigating = request.method().is_safe() && text("sec-fetch-mode") == Some("navigate");
        let foreign = text("origin").is_some_and(|it| it.strip_prefix("http://") != Some(host))
            || matches!(text("sec-fetch-site"), Some("cross-site" | "same-site")) && !navigating;
        if foreign {
            return Err(Error::forbidden("Fracas takes no requests from other sites."));
        }
        let free = request.uri().path().starts_with("/assets/");
        if !free && !self.rate.admits(peer, Instant::now()) {
            return Err(Error::too_fast());
        }
        Ok(())
    }
}

/// Another site can point a name of its own at this computer, but not a bare address.
fn is_ours(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host();
        name.eq_ignore_ascii_case("localhost")
            || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
    })
}

pub(crate) async fn guard(
    State(app): State<App>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let wants_page = !request.uri().path().starts_with("/api/");
    let mut response = match app.guard.check(peer.ip(), &request) {
        Ok(()) => next.run(request).await,
        Err(error) => error.into_response(),
    };
    if wants_page && let Some(error) = response.extensions().get::<Error>() {
        response = (error.status(), pages::failure(error)).into_response();
    }
    let always = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    for (name, value) in always {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
