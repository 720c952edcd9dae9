//! `best` as it is simulated, solved, replayed and played.

use std::cell::Cell;

use fracas_engine::Ending;
use fracas_engine::fight::{Command, Dice};
use fracas_engine::view::Prompt;
use fracas_games::AnyFight;
use fracas_playtest::{Autopilot, Budget, Plan, SolveError, best, replay, simulate, solve};

use super::{MATCHES, played_by, played_score, score};
use crate::{ENDINGS, TARGET_PRACTICE, reference_text};

/// Charges, retreats and parting blows, whose answers depend on where the mover is going.
const CORRIDOR: &str = r#"
game = "pwc"
surprised = "nobody"
map = "...."
rules = { momentum-cap = 1 }
heroes = [{ name = "Archer", courage = "d10", hearts = 1, speed = 2, at = [0, 0], weapons = [{ name = "Bow", range = 4 }] }]
foes = [{ name = "Brute", power = "d10", hearts = 1, speed = 1, at = [2, 0] }]
"#;

const SPELL: &str = r#"
game = "pwc"
first = "roll"
rules = { momentum-cap = 1, refresh = "round" }
foes = [{ name = "Brute", power = "d10", hearts = 2 }]

[[heroes]]
name = "Mage"
wisdom = "d10"
hearts = 1
spells = [{ name = "Daze", effect = "stun", uses = 1, range = 4 }]
"#;

const SORCERY: &str = r#"
game = "acid-age"
first = "heroes"
heroes = [{ name = "Witch", fierce = 1, dark = 2, health = 2, powers = ["blood-rot", "waking-nightmares"] }]
foes = [{ name = "Hunter", fierce = 1, health = 1 }, { name = "Pack", fierce = 1, health = 1, mob = 2 }]
"#;

const FIGHTS: [&str; 3] = [CORRIDOR, SPELL, SORCERY];

#[test]
fn the_best_reply_is_never_worse_than_other_tactics() {
    for toml in FIGHTS {
        let perfect = score(&played_by(toml, ["best"; 2]));
        for opponent in ["basic", "smart"] {
            let as_heroes = score(&played_by(toml, ["best", opponent]));
            let as_foes = score(&played_by(toml, [opponent, "best"]));
            for other in ["basic", "smart"] {
                assert!(as_heroes >= played_score(&played_by(toml, [other, opponent])) - 1e-9);
                assert!(as_foes <= played_score(&played_by(toml, [opponent, other])) + 1e-9);
            }
            assert!(as_foes - 1e-9 <= perfect && perfect <= as_heroes + 1e-9, "{toml}");
        }
    }
}

#[test]
fn its_choices_earn_its_score_when_solved_and_when_simulated() {
    for (toml, tactics) in FIGHTS.iter().flat_map(|toml| MATCHES.map(|it| (toml, it))) {
        let encounter = played_by(toml, tactics);
        let score = score(&encounter);
        assert!((played_score(&encounter) - score).abs() < 1e-9, "{tactics:?}{toml}");
        let plan = Plan { fights: 2500, seed: 1, threads: 1 };
        let tally = simulate(&encounter.start(), &plan, |_| true).unwrap();
        let [wins, _, stalemates] = ENDINGS.map(|ending| tally.chance(ending).value);
        // Four standard errors at most.
        assert!((wins + stalemates / 2.0 - score).abs() < 0.04, "{tactics:?}{toml}");
    }
}

#[test]
fn a_side_that_cannot_lose_does_not_dawdle() {
    let encounter = played_by(TARGET_PRACTICE, ["best", "basic"]);
    let solution = solve(&encounter.start(), Budget::default(), || true).unwrap();
    assert_eq!(solution.heroes, 1.0);
    assert!((solution.rounds.unwrap() - 1.0 / 0.4).abs() < 1e-9);
}

#[test]
fn a_side_that_cannot_win_runs_round_a_pillar_for_ever() {
    let hare = "[{ name = 'Hare', health = 1, defense = 10, speed = 4, at = [0, 0] }]";
    let ogre = "[{ name = 'Ogre', fierce = 3, defense = 0, speed = 1, at = [3, 3] }]";
    for (heroes, foes, caught) in [(hare, ogre, 0.0), (ogre, hare, 1.0)] {
        let toml = format!(
            "game = 'acid-age'\nmap = '''\n....\n.##.\n.##.\n....\n'''\n\
             heroes = {heroes}\nfoes = {foes}"
        );
        assert!((played_score(&played_by(&toml, ["basic"; 2])) - caught).abs() < 1e-9);
        let encounter = played_by(&toml, ["best"; 2]);
        assert_eq!((score(&encounter), played_score(&encounter)), (0.5, 0.5));
    }
}

#[test]
fn too_big_a_fight_is_refused_and_not_played_some_other_way() {
    let start = played_by(&reference_text("pwc-duel.toml"), ["best"; 2]).start();
    let tight = Budget::times(0.001);
    assert_eq!(best::score(&start, tight, || true), Err(SolveError::OverBudget));
    assert_eq!(solve(&start, tight, || true), Err(SolveError::OverBudget));
    let plan = Plan { fights: 1, seed: 1, threads: 1 };
    assert_eq!(simulate(&start, &plan, |_| false), Err(SolveError::Cancelled));
}

#[test]
fn replays_end_as_the_simulated_fights_did() {
    for toml in [CORRIDOR, SORCERY] {
        let encounter = played_by(toml, ["best", "basic"]);
        let mut counts = [0; 3];
        for number in 0..6 {
            let fight = replay(encounter.clone(), 3, number, Budget::default(), || true).unwrap();
            let &Prompt::Over { ending } = fight.prompt() else { panic!("it is not over") };
            counts[ending as usize] += 1;
            let plan = Plan { fights: number + 1, seed: 3, threads: 1 };
            let tally = simulate(&encounter.start(), &plan, |_| true).unwrap();
            assert_eq!(ENDINGS.map(|ending: Ending| tally.count(ending)), counts);
        }
    }
}

#[test]
fn the_autopilot_solves_once_and_only_for_those_who_play_best() {
    let mut fight = AnyFight::start(played_by(CORRIDOR, ["basic", "best"]), 1, Dice::Rolled);
    let mut stingy = Autopilot::new(Budget::times(0.0));
    assert_eq!(stingy.command(&fight, || true), Ok(Command::Auto));
    fight.apply(Command::Auto).unwrap();
    assert_eq!(stingy.command(&fight, || true), Err(SolveError::OverBudget));

    let (encounter, solving) = (played_by(CORRIDOR, ["best"; 2]), Cell::new(true));
    let mut autopilot = Autopilot::new(Budget::default());
    for seed in 0..20 {
        let mut fight = AnyFight::start(encounter.clone(), seed, Dice::Rolled);
        while fight.prompt().fighter().is_some() {
            let command = autopilot.command(&fight, || solving.get()).unwrap();
            assert!(matches!(command, Command::Choose { .. }));
            fight.apply(command).unwrap();
            solving.set(false);
        }
    }
}
