//! Paths that lead into what a draft's fighters only `use`, such as a built-in hero's powers.

mod label;

use fracas_engine::Side;
use fracas_engine::spelling::{clipped, slug, suggest};
use serde_json::Value;

use super::edit::{Owner, Step, Target, as_table};
use super::resolution::{NoFiles, Resolution};
use super::resolve::Scope;
use super::{Draft, Library, Setting};
use crate::source::{At, Faults, Problem, Problems, loose_value};
use crate::vocabulary::{CREATURES, Field, Shape, vocabulary};

/// A draft in which each fighter lists all that it has, whether it states that or inherits it.
pub struct Expanded {
    draft: Draft,
    /// The same document, with every key of every table.
    resolved: Value,
    library: Library,
    instances: Vec<Instance>,
}

/// One fighter's own copy of a creature or of a piece of gear.
struct Instance {
    list: &'static str,
    name: String,
    /// The id of what it is based on.
    base: Option<String>,
    fields: &'static [Field],
    steps: Vec<Step>,
}

/// A piece of gear that somebody in an encounter has.
pub struct CarriedGear {
    pub name: String,
    /// The start of a path to its keys, whoever has it.
    pub path: String,
    pub fields: &'static [Field],
}

impl Draft {
    pub fn expanded(&self, library: &Library) -> Result<Expanded, Problems> {
        let mut resolution = Resolution::new(self, &NoFiles, Faults::default());
        let (top, mut resolved) = (At::Top(&self.source), self.to_json());
        let library = Scope::open(self, library, &mut resolution, &top).map(|mut scope| {
            for Field { key, shape, .. } in self.fields() {
                let value = self.top.get(key).and_then(|it| scope.value(shape, it, &top.key(key)));
                resolved[key] = value.unwrap_or_default();
            }
            scope.into_library()
        });
        let library = resolution.faults.or(library)?;
        let (mut draft, mut instances) = (self.clone(), Vec::new());
        for side in Side::BOTH.map(|side| side.to_string()) {
            if let Some((field, written)) =
                Field::exactly(self.fields(), &side).zip(draft.top.get_mut(&side))
            {
                let steps = vec![Step::Key(&field.key)];
                expand(&field.shape, written, &resolved[&side], steps, &library, &mut instances);
            }
        }
        Ok(Expanded { draft, resolved, library, instances })
    }

    /// As [`Draft::set`], but squares keep up with a `count`, and the path may be any that
    /// [`Expanded`] knows. Only the lists that it leads through are written out.
    pub fn vary(&mut self, path: &str, value: &str, library: &Library) -> Result<(), Problems> {
        if self.target(path).is_ok_and(|target| !target.tables.is_empty()) {
            return self.set_with_squares(path, value);
        }
        let expanded = self.expanded(library)?;
        let (target, whole) = (expanded.target(path)?, expanded.draft.to_json());
        // A scene's foes are nobody, and a change to them all is no mistake.
        let is_of_a_side = Side::BOTH.iter().any(|side| path.starts_with(&format!("{side}.")));
        if target.tables.is_empty() && !is_of_a_side {
            let message = format!("nothing in this encounter has `{}`", clipped(path));
            return Err(Problem::new("", message, "").into());
        }
        let mut document = self.to_json();
        for steps in &target.tables {
            let (mut ours, mut theirs) = (&mut document, &whole);
            for step in steps {
                (ours, theirs) = (step.within_mut(ours), step.within(theirs));
                if ours.is_null() {
                    ours.clone_from(theirs);
                }
            }
        }
        self.write(document, target, &loose_value(value.trim()))
    }
}

/// Gives `written` the lists that `resolved` has, and notes each instance on the way.
fn expand(
    shape: &'static Shape,
    written: &mut Value,
    resolved: &Value,
    steps: Vec<Step>,
    library: &Library,
    instances: &mut Vec<Instance>,
) {
    let then = |step| [&steps[..], &[step]].concat();
    match shape.for_value(resolved) {
        Shape::List { of, .. } => {
            for (index, item) in written.as_array_mut().into_iter().flatten().enumerate() {
                expand(of, item, &resolved[index], then(Step::Index(index)), library, instances);
            }
        }
        Shape::Table { fields, list } => {
            instances.extend(list.as_deref().map(|list| Instance {
                list,
                name: resolved["name"].as_str().unwrap_or_default().to_owned(),
                base: written.get("use").unwrap_or(written).as_str().map(slug),
                fields,
                steps: steps.clone(),
            }));
            let holders = fields.iter().filter(|it| !it.shape.fields().is_empty());
            for Field { key, shape, .. } in holders.filter(|it| !resolved[&it.key].is_null()) {
                let inner = &mut as_table(written)[key];
                if inner.is_null() {
                    *inner = library.shorten_value(shape, &resolved[key]);
                }
                expand(shape, inner, &resolved[key], then(Step::Key(key)), library, instances);
            }
        }
        Shape::Text
        | Shape::Flag
        | Shape::Number { .. }
        | Shape::Decimal { .. }
        | Shape::Choice { .. }
        | Shape::Either { .. } => {}
    }
}

impl Expanded {
    /// The key that a path ends in.
    pub fn field(&self, path: &str) -> Result<&'static Field, Problems> {
        Ok(self.target(path)?.field)
    }

    /// The value at a path, unless it is derived from others.
    pub fn setting(&self, path: &str) -> Option<Setting> {
        let Target { field, tables, .. } = self.target(path).ok()?;
        let table = tables.first()?.iter().fold(&self.resolved, |value, step| step.within(value));
        let stated = table.get(&field.key).filter(|value| !value.is_null());
        stated.map(Setting::of).or_else(|| field.default_setting())
    }

    /// Each once, in the order that it is first listed.
    pub fn gear(&self) -> Vec<CarriedGear> {
        let mut gear: Vec<CarriedGear> = Vec::new();
        for Instance { list, name, fields, .. } in &self.instances {
            let path = format!("{list}.{}", slug(name));
            if *list != CREATURES && gear.iter().all(|it| it.path != path) {
                gear.push(CarriedGear { name: name.clone(), path, fields });
            }
        }
        gear
    }

    fn target(&self, path: &str) -> Result<Target, Problems> {
        self.draft.target(path).or_else(|problems| self.instances(path).unwrap_or(Err(problems)))
    }

    /// Follows `powers.herb-lore.dice`, or `herb-lore.dice`, to everyone who has that. There is
    /// nothing if the path is not of that sort.
    fn instances(&self, path: &str) -> Option<Result<Target, Problems>> {
        let (owner, key) = path.rsplit_once('.')?;
        if self.draft.target(&format!("{owner}.name")).is_ok() {
            return None;
        }
        let vocabulary = vocabulary(self.draft.game);
        let listed = owner.split_once('.').and_then(|(list, name)| {
            Some((Field::find(vocabulary.lists(), list)?.key.as_str(), name))
        });
        let name = listed.map_or(owner, |(_, name)| name);
        let id = slug(name);
        let is_it = |it: &&Instance| slug(&it.name) == id || it.base.as_ref() == Some(&id);
        let gear = || self.instances.iter().filter(is_it).find(|it| it.list != CREATURES);
        let list = listed.map(|(list, _)| list).or_else(|| Some(gear()?.list))?;
        let all = || self.instances.iter().filter(|it| it.list == list);
        let Some(first) = all().find(is_it) else {
            let mut names: Vec<&str> = all().map(|it| it.name.as_str()).collect();
            names.sort_unstable();
            names.dedup();
            let message = format!("none of the {list} in this encounter is `{}`", clipped(name));
            return Some(Err(Problem::new("", message, suggest(name, &names)).into()));
        };
        let known = self.library.get(list, name).and_then(|it| it["name"].as_str());
        let owner = Owner::Named(known.unwrap_or(&first.name).to_owned());
        let field = self.draft.in_table(vocabulary.gear(list), &Value::Null, key);
        Some(field.map(|Target { field, .. }| {
            let have_it = all().filter(|it| Field::exactly(it.fields, &field.key).is_some());
            let tables = have_it.filter(is_it).map(|it| it.steps.clone()).collect();
            Target { field, tables, owner }
        }))
    }
}
