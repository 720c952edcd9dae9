//! Changing a draft, and writing it down.

use fracas_files::{Draft, FileKind, Shape, vocabulary};
use fracas_games::GameId;
use fracas_testing::PWC;
use proptest::prelude::*;
use serde_json::json;

use crate::draft;

const FIGHT: &str = r#"game = "acid-age"
map = """
..
.#
"""

[rules]
morale = false

[[heroes]]
name = "Mr. Oba"
weapons = ["spear", { name = "Rock", range = 3 }]

[[heroes]]
use = "raptor"

[[foes]]
use = "raptor"
count = 2

[[foes]]
name = "Pack"
mob = [{ name = "Alpha", figures = 1 }]
"#;

#[test]
fn a_path_reaches_any_key() {
    let cases = [
        ("first", "Foes", "/first", json!("foes")),
        ("Mob_Wounds", "dropped", "/rules/mob-wounds", json!("dropped")),
        ("rules.morale", "on", "/rules/morale", json!(true)),
        ("mr. oba.fierce", "OO", "/heroes/0/fierce", json!(2)),
        ("Mr. Oba.spear.dice", "4", "/heroes/0/weapons/0", json!({ "use": "spear", "dice": 4 })),
        ("foes.Raptor.count", "5", "/foes/0/count", json!(5)),
        ("foes.1.weapons", "['club', 'axe']", "/foes/1/weapons", json!(["club", "axe"])),
        ("Pack.Alpha.figures", "3", "/foes/1/mob/0/figures", json!(3)),
        ("Pack.mob", "12", "/foes/1/mob", json!(12)),
        ("heroes.tactics", "basic", "/heroes/1/tactics", json!("basic")),
    ];
    for (path, value, pointer, wanted) in cases {
        let mut fight = draft(FIGHT);
        fight.set(path, value).unwrap();
        assert_eq!(fight.to_json().pointer(pointer), Some(&wanted), "{path}");
        assert!(fight.get(path).is_some(), "{path}");
    }
    let mut fight = draft(FIGHT);
    fight.set_json("foes.0.count", &json!(null)).unwrap();
    assert_eq!(fight.to_json()["foes"][0], json!({ "use": "raptor" }));
}

#[test]
fn a_refused_change_says_why_and_changes_nothing() {
    let cases = [
        ("Pakc.mob", "3", "did you mean `Pack`?"),
        ("Pack.moral", "3", "did you mean `morale`?"),
        ("Pack.fierce", "6", "from 0 to 5"),
        ("Raptor.count", "3", "`heroes.1.count`"),
        ("foes.7.count", "3", "called `7`"),
        ("game", "pwc", "write `acid-age`"),
    ];
    let mut fight = draft(FIGHT);
    for (path, value, wanted) in cases {
        let problems = fight.set(path, value).unwrap_err().to_string();
        assert!(problems.contains(wanted), "{path}: {problems}");
    }
    assert_eq!(fight.set_rule("moral", "true").unwrap_err()[0].mend, "did you mean `morale`?");
    assert_eq!(fight.to_toml(), FIGHT);
}

#[test]
fn built_in_content_reads_back_the_same() {
    let files = fracas_games::examples().chain(fracas_games::heroes()).map(|example| example.text);
    for text in files.chain(GameId::ALL.iter().map(|&game| game.content().pack)) {
        let read = draft(text);
        assert_eq!(draft(&read.to_toml()).to_json(), read.to_json());
    }
}

#[test]
fn the_vocabulary_describes_a_switch() {
    let switches = vocabulary(PWC).switches();
    let cap = switches.iter().find(|switch| switch.key == "momentum-cap").unwrap();
    assert!(matches!(cap.shape, Shape::Number { min: 1, .. }) && !cap.help.is_empty());
    assert_eq!(cap.default, Some(json!(3)));
}

proptest! {
    #![proptest_config(crate::fuzz::seeded(256))]

    #[test]
    fn any_text_reads_back_the_same(name in "[a-zé'\"\\\\#=\\[ ]{1,9}", about in "[a'\"\\\\\n\t ]{0,12}") {
        let weapon = json!({ "name": format!("x{name}"), "description": about });
        let hero = json!({ "game": "pwc", "name": name, "description": about, "weapons": [weapon] });
        let hero = Draft::from_json(&hero, FileKind::Character).unwrap();
        prop_assert_eq!(draft(&hero.to_toml()).to_json(), hero.to_json());
    }
}
