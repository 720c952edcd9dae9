use std::collections::HashSet;

use fracas_files::Library;
use fracas_games::GameId;
use fracas_games::characters::{Character, Choice, Growth, Recipe, Refusal, StartingRecipes};
use fracas_games::pwc::Virtue;
use serde_json::{Value, json};

use crate::{ACID_AGE, PWC, acid_sheet, character, pwc_sheet};

fn create(game: GameId, recipe: Value) -> Result<Character, Refusal> {
    let recipe = Recipe { name: "Ada".to_owned(), ..serde_json::from_value(recipe).unwrap() };
    recipe.create(&Library::built_in(game))
}

fn with_powers(powers: &[&str]) -> Result<Character, Refusal> {
    create(ACID_AGE, json!({ "dots": [0, 3, 2, 1], "powers": powers }))
}

fn grow(character: &mut Character, growth: Growth) -> Result<String, String> {
    character.grow(&Library::built_in(character.game()), &growth).map_err(|why| why.message)
}

fn growth(key: &str, argument: &str) -> Growth {
    Growth::parse(key, argument).unwrap()
}

/// The dots of each starting build.
fn arrays() -> Vec<[u8; 4]> {
    let builds = StartingRecipes::new(&Library::built_in(ACID_AGE), None, &[]).unwrap().builds;
    builds.iter().map(|build| build.recipe.numbers("dots").unwrap().try_into().unwrap()).collect()
}

fn dice(hero: &Character) -> [u8; 3] {
    Virtue::ALL.map(|virtue| pwc_sheet(hero).die(virtue).sides())
}

#[test]
fn a_new_hero_has_three_hearts_and_the_d8_of_their_ancestry() {
    fracas_testing::covers!("pwc.new-hero", "pwc.ancestries");
    for (ancestries, expected) in [
        (&["Goron", "Gerudo"][..], [8, 6, 6]),
        (&["Zora", "Sheikah"], [6, 8, 6]),
        (&["Hylian", "Kokiri", "Rito"], [6, 6, 8]),
    ] {
        for ancestry in ancestries {
            let hero = create(PWC, json!({ "ancestry": ancestry })).unwrap();
            assert_eq!((dice(&hero), pwc_sheet(&hero).full_hearts()), (expected, 3));
        }
    }
}

#[test]
fn a_refused_recipe_names_the_choice_at_fault() {
    let field = |game, recipe| create(game, recipe).unwrap_err().field;
    assert_eq!(field(PWC, json!({})), "ancestry");
    assert_eq!(field(PWC, json!({ "ancestry": "elf" })), "ancestry");
    assert_eq!(field(PWC, json!({ "ancestry": "zora", "powers": ["cleave"] })), "powers");
    assert_eq!(field(ACID_AGE, json!({ "dots": [3, 2, 1, 0], "weapons": ["gun"] })), "weapons");
    assert!(create(PWC, json!({ "ancestry": "zora", "weapons": vec!["bow"; 17] })).is_err());
}

#[test]
fn a_new_character_deals_out_three_two_one_and_none() {
    fracas_testing::covers!("acid.stats", "acid.derived");
    assert_eq!(arrays().into_iter().collect::<HashSet<_>>().len(), 24);
    for dots in arrays() {
        let hero = create(ACID_AGE, json!({ "dots": dots })).unwrap();
        let (block, [fierce, dark, primal, presence]) = (&acid_sheet(&hero).block, dots);
        assert_eq!(fierce + dark + primal + presence, 6);
        assert_eq!((block.full_speed(), block.full_health()), (primal + 4, u16::from(fierce) + 4));
        assert_eq!(block.full_willpower(), dark + presence);
        assert_eq!(block.base_defense(), 10 - fierce - primal);
    }
    for dots in [[3, 3, 0, 0], [4, 1, 1, 0], [2, 2, 1, 0]] {
        assert_eq!(create(ACID_AGE, json!({ "dots": dots })).unwrap_err().field, "dots");
    }
}

#[test]
fn powers_are_bought_from_fifteen_points() {
    fracas_testing::covers!("acid.points", "acid.powers", "acid.shared-nightmares");
    let left = |powers| acid_sheet(&with_powers(powers).unwrap()).points;
    assert_eq!(left(&[]), 15);
    assert_eq!(left(&["blood-rot", "Call Back the Dead"]), 1);
    assert_eq!(left(&["shared-nightmares", "waking-nightmares"]), 3);
    let twice = with_powers(&["seize-control"; 2]).unwrap();
    assert_eq!((acid_sheet(&twice).powers[0].level, acid_sheet(&twice).points), (2, 3));

    let why = |powers| with_powers(powers).unwrap_err().message;
    assert_eq!(
        why(&["seize-control"; 3]),
        "Seize Control level 3 costs 6 points, with only 3 left"
    );
    assert_eq!(why(&["shared-nightmares"]), "Shared Nightmares needs Waking Nightmares first");
    assert_eq!(why(&["blood-rot"; 2]), "Blood Rot has only 1 level");
    assert_eq!(why(&["trample"]), "Trample is a creature's own power, and cannot be bought");
}

#[test]
fn random_heroes_are_legal_varied_and_keep_what_was_chosen() {
    for library in GameId::ALL.iter().map(|&game| Library::built_in(game)) {
        let armed = Recipe::default().with("weapons", Choice::Names(vec!["club".to_owned()]));
        let heroes = (0..100).map(|seed| {
            let recipe = armed.completed(&library, seed);
            assert_eq!(recipe.names("weapons"), ["club"]);
            recipe.create(&library).unwrap().summary()
        });
        assert!(heroes.collect::<HashSet<_>>().len() > 50);
    }
}

#[test]
fn hearts_stop_at_twenty_and_virtues_at_the_ends_of_the_ladder() {
    fracas_testing::covers!("pwc.growth", "pwc.virtues");
    let hero = &mut create(PWC, json!({ "ancestry": "goron" })).unwrap();
    let mut times = |growth: Growth| (0..30).filter(|_| grow(hero, growth.clone()).is_ok()).count();
    assert_eq!(times(growth("heart", "")), 17);
    assert_eq!(times(growth("step-up", "power")), 2);
    assert_eq!(times(growth("step-down", "courage")), 1);
    assert_eq!(times(growth("award", "5")), 0);
    assert_eq!((dice(hero), pwc_sheet(hero).full_hearts()), ([12, 6, 4], 20));
}

#[test]
fn a_dot_costs_four_times_its_number() {
    fracas_testing::covers!("acid.points");
    let hero = &mut with_powers(&[]).unwrap();
    let refused = grow(hero, growth("raise", "dark"));
    assert_eq!(refused.unwrap_err(), "Dark 4 costs 16 points, with only 15 left");
    grow(hero, growth("award", "30")).unwrap();
    for (stat, left) in [("dark", 29), ("dark", 9), ("fierce", 5)] {
        grow(hero, growth("raise", stat)).unwrap();
        assert_eq!(acid_sheet(hero).points, left);
    }
    assert_eq!(acid_sheet(hero).block.full_health(), 5);
    assert_eq!(grow(hero, growth("raise", "dark")).unwrap_err(), "Dark has all 5 dots already");
    assert!(grow(hero, growth("award", "65535")).is_err());
    assert_eq!(acid_sheet(hero).points, 5);
}

#[test]
fn offers_say_what_the_points_will_buy() {
    let offers = with_powers(&["seize-control"]).unwrap().offers(&Library::built_in(ACID_AGE));
    let offer = |label| {
        let offer = offers.iter().find(|offer| offer.label == label)?;
        Some((offer.cost.unwrap(), offer.refusal.is_none()))
    };
    assert_eq!(offer("Seize Control level 2"), Some((6, true)));
    assert_eq!(offer("Primal 3"), Some((12, false)));
    assert_eq!(offer("Trample"), None);
}

#[test]
fn a_nights_rest_restores_everything() {
    fracas_testing::covers!("pwc.down", "acid.down");
    let spells = [json!({ "use": "lullaby", "spent": 2 })];
    let mira = &mut character(PWC, json!({ "use": "mira", "wounds": 2, "spells": spells }));
    grow(mira, Growth::REST).unwrap();
    assert_eq!((pwc_sheet(mira).wounds, pwc_sheet(mira).spells[0].spent), (0, 0));

    let vesh =
        &mut character(ACID_AGE, json!({ "use": "vesh", "wounds": 3, "willpower-spent": 4 }));
    grow(vesh, Growth::REST).unwrap();
    assert_eq!((acid_sheet(vesh).wounds, acid_sheet(vesh).willpower_spent), (0, 0));
}

#[test]
fn a_growth_of_any_game_is_read_and_written_as_json() {
    for growth in
        [json!("rest"), json!({ "step-up": "power" }), json!({ "award": 3 }), json!({ "buy": "x" })]
    {
        assert_eq!(json!(serde_json::from_value::<Growth>(growth.clone()).unwrap()), growth);
    }
    let why = |growth| serde_json::from_value::<Growth>(growth).unwrap_err().to_string();
    assert_eq!(
        why(json!("nap")),
        "unknown variant `nap`, expected one of `rest`, `heart`, `step-up`, `step-down`, \
         `award`, `raise`, `buy`"
    );
    assert_eq!(
        why(json!({ "step-up": "dark" })),
        "unknown variant `dark`, expected one of `power`, `wisdom`, `courage`"
    );
}

#[test]
fn a_recipe_is_written_with_every_games_keys_and_read_with_no_others() {
    let read = serde_json::from_value::<Recipe>;
    assert_eq!(
        serde_json::to_string(&read(json!({ "dots": [3, 2, 1, 0], "items": [] })).unwrap())
            .unwrap(),
        r#"{"name":"","ancestry":null,"dots":[3,2,1,0],"weapons":[],"items":[],"spells":[],"powers":[]}"#
    );
    let why = |recipe| read(recipe).unwrap_err().to_string();
    assert_eq!(why(json!({ "dots": [3] })), "invalid length 1, expected an array of length 4");
    assert!(why(json!({ "hat": 1 })).starts_with("unknown field `hat`, expected one of `name`, "));
}

#[test]
fn a_lone_fighter_is_a_hero_unless_it_says_otherwise() {
    let side =
        |fighter| crate::keys(&Character::from_value(PWC, &fighter).unwrap())["side"].clone();
    assert_eq!(side(json!({ "name": "Ada" })), "heroes");
    assert_eq!(side(json!({ "side": "foes", "name": "Ada" })), "foes");
}
