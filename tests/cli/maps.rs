//! `fracas import` of a Universal VTT map.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::files::folder;
use crate::{Run, fracas_in};

/// Two rooms of three by two, a door between them, and a picture of one pixel.
const MAP: &str = r#"{
    "resolution": { "map_origin": { "x": 2, "y": 1 }, "map_size": { "x": 6, "y": 2 } },
    "line_of_sight": [[{ "x": 5, "y": 0 }, { "x": 5, "y": 2 }]],
    "portals": [{ "bounds": [{ "x": 5, "y": 2 }, { "x": 5, "y": 3 }], "closed": true }],
    "image": "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
}"#;

fn run(folder: &Path, words: &str) -> Run {
    fracas_in(folder, &Vec::from_iter(words.split(' ')), "")
}

#[test]
fn a_map_becomes_an_encounter_that_fighters_can_be_added_to() {
    let folder = folder(&[("crypt.dd2vtt", MAP)]);
    let (here, file) = (folder.path(), folder.path().join("c.toml"));
    let out = run(here, "import crypt.dd2vtt --game pwc -o c.toml").ok();
    assert!(out.contains("6 by 2 squares, with 1 wall segment and 1 door"), "{out}");
    assert!(out.contains("Wrote c.toml, and its picture c.jpg"), "{out}");
    assert!(fs::read(here.join("c.jpg")).unwrap().starts_with(b"\xff\xd8\xff"));

    let fighters = "[[heroes]]\nuse = 'tarn'\n[[foes]]\nuse = 'raider'\nunaware = true\n";
    fs::write(&file, fs::read_to_string(&file).unwrap() + fighters).unwrap();
    assert_eq!(
        run(here, "validate c.toml").ok(),
        "✓ c.toml: a valid Power Wisdom Courage encounter\n"
    );
    let played = run(here, "play c.toml --auto --seed 1 --json").json();
    assert!(played["ending"] != "stalemate", "they meet through the door: {played}");
}

#[test]
fn neither_file_is_written_if_either_is_in_the_way() {
    for (taken, other) in [("c.toml", "c.jpg"), ("c.jpg", "c.toml")] {
        let folder = folder(&[("a.uvtt", MAP), (taken, "precious")]);
        let (here, import) = (folder.path(), "import a.uvtt --game pwc -o c.toml");
        assert!(run(here, import).refused().contains(&format!("{taken} exists already")));
        assert_eq!(fs::read(here.join(taken)).unwrap(), b"precious");
        assert!(!here.join(other).exists());

        run(here, &format!("{import} --force")).ok();
        assert!(fs::read(here.join(taken)).unwrap() != b"precious" && here.join(other).exists());
    }
}

#[test]
fn a_map_is_known_by_its_content_and_is_printed_if_no_file_is_named() {
    let folder = folder(&[]);
    // Longer than any spreadsheet may be.
    let long = format!("{MAP}{}", " ".repeat(21 << 20));
    let printed = fracas_in(folder.path(), &["import", "-", "--game", "acid-age"], &long);
    assert!(printed.err.contains("With -o FILE, its picture is saved too"), "{}", printed.err);
    assert!(printed.ok().starts_with("game = \"acid-age\"\nname = \"Imported map\"\n"));

    let json = fracas_in(folder.path(), &["import", "-", "--game", "pwc", "--json"], MAP).json();
    assert_eq!(json["doors"], json!([{ "from": [3, 1], "to": [3, 2] }]));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_refusal_says_what_to_do() {
    let folder = folder(&[("a.dd2vtt", MAP), ("empty.df2vtt", "")]);
    let why = |words| run(folder.path(), words).refused();
    assert!(why("import a.dd2vtt").contains("add --game pwc or --game acid-age"));
    assert!(why("import a.dd2vtt --game pwc --sheet 1").contains("this is a map"));
    assert!(why("import empty.df2vtt --game pwc").contains("empty.df2vtt: the file is empty"));
    assert!(why("sim a.dd2vtt").contains("`fracas import` makes an encounter of it"));

    fs::File::create(folder.path().join("vast.uvtt")).unwrap().set_len(522 << 20).unwrap();
    assert!(why("import vast.uvtt --game pwc").contains("larger than the limit of 150 MB"));
}
