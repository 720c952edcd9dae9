//! Fitting by self-play, with simultaneous perturbation (SPSA).
//!
//! Each match nudges every weight up or down at random, and plays that against its opposite with
//! the same dice. The weights then move a little toward whichever did better.

use fracas_dice::Roller;
use fracas_engine::tactics::Weighted;
use fracas_engine::{Ask, Choice, Ending, Game, Side, State, Tactics};
use fracas_games::{AnyPosition, GameId, Ruleset};
use fracas_playtest::sim::{Finish, Observer, observe};
use fracas_playtest::{Memory, Plan, Policy};
use fracas_testing::{Random, score, start};
use toml::{Table, Value};

use crate::on_all_cores;

/// No test or judgement uses this seed, so none of their maps is seen here.
const SEED: u64 = 1000;
const ENCOUNTERS: usize = 288;
const MATCHES_A_STEP: u64 = 32;
const FIGHTS_A_MATCH: u64 = 4;
/// Weights are nudged and moved by their square roots, so that none is ever negative.
const NUDGE: f64 = 0.15;
const RATE: f64 = 0.001;

/// Prints the fitted weights, starting from those that are built in.
pub(crate) fn fit<G: Weighted + Ruleset>(steps: u64) {
    let table: Table = G::WEIGHTS.parse().expect("the weights are TOML");
    let mut roots = Vec::new();
    replace(&table, &mut |weight| *roots.push_mut(weight.sqrt()));
    let weights = |roots: &[f64]| {
        let mut roots = roots.iter();
        replace(&table, &mut |_| roots.next().expect("one for each weight").powi(2))
    };
    let (pool, mut sums) = (pool(GameId::of::<G>()), vec![0.0; roots.len()]);
    for step in 0..steps {
        let matches: Vec<_> = (step * MATCHES_A_STEP..).take(MATCHES_A_STEP as usize).collect();
        let results = on_all_cores(&matches, |&nth| {
            let mut roller = Roller::new(SEED, nth);
            let signs: Vec<f64> =
                roots.iter().map(|_| [-1.0, 1.0][roller.pick(2) as usize]).collect();
            let [up, down] = [NUDGE, -NUDGE].map(|nudge| {
                let nudged: Vec<_> =
                    roots.iter().zip(&signs).map(|(root, sign)| root + nudge * sign).collect();
                weights(&nudged).try_into::<G::Weights>().expect("the same keys")
            });
            let position = &pool[roller.pick(pool.len() as u32) as usize];
            (play::<G>(position, [&up, &down], nth) - play::<G>(position, [&down, &up], nth), signs)
        });
        for (gain, signs) in results {
            roots.iter_mut().zip(signs).for_each(|(root, sign)| *root += RATE * gain * sign);
        }
        // The mean of the later half has less noise than the last step.
        if 2 * step >= steps {
            sums.iter_mut()
                .zip(&roots)
                .for_each(|(sum, root)| *sum += root.abs() / (steps / 2) as f64);
        }
    }
    let rounded = replace(&weights(&sums), &mut |weight| (weight * 1e3).round().max(1.0) / 1e3);
    print!("# Fitted by `scripts/tactics fit`.\n{rounded}");
}

/// A table with each of its numbers replaced, in order.
fn replace(table: &Table, by: &mut dyn FnMut(f64) -> f64) -> Table {
    let entries = table.iter().map(|(key, value)| match value.as_table() {
        Some(table) => (key.clone(), Value::Table(replace(table, by))),
        None => (key.clone(), by(value.as_float().expect("a weight has a point")).into()),
    });
    entries.collect()
}

/// Close fights: most on maps, half against `smart` and half against `basic`.
fn pool(game: GameId) -> Vec<AnyPosition> {
    let mut random = Random::new(game, SEED);
    let mut close_fight = |nth: usize| loop {
        let map = match nth / 4 % 7 {
            0 => None,
            1 | 3 => Some(random.rooms()),
            2 => Some(random.small_map()),
            _ => Some(random.map(8)),
        };
        let heroes = if nth / 4 % 7 == 2 { random.plain_side(3) } else { random.side(1, 5, 12) };
        let foes = if random.between(0, 1) == 0 { heroes.clone() } else { random.side(1, 5, 12) };
        let mut encounter = random.encounter(&heroes, &foes, map.as_deref());
        encounter["first"] = ["roll", "roll", "heroes", "foes"][random.between(0, 3)].into();
        if encounter["surprised"].is_string() {
            encounter["surprised"] = ["nobody", "nobody", "nobody", "roll", "heroes", "foes"]
                [random.between(0, 5)]
            .into();
        }
        let [heroes, foes] =
            [["smart"; 2], ["smart"; 2], ["smart", "basic"], ["basic", "smart"]][nth % 4];
        if let Some(position) = start(&encounter, heroes, foes)
            .filter(|it| (0.1..0.9).contains(&score(it, 20, 1).value))
        {
            break position;
        }
    };
    (0..ENCOUNTERS).map(&mut close_fight).collect()
}

/// The heroes' score, with these weights for each side that plays `smart`.
fn play<G: Weighted + Ruleset>(
    position: &AnyPosition,
    weights: [&G::Weights; 2],
    seed: u64,
) -> f64 {
    let (position, plan) = (
        position.downcast::<G>().expect("its game"),
        Plan { fights: FIGHTS_A_MATCH, seed, threads: 1 },
    );
    observe(position, &BySide::<G>(weights), &plan, || Score(0.0), |_| true).0
        / FIGHTS_A_MATCH as f64
}

struct BySide<'a, G: Weighted>([&'a G::Weights; 2]);

impl<G: Weighted> Policy<G> for BySide<'_, G> {
    fn choose(&self, game: &G, state: &State<G>, ask: Ask<G>, _: &mut Memory) -> Choice<G> {
        let side: Side = state[ask.who].side;
        match game.roster().tactics(ask.who) == Tactics::Basic {
            true => game.basic(state, ask),
            false => game.smart_by(self.0[side as usize], state, ask),
        }
    }
}

struct Score(f64);

impl<G: Game> Observer<G> for Score {
    fn finish(&mut self, _: &G, _: &State<G>, finish: Finish) {
        self.0 += match finish.ending {
            Ending::Heroes => 1.0,
            Ending::Stalemate => 0.5,
            Ending::Foes => 0.0,
        };
    }

    fn merge(&mut self, other: Self) {
        self.0 += other.0;
    }
}
