//! `best` against a search of Acid Age two-on-ones that shares no code with the engine.

use fracas_dice::Sampler;
use rustc_hash::FxHashMap;

use super::{MATCHES, played_by, played_score, score, search, successes};

/// Two heroes and a foe, in the order of their turns.
const SIDES: [usize; 3] = [0, 0, 1];

#[derive(Clone, Copy)]
struct Sheet {
    fierce: u8,
    health: u8,
    defense: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    turn: usize,
    health: [u8; 3],
    guarding: [Option<usize>; 3],
}

/// The heroes' score.
fn turn(
    sheets: &[Sheet; 3],
    free: [bool; 2],
    now: State,
    next: &mut dyn FnMut(State) -> f64,
) -> f64 {
    let me = now.turn;
    let mut idle = State { turn: (me + 1) % 3, ..now };
    idle.guarding[me] = None;
    match now.health {
        [0, 0, _] => return 0.0,
        [_, _, 0] => return 1.0,
        health if health[me] == 0 => return next(idle),
        _ => {}
    }
    let hurt = |whom: usize, damage: u8| {
        let mut after = idle;
        after.health[whom] = after.health[whom].saturating_sub(damage);
        after.guarding[whom] = after.guarding[whom].filter(|_| after.health[whom] > 0);
        after
    };
    let standing = (0..3).filter(|&other| now.health[other] > 0);
    let (allies, enemies): (Vec<_>, Vec<_>) = standing.partition(|&it| SIDES[it] == SIDES[me]);
    let mut options = Vec::new();
    for enemy in enemies {
        let guard = if now.guarding.contains(&Some(enemy)) { 2 } else { 0 };
        let hits = successes(sheets[me].fierce, 0.04 * f64::from(sheets[enemy].defense - guard));
        options.push(hits.map(|(damage, chance)| chance * next(hurt(enemy, damage))).sum::<f64>());
    }
    if !free[SIDES[me]] {
        return options[0];
    }
    for ally in allies {
        let mut guarding = idle;
        guarding.guarding[me] = Some(ally);
        options.push(next(guarding));
    }
    let leaves = hurt(me, u8::MAX);
    options.extend([next(idle), next(leaves)]);
    options.into_iter().reduce(if SIDES[me] == 0 { f64::max } else { f64::min }).unwrap()
}

#[test]
fn two_on_ones_match_a_search_of_every_line() {
    fracas_testing::covers!("best");
    let mut gains = 0;
    for seed in 0..4 {
        let mut dice = Sampler::new(7, seed);
        let mut among = |least: u8, most: u8| least + dice.pick((most - least + 1).into()) as u8;
        let sheets = [(1, 1), (2, 3), (3, 5)].map(|(least, most)| Sheet {
            fierce: among(least, most),
            health: among(least, most),
            defense: among(4, 9),
        });
        let [a, b, c] = sheets.map(|Sheet { fierce, health, defense }| {
            format!("fierce = {fierce}, health = {health}, defense = {defense}")
        });
        let toml = format!(
            "game = 'acid-age'\nfirst = 'heroes'\n\
             heroes = [{{ name = 'A', {a} }}, {{ name = 'B', {b} }}]\nfoes = [{{ name = 'C', {c} }}]"
        );
        let start = State { turn: 0, health: sheets.map(|it| it.health), guarding: [None; 3] };
        let plain = played_score(&played_by(&toml, ["basic"; 2]));
        for tactics in MATCHES {
            let (free, known) = (tactics.map(|it| it == "best"), &mut FxHashMap::default());
            let expected = search(start, 450, &|now, next| turn(&sheets, free, now, next), known);
            let encounter = played_by(&toml, tactics);
            for found in [score(&encounter), played_score(&encounter)] {
                assert!((found - expected).abs() < 1e-8, "{found} {expected} {tactics:?}\n{toml}");
            }
            gains += usize::from((expected - plain).abs() > 0.005);
        }
    }
    assert!(gains >= 4, "the choices mattered in only {gains} fights");
}
