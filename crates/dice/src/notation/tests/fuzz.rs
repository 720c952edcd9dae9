//! No text may make the parser, the roller or the odds panic or hang, or get a mend that fails.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::seeded;
use crate::{Budget, DiceError, Expression, Roller};

const PIECES: &[&str] = &[
    "d",
    "D",
    "%",
    "f",
    "k",
    "kh",
    "kl",
    "dl",
    "dh",
    "r",
    "ro",
    "rr",
    "!",
    "x",
    "cs",
    ">=",
    "<=",
    "=",
    ">",
    "<",
    "≥",
    "(",
    ")",
    "+",
    "-",
    "*",
    "/",
    "×",
    " ",
    "\n",
    "\u{a0}",
    "\u{1b}",
    "é",
    "{",
    "}",
    ",",
    "[",
    "]",
    "[[",
    "]]",
    "#",
    "/r ",
    "!r",
    " to hit",
    " adv",
    "İ",
    "@",
    "\u{202e}",
    "0",
    "1",
    "2",
    "6",
    "10",
    "9007199254740991",
    "99999999999999999999",
];

const SOUND: &[&str] = &[
    "4d6kh3 + 2",
    "(3d10>=7)d10<=7",
    "3d6ro1!dl1cs>=5",
    "-(d4*d%)/(2d(d3))",
    "(4dFrr-1)>=0",
    "/r 2d6[fire] + 1d4 [cold] # burn",
    "[[1d20+5]] to hit",
    "[[/r d8[a]]]{b}",
    "{2d6+1, d12, 7}kl2>=3",
    "{2d4+d6}kh2",
    "5d6!dl1dh1 damage",
];

fn check(text: &str) {
    let sound_error = |error: DiceError| {
        assert!(text.get(error.span.clone()).is_some(), "{text:?}: {error:?}");
        for mend in &error.mends {
            assert!(Expression::parse(&mend.expression).is_ok(), "{text:?}: {mend:?}");
        }
        let shown = error.mends.iter().flat_map(|mend| [&mend.expression, &mend.meaning]);
        assert!(!shown.chain([&error.message]).any(|words| words.contains(char::is_control)));
    };
    let Ok(expression) = Expression::parse(text).map_err(sound_error) else { return };
    let roll = expression.roll(&mut Roller::new(0, 0)).map_err(sound_error);
    if let Ok(roll) = &roll {
        assert!(!roll.to_string().contains(|it: char| it.is_control() || it == '\u{202e}'));
        let again = super::parse(&roll.expression).roll(&mut Roller::new(0, 0));
        assert_eq!(again.map(|it| it.total), Ok(roll.total), "{text:?} is shown as another roll");
    }
    if let Ok(odds) = expression.odds(Budget::times(0.001)).map_err(sound_error) {
        let total = roll.expect("what has odds can be rolled").total;
        assert!(odds.outcomes.iter().any(|outcome| outcome.value == total), "{text:?}");
        let all: f64 = odds.outcomes.iter().map(|outcome| outcome.probability).sum();
        assert!((all - 1.0).abs() < 1e-9, "{text:?}");
    }
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn any_characters(text in prop::collection::vec(any::<char>(), 0..12)) {
        check(&String::from_iter(text));
    }

    #[test]
    fn any_pieces_of_notation(pieces in prop::collection::vec(select(PIECES), 0..8)) {
        check(&pieces.concat());
    }

    #[test]
    fn mutated_expressions(
        sound in select(SOUND),
        edits in prop::collection::vec((any::<Index>(), 0..3_usize, select(PIECES)), 1..3),
    ) {
        let mut text: Vec<char> = sound.chars().collect();
        for (place, cut, piece) in edits {
            let start = place.index(text.len() + 1);
            text.splice(start..text.len().min(start + cut), piece.chars());
        }
        check(&String::from_iter(text));
    }
}
