//! `fracas roll` and `fracas odds`.

use std::collections::HashSet;

use serde_json::json;

use crate::fracas;

#[test]
fn faces_rolled_by_hand_are_totalled_and_shown() {
    let args = ["roll", "4d6kh3", "+", "2", "--faces", "3,5,1,6"];
    assert_eq!(fracas(&args).ok(), "4d6kh3 → 3 5 (1) 6\n4d6kh3 + 2 = 16\n");
    let fudge = fracas(&["roll", "-2dF", "--faces", "-1, -1", "--json"]).json();
    assert_eq!(fudge["total"], 2);
    assert_eq!(
        fudge["terms"][0]["dice"][0],
        json!({"face": -1, "kept": true, "rerolled": false, "exploded": false})
    );
    assert!(fracas(&["roll", "d6", "--faces", "7"]).refused().contains("1 to 6, not 7"));
}

#[test]
fn an_unseeded_roll_shows_a_seed_that_repeats_it() {
    let first = fracas(&["roll", "20d100"]).ok();
    let seed = first.lines().next().unwrap().strip_prefix("Seed ").unwrap();
    assert_eq!(fracas(&["roll", "20d100", "--seed", seed]).ok(), first);
}

#[test]
fn a_hundred_unseeded_rolls_in_quick_succession_all_differ() {
    let roll = |_| fracas(&["roll", "4d1000000", "--json"]).json()["terms"].to_string();
    assert_eq!((0..100).map(roll).collect::<HashSet<_>>().len(), 100);
}

#[test]
fn zero_dice_total_zero() {
    assert_eq!(fracas(&["roll", "0d6", "--json"]).json()["total"], 0);
    assert_eq!(fracas(&["odds", "0d6", "--json"]).json()["outcomes"][0]["fraction"], "1/1");
}

#[test]
fn both_commands_refuse_what_cannot_be_rolled() {
    let cases = [
        ("3d10cs", "threshold"),
        ("9999999d999999999", "limit"),
        ("99999999999999999999d20", "limit"),
        ("d1!", "never stop"),
        ("d1rr1", "never stop"),
        ("1/0", "zero"),
    ];
    for (dice, words) in cases {
        for command in ["roll", "odds"] {
            assert!(fracas(&[command, dice]).refused().contains(words), "{command} {dice}");
        }
    }
}

#[test]
fn an_ambiguous_spelling_is_underlined_and_each_reading_offered() {
    let expected = "\
error: dice rollers disagree on whether r rerolls more than once

  2d6r1
     ^
  try  2d6ro1  rerolls once, as Foundry reads it
  try  2d6rr1  rerolls until it stops, as Roll20 reads it
";
    assert_eq!(fracas(&["roll", "2d6r1"]).refused(), expected);
    assert!(!fracas(&["roll", "2d6r1\u{1b}[2J\r"]).refused().contains(['\u{1b}', '\r']));
}

#[test]
fn a_roll_that_others_read_differently_says_how_it_was_read() {
    for command in ["roll", "odds"] {
        let note = fracas(&[command, "3d6!>=5", "--json"]).err;
        assert!(note.starts_with("note: 3d6!>=5 explodes only on the top face"), "{note}");
        assert_eq!(fracas(&[command, "3d6!cs>=5"]).err, "");
    }
}

#[test]
fn odds_have_the_fixed_json_fields() {
    let odds = fracas(&["odds", "2d2", "--json"]).json();
    assert_eq!(odds["mean"], 3.0);
    assert_eq!(
        odds["outcomes"][1],
        json!({"value": 3, "probability": 0.5, "fraction": "1/2", "at_least": 0.75, "at_most": 0.75})
    );
    let several = fracas(&["odds", "d6", "+", "1", "d8", "-", "1", "--json"]).json();
    assert_eq!([&several[0]["mean"], &several[1]["mean"]], [4.5, 3.5]);
}

#[test]
fn odds_are_drawn_as_a_table() {
    let expected = "\
2d2  mean 3.00, spread 0.71, median 3

Total   Chance At least  At most                            Exactly
    2   25.00%     100%   25.00%  ████████████              1/4
    3   50.00%   75.00%   75.00%  ████████████████████████  1/2
    4   25.00%   25.00%     100%  ████████████              1/4
";
    assert_eq!(fracas(&["odds", "2d2"]).ok(), expected);
}

#[test]
fn several_rolls_stand_side_by_side() {
    let expected = "\
d2   mean 1.50 (3/2), spread 0.50, median 1
2d1  mean 2.00, spread 0.00, median 2

        d2                                   2d1
Total   Chance At least  At most             Chance At least  At most
    1   50.00%     100%   50.00%  ████            ·     100%        ·
    2   50.00%   50.00%     100%  ████         100%     100%     100%  ████████
";
    assert_eq!(fracas(&["odds", "d2", "2d1"]).ok(), expected);
}

#[test]
fn long_tables_are_folded_unless_all_is_asked_for() {
    let folded = fracas(&["odds", "d1000"]).ok();
    assert!(folded.lines().count() < 50 && folded.contains("26 to 50    2.50%   97.50%    5.00%"));
    assert_eq!(fracas(&["odds", "d1000", "--all"]).ok().lines().count(), 1003);
    assert!(fracas(&["odds", "70d2", "--fractions"]).ok().contains(&format!("1/{}", 1_u128 << 70)));
}

#[test]
fn csv_keeps_an_expression_from_becoming_a_formula() {
    let expected = "\
expression,value,probability,numerator,denominator,at_least,at_most
'-d2,-2,0.5,1,2,1.0,0.5
'-d2,-1,0.5,1,2,0.5,1.0
";
    assert_eq!(fracas(&["odds", "-d2", "--csv"]).ok(), expected);
}

#[test]
fn exploding_odds_say_what_lies_past_their_depth() {
    let note = "depth of 15 explosions. A probability of 3.5e-13 lies past that.";
    assert!(fracas(&["odds", "d6!"]).ok().contains(note));
    assert!(fracas(&["odds", "d6!", "--csv"]).err.contains(note));
}

#[test]
fn odds_past_the_budget_point_to_the_flag_and_to_sampling() {
    let error = fracas(&["odds", "1000000d6"]).refused();
    assert!(error.contains("--budget") && error.contains("fracas roll"));
}
