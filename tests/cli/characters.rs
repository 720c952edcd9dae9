//! `fracas new`, `sheet`, `grow` and `check`

use std::fs;

use tempfile::TempDir;

use crate::{Run, fracas, fracas_in};

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Grows a file with this text, and gives its text afterwards.
fn grown(text: &str, flags: &str) -> (Run, String) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("hero.toml");
    fs::write(&path, text).unwrap();
    let run = fracas_in(folder.path(), &words(&format!("grow hero.toml {flags}")), "");
    (run, fs::read_to_string(path).unwrap())
}

#[test]
fn flags_and_answers_make_the_same_hero() {
    let folder = TempDir::new().unwrap();
    let new = |line, input| fracas_in(folder.path(), &words(line), input);
    let flags = "new acid-age --name Ada --dots 0,3,2,1 --weapon sling --power blood-rot";
    let by_flags = new(flags, "").ok();
    assert!(by_flags.contains("points = 9"), "{by_flags}");
    let asked = new("new", "2\nAda\n3 3 1 0\n0 3 2 1\nSling\nshared nightmares\n1\n");
    assert!(asked.err.contains("use each number once"), "{}", asked.err);
    assert!(asked.err.contains("needs Waking Nightmares first"), "{}", asked.err);
    assert_eq!(asked.ok(), by_flags);

    let by_flags = new("new pwc --name Bo --ancestry zora --weapon bow,knife", "").ok();
    assert_eq!(new("new pwc", "Bo\nzora\nbow, knife\n\n\n").ok(), by_flags);
    assert!(new("new pwc", "Bo\n").refused().contains("the answers ran out"));
}

#[test]
fn a_random_hero_is_saved_once_and_reads_back() {
    for game in ["pwc", "acid-age"] {
        let folder = TempDir::new().unwrap();
        let run = |line: &str| fracas_in(folder.path(), &words(line), "");
        let line = format!("new {game} --random --seed 4 -o hero.toml");
        assert_eq!(run(&line).ok(), run("sheet hero.toml").ok());
        assert!(run(&line).refused().contains("--force"));
    }
}

#[test]
fn a_sheet_draws_hearts_and_dots() {
    let (run, _) = grown("game = \"pwc\"\nuse = \"tarn\"\nwounds = 1\n", "--heart");
    assert!(run.ok().contains("♥ ♥ ♥ ♡ 3 of 4"));
    assert!(fracas(&["sheet", "raptor"]).ok().contains("Fierce     ●●●○○"));
    assert_eq!(fracas(&["sheet", "krag", "--json"]).json()["numbers"]["defense"], 5);
    assert!(fracas(&["sheet", "raptr"]).refused().contains("did you mean `raptor`?"));
}

#[test]
fn growing_keeps_every_comment_and_spelling() {
    let before = r#"# Played on Fridays.
game = "acid-age"
name = "Ada"
Dark = 3 # her best
wounds = 2 # the raptor
points = 3
powers = [
  "seize-control", # from the barrow
  "blood-rot" # a gift
]
"#;
    let after = r#"# Played on Fridays.
game = "acid-age"
name = "Ada"
Dark = 4 # her best
wounds = 0 # the raptor
points = 6
powers = [
  { use = "seize-control", level = 2 }, # from the barrow
  "blood-rot", # a gift
  "cleave",
]
"#;
    let flags = "--award 30 --raise dark --buy seize-control --buy cleave --rest";
    assert_eq!(grown(before, flags).1, after);
    let from_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(grown(&from_windows(before), flags).1, from_windows(after));
}

#[test]
fn growing_reaches_into_tables_and_past_use() {
    let tables =
        "game = \"acid-age\"\nname = \"Ada\"\n\n# Hers.\n[[powers]]\nuse = \"seize-control\"\n";
    let (run, text) = grown(tables, "--award 12 --buy seize-control --buy cleave");
    assert!(run.ok().contains("level 2 of 5"));
    assert!(text.contains("# Hers.") && text.ends_with("[[powers]]\nuse = \"cleave\"\n"), "{text}");

    let (run, _) = grown("game = \"acid-age\"\nuse = \"senna\"\n", "--buy hamstring --json");
    assert_eq!(run.json()["character"]["powers"].as_array().unwrap().len(), 3);
}

#[test]
fn a_refused_growth_leaves_the_file_alone() {
    let before = "game = \"acid-age\"\nuse = \"krag\"\n";
    let (run, after) = grown(before, "--award 3 --raise fierce");
    assert!(run.refused().contains("Fierce 4 costs 16 points, with only 6 left"));
    assert_eq!(after, before);
    assert!(fracas(&["grow", "krag", "--rest"]).refused().contains("is built in"));
}

#[test]
fn checks_take_dice_rolled_by_hand() {
    let check = |line| fracas(&words(line));
    let line = "check tribal-warrior primal --mob 5 -d 2 --increment 2 --faces 7,8,9,1,6";
    assert!(check(line).ok().contains("7 successes short, for 14 damage"));
    assert_eq!(check("check tarn courage --faces 4 --json").json()["chance"], 0.625);
    let shared = check("check tarn courage --successes 2 --with mira --faces 8,3").ok();
    assert!(shared.contains("Mira: d6 → 3") && shared.contains("Still open"), "{shared}");
    assert!(check("check tarn power --faces 8").refused().contains("a d6 shows 1 to 6"));
    assert!(check("check tarn power --faces 4,4").refused().contains("over in 1 attempt"));
    assert!(check("check krag wisdom").refused().contains("choose from Fierce"));
}

#[test]
fn a_seed_repeats_a_check() {
    let run = || fracas(&words("check dorg power --successes 9 --seed 3")).ok();
    assert_eq!(run(), run());
}

#[test]
fn conditions_wear_off_with_rest_however_they_are_written() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| crate::fracas_in(folder.path(), &Vec::from_iter(words.split(' ')), "");
    for conditions in [
        "conditions = ['poisoned', { use = 'cursed', severity = 2 }]",
        "[[conditions]]\nuse = 'poisoned'\n[[conditions]]\nuse = 'cursed'\nseverity = 2",
    ] {
        let file = format!("game = 'pwc'\nname = 'Wren'\n{conditions}\n");
        std::fs::write(folder.path().join("a.toml"), file).unwrap();
        for shown in ["Cursed 2: ", "Cursed: "] {
            assert!(run("sheet a.toml").ok().contains(shown), "{conditions}");
            run("grow a.toml --rest").ok();
        }
        assert!(!run("sheet a.toml").ok().contains("Condition"));
    }
}

#[test]
fn a_sheet_and_a_check_follow_the_core_numbers() {
    // Krag has Fierce 3.
    let sheet = crate::fracas(&["sheet", "krag", "--rule", "health-base=6", "--json"]).json();
    assert_eq!(sheet["numbers"]["health"], 9);
    let check = crate::fracas(&["check", "krag", "fierce", "--rule", "success=10"]).ok();
    assert!(check.contains("27"), "1 - 0.9 ^ 3 is 27%: {check}");
}
