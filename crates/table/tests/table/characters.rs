//! Making characters, and what happens to them between fights.

use serde_json::json;

use crate::harness::{ACID, PWC, Table};

#[test]
fn a_player_makes_a_character_by_the_rules_and_plays_it() {
    let table = Table::start();
    let ann = table.join(ACID, "Ann");
    let make = |dots, powers| {
        ann.post(
            &format!("{ACID}/characters"),
            json!({ "name": "Ula", "dots": dots, "powers": powers }),
        )
    };
    make([3, 3, 1, 0], json!([])).refused(400);
    make([3, 2, 1, 0], json!(["blood-rot", "waking-nightmares", "call-back-the-dead"]))
        .refused(400);
    make([3, 2, 1, 0], json!(["blood-rot"])).ok();
    make([3, 2, 1, 0], json!([])).refused(409);

    let ula = ann.get(&table.document(ACID, "Ula")).ok();
    let sheet = &ula["sheet"];
    assert_eq!(ula["yours"], true);
    assert_eq!([&sheet["tracks"][0]["full"], &sheet["tracks"][1]["full"]], [7, 2]);
    assert_eq!([&sheet["numbers"][0]["value"], &sheet["numbers"][1]["value"]], [6, 5]);
    assert_eq!(sheet["points"], 9);
    for (stat, expected) in [(0, 1.0 - 0.6_f64.powi(3)), (3, 0.16)] {
        assert!((sheet["stats"][stat]["chance"].as_f64().unwrap() - expected).abs() < 1e-12);
    }
}

#[test]
fn a_random_recipe_can_be_made_as_it_is() {
    let table = Table::start();
    for campaign in [PWC, ACID] {
        let shown = table.gm.post(&format!("{campaign}/characters/random"), json!({})).ok();
        let made = table.gm.post(&format!("{campaign}/characters"), shown["recipe"].clone()).ok();
        let read = table.gm.get(&format!("{campaign}/documents/{}", made["id"])).ok();
        assert_eq!(read["sheet"], shown["sheet"]);
    }
}

#[test]
fn one_player_cannot_fill_the_party() {
    let table = Table::start();
    let ann = table.join(PWC, "Ann");
    let make = |n| json!({ "name": format!("Hero {n}"), "ancestry": "zora" });
    let statuses: Vec<_> =
        (1..=9).map(|n| ann.post(&format!("{PWC}/characters"), make(n)).status).collect();
    assert_eq!(statuses, [200, 200, 200, 200, 200, 200, 200, 200, 409]);
}

#[test]
fn a_nights_rest_heals_and_gives_back_spells_but_not_items() {
    let table = Table::start();
    let tarn = table.document(PWC, "Tarn");
    let worn = json!({
        "wounds": 2,
        "spells": [{ "use": "take-heart", "spent": 1 }],
        "items": [{ "use": "healing-draught", "quantity": 0 }],
    });
    table.gm.patch(&tarn, json!({ "body": worn })).ok();
    assert_eq!(table.gm.get(&tarn).ok()["sheet"]["tracks"][0]["now"], 1);
    table.gm.post(&format!("{PWC}/party/growth"), json!({ "growth": "rest" })).ok();
    let sheet = &table.gm.get(&tarn).ok()["sheet"];
    assert_eq!(sheet["tracks"][0]["now"], 3);
    assert_eq!(
        sheet["gear"]["spells"][0]["uses"]["now"],
        sheet["gear"]["spells"][0]["uses"]["full"]
    );
    assert_eq!(sheet["gear"]["items"][0]["quantity"], 0);
}

#[test]
fn an_award_goes_to_everyone_or_to_nobody() {
    let table = Table::start();
    let (tarn, ilse) = (table.document(PWC, "Tarn"), table.document(PWC, "Ilse"));
    let award = || table.gm.post(&format!("{PWC}/party/growth"), json!({ "growth": "heart" }));
    award().ok();
    table.gm.patch(&ilse, json!({ "body": { "hearts": 20 } })).ok();
    assert!(award().refused(400).starts_with("Ilse"));
    assert_eq!(table.gm.get(&tarn).ok()["body"]["hearts"], 4);
}
