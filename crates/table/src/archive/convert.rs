//! Making an archive's rows into this database's: each value is checked, and each id renumbered.

use std::collections::HashSet;

use fracas_campaign::{
    Body, Kind, Picture, Placement, Reference, Renumber, Seating, Staging, Travel, checked_name,
};
use fracas_files::spec::HouseRules;
use rusqlite::{Connection, Row};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::format::{Cell, damaged, table_path};
use super::ids::Ids;
use super::limits::Origin;
use super::tables::{Holds, Json, Table};
use crate::campaigns::{picture_key, placed_picture};
use crate::error::Result;
use crate::store::campaigns::CampaignRow;
use crate::store::{Id, messages, variant};
use crate::tray;

/// Far more than play reaches, and far from overflowing.
const MAX_COUNT: i64 = 2_000_000_000;

/// The end of the year 9999.
const MAX_TIME: i64 = 253_402_300_799;
/// Of a message, a roll or a call. Every page reads dozens of them at once.
const MAX_SHORT_BYTES: usize = 256 << 10;

/// What is wrong with a value, wherever it is.
type Flaw = Box<dyn std::error::Error>;

pub(super) struct Converter<'a> {
    from: &'a Connection,
    campaign: &'a CampaignRow,
    origin: Origin,
    pictures: HashSet<String>,
    pub(super) ids: Ids,
}

impl<'a> Converter<'a> {
    pub(super) fn new(
        (from, campaign): (&'a Connection, &'a CampaignRow),
        origin: Origin,
        to: &Connection,
    ) -> Result<Self> {
        let mut keys = from.prepare("SELECT key FROM pictures")?;
        let pictures = keys.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        Ok(Self { from, campaign, origin, pictures, ids: Ids::new(from, to)? })
    }

    /// `visit` is given each row as it was, and the new value of each column that is not skipped.
    /// That of a picture's bytes is null.
    pub(super) fn each_row(
        &mut self,
        table: &Table,
        mut visit: impl FnMut(&Row<'_>, Vec<Cell>) -> Result<()>,
    ) -> Result<()> {
        let mut select = self.from.prepare(&table.select(&table.columns_but(&[Holds::Skipped])))?;
        let (mut rows, mut number) = (select.query([self.campaign.id])?, 0);
        while let Some(row) = rows.next()? {
            number += 1;
            let columns = table.columns.iter().filter(|(_, holds)| *holds != Holds::Skipped);
            let cells = columns.enumerate().map(|(at, &(name, holds))| {
                let place = || format!("`{name}` in line {number} of {}", table_path(table.name));
                self.cell(row, at, holds).map_err(|why| damaged(place(), why))
            });
            visit(row, cells.collect::<Result<_>>()?)?;
        }
        Ok(())
    }

    fn cell(&mut self, row: &Row<'_>, at: usize, holds: Holds) -> Result<Cell, Flaw> {
        let text = || row.get_ref(at)?.as_str().map_err(Flaw::from);
        let within = |most| match row.get(at)? {
            number if (0..=most).contains(&number) => Ok(Cell::Number(number)),
            _ => Err(Flaw::from(format!("it must be from 0 to {most}"))),
        };
        let or_null = |id: Option<Id>| id.map_or(Cell::Null, Cell::Number);
        Ok(match holds {
            // A secret was made afresh when the row was unpacked.
            Holds::Plain | Holds::Secret => row.get(at)?,
            Holds::Count => within(MAX_COUNT)?,
            Holds::Flag => within(1)?,
            Holds::Time => within(MAX_TIME)?,
            Holds::Text(most) => match row.get::<_, Option<String>>(at)? {
                Some(text) if self.origin == Origin::Upload && text.chars().count() > most => {
                    return Err(format!("it has more than {most} characters").into());
                }
                text => text.map_or(Cell::Null, Cell::Text),
            },
            Holds::Name => Cell::Text(checked_name(text()?)?.to_owned()),
            Holds::IdOf(table) => {
                or_null(row.get::<_, Option<Id>>(at)?.map(|id| self.ids.of(table, id)))
            }
            Holds::Person => {
                let new = |id| if id == 0 { 0 } else { self.ids.of("players", id) };
                or_null(row.get::<_, Option<Id>>(at)?.map(new))
            }
            Holds::Json(json) => Cell::Text(self.json(row, json, text()?)?),
            Holds::PictureKey => {
                let key: Option<String> = row.get(at)?;
                key.iter().try_for_each(|key| self.require_picture(key))?;
                key.map_or(Cell::Null, Cell::Text)
            }
            Holds::PictureBytes | Holds::Skipped => Cell::Null,
        })
    }

    /// It is written afresh from its type, so that SQL reads in it what was checked here.
    fn json(&mut self, row: &Row<'_>, json: Json, text: &str) -> Result<String, Flaw> {
        match json {
            Json::Message | Json::Roll | Json::Call
                if self.origin == Origin::Upload && text.len() > MAX_SHORT_BYTES =>
            {
                Err(format!("it has more than {} KB", MAX_SHORT_BYTES >> 10).into())
            }
            Json::Rules => rewritten(text, |_: &mut HouseRules| Ok(())),
            Json::Message => rewritten(text, |_: &mut messages::Body| Ok(())),
            Json::Body => self.body(variant(row, row.as_ref().column_index("kind")?)?, text),
            // This stands for no staging, which is not the same as an empty one.
            Json::Staging if text == "{}" => Ok(text.to_owned()),
            Json::Staging => rewritten(text, |staging: &mut Staging| {
                staging.renumber(&mut self.ids);
                staging.picture.iter().try_for_each(|it| self.require_picture(&it.key))
            }),
            Json::Seating => rewritten(text, |seating: &mut Seating| {
                seating.renumber(&mut self.ids);
                seating.picture = seating.picture.take().map(|it| self.moved(it)).transpose()?;
                Ok(())
            }),
            Json::Travel => rewritten(text, |travel: &mut Travel| {
                travel.renumber(&mut self.ids);
                Ok(())
            }),
            Json::Call => Ok(tray::renumbered_call(text, &mut |it, id| self.ids.of(it, id))?),
            Json::Roll => Ok(tray::renumbered_roll(text, &mut |it, id| self.ids.of(it, id))?),
        }
    }

    fn body(&mut self, kind: Kind, text: &str) -> Result<String, Flaw> {
        let (game, reader) = (self.campaign.game, || serde_json::Deserializer::from_str(text));
        Body::check_stored(game, kind, &mut reader())?;
        let body = Body::<Reference>::deserialize(kind, &mut reader())?;
        Ok(serde_json::to_string(&body.renumbered(game, &mut self.ids))?)
    }

    /// Its address is made anew, so it can only ever be that of one of the campaign's pictures.
    fn moved(&mut self, Picture { url, x, y, width }: Picture) -> Result<Picture, Flaw> {
        let key = picture_key(&url);
        let (old, placement) = (self.campaign.id, Placement { key, x, y, width });
        if placed_picture(old, placement.clone()).url != url {
            return Err("its picture is not one of this campaign's".into());
        }
        self.require_picture(&placement.key)?;
        Ok(placed_picture(self.ids.of("campaigns", old), placement))
    }

    fn require_picture(&self, key: &str) -> Result<(), Flaw> {
        let is_key = key.len() == 32 && key.bytes().all(|it| it.is_ascii_hexdigit());
        match is_key && self.pictures.contains(key) || self.origin == Origin::OwnBackup {
            true => Ok(()),
            false => Err("its picture is not one of this campaign's".into()),
        }
    }
}

fn rewritten<T: Serialize + DeserializeOwned>(
    text: &str,
    change: impl FnOnce(&mut T) -> Result<(), Flaw>,
) -> Result<String, Flaw> {
    let mut value = serde_json::from_str(text)?;
    change(&mut value)?;
    Ok(serde_json::to_string(&value)?)
}
