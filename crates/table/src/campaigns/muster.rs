//! An encounter with the party in it.
//!
//! An encounter's body lists only allies and foes. The party joins as it is on the day, so a new
//! character, a wound or a follower needs no change to any encounter.

use std::collections::BTreeMap;

use fracas_rules::files::{FileKind, Library, NoFiles, Problem, slug};
use fracas_rules::map::Square;
use fracas_rules::{Encounter, GameId, Side};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::pictures::{Picture, Placement};
use super::{catalogue, keeping, keys, listed, sentence};
use crate::error::{Error, Result};
use crate::store::campaigns::Campaign;
use crate::store::documents::{self, Document, Kind};
use crate::store::{Id, Keys};

/// How an encounter is set out at this table, which is no part of its file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Staging {
    /// Those of the party who sit it out.
    pub(super) absent: Vec<Id>,
    /// Those who sit it out only while no player has them, so that nobody who picks a ready-made
    /// hero is left watching.
    pub(super) reserves: Vec<Id>,
    /// Where those of the party start who are not placed automatically.
    pub(super) places: BTreeMap<Id, Square>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) picture: Option<Placement>,
}

/// All that a fight needs to start.
pub(crate) struct Muster {
    pub(crate) encounter: Encounter,
    /// For each of the first fighters, the character or follower that it is.
    pub(crate) documents: Vec<Option<Id>>,
    pub(crate) picture: Option<Picture>,
}

/// Where one of a file's `[[heroes]]` or `[[foes]]` comes from.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Source {
    Member(Id),
    /// Its place in the body's list for its side.
    Entry(usize),
}

#[derive(Clone)]
pub(super) struct Listed {
    pub(super) side: Side,
    pub(super) source: Source,
    pub(super) keys: Keys,
}

#[derive(Clone)]
pub(super) struct Roll {
    game: GameId,
    /// The encounter's keys, but for its fighters.
    terms: Keys,
    /// In listed order.
    pub(super) listed: Vec<Listed>,
    picture: Option<Picture>,
}

pub(crate) fn muster(db: &Connection, campaign: &Campaign, encounter: Id) -> Result<Muster> {
    let mut roll = Roll::call(db, campaign, &encounter_document(db, campaign, encounter)?)?;
    if let Some(lack) = roll.lack() {
        return Err(Error::invalid([lack]));
    }
    let (encounter, _) = roll.settle(&catalogue::library(db, campaign)?)?;
    let documents = roll.fighters().map(|(listed, _)| match listed.source {
        Source::Member(id) => Some(id),
        Source::Entry(_) => None,
    });
    Ok(Muster { encounter, documents: documents.collect(), picture: roll.picture })
}

/// The entries of a setup that something like `{"use": "gnoll", "count": 2}` stands for.
pub(crate) fn recruit(
    db: &Connection,
    campaign: &Campaign,
    entry: Value,
    side: Side,
) -> Result<Vec<Value>> {
    Ok(catalogue::library(db, campaign)?.fighters(&entry, side)?)
}

pub(crate) fn encounter_document(db: &Connection, campaign: &Campaign, id: Id) -> Result<Document> {
    let document = documents::get(db, campaign.id, id)?;
    (document.kind == Kind::Encounter).then_some(document).ok_or_else(documents::missing)
}

pub(super) fn staging_of(encounter: &Document) -> Result<Staging> {
    Ok(serde_json::from_value(encounter.staging.clone().into())?)
}

pub(super) fn entries(body: &Keys, side: Side) -> impl Iterator<Item = Keys> {
    listed(body, &side.to_string()).iter().map(as_table)
}

/// A file may give a fighter as only a name.
pub(super) fn as_table(fighter: &Value) -> Keys {
    fighter.as_object().cloned().unwrap_or_else(|| keys(json!({ "use": fighter })))
}

/// Whether one of a file's heroes is this member of the party, which its name decides.
pub(super) fn stands_for(entry: &Keys, member: &Document) -> bool {
    let name = entry.get("name").or(entry.get("use")).and_then(Value::as_str);
    count(entry) == 1 && name.is_some_and(|name| slug(name) == slug(&member.name))
}

/// The square that an entry gives to one of its `count`.
pub(super) fn square_of(entry: &Keys, nth: usize) -> Option<Square> {
    let at = entry.get("at")?;
    Square::deserialize(if nth == 0 && at[0].is_number() { at } else { &at[nth] }).ok()
}

pub(super) fn count(entry: &Keys) -> usize {
    entry.get("count").and_then(Value::as_u64).map_or(1, |count| count as usize)
}

impl Roll {
    pub(super) fn call(db: &Connection, campaign: &Campaign, encounter: &Document) -> Result<Self> {
        let (staging, body) = (staging_of(encounter)?, &encounter.body);
        let mut allies: Vec<_> = entries(body, Side::Heroes).enumerate().collect();
        let mut listed = Vec::new();
        let mut party = keeping::party(db, campaign)?;
        party.retain(|Document { id, player, .. }| {
            !staging.absent.contains(id) && (player.is_some() || !staging.reserves.contains(id))
        });
        for member in &party {
            let leader = member.body.get("commander").and_then(Value::as_str).map(slug);
            if leader.is_some_and(|leader| party.iter().all(|it| slug(&it.name) != leader)) {
                continue;
            }
            // Allies who stayed on as followers are not there twice when it is fought again.
            let double = allies.iter().position(|(_, ally)| stands_for(ally, member));
            let their_square = double.and_then(|double| square_of(&allies.remove(double).1, 0));
            let at = staging.places.get(&member.id).copied().or(their_square);
            let (mut keys, is_mob) = (member.body.clone(), member.body.contains_key("mob"));
            // Any follower has a leader, but in a fight only a mob takes a commander.
            keys.retain(|key, _| key != "side" && (key != "commander" || is_mob));
            keys.extend(at.map(|at| ("at".to_owned(), json!(at))));
            listed.push(Listed { side: Side::Heroes, source: Source::Member(member.id), keys });
        }
        let foes = entries(body, Side::Foes).enumerate().collect();
        for (side, entries) in [(Side::Heroes, allies), (Side::Foes, foes)] {
            let entries = entries.into_iter();
            listed.extend(entries.map(|(at, keys)| Listed {
                side,
                source: Source::Entry(at),
                keys,
            }));
        }

        let mut terms = body.clone();
        terms.retain(|key, _| key != "heroes" && key != "foes");
        let mut rules = campaign.rules.clone();
        rules.extend(keys(terms.shift_remove("rules").unwrap_or_default()));
        terms.extend((!rules.is_empty()).then(|| ("rules".to_owned(), rules.into())));
        if !terms.contains_key("map") {
            listed.iter_mut().for_each(|listed| drop(listed.keys.shift_remove("at")));
        }
        let picture = staging.picture.map(|picture| picture.in_campaign(campaign.id));
        Ok(Self { game: campaign.game, terms, listed, picture })
    }

    /// Each fighter's entry, and which of that entry's `count` it is.
    pub(super) fn fighters(&self) -> impl Iterator<Item = (&Listed, usize)> {
        self.listed.iter().flat_map(|listed| (0..count(&listed.keys)).map(move |nth| (listed, nth)))
    }

    pub(super) fn has(&self, side: Side) -> bool {
        self.listed.iter().any(|listed| listed.side == side)
    }

    /// What to do about a side with nobody on it.
    pub(super) fn lack(&self) -> Option<&'static str> {
        match Side::BOTH.into_iter().find(|&side| !self.has(side))? {
            Side::Heroes => {
                Some("This encounter has no heroes: bring in the party or some allies.")
            }
            Side::Foes => Some("This encounter has no foes yet."),
        }
    }

    /// Gives the party's gear by name, for a file whose reader will have this library.
    pub(super) fn shorten(&mut self, library: &Library) {
        for listed in self.listed.iter_mut().filter(|it| matches!(it.source, Source::Member(_))) {
            listed.keys = catalogue::written(library, &listed.keys);
        }
    }

    /// As the body of an encounter's file.
    pub(super) fn body(&self) -> Keys {
        let mut body = self.terms.clone();
        for side in Side::BOTH.into_iter().filter(|&side| self.has(side)) {
            let listed = self.listed.iter().filter(|listed| listed.side == side);
            body.insert(side.to_string(), listed.map(|it| json!(it.keys)).collect());
        }
        body
    }

    /// Validates it, and gives its warnings. The party and the map change under an encounter, so a
    /// square or a commander that the rules now refuse is given up in place of refusing the fight.
    pub(super) fn settle(&mut self, library: &Library) -> Result<(Encounter, Vec<String>)> {
        let mut warnings = Vec::new();
        loop {
            let draft = catalogue::draft(self.game, self.body(), FileKind::Encounter)?;
            let problems = match draft.encounter(library, &NoFiles) {
                Ok(encounter) => {
                    warnings.extend(draft.warnings(&encounter).iter().map(sentence));
                    return Ok((encounter, warnings));
                }
                Err(problems) => problems,
            };
            let errors = || problems.iter().filter(|problem| !problem.warning);
            let mut eased = false;
            for problem in errors() {
                eased |= self.give_up(problem, "at");
                if self.give_up(problem, "commander") {
                    warnings.push(format!("{}, so that mob has no commander.", problem.message));
                    eased = true;
                }
            }
            if !eased {
                return Err(Error::invalid(errors().map(sentence)));
            }
        }
    }

    /// Takes out the key of a fighter, if that is what the problem is with.
    fn give_up(&mut self, problem: &Problem, key: &str) -> bool {
        let path: Vec<_> = problem.path.split('.').collect();
        let [side, index, at_fault, ..] = path[..] else { return false };
        let mut listed = self.listed.iter_mut().filter(|listed| listed.side.to_string() == side);
        let listed = index.parse().ok().and_then(|index| listed.nth(index));
        at_fault == key && listed.is_some_and(|listed| listed.keys.shift_remove(key).is_some())
    }
}
