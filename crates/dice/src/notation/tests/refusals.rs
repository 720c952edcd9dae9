use super::parse;
use crate::DiceErrorKind::{self, Faces, Impossible, Limit, Notation};
use crate::{Budget, DiceError, Expression, Roller};

/// The error that both rolling and odds give.
pub(super) fn refusal(text: &str) -> DiceError {
    let expression = Expression::parse(text);
    let rolling = expression.clone().and_then(|parsed| parsed.roll(&mut Roller::new(0, 0)));
    let weighing = expression.and_then(|parsed| parsed.odds(Budget::default()));
    let error = rolling.expect_err(text);
    assert_eq!(weighing.expect_err(text), error);
    error
}

#[test]
fn mistakes_are_pointed_at_and_mended() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("3d10>7 + 1", ">7", &["3d10>=7 + 1", "3d10>=8 + 1", "(3d10)>=8 + 1"]),
        ("3d10cs<7", "<7", &["3d10cs<=7", "3d10cs<=6"]),
        ("2d6r1", "r", &["2d6ro1", "2d6rr1"]),
        ("2d8r<2", "r", &["2d8ro<=2", "2d8ro<=1", "2d8rr<=2", "2d8rr<=1"]),
        ("8d6r", "r", &["8d6ro1", "8d6rr1"]),
        ("d1x2", "x2", &["d1*2"]),
        ("3d10cs", "", &["3d10cs>=7"]),
        ("3d10cs7", "7", &["3d10cs>=7", "3d10cs=7"]),
        ("3d10>=", "", &["3d10>=7"]),
        ("2d6ro", "", &["2d6ro1"]),
        ("4d6d1", "d", &["4d6dl1", "(4d6)d1"]),
        ("2d6x10", "x10", &["2d6!", "2d6*10"]),
        ("3d6!!", "!", &["3d6!"]),
        ("4d6kh3ro1", "kh3ro1", &["4d6ro1kh3"]),
        ("2d6 3", "3", &["2d6 + 3", "2d6 * 3"]),
        ("d20+5>=15", ">", &["(d20+5)>=15"]),
        ("((d6+1", "(", &["((d6+1))"]),
        ("d6)", ")", &["d6"]),
        ("3d", "", &["3d6"]),
        ("2x3", "x", &["2*3"]),
        ("2d6 d4", "d", &["2d6 + d4", "2d6 dl4", "(2d6) d4"]),
        ("{d6,d8", "{", &["{d6,d8}"]),
        ("{d6,d8}d1", "d", &["{d6,d8}dl1", "({d6,d8})d1"]),
        ("{d6,d8}>4", ">4", &["{d6,d8}>=4", "{d6,d8}>=5"]),
        ("{3d6}>=4", "{3d6}>=4", &["(3d6)>=4", "3d6>=4"]),
        ("{2d20+5}kh1", "{2d20+5}kh1", &["(2d20kh1+5)", "{2d20,5}kh1"]),
        ("(d8,d6)kh1", ",", &["{d8,d6}kh1"]),
        ("{d6,}", "}", &[]),
        ("1.5", ".", &[]),
        ("d6+é", "é", &[]),
        ("", "", &[]),
    ];
    for &(text, culprit, mends) in cases {
        let error = refusal(text);
        assert_eq!((error.kind, &text[error.span]), (Notation, culprit), "{text}");
        let offered: Vec<_> = error.mends.iter().map(|mend| &mend.expression).collect();
        assert_eq!(offered, mends, "{text}");
        mends.iter().for_each(|mend| drop(parse(mend)));
    }
    assert!(refusal("3d10cs").message.contains("threshold"));
}

#[test]
fn a_mend_says_what_it_does_and_puts_no_comparison_down_to_another_roller() {
    let meanings = |text| refusal(text).mends.into_iter().map(|it| it.meaning).collect::<Vec<_>>();
    let counts = ["counts dice that show 5 or more", "counts dice that show 6 or more"];
    assert_eq!(meanings("3d6cs>5"), counts);
    for text in ["3d6>5", "3d6!>5"] {
        assert_eq!(meanings(text), [counts[0], counts[1], "is 1 if the total is 6 or more"]);
    }
    assert_eq!(
        meanings("8d6r")[0],
        "rerolls once, as Foundry reads it; takes 1 as the face to reroll"
    );
}

#[test]
fn an_expression_full_of_faults_gets_a_few_mends_or_none() {
    assert_eq!(refusal("d6>1 + d6>1 + d6>1").mends.len(), 6);
    assert_eq!(refusal(&["d6>1"; 500].join("+")).mends, []);
}

#[test]
fn limits_and_impossible_rolls_are_named() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    let long = |terms| "1+".repeat(terms) + "10";
    let cases = [
        ("9999999d999999999", Limit, "1,000,000 dice"),
        ("99999999999999999999d20", Limit, "1,000,000 dice"),
        ("1000001d6", Limit, "1,000,000 dice"),
        ("500000d6 + 500001d6", Limit, "1,000,000 dice"),
        ("(1001*1000)d6", Limit, "1,000,000 dice"),
        ("d1000001", Limit, "1,000,000 sides"),
        ("d99999999999999999999", Limit, "1,000,000 sides"),
        ("d(1001*1000)", Limit, "1,000,000 sides"),
        ("9007199254740992", Limit, "9,007,199,254,740,991"),
        ("4294967296*4294967296", Limit, "9,007,199,254,740,991"),
        ("d6>=99999999999999999999", Limit, "9,007,199,254,740,991"),
        (&nested(65), Limit, "64 deep"),
        (&long(2048), Limit, "4 KB"),
        ("{500000d6, 500001d6}kh1", Limit, "1,000,000 dice"),
        ("{9007199254740991, 1, 0}kh2", Limit, "9,007,199,254,740,991"),
        (&"{".repeat(65), Limit, "64 deep"),
        (&"[[".repeat(65), Limit, "64 deep"),
        (&format!("99d6{}", "dl".repeat(17)), Limit, "16 keeps"),
        (&format!("d6[{}]", "é".repeat(61)), Limit, "60 characters"),
        (&format!("d6 # {}", "é".repeat(201)), Limit, "200 characters"),
        ("{d6, 1/0}kh1", Impossible, "zero"),
        ("d1!", Impossible, "never stop"),
        ("d2rr1!", Impossible, "never stop"),
        ("d1rr1", Impossible, "never stop"),
        ("dFrr<=1", Impossible, "never stop"),
        ("d(2-1)!", Impossible, "never stop"),
        ("1/0", Impossible, "zero"),
        ("d0", Impossible, "one side"),
        ("(0-1)d6", Impossible, "-1 dice"),
    ];
    for (text, kind, words) in cases {
        let error = refusal(text);
        assert!(error.kind == kind && error.message.contains(words), "{text}: {error:?}");
    }
    assert_eq!(super::by_hand(&nested(64), &[]).total, 1);
    assert_eq!(super::odds(&long(2047)).mean, 2057.0);
    assert_eq!(super::by_hand("d1000000", &[1_000_000]).total, 1_000_000);
}

#[test]
fn rerolls_that_all_but_never_stop_are_cut_short() {
    let error = parse("100d1000000rr<=999999").roll_with(|_, _| Ok(1)).unwrap_err();
    assert_eq!(error.message, "this is past the limit of 4,000,000 rerolls and explosions");
}

#[test]
fn faces_must_fit_the_dice() {
    let cases: [(&[i64], _, _); 3] = [
        (&[3, 7], "2d6", "these dice show 1 to 6, not 7"),
        (&[3, 6], "d4", "these dice need more faces than the 2 given"),
        (&[3, 6, 1, 1], "2d6+d4", "too many faces: this roll uses 3 of the 4 given"),
    ];
    for (faces, culprit, message) in cases {
        let error = parse("2d6+d4").by_hand(faces).unwrap_err();
        assert_eq!((error.kind, &"2d6+d4"[error.span], &*error.message), (Faces, culprit, message));
    }
}

#[test]
fn odds_stop_at_the_budget() {
    let huge = ["1000000d1000000", "1000000d6", "1000000d6!", "100000d100kh50000", "d9999*d9999"];
    let ranked = ["1000000d6dl1dh1", "1000d100dl1dh1", "3d1000000dl1dh1", "{500000d6+500000d8}kh9"];
    // These dice have one score, so only the choice of which to keep is large.
    for text in huge.into_iter().chain(ranked).chain(["1000000d6kh500000>=7"]) {
        let error = parse(text).odds(Budget::default()).expect_err(text);
        assert_eq!(error.kind, DiceErrorKind::Budget, "{text}");
    }
    assert!(parse("100d6").odds(Budget::times(1e-5)).is_err());
    assert!(parse("100d6").odds(Budget::times(1e-2)).is_ok());
}
