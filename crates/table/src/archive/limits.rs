//! How much an archive may ask for. `docs/backups.md` lists these.

use std::hint::black_box;

use crate::campaigns::MAX_PICTURE_BYTES;
use crate::error::{Error, Result};

const MEGABYTE: u64 = 1 << 20;

/// Where an archive came from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Upload,
    /// It holds only what this table held, which must come back however large or odd it was.
    OwnBackup,
}

#[derive(Clone, Copy)]
pub(super) enum Limit {
    Bytes(u64),
    Count(u64, &'static str),
}

/// The archive as it is sent, and all its files unpacked.
pub(super) const WHOLE: Limit = Limit::Bytes(2000 * MEGABYTE);
pub(super) const FILES: Limit = Limit::Count(10_000, "files");
pub(super) const MANIFEST: Limit = Limit::Bytes(MEGABYTE);
pub(super) const PICTURE: Limit = Limit::Bytes(MAX_PICTURE_BYTES as u64);
/// Of all the tables together.
pub(super) const TEXT: Limit = Limit::Bytes(256 * MEGABYTE);
/// Of any but the fights' records, since a route may read all its rows at once.
pub(super) const TABLE: Limit = Limit::Bytes(64 * MEGABYTE);
pub(super) const ROWS: Limit = Limit::Count(1_000_000, "rows");
pub(super) const ROW: Limit = Limit::Bytes(16 * MEGABYTE);
pub(super) const COLUMNS: Limit = Limit::Count(100, "columns");
/// Of what is in memory all at once: the documents with the land, or one fight.
pub(super) const HELD: Limit = Limit::Bytes(32 * MEGABYTE);
pub(super) const HELD_VALUES: Limit = Limit::Count(1_500_000, "values");

/// A land is one row, with its journal and all its steps.
pub(super) fn row_values(table: &str) -> Limit {
    Limit::Count(if table == "travels" { 1_000_000 } else { 500_000 }, "values")
}

/// What an archive of this size may unpack to.
pub(super) fn unpacked_from(packed: u64) -> Limit {
    Limit::Bytes(32 * MEGABYTE + 100 * packed)
}

impl Origin {
    pub(super) fn most(self, limit: Limit) -> u64 {
        let (Limit::Bytes(most) | Limit::Count(most, _)) = limit;
        if self == Self::Upload { most } else { u64::MAX }
    }

    pub(super) fn allow(self, place: &str, amount: u64, limit: Limit) -> Result<()> {
        if amount <= self.most(limit) {
            return Ok(());
        }
        let limit = match limit {
            Limit::Bytes(most) => format!("{} MB", most / MEGABYTE),
            Limit::Count(most, what) => format!("{most} {what}"),
        };
        Err(Error::too_large(format!(
            "This campaign file holds too much: the limit for {place} is {limit}."
        )))
    }
}

/// To run out of memory would end the program, so this asks first. Of so many values in all, those
/// of the largest row are copied several times as it is checked.
pub(super) fn require_memory(place: &str, values: u64, largest_row: u64) -> Result<()> {
    const BYTES_TO_A_VALUE: u64 = 150;
    const COPIES: u64 = 4;
    let bytes = usize::try_from((values + COPIES * largest_row) * BYTES_TO_A_VALUE);
    let room = black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes.unwrap_or(usize::MAX));
    let lack = |_| format!("This campaign file needs more memory than there is, for {place}.");
    room.map_err(lack).map_err(Error::too_large)
}

/// About how many values JSON has, found without building them, since each takes far more memory
/// than its text. A list or an object counts as the four that it makes room for.
pub(super) fn values_in(json: &[u8]) -> u64 {
    let (mut values, mut is_quoted, mut at) = (0, false, 0);
    while at < json.len() {
        match json[at] {
            b'"' => is_quoted = !is_quoted,
            b'\\' => at += 1,
            b',' if !is_quoted => values += 1,
            b'[' | b'{' if !is_quoted => values += 4,
            _ => {}
        }
        at += 1;
    }
    values
}
