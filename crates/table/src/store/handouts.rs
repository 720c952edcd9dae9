//! Handouts, and who has been shown each.

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::messages::{self, Body, GM};
use super::players::Player;
use super::{Id, json, pictures};
use crate::error::{Error, Result};

pub(crate) const MAX_CHARACTERS: usize = 20_000;
/// In a campaign and its bin.
pub(crate) const MAX_HANDOUTS: usize = 500;

#[derive(Default)]
pub(crate) struct Handout {
    pub(crate) id: Id,
    pub(crate) title: String,
    pub(crate) text: String,
    /// Its key.
    pub(crate) picture: Option<String>,
    pub(crate) revision: i64,
    pub(crate) deleted: bool,
    pub(crate) everyone: bool,
    /// The players who may read it, if it is not for everyone.
    pub(crate) readers: Vec<Id>,
}

const SELECT: &str = "SELECT id, title, text, picture, revision, deleted, everyone,
    (SELECT json_group_array(player) FROM handout_readers WHERE handout = id)
    FROM handouts WHERE campaign = ?";

fn read(row: &Row<'_>) -> rusqlite::Result<Handout> {
    Ok(Handout {
        id: row.get(0)?,
        title: row.get(1)?,
        text: row.get(2)?,
        picture: row.get(3)?,
        revision: row.get(4)?,
        deleted: row.get(5)?,
        everyone: row.get(6)?,
        readers: json(row, 7)?,
    })
}

impl Handout {
    pub(crate) fn is_shown_to(&self, player: Id) -> bool {
        !self.deleted && (self.everyone || self.readers.contains(&player))
    }
}

/// Newest first, those in the bin too.
pub(crate) fn all(db: &Connection, campaign: Id) -> Result<Vec<Handout>> {
    let mut query = db.prepare_cached(&format!("{SELECT} ORDER BY id DESC"))?;
    Ok(query.query_map([campaign], read)?.collect::<Result<_, _>>()?)
}

pub(crate) fn get(db: &Connection, campaign: Id, id: Id) -> Result<Handout> {
    let found = db.query_row(&format!("{SELECT} AND id = ?"), [campaign, id], read).optional()?;
    found.ok_or(Error::missing("There is no such handout."))
}

/// Gives its id. It is shown to nobody.
pub(crate) fn add(db: &Connection, campaign: Id, handout: Handout) -> Result<Id> {
    let count = "SELECT count(*) FROM handouts WHERE campaign = ?";
    if db.query_row(count, [campaign], |row| row.get::<_, u32>(0))? as usize >= MAX_HANDOUTS {
        let mend = "Delete some, and empty the bin.";
        return Err(Error::conflict(format!(
            "A campaign has up to {MAX_HANDOUTS} handouts. {mend}"
        )));
    }
    db.execute("INSERT INTO handouts (campaign, title, text) VALUES (?, '', '')", [campaign])?;
    let id = db.last_insert_rowid();
    save(db, campaign, &Handout { id, revision: 1, ..handout }).map(|()| id)
}

/// The copies are shown to nobody.
pub(crate) fn copy_all(db: &Connection, from: Id, to: Id) -> Result<()> {
    let mut live = all(db, from)?.into_iter().rev().filter(|it| !it.deleted);
    live.try_for_each(|handout| add(db, to, handout).map(drop))
}

/// All but who it is shown to.
pub(crate) fn save(db: &Connection, campaign: Id, handout: &Handout) -> Result<()> {
    let Handout { id, title, text, picture, revision, deleted, .. } = handout;
    picture.iter().try_for_each(|key| pictures::require(db, campaign, key))?;
    db.execute(
        "UPDATE handouts SET title = ?, text = ?, picture = ?, revision = ?, deleted = ? WHERE id = ?",
        params![title, text, picture, revision, deleted, id],
    )?;
    Ok(())
}

/// Shows it to these `players` and no others, or with no list to everyone. Those to whom it is new
/// are sent a message, or if that is nobody and nobody loses it, all of them are, as a reminder.
pub(crate) fn show(
    db: &Connection,
    campaign: Id,
    handout: &Handout,
    players: Option<&[Player]>,
) -> Result<()> {
    let id = handout.id;
    let tell = |to: Option<&Player>| {
        let recipient = to.map(|player| player.id);
        let body =
            Body { from: "GM".to_owned(), to: to.map(|it| it.name.clone()), ..Body::default() };
        let older = "DELETE FROM messages WHERE handout = ?1 AND (?2 IS NULL OR recipient = ?2)";
        db.execute(older, params![id, recipient])?;
        messages::add(db, campaign, (GM, recipient), &body, Some(id)).map(drop)
    };
    db.execute("UPDATE handouts SET everyone = ? WHERE id = ?", params![players.is_none(), id])?;
    db.execute("DELETE FROM handout_readers WHERE handout = ?", [id])?;
    let Some(players) = players else { return tell(None) };
    let is_new = |player: &Player| !handout.readers.contains(&player.id);
    let is_reminder = players.len() == handout.readers.len() && !players.iter().any(is_new);
    for player in players {
        db.execute("INSERT INTO handout_readers VALUES (?, ?)", [id, player.id])?;
        if is_reminder || is_new(player) {
            tell(Some(player))?;
        }
    }
    db.execute(
        "DELETE FROM messages WHERE handout = ?1 AND NOT EXISTS
         (SELECT 1 FROM handout_readers WHERE handout = ?1 AND player = recipient)",
        [id],
    )?;
    Ok(())
}
