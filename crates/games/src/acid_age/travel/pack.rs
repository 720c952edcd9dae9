//! How terrains and recipes are written down.

use std::fmt;

use fracas_engine::effects::Creature;
use fracas_engine::spelling::LONGEST_NAME;
use fracas_engine::words::{counted, listed};
use fracas_engine::{Label, is_default, one};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::acid_age::things::Task;
use crate::acid_age::{Item, Sheet, Weapon};
use crate::travel::Look;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Recipe {
    #[serde(flatten)]
    pub label: Label,
    /// The weapon that it makes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weapon: Option<Weapon>,
    /// The item that it makes, with its quantity.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub item: Option<Item>,
    /// What it uses up, each with its quantity.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 8))]
    pub materials: Vec<Item>,
    /// The crafting actions that it takes, each a watch.
    #[serde(default = "one")]
    #[schemars(range(max = 24))]
    pub actions: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Terrain {
    #[serde(flatten)]
    pub label: Label,
    /// How it is drawn.
    #[serde(default)]
    pub look: Look,
    /// The materials that can be foraged in it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 8))]
    pub materials: Vec<Item>,
    /// Food is found in it only with a tool that suits this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub needs: Option<Task>,
    /// A d10 that shows this or less brings a wandering encounter.
    #[serde(default)]
    #[schemars(range(max = 10))]
    pub frequency: u8,
    /// Its wandering encounters, which are equally likely.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 20))]
    pub encounters: Vec<Wanderers>,
    /// How much of a fight's map is rough ground, in percent.
    #[serde(default)]
    #[schemars(range(max = 60))]
    pub rough: u8,
    /// How much is trees or rocks, in percent.
    #[serde(default)]
    #[schemars(range(max = 30))]
    pub walls: u8,
    /// How much is water or pits, in percent.
    #[serde(default)]
    #[schemars(range(max = 30))]
    pub water: u8,
    /// How common it is in a generated land.
    #[serde(default = "one")]
    #[schemars(range(max = 10))]
    pub weight: u8,
    /// The party cannot enter it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub impassable: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct Wanderers {
    /// What is met.
    #[schemars(schema_with = "a_creature")]
    pub creature: Creature<Sheet>,
    /// How many separate fighters there are like it.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 20))]
    pub count: u8,
    /// They sneak up on the party, and not the party on them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stalks: bool,
}

fn a_creature(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "x-entry-of": "creatures" })
}

impl Terrain {
    /// Its encounters, each under a title that no other has.
    pub(super) fn titled(&self) -> Vec<(String, &Wanderers)> {
        let plain = Vec::from_iter(self.encounters.iter().map(Wanderers::title));
        let titles = plain.iter().enumerate().map(|(nth, title)| {
            match plain[..nth].iter().filter(|&earlier| earlier == title).count() {
                0 => title.clone(),
                namesakes => format!("{title} #{}", namesakes + 1),
            }
        });
        titles.zip(&self.encounters).collect()
    }

    pub(super) fn titles(&self) -> Vec<String> {
        self.titled().into_iter().map(|(title, _)| title).collect()
    }
}

impl Wanderers {
    /// It names their fight too, so it must stay as short as a name.
    fn title(&self) -> String {
        let name = String::from_iter(self.creature.name.chars().take(LONGEST_NAME * 2 / 3));
        let name = match &self.creature.sheet.mob {
            Some(mob) => format!("{name} ({})", counted(mob.figures(), "figure")),
            None => name,
        };
        if self.count > 1 { format!("{} × {name}", self.count) } else { name }
    }
}

/// "2 Fiber".
pub(super) fn some(quantity: impl Into<u32>, item: &Item) -> String {
    format!("{} {}", quantity.into(), item.label.name)
}

impl Recipe {
    pub(super) fn time(&self) -> String {
        if self.actions == 0 { "no time".to_owned() } else { counted(self.actions, "watch") }
    }
}

/// What it makes and takes, without its name.
impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let materials = self.materials.iter().map(|it| some(it.quantity, it));
        let weapon = self.weapon.iter().map(|it| it.label.name.clone());
        let made = Vec::from_iter(weapon.chain(self.item.iter().map(|it| some(it.quantity, it))));
        let made = if made.is_empty() { "nothing".to_owned() } else { listed(&made) };
        write!(
            f,
            "makes {made} from {}",
            listed(&Vec::from_iter(materials.chain([counted(self.actions, "action")])))
        )
    }
}

/// What is found in it, without its name.
impl fmt::Display for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.impassable {
            return f.write_str("impassable");
        }
        let food = self.needs.map_or("food".to_owned(), |task| format!("food by {task}"));
        let materials = self.materials.iter().map(|it| it.label.name.clone());
        write!(f, "{}", listed(&Vec::from_iter([food].into_iter().chain(materials))))?;
        let met = self.titles();
        match self.frequency {
            frequency @ 1.. if !met.is_empty() => {
                write!(f, "; on a d10 of {frequency} or less, one of {}", listed(&met))
            }
            _ => Ok(()),
        }
    }
}
