//! What a finished fight leaves on the party's sheets.

use serde_json::json;

use super::scene::{HERO, acid, pwc};
use crate::harness::names;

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

#[test]
fn the_gm_is_told_what_finish_writes_and_can_undo_it_after_a_restart() {
    let scene = pwc(json!([{ "name": "Rat" }]), json!({}));
    let sheet = format!("{}/documents/{}", scene.campaign, scene.hero);
    scene.overrule("edit", json!({ "fighter": HERO, "sheet": { "weapons": ["sword"] } }));
    scene.player.patch(&sheet, json!({ "body": { "wounds": 1 } })).ok();
    assert_eq!(scene.fighter(HERO)["life"]["now"], 2);
    scene.overrule("edit", json!({ "fighter": HERO, "state": { "hearts": 1 } }));
    scene.overrule("end", json!({ "ending": "heroes" }));
    let changes = ["Hearts: 1 of 3 (was 2 of 3)", "Loses Stick", "Gains Sword"];
    let words = json!([{ "name": "Tarn", "changes": changes }]);
    assert_eq!(scene.get(&scene.table.gm, "/aftermath").ok()["sheets"], words);
    scene.get(&scene.player, "/aftermath").refused(403);
    scene.send(&scene.table.gm, json!({ "do": "undo-finish" })).refused(409);
    scene.gm(json!({ "do": "finish" }));

    let scene = scene.restart();
    let written = scene.get(&scene.table.gm, "/aftermath").ok();
    assert_eq!((&written["sheets"], &written["undo"]), (&words, &json!(true)));
    scene.send(&scene.player, json!({ "do": "undo-finish" })).refused(403);
    for (command, wounds, weapon) in [("undo-finish", 1, "Stick"), ("finish", 2, "Sword")] {
        scene.gm(json!({ "do": command }));
        let body = &scene.party()[0]["body"];
        assert_eq!(
            (&body["wounds"], &body["weapons"][0]["name"]),
            (&json!(wounds), &json!(weapon))
        );
    }
}

#[test]
fn a_change_to_a_sheet_waits_for_the_action_in_progress() {
    let scene = pwc(json!([{ "name": "Rat" }]), json!({}));
    scene.load_the_dice();
    scene.gm(scene.choice("Attack", Some(1)));
    let sheet = format!("{}/documents/{}", scene.campaign, scene.hero);
    scene.player.patch(&sheet, json!({ "body": { "wounds": 1 } })).ok();
    scene.expect("answer", 1);
    scene.gm(scene.choice("Defend", None));
    assert_eq!(scene.fighter(HERO)["life"]["now"], 3);
    scene.gm(json!({ "do": "successes", "successes": 0 }));
    assert_eq!(scene.fighter(HERO)["life"]["now"], 2);
}

#[test]
fn a_late_player_is_brought_in_and_real_dice_are_remembered() {
    let mut scene = acid(json!({ "first": "roll", "foes": [{ "name": "Rock" }] }));
    let late = scene.table.join(&scene.campaign, "Sam");
    let documents = format!("{}/documents", scene.campaign);
    let wren =
        scene.table.gm.post(&documents, json!({ "kind": "character", "body": { "name": "Wren" } }));
    let wren = wren.ok()["id"].clone();
    late.post(&format!("{documents}/{wren}/claim"), json!({})).ok();
    assert_eq!(names(&scene.get(&scene.table.gm, "/absentees").ok()["absentees"]), ["Wren"]);
    let bring_in = json!({ "do": "bring-in", "member": wren });
    scene.send(&late, bring_in.clone()).refused(403);
    scene.gm(bring_in);
    scene.send(&late, json!({ "do": "orders", "fighter": 2, "by_hand": true })).ok();

    for _ in 0..2 {
        let again = json!({ "encounter": scene.hero + 1 });
        let again = scene.table.gm.post(&format!("{}/fights", scene.campaign), again).ok();
        scene.fight = format!("{}/fights/{}", scene.campaign, again["id"]);
        let orders = &scene.state()["yours"];
        assert_eq!([&orders["0"]["by_hand"], &orders["1"]["by_hand"]], [false, true]);
        scene.expect("roll", 1);
    }
}

#[test]
fn the_log_tells_of_the_gms_edits_in_words() {
    let scene = acid(json!({ "foes": [{ "name": "Slings", "mob": 5 }] }));
    let told = |change, details| {
        scene.overrule(change, details);
        scene.state()["log"].as_array().unwrap().last().unwrap()["text"].clone()
    };
    let state = json!({ "figures": [3], "toppled": true });
    assert_eq!(
        told("edit", json!({ "fighter": 1, "state": state })),
        "The GM changes Slings: figures to 3, Toppled"
    );
    assert_eq!(
        told("edit", json!({ "fighter": HERO, "sheet": { "weapons": ["spear"], "dark": 1 } })),
        "The GM changes Oba: Willpower to 4, Dark to 1, Spear in hand, gains Spear"
    );
    let rules = json!({ "morale": true, "mob-weapon-dice": true, "defense-floor": 1 });
    assert_eq!(
        told("terms", json!({ "keys": { "rules": rules } })),
        "The GM changes defense floor to 1, mob weapon dice to on"
    );
}

#[test]
fn a_fight_that_was_finished_with_no_note_of_it_stays_finished() {
    let scene = pwc(json!([{ "name": "Rat" }]), json!({}));
    scene.overrule("edit", json!({ "fighter": HERO, "state": { "hearts": 1 } }));
    scene.overrule("end", json!({ "ending": "heroes" }));
    scene.gm(json!({ "do": "finish" }));
    let db = rusqlite::Connection::open(scene.table.folder.path().join("fracas.sqlite")).unwrap();
    db.execute("UPDATE fights SET seating = json_remove(seating, '$.write_back')", []).unwrap();
    drop(db);

    let scene = scene.restart();
    assert_eq!(scene.get(&scene.table.gm, "/aftermath").ok()["undo"], false);
    scene.send(&scene.table.gm, json!({ "do": "undo-finish" })).refused(409);
    assert_eq!(scene.state()["finished"], true);
    assert_eq!(scene.party()[0]["body"]["wounds"], 2);
}

#[test]
fn a_sheet_reaches_a_fight_that_has_been_looked_at_and_is_nothing_to_undo() {
    let scene = pwc(json!([{ "name": "Rat" }]), json!({}));
    let life = || scene.state()["fighters"][HERO as usize]["life"]["now"].as_u64().unwrap();
    let (full, sheet) = (life(), format!("{}/documents/{}", scene.campaign, scene.hero));
    scene.table.gm.patch(&sheet, json!({ "body": { "wounds": 1 } })).ok();
    assert_eq!((life(), &scene.state()["gm"]["undo"]), (full - 1, &json!(false)));

    scene.gm(json!({ "do": "skip" }));
    scene.table.gm.patch(&sheet, json!({ "body": { "wounds": 2 } })).ok();
    assert_eq!(life(), full - 2);
    scene.gm(json!({ "do": "undo" }));
    assert_eq!(life(), full - 2);
}
