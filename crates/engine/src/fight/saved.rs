//! A fight as a file.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::record::{FORMAT, Record};
use super::{Dice, Fight, Refused};
use crate::games::GameId;

#[derive(Serialize, Deserialize)]
struct Saved<'a> {
    format: u32,
    game: GameId,
    seed: u64,
    #[serde(default)]
    dice: Dice,
    head: usize,
    journal: Cow<'a, [Record]>,
}

/// Read first, so that a newer file is called newer, and not damaged.
#[derive(Deserialize)]
struct Version {
    format: u32,
}

pub(super) fn check_format(format: u32) -> Result<(), Refused> {
    if format == FORMAT {
        return Ok(());
    }
    Err(Refused(format!("it is in format {format}, and this Fracas reads format {FORMAT}")))
}

impl Fight {
    /// The whole journal, as JSON.
    pub fn save(&self) -> String {
        let saved = Saved {
            format: FORMAT,
            game: self.encounter.game(),
            seed: self.seed,
            dice: self.dice.clone(),
            head: self.head,
            journal: Cow::Borrowed(&self.journal),
        };
        serde_json::to_string(&saved).expect("a journal has only text for keys") + "\n"
    }

    pub fn load(json: &str) -> Result<Self, Refused> {
        let damaged = |error| Refused(format!("it is not a whole saved fight: {error}"));
        check_format(serde_json::from_str::<Version>(json).map_err(damaged)?.format)?;
        let Saved { game, seed, dice, head, journal, .. } =
            serde_json::from_str(json).map_err(damaged)?;
        Ok(Self { dice, ..Self::resume(game, seed, journal.into_owned(), head)? })
    }
}
