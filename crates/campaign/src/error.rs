//! Why a campaign refuses something, in words for whoever asked.

use std::borrow::Cow;

use fracas_files::{Problem, Problems};
use fracas_games::characters::Refusal;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The request makes no sense.
    #[error("{0}")]
    Bad(String),
    /// The game's rules or the file format refuse it, for each of these reasons.
    #[error("{}", .0.first().map_or("", String::as_str))]
    Invalid(Vec<String>),
    /// It is not the asker's to do.
    #[error("{0}")]
    Forbidden(Cow<'static, str>),
    /// It is not there, or is not the asker's to see.
    #[error("{0}")]
    Missing(&'static str),
    /// It could be done if the campaign were otherwise.
    #[error("{0}")]
    Conflict(String),
}

impl Error {
    pub const NO_DOCUMENT: Self = Self::Missing("There is no such thing in this campaign.");
    pub const GM_ONLY: Self = Self::Forbidden(Cow::Borrowed("Only the GM can do that."));

    pub(crate) fn bad(message: impl Into<String>) -> Self {
        Self::Bad(message.into())
    }

    pub(crate) fn invalid(reasons: impl IntoIterator<Item = impl ToString>) -> Self {
        Self::Invalid(reasons.into_iter().map(|reason| reason.to_string()).collect())
    }

    pub(crate) fn into_reasons(self) -> Vec<String> {
        if let Self::Invalid(reasons) = self { reasons } else { vec![self.to_string()] }
    }
}

/// A problem without its path, which is into a file that the user never sees.
pub(crate) fn sentence(problem: &Problem) -> String {
    match problem.mend.as_str() {
        "" => problem.message.clone(),
        mend => format!("{}: {mend}", problem.message),
    }
}

impl From<Problems> for Error {
    fn from(problems: Problems) -> Self {
        Self::invalid(problems.iter())
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::invalid([refusal])
    }
}
