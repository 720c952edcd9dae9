//! The things in an encounter that are worth varying.

use fracas_engine::Side;
use fracas_files::{Expanded, Field, Setting, Shape, vocabulary};
use schemars::JsonSchema;
use serde::Serialize;

use super::Result;
use super::subject::{Subject, scalar};

/// The keys of an encounter, beyond its switches, that say how it is fought.
const TERMS: [&str; 2] = ["first", "surprised"];
/// Numbers that make no difference to a fight, or that another says better.
const IDLE: [&str; 5] = ["points", "cost", "levels", "spent", "count"];

/// A key that a study could vary, as the Design page offers it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Dial {
    pub path: String,
    /// The path in words.
    pub label: String,
    /// "Rules", "Tactics", or the name of a fighter or of a piece of gear.
    pub group: String,
    /// Whether it is one of the "Rules".
    pub switch: bool,
    /// That fighter's side.
    pub side: Option<Side>,
    /// Its value, unless that is derived from others.
    pub now: Option<Setting>,
    pub shape: Shape,
}

impl Dial {
    fn new(expanded: &Expanded, group: &str, path: String) -> Result<Self> {
        let shape = &expanded.field(&path)?.shape;
        Ok(Self {
            label: expanded.label(&path)?,
            group: group.to_owned(),
            switch: false,
            side: None,
            now: expanded.setting(&path),
            shape: scalar(shape).unwrap_or(shape).clone(),
            path,
        })
    }
}

/// The keys that hold a number or a die.
fn amounts(fields: &[Field]) -> impl Iterator<Item = &str> {
    let is_amount = |Field { shape, .. }: &&Field| {
        matches!(shape, Shape::Number { .. })
            || matches!(shape, Shape::Choice { choices } if choices[0] == "d4")
    };
    fields.iter().filter(is_amount).map(|it| it.key.as_str()).filter(|key| !IDLE.contains(key))
}

impl Subject {
    /// The switches, and the encounter's own keys of the same sort.
    pub(super) fn switches(&self, expanded: &Expanded) -> Result<Vec<Dial>> {
        let vocabulary = vocabulary(self.draft.game());
        let terms = vocabulary.encounter().iter().filter(|it| TERMS.contains(&it.key.as_str()));
        let dial = |field: &Field| {
            Ok(Dial { switch: true, ..Dial::new(expanded, "Rules", field.key.clone())? })
        };
        let switches = vocabulary.switches().iter().filter(|it| scalar(&it.shape).is_some());
        switches.chain(terms).map(dial).collect()
    }

    /// The foes' numbers, the heroes', their gear's, the switches and the tactics.
    pub fn dials(&self) -> Result<Vec<Dial>> {
        let (mut fighters, expanded) = (self.listed_fighters()?, self.expanded()?);
        let mut dials = Vec::new();
        fighters.sort_by_key(|listed| listed.side == Side::Heroes);
        for listed in fighters {
            let (size, number) = listed.size();
            let keys = amounts(vocabulary(self.draft.game()).fighter());
            let keys = keys.map(|key| (key, listed.setting(key)));
            for (key, now) in [(size, Some(number.into()))].into_iter().chain(keys) {
                let dial = Dial::new(&expanded, &listed.name, format!("{}.{key}", listed.path))?;
                dials.push(Dial { side: Some(listed.side), now, ..dial });
            }
        }
        for gear in expanded.gear() {
            for key in amounts(gear.fields) {
                let dial = Dial::new(&expanded, &gear.name, format!("{}.{key}", gear.path))?;
                // What cannot be 0 and yet has no value is for some other sort of gear.
                let applies =
                    dial.now.is_some() || matches!(dial.shape, Shape::Number { min: 0, .. });
                dials.extend(applies.then_some(dial));
            }
        }
        dials.extend(self.switches(&expanded)?);
        for path in ["tactics", "heroes.tactics", "foes.tactics"] {
            dials.push(Dial::new(&expanded, "Tactics", path.to_owned())?);
        }
        Ok(dials)
    }
}
