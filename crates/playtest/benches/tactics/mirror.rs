//! `smart` against `basic`, with the same fighters on both sides.

use fracas_games::GameId;
use fracas_testing::{Mirror, start};

use crate::{mean, on_all_cores, score};

pub(crate) fn judge(game: GameId, fights: u64) {
    for kind in [Mirror::OnAMap, Mirror::ThreePlain, Mirror::NoMap] {
        let scores = on_all_cores(&kind.matches(game), |encounter| {
            let heroes = |heroes, foes| {
                score(&start(encounter, heroes, foes).expect("it fits"), fights / 2).value
            };
            (heroes("smart", "basic") + 1.0 - heroes("basic", "smart")) / 2.0
        });
        let worst = scores.iter().copied().fold(1.0, f64::min);
        println!(
            "{game}, {kind:?}: {:.1}%, and {:.0}% at worst",
            100.0 * mean(&scores),
            100.0 * worst
        );
    }
}
