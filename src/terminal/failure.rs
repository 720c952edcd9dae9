//! Why a command stopped, and the exit status that says so.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use super::{BAD, plain};

pub(crate) enum Failure {
    /// Bad input or usage.
    Input(String),
    /// Bad input that has been explained on standard error already.
    Explained,
    /// Whoever was reading has stopped, which is no fault.
    ClosedPipe,
    Other(String),
}

impl Failure {
    pub(crate) fn input(message: impl Display) -> Self {
        Self::Input(message.to_string())
    }

    pub(crate) fn other(message: impl Display) -> Self {
        Self::Other(message.to_string())
    }

    pub(crate) fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::ClosedPipe => return ExitCode::SUCCESS,
            Self::Explained => return ExitCode::from(2),
            Self::Input(message) => (message, 2),
            Self::Other(message) => (message, 1),
        };
        // With standard error gone too, the status is all that can be said.
        let _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {}", plain(&message));
        ExitCode::from(status)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Self::ClosedPipe
        } else {
            Self::other(error)
        }
    }
}
