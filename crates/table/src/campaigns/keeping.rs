//! Adding and changing documents so that the campaign still makes sense.

use std::collections::HashSet;

use fracas_rules::Side;
use fracas_rules::files::{FileKind, Library, slug};
use rusqlite::Connection;
use serde_json::{Value, json};

use super::catalogue::{self, CREATURES, LIST, list_of};
use super::{MOST_NAME_LETTERS, checked_name, keys};
use crate::error::{Error, Result};
use crate::store::Keys;
use crate::store::campaigns::Campaign;
use crate::store::documents::{self, Document, Kind, name_in};

/// A body as it is stored, if it is well formed. An encounter may still be unfinished.
pub(super) fn checked(library: &Library, kind: Kind, mut body: Keys) -> Result<Keys> {
    if body.contains_key("name") {
        body["name"] = checked_name(name_in(&body))?.into();
    }
    let body = match kind {
        Kind::Character | Kind::Follower | Kind::Creature => {
            if !body.contains_key("use") {
                checked_name(name_in(&body))?;
            }
            catalogue::spelled_out(library, &body)?
        }
        Kind::Gear => {
            let list = list_of(&body).to_owned();
            if list == CREATURES {
                return Err(Error::bad("Gear needs a `list`, such as \"weapons\"."));
            }
            body.shift_remove(LIST);
            let mut gear = keys(library.gear(&list, &body.into())?);
            gear.insert(LIST.to_owned(), list.into());
            gear
        }
        Kind::Encounter => {
            let draft = catalogue::draft(library.game(), body, FileKind::Encounter)?;
            library.with(&draft)?;
            catalogue::body_of(&draft)
        }
    };
    checked_name(name_in(&body))?;
    Ok(body)
}

/// The documents whose names this one's must differ from.
pub(super) fn rivals(
    db: &Connection,
    campaign: &Campaign,
    kind: Kind,
    body: &Keys,
) -> Result<Vec<Document>> {
    if kind.in_party() {
        return party(db, campaign);
    }
    let mut rivals = documents::list(db, campaign.id, kind)?;
    rivals.retain(|rival| list_of(&rival.body) == list_of(body));
    Ok(rivals)
}

/// The characters, and then the followers.
pub(super) fn party(db: &Connection, campaign: &Campaign) -> Result<Vec<Document>> {
    let mut party = documents::list(db, campaign.id, Kind::Character)?;
    party.extend(documents::list(db, campaign.id, Kind::Follower)?);
    Ok(party)
}

/// The name itself if it is free, and otherwise the name with a number.
pub(super) fn free_name<'a>(name: &str, taken: impl IntoIterator<Item = &'a str>) -> String {
    let taken: HashSet<String> = taken.into_iter().map(slug).collect();
    let stem = match name.rsplit_once(' ') {
        Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
        _ => name,
    };
    let stem: String = stem.chars().take(MOST_NAME_LETTERS - 8).collect();
    let numbered = (2..taken.len() + 3).map(|number| format!("{stem} {number}"));
    let mut names = [name.to_owned()].into_iter().chain(numbered);
    names.find(|name| !taken.contains(&slug(name))).unwrap_or_default()
}

/// The body, numbered if its name is taken.
pub(super) fn freely_named(
    db: &Connection,
    campaign: &Campaign,
    kind: Kind,
    mut body: Keys,
) -> Result<Keys> {
    let rivals = rivals(db, campaign, kind, &body)?;
    let name = free_name(name_in(&body), rivals.iter().map(|rival| &*rival.name));
    body.insert("name".to_owned(), name.into());
    Ok(body)
}

fn require_free(db: &Connection, campaign: &Campaign, kind: Kind, body: &Keys) -> Result<()> {
    let wanted = slug(name_in(body));
    match rivals(db, campaign, kind, body)?.iter().find(|rival| slug(&rival.name) == wanted) {
        Some(Document { name, .. }) => {
            Err(Error::conflict(format!("The name {name} is taken: choose another.")))
        }
        None => Ok(()),
    }
}

/// Adds a checked body, unless its name is taken.
pub(super) fn add(
    db: &Connection,
    campaign: &Campaign,
    kind: Kind,
    body: &Keys,
) -> Result<Document> {
    require_free(db, campaign, kind, body)?;
    documents::add(db, campaign.id, kind, body)
}

/// Adds a checked body, numbering it if its name is taken.
pub(crate) fn add_another(
    db: &Connection,
    campaign: &Campaign,
    kind: Kind,
    body: Keys,
) -> Result<Document> {
    documents::add(db, campaign.id, kind, &freely_named(db, campaign, kind, body)?)
}

/// Stores a checked body. If its name is new, whatever named it follows.
pub(super) fn replace(
    db: &Connection,
    campaign: &Campaign,
    old: &Document,
    body: &Keys,
) -> Result<()> {
    let (was, name) = (slug(&old.name), name_in(body));
    if slug(name) != was {
        require_free(db, campaign, old.kind, body)?;
    }
    documents::replace(db, old.id, body)?;
    let (key, now) = match old.kind {
        _ if name == old.name => return Ok(()),
        Kind::Character | Kind::Follower => ("commander", json!(name)),
        Kind::Creature => ("use", json!(slug(name))),
        Kind::Gear | Kind::Encounter => return Ok(()),
    };
    let repoint = |fighter: &mut Keys| {
        let names_it = |named: &&mut Value| named.as_str().is_some_and(|it| slug(it) == was);
        if let Some(named) = fighter.get_mut(key).filter(names_it) {
            *named = now.clone();
        }
    };
    for document in documents::all(db, campaign.id)? {
        let mut body = document.body.clone();
        repoint(&mut body);
        for side in Side::BOTH {
            let fighters = body.get_mut(&side.to_string()).and_then(Value::as_array_mut);
            fighters.into_iter().flatten().filter_map(Value::as_object_mut).for_each(repoint);
        }
        if body != document.body {
            documents::replace(db, document.id, &body)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::free_name;

    #[test]
    fn a_taken_name_gets_the_next_free_number() {
        assert_eq!(free_name("Tarn", ["Mira"]), "Tarn");
        assert_eq!(free_name("Tarn", ["tarn", "Tarn 2"]), "Tarn 3");
        assert_eq!(free_name("Tarn 2", ["Tarn", "Tarn 2"]), "Tarn 3");
    }
}
