//! `fracas rules` and `fracas bestiary`

use crate::fracas;

fn ids(words: &[&str]) -> Vec<String> {
    let found = fracas(&[&["rules", "--json"], words].concat()).json();
    let rules = found["rules"].as_array().unwrap();
    rules.iter().map(|rule| rule["id"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn an_id_shows_that_rule_alone_with_its_origin_and_switch() {
    let shown = fracas(&["rules", "pwc.momentum-chain"]).ok();
    assert!(shown.starts_with("Keeping momentum  pwc.momentum-chain"), "{shown}");
    assert!(shown.contains("\n  ruling  "), "{shown}");
    assert!(shown.contains("`rules.momentum-cap = 3` by default"), "{shown}");
    assert_eq!(ids(&["PWC.Momentum"]), ["pwc.momentum"]);
}

#[test]
fn a_mixed_rule_says_which_part_is_whose() {
    let rule = &fracas(&["rules", "acid.no-dots", "--json"]).json()["rules"][0];
    assert_eq!(rule["origin"], "core");
    assert_eq!(rule["provenance"], "core, in part ruling");
    assert_eq!(rule["parts"][1]["origin"], "ruling");
}

#[test]
fn words_find_the_rule_that_they_name_first() {
    assert_eq!(ids(&["momentum"])[..2], ["pwc.momentum", "pwc.momentum-chain"]);
    assert_eq!(ids(&["counter", "charge"])[0], "pwc.counter-charge");
    assert_eq!(ids(&["defence", "floor"])[0], "acid.defense-floor");
    assert_eq!(ids(&["mob-weapon-dice"])[0], "acid.mob-attack");
}

#[test]
fn the_list_credits_both_authors() {
    let list = fracas(&["rules"]).ok();
    for words in ["acid.carry-over", "powerwisdomcourage.com", "crumblingkeep.com", "unofficial"] {
        assert!(list.contains(words), "{words}");
    }
}

#[test]
fn words_that_find_nothing_are_refused() {
    assert!(fracas(&["rules", "spaceship"]).refused().contains("no rule matches `spaceship`"));
}

#[test]
fn the_manual_has_the_current_rulebook() {
    let page = include_str!("../../docs/rules.md").replace("\r\n", "\n");
    let current = fracas(&["rules", "--markdown"]).ok();
    assert!(page == current, "run `cargo run -- rules --markdown > docs/rules.md`");
}

#[test]
fn the_bestiary_is_searched_by_every_word() {
    let found = fracas(&["bestiary", "creatures", "MAMMOTH", "--json"]).json();
    assert_eq!(found["entries"].as_array().unwrap().len(), 1);
    assert_eq!(found["entries"][0]["id"], "wooly-walker");
    let examples = fracas(&["bestiary", "examples", "--game", "pwc"]).ok();
    assert!(examples.contains("bridge-ambush") && !examples.contains("mammoth-hunt"));
    assert!(fracas(&["bestiary", "spaceship"]).refused().contains("nothing matches"));
}

#[test]
fn everything_in_the_bestiary_has_a_summary() {
    for entry in fracas(&["bestiary", "--json"]).json()["entries"].as_array().unwrap() {
        assert_ne!(entry["summary"], "", "{entry}");
    }
}

#[test]
fn a_listing_shows_the_default_of_a_number_that_is_left_out() {
    assert!(fracas(&["bestiary", "thunderclap"]).ok().contains("uses: 1"));
}

#[test]
fn a_book_marks_what_is_its_authors_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let pack = "game = 'acid-age'\nname = 'Salt Flats'
        powers = [{ use = 'cleave', name = 'Cleave', cost = 9 }]
        creatures = [{ name = 'Salt Hag', origin = 'core', fierce = 2, traits = ['venom'] }]";
    std::fs::write(folder.path().join("mine.toml"), pack).unwrap();
    let run = |words: &str| crate::fracas_in(folder.path(), &Vec::from_iter(words.split(' ')), "");
    let read = || std::fs::read_to_string(folder.path().join("book.html")).unwrap();

    run("book acid-age --rule success=7").ok();
    let plain = read();
    assert!(plain.contains("Fracas is unofficial") && plain.contains("Tar Colossus"));
    assert!(!plain.contains("class=\"own\"") && !plain.contains("Flurry"));
    assert!(run("book acid-age").refused().contains("--force"));

    run("book mine.toml --rule health-base=6 --force").ok();
    let own = read();
    let hag = own.split("<article").find(|it| it.contains("<h3>Salt Hag")).unwrap();
    // Health is Fierce and the base.
    assert!(
        hag.contains("yours") && !hag.contains("core") && hag.contains("Health <b>8</b>"),
        "{hag}"
    );
    assert!(hag.contains("becomes Poisoned 2"), "{hag}");
    for marked in ["<h1>Salt Flats", "Health base is set to 6, in place of 4.", "is replaced: "] {
        assert!(own.contains(marked), "{marked}");
    }
}
