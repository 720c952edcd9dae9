//! Bringing a game's ready-made heroes and example encounters into a campaign.

use fracas_engine::spelling::slug;
use fracas_files::spec::{EncounterSpec, Listing, Squares, TravelSpec};
use fracas_files::{Draft, FileKind, Library};
use fracas_games::GameId;

use crate::campaign::Campaign;
use crate::documents::{Document, Kind};
use crate::error::{Error, Result};
use crate::ids::DocumentId;
use crate::lineup::stands_for;

/// A game's built-in encounters, each with the name by which it is asked for.
pub fn examples(game: GameId) -> impl Iterator<Item = (&'static str, EncounterSpec)> {
    let names = game.examples().map(|it| it.name);
    names.filter_map(|name| Some((name, EncounterSpec::from_draft(&Draft::example(name)?))))
}

impl Campaign {
    pub(super) fn add_samples(&mut self) -> Result<()> {
        let (game, library) = (self.game, Library::built_in(self.game));
        for hero in game.heroes() {
            let mut listing = Listing::blank();
            listing.creature = Some(hero.name.to_owned());
            self.import_body(&library, Kind::Character, listing.keys())?;
        }
        examples(game).try_for_each(|(_, it)| self.import_encounter(&library, it).map(drop))?;
        if game.has_travel() { self.add_sample_land() } else { Ok(()) }
    }

    /// With any of its encounters that the campaign lacks.
    pub(super) fn add_sample_land(&mut self) -> Result<()> {
        let text = self.game.sample_land().ok_or(Error::Missing("This game has no land."))?;
        let draft = Draft::from_toml("the sample land", text, Some(FileKind::Campaign))?;
        let land = TravelSpec::from_draft(&draft, &Library::built_in(self.game))?.keys.land;
        let keyed = land.iter().flat_map(|land| &land.keys).filter_map(|it| it.encounter.as_ref());
        let keyed = Vec::from_iter(keyed);
        for (example, encounter) in examples(self.game) {
            let is_lacked = self.encounter_named(&encounter.name).is_none();
            if is_lacked && keyed.contains(&&encounter.name) {
                self.add_example(example)?;
            }
        }
        let encounter = |name: &String| self.encounter_named(name);
        self.replace_land(land.map(|land| land.map_references(encounter)));
        Ok(())
    }

    pub(super) fn add_example(&mut self, name: &str) -> Result<DocumentId> {
        let library = self.library()?;
        let found = examples(self.game).find(|(example, _)| *example == name);
        let (_, mut example) = found.ok_or(Error::Missing("This game has no such example."))?;
        let characters: Vec<_> = self.documents.of_kind(Kind::Character).collect();
        cast(&mut example, &characters);
        self.import_encounter(&library, example)
    }
}

/// Puts the party in the places of an example's ready-made heroes, unless they are the party.
fn cast(example: &mut EncounterSpec, characters: &[&Document]) {
    let heroes = example.heroes.clone();
    let is_listed = |character: &&Document| heroes.iter().any(|it| stands_for(it, character));
    if characters.is_empty() || characters.iter().any(is_listed) {
        return;
    }
    let used = |hero: &Listing| hero.creature.as_deref().map(slug);
    let (ready_made, mut allies): (Vec<_>, Vec<_>) = heroes
        .into_iter()
        .partition(|hero| fracas_games::heroes().any(|it| used(hero).as_deref() == Some(it.name)));
    for commander in allies.iter_mut().filter_map(|ally| ally.commander.as_mut()) {
        if let Some(at) = ready_made.iter().position(|hero| used(hero) == Some(slug(commander))) {
            *commander = characters[at % characters.len()].name().to_owned();
        }
    }
    let party = characters.iter().enumerate().map(|(at, character)| {
        let mut listing = Listing::blank();
        listing.name = Some(character.name().to_owned());
        listing.at = ready_made.get(at).and_then(|hero| hero.square(0)).map(Squares::First);
        listing
    });
    example.heroes = party.chain(allies).collect();
    for (hero, character) in ready_made.iter().zip(characters.iter().cycle()) {
        example.rename_hero(hero.known_as().unwrap_or_default(), character.name());
    }
}
