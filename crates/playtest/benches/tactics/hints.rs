//! What a side gains over `smart` by following the playout hints at every turn.

use std::time::Duration;

use fracas_engine::fight::{Audience, Command, Dice};
use fracas_engine::view::Prompt;
use fracas_engine::{Ending, Side};
use fracas_games::{AnyEncounter, AnyFight, GameId};
use fracas_playtest::{Budget, Decision};
use fracas_testing::{encounter, random_fights};

use crate::{mean, on_all_cores, score};

const ENCOUNTERS: usize = 10;
/// For each turn. Hints take five times as long where that gives too few playouts.
const TIME: Duration = Duration::from_millis(100);
const LAST_ROUND: u32 = 100;

pub(crate) fn judge(game: GameId, fights: u64) {
    let sample = random_fights(game).take(ENCOUNTERS);
    let sample: Vec<_> =
        sample.map(|it| encounter(&it, "smart", "smart").expect("it fits")).collect();
    let smart: Vec<_> = sample.iter().map(|it| score(&it.start(), 2000).value).collect();
    let fights: Vec<_> =
        sample.iter().flat_map(|it| (0..fights).map(move |seed| (it, seed))).collect();
    let hinted = on_all_cores(&fights, |&(encounter, seed)| follow_hints(encounter, seed));
    let (gain, margin) = (mean(&hinted) - mean(&smart), 1.0 / (hinted.len() as f64).sqrt());
    println!("{game}: hints gain {:.0} points, give or take {:.0}", 100.0 * gain, 100.0 * margin);
}

/// The heroes' score in one fight.
fn follow_hints(encounter: &AnyEncounter, seed: u64) -> f64 {
    let mut fight = AnyFight::start(encounter.clone(), seed, Dice::Rolled);
    while let Some(command) = fight.suggestion().filter(|_| fight.round() < LAST_ROUND) {
        let is_hero = |id| encounter.roster().member(id).side == Side::Heroes;
        let hint = matches!(fight.prompt(), Prompt::Turn { fighter, .. } if is_hero(*fighter))
            .then(|| {
                let hints = Decision::of(&fight, Audience::Gm).hints_within(
                    Budget::times(0.0),
                    TIME,
                    &|| true,
                );
                let best = hints.ok()?.options.into_iter().find(|it| it.best)?;
                Some(Command::Choose { offer: best.offer, square: best.square })
            });
        fight.apply(hint.flatten().unwrap_or(command)).expect("it is legal");
    }
    let Prompt::Over { ending } = fight.prompt() else { return 0.5 };
    match ending {
        Ending::Heroes => 1.0,
        Ending::Stalemate => 0.5,
        Ending::Foes => 0.0,
    }
}
