//! What the server tells a page so that it can draw forms without knowing the game.

use serde_json::{Value, json};

use crate::harness::{ACID, PWC, Table};

fn keys(fields: &Value) -> Vec<&Value> {
    fields.as_array().unwrap().iter().map(|field| &field["key"]).collect()
}

#[test]
fn forms_name_only_keys_that_the_game_has() {
    let table = Table::start();
    for campaign in [PWC, ACID] {
        let vocabulary = table.gm.get(&format!("{campaign}/vocabulary")).ok();
        let forms = &vocabulary["forms"];
        for form in ["encounter", "fight_terms"] {
            for key in forms[form].as_array().unwrap() {
                assert!(keys(&vocabulary["encounter"]).contains(&key), "{campaign}: {key}");
            }
        }
        for list in vocabulary["gear"].as_object().unwrap().values() {
            let is_carried = !["recipes", "terrains"].contains(&list["key"].as_str().unwrap());
            assert_eq!(keys(&vocabulary["fighter"]).contains(&&list["key"]), is_carried, "{list}");
            assert_eq!(list["carried"], is_carried, "{}", list["key"]);
            assert!(is_carried || (list["portable"] == false && list["in_creation"] == false));
        }
        let has_wounds = |form: &str| forms[form].as_array().unwrap().contains(&json!("wounds"));
        assert_eq!(["character", "creature", "fight"].map(has_wounds), [true, false, false]);
    }
}

#[test]
fn a_fighters_controls_and_life_are_keys_of_its_state() {
    let table = Table::start();
    // A key that counts things is left out for a fighter who has none of them.
    let seer = json!({ "name": "Seer", "items": ["talisman"] });
    for (campaign, foes) in [
        (PWC, vec![json!({ "name": "Rat" })]),
        (ACID, vec![json!({ "name": "Rats", "mob": 3 }), seer]),
    ] {
        let body = json!({ "body": { "foes": foes } });
        let encounter = table.gm.post(&format!("{campaign}/encounters"), body).ok();
        let start = json!({ "encounter": encounter["id"], "seed": 1 });
        let started = table.gm.post(&format!("{campaign}/fights"), start).ok();
        let fight = format!("{campaign}/fights/{}", started["id"]);
        let view = table.gm.get(&fight).ok();

        let editable = view["fighters"].as_array().unwrap().iter().map(|one| {
            let editable = table.gm.get(&format!("{fight}/fighters/{}", one["id"])).ok();
            assert_eq!(editable["state"][one["life_key"].as_str().unwrap()], one["life"]["now"]);
            editable
        });
        let editable = Vec::from_iter(editable);
        for (key, control) in editable[0]["controls"].as_object().unwrap() {
            let is_in_state = editable.iter().any(|it| it["state"].get(key).is_some());
            assert!(is_in_state || control["type"] == "internal", "{campaign}: {key}");
        }
    }
}
