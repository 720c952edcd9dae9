//! Dice notation, such as `4d6kh3 + 2`.

mod cursor;
pub(crate) mod error;
mod keep;
mod mends;
pub(crate) mod odds;
mod parse;
pub(crate) mod roll;
mod syntax;
#[cfg(test)]
mod tests;

use std::fmt;

use error::DiceError;
pub use parse::paste::roll_in_chat;

/// A dice expression that has been read, and is ready to roll or to weigh.
#[derive(Clone, Debug)]
pub struct Expression {
    text: String,
    /// The text on one line, with its labels and comment but no command.
    shown: String,
    root: syntax::Node,
    reading: Option<String>,
}

impl Expression {
    /// Reads the notation. An error points at the place and, where it can, offers mends that
    /// parse.
    pub fn parse(text: &str) -> Result<Self, DiceError> {
        parse::expression(text).map_err(mends::completed)
    }

    /// How it was understood, if other dice rollers would understand it otherwise.
    pub fn reading(&self) -> Option<&str> {
        self.reading.as_deref()
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.shown)
    }
}

/// Whether a character would command a terminal, or turn round the text after it.
fn is_unprintable(character: char) -> bool {
    character.is_control() && !character.is_whitespace()
        || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
