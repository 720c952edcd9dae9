//! Records of text, made into a pack.

use std::collections::HashMap;

use fracas_engine::spelling::{clipped, slug};
use fracas_games::GameId;
use serde_json::Value;

use super::cell;
use super::grid::Spot;
use super::headings::is_list;
use crate::Table;
use crate::draft::{Draft, Library};
use crate::limits::{MAX_ENTRIES, MAX_PROBLEMS};
use crate::source::{Problem, Problems, too_many};
use crate::vocabulary::{CREATURES, Field, Shape, vocabulary};

const MAX_VALUES: usize = 150_000;

/// One cell, or one value in a stat block.
pub(super) struct Stated {
    pub(super) field: &'static Field,
    pub(super) text: String,
    pub(super) spot: Spot,
}

/// One creature.
pub(super) struct Record {
    /// Where its name is, or should be.
    pub(super) spot: Spot,
    pub(super) stated: Vec<Stated>,
}

/// What a reader has made of a file.
pub(super) struct Reading {
    pub(super) game: GameId,
    records: Vec<Record>,
    errors: Vec<Problem>,
    warnings: Vec<Problem>,
    /// Roughly how many values the records hold.
    values: usize,
    is_full: bool,
}

impl Reading {
    pub(super) fn new(game: GameId) -> Self {
        let (records, errors, warnings) = Default::default();
        Self { game, records, errors, warnings, values: 0, is_full: false }
    }

    /// Once it is, reading on is wasted work.
    pub(super) fn is_full(&self) -> bool {
        self.is_full || self.errors.len() > MAX_PROBLEMS
    }

    pub(super) fn takes_warnings(&self) -> bool {
        self.warnings.len() <= MAX_PROBLEMS
    }

    pub(super) fn note(&mut self, problem: Problem) {
        let list = if problem.warning { &mut self.warnings } else { &mut self.errors };
        list.extend((list.len() <= MAX_PROBLEMS).then_some(problem));
    }

    pub(super) fn add(&mut self, record: Record) {
        let lists =
            record.stated.iter().filter(|stated| !matches!(stated.field.shape, Shape::Text));
        let listed =
            lists.map(|stated| stated.text.matches([',', ';', '\n', '(', '[', '{']).count());
        self.values += record.stated.len() + listed.sum::<usize>();
        if self.records.len() < MAX_ENTRIES && self.values <= MAX_VALUES {
            self.records.push(record);
        } else if !std::mem::replace(&mut self.is_full, true) {
            let message =
                format!("this passes the limit of {MAX_ENTRIES} creatures, or {MAX_VALUES} values");
            self.note(record.spot.error(message, "split them into smaller files"));
        }
    }

    /// The pack, and the warnings.
    pub(super) fn into_pack(
        mut self,
        name: &str,
        library: &Library,
    ) -> Result<(Draft, Problems), Problems> {
        if self.is_full() {
            return Err(sorted(self.errors));
        }
        let (records, creatures) = self.creatures(library);
        let top = Table::from_iter([
            ("game".to_owned(), self.game.key().into()),
            (CREATURES.to_owned(), creatures.into()),
        ]);
        let pack = Draft::resolvable_pack(&top, library).map_err(|problems| {
            self.errors.extend(problems.iter().map(|problem| place(problem, &records)));
        });
        let Some(pack) = pack.ok().filter(|_| self.errors.is_empty()) else {
            return Err(sorted(self.errors));
        };
        if records.is_empty() {
            let mend = "put one in each row under the headings";
            return Err(Problem::new(name, "no creatures were found", mend).into());
        }
        // A pack that is too large to open again would be of no use.
        Draft::from_toml("", &pack.to_toml(), None).map_err(|problems| {
            Problem::new(name, format!("as a pack, {}", problems[0].message), &problems[0].mend)
        })?;
        Ok((pack, sorted(self.warnings)))
    }

    /// Each record with its creature. One that two sheets have is taken from the one that says more.
    fn creatures(&mut self, library: &Library) -> (Vec<Record>, Vec<Value>) {
        let mut kept: Vec<(Table, Record)> = Vec::new();
        let mut places = HashMap::new();
        for record in std::mem::take(&mut self.records) {
            let mut found = (self.creature(&record, library), record);
            let name = found.0["name"].as_str().unwrap_or_default().to_owned();
            let place = *places.entry(slug(&name)).or_insert(kept.len());
            let Some(earlier) =
                kept.get_mut(place).filter(|it| it.1.spot.file != found.1.spot.file)
            else {
                kept.push(found);
                continue;
            };
            if found.0.len() > earlier.0.len() {
                std::mem::swap(earlier, &mut found);
            }
            let (creature, Record { spot, .. }) = found;
            let other = &earlier.1.spot;
            let message =
                format!("`{}` is also in row {} of {}", clipped(&name), other.row, other.file);
            self.note(if creature.iter().all(|(key, value)| earlier.0.get(key) == Some(value)) {
                spot.warning(format!("{message}, so this row is passed over"), "")
            } else {
                spot.error(format!("{message}, with other values"), "choose one sheet")
            });
        }
        kept.into_iter().map(|(creature, record)| (record, Value::from(creature))).unzip()
    }

    fn creature(&mut self, record: &Record, library: &Library) -> Table {
        let mut creature = Table::new();
        for stated @ Stated { field, text, spot } in &record.stated {
            if field.key == "game" {
                if GameId::named(text) != Some(self.game) {
                    let message = format!("`{}` is not {}", clipped(text), self.game.title());
                    self.note(spot.error(message, "import one game's creatures at a time"));
                }
                continue;
            }
            let Some(value) = cell::read(stated, library, self) else {
                continue;
            };
            match (creature.get_mut(&field.key), value) {
                (None, value) => drop(creature.insert(field.key.clone(), value)),
                (Some(Value::Array(earlier)), Value::Array(more)) if is_list(field) => {
                    earlier.extend(more)
                }
                (Some(earlier), value) if *earlier == value => {}
                _ => self.note(
                    spot.error(format!("`{}` is stated twice, differently", field.key), "keep one"),
                ),
            }
        }
        if !creature.contains_key("name") {
            self.note(record.spot.error("this creature has no name", "give it one"));
            creature.insert(
                "name".to_owned(),
                format!("{} {}", record.spot.row, clipped(&record.spot.file)).into(),
            );
        }
        // The same creature gives the same pack, in whatever order its columns come.
        let keys = Field::keys(vocabulary(self.game).gear(CREATURES));
        keys.into_iter().filter_map(|key| creature.remove_entry(key)).collect()
    }
}

/// Moves a problem from a path such as `creatures.3.health` to the cell that gave the value.
fn place(problem: &Problem, records: &[Record]) -> Problem {
    let mut steps = problem.path.split('.').skip(1);
    let Some(record) = steps.next().and_then(|index| records.get(index.parse::<usize>().ok()?))
    else {
        return problem.clone();
    };
    let key = steps.next();
    let stated = record.stated.iter().find(|stated| Some(stated.field.key.as_str()) == key);
    let spot = stated.map_or(&record.spot, |stated| &stated.spot);
    Problem { path: problem.path.clone(), ..spot.error(&problem.message, &problem.mend) }
}

fn sorted(mut problems: Vec<Problem>) -> Problems {
    problems.sort_by(|a, b| {
        (a.file.is_empty(), &a.file, a.line, a.column).cmp(&(
            b.file.is_empty(),
            &b.file,
            b.line,
            b.column,
        ))
    });
    if problems.len() > MAX_PROBLEMS {
        problems.truncate(MAX_PROBLEMS);
        problems.push(Problem { warning: problems[0].warning, ..too_many() });
    }
    Problems(problems)
}
