//! `smart` against `basic`, with the same fighters on both sides.

use fracas_games::GameId;
use fracas_testing::{Mirror, Random, mean, start};

use crate::solved;

fn matches(game: GameId, mirror: Mirror, fights: u64) -> Vec<f64> {
    mirror.matches(game).iter().map(|it| Mirror::score(it, fights)).collect()
}

#[test]
fn smart_wins_most_fights_on_a_map() {
    for &game in GameId::ALL {
        for (mirror, least) in
            [(Mirror::OnAMap, 0.78), (Mirror::ThreePlain, 0.68), (Mirror::WithEffects, 0.76)]
        {
            let score = mean(&matches(game, mirror, 200));
            assert!(score >= least, "{game}, {mirror:?}: {score}");
        }
    }
}

#[test]
fn smart_is_never_clearly_worse_without_a_map() {
    const FIGHTS: u64 = 2000;
    let three_standard_errors = 3.0 * 0.5 / (FIGHTS as f64).sqrt();
    for &game in GameId::ALL {
        let worst = matches(game, Mirror::NoMap, FIGHTS).into_iter().fold(1.0, f64::min);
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
