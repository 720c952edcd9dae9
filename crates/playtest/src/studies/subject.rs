//! An encounter under study, and the things in it that can be changed.

use fracas_engine::{Diagnostic, Side};
use fracas_files::{Draft, Field, Library, ListedFighter, NoFiles, Setting, Shape, vocabulary};
use fracas_games::AnyEncounter;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Error, Result, refuse};

/// The keys of an encounter, beyond its switches, that say how it is fought.
const TERMS: [&str; 2] = ["first", "surprised"];
/// Numbers that make no difference to a fight.
const IDLE: [&str; 1] = ["points"];

/// An encounter under study, as it is written, so that variants can be made of it.
#[derive(Clone)]
pub struct Subject {
    /// It must hold every file that it names.
    pub draft: Draft,
    pub library: Library,
}

/// A key that a study could vary, as the Design page offers it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Dial {
    pub path: String,
    /// "Rules", "Tactics", or the name of a fighter.
    pub group: String,
    /// Whether it is one of the "Rules".
    pub switch: bool,
    /// That fighter's side.
    pub side: Option<Side>,
    /// Its value, unless that is derived from others.
    pub now: Option<Setting>,
    pub shape: Shape,
}

impl Subject {
    pub(super) fn name(&self) -> &str {
        Some(self.draft.name()).filter(|name| !name.is_empty()).unwrap_or("Encounter")
    }

    pub fn encounter(&self) -> Result<AnyEncounter> {
        Ok(self.draft.encounter(&self.library, &NoFiles)?)
    }

    /// The same with some changes, written as `morale=false,Gnolls.mob=8`.
    pub fn changed(&self, changes: &str) -> Result<Self> {
        list(changes).into_iter().try_fold(self.clone(), |subject, change| {
            let Some((path, value)) = change.split_once('=') else {
                return refuse(format!("`{change}` is not a change: write KEY=VALUE"));
            };
            subject.with(path.trim(), value)
        })
    }

    pub(super) fn with(&self, path: &str, value: &str) -> Result<Self> {
        let mut subject = self.clone();
        subject.draft.set_with_squares(path, value)?;
        Ok(subject)
    }

    /// The encounter with one value changed, or why there can be no such thing.
    pub(super) fn at(&self, path: &str, value: &Setting) -> Result<(Self, AnyEncounter)> {
        let subject = self.with(path, &value.to_string())?;
        let encounter = subject.encounter()?;
        Ok((subject, encounter))
    }

    /// The first oddity that a variant has and this has not, such as a mob too large to command.
    pub(super) fn new_warning(&self, variant: &AnyEncounter) -> Option<String> {
        let own = self.encounter().ok();
        let known = own.as_ref().map_or(&[][..], |it| it.warnings());
        let is_new = |new: &&Diagnostic| known.iter().all(|it| it.message != new.message);
        variant.warnings().iter().find(is_new).map(|it| it.message.clone())
    }

    /// The switches, and the encounter's own keys of the same sort.
    pub(super) fn switches(&self) -> Vec<Dial> {
        let vocabulary = vocabulary(self.draft.game());
        let terms = vocabulary.encounter().iter().filter(|it| TERMS.contains(&it.key.as_str()));
        let dial = |field: &Field| Dial {
            path: field.key.clone(),
            group: "Rules".to_owned(),
            switch: true,
            side: None,
            now: self.draft.setting(&field.key).or(field.default_setting()),
            shape: field.shape.clone(),
        };
        vocabulary.switches().iter().chain(terms).map(dial).collect()
    }

    /// Everything worth varying: the foes' numbers, the heroes', the switches and the tactics.
    pub fn dials(&self) -> Result<Vec<Dial>> {
        let mut dials = Vec::new();
        let mut fighters = self.listed_fighters()?;
        fighters.sort_by_key(|listed| listed.side == Side::Heroes);
        for listed in fighters {
            let (size, now) = listed.size();
            let mut add = |key: &str, now: Option<Setting>| -> Result<()> {
                let path = format!("{}.{key}", listed.path);
                let shape = scalar(&self.draft.field(&path)?.shape).cloned();
                let group = listed.name.clone();
                dials.extend(shape.map(|shape| Dial {
                    path,
                    group,
                    switch: false,
                    side: Some(listed.side),
                    now,
                    shape,
                }));
                Ok(())
            };
            add(size, Some(now.into()))?;
            for field in vocabulary(self.draft.game()).fighter() {
                let (key, shape) = (field.key.as_str(), &field.shape);
                let is_die = matches!(shape, Shape::Choice { choices } if choices[0] == "d4");
                let is_number = matches!(shape, Shape::Number { .. }) && key != "count";
                if (is_die || is_number) && !IDLE.contains(&key) {
                    add(key, listed.setting(key))?;
                }
            }
        }
        dials.extend(self.switches());
        for path in ["tactics", "heroes.tactics", "foes.tactics"] {
            let field = self.draft.field(path)?;
            dials.push(Dial {
                path: path.to_owned(),
                group: "Tactics".to_owned(),
                switch: false,
                side: None,
                now: self.draft.setting(path).or(field.default_setting()),
                shape: field.shape,
            });
        }
        Ok(dials)
    }

    /// The path to the number of the most numerous foe.
    pub(super) fn most_numerous_foe(&self) -> Result<String> {
        let foes = self.listed_fighters()?.into_iter().filter(|listed| listed.side == Side::Foes);
        let most = foes.rev().max_by_key(|listed| listed.size().1);
        let most = most.ok_or(Error::Refused("the encounter has no foes".to_owned()))?;
        Ok(format!("{}.{}", most.path, most.size().0))
    }

    pub(super) fn listed_fighters(&self) -> Result<Vec<ListedFighter>> {
        Ok(self.draft.listed_fighters(&self.encounter()?))
    }
}

/// The shape of a key's single values, if it has any that can be listed.
pub(super) fn scalar(shape: &Shape) -> Option<&Shape> {
    match shape {
        Shape::Number { .. } | Shape::Choice { .. } | Shape::Flag => Some(shape),
        Shape::Either { shapes } => shapes.iter().find_map(scalar),
        Shape::Text | Shape::List { .. } | Shape::Table { .. } => None,
    }
}

/// Splits at the commas that are outside any brackets.
pub(super) fn list(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let parts = text.split(|letter| {
        depth += i32::from(matches!(letter, '[' | '{')) - i32::from(matches!(letter, ']' | '}'));
        letter == ',' && depth == 0
    });
    parts.map(str::trim).collect()
}
