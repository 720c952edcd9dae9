//! Preparing: campaigns, and all that is in them.

mod bestiary;
mod catalogue;
mod chance;
mod characters;
mod documents;
mod encounters;
mod intake;
mod keeping;
mod layout;
mod muster;
mod pictures;
mod sheet;
mod transfer;
mod whole;

use axum::Router;
use fracas_rules::characters::Refusal;
use fracas_rules::files::{Problem, Problems};
use serde_json::Value;

pub(crate) use self::catalogue::library;
pub(crate) use self::intake::add_samples;
pub(crate) use self::keeping::add_another;
pub(crate) use self::muster::{encounter_document, muster, recruit};
pub(crate) use self::pictures::Picture;
pub(crate) use self::transfer::subject;
use crate::app::App;
use crate::error::{Error, Result};
use crate::store::Keys;

const MOST_NAME_LETTERS: usize = 100;

pub(crate) fn routes() -> Router<App> {
    let within = Router::new()
        .merge(bestiary::routes())
        .merge(characters::routes())
        .merge(documents::routes())
        .merge(encounters::routes())
        .merge(pictures::routes());
    whole::routes().merge(transfer::routes()).nest("/api/campaigns/{campaign}", within)
}

/// The name of a campaign, a player or a document, trimmed.
pub(crate) fn checked_name(name: &str) -> Result<&str> {
    match name.trim() {
        "" => Err(Error::bad("That needs a name.")),
        name if name.chars().count() > MOST_NAME_LETTERS => {
            Err(Error::bad(format!("A name has {MOST_NAME_LETTERS} letters at most.")))
        }
        name if name.contains(char::is_control) => Err(Error::bad("A name is one line of text.")),
        name => Ok(name),
    }
}

/// A table's keys, and none for anything else.
fn keys(table: Value) -> Keys {
    match table {
        Value::Object(keys) => keys,
        _ => Keys::new(),
    }
}

/// The items of the list under a key, and none if there is no such list.
fn listed<'a>(table: &'a Keys, key: &str) -> &'a [Value] {
    table.get(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

/// Without its path, which is into a file that the user never sees.
fn sentence(problem: &Problem) -> String {
    match problem.mend.as_str() {
        "" => problem.message.clone(),
        mend => format!("{}: {mend}", problem.message),
    }
}

impl From<Problems> for Error {
    fn from(problems: Problems) -> Self {
        Self::invalid(problems.iter())
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::invalid([refusal])
    }
}
