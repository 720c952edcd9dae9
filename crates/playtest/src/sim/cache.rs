//! Steps that have been played by the rules once, and can be looked up from then on.
//!
//! A small fight meets the same few states again and again, and so does the opening of any other.
//! Following the cache makes the same draws and tells an observer the same things as playing would.
//! So it changes a run's speed and nothing else.

use std::convert::Infallible;
use std::ops::Range;

use fracas_dice::Primed;
use fracas_engine::{Ask, Choice, Draw, Driver, FighterId, Game, Pick, Roll, State};
use rustc_hash::FxHashMap;

use super::Observer;
use super::simulator::{SimDriver, stalemate};
use crate::markov::States;
use crate::policy::Policy;

/// For each thread. Following a larger cache would wait on memory.
const MAX_BYTES: usize = 4 << 20;

pub(super) struct StepCache<G: Game> {
    numbers: States,
    /// By number, with the node at which each one's step begins.
    states: Vec<(State<G>, u32)>,
    nodes: Vec<Node>,
    /// Many steps tell the same things, so each run of messages is kept once.
    messages: Vec<Message<G::Event>>,
    runs: FxHashMap<Vec<Message<G::Event>>, u32>,
    choices: Vec<(State<G>, Ask<G>, Choice<G>)>,
    bytes: usize,
}

/// A place in a step.
#[derive(Clone, Copy)]
enum Node {
    /// No fight has gone on from here.
    Unknown,
    /// The node after each outcome is that far past `next`.
    Draw {
        draw: Draw,
        next: u32,
    },
    Primed {
        pool: Primed,
        next: u32,
    },
    /// What the whole step told, and the state that it left with that one's node.
    End {
        begins_round: bool,
        messages: [u32; 2],
        state: u32,
        next: u32,
    },
}

/// Something to tell the observer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Message<Event> {
    Note(Event),
    Chose(u32),
}

impl<G: Game> StepCache<G> {
    pub(super) fn new() -> Self {
        let (numbers, states, nodes, messages, runs, choices, bytes) = Default::default();
        Self { numbers, states, nodes, messages, runs, choices, bytes }
    }

    pub(super) fn state(&self, number: u32) -> &State<G> {
        &self.states[number as usize].0
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes + size_of_val(&*self.nodes) + 2 * size_of_val(&*self.messages) > MAX_BYTES
    }

    /// The number of the state that was added first.
    pub(super) fn first(&self) -> Option<u32> {
        self.states.first().map(|_| 0)
    }

    /// A state's number. It is added if there is room.
    pub(super) fn find(&mut self, state: &State<G>) -> Option<u32> {
        if self.is_full() { self.numbers.find(state) } else { Some(self.add(state).0) }
    }

    /// A state's number, and whether it is new.
    fn add(&mut self, state: &State<G>) -> (u32, bool) {
        let (number, is_new) = self.numbers.intern(state);
        if is_new {
            let node = self.add_nodes(1);
            self.states.push((state.clone(), node));
            self.bytes += state.bytes();
        }
        (number, is_new)
    }

    fn add_nodes(&mut self, count: u32) -> u32 {
        let first = self.nodes.len();
        self.nodes.resize(first + count as usize, Node::Unknown);
        first as u32
    }

    /// Goes on from a state for as long as whole steps are known, and gives the state reached.
    #[inline]
    pub(super) fn follow<P, W: Observer<G>>(
        &self,
        game: &G,
        mut number: u32,
        driver: &mut SimDriver<P, W>,
    ) -> u32 {
        let (mut node, mut sampler) = (self.states[number as usize].1, driver.sampler.clone());
        loop {
            node = match self.nodes[node as usize] {
                Node::Unknown => return number,
                Node::Primed { pool, next } => next + sampler.draw_primed(pool),
                Node::Draw { draw: Draw::Pool(pool), next } => next + sampler.draw(pool),
                Node::Draw { draw: Draw::Pick(among), next } => next + sampler.pick(among),
                Node::End { begins_round, messages: [first, end], state, next } => {
                    if begins_round {
                        if stalemate(game, self.state(number), driver.round).is_some() {
                            return number;
                        }
                        driver.round += 1;
                        driver.observer.begin_round(driver.round);
                    }
                    self.tell(game, first as usize..end as usize, driver.observer);
                    (number, driver.sampler) = (state, sampler.clone());
                    next
                }
            }
        }
    }

    #[inline]
    fn tell(&self, game: &G, messages: Range<usize>, observer: &mut impl Observer<G>) {
        for &message in &self.messages[messages] {
            match message {
                Message::Note(event) => observer.note(event),
                Message::Chose(nth) => {
                    let (state, ask, choice) = &self.choices[nth as usize];
                    observer.chose(game, state, *ask, *choice);
                }
            }
        }
    }

    /// If there is room, plays one step from a copy of a known state, and keeps it. It gives the
    /// number of the state that it leads to, unless that is new: so a fight adds one state at most,
    /// and the likeliest come first.
    pub(super) fn record<P: Policy<G>, W: Observer<G>>(
        &mut self,
        game: &G,
        (number, state): (u32, &mut State<G>),
        driver: &mut SimDriver<P, W>,
    ) -> Option<u32> {
        if self.is_full() {
            return None;
        }
        let (node, begins_round) = (self.states[number as usize].1, game.begins_round(state));
        let mut recorder = Recorder { cache: self, node: Some(node), heard: Vec::new(), driver };
        let Ok(()) = game.step(state, &mut recorder);
        let (node, heard) = (recorder.node?, recorder.heard);
        let (count, (number, is_new)) = (heard.len() as u32, self.add(state));
        let first = *self.runs.entry(heard).or_insert_with_key(|heard| {
            self.messages.extend_from_slice(heard);
            self.messages.len() as u32 - count
        });
        let (messages, next) = ([first, first + count], self.states[number as usize].1);
        self.nodes[node as usize] = Node::End { begins_round, messages, state: number, next };
        (!is_new).then_some(number)
    }
}

/// The simulator's driver, with a record of what it draws and hears.
struct Recorder<'a, 'b, G: Game, P, W> {
    cache: &'a mut StepCache<G>,
    /// Where the step has got to, unless a draw had more outcomes than there is room for.
    node: Option<u32>,
    heard: Vec<Message<G::Event>>,
    driver: &'a mut SimDriver<'b, P, W>,
}

impl<G: Game, P, W> Recorder<'_, '_, G, P, W> {
    fn drew(&mut self, draw: Draw, outcome: u32) {
        let outcomes = draw.outcomes().end() + 1;
        let fits = outcomes as usize * size_of::<Node>() < MAX_BYTES / 8;
        self.node = self.node.filter(|_| fits).map(|node| {
            if let Node::Draw { next, .. } | Node::Primed { next, .. } =
                self.cache.nodes[node as usize]
            {
                return next + outcome;
            }
            let next = self.cache.add_nodes(outcomes);
            let primed = match draw {
                Draw::Pool(pool) => Primed::new(pool),
                Draw::Pick(_) => None,
            };
            self.cache.nodes[node as usize] =
                primed.map_or(Node::Draw { draw, next }, |pool| Node::Primed { pool, next });
            next + outcome
        });
    }
}

impl<G: Game, P: Policy<G>, W: Observer<G>> Driver<G> for Recorder<'_, '_, G, P, W> {
    type Pause = Infallible;

    fn choose(&mut self, game: &G, state: &State<G>, ask: Ask<G>) -> Result<Choice<G>, Infallible> {
        let Ok(choice) = self.driver.choose(game, state, ask);
        if W::WANTS_CHOICES {
            self.heard.push(Message::Chose(self.cache.choices.len() as u32));
            self.cache.choices.push((state.clone(), ask, choice));
            self.cache.bytes += state.bytes();
        }
        Ok(choice)
    }

    fn roll(&mut self, roll: Roll<G>) -> Result<u32, Infallible> {
        let Ok(successes) = self.driver.roll(roll);
        self.drew(Draw::Pool(roll.pool), successes);
        Ok(successes)
    }

    fn pick(&mut self, among: &[FighterId], how: Pick) -> Result<usize, Infallible> {
        let Ok(index) = Driver::<G>::pick(self.driver, among, how);
        self.drew(Draw::Pick(among.len() as u32), index as u32);
        Ok(index)
    }

    fn note(&mut self, event: G::Event) {
        Driver::<G>::note(self.driver, event);
        self.heard.extend(W::wants(event).then_some(Message::Note(event)));
    }

    fn begin_round(&mut self) {
        Driver::<G>::begin_round(self.driver);
    }
}
