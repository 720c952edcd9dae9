//! A solved fight, as a way of making choices.

use std::slice;
use std::sync::Arc;

use fracas_dice::Budget;
use fracas_engine::{Answer, Ask, Choice, Game, Position, State, Tactics};

use super::explore::StateGraph;
use super::graph::Graph;
use super::question::{FreeChoosers, asked};
use super::values::Values;
use crate::budget::{BudgetMeter, SolveError};
use crate::policy::{Memory, Policy};

/// The best choices of everyone who plays `best`, wherever the fight can go from one position.
///
/// Its [`Memory`] is the last branch taken.
pub struct Strategy<G: Game> {
    game: Arc<G>,
    explored: StateGraph<G>,
    chosen: Vec<u32>,
    lead: f64,
}

impl<G: Game> Strategy<G> {
    /// `go_on` is asked about once a millisecond, and false cancels.
    pub fn solve(
        position: &Position<G>,
        budget: Budget,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Self, SolveError> {
        let Position { game, state, answers, .. } = position;
        let meter = &mut BudgetMeter::new(budget, go_on);
        let explored = StateGraph::explore(
            &**game,
            state,
            slice::from_ref(answers),
            FreeChoosers(None),
            meter,
        )?;
        let Values { leads, chosen, .. } = Values::of(&explored.graph, meter)?;
        Ok(Self { game: Arc::clone(game), explored, chosen, lead: leads[Graph::ROOT as usize] })
    }

    /// There is none, and nothing is solved, unless somebody plays `best` to some purpose.
    pub(crate) fn if_needed(
        position: &Position<G>,
        budget: Budget,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Option<Self>, SolveError> {
        let plays_best = |id| position.game.roster().tactics(id) == Tactics::Best;
        let needed = position.state.ids().any(plays_best) && !position.is_deadlocked();
        needed.then(|| Self::solve(position, budget, go_on)).transpose()
    }

    /// What the heroes can expect, with a win as 1, a stalemate as ½ and a loss as 0.
    pub fn score(&self) -> f64 {
        f64::midpoint(self.lead, 1.0).clamp(0.0, 1.0)
    }

    /// The best answer to what a position asks, unless it is one that this did not foresee.
    pub(super) fn recall(&self, position: &Position<G>) -> Option<Choice<G>> {
        let (game, explored) = (&*self.game, &self.explored);
        if !Arc::ptr_eq(&self.game, &position.game) {
            return None;
        }
        let mut branch = 0;
        for (nth, answer) in position.answers.iter().enumerate() {
            let &Answer::Chose(choice) = answer else { continue };
            let (state, ask) = asked(position, nth)?;
            let is_free = FreeChoosers(None).include(game, &state, ask.who);
            if !is_free && choice != game.by_tactics(&state, ask) {
                return None;
            }
            if is_free || ask.question == G::TURN {
                let mut branches =
                    explored.graph.branches(explored.find(game, &state, ask, branch)?);
                let taken = |&it: &u32| explored.choices[it as usize].is_none_or(|it| it == choice);
                branch = branches.find(taken)?;
            }
        }
        let (state, ask) = asked(position, position.answers.len())?;
        self.look_up(&state, ask, &mut Memory(branch))
    }

    fn look_up(&self, state: &State<G>, ask: Ask<G>, memory: &mut Memory) -> Option<Choice<G>> {
        memory.0 = self.chosen[self.explored.find(&self.game, state, ask, memory.0)? as usize];
        self.explored.choices[memory.0 as usize]
    }
}

impl<G: Game> Policy<G> for Strategy<G> {
    #[inline(never)]
    fn choose(&self, game: &G, state: &State<G>, ask: Ask<G>, memory: &mut Memory) -> Choice<G> {
        self.look_up(state, ask, memory).unwrap_or_else(|| game.by_tactics(state, ask))
    }
}

/// Without a strategy, everyone follows their tactics.
impl<G: Game> Policy<G> for Option<Strategy<G>> {
    #[inline(always)]
    fn choose(&self, game: &G, state: &State<G>, ask: Ask<G>, memory: &mut Memory) -> Choice<G> {
        let Some(strategy) = self else { return game.by_tactics(state, ask) };
        // A copy, so that the driver that holds the memory can stay in registers.
        let mut copy = *memory;
        let choice = strategy.choose(game, state, ask, &mut copy);
        *memory = copy;
        choice
    }
}
