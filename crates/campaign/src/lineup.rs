//! Who joins a fight.
//!
//! An encounter lists only allies and foes. The party joins as it is on the day, so a new
//! character, a wound or a follower needs no change to any encounter.

use fracas_engine::{FighterId, Side};
use fracas_files::spec::{EncounterSpec, HouseRules, Listing, Squares};
use fracas_files::{Library, NoFiles, Problem};
use fracas_games::AnyEncounter;
use schemars::JsonSchema;
use serde::Serialize;

use crate::campaign::Campaign;
use crate::documents::{Document, Documents};
use crate::error::{Error, Result, sentence};
use crate::ids::DocumentId;
use crate::names::same_name;
use crate::placing::place;
use crate::seating::Seating;
use crate::staging::Placement;

/// All that a fight needs to start.
#[derive(Clone, Debug)]
pub struct Start {
    pub encounter: AnyEncounter,
    pub seating: Seating,
    pub picture: Option<Placement>,
}

/// Where a fighter comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "TokenSource")]
pub enum Source {
    /// A character or a follower.
    Member(DocumentId),
    /// Its place in the encounter's list for its side.
    Entry(usize),
}

/// An encounter with the party in it.
#[derive(Clone)]
pub(crate) struct Lineup {
    /// With no fighters of its own.
    terms: EncounterSpec,
    /// The heroes, and then the foes.
    pub(crate) entrants: Vec<Entrant>,
}

#[derive(Clone)]
pub(crate) struct Entrant {
    pub(crate) side: Side,
    pub(crate) source: Source,
    pub(crate) listing: Listing,
}

impl Campaign {
    /// An encounter as it would be fought now. Starting a fight changes nothing in the campaign.
    pub fn start(&self, encounter: DocumentId) -> Result<Start> {
        let document = self.documents.get(encounter)?;
        self.require_nothing_binned(document)?;
        let mut lineup = Lineup::of(&self.documents, &self.rules, document)?;
        if let Some(lack) = lineup.lack() {
            return Err(Error::invalid([lack]));
        }
        let (encounter, _) = lineup.validate(&self.library()?)?;
        let documents = lineup.fighters().map(|(entrant, _)| entrant.member()).collect();
        let picture = document.staging.as_ref().and_then(|staging| staging.picture.clone());
        let listed = lineup.fighters().enumerate().filter(|(_, (it, _))| it.member().is_none());
        let listed: Vec<_> = listed.map(|(at, (it, _))| (FighterId::at(at), &it.listing)).collect();
        let creatures =
            listed.iter().filter_map(|&(id, it)| Some((id, self.documents.kind_of(it)?)));
        let first_names = listed.iter().filter_map(|&(id, it)| Some((id, it.name.clone()?)));
        let mut seating = Seating {
            documents,
            encounter: Some(document.id),
            creatures: creatures.collect(),
            first_names: first_names.collect(),
            ..Seating::default()
        };
        seating.note_leaders(&self.documents);
        Ok(Start { encounter, seating, picture })
    }
}

/// Whether one of a file's heroes is this member of the party, which its name decides.
pub(crate) fn stands_for(hero: &Listing, member: &Document) -> bool {
    hero.count() == 1 && hero.known_as().is_some_and(|name| same_name(name, member.name()))
}

impl Entrant {
    pub(crate) fn member(&self) -> Option<DocumentId> {
        match self.source {
            Source::Member(id) => Some(id),
            Source::Entry(_) => None,
        }
    }
}

impl Lineup {
    pub(crate) fn of(documents: &Documents, rules: &HouseRules, of: &Document) -> Result<Self> {
        let (encounter, staging) =
            (documents.encounter(of)?, of.staging.clone().unwrap_or_default());
        let [mut allies, foes] = Side::BOTH.map(|side| {
            let listings = encounter.side(side).iter().map(Listing::as_table).enumerate();
            let entrant = |(at, listing)| Entrant { side, source: Source::Entry(at), listing };
            listings.map(entrant).collect::<Vec<_>>()
        });
        let party: Vec<_> =
            documents.party().filter(|it| staging.admits(it.id, it.player)).collect();
        let mut entrants = Vec::new();
        for member in &party {
            let fighter = documents.fighter(member)?;
            let is_led = party.iter().any(|leader| Some(leader.id) == member.commander());
            if fighter.commander.is_some() && !is_led {
                continue;
            }
            // Allies who stayed on as followers are not there twice when it is fought again.
            let double = allies.iter().position(|ally| stands_for(&ally.listing, member));
            let double = double.map(|double| allies.remove(double).listing);
            let their_square = double.as_ref().and_then(|double| double.square(0));
            let mut listing = Listing::from(&fighter);
            double.iter().for_each(|double| listing.take_role_of(double));
            listing.at =
                staging.places.get(&member.id).copied().or(their_square).map(Squares::First);
            // Any follower has a leader, but in a fight only a mob takes a commander.
            listing.commander.take_if(|_| !fighter.is_mob());
            entrants.push(Entrant {
                side: Side::Heroes,
                source: Source::Member(member.id),
                listing,
            });
        }
        entrants.extend(allies.into_iter().chain(foes));
        if !encounter.has_map() {
            entrants.iter_mut().for_each(|entrant| entrant.listing.at = None);
        }
        let mut terms = encounter.terms();
        terms.rules = rules.overridden_by(&encounter.rules);
        Ok(Self { terms, entrants })
    }

    /// Each fighter's entrant, and which of that entrant's `count` it is.
    pub(crate) fn fighters(&self) -> impl Iterator<Item = (&Entrant, usize)> {
        self.entrants.iter().flat_map(|it| (0..it.listing.count()).map(move |nth| (it, nth)))
    }

    pub(crate) fn has(&self, side: Side) -> bool {
        self.entrants.iter().any(|entrant| entrant.side == side)
    }

    /// What to do about a side with nobody on it. A scene needs no foes.
    pub(crate) fn lack(&self) -> Option<&'static str> {
        if !self.has(Side::Heroes) {
            return Some("This encounter has no heroes: bring in the party or some allies.");
        }
        (!self.has(Side::Foes) && !self.terms.is_scene())
            .then_some("This encounter has no foes yet.")
    }

    /// Everyone on the bare map, which can be drawn while its scenario is at fault.
    pub(crate) fn without_plot(&self) -> Self {
        let mut entrants = self.entrants.clone();
        entrants.iter_mut().for_each(|entrant| entrant.listing.drop_role());
        Self { terms: self.terms.clone().without_plot(), entrants }
    }

    /// Gives the party's gear by name, for a file whose reader will have this library.
    pub(crate) fn shorten(&mut self, library: &Library) {
        for entrant in self.entrants.iter_mut().filter(|it| it.member().is_some()) {
            entrant.listing = entrant.listing.shortened(library);
        }
    }

    pub(crate) fn to_spec(&self) -> EncounterSpec {
        let mut spec = self.terms.clone();
        [spec.heroes, spec.foes] = Side::BOTH.map(|side| {
            let entrants = self.entrants.iter().filter(|entrant| entrant.side == side);
            entrants.map(|entrant| entrant.listing.clone()).collect()
        });
        spec
    }

    /// Gives the encounter and its warnings. The party and the map change under an encounter, so a
    /// square or a commander that the rules now refuse is given up in place of refusing the fight.
    pub(crate) fn validate(&mut self, library: &Library) -> Result<(AnyEncounter, Vec<String>)> {
        place(&self.terms, self.entrants.iter_mut().map(|it| &mut it.listing), library);
        let mut warnings = Vec::new();
        loop {
            let draft = self.to_spec().to_draft(library.game())?;
            let problems = match draft.encounter(library, &NoFiles) {
                Ok(encounter) => {
                    // A beast that was tamed here has the name of one of the foes.
                    let party =
                        self.fighters().enumerate().filter(|(_, it)| it.0.member().is_some());
                    let party: Vec<_> = party.map(|(at, _)| FighterId::at(at)).collect();
                    let encounter = encounter.named_apart(&party).map_err(Error::Bad)?;
                    warnings.extend(draft.warnings(&encounter).iter().map(sentence));
                    return Ok((encounter, warnings));
                }
                Err(problems) => problems,
            };
            let errors = || problems.iter().filter(|problem| !problem.warning);
            let mut gave_up = false;
            for problem in errors() {
                let Some((listing, key)) = self.at_fault(problem) else { continue };
                gave_up |= key == "at" && listing.at.take().is_some();
                if key == "commander" && listing.commander.take().is_some() {
                    warnings.push(format!("{}, so that mob has no commander.", problem.message));
                    gave_up = true;
                }
            }
            if !gave_up {
                return Err(Error::invalid(errors().map(sentence)));
            }
        }
    }

    /// The listing and the key of it that a problem is with.
    fn at_fault<'a>(&mut self, problem: &'a Problem) -> Option<(&mut Listing, &'a str)> {
        let mut path = problem.path.split('.');
        let (side, index, key) = (path.next()?, path.next()?.parse().ok()?, path.next()?);
        let entrant =
            self.entrants.iter_mut().filter(|it| it.side.to_string() == side).nth(index)?;
        Some((&mut entrant.listing, key))
    }
}
