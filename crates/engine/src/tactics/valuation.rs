//! The currency in which `smart` weighs its choices.
//!
//! A choice is worth the might that it takes from the enemy, less what it costs its own side. Only
//! the four operations and square roots are used, so that every machine makes the same choice.

use arrayvec::ArrayVec;
use fracas_grid::FighterId;

use super::cache::{Cache, Caches};
use super::outcomes::{ACTOR_EXPOSED, BULK, Line, MIGHT, Outcome, RESERVES, TARGET_EXPOSED, TEMPO};
use super::rating::Strength;
use super::stand_in::{Body, Sandboxed, StandIn};
use super::weights::Weights;
use crate::game::Outlook;
use crate::scenario::Aim;
use crate::setup::Side;
use crate::state::State;

/// Of more targets than this, only the most tempting are weighed.
const MAX_TARGETS: usize = 8;
/// With less than this share of the enemy's might, a side wins about one fight in a thousand.
const HOPELESS: f32 = 0.25;
/// What harm to a fighter is worth, over the usual, if an objective names it, and if it is in the way of one.
const AT_STAKE: f32 = 3.0;
const IN_THE_WAY: f32 = 1.5;

/// What things are worth in one position.
pub struct Valuation<'a> {
    pub(super) weights: &'a Weights,
    pub(super) sides: [Strength; 2],
    fighters: [u16; 2],
    /// What a point of each side's might is worth, and a point of its fire.
    pub(super) per_might: [f32; 2],
    pub(super) per_fire: [f32; 2],
    /// There is more to the fight than who is the stronger.
    has_a_cause: bool,
}

/// The attacks that a fighter can expect before its next turn.
#[derive(Clone, Copy, Default)]
pub struct Incoming {
    pub blows: f32,
    pub fire: f32,
}

/// What each term of an outcome is worth to its actor.
#[derive(Clone, Copy)]
pub struct Prices(Outcome);

impl<G: Sandboxed> Cache<G> {
    /// In the position that was valued last.
    #[inline]
    pub(super) fn strength(&self, id: FighterId) -> Strength {
        self.strengths[id.index()]
    }

    /// The damage that a fighter deals there in an ordinary turn.
    #[inline]
    pub fn fire(&self, id: FighterId) -> f32 {
        self.strength(id).fire
    }

    /// The longest range of its ordinary attacks.
    #[inline]
    pub fn range(&self, id: FighterId) -> u8 {
        self.ratings[id.index()].range
    }

    /// The targets that are worth weighing, in the order given.
    #[inline]
    pub fn shortlist(
        &self,
        targets: impl Iterator<Item = FighterId>,
    ) -> ArrayVec<FighterId, MAX_TARGETS> {
        let appeal = |id| self.strength(id).fire / self.strength(id).life;
        let (mut list, mut least) = (ArrayVec::new(), None);
        for target in targets {
            if list.try_push(target).is_ok() {
                continue;
            }
            let appeals = list.iter().map(|&id| appeal(id)).enumerate().rev();
            least = least.or_else(|| appeals.min_by(|a, b| a.1.total_cmp(&b.1)));
            if let Some((nth, _)) = least.take_if(|it| appeal(target) > it.1) {
                list.remove(nth);
                list.push(target);
            }
        }
        list
    }
}

impl<'a> Valuation<'a> {
    #[inline]
    pub fn new<G: Sandboxed>(
        cache: &mut Cache<G>,
        game: &G,
        state: &State<G>,
        weights: &'a Weights,
    ) -> Self {
        // A side with nobody standing must not be divided by.
        let (mut sides, mut fighters) =
            ([Strength { fire: 1e-6, life: 1e-6, might: 1e-6 }; 2], [0; 2]);
        let known = cache.strengths.iter_mut().zip(&mut cache.bodies);
        for ((id, fighter), (own, body)) in state.ids().zip(state.fighters()).zip(known) {
            if !fighter.stands() {
                // The downed lead any shortlist that they are on.
                *own = Strength { fire: 1e-6, life: 0.0, might: 0.0 };
                *body = Body { figures: 0, life: 0, id };
                continue;
            }
            let side = &mut sides[fighter.side as usize];
            *body = game.body(state, id);
            *own = cache.ratings[body.id.index()].strength(*body);
            (side.fire, side.life) = (side.fire + own.fire, side.life + own.life);
            side.might += own.might;
            fighters[fighter.side as usize] += 1;
        }
        let per_might =
            [0, 1].map(|us| 1.0 / (weights.care * sides[us].might + sides[1 - us].might));
        let per_fire = [0, 1].map(|us| {
            let them = sides[1 - us];
            per_might[1 - us] * them.might / (them.life + weights.horizon * sides[us].fire)
        });
        let has_a_cause = state.scenario().is_some_and(|it| it.guides_tactics);
        Self { weights, sides, fighters, per_might, per_fire, has_a_cause }
    }

    /// The prices for an actor of this side, whose target is an enemy.
    #[inline]
    pub fn prices(&self, side: Side) -> Prices {
        let (us, them, weights) = (side as usize, side.other() as usize, self.weights);
        let mut prices = Outcome::default();
        for (term, rates, weight) in [
            (MIGHT, self.per_might, 1.0),
            (BULK, self.per_might, weights.bulk),
            (TEMPO, self.per_fire, weights.tempo),
            (RESERVES, self.per_fire, weights.reserves),
        ] {
            (prices[term], prices[term + 1]) = (weight * rates[us], -weight * rates[them]);
        }
        let (allies, targets) = (self.fighters(side) - 1.0, self.fighters(side.other()).max(1.0));
        let blows = weights.opening * allies / targets;
        let incoming = Incoming { blows, fire: blows * self.sides[us].fire / (allies + 1.0) };
        self.exposing(Prices(prices), TARGET_EXPOSED, -self.per_might[them], incoming)
    }

    /// The same, where the actor can expect these attacks.
    #[inline]
    pub fn guarding_actor(&self, prices: Prices, side: Side, incoming: Incoming) -> Prices {
        self.exposing(prices, ACTOR_EXPOSED, self.per_might[side as usize], incoming)
    }

    /// The same, where a target of this side can.
    #[inline]
    pub fn guarding_target(
        &self,
        prices: Prices,
        [actor, target]: [Side; 2],
        incoming: Incoming,
    ) -> Prices {
        let rate = self.per_might[target as usize];
        self.exposing(prices, TARGET_EXPOSED, if actor == target { rate } else { -rate }, incoming)
    }

    /// The same, for one of several enemies that allies may also attack. Damage is worth more where
    /// theirs will add to it.
    #[inline]
    pub fn focusing(&self, prices: Prices, side: Side, incoming: Incoming) -> Prices {
        let Prices(mut prices) = self.guarding_target(prices, [side, side.other()], incoming);
        let gain = 1.0 + self.weights.focus * incoming.blows.min(2.0);
        [MIGHT + 1, BULK + 1].into_iter().for_each(|term| prices[term] *= gain);
        Prices(prices)
    }

    /// The same, for an enemy whose stand-in leaves out its stock, which falls with it. `with` has
    /// the stock and no other condition, and `without` has neither.
    #[inline]
    pub fn counting_stock<G: Sandboxed>(
        &self,
        Prices(mut prices): Prices,
        (cache, game): (&mut Cache<G>, &G),
        [with, without]: [StandIn<G::Condition>; 2],
    ) -> Prices {
        let side = with.side as usize;
        let attacks = cache.bearing(game, &cache.measured(&with)).0
            - cache.bearing(game, &cache.measured(&without)).0;
        let stock = self.per_fire[side]
            * (self.weights.tempo * attacks + self.weights.reserves * game.reserves(&with));
        let might =
            self.per_might[side] * cache.ratings[with.body.id.index()].strength(with.body).might;
        prices[MIGHT + 1] *= 1.0 + stock / might;
        Prices(prices)
    }

    #[inline]
    fn exposing(
        &self,
        Prices(mut prices): Prices,
        term: usize,
        rate: f32,
        incoming: Incoming,
    ) -> Prices {
        let first = incoming.fire / incoming.blows.max(1.0);
        prices[term] = -rate * first;
        prices[term + 1] = -rate * self.weights.later_guard * (incoming.fire - first);
        Prices(prices)
    }

    #[inline]
    pub fn fighters(&self, side: Side) -> f32 {
        self.fighters[side as usize].into()
    }

    #[inline]
    pub fn fire(&self, side: Side) -> f32 {
        self.sides[side as usize].fire
    }

    /// What so much fire is worth to a side.
    #[inline]
    pub fn turn(&self, side: Side, fire: f32) -> f32 {
        fire * self.per_fire[side as usize]
    }

    #[inline]
    pub fn is_hopeless(&self, side: Side) -> bool {
        !self.has_a_cause
            && self.sides[side as usize].might < HOPELESS * self.sides[side.other() as usize].might
    }
}

impl<G: Sandboxed> Caches<G> {
    pub fn outlook(
        &self,
        game: &G,
        state: &State<G>,
        weights: &Weights,
        who: FighterId,
    ) -> Outlook {
        self.with(game, |cache| {
            let sides = Valuation::new(cache, game, state, weights).sides;
            let [us, them] =
                [state[who].side, state[who].side.other()].map(|it| sides[it as usize]);
            Outlook {
                to_win: them.life / us.fire,
                to_lose: us.life / them.fire,
                share: cache.fire(who) / us.fire,
            }
        })
    }
}

impl Prices {
    /// The same, for a target that may matter to an objective.
    #[inline(always)]
    pub fn staking<G: Sandboxed>(mut self, state: &State<G>, target: FighterId) -> Self {
        if state.has_scenario() {
            let terms = [MIGHT + 1, BULK + 1, TARGET_EXPOSED, TARGET_EXPOSED + 1];
            let stake = stake(state, target);
            terms.into_iter().for_each(|term| self.0[term] *= stake);
        }
        self
    }

    /// The prices for each but the first whom an area catches, so that the actor pays for it once.
    pub fn without_costs(self, on_an_enemy: bool) -> Self {
        let Self(mut prices) = self;
        [RESERVES, ACTOR_EXPOSED, ACTOR_EXPOSED + 1]
            .into_iter()
            .for_each(|term| prices[term] = 0.0);
        prices[TEMPO] *= f32::from(!on_an_enemy);
        Self(prices)
    }

    /// What a line is worth to its actor.
    #[inline]
    pub fn of<G: Sandboxed>(&self, line: &Line<G>) -> f32 {
        // Four sums side by side are one to the processor.
        let mut sums = [0.0; 4];
        for (prices, terms) in self.0.as_chunks::<4>().0.iter().zip(line.outcome.as_chunks::<4>().0)
        {
            sums = std::array::from_fn(|nth| sums[nth] + prices[nth] * terms[nth]);
        }
        (sums[0] + sums[2]) + (sums[1] + sums[3])
    }
}

#[inline(never)]
fn stake<G: Sandboxed>(state: &State<G>, target: FighterId) -> f32 {
    let Some(rules) = state.scenario() else { return 1.0 };
    let mut wards =
        state.standing().filter(|(id, it)| it.side != state[target].side && rules.is_at_stake(*id));
    let is_in_a_zone = rules
        .objectives
        .iter()
        .any(|it| matches!(it.aim, Aim::Hold { zone, .. } if state.is_in(zone, target)));
    if rules.is_at_stake(target) {
        AT_STAKE
    } else if is_in_a_zone
        || state.board.as_ref().is_some_and(|board| wards.any(|it| board.gap(it.0, target) <= 2))
    {
        IN_THE_WAY
    } else {
        1.0
    }
}

/// The best choice so far. Of equals, the first stays.
pub struct BestChoice<T> {
    pub worth: f32,
    pub choice: T,
}

impl<T> BestChoice<T> {
    /// `legal` is asked only of a choice that would lead, since it may have to search the map.
    #[inline]
    pub fn offer(&mut self, worth: f32, legal: impl FnOnce() -> Option<T>) {
        if worth > self.worth
            && let Some(choice) = legal()
        {
            *self = Self { worth, choice };
        }
    }
}
