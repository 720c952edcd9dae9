//! The GM's changes to the land, and to what the rules have made of the trek.

use fracas_engine::spelling::clipped;
use fracas_engine::words::counted;
use fracas_games::AnyTravel;
use fracas_games::travel::{Hex, Key, LAST_DAY, Land, MAX_HEXES_A_SIDE, MAX_KEYS, MAX_NOTE, Trek};

use super::LandEdit;
use crate::actor::Actor;
use crate::campaign::Campaign;
use crate::documents::Kind;
use crate::error::{Error, Result};
use crate::names::{checked_name, same_name};
use crate::travel::{document_id, id, no_land};

fn size(columns: u8, rows: u8) -> Result<[u8; 2]> {
    let fits = [columns, rows].iter().all(|side| (1..=MAX_HEXES_A_SIDE).contains(side));
    let refusal = || Error::bad(format!("A land is 1 to {MAX_HEXES_A_SIDE} hexes each way."));
    fits.then_some([columns, rows]).ok_or_else(refusal)
}

/// As a file can hold it.
fn checked_note(text: &str) -> Result<String> {
    if text.chars().count() > MAX_NOTE {
        return Err(Error::bad(format!("A note has up to {MAX_NOTE} characters.")));
    }
    Ok(fracas_files::printable(text.trim()))
}

fn optional_name(name: &str) -> Result<String> {
    if name.trim().is_empty() { Ok(String::new()) } else { Ok(checked_name(name)?.to_owned()) }
}

/// Puts some hexes in a list, or takes them out.
fn set_all(list: &mut Vec<Hex>, hexes: &[Hex], is_in: bool) {
    list.retain(|hex| !hexes.contains(hex));
    list.extend(hexes.iter().filter(|_| is_in));
    list.sort_unstable();
    list.dedup();
}

fn no_letter_left() -> Error {
    Error::Conflict("A land has up to 52 terrains.".to_owned())
}

impl Campaign {
    pub(super) fn edit_land(&mut self, rules: &AnyTravel, edit: LandEdit) -> Result<Vec<String>> {
        let is_final = matches!(edit, LandEdit::ClearJournal);
        let mut done = String::new();
        self.take_step(Actor::Gm, |campaign| {
            done = campaign.make_edit(rules, edit)?;
            Ok(Vec::new())
        })?;
        let travel = self.travel_mut();
        travel.steps.last_mut().into_iter().for_each(|step| step.text = done.clone());
        if is_final {
            travel.steps.clear();
        }
        Ok(vec![done])
    }

    /// Says what it did.
    fn make_edit(&mut self, rules: &AnyTravel, edit: LandEdit) -> Result<String> {
        let terrain_named = |name: &str| {
            let known = rules.terrains().into_iter().find(|it| same_name(&it.name, name));
            let unknown = || Error::bad(format!("There is no terrain called {}.", clipped(name)));
            known.map(|terrain| terrain.name).ok_or_else(unknown)
        };
        let hexes_in_words = |hexes: &[Hex]| match hexes {
            [only] => only.to_string(),
            _ => counted(hexes.len() as u64, "hex"),
        };
        Ok(match edit {
            LandEdit::Generate { seed, columns, rows } => {
                self.replace_land(Some(rules.generate(seed, size(columns, rows)?)?));
                format!("A land is generated from seed {seed}.")
            }
            LandEdit::Blank { terrain, columns, rows } => {
                let land = Land::blank(&terrain_named(&terrain)?, size(columns, rows)?);
                self.replace_land(Some(land));
                "A blank land is laid out.".to_owned()
            }
            LandEdit::Sample => {
                self.add_sample_land()?;
                "The sample land is laid out.".to_owned()
            }
            LandEdit::Remove => {
                self.replace_land(None);
                "The land is removed.".to_owned()
            }
            LandEdit::Rename { name } => {
                self.land_mut(&[])?.0.name = optional_name(&name)?;
                "The land is renamed.".to_owned()
            }
            LandEdit::Resize { terrain, columns, rows } => {
                self.resize(&terrain_named(&terrain)?, size(columns, rows)?)?;
                format!("The land is now {columns} hexes by {rows}.")
            }
            LandEdit::Paint { terrain, hexes } => {
                let terrain = terrain_named(&terrain)?;
                self.land_mut(&hexes)?.0.paint(&terrain, &hexes).ok_or_else(no_letter_left)?;
                format!("{terrain} is painted on {}.", hexes_in_words(&hexes))
            }
            LandEdit::MoveCamp { to } => {
                let (land, trek) = self.land_mut(&[to])?;
                // Once the party has set out, it knows where the camp was.
                set_all(&mut trek.known, &[land.camp], trek.at.is_some());
                land.camp = to;
                format!("The camp is moved to {to}.")
            }
            LandEdit::Key { key } => self.set_key(key)?,
            LandEdit::Clear { at, cleared } => {
                set_all(&mut self.land_mut(&[at])?.1.cleared, &[at], cleared);
                format!("The encounter in {at} {}.", if cleared { "is won" } else { "waits again" })
            }
            LandEdit::Reveal { hexes, known } => {
                let trek = self.land_mut(&hexes)?.1;
                set_all(&mut trek.known, &hexes, known);
                set_all(&mut trek.known, &Vec::from_iter(trek.at), true);
                trek.influence.retain(|hex| trek.known.contains(hex));
                let verb = if known { "know" } else { "no longer know" };
                format!("The players {verb} {}.", hexes_in_words(&hexes))
            }
            LandEdit::Influence { hexes, within } => {
                let trek = self.land_mut(&hexes)?.1;
                set_all(&mut trek.influence, &hexes, within);
                set_all(&mut trek.known, &trek.influence, true);
                let verb = if within { "reaches" } else { "no longer reaches" };
                format!("The tribe's influence {verb} {}.", hexes_in_words(&hexes))
            }
            LandEdit::Place { at } => {
                let (land, trek) = self.land_mut(&[at])?;
                let text = format!("The GM puts the party in {}.", land.place(at));
                trek.enter(at);
                self.tell(text).text.clone()
            }
            LandEdit::SetTime { day, watches } => self.set_time(rules, day, watches)?,
            LandEdit::Leave { who, stays } => {
                let name = self.member(who)?.name().to_owned();
                self.land_mut(&[])?.1.traveller_mut(id(who)).stays = stays;
                let verb = if stays { "stays at the camp" } else { "travels with the party" };
                self.tell(format!("{name} {verb}.")).text.clone()
            }
            LandEdit::Note { text, secret } => {
                let text = Some(checked_note(&text)?.replace(['\n', '\t'], " "))
                    .filter(|text| !text.is_empty());
                self.tell(text.ok_or_else(|| Error::bad("The note is empty."))?).secret = secret;
                "A note is written in the journal.".to_owned()
            }
            LandEdit::ClearJournal => {
                self.travel_mut().journal.clear();
                "The journal is empty.".to_owned()
            }
        })
    }

    /// If there is a land, and it has all these hexes.
    fn land_mut(&mut self, hexes: &[Hex]) -> Result<(&mut Land, &mut Trek)> {
        let travel = self.travel_mut();
        let land = travel.land.as_mut().ok_or_else(no_land)?;
        if hexes.len() > usize::from(MAX_HEXES_A_SIDE).pow(2) {
            return Err(Error::bad("That is more hexes than a land has."));
        }
        match hexes.iter().find(|&&hex| !land.contains(hex)) {
            Some(hex) => Err(Error::bad(format!("{hex} is off the map."))),
            None => Ok((land, &mut travel.trek)),
        }
    }

    /// The days go on being counted, so that the journal stays in order.
    pub(crate) fn replace_land(&mut self, land: Option<Land>) {
        let travel = self.travel_mut();
        let Trek { day, last_id, .. } = travel.trek;
        (travel.land, travel.trek) = (land, Trek { day, last_id, ..Trek::default() });
        travel.version += 1;
    }

    fn resize(&mut self, terrain: &str, size: [u8; 2]) -> Result<()> {
        let (land, trek) = self.land_mut(&[])?;
        land.resize(terrain, size).ok_or_else(no_letter_left)?;
        let keyed = land.keys.iter().map(|key| (key.at, "has a key"));
        let party = trek.at.map(|at| (at, "has the party in it"));
        let mut needed = [(land.camp, "has the camp")].into_iter().chain(party).chain(keyed);
        if let Some((hex, why)) = needed.find(|&(hex, _)| !land.contains(hex)) {
            return Err(Error::Conflict(format!("That would cut off {hex}, which {why}.")));
        }
        for hexes in [&mut trek.known, &mut trek.influence, &mut trek.cleared] {
            hexes.retain(|&hex| land.contains(hex));
        }
        trek.checks.retain(|check| check.at.is_none_or(|hex| land.contains(hex)));
        Ok(())
    }

    fn set_key(&mut self, Key { at, name, note, encounter }: Key) -> Result<String> {
        let key = Key { at, name: optional_name(&name)?, note: checked_note(&note)?, encounter };
        let is_an_encounter =
            |it| self.documents.get(document_id(it)).is_ok_and(|it| it.kind() == Kind::Encounter);
        if !encounter.is_none_or(is_an_encounter) {
            return Err(Error::Missing("There is no such encounter in this campaign."));
        }
        let (land, trek) = self.land_mut(&[at])?;
        if land.key(at).and_then(|old| old.encounter) != encounter {
            set_all(&mut trek.cleared, &[at], false);
        }
        land.keys.retain(|old| old.at != at);
        if key.name.is_empty() && key.note.is_empty() && encounter.is_none() {
            return Ok(format!("The key of {at} is removed."));
        }
        if land.keys.len() >= MAX_KEYS {
            return Err(Error::Conflict(format!("A land has up to {MAX_KEYS} keys.")));
        }
        land.keys.insert(land.keys.partition_point(|other| other.at < at), key);
        Ok(format!("{at} is keyed."))
    }

    fn set_time(&mut self, rules: &AnyTravel, day: u16, watches: u8) -> Result<String> {
        let most = rules.view(&self.journey(None)?).watches_a_day;
        if !(1..=LAST_DAY).contains(&day) || watches > most {
            let limits = format!("Days run from 1 to {LAST_DAY}, and have {most} watches.");
            return Err(Error::bad(limits));
        }
        let trek = self.land_mut(&[])?.1;
        (trek.day, trek.watches, trek.awake, trek.pressing_on) = (day, watches, watches, false);
        trek.travellers.iter_mut().for_each(|it| it.worked = false);
        let time = rules.view(&self.journey(None)?).time;
        Ok(self.tell(format!("The GM sets the time to day {day}, {time}.")).text.clone())
    }
}
