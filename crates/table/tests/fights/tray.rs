//! The dice tray.

use serde_json::{Value, json};

use super::scene::{Scene, acid, pwc};
use crate::harness::{Client, Reply};

fn with_tarn() -> Scene {
    pwc(json!([{ "name": "Rat" }]), json!({}))
}

impl Scene {
    fn roll(&self, who: &Client, path: &str, body: Value) -> Reply {
        who.post(&format!("{}/{path}", self.campaign), body)
    }

    fn tray(&self, who: &Client) -> Value {
        who.get(&format!("{}/rolls", self.campaign)).ok()
    }
}

#[test]
fn a_roll_is_kept_once_and_a_secret_one_is_for_the_gm_and_its_roller() {
    let scene = with_tarn();
    let (gm, other) = (&scene.table.gm, scene.table.join(&scene.campaign, "Sam"));
    let open = json!({ "id": "a", "dice": "4d6kh3", "faces": [3, 5, 1, 6] });
    let rolled = scene.roll(&scene.player, "rolls", open.clone()).ok();
    assert_eq!((&rolled["who"], &rolled["roll"]["total"]), (&json!("Pat"), &json!(14)));
    assert_eq!(scene.roll(&scene.player, "rolls", open).ok(), rolled);
    scene.roll(gm, "rolls", json!({ "dice": "d20", "secret": true })).ok();
    scene.roll(&scene.player, "rolls", json!({ "dice": "d12", "secret": true })).ok();
    let seen = |who| scene.tray(who)["rolls"].as_array().unwrap().len();
    assert_eq!([seen(gm), seen(&scene.player), seen(&other)], [3, 2, 1]);
}

#[test]
fn bad_dice_are_refused_and_nothing_is_rolled_in_their_place() {
    let scene = with_tarn();
    for dice in ["3d10cs", "9999999d999999999", "d1!", "1/0", "3d10>7", ""] {
        scene.roll(&scene.player, "rolls", json!({ "dice": dice })).refused(400);
    }
    scene.roll(&scene.player, "rolls", json!({ "dice": "2d6", "faces": [7, 1] })).refused(400);
    assert_eq!(scene.tray(&scene.player)["rolls"], json!([]));
}

#[test]
fn odds_come_as_a_chart_of_bounded_size() {
    let scene = with_tarn();
    let odds = |dice| scene.player.get(&format!("{}/odds?dice={dice}", scene.campaign)).ok();
    let seven = &odds("2d6")["odds"]["bars"][5];
    assert_eq!((&seven["from"], &seven["to"]), (&json!(7), &json!(7)));
    assert!((seven["at_least"].as_f64().unwrap() - 21.0 / 36.0).abs() < 1e-12);

    let wide = odds("d1000");
    let bars = wide["odds"]["bars"].as_array().unwrap();
    let whole: f64 = bars.iter().map(|bar| bar["probability"].as_f64().unwrap()).sum();
    assert!(bars.len() <= 120 && (whole - 1.0).abs() < 1e-9);
    assert_eq!(odds("2d6r1")["problem"]["mends"].as_array().unwrap().len(), 2);
}

#[test]
fn a_stat_is_rolled_by_its_own_player() {
    let scene = with_tarn();
    let check = json!({ "character": scene.hero, "stat": "courage" });
    let rolled = scene.roll(&scene.player, "checks", check.clone()).ok();
    assert_eq!((&rolled["label"], &rolled["pool"]["sides"]), (&json!("Courage"), &json!(8)));
    scene.roll(&scene.table.join(&scene.campaign, "Sam"), "checks", check).refused(403);
    let encounter = json!({ "character": scene.hero + 1, "stat": "courage" });
    scene.roll(&scene.player, "checks", encounter).refused(404);
}

#[test]
fn a_challenge_adds_up_over_attempts_until_it_is_settled() {
    let scene = with_tarn();
    let terms =
        json!({ "characters": [scene.hero], "stat": "power", "successes": 2, "attempts": 3 });
    scene.roll(&scene.player, "calls", terms.clone()).refused(403);
    let call = scene.roll(&scene.table.gm, "calls", terms).ok();
    // Two or three heads of three coins.
    assert_eq!(call["challenge"]["chance"], 0.5);
    let path = format!("calls/{}", call["id"]);
    let attempt = |face: u8| {
        let throw = json!({ "character": scene.hero, "faces": [face] });
        scene.roll(&scene.player, &format!("{path}/attempts"), throw)
    };
    let outcomes = [4, 3, 6].map(|face| attempt(face).ok()["outcome"].take());
    assert_eq!(outcomes, ["1 of 2 so far", "1 of 2 so far", "The challenge is met"]);
    attempt(6).refused(409);
    scene.table.gm.delete(&format!("{}/{path}", scene.campaign)).ok();
    assert_eq!(scene.tray(&scene.player)["calls"], json!([]));
}

#[test]
fn a_reaction_check_is_rolled_once_and_says_the_damage() {
    let scene = acid(json!({ "foes": [{ "name": "Toad" }] }));
    let terms =
        json!({ "characters": [scene.hero], "stat": "fierce", "successes": 2, "increment": 3 });
    let call = scene.roll(&scene.table.gm, "calls", terms).ok();
    assert!((call["members"][0]["chance"].as_f64().unwrap() - 0.16).abs() < 1e-12);
    let throw = json!({ "character": scene.hero, "successes": 1 });
    let attempt = || scene.roll(&scene.player, "calls/1/attempts", throw.clone());
    assert_eq!(attempt().ok()["outcome"], "1 success short, for 3 damage");
    attempt().refused(409);
}
