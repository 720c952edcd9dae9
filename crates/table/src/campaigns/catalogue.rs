//! The creatures and gear that a campaign can name: the game's, with its own over them.

use fracas_rules::files::{Draft, FileKind, Library};
use fracas_rules::{GameId, Side};
use rusqlite::Connection;
use serde_json::{Value, json};

use super::{keys, sentence};
use crate::error::{Error, Result};
use crate::store::Keys;
use crate::store::campaigns::Campaign;
use crate::store::documents::{self, Document, Kind};

pub(super) const CREATURES: &str = "creatures";
/// The key of a piece of gear that says which of a pack's lists it is in.
pub(super) const LIST: &str = "list";

pub(super) struct Catalogue {
    /// The campaign's own creatures and gear.
    pub(super) own: Vec<Document>,
    pub(super) library: Library,
}

impl Catalogue {
    pub(super) fn of(db: &Connection, campaign: &Campaign) -> Result<Self> {
        let mut own = documents::list(db, campaign.id, Kind::Gear)?;
        own.extend(documents::list(db, campaign.id, Kind::Creature)?);
        let pack = draft(campaign.game, lists(&own, Keys::clone), FileKind::Pack)?;
        Ok(Self { own, library: Library::built_in(campaign.game).with(&pack)? })
    }
}

pub(crate) fn library(db: &Connection, campaign: &Campaign) -> Result<Library> {
    Ok(Catalogue::of(db, campaign)?.library)
}

/// Refuses a change that leaves more than a pack can hold, which would stop the whole campaign.
pub(super) fn require_readable(db: &Connection, campaign: &Campaign) -> Result<()> {
    let too_full = |why| Error::conflict(format!("The bestiary is full: {why}"));
    Catalogue::of(db, campaign).map(drop).map_err(too_full)
}

/// The list of a pack that a creature or a piece of gear belongs in.
pub(super) fn list_of(body: &Keys) -> &str {
    body.get(LIST).and_then(Value::as_str).unwrap_or(CREATURES)
}

/// Creatures and gear as the lists of a file, for a reader who will have this library.
pub(super) fn pack<'a>(library: &Library, own: impl IntoIterator<Item = &'a Document>) -> Keys {
    lists(own, |creature| written(library, creature))
}

fn lists<'a>(own: impl IntoIterator<Item = &'a Document>, write: impl Fn(&Keys) -> Keys) -> Keys {
    let mut lists = Keys::new();
    for Document { kind, body, .. } in own {
        let mut entry = if *kind == Kind::Gear { body.clone() } else { write(body) };
        entry.shift_remove(LIST);
        if let Value::Array(list) = lists.entry(list_of(body)).or_insert(json!([])) {
            list.push(entry.into());
        }
    }
    lists
}

/// A fighter as a file would have it, with gear that is in this library given by name.
pub(super) fn written(library: &Library, fighter: &Keys) -> Keys {
    keys(library.shorten(&fighter.clone().into()))
}

/// One fighter with its gear spelled out, and nothing of its place in any encounter.
pub(super) fn spelled_out(library: &Library, fighter: &Keys) -> Result<Keys> {
    let unplaced = |mut fighter: Keys| {
        fighter.retain(|key, _| !["side", "at", "hidden", "count"].contains(&key.as_str()));
        fighter
    };
    let fighters = library.fighters(&unplaced(fighter.clone()).into(), Side::Heroes);
    let fighter = fighters.map_err(|problems| Error::invalid(problems.iter().map(sentence)))?.pop();
    Ok(unplaced(keys(fighter.ok_or(Error::bad("That is not a fighter."))?)))
}

/// A file of the campaign's game with these keys.
pub(super) fn draft(game: GameId, body: Keys, kind: FileKind) -> Result<Draft> {
    let mut file = keys(json!({ "game": game }));
    file.extend(body.into_iter().filter(|(key, _)| key != "game"));
    Ok(Draft::from_json(&file.into(), kind)?)
}

/// A file's keys, but for those that say what sort of file it is.
pub(super) fn body_of(draft: &Draft) -> Keys {
    let mut body = keys(draft.to_json());
    body.retain(|key, _| key != "game" && key != "format");
    body
}
