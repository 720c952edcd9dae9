//! Holds the odds to a count of every way that the dice can fall.

use std::collections::BTreeMap;

use dashu_ratio::RBig;
use proptest::prelude::*;

use super::{odds, parse, seeded};
use crate::{Budget, DiceErrorKind, Expression};

/// Types in every sequence of faces, and gives the chance of each total. Sequences are not
/// followed once they are rarer than one in `rarest`. There is no answer if one of them cannot be rolled.
fn every_roll(expression: &Expression, rarest: u64) -> Option<BTreeMap<i64, RBig>> {
    let mut totals = BTreeMap::<i64, RBig>::new();
    let mut open = vec![(Vec::new(), 1_u64)];
    while let Some((typed, all)) = open.pop() {
        let (mut faces, mut next) = (typed.iter(), None);
        let roll = expression.roll_with(|possible, dice| {
            faces.next().copied().ok_or_else(|| {
                next = Some(possible.clone());
                DiceErrorKind::Faces.at(&dice.span, "")
            })
        });
        match next {
            None => *totals.entry(roll.ok()?.total).or_default() += RBig::ONE / RBig::from(all),
            Some(faces) if all < rarest => {
                let all = all * faces.clone().count() as u64;
                open.extend(faces.map(|face| ([&typed[..], &[face]].concat(), all)));
            }
            Some(_) => {}
        }
    }
    Some(totals)
}

#[track_caller]
fn assert_exact(text: &str) {
    let expression = parse(text);
    let expected = every_roll(&expression, u64::MAX).map(|totals| {
        let text = |chance: RBig| format!("{}/{}", chance.numerator(), chance.denominator());
        totals.into_iter().map(|(value, chance)| (value, text(chance))).collect::<Vec<_>>()
    });
    let found = expression.odds(Budget::default()).ok().map(|odds| {
        odds.outcomes.iter().map(|each| (each.value, each.fraction.to_string())).collect()
    });
    assert_eq!(found, expected, "{text}");
}

const KEEP: &str = "((kh|kl|dh|dl)[0-4]?){0,3}";
const COUNT: &str = "((>=|<=|=)[0-4])?";

fn matching(pattern: &str) -> impl Strategy<Value = String> + use<> {
    proptest::string::string_regex(pattern).unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn modifiers_are_exact(
        text in matching(&format!("([0-4]d[1-5f]|[1-3]d[2-3f]ro(>=|<=|=)?[0-3]){KEEP}{COUNT}"))
    ) {
        assert_exact(&text);
    }

    #[test]
    fn groups_of_totals_are_exact(
        members in prop::collection::vec(matching("-?([0-4]|d[2-4f]|2d2|d3\\*2|\\{d2,d3\\}kl)"), 2..5),
        choice in matching(&format!("{KEEP}{COUNT}")),
    ) {
        assert_exact(&format!("{{{}}}{choice}", members.join(",")));
    }

    #[test]
    fn groups_of_dice_are_exact(
        terms in prop::collection::vec(matching("[0-2]d[1-3f]|d3ro1"), 1..4),
        choice in matching(&format!("((kh|kl|dh|dl)[0-4]){{1,2}}{COUNT}")),
    ) {
        assert_exact(&format!("{{{}}}{choice}", terms.join("+")));
    }

    #[test]
    fn arithmetic_is_exact(
        terms in proptest::array::uniform3(matching("-?([0-5]|d[1-4f]|2d[23](kh|>=2)?|\\(d2\\)d2)")),
        operators in proptest::array::uniform2("[-+*/]"),
        around in "|>=2|=0",
    ) {
        let ([a, b, c], [first, second]) = (terms, operators);
        assert_exact(&format!("({a} {first} {b}){around} {second} {c}"));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Brute force cannot finish these, but what it has counted, and what it has not, bound them.
    #[test]
    fn endless_rolls_are_within_the_bounds_of_brute_force(
        text in matching(&format!("([1-2]d(3!|4!|f!|4rr[1-4]|5rr2!|3ro[13]!)|\\{{d3!,d4!?,2\\}}){KEEP}{COUNT}"))
    ) {
        let mut counted = every_roll(&parse(&text), 20_000).unwrap();
        let uncounted = 1.0 - counted.values().map(|chance| chance.to_f64_fast()).sum::<f64>();
        prop_assert!(uncounted < 0.05);
        for outcome in odds(&text).outcomes {
            let least = counted.remove(&outcome.value).unwrap_or_default().to_f64_fast();
            let bounds = least - 1e-11..=least + uncounted + 1e-11;
            prop_assert!(bounds.contains(&outcome.probability), "{outcome:?}");
        }
        prop_assert!(counted.is_empty());
    }
}

#[test]
fn rolled_counts_and_sizes_are_exact() {
    for text in ["(d3)d(d4)", "(3d3>=2)d4<=3", "(d4-1)d3kh2", "(d3-2)d6", "d(d3-1)", "(d2)d(d3)ro1"]
    {
        assert_exact(text);
    }
}

#[test]
fn middle_ranks_are_exact() {
    for text in ["5d4dl1dh1", "5d4kh3kl2", "5d4kl4dl2<=2", "4d3ro1dhdl=2", "(d4)d4dl1dh1"] {
        assert_exact(text);
    }
}

#[test]
fn long_sums_and_differences_are_exact() {
    for text in ["d12+2d6", "d20-2d8kh", "2*d10-3*d9", "d10ro1-d11ro11+d9"] {
        assert_exact(text);
    }
}
