//! What the GM calls for and gives outside a fight, as each player knows it.

use serde_json::{Value, json};

use crate::harness::{Client, PWC, Reply, Table, names};

/// Ann plays Weak, whose Power is a d4, and Bo plays Strong, whose is a d12.
struct Pair {
    table: Table,
    players: [Client; 2],
    heroes: [Value; 2],
}

impl Pair {
    fn new() -> Self {
        let table = Table::start();
        let players = ["Ann", "Bo"].map(|name| table.join(PWC, name));
        let heroes = [(0, "Weak", "d4"), (1, "Strong", "d12")].map(|(place, name, power)| {
            let hero = json!({ "kind": "character", "body": { "name": name, "power": power } });
            let id = table.gm.post(&format!("{PWC}/documents"), hero).ok()["id"].take();
            players[place].post(&format!("{PWC}/documents/{id}/claim"), json!({})).ok();
            id
        });
        Self { table, players, heroes }
    }

    fn challenge(&self, successes: u8, attempts: Option<u8>) -> Reply {
        let terms = json!({
            "characters": self.heroes, "stat": "power", "successes": successes, "attempts": attempts,
        });
        self.table.gm.post(&format!("{PWC}/calls"), terms)
    }

    fn attempt(&self, place: usize, mut roll: Value) -> Reply {
        roll["character"] = self.heroes[place].clone();
        self.players[place].post(&format!("{PWC}/calls/1/attempts"), roll)
    }
}

fn tray(who: &Client) -> Value {
    who.get(&format!("{PWC}/rolls")).ok()
}

#[test]
fn a_secret_attempt_looks_the_same_to_others_however_it_fell() {
    let [lucky, unlucky] = [4, 1].map(|face| {
        let pair = Pair::new();
        pair.challenge(1, Some(3)).ok();
        let secret = pair.attempt(0, json!({ "faces": [face], "secret": true })).ok();
        assert_eq!(secret["secret"], true);
        let mut known_to_bo = vec![tray(&pair.players[1])];
        for _ in 0..2 {
            known_to_bo.push(pair.attempt(1, json!({ "faces": [1] })).ok());
            known_to_bo.push(tray(&pair.players[1]));
        }
        for who in [&pair.table.gm, &pair.players[0]] {
            assert_eq!(tray(who)["calls"][0]["challenge"]["met"], face == 4);
        }
        known_to_bo
    });
    assert_eq!(lucky, unlucky);
    assert_eq!(lucky[0]["rolls"], json!([]));
    assert_eq!(lucky[1]["outcome"], "0 of 1 so far, besides secret rolls");
    assert_eq!(lucky[3]["outcome"], "That was the last attempt");
    let last = &lucky[4]["calls"][0]["challenge"];
    assert_eq!(
        [&last["made"], &last["unseen"], &last["met"]],
        [&json!(3), &json!(1), &json!(null)]
    );
}

#[test]
fn a_challenges_odds_span_whoever_may_roll() {
    let pair = Pair::new();
    let near = |range: &Value, expected: [f64; 2]| {
        (0..2).all(|end| (range[end].as_f64().unwrap() - expected[end]).abs() < 1e-9)
    };
    // A d4 succeeds one time in four, and a d12 three times.
    let limited = &pair.challenge(2, Some(2)).ok()["challenge"];
    assert!(near(&limited["chance_range"], [1.0 / 16.0, 9.0 / 16.0]), "{limited}");
    assert_eq!(limited["chance"], 3.0 / 16.0);
    let open = &pair.challenge(3, None).ok()["challenge"];
    assert!(near(&open["mean_attempts_range"], [4.0, 12.0]), "{open}");

    pair.attempt(1, json!({ "faces": [12], "made": 0 })).ok();
    assert!(pair.attempt(1, json!({ "made": 0 })).refused(409).contains("just rolled"));
    let second = pair.attempt(1, json!({ "faces": [12], "made": 1 })).ok();
    assert_eq!(second["outcome"], "The challenge is met");
}

#[test]
fn a_deleted_character_leaves_an_open_call_and_its_successes_stay() {
    let pair = Pair::new();
    let (gm, weak) = (&pair.table.gm, format!("{PWC}/documents/{}", pair.heroes[0]));
    pair.challenge(3, None).ok();
    pair.attempt(0, json!({ "faces": [4] })).ok();
    let call = || tray(gm)["calls"][0].take();

    gm.delete(&weak).ok();
    assert_eq!(names(&call()["members"]), ["Strong"]);
    pair.attempt(0, json!({})).refused(400);
    pair.challenge(3, None).refused(404);
    let check = json!({ "character": pair.heroes[0], "stat": "power" });
    pair.players[0].post(&format!("{PWC}/checks"), check).refused(404);
    gm.post(&format!("{weak}/restore"), json!({})).ok();
    assert_eq!(names(&call()["members"]), ["Weak", "Strong"]);

    gm.delete(&weak).ok();
    gm.delete(&format!("{PWC}/bin")).ok();
    assert_eq!(pair.attempt(1, json!({ "faces": [9] })).ok()["outcome"], "2 of 3 so far");
}

#[test]
fn each_player_is_told_of_their_own_awards() {
    let pair = Pair::new();
    let grow = |growth: Value| pair.table.gm.post(&format!("{PWC}/party/growth"), growth).ok();
    grow(json!({ "growth": "heart" }));
    grow(json!({ "growth": "rest" }));
    grow(json!({ "growth": { "step-up": "power" }, "characters": [pair.heroes[0]] }));
    let [ann, bo] = pair.players.each_ref().map(|player| {
        let awards = tray(player)["awards"].take();
        Value::from_iter(awards.as_array().unwrap().iter().map(|award| award["text"].clone()))
    });
    let told = ["Weak steps Power from d4 to d6.", "Weak gains a heart container, and has 4."];
    assert_eq!(ann, json!(told));
    assert_eq!(bo, json!(["Strong gains a heart container, and has 4."]));
}
