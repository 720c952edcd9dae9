//! The life that a fighter will gain or lose without anyone touching it, by poison or regeneration.

use arrayvec::ArrayVec;

use super::cache::Cache;
use super::measures::{DISCOUNT, TURNS};
use super::memo::hash;
use super::stand_in::{Sandboxed, StandIn};
use crate::effects::{Moment, Topics};
use crate::game::PackedCounters;

const EACH_TURN: Topics = Topics::moment(Moment::TurnStart).and(Topics::moment(Moment::TurnEnd));
/// The ways for one turn to go that are told apart.
const MAX_ENDS: usize = 8;

impl<G: Sandboxed> Cache<G> {
    /// Over the turns ahead. It is less than all that will come, as the fight may end first.
    #[inline]
    pub(super) fn drift(&mut self, game: &G, who: &StandIn<G::Condition>) -> f32 {
        let effects = game.effects();
        if effects.is_plain || !effects.could_have(EACH_TURN) {
            0.0
        } else {
            self.walk_drift(game, who, TURNS)
        }
    }

    fn walk_drift(&mut self, game: &G, who: &StandIn<G::Condition>, turns: u8) -> f32 {
        let key = hash(&(turns, who));
        self.drifts.get(key).unwrap_or_else(|| {
            let (id, mut ends) = (who.body.id, ArrayVec::<(StandIn<_>, f32), MAX_ENDS>::new());
            let mut drift = 0.0;
            self.sandbox.pass_a_turn(game, who, |state, chance| {
                let next = StandIn {
                    body: game.body(state, id),
                    counters: PackedCounters::of(state, id),
                    ..*who
                };
                drift += chance * (next.body.life as f32 - who.body.life as f32);
                match ends.iter_mut().find(|it| it.0 == next) {
                    Some(end) => end.1 += chance,
                    None if state[id].stands() => _ = ends.try_push((next, chance)),
                    None => {}
                }
            });
            for (next, chance) in ends.iter().filter(|_| turns > 1) {
                drift += chance * self.walk_drift(game, next, turns - 1);
            }
            self.drifts.insert(key, DISCOUNT * drift)
        })
    }
}
