//! `smart` against `basic`, with the same fighters on both sides.

use fracas_games::GameId;

use crate::random::Random;
use crate::{mean, simulated, solved, start};

/// `smart`'s score in each of 40 random matches, of which it plays each side for half the fights.
fn matches(game: GameId, on_a_map: bool, fights: u64) -> Vec<f64> {
    let mut random = Random::new(game, 3);
    let play = || {
        let (side, map) = (random.side(1, 4, 8), on_a_map.then(|| random.map(5)));
        let encounter = random.encounter(&side, &side, map.as_deref());
        let as_heroes = simulated(&start(&encounter, "smart", "basic")?, fights / 2);
        let as_foes = 1.0 - simulated(&start(&encounter, "basic", "smart")?, fights / 2);
        Some((as_heroes + as_foes) / 2.0)
    };
    let scores: Vec<f64> = std::iter::repeat_with(play).flatten().take(40).collect();
    println!("{game}, on a map {on_a_map}: mean {:.3} of {scores:.2?}", mean(&scores));
    scores
}

#[test]
fn smart_wins_three_fights_in_five_on_a_map() {
    for &game in GameId::ALL {
        let score = mean(&matches(game, true, 200));
        assert!(score >= 0.6, "{game}: {score}");
    }
}

#[test]
fn smart_is_never_clearly_worse_without_a_map() {
    const FIGHTS: u64 = 2000;
    let three_standard_errors = 3.0 * 0.5 / (FIGHTS as f64).sqrt();
    for &game in GameId::ALL {
        let worst = matches(game, false, FIGHTS).into_iter().fold(1.0, f64::min);
        assert!(worst >= 0.5 - three_standard_errors, "{game}: {worst}");
    }
}

/// A duel leaves no targets to choose, so it is where a poor use of gear shows.
#[test]
fn smart_is_never_clearly_worse_in_a_duel() {
    for &game in GameId::ALL {
        let (mut random, mut worst) = (Random::new(game, 4), 1.0_f64);
        for _ in 0..300 {
            let side = random.side(1, 1, 6);
            let duel = random.encounter(&side, &side, None);
            let score = |heroes, foes| solved(&start(&duel, heroes, foes).unwrap());
            let score = (score("smart", "basic") + 1.0 - score("basic", "smart")) / 2.0;
            assert!(score >= 0.48, "{score} in {duel}");
            worst = worst.min(score);
        }
        println!("{game}: the worst duel is {worst:.3}");
    }
}
