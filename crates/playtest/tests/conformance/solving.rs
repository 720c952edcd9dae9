//! Three ways to the same answer: the solver, the solver without `forget`, and the simulator.

use fracas_engine::Ending;
use fracas_games::Ruleset;
use fracas_playtest::{Budget, Plan, simulate_typed, solve_typed, solve_without_forget};

use crate::each_encounter;
use crate::encounters::Size;

const FIGHTS: u64 = 2000;
/// A fight that needs more is passed over.
const BUDGET: Budget = Budget::times(0.002);

pub(crate) fn the_solver_agrees_with_itself_and_with_the_simulator<G: Ruleset>() {
    let (mut solved, mut in_doubt) = (0, 0);
    each_encounter::<G>(90, Size::Small, |encounter, random| {
        let start = encounter.start();
        let start = start.downcast::<G>().unwrap();
        let Ok(plain) = solve_without_forget(start, BUDGET, || true) else { return };
        let exact = solve_typed(start, Budget::default(), || true).unwrap();
        assert!(exact.states <= plain.states);
        let falls = exact.fighters.iter().zip(&plain.fighters).map(|(a, b)| (a.falls, b.falls));
        for (a, b) in falls.chain(exact.rounds.zip(plain.rounds)) {
            assert!((a - b).abs() < 1e-9 * b.max(1.0), "{a} with `forget`, and {b} without");
        }
        assert_eq!(exact.rounds.is_some(), plain.rounds.is_some());

        // The simulator calls time on a fight, and the solver does not.
        let is_brief = exact.rounds.is_some_and(|rounds| rounds < 50.0);
        let plan = Plan { fights: FIGHTS, seed: random.below(1000).into(), threads: 1 };
        let tally = is_brief.then(|| simulate_typed(start, &plan, |_| true).unwrap());
        for ending in [Ending::Heroes, Ending::Foes, Ending::Stalemate] {
            let chance = exact.chance(ending);
            assert!((chance - plain.chance(ending)).abs() < 1e-9, "{ending:?} without `forget`");
            let Some(tally) = &tally else { continue };
            let (count, mean) = (tally.count(ending) as f64, chance * FIGHTS as f64);
            // The few extra are for endings too rare for the normal approximation.
            let allowed = 4.0 * (mean * (1.0 - chance)).abs().sqrt() + 3.0;
            assert!((count - mean).abs() < allowed, "{ending:?}: {count} fights, not {mean}");
        }
        solved += 1;
        in_doubt += u32::from(is_brief && (0.05..0.95).contains(&exact.heroes));
    });
    assert!(solved >= 20 && in_doubt >= 8, "{solved} were solved, and {in_doubt} were in doubt");
}
