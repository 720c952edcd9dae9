//! What a player may see and do.

use serde_json::{Value, json};

use super::scene::{HERO, Scene, acid, pwc};
use crate::harness::PWC;

const LURKER: u64 = 2;

fn ambush(lurker: Option<Value>) -> Scene {
    let foes = [json!({ "name": "Brute", "at": [5, 0] })].into_iter().chain(lurker);
    let scene = pwc(foes.collect(), json!({ "map": "......\n......" }));
    scene.overrule("place", json!({ "fighter": HERO, "square": [0, 0] }));
    scene
}

fn lurking() -> Scene {
    ambush(Some(json!({ "name": "Lurker", "power": "d12", "hidden": true, "at": [2, 1] })))
}

/// All that the player can fetch of a fight.
fn seen(scene: &Scene) -> Vec<String> {
    let offer = &scene.choice("Move", None)["offer"];
    let odds = format!("/odds?offer={}&square=2,1", offer.as_str().unwrap());
    let paths = ["?lines=1000", &odds, "/fighters/1/reach", "/fighters/2/reach"];
    let mut seen = paths.map(|path| scene.get(&scene.player, path).text).to_vec();
    seen.push(scene.player.get(scene.fight.strip_prefix("/api").unwrap()).text);
    seen
}

#[test]
fn with_a_hidden_foe_a_player_is_sent_just_what_they_would_be_without_it() {
    let (with, without) = (lurking(), ambush(None));
    assert_eq!(with.fighter(LURKER)["status"], "hidden");
    assert_eq!(seen(&with), seen(&without));
}

#[test]
fn changing_revealing_and_undoing_leave_no_trace_of_a_hidden_foe() {
    let scene = lurking();
    let knows = || seen(&scene).concat().contains("Lurker");
    scene.overrule("place", json!({ "fighter": LURKER, "square": [3, 1] }));
    scene.overrule("edit", json!({ "fighter": LURKER, "sheet": { "hearts": 7 } }));
    let entry = json!({ "name": "Lurker's twin", "hidden": true });
    scene.gm(json!({ "do": "reinforce", "entry": entry, "side": "foes" }));
    assert!(!knows());
    scene.overrule("reveal", json!({ "fighter": LURKER }));
    assert!(knows());
    scene.gm(json!({ "do": "undo" }));
    assert!(!knows());
    assert_eq!(scene.get(&scene.player, "").ok()["order"], json!([HERO, 1]));
}

#[test]
fn a_refusal_is_the_same_for_a_hidden_foe_as_for_none() {
    let refusals = |scene: Scene| {
        let attack = json!({ "do": "choose", "offer": format!("attack/{LURKER}/courage") });
        let orders = json!({ "do": "orders", "fighter": LURKER, "auto": "everything" });
        [attack, orders].map(|command| scene.send(&scene.player, command).text)
    };
    assert_eq!(refusals(lurking()), refusals(ambush(None)));
}

#[test]
fn a_player_acts_only_for_their_own() {
    let scene = lurking();
    let onlooker = scene.table.join(&scene.campaign, "Sam");
    let step = scene.choice("Move", None);
    assert_eq!(scene.send(&onlooker, step.clone()).refused(403), "You do not play Tarn.");
    assert_eq!(scene.get(&onlooker, "").ok()["offers"], json!([]));
    for command in [
        json!({ "do": "skip" }),
        json!({ "do": "undo" }),
        json!({ "do": "redo" }),
        json!({ "do": "play-out" }),
        json!({ "do": "finish" }),
        json!({ "do": "orders", "side": "foes", "auto": "everything" }),
        json!({ "do": "orders", "fighter": 1, "auto": "everything" }),
        json!({ "do": "gm", "change": "remove", "fighter": 1 }),
        json!({ "do": "reinforce", "entry": { "use": "raider" }, "side": "heroes" }),
    ] {
        scene.send(&scene.player, command).refused(403);
    }
    for path in ["/forecast", "/setup", "/fighters/0"] {
        scene.get(&scene.player, path).refused(403);
    }
    scene.send(&scene.player, step.clone()).ok();
    assert_eq!(scene.send(&scene.player, step.clone()).refused(403), "You do not play Brute.");
}

#[test]
fn a_fight_is_reached_only_through_its_own_campaign() {
    let scene = lurking();
    let stranger = scene.table.join(PWC, "Sam");
    scene.get(&stranger, "").refused(401);
    stranger.get(&format!("{PWC}/fights/1")).refused(404);
}

#[test]
fn a_player_orders_a_mob_only_while_their_character_stands() {
    let spears = json!([{ "name": "Spears", "fierce": 1, "mob": 4, "commander": "Oba" }]);
    let scene = acid(json!({ "heroes": spears, "foes": [{ "name": "Bear", "health": 50 }] }));
    scene.send(&scene.player, scene.choice("End turn", None)).ok();
    scene.expect("turn", 1);
    assert_eq!(scene.get(&scene.player, "").ok()["asked"], true);
    scene.overrule("edit", json!({ "fighter": HERO, "state": { "health": 0 } }));
    scene.expect("turn", 1);
    scene.send(&scene.player, scene.choice("End turn", None)).refused(403);
}
