//! Notation against worked examples, brute force and random input.

mod brute_force;
mod fuzz;
mod pasted;
mod refusals;

use crate::testing::assert_fits;
use crate::{Budget, Expression, Odds, Roll, Roller};

fn parse(text: &str) -> Expression {
    Expression::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn odds(text: &str) -> Odds {
    parse(text).odds(Budget::default()).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn by_hand(text: &str, faces: &[i64]) -> Roll {
    parse(text).by_hand(faces).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..<_>::default() }
}

#[test]
fn every_form_totals_as_worked_by_hand() {
    let cases: &[(&str, &[i64], i64)] = &[
        ("0d6", &[], 0),
        ("d%", &[100], 100),
        ("d%", &[0], 100),
        ("d10! + 2d10>=7", &[0, 3, 0, 6], 14),
        ("4dF", &[-1, 0, 1, -1], -1),
        (" 2 D 6 K H + 1", &[2, 5], 6),
        ("2 + 3 * 4 - (1 - 2)", &[], 15),
        ("10 - 3 - 2", &[], 5),
        ("7/2", &[], 3),
        ("-7/2", &[], -4),
        ("7/-2", &[], -4),
        ("-7/-2", &[], 3),
        ("--d4 × 2 − 1", &[3], 5),
        ("(1d4)d6", &[2, 6, 5], 11),
        ("d(2d4)", &[4, 4, 8], 8),
        ("4d6k3", &[3, 1, 6, 4], 13),
        ("2d20kl", &[17, 4], 4),
        ("4d6dl", &[3, 1, 6, 4], 13),
        ("4d6dh2", &[3, 1, 6, 4], 4),
        ("2d6kh5", &[3, 1], 4),
        ("2d6dl5", &[3, 1], 0),
        ("3d10>=7", &[6, 7, 10], 2),
        ("3d10cs<=7", &[6, 7, 10], 2),
        ("3d10=7+1", &[6, 7, 10], 2),
        ("2dF=-1", &[-1, 1], 1),
        ("(3d10>=7)d10<=7", &[7, 2, 9, 7, 8], 1),
        ("(d20+5)>=15", &[10], 1),
        ("2d6x", &[6, 2, 6, 1], 15),
        ("2d6!kh2", &[6, 2, 5], 11),
        ("2d6!>=5", &[6, 2, 5], 2),
        ("2d6ro1", &[1, 3, 1], 4),
        ("2d6rr1", &[1, 3, 1, 2], 5),
        ("2d6ro<=2", &[2, 3, 6], 9),
        ("4d6kh3kl2", &[3, 1, 6, 4], 7),
        ("4d6kl2kh3", &[3, 1, 6, 4], 4),
        ("5d10dl1dh1", &[9, 1, 10, 4, 4], 17),
        ("3d6!dl1dh1>=4", &[6, 1, 3, 5], 1),
        ("{1d8,1d6}kh1", &[3, 5], 5),
        ("{2d6+1, 1d12, 7}kl2", &[4, 4, 2], 9),
        ("{2d6, d4, 3}", &[4, 4, 2], 13),
        ("{2d6, d12, 7}>=7", &[4, 4, 2], 2),
        ("{d6, d6, d6}dh1cs>=4", &[6, 4, 2], 1),
        ("{{d4, d6}kl, -d8}kh * 2", &[3, 2, 8], 4),
        ("{4d6}kh3", &[3, 1, 6, 4], 13),
        ("{2d6 + 2d8ro1}kh3", &[2, 6, 1, 5, 8], 19),
        ("{2d20kh1 + 5}>=15", &[3, 10], 1),
    ];
    for &(text, faces, total) in cases {
        assert_eq!(by_hand(text, faces).total, total, "{text}");
    }
}

#[test]
fn a_roll_tells_what_became_of_each_die() {
    assert_eq!(
        by_hand("3d6ro1!dl1>=5  + 0d4", &[1, 6, 2, 5, 3]).to_string(),
        "3d6ro1!dl1>=5 → (1r) 6!* (2) 5* 3; 0d4 → no dice; 3d6ro1!dl1>=5 + 0d4 = 2"
    );
}

#[test]
fn a_count_straight_after_an_explosion_says_how_it_is_read() {
    for text in ["3d6!>=5", "3d6x>=5"] {
        assert_eq!(by_hand(text, &[5, 6, 1, 5]).total, 3, "the five does not explode");
        let reading = parse(&format!("1 + {text}")).reading().unwrap().to_owned();
        assert!(
            reading.starts_with(&format!("{text} explodes only on the top face, and then counts"))
        );
    }
    for plain in ["3d6!cs>=5", "3d6!kh2>=5", "3d6>=5", "(3d6!)>=5"] {
        assert_eq!(parse(plain).reading(), None, "{plain}");
    }
}

#[test]
fn a_huge_roll_lists_only_its_first_dice() {
    let roll = parse("600d1 + 999400d1").roll(&mut Roller::new(0, 0)).unwrap();
    let listed: Vec<_> = roll.terms.iter().map(|term| (term.dice.len(), term.unlisted)).collect();
    assert_eq!((roll.total, listed), (1_000_000, vec![(600, 0), (400, 999_000)]));
}

#[test]
fn rolls_agree_with_odds() {
    let mut roller = Roller::new(1, 0);
    for text in
        ["3d6", "4dF", "d%/7", "4d6rr1dl", "3d4!kh2", "2d6ro<=2!", "(9d10>=7)d10<=7", "d(d6)"]
    {
        let (expression, outcomes) = (parse(text), odds(text).outcomes);
        let weights: Vec<_> = outcomes.iter().map(|outcome| outcome.probability).collect();
        assert_fits(&weights, 20_000, || {
            let total = expression.roll(&mut roller).unwrap().total;
            outcomes.binary_search_by_key(&total, |outcome| outcome.value).unwrap() as u32
        });
    }
}

#[test]
fn summaries_match_closed_forms() {
    let two = odds("2d6");
    assert_eq!((two.mean, two.median), (7.0, 7));
    let eight = &two.outcomes[6];
    assert_eq!((eight.value, eight.at_least, eight.at_most), (8, 15.0 / 36.0, 26.0 / 36.0));
    assert_eq!(odds("d6").median, 3);
    assert_eq!(odds("4d6kh3").mean_fraction.unwrap().to_string(), "15869/1296");
    assert_eq!(odds("-d2").mean, -1.5);
    assert_eq!(odds("4dF").mean_fraction.unwrap().to_string(), "0/1");

    let variances = [
        ("100d6", 350.0, 3500.0 / 12.0),
        ("1000d10>=7", 400.0, 240.0),
        ("20d20 - 30d12", 15.0, (20.0 * 399.0 + 30.0 * 143.0) / 12.0),
        ("2d10000", 10001.0, (1e8 - 1.0) / 6.0),
        ("(40d10>=7)d10<=7", 11.2, 11.2 * 0.72),
        ("d3 + 9000000000000000", 9_000_000_000_000_002.0, 2.0 / 3.0),
    ];
    for (text, mean, variance) in variances {
        let odds = odds(text);
        assert_eq!(odds.mean, mean, "{text}");
        assert!((odds.spread.powi(2) / variance - 1.0).abs() < 1e-12, "{text}");
    }
}

#[test]
fn the_kept_and_the_dropped_make_up_the_whole() {
    assert!((odds("50d10kh10").mean + odds("50d10dh10").mean - 275.0).abs() < 1e-10);
}

#[test]
fn groups_and_chains_match_closed_forms() {
    // Dropping as many from each end leaves the mean of a die as it was.
    assert_eq!(odds("30d10dl5dh5").mean, 110.0);
    assert_eq!(odds("{20d6 + 10d6}kh7").outcomes, odds("30d6kh7").outcomes);
    // The least of these is 2 or more only if each is: 1/2 × 2/3 × … × 39/40.
    let members: Vec<_> = (2..=40).map(|sides| format!("d{sides}")).collect();
    let least = odds(&format!("{{{}}}kl1", members.join(",")));
    assert_eq!(least.outcomes[1].fraction.to_string(), "1/40");
}

#[test]
fn a_dropped_total_drops_its_dice() {
    let roll = by_hand("{2d6+1, d12, d4}kh1", &[2, 3, 6, 4]);
    assert_eq!(roll.to_string(), "2d6 → 2 3; d12 → (6); d4 → (4); {2d6+1, d12, d4}kh1 = 6");
    assert_eq!(roll.terms.iter().map(|term| term.value).collect::<Vec<_>>(), [5, 0, 0]);
    assert_eq!(by_hand("4d6dl1dh1", &[3, 3, 3, 3]).terms[0].to_string(), "4d6dl1dh1 → 3 3 (3) (3)");
}

#[test]
fn explosions_say_what_lies_past_their_depth() {
    let exploding = odds("d6!");
    let unexplored = exploding.unexplored.unwrap();
    assert_eq!(unexplored.fraction.to_string(), format!("1/{}", 6_u64.pow(16)));
    assert_eq!((unexplored.depth, exploding.mean_fraction), (15, None));
    assert!((exploding.mean - 4.2).abs() < 1e-9);
    assert!(odds("50d2!").unexplored.unwrap().probability < 1e-12);
    assert_eq!(odds("d6rr6!").unexplored, None);
}
