//! The exact odds of a fight, from the same step machine that plays it.
//!
//! Under a fixed policy a fight is a Markov chain. `chain` finds its states by walking every
//! outcome of every step, `components` groups them by their cycles, and `flow` pours the chance
//! through in floats or in fractions.

mod chain;
mod components;
mod cycle;
mod flow;
mod number;
mod states;

use dashu_ratio::RBig;
use fracas_rules::engine::{Game, Moment};
use fracas_rules::{Ending, FighterId, Position, Side, Status, with_moment};
use serde::Serialize;

use crate::{Budget, Halt, Meter, Policy, policy_for};
use chain::Chain;
pub(crate) use components::Components;
use flow::{Settled, settle};
pub use states::States;

/// How a fight goes, with no limit on its rounds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    pub heroes: f64,
    pub foes: f64,
    pub stalemate: f64,
    /// The expected length. There is none if the fight might never end.
    pub rounds: Option<f64>,
    /// Everyone who is in the fight or might fall in it, in listed order.
    pub fighters: Vec<Risk>,
    /// How many states the fight can be in.
    pub states: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fractions: Option<Fractions>,
}

/// A fighter's chance of ending the fight down or dead.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Risk {
    pub id: FighterId,
    pub name: String,
    pub side: Side,
    pub falls: f64,
}

/// Exact values in lowest terms, such as `3/4` and `0/1`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fractions {
    pub heroes: String,
    pub foes: String,
    pub stalemate: String,
    pub rounds: Option<String>,
}

impl Solution {
    pub fn chance(&self, ending: Ending) -> f64 {
        [self.heroes, self.foes, self.stalemate][ending as usize]
    }

    fn new<G: Game>(moment: &Moment<G>, chain: &Chain, settled: Settled<f64>) -> Self {
        // Rounding could leave a certainty just short of 1, or just past it.
        let total: f64 = settled.endings.iter().sum();
        let [heroes, foes, stalemate] = settled.endings.map(|chance| chance / total);
        let risk = |(id, falls): (FighterId, f64)| {
            let member = moment.game.roster().member(id);
            let (name, side, falls) = (member.name.clone(), member.side, (falls / total).min(1.0));
            (falls > 0.0 || moment.fray[id].status != Status::Absent).then_some(Risk {
                id,
                name,
                side,
                falls,
            })
        };
        Self {
            heroes,
            foes,
            stalemate,
            rounds: settled.rounds.map(|more| more + f64::from(moment.round)),
            fighters: moment.fray.ids().zip(settled.falls).filter_map(risk).collect(),
            states: chain.len(),
            fractions: None,
        }
    }
}

impl Fractions {
    pub fn chance(&self, ending: Ending) -> &str {
        [&self.heroes, &self.foes, &self.stalemate][ending as usize]
    }
}

/// Solves a fight in floats. `go_on` is asked about once a millisecond, and false cancels.
pub fn solve(
    position: &Position,
    budget: Budget,
    go_on: impl Fn() -> bool,
) -> Result<Solution, Halt> {
    with_moment!(position, moment => {
        solve_with(moment, &policy_for(moment, budget, &go_on)?, budget, &go_on)
    })
}

/// Solves a fight in exact fractions, which is far more work.
pub fn solve_fractions(
    position: &Position,
    budget: Budget,
    go_on: impl Fn() -> bool,
) -> Result<Solution, Halt> {
    let mut meter = Meter::new(budget, &go_on);
    with_moment!(position, moment => {
        let chain = Chain::explore(moment, &policy_for(moment, budget, &go_on)?, &mut meter)?;
        let (settled, fractions) = settle_exactly(&chain, moment.round, &mut meter)?;
        Ok(Solution { fractions: Some(fractions), ..Solution::new(moment, &chain, settled) })
    })
}

/// Solves a fight in which `policy` makes every choice.
pub fn solve_with<G: Game>(
    moment: &Moment<G>,
    policy: &impl Policy<G>,
    budget: Budget,
    go_on: impl Fn() -> bool,
) -> Result<Solution, Halt> {
    let mut meter = Meter::new(budget, &go_on);
    let chain = Chain::explore(moment, policy, &mut meter)?;
    Ok(Solution::new(moment, &chain, settle(&chain, &mut meter)?))
}

fn settle_exactly(
    chain: &Chain,
    round: u32,
    meter: &mut Meter,
) -> Result<(Settled<f64>, Fractions), Halt> {
    let Settled { endings, rounds, falls } = settle::<RBig>(chain, meter)?;
    let float = |value: &RBig| value.to_f64().value();
    let text = |value: &RBig| format!("{}/{}", value.numerator(), value.denominator());
    let settled = Settled {
        endings: endings.each_ref().map(float),
        rounds: rounds.as_ref().map(float),
        falls: falls.iter().map(float).collect(),
    };
    let [heroes, foes, stalemate] = endings.each_ref().map(text);
    let rounds = rounds.map(|more| text(&(more + RBig::from(round))));
    Ok((settled, Fractions { heroes, foes, stalemate, rounds }))
}
