//! Campaigns: loading one, and storing what a command did to it.

use fracas_campaign::{Actor, Campaign, Change, Command, Outcome, PlayerId, Travel};
use fracas_files::spec::HouseRules;
use fracas_games::GameId;
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{Id, documents, fresh_secret, json, pictures, travels, variant};
use crate::error::{Error, Result};

/// A campaign without its documents, which is all that most requests need of it.
#[derive(Clone, Debug)]
pub(crate) struct CampaignRow {
    pub(crate) id: Id,
    pub(crate) game: GameId,
    pub(crate) name: String,
    pub(crate) rules: HouseRules,
    pub(crate) deleted: bool,
    pub(crate) invitation: String,
    /// The secret in the shared screen's link, if there is one.
    pub(crate) screen: Option<String>,
    /// Whether foes' numbers are kept from players.
    pub(crate) hides_numbers: bool,
}

const SELECT: &str =
    "SELECT id, game, name, rules, deleted, invitation, hides_numbers, screen FROM campaigns";

fn read(row: &Row<'_>) -> rusqlite::Result<CampaignRow> {
    Ok(CampaignRow {
        id: row.get(0)?,
        game: variant(row, 1)?,
        name: row.get(2)?,
        rules: json(row, 3)?,
        deleted: row.get(4)?,
        invitation: row.get(5)?,
        hides_numbers: row.get(6)?,
        screen: row.get(7)?,
    })
}

/// Every campaign, the deleted ones included.
pub(crate) fn list(db: &Connection) -> Result<Vec<CampaignRow>> {
    let mut query = db.prepare_cached(&format!("{SELECT} ORDER BY id"))?;
    Ok(query.query_map([], read)?.collect::<Result<_, _>>()?)
}

pub(crate) fn get(db: &Connection, id: Id) -> Result<CampaignRow> {
    let mut query = db.prepare_cached(&format!("{SELECT} WHERE id = ?"))?;
    query.query_row([id], read).optional()?.ok_or(Error::missing("There is no such campaign."))
}

/// The name, numbered if a campaign outside the bin has it.
pub(crate) fn free_name(db: &Connection, name: &str) -> Result<String> {
    let all = list(db)?;
    Ok(fracas_campaign::free_name(name, all.iter().filter(|it| !it.deleted).map(|it| &*it.name)))
}

pub(crate) fn inviting(db: &Connection, invitation: &str) -> Result<CampaignRow> {
    let mut query = db.prepare_cached(&format!("{SELECT} WHERE invitation = ? AND NOT deleted"))?;
    query.query_row([invitation], read).optional()?.ok_or_else(Error::no_link)
}

/// The campaign whose shared screen has this secret.
pub(crate) fn screening(db: &Connection, secret: &str) -> Result<Option<Id>> {
    let mut query = db.prepare_cached("SELECT id FROM campaigns WHERE screen = ?")?;
    Ok(query.query_row([secret], |row| row.get(0)).optional()?)
}

/// With all its documents, and its travel.
pub(crate) fn load(db: &Connection, row: &CampaignRow) -> Result<Campaign> {
    let mut players = db.prepare_cached("SELECT id FROM players WHERE campaign = ?")?;
    let players = players.query_map([row.id], |row| row.get(0).map(PlayerId))?;
    Ok(Campaign {
        game: row.game,
        name: row.name.clone(),
        rules: row.rules.clone(),
        players: players.collect::<Result<_, _>>()?,
        documents: documents::all(db, row.id)?,
        travel: travels::get(db, row.id)?.into(),
    })
}

/// Loads a campaign, applies a command to it and stores the changes.
pub(crate) fn apply(
    db: &Connection,
    row: &CampaignRow,
    actor: Actor,
    command: Command,
) -> Result<(Campaign, Outcome)> {
    let mut campaign = load(db, row)?;
    let outcome = campaign.apply(actor, command)?;
    keep(db, row, &campaign, &outcome).map(|()| (campaign, outcome))
}

/// Stores what a command has done to a campaign.
pub(crate) fn keep(
    db: &Connection,
    row: &CampaignRow,
    campaign: &Campaign,
    outcome: &Outcome,
) -> Result<()> {
    for change in &outcome.changes {
        match change {
            Change::Configured { name, rules } => {
                let values = params![name, serde_json::to_string(rules)?, row.id];
                db.execute("UPDATE campaigns SET name = ?, rules = ? WHERE id = ?", values)?;
            }
            Change::Saved(document) => {
                if let Some(picture) = document.staging.as_ref().and_then(|it| it.picture.as_ref())
                {
                    pictures::require(db, row.id, &picture.key)?;
                }
                documents::save(db, row.id, document)?;
            }
            Change::Travelled => travels::save(db, row.id, &campaign.travel)?,
            Change::Erased(document) => documents::erase(db, *document)?,
        }
    }
    Ok(())
}

/// Stores a new campaign, whose documents are numbered from [`documents::next_id`].
pub(crate) fn add(db: &Connection, campaign: &Campaign) -> Result<CampaignRow> {
    let Campaign { game, name, rules, .. } = campaign;
    db.execute(
        "INSERT INTO campaigns (game, name, rules, invitation) VALUES (?, ?, ?, ?)",
        params![game.key(), name, serde_json::to_string(rules)?, fresh_secret()?],
    )?;
    let id = db.last_insert_rowid();
    campaign.documents.all().try_for_each(|document| documents::save(db, id, document))?;
    if *campaign.travel != Travel::default() {
        travels::save(db, id, &campaign.travel)?;
    }
    get(db, id)
}

/// Stores what is the table's own: whether it is in the bin, its links, and what it hides.
pub(crate) fn save(db: &Connection, row: &CampaignRow) -> Result<()> {
    let values = params![row.deleted, row.invitation, row.screen, row.hides_numbers, row.id];
    db.execute(
        "UPDATE campaigns SET deleted = ?, invitation = ?, screen = ?, hides_numbers = ? WHERE id = ?",
        values,
    )?;
    Ok(())
}

/// Deletes for good the campaigns that are in the bin, with everything in them.
pub(crate) fn empty_bin(db: &Connection) -> Result<()> {
    db.execute("DELETE FROM campaigns WHERE deleted", [])?;
    Ok(())
}

/// The id and the name of its newest fight that is not over, and is no replay.
pub(crate) fn fight_in_play(db: &Connection, campaign: Id) -> Result<Option<(Id, String)>> {
    let mut query = db.prepare_cached(
        "SELECT id, name FROM fights
         WHERE campaign = ? AND NOT deleted AND NOT over AND NOT seating ->> 'replay' ORDER BY id DESC",
    )?;
    Ok(query.query_row([campaign], |row| row.try_into()).optional()?)
}
