//! `fracas trek`

use std::fs;

use serde_json::json;

use crate::{Run, fracas, fracas_in};

/// Nothing wanders in it, so its figures can be counted by hand.
const QUIET: &str = r#"
game = "acid-age"
name = "Quiet"
party = ["krag", "senna"]
terrains = [{ name = "Moor" }]

[land]
camp = "a1"
legend = [{ letter = "m", terrain = "moor" }, { letter = "l", terrain = "lake" }]
rows = ["m l m m", "m m m l"]
keys = [{ at = "D1", name = "Far Tor" }]
"#;

fn trek(file: &str, args: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("tribe.toml"), file).unwrap();
    fracas_in(folder.path(), &[&["trek", "tribe.toml"], args].concat(), "")
}

#[test]
fn a_route_goes_round_what_cannot_be_crossed_and_counts_its_days_and_food() {
    let args = ["far tor", "camp", "--food", "6", "-n", "5", "--seed", "1"];
    let forecast = trek(QUIET, &[&args[..], &["--json"]].concat()).json();
    assert_eq!(forecast["hexes"], json!(["A2", "B2", "C2", "D1", "C2", "B2", "A2", "A1"]));
    assert_eq!([&forecast["days"]["mean"], &forecast["food_needed"]["mean"]], [2.0, 4.0]);
    assert_eq!([&forecast["seed"], &forecast["treks"], &forecast["food_carried"]], [1, 5, 6]);
    let text = trek(QUIET, &args).ok();
    assert!(text.contains("8 hexes, from the camp (A1), A2, B2, C2, Far Tor (D1)"), "{text}");
    assert!(text.contains("Arrives, all standing  100.0%"), "{text}");
}

#[test]
fn with_no_stops_the_land_is_drawn() {
    let drawn = trek(QUIET, &[]).ok();
    let rows = Vec::from_iter(drawn.lines().skip(2).take(5));
    let expected = [
        "    A   B   C   D",
        " 1 (m)      m",
        "        l       m*",
        " 2  m       m",
        "        m       l",
    ];
    assert_eq!(rows, expected);
    assert!(fracas(&["trek", "people-of-the-tar"]).ok().contains("Bone Cave (E1)"));
}

#[test]
fn what_cannot_be_forecast_is_explained() {
    for (run, why) in [
        (trek(QUIET, &["B1"]), "B1 is Lake, and impassable"),
        (trek(QUIET, &["nowhere"]), "`nowhere` is not a hex"),
        (trek(&QUIET.replace("m l m m", "m l x m"), &["A2"]), "`x` is not in the legend"),
        (trek("game = \"acid-age\"\nparty = [\"krag\"]", &["A2"]), "has no land"),
        (trek("game = \"pwc\"\nparty = [\"tarn\"]", &["A2"]), "no rules for travel"),
        (fracas(&["trek", "valley"]), "try people-of-the-tar"),
    ] {
        let refusal = run.refused();
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn a_check_rolls_a_things_dice_apart_and_last() {
    let folder = tempfile::tempdir().unwrap();
    let seer = "game = \"acid-age\"\nname = \"Ugo\"\ndark = 2\nitems = [\"talisman\"]";
    fs::write(folder.path().join("ugo.toml"), seer).unwrap();
    let args = ["check", "ugo.toml", "dark", "--rule", "wear=true", "--faces", "7,3,1"];
    let text = fracas_in(folder.path(), &args, "").ok();
    assert!(text.contains("Talisman: d10 → 1") && text.contains("wears down to +0"), "{text}");
}
