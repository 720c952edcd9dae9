//! What every request must pass, and what every response carries.

mod rate;

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Instant;

use axum::body::{HttpBody, to_bytes};
use axum::extract::{ConnectInfo, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use self::rate::Rate;
use crate::error::{Error, Result};
use crate::pages;

const POLICY: &str = "default-src 'self'; object-src 'none'; base-uri 'none'; \
                      form-action 'self'; frame-ancestors 'none'";

const SHORT_BODY_BYTES: usize = 16 << 10;

#[derive(Clone)]
pub(crate) struct Guard {
    rate: Arc<Rate>,
}

impl Guard {
    pub(crate) fn new(requests_per_second: u32) -> Self {
        Self { rate: Arc::new(Rate::per_second(requests_per_second)) }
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

/// A route that replies with the body unread has its connection closed, just as the sender goes on
/// to use it again.
async fn with_short_body_read(request: Request) -> Result<Request> {
    let length = request.body().size_hint().exact();
    if !length.is_some_and(|it| (1..=SHORT_BODY_BYTES as u64).contains(&it)) {
        return Ok(request);
    }
    let (parts, body) = request.into_parts();
    let body = to_bytes(body, SHORT_BODY_BYTES).await;
    let body = body.map_err(|_| Error::bad("The request was cut off."))?;
    Ok(Request::from_parts(parts, body.into()))
}

pub(crate) async fn protect(
    State(guard): State<Guard>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let wants_page = !request.uri().path().starts_with("/api/");
    let admitted = async {
        guard.check(peer.ip(), &request)?;
        with_short_body_read(request).await
    };
    let mut response = match admitted.await {
        Ok(request) => next.run(request).await,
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
