//! Two fights with one seed, of which only one has secrets, look the same to a player.

use std::collections::HashMap;

use fracas_dice::Roller;
use serde_json::{Value, json};

use super::scene::{HERO, Scene, acid, pwc};

const STEPS: usize = 20;
const MAP: &str = "........\n...#....\n........\n...,,...\n........\n........";

/// One of the pair, with the ids that its player has seen.
struct Side {
    scene: Scene,
    names: HashMap<String, Value>,
}

impl Side {
    fn start(&mut self, seed: u64) {
        let Scene { table, campaign, hero, fight, .. } = &mut self.scene;
        let start = json!({ "encounter": *hero + 1, "seed": seed });
        let started = table.gm.post(&format!("{campaign}/fights"), start).ok();
        *fight = format!("{campaign}/fights/{}", started["id"]);
        self.names.clear();
    }

    fn state(&self) -> Value {
        self.scene.get(&self.scene.player, "?lines=1000").ok()
    }

    /// All that the player can fetch, with names in place of ids.
    fn seen(&mut self, pick: usize) -> Value {
        let (scene, state) = (&self.scene, self.state());
        let fighters = state["fighters"].as_array().unwrap();
        self.names.extend(fighters.iter().map(|it| (it["id"].to_string(), it["name"].clone())));
        let fetch = |path: String| scene.get(&scene.player, &path).ok();
        let reach = fetch(format!("/fighters/{}/reach", fighters[pick % fighters.len()]["id"]));
        let odds =
            choice(&state, pick)["offer"].as_str().map(|id| fetch(format!("/odds?offer={id}")));
        let list = scene.player.get(&format!("{}/fights", scene.campaign)).ok();
        let news =
            fetch(format!("?since={}", state["version"].as_u64().unwrap().saturating_sub(1)));
        self.named("", &json!([state, news, reach, odds, list]))
    }

    fn named(&self, key: &str, value: &Value) -> Value {
        let holds_ids = ["order", "turn", "fighter", "commander", "about", "target"].contains(&key);
        match value {
            Value::Number(id) if holds_ids => self.names[&id.to_string()].clone(),
            Value::Array(items) => items.iter().map(|item| self.named(key, item)).collect(),
            // An offer's id holds its target's, and a fighter has its name beside its own.
            Value::Object(fields) => {
                let fields = fields.iter().filter(|(key, _)| *key != "id");
                fields.map(|(key, field)| (key.clone(), self.named(key, field))).collect()
            }
            Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => value.clone(),
        }
    }

    /// The player answers against the state that they saw, and the GM for anyone else.
    fn play(&self, seen: &Value, pick: usize) -> Value {
        let scene = &self.scene;
        if seen["asked"] == false {
            scene.gm(json!({ "do": "auto" }));
            return Value::Null;
        }
        let id = format!("player-{}", seen["version"]);
        let request =
            json!({ "id": id, "version": seen["version"], "command": choice(seen, pick) });
        scene.post(&scene.player, &request).ok()
    }

    /// Takes back the last thing that the player saw, and any secrets since.
    fn undo(&self) {
        let version = self.state()["version"].take();
        while self.scene.state()["gm"]["undo"] == true && self.state()["version"] == version {
            self.scene.gm(json!({ "do": "undo" }));
        }
    }

    fn change_a_secret(&self, roller: &mut Roller, creature: &str, life: &str) {
        let state = self.scene.state();
        let all = state["fighters"].as_array().unwrap();
        let mut any = |key: &str, value: &str| {
            let those: Vec<_> = all.iter().filter(|it| it[key] == value).collect();
            those.get(roller.pick(those.len().max(1) as u32) as usize).map(|it| it["id"].clone())
        };
        let (hidden, foe) = (any("status", "hidden"), any("side", "foes"));
        let gm = |change, key: &str, value| json!({ "do": "gm", "change": change, "fighter": hidden, key: value });
        let command = match roller.pick(8) {
            0 => {
                let notes = json!({ "description": "It fears fire" });
                json!({ "do": "gm", "change": "edit", "fighter": foe, "sheet": notes })
            }
            1 if hidden.is_some() => gm("place", "square", json!([roller.pick(8), roller.pick(6)])),
            2 if hidden.is_some() => gm("edit", "state", json!({ life: roller.pick(2) })),
            3 if hidden.is_some() => gm("edit", "sheet", json!({ "speed": 9, "name": "Lurker" })),
            4 if hidden.is_some() => gm("reorder", "order", json!([hidden])),
            5 if hidden.is_some() => json!({ "do": "gm", "change": "remove", "fighter": hidden }),
            6 if hidden.is_some() => json!({ "do": "orders", "fighter": hidden, "by_hand": true }),
            _ => {
                let entry = json!({ "use": creature, "hidden": true });
                json!({ "do": "reinforce", "side": "foes", "entry": entry })
            }
        };
        let reply = self.scene.send(&self.scene.table.gm, command);
        assert!(reply.status == 200 || reply.text.contains("upset the rolls"), "{}", reply.text);
    }

    /// What has been heard on `notices` so far.
    fn heard(&self, notices: impl Iterator<Item = Value>) -> Vec<Value> {
        let Scene { table, campaign, .. } = &self.scene;
        table.join(campaign, "Last");
        notices.take_while(|notice| notice["kind"] != "players").collect()
    }
}

/// One of the legal offers that keep the hero in the fight, if the player has any.
fn choice(state: &Value, pick: usize) -> Value {
    let stays = |offer: &&Value| offer["action"] != "Flee" && offer["action"] != "Leave";
    let offers = state["offers"].as_array().unwrap().iter();
    let legal: Vec<_> = offers.filter(|offer| offer["refused"].is_null()).filter(stays).collect();
    match legal.get(pick % legal.len().max(1)) {
        Some(offer) => json!({ "do": "choose", "offer": offer["id"] }),
        None => json!({ "do": "auto" }),
    }
}

/// `scene` sets these foes against the hero. The secret has namesakes of theirs among them.
fn assert_alike(scene: impl Fn(Value) -> Scene, [one, several]: [&str; 2], life: &str) {
    let hidden = |creature| json!({ "use": creature, "hidden": true });
    let (lone, group) = (json!({ "use": one }), json!({ "use": several, "count": 2 }));
    let foes = [json!([lone, group]), json!([hidden(one), lone, hidden(several), group])];
    let mut pair = foes.map(|foes| Side { scene: scene(foes), names: HashMap::new() });
    let listen =
        |Side { scene, .. }: &Side| scene.player.events(&format!("{}/notices", scene.campaign));
    let notices = pair.each_ref().map(listen);
    let seeds = std::env::var("FRACAS_SEEDS").map_or(3, |it| it.parse().unwrap());
    for seed in 0..seeds {
        let mut roller = Roller::new(seed, 0);
        for side in &mut pair {
            // The next fight starts with these orders, so its first rolls are typed in too.
            for (whose, auto) in [("heroes", "nothing"), ("foes", "answers")] {
                let by_hand = seed % 3 == 1;
                side.scene
                    .gm(json!({ "do": "orders", "side": whose, "by_hand": by_hand, "auto": auto }));
            }
            side.start(seed);
        }
        for step in 0..STEPS {
            let (pick, states) = (roller.pick(1000) as usize, pair.each_ref().map(Side::state));
            // While anyone is hidden, only the GM ends a fight.
            if states[0]["prompt"]["kind"] == "over" {
                break;
            }
            pair[1].change_a_secret(&mut roller, [one, several][pick % 2], life);
            let [plain, secret] = pair.each_mut().map(|side| side.seen(pick));
            assert_eq!(plain, secret, "seed {seed}, step {step}");
            let has_begun = states[0]["round"] != 0;
            match roller.pick(10) {
                0 if has_begun => pair.iter().for_each(Side::undo),
                1 if has_begun => pair.iter().for_each(|side| {
                    side.scene.gm(json!({ "do": "reinforce", "side": "foes", "entry": lone }));
                }),
                _ => assert_eq!(pair[0].play(&states[0], pick), pair[1].play(&states[1], pick)),
            }
        }
    }
    let [plain, secret] = notices;
    let heard = pair[0].heard(plain);
    assert!(heard.len() > STEPS);
    assert_eq!(heard, pair[1].heard(secret));
}

#[test]
fn paired_fights_of_power_wisdom_courage_look_alike() {
    let terms = json!({ "map": MAP, "surprised": "roll", "first": "roll" });
    assert_alike(|foes| pwc(foes, terms.clone()), ["raider", "cellar-rat"], "hearts");
}

#[test]
fn paired_fights_of_acid_age_look_alike() {
    let scene = |foes| acid(json!({ "map": MAP, "first": "roll", "foes": foes }));
    assert_alike(scene, ["gnoll", "needletooth"], "health");
}

#[test]
fn a_secret_raises_only_the_gms_version_even_after_a_restart() {
    let scene = pwc(json!([{ "name": "Rat" }, { "name": "Lurker", "hidden": true }]), json!({}));
    let mut notices = scene.table.gm.events(&format!("{}/notices", scene.campaign));
    let request = scene.request(scene.choice("Improvise", None));
    scene.overrule("edit", json!({ "fighter": 2, "state": { "hearts": 1 } }));
    assert_eq!(notices.nth(1).unwrap()["kind"], "fight-changed");
    drop(notices);
    let scene = scene.restart();
    scene.expect("turn", HERO);
    for path in ["", "/hints", "/odds?offer=none", "/fighters/1/reach"] {
        assert_eq!(scene.get(&scene.player, path).ok()["version"], request["version"], "{path}");
    }
    scene.post(&scene.table.gm, &request).refused(409);
    scene.post(&scene.player, &request).ok();
}

#[test]
fn players_hear_nothing_of_a_replay() {
    let scene = pwc(json!([{ "name": "Rat" }]), json!({}));
    let (gm, fights) = (&scene.table.gm, format!("{}/fights", scene.campaign));
    let mut notices = scene.player.events(&format!("{}/notices", scene.campaign));
    let start = json!({ "encounter": scene.hero + 1, "seed": 1, "replay": 0 });
    let replay = format!("{fights}/{}", gm.post(&fights, start).ok()["id"]);
    let redo = json!({ "id": "1", "version": 0, "command": { "do": "redo" } });
    gm.post(&format!("{replay}/commands"), redo).ok();
    gm.delete(&replay).ok();
    scene.gm(json!({ "do": "skip" }));
    assert_eq!(notices.nth(1).unwrap(), json!({ "kind": "fight-changed", "fight": 1 }));
}

#[test]
fn a_mob_rolls_initiative_as_if_its_hidden_commander_were_not_there() {
    let mob = |commander: Option<&str>| json!({ "use": "gnoll", "mob": 3, "commander": commander });
    let chief = json!({ "name": "Chief", "presence": 5, "hidden": true });
    let [plain, secret] = [json!([mob(None)]), json!([mob(Some("Chief")), chief])].map(|foes| {
        let scene = acid(json!({ "map": MAP, "first": "roll", "foes": foes }));
        let mut side = Side { scene, names: HashMap::new() };
        side.start(5);
        side.seen(0)
    });
    assert_eq!(plain, secret);
}
