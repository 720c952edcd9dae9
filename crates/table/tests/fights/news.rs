//! What a page is sent when a fight changes.

use std::io::Read;

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use super::scene::{HERO, Scene, acid, pwc};

/// The bytes that travel, and the JSON in them.
fn fetch_compressed(scene: &Scene, query: &str) -> (usize, Value) {
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let request = agent.get(format!("{}{}{query}", scene.table.server.origin(), scene.fight));
    let request = request.header("authorization", format!("Bearer {}", scene.player.secret));
    let mut reply = request.header("accept-encoding", "gzip, deflate").call().unwrap();
    let (bytes, mut json) = (reply.body_mut().read_to_vec().unwrap(), Vec::new());
    assert_eq!(reply.headers()["content-encoding"], "gzip");
    GzDecoder::new(&bytes[..]).read_to_end(&mut json).unwrap();
    (bytes.len(), serde_json::from_slice(&json).unwrap())
}

/// Fills in what is unchanged, as the manual says to.
fn merged(had: &Value, mut news: Value) -> Value {
    let unchanged = news.as_object_mut().unwrap().shift_remove("unchanged").unwrap();
    for (key, part) in [("map", "map"), ("log", "log"), ("earlier", "log"), ("offers", "offers")] {
        if unchanged[part] == true {
            news[key] = had[key].clone();
        }
    }
    let mut ids = news["order"].as_array().unwrap().clone();
    ids.sort_by_key(Value::as_u64);
    let known = [&news, had].map(|state| state["fighters"].as_array().unwrap().clone()).concat();
    let fighter = |id: &Value| known.iter().find(|fighter| fighter["id"] == *id).unwrap().clone();
    news["fighters"] = ids.iter().map(fighter).collect();
    news
}

#[test]
fn a_change_to_a_fight_of_200_sends_a_phone_under_15_kb_even_on_its_own_turn() {
    let map = (".".repeat(40) + "\n").repeat(30);
    let side = |creature, count| json!([{ "use": creature, "count": count }]);
    for scene in [
        pwc(side("raider", 100), json!({ "map": map, "heroes": side("poacher", 99) })),
        acid(
            json!({ "map": map, "heroes": side("tribal-warrior", 99), "foes": side("gnoll", 100) }),
        ),
    ] {
        let (_, mut had) = fetch_compressed(&scene, "");
        assert_eq!(had["fighters"].as_array().unwrap().len(), 200);
        for command in [
            json!({ "do": "play-turn" }),
            json!({ "do": "gm", "change": "give-turn", "fighter": HERO }),
        ] {
            scene.gm(command);
            let (bytes, news) = fetch_compressed(&scene, &format!("?since={}", had["version"]));
            assert!(bytes < 15_000, "{bytes}");
            had = merged(&had, news);
        }
        assert_eq!(had["asked"], true);
        assert_eq!(had, scene.get(&scene.player, "").ok());
    }
}

#[test]
fn the_news_since_any_version_makes_up_the_whole_state() {
    let foes = json!([{ "name": "Rat", "count": 3 }]);
    let mut scene = pwc(foes, json!({ "map": "......\n......\n......" }));
    let mut states = vec![scene.get(&scene.player, "").ok()];
    for command in [
        json!({ "do": "play-turn" }),
        json!({ "do": "gm", "change": "hide", "fighter": 2 }),
        json!({ "do": "undo" }),
        json!({ "do": "gm", "change": "terms", "keys": { "map": "......\n......\n.....," } }),
        json!({ "do": "gm", "change": "remove", "fighter": 3 }),
        json!({ "do": "reinforce", "side": "foes", "entry": { "name": "Bat" } }),
        json!({ "do": "gm", "change": "edit", "fighter": 4, "sheet": { "name": "King Bat" } }),
    ] {
        scene.gm(command);
        if states.len() == 4 {
            scene = scene.restart();
        }
        let now = scene.get(&scene.player, "").ok();
        states.push(now.clone());
        for had in &states {
            let news = scene.get(&scene.player, &format!("?since={}", had["version"])).ok();
            assert_eq!(merged(had, news), now);
        }
    }
    let last = scene.get(&scene.player, &format!("?since={}", states[6]["version"])).ok();
    assert_eq!(crate::harness::names(&last["fighters"]), ["King Bat"]);
    assert_eq!(last["map"], Value::Null);
    assert_eq!(scene.get(&scene.player, "?since=999").ok(), states[7]);
}
