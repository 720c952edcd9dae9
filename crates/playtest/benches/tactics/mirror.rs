//! `smart` against `basic`, with the same fighters on both sides.

use fracas_games::GameId;
use fracas_testing::{Mirror, mean};

use crate::on_all_cores;

pub(crate) fn judge(game: GameId, fights: u64) {
    for kind in [Mirror::OnAMap, Mirror::ThreePlain, Mirror::NoMap, Mirror::WithEffects] {
        let scores = on_all_cores(&kind.matches(game), |it| Mirror::score(it, fights));
        let worst = scores.iter().copied().fold(1.0, f64::min);
        println!(
            "{game}, {kind:?}: {:.1}%, and {:.0}% at worst",
            100.0 * mean(&scores),
            100.0 * worst
        );
    }
}
