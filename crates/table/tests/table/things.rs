//! Things over HTTP: their dice in the tray, the camp's store, and a pack's terrains and recipes.

use serde_json::{Value, json};

use crate::harness::{ACID, Table, names};
use crate::land::{Trek, act, edit, heard, land, post};

/// Oba has three dots of Presence, and a mask that adds two dice to it.
fn masked() -> Trek {
    let trek = Trek::new();
    let items = json!([{ "name": "Mask", "dice": 2, "suits": ["presence"] }]);
    let sheet = format!("{ACID}/documents/{}", trek.oba);
    trek.table.gm.patch(&sheet, json!({ "body": { "items": items } })).ok();
    trek
}

fn mask(trek: &Trek) -> Value {
    trek.ann.get(ACID).ok()["party"][0]["sheet"]["gear"]["items"][0]["wear"].take()
}

#[test]
fn a_things_dice_are_rolled_apart_and_wear_it_once() {
    let trek = masked();
    let check = |mut roll: Value| {
        (roll["character"], roll["stat"]) = (trek.oba.clone(), json!("presence"));
        trek.ann.post(&format!("{ACID}/checks"), roll)
    };
    let whole = check(json!({ "faces": [1, 1, 1, 7, 1] })).ok();
    assert_eq!((&whole["pool"]["successes"], whole.get("apart")), (&json!(1), None));
    assert!(check(json!({ "faces": [1, 1, 1], "item_faces": [1] })).refused(400).contains("Mask"));
    check(json!({ "item_faces": [1, 1] })).refused(400);
    assert_eq!(mask(&trek)["now"], 2);

    let roll = json!({ "id": "once", "faces": [1, 8, 2], "item_faces": [1, 9] });
    let mut rolled = Value::Null;
    let [notices] = heard(&trek.table.gm, [(&trek.ann, "")], || rolled = check(roll.clone()).ok());
    assert_eq!(notices, ["rolls", "party"]);
    assert_eq!(rolled["pool"]["faces"], json!([1, 8, 2, 1, 9]));
    assert_eq!(rolled["pool"]["successes"], 2);
    assert_eq!(rolled["apart"]["item"]["faces"], json!([1, 9]));
    assert_eq!(
        [&rolled["apart"]["name"], &rolled["wore"]],
        ["Mask", "Oba's Mask wears down to +1."]
    );
    assert_eq!(check(roll).ok(), rolled);
    assert_eq!(mask(&trek)["now"], 1);

    check(json!({ "successes": 0, "item_faces": [1] })).ok();
    let spent = check(json!({ "faces": [2, 2, 2], "item_faces": [10] })).ok();
    assert_eq!(spent["pool"]["successes"], 0, "at +0 its die cannot succeed");
    let rolled = check(json!({})).ok();
    assert_eq!(rolled["apart"]["dice"]["faces"].as_array().unwrap().len(), 3);
    assert_eq!(mask(&trek)["broken"], rolled["apart"]["item"]["faces"] == json!([1]));
}

#[test]
fn a_called_check_asks_for_a_things_dice_apart() {
    let trek = masked();
    let terms = json!({ "characters": [trek.oba], "stat": "presence", "successes": 2 });
    let call = trek.table.gm.post(&format!("{ACID}/calls"), terms).ok();
    let (all, apart) = (&call["members"][0]["to_roll"], &call["members"][0]["apart"]);
    assert_eq!([&all["faces"], &apart["dice"]["faces"], &apart["item"]["faces"]], [5, 3, 2]);
    let roll = json!({ "character": trek.oba, "successes": 1, "item_faces": [7, 1] });
    let rolled = trek.ann.post(&format!("{ACID}/calls/{}/attempts", call["id"]), roll).ok();
    assert_eq!(rolled["outcome"], "Passed");
    assert_eq!(mask(&trek)["now"], 1);
}

#[test]
fn the_store_is_at_the_camp_and_supplies_the_workshop() {
    let Trek { table, ann, oba, .. } = Trek::new();
    let wood = |quantity: u8| json!({ "list": "items", "name": "Wood", "quantity": quantity });
    post(&table.gm, "store", json!({ "do": "stock", "thing": wood(3) })).ok();
    let club = ann.get(&format!("{ACID}/documents/{oba}/workshop")).ok()["recipes"][0].take();
    act(&ann, club["make"]["action"].clone()).ok();
    assert_eq!(
        names(&ann.get(ACID).ok()["party"][0]["sheet"]["gear"]["weapons"]),
        ["Spear", "Club"]
    );
    let fetch = || post(&ann, "store", json!({ "do": "fetch", "who": oba, "thing": wood(1) }));
    fetch().ok();
    edit(&table.gm, json!({ "do": "place", "at": "E5" }));
    fetch().refused(409);
    assert_eq!(land(&ann)["store"]["gear"]["items"][0]["quantity"], 1);
}

#[test]
fn a_built_in_terrain_is_taken_over_and_printed() {
    let table = Table::start();
    let plains = json!({
        "list": "terrains", "name": "Plains", "frequency": 10, "materials": ["bone"],
        "encounters": [{ "creature": { "use": "Gnoll", "mob": 3 } }],
    });
    let tried = table.gm.post(&format!("{ACID}/gear/worth"), json!({ "gear": plains })).ok();
    assert!(tried["summary"].as_str().unwrap().contains("Bone") && tried["sample"].is_null());
    table.gm.post(&format!("{ACID}/documents"), json!({ "kind": "gear", "body": plains })).ok();
    act(&table.gm, json!({ "do": "travel", "to": "E5" })).ok();
    assert_eq!(land(&table.gm)["meeting"]["name"], "Gnoll (3 figures)");
    let book = table.gm.get("/campaigns/2/book").text;
    assert!(["recipes-spear", "Gnoll (3 figures)"].iter().all(|it| book.contains(it)));
}
