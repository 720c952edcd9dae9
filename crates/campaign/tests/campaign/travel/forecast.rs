//! A route's forecast, against closed forms, and whether the rulings make a game.

use fracas_campaign::{Actor, Command, RouteForecast};
use fracas_games::characters::Recipe;
use serde_json::{Value, json};

use super::{Trek, land_edit};
use crate::support::Checked;

impl Trek {
    fn foretold(&self, route: Value, treks: u64) -> RouteForecast {
        self.forecast(&serde_json::from_value(route).unwrap(), (treks, 7, 2), &|| true).unwrap()
    }
}

/// Nothing wanders in it.
fn quiet(more: &str) -> Trek {
    let terrains = "[[terrains]]\nname = \"Plains\"\n[[terrains]]\nname = \"Forest\"";
    Trek::new(&format!("{more}\n{terrains}"))
}

#[test]
fn a_packed_party_takes_a_day_for_each_four_hexes() {
    let forecast = quiet("").foretold(json!({ "stops": ["J1", "F1"], "food": 9 }), 20);
    assert_eq!((forecast.hexes.len(), forecast.food_carried, forecast.fights), (13, 9, 0.0));
    let spreads = [forecast.days, forecast.food_needed].map(|it| it.map(|it| (it.mean, it.most)));
    assert_eq!(spreads, [Some((4.0, 4)); 2]);
    assert_eq!([forecast.all_standing.chance, forecast.unstarved.chance], [1.0; 2]);
}

#[test]
fn two_nights_unfed_are_borne_as_often_as_the_dice_say() {
    let forecast = quiet("").foretold(json!({ "stops": ["J1"], "no_foraging": true }), 2000);
    // One success of two dice, and then two of two.
    let exact = (1.0 - 0.6 * 0.6) * (0.4 * 0.4);
    assert!((forecast.unstarved.low..forecast.unstarved.high).contains(&exact), "{forecast:?}");
}

#[test]
fn a_keyed_fight_is_played_out_and_won_as_often_as_the_solver_says() {
    let trek = quiet(
        r#"[[land.keys]]
        at = "B1"
        encounter = "Duel"
        [[encounters]]
        name = "Duel"
        tactics = "basic"
        foes = [{ name = "Rival", fierce = 1, health = 4 }]"#,
    );
    let start = trek.start(trek.id("Duel")).unwrap().encounter.start();
    let exact = fracas_playtest::solve(&start, Default::default(), || true).unwrap().heroes;
    let forecast = trek.foretold(json!({ "stops": ["B1"] , "food": 1}), 300);
    assert_eq!(forecast.fights, 1.0);
    assert!((forecast.arrives.low..forecast.arrives.high).contains(&exact), "{exact} {forecast:?}");
}

#[test]
fn a_forecast_is_the_same_on_any_number_of_threads_and_refuses_what_cannot_be_walked() {
    let trek = Trek::new("");
    let route = serde_json::from_value(json!({ "stops": ["E1"] })).unwrap();
    let on = |threads| json!(trek.forecast(&route, (9, 3, threads), &|| true).unwrap());
    assert_eq!(on(1), on(4));
    for (stops, why) in [
        (json!(["B2"]), "B2 is Lake, and impassable."),
        (json!(["Z1"]), "Z1 is off the map."),
        (json!(["A1"]), "The party is there already."),
        (json!(["J1", "A1"].repeat(12)), "A route has up to 200 hexes."),
    ] {
        let route = serde_json::from_value(json!({ "stops": stops })).unwrap();
        assert_eq!(trek.forecast(&route, (1, 1, 1), &|| true).unwrap_err().to_string(), why);
    }
}

#[test]
fn it_leaves_the_store_out_of_the_food_carried_and_tells_of_stalemates_and_lost_followers() {
    let trek = quiet(
        r#"[store]
        items = [{ use = "food", quantity = 100 }]
        [[followers]]
        name = "Kin"
        mob = 20
        [[land.keys]]
        at = "J1"
        encounter = "Moat"
        [[encounters]]
        name = "Moat"
        map = "......~~~..\n......~~~..\n......~~~..\n......~~~.."
        foes = [{ name = "Rival", at = [10, 0] }]"#,
    );
    let forecast = trek.foretold(json!({ "stops": ["J1"], "food": 2, "no_foraging": true }), 2);
    assert_eq!(
        (forecast.food_carried, forecast.stalemates, forecast.followers_lost),
        (2, 1.0, 1.0)
    );
}

/// Twenty-four hexes are six days' walk, and longer for those who stop to forage.
#[test]
fn new_characters_who_forage_get_through_six_days_unstarved_and_those_who_do_not_starve() {
    let mut unstarved = [0.0; 2];
    const PARTIES: u64 = 8;
    for party in 0..PARTIES {
        let mut trek = Trek(Checked::of_file(
            "game = \"acid-age\"\n[rules]\nwear = true\nammunition = true\nencumbrance = true\nscuffles = true",
        ));
        for nth in 0..4 {
            let recipe = Recipe { name: format!("Hero {nth}"), ..Recipe::default() };
            let recipe = recipe.completed(&trek.library().unwrap(), 4 * party + nth);
            trek.gm(Command::CreateCharacter(recipe));
        }
        trek.gm(land_edit(json!({ "do": "blank", "terrain": "plains", "columns": 25, "rows": 1 })));
        trek.gm(land_edit(json!({ "do": "move-camp", "to": "A1" })));
        for (share, no_foraging) in unstarved.iter_mut().zip([false, true]) {
            let forecast = trek.foretold(json!({ "stops": ["Y1"], "no_foraging": no_foraging }), 4);
            *share += forecast.unstarved.chance / PARTIES as f64;
        }
        assert_eq!(trek.travel_view(Actor::Gm).unwrap().trek.fare.food, 0);
    }
    assert!(unstarved[0] >= 0.8 && unstarved[1] < 0.05, "{unstarved:?}");
}
