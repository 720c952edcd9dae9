//! Laying out every way that a fight can go.
//!
//! States are taken as a turn asks for its choice, when all that the start of a turn clears has
//! been cleared. An answer in the middle of an action is a node under the branch that led to it,
//! and is never shared, since the state does not show all that has been declared.

use std::hash::BuildHasher;

use fracas_engine::{
    Answer, Ask, Chances, Choice, Cursor, Draw, Game, Need, Outcomes, Pausing, Side, State,
    choices_to_solve,
};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::graph::{Edge, Graph};
use super::question::{FreeChoosers, next_question};
use crate::budget::{BudgetMeter, SolveError};
use crate::markov::States;

/// Memory that valuing needs for each node.
const LATER_BYTES: usize = 40;

/// A graph, and the way back from it to the game.
pub(super) struct StateGraph<G: Game> {
    pub(super) graph: Graph,
    /// For each branch. It has none where tactics choose, or where nobody does.
    pub(super) choices: Vec<Option<Choice<G>>>,
    states: States,
    /// The node of each state.
    nodes: Vec<u32>,
    /// For each node that is an answer in the middle of an action.
    replies: Vec<Option<Reply<G>>>,
}

/// What tells an answer from the few others under the same branch.
struct Reply<G: Game> {
    ask: Ask<G>,
    hash: u64,
}

impl<G: Game> StateGraph<G> {
    /// The root has a branch for each of `openings`, which are the answers so far of the first
    /// step.
    pub(super) fn explore(
        game: &G,
        state: &State<G>,
        openings: &[Vec<Answer<G>>],
        free: FreeChoosers,
        meter: &mut BudgetMeter,
    ) -> Result<Self, SolveError> {
        let (choices, states, nodes, replies) = Default::default();
        let mut explorer = Explorer {
            game,
            free,
            meter,
            explored: Self { graph: Graph::new(), choices, states, nodes, replies },
            waiting: Vec::new(),
            cursor: Cursor::new(Pausing),
            chances: Chances::default(),
            weights: FxHashMap::default(),
            now: state.clone(),
            ahead: state.clone(),
            bytes: state.bytes(),
        };
        let mut branches = Vec::new();
        for answers in openings {
            let edges = match state.ending() {
                Some(ending) => vec![Edge { to: Graph::ending(ending), chance: 1.0 }],
                None => explorer.outcomes(&Start { state, answers }, None)?,
            };
            branches.push((None, edges));
        }
        explorer.fill(Graph::ROOT, Side::Heroes, branches)?;
        while let Some((node, state)) = explorer.waiting.pop() {
            explorer.expand(node, &Start { state: &state, answers: &[] })?;
            let to_do = explorer.waiting.len() as f64 / explorer.explored.nodes.len() as f64;
            explorer.meter.foresee(1.0 - to_do)?;
        }
        Ok(explorer.explored)
    }

    /// The node of a question, where `branch` is the last that was taken in the step.
    pub(super) fn find(&self, game: &G, state: &State<G>, ask: Ask<G>, branch: u32) -> Option<u32> {
        let mut state = state.clone();
        game.forget(&mut state);
        if ask.question == G::TURN {
            return Some(self.nodes[self.states.find(&state)? as usize]);
        }
        let hash = FxBuildHasher.hash_one(&state);
        self.graph.edges(branch).iter().map(|edge| edge.to).find(|&node| {
            self.replies.get(node as usize).and_then(Option::as_ref).is_some_and(|it| {
                (it.hash, it.ask.who, it.ask.question) == (hash, ask.who, ask.question)
            })
        })
    }

    fn bytes(&self) -> usize {
        let own = size_of_val(&*self.choices) + size_of_val(&*self.replies);
        own + self.graph.bytes() + self.states.bytes() + self.graph.len() * LATER_BYTES
    }
}

type Branch<G> = (Option<Choice<G>>, Vec<Edge>);

/// Where a step is played from.
struct Start<'a, G: Game> {
    state: &'a State<G>,
    answers: &'a [Answer<G>],
}

struct Explorer<'a, 'meter, G: Game> {
    game: &'a G,
    free: FreeChoosers,
    meter: &'a mut BudgetMeter<'meter>,
    explored: StateGraph<G>,
    /// States whose branches are not yet known. Only these are kept whole.
    waiting: Vec<(u32, State<G>)>,
    cursor: Cursor<G, Pausing>,
    chances: Chances,
    /// The state that the cursor has come to.
    now: State<G>,
    ahead: State<G>,
    weights: FxHashMap<Draw, Vec<f64>>,
    /// The size of a whole state.
    bytes: usize,
}

impl<G: Game> Explorer<'_, '_, G> {
    fn expand(&mut self, node: u32, start: &Start<G>) -> Result<(), SolveError> {
        self.chances.clear();
        let edges = match self.play(start)? {
            Some(Need::Choice(ask)) if self.free.include(self.game, &self.now, ask.who) => {
                return self.offer(node, start, ask);
            }
            Some(Need::Choice(ask)) => {
                let choice = self.by_tactics(ask)?;
                self.outcomes(start, Some(choice))?
            }
            Some(Need::Chance(_)) | None => self.outcomes(start, None)?,
        };
        self.fill(node, Side::Heroes, vec![(None, edges)])
    }

    /// Gives a node a branch for each legal choice, but only one for those that come to the same.
    fn offer(&mut self, node: u32, start: &Start<G>, ask: Ask<G>) -> Result<(), SolveError> {
        let (side, mut choices) =
            (self.now[ask.who].side, choices_to_solve(self.game, &self.now, ask));
        // The first among equals is taken, and it should look sensible even in a lost fight.
        let natural = self.by_tactics(ask)?;
        choices.sort_by_key(|&choice| choice != natural);
        let mut branches: Vec<Branch<G>> = Vec::with_capacity(choices.len());
        for choice in choices {
            let edges = self.outcomes(start, Some(choice))?;
            self.meter.spend(self.bytes / 2 + 2 * branches.len())?;
            if branches.iter().all(|branch| branch.1 != edges) {
                branches.push((Some(choice), edges));
            }
        }
        self.fill(node, side, branches)
    }

    fn fill(&mut self, node: u32, side: Side, branches: Vec<Branch<G>>) -> Result<(), SolveError> {
        self.explored.choices.extend(branches.iter().map(|branch| branch.0));
        self.explored.graph.fill(node, side, branches.into_iter().map(|branch| branch.1));
        if self.explored.graph.has_room() { self.hold() } else { Err(SolveError::OverBudget) }
    }

    fn hold(&self) -> Result<(), SolveError> {
        self.meter.hold(self.explored.bytes() + self.waiting.len() * self.bytes)
    }

    fn by_tactics(&mut self, ask: Ask<G>) -> Result<Choice<G>, SolveError> {
        self.meter.spend(self.bytes / 2)?;
        Ok(self.game.by_tactics(&self.now, ask))
    }

    fn play(&mut self, start: &Start<G>) -> Result<Option<Need<G>>, SolveError> {
        self.meter.spend(self.bytes / 4)?;
        self.now.clone_from(start.state);
        Ok(self.cursor.advance_after(start.answers, self.game, &mut self.now).err())
    }

    /// An edge for each node that the cursor can go on to, by way of a choice if one is given.
    fn outcomes(
        &mut self,
        start: &Start<G>,
        choice: Option<Choice<G>>,
    ) -> Result<Vec<Edge>, SolveError> {
        let (mark, mut edges) = (self.cursor.mark(), Vec::new());
        if let Some(choice) = choice {
            self.cursor.push_choice(choice);
        }
        loop {
            let to = match self.play(start)? {
                Some(Need::Chance(draw)) => {
                    let weights = self.weights.entry(draw).or_insert_with(|| draw.weights());
                    self.meter.spend(weights.len())?;
                    let (possible, index) =
                        self.chances.extend(self.cursor.index_past(mark), weights, 0.0);
                    self.cursor.push_fork(Outcomes::ascending(possible, index));
                    continue;
                }
                Some(Need::Choice(ask)) if ask.question == G::TURN => self.state()?,
                Some(Need::Choice(ask)) if self.free.include(self.game, &self.now, ask.who) => {
                    self.reply(start, ask)?
                }
                Some(Need::Choice(ask)) => {
                    let choice = self.by_tactics(ask)?;
                    self.cursor.push_choice(choice);
                    continue;
                }
                None => self.after_step()?,
            };
            edges.push(Edge { to, chance: self.chances.of(self.cursor.index_past(mark)) });
            if !self.cursor.back_up_to(mark) {
                return Ok(merged(edges));
            }
        }
    }

    fn reply(&mut self, start: &Start<G>, ask: Ask<G>) -> Result<u32, SolveError> {
        self.ahead.clone_from(&self.now);
        self.game.forget(&mut self.ahead);
        let (node, hash) = (self.explored.graph.add(), FxBuildHasher.hash_one(&self.ahead));
        self.explored.replies.resize_with(node as usize, || None);
        self.explored.replies.push(Some(Reply { ask, hash }));
        self.offer(node, start, ask)?;
        Ok(node)
    }

    fn after_step(&mut self) -> Result<u32, SolveError> {
        if let Some(ending) = self.now.ending() {
            return Ok(Graph::ending(ending));
        }
        self.ahead.clone_from(&self.now);
        if next_question(self.game, &mut self.ahead, &[]).is_some() {
            std::mem::swap(&mut self.now, &mut self.ahead);
        }
        self.state()
    }

    fn state(&mut self) -> Result<u32, SolveError> {
        self.meter.spend(50 + self.bytes / 2)?;
        self.game.forget(&mut self.now);
        let (state, is_new) = self.explored.states.intern(&self.now);
        if is_new {
            let node = self.explored.graph.add();
            self.explored.nodes.push(node);
            self.waiting.push((node, self.now.clone()));
            self.hold()?;
        }
        Ok(self.explored.nodes[state as usize])
    }
}

/// One edge to each node.
fn merged(mut edges: Vec<Edge>) -> Vec<Edge> {
    edges.sort_by_key(|edge| edge.to);
    edges.dedup_by(|next, kept| {
        kept.chance += if next.to == kept.to { next.chance } else { 0.0 };
        next.to == kept.to
    });
    if let [certain] = &mut edges[..] {
        certain.chance = 1.0;
    }
    edges
}
