//! From a draft to an encounter or a character, and from their diagnostics back to the draft's lines.

use fracas_engine::spelling::{clipped, slug};
use fracas_engine::{Diagnostic, MAX_FIGHTERS, Role, Side};
use fracas_games::AnyEncounter;
use serde_json::{Value, json};

use super::Draft;
use super::library::Library;
use super::names::{Group, Names};
use super::resolution::{NoFiles, Resolution, Resolver};
use super::resolve::Scope;
use crate::Table;
use crate::source::{At, Faults, Part, Problem, Problems};
use crate::vocabulary::{CONDITIONS, CREATURES, FileKind, TRAITS, items, vocabulary};

/// One of an encounter's `[[heroes]]` or `[[foes]]`.
#[derive(Clone, Copy)]
struct Listed<'a> {
    side: Side,
    index: usize,
    written: &'a Value,
}

impl Listed<'_> {
    fn count(&self) -> usize {
        self.written["count"].as_u64().map_or(1, |count| count as usize)
    }
}

impl Draft {
    pub fn encounter(
        &self,
        library: &Library,
        resolver: &dyn Resolver,
    ) -> Result<AnyEncounter, Problems> {
        self.expect(FileKind::Encounter)?;
        let mut resolution = Resolution::new(self, resolver, Faults::default());
        let setup = self.resolve(library, &mut resolution);
        let encounter = self.build(setup, &mut resolution.faults);
        resolution.faults.or(encounter)
    }

    /// The legal oddities of an encounter that this draft gave.
    pub fn warnings(&self, encounter: &AnyEncounter) -> Problems {
        self.warnings_beside(Faults::default(), encounter)
    }

    fn warnings_beside(&self, mut faults: Faults, encounter: &AnyEncounter) -> Problems {
        encounter.warnings().iter().for_each(|diagnostic| self.place(diagnostic, &mut faults));
        self.all_warnings(faults)
    }

    /// These faults as warnings, and then one for each encoding that was guessed.
    fn all_warnings(&self, faults: Faults) -> Problems {
        let mut problems = faults.placed();
        problems.0.iter_mut().for_each(|problem| problem.warning = true);
        problems.0.extend(self.encoding_warnings());
        problems
    }

    /// The character as an entry of a setup, among the heroes.
    pub fn character(&self, library: &Library, resolver: &dyn Resolver) -> Result<Value, Problems> {
        self.expect(FileKind::Character)?;
        let mut resolution = Resolution::new(self, resolver, Faults::default());
        let character = self.resolve(library, &mut resolution);
        resolution.faults.or(character)
    }

    /// Every error or, if there is none, every warning.
    pub fn check(&self, library: &Library, resolver: &dyn Resolver) -> Problems {
        let mut resolution = Resolution::new(self, resolver, Faults::default());
        let resolved = self.resolve(library, &mut resolution);
        match self.build(resolved, &mut resolution.faults) {
            Some(encounter) if resolution.faults.is_empty() => {
                self.warnings_beside(resolution.lacks, &encounter)
            }
            None if resolution.faults.is_empty() => self.all_warnings(resolution.lacks),
            _ => resolution.faults.placed(),
        }
    }

    fn expect(&self, kind: FileKind) -> Result<(), Problems> {
        let message = format!("this is {}, not {}", self.kind.with_article(), kind.with_article());
        if self.kind == kind {
            Ok(())
        } else {
            Err(Problem::new(&self.source.name, message, "").into())
        }
    }

    /// An encounter's setup or a character's entry. Other kinds are checked, and give nothing.
    pub(super) fn resolve(&self, library: &Library, resolution: &mut Resolution) -> Option<Value> {
        if self.kind == FileKind::Campaign {
            self.check_campaign(library, resolution);
            return None;
        }
        let top = At::Top(&self.source);
        let mut scope = Scope::open(self, library, resolution, &top.key("game"))?;
        match self.kind {
            FileKind::Pack | FileKind::Campaign => None,
            FileKind::Character => {
                let mut character = scope.character()?;
                character.entry("name").or_insert(nameless(Side::Heroes).into());
                character.insert("side".to_owned(), json!(Side::Heroes));
                Some(character.into())
            }
            FileKind::Encounter => {
                let mut setup = scope.table(&vocabulary(self.game).terms, None, &self.top, &top)?;
                setup.insert("fighters".to_owned(), self.fighters(&mut scope)?.into());
                list_replacements(&mut setup, &scope.into_library());
                Some(setup.into())
            }
        }
    }

    /// Validates an encounter's setup, even one with faults, to add its diagnostics to them.
    pub(super) fn build(&self, setup: Option<Value>, faults: &mut Faults) -> Option<AnyEncounter> {
        if self.kind != FileKind::Encounter || faults.has_bad_syntax() {
            return None;
        }
        let top = At::Top(&self.source);
        let empty = Side::BOTH.map(|side| side.to_string()).into_iter();
        // A scene needs no foes, but it needs somewhere to go or something to do.
        let is_scene =
            ["map", "objectives", "challenges"].iter().any(|&key| self.top.contains_key(key));
        let is_needed = |side: &String| !is_scene || *side == Side::Heroes.to_string();
        let empty: Vec<String> =
            empty.filter(|side| self.list(side).is_empty() && is_needed(side)).collect();
        for side in empty.iter().filter(|&side| self.top.get(side) != Some(&Value::Null)) {
            let mend = format!("add a fighter under `[[{side}]]`");
            faults.error(&top.key(side), format!("the encounter has no {side}"), mend);
        }
        let (is_sound, setup) = (faults.is_empty(), setup.filter(|_| empty.is_empty())?);
        let diagnostics = match self.game.encounter(&setup, vocabulary(self.game)) {
            Ok(encounter) => return Some(encounter),
            Err(diagnostics) => diagnostics,
        };
        // With a value left out for being at fault, a diagnostic that depends on it is no news.
        let follows = |diagnostic: &Diagnostic| {
            let listed = diagnostic.fighter.and_then(|fighter| self.listing_of(fighter));
            match diagnostic.key {
                _ if diagnostic.warning => true,
                // A wrong effect has been told of already, at its own line.
                TRAITS | CONDITIONS => true,
                _ if diagnostic.entry.is_some() || Role::KEYS.contains(&diagnostic.key) => true,
                "at" => self.top.get("map").is_some_and(Value::is_null),
                _ => listed.is_some_and(|(listed, _)| has_null(listed.written)),
            }
        };
        let diagnostics = diagnostics.iter().filter(|diagnostic| is_sound || !follows(diagnostic));
        diagnostics.for_each(|diagnostic| self.place(diagnostic, faults));
        None
    }

    fn listed(&self) -> impl Iterator<Item = Listed<'_>> {
        Side::BOTH.into_iter().flat_map(|side| {
            let entries = self.list(&side.to_string()).iter().enumerate();
            entries.map(move |(index, written)| Listed { side, index, written })
        })
    }

    /// The table that gave a setup's fighter, and which of its `count` that fighter is.
    fn listing_of(&self, fighter: usize) -> Option<(Listed<'_>, usize)> {
        self.listed()
            .flat_map(|listed| (0..listed.count()).map(move |nth| (listed, nth)))
            .nth(fighter)
    }

    /// What its fighters are called, even if some of them are at fault.
    pub(crate) fn names(&self, library: &Library) -> Option<Names> {
        let mut resolution = Resolution::new(self, &NoFiles, Faults::default());
        let mut scope = Scope::open(self, library, &mut resolution, &At::Top(&self.source))?;
        Some(self.groups(&mut scope)?.0)
    }

    /// Everyone in listed order, with each `count` spelled out.
    pub(super) fn fighters(&self, scope: &mut Scope) -> Option<Vec<Value>> {
        let ((names, tables), mut fighters) = (self.groups(scope)?, Vec::new());
        for (Listed { side, index, .. }, mut table) in self.listed().zip(tables) {
            let squares = squares(table.shift_remove("at"));
            if let Some(Value::String(commander)) = table.get_mut("commander")
                && let Some((leader, nth)) = names.commander(side, commander)
                && let name = &names.of(side, leader)[nth]
                && slug(name) != slug(commander)
            {
                commander.clone_from(name);
            }
            for (nth, name) in names.of(side, index).iter().enumerate() {
                let mut fighter = table.clone();
                fighter.insert("name".to_owned(), name.as_str().into());
                fighter.insert("side".to_owned(), json!(side));
                fighter.extend(squares.get(nth).map(|square| ("at".to_owned(), square.clone())));
                fighters.push(fighter.into());
            }
        }
        Some(fighters)
    }

    /// Everyone's names, and the keys of each listed table.
    fn groups(&self, scope: &mut Scope) -> Option<(Names, Vec<Table>)> {
        let top = At::Top(&self.source);
        let (mut groups, mut tables, mut total) = (Vec::new(), Vec::new(), 0);
        for listed in self.listed() {
            let side = listed.side.to_string();
            let at = top.key(&side);
            let at = at.index(listed.index);
            total += listed.count();
            if total > MAX_FIGHTERS {
                let message = format!("this passes the limit of {MAX_FIGHTERS} fighters");
                scope.resolution.faults.error(&at.key("count"), message, "list fewer");
                return None;
            }
            let (group, table) = self.group(listed, scope, &at)?;
            groups.push(group);
            tables.push(table);
        }
        Some((Names::new(groups), tables))
    }

    /// One listed table. One at fault is blank, and keeps its place and the name that it gives.
    fn group(&self, listed: Listed, scope: &mut Scope, at: &At) -> Option<(Group, Table)> {
        let plain_name = Table::from_iter([("use".to_owned(), listed.written.clone())]);
        let written = listed.written.as_object().unwrap_or(&plain_name);
        let fields = vocabulary(self.game).fighter();
        let resolved = scope.table(fields, Some(CREATURES), written, at);
        let unknown = written.get("use").and_then(Value::as_str).filter(|_| resolved.is_none());
        let mut table = resolved.unwrap_or_default();
        table.shift_remove("count");
        let (side, count) = (listed.side, listed.count());
        let placed = squares(table.get("at").cloned()).len();
        if placed > count && !has_null(listed.written) {
            let message = format!("`at` lists {placed} squares, and `count` is {count}");
            scope.resolution.faults.error(&at.key("at"), message, "give each fighter one square");
        }
        scope.resolution.afford(&table, count, at)?;
        let stated = |key| table.get(key).or(written.get(key));
        let name = stated("name").and_then(Value::as_str).map(str::to_owned);
        let group = Group {
            side,
            name: name.or(unknown.map(clipped)).unwrap_or_else(|| nameless(side).to_owned()),
            count,
            may_be_numbered: count > 1 || !listed.written["name"].is_string(),
            is_mob: stated("mob").is_some(),
            is_hidden: stated("hidden").is_some_and(|hidden| *hidden == true),
        };
        Some((group, table))
    }

    /// Notes a diagnostic at the value that caused it.
    fn place(&self, diagnostic: &Diagnostic, faults: &mut Faults) {
        let problem = Problem {
            warning: diagnostic.warning,
            ..Problem::new("", &diagnostic.message, &diagnostic.help)
        };
        let top = At::Top(&self.source);
        let Some((listed, nth)) = diagnostic.fighter.and_then(|fighter| self.listing_of(fighter))
        else {
            let part = diagnostic.cell.map_or(Part::Value, |(row, column)| Part::Cell(row, column));
            let at = top.key(diagnostic.key);
            return faults.add(
                &diagnostic.entry.map_or(at, |nth| at.index(nth.into())),
                part,
                problem,
            );
        };
        let side = listed.side.to_string();
        let at = top.key(&side);
        let at = at.index(listed.index);
        let character = self.character_used_by(listed.written);
        match (listed.written.get(diagnostic.key), character) {
            (Some(value), _) if diagnostic.key == "at" && value[0].is_array() => {
                faults.add(&at.key("at").index(nth), Part::Value, problem);
            }
            (Some(_), _) => faults.add(&at.key(diagnostic.key), Part::Value, problem),
            (None, Some(character)) if character.top.contains_key(diagnostic.key) => {
                faults.add(&At::Top(&character.source).key(diagnostic.key), Part::Value, problem);
            }
            (None, _) => {
                let key = if listed.written.get("use").is_some() { "use" } else { "name" };
                faults.add(&at.key(key), Part::Value, problem);
            }
        }
    }

    /// The file that a table's `use` names, if [`Draft::open`] read it.
    pub(super) fn character_used_by(&self, table: &Value) -> Option<&Self> {
        let path = table.get("use").unwrap_or(table).as_str()?.to_owned();
        let read = self.named.get(&(self.source.name.clone(), path, FileKind::Character))?;
        read.as_ref().ok()?.draft.as_ref()
    }
}

/// A condition that replaces a built-in one does so for the built-in creatures and rules too, and a
/// fight goes by those that its setup lists.
fn list_replacements(setup: &mut Table, library: &Library) {
    let mut listed = setup.get(CONDITIONS).map_or(&[][..], items).to_vec();
    let ids: Vec<_> = listed.iter().filter_map(|it| it["name"].as_str()).map(slug).collect();
    let built_in = Library::built_in(library.game());
    for (id, ours) in built_in.list(CONDITIONS) {
        let replacement = library.by_id(CONDITIONS, id).filter(|&it| it != ours);
        listed.extend(replacement.filter(|_| !ids.iter().any(|it| it == id)).cloned());
    }
    if !listed.is_empty() {
        setup.insert(CONDITIONS.to_owned(), listed.into());
    }
}

fn nameless(side: Side) -> &'static str {
    ["Hero", "Foe"][side as usize]
}

/// `at` is one square or a list of them.
fn squares(at: Option<Value>) -> Vec<Value> {
    match at {
        Some(at) if at[0].is_number() => vec![at],
        at => at.as_ref().map_or(&[][..], items).to_vec(),
    }
}

pub(super) fn has_null(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_null),
        Value::Object(table) => table.values().any(has_null),
        other @ (Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_)) => {
            other.is_null()
        }
    }
}
