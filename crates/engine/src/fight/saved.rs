//! A fight as it is stored: whole in a file, or record by record.

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::record::{FORMAT, Record};
use super::{Dice, Fight, Refused};
use crate::encounter::SetupCheck;
use crate::save::{Playable, Save};

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct SavedFight<'a, G: Save> {
    format: u32,
    game: Cow<'a, str>,
    seed: u64,
    #[serde(default)]
    dice: Dice,
    head: usize,
    journal: Cow<'a, [Record<G>]>,
}

pub(super) fn check_format(format: u32) -> Result<(), Refused> {
    if format == FORMAT {
        return Ok(());
    }
    Err(Refused(format!("it is in format {format}, and this Fracas reads format {FORMAT}")))
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T, Refused> {
    let damaged = |error| Refused(format!("it is not a whole saved fight: {error}"));
    serde_json::from_str(json).map_err(damaged)
}

/// The game of a saved fight, which says how to read the rest.
pub fn saved_game<Id: DeserializeOwned>(json: &str) -> Result<Id, Refused> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    #[derive(Deserialize)]
    struct Header<Id> {
        game: Id,
    }
    // Read first, so that a newer file is called newer, and not damaged.
    check_format(parse::<Version>(json)?.format)?;
    parse(json).map(|Header { game }| game)
}

impl<G: Playable> Fight<G> {
    /// The whole journal, as JSON, under the key of its game.
    pub fn save(&self, game: &str) -> String {
        let saved = SavedFight {
            format: FORMAT,
            game: game.into(),
            seed: self.seed,
            dice: self.dice.clone(),
            head: self.head,
            journal: Cow::Borrowed(&self.journal),
        };
        serde_json::to_string(&saved).expect("a journal has only text for keys") + "\n"
    }

    pub fn load(json: &str, check: &'static dyn SetupCheck) -> Result<Self, Refused> {
        let SavedFight { seed, dice, head, journal, .. } = parse(json)?;
        Ok(Self { dice, ..Self::reopen(seed, journal.into_owned(), head, check)? })
    }

    /// One record of the journal, as JSON.
    pub fn save_record(&self, index: usize) -> String {
        serde_json::to_string(&self.journal[index]).expect("a record has only text for keys")
    }

    /// Opens stored records with the first `head` of them in force.
    pub fn resume(
        seed: u64,
        records: &[String],
        head: usize,
        check: &'static dyn SetupCheck,
    ) -> Result<Self, Refused> {
        let journal = records.iter().map(|record| parse(record)).collect::<Result<_, _>>()?;
        Self::reopen(seed, journal, head, check)
    }
}
