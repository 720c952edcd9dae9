//! Each option's chance of winning.

use std::time::Duration;

use fracas_engine::fight::{Audience, Command, Dice};
use fracas_engine::view::Prompt;
use fracas_games::AnyFight;
use fracas_playtest::{Budget, Decision, Hint, Hints, SolveError, best, solve};

use super::played_by;
use crate::reference_text;

/// Each blow ends it 4 times in 10.
const ONE_BLOW: &str = r#"
game = "acid-age"
first = "heroes"
heroes = [{ name = "A", fierce = 1, health = 1, defense = 10 }]
foes = [{ name = "B", fierce = 1, health = 1, defense = 10 }]
"#;

fn start(toml: &str, tactics: [&str; 2]) -> AnyFight {
    AnyFight::start(played_by(toml, tactics), 1, Dice::ByHand)
}

/// Time never runs out, so a budget of 0 gives playouts, and every one that it would like.
fn within(fight: &AnyFight, audience: Audience, budget: f64) -> Hints {
    Decision::of(fight, audience)
        .hints_within(Budget::times(budget), Duration::from_secs(600), &|| true)
        .unwrap()
}

fn option<'a>(hints: &'a Hints, start: &str) -> &'a Hint {
    hints.options.iter().find(|hint| hint.offer.starts_with(start)).unwrap()
}

#[test]
fn both_methods_give_the_chances_worked_out_by_hand() {
    let fight = start(ONE_BLOW, ["basic"; 2]);
    let (exact, played) = (within(&fight, Audience::Gm, 1.0), within(&fight, Audience::Gm, 0.0));
    assert_eq!((exact.exact, exact.playouts), (true, 0));
    assert_eq!((played.exact, played.playouts), (false, 10_000));
    let first = 0.4 / (1.0 - 0.6 * 0.6);
    for (offer, win) in
        [("attack", first), ("defend", 0.68 * first), ("end-turn", 0.6 * first), ("leave", 0.0)]
    {
        let (exact, played) = (option(&exact, offer), option(&played, offer));
        assert!((exact.win - win).abs() < 1e-12, "{exact:?}");
        assert_eq!((exact.stalemate, exact.margin), (0.0, 0.0));
        assert!((played.win - win).abs() < 2.0 * played.margin && played.margin < 0.01);
        assert_eq!([exact.best, played.best], [offer == "attack"; 2]);
    }
}

#[test]
fn a_counter_action_has_hints_for_the_side_that_answers() {
    let mut fight = start(&reference_text("pwc-duel.toml"), ["basic", "best"]);
    fight.apply(Command::Auto).unwrap();
    assert!(matches!(fight.prompt(), Prompt::Answer { .. }));
    let hints = within(&fight, Audience::Gm, 1.0);
    let legal = fight.offers().into_iter().filter(|offer| offer.refused.is_none());
    assert!(legal.map(|offer| offer.id).eq(hints.options.iter().map(|hint| hint.offer.clone())));
    let score = best::score(&fight.position(), Budget::default(), || true).unwrap();
    for hint in &hints.options {
        assert_eq!(hint.best, (hint.win - (1.0 - score)).abs() < 1e-9);
        let mut after = fight.clone();
        after.apply(Command::Choose { offer: hint.offer.clone(), square: None }).unwrap();
        let solved = solve(&after.position(), Budget::default(), || true).unwrap();
        assert!((hint.win - solved.foes).abs() < 1e-9, "{hint:?}");
        assert_eq!(within(&after, Audience::Gm, 1.0), Hints::default(), "dice are awaited");
    }
}

#[test]
fn a_move_comes_with_its_best_square() {
    // Only the far end is out of the foe's reach, and the archer has no action left to run with.
    let toml = r#"
        game = "acid-age"
        first = "heroes"
        map = "......"
        heroes = [{ name = "A", fierce = 1, health = 1, defense = 10, speed = 4, at = [1, 0], weapons = ["bow"] }]
        foes = [{ name = "B", fierce = 5, health = 4, defense = 10, speed = 0, at = [0, 0], weapons = [{ name = "Pike", range = 4 }] }]
    "#;
    let mut fight = start(toml, ["basic"; 2]);
    fight.apply(Command::Choose { offer: "defend/0".into(), square: None }).unwrap();
    for budget in [1.0, 0.0] {
        let hints = within(&fight, Audience::Gm, budget);
        let hint = option(&hints, "move");
        assert_eq!(serde_json::json!(hint.square), serde_json::json!([5, 0]));
        assert!(hint.best && (hint.win > 0.999 || !hints.exact), "{hint:?}");
    }
}

#[test]
fn players_learn_nothing_of_the_hidden() {
    let lurker = "defense = 10 }, { name = 'C', fierce = 5, hidden = true }]\n";
    let toml = ONE_BLOW.strip_suffix("defense = 10 }]\n").unwrap().to_owned() + lurker;
    let (alone, ambush) = (start(ONE_BLOW, ["basic"; 2]), start(&toml, ["basic"; 2]));
    let plain = within(&alone, Audience::Players, 1.0);
    assert_eq!(within(&ambush, Audience::Players, 1.0), plain);
    let truth = within(&ambush, Audience::Gm, 1.0);
    assert_eq!(truth.options.len(), plain.options.len());
    assert!(option(&truth, "attack").win < 0.01);
}

#[test]
fn hints_can_be_cancelled() {
    assert_eq!(
        Decision::of(&start(ONE_BLOW, ["basic"; 2]), Audience::Gm).hints(&|| false),
        Err(SolveError::Cancelled)
    );
}
