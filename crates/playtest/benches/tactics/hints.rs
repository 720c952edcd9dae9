//! What the heroes gain over `smart` by following the hints at every turn.
//!
//! Counting wins would take hundreds of fights to tell. So each hint is played out afresh beside
//! `smart`'s own choice, and the differences are added up: the mean of that sum is the gain (Kakade
//! and Langford's performance difference lemma), with far less luck in it.

use fracas_engine::fight::{Audience, Command, Dice};
use fracas_engine::view::Prompt;
use fracas_engine::{Answer, Choice, Cursor, Need, Pausing, Position, Side, legal_actions};
use fracas_games::{AnyEncounter, AnyFight, AnyPosition, GameId, Ruleset, with_position};
use fracas_playtest::{Decision, Hint};
use fracas_testing::{encounter, mean, random_fights, score};

use crate::{RANDOM_FIGHTS, is_close, on_all_cores};

const PLAYOUTS: u64 = 1000;
/// The hints' own playouts have small seeds.
const SEED: u64 = 1 << 40;
/// From here on there is nothing left to gain.
const WON: f64 = 0.998;
const LAST_ROUND: u32 = 100;

pub(crate) fn judge(game: GameId, fights: u64) {
    let sample: Vec<_> = random_fights(game).take(RANDOM_FIGHTS).collect();
    let fights = sample.iter().flat_map(|it| (0..fights).map(move |seed| (it, seed)));
    let gains = on_all_cores(&fights.collect::<Vec<_>>(), |&(file, seed)| {
        (is_close(file), follow_hints(encounter(file, "smart", "smart").expect("it fits"), seed))
    });
    for (title, only_close) in [("all", false), ("close", true)] {
        let gains = gains.iter().filter(|it| it.0 || !only_close);
        let points: Vec<_> = gains.map(|it| 100.0 * it.1).collect();
        let (gain, fights) = (mean(&points), points.len());
        let squares: Vec<_> = points.iter().map(|it| (it - gain).powi(2)).collect();
        let margin = 2.0 * (mean(&squares) / (fights - 1) as f64).sqrt();
        println!("{game}, {title}: hints gain {gain:.1} ± {margin:.1} points in {fights} fights");
    }
}

fn follow_hints(encounter: AnyEncounter, seed: u64) -> f64 {
    let (mut fight, mut gain) = (AnyFight::start(encounter.clone(), seed, Dice::Rolled), 0.0);
    while let Some(mut command) = fight.suggestion().filter(|_| fight.round() < LAST_ROUND) {
        let is_hero = |id| encounter.roster().member(id).side == Side::Heroes;
        if matches!(fight.prompt(), Prompt::Turn { fighter, .. } if is_hero(*fighter)) {
            let (position, seed) = (fight.position(), SEED + (seed << 20) + fight.records() as u64);
            let usual = score(&position, PLAYOUTS, seed).value;
            if usual >= WON {
                break;
            }
            let hints = Decision::of(&fight, Audience::Gm).hints(&|| true).expect("it goes on");
            // Where the playouts see no difference, there is no hint to follow.
            let is_clear = hints.options.iter().any(|it| !it.best);
            if let Some(hint) = hints.options.into_iter().find(|it| it.best && is_clear) {
                let hinted = with_position!(&position, position => after(position, &hint));
                gain += score(&hinted, PLAYOUTS, seed).value - usual;
                command = Command::Choose { offer: hint.offer, square: hint.square };
            }
        }
        fight.apply(command).expect("it is legal");
    }
    gain
}

/// The position with a hint chosen, and none of its dice rolled.
fn after<G: Ruleset>(position: &Position<G>, hint: &Hint) -> AnyPosition {
    let (game, mut state) = (&*position.game, position.state.clone());
    let paused = Cursor::new(Pausing).advance_after(&position.answers, game, &mut state);
    let Err(Need::Choice(ask)) = paused else { unreachable!("a turn asks for a choice") };
    let mut actions = legal_actions(game, &state, ask).into_iter();
    let action = actions.find(|&it| game.offer(&state, ask.who, it) == hint.offer);
    let mut position = position.clone();
    position.answers.push(Answer::Chose(Choice {
        action: action.expect("it is offered"),
        square: hint.square,
    }));
    position.into()
}
