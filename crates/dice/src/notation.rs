//! Dice notation, such as `4d6kh3 + 2`.

mod cursor;
pub(crate) mod error;
mod mends;
pub(crate) mod odds;
mod parse;
pub(crate) mod roll;
mod syntax;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use error::DiceError;

/// A dice expression that has been read, and is ready to roll or to weigh.
#[derive(Clone, Debug)]
pub struct Expression {
    text: String,
    root: syntax::Node,
    reading: Option<String>,
}

impl Expression {
    /// Reads the notation. An error points at the place and, where it can, offers mends that
    /// parse.
    pub fn parse(text: &str) -> Result<Self, DiceError> {
        let (root, reading) = parse::expression(text).map_err(mends::completed)?;
        Ok(Self { root, reading, text: text.to_owned() })
    }

    /// How it was understood, if other dice rollers would understand it otherwise.
    pub fn reading(&self) -> Option<&str> {
        self.reading.as_deref()
    }
}

impl FromStr for Expression {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        Self::parse(text)
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&one_line(&self.text))
    }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
