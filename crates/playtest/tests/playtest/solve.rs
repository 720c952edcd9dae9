use std::cell::Cell;
use std::ops::ControlFlow;

use dashu_ratio::RBig;
use fracas_engine::{Answer, Ask, Ending, FighterId, Game, Position, each_end};
use fracas_games::{AnyEncounter, AnyPosition, with_position};
use fracas_playtest::{
    Budget, Plan, Solution, SolveError, simulate, simulate_typed, solve, solve_fractions,
    solve_typed, solve_without_forget,
};

use crate::{ENDINGS, TARGET_PRACTICE, encounter, reference, reference_answers};

fn solved(encounter: &AnyEncounter) -> Solution {
    solve(&encounter.start(), Budget::default(), || true).unwrap()
}

fn exactly(encounter: &AnyEncounter) -> Solution {
    solve_fractions(&encounter.start(), Budget::default(), || true).unwrap()
}

fn first_blood() -> AnyEncounter {
    encounter(&TARGET_PRACTICE.replace("defense = 0", "health = 1, defense = 10"))
}

/// The simulator shares the rules with the solver, but none of its arithmetic or its forgetting.
fn assert_sampling_agrees(position: &AnyPosition, fights: u64) {
    let exact = solve(position, Budget::default(), || true).unwrap();
    let tally = simulate(position, &Plan { fights, seed: 1, threads: 1 }, |_| true).unwrap();
    let near = |found: f64, exact: f64, spread: f64| {
        let allowed = 4.5 * spread / (fights as f64).sqrt() + 1.5 / fights as f64;
        assert!((found - exact).abs() <= allowed, "sampled {found}, solved {exact}");
    };
    let near_chance = |found, exact: f64| near(found, exact, (exact * (1.0 - exact)).sqrt());
    for ending in ENDINGS {
        near_chance(tally.chance(ending).value, exact.chance(ending));
    }
    for fate in tally.fighters() {
        let risk = exact.fighters.iter().find(|risk| risk.id == fate.id);
        near_chance(fate.falls, risk.map_or(0.0, |risk| risk.falls));
    }
    near(tally.rounds().mean, exact.rounds.unwrap(), tally.rounds().spread);
}

#[test]
fn every_reference_answer_is_matched_to_nine_places() {
    for (name, answers) in reference_answers() {
        let solution = solved(&reference(&name));
        for (ending, expected) in ENDINGS.into_iter().zip(answers) {
            let found = solution.chance(ending);
            assert!((found - expected).abs() < 1e-9, "{name} {ending:?}: {found}");
        }
    }
}

#[test]
fn fractions_match_the_reference_and_sum_to_exactly_one() {
    let small = ["acid-duel", "acid-mobs-10", "acid-no-dots", "acid-stalemate", "pwc-duel"];
    for (name, answers) in reference_answers() {
        if small.contains(&name.as_str()) {
            let fractions = exactly(&reference(&name)).fractions.unwrap();
            let values = ENDINGS.map(|ending| fractions.chance(ending).parse::<RBig>().unwrap());
            for (value, expected) in values.iter().zip(answers) {
                assert!((value.to_f64().value() - expected).abs() < 1e-11, "{name}");
            }
            assert_eq!(values.into_iter().fold(RBig::ZERO, |sum, it| sum + it), RBig::ONE);
        }
    }
}

/// Each hits 2 times in 5, so whoever is first wins with (2/5) / (1 - 9/25), in 25/16 rounds.
#[test]
fn a_duel_to_first_blood_matches_its_closed_form() {
    let solution = exactly(&first_blood());
    let fractions = solution.fractions.as_ref().unwrap();
    assert_eq!(ENDINGS.map(|ending| fractions.chance(ending)), ["5/8", "3/8", "0/1"]);
    assert_eq!(fractions.rounds.as_deref(), Some("25/16"));
    assert_eq!(solution.fighters.iter().map(|it| it.falls).collect::<Vec<_>>(), [0.375, 0.625]);
}

/// The archer fells the straw sooner or later, and then nobody can hurt anybody.
#[test]
fn a_fight_that_can_never_end_is_a_stalemate_of_no_length() {
    let rock = r#"defense = 10 }, { name = "Rock", fierce = 1, defense = 0 }"#;
    let solution = solved(&encounter(&TARGET_PRACTICE.replace("defense = 10 }", rock)));
    assert_eq!((solution.stalemate, solution.rounds), (1.0, None));
    let falls: Vec<_> = solution.fighters.iter().map(|it| (it.falls * 1e9).round()).collect();
    assert_eq!(falls, [0.0, 1e9, 0.0]);
}

#[test]
fn length_and_falls_agree_with_sampling() {
    for name in ["acid-war-bands", "acid-hunt", "pwc-outnumbered", "pwc-in-doubt"] {
        assert_sampling_agrees(&reference(name).start(), 20_000);
    }
}

#[test]
fn fights_on_a_map_agree_with_sampling_under_either_tactics() {
    let pwc = r#"
        game = "pwc"
        heroes = [{ name = "Tarn", hearts = 2, at = [0, 0] }]
        foes = [{ name = "Raider", hearts = 1, count = 2 }]
    "#;
    let acid_age = r#"
        game = "acid-age"
        heroes = [{ name = "Oba", fierce = 3, health = 3, defense = 6, at = [0, 0] }]
        foes = [{ name = "Gnolls", mob = 3, fierce = 1, health = 2, defense = 8 }]
    "#;
    for fight in [pwc, acid_age] {
        for tactics in ["basic", "smart"] {
            let map = r#"map = "........\n...#,...\n........""#;
            let fight = encounter(&format!("{fight}\n{map}\ntactics = \"{tactics}\""));
            assert_sampling_agrees(&fight.start(), 3000);
        }
    }
}

/// The solver forgets what cannot matter, and healing, morale and powers make more of it matter.
#[test]
fn fights_with_gear_and_powers_agree_with_sampling() {
    let gnolls = r#"foes = [{ name = "Gnolls", mob = 3, fierce = 2, health = 1, defense = 8 }]"#;
    let brute = r#"foes = [{ name = "Brute", power = "d8", hearts = 2 }]"#;
    let acid_age = ["oba", "krag", "senna", "vesh"].map(|hero| ("acid-age", hero, gnolls));
    let pwc = ["tarn", "mira", "dorg", "ilse"].map(|hero| ("pwc", hero, brute));
    for (game, hero, foes) in acid_age.into_iter().chain(pwc) {
        let text = format!("game = \"{game}\"\nheroes = [{{ use = \"{hero}\" }}]\n{foes}");
        assert_sampling_agrees(&encounter(&text).start(), 3000);
    }
}

#[test]
fn forgetting_leaves_fewer_states_and_the_same_chances() {
    for name in ["pwc-outnumbered", "acid-hunt"] {
        let fight = reference(name);
        let whole = with_position!(&fight.start(), position => {
            solve_without_forget(position, Budget::default(), || true).unwrap()
        });
        let usual = solved(&fight);
        assert!(usual.states < whole.states, "{name}: {} states", whole.states);
        assert!((usual.heroes - whole.heroes).abs() < 1e-12, "{name}");
    }
}

/// The heroes' chance, solved and sampled, once their first attack has rolled so many successes.
fn after_the_first_roll<G: Game>(start: &Position<G>, successes: u32) -> [f64; 2] {
    let mut position = start.clone();
    let opened =
        each_end(&*start.game, &start.state, &[], |it, _, _| ControlFlow::Break(it.clone()));
    position.state = opened.break_value().unwrap();
    let attack = position.game.by_tactics(&position.state, Ask::turn(FighterId(0)));
    position.answers = vec![Answer::Chose(attack), Answer::Drew(successes)];
    let plan = Plan { fights: 20_000, seed: 1, threads: 1 };
    let tally = simulate_typed(&position, &plan, |_| true).unwrap();
    let solution = solve_typed(&position, Budget::default(), || true).unwrap();
    [solution.heroes, tally.chance(Ending::Heroes).value]
}

#[test]
fn a_fight_goes_on_from_part_way_through_an_action() {
    with_position!(&first_blood().start(), position => {
        assert_eq!(after_the_first_roll(position, 1), [1.0, 1.0]);
        let [solved, sampled] = after_the_first_roll(position, 0);
        assert!((solved - 0.375).abs() < 1e-12 && (sampled - 0.375).abs() < 0.014);
    });
}

#[test]
fn work_stops_past_the_budget_or_when_cancelled() {
    let (party, duel) = (reference("pwc-party").start(), reference("pwc-duel").start());
    let small = Budget::times(0.01);
    assert!(solve(&duel, small, || true).is_ok());
    assert_eq!(solve(&party, small, || true), Err(SolveError::OverBudget));
    let mobs = reference("acid-mobs-10").start();
    assert!(solve(&mobs, small, || true).is_ok());
    assert_eq!(solve_fractions(&mobs, small, || true), Err(SolveError::OverBudget));

    let asked = Cell::new(0);
    let cancelled = solve(&party, Budget::default(), || asked.replace(asked.get() + 1) < 3);
    assert_eq!((cancelled, asked.get()), (Err(SolveError::Cancelled), 4));
}
