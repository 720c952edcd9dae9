//! Each error has its place and its mend, and they all come at once.

use fracas_files::{Draft, FileKind, Library, NoFiles, Problems, check_setup};
use fracas_testing::{ACID_AGE, PWC};
use serde_json::json;

use crate::{Folder, draft, refusal, setup, with_foe};

#[test]
fn faults_of_syntax_keys_values_and_names_come_together() {
    let text = r#"game = "acid-age"
frist = "heroes"
name = “Ford ambush”
[[heroes]]
Defence = 11
weapons = ["sper", { name = "Rock", range = 0 }]
[[foes]]
use = "raptr"
nature = beast
powers = [{ name = "Hex", efect = "attack" }, { name = "Jinx" }]
"#;
    let wanted = [
        (2, 1, "frist", "`first`"),
        (3, 8, "“", "straight quotes"),
        (5, 11, "11", "from 0 to 10"),
        (6, 12, "\"sper\"", "`spear`"),
        (6, 45, "0", "from 1 to 200"),
        (8, 7, "\"raptr\"", "`raptor`"),
        (9, 10, "beast", "in quotes"),
        (10, 27, "efect", "`effect`"),
        (10, 47, "{ name = \"Jinx\" }", "one of attack"),
    ];
    let problems = refusal(text);
    assert_eq!(problems.len(), wanted.len(), "{problems}");
    for (problem, (line, column, marked, mend)) in problems.iter().zip(wanted) {
        assert_eq!((problem.file.as_str(), problem.line, problem.column), ("a.toml", line, column));
        assert_eq!(&text[problem.span.clone().unwrap()], marked);
        assert_eq!(&problem.excerpt[problem.mark.clone()], marked);
        assert!(problem.mend.contains(mend), "{problem}");
    }
}

#[test]
fn common_slips_are_named() {
    let cases = [
        ("name = \"a\\u001b[31m\"", "control character, U+001B"),
        ("name = \"a\\nb\"", "control character, U+000A"),
        ("name = \"a\\u202eb\"", "control character, U+202E"),
        ("hearts\u{a0}= 3", "special space, U+00A0"),
        ("```", "a fence"),
        ("hearts: 3", "not `key = value`"),
        ("hearts = 3\nhearts = 4", "stated twice"),
        ("hearts = 3\nHearts = 4", "stated twice"),
        ("side = 'heroes'", "unknown key `side`"),
        ("at = [1]", "needs 2"),
        ("count = 2\nat = [[0, 0], [0, 1], [0, 2]]", "3 squares"),
    ];
    for (keys, message) in cases {
        let problems = refusal(&with_foe("pwc", keys));
        assert!(problems[0].message.contains(message), "{keys}: {problems}");
    }
}

#[test]
fn curly_quotes_inside_a_string_are_not_blamed() {
    let problems = refusal(&with_foe("pwc", "weapons = [{ name = \"Ilse’s\", range = far }]"));
    assert_eq!(problems[0].message, "this value has no quotes");
}

#[test]
fn the_game_and_the_format_must_be_known() {
    assert_eq!(refusal("")[0].message, "`game` is missing");
    assert_eq!(refusal(&with_foe("acid-ag", ""))[0].mend, "did you mean `acid-age`?");
    let later = refusal("format = 2\ngame = 'chess'\nboard = 8");
    assert!(later.len() == 1 && later[0].mend.contains("newer Fracas"), "{later}");
    setup(&format!("format = 1\n{}", with_foe("pwc", "")));
}

#[test]
fn each_side_needs_someone() {
    let problems = refusal("game = 'pwc'\n[[heroes]]");
    assert_eq!(
        problems.to_string(),
        "a.toml: the encounter has no foes: add a fighter under `[[foes]]`"
    );
}

#[test]
fn a_fault_in_a_named_file_is_placed_in_that_file_once() {
    let encounter = with_foe("pwc", "use = 'b.toml'\n[[foes]]\nuse = 'b.toml'");
    let folder = Folder(&[("a.toml", &encounter), ("b.toml", "game = 'pwc'\n\nhearts = 0")]);
    let problems = folder.setup().unwrap_err();
    let places: Vec<_> = problems.iter().map(|p| (p.file.as_str(), p.line, p.column)).collect();
    assert_eq!(places, [("b.toml", 3, 10)]);
}

#[test]
fn problems_hold_no_escape_codes_and_are_few() {
    let keys: String =
        (0..500).map(|n| format!("\"\\u001b{n}\" = 1 # \u{1b}\n\"\\u001b[{n}\" = 1\n")).collect();
    let problems = refusal(&with_foe("pwc", &keys));
    assert_eq!(problems.len(), 101);
    assert!(!serde_json::to_string(&problems).unwrap().replace("\\\\", "").contains("\\u001b"));
}

#[test]
fn json_gets_the_same_errors_by_path() {
    let pack =
        json!({ "game": "pwc", "creatures": [{ "name": "Rat", "speed": null, "hearts": 0 }] });
    let problems = Draft::from_json(&pack, FileKind::Pack).unwrap_err();
    assert_eq!((problems.len(), problems[0].path.as_str()), (1, "creatures.0.hearts"));
}

#[test]
fn a_setup_is_held_to_exact_keys_and_ranges() {
    let good = setup(&with_foe("acid-age", "mob = 3\npowers = ['call-back-the-dead']"));
    assert_eq!(check_setup(ACID_AGE, &good), Ok(()));
    let with = |key: &str, value| {
        let mut changed = good.clone();
        changed["fighters"][1][key] = value;
        check_setup(ACID_AGE, &changed)
    };
    assert_eq!(with("room", json!("stray")), Ok(()));
    let bad = [
        ("fierce", json!(6)),
        ("fierce", json!("OO")),
        ("Fierce", json!(2)),
        ("mob", json!(0)),
        ("use", json!("gnoll")),
        ("weapons", json!(["spear"])),
        ("name", json!("a\u{1b}")),
        ("side", json!(null)),
    ];
    for (key, value) in bad {
        assert!(with(key, value).unwrap_err().contains(key), "{key}");
    }
}

/// The line and column of each problem, and whether it is a warning.
fn places(problems: &Problems) -> Vec<(usize, usize, bool)> {
    problems.iter().map(|problem| (problem.line, problem.column, problem.warning)).collect()
}

#[test]
fn a_flaw_in_the_map_is_placed_on_its_square() {
    let text = format!("map = '''\n\n  ...\n  .?.\n'''\n{}", with_foe("pwc", ""));
    assert_eq!(places(&refusal(&text)), [(4, 4, false)]);
}

#[test]
fn flaws_of_meaning_are_placed_and_come_with_the_other_faults() {
    let text = r#"game = "acid-age"
frist = "foes"
map = "...#..."
[[heroes]]
count = 2
at = [[0, 0], [3, 0]]
[[foes]]
mob = 2
commander = "Nobody"
"#;
    let problems = refusal(text);
    assert_eq!(places(&problems), [(2, 1, false), (6, 15, false), (9, 13, false)], "{problems}");
}

#[test]
fn an_oddity_is_a_warning_with_a_place() {
    let twins = draft(&with_foe("pwc", "name = 'Hero'"));
    let problems = twins.check(&Library::built_in(PWC), &NoFiles);
    assert_eq!(places(&problems), [(5, 8, true)]);
}

#[test]
fn a_word_from_the_other_game_is_called_that() {
    let mends = |text: &str| {
        let problems = Draft::open("f", text.as_bytes(), None, None, &NoFiles).unwrap_err();
        problems.iter().map(|problem| problem.mend.clone()).collect::<Vec<_>>()
    };
    let acid_age = "game = 'acid-age'\nrules = { momentum-cap = 2, last-defence = 'd6' }\n\
                    heroes = [{ power = 'd8' }]\nfoes = [{ use = 'raider' }]";
    let from_pwc = |mend: &&String| mend.starts_with("that is from Power Wisdom Courage");
    assert_eq!(mends(acid_age).iter().filter(from_pwc).count(), 4, "{:?}", mends(acid_age));
    // A key of its own game that is merely in the wrong place is not.
    let misplaced = "game = 'pwc'\nheroes = [{ first = 'foes' }]\nfoes = [{}]";
    assert!(!mends(misplaced)[0].contains("Acid Age"));
}
