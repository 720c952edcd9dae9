//! A campaign with one player and their hero, in a fight.

use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::{Value, json};

use crate::harness::{Client, Reply, Table};

pub(super) const HERO: u64 = 0;

pub(super) struct Scene {
    pub(super) table: Table,
    /// Plays the hero.
    pub(super) player: Client,
    pub(super) campaign: String,
    /// The hero's document.
    pub(super) hero: u64,
    pub(super) fight: String,
}

/// Tarn (hero 0) against these foes (1 and on), who are not surprised.
pub(super) fn pwc(foes: Value, more: Value) -> Scene {
    let tarn = json!({
        "name": "Tarn",
        "courage": "d8",
        "weapons": [{ "name": "Stick" }],
        "items": [{ "name": "Tonic", "effect": "heal", "quantity": 2 }],
    });
    Scene::new("pwc", tarn, with(json!({ "surprised": "nobody", "foes": foes }), more))
}

/// Oba (hero 0), who acts first.
pub(super) fn acid(encounter: Value) -> Scene {
    let oba = json!({ "name": "Oba", "fierce": 2, "primal": 1, "presence": 3 });
    Scene::new("acid-age", oba, with(json!({ "first": "heroes" }), encounter))
}

fn with(mut keys: Value, more: Value) -> Value {
    keys.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    keys
}

impl Scene {
    fn new(game: &str, hero: Value, encounter: Value) -> Self {
        let table = Table::start();
        let made = table.gm.post("/api/campaigns", json!({ "game": game, "name": "Test" })).ok();
        let campaign = format!("/api/campaigns/{}", made["id"]);
        let add = |kind, body| {
            let document = json!({ "kind": kind, "body": body });
            table.gm.post(&format!("{campaign}/documents"), document).ok()["id"].as_u64().unwrap()
        };
        let hero = add("character", hero);
        let encounter = add("encounter", with(json!({ "name": "Trial" }), encounter));
        let player = table.join(&campaign, "Pat");
        player.post(&format!("{campaign}/documents/{hero}/claim"), json!({})).ok();
        let start = json!({ "encounter": encounter, "seed": 7 });
        let started = table.gm.post(&format!("{campaign}/fights"), start).ok();
        let fight = format!("{campaign}/fights/{}", started["id"]);
        Self { table, player, campaign, hero, fight }
    }

    pub(super) fn restart(self) -> Self {
        let table = self.table.restart();
        Self { player: table.client(&self.player.secret), table, ..self }
    }

    /// As the GM sees it.
    pub(super) fn state(&self) -> Value {
        self.get(&self.table.gm, "").ok()
    }

    pub(super) fn get(&self, who: &Client, path: &str) -> Reply {
        who.get(&format!("{}{path}", self.fight))
    }

    pub(super) fn fighter(&self, id: u64) -> Value {
        let state = self.state();
        let mut fighters = state["fighters"].as_array().unwrap().iter();
        fighters.find(|fighter| fighter["id"] == id).cloned().unwrap_or_default()
    }

    pub(super) fn prompt(&self) -> (String, Option<u64>) {
        let prompt = &self.state()["prompt"];
        (prompt["kind"].as_str().unwrap().to_owned(), prompt["fighter"].as_u64())
    }

    #[track_caller]
    pub(super) fn expect(&self, kind: &str, fighter: u64) {
        assert_eq!(self.prompt(), (kind.to_owned(), Some(fighter)));
    }

    pub(super) fn request(&self, command: Value) -> Value {
        static SENT: AtomicU64 = AtomicU64::new(0);
        let id = SENT.fetch_add(1, Ordering::Relaxed).to_string();
        json!({ "id": id, "version": self.state()["version"], "command": command })
    }

    pub(super) fn post(&self, who: &Client, request: &Value) -> Reply {
        who.post(&format!("{}/commands", self.fight), request.clone())
    }

    pub(super) fn send(&self, who: &Client, command: Value) -> Reply {
        self.post(who, &self.request(command))
    }

    #[track_caller]
    pub(super) fn gm(&self, command: Value) {
        self.send(&self.table.gm, command).ok();
    }

    #[track_caller]
    pub(super) fn overrule(&self, change: &str, details: Value) {
        self.gm(with(json!({ "do": "gm", "change": change }), details));
    }

    /// The command that takes the first legal offer whose action starts so, on this target.
    #[track_caller]
    pub(super) fn choice(&self, action: &str, target: Option<u64>) -> Value {
        let state = self.state();
        let offer = state["offers"].as_array().unwrap().iter().find(|offer| {
            offer["action"].as_str().unwrap().starts_with(action)
                && offer["refused"].is_null()
                && target.is_none_or(|target| offer["target"] == target)
        });
        let offer = offer.unwrap_or_else(|| panic!("no {action} in {:#}", state["offers"]));
        json!({ "do": "choose", "offer": offer["id"] })
    }

    /// From now on the tests say how every die falls.
    pub(super) fn load_the_dice(&self) {
        for side in ["heroes", "foes"] {
            self.gm(json!({ "do": "orders", "side": side, "by_hand": true, "auto": "nothing" }));
        }
    }

    /// A PWC attack with one die, answered with Defend. It hits or it misses, as told.
    pub(super) fn attack(&self, target: u64, hits: bool) {
        self.gm(self.choice("Attack", Some(target)));
        if self.prompt().0 == "answer" {
            self.gm(self.choice("Defend", None));
        }
        self.gm(json!({ "do": "successes", "successes": u8::from(hits) }));
        if self.prompt().0 == "roll" {
            self.gm(json!({ "do": "successes", "successes": 0 }));
        }
    }

    pub(super) fn party(&self) -> Vec<Value> {
        let all = self.table.gm.get(&format!("{}/documents", self.campaign)).ok();
        let mut party = all["documents"].as_array().unwrap().clone();
        party.retain(|document| document["kind"] != "encounter" && document["deleted"] == false);
        party
    }
}

/// A state without what must differ after an undo.
pub(super) fn position(mut state: Value) -> Value {
    state["version"].take();
    state["gm"]["redo"].take();
    state
}
