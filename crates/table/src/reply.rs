//! What a route can give besides `Json`. Each type says what is in it, for the OpenAPI file.

use std::marker::PhantomData;
use std::time::Duration;

use axum::body::Body;
use axum::http::header;
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt};
use serde::Serialize;

use crate::extract::Json;

/// It is done, and there is nothing to say.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Done {}

impl IntoResponse for Done {
    fn into_response(self) -> Response {
        Json(self).into_response()
    }
}

/// A file. To send more headers with it, give `([(name, value)], download)`.
pub(crate) struct Download {
    media_type: String,
    body: Body,
}

impl Download {
    pub(crate) fn new(media_type: impl Into<String>, body: impl Into<Body>) -> Self {
        Self { media_type: media_type.into(), body: body.into() }
    }
}

impl IntoResponse for Download {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, self.media_type)], self.body).into_response()
    }
}

/// A `T` that is JSON already, because it borrowed from something that had to be let go.
pub(crate) struct Encoded<T>(String, PhantomData<fn() -> T>);

impl<T> Encoded<T> {
    pub(crate) fn new(json: String) -> Self {
        Self(json, PhantomData)
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl<T> IntoResponse for Encoded<T> {
    fn into_response(self) -> Response {
        Download::new("application/json", self.0).into_response()
    }
}

/// Server-sent events, each a `T` as JSON.
pub(crate) struct Events<T>(Response, PhantomData<fn() -> T>);

impl<T: Serialize> Events<T> {
    /// A stream that comes to an end.
    pub(crate) fn finite(events: impl Stream<Item = T> + Send + 'static) -> Self {
        let events = events.map(|event| Event::default().json_data(event));
        Self(Sse::new(events).into_response(), PhantomData)
    }

    /// A stream that is kept open while it is silent, and opened again soon if it drops.
    /// A browser shows a script no comments, so `heartbeat` has an event fill a silence that long.
    pub(crate) fn lasting(
        events: impl Stream<Item = T> + Send + 'static,
        heartbeat: Option<Duration>,
    ) -> Self {
        let beat = Event::default().event("heartbeat").data("{}");
        let keep_alive = match heartbeat {
            Some(silence) => KeepAlive::new().interval(silence).event(beat),
            None => KeepAlive::new(),
        };
        let events =
            events.map(|event| Event::default().retry(Duration::from_secs(1)).json_data(event));
        Self(Sse::new(events).keep_alive(keep_alive).into_response(), PhantomData)
    }
}

impl<T> IntoResponse for Events<T> {
    fn into_response(self) -> Response {
        // Otherwise nginx holds events back until it has a buffer's worth.
        ([("x-accel-buffering", "no")], self.0).into_response()
    }
}

/// For a route that goes by the request's `Accept` header.
pub(crate) enum JsonOrEvents<T, E> {
    Json(T),
    Events(Events<E>),
}

impl<T: Serialize, E> IntoResponse for JsonOrEvents<T, E> {
    fn into_response(self) -> Response {
        match self {
            Self::Json(reply) => Json(reply).into_response(),
            Self::Events(events) => events.into_response(),
        }
    }
}
