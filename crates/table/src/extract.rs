//! Axum's extractors, refusing in our own words and shape.

use axum::body::{Body, Bytes};
use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, FromRequest, FromRequestParts, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use fracas_engine::reworded;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

/// The most that a request may carry, unless its route says otherwise.
pub(crate) const MAX_FILE_BYTES: usize = 5 << 20;

pub(crate) struct Json<T>(pub(crate) T);
pub(crate) struct Path<T>(pub(crate) T);
pub(crate) struct Query<T>(pub(crate) T);
/// A file sent as the whole body, of at most `MOST` bytes.
pub(crate) struct Upload<const MOST: usize>(pub(crate) Bytes);
/// The same, left unread for a route that keeps it out of memory and has a limit of its own.
pub(crate) struct LargeUpload(pub(crate) Body);

fn refusal(status: StatusCode, text: String, most: usize) -> Error {
    match status {
        StatusCode::PAYLOAD_TOO_LARGE => {
            Error::too_large(format!("That is too large: the limit is {} MB.", most >> 20))
        }
        _ => Error::bad(text),
    }
}

/// Why a part of a request does not fit its type.
fn misread(part: &str, why: &dyn std::error::Error) -> String {
    format!("The {part} cannot be read: {}", reworded(why.source().unwrap_or(why)))
}

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Json<T> {
    type Rejection = Error;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        match axum::Json::from_request(request, state).await {
            Ok(axum::Json(value)) => Ok(Self(value)),
            Err(JsonRejection::MissingJsonContentType(_)) => {
                Err(Error::bad("The request must be sent with `Content-Type: application/json`."))
            }
            Err(why) => Err(refusal(why.status(), misread("request", &why), MAX_FILE_BYTES)),
        }
    }
}

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        axum::Json(self.0).into_response()
    }
}

impl<S: Send + Sync, const MOST: usize> FromRequest<S> for Upload<MOST> {
    type Rejection = Error;

    async fn from_request(mut request: Request, state: &S) -> Result<Self> {
        DefaultBodyLimit::max(MOST).apply(&mut request);
        let bytes = Bytes::from_request(request, state).await;
        bytes.map(Self).map_err(|why| refusal(why.status(), why.body_text(), MOST))
    }
}

impl<S: Send + Sync> FromRequest<S> for LargeUpload {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        Ok(Self(request.into_body()))
    }
}

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Path<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let path = axum::extract::Path::from_request_parts(parts, state).await;
        path.map(|path| Self(path.0))
            .map_err(|_| Error::missing("There is nothing at this address."))
    }
}

impl<S: Send + Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let query = axum::extract::Query::try_from_uri(&parts.uri);
        query.map(|query| Self(query.0)).map_err(|why| Error::bad(misread("query", &why)))
    }
}
