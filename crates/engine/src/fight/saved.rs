//! A fight as it is stored: whole in a file, or record by record.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeOwned, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::delta::{Delta, Revision};
use super::journal::Journal;
use super::record::{FORMAT, Record};
use super::snapshot::SnapshotOf;
use super::{Dice, Fight, Refused};
use crate::encounter::{SetupCheck, SetupOf};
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
    journal: Cow<'a, Journal<G>>,
}

fn check_format(format: u32) -> Result<(), Refused> {
    if (1..=FORMAT).contains(&format) {
        return Ok(());
    }
    Err(Refused(format!("it is in format {format}, and this Fracas reads formats 1 to {FORMAT}")))
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T, Refused> {
    let damaged =
        |error| Refused(format!("it is not a whole saved fight: {}", crate::reworded(error)));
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

/// Brings each record up to date as it is read, so that format 1's snapshots are never all in
/// memory at once.
struct Reader<G: Save> {
    journal: Journal<G>,
    /// The last of each that a record of format 1 had.
    snapshot: Option<Box<SnapshotOf<G>>>,
    setup: Option<Box<SetupOf<G>>>,
}

impl<G: Save> Reader<G> {
    fn new() -> Self {
        Self { journal: Journal::new(), snapshot: None, setup: None }
    }

    fn read(&mut self, mut record: Record<G>) -> Result<(), Refused> {
        check_format(record.format)?;
        if std::mem::replace(&mut record.format, FORMAT) == FORMAT {
            self.journal.push(record);
            return Ok(());
        }
        if let Some(new) = record.setup.take() {
            match self.setup.replace(new.clone()) {
                Some(old) => record.revision = Some(Box::new(Revision::between(&old, &new))),
                None => record.setup = Some(new),
            }
        }
        let missing = || format!("record {} has no snapshot", self.journal.records().len());
        let new = record.snapshot.take().ok_or_else(missing).map_err(Refused)?;
        let delta = Delta::between(self.snapshot.as_deref().unwrap_or(&new), &new);
        self.journal.write(record, delta, &new);
        self.snapshot = Some(new);
        Ok(())
    }
}

impl<'de, G: Save> Visitor<'de> for Reader<G> {
    type Value = Journal<G>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of records")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut records: A) -> Result<Journal<G>, A::Error> {
        while let Some(record) = records.next_element()? {
            self.read(record).map_err(de::Error::custom)?;
        }
        Ok(self.journal)
    }
}

impl<'de, G: Save> Deserialize<'de> for Journal<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Reader::new())
    }
}

impl<G: Save> Serialize for Journal<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.records().iter().map(|record| &**record))
    }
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
        let record = &*self.journal.records()[index];
        serde_json::to_string(record).expect("a record has only text for keys")
    }

    /// Opens stored records with the first `head` of them in force.
    pub fn resume(
        seed: u64,
        records: &[String],
        head: usize,
        check: &'static dyn SetupCheck,
    ) -> Result<Self, Refused> {
        let mut reader = Reader::new();
        records.iter().try_for_each(|record| reader.read(parse(record)?))?;
        Self::reopen(seed, reader.journal, head, check)
    }
}
