//! Making a cache, by playing each edge of each step once.

use fracas_engine::{Ask, Choice, Cursor, Draw, Game, Guide, Outcomes, Position, State};
use rustc_hash::FxHashMap;

use super::{Edge, Message, Next, Node, StepCache};
use crate::budget::{BudgetMeter, SolveError};
use crate::markov::States;
use crate::policy::{Memory, Policy};
use crate::sim::Observer;

pub(super) fn build<G: Game, W: Observer<G>>(
    position: &Position<G>,
    policy: &dyn Policy<G>,
    meter: &mut BudgetMeter,
) -> Result<StepCache<G>, SolveError> {
    let (nodes, edges, whole_states, messages, choices, heard) = Default::default();
    let recorder =
        Recorder { policy, wants_choices: W::WANTS_CHOICES, wants: W::wants, heard, choices };
    let mut builder = Builder {
        game: &*position.game,
        cursor: Cursor::new(recorder),
        cache: StepCache { nodes, edges, whole_states, messages, choices: Vec::new() },
        states: States::default(),
        starts: Vec::new(),
        runs: FxHashMap::default(),
        now: position.state.clone(),
    };
    builder.node_of_now();
    let mut index = 0;
    while let Some(&first) = builder.starts.get(index) {
        if matches!(builder.cache.nodes[first as usize].next, Next::Go) {
            builder.add_step(first, position.state.bytes(), meter)?;
        }
        index += 1;
    }
    Ok(StepCache { choices: builder.cursor.guide.choices, ..builder.cache })
}

struct Builder<'a, G: Game> {
    game: &'a G,
    cursor: Cursor<G, Recorder<'a, G>>,
    cache: StepCache<G>,
    states: States,
    /// The node at which each state's step begins.
    starts: Vec<u32>,
    /// Where each run of messages is kept.
    runs: FxHashMap<Vec<Message<G::Event>>, u16>,
    now: State<G>,
}

impl<G: Game> Builder<'_, G> {
    /// Plays every edge of the step that begins at a node. An outcome's index is its edge.
    fn add_step(
        &mut self,
        first: u32,
        bytes: usize,
        meter: &mut BudgetMeter,
    ) -> Result<(), SolveError> {
        let node = self.cache.nodes[first as usize];
        loop {
            let edge = self.cursor.index().unwrap_or(node.edge);
            self.now.clone_from(&self.cache.whole_states[node.state as usize]);
            self.cursor.guide.heard.clear();
            let played = self.cursor.advance(self.game, &mut self.now);
            let to = match played {
                Ok(()) => self.node_of_now(),
                Err(draw) => {
                    let fork = self.fork(node, draw, meter)?;
                    // A step that draws before anything else needs no edge to its draw.
                    if edge == node.edge && self.cursor.guide.heard.is_empty() {
                        self.cache.nodes[first as usize] = fork;
                        continue;
                    }
                    self.add_node(Node { begins_round: false, ..fork })
                }
            };
            self.cache.edges[edge as usize] = self.edge_to(to)?;
            let StepCache { nodes, edges, whole_states, .. } = &self.cache;
            let whole = (whole_states.len() + self.cursor.guide.choices.len()) * bytes;
            meter.hold(whole + size_of_val(&**edges) + size_of_val(&**nodes))?;
            meter.spend(50 + bytes / 2)?;
            if played.is_ok() && !self.cursor.back_up() {
                return Ok(());
            }
        }
    }

    /// Makes room for an edge after each outcome of a draw, and sets the cursor on the first.
    fn fork(&mut self, node: Node, draw: Draw, meter: &BudgetMeter) -> Result<Node, SolveError> {
        let (lowest, highest) = draw.outcomes().into_inner();
        meter.hold(highest as usize * size_of::<Edge>())?;
        let edge = self.add_edges(highest + 1);
        self.cursor.push_fork(Outcomes::descending(lowest..=highest, edge + lowest));
        Ok(Node { next: draw.into(), edge, ..node })
    }

    /// The node at which the step from the state in hand begins.
    fn node_of_now(&mut self) -> u32 {
        let (state, is_new) = self.states.intern(&self.now);
        if is_new {
            let next = self.now.ending().map_or(Next::Go, Next::End);
            let begins_round = self.now.ending().is_none() && self.game.begins_round(&self.now);
            let edge = self.add_edges(1);
            let node = self.add_node(Node { begins_round, next, edge, state });
            self.starts.push(node);
            self.cache.whole_states.push(self.now.clone());
        }
        self.starts[state as usize]
    }

    fn add_node(&mut self, node: Node) -> u32 {
        self.cache.nodes.push(node);
        self.cache.nodes.len() as u32 - 1
    }

    /// Makes room for so many edges, and gives the first.
    fn add_edges(&mut self, count: u32) -> u32 {
        let first = self.cache.edges.len();
        self.cache.edges.resize(first + count as usize, Edge::default());
        first as u32
    }

    /// The edge that was just played.
    fn edge_to(&mut self, to: u32) -> Result<Edge, SolveError> {
        let heard = &self.cursor.guide.heard;
        let fit = |count: usize| u16::try_from(count).map_err(|_| SolveError::OverBudget);
        if !self.runs.contains_key(heard) {
            self.runs.insert(heard.clone(), fit(self.cache.messages.len())?);
            self.cache.messages.extend_from_slice(heard);
        }
        Ok(Edge { first_message: self.runs[heard], messages: fit(heard.len())?, to })
    }
}

/// The guide that pauses at each new draw, and keeps what the observer wants to hear on the way.
struct Recorder<'a, G: Game> {
    policy: &'a dyn Policy<G>,
    wants_choices: bool,
    wants: fn(G::Event) -> bool,
    heard: Vec<Message<G::Event>>,
    choices: Vec<(State<G>, Ask<G>, Choice<G>)>,
}

impl<G: Game> Guide<G> for Recorder<'_, G> {
    type Pause = Draw;
    type Memory = Memory;

    fn choose(
        &mut self,
        game: &G,
        state: &State<G>,
        ask: Ask<G>,
        memory: &mut Memory,
    ) -> Result<Choice<G>, Draw> {
        let choice = self.policy.choose(game, state, ask, memory);
        if self.wants_choices {
            self.heard.push(Message::Chose(self.choices.len() as u32));
            self.choices.push((state.clone(), ask, choice));
        }
        Ok(choice)
    }

    fn fork(&mut self, _: Option<u32>, draw: Draw) -> Result<Outcomes, Draw> {
        Err(draw)
    }

    fn note(&mut self, event: G::Event, replayed: bool) {
        if !replayed && (self.wants)(event) {
            self.heard.push(Message::Note(event));
        }
    }
}
