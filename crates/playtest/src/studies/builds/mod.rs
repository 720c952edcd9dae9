//! Ranking the starting characters, against each other or in given encounters.

mod starting;

use std::collections::BTreeMap;

use fracas_engine::Side;
use fracas_files::{ListedFighter, Setting};
use fracas_games::AnyEncounter;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use self::starting::Build;
use super::presentation::{Block, Cell, Chart, Presentation, Row, Series, Table};
use super::subject::{Subject, all_of};
use super::wording::{Unit, method};
use super::{Result, Runner, Study};
use crate::estimate::Estimate;

pub use self::starting::StartingBuilds;

#[derive(Serialize, JsonSchema)]
pub struct Builds {
    /// The encounters' names. There are none if the builds fought each other.
    against: Vec<String>,
    /// What every build carries.
    kit: Vec<String>,
    /// The best first.
    pub(super) builds: Vec<Ranked>,
    /// The mean of the builds that share each choice.
    pub(super) traits: Vec<Trait>,
    /// For each build.
    fights: u64,
    seed: u64,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Ranked {
    pub(super) name: String,
    pub(super) traits: Choices,
    pub(super) wins: Estimate,
    /// Its wins in each encounter.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    each: Vec<Estimate>,
}

/// A build's choice in each respect, in the game's own order.
#[derive(JsonSchema)]
pub(super) struct Choices(#[schemars(with = "BTreeMap<String, Setting>")] Vec<(String, Setting)>);

impl Choices {
    pub(super) fn get(&self, name: &str) -> Option<&Setting> {
        self.0.iter().find(|choice| choice.0 == name).map(|choice| &choice.1)
    }
}

impl Serialize for Choices {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Trait {
    pub(super) name: String,
    pub(super) levels: Vec<Level>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Level {
    value: Setting,
    pub(super) wins: Estimate,
}

impl Runner<'_> {
    /// Every build duels every other in an [`arena`](StartingBuilds::arena), once from each side.
    pub fn duels(self, starting: &StartingBuilds, arena: &Subject) -> Result<Builds> {
        let count = starting.builds.len();
        let each = self.fights.div_ceil(2 * (count as u64 - 1));
        let mut wins = vec![Vec::new(); count];
        let pairs = (0..count).flat_map(|hero| (0..count).map(move |foe| [hero, foe]));
        for (index, pair) in pairs.filter(|[hero, foe]| hero != foe).enumerate() {
            let mut duel = arena.clone();
            for (side, build) in Side::BOTH.into_iter().zip(pair) {
                // Whatever has been set for a side holds for each build that sits there.
                let mut fighter = starting.builds[build].fighter.clone();
                if let Some(seat) = arena.draft.fighters_of(side).first() {
                    fighter = fighter.with_keys_of(seat, |_| true);
                }
                duel.draft.set_fighters(side, &[fighter])?;
            }
            let runner = Self { fights: each, ..self.part(index, count * (count - 1)) };
            for (build, chance) in pair.into_iter().zip(runner.chances(&duel.encounter()?)?) {
                wins[build].push(chance);
            }
        }
        Ok(Self { fights: each, ..self }.ranked(starting, Vec::new(), wins))
    }

    /// Every build takes the place of one hero in each encounter: the first that is no mob, unless
    /// one is named.
    pub fn trials(
        self,
        starting: &StartingBuilds,
        subjects: &[Subject],
        hero: Option<&str>,
    ) -> Result<Builds> {
        all_of(starting.library.game(), subjects)?;
        let mut wins = vec![Vec::new(); starting.builds.len()];
        for (index, subject) in subjects.iter().enumerate() {
            let place = subject.heroes(hero)?.remove(0);
            for (nth, build) in starting.builds.iter().enumerate() {
                let runner = self.part(index, subjects.len()).part(nth, starting.builds.len());
                wins[nth].push(runner.chance(&standing_in(subject, &place, build)?)?);
            }
        }
        let names = subjects.iter().map(|subject| subject.name().to_owned()).collect();
        Ok(self.ranked(starting, names, wins))
    }

    fn ranked(
        self,
        starting: &StartingBuilds,
        against: Vec<String>,
        wins: Vec<Vec<Estimate>>,
    ) -> Builds {
        let fights = self.fights * wins[0].len() as u64;
        let rank = |(build, wins): (&Build, Vec<Estimate>)| Ranked {
            name: build.name.clone(),
            traits: Choices(build.traits.clone()),
            wins: Estimate::pooled(&wins, self.fights),
            each: if against.is_empty() { Vec::new() } else { wins },
        };
        let mut builds: Vec<Ranked> = starting.builds.iter().zip(wins).map(rank).collect();
        builds.sort_by(|a, b| b.wins.value.total_cmp(&a.wins.value));
        let traits =
            builds[0].traits.0.iter().map(|(name, _)| Trait::among(&builds, name)).collect();
        Builds { against, kit: starting.kit.clone(), builds, traits, fights, seed: self.seed }
    }
}

/// The build keeps the hero's name, so that whoever followed that hero follows it.
fn standing_in(subject: &Subject, place: &ListedFighter, build: &Build) -> Result<AnyEncounter> {
    let fighter = build.fighter.clone().with("name", place.name.as_str());
    let is_kept = |key: &str| ["at", "count", "tactics"].contains(&key);
    subject.rewriting(place, |hero| fighter.with_keys_of(&hero, is_kept))?.encounter()
}

impl Trait {
    fn among(builds: &[Ranked], name: &str) -> Self {
        let mut levels: Vec<Level> = Vec::new();
        for value in builds.iter().filter_map(|build| build.traits.get(name)) {
            if levels.iter().all(|level| level.value != *value) {
                let sharers = builds.iter().filter(|build| build.traits.get(name) == Some(value));
                let wins: Vec<_> = sharers.map(|build| build.wins).collect();
                levels.push(Level { value: value.clone(), wins: Estimate::mean(&wins) });
            }
        }
        // Numbers go up, and names go from the best down.
        levels.sort_by(|a, b| {
            (a.value.as_u64().cmp(&b.value.as_u64())).then(b.wins.value.total_cmp(&a.wins.value))
        });
        Self { name: name.to_owned(), levels }
    }
}

impl Builds {
    fn ranking(&self) -> Table {
        let apart = if self.against.len() > 1 { &self.against[..] } else { &[] };
        let rows = self.builds.iter().enumerate().map(|(index, build)| {
            let place = Cell::Number((index + 1).to_string());
            let each = build.each.iter().take(apart.len());
            let each = each.map(|wins| Cell::Number(wins.words(Unit::Chance)));
            Row::new(
                [place, Cell::Text(build.name.clone()), Cell::chance(build.wins)]
                    .into_iter()
                    .chain(each),
            )
        });
        Table::new(["", "Build", "Wins"].into_iter().chain(apart.iter().map(String::as_str)), rows)
    }

    fn by_trait(&self) -> Vec<Block> {
        let dots = &self.traits[0].levels;
        if dots[0].value.as_u64().is_none() {
            let row = |level: &Level| {
                Row::new([Cell::Text(level.value.to_string()), Cell::chance(level.wins)])
            };
            let table = |it: &Trait| Table::new([&it.name, "Wins"], it.levels.iter().map(row));
            return self.traits.iter().map(table).map(Block::Table).collect();
        }
        let series = |it: &Trait| Series::new(&it.name, it.levels.iter().map(|level| level.wins));
        let chart = Chart {
            series: self.traits.iter().map(series).collect(),
            ..Chart::new("Wins", "Dots", dots.iter().map(|level| &level.value))
        };
        let rows = self.traits.iter().map(|it| {
            let wins = it.levels.iter().map(|level| Cell::Number(level.wins.words(Unit::Chance)));
            Row::new([Cell::Text(it.name.clone())].into_iter().chain(wins))
        });
        let columns = ["Wins by dots".to_owned()]
            .into_iter()
            .chain(dots.iter().map(|it| it.value.to_string()));
        vec![Block::Chart(chart), Block::Table(Table::new(columns, rows))]
    }
}

impl Study for Builds {
    fn present(&self) -> Presentation {
        let (best, worst) = (&self.builds[0], &self.builds[self.builds.len() - 1]);
        let words = |build: &Ranked| format!("{} ({})", build.name, build.wins.words(Unit::Chance));
        let mut blocks = vec![Block::Finding(format!("Best: {}.", words(best)))];
        blocks.push(Block::Finding(format!("Worst: {}.", words(worst))));
        let level = self.builds[1..].iter().take_while(|it| !best.wins.minus(it.wins).significant);
        match level.count() {
            0 => {}
            1 => blocks.push(Block::Text("The first two are too close to call.".to_owned())),
            more => {
                blocks.push(Block::Text(format!("The first {} are too close to call.", more + 1)))
            }
        }
        blocks.push(Block::Table(self.ranking()));
        blocks.extend(self.by_trait());
        if !self.kit.is_empty() {
            blocks.push(Block::Note(format!("Every build has {}.", self.kit.join(" and "))));
        }
        blocks.push(Block::Note(method(
            self.builds.iter().map(|it| it.wins),
            self.fights,
            self.seed,
        )));
        let title = match &self.against[..] {
            [] => "Starting builds, in duels with each other".to_owned(),
            names => format!("Starting builds in {}", names.join(" and ")),
        };
        Presentation { title, blocks }
    }
}
