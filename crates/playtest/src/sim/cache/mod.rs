//! A small fight's every step, played once by the rules and remembered.
//!
//! A long run of a small fight meets the same few states again and again. Following the cache makes
//! the same draws and tells an observer the same things as playing would, for a look-up each. So
//! whether a run is cached changes its speed and nothing else.

mod build;

use fracas_dice::{Budget, Primed, Sampler};
use fracas_engine::{Ask, Choice, Draw, Ending, Game, LAST_ROUND, Position, State};

use super::simulator::stalemate;
use super::{Finish, Observer};
use crate::budget::BudgetMeter;
use crate::policy::Policy;

/// Fewer fights would not repay even a small cache.
const FEWEST_FIGHTS: u64 = 1000;
/// The share of the default budget that each fight earns, and the most: 4 MB, or about 20 ms.
const SHARE_A_FIGHT: f64 = 4e-8;
const LARGEST_SHARE: f64 = 0.005;

/// Following it is bound by memory, so its parts are small and its messages are shared.
pub(super) struct StepCache<G: Game> {
    /// The first is where every fight starts.
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    whole_states: Vec<State<G>>,
    messages: Vec<Message<G::Event>>,
    choices: Vec<(State<G>, Ask<G>, Choice<G>)>,
}

/// A place where a step begins, or draws, or both.
#[derive(Clone, Copy)]
struct Node {
    begins_round: bool,
    next: Next,
    /// The edge after each outcome is that far past this one.
    edge: u32,
    /// The state that the step began in.
    state: u32,
}

#[derive(Clone, Copy)]
enum Next {
    Go,
    Primed(Primed),
    Draw(Draw),
    End(Ending),
}

impl From<Draw> for Next {
    fn from(draw: Draw) -> Self {
        match draw {
            Draw::Pool(pool) => Primed::new(pool).map_or(Self::Draw(draw), Self::Primed),
            Draw::Pick(_) => Self::Draw(draw),
        }
    }
}

/// The part of a step between one node and the next.
#[derive(Clone, Copy, Default)]
struct Edge {
    first_message: u16,
    messages: u16,
    to: u32,
}

/// Something to tell the observer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Message<Event> {
    Note(Event),
    Chose(u32),
}

impl<G: Game> StepCache<G> {
    /// Caches a fight, if it is small enough for so many fights to repay the work.
    pub(super) fn new<W: Observer<G>>(
        position: &Position<G>,
        policy: &impl Policy<G>,
        fights: u64,
        go_on: &dyn Fn() -> bool,
    ) -> Option<Self> {
        if fights < FEWEST_FIGHTS || !position.answers.is_empty() || position.is_deadlocked() {
            return None;
        }
        let budget = Budget::times(LARGEST_SHARE.min(SHARE_A_FIGHT * fights as f64));
        build::build::<G, W>(position, policy, &mut BudgetMeter::new(budget, go_on)).ok()
    }

    pub(super) fn play<W: Observer<G>>(
        &self,
        position: &Position<G>,
        seed: u64,
        fight: u64,
        observer: &mut W,
    ) {
        let (game, mut sampler) = (&*position.game, Sampler::new(seed, fight));
        let (mut rounds, mut node) = (position.round, &self.nodes[0]);
        let ending = loop {
            if node.begins_round {
                let state = &self.whole_states[node.state as usize];
                if let Some(round) = stalemate(game, state, rounds) {
                    rounds = round;
                    break Ending::Stalemate;
                }
                rounds += 1;
                observer.begin_round(rounds);
            }
            let outcome = match node.next {
                Next::Primed(pool) => sampler.draw_primed(pool),
                Next::Draw(Draw::Pool(pool)) => sampler.draw(pool),
                Next::Draw(Draw::Pick(among)) => sampler.pick(among),
                Next::Go => 0,
                Next::End(ending) => break ending,
            };
            let Edge { first_message, messages, to } = self.edges[(node.edge + outcome) as usize];
            node = &self.nodes[to as usize];
            for &message in &self.messages[first_message.into()..][..messages.into()] {
                match message {
                    Message::Note(event) => observer.note(event),
                    Message::Chose(nth) => {
                        let (state, ask, choice) = &self.choices[nth as usize];
                        observer.chose(game, state, *ask, *choice);
                    }
                }
            }
        };
        let finish = Finish { fight, ending, rounds: rounds.min(LAST_ROUND) };
        observer.finish(game, &self.whole_states[node.state as usize], finish);
    }
}
