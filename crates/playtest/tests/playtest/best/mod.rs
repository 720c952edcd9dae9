//! `best` tactics and hints.

mod acid_age;
mod hints;
mod pwc;
mod strategy;

use std::hash::Hash;

use fracas_files::Draft;
use fracas_games::AnyEncounter;
use fracas_playtest::{Budget, Solution, best, solve};
use rustc_hash::FxHashMap;

/// The heroes' tactics and the foes', in every way that somebody plays `best` against `basic`.
const MATCHES: [[&str; 2]; 3] = [["best", "basic"], ["basic", "best"], ["best", "best"]];

fn played_by(toml: &str, [heroes, foes]: [&str; 2]) -> AnyEncounter {
    let mut draft = Draft::from_toml("test", toml, None).unwrap();
    draft.set("heroes.tactics", heroes).unwrap();
    draft.set("foes.tactics", foes).unwrap();
    crate::build(&draft)
}

fn score(encounter: &AnyEncounter) -> f64 {
    best::score(&encounter.start(), Budget::default(), || true).unwrap()
}

/// The heroes' score when the choices are actually made, from the solver for fixed tactics.
fn played_score(encounter: &AnyEncounter) -> f64 {
    let Solution { heroes, stalemate, .. } =
        solve(&encounter.start(), Budget::default(), || true).unwrap();
    heroes + stalemate / 2.0
}

/// Looks so many turns ahead, and calls what is still undecided a stalemate. `turn` scores a state
/// from the scores of those that follow it.
fn search<S: Copy + Eq + Hash>(
    state: S,
    turns: u32,
    turn: &impl Fn(S, &mut dyn FnMut(S) -> f64) -> f64,
    known: &mut FxHashMap<(S, u32), f64>,
) -> f64 {
    if turns == 0 {
        return 0.5;
    }
    if let Some(&score) = known.get(&(state, turns)) {
        return score;
    }
    let score = turn(state, &mut |next| search(next, turns - 1, turn, known));
    known.insert((state, turns), score);
    score
}

/// Each count of successes among some dice, with its chance.
fn successes(dice: u8, chance: f64) -> impl Iterator<Item = (u8, f64)> {
    let mut ways = 1.0;
    (0..=dice).map(move |hits| {
        let all = ways * chance.powi(hits.into()) * (1.0 - chance).powi((dice - hits).into());
        ways *= f64::from(dice - hits) / f64::from(hits + 1);
        (hits, all)
    })
}
