//! Travel, with every die scripted. Expected values are worked by hand from the rulebook.

mod crafting;
mod days;
mod files;
mod forecast;
mod harvest;
mod meetings;
mod overruling;

use std::ops::{Deref, DerefMut};

use fracas_campaign::{Actor, Command, Outcome, Result, TravelCommand};
use serde_json::{Value, json};

use crate::support::Checked;

/// A strip of land with the camp at its left end. Ash has Primal 2, Presence 2 and Health 5.
const STRIP: &str = r#"
game = "acid-age"
name = "Strip"

[rules]
wear = true
encumbrance = true

[land]
camp = "A1"
legend = [
    { letter = "f", terrain = "forest" },
    { letter = "p", terrain = "plains" },
    { letter = "m", terrain = "marsh" },
    { letter = "l", terrain = "lake" },
]
rows = ["f f p p p p p p p p", "m l l l l l l l l l"]

[[party]]
name = "Ash"
fierce = 1
primal = 2
presence = 2
"#;

struct Trek(Checked);

impl Deref for Trek {
    type Target = Checked;

    fn deref(&self) -> &Checked {
        &self.0
    }
}

impl DerefMut for Trek {
    fn deref_mut(&mut self) -> &mut Checked {
        &mut self.0
    }
}

fn action(action: Value) -> Command {
    let action = serde_json::from_value(action).unwrap();
    Command::Travel(TravelCommand::Act { action, seed: 1, version: None })
}

fn land_edit(edit: Value) -> Command {
    Command::Travel(TravelCommand::Edit(serde_json::from_value(edit).unwrap()))
}

fn store_change(change: Value) -> Command {
    let change = serde_json::from_value(change).unwrap();
    Command::Travel(TravelCommand::Store { change, unfinished: Vec::new() })
}

const UNDO: Command = Command::Travel(TravelCommand::Undo { step: None });

impl Trek {
    /// `more` goes on from Ash's keys.
    #[track_caller]
    fn new(more: &str) -> Self {
        Self(Checked::of_file(&format!("{STRIP}{more}")))
    }

    fn attempt(&mut self, keys: Value) -> Result<Outcome> {
        let outcome = self.apply(Actor::Gm, action(keys));
        self.journal(Actor::Gm).for_each(|line| fracas_testing::record_citation(&line.rule));
        outcome
    }

    /// Gives what is told.
    #[track_caller]
    fn act(&mut self, keys: Value) -> String {
        self.attempt(keys).unwrap().messages.join(" ")
    }

    #[track_caller]
    fn refusal(&mut self, keys: Value) -> String {
        self.attempt(keys).unwrap_err().to_string()
    }

    /// Meeting nothing.
    #[track_caller]
    fn walk(&mut self, hexes: &str) {
        for hex in hexes.split(' ') {
            self.act(json!({ "do": "travel", "to": hex, "die": 10 }));
        }
    }

    #[track_caller]
    fn camp(&mut self) -> String {
        self.act(json!({ "do": "camp" }))
    }

    /// Settles the first check that is waiting.
    #[track_caller]
    fn roll_with(&mut self, faces: &[u32], item_faces: &[u32]) -> String {
        let check = self.view()["trek"]["checks"][0]["id"].take();
        self.act(json!({ "do": "roll", "check": check, "faces": faces, "item_faces": item_faces }))
    }

    #[track_caller]
    fn roll(&mut self, faces: &[u32]) -> String {
        self.roll_with(faces, &[])
    }

    fn view(&self) -> Value {
        json!(self.travel_view(Actor::Gm).unwrap())
    }

    fn time(&self) -> String {
        let trek = self.view()["trek"].take();
        format!("day {}, {}", trek["day"], trek["time"].as_str().unwrap())
    }

    fn sheet(&self, name: &str) -> Value {
        let fighter = self.documents.fighter(self.get(self.id(name))).unwrap();
        json!(self.character(&fighter).unwrap().sheet())
    }

    fn things(&self, name: &str) -> String {
        in_words(&self.sheet(name)["gear"])
    }

    fn stored(&self) -> String {
        in_words(&self.view()["store"]["gear"])
    }

    fn conditions(&self, name: &str) -> String {
        let held = self.sheet(name)["conditions"].as_array().cloned().unwrap_or_default();
        let held =
            held.iter().map(|it| format!("{} {}", it["name"].as_str().unwrap(), it["level"]));
        Vec::from_iter(held).join(", ")
    }

    fn health(&self, name: &str) -> u64 {
        self.sheet(name)["tracks"][0]["now"].as_u64().unwrap()
    }
}

/// "Axe +1, 4 Food".
fn in_words(gear: &Value) -> String {
    let pieces =
        ["weapons", "items"].into_iter().filter_map(|list| gear[list].as_array()).flatten();
    let pieces = pieces.map(|piece| {
        let (name, wear) = (piece["name"].as_str().unwrap(), &piece["wear"]);
        match (wear["broken"].as_bool(), piece["quantity"].as_u64()) {
            (Some(true), _) => format!("{name} broken"),
            (Some(false), _) => format!("{name} +{}", wear["now"]),
            (None, quantity) => format!("{} {name}", quantity.unwrap_or(1)),
        }
    });
    Vec::from_iter(pieces).join(", ")
}
