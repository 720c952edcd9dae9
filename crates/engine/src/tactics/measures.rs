//! What a fighter deals and takes in its present condition, against typical enemies.
//!
//! This is how a condition gets its worth: by the difference that it makes to the next few turns.

use arrayvec::ArrayVec;
use fracas_grid::FighterId;

use super::cache::Cache;
use super::memo::hash;
use super::sandbox::Sandbox;
use super::stand_in::{Body, Sandboxed, StandIn};
use crate::game::{EffectRules, Means, PackedCounters, Reach};
use crate::state::State;

/// The turns that are looked ahead.
pub(super) const TURNS: u8 = 4;
/// What each turn counts for, beside the one before.
pub(super) const DISCOUNT: f32 = 0.8;
/// The blows in a row that a defence is measured over.
const BLOWS: usize = 3;
/// The attacks of one fighter that are told apart on a map.
pub(super) const MAX_ATTACKS: usize = 4;
/// A blow's damage is told apart up to this much.
pub(super) const MAX_DAMAGE: usize = 16;

#[derive(Clone, Default)]
pub(super) struct Offence {
    /// Over the turns ahead, with the best attack in each.
    pub(super) damage: f32,
    /// Its next turn's.
    pub(super) attacks: Attacks,
}

/// Attacks with their damage, from the greatest, each reaching where those before it do not.
pub(super) type Attacks = ArrayVec<Attack, MAX_ATTACKS>;

#[derive(Clone, Copy)]
pub(super) struct Attack {
    pub(super) reach: Reach,
    pub(super) damage: f32,
    /// It is a shot, of which there are only a few.
    pub(super) runs_out: bool,
}

impl Attack {
    #[inline]
    pub(super) const fn is_shot(&self) -> bool {
        self.reach.range > 1
    }

    fn covers(&self, other: &Self) -> bool {
        self.reach.range >= other.reach.range
            && self.reach.moves >= other.reach.moves
            && self.runs_out <= other.runs_out
    }
}

/// The mean damage of each blow.
pub(super) type Defence = [f32; BLOWS];

/// The extra damage that it deals in the turns ahead, and the extra share that it takes from the
/// next blow and from later ones.
pub(super) type Bearing = (f32, [f32; 2]);

/// The conditions that a fighter may be left in, with their chances.
struct Conditions<C>(ArrayVec<(C, f32), 8>);

impl<C: Copy + Eq> Conditions<C> {
    fn add(&mut self, condition: C, chance: f32) {
        let same = self.0.iter().position(|it| it.0 == condition);
        match same.or(self.0.is_full().then_some(0)) {
            Some(nth) => self.0[nth].1 += chance,
            None => self.0.push((condition, chance)),
        }
    }
}

fn left_in<G: Sandboxed>(
    game: &G,
    state: &State<G>,
    id: FighterId,
) -> (G::Condition, PackedCounters) {
    (game.condition(state, id, None), PackedCounters::of(state, id))
}

impl<G: Sandboxed> Cache<G> {
    /// The stand-in that a fighter is measured as: unhurt, on its own side, with a round number of
    /// figures. So one measure serves many states.
    #[inline]
    pub(super) fn measured(&self, who: &StandIn<G::Condition>) -> StandIn<G::Condition> {
        let fresh = &self.ratings[who.body.id.index()].fresh;
        let figures = 1 << who.body.figures.max(1).ilog2();
        let life = (fresh.body.life / fresh.body.figures).saturating_mul(figures);
        StandIn { body: Body { figures, life, ..who.body }, side: fresh.side, ..*who }
    }

    /// What its condition does for a measured stand-in, beside being fresh.
    #[inline]
    pub(super) fn bearing(&mut self, game: &G, who: &StandIn<G::Condition>) -> Bearing {
        let key = hash(who);
        self.bearings.get(key).unwrap_or_else(|| {
            let StandIn { condition, counters, .. } = self.ratings[who.body.id.index()].fresh;
            let fresh = StandIn { condition, counters, is_yet_to_act: false, ..*who };
            let tempo =
                self.offence(game, who, TURNS).damage - self.offence(game, &fresh, TURNS).damage;
            let usual = self.defence(game, &fresh, BLOWS)[0];
            let [first, second, third] =
                self.defence(game, &StandIn { is_yet_to_act: false, ..*who }, BLOWS);
            let extra = |damage: f32| if usual > 0.0 { damage / usual - 1.0 } else { 0.0 };
            self.bearings.insert(key, (tempo, [extra(first), extra((second + third) / 2.0)]))
        })
    }

    #[inline]
    pub(super) fn offence(&mut self, game: &G, who: &StandIn<G::Condition>, turns: u8) -> Offence {
        let key = hash(&(turns, who));
        self.offences.get(key).unwrap_or_else(|| {
            let offence = self.walk_offence(game, who, turns);
            self.offences.insert(key, offence)
        })
    }

    #[inline(never)]
    fn walk_offence(&mut self, game: &G, who: &StandIn<G::Condition>, turns: u8) -> Offence {
        let mut attacks = ArrayVec::<_, 64>::new();
        let mut best = (-1.0, Conditions(ArrayVec::new()));
        game.attacks(who, |act, mut reach| {
            let means = Means { tags: &[], range: reach.range };
            let (mut damage, mut after) = (0.0, Conditions(ArrayVec::new()));
            for (opponent, share) in &self.opponents[who.side as usize] {
                let ids = [who.body.id, opponent.body.id];
                self.sandbox.set(game, ids, [who, opponent], act);
                self.sandbox.await_turn(game, who.is_yet_to_act);
                reach.range = game.changed_range(&self.sandbox.start, ids[0], means);
                let life = game.body(&self.sandbox.start, ids[1]).life;
                self.sandbox.walk(game, (None, None), false, |state, chance| {
                    damage +=
                        share * chance * life.saturating_sub(game.body(state, ids[1]).life) as f32;
                    after.add(left_in(game, state, ids[0]), share * chance);
                });
            }
            let runs_out = reach.range > 1 && game.spends(who, act);
            _ = attacks.try_push(Attack { reach, damage, runs_out });
            if damage > best.0 && !after.0.is_empty() {
                best = (damage, after);
            }
        });
        let mut offence = Offence { damage: best.0.max(0.0), attacks: ArrayVec::new() };
        for &((condition, counters), chance) in best.1.0.iter().filter(|_| turns > 1) {
            let next = StandIn { condition, counters, is_yet_to_act: false, ..*who };
            offence.damage += DISCOUNT * chance * self.offence(game, &next, turns - 1).damage;
        }
        let breadth = |it: &Attack| (it.reach.range, it.reach.moves, !it.runs_out);
        attacks.sort_unstable_by(|a, b| {
            b.damage.total_cmp(&a.damage).then(breadth(b).cmp(&breadth(a)))
        });
        for attack in attacks {
            if attack.damage > 0.0 && !offence.attacks.iter().any(|it| it.covers(&attack)) {
                _ = offence.attacks.try_push(attack);
            }
        }
        offence
    }

    fn defence(&mut self, game: &G, who: &StandIn<G::Condition>, blows: usize) -> Defence {
        let key = hash(&(blows, who));
        self.defences.get(key).unwrap_or_else(|| {
            let (mut defence, mut after) = ([0.0; BLOWS], Conditions(ArrayVec::new()));
            self.take_a_blow(game, who, |damage, condition, chance| {
                defence[0] += chance * damage as f32;
                after.add(condition, chance);
            });
            for &((condition, counters), chance) in after.0.iter().filter(|_| blows > 1) {
                let later = self.defence(game, &StandIn { condition, counters, ..*who }, blows - 1);
                (1..blows).for_each(|nth| defence[nth] += chance * later[nth - 1]);
            }
            self.defences.insert(key, defence)
        })
    }

    /// Visits each amount of damage that a typical enemy's best attack may do.
    #[inline(never)]
    pub(super) fn take_a_blow(
        &mut self,
        game: &G,
        who: &StandIn<G::Condition>,
        mut visit: impl FnMut(u32, (G::Condition, PackedCounters), f32),
    ) {
        for (opponent, share) in &self.opponents[who.side as usize] {
            let ids = [opponent.body.id, who.body.id];
            let Some(act) = self.sandbox.best_attack(game, opponent, who) else { continue };
            self.sandbox.set(game, ids, [opponent, who], act);
            let life = game.body(&self.sandbox.start, ids[1]).life;
            self.sandbox.walk(game, (None, None), false, |state, chance| {
                let stands = state[ids[1]].stands();
                let condition = if stands {
                    left_in(game, state, ids[1])
                } else {
                    (who.condition, who.counters)
                };
                visit(
                    life.saturating_sub(game.body(state, ids[1]).life),
                    condition,
                    share * chance,
                );
            });
        }
    }
}

impl<G: Sandboxed> Sandbox<G> {
    /// The attack that leaves its target with the least life.
    fn best_attack(
        &mut self,
        game: &G,
        who: &StandIn<G::Condition>,
        target: &StandIn<G::Condition>,
    ) -> Option<G::Act> {
        let mut acts = ArrayVec::<_, 64>::new();
        game.attacks(who, |act, _| _ = acts.try_push(act));
        if let [only] = acts[..] {
            return Some(only);
        }
        let ids = [who.body.id, target.body.id];
        let damages = acts.into_iter().map(|act| {
            self.set(game, ids, [who, target], act);
            let (life, mut damage) = (game.body(&self.start, ids[1]).life, 0.0);
            self.walk(game, (None, None), false, |state, chance| {
                damage += chance * life.saturating_sub(game.body(state, ids[1]).life) as f32;
            });
            (act, damage)
        });
        damages.max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }
}
