//! A campaign's own conditions in a fight, areas, and what players are told of them.

use serde_json::json;

use super::scene::{HERO, pwc};

#[test]
fn the_gm_gives_the_campaigns_condition_or_a_label_and_both_outlive_a_restart() {
    let scene = pwc(json!([{ "name": "Brute" }]), json!({}));
    let effects = json!([{ "change": "speed", "by": "-severity" }]);
    let body =
        json!({ "list": "conditions", "name": "Mired", "fades": "rest", "effects": effects });
    scene
        .table
        .gm
        .post(&format!("{}/documents", scene.campaign), json!({ "kind": "gear", "body": body }))
        .ok();
    scene.overrule("condition", json!({ "fighter": HERO, "condition": "mired", "severity": 2 }));
    scene.overrule("condition", json!({ "fighter": 1, "condition": "<Soaked>" }));
    let given = json!({ "do": "gm", "change": "condition", "fighter": 1, "condition": "poisoned" });
    scene.send(&scene.player, given).refused(403);

    let scene = scene.restart();
    let mired = &scene.fighter(HERO)["conditions"][0];
    assert_eq!([&mired["name"], &mired["severity"]], [&json!("Mired"), &json!(2)]);
    assert!(mired["description"].as_str().unwrap().contains("−1 Speed for each point"), "{mired}");
    assert_eq!(scene.fighter(1)["conditions"][0]["name"], "<Soaked>");

    scene.overrule("end", json!({ "ending": "heroes" }));
    scene.gm(json!({ "do": "finish" }));
    assert_eq!(scene.party()[0]["body"]["conditions"][0]["severity"], 2);
}

#[test]
fn an_area_tells_whoever_is_asked_its_squares_and_leaves_out_the_hidden() {
    let foes = json!([{ "name": "Brute", "at": [4, 0] }, { "name": "Lurker", "at": [3, 0], "hidden": true }]);
    let scene = pwc(foes, json!({ "map": "......" }));
    scene.overrule("place", json!({ "fighter": HERO, "square": [0, 0] }));
    scene.overrule("edit", json!({ "fighter": HERO, "sheet": { "items": ["blast-bomb"] } }));
    let offer = scene.choice("Use Blast Bomb", None)["offer"].take();
    let asked = format!("/odds?offer={}&square=3,0", offer.as_str().unwrap());
    let area = scene.get(&scene.player, &asked).ok()["area"].take();
    assert_eq!(
        area,
        json!({ "squares": [[2, 0], [3, 0], [4, 0]], "caught": [1], "text": "Catches Brute" })
    );
}

#[test]
fn players_are_told_no_foes_traits_and_no_list_of_them() {
    let scene = pwc(json!([{ "name": "Brute", "traits": ["heartwood"] }]), json!({}));
    for path in [scene.fight.clone(), format!("{}/vocabulary", scene.campaign)] {
        assert!(scene.table.gm.get(&path).text.contains("Heartwood"));
        assert!(!scene.player.get(&path).text.contains("Heartwood"));
    }
}
