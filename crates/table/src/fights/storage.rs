//! Fights on disk. A change writes only the records that it added.

use std::collections::HashMap;

use fracas_campaign::{Seating, StandingOrders};
use fracas_engine::fight::Audience;
use fracas_engine::view::Prompt;
use fracas_files::resume_fight;
use fracas_games::GameId;
use rusqlite::{Connection, OptionalExtension, params};
use serde::Serialize;

use super::open_fight::{OpenFight, widest_audience};
use crate::access::Seat;
use crate::error::{Error, Result};
use crate::store::{Id, campaigns, json};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "FightSummary"))]
pub(super) struct Summary {
    id: Id,
    name: String,
    round: u32,
    over: bool,
    /// It has yet to be written on the sheets, which no replay ever is.
    unfinished: bool,
}

pub(super) fn missing() -> Error {
    Error::missing("There is no such fight in this campaign.")
}

/// Newest first. Replays are the GM's alone.
pub(super) fn list(db: &Connection, seat: &Seat) -> Result<Vec<Summary>> {
    let mut query = db.prepare_cached(
        "SELECT id, name, round, over, (seating ->> 'finished' OR seating ->> 'replay') IS NOT TRUE
         FROM fights
         WHERE campaign = ? AND NOT deleted AND (? OR NOT seating ->> 'replay') ORDER BY id DESC",
    )?;
    let fights = query.query_map(params![seat.campaign.id, seat.is_gm()], |row| {
        let (id, name, round, over, unfinished) = row.try_into()?;
        Ok(Summary { id, name, round, over, unfinished })
    })?;
    Ok(fights.collect::<Result<_, _>>()?)
}

/// The orders in the campaign's last fight, which the next one starts with.
pub(super) fn usual_orders(db: &Connection, campaign: Id) -> Result<StandingOrders> {
    let last = "SELECT seating FROM fights WHERE campaign = ? AND NOT seating ->> 'replay'
                ORDER BY id DESC";
    let seating: Option<Seating> = db.query_row(last, [campaign], |row| json(row, 0)).optional()?;
    Ok(seating.unwrap_or_default().orders_carried_over())
}

pub(super) fn add(db: &Connection, campaign: Id, open: &OpenFight) -> Result<Id> {
    db.execute(
        "INSERT INTO fights (campaign, name, seed, head, version, seating, round, over)
         VALUES (?, ?, ?, 0, 0, '{}', 0, 0)",
        params![campaign, open.fight.encounter().name(), open.fight.seed().cast_signed()],
    )?;
    let id = db.last_insert_rowid();
    save(db, id, open, Some(0)).map(|()| id)
}

/// With `from`, the journal is new from that record on.
pub(super) fn save(db: &Connection, id: Id, open: &OpenFight, from: Option<usize>) -> Result<()> {
    let OpenFight { fight, seating, version, players_version, .. } = open;
    if let Some(from) = from {
        db.prepare_cached("DELETE FROM records WHERE fight = ? AND position >= ?")?
            .execute([id, from as i64])?;
        let mut insert = db.prepare_cached("INSERT INTO records VALUES (?, ?, ?)")?;
        for position in from..fight.records() {
            insert.execute(params![id, position as i64, fight.save_record(position)])?;
        }
    }
    let over = seating.replay || matches!(fight.prompt(), Prompt::Over { .. });
    let (head, seating) = (fight.head() as i64, serde_json::to_string(seating)?);
    db.prepare_cached(
        "UPDATE fights SET head = ?, version = ?, players_version = ?, seating = ?, round = ?, over = ?
         WHERE id = ?",
    )?
    .execute(params![head, version, players_version, seating, fight.round(), over, id])?;
    Ok(())
}

pub(super) fn acknowledge(db: &Connection, id: Id, receipt: &str, version: u32) -> Result<()> {
    let mut insert = db.prepare_cached("INSERT INTO receipts VALUES (?, ?, ?)")?;
    insert.execute(params![id, receipt, version])?;
    Ok(())
}

/// Gives the widest audience that knows of the fight.
pub(super) fn set_deleted(
    db: &Connection,
    (campaign, id): (Id, Id),
    deleted: bool,
) -> Result<Audience> {
    let update = "UPDATE fights SET deleted = ? WHERE campaign = ? AND id = ? RETURNING seating";
    let found = db.query_row(update, params![deleted, campaign, id], |row| json(row, 0));
    Ok(widest_audience(&found.optional()?.ok_or_else(missing)?))
}

/// A fight as it was read. Parsing waits for `open`, so as not to hold up other readers.
pub(super) struct Stored {
    game: GameId,
    seed: i64,
    head: u32,
    version: u32,
    players_version: u32,
    seating: Seating,
    records: Vec<String>,
    receipts: HashMap<String, u32>,
}

pub(super) fn get(db: &Connection, (campaign, id): (Id, Id)) -> Result<Stored> {
    let found = db.query_row(
        "SELECT seed, head, version, players_version, seating FROM fights
         WHERE campaign = ? AND id = ? AND NOT deleted",
        [campaign, id],
        |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?, json(row, 4)?)),
    );
    let (seed, head, version, players_version, seating) = found.optional()?.ok_or_else(missing)?;
    let mut records = db.prepare("SELECT record FROM records WHERE fight = ? ORDER BY position")?;
    let records = records.query_map([id], |row| row.get(0))?.collect::<Result<_, _>>()?;
    let mut receipts = db.prepare("SELECT command, version FROM receipts WHERE fight = ?")?;
    let receipts = receipts.query_map([id], |row| row.try_into())?.collect::<Result<_, _>>()?;
    let game = campaigns::get(db, campaign)?.game;
    Ok(Stored { game, seed, head, version, players_version, seating, records, receipts })
}

impl Stored {
    pub(super) fn open(self) -> Result<OpenFight> {
        let fight =
            resume_fight(self.game, self.seed.cast_unsigned(), &self.records, self.head as usize);
        let mut open = OpenFight::new(fight.map_err(Error::internal)?, self.seating);
        open.resume_at(self.version, self.players_version);
        open.receipts = self.receipts;
        Ok(open)
    }
}
