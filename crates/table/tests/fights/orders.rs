//! Prompts never stall: standing orders, the GM's answers, foes that play themselves.

use serde_json::json;

use super::scene::{HERO, Scene, acid, pwc};

/// A foe with a weapon, whose turn it is.
fn duel() -> Scene {
    let brute = json!([{ "name": "Brute", "hearts": 9, "tactics": "basic" }]);
    pwc(brute, json!({ "first": "foes" }))
}

#[test]
fn the_defender_is_asked_and_the_gm_can_answer_or_skip_in_their_place() {
    for answer in ["defend", "auto", "skip"] {
        let scene = duel();
        scene.gm(json!({ "do": "play-turn" }));
        scene.expect("answer", HERO);
        assert_eq!(scene.get(&scene.player, "").ok()["asked"], true);
        scene.gm(match answer {
            "defend" => scene.choice("Defend", None),
            other => json!({ "do": other }),
        });
        scene.expect("turn", HERO);
    }
}

#[test]
fn a_standing_order_answers_at_once_and_from_then_on() {
    let scene = duel();
    scene.gm(json!({ "do": "play-turn" }));
    scene.send(&scene.player, json!({ "do": "orders", "fighter": HERO, "auto": "answers" })).ok();
    scene.expect("turn", HERO);
    let scene = scene.restart();
    scene.gm(json!({ "do": "skip" }));
    scene.gm(json!({ "do": "play-turn" }));
    scene.expect("turn", HERO);
}

#[test]
fn one_legal_answer_needs_no_prompt() {
    let foes = json!([{ "name": "Rat", "count": 4, "tactics": "basic" }]);
    let scene = pwc(foes, json!({ "first": "foes" }));
    scene.overrule("edit", json!({ "fighter": HERO, "sheet": { "hearts": 20 } }));
    for _ in 0..3 {
        scene.gm(json!({ "do": "play-turn" }));
        scene.gm(scene.choice("Defend", None));
    }
    // With every virtue exhausted there is only the d4.
    scene.gm(json!({ "do": "play-turn" }));
    scene.expect("turn", HERO);
}

#[test]
fn foes_that_play_themselves_stop_for_a_person_and_after_an_undo() {
    let scene = acid(json!({ "foes": [{ "name": "Toad", "health": 50, "count": 2 }] }));
    scene.gm(json!({ "do": "orders", "side": "foes", "auto": "everything" }));
    scene.send(&scene.player, scene.choice("End turn", None)).ok();
    scene.expect("turn", HERO);
    assert_eq!(scene.state()["round"], 2);
    scene.gm(json!({ "do": "undo" }));
    scene.expect("turn", 2);
}

#[test]
fn a_fight_plays_to_its_end_and_one_that_cannot_end_comes_back() {
    let scene = duel();
    scene.gm(json!({ "do": "play-out" }));
    assert_eq!(scene.prompt().0, "over");
    let listed = scene.player.get(&format!("{}/fights", scene.campaign)).ok();
    assert_eq!(listed["fights"][0]["over"], true);

    let scene = acid(json!({ "tactics": "basic", "foes": [{ "name": "Rock", "defense": 0 }] }));
    scene.overrule("edit", json!({ "fighter": HERO, "sheet": { "defense": 0 } }));
    scene.gm(json!({ "do": "play-out" }));
    assert!(scene.state()["round"].as_u64().unwrap() > 1);
}

#[test]
fn dice_rolled_by_hand_are_typed_as_faces_or_as_successes() {
    let scene = acid(json!({ "foes": [{ "name": "Toad", "health": 9, "defense": 10 }] }));
    let player = |command| scene.send(&scene.player, command);
    player(json!({ "do": "orders", "fighter": HERO, "by_hand": true })).ok();
    player(scene.choice("Attack", Some(1))).ok();
    scene.expect("roll", HERO);
    assert_eq!(scene.state()["prompt"]["succeeds_on"], "7 or more");
    assert!(player(json!({ "do": "faces", "faces": [11, 1] })).refused(400).contains("not 11"));
    player(json!({ "do": "faces", "faces": [0, 6] })).ok();
    assert_eq!(scene.fighter(1)["life"]["now"], 8);

    scene.gm(json!({ "do": "skip" }));
    player(scene.choice("Attack", Some(1))).ok();
    player(json!({ "do": "successes", "successes": 2 })).ok();
    assert_eq!(scene.fighter(1)["life"]["now"], 6);
}

#[test]
fn a_figure_that_begins_to_rampage_rolls_real_dice_if_its_side_or_its_mob_does() {
    for mut orders in [json!({ "side": "foes" }), json!({ "fighter": 1 })] {
        let speech = json!({ "name": "Speech", "effect": "control", "stat": "primal" });
        let foes = json!([{ "name": "Herd", "mob": 1, "fierce": 1, "nature": "beast" }]);
        let scene = acid(json!({ "foes": foes }));
        scene.overrule("edit", json!({ "fighter": HERO, "sheet": { "powers": [speech] } }));
        (orders["do"], orders["by_hand"]) = (json!("orders"), json!(true));
        scene.gm(orders);
        scene.gm(json!({ "do": "orders", "fighter": HERO, "by_hand": true }));
        scene.gm(scene.choice("Speech", Some(1)));
        for successes in [1, 0] {
            scene.gm(json!({ "do": "successes", "successes": successes }));
        }
        assert_eq!(scene.state()["prompt"]["text"], "Herd (stray 1) attacks Oba with Fierce");
        scene.expect("roll", 2);
    }
}

#[test]
fn a_simulated_fight_is_stepped_through_by_the_gm_alone() {
    let scene = duel();
    let fights = format!("{}/fights", scene.campaign);
    let replay = json!({ "encounter": scene.hero + 1, "seed": 3, "replay": 5 });
    let fight = format!("{fights}/{}", scene.table.gm.post(&fights, replay).ok()["id"]);
    let scene = Scene { fight, ..scene };
    scene.get(&scene.player, "").refused(404);
    assert_eq!(scene.player.get(&fights).ok()["fights"].as_array().unwrap().len(), 1);
    assert_eq!(scene.state()["gm"]["undo"], false);
    while scene.state()["gm"]["redo"] == true {
        scene.gm(json!({ "do": "redo" }));
    }
    assert_eq!(scene.prompt().0, "over");
    scene.gm(json!({ "do": "take-over" }));
    scene.get(&scene.player, "").ok();
}

#[test]
fn playing_to_the_end_stops_when_only_the_hidden_are_left() {
    let foes = json!([{ "name": "Rat" }, { "name": "Lurker", "hidden": true }]);
    let scene = pwc(foes, json!({}));
    scene.overrule("remove", json!({ "fighter": 1 }));
    scene.gm(json!({ "do": "play-out" }));
    assert_eq!(scene.state()["round"], 1);
}

#[test]
fn best_tactics_play_a_small_fight_and_say_when_one_is_too_big() {
    let note = |count: u8| {
        let scene = pwc(
            json!([{ "name": "Rat", "count": count, "tactics": "best" }]),
            json!({ "first": "foes" }),
        );
        scene.send(&scene.table.gm, json!({ "do": "play-turn" })).ok()["note"].take()
    };
    assert!(note(1).is_null());
    assert!(note(12).as_str().unwrap().contains("too big"));
}
