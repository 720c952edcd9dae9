//! An encounter under study, and the things in it that can be changed.

use fracas_rules::files::{Draft, Field, Library, NoFiles, Shape, vocabulary};
use fracas_rules::{Encounter, Flaw, Side};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::{Error, Result, refuse};

/// The keys of an encounter, beyond its switches, that say how it is fought.
const TERMS: [&str; 2] = ["first", "surprised"];
/// Numbers that make no difference to a fight.
const IDLE: [&str; 1] = ["points"];

#[derive(Clone)]
pub struct Subject {
    /// It must hold every file that it names.
    pub draft: Draft,
    pub library: Library,
}

/// Something that a study can vary.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Dial {
    pub path: String,
    /// "Rules", "Tactics", or the name of a fighter.
    pub group: String,
    /// That fighter's side.
    pub side: Option<Side>,
    /// Its value, unless that is derived from others.
    pub now: Option<Value>,
    pub shape: Shape,
}

impl Subject {
    pub(super) fn name(&self) -> &str {
        Some(self.draft.name()).filter(|name| !name.is_empty()).unwrap_or("Encounter")
    }

    pub fn encounter(&self) -> Result<Encounter> {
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
        subject.draft.set(path, value)?;
        // Squares that are listed one for each fighter have to keep up with the count.
        if let Some(at) = path.strip_suffix(".count").map(|owner| format!("{owner}.at"))
            && let Some(Value::Array(squares)) = subject.draft.get(&at)
            && let Some(first) = squares.first().filter(|first| first.is_array())
        {
            let count = subject.draft.get(path).and_then(|count| count.as_u64()).unwrap_or(1);
            let kept = squares.get(..count as usize).map_or(first.clone(), Value::from);
            subject.draft.set_json(&at, &kept)?;
        }
        Ok(subject)
    }

    /// The encounter with one value changed, or why there can be no such thing.
    pub(super) fn at(&self, path: &str, value: &Value) -> Result<(Self, Encounter)> {
        let subject = self.with(path, &spelled(value))?;
        let encounter = subject.encounter()?;
        Ok((subject, encounter))
    }

    /// The first oddity that a variant has and this has not, such as a mob too large to command.
    pub(super) fn new_warning(&self, variant: &Encounter) -> Option<String> {
        let own = self.encounter().ok();
        let known = own.as_ref().map_or(&[][..], |it| it.warnings());
        let is_new = |flaw: &&Flaw| known.iter().all(|it| it.message != flaw.message);
        variant.warnings().iter().find(is_new).map(|flaw| flaw.message.clone())
    }

    pub fn has_map(&self) -> bool {
        self.draft.get("map").is_some()
    }

    /// The switches, and the encounter's own keys of the same sort.
    pub(super) fn switches(&self) -> Vec<Dial> {
        let vocabulary = vocabulary(self.draft.game());
        let terms = vocabulary.encounter().iter().filter(|it| TERMS.contains(&it.key.as_str()));
        let dial = |Field { key, default, shape, .. }: &Field| Dial {
            path: key.clone(),
            group: "Rules".to_owned(),
            side: None,
            now: self.draft.get(key).or(default.clone()),
            shape: shape.clone(),
        };
        vocabulary.switches().iter().chain(terms).map(dial).collect()
    }

    /// Everything worth varying: the foes' numbers, the heroes', the switches and the tactics.
    pub fn dials(&self) -> Result<Vec<Dial>> {
        let mut dials = Vec::new();
        let mut listings = self.listings()?;
        listings.sort_by_key(|listing| listing.side == Side::Heroes);
        for listing in listings {
            let (size, now) = listing.size();
            let mut add = |key: &str, now: Option<Value>| -> Result<()> {
                let path = format!("{}.{key}", listing.path);
                let shape = scalar(&self.draft.field(&path)?.shape).cloned();
                let group = listing.name.clone();
                dials.extend(shape.map(|shape| Dial {
                    path,
                    group,
                    side: Some(listing.side),
                    now,
                    shape,
                }));
                Ok(())
            };
            add(&size, Some(now.into()))?;
            for field in vocabulary(self.draft.game()).fighter() {
                let (key, shape) = (field.key.as_str(), &field.shape);
                let is_die = matches!(shape, Shape::Choice { choices } if choices[0] == "d4");
                let is_number = matches!(shape, Shape::Number { .. }) && key != "count";
                if (is_die || is_number) && !IDLE.contains(&key) {
                    add(key, listing.resolved.get(key).cloned())?;
                }
            }
        }
        dials.extend(self.switches());
        for path in ["tactics", "heroes.tactics", "foes.tactics"] {
            let Field { shape, default, .. } = self.draft.field(path)?;
            let now = self.draft.get(path).or(default);
            dials.push(Dial {
                path: path.to_owned(),
                group: "Tactics".to_owned(),
                side: None,
                now,
                shape,
            });
        }
        Ok(dials)
    }

    /// The path to the number of the most numerous foe.
    pub(super) fn most_numerous_foe(&self) -> Result<String> {
        let foes = self.listings()?.into_iter().filter(|listing| listing.side == Side::Foes);
        let most = foes.rev().max_by_key(|listing| listing.size().1);
        let most = most.ok_or(Error::Refused("the encounter has no foes".to_owned()))?;
        Ok(format!("{}.{}", most.path, most.size().0))
    }

    pub(super) fn listings(&self) -> Result<Vec<Listing>> {
        let (written, setup) = (self.draft.to_json(), serde_json::json!(self.encounter()?.setup()));
        let (mut listings, mut first) = (Vec::new(), 0);
        for side in Side::BOTH {
            let entries = written[side.to_string()].as_array().into_iter().flatten();
            for (index, entry) in entries.enumerate() {
                let resolved = setup["fighters"][first].clone();
                let count = entry["count"].as_u64().unwrap_or(1);
                first += count as usize;
                let name = resolved["name"].as_str().unwrap_or_default();
                let name = name.strip_suffix(" 1").filter(|_| count > 1).unwrap_or(name).to_owned();
                // A name is kinder than a place, where it leads to this entry and no other.
                let place = format!("{side}.{index}");
                let mut marked = self.draft.clone();
                let by_name = !name.contains(['=', ','])
                    && marked.set(&format!("{name}.description"), "?").is_ok()
                    && marked.get(&format!("{place}.description")) == Some("?".into());
                let path = if by_name { name.clone() } else { place };
                listings.push(Listing { side, index, name, path, count, resolved });
            }
        }
        Ok(listings)
    }
}

/// One of an encounter's `[[heroes]]` or `[[foes]]`.
pub(super) struct Listing {
    pub(super) side: Side,
    pub(super) index: usize,
    pub(super) name: String,
    path: String,
    count: u64,
    /// The first fighter that it stands for.
    pub(super) resolved: Value,
}

impl Listing {
    /// The key that says how many it is, and its value. A mixed mob grows by its first kind.
    fn size(&self) -> (String, u64) {
        match &self.resolved["mob"] {
            Value::Null => ("count".to_owned(), self.count),
            Value::Array(kinds) => {
                ("mob.0.figures".to_owned(), kinds[0]["figures"].as_u64().unwrap_or(1))
            }
            figures => ("mob".to_owned(), figures.as_u64().unwrap_or(1)),
        }
    }
}

/// The shape of a key's single values, if it has any that can be listed.
pub(super) fn scalar(shape: &Shape) -> Option<&Shape> {
    match shape {
        Shape::Number { .. } | Shape::Choice { .. } | Shape::Flag => Some(shape),
        Shape::Either { shapes } => shapes.iter().find_map(scalar),
        _ => None,
    }
}

/// A value as it would be typed.
pub(super) fn spelled(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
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
