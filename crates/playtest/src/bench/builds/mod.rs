//! Ranking the starting characters, against each other or in given encounters.

mod field;

use fracas_rules::files::slug;
use fracas_rules::{Encounter, Side};
use serde::Serialize;
use serde_json::{Map, Value, json};

use self::field::Build;
pub use self::field::Field;
use super::estimate::{Estimate, Unit, method};
use super::exhibit::{Block, Cell, Chart, Exhibit, Row, Series, Table};
use super::subject::{Listing, Subject, spelled};
use super::{Bench, Error, Result, Study, refuse};

#[derive(Serialize)]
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

#[derive(Serialize)]
pub(super) struct Ranked {
    pub(super) name: String,
    pub(super) traits: Map<String, Value>,
    pub(super) wins: Estimate,
    /// Its wins in each encounter.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    each: Vec<Estimate>,
}

#[derive(Serialize)]
pub(super) struct Trait {
    pub(super) name: String,
    pub(super) levels: Vec<Level>,
}

#[derive(Serialize)]
pub(super) struct Level {
    value: Value,
    pub(super) wins: Estimate,
}

impl Bench<'_> {
    /// Every build duels every other in an [`arena`](Field::arena), once from each side.
    pub fn duels(self, field: &Field, arena: &Subject) -> Result<Builds> {
        let seats = arena.draft.to_json();
        let count = field.builds.len();
        let each = self.fights.div_ceil(2 * (count as u64 - 1));
        let mut wins = vec![Vec::new(); count];
        let pairs = (0..count).flat_map(|hero| (0..count).map(move |foe| [hero, foe]));
        for (index, pair) in pairs.filter(|[hero, foe]| hero != foe).enumerate() {
            let mut duel = arena.clone();
            for (side, build) in Side::BOTH.into_iter().zip(pair) {
                // Whatever has been set for a side holds for each build that sits there.
                let (key, mut fighter) = (side.to_string(), field.builds[build].fighter.clone());
                for (key, value) in seats[&key][0].as_object().into_iter().flatten() {
                    fighter[key] = value.clone();
                }
                duel.draft.set_json(&key, &json!([fighter]))?;
            }
            let bench = Self { fights: each, ..self.part(index, count * (count - 1)) };
            for (build, chance) in pair.into_iter().zip(bench.chances(&duel.encounter()?)?) {
                wins[build].push(chance);
            }
        }
        Ok(Self { fights: each, ..self }.ranked(field, Vec::new(), wins))
    }

    /// Every build takes the place of one hero in each encounter: the first that is no mob, unless
    /// one is named.
    pub fn trials(self, field: &Field, subjects: &[Subject], hero: Option<&str>) -> Result<Builds> {
        if subjects.iter().any(|subject| subject.draft.game() != field.library.game()) {
            return refuse(format!("every encounter must be of {}", field.library.game().title()));
        }
        let mut wins = vec![Vec::new(); field.builds.len()];
        for (index, subject) in subjects.iter().enumerate() {
            let place = place_in(subject, hero)?;
            for (nth, build) in field.builds.iter().enumerate() {
                let bench = self.part(index, subjects.len()).part(nth, field.builds.len());
                wins[nth].push(bench.chance(&standing_in(subject, &place, build)?)?);
            }
        }
        let names = subjects.iter().map(|subject| subject.name().to_owned()).collect();
        Ok(self.ranked(field, names, wins))
    }

    fn ranked(self, field: &Field, against: Vec<String>, wins: Vec<Vec<Estimate>>) -> Builds {
        let fights = self.fights * wins[0].len() as u64;
        let rank = |(build, wins): (&Build, Vec<Estimate>)| Ranked {
            name: build.name.clone(),
            traits: build.traits.iter().cloned().collect(),
            wins: Estimate::pooled(&wins, self.fights),
            each: if against.is_empty() { Vec::new() } else { wins },
        };
        let mut builds: Vec<Ranked> = field.builds.iter().zip(wins).map(rank).collect();
        builds.sort_by(|a, b| b.wins.value.total_cmp(&a.wins.value));
        let traits = builds[0].traits.keys().map(|name| Trait::among(&builds, name)).collect();
        Builds { against, kit: field.kit.clone(), builds, traits, fights, seed: self.seed }
    }
}

fn place_in(subject: &Subject, hero: Option<&str>) -> Result<Listing> {
    let mut heroes = subject.listings()?.into_iter().filter(|it| it.side == Side::Heroes);
    let place = heroes.find(|it| match hero {
        Some(name) => slug(name) == slug(&it.name),
        None => it.resolved.get("mob").is_none(),
    });
    let lack = hero.map_or("but mobs".to_owned(), |name| format!("called `{name}`"));
    place.ok_or_else(|| Error::Refused(format!("{} has no hero {lack}", subject.name())))
}

/// The build keeps the hero's name, so that whoever followed that hero follows it.
fn standing_in(subject: &Subject, place: &Listing, build: &Build) -> Result<Encounter> {
    let mut heroes = subject.draft.to_json()["heroes"].take();
    let mut fighter = build.fighter.clone();
    fighter["name"] = place.name.as_str().into();
    for key in ["at", "count", "tactics"] {
        if let Some(value) = heroes[place.index].get(key) {
            fighter[key] = value.clone();
        }
    }
    heroes[place.index] = fighter;
    let mut subject = subject.clone();
    subject.draft.set_json("heroes", &heroes)?;
    subject.encounter()
}

impl Trait {
    fn among(builds: &[Ranked], name: &str) -> Self {
        let mut levels: Vec<Level> = Vec::new();
        for value in builds.iter().map(|build| &build.traits[name]) {
            if levels.iter().all(|level| level.value != *value) {
                let sharers = builds.iter().filter(|build| build.traits[name] == *value);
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
        if !dots[0].value.is_number() {
            let row = |level: &Level| {
                Row::new([Cell::Text(spelled(&level.value)), Cell::chance(level.wins)])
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
        let columns =
            ["Wins by dots".to_owned()].into_iter().chain(dots.iter().map(|it| spelled(&it.value)));
        vec![Block::Chart(chart), Block::Table(Table::new(columns, rows))]
    }
}

impl Study for Builds {
    fn exhibit(&self) -> Exhibit {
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
        Exhibit { title, blocks }
    }
}
