//! How hard an encounter is, in a word.

use schemars::JsonSchema;
use serde::Serialize;

/// A word for the heroes' chance of winning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Difficulty {
    Easy,
    Fair,
    Hard,
    Deadly,
    Hopeless,
    /// More often than not, nobody wins.
    Stalemate,
}

impl Difficulty {
    pub fn of(heroes_win: f64, stalemate: f64) -> Self {
        match heroes_win {
            _ if stalemate > 0.5 => Self::Stalemate,
            0.95.. => Self::Easy,
            0.75.. => Self::Fair,
            0.5.. => Self::Hard,
            0.2.. => Self::Deadly,
            _ => Self::Hopeless,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Difficulty;
    use crate::studies::Target;

    #[test]
    fn an_encounter_that_is_balanced_to_a_word_is_called_by_it() {
        for (word, percent) in Target::WORDS {
            assert_eq!(format!("{:?}", Difficulty::of(percent / 100.0, 0.0)).to_lowercase(), word);
        }
    }
}
