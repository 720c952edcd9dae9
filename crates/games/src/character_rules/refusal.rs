//! Why the rules do not allow a character something.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// The key at fault, for a form to point at.
    pub field: &'static str,
    pub message: String,
}

impl Refusal {
    pub fn new(field: &'static str, message: impl ToString) -> Self {
        Self { field, message: message.to_string() }
    }

    pub(super) fn no_rolls() -> Self {
        Self::new("stat", "this game has no rolls outside a fight")
    }
}
