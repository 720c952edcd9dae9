use std::collections::HashSet;

use fracas_files::{Draft, Library, NoFiles};
use fracas_games::GameId;
use fracas_games::acid_age::Stat;
use fracas_games::characters::Recipe;
use serde_json::{Value, json};

use crate::{ACID_AGE, PWC, acid_sheet, character};

#[test]
fn every_built_in_file_loads_with_no_error_or_warning() {
    let packs = GameId::ALL.iter().map(|&game| (game.key(), game, game.content().pack));
    let others = fracas_games::examples()
        .chain(fracas_games::heroes())
        .map(|file| (file.name, file.game, file.text));
    for (name, game, text) in packs.chain(others) {
        let draft = Draft::from_toml(name, text, None).unwrap();
        assert_eq!(draft.game(), game, "{name}");
        let problems = draft.check(&Library::built_in(game), &NoFiles);
        assert!(problems.is_empty(), "{problems}");
    }
}

#[test]
fn every_entry_is_described_and_has_an_origin() {
    for library in GameId::ALL.iter().map(|&game| Library::built_in(game)) {
        for (id, entry) in library.lists().into_iter().flat_map(|list| library.list(list)) {
            assert!(entry["description"].is_string() && entry["origin"].is_string(), "{id}");
        }
    }
}

#[test]
fn each_game_has_sixteen_creatures_and_no_two_alike() {
    for &game in GameId::ALL {
        let library = Library::built_in(game);
        let creatures = library.list("creatures");
        let summary = |&(id, _): &(&str, _)| character(game, json!({ "use": id })).summary();
        assert_eq!(creatures.iter().map(summary).collect::<HashSet<_>>().len(), creatures.len());
        assert!(creatures.len() >= 16);
    }
}

#[test]
fn published_creatures_have_their_authors_numbers() {
    fracas_testing::covers!("acid.creatures");
    let block = |id| acid_sheet(&character(ACID_AGE, json!({ "use": id }))).block.clone();
    for (id, dots, numbers) in [
        ("dark-servant", [2, 2, 0, 0], (4, 3, 5, 8, 4)),
        ("flayed-men", [2, 1, 1, 0], (4, 4, 5, 7, 6)),
    ] {
        let b = block(id);
        assert_eq!(Stat::ALL.map(|stat| b.dots(stat)), dots);
        let (speed, health) = (b.full_speed(), b.full_health());
        assert_eq!((speed, health, b.full_willpower(), b.base_defense(), b.base_morale()), numbers);
    }
    assert_eq!(block("gnoll").full_health(), 3);
    let warrior = block("tribal-warrior");
    assert_eq!((warrior.dots(Stat::Primal), warrior.full_health()), (1, 2));
}

#[test]
fn what_a_block_does_not_state_is_derived() {
    fracas_testing::covers!("acid.creatures");
    let beast = character(ACID_AGE, json!({ "name": "Elk", "fierce": 3, "nature": "beast" }));
    let b = &acid_sheet(&beast).block;
    assert_eq!((b.dots(Stat::Dark), b.full_willpower(), b.base_morale()), (0, 3, 6));
    assert_eq!((b.full_speed(), b.full_health(), b.base_defense()), (4, 7, 7));
}

#[test]
fn weapons_add_their_published_dice() {
    fracas_testing::covers!("acid.weapons");
    let library = Library::built_in(ACID_AGE);
    for (id, dice, range) in
        [("spear", 2, 1), ("bow", 2, 12), ("club", 1, 1), ("axe", 1, 1), ("sling", 1, 8)]
    {
        let armed = character(ACID_AGE, json!({ "name": "A", "weapons": [id] }));
        let weapon = &acid_sheet(&armed).block.weapons.as_ref().unwrap()[0];
        assert_eq!((weapon.dice, weapon.range), (dice, range), "{id}");
        assert_eq!(library.get("weapons", id).unwrap()["origin"], "published");
    }
}

#[test]
fn spells_and_special_weapons_name_a_virtue() {
    fracas_testing::covers!("pwc.virtue-choice");
    let library = Library::built_in(PWC);
    let special =
        library.list("weapons").into_iter().filter(|(_, w)| w["damage"].as_u64() > Some(1));
    for (id, gear) in special.chain(library.list("spells")) {
        assert!(gear["virtue"].is_string(), "{id}");
    }
}

#[test]
fn the_ready_made_heroes_are_legal_new_heroes() {
    for hero in fracas_games::heroes() {
        let mut keys = Draft::example(hero.name).unwrap().to_json();
        let dots = ["fierce", "dark", "primal", "presence"].map(|stat| keys[stat].clone());
        let written = keys.as_object_mut().unwrap();
        written.retain(|key, _| {
            ["name", "ancestry", "weapons", "items", "spells", "powers"].contains(&key.as_str())
        });
        if hero.game == ACID_AGE {
            // Creation gives an archer her arrows unasked.
            written.remove("items");
            written.insert("dots".to_owned(), Value::from_iter(dots));
        }
        let recipe: Recipe = serde_json::from_value(keys).unwrap();
        let made = crate::keys(&recipe.create(&Library::built_in(hero.game)).unwrap());
        let mut built_in = crate::keys(&character(hero.game, json!({ "use": hero.name })));
        built_in.as_object_mut().unwrap().remove("description");
        assert_eq!(made, built_in);
    }
}
