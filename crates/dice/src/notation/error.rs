//! Why an expression was refused.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

/// A refusal, with its place in the expression and any ways to put it right.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error, JsonSchema)]
#[error("{message}")]
#[non_exhaustive]
pub struct DiceError {
    pub kind: DiceErrorKind,
    pub message: String,
    /// The bytes of the expression that are at fault. Empty where something is missing.
    pub span: Range<usize>,
    pub mends: Vec<Mend>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DiceErrorKind {
    /// The text is not dice notation, or has more than one reading.
    Notation,
    /// Something is past one of the fixed limits.
    Limit,
    /// There is no result, as when dividing by zero or exploding for ever.
    Impossible,
    /// The faces that were typed in do not fit the dice.
    Faces,
    /// The exact odds would take more work than the budget allows.
    Budget,
}

/// Something that the user may have meant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Mend {
    /// The whole expression, mended.
    pub expression: String,
    pub meaning: String,
}

impl DiceErrorKind {
    pub(super) fn at(self, span: &Range<usize>, message: impl Into<String>) -> DiceError {
        DiceError { kind: self, message: message.into(), span: span.clone(), mends: Vec::new() }
    }
}

impl DiceError {
    /// Offers `text` with `replacement` in place of the error's span.
    pub(super) fn mend(self, text: &str, replacement: &str, meaning: impl Into<String>) -> Self {
        let span = self.span.clone();
        self.mend_over(text, span, replacement, meaning)
    }

    pub(super) fn mend_over(
        mut self,
        text: &str,
        span: Range<usize>,
        replacement: &str,
        meaning: impl Into<String>,
    ) -> Self {
        let mended = [&text[..span.start], replacement, &text[span.end..]].concat();
        let expression = super::one_line(&mended).replace(super::is_unprintable, "");
        self.mends.push(Mend { expression, meaning: meaning.into() });
        self
    }
}
