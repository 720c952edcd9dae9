//! Splitting a mob that is too large for its commander.

use fracas_engine::Side;
use fracas_files::spec::FighterSpec;
use fracas_games::characters::Character;

use crate::campaign::Campaign;
use crate::documents::Body;
use crate::error::{Error, Result};
use crate::ids::DocumentId;
use crate::layout::{Split, resolve_side};
use crate::lineup::{Lineup, Source};

impl Campaign {
    pub(super) fn split(&mut self, encounter: DocumentId, mob: &str) -> Result<()> {
        let document = self.documents.get(encounter)?;
        document.require_live()?;
        let mut lineup = Lineup::of(&self.documents, &self.rules, document)?;
        let (validated, _) = lineup.validate(&self.library()?)?;
        let split = Split::all(&validated).find(|split| split.mob == mob);
        let split = split.ok_or_else(|| needless(mob))?;
        let (entrant, nth) = lineup.fighters().nth(split.fighter).ok_or_else(|| needless(mob))?;
        match entrant.source {
            Source::Member(follower) => self.split_follower(follower, &split),
            Source::Entry(at) => self.split_entry(encounter, (entrant.side, at), nth, &split),
        }
    }

    fn split_follower(&mut self, id: DocumentId, split: &Split) -> Result<()> {
        let follower = self.documents.fighter(self.documents.get(id)?)?;
        let (whole, parts) = self.parts(&follower, split)?;
        let [kept, mut rest] = parts.map(|part| {
            let mut fighter = follower.clone();
            fighter.update(&whole, &part);
            fighter
        });
        rest.name = name_of_the_rest(split);
        self.documents.replace_fighter(id, kept)?;
        self.documents.add_numbered(Body::Follower(rest));
        Ok(())
    }

    fn split_entry(
        &mut self,
        id: DocumentId,
        (side, at): (Side, usize),
        nth: usize,
        split: &Split,
    ) -> Result<()> {
        let mut encounter = self.documents.encounter(self.documents.get(id)?)?;
        let fighter = resolve_side(&self.library()?, &encounter, side).swap_remove(at);
        let (whole, parts) = self.parts(&fighter.ok_or_else(|| needless(&split.mob))?, split)?;
        let listings = match side {
            Side::Heroes => &mut encounter.heroes,
            Side::Foes => &mut encounter.foes,
        };
        let (mob, others) = listings[at].single_out(nth);
        let [mut kept, mut rest] = parts.map(|part| mob.updated(&whole, &part));
        (rest.name, rest.at) = (Some(name_of_the_rest(split)), None);
        // The others are numbered afresh, and one of them may come to have its name.
        if others.is_some() {
            kept.name = Some(format!("{} (part)", split.mob));
        }
        // Mobs are counted in listed order, so it goes before any that there is no room for.
        listings.splice(at..=at, [kept, rest].into_iter().chain(others));
        self.documents.replace(id, &Body::Encounter(encounter))
    }

    fn parts(&self, mob: &FighterSpec, split: &Split) -> Result<(Character, [Character; 2])> {
        let whole = mob.character(self.game)?;
        let parts = whole.split(split.keeps).ok_or_else(|| needless(&split.mob))?;
        Ok((whole, parts))
    }
}

fn name_of_the_rest(split: &Split) -> String {
    format!("{} (the rest)", split.mob)
}

fn needless(mob: &str) -> Error {
    Error::Conflict(format!("No mob called {mob} needs splitting now."))
}
