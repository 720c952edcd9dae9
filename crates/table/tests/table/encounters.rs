//! How the party, the map and the odds meet in an encounter.

use serde_json::{Value, json};

use crate::harness::{ACID, PWC, Table, names};

fn look(table: &Table, document: &str, at: &str) -> Value {
    table.gm.get(&format!("{}/{at}", document.replace("documents", "encounters"))).ok()
}

fn add(table: &Table, campaign: &str, new: Value) -> String {
    let id = &table.gm.post(&format!("{campaign}/encounters"), new).ok()["id"];
    format!("{campaign}/documents/{id}")
}

#[test]
fn a_new_character_joins_every_encounter_and_a_deleted_one_leaves() {
    let table = Table::start();
    let duel = table.document(PWC, "Crossroads duel");
    let fighters = || names(&look(&table, &duel, "layout")["fighters"]).join(", ");
    assert_eq!(fighters(), "Tarn, Bone Soldier");
    table.gm.post(&format!("{PWC}/characters"), json!({ "name": "Ula", "ancestry": "zora" })).ok();
    assert_eq!(fighters(), "Tarn, Ula, Bone Soldier");
    table.gm.delete(&table.document(PWC, "Tarn")).ok();
    assert_eq!(fighters(), "Ula, Bone Soldier");
}

#[test]
fn a_ready_made_hero_who_is_picked_joins_unless_the_gm_says_not() {
    let table = Table::start();
    let duel = table.document(PWC, "Crossroads duel");
    let fighters = || names(&look(&table, &duel, "layout")["fighters"]).join(", ");
    let claim = format!("{}/claim", table.document(PWC, "Mira"));
    let mira = &table.join(PWC, "Ann").post(&claim, json!({})).ok()["id"];
    assert_eq!(fighters(), "Tarn, Mira, Bone Soldier");
    table.gm.patch(&duel, json!({ "staging": { "absent": [mira] } })).ok();
    assert_eq!(fighters(), "Tarn, Dorg, Ilse, Bone Soldier");
}

#[test]
fn allies_who_stayed_on_as_followers_are_not_there_twice() {
    let table = Table::start();
    let spears = json!({ "use": "tribal-warrior", "name": "Spears", "mob": 4, "commander": "Oba" });
    table.gm.post(&format!("{ACID}/documents"), json!({ "kind": "follower", "body": spears })).ok();
    let layout = look(&table, &table.document(ACID, "Mammoth hunt"), "layout");
    assert_eq!(names(&layout["fighters"]), ["Oba", "Spears", "Slings", "Wooly Walker"]);
    assert_eq!(layout["fighters"][1]["squares"].as_array().unwrap().len(), 4);
}

#[test]
fn a_rename_is_followed_by_whatever_named_it() {
    let table = Table::start();
    let hunt = table.document(ACID, "Mammoth hunt");
    let walker = json!({ "kind": "creature", "body": { "use": "wooly-walker", "health": 30 } });
    table.gm.post(&format!("{ACID}/documents"), walker).ok();
    for (old, new) in [("Oba", "Ula"), ("Wooly Walker", "Old Tusk")] {
        table.gm.patch(&table.document(ACID, old), json!({ "body": { "name": new } })).ok();
    }
    let layout = look(&table, &hunt, "layout");
    assert_eq!(names(&layout["fighters"]), ["Ula", "Spears", "Slings", "Old Tusk"]);
    assert_eq!(layout["heroes"][0]["body"]["commander"], "Ula");
    assert_eq!(layout["warnings"], json!([]));
}

#[test]
fn a_missing_commander_is_a_warning_and_a_missing_creature_a_problem() {
    let table = Table::start();
    let hunt = table.document(ACID, "Mammoth hunt");
    table.gm.delete(&table.document(ACID, "Oba")).ok();
    let layout = look(&table, &hunt, "layout");
    assert_eq!(names(&layout["fighters"]), ["Spears", "Slings", "Wooly Walker"]);
    assert!(layout["warnings"][0].as_str().unwrap().contains("Oba"));
    table.gm.patch(&hunt, json!({ "body": { "foes": [{ "use": "gnol" }] } })).ok();
    assert!(look(&table, &hunt, "layout")["problems"][0].as_str().unwrap().contains("gnoll"));
}

#[test]
fn a_token_that_is_walled_over_is_placed_afresh() {
    let table = Table::start();
    let foes = json!([{ "use": "raider", "at": [3, 0] }, { "use": "poacher", "at": [3, 1] }]);
    let room = add(&table, PWC, json!({ "body": { "map": "....\n....\n....", "foes": foes } }));
    table.gm.patch(&room, json!({ "body": { "map": "...#\n....\n...." } })).ok();
    let layout = look(&table, &room, "layout");
    let [.., raider, poacher] = &layout["fighters"].as_array().unwrap()[..] else { panic!() };
    assert_eq!((&raider["placed"], &poacher["placed"]), (&json!(false), &json!(true)));
    assert_ne!(raider["at"], json!([3, 0]));
    assert_eq!(poacher["squares"], json!([[3, 1]]));
}

#[test]
fn the_party_is_drawn_before_there_are_foes_but_needs_a_map_to_start() {
    let table = Table::start();
    let room = add(&table, PWC, json!({}));
    let layout = look(&table, &room, "layout");
    assert_eq!(names(&layout["fighters"]), ["Tarn", "Mira", "Dorg", "Ilse"]);
    let chance = table.gm.get(&format!("{}/chance", room.replace("documents", "encounters")));
    assert_eq!(layout["lack"], chance.refused(400));
    table.gm.json("PATCH", &room, json!({ "body": { "map": "....\n...." } })).ok();
    assert_eq!(look(&table, &room, "chance")["heroes"], 1.0);
}

#[test]
fn an_example_takes_the_campaigns_own_party_in_place_of_its_heroes() {
    let table = Table::start();
    let id =
        &table.gm.post("/api/campaigns", json!({ "game": "acid-age", "name": "Ours" })).ok()["id"];
    let campaign = format!("/api/campaigns/{id}");
    let ula = json!({ "name": "Ula", "dots": [2, 0, 1, 3] });
    table.gm.post(&format!("{campaign}/characters"), ula).ok();
    let layout =
        look(&table, &add(&table, &campaign, json!({ "example": "mammoth-hunt" })), "layout");
    assert_eq!(names(&layout["fighters"]), ["Ula", "Spears", "Slings", "Wooly Walker"]);
    assert_eq!(layout["heroes"][0]["body"]["commander"], "Ula");
}

#[test]
fn the_chance_of_winning_is_within_its_margin_of_the_exact_answer() {
    let table = Table::start();
    // With no momentum, it is one d6 against a d6 defence, turn about, to the first wound.
    // An attack lands with chance 1/2 × 1/2, so the first to act wins 1 / (2 − 1/4) of the time.
    let duel = "game = 'pwc'\nname = 'Duel'\ntactics = 'basic'\nsurprised = 'nobody'\n\
                [[heroes]]\nhearts = 1\n[[foes]]\nhearts = 1";
    table.gm.upload(&format!("{PWC}/import"), duel).ok();
    let duel = table.document(PWC, "Duel");
    table.gm.patch(PWC, json!({ "rules": { "momentum-cap": 1 } })).ok();
    let chance = look(&table, &duel, "chance");
    let [found, margin] = ["heroes", "margin"].map(|key| chance[key].as_f64().unwrap());
    assert!((found - 4.0 / 7.0).abs() < 2.0 * margin, "{chance}");
}

#[test]
fn only_the_gm_hears_what_a_change_would_reach() {
    let table = Table::start();
    let (namesake, ann) = (format!("{ACID}/namesake?name=raptor"), table.join(ACID, "Ann"));
    assert!(table.gm.get(&namesake).ok()["warning"].as_str().unwrap().contains("long grass"));
    let spear = json!({ "kind": "gear", "body": { "list": "weapons", "use": "spear" } });
    assert_eq!(table.gm.post(&format!("{ACID}/documents"), spear).ok()["shadows"], true);
    add(&table, ACID, json!({ "body": { "name": "Pit", "foes": [{ "weapons": ["spear"] }] } }));
    let uses = format!("{}/uses", table.document(ACID, "Spear"));
    let reach = table.gm.get(&uses).ok();
    assert_eq!(names(&reach["uses"]), ["Pit"]);
    assert_eq!(names(&reach["holders"]), ["Oba", "Krag"]);
    [namesake, uses].iter().for_each(|route| _ = ann.get(route).refused(403));
}
