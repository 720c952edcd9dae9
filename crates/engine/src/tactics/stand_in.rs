//! What a game tells the sandbox.

use std::hash::{Hash, Hasher};

use fracas_grid::FighterId;

use crate::game::{Ask, Choice, Game, PackedCounters, Reach};
use crate::packing::pack;
use crate::setup::{Side, Tactics};
use crate::state::State;

/// How much there is of a fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Body {
    /// The fighter whose sheet it has.
    pub id: FighterId,
    /// Hearts or Health, over all its figures.
    pub life: u32,
    pub figures: u32,
}

/// All of a fighter that the sandbox takes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StandIn<Condition> {
    pub body: Body,
    pub side: Side,
    /// Its turn in this round is still to come, and that matters.
    pub is_yet_to_act: bool,
    pub condition: Condition,
    pub counters: PackedCounters,
}

impl<Condition: Hash> Hash for StandIn<Condition> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self {
            body: Body { id, life, figures },
            side,
            is_yet_to_act,
            ref condition,
            ref counters,
        } = *self;
        let rest = pack([(figures, 20), (id.0.into(), 11), (side as u32, 1)]);
        hasher.write_u64(rest << 32 | u64::from(life));
        hasher.write_u8(is_yet_to_act.into());
        condition.hash(hasher);
        counters.hash(hasher);
    }
}

impl<Condition> StandIn<Condition> {
    /// With what the rest of a fight does for the fighter that it stands in for, as that faces another.
    #[inline(always)]
    pub fn among<G: Game>(self, game: &G, state: &State<G>, ids: [FighterId; 2]) -> Self {
        Self { counters: self.counters.among(game, state, ids), ..self }
    }
}

/// A game whose options can be played apart from any fight.
pub trait Sandboxed: Game {
    /// All of a fighter's state but its life and its counters. The less that it tells apart, the less is walked.
    type Condition: Copy + Eq + Hash + Send;
    /// An option without its target, and whatever else of the fight bears on it.
    type Act: Copy + Hash + Send;

    /// An act that needs nothing to be staged for it.
    const IDLE: Self::Act;

    /// A state in which nobody is present.
    fn empty_state(&self) -> State<Self>;

    fn body(&self, state: &State<Self>, id: FighterId) -> Body;

    /// With a fighter that it is `facing`, whatever it holds against any other is left out.
    fn condition(
        &self,
        state: &State<Self>,
        id: FighterId,
        facing: Option<FighterId>,
    ) -> Self::Condition;

    /// Whether a new round would change its condition.
    fn rounds_matter(&self, _: &State<Self>, _: FighterId) -> bool {
        false
    }

    /// A fighter unhurt, with nothing on it and nothing to spend: once for each way to be so.
    fn fresh(&self, id: FighterId, each: impl FnMut(Body, Self::Condition));

    /// `basic` never swaps a weapon or uses what it carries, so that is no threat.
    #[inline]
    fn uses_gear(&self, id: FighterId) -> bool {
        self.roster().tactics(id) != Tactics::Basic
    }

    /// Every way that it could harm an enemy on its turn.
    fn attacks(&self, who: &StandIn<Self::Condition>, each: impl FnMut(Self::Act, Reach));

    /// Whether one of those uses something up.
    fn spends(&self, who: &StandIn<Self::Condition>, act: Self::Act) -> bool;

    /// Puts an actor and its target into an empty state, under these ids. They may be one.
    fn stage(
        &self,
        state: &mut State<Self>,
        ids: [FighterId; 2],
        stand_ins: [&StandIn<Self::Condition>; 2],
        act: Self::Act,
    );

    /// The choices that an act may be made by.
    fn choices(
        &self,
        state: &State<Self>,
        ids: [FighterId; 2],
        act: Self::Act,
        each: impl FnMut(Choice<Self>),
    );

    /// Whether the sandbox may play one of those.
    fn allows(&self, state: &State<Self>, who: FighterId, action: Self::Action) -> bool {
        self.check(state, Ask::turn(who), action).is_ok()
    }

    /// The legal answers that its target would weigh. With none, it answers as `basic` does.
    fn answers(&self, _: &State<Self>, _: Ask<Self>, _: Self::Act, _: impl FnMut(Choice<Self>)) {}

    /// How far a fighter can move on its next turn and still attack, if `other` were gone.
    fn stride(&self, state: &State<Self>, id: FighterId, other: FighterId) -> u8;

    /// Whether it can cross any ground that it fits on.
    fn is_mobile(&self, state: &State<Self>, id: FighterId) -> bool;

    /// The most of its figures that can attack at once.
    fn frontage(&self, _: FighterId) -> u32 {
        u32::MAX
    }

    /// What a fighter's other powers are worth in a turn, as damage.
    fn support(&self, _: FighterId) -> f32 {
        0.0
    }

    /// What it has in stock that is not for attacking, as damage.
    fn reserves(&self, _: &StandIn<Self::Condition>) -> f32 {
        0.0
    }

    /// The share of its strength that its side can count on.
    fn loyalty(&self, _: &StandIn<Self::Condition>) -> f32 {
        1.0
    }
}
