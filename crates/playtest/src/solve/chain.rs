//! Every state that a fight can reach under a policy, and the steps between them.

use std::convert::Infallible;
use std::mem;
use std::ops::Range;

use fracas_engine::{
    Answer, Ask, Choice, Cursor, Draw, Ending, Game, Guide, Outcomes, Position, State,
};
use rustc_hash::FxHashMap;

use crate::budget::{BudgetMeter, SolveError};
use crate::decided::{Decision, decision};
use crate::markov::States;
use crate::policy::{Memory, Policy};

/// Memory that the later stages need for each state.
const LATER_BYTES: usize = 64;
/// Memory for each numbered chance: its value, and its share of a fork.
const CHANCE_BYTES: usize = 32;
/// The number of the chance of a path with no draws.
const CERTAIN: u32 = 0;

/// A Markov chain, which starts at state 0. It holds no arithmetic, so it serves for any kind.
#[derive(Default)]
pub(super) struct Chain {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// For each state, a bit for each fighter.
    fallen: Vec<u8>,
    pub(super) fighters: usize,
    /// Each that some state ends in.
    pub(super) decisions: Vec<Decision>,
    /// Each draw, with the chance of reaching it. Chances are numbered in this order, one for each
    /// outcome, after [`CERTAIN`].
    pub(super) forks: Vec<(u32, Draw)>,
}

struct Node {
    edges: Range<u32>,
    ending: Option<Ending>,
    /// An index into `decisions`.
    decision: Option<u16>,
    begins_round: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) to: u32,
    pub(super) chance: u32,
}

impl Chain {
    pub(super) fn explore<G: Game>(
        position: &Position<G>,
        policy: &impl Policy<G>,
        forget: impl Fn(&G, &mut State<G>),
        meter: &mut BudgetMeter,
    ) -> Result<Self, SolveError> {
        let Position { game, state, answers, .. } = position;
        let (forks, firsts) = Default::default();
        let mut explorer = Explorer {
            game: &**game,
            forget,
            cursor: Cursor::new(Numbering { policy, forks, firsts, chances: 1 }),
            chain: Self { fighters: state.fighters().len(), ..Self::default() },
            states: States::default(),
            waiting: Vec::new(),
            spare: Vec::new(),
            next: state.clone(),
            bytes: state.bytes(),
        };
        // The first state may be part-way through a step, so nothing may lead back to it.
        explorer.chain.add(state);
        // With no edges and no ending, it is a fight that goes on for ever.
        if state.ending().is_none() && !position.is_deadlocked() {
            explorer.expand(0, state, answers, meter)?;
        }
        while let Some((index, state)) = explorer.waiting.pop() {
            explorer.expand(index, &state, &[], meter)?;
            explorer.spare.push(state);
        }
        Ok(Self { forks: explorer.cursor.guide.forks, ..explorer.chain })
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub(super) fn edges(&self, index: u32) -> &[Edge] {
        let Range { start, end } = self.nodes[index as usize].edges;
        &self.edges[start as usize..end as usize]
    }

    pub(super) fn ending(&self, index: u32) -> Option<Ending> {
        self.nodes[index as usize].ending
    }

    pub(super) fn decision(&self, index: u32) -> Option<usize> {
        self.nodes[index as usize].decision.map(usize::from)
    }

    pub(super) fn begins_round(&self, index: u32) -> bool {
        self.nodes[index as usize].begins_round
    }

    pub(super) fn has_fallen(&self, index: u32, fighter: usize) -> bool {
        self.fallen[index as usize * self.fighters.div_ceil(8) + fighter / 8] >> (fighter % 8) & 1
            == 1
    }

    fn add<G: Game>(&mut self, state: &State<G>) {
        let decision = decision(state).map(|it| {
            let known = self.decisions.iter().position(|&known| known == it);
            self.decisions.extend(known.is_none().then_some(it));
            known.unwrap_or(self.decisions.len() - 1) as u16
        });
        self.nodes.push(Node {
            edges: 0..0,
            ending: state.ending(),
            decision,
            begins_round: false,
        });
        self.fallen.extend(state.fighters().chunks(8).map(|eight| {
            eight.iter().rfold(0, |bits, it| bits << 1 | u8::from(it.status.has_fallen()))
        }));
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.edges)
            + self.fallen.len()
            + self.len() * (size_of::<Node>() + LATER_BYTES)
    }
}

struct Explorer<'a, G: Game, P: Policy<G>, F> {
    game: &'a G,
    forget: F,
    cursor: Cursor<G, Numbering<'a, P>>,
    chain: Chain,
    states: States,
    /// States whose steps are not yet known. Only these are kept whole.
    waiting: Vec<(u32, State<G>)>,
    spare: Vec<State<G>>,
    next: State<G>,
    /// The size of a whole state.
    bytes: usize,
}

impl<G: Game, P: Policy<G>, F: Fn(&G, &mut State<G>)> Explorer<'_, G, P, F> {
    fn expand(
        &mut self,
        index: u32,
        state: &State<G>,
        answers: &[Answer<G>],
        meter: &mut BudgetMeter,
    ) -> Result<(), SolveError> {
        let start = self.chain.edges.len() as u32;
        meter.spend(100 + 2 * self.bytes)?;
        loop {
            self.next.clone_from(state);
            let Ok(()) = match answers {
                [] => self.cursor.advance(self.game, &mut self.next),
                _ => self.cursor.advance_after(answers, self.game, &mut self.next),
            };
            let chance = self.cursor.index().unwrap_or(CERTAIN);
            (self.forget)(self.game, &mut self.next);
            let (number, is_new) = self.states.intern(&self.next);
            self.chain.edges.push(Edge { to: number + 1, chance });
            if is_new {
                self.discover(number + 1, state, meter)?;
            }
            meter.spend(40 + self.bytes / 2)?;
            if !self.cursor.back_up() {
                break;
            }
        }
        let end = u32::try_from(self.chain.edges.len()).map_err(|_| SolveError::OverBudget)?;
        let node = &mut self.chain.nodes[index as usize];
        node.edges = start..end;
        node.begins_round = self.game.begins_round(state);
        Ok(())
    }

    fn discover(
        &mut self,
        index: u32,
        like: &State<G>,
        meter: &BudgetMeter,
    ) -> Result<(), SolveError> {
        self.chain.add(&self.next);
        if self.next.ending().is_none() {
            let spare = self.spare.pop().unwrap_or_else(|| like.clone());
            self.waiting.push((index, mem::replace(&mut self.next, spare)));
        }
        let whole = (self.waiting.len() + self.spare.len()) * self.bytes;
        let chances = self.cursor.guide.chances as usize * CHANCE_BYTES;
        meter.hold(self.chain.bytes() + self.states.bytes() + whole + chances)
    }
}

/// The guide that gives one number to each distinct run of draws. There are few, beside the edges.
struct Numbering<'a, P> {
    policy: &'a P,
    forks: Vec<(u32, Draw)>,
    firsts: FxHashMap<(u32, Draw), u32>,
    chances: u32,
}

impl<G: Game, P: Policy<G>> Guide<G> for Numbering<'_, P> {
    type Pause = Infallible;
    type Memory = Memory;

    fn choose(
        &mut self,
        game: &G,
        state: &State<G>,
        ask: Ask<G>,
        memory: &mut Memory,
    ) -> Result<Choice<G>, Infallible> {
        Ok(self.policy.choose(game, state, ask, memory))
    }

    fn fork(&mut self, before: Option<u32>, draw: Draw) -> Result<Outcomes, Infallible> {
        let (before, outcomes) = (before.unwrap_or(CERTAIN), draw.outcomes());
        let first = *self.firsts.entry((before, draw)).or_insert_with(|| {
            self.forks.push((before, draw));
            let first = self.chances;
            self.chances += outcomes.end() - outcomes.start() + 1;
            first
        });
        Ok(Outcomes::descending(outcomes, first))
    }
}
