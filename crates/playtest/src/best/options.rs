//! What each answer to one question is worth.

use fracas_engine::{Answer, Choice, Ending, Game, Position, Side};

use super::explore::StateGraph;
use super::graph::Graph;
use super::question::FreeChoosers;
use super::values::{TIE, Values, sign};
use crate::budget::{BudgetMeter, SolveError};

/// One choice, and how the fight ends after it.
pub(crate) struct Prospect<G: Game> {
    pub(crate) choice: Choice<G>,
    pub(crate) win: f64,
    pub(crate) stalemate: f64,
    pub(crate) margin: f64,
}

impl<G: Game> Prospect<G> {
    pub(crate) fn score(&self) -> f64 {
        self.win + self.stalemate / 2.0
    }
}

/// Each choice's exact prospect, if `side` plays `best` from then on.
pub(crate) fn solve_options<G: Game>(
    position: &Position<G>,
    side: Side,
    choices: &[Choice<G>],
    meter: &mut BudgetMeter,
) -> Result<Vec<Prospect<G>>, SolveError> {
    let opening = |&choice| [&position.answers[..], &[Answer::Chose(choice)]].concat();
    let openings: Vec<_> = choices.iter().map(opening).collect();
    let free = FreeChoosers(Some(side));
    let graph =
        StateGraph::explore(&*position.game, &position.state, &openings, free, meter)?.graph;
    let values = Values::of(&graph, meter)?;
    let wins = values.chances(&graph, victory(side), meter)?;
    let prospect = |(&choice, branch)| {
        let win = graph.mean(branch, &wins).min(1.0);
        let loss = win - sign(side) * graph.mean(branch, &values.leads);
        // What rounding leaves over is not a chance of anything.
        let stalemate = Some(1.0 - win - loss).filter(|&chance| chance > 100.0 * TIE);
        Prospect { choice, win, stalemate: stalemate.unwrap_or(0.0).min(1.0), margin: 0.0 }
    };
    Ok(choices.iter().zip(graph.branches(Graph::ROOT)).map(prospect).collect())
}

pub(crate) const fn victory(side: Side) -> Ending {
    match side {
        Side::Heroes => Ending::Heroes,
        Side::Foes => Ending::Foes,
    }
}
