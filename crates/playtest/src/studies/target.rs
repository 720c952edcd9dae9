//! The chance that a study aims for.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Error, Result};
use crate::estimate::Estimate;

/// A chance this near to the target has met it.
const NEAR: f64 = 0.05;

/// The chance of winning that the heroes should have.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Target(pub(super) f64);

impl Target {
    /// The difficulties that have names, each with its chance in percent.
    pub const WORDS: [(&str, f64); 4] =
        [("easy", 97.0), ("fair", 85.0), ("hard", 65.0), ("deadly", 35.0)];

    pub(super) fn miss(self, chance: f64) -> f64 {
        (chance - self.0).abs()
    }

    /// Whether a chance is near enough, for all that its margin can tell.
    pub(super) fn is_met_by(self, chance: Estimate) -> bool {
        (chance.low - NEAR..=chance.high + NEAR).contains(&self.0)
    }

    pub(super) fn words(self) -> String {
        format!("{}%", (self.0 * 1e4).round() / 100.0)
    }
}

impl Default for Target {
    fn default() -> Self {
        Self(0.7)
    }
}

/// Reads `70`, `70%`, `0.7` or a word such as `hard`.
impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let word = Self::WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
        let percent = word.map(|&(_, percent)| percent).or_else(|| match text.strip_suffix('%') {
            Some(percent) => percent.trim().parse().ok(),
            None => text.parse().ok().map(|it: f64| if it < 1.0 { it * 100.0 } else { it }),
        });
        let why = "a target is a chance between 0 and 100%, or easy, fair, hard or deadly";
        let percent = percent.filter(|&percent| percent > 0.0 && percent < 100.0);
        percent.map(|percent| Self(percent / 100.0)).ok_or(Error::Refused(why.to_owned()))
    }
}
