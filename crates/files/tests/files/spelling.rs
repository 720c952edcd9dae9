//! Many spellings give one draft.

use fracas_engine::spelling::{nearest, slug};
use fracas_files::{Draft, FileKind, Library, NoFiles};
use serde_json::json;

use crate::{draft, refusal, savings, with_foe};

#[test]
fn every_encoding_and_line_end_gives_the_same_draft() {
    let text = "game = \"pwc\"\nname = \"Café d’Æsir\"\nmap = \"\"\"\n..\n.#\n\"\"\"\n";
    for bytes in savings(text) {
        let read = Draft::from_bytes("a.toml", &bytes, None).unwrap().to_json();
        assert_eq!(read, json!({ "game": "pwc", "name": "Café d’Æsir", "map": "..\n.#\n" }));
    }
}

#[test]
fn a_guessed_encoding_gets_a_warning_at_its_first_letter() {
    let text = "game = \"pwc\"\nname = \"Ведьма\"\n";
    let draft =
        Draft::from_bytes("a.toml", &encoding_rs::WINDOWS_1251.encode(text).0, None).unwrap();
    assert_eq!(draft.name(), "Ведьма");
    let warnings = draft.check(&Library::built_in(draft.game()), &NoFiles);
    assert_eq!((warnings[0].warning, warnings[0].line, warnings[0].column), (true, 2, 9));
}

#[test]
fn text_in_toml_is_kept_as_it_is_written() {
    let name = "Gri\u{fb03}n ½\u{a0}x²";
    assert_eq!(draft(&format!("game = 'pwc'\nname = '{name}'")).name(), name);
}

#[test]
fn damage_to_marked_utf8_is_pointed_at() {
    let bytes = ["\u{feff}game = \"pwc\"\nname = \"é é ".as_bytes(), &b"\xc3\"\n"[..]].concat();
    let problems = Draft::from_bytes("a.toml", &bytes, None).unwrap_err();
    assert_eq!((problems[0].line, problems[0].column), (2, 13));
}

#[test]
fn keys_and_choices_take_any_case_and_separator() {
    let text = "GAME = 'Acid Age'\nFirst = 'HEROES'\n[Rules]\nMob_Wounds = 'Dropped'\n\
        'defence floor' = 2.0\nMorale = 'No'\n[Foes]\nDefence = '7'\nweapons = 'spear'\n";
    let wanted = json!({
        "game": "acid-age",
        "first": "heroes",
        "rules": { "mob-wounds": "dropped", "defense-floor": 2, "morale": false },
        "foes": [{ "defense": 7, "weapons": ["spear"] }],
    });
    assert_eq!(draft(text).to_json(), wanted);
}

#[test]
fn dice_dots_and_numbers_are_read_as_written() {
    let cases = [
        (
            "pwc",
            "power",
            json!("d8"),
            &["'D8'", "8", "8.0", "'8'", "'1d8'", "' d8 '", "7.999999999999999"][..],
        ),
        (
            "pwc",
            "hearts",
            json!(3),
            &[
                "3.0",
                "'3'",
                "'3,0'",
                "'♥♥♥'",
                "'3 hearts'",
                "3.0000000000000004",
                "'2,9999999999999996'",
                "0x3",
            ],
        ),
        ("acid-age", "fierce", json!(3), &["'OOO'", "'ooo'", "'●●●○○'", "'● ● ●'", "'•••OO'"]),
        ("acid-age", "fierce", json!(0), &["'○○○○○'", "'0'", "-0.0"]),
        ("acid-age", "fierce", json!(5), &["'OOOOO'"]),
        ("acid-age", "mob", json!(1500), &["'1,500'", "'1.500'", "'1 500'", "1_500", "1.5e3"]),
        ("acid-age", "speed", json!(6), &["'6\"'", "'6 inches'", "'+6'", "'6.000'"]),
    ];
    for (game, key, wanted, spellings) in cases {
        for spelling in spellings {
            let read = draft(&with_foe(game, &format!("{key} = {spelling}"))).to_json();
            assert_eq!(read["foes"][0][key], wanted, "{key} = {spelling}");
        }
    }
}

#[test]
fn what_has_two_readings_is_refused() {
    for keys in ["fierce = '○○○'", "fierce = 'OOoo'", "fierce = '000'", "health = '1,000'"] {
        let problems = refusal(&with_foe("acid-age", keys));
        assert!(problems[0].message.contains("ambiguous"), "{keys}: {problems}");
    }
}

#[test]
fn what_is_no_value_is_refused() {
    let values =
        ["2.5", "3.0001", "-1", "nan", "inf", "'nan'", "'O'", "true", "''", "[3]", "1979-05-27"];
    for value in values.into_iter().chain(["99999999999999999999", "1e400"]) {
        let problems = refusal(&with_foe("acid-age", &format!("health = {value}")));
        assert_eq!((problems.len(), problems[0].line), (1, 5), "{value}: {problems}");
    }
    for die in ["7", "'d20'", "'2d6'", "-8", "18"] {
        let problems = refusal(&with_foe("pwc", &format!("power = {die}")));
        assert_eq!(problems[0].mend, "choose from d4, d6, d8, d10 and d12", "{die}");
    }
}

#[test]
fn the_keys_tell_the_kind_of_file() {
    let cases = [
        ("[[foes]]", FileKind::Encounter),
        ("name = 'Tarn'\nweapons = ['sword']", FileKind::Character),
        ("hearts = 4", FileKind::Character),
        ("[[weapons]]\nname = 'Whip'", FileKind::Pack),
        ("name = 'Mine'\n[[creatures]]\nname = 'Rat'", FileKind::Pack),
        ("[[party]]\nname = 'Tarn'", FileKind::Campaign),
    ];
    for (keys, kind) in cases {
        assert_eq!(draft(&format!("game = 'pwc'\n{keys}")).kind(), kind, "{keys}");
    }
    let wrong = Draft::from_toml("", "game = 'pwc'\nhearts = 4", Some(FileKind::Encounter));
    assert_eq!(wrong.unwrap_err()[0].message, "this is a character, not an encounter");
}

#[test]
fn a_fault_with_no_line_is_placed_in_words() {
    let foes = json!([{ "name": "Rat", "weapons": ["club", { "name": "Tail", "dice": "many" }] }]);
    let problems =
        Draft::from_json(&json!({ "game": "acid-age", "foes": foes }), FileKind::Encounter)
            .unwrap_err();
    assert!(
        problems.to_string().starts_with("foe 1, weapon 2, dice: `dice` must be"),
        "{problems}"
    );
    assert_eq!(problems[0].path, "foes.0.weapons.1.dice");
}

#[test]
fn ids_and_suggestions() {
    assert_eq!(slug(" Hunter’s  Bow (old) "), "hunters-bow-old");
    assert_eq!(slug("Ægir 狼"), "ægir-狼");
    assert_eq!(nearest("haerts", ["speed", "hearts", "health"]), Some("hearts"));
    assert_eq!(nearest("mammoth", ["hold-the-pass", "mammoth-hunt"]), Some("mammoth-hunt"));
    assert_eq!(nearest("colour", ["speed", "hearts"]), None);
}
