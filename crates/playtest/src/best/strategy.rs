//! A solved fight, as a way of making choices.

use std::slice;
use std::sync::Arc;

use fracas_rules::Tactics;
use fracas_rules::engine::{Answer, Ask, Choice, Fray, Game, Moment};

use super::explore::Atlas;
use super::graph::Graph;
use super::probe::{Open, asked};
use super::values::Values;
use crate::{Budget, Halt, Memory, Meter, Policy};

/// The best choices of everyone who plays `best`, wherever the fight can go from one moment.
///
/// Its [`Memory`] is the last branch taken.
pub struct Strategy<G: Game> {
    game: Arc<G>,
    atlas: Atlas<G>,
    chosen: Vec<u32>,
    lead: f64,
}

impl<G: Game> Strategy<G> {
    /// `go_on` is asked about once a millisecond, and false cancels.
    pub fn solve(
        moment: &Moment<G>,
        budget: Budget,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Self, Halt> {
        let Moment { game, fray, answers, .. } = moment;
        let meter = &mut Meter::new(budget, go_on);
        let atlas = Atlas::explore(&**game, fray, slice::from_ref(answers), Open(None), meter)?;
        let Values { leads, chosen, .. } = Values::of(&atlas.graph, meter)?;
        Ok(Self { game: Arc::clone(game), atlas, chosen, lead: leads[Graph::ROOT as usize] })
    }

    /// There is none, and nothing is solved, unless somebody plays `best`.
    pub(crate) fn if_needed(
        moment: &Moment<G>,
        budget: Budget,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Option<Self>, Halt> {
        let needed = moment.fray.ids().any(|id| moment.game.roster().tactics(id) == Tactics::Best);
        needed.then(|| Self::solve(moment, budget, go_on)).transpose()
    }

    /// What the heroes can expect, with a win as 1, a stalemate as ½ and a loss as 0.
    pub fn score(&self) -> f64 {
        f64::midpoint(self.lead, 1.0).clamp(0.0, 1.0)
    }

    /// The best answer to what a moment asks, unless it is one that this did not foresee.
    pub(super) fn recall(&self, moment: &Moment<G>) -> Option<Choice<G>> {
        let (game, atlas) = (&*self.game, &self.atlas);
        if !Arc::ptr_eq(&self.game, &moment.game) {
            return None;
        }
        let mut branch = 0;
        for (nth, answer) in moment.answers.iter().enumerate() {
            let &Answer::Chose(choice) = answer else { continue };
            let (fray, ask) = asked(moment, nth)?;
            let is_open = Open(None).to(game, &fray, ask.who);
            if !is_open && choice != game.by_tactics(&fray, ask) {
                return None;
            }
            if is_open || ask.question == G::TURN {
                let mut branches = atlas.graph.branches(atlas.find(game, &fray, ask, branch)?);
                let taken = |&it: &u32| atlas.choices[it as usize].is_none_or(|it| it == choice);
                branch = branches.find(taken)?;
            }
        }
        let (fray, ask) = asked(moment, moment.answers.len())?;
        self.look_up(&fray, ask, &mut Memory(branch))
    }

    fn look_up(&self, fray: &Fray<G>, ask: Ask<G>, memory: &mut Memory) -> Option<Choice<G>> {
        memory.0 = self.chosen[self.atlas.find(&self.game, fray, ask, memory.0)? as usize];
        self.atlas.choices[memory.0 as usize]
    }
}

impl<G: Game> Policy<G> for Strategy<G> {
    #[inline(never)]
    fn choose(&self, game: &G, fray: &Fray<G>, ask: Ask<G>, memory: &mut Memory) -> Choice<G> {
        self.look_up(fray, ask, memory).unwrap_or_else(|| game.by_tactics(fray, ask))
    }
}
