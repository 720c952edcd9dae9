//! `smart` against the best reply to `basic`, both solved exactly.

use fracas_games::GameId;
use fracas_playtest::{Budget, best};
use fracas_testing::{PWC, Random, mean, score, start};
use serde_json::{Value, json};

use crate::solved;

/// The heroes' score with the best reply to `basic`, if that is quick to solve.
fn best_reply(encounter: &Value) -> Option<f64> {
    best::score(&start(encounter, "best", "basic")?, Budget::times(0.01), || true).ok()
}

/// A PWC fight has many states for its size, so its fighters get few hearts, and only duellists
/// keep their items and spells.
fn side(random: &mut Random, own: usize, against: usize) -> Vec<Value> {
    let mut side = random.side(own, own, 4);
    let is_pwc = random.game == PWC;
    for fighter in side.iter_mut().filter(|_| is_pwc) {
        fighter["hearts"] =
            if own == 2 { random.between(1, 2) } else { random.between(2, 4) }.into();
        if own + against > 2 {
            (fighter["items"], fighter["spells"]) = (json!([]), json!([]));
        }
    }
    side
}

/// Duels, two against one and one against two by turns, in which `basic` scores 20 to 80%, each
/// with the best reply's score.
fn close_fights(game: GameId, seed: u64) -> impl Iterator<Item = (Value, f64)> {
    let mut random = Random::new(game, seed);
    [(1, 1), (2, 1), (1, 1), (1, 2)].into_iter().cycle().map(move |(heroes, foes)| {
        loop {
            let (heroes, foes) = (side(&mut random, heroes, foes), side(&mut random, foes, heroes));
            let mut encounter = random.encounter(&heroes, &foes, None);
            encounter["first"] = ["heroes", "foes"][random.between(0, 1)].into();
            let basic = score(&start(&encounter, "basic", "basic").unwrap(), 200, 1).value;
            if (0.2..=0.8).contains(&basic)
                && let Some(best) = best_reply(&encounter)
            {
                return (encounter, best);
            }
        }
    })
}

#[test]
fn smart_averages_within_three_points_of_the_best_reply_to_basic() {
    fracas_testing::covers!("smart");
    for &game in GameId::ALL {
        let gap = |(encounter, best)| best - solved(&start(&encounter, "smart", "basic").unwrap());
        let gaps: Vec<f64> = close_fights(game, 1).take(50).map(gap).collect();
        println!("{game}: {:.2} points", 100.0 * mean(&gaps));
        assert!(gaps.iter().all(|&gap| gap > -1e-6), "{game}: {gaps:?}");
        assert!(mean(&gaps) <= 0.03, "{game}: {gaps:.3?}");
    }
}
