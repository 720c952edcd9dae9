//! `fracas play` with walls, doors, fog and exploring.

use serde_json::json;

use crate::files::folder;
use crate::{Run, fracas, fracas_in};

/// A hall, and behind a locked door a vault in which a rat sleeps.
const VAULT: &str = r#"
game = "pwc"
map = """
......
......
......
"""
walls = [[[3, 0], [3, 1]], [[3, 2], [3, 3]], [[3, 2], [5, 2]]]
doors = [{ name = "Gate", from = [3, 1], to = [3, 2], key = "Small key" }]
chests = [{ name = "Box", at = [0, 0], items = ["small-key"] }]
signs = [{ name = "Notice", at = [0, 2], text = "Mind the pit." }]
traps = [{ name = "Pit", at = [4, 1], effects = [{ damage = 1 }] }]
zones = [{ name = "Stair", squares = [[5, 0], [5, 1]] }]
objectives = [{ reach = "Stair" }]
heroes = [{ name = "Ann", at = [1, 1] }, { name = "Bo", at = [1, 2] }]
foes = [{ name = "Rat", at = [3, 2], unaware = true }]
"#;

fn play(encounter: &str, flags: &[&str], input: &str) -> Run {
    let folder = folder(&[("a.toml", encounter)]);
    fracas_in(folder.path(), &[&["play", "a.toml", "--seed", "1"], flags].concat(), input)
}

fn fogged() -> String {
    format!("fog = true{VAULT}")
}

/// What is printed after the last time that this was typed.
fn after<'a>(out: &'a str, typed: &str) -> &'a str {
    out.rsplit_once(&format!("> {typed}\n")).unwrap_or_else(|| panic!("{out}")).1
}

#[test]
fn the_map_has_walls_between_its_squares_and_a_legend() {
    let more = "windows = [[[5, 2], [6, 2]]]\nlevers = [{ at = [2, 0], doors = ['Gate'] }]
        piles = [{ at = [2, 2], items = ['coins'] }]
        challenges = [{ name = 'Riddle', virtue = 'wisdom', at = [4, 0] }]";
    let out = play(&format!("{VAULT}{more}"), &["--as", "all"], "look\n").ok();
    let map = "       0   1   2   3   4   5
                 │
   0   $   .   / │ .   ?   :
                 │
   1   .   A   . ▣ .   ¡   :
                 ├────────┄┄┄┄
   2   !   B   % │ r   .   .
                 │
";
    assert!(out.contains(map), "{out}");
    let legend = [": Stair", "$ chest", "% pile", "/ lever", "! sign", "¡ hidden trap"];
    let rest =
        ["? challenge", "▣ locked door", "┄ window", "Gate: locked door between 2,1 and 3,1"];
    legend.iter().chain(&rest).for_each(|it| assert!(out.contains(it), "{it}\n{out}"));
    assert!(
        out.lines().any(|it| it.starts_with("  Heroes: ") && it.contains("Stair (0/2")),
        "{out}"
    );
}

#[test]
fn a_door_or_a_window_off_the_grid_is_still_drawn() {
    let encounter =
        "game = 'pwc'\nmap = \"..\\n..\\n..\\n..\"\nheroes = [{ name = 'Ann', at = [0, 0] }]
        walls = [[[1, 0], [1, 0.5]], [[1, 1.5], [1, 2.6]], [[1, 3.4], [1, 4]]]
        windows = [[[1, 2.6], [1, 3.4]]]\ndoors = [{ from = [1, 0.5], to = [1, 1.5] }]";
    let out = play(encounter, &[], "").ok();
    assert!(out.contains("   0   A ■ .\n") && out.contains("   3   . ┆ .\n"), "{out}");
}

#[test]
fn whoever_plays_the_heroes_sees_only_what_they_do() {
    let run = play(&fogged(), &[], "look\nhint\ngm look\n");
    assert!(run.err.contains("hints are for a fight"), "{}", run.err);
    let out = run.ok();
    let (theirs, whole) = out.split_once("> gm look\n").unwrap();
    assert!(
        theirs.contains("   1   .   A   . ▣ ░   ░   ░") && theirs.contains("not yet seen"),
        "{out}"
    );
    for secret in ["Rat", "Pit", "trap", "Key: Small Key", "Holds", "Mind the pit"] {
        assert!(!theirs.contains(secret) && whole.contains(secret), "{secret}\n{out}");
    }
}

#[test]
fn the_party_explores_from_the_menu_to_its_objective() {
    let input = "open-chest/0\nbo\nread/0\nbo 2,1\nann give/small-key/1/1\nbo open/0\n\
                 all 5,1\nbo 5,1\nann 5,0\n";
    let run = play(&fogged(), &[], input);
    assert_eq!(run.err, "");
    let out = run.ok();
    assert!(after(&out, "read/0").contains("Mind the pit."), "{out}");
    assert!(
        after(&out, "bo 2,1").contains("Open Gate: It is locked, and needs Small Key"),
        "{out}"
    );
    assert!(after(&out, "bo open/0").contains("□ open door"), "{out}");
    assert!(out.contains("The heroes win") && out.contains("Stair (2/2"), "{out}");
}

#[test]
fn the_menu_walks_to_what_is_out_of_reach() {
    let out = play(&fogged(), &[], "bo\n").ok();
    let row = after(&out, "bo").lines().find(|it| it.contains("Go to Box at 0,0")).expect(&out);
    let number = row.split_whitespace().next().unwrap();
    let out = play(&fogged(), &[], &format!("bo\n{number}\n")).ok();
    let there = after(&out, number);
    assert!(there.contains("Bo moves to 0,1") && there.contains("Open Box"), "{out}");
}

#[test]
fn exploring_is_undone_saved_and_resumed() {
    let folder = folder(&[("a.toml", &fogged())]);
    let run = |file, input| fracas_in(folder.path(), &["play", file], input).ok();
    let out = run("a.toml", "2,0\n2,1\nundo\nsave a.json\n");
    assert!(after(&out, "undo").contains("   0   $   .   A │"), "{out}");
    let resumed = run("a.json", "redo\n");
    assert!(
        resumed.contains("   0   $   .   A │") && resumed.contains("Exploring, as Ann"),
        "{resumed}"
    );

    let ended = fracas_in(folder.path(), &["play", "a.json", "--auto", "--json"], "").json();
    assert_eq!(
        [&ended["ending"], &ended["objectives"][0]["met"]],
        [&json!("heroes"), &json!(true)]
    );
}

#[test]
fn left_to_itself_a_delve_ends_as_the_simulator_has_it_or_in_a_stalemate() {
    let stuck = play(&VAULT.replace("[\"small-key\"]", "[]"), &["--auto", "--json"], "").json();
    assert_eq!(stuck["ending"], "stalemate");
    assert!(stuck["decided_by"].as_str().unwrap().contains("Stair"), "{stuck}");

    let played = fracas(&["play", "drowned-shrine", "--auto", "--seed", "3", "--json"]).json();
    let simulated = fracas(&["sim", "drowned-shrine", "-n", "1", "--seed", "3", "--json"]).json();
    assert_eq!(played["rounds"].as_f64(), simulated["rounds"]["mean"].as_f64());
}

#[test]
fn the_gm_works_doors_traps_fog_and_sleepers() {
    let input = "gm door gate open\ngm trap 1 found\ngm door 1 shut\ngm cover all\n\
                 gm uncover 3,2 5,2\ngm wake rat\n";
    let out = play(&fogged(), &[], input).ok();
    let shown = |typed| after(&out, typed).split("\nAnn> ").next().unwrap();
    assert!(shown("gm door gate open").contains("   1   .   A   . □ .   .   :"), "{out}");
    assert!(shown("gm trap 1 found").contains("□ .   ^   :"), "{out}");
    assert!(shown("gm door 1 shut").contains("■ -   ^   :"), "{out}");
    assert!(shown("gm cover all").contains("■ ░   ░   ░"), "{out}");
    assert!(shown("gm uncover 3,2 5,2").contains("│ -   -   -"), "{out}");
    assert!(shown("gm wake rat").contains("A fight begins"), "{out}");

    let err = play(VAULT, &[], "gm door 2 open\ngm trap pit wet\ngm cover all\nall 9,9\n").err;
    for wanted in ["1  Gate between 2,1 and 3,1", "not `wet`", "has no fog"] {
        assert!(err.contains(wanted), "{err}");
    }
}

#[test]
fn a_sheet_lists_plain_things_in_both_games() {
    for game in ["pwc", "acid-age"] {
        let sheet =
            format!("game = '{game}'\nname = 'Ann'\nitems = [{{ use = 'coins', quantity = 400 }}]");
        let out = fracas_in(folder(&[("a.toml", &sheet)]).path(), &["sheet", "a.toml"], "").ok();
        let row = out.lines().find(|row| row.contains("Coins")).expect(&out);
        assert!(
            row.contains("Items") && row.ends_with("400 carried") && !row.contains(": ;"),
            "{out}"
        );
    }
}

#[test]
fn a_player_of_the_heroes_is_not_told_of_waves() {
    let out = fracas_in(".".as_ref(), &["play", "hold-the-camp", "--seed", "1"], "look\n").ok();
    assert!(out.contains("Gnoll") && !out.contains("Arrives in round"), "{out}");
}

#[test]
fn a_dungeon_that_is_probably_not_what_was_meant_gets_a_warning() {
    for (from, to, warning) in [
        (", unaware = true", "", "Rat is awake though out of sight"),
        ("[[5, 0], [5, 1]]", "[[5, 0]]", "Stair has 1 square to stand on, and needs 2"),
        (
            "signs =",
            "challenges = [{ name = 'Toll', virtue = 'power', takes = [{ item = 'Gem' }] }]\nsigns =",
            "nobody carries Gem",
        ),
    ] {
        let folder = folder(&[("a.toml", &VAULT.replace(from, to))]);
        let run = fracas_in(folder.path(), &["validate", "a.toml"], "");
        assert!(run.err.contains(warning), "{}", run.err);
    }
}

#[test]
fn a_waves_round_can_be_varied_but_a_dungeons_foes_are_not_replaced() {
    let wave = "game = 'pwc'\nheroes = [{}]\nfoes = [{ name = 'Rat', arrives = 2 }]";
    let folder = folder(&[("a.toml", VAULT), ("wave.toml", wave)]);
    let run = |line: &str| fracas_in(folder.path(), &Vec::from_iter(line.split(' ')), "");
    run("compare wave.toml --vary Rat.arrives=2..3 -n 100").ok();
    assert!(run("balance a.toml --suggest -n 100").refused().contains("rooms and keys"));
}
