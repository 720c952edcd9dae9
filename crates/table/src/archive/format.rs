//! What the files in an archive are called, and what they hold. `docs/backups.md` describes them.

use std::collections::BTreeMap;

use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{ToSql, types};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::store::scratch;

pub(super) const MANIFEST: &str = "fracas.json";
/// Of the layout. A change to the database does not raise it.
const FORMAT: u64 = 1;
/// That of the first Fracas that wrote archives.
const FIRST_DATABASE: usize = 7;

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    format: u64,
    /// The version of the database whose rows these are.
    pub(super) database: usize,
    /// How many each table has, so that one that has gone missing is noticed.
    pub(super) rows: BTreeMap<String, u64>,
}

impl Manifest {
    pub(super) fn new(rows: BTreeMap<String, u64>) -> Self {
        Self { format: FORMAT, database: scratch::VERSION, rows }
    }

    pub(super) fn read(text: &[u8]) -> Result<Self> {
        /// A later format may have changed all else.
        #[derive(Deserialize)]
        struct Versioned {
            format: u64,
        }
        let unreadable = |why| damaged(MANIFEST, why);
        let Versioned { format } = serde_json::from_slice(text).map_err(unreadable)?;
        refuse_newer("format", format, FORMAT)?;
        let manifest: Self = serde_json::from_slice(text).map_err(unreadable)?;
        refuse_newer("data version", manifest.database as u64, scratch::VERSION as u64)?;
        if format == 0 || manifest.database < FIRST_DATABASE {
            return Err(damaged(MANIFEST, "no Fracas has written that version"));
        }
        Ok(manifest)
    }
}

fn refuse_newer(what: &str, found: u64, known: u64) -> Result<()> {
    if found <= known {
        return Ok(());
    }
    Err(Error::bad(format!(
        "This file was made by a newer Fracas ({what} {found}, and this one knows up to {known}): \
         upgrade Fracas to open it."
    )))
}

/// The place and the cause may quote the file, and so be of any length.
pub(super) fn damaged(place: impl ToString, why: impl ToString) -> Error {
    let clipped = |text: String| text.chars().take(300).collect::<String>();
    let [place, why] = [place.to_string(), why.to_string()].map(clipped);
    Error::bad(format!("This campaign file is damaged, at {place}: {}.", why.trim_end_matches('.')))
}

/// It has a line for each row, which is a JSON object of [`Cell`]s.
pub(super) fn table_path(table: &str) -> String {
    format!("tables/{table}.jsonl")
}

pub(super) fn picture_path(key: &str, media_type: &str) -> Result<String> {
    match media_type.strip_prefix("image/") {
        Some(ending @ ("png" | "jpeg" | "gif" | "webp")) => Ok(format!("pictures/{key}.{ending}")),
        _ => Err(damaged(format!("picture {key}"), "it is not a PNG, JPEG, WebP or GIF")),
    }
}

/// A column's value. JSON in a column stays text, just as it is stored.
#[derive(Hash, Serialize, Deserialize)]
#[serde(untagged, expecting = "a value must be text, a whole number or null")]
pub(super) enum Cell {
    Null,
    Number(i64),
    Text(String),
}

impl types::FromSql for Cell {
    fn column_result(value: ValueRef<'_>) -> types::FromSqlResult<Self> {
        match value {
            ValueRef::Null => Ok(Self::Null),
            ValueRef::Integer(number) => Ok(Self::Number(number)),
            ValueRef::Text(_) => Ok(Self::Text(value.as_str()?.to_owned())),
            ValueRef::Real(_) | ValueRef::Blob(_) => Err(types::FromSqlError::InvalidType),
        }
    }
}

impl ToSql for Cell {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        match self {
            Self::Null => types::Null.to_sql(),
            Self::Number(number) => number.to_sql(),
            Self::Text(text) => text.to_sql(),
        }
    }
}
