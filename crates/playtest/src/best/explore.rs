//! Laying out every way that a fight can go.
//!
//! States are taken as a turn asks for its choice, when all that the start of a turn clears has
//! been cleared. An answer in the middle of an action is a node under the branch that led to it,
//! and is never shared, since the state does not show all that has been declared.

use std::hash::BuildHasher;
use std::rc::Rc;

use fracas_rules::Side;
use fracas_rules::engine::{Answer, Ask, Choice, Draw, Fray, Game, legal_choices};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::graph::{Edge, Graph};
use super::probe::{Need, Open, probe};
use crate::solve::States;
use crate::{Halt, Meter};

/// Memory that valuing needs for each node.
const LATER_BYTES: usize = 40;

/// A graph, and the way back from it to the game.
pub(super) struct Atlas<G: Game> {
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
    state: u64,
}

impl<G: Game> Atlas<G> {
    /// The root has a branch for each of `openings`, which are the answers so far of the first
    /// step.
    pub(super) fn explore(
        game: &G,
        fray: &Fray<G>,
        openings: &[Vec<Answer<G>>],
        open: Open,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let (choices, states, nodes, replies) = Default::default();
        let mut explorer = Explorer {
            game,
            open,
            meter,
            atlas: Self { graph: Graph::new(), choices, states, nodes, replies },
            waiting: Vec::new(),
            script: Vec::new(),
            weights: FxHashMap::default(),
            now: fray.clone(),
            ahead: fray.clone(),
            bytes: fray.bytes(),
        };
        let mut branches = Vec::new();
        for answers in openings {
            let edges = match fray.ending() {
                Some(ending) => vec![Edge { to: Graph::ending(ending), chance: 1.0 }],
                None => explorer.outcomes(&Start { fray, answers })?,
            };
            branches.push((None, edges));
        }
        explorer.fill(Graph::ROOT, Side::Heroes, branches)?;
        while let Some((node, fray)) = explorer.waiting.pop() {
            explorer.expand(node, &Start { fray: &fray, answers: &[] })?;
            let to_do = explorer.waiting.len() as f64 / explorer.atlas.nodes.len() as f64;
            explorer.meter.foresee(1.0 - to_do)?;
        }
        Ok(explorer.atlas)
    }

    /// The node of a question, where `branch` is the last that was taken in the step.
    pub(super) fn find(&self, game: &G, fray: &Fray<G>, ask: Ask<G>, branch: u32) -> Option<u32> {
        let mut fray = fray.clone();
        game.forget(&mut fray);
        if ask.question == G::TURN {
            return Some(self.nodes[self.states.find(&fray)? as usize]);
        }
        let state = FxBuildHasher.hash_one(&fray);
        self.graph.edges(branch).iter().map(|edge| edge.to).find(|&node| {
            self.replies.get(node as usize).and_then(Option::as_ref).is_some_and(|it| {
                (it.state, it.ask.who, it.ask.question) == (state, ask.who, ask.question)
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
    fray: &'a Fray<G>,
    answers: &'a [Answer<G>],
}

struct Explorer<'a, 'meter, G: Game> {
    game: &'a G,
    open: Open,
    meter: &'a mut Meter<'meter>,
    atlas: Atlas<G>,
    /// States whose branches are not yet known. Only these are kept whole.
    waiting: Vec<(u32, Fray<G>)>,
    /// The answers being tried, and the state that they lead to.
    script: Vec<Answer<G>>,
    now: Fray<G>,
    ahead: Fray<G>,
    weights: FxHashMap<Draw, Rc<[f64]>>,
    /// The size of a whole state.
    bytes: usize,
}

impl<G: Game> Explorer<'_, '_, G> {
    fn expand(&mut self, node: u32, start: &Start<G>) -> Result<(), Halt> {
        let edges = match self.play(start)? {
            Some(Need::Choice(ask)) if self.open.to(self.game, &self.now, ask.who) => {
                return self.offer(node, start, ask);
            }
            Some(Need::Choice(ask)) => {
                let choice = self.by_tactics(ask)?;
                self.outcomes_of(start, choice)?
            }
            _ => self.outcomes(start)?,
        };
        self.fill(node, Side::Heroes, vec![(None, edges)])
    }

    /// Gives a node a branch for each legal choice, but only one for those that come to the same.
    fn offer(&mut self, node: u32, start: &Start<G>, ask: Ask<G>) -> Result<(), Halt> {
        let (side, mut choices) =
            (self.now[ask.who].side, legal_choices(self.game, &self.now, ask));
        // The first among equals is taken, and it should look sensible even in a lost fight.
        let natural = self.by_tactics(ask)?;
        choices.sort_by_key(|&choice| choice != natural);
        let mut branches: Vec<Branch<G>> = Vec::with_capacity(choices.len());
        for choice in choices {
            let edges = self.outcomes_of(start, choice)?;
            self.meter.spend(self.bytes / 2 + 2 * branches.len())?;
            if branches.iter().all(|branch| branch.1 != edges) {
                branches.push((Some(choice), edges));
            }
        }
        self.fill(node, side, branches)
    }

    fn fill(&mut self, node: u32, side: Side, branches: Vec<Branch<G>>) -> Result<(), Halt> {
        self.atlas.choices.extend(branches.iter().map(|branch| branch.0));
        self.atlas.graph.fill(node, side, branches.into_iter().map(|branch| branch.1));
        if self.atlas.graph.has_room() { self.hold() } else { Err(Halt::OverBudget) }
    }

    fn hold(&self) -> Result<(), Halt> {
        self.meter.hold(self.atlas.bytes() + self.waiting.len() * self.bytes)
    }

    fn by_tactics(&mut self, ask: Ask<G>) -> Result<Choice<G>, Halt> {
        self.meter.spend(self.bytes / 2)?;
        Ok(self.game.by_tactics(&self.now, ask))
    }

    fn play(&mut self, start: &Start<G>) -> Result<Option<Need<G>>, Halt> {
        self.meter.spend(self.bytes / 4)?;
        self.now.clone_from(start.fray);
        Ok(probe(self.game, &mut self.now, start.answers, &self.script))
    }

    fn outcomes_of(&mut self, start: &Start<G>, choice: Choice<G>) -> Result<Vec<Edge>, Halt> {
        self.script.push(Answer::Chose(choice));
        let edges = self.outcomes(start);
        self.script.pop();
        edges
    }

    /// An edge for each node that the script can lead to.
    fn outcomes(&mut self, start: &Start<G>) -> Result<Vec<Edge>, Halt> {
        let mut edges = Vec::new();
        self.spread(start, 1.0, &mut edges)?;
        edges.sort_by_key(|edge| edge.to);
        edges.dedup_by(|next, kept| {
            kept.chance += if next.to == kept.to { next.chance } else { 0.0 };
            next.to == kept.to
        });
        if let [certain] = &mut edges[..] {
            certain.chance = 1.0;
        }
        Ok(edges)
    }

    fn spread(&mut self, start: &Start<G>, chance: f64, edges: &mut Vec<Edge>) -> Result<(), Halt> {
        let mut go_on = |this: &mut Self, answer, weight: f64| {
            this.script.push(answer);
            let spread = this.spread(start, chance * weight, edges);
            this.script.pop();
            spread
        };
        let to = match self.play(start)? {
            Some(Need::Draw(draw)) => {
                let weights = self.weights.entry(draw).or_insert_with(|| draw.weights().into());
                let weights = Rc::clone(weights);
                self.meter.spend(weights.len())?;
                let mut possible = (0..).zip(weights.iter()).filter(|outcome| *outcome.1 > 0.0);
                return possible
                    .try_for_each(|(it, &weight)| go_on(self, Answer::Drew(it), weight));
            }
            Some(Need::Choice(ask)) if ask.question == G::TURN => self.state()?,
            Some(Need::Choice(ask)) if self.open.to(self.game, &self.now, ask.who) => {
                self.reply(start, ask)?
            }
            Some(Need::Choice(ask)) => {
                let choice = self.by_tactics(ask)?;
                return go_on(self, Answer::Chose(choice), 1.0);
            }
            None => self.after_step()?,
        };
        edges.push(Edge { to, chance });
        Ok(())
    }

    fn reply(&mut self, start: &Start<G>, ask: Ask<G>) -> Result<u32, Halt> {
        self.ahead.clone_from(&self.now);
        self.game.forget(&mut self.ahead);
        let (node, state) = (self.atlas.graph.add(), FxBuildHasher.hash_one(&self.ahead));
        self.atlas.replies.resize_with(node as usize, || None);
        self.atlas.replies.push(Some(Reply { ask, state }));
        self.offer(node, start, ask)?;
        Ok(node)
    }

    fn after_step(&mut self) -> Result<u32, Halt> {
        if let Some(ending) = self.now.ending() {
            return Ok(Graph::ending(ending));
        }
        self.ahead.clone_from(&self.now);
        if let Some(Need::Choice(_)) = probe(self.game, &mut self.ahead, &[], &[]) {
            std::mem::swap(&mut self.now, &mut self.ahead);
        }
        self.state()
    }

    fn state(&mut self) -> Result<u32, Halt> {
        self.meter.spend(50 + self.bytes / 2)?;
        self.game.forget(&mut self.now);
        let (state, is_new) = self.atlas.states.intern(&self.now);
        if is_new {
            let node = self.atlas.graph.add();
            self.atlas.nodes.push(node);
            self.waiting.push((node, self.now.clone()));
            self.hold()?;
        }
        Ok(self.atlas.nodes[state as usize])
    }
}
