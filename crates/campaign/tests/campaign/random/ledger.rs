//! What each sheet should have: what it was given, less what was spent or taken. It is kept from
//! commands and logs, for gear that nothing else in the walk names.

use std::collections::BTreeMap;

use fracas_campaign::{Campaign, Command, DocumentId, Outcome};
use fracas_files::vocabulary;
use fracas_games::GameId;
use serde_json::{Value, json};

/// The list and the name of each piece.
pub(super) type Gear = (&'static str, &'static str);

/// How many of each piece each member has, or has gained.
pub(super) type Counts = BTreeMap<(DocumentId, Gear), i64>;

pub(super) fn tracked(game: GameId) -> Vec<Gear> {
    let all = [("weapons", "Stave"), ("items", "Pebble"), ("items", "Tonic")];
    let has = |list| vocabulary(game).fighter().iter().any(|field| field.key == list);
    all.into_iter().filter(|(list, _)| has(*list)).collect()
}

/// Adds one to a list: to its quantity, or else as an entry of its own.
pub(super) fn add_one(game: GameId, list: &Value, (key, name): Gear, stacks: bool) -> Value {
    let mut list = list.as_array().cloned().unwrap_or_default();
    let mut piece = json!({ "name": name, "description": format!("A plain {name}."), "range": 20 });
    if key == "items" {
        piece["effect"] = json!(if name == "Tonic" { "heal" } else { "attack" });
    }
    // A game's items may be only carried.
    let has = |wanted: &str| vocabulary(game).gear(key).iter().any(|field| field.key == wanted);
    piece.as_object_mut().unwrap().retain(|key, _| has(key));
    match list.iter_mut().find(|it| it["name"] == name && key == "items" && stacks) {
        Some(held) => held["quantity"] = json!(held["quantity"].as_i64().unwrap_or(1) + 1),
        None => list.push(piece),
    }
    json!({ key: list })
}

pub(super) fn take_all(list: &Value, (key, name): Gear) -> Value {
    let kept = list.as_array().into_iter().flatten().filter(|it| it["name"] != name);
    json!({ key: Vec::from_iter(kept) })
}

pub(super) fn count(sheet: &Value, (list, name): Gear) -> i64 {
    let pieces = sheet[list].as_array().into_iter().flatten().filter(|it| it["name"] == name);
    pieces.map(|it| it["quantity"].as_i64().unwrap_or(1)).sum()
}

#[derive(Default)]
pub(super) struct Ledger(pub(super) Counts);

impl Ledger {
    /// A walk's edit of a list replaces it, and a copy has what its original has.
    pub(super) fn note(&mut self, game: GameId, command: &Command, outcome: &Outcome) {
        for gear in tracked(game) {
            if let Command::Edit(id, edit) = command
                && edit.body.iter().flat_map(|body| body.keys()).any(|key| key == gear.0)
            {
                self.0.insert((*id, gear), 0);
            } else if let Command::Copy(id) = command
                && let Some(&count) = self.0.get(&(*id, gear))
            {
                self.0.insert((outcome.document.unwrap(), gear), count);
            }
        }
    }

    /// Nobody has fewer than none. It gives the changes as they came out.
    pub(super) fn add(&mut self, changes: &Counts, sign: i64) -> Counts {
        let add = |(key, change): (&_, &i64)| {
            let held = self.0.entry(*key).or_default();
            let change = (change * sign).max(-*held);
            *held += change;
            (*key, change)
        };
        changes.iter().map(add).collect()
    }

    /// Whoever is new to the party opens an account with what they bring.
    pub(super) fn check(&mut self, campaign: &Campaign) {
        for member in campaign.documents.all().filter(|it| it.kind().in_party()) {
            let sheet = json!(campaign.documents.body(member));
            for gear in tracked(campaign.game) {
                let has = count(&sheet, gear);
                let owed = *self.0.entry((member.id, gear)).or_insert(has);
                assert_eq!(has, owed, "{}'s {gear:?}", member.name());
            }
        }
    }
}
