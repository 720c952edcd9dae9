//! `use`, `count`, known names and packs.

use fracas_engine::Side;
use fracas_files::{Draft, Library, NoFiles, check_setup};
use fracas_testing::{ACID_AGE, PWC};
use serde_json::{Value, json};

use crate::{Folder, draft, refusal, with_foe};

const PACK: &str = r#"game = "acid-age"
[[creatures]]
name = "Ash Chief"
use = "ash-man"
fierce = 4
powers = [{ use = "Wake", level = 2 }]
[[creatures]]
name = "Ash Man"
description = "Grey."
fierce = 1
health = 2
size = 2
weapons = ["Brand"]
[[weapons]]
name = "Brand"
dice = 3
[[powers]]
name = "Wake"
effect = "raise"
levels = 3
raises = "Ash Man"
"#;

fn library() -> Library {
    Library::built_in(ACID_AGE).with(&draft(PACK)).unwrap()
}

fn foes(fighter: Value) -> Vec<Value> {
    library().fighters(&fighter, Side::Foes).unwrap()
}

#[test]
fn all_built_in_content_resolves() {
    for example in fracas_games::examples() {
        let draft = Draft::example(example.name).unwrap();
        let encounter = draft.encounter(&Library::built_in(example.game), &NoFiles).unwrap();
        assert_eq!(check_setup(example.game, &serde_json::json!(encounter.setup())), Ok(()));
    }
    for hero in fracas_games::heroes() {
        let library = Library::built_in(hero.game);
        let entry = Draft::example(hero.name).unwrap().character(&library, &NoFiles).unwrap();
        assert_eq!(library.fighters(&json!({ "use": hero.name }), Side::Heroes).unwrap(), [entry]);
        assert!(library.list("creatures").iter().all(|&(id, _)| id != hero.name));
    }
}

#[test]
fn keys_beside_use_override_and_a_kind_takes_only_its_own() {
    let brand = json!([{ "name": "Brand", "dice": 3 }]);
    let kind = json!({ "name": "Ash Man", "fierce": 1, "health": 2, "weapons": brand });
    let wake =
        json!({ "name": "Wake", "effect": "raise", "levels": 3, "raises": kind, "level": 2 });
    let chief = json!({
        "name": "Ash Chief", "side": "foes", "description": "Grey.", "fierce": 4, "health": 9,
        "size": 2, "weapons": brand, "powers": [wake],
    });
    assert_eq!(foes(json!({ "use": "ASH CHIEF", "health": 9 })), [chief]);

    let mob = &foes(json!({ "mob": ["ash-man", { "use": "ash-man", "figures": 4 }] }))[0];
    assert_eq!((&mob["name"], &mob["mob"][0]), (&json!("Foe"), &kind));
    assert_eq!((&mob["mob"][1]["figures"], &mob["mob"][1]["health"]), (&json!(4), &json!(2)));
}

#[test]
fn count_numbers_and_places_its_fighters() {
    let placed = |at| {
        let three = foes(json!({ "use": "ash-man", "count": 3, "at": at }));
        three.iter().map(|foe| json!([foe["name"], foe["at"]])).collect::<Value>()
    };
    assert_eq!(
        placed(json!([1, 2])),
        json!([["Ash Man 1", [1, 2]], ["Ash Man 2", null], ["Ash Man 3", null]])
    );
    assert_eq!(
        placed(json!([[1, 2], [3, 4]])),
        json!([["Ash Man 1", [1, 2]], ["Ash Man 2", [3, 4]], ["Ash Man 3", null]])
    );
}

#[test]
fn heroes_come_first_and_numbers_run_on() {
    let text = "game = 'pwc'\n[[foes]]\nuse = 'raider'\ncount = 2\n[[foes]]\nuse = 'raider'\n[[foes]]\n[[heroes]]";
    let setup = crate::setup(text);
    let names: Vec<_> = setup["fighters"].as_array().unwrap().iter().map(|f| &f["name"]).collect();
    assert_eq!(names, ["Hero", "Raider 1", "Raider 2", "Raider 3", "Foe"]);
}

#[test]
fn later_packs_shadow_earlier_ones_and_may_build_on_them() {
    let text = "game = 'acid-age'\npacks = ['one.toml', 'two.toml']\n[[heroes]]\nuse = 'oba.toml'\n\
        [[foes]]\nuse = 'ash-man'\n[[creatures]]\nname = 'Ash Man'\nuse = 'ash-man'\ndark = 2";
    let two = "game = 'acid-age'\n[[creatures]]\nuse = 'ash-man'\nhealth = 7";
    let oba = "game = 'acid-age'\nname = 'Oba'\nweapons = ['brand']";
    let folder =
        Folder(&[("a.toml", text), ("one.toml", PACK), ("two.toml", two), ("oba.toml", oba)]);
    let fighters = &folder.setup().unwrap()["fighters"];
    assert_eq!(fighters[0]["weapons"][0]["dice"], 3);
    assert_eq!([&fighters[1]["fierce"], &fighters[1]["health"], &fighters[1]["dark"]], [1, 7, 2]);

    let shadowed = library().with(&draft(two)).unwrap();
    assert_eq!(shadowed.list("creatures").len(), library().list("creatures").len());
    assert_eq!(shadowed.list("creatures").last().unwrap().1["health"], 7);
}

#[test]
fn loops_are_refused() {
    let encounter = with_foe("pwc", "use = 'b.toml'");
    let (b, c) = ("game = 'pwc'\nuse = 'c.toml'", "game = 'pwc'\nuse = 'b.toml'");
    let problems =
        Folder(&[("a.toml", &encounter), ("b.toml", b), ("c.toml", c)]).setup().unwrap_err();
    assert_eq!(problems[0].message, "this makes a loop: b.toml → c.toml → b.toml");
    assert_eq!((problems.len(), problems[0].file.as_str(), problems[0].line), (1, "c.toml", 2));

    let encounter = format!("packs = ['p.toml']\n{}", with_foe("pwc", "use = 'in-the-pack'"));
    let problems =
        Folder(&[("a.toml", &encounter), ("p.toml", "game = 'pwc'\npacks = ['p.toml']")]).setup();
    assert_eq!(problems.unwrap_err().len(), 1);

    for uses in [["b", "a"], ["a", "a"]] {
        let pack = format!(
            "[[creatures]]\nname = 'A'\nuse = '{}'\n[[creatures]]\nname = 'B'\nuse = '{}'",
            uses[0], uses[1]
        );
        let problems = refusal(&with_foe("pwc", &pack));
        assert!(problems.len() == 1 && problems[0].message.contains("loop"), "{problems}");
    }
}

#[test]
fn an_upload_names_no_file_and_games_do_not_mix() {
    let pwc = Library::built_in(PWC);
    let upload = draft(&with_foe("pwc", "use = '../secret.toml'")).encounter(&pwc, &NoFiles);
    assert!(upload.unwrap_err()[0].message.ends_with("files cannot be named here"));
    let message = &pwc.with(&draft(PACK)).unwrap_err()[0].message;
    assert_eq!(message, "this file is for Acid Age, not Power Wisdom Courage");
}

#[test]
fn two_entries_cannot_share_an_id() {
    let problems =
        refusal(&with_foe("pwc", "[[weapons]]\nname = 'Big Axe'\n[[weapons]]\nname = 'big axe'"));
    assert_eq!(
        (problems[0].message.as_str(), problems[0].line),
        ("two weapons are called `big axe`", 8)
    );
}

#[test]
fn shortening_undoes_resolving() {
    let written = json!({
        "name": "Oba",
        "weapons": ["brand", { "use": "spear", "dice": 4 }, { "name": "Stick" }],
        "powers": [{ "use": "wake", "level": 3 }],
    });
    let mut resolved = foes(written.clone()).remove(0);
    // As the game's own types would write it.
    resolved["weapons"][0]["range"] = json!(1);
    resolved["powers"][0]["raises"]["figures"] = json!(1);
    assert_eq!(library().shorten(&resolved), written);
    assert_eq!(library().gear("weapons", &json!("Brand")).unwrap()["dice"], 3);
}

#[test]
fn a_campaigns_encounters_use_its_party_and_creatures() {
    let text = "game = 'pwc'\n[[party]]\nname = 'Wren'\n[[creatures]]\nname = 'Imp'\n\
        [[encounters]]\nheroes = [{ use = 'wren' }]\nfoes = [{ use = 'imp' }, { use = 'wran' }]";
    let problems = draft(text).check(&Library::built_in(PWC), &NoFiles);
    assert_eq!((problems.len(), problems[0].mend.as_str()), (1, "did you mean `wren`?"));
    assert_eq!(problems[0].path, "encounters.0.foes.1.use");
    assert!(!problems.has_errors());
}

#[test]
fn a_campaigns_encounter_has_lists_of_its_own_and_stages_the_party() {
    let text = "game = 'pwc'\n[[party]]\nname = 'Wren'\n\
        [[encounters]]\ncreatures = [{ name = 'Imp', weapons = ['swrod'] }]\nfoes = ['imp']\n\
        staging = { absent = ['wren'], places = [{ name = 'Wran', at = [0, 0] }] }\n\
        [[encounters]]\nfoes = ['imp']";
    let problems = draft(text).check(&Library::built_in(PWC), &NoFiles);
    let places: Vec<_> = problems.iter().map(|it| (it.line, it.path.as_str())).collect();
    let expected = [
        (5, "encounters.0.creatures.0.weapons.0"),
        (7, "encounters.0.staging.places.0"),
        (9, "encounters.1.foes.0"),
    ];
    assert_eq!(places, expected);
}

#[test]
fn a_commander_who_is_one_of_several_is_the_first_of_them() {
    let text = "game = 'acid-age'\nheroes = ['oba']\nfoes = [\
        { use = 'gnoll-packlord', count = 2 }, { use = 'gnoll', mob = 2, commander = 'Gnoll Packlord' }]";
    let encounter = draft(text);
    let encounter = encounter.encounter(&Library::built_in(encounter.game()), &NoFiles).unwrap();
    assert_eq!(json!(encounter.setup())["fighters"][3]["commander"], "Gnoll Packlord 1");
}
