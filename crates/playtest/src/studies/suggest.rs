//! Looking through the bestiary for foes that suit a party.

use fracas_engine::Side;
use fracas_files::{Creature, Draft, FighterDraft};
use fracas_games::AnyEncounter;
use schemars::JsonSchema;
use serde::Serialize;

use super::presentation::{Block, Button, Cell, Presentation, Row, Table};
use super::search::Search;
use super::subject::Subject;
use super::target::Target;
use super::wording::{Unit, method};
use super::{Result, Runner, Study, refuse};
use crate::estimate::Estimate;

const SUGGESTIONS: usize = 6;
/// The most separate fighters of one kind that a GM would care to run.
const MAX_COUNT: u64 = 12;
/// Where a game has mobs, more than this many of a plain creature make one.
const MAX_LOOSE: u64 = 3;
const MAX_FIGURES: u64 = 200;
/// A longer bestiary is tried from its end, where the user's own creatures are.
const MAX_CREATURES: usize = 60;

#[derive(Serialize, JsonSchema)]
pub struct Suggestions {
    target: Target,
    /// The nearest to the target first. There is at least one.
    pub(super) suggestions: Vec<Suggestion>,
    fights: u64,
    seed: u64,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Suggestion {
    /// "Brute and 3 × Raider".
    foes: String,
    pub(super) heroes: Estimate,
    rounds: Estimate,
    heroes_fallen: Estimate,
    pub(super) encounter: Draft,
}

/// Some numbers of some creatures.
type Band<'a> = Vec<(Creature<'a>, u64)>;

/// A band, and the heroes' chance against it at a rough look.
type Tried<'a> = (Band<'a>, f64);

impl Runner<'_> {
    /// Puts other foes in place of any that `party` has.
    pub fn suggest(self, party: &Subject, target: Target) -> Result<Suggestions> {
        if ["doors", "fog"].iter().any(|key| party.draft.get(key).is_some_and(|it| it != false)) {
            return refuse(
                "a dungeon's foes have rooms and keys, which other foes would lack: balance the ones that it has",
            );
        }
        let library = party.library.with(&party.draft)?;
        let creatures = library.creatures();
        let creatures = &creatures[creatures.len().saturating_sub(MAX_CREATURES)..];

        let (mut tried, mut beatable) = (Vec::new(), Vec::new());
        for (index, &creature) in creatures.iter().enumerate() {
            let runner = self.between(0.0, 0.5).part(index, creatures.len()).roughly(50);
            let ladder = runner.fill(party, &[], creature, target)?;
            beatable.extend(ladder.first().filter(|(_, chance)| *chance > target.0).cloned());
            tried.extend(nearest(ladder, target));
        }
        // The strongest make leaders, with the rest of the danger made up by the weakest.
        beatable.sort_by_key(|(band, _)| band[0].1);
        let pairs = beatable.iter().zip(beatable.iter().rev());
        let pairs: Vec<_> = pairs.take(beatable.len().min(4 * SUGGESTIONS) / 2).collect();
        for (index, ((leaders, _), (rabble, _))) in pairs.iter().enumerate() {
            let runner = self.between(0.5, 0.65).part(index, pairs.len()).roughly(50);
            let leaders = [(leaders[0].0, leaders[0].1.div_ceil(2))];
            tried.extend(nearest(runner.fill(party, &leaders, rabble[0].0, target)?, target));
        }

        keep_nearest(&mut tried, 2 * SUGGESTIONS, target);
        let count = tried.len();
        for (index, (band, chance)) in tried.iter_mut().enumerate() {
            let runner = self.between(0.65, 0.75).part(index, count).roughly(8);
            *chance = runner.chance(&against(party, band)?.1)?.value;
        }
        keep_nearest(&mut tried, SUGGESTIONS, target);

        let mut suggestions = Vec::new();
        for (index, (band, _)) in tried.iter().enumerate() {
            let (draft, encounter) = against(party, band)?;
            let forecast = self.between(0.75, 1.0).part(index, tried.len()).forecast(&encounter)?;
            suggestions.push(Suggestion {
                foes: band
                    .iter()
                    .map(|&(it, number)| words(it, number))
                    .collect::<Vec<_>>()
                    .join(" and "),
                heroes: forecast.heroes,
                rounds: forecast.rounds,
                heroes_fallen: forecast.heroes_fallen,
                encounter: draft,
            });
        }
        if suggestions.is_empty() {
            // Whatever is wrong with the party is wrong against any creature.
            creatures.first().map(|&creature| against(party, &[(creature, 1)])).transpose()?;
            return refuse("no creature of the bestiary fits in this encounter");
        }
        let miss = |it: &Suggestion| target.miss(it.heroes.value);
        suggestions.sort_by(|a, b| miss(a).total_cmp(&miss(b)));
        Ok(Suggestions { target, suggestions, fights: self.fights, seed: self.seed })
    }

    /// Adds a creature to a band: the most that leave the heroes above the target, and one more.
    fn fill<'a>(
        self,
        party: &Subject,
        band: &[(Creature<'a>, u64)],
        creature: Creature<'a>,
        target: Target,
    ) -> Result<Vec<Tried<'a>>> {
        let with = |number| [band, &[(creature, number)]].concat();
        let mut search = Search::new(self, |number| Ok(against(party, &with(number))?.1));
        let most = if creature.can_mob { MAX_FIGURES } else { MAX_COUNT };
        let (below, above) = search.edge((0, most), |chance| chance.value > target.0)?;
        let mut tried = Vec::new();
        for number in [below].into_iter().filter(|&number| number > 0).chain(above) {
            tried.extend(search.chance(number)?.map(|chance| (with(number), chance.value)));
        }
        Ok(tried)
    }
}

fn keep_nearest(tried: &mut Vec<Tried>, count: usize, target: Target) {
    tried.sort_by(|a, b| target.miss(a.1).total_cmp(&target.miss(b.1)));
    tried.truncate(count);
}

fn nearest(mut tried: Vec<Tried>, target: Target) -> Option<Tried> {
    keep_nearest(&mut tried, 1, target);
    tried.pop()
}

fn against(party: &Subject, band: &[(Creature, u64)]) -> Result<(Draft, AnyEncounter)> {
    let mut subject = party.clone();
    let foes: Vec<_> = band.iter().map(|&(creature, number)| fighter(creature, number)).collect();
    subject.draft.set_fighters(Side::Foes, &foes)?;
    let encounter = subject.encounter()?;
    Ok((subject.draft, encounter))
}

fn is_mob(creature: Creature, number: u64) -> bool {
    creature.can_mob && number > MAX_LOOSE
}

fn fighter(creature: Creature, number: u64) -> FighterDraft {
    let one = FighterDraft::using(creature.id);
    match number {
        1 => one,
        _ => one.with(if is_mob(creature, number) { "mob" } else { "count" }, number),
    }
}

fn words(creature: Creature, number: u64) -> String {
    match number {
        1 => creature.name.to_owned(),
        _ if is_mob(creature, number) => format!("{} (mob of {number})", creature.name),
        _ => format!("{number} × {}", creature.name),
    }
}

impl Suggestions {
    /// The encounter at this place in the list, counted from 1.
    pub fn encounter(&self, place: usize) -> Option<&Draft> {
        Some(&self.suggestions.get(place.checked_sub(1)?)?.encounter)
    }
}

impl Study for Suggestions {
    fn present(&self) -> Presentation {
        let (best, target) = (&self.suggestions[0], self.target.words());
        let (foes, chance) = (&best.foes, best.heroes.words(Unit::Chance));
        let finding = match self.target.is_met_by(best.heroes) {
            true => format!("Against {foes}, the heroes win {chance}."),
            false => format!("Nothing gives {target}. The nearest is {foes}, with {chance}."),
        };
        let rows = self.suggestions.iter().enumerate().map(|(index, it)| Row {
            button: Some(Button::Use(index)),
            ..Row::new([
                Cell::Number((index + 1).to_string()),
                Cell::Text(it.foes.clone()),
                Cell::chance(it.heroes),
                Cell::count(it.rounds),
                Cell::count(it.heroes_fallen),
            ])
        });
        let figures =
            self.suggestions.iter().flat_map(|it| [it.heroes, it.rounds, it.heroes_fallen]);
        let blocks = vec![
            Block::Finding(finding),
            Block::Table(Table::new(["", "Foes", "Heroes win", "Rounds", "Heroes fallen"], rows)),
            Block::Note(method(figures, self.fights, self.seed)),
        ];
        Presentation { title: format!("Foes for a chance of {target}"), blocks }
    }
}
