//! `fracas play`

use std::path::Path;

use crate::{Run, fracas, fracas_in};

const DUEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reference/pwc-duel.toml");

fn play(args: &[&str], input: &str) -> Run {
    fracas_in(Path::new("."), &[&["play"], args].concat(), input)
}

#[test]
fn options_are_numbered_with_their_odds() {
    // A d8 succeeds 5 times in 8, and Brute's d8 then fails 3 times in 8: 23%.
    let out = play(&[DUEL], "").ok();
    let row = out.lines().find(|line| line.contains("Attack Brute")).unwrap();
    assert!(row.trim_start().starts_with("1 ") && row.contains("23% to hurt"), "{out}");
}

#[test]
fn dice_rolled_by_hand_are_typed_as_faces_or_as_a_count() {
    // Tarn misses; Brute's attack is answered and misses; Tarn attacks again, with momentum.
    let input = "attack/1/courage\ndefend/power\n1\nattack/0/power\ndefend/power\n=0\n\
                 1 1\n1 1\n2 7\n=0\n";
    let out = play(&[DUEL, "--as", "all", "--by-hand"], input).ok();
    let line = "Tarn attacks Brute with Courage, momentum 1: d8 d8 → 2 7, one success";
    assert!(out.contains(line), "{out}");
    assert!(out.contains("Brute loses 1 heart, and has 2 left"), "{out}");
    assert!(out.contains("A die succeeds on 4 or more."), "{out}");
}

#[test]
fn real_dice_go_with_a_beast_to_the_side_that_tames_it() {
    let folder = tempfile::tempdir().unwrap();
    let taming = "game = 'acid-age'\nfirst = 'heroes'\ntactics = 'basic'
        heroes = [{ name = 'Senna', primal = 1, health = 99, powers = ['speech-of-the-beasts'] }]
        foes = [{ name = 'Toad', nature = 'beast', fierce = 1, morale = 10 }, { name = 'Gnoll', health = 99 }]";
    std::fs::write(folder.path().join("taming.toml"), taming).unwrap();
    let input = "power/0/1\n0\npower/0/1\n0\nattack/2\n0\n";
    let args = ["play", "taming.toml", "--by-hand", "--seed", "1"];
    let out = fracas_in(folder.path(), &args, input).ok();
    let (_, tamed) = out.split_once("Senna controls Toad").expect(&out);
    assert!(tamed.contains("Toad attacks Gnoll with Fierce: roll d10"), "{out}");
    assert!(tamed.contains("Toad attacks Gnoll with Fierce: d10 → 10, one success"), "{out}");
    assert_eq!(out.matches(": roll ").count(), 3, "the foes' dice are rolled for them\n{out}");
}

#[test]
fn bad_input_is_explained_and_asked_again() {
    let run = play(&[DUEL, "--by-hand"], "99\nnonsense\n1 1\n9\n1 2\nx\ngm hide Nobody\n3\n");
    assert_eq!(run.err.lines().count(), 6, "{}", run.err);
    assert!(run.err.contains("type a number from 1 to") && run.err.contains("nobody is called"));
    assert!(run.ok().contains("d8 → 3, no success"));
}

#[test]
fn undo_goes_back_to_the_players_own_turn_and_skip_skips_it() {
    let out = play(&[DUEL, "--seed", "1"], "skip\nundo\nundo\nhelp\n").ok();
    let (before, after) = out.split_once("Undone.").unwrap();
    assert!(before.contains("The GM skips Tarn") && before.contains("Brute attacks Tarn"), "{out}");
    assert!(after.contains("Tarn's turn") && after.contains("save FILE"), "{out}");
}

#[test]
fn a_hint_gives_each_options_chance_of_winning() {
    let out = play(&[DUEL], "hint\n").ok();
    let best = out.split_once("> hint\n").unwrap().1.lines().next().unwrap();
    let percent: f64 =
        best.split_whitespace().last().unwrap().trim_end_matches('%').parse().unwrap();
    // `basic` wins this duel 59.08% of the time, and perfect play can do no worse.
    assert!(percent >= 59.0 && out.contains("exact, if you play perfectly"), "{out}");
}

#[test]
fn a_saved_fight_resumes_as_it_would_have_gone_on() {
    let folder = tempfile::tempdir().unwrap();
    let run =
        |args: &[&str], input: &str| fracas_in(folder.path(), &[&["play"], args].concat(), input);
    let start = ["bridge-ambush", "--seed", "5"];
    let rest = "auto\n".repeat(12);
    let unbroken = run(&start, &format!("auto\nauto\nsave half\n{rest}")).ok();
    let resumed = run(&["half.json"], &rest).ok();
    let after =
        |out: &str, commands: usize| out.splitn(commands + 1, "> auto").last().unwrap().to_owned();
    assert_eq!(after(&resumed, 1), after(&unbroken, 3));
    assert!(run(&start, "save half\n").err.contains("half.json exists already"));

    std::fs::write(folder.path().join("newer.json"), r#"{"format": 3}"#).unwrap();
    assert!(run(&["newer.json"], "").refused().contains("format 3"));
    std::fs::write(folder.path().join("cut.json"), r#"{"format": 1, "ga"#).unwrap();
    assert!(run(&["cut.json"], "").refused().contains("not a whole saved fight"));
}

#[test]
fn every_example_plays_itself_to_an_end_the_same_way_twice() {
    for example in fracas_games::examples() {
        let args = ["play", example.name, "--auto", "--seed", "3", "--json"];
        let fight = fracas(&args).json();
        assert!(fight["ending"] == "heroes" || fight["ending"] == "foes", "{}", example.name);
        assert_eq!(fight, fracas(&args).json());
    }
}

#[test]
fn the_map_is_drawn_with_the_squares_to_choose_from() {
    let folder = tempfile::tempdir().unwrap();
    let file = "game = 'pwc'\nmap = '''\n..#.\n.~..\n'''\n\
                heroes = [{ name = 'Tarn', at = [0, 0], speed = 1 }]\n\
                foes = [{ name = 'Rat', at = [3, 1] }]";
    std::fs::write(folder.path().join("den.toml"), file).unwrap();
    let out = fracas_in(folder.path(), &["play", "den.toml"], "move/power\n3,0\n0,1\n");
    assert!(out.err.contains("3,0 is not one of the squares"), "{}", out.err);
    let out = out.ok();
    assert!(out.contains("   0  T  +  #  .\n   1  +  ~  .  r\n"), "{out}");
    assert!(out.contains("Tarn moves, to 0,1, using Power"), "{out}");
}

#[test]
fn completions_and_manual_pages_are_written() {
    assert!(fracas(&["completions", "bash"]).ok().contains("--by-hand"));
    let folder = tempfile::tempdir().unwrap();
    fracas_in(folder.path(), &["completions", "--man", "man"], "").ok();
    assert!(
        std::fs::read_to_string(folder.path().join("man/fracas-play.1")).unwrap().contains(".TH")
    );
}

#[test]
fn the_log_tells_what_a_gms_change_came_to() {
    let input =
        "gm set Brute hearts 60\ngm place Tarn 3,4\ngm place Tarn 0,0\ngm rule damage once\n";
    let out = play(&["bridge-ambush", "--seed", "1"], input).ok();
    // A Brute has four hearts, and Dorg stands at 3,4.
    for told in ["hearts to 4", "Tarn as near as can be to 3,4", "Tarn at 0,0", "damage to once"] {
        assert!(out.contains(told), "{told} in {out}");
    }
    let out = play(&["hold-the-pass"], "gm set Needleteeth figures 7\n").ok();
    assert!(out.contains("7/30 figures"), "{out}");
}

#[test]
fn a_fight_that_never_ends_is_a_stalemate_by_the_rules_and_not_by_the_gm() {
    let stalemate = DUEL.replace("pwc-duel", "acid-stalemate");
    let fight = play(&[&stalemate, "--auto", "--json"], "").json();
    let log = fight["log"].as_array().unwrap();
    assert_eq!(fight["ending"], "stalemate");
    assert_eq!(log[log.len() - 2]["rule"], "ending");
    assert!(log.iter().all(|line| line["kind"] != "gm"));
}

#[test]
fn an_attack_on_a_mob_says_how_many_it_fells() {
    // Five dice succeed 2 times in 5 each, and every success fells a figure.
    let folder = tempfile::tempdir().unwrap();
    let file = "game = 'acid-age'\nfirst = 'heroes'\n\
                heroes = [{ name = 'Spears', mob = 5, fierce = 1 }]\n\
                foes = [{ name = 'Rats', mob = 9, health = 1, defense = 10 }]";
    std::fs::write(folder.path().join("rats.toml"), file).unwrap();
    let out = fracas_in(folder.path(), &["play", "rats.toml"], "").ok();
    assert!(out.contains("Spears' turn") && out.contains("fells 2.0 on average"), "{out}");
}

#[test]
fn a_save_says_how_to_resume_it_and_only_play_opens_it() {
    let folder = tempfile::tempdir().unwrap();
    let out = fracas_in(folder.path(), &["play", DUEL, "--as", "foes"], "save my duel\n").ok();
    assert!(out.contains("`fracas play \"my duel.json\" --as foes` resumes it"), "{out}");
    let err = fracas_in(folder.path(), &["sim", "my duel.json"], "").refused();
    assert!(err.contains("`fracas play` opens a saved fight"), "{err}");
}

#[test]
fn an_area_is_shown_before_it_is_used_and_the_gm_gives_conditions() {
    let folder = tempfile::tempdir().unwrap();
    let fight = "game = 'pwc'\nmap = '.......'
        heroes = [{ name = 'Tarn', items = ['blast-bomb'], at = [0, 0] }]
        foes = [{ name = 'Old Brute', hearts = 9, at = [5, 0] }]";
    std::fs::write(folder.path().join("a.toml"), fight).unwrap();
    let play = |input: &str| fracas_in(folder.path(), &["play", "a.toml", "--seed", "1"], input);
    let aimed = play("use-item/0/power\n1,0\n").ok();
    assert!(aimed.contains("at 1,0. Catches Tarn") && aimed.contains("T  *  *  ."), "{aimed}");
    assert!(!aimed.contains("aims at"), "{aimed}");
    assert!(play("use-item/0/power\n1,0\n\n").ok().contains("Tarn aims at 1,0"));

    let run =
        play("gm condition old brute poisoned 3\ngm condition tarn very wet\ngm condition tarn\n");
    assert!(run.err.contains("then a condition"), "{}", run.err);
    assert!(run.out.contains("Poisoned 3") && run.out.contains("Very wet"), "{}", run.out);
}

/// Plays an encounter of Power Wisdom Courage in which nobody is surprised.
fn play_written(keys: &str, input: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = format!("game = 'pwc'\nsurprised = 'nobody'\n{keys}");
    std::fs::write(folder.path().join("it.toml"), file).unwrap();
    let run = fracas_in(folder.path(), &["play", "it.toml", "--as", "all", "--seed", "1"], input);
    let written = std::fs::read_dir(folder.path()).unwrap().count();
    assert_eq!(written, 1, "nothing was to be saved");
    run.out + &run.err
}

#[test]
fn smart_tactics_fight_for_whichever_side_the_gm_puts_them_on() {
    let keys = "map = '........'\nheroes = [{ name = 'Hero' }]\n\
                foes = [{ name = 'Turncoat', hearts = 4 }, { name = 'Boss', hearts = 6 }]";
    let input = format!("gm set Turncoat side heroes\ngm remove Hero\n{}", "auto\n".repeat(12));
    let out = play_written(keys, &input);
    assert!(
        out.contains("Turncoat attacks Boss") && out.contains("Boss attacks Turncoat"),
        "{out}"
    );
}

#[test]
fn a_renamed_summoner_keeps_its_capital_and_its_servants() {
    let keys = "foes = [{ name = 'Boss', hearts = 9 }]\n[[heroes]]\nname = 'Silas'\n\
                traits = [{ name = 'Call', effects = [{ when = 'turn-end', summon = { name = 'Imp' } }] }]";
    let out = play_written(keys, &format!("gm sheet Silas name Old Tarn\n{}", "auto\n".repeat(8)));
    assert!(out.contains("Old Tarn's Imp"), "{out}");
}

#[test]
fn what_would_do_nothing_is_refused_and_not_logged() {
    let keys = "heroes = [{ name = 'Hero' }]\nfoes = [{ name = 'Boss' }]";
    let out = play_written(keys, "gm sheet Boss room 1\ngm sheet Boss name\nsave --force\n");
    assert!(out.contains("not a fighter's keys") && !out.contains("The GM changes"), "{out}");
    assert!(out.contains("give it a name") && out.contains("give the new name"), "{out}");
}
