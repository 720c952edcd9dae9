//! Watches, forced marches, food and hardship.

use fracas_campaign::{Actor, Command};
use fracas_testing::cites;
use serde_json::json;

use super::Trek;

const PACKED: &str = r#"items = [{ use = "food", quantity = 9 }]"#;

#[test]
fn a_day_has_four_watches_and_only_what_is_entered_is_known() {
    cites!("acid.hexes");
    let mut trek = Trek::new(PACKED);
    let known = |trek: &Trek| {
        let view = trek.travel_view(Actor::Player(crate::support::ANN)).unwrap();
        Vec::from_iter(view.land.unwrap().hexes.iter().map(|hex| hex.at.to_string()))
    };
    assert_eq!(known(&trek), ["A1"]);
    assert_eq!(trek.refusal(json!({ "do": "travel", "to": "C1" })), "C1 is not next to A1.");
    trek.walk("B1");
    assert_eq!(trek.refusal(json!({ "do": "travel", "to": "B2" })), "B2 is Lake, and impassable.");
    trek.walk("C1 D1");
    assert_eq!(trek.time(), "day 1, fourth watch");
    trek.walk("E1");
    assert_eq!(trek.time(), "day 1, dusk");
    assert_eq!(known(&trek), ["A1", "B1", "C1", "D1", "E1"]);
    for late in [json!({ "do": "travel", "to": "F1" }), json!({ "do": "forage", "who": 1 })] {
        assert!(trek.refusal(late).contains("must camp, or press on"));
    }
    assert_eq!(trek.camp(), "The party camps in E1, and eats 1 food.");
    assert_eq!((trek.time(), trek.things("Ash")), ("day 2, first watch".into(), "8 Food".into()));
}

#[test]
fn a_watch_that_anyone_works_in_is_not_travelled_in() {
    let mut trek = Trek::new(PACKED);
    trek.act(json!({ "do": "forage", "who": 1 }));
    assert_eq!(trek.refusal(json!({ "do": "travel", "to": "B1" })), "Ash has yet to roll.");
    trek.roll(&[2, 2]);
    assert_eq!(trek.refusal(json!({ "do": "forage", "who": 1 })), "Ash has used this watch.");
    trek.walk("B1 C1 D1");
    assert_eq!(trek.time(), "day 1, dusk");
}

#[test]
fn each_forced_watch_is_harder_and_a_night_removes_one_point_of_exhaustion() {
    cites!("acid.forced-march");
    let mut trek = Trek::new(PACKED);
    let press_on = || json!({ "do": "press-on" });
    assert_eq!(trek.refusal(press_on()), "The party has a watch left.");
    trek.walk("B1 C1 D1 E1");
    trek.act(press_on());
    assert_eq!(trek.roll(&[7, 2]), "Ash keeps the pace.");
    trek.walk("F1");
    trek.act(press_on());
    assert_eq!(trek.roll(&[7, 2]), "Ash is Exhausted 1.");
    // The sixth watch ends at dawn, with a day's food eaten and no rest had.
    trek.walk("G1");
    assert_eq!(trek.time(), "day 2, first watch, and in need of rest");
    assert_eq!(trek.things("Ash"), "8 Food");
    trek.act(press_on());
    let check = trek.view()["trek"]["checks"][0].take();
    assert_eq!([&check["needed"], &check["throw"]["dice"]["count"]], [3, 1]);
    assert_eq!(trek.roll(&[10]), "Ash is Exhausted 2.");
    trek.camp();
    assert_eq!(trek.conditions("Ash"), "Exhausted 1");
    assert!(trek.camp().ends_with("Ash is no longer Exhausted."));
}

#[test]
fn each_day_without_food_is_harder_and_the_starving_do_not_heal() {
    cites!("acid.food", "acid.hardship");
    let mut trek = Trek::new("wounds = 2");
    assert_eq!(trek.camp(), "The party spends the night at home, with nothing to eat.");
    trek.roll(&[7, 1]);
    assert_eq!((trek.conditions("Ash"), trek.health("Ash")), (String::new(), 5));

    let ash = trek.id("Ash");
    trek.edit(ash, json!({ "wounds": 1 }));
    trek.camp();
    assert!(trek.roll(&[7, 1]).starts_with("Ash is Starving 1."));
    trek.camp();
    trek.roll(&[10]);
    let rest = serde_json::from_value(json!("rest")).unwrap();
    trek.gm(Command::Grow { growth: rest, members: None });
    assert_eq!((trek.conditions("Ash"), trek.health("Ash")), ("Starving 2".into(), 4));
    assert!(trek.journal(Actor::Gm).any(|it| it.day == 3 && it.text == "Ash is Starving 2."));

    trek.edit(ash, json!({ "items": [{ "use": "food", "quantity": 2 }] }));
    trek.camp();
    assert_eq!((trek.conditions("Ash"), trek.health("Ash")), ("Starving 1".into(), 4));
    trek.camp();
    assert_eq!((trek.conditions("Ash"), trek.health("Ash")), (String::new(), 5));
    trek.camp();
    assert_eq!(trek.view()["trek"]["checks"][0]["needed"], 1);
}

#[test]
fn a_character_is_down_when_starving_reaches_full_health() {
    let mut trek = Trek::new(r#"conditions = [{ use = "starving", severity = 4 }]"#);
    trek.camp();
    assert!(trek.roll(&[7, 1]).starts_with("Ash is Starving 5, and is down."));
    assert_eq!(trek.health("Ash"), 0);
    let refusal = trek.refusal(json!({ "do": "travel", "to": "B1" }));
    assert_eq!(refusal, "No character is on their feet.");
    let mut written = Trek::new(r#"conditions = [{ use = "starving", severity = 5 }]"#);
    assert_eq!(written.refusal(json!({ "do": "travel", "to": "B1" })), refusal);
}

#[test]
fn followers_eat_by_size_after_the_characters_and_the_unfed_who_fail_leave() {
    let mut trek = Trek::new(
        r#"items = [{ use = "food", quantity = 9 }]
        [[followers]]
        use = "tribal-warrior"
        name = "Spears"
        mob = 12
        [[followers]]
        use = "cave-bear"
        "#,
    );
    // One for Ash, three for twelve figures and two for a beast of size 2.
    assert!(trek.camp().ends_with("and eats 6 food."));
    assert!(trek.camp().ends_with("and eats 3 food."));
    assert_eq!(trek.roll(&[9, 3]), "Spears lose 1 figure to hunger.");
    assert_eq!(trek.sheet("Spears")["figures"], 11);
    let bear = trek.id("Cave Bear");
    assert_eq!(trek.roll(&[6]), "Cave Bear leaves the party, to look for food.");
    assert!(trek.get(bear).deleted);
    trek.gm(super::UNDO);
    assert!(!trek.get(bear).deleted);
    assert_eq!(trek.roll(&[7]), "Cave Bear bears the hunger.");
}

#[test]
fn the_last_food_goes_to_whoever_is_hungriest_whoever_carries_it() {
    let mut trek = Trek::new(
        r#"items = ["food"]
        [[party]]
        name = "Birch"
        conditions = ["starving"]
        "#,
    );
    trek.camp();
    assert_eq!(trek.view()["trek"]["checks"][0]["name"], "Ash");
    assert_eq!((trek.things("Ash"), trek.conditions("Birch")), Default::default());
}
