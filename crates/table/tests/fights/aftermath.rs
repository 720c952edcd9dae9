//! What a finished fight leaves on the party's sheets.

use serde_json::json;

use super::scene::{HERO, acid, pwc};

#[test]
fn wounds_and_spent_items_go_back_once_and_other_changes_to_the_sheet_stay() {
    let scene = pwc(json!([{ "name": "Rat", "hearts": 1 }]), json!({}));
    scene.load_the_dice();
    scene.overrule("edit", json!({ "fighter": HERO, "state": { "hearts": 1 } }));
    scene.gm(scene.choice("Use", Some(HERO)));
    scene.gm(json!({ "do": "skip" }));
    scene.attack(1, true);
    let sheet = format!("{}/documents/{}", scene.campaign, scene.hero);
    scene
        .table
        .gm
        .patch(&sheet, json!({ "body": { "name": "Tarn the Bold", "power": "d10" } }))
        .ok();
    assert!(scene.party()[0]["body"]["wounds"].is_null(), "nothing is written until the GM says");

    scene.gm(json!({ "do": "finish" }));
    let body = &scene.party()[0]["body"];
    assert_eq!((&body["wounds"], &body["items"][0]["quantity"]), (&json!(1), &json!(1)));
    assert_eq!((&body["name"], &body["power"]), (&json!("Tarn the Bold"), &json!("d10")));
    for command in ["finish", "undo"] {
        scene.send(&scene.table.gm, json!({ "do": command })).refused(409);
    }
}

#[test]
fn surviving_warriors_stay_on_and_those_who_die_later_are_gone() {
    let spears =
        json!({ "name": "Spears", "health": 1, "defense": 10, "mob": 4, "commander": "Oba" });
    let guide = json!({ "name": "Guide" });
    let wolves = json!({ "name": "Wolves", "fierce": 1, "mob": 6 });
    let rules = json!({ "morale": false });
    let mut scene = acid(json!({ "rules": rules, "heroes": [spears, guide], "foes": [wolves] }));
    scene.load_the_dice();
    for (killed, left) in [(1, Some(3)), (3, None)] {
        scene.overrule("give-turn", json!({ "fighter": 3 }));
        scene.gm(scene.choice("Attack", Some(1)));
        scene.gm(json!({ "do": "successes", "successes": killed }));
        while scene.prompt().0 == "roll" {
            scene.gm(json!({ "do": "auto" }));
        }
        scene.overrule("end", json!({ "ending": "heroes" }));
        scene.gm(json!({ "do": "finish" }));

        let followers = scene.party().split_off(1);
        let figures: Vec<_> = followers.iter().map(|it| it["body"]["mob"].as_u64()).collect();
        assert_eq!(figures, Vec::from_iter(left.map(Some)));
        assert!(followers.iter().all(|follower| follower["body"]["commander"] == "Oba"));

        let again = json!({ "encounter": scene.hero + 1 });
        let again = scene.table.gm.post(&format!("{}/fights", scene.campaign), again).ok();
        scene.fight = format!("{}/fights/{}", scene.campaign, again["id"]);
    }
}

#[test]
fn a_tamed_beast_stays_on() {
    let raptor = json!({ "name": "Raptor", "nature": "beast", "willpower": 1, "morale": 10 });
    let scene = acid(json!({ "foes": [raptor, { "name": "Rock" }] }));
    let vocabulary = scene.table.gm.get(&format!("{}/vocabulary", scene.campaign)).ok();
    let mut powers = vocabulary["gear"]["powers"]["known"].as_array().unwrap().iter();
    let speech = &powers.find(|power| power["id"] == "speech-of-the-beasts").unwrap()["body"];
    scene.overrule("edit", json!({ "fighter": HERO, "sheet": { "powers": [speech] } }));
    scene.load_the_dice();
    // The first use drains it, and the second takes it.
    for _ in 0..2 {
        scene.overrule("give-turn", json!({ "fighter": HERO }));
        scene.gm(scene.choice("Speech", Some(1)));
        scene.gm(json!({ "do": "successes", "successes": 1 }));
        while scene.prompt().0 == "roll" {
            scene.gm(json!({ "do": "successes", "successes": 0 }));
        }
    }
    scene.overrule("end", json!({ "ending": "heroes" }));
    scene.gm(json!({ "do": "finish" }));
    let party = scene.party();
    assert_eq!((&party[1]["name"], &party[1]["kind"]), (&json!("Raptor"), &json!("follower")));
}
