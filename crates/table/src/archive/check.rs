//! Whether an archive from elsewhere holds a campaign that can be played.

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fracas_campaign::{Aftermath, Seating};
use fracas_engine::fight::Audience;
use fracas_files::resume_fight;
use rusqlite::{Connection, Params};

use super::convert::Converter;
use super::format::{damaged, picture_path, table_path};
use super::limits::{self, Limit, Origin, values_in};
use super::tables::{MOST_ROWS, TABLES};
use super::unpack::Unpacked;
use crate::campaigns::picture_type;
use crate::error::Result;
use crate::store::{Id, campaigns, json};

pub(super) fn checked(file: File) -> Result<Unpacked> {
    let mut unpacked = Unpacked::from_file(file, Origin::Upload)?;
    // The rules trust what is stored, so a fault that the checks do not foresee stops here.
    let checking = catch_unwind(AssertUnwindSafe(|| check(&mut unpacked)));
    checking.unwrap_or_else(|_| Err(damaged("its contents", "the rules cannot read them")))?;
    Ok(unpacked)
}

fn check(Unpacked { db, campaign, container }: &mut Unpacked) -> Result<()> {
    for (table, most) in MOST_ROWS {
        let rows: u32 =
            db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0))?;
        Origin::Upload.allow(&table_path(table), rows.into(), Limit::Count(most as u64, "rows"))?;
    }
    let documents = "SELECT body || staging FROM documents UNION ALL SELECT body FROM travels";
    require_room(db, "its documents and land", documents, [])?;
    // A trial run, so that a flaw is found before the table is kept waiting.
    let mut converter = Converter::new((db, campaign), Origin::Upload, db)?;
    TABLES.iter().try_for_each(|table| converter.each_row(table, |_, _| Ok(())))?;
    drop(converter);

    let loaded = campaigns::load(db, campaign).map_err(|why| damaged("its documents", why))?;
    loaded.require_sound().map_err(|why| damaged("its contents", why))?;
    drop(loaded);

    let mut pictures = db.prepare("SELECT key, media_type FROM pictures")?;
    for picture in pictures.query_map([], |row| <(String, String)>::try_from(row))? {
        let (key, stated) = picture?;
        let path = picture_path(&key, &stated)?;
        let found = picture_type(&container.picture(&key, &stated)?);
        if found.map_err(|why| damaged(&path, why))? != stated {
            return Err(damaged(path, "it is another kind of picture than it says"));
        }
    }

    let mut fights = db.prepare("SELECT id, name, seed, head, seating FROM fights")?;
    let mut fights = fights.query([])?;
    while let Some(row) = fights.next()? {
        let (id, name, seed): (Id, String, i64) = (row.get(0)?, row.get(1)?, row.get(2)?);
        let (head, seating): (u32, Seating) = (row.get(3)?, json(row, 4)?);
        let place = format!("the fight {}", name.chars().take(100).collect::<String>());
        let records = records(db, id, &place)?;
        let fight = resume_fight(campaign.game, seed.cast_unsigned(), &records, head as usize);
        let fight = fight.map_err(|why| damaged(&place, format!("it cannot be opened: {why}")))?;
        for audience in [Audience::Gm, Audience::Players] {
            fight.view(audience);
        }
        Aftermath::of(&fight, &seating);
    }
    Ok(())
}

fn records(db: &Connection, fight: Id, place: &str) -> Result<Vec<String>> {
    require_room(db, place, "SELECT record FROM records WHERE fight = ?", [fight])?;
    let select = "SELECT position, record FROM records WHERE fight = ? ORDER BY position";
    let mut select = db.prepare_cached(select)?;
    let rows = select.query_map([fight], |row| <(Id, String)>::try_from(row))?;
    let in_order = (0..).zip(rows).map(|(expected, row)| match row? {
        (position, record) if position == expected => Ok(record),
        _ => Err(damaged(place, format!("record {expected} is missing"))),
    });
    in_order.collect()
}

/// For texts that are read into memory together.
fn require_room(db: &Connection, place: &str, select: &str, values: impl Params) -> Result<()> {
    let mut select = db.prepare_cached(select)?;
    let (mut bytes, mut count, mut largest) = (0, 0, 0);
    for text in select.query_map(values, |row| row.get::<_, String>(0))? {
        let text = text?;
        let values = values_in(text.as_bytes());
        (bytes, count, largest) = (bytes + text.len() as u64, count + values, largest.max(values));
        Origin::Upload.allow(place, bytes, limits::HELD)?;
        Origin::Upload.allow(place, count, limits::HELD_VALUES)?;
    }
    limits::require_memory(place, count, largest)
}
