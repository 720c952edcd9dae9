//! Why a request failed, in words for whoever made it.

use std::fmt::{self, Display};

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use rusqlite::ErrorCode;
use serde::Serialize;
use serde_json::json;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Error {
    #[serde(skip)]
    status: StatusCode,
    code: &'static str,
    message: String,
    /// Each fault in a document, with its place.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    problems: Vec<String>,
}

impl Error {
    fn new(status: StatusCode, code: &'static str, message: impl Display) -> Self {
        Self { status, code, message: message.to_string(), problems: Vec::new() }
    }

    pub(crate) fn bad(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "bad-request", message)
    }

    /// A document with faults. The message is the first of them.
    pub(crate) fn invalid(problems: impl IntoIterator<Item = impl Display>) -> Self {
        let problems: Vec<_> = problems.into_iter().map(|problem| problem.to_string()).collect();
        let message = problems.first().cloned().unwrap_or_default();
        Self { problems, ..Self::new(StatusCode::BAD_REQUEST, "invalid", message) }
    }

    pub(crate) fn no_link() -> Self {
        let message = "This needs a link that still works. Players get theirs from the GM; the \
                       GM's is printed by `fracas serve` when it starts.";
        Self::new(StatusCode::UNAUTHORIZED, "no-link", message)
    }

    pub(crate) fn forbidden(message: impl Display) -> Self {
        Self::new(StatusCode::FORBIDDEN, "forbidden", message)
    }

    pub(crate) fn missing(message: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, "missing", message)
    }

    pub(crate) fn wrong_method() -> Self {
        let message = "This address does not take that method.";
        Self::new(StatusCode::METHOD_NOT_ALLOWED, "wrong-method", message)
    }

    pub(crate) fn conflict(message: impl Display) -> Self {
        Self::new(StatusCode::CONFLICT, "conflict", message)
    }

    pub(crate) fn too_large(message: impl Display) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, "too-large", message)
    }

    pub(crate) fn too_fast() -> Self {
        let message = "Too many requests. Wait a second and try again.";
        Self::new(StatusCode::TOO_MANY_REQUESTS, "too-fast", message)
    }

    pub(crate) fn internal(cause: impl Display) -> Self {
        let message = format!("Fracas failed, and changed nothing: {cause}");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", message)
    }

    pub(crate) fn problems(&self) -> &[String] {
        if self.problems.is_empty() { std::slice::from_ref(&self.message) } else { &self.problems }
    }

    pub(crate) fn status(&self) -> StatusCode {
        self.status
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::new(
                StatusCode::INSUFFICIENT_STORAGE,
                "disk-full",
                "The GM's disk is full, so that was not saved. Everything before it is safe: free \
                 some space and try again.",
            ),
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::new(
                StatusCode::INTERNAL_SERVER_ERROR,
                "damaged",
                "The database is damaged, so nothing was changed. Stop Fracas and keep a copy of \
                 its data folder.",
            ),
            _ => Self::internal(error),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::internal(error)
    }
}

impl From<tokio::task::JoinError> for Error {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::internal(error)
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(json!({ "error": &self }))).into_response();
        // The guard turns it into a page if a page was asked for.
        response.extensions_mut().insert(self);
        response
    }
}
