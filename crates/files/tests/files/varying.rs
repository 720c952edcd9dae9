//! Paths into what fighters only inherit, and paths in words.

use fracas_files::{Draft, Library, NoFiles};
use serde_json::{Value, json};

use crate::draft;

const FIGHT: &str = r#"game = "acid-age"
creatures = [{ name = "Shaman", powers = ["herb-lore"], mob = [{ name = "Elder", figures = 2 }] }]
heroes = ["senna", { name = "Oba", powers = [{ use = "herb-lore", range = 4 }] }, { use = "raptor" }]
foes = [{ use = "shaman" }, { use = "raptor" }, { name = "Pack", mob = [{ use = "tribal-warrior", figures = 3 }] }]
"#;

fn library(fight: &Draft) -> Library {
    Library::built_in(fight.game())
}

/// The fighters as they turn out, once the draft has been written down and read back.
fn fighters(fight: &Draft) -> Value {
    let encounter = draft(&fight.to_toml()).encounter(&library(fight), &NoFiles).unwrap();
    json!(encounter.setup())["fighters"].take()
}

#[test]
fn built_in_gear_is_varied_for_those_who_have_it_and_nothing_else_changes() {
    let herb_lore = ["/0/powers/1/dice", "/1/powers/0/dice", "/3/powers/0/dice"];
    let cases: [(&str, &[&str]); 7] = [
        ("powers.herb-lore.dice", &herb_lore),
        ("Herb Lore.dice", &herb_lore),
        ("Senna.herb-lore.dice", &herb_lore[..1]),
        ("Senna.weapons.bow.range", &["/0/weapons/0/range"]),
        ("weapons.spear.dice", &["/5/mob/0/weapons/0/dice"]),
        ("creatures.raptor.fierce", &["/2/fierce", "/4/fierce"]),
        ("foes.0.mob.0.figures", &["/3/mob/0/figures"]),
    ];
    for (path, places) in cases {
        let mut fight = draft(FIGHT);
        let mut expected = fighters(&fight);
        places.iter().for_each(|place| *expected.pointer_mut(place).expect(place) = json!(5));
        fight.vary(path, "5", &library(&fight)).unwrap();
        assert_eq!(fighters(&fight), expected, "{path}");
        assert_eq!(fight.expanded(&library(&fight)).unwrap().setting(path), Some(5_u64.into()));
    }
}

#[test]
fn gear_that_nobody_has_is_refused_with_what_they_do_have() {
    let mut fight = draft(FIGHT);
    for (path, value, wanted) in [
        ("powers.herb-lor.dice", "1", "did you mean `Herb Lore`?"),
        ("powers.blood-rot.dice", "1", "none of the powers in this encounter is `blood-rot`"),
        ("powers.herb-lore.dise", "1", "did you mean `dice`?"),
        ("powers.herb-lore.dice", "11", "from 0 to 10"),
        ("Raptor.fierce", "1", "more than one"),
    ] {
        let problems = fight.vary(path, value, &library(&fight)).unwrap_err().to_string();
        assert!(problems.contains(wanted), "{path}: {problems}");
    }
    assert_eq!(fight.to_json(), draft(FIGHT).to_json());
}

#[test]
fn a_path_is_said_in_words() {
    let fight = draft(FIGHT);
    let expanded = fight.expanded(&library(&fight)).unwrap();
    for (path, words) in [
        ("foes.0.count", "Number of Shaman"),
        ("foes.1.count", "Number of Raptor (foe 2)"),
        ("pack.mob", "Figures in Pack"),
        ("Shaman.mob.0.figures", "Figures in Shaman's Elder"),
        ("senna.willpower-spent", "Senna's willpower spent"),
        ("powers.herb-lore.dice", "Herb Lore's dice"),
        ("heroes.tactics", "The heroes' tactics"),
        ("rules.mob-weapon-dice", "Mob weapon dice"),
        ("first", "Who goes first"),
    ] {
        assert_eq!(expanded.label(path).unwrap(), words);
    }
}
