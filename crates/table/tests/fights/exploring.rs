//! Exploring: no turns, several people at once, and the way into a fight and out again.

use serde_json::{Value, json};

use super::scene::{HERO, Scene, pwc};
use crate::harness::Client;

const RAT: u64 = 1;

/// Two rooms with a door between. Tarn is in the west one, and a rat sleeps in the east.
pub(super) fn two_rooms(more: Value) -> Scene {
    let mut keys = json!({
        "map": "............\n".repeat(5),
        "walls": [[[6, 0], [6, 2]], [[6, 3], [6, 5]]],
        "doors": [{ "from": [6, 2], "to": [6, 3] }],
        "heroes": [{ "name": "Tarn", "at": [1, 2] }],
        "first": "foes",
    });
    keys.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    pwc(json!([{ "name": "Rat", "hearts": 1, "unaware": true, "at": [10, 2] }]), keys)
}

pub(super) fn go(fighter: u64, square: [u8; 2]) -> Value {
    json!({ "do": "explore", "fighter": fighter, "offer": "go", "square": square })
}

pub(super) fn take(fighter: u64, offer: &str) -> Value {
    json!({ "do": "explore", "fighter": fighter, "offer": offer })
}

/// Sends a command against the version that its sender is shown.
#[track_caller]
pub(super) fn play(scene: &Scene, who: &Client, command: Value) {
    let mut request = scene.request(command);
    request["version"] = scene.get(who, "").ok()["version"].take();
    scene.post(who, &request).ok();
}

/// A second player, whose Ilse stands at the top of the west room.
fn bring_in_ilse(scene: &Scene) -> (Client, u64) {
    let Scene { table, campaign, .. } = scene;
    let ilse = json!({ "kind": "character", "body": { "name": "Ilse" } });
    let member = table.gm.post(&format!("{campaign}/documents"), ilse).ok()["id"].take();
    let sam = table.join(campaign, "Sam");
    sam.post(&format!("{campaign}/documents/{member}/claim"), json!({})).ok();
    scene.gm(json!({ "do": "bring-in", "member": member }));
    let ilse = scene.get(&sam, "").ok()["explorer"].as_u64().unwrap();
    scene.overrule("place", json!({ "fighter": ilse, "square": [1, 0] }));
    (sam, ilse)
}

#[test]
fn a_latecomer_starts_beside_the_party_wherever_it_has_got_to() {
    let scene = two_rooms(json!({}));
    scene.post(&scene.player, &scene.request(go(HERO, [3, 2]))).ok();
    let ilse = json!({ "kind": "character", "body": { "name": "Ilse" } });
    let member =
        scene.table.gm.post(&format!("{}/documents", scene.campaign), ilse).ok()["id"].take();
    scene.gm(json!({ "do": "bring-in", "member": member }));
    let state = scene.get(&scene.player, "").ok();
    let ilse = state["fighters"].as_array().unwrap().iter().find(|it| it["name"] == "Ilse");
    let [x, y] = [0, 1].map(|axis| ilse.unwrap()["squares"][0][axis].as_u64().unwrap());
    assert_eq!(x.abs_diff(3).max(y.abs_diff(2)), 1);
}

#[test]
fn two_players_move_at_once_and_a_second_tap_moves_nobody_twice() {
    let scene = two_rooms(json!({}));
    let (sam, ilse) = bring_in_ilse(&scene);
    let [first, second, again] =
        [go(HERO, [3, 2]), go(ilse, [3, 0]), go(HERO, [4, 4])].map(|it| scene.request(it));
    scene.post(&scene.player, &first).ok();
    scene.post(&sam, &second).ok();
    assert_eq!(scene.post(&scene.player, &first).ok()["repeat"], true);
    scene.post(&scene.player, &again).refused(409);
    scene.post(&scene.table.gm, &again).refused(409);
    assert_eq!(scene.fighter(HERO)["squares"], json!([[3, 2]]));
    assert_eq!(scene.fighter(ilse)["squares"], json!([[3, 0]]));

    let scene = scene.restart();
    scene.post(&scene.player, &again).refused(409);
    play(&scene, &scene.player, go(HERO, [4, 4]));
}

#[test]
fn a_move_chosen_before_an_undo_is_not_made() {
    let scene = two_rooms(json!({}));
    let (sam, ilse) = bring_in_ilse(&scene);
    play(&scene, &scene.player, go(HERO, [3, 2]));
    let late = scene.request(go(ilse, [3, 0]));
    scene.gm(json!({ "do": "undo" }));
    scene.post(&sam, &late).refused(409);
}

#[test]
fn each_player_moves_only_their_own_and_the_gm_anyone() {
    let scene = two_rooms(json!({}));
    let (sam, ilse) = bring_in_ilse(&scene);
    assert_eq!(scene.send(&sam, go(HERO, [3, 2])).refused(403), "You do not play Tarn.");
    for command in ["auto", "play-turn"] {
        scene.send(&sam, json!({ "do": command })).refused(403);
    }
    let explorer = |who, id| scene.get(who, &format!("?explorer={id}")).ok()["explorer"].take();
    assert_eq!([explorer(&sam, HERO), explorer(&scene.table.gm, ilse)], [ilse, ilse]);
    let onlooker = scene.get(&scene.table.join(&scene.campaign, "Lee"), "").ok();
    assert_eq!((&onlooker["asked"], &onlooker["offers"]), (&json!(false), &json!([])));
    scene.gm(go(ilse, [2, 0]));
    scene.send(&scene.table.gm, go(RAT, [9, 2])).refused(400);
}

#[test]
fn standing_orders_play_the_fight_and_leave_the_exploring_to_people() {
    let sleeper = |name, at| json!({ "name": name, "hearts": 1, "unaware": true, "at": at });
    let scene = two_rooms(json!({
        "map": ".#..........\n##..........\n".to_owned() + &"............\n".repeat(3),
        "foes": [sleeper("Rat", [10, 2]), sleeper("Bat", [0, 0])],
    }));
    scene.overrule("edit", json!({ "fighter": HERO, "sheet": { "hearts": 20 } }));
    for side in ["heroes", "foes"] {
        scene.gm(json!({ "do": "orders", "side": side, "auto": "everything" }));
    }
    assert_eq!(scene.fighter(HERO)["squares"], json!([[1, 2]]));
    play(&scene, &scene.player, go(HERO, [5, 2]));
    play(&scene, &scene.player, take(HERO, "open/0"));
    assert_ne!(scene.fighter(RAT)["status"], "standing");
    assert_ne!(scene.fighter(RAT)["status"], "unaware");
    assert_eq!(scene.prompt().0, "exploring");
}

#[test]
fn players_are_shown_an_objective_and_told_that_it_decided_the_ending() {
    let exit = json!({ "name": "Exit", "squares": [[0, 0]] });
    let scene = two_rooms(json!({ "zones": [exit], "objectives": [{ "reach": "Exit" }] }));
    let seen = || scene.get(&scene.player, "").ok();
    assert_eq!(seen()["scene"]["objectives"][0]["met"], false);
    play(&scene, &scene.player, go(HERO, [0, 0]));
    assert_eq!(seen()["prompt"]["ending"], "heroes");
    assert!(seen()["scene"]["decided_by"].as_str().unwrap().contains("Exit"));
}

#[test]
fn the_gm_wakes_and_lulls_and_tactics_can_explore() {
    let scene = two_rooms(json!({}));
    let become_ = |status| json!({ "fighter": RAT, "state": { "status": status } });
    scene.overrule("edit", become_("standing"));
    assert_eq!(scene.prompt().0, "turn");
    scene.overrule("edit", become_("unaware"));
    assert_eq!(scene.prompt().0, "exploring");
    scene.gm(json!({ "do": "play-turn" }));
    assert_ne!(scene.fighter(HERO)["squares"], json!([[1, 2]]));
    scene.gm(json!({ "do": "play-out" }));
    assert_eq!(scene.prompt().0, "over");
}

#[test]
fn finish_writes_what_was_found_and_spent() {
    let scene = two_rooms(json!({
        "doors": [{ "from": [6, 2], "to": [6, 3], "key": "Small key" }],
        "piles": [{ "at": [1, 1], "items": ["small-key"] }],
        "chests": [{ "at": [0, 2], "items": [{ "name": "Coins", "quantity": 30 }], "weapons": [{ "name": "Pike" }] }],
    }));
    let pick_up_all = || {
        while let Some(offer) = scene.state()["offers"].as_array().unwrap().iter().find(|it| {
            it["id"].as_str().unwrap().starts_with("pick-up/") && it["refused"].is_null()
        }) {
            play(&scene, &scene.player, take(HERO, offer["id"].as_str().unwrap()));
        }
    };
    play(&scene, &scene.player, take(HERO, "open-chest/0"));
    pick_up_all();
    play(&scene, &scene.player, go(HERO, [5, 2]));
    play(&scene, &scene.player, take(HERO, "open/0"));
    scene.overrule("end", json!({ "ending": "heroes" }));
    scene.gm(json!({ "do": "finish" }));
    let body = scene.party()[0]["body"].take();
    let names = |list: &str| crate::harness::names(&body[list]).join(", ");
    assert_eq!([names("items"), names("weapons")], ["Tonic, Coins", "Stick, Pike"]);
    assert_eq!(body["items"][1]["quantity"], 30);
}

#[test]
fn a_change_to_a_sheet_reaches_an_explorer() {
    let scene = two_rooms(json!({}));
    let sheet = format!("{}/documents/{}", scene.campaign, scene.hero);
    scene.table.gm.patch(&sheet, json!({ "body": { "name": "Tarn the Bold" } })).ok();
    assert_eq!(scene.fighter(HERO)["name"], "Tarn the Bold");
}

#[test]
fn walls_are_not_sent_again_while_they_stay_as_they_are() {
    let scene = two_rooms(json!({}));
    let had = scene.get(&scene.player, "").ok();
    assert_eq!(had["scene"]["walls"].as_array().unwrap().len(), 2);
    play(&scene, &scene.player, go(HERO, [3, 2]));
    let news = scene.get(&scene.player, &format!("?since={}", had["version"])).ok();
    assert_eq!((&news["unchanged"]["walls"], &news["scene"]["walls"]), (&json!(true), &json!([])));
}

#[test]
fn an_explorer_rolls_real_dice_and_a_move_chosen_meanwhile_still_holds() {
    let riddle = json!({ "name": "Riddle", "virtue": "wisdom", "successes": 2 });
    let scene = two_rooms(json!({ "challenges": [riddle] }));
    let (sam, ilse) = bring_in_ilse(&scene);
    scene.gm(json!({ "do": "orders", "fighter": HERO, "by_hand": true }));
    let waiting = scene.request(go(ilse, [3, 0]));
    play(&scene, &scene.player, take(HERO, "improvise/0/wisdom"));
    scene.expect("roll", HERO);
    play(&scene, &scene.player, json!({ "do": "successes", "successes": 1 }));
    assert_eq!(scene.state()["tracks"][0]["now"], 1);
    scene.post(&sam, &waiting).ok();
}

#[test]
fn repainting_the_map_keeps_the_scenario() {
    let scene = two_rooms(json!({ "fog": true }));
    scene.overrule("terms", json!({ "keys": { "map": ",...........\n".repeat(5) } }));
    let setup = scene.get(&scene.table.gm, "/setup").ok();
    assert_eq!(setup["walls"], json!([[[6, 0], [6, 2]], [[6, 3], [6, 5]]]));
    assert_eq!((&setup["fog"], &setup["doors"][0]["to"]), (&json!(true), &json!([6, 3])));
    assert_eq!(scene.fighter(RAT)["status"], "unaware");
}
