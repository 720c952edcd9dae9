//! Odds, reach, the forecast and hints.

use serde_json::{Value, json};

use super::scene::{HERO, acid, pwc};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

#[test]
fn an_offer_has_its_exact_odds_and_an_illegal_one_says_why() {
    let foes = json!([{ "name": "Near", "at": [1, 0] }, { "name": "Far", "at": [5, 0] }]);
    let scene = pwc(foes, json!({ "tactics": "basic", "map": "......\n......" }));
    scene.overrule("place", json!({ "fighter": HERO, "square": [0, 0] }));
    let state = scene.get(&scene.player, "").ok();
    let offer = |id| state["offers"].as_array().unwrap().iter().find(|it| it["id"] == id).unwrap();
    // The d8 succeeds on five faces, and the defender's d6 fails on three.
    let hit = number(&offer("attack/1/courage")["odds"]["success"]);
    assert!((hit - 5.0 / 8.0 * 3.0 / 6.0).abs() < 1e-12);
    assert!(offer("attack/2/courage")["refused"].is_string());
    let asked = scene.get(&scene.player, "/odds?offer=attack/1/courage").ok();
    assert_eq!(asked["odds"], offer("attack/1/courage")["odds"]);
    scene.get(&scene.player, "/odds?offer=attack/1/courage&square=here").refused(400);
}

#[test]
fn anyone_can_see_where_another_fighter_could_go() {
    let foes = json!([{ "name": "Slug", "speed": 1, "at": [5, 0] }]);
    let scene = pwc(foes, json!({ "map": "......" }));
    scene.overrule("place", json!({ "fighter": HERO, "square": [0, 0] }));
    let before = scene.state();
    let reach = scene.get(&scene.player, "/fighters/1/reach").ok();
    let offers = reach["offers"].as_array().unwrap();
    assert_eq!(
        offers.iter().find(|it| it["action"] == "Move").unwrap()["squares"],
        json!([[4, 0]])
    );
    assert_eq!(scene.state(), before);
}

#[test]
fn the_forecast_is_of_this_very_position() {
    // Each blow kills with a chance of 0.4, so whoever strikes first wins 1 / (2 - 0.4).
    let duellist = json!({ "fierce": 1, "health": 1, "defense": 10 });
    let mut foe = duellist.clone();
    foe["name"] = "Rival".into();
    let scene = acid(json!({ "tactics": "basic", "foes": [foe] }));
    scene.overrule("edit", json!({ "fighter": HERO, "sheet": duellist }));
    for wins in [0.625, 0.375] {
        let forecast = &scene.get(&scene.table.gm, "/forecast").ok()["forecast"];
        let off = (number(&forecast["heroes"]) - wins).abs();
        assert!(off < 4.0 * (0.25 / number(&forecast["fights"])).sqrt(), "{forecast}");
        scene.gm(json!({ "do": "skip" }));
    }
}

#[test]
fn a_hint_gives_the_chance_of_winning_and_knows_nothing_of_the_hidden() {
    let duellist = json!({ "fierce": 1, "health": 1, "defense": 10 });
    let rival = json!({ "name": "Rival", "fierce": 1, "health": 1, "defense": 10 });
    let tyrant = json!({ "name": "Tyrant", "fierce": 5, "health": 30, "hidden": true });
    let scene = acid(json!({ "tactics": "basic", "foes": [rival, tyrant] }));
    scene.overrule("edit", json!({ "fighter": HERO, "sheet": duellist }));
    let attack = |who| {
        let hints = scene.get(who, "/hints").ok()["hints"].take();
        let mut options = hints["options"].as_array().unwrap().iter();
        let hint = options.find(|hint| hint["offer"] == "attack/1").unwrap();
        (number(&hint["win"]), number(&hint["margin"]))
    };
    // As for the forecast: 1 / (2 - 0.4). On a busy machine it may come from playouts.
    let (win, margin) = attack(&scene.player);
    assert!((win - 0.625).abs() <= 1e-6 + 2.0 * margin, "{win} give or take {margin}");
    assert!(attack(&scene.table.gm).0 < 0.1);
    let onlooker = scene.table.join(&scene.campaign, "Sam");
    assert!(scene.get(&onlooker, "/hints").ok()["hints"].is_null());
}

#[test]
fn sides_that_cannot_meet_are_forecast_a_stalemate_and_tactics_stop_short_of_ending_it() {
    let scene = pwc(json!([{ "name": "Far", "at": [6, 0] }]), json!({ "map": "...~..." }));
    let forecast = &scene.get(&scene.table.gm, "/forecast").ok()["forecast"];
    assert_eq!([&forecast["stalemate"], &forecast["margin"]].map(number), [1.0, 0.0]);
    let played = scene.send(&scene.table.gm, json!({ "do": "play-out" })).ok();
    assert!(played["note"].as_str().unwrap().contains("cannot reach each other"));
    assert_eq!((scene.prompt().0.as_str(), &scene.state()["round"]), ("turn", &json!(3)));
    scene.overrule("terms", json!({ "keys": { "map": "......." } }));
    scene.gm(json!({ "do": "play-out" }));
    assert_eq!(scene.prompt().0, "over");
}
