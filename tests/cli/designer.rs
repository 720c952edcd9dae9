//! `balance`, `compare`, `builds`, `audit` and `report`.

use std::fs;

use crate::{Run, fracas_in};

/// Runs a command, given as words, with `basic` tactics and few fights.
fn quick(folder: &tempfile::TempDir, words: &str) -> Run {
    let common = ["--set", "tactics=basic", "-n", "400", "--seed", "1", "--simulate"];
    fracas_in(folder.path(), &words.split(' ').chain(common).collect::<Vec<_>>(), "")
}

#[test]
fn a_balanced_file_simulates_as_it_was_said_to() {
    let folder = tempfile::tempdir().unwrap();
    for (words, said) in [
        ("balance cellar-swarm --target 60", "/best/heroes"),
        ("balance --party tarn,mira --difficulty hard --pick 2", "/suggestions/1/heroes"),
    ] {
        let result = quick(&folder, &format!("{words} --out out.toml --force --json")).json();
        let said = result.pointer(said).unwrap();
        let afresh = ["sim", "out.toml", "-n", "4000", "--seed", "2", "--json"];
        let afresh = fracas_in(folder.path(), &afresh, "").json()["heroes"].as_f64().unwrap();
        let [value, margin] = ["value", "margin"].map(|key| said[key].as_f64().unwrap());
        assert!((afresh - value).abs() < 1.7 * margin, "{words}: {afresh} is not {said}");
    }
}

#[test]
fn the_first_variant_is_what_sim_gives_for_the_same_seed() {
    let folder = tempfile::tempdir().unwrap();
    let run =
        |words: &str| fracas_in(folder.path(), &words.split(' ').collect::<Vec<_>>(), "").json();
    let compared = run("compare cellar-swarm --with damage=once -n 200 --seed 5 --simulate --json");
    let simulated = run("sim cellar-swarm -n 200 --seed 5 --json");
    assert_eq!(compared["variants"][0]["heroes"]["value"], simulated["heroes"]);
}

#[test]
fn a_report_is_written_once_unless_it_is_forced() {
    let folder = tempfile::tempdir().unwrap();
    let summary = quick(&folder, "report crossroads-duel").ok();
    assert!(summary.contains("A typical fight") && summary.contains("Momentum cap"), "{summary}");
    let page = fs::read_to_string(folder.path().join("crossroads-duel-report.html")).unwrap();
    assert!(quick(&folder, "report crossroads-duel").refused().contains("--force"));
    assert_eq!(quick(&folder, "report crossroads-duel -o -").ok().trim_end(), page);
}

#[test]
fn a_bad_question_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    for (words, cause) in [
        ("balance hold-the-pass --vary Needleteth.mob", "Needleteeth"),
        ("balance hold-the-pass --vary Needleteeth.mob=9..2", "backwards"),
        ("balance hold-the-pass --vary Needleteeth.mob=1..9:0", "step"),
        ("balance hold-the-pass --vary Needleteeth.mob=1..99999:1", "200 values"),
        ("balance hold-the-pass --vary Needleteeth.mob=", "no values"),
        ("balance hold-the-pass --vary Krag.fierce=1..9", "5"),
        ("balance hold-the-pass --vary Krag.weapons", "which values"),
        ("balance hold-the-pass --target 100", "between 0 and 100%"),
        ("balance hold-the-pass --target NaN", "between 0 and 100%"),
        ("balance --party tarn,krag", "one game"),
        ("compare hold-the-pass", "nothing to compare"),
        ("compare hold-the-pass --with moral=false", "morale"),
        ("compare hold-the-pass --with morale", "KEY=VALUE"),
        ("compare hold-the-pass --vary morale --vary morale", "different"),
        ("builds pwc hold-the-pass", "Power Wisdom Courage"),
        ("builds pwc --carry swrod", "sword"),
        ("builds pwc --gear hats", "weapons"),
        ("builds hold-the-pass --hero Nobody", "no hero called"),
    ] {
        let said = quick(&folder, words).refused();
        assert!(said.contains(cause), "{words}: {said}");
    }
}

#[test]
fn a_value_that_leaves_a_mob_uncommanded_is_named() {
    // The Packlord's two dots of Presence command ten.
    let folder = tempfile::tempdir().unwrap();
    for tool in ["balance", "compare"] {
        let out =
            quick(&folder, &format!("{tool} warriors-and-gnolls --vary Gnolls.mob=10,11")).ok();
        assert!(out.contains("At 11, ") && !out.contains("At 10, "), "{out}");
    }
}

#[test]
fn a_built_in_heros_power_can_be_varied() {
    let folder = tempfile::tempdir().unwrap();
    let out = quick(&folder, "compare raptor-taming --vary powers.herb-lore.dice=0..3").ok();
    assert!(out.starts_with("Raptors in the long grass, by Herb Lore's dice"), "{out}");
}

#[test]
fn sides_that_cannot_meet_are_warned_of_and_draw_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let river = "game = 'pwc'\nmap = '..~..'\nheroes = ['raider']\nfoes = ['raider']";
    fs::write(folder.path().join("river.toml"), river).unwrap();
    let run = |words: &[&str]| fracas_in(folder.path(), words, "");
    let warning = &run(&["validate", "river.toml", "--json"]).json()["files"][0]["problems"][0];
    assert!(warning["message"].as_str().unwrap().contains("cannot reach each other"), "{warning}");
    fracas_in(folder.path(), &["play", "river.toml"], "save river.json\n").ok();
    for file in ["river.toml", "river.json"] {
        let fight = run(&["play", file, "--auto", "--json"]).json();
        assert_eq!((&fight["ending"], &fight["rounds"]), (&"stalemate".into(), &1.into()));
    }
}

#[test]
fn a_count_of_fights_is_read_however_it_is_written() {
    let sim =
        |count| fracas_in(".".as_ref(), &["sim", "crossroads-duel", "-n", count, "--json"], "");
    for count in ["1000", "1,000", "1e3"] {
        assert_eq!(sim(count).json()["fights"], 1000);
    }
    for count in ["0", "1.5", "1,5", "many", "inf"] {
        assert!(sim(count).refused().contains("a whole number from 1"), "{count}");
    }
}

#[test]
fn the_example_duel_is_small_enough_for_perfect_play() {
    let words = ["compare", "crossroads-duel", "--with", "tactics=best", "-n", "100"];
    fracas_in(".".as_ref(), &words, "").ok();
}

#[test]
fn an_audit_takes_a_games_examples_and_a_packs_gear() {
    let folder = tempfile::tempdir().unwrap();
    let pack = "game = 'pwc'\n[[items]]\nname = 'Plate'\neffect = 'none'\ntraits = ['armoured']";
    fs::write(folder.path().join("mine.toml"), pack).unwrap();
    let audit = quick(&folder, "audit pwc --pack mine.toml --only plate --json").json();
    assert_eq!(audit["against"].as_array().unwrap().len(), 6);
    assert!(audit["gear"][0]["change"]["low"].as_f64().unwrap() > 0.05, "{audit}");
    assert!(quick(&folder, "audit pwc --gear ancestries").refused().contains("weapons"));
    assert!(quick(&folder, "audit cellar-swarm hold-the-pass").refused().contains("must be of"));
    assert!(quick(&folder, "audit cellar-swarm --hero Nobody").refused().contains("`Nobody`"));
}

#[test]
fn a_change_that_reaches_nothing_is_refused_and_not_measured() {
    let folder = tempfile::tempdir().unwrap();
    for change in ["Gnolls.mob.figures=30", "chests.name=x"] {
        let said =
            quick(&folder, &format!("compare warriors-and-gnolls --with {change}")).refused();
        assert!(said.contains("nothing in this encounter has"), "{said}");
    }
    // It may be refused for many reasons, but must not overflow.
    let run = quick(&folder, &format!("compare crossroads-duel --vary name={0}..{0}", u64::MAX));
    assert!(!run.err.contains("panicked"), "{}", run.err);
}

#[test]
fn squares_keep_up_with_a_count_in_any_letter_case() {
    let folder = tempfile::tempdir().unwrap();
    let file = "game = 'pwc'\nmap = '....'\nheroes = [{ name = 'Hero' }]\n\
                foes = [{ name = 'Rat', count = 2, at = [[2, 0], [3, 0]] }]";
    fs::write(folder.path().join("rats.toml"), file).unwrap();
    let [lower, upper] = ["count", "Count"]
        .map(|key| quick(&folder, &format!("compare rats.toml --with Rat.{key}=1")).ok());
    assert_eq!(lower.to_lowercase(), upper.to_lowercase());
}
