//! The rolls that a campaign has seen.

use fracas_dice::{DiceMarks, Faces, Roll};
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};

use crate::access::Seat;
use crate::error::Result;
use crate::request_id::RequestId;
use crate::store::{Id, json};

/// How many the tray shows.
const RECENT: u32 = 40;

/// A roll, as it is stored.
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(super) struct Rolled {
    pub(super) who: String,
    pub(super) label: String,
    pub(super) by_hand: bool,
    /// For an expression.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) roll: Option<Roll>,
    /// For a stat: all its dice that can succeed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) pool: Option<Faces>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) character: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) call: Option<Id>,
    /// What it meant for the call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) outcome: Option<String>,
    /// The same dice as `pool`, if a thing added its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) apart: Option<Apart>,
    /// What it did to that thing, in a sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) wore: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "FacesApart"))]
pub(super) struct Apart {
    pub(super) dice: Faces,
    /// The thing's name, and its dice.
    pub(super) name: String,
    pub(super) item: Faces,
}

impl Rolled {
    pub(super) fn new(who: &str, label: String) -> Self {
        Self { who: who.to_owned(), label, ..Self::default() }
    }

    pub(super) fn successes(&self) -> u32 {
        self.pool.as_ref().map_or(0, |faces| faces.successes)
    }
}

/// A roll, as it is shown.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct RollView {
    #[serde(flatten)]
    rolled: Rolled,
    /// For its `pool`.
    #[serde(skip_serializing_if = "Option::is_none")]
    marks: Option<DiceMarks>,
    /// For the `item` of its `apart`.
    #[serde(skip_serializing_if = "Option::is_none")]
    item_marks: Option<DiceMarks>,
}

impl From<Rolled> for RollView {
    fn from(rolled: Rolled) -> Self {
        let item_marks = rolled.apart.as_ref().map(|apart| apart.item.marks());
        Self { marks: rolled.pool.as_ref().map(Faces::marks), item_marks, rolled }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct RollEntry {
    id: Id,
    /// Only the GM and whoever rolled it see it.
    secret: bool,
    #[serde(flatten)]
    rolled: RollView,
}

impl RollEntry {
    pub(super) fn wore_something(&self) -> bool {
        self.rolled.rolled.wore.is_some()
    }
}

/// Whether the player `?2` may see a roll, or with no player the GM.
const VISIBLE: &str = "(NOT secret OR ?2 IS NULL OR player IS ?2)";
const SELECT: &str = "SELECT id, secret, body FROM rolls WHERE campaign = ?1";

fn read(row: &Row<'_>) -> rusqlite::Result<RollEntry> {
    Ok(RollEntry { id: row.get(0)?, secret: row.get(1)?, rolled: json::<Rolled>(row, 2)?.into() })
}

fn player(seat: &Seat) -> Option<Id> {
    seat.player().map(|player| player.id)
}

/// A sender's id for a roll, kept apart from anyone else's.
fn signed(seat: &Seat, id: Option<&RequestId>) -> Option<String> {
    id.map(|id| format!("{} {}", player(seat).unwrap_or(0), id.as_str()))
}

/// Newest first.
pub(super) fn recent(db: &Connection, seat: &Seat) -> Result<Vec<RollEntry>> {
    let mut query =
        db.prepare_cached(&format!("{SELECT} AND {VISIBLE} ORDER BY id DESC LIMIT ?3"))?;
    let entries = query.query_map(params![seat.campaign.id, player(seat), RECENT], read)?;
    Ok(entries.collect::<Result<_, _>>()?)
}

pub(super) fn find(
    db: &Connection,
    seat: &Seat,
    receipt: Option<&RequestId>,
) -> Result<Option<RollEntry>> {
    let mut query = db.prepare_cached(&format!("{SELECT} AND receipt = ?2"))?;
    let values = params![seat.campaign.id, signed(seat, receipt)];
    Ok(query.query_row(values, read).optional()?)
}

/// A roll that was made for a call.
pub(super) struct Attempt {
    pub(super) rolled: Rolled,
    pub(super) secret: bool,
    /// Whether the one who asks may see how it fell.
    pub(super) visible: bool,
}

/// Oldest first.
pub(super) fn attempts(db: &Connection, seat: &Seat, call: Id) -> Result<Vec<Attempt>> {
    let mut query = db.prepare_cached(&format!(
        "SELECT body, secret, {VISIBLE} FROM rolls WHERE call = ?1 ORDER BY id"
    ))?;
    let attempts = query.query_map(params![call, player(seat)], |row| {
        Ok(Attempt { rolled: json(row, 0)?, secret: row.get(1)?, visible: row.get(2)? })
    })?;
    Ok(attempts.collect::<Result<_, _>>()?)
}

pub(super) fn add(
    db: &Connection,
    seat: &Seat,
    receipt: Option<&RequestId>,
    secret: bool,
    rolled: Rolled,
) -> Result<RollEntry> {
    let (receipt, body) = (signed(seat, receipt), serde_json::to_string(&rolled)?);
    db.execute(
        "INSERT INTO rolls (campaign, receipt, player, secret, call, body) VALUES (?,?,?,?,?,?)",
        params![seat.campaign.id, receipt, player(seat), secret, rolled.call, body],
    )?;
    Ok(RollEntry { id: db.last_insert_rowid(), secret, rolled: rolled.into() })
}
