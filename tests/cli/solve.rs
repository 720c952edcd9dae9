//! `fracas sim` and `fracas solve`

use std::fs;

use crate::{fracas, fracas_in};

const MOBS: &str = "tests/reference/acid-mobs-10.toml";
const DUEL: &str = "tests/reference/pwc-duel.toml";
const MOBS_CHANCE: f64 = 0.758_075_430_166;

/// Solves a duel to first blood, in which each hits 2 times in 5.
fn first_blood(flags: &[&str]) -> crate::Run {
    let folder = tempfile::tempdir().unwrap();
    let text = r#"
        game = "acid-age"
        tactics = "basic"
        first = "heroes"
        heroes = [{ name = "Oba", fierce = 1, health = 1, defense = 10 }]
        foes = [{ name = "Gnoll", fierce = 1, health = 1, defense = 10 }]
    "#;
    fs::write(folder.path().join("duel.toml"), text).unwrap();
    fracas_in(folder.path(), &[&["solve", "duel.toml"], flags].concat(), "")
}

#[test]
fn sim_reports_the_fixed_fields_and_an_interval() {
    let report = fracas(&["sim", MOBS, "-n", "20000", "--seed", "7", "--json"]).json();
    assert_eq!((report["fights"].as_u64(), report["seed"].as_u64()), (Some(20_000), Some(7)));
    let [heroes, foes, stalemate] =
        ["heroes", "foes", "stalemate"].map(|key| report[key].as_f64().unwrap());
    assert!((heroes - MOBS_CHANCE).abs() < 0.013 && (heroes + foes - 1.0).abs() < 1e-12);
    assert_eq!(stalemate, 0.0);
    let [low, high] = [0, 1].map(|end| report["intervals"]["heroes"][end].as_f64().unwrap());
    assert!(low < heroes && heroes < high && (high - low - 0.0119).abs() < 0.0003);
    assert_eq!(report["fighters"][1]["falls"], report["heroes"]);
}

#[test]
fn sim_prints_the_same_on_one_thread_and_two() {
    let on =
        |threads| fracas(&["sim", MOBS, "-n", "9000", "--seed", "1", "--threads", threads]).ok();
    let text = on("1");
    assert_eq!(text, on("2"));
    for part in ["9,000 fights, seed 1", "95% interval", "Rounds", "Gnolls", " of 10", "█"] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

#[test]
fn sim_shows_the_seed_that_it_drew() {
    let first = fracas(&["sim", DUEL, "-n", "500", "--json"]).json();
    let seed = first["seed"].to_string();
    assert_eq!(first, fracas(&["sim", DUEL, "-n", "500", "--json", "--seed", &seed]).json());
}

#[test]
fn the_rows_of_rounds_account_for_every_fight() {
    for fights in ["1", "3", "5000"] {
        let text = fracas(&["sim", DUEL, "-n", fights, "--seed", "1"]).ok();
        let rows = text.split("\n\n").nth(2).unwrap().lines().skip(1);
        let share = |row: &str| row[10..17].trim().trim_start_matches('<').parse::<f64>().unwrap();
        assert!((rows.map(share).sum::<f64>() - 100.0).abs() < 0.7, "{text}");
    }
}

#[test]
fn sim_refuses_no_fights_and_no_threads() {
    assert!(fracas(&["sim", DUEL, "-n", "0"]).refused().contains("--fights"));
    assert!(fracas(&["sim", DUEL, "--threads", "0"]).refused().contains("--threads"));
}

#[test]
fn solve_reports_the_fixed_fields_and_heeds_a_switch() {
    let report = fracas(&["solve", MOBS, "--json"]).json();
    assert!((report["heroes"].as_f64().unwrap() - MOBS_CHANCE).abs() < 1e-9);
    assert_eq!((report["stalemate"].as_f64(), report.get("fractions")), (Some(0.0), None));
    let switched = fracas(&["solve", MOBS, "--json", "--rule", "defense-floor=10"]).json();
    assert!(switched["rounds"].as_f64() < report["rounds"].as_f64());
}

#[test]
fn solve_gives_fractions_in_lowest_terms() {
    let fractions = &first_blood(&["--fractions", "--json"]).json()["fractions"];
    assert_eq!(["heroes", "foes", "stalemate"].map(|key| &fractions[key]), ["5/8", "3/8", "0/1"]);
    let text = first_blood(&["--fractions"]).ok();
    for part in ["Heroes win  62.5000%", "Heroes win 5/8", "Rounds     25/16"] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

#[test]
fn solve_says_when_a_fight_never_ends() {
    let text = fracas(&["solve", "tests/reference/acid-stalemate.toml"]).ok();
    assert!(text.contains("100.0000%") && text.contains("never end"), "{text}");
}

#[test]
fn solve_points_to_sim_when_a_fight_is_too_big() {
    let folder = tempfile::tempdir().unwrap();
    let text = fs::read_to_string(MOBS).unwrap().replace("mob = 10", "mob = 400000");
    fs::write(folder.path().join("hordes.toml"), text).unwrap();
    let refusal = fracas_in(folder.path(), &["solve", "hordes.toml"], "").refused();
    assert!(
        refusal.contains("fracas sim hordes.toml") && refusal.contains("--budget"),
        "{refusal}"
    );
}
