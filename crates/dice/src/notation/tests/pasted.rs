//! Commands, labels and comments, as they come from other rollers.

use super::refusals::refusal;
use super::{by_hand, odds};

#[test]
fn what_is_pasted_has_the_plain_odds_and_keeps_its_words() {
    let cases = [
        ("/r 1d20+5", "1d20+5", "1d20+5"),
        (" /ROLL d6", "d6", "d6"),
        ("!r2d6", "2d6", "2d6"),
        ("[[1d20+5[str]]]", "1d20+5[str]", "1d20+5"),
        ("[[/r 2d6 # fire]]", "2d6 # fire", "2d6"),
        ("[[/r 2d6]]{Fire damage}", "[[/r 2d6]]{Fire damage}", "2d6"),
        ("[[1d4]]d6 + [[2*3]] damage", "[[1d4]]d6 + [[2*3]] # damage", "(1d4)d6+6"),
        ("[attack] 1d20+5 [+1 sword #2]", "[attack] 1d20+5 [+1 sword #2]", "1d20+5"),
        ("2d6[fire]kh1 + 1d4[cold\niron]", "2d6[fire]kh1 + 1d4[cold iron]", "2d6kh1+1d4"),
        ("1d20+3#+2 if 1d4 flanks\n", "1d20+3 # +2 if 1d4 flanks", "1d20+3"),
        ("1d20+3 to hit goblin 2!", "1d20+3 # to hit goblin 2!", "1d20+3"),
        ("d6 #", "d6", "d6"),
        ("2d6 kh1", "2d6 kh1", "2d6kh1"),
        ("2d6 k l", "2d6 k l", "2d6kl1"),
        ("2d6 kh1 cold", "2d6 kh1 # cold", "2d6kh1"),
    ];
    for (text, shown, plain) in cases {
        let found = odds(text);
        assert_eq!((&*found.expression, found.outcomes), (shown, odds(plain).outcomes), "{text}");
    }
}

#[test]
fn a_word_is_not_taken_for_the_modifier_that_it_starts_like() {
    for word in ["kick", "damage", "dex", "reflex", "xp", "fire", "two-handed", "DC15", "攻击"] {
        for (roll, total) in [("2d6", 7), ("2d6+1", 8)] {
            let rolled = by_hand(&format!("{roll} {word}"), &[3, 4]);
            assert_eq!((rolled.expression, rolled.total), (format!("{roll} # {word}"), total));
        }
    }
}

#[test]
fn each_term_shows_its_label() {
    assert_eq!(
        by_hand("/r 2d6[fire] + 1d4 [cold] burn", &[1, 2, 3]).to_string(),
        "2d6[fire] → 1 2; 1d4 [cold] → 3; 2d6[fire] + 1d4 [cold] # burn = 6"
    );
}

#[test]
fn a_comment_never_swallows_what_may_be_part_of_the_roll() {
    let cases: &[(&str, &[&str])] = &[
        ("2d6 x2", &["2d6 !", "2d6 *2"]),
        ("2d6 3 fire", &["2d6 + 3 fire", "2d6 * 3 fire"]),
        ("/r 2d6r1 fire", &["/r 2d6ro1 fire", "/r 2d6rr1 fire"]),
        ("1d20 + str", &["1d20 + 0 [str]"]),
        ("1d20+dex", &["1d20+0 [dex]"]),
        ("1d20 + @prof", &["1d20 + 0 [@prof]"]),
        ("4d6 kj3", &["4d6 # kj3"]),
        ("2d20 khl", &["2d20 # khl"]),
        ("3d6 e", &["3d6 # e"]),
        ("2d6 plus 3", &["2d6 # plus 3"]),
        ("2d20 attack kh1", &["2d20 # attack kh1"]),
        ("1d8 and 1d6", &["1d8 # and 1d6"]),
        ("1d8 slashing + 2", &["1d8 [slashing] + 2", "1d8 # slashing + 2"]),
        ("!r 1d20+5 adv", &["!r 2d20kh1+5 # adv", "!r 1d20+5 # adv"]),
        ("2 dee 6", &["2 # dee 6"]),
        ("6#4d6", &["4d6"]),
        ("2d6fire", &["2d6 # fire"]),
        ("d20 # hit\n/r d8", &["d20 # hit"]),
        ("2d6[fire + 1d4[cold]", &["2d6[fire] + 1d4[cold]"]),
        ("/gmroll d20", &["d20"]),
        ("!rr 3 d20", &[]),
        ("Hit [[d20]] for [[d8[axe]]]", &["d20", "d8[axe]"]),
        ("d6[\u{1b}red]", &["d6[red]"]),
        ("d6 # \u{202e}live", &["d6 # live"]),
    ];
    for &(text, mends) in cases {
        let offered: Vec<_> = refusal(text).mends.into_iter().map(|it| it.expression).collect();
        assert_eq!(offered, mends, "{text}");
    }
}
