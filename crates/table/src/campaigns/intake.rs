//! Taking files into a campaign. Nothing here reads a path: every name goes through `NoFiles`.

use std::collections::HashMap;

use fracas_rules::content;
use fracas_rules::files::{Draft, FileKind, Library, NoFiles, slug};
use fracas_rules::words::counted;
use fracas_rules::{GameId, Side};
use rusqlite::Connection;
use serde_json::{Value, json};

use super::catalogue::{self, CREATURES, Catalogue, LIST, list_of};
use super::muster::{self, Staging};
use super::{encounters, keeping, keys, listed, whole};
use crate::error::{Error, Result};
use crate::store::campaigns::{self, Campaign};
use crate::store::documents::{self, Document, Kind};
use crate::store::{Id, Keys};

/// A campaign for each game, for a first start.
pub(crate) fn add_samples(db: &Connection) -> Result<()> {
    GameId::ALL.iter().try_for_each(|&game| {
        let name = game.content().sample_campaign;
        furnish(db, &campaigns::add(db, game, name, &Keys::new())?)
    })
}

/// Gives a campaign its game's ready-made heroes and example encounters.
pub(super) fn furnish(db: &Connection, campaign: &Campaign) -> Result<()> {
    let library = Library::built_in(campaign.game);
    for hero in campaign.game.heroes() {
        join(db, campaign, &library, Kind::Character, &json!(hero.name))?;
    }
    encounters::built_in(campaign.game).try_for_each(|(_, example)| {
        adopt(db, campaign, &library, catalogue::body_of(&example)).map(drop)
    })
}

pub(super) fn campaign(db: &Connection, draft: &Draft) -> Result<Campaign> {
    require_sound(draft, &Library::built_in(draft.game()))?;
    let file = catalogue::body_of(draft);
    let name = Some(draft.name()).filter(|name| !name.is_empty()).unwrap_or("Imported campaign");
    let rules = keys(file.get("rules").cloned().unwrap_or_default());
    let campaign = whole::add_another(db, draft.game(), name, &rules)?;
    stock(db, &campaign, draft)?;
    let library = catalogue::library(db, &campaign)?;
    for (list, kind) in [("party", Kind::Character), ("followers", Kind::Follower)] {
        for member in listed(&file, list) {
            join(db, &campaign, &library, kind, member)?;
        }
    }
    for encounter in listed(&file, "encounters") {
        adopt(db, &campaign, &library, keys(encounter.clone()))?;
    }
    Ok(campaign)
}

/// Takes in an encounter, a character or a pack, and says what came of it.
pub(super) fn file(db: &Connection, campaign: &Campaign, draft: &Draft) -> Result<String> {
    let library = catalogue::library(db, campaign)?;
    require_sound(draft, &library)?;
    match draft.kind() {
        FileKind::Encounter => {
            let id = adopt(db, campaign, &library, catalogue::body_of(draft))?;
            Ok(format!("Added the encounter {}.", documents::get(db, campaign.id, id)?.name))
        }
        FileKind::Character => {
            let character = draft.character(&library, &NoFiles)?;
            let kind = if character["mob"].is_null() { Kind::Character } else { Kind::Follower };
            Ok(format!("{} joins the party.", join(db, campaign, &library, kind, &character)?.name))
        }
        FileKind::Pack => stock(db, campaign, draft),
        _ => Err(Error::bad("That is a whole campaign: import it from the list of campaigns.")),
    }
}

/// An encounter may have an empty side, which the party or the builder will fill.
fn require_sound(draft: &Draft, library: &Library) -> Result<()> {
    let problems = draft.check(library, &NoFiles);
    let is_lack = |path: &str| Side::BOTH.iter().any(|side| side.to_string() == path);
    let errors = problems.iter().filter(|problem| !problem.warning && !is_lack(&problem.path));
    let errors: Vec<_> = errors.collect();
    if errors.is_empty() { Ok(()) } else { Err(Error::invalid(errors)) }
}

fn join(
    db: &Connection,
    campaign: &Campaign,
    library: &Library,
    kind: Kind,
    fighter: &Value,
) -> Result<Document> {
    let body = keeping::checked(library, kind, muster::as_table(fighter))?;
    keeping::add_another(db, campaign, kind, body)
}

/// Adds a file's creatures and gear. One that is here already is left alone, and one that differs
/// takes the place of its namesake, which goes in the bin.
pub(super) fn stock(db: &Connection, campaign: &Campaign, pack: &Draft) -> Result<String> {
    let Catalogue { own, library: before } = Catalogue::of(db, campaign)?;
    let own: HashMap<_, _> =
        own.iter().map(|it| ((list_of(&it.body), slug(&it.name)), it.id)).collect();
    let after = before.with(pack)?;
    let (file, mut added, mut same) = (keys(pack.to_json()), 0_u32, 0_u32);
    for list in after.lists() {
        for entry in listed(&file, list) {
            let name = entry.get("name").or(entry.get("use")).unwrap_or(entry).as_str();
            let name = name.unwrap_or_default();
            let [old, Some(new)] = [&before, &after].map(|it| it.get(list, name)) else { continue };
            let alike = |old: &Value| match list {
                CREATURES => before.shorten(old) == before.shorten(new),
                _ => old == new,
            };
            if old.is_some_and(alike) {
                same += 1;
                continue;
            }
            let (mut kind, mut body) = (Kind::Creature, keys(new.clone()));
            if list != CREATURES {
                kind = Kind::Gear;
                body.insert(LIST.to_owned(), list.into());
            }
            if let Some(&namesake) = own.get(&(list, slug(name))) {
                documents::discard(db, namesake)?;
            }
            documents::add(db, campaign.id, kind, &keeping::checked(&after, kind, body)?)?;
            added += 1;
        }
    }
    catalogue::require_readable(db, campaign)?;
    let rest = if same > 0 { format!(" {same} had not changed.") } else { String::new() };
    let is_all_creatures =
        after.lists().iter().all(|&it| it == CREATURES || listed(&file, it).is_empty());
    Ok(match added {
        0 => format!("Nothing was new.{rest}"),
        _ if is_all_creatures => {
            format!("Added {} to the bestiary.{rest}", counted(added, "creature"))
        }
        _ => format!("Added {added} to the campaign's creatures and gear.{rest}"),
    })
}

/// Adds an encounter. A hero who has the name of one of the party is that member, and those whom it
/// does not name sit it out, so that it is the fight that the file describes.
pub(super) fn adopt(
    db: &Connection,
    campaign: &Campaign,
    library: &Library,
    mut body: Keys,
) -> Result<Id> {
    let party = keeping::party(db, campaign)?;
    let mut allies: Vec<Keys> = muster::entries(&body, Side::Heroes).collect();
    let (mut staging, has_heroes) = (Staging::default(), !allies.is_empty());
    for member in &party {
        match allies.iter().position(|hero| muster::stands_for(hero, member)) {
            Some(hero) => {
                let square = muster::square_of(&allies.remove(hero), 0);
                staging.places.extend(square.map(|square| (member.id, square)));
            }
            None if !has_heroes => {}
            None if member.player.is_none() => staging.reserves.push(member.id),
            None => staging.absent.push(member.id),
        }
    }
    let foes: Vec<Keys> = muster::entries(&body, Side::Foes).collect();
    body.extend(keys(json!({ "heroes": allies, "foes": foes })));
    body.retain(|_, value| *value != json!([]));
    if documents::name_in(&body).trim().is_empty() {
        body.insert("name".to_owned(), "Imported encounter".into());
    }
    let body = keeping::checked(library, Kind::Encounter, body)?;
    let id = keeping::add_another(db, campaign, Kind::Encounter, body)?.id;
    documents::stage(db, id, &keys(json!(staging))).map(|()| id)
}

/// An example with the party in the places of its ready-made heroes, unless they are the party.
pub(super) fn recast(mut example: Keys, characters: &[Document]) -> Keys {
    let heroes: Vec<Keys> = muster::entries(&example, Side::Heroes).collect();
    let is_cast = |member| heroes.iter().any(|hero| muster::stands_for(hero, member));
    if characters.is_empty() || characters.iter().any(is_cast) {
        return example;
    }
    let part = |hero: &Keys| hero.get("use").and_then(Value::as_str).map(slug);
    let (parts, mut allies): (Vec<_>, Vec<_>) = heroes.into_iter().partition(|hero| {
        content::heroes().any(|ready_made| part(hero).as_deref() == Some(ready_made.name))
    });
    for commander in allies.iter_mut().filter_map(|ally| ally.get_mut("commander")) {
        if let Some(at) = parts.iter().position(|hero| part(hero) == commander.as_str().map(slug)) {
            *commander = characters[at % characters.len()].name.clone().into();
        }
    }
    let cast = characters.iter().enumerate().map(|(at, character)| {
        json!({ "name": character.name, "at": parts.get(at).and_then(|part| muster::square_of(part, 0)) })
    });
    example.insert("heroes".to_owned(), cast.chain(allies.into_iter().map(Value::from)).collect());
    example
}
