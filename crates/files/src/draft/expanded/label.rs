//! A path as a person would say it.

use fracas_engine::Side;
use fracas_engine::words::{capitalized, possessive};
use serde_json::Value;

use super::Expanded;
use crate::draft::edit::{Owner, Step, Target};
use crate::source::Problems;
use crate::vocabulary::items;

impl Expanded {
    /// "Number of Cellar Rat" for `foes.0.count`, or "Momentum cap" for `momentum-cap`.
    pub fn label(&self, path: &str) -> Result<String, Problems> {
        let Target { field, tables, owner } = self.target(path)?;
        let steps = tables.first().map_or(&[][..], Vec::as_slice);
        let owners = match (owner, steps) {
            (Owner::Named(name), _) => vec![name],
            (Owner::Everyone, [Step::Key(list), _]) => vec![format!("the {list}")],
            (Owner::Everyone, [holder @ .., Step::Key(list), _]) => {
                [self.names(holder), vec![(*list).to_owned()]].concat()
            }
            (Owner::One | Owner::Everyone, _) => self.names(steps),
        };
        let owner = owners.into_iter().reduce(|whose, it| format!("{} {it}", possessive(&whose)));
        let words = match (owner, field.key.as_str()) {
            (None, "first") => "who goes first".to_owned(),
            (None, "surprised") => "who is surprised".to_owned(),
            (None, key) => key.replace('-', " "),
            (Some(owner), "count") => format!("number of {owner}"),
            (Some(owner), "mob" | "figures") => format!("figures in {owner}"),
            (Some(owner), key) => format!("{} {}", possessive(&owner), key.replace('-', " ")),
        };
        Ok(capitalized(&words))
    }

    /// The names of the tables that some steps lead through.
    fn names(&self, steps: &[Step]) -> Vec<String> {
        let name = |length: usize| {
            let steps = &steps[..length];
            let table = steps.iter().fold(&self.resolved, |value, step| step.within(value));
            let side = |key: &str| Side::BOTH.into_iter().find(|side| side.to_string() == key);
            match *steps {
                [Step::Key(key), Step::Index(index)] if let Some(side) = side(key) => {
                    Some(self.fighter(table, side, index))
                }
                _ => table["name"].as_str().map(str::to_owned),
            }
        };
        (1..=steps.len()).filter_map(name).collect()
    }

    /// One with no name, or with another's, is known by its place.
    fn fighter(&self, table: &Value, side: Side, index: usize) -> String {
        let place = format!("{} {}", ["hero", "foe"][side as usize], index + 1);
        let all = Side::BOTH.into_iter().flat_map(|side| items(&self.resolved[side.to_string()]));
        match (table["name"].as_str(), all.filter(|it| it["name"] == table["name"]).count()) {
            (None, _) => place,
            (Some(name), 1) => name.to_owned(),
            (Some(name), _) => format!("{name} ({place})"),
        }
    }
}
