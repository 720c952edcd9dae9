//! Why a request failed, in words for whoever made it.

use std::fmt::{self, Display};

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use fracas_files::Problems;
use fracas_games::characters::Refusal;
use serde::Serialize;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Error {
    code: ErrorCode,
    message: String,
    /// Each fault in a document, with its place.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    problems: Vec<String>,
    /// Given where a program can do something about this refusal in particular.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<ErrorReason>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
enum ErrorReason {
    /// A player has that name. Whoever it is can ask for their seat back.
    NameTaken,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
enum ErrorCode {
    /// 400: the request is not of the right shape.
    BadRequest,
    /// 400: the rules or the file format refuse it.
    Invalid,
    /// 401: no secret, or one that is revoked or for another campaign.
    NoLink,
    /// 403: not yours to do, or a foreign host or origin.
    Forbidden,
    /// 404: not there, or not yours to see.
    Missing,
    /// 405.
    WrongMethod,
    /// 409: it does not fit how things now stand.
    Conflict,
    /// 413.
    TooLarge,
    /// 429.
    TooFast,
    /// 500.
    Internal,
    /// 500: the database is damaged.
    Damaged,
    /// 507.
    DiskFull,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ErrorReply {
    pub(crate) error: Error,
}

impl Error {
    fn new(code: ErrorCode, message: impl Display) -> Self {
        Self { code, message: message.to_string(), problems: Vec::new(), reason: None }
    }

    pub(crate) fn bad(message: impl Display) -> Self {
        Self::new(ErrorCode::BadRequest, message)
    }

    /// A document with faults. The message is the first of them.
    pub(crate) fn invalid(problems: impl IntoIterator<Item = impl Display>) -> Self {
        let problems: Vec<_> = problems.into_iter().map(|problem| problem.to_string()).collect();
        let message = problems.first().cloned().unwrap_or_default();
        Self { problems, ..Self::new(ErrorCode::Invalid, message) }
    }

    pub(crate) fn no_link() -> Self {
        let message = "This needs a link that still works. Players get theirs from the GM; the \
                       GM's is printed by `fracas serve` when it starts.";
        Self::new(ErrorCode::NoLink, message)
    }

    pub(crate) fn forbidden(message: impl Display) -> Self {
        Self::new(ErrorCode::Forbidden, message)
    }

    pub(crate) fn not_yours(fighter: &str) -> Self {
        Self::forbidden(format!("You do not play {fighter}."))
    }

    pub(crate) fn missing(message: impl Display) -> Self {
        Self::new(ErrorCode::Missing, message)
    }

    pub(crate) fn wrong_method() -> Self {
        let message = "This address does not take that method.";
        Self::new(ErrorCode::WrongMethod, message)
    }

    pub(crate) fn conflict(message: impl Display) -> Self {
        Self::new(ErrorCode::Conflict, message)
    }

    pub(crate) fn name_taken(name: &str) -> Self {
        let mend = "If that is you, ask the GM for your own link.";
        let taken = Self::conflict(format!("{name} is at this table already. {mend}"));
        Self { reason: Some(ErrorReason::NameTaken), ..taken }
    }

    pub(crate) fn too_large(message: impl Display) -> Self {
        Self::new(ErrorCode::TooLarge, message)
    }

    pub(crate) fn too_fast() -> Self {
        let message = "Too many requests. Wait a second and try again.";
        Self::new(ErrorCode::TooFast, message)
    }

    pub(crate) fn too_many_guesses() -> Self {
        let message = "That link does not work, and too many such have been tried. Ask the GM for \
                       one that does.";
        Self::new(ErrorCode::TooFast, message)
    }

    pub(crate) fn internal(cause: impl Display) -> Self {
        let message = format!("Fracas failed, and changed nothing: {cause}");
        Self::new(ErrorCode::Internal, message)
    }

    pub(crate) fn status(&self) -> StatusCode {
        match self.code {
            ErrorCode::BadRequest | ErrorCode::Invalid => StatusCode::BAD_REQUEST,
            ErrorCode::NoLink => StatusCode::UNAUTHORIZED,
            ErrorCode::Forbidden => StatusCode::FORBIDDEN,
            ErrorCode::Missing => StatusCode::NOT_FOUND,
            ErrorCode::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            ErrorCode::Conflict => StatusCode::CONFLICT,
            ErrorCode::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorCode::TooFast => StatusCode::TOO_MANY_REQUESTS,
            ErrorCode::Internal | ErrorCode::Damaged => StatusCode::INTERNAL_SERVER_ERROR,
            ErrorCode::DiskFull => StatusCode::INSUFFICIENT_STORAGE,
        }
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
            Some(rusqlite::ErrorCode::DiskFull) => Self::new(
                ErrorCode::DiskFull,
                "The GM's disk is full, so that was not saved. Everything before it is safe: free \
                 some space and try again.",
            ),
            Some(rusqlite::ErrorCode::DatabaseCorrupt | rusqlite::ErrorCode::NotADatabase) => {
                Self::new(
                    ErrorCode::Damaged,
                    "The database is damaged, so nothing was changed. Stop Fracas, and keep a copy \
                     of its data folder.",
                )
            }
            _ => Self::internal(error),
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        use std::io::ErrorKind::{QuotaExceeded, StorageFull};
        match matches!(error.kind(), StorageFull | QuotaExceeded) {
            true => Self::new(ErrorCode::DiskFull, "The GM's disk is full: free some space."),
            false => Self::internal(error),
        }
    }
}

impl From<fracas_campaign::Error> for Error {
    fn from(error: fracas_campaign::Error) -> Self {
        match error {
            fracas_campaign::Error::Bad(message) => Self::bad(message),
            fracas_campaign::Error::Invalid(problems) => Self::invalid(problems),
            fracas_campaign::Error::Forbidden(message) => Self::forbidden(message),
            fracas_campaign::Error::Missing(message) => Self::missing(message),
            fracas_campaign::Error::Conflict(message) => Self::conflict(message),
        }
    }
}

impl From<Problems> for Error {
    fn from(problems: Problems) -> Self {
        fracas_campaign::Error::from(problems).into()
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        fracas_campaign::Error::from(refusal).into()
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
        let mut response =
            (self.status(), Json(ErrorReply { error: self.clone() })).into_response();
        // The guard turns it into a page if a page was asked for.
        response.extensions_mut().insert(self);
        response
    }
}
