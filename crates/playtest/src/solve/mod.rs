//! The exact odds of a fight, from the same step machine that plays it.
//!
//! Under a fixed policy a fight is a Markov chain. `chain` finds its states by trying every
//! outcome of every step, and `flow` pours the chance through them, a `cycle` at a time, in either
//! kind of `number`: floats or fractions.

mod chain;
mod cycle;
mod flow;
mod number;

use dashu_ratio::RBig;
use fracas_dice::Budget;
use fracas_engine::{Ending, FighterId, Game, Position, Side, State, Status};
use fracas_games::{AnyPosition, with_position};
use serde::Serialize;

use self::chain::Chain;
use self::flow::{Settled, settle};
use crate::best::Strategy;
use crate::budget::{BudgetMeter, SolveError};
use crate::decided::{self, Decided};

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
    pub fighters: Vec<FallChance>,
    /// How many states the fight can be in.
    pub states: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fractions: Option<Fractions>,
    /// The objectives that can end it, and what might not be reached.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub decided_by: Vec<Decided>,
}

/// A fighter's chance of ending the fight down or dead.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FallChance {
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

    fn new<G: Game>(position: &Position<G>, chain: &Chain, settled: Settled<f64>) -> Self {
        // Rounding could leave a certainty just short of 1, or just past it.
        let total: f64 = settled.endings.iter().sum();
        let [heroes, foes, stalemate] = settled.endings.map(|chance| chance / total);
        let risk = |(id, falls): (FighterId, f64)| {
            let member = position.game.roster().member(id);
            let (name, side, falls) = (member.name.clone(), member.side, (falls / total).min(1.0));
            (falls > 0.0 || position.state[id].status != Status::Absent).then_some(FallChance {
                id,
                name,
                side,
                falls,
            })
        };
        let decisions =
            chain.decisions.iter().zip(settled.decisions).map(|(&(decider, ending), chance)| {
                (decided::words(&*position.game, &position.state, decider), ending, chance / total)
            });
        Self {
            heroes,
            foes,
            stalemate,
            rounds: settled.rounds.map(|more| more + f64::from(position.round)),
            fighters: position.state.ids().zip(settled.falls).filter_map(risk).collect(),
            states: chain.len(),
            fractions: None,
            decided_by: decided::ranked(decisions),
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
    position: &AnyPosition,
    budget: Budget,
    go_on: impl Fn() -> bool,
) -> Result<Solution, SolveError> {
    fn any_game(
        position: &AnyPosition,
        budget: Budget,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Solution, SolveError> {
        with_position!(position, position => solve_typed(position, budget, go_on))
    }
    any_game(position, budget, &go_on)
}

/// Solves a fight in exact fractions, which is far more work.
pub fn solve_fractions(
    position: &AnyPosition,
    budget: Budget,
    go_on: impl Fn() -> bool,
) -> Result<Solution, SolveError> {
    fn any_game(
        position: &AnyPosition,
        budget: Budget,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Solution, SolveError> {
        with_position!(position, position => in_fractions(position, budget, go_on))
    }
    any_game(position, budget, &go_on)
}

/// [`solve`], for a game that need not be in the registry.
pub fn solve_typed<G: Game>(
    position: &Position<G>,
    budget: Budget,
    go_on: impl Fn() -> bool,
) -> Result<Solution, SolveError> {
    in_floats(position, G::forget, budget, &go_on)
}

/// [`solve_typed`] over whole states. If [`Game::forget`] is sound, only the count of states
/// differs.
pub fn solve_without_forget<G: Game>(
    position: &Position<G>,
    budget: Budget,
    go_on: impl Fn() -> bool,
) -> Result<Solution, SolveError> {
    in_floats(position, |_, _| {}, budget, &go_on)
}

fn in_floats<G: Game>(
    position: &Position<G>,
    forget: impl Fn(&G, &mut State<G>),
    budget: Budget,
    go_on: &dyn Fn() -> bool,
) -> Result<Solution, SolveError> {
    let policy = Strategy::if_needed(position, budget, go_on)?;
    let mut meter = BudgetMeter::new(budget, go_on);
    let chain = Chain::explore(position, &policy, forget, &mut meter)?;
    Ok(Solution::new(position, &chain, settle(&chain, &mut meter)?))
}

fn in_fractions<G: Game>(
    position: &Position<G>,
    budget: Budget,
    go_on: &dyn Fn() -> bool,
) -> Result<Solution, SolveError> {
    let policy = Strategy::if_needed(position, budget, go_on)?;
    let mut meter = BudgetMeter::new(budget, go_on);
    let chain = Chain::explore(position, &policy, G::forget, &mut meter)?;
    let (settled, fractions) = settle_exactly(&chain, position.round, &mut meter)?;
    Ok(Solution { fractions: Some(fractions), ..Solution::new(position, &chain, settled) })
}

fn settle_exactly(
    chain: &Chain,
    round: u32,
    meter: &mut BudgetMeter,
) -> Result<(Settled<f64>, Fractions), SolveError> {
    let Settled { endings, rounds, falls, decisions } = settle::<RBig>(chain, meter)?;
    let float = |value: &RBig| value.to_f64().value();
    let text = |value: &RBig| format!("{}/{}", value.numerator(), value.denominator());
    let settled = Settled {
        endings: endings.each_ref().map(float),
        rounds: rounds.as_ref().map(float),
        falls: falls.iter().map(float).collect(),
        decisions: decisions.iter().map(float).collect(),
    };
    let [heroes, foes, stalemate] = endings.each_ref().map(text);
    let rounds = rounds.map(|more| text(&(more + RBig::from(round))));
    Ok((settled, Fractions { heroes, foes, stalemate, rounds }))
}
