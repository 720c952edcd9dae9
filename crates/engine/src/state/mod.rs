//! The state of a fight: who stands, whose turn it is, and where everyone is.
//!
//! It is flat buffers, sized once for an encounter, so `clone_from` resets it without allocating.

mod objectives;
mod scenario;

use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut, Index, IndexMut};

use fracas_grid::{Board, FighterId, Gait};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::counters::Counters;
use crate::scenario::Progress;
use crate::setup::Side;

/// What a game adds to the state.
pub trait StateParts {
    /// What it keeps for each fighter.
    type FighterState: Copy + Debug + Eq + Hash + Send + Sync;
    /// What else it keeps.
    type SharedState: Clone + Debug + Eq + Hash + Send + Sync;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[repr(u8)]
#[non_exhaustive]
pub enum Status {
    Standing,
    Down,
    Dead,
    Fled,
    Hidden,
    /// Removed by the GM, or room that has not been needed yet.
    Absent,
    /// On the board, but in no fight until something wakes it.
    Unaware,
    /// Off the board until its wave arrives.
    Awaited,
}

impl Status {
    #[doc(hidden)]
    pub const COUNT: usize = Self::Awaited as usize + 1;

    /// Off the board and unknown to players, with squares to come onto.
    #[inline]
    #[doc(hidden)]
    pub const fn is_secret(self) -> bool {
        matches!(self, Self::Hidden | Self::Awaited)
    }

    /// In the fight, whether seen or not.
    #[inline]
    #[doc(hidden)]
    pub const fn is_present(self) -> bool {
        matches!(self, Self::Standing | Self::Hidden | Self::Unaware | Self::Awaited)
    }

    #[inline]
    pub const fn has_fallen(self) -> bool {
        matches!(self, Self::Down | Self::Dead)
    }

    /// The word that is shown in place of a fighter's life, if one is.
    #[doc(hidden)]
    pub const fn label(self) -> Option<&'static str> {
        match self {
            Self::Down => Some("down"),
            Self::Dead => Some("dead"),
            Self::Fled => Some("fled"),
            Self::Hidden => Some("hidden"),
            Self::Unaware => Some("unaware"),
            Self::Awaited => Some("to come"),
            Self::Standing | Self::Absent => None,
        }
    }
}

/// Who won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Heroes,
    Foes,
    Stalemate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[repr(u8)]
pub enum Stage {
    /// The order has yet to be settled.
    Opening,
    RoundStart,
    TurnStart,
    /// The effects of the turn's start have run, as a step of their own.
    TurnStarted,
    /// The turn has begun, and waits for a choice.
    Turn,
    /// The turn has no more to it but its end, which is a step of its own.
    TurnEnd,
    RoundEnd,
    /// `exploring`: there are no turns, and any hero may act.
    Exploring,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fighter<FighterState> {
    /// Changed through [`State::set_status`], which keeps the counts.
    pub status: Status,
    /// The side that it counts for. Changed through [`State::set_side`].
    pub side: Side,
    pub own: FighterState,
}

impl<FighterState> Fighter<FighterState> {
    #[inline]
    pub fn stands(&self) -> bool {
        self.status == Status::Standing
    }
}

impl<FighterState> Deref for Fighter<FighterState> {
    type Target = FighterState;

    #[inline]
    fn deref(&self) -> &FighterState {
        &self.own
    }
}

impl<FighterState> DerefMut for Fighter<FighterState> {
    #[inline]
    fn deref_mut(&mut self) -> &mut FighterState {
        &mut self.own
    }
}

#[derive(Debug)]
pub struct State<G: StateParts> {
    fighters: Vec<Fighter<G::FighterState>>,
    /// Everyone, standing or not, so that nobody's fall can cost another a turn.
    pub order: Vec<FighterId>,
    /// An index into `order`.
    turn: u16,
    pub(crate) stage: Stage,
    standing: [u16; 2],
    hidden: u16,
    pub board: Option<Board>,
    pub shared: G::SharedState,
    pub counters: Counters,
    /// A plain fight has none.
    pub(crate) scenario: Option<Box<Progress>>,
}

impl<G: StateParts> State<G> {
    pub fn new(fighters: Vec<Fighter<G::FighterState>>, shared: G::SharedState) -> Self {
        let count = |test: &dyn Fn(&Fighter<G::FighterState>) -> bool| {
            fighters.iter().filter(|fighter| test(fighter)).count() as u16
        };
        Self {
            order: (0..fighters.len()).map(FighterId::at).collect(),
            turn: 0,
            stage: Stage::Opening,
            standing: Side::BOTH.map(|side| count(&|it| it.stands() && it.side == side)),
            hidden: count(&|it| it.status == Status::Hidden),
            board: None,
            scenario: None,
            counters: Counters::for_fighters(fighters.len()),
            fighters,
            shared,
        }
    }

    /// Everyone, in listed order.
    #[inline]
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = FighterId> + Clone + use<G> {
        (0..self.fighters.len() as u16).map(FighterId)
    }

    #[inline]
    pub fn fighters(&self) -> &[Fighter<G::FighterState>] {
        &self.fighters
    }

    #[inline]
    pub fn each_mut(&mut self) -> impl Iterator<Item = &mut G::FighterState> {
        self.fighters.iter_mut().map(|fighter| &mut fighter.own)
    }

    /// Roughly the memory that it takes, by which the solver also judges the work of a step.
    pub fn bytes(&self) -> usize {
        let board = self.board.as_ref().map_or(0, Board::bytes);
        let scenario = if self.has_scenario() { 2 * size_of::<Progress>() } else { 0 };
        size_of::<Self>() + 2 * size_of_val(self.fighters()) + board + scenario
    }

    pub fn has(&self, id: FighterId) -> bool {
        id.index() < self.fighters.len()
    }

    /// Those who stand, in listed order.
    #[inline]
    pub fn standing(&self) -> impl Iterator<Item = (FighterId, &Fighter<G::FighterState>)> + Clone {
        let all = self.fighters.iter().enumerate();
        all.filter(|(_, it)| it.stands()).map(|(index, it)| (FighterId::at(index), it))
    }

    /// `ending` and `hidden`
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        if self.has_scenario() {
            return self.outcome().map(|it| it.0);
        }
        match self.standing.map(|count| count > 0) {
            [true, true] => None,
            _ if self.hidden > 0 => None,
            [false, false] => Some(Ending::Stalemate),
            [true, false] => Some(Ending::Heroes),
            [false, true] => Some(Ending::Foes),
        }
    }

    /// Whoever stops standing leaves the board, and whoever is down lies where it was.
    #[inline]
    pub fn set_status(&mut self, id: FighterId, status: Status) {
        let was = std::mem::replace(&mut self[id].status, status);
        let standing = &mut self.standing[self.fighters[id.index()].side as usize];
        *standing -= u16::from(was == Status::Standing);
        *standing += u16::from(status == Status::Standing);
        self.hidden -= u16::from(was == Status::Hidden);
        self.hidden += u16::from(status == Status::Hidden);
        if let (Some(board), Status::Down | Status::Dead | Status::Fled | Status::Absent) =
            (&mut self.board, status)
        {
            board.take_off(id, status == Status::Down);
        }
    }

    /// Clears the counters of those whose status says that they are gone for good.
    #[inline]
    pub fn forget_counters(&mut self, gone: impl Fn(Status) -> bool) {
        self.counters.forget(|id| gone(self.fighters[id.index()].status));
    }

    pub fn set_side(&mut self, id: FighterId, side: Side) {
        let was = std::mem::replace(&mut self[id].side, side);
        if self[id].stands() {
            self.standing[was as usize] -= 1;
            self.standing[side as usize] += 1;
        }
    }

    /// `fallen`: the healed rise on the nearest free square, if the map has one.
    pub fn stand_up(&mut self, id: FighterId) -> bool {
        let rises = self.board.as_mut().is_none_or(|board| board.rise(id));
        if rises {
            self.set_status(id, Status::Standing);
        }
        rises
    }

    /// `hidden`: a simulation has no GM to do it later. Whoever the map has no room for is left out.
    pub(crate) fn reveal_all(&mut self, gait: impl Fn(&Self, FighterId) -> Gait) {
        for id in self.ids() {
            if self[id].status == Status::Hidden {
                let gait = gait(self, id);
                let fits = self.board.as_mut().is_none_or(|board| board.emerge(id, gait));
                self.set_status(id, if fits { self.status_on_arrival(id) } else { Status::Absent });
                self.scenario.iter_mut().for_each(|it| it.is_unsettled = true);
            }
        }
    }

    #[inline]
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Whose turn it is, or was last.
    #[inline]
    pub fn actor(&self) -> FighterId {
        self.order[usize::from(self.turn)]
    }

    /// Those who come before the actor in a round, and those who come after.
    #[inline]
    pub fn around_actor(&self) -> [&[FighterId]; 2] {
        let turn = usize::from(self.turn);
        [&self.order[..turn], &self.order[turn + 1..]]
    }

    /// Whether a fighter comes after the actor in this round.
    #[inline]
    pub fn is_yet_to_act(&self, id: FighterId) -> bool {
        self.around_actor()[1].contains(&id)
    }

    pub(crate) fn give_turn(&mut self, id: FighterId) {
        self.turn = self.order.iter().position(|&other| other == id).unwrap_or(0) as u16;
    }

    #[inline]
    pub(crate) fn first_turn(&mut self) {
        self.seek_turn(0);
    }

    #[inline]
    pub(crate) fn pass_turn(&mut self) {
        self.seek_turn(usize::from(self.turn) + 1);
    }

    #[inline]
    fn seek_turn(&mut self, from: usize) {
        match self.order[from..].iter().position(|&id| self[id].stands()) {
            Some(ahead) => (self.turn, self.stage) = ((from + ahead) as u16, Stage::TurnStart),
            None => (self.turn, self.stage) = (0, Stage::RoundEnd),
        }
    }

    /// Moves a fighter in the order, leaving the turn with whoever has it.
    pub fn seat_after(&mut self, id: FighterId, leader: FighterId) {
        let actor = self.actor();
        self.order.retain(|&other| other != id);
        let seat = self.order.iter().position(|&other| other == leader).map_or(0, |at| at + 1);
        self.order.insert(seat, id);
        self.give_turn(actor);
    }
}

impl<G: StateParts> Index<FighterId> for State<G> {
    type Output = Fighter<G::FighterState>;

    #[inline]
    fn index(&self, id: FighterId) -> &Self::Output {
        &self.fighters[id.index()]
    }
}

impl<G: StateParts> IndexMut<FighterId> for State<G> {
    #[inline]
    fn index_mut(&mut self, id: FighterId) -> &mut Self::Output {
        &mut self.fighters[id.index()]
    }
}

impl<G: StateParts> Clone for State<G> {
    fn clone(&self) -> Self {
        Self {
            fighters: self.fighters.clone(),
            order: self.order.clone(),
            board: self.board.clone(),
            shared: self.shared.clone(),
            counters: self.counters.clone(),
            scenario: self.scenario.clone(),
            ..*self
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.fighters.clone_from(&source.fighters);
        self.order.clone_from(&source.order);
        self.board.clone_from(&source.board);
        self.shared.clone_from(&source.shared);
        self.counters.clone_from(&source.counters);
        if self.has_scenario() || source.has_scenario() {
            self.scenario.clone_from(&source.scenario);
        }
        (self.turn, self.stage) = (source.turn, source.stage);
        (self.standing, self.hidden) = (source.standing, source.hidden);
    }
}

impl<G: StateParts> State<G> {
    /// Everything that is not derived from the rest.
    #[inline]
    fn identity(&self) -> impl Eq + Hash {
        (&self.fighters, &self.order, self.turn, self.stage, &self.board, &self.shared)
    }
}

impl<G: StateParts> PartialEq for State<G> {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
            && self.counters == other.counters
            && self.scenario == other.scenario
    }
}

impl<G: StateParts> Eq for State<G> {}

impl<G: StateParts> Hash for State<G> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
        if !self.counters.is_empty() {
            self.counters.hash(hasher);
        }
        if let Some(scenario) = &self.scenario {
            scenario.hash(hasher);
        }
    }
}
