//! What every request must pass, and what every response carries.

mod askers;
mod bodies;
mod connections;
mod guesses;
mod rate;
mod sites;
mod streams;

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Extension;
use axum::extract::{FromRequestParts, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use self::askers::{Asker, Askers, Offered};
use self::connections::Peer;
pub(crate) use self::connections::serve;
use self::guesses::Guesses;
use self::rate::Rate;
use self::sites::Way;
use self::streams::Streams;
use crate::access::Caller;
use crate::app::App;
use crate::error::{Error, Result};
use crate::{cookies, pages};

const POLICY: &str = "default-src 'self'; object-src 'none'; base-uri 'none'; \
                      form-action 'self'; frame-ancestors 'none'";

#[derive(Clone)]
pub(crate) struct Guard(Arc<Checks>);

struct Checks {
    app: App,
    askers: Askers,
    rate: Rate<Asker>,
    guesses: Guesses,
    streams: Streams,
    /// How long a short body may take to come.
    patience: Duration,
}

impl Guard {
    pub(crate) fn new(app: App, requests_per_second: u32, patience: Duration) -> Self {
        let (askers, streams) = Default::default();
        let (rate, guesses) = (Rate::per_second(requests_per_second), Guesses::new());
        Self(Arc::new(Checks { app, askers, rate, guesses, streams, patience }))
    }
}

impl Checks {
    /// Runs a request, within the limits of whoever sent it.
    async fn run(&self, peer: &Peer, request: Request, next: Next) -> Result<Response> {
        if sites::is_for_asset(&request) {
            return Ok(next.run(request).await);
        }
        let (mut parts, body) = request.into_parts();
        let caller = Caller::from_request_parts(&mut parts, &self.app).await?;
        let seat = self.askers.seat(&self.app, &caller).await?;
        if seat.is_some() {
            peer.note_seat();
        }
        let body = bodies::read(body, seat.is_some(), self.patience).await?;
        let offered = Offered::in_request(parts.uri.path(), body.bytes());
        let asker = match seat {
            Some(seat) => Asker::Seat(seat),
            None => self.askers.newcomer(&self.app, offered.as_ref(), peer.address).await?,
        };
        if !self.rate.admits(&asker, Instant::now()) {
            return Err(Error::too_fast());
        }

        let body = body.for_route(&parts.headers, offered.is_some())?;
        let response = next.run(Request::from_parts(parts, body)).await;
        let had_secret = offered.is_some() || !caller.secrets().is_empty();
        if response.status() == StatusCode::UNAUTHORIZED && had_secret {
            self.guesses.count(&asker, (caller.secrets(), &offered), Instant::now())?;
        }
        Ok(match &asker {
            Asker::Seat(seat) => self.streams.bound(seat, response),
            Asker::Invited(..) | Asker::Stranger(_) => response,
        })
    }
}

pub(crate) async fn protect(
    State(Guard(checks)): State<Guard>,
    Extension(peer): Extension<Arc<Peer>>,
    request: Request,
    next: Next,
) -> Response {
    let wants_page = !request.uri().path().starts_with("/api/");
    let answered = async {
        let way = sites::check(&request, checks.app.network.public())?;
        let mut response = checks.run(&peer, request, next).await?;
        if way == Way::Public {
            cookies::make_secure(response.headers_mut());
        }
        Ok::<_, Error>(response)
    };
    let mut response = answered.await.into_response();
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
