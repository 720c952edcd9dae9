//! Which side has time on its side, and which has to come on.
//!
//! While anyone is attacking, the fight moves on of itself. While nobody is, exactly one side is
//! advancing, and some fighter of it has to get nearer in each round. So no fight stalls.

use fracas_grid::{FighterId, SquareSet};

use super::cache::Cache;
use super::map_cache::{NO_WAY, Ways};
use super::stand_in::Sandboxed;
use super::surroundings::{Neighbour, Surroundings, spill};
use super::valuation::Valuation;
use crate::setup::{Side, Tactics};

/// Foes with this many times the heroes' might have too much to lose by a stand-off.
const OVERWHELMING: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Posture {
    /// Nobody is attacking, and the enemy will come.
    Holding,
    /// Nobody is attacking, and it will not.
    Advancing,
    /// Shots are flying, and a stand-off suits its side better than a melee would.
    Outshooting,
    Outshot,
    Melee,
}

impl<G: Sandboxed> Surroundings<'_, G> {
    /// Its side's posture and, unless that is melee, the share of its fire that is too far back to
    /// attack on its next turn.
    #[inline]
    pub(super) fn posture(&self, cache: &mut Cache<G>, valuation: &Valuation) -> (Posture, f32) {
        let Self { game, state, board, .. } = *self;
        let (who, side) = (self.own.id, state[self.own.id].side);
        let is_engaged =
            |&id: &FighterId| self.enemies.iter().any(|it| board.in_range(id, it.id, 1));
        if is_engaged(&who) || self.allies.iter().any(is_engaged) {
            return (Posture::Melee, 0.0);
        }
        let shot = |cache: &mut Cache<G>, from: &Neighbour, targets: &SquareSet| {
            let mut shots = from.attacks.iter().filter(|it| it.0.range > 1);
            let mut in_range =
                |range| targets.meets(cache.map.strikes(board.terrain(), from.figure, [0, range]));
            shots.find(|it| in_range(it.0.range)).map_or(0.0, |it| it.1)
        };
        let (mut ours, mut lagging) = (shot(cache, &self.own, &self.theirs), 0.0);
        for &id in &self.allies {
            let ally = cache.neighbour((game, state), (id, board.footprint(id)), id);
            ours += shot(cache, &ally, &self.theirs);
            if self.enemies.iter().all(|it| board.gap(id, it.id) > ally.reach()) {
                lagging += cache.fire(game, state, id) / valuation.fire(side);
            }
        }
        let mut friends = self.ours.clone();
        friends.add(&self.own_squares);
        let theirs: f32 = self.enemies.iter().map(|it| shot(cache, it, &friends)).sum();
        // Whoever has the smaller share of its fire in use loses by a stand-off, however strong.
        let posture = match ours * valuation.fire(side.other()) > theirs * valuation.fire(side) {
            true => Posture::Outshooting,
            false if theirs > 0.0 => Posture::Outshot,
            false if self.will_they_come(cache, valuation) => Posture::Holding,
            false => Posture::Advancing,
        };
        (posture, lagging)
    }

    fn will_they_come(&self, cache: &mut Cache<G>, valuation: &Valuation) -> bool {
        let Self { game, state, board, .. } = *self;
        // The heroes came for the fight, so they take the risk of starting it. Were it to turn on
        // which side is a little the stronger, an extra heart could cost a side its ground.
        let [heroes, foes] = valuation.sides.map(|it| it.might);
        let advancing = if foes > OVERWHELMING * heroes { Side::Foes } else { Side::Heroes };
        // A body that cannot move, or cannot get through, may have plugged the way for the rest.
        let may_jam =
            self.enemies.iter().any(|it| it.figure.size > 1 || !game.is_mobile(state, it.id));
        let friends = self.allies.iter().map(|&id| board.footprint(id)).chain([self.own.figure]);
        let mut can_step = |enemy: &Neighbour| {
            let ways = cache.map.ways(board.terrain(), enemy.figure.size, friends.clone());
            self.forward_from(enemy.id, &ways).is_some()
        };
        self.enemies.iter().any(|enemy| {
            let is_rash = game.roster().tactics(enemy.id) == Tactics::Basic;
            (state[self.own.id].side != advancing || is_rash)
                && game.is_mobile(state, enemy.id)
                && board.terrain().leads_to(enemy.figure, self.own.figure)
                && (!may_jam || can_step(enemy))
        })
    }

    /// The cost of a fighter's foremost square, if it has a step forward to take from there.
    fn forward_from(&self, id: FighterId, ways: &Ways) -> Option<u16> {
        let board = self.board;
        let (cost, front) =
            board.figures(id).map(|it| (ways.cost(it.at), it)).min_by_key(|it| it.0)?;
        let is_forward = |at| ways.cost(at) < cost && board.is_free(front.moved_to(at), &[id]);
        (cost != NO_WAY && board.terrain().steps(front).any(is_forward)).then_some(cost)
    }

    /// How near a fighter can come before it may be within some enemy's reach.
    #[inline]
    pub(super) fn edge(&self, of: FighterId) -> u16 {
        let reach = self.enemies.iter().map(Neighbour::reach).max();
        u16::from(reach.unwrap_or(0)) + u16::from(spill(self.board.squares(of).len()))
    }

    /// Whether one who is advancing may stay where it is, so that its side goes in together. It may
    /// for an ally that is still coming up, or that acts just before it and has yet to go in.
    pub(super) fn may_wait(&self, ways: &Ways) -> bool {
        let Self { game, state, board, own: Neighbour { id: who, .. }, .. } = *self;
        let beyond_edge = |id| {
            let is_alike =
                board.piece(id).size == self.own.figure.size && game.is_mobile(state, id);
            let cost = is_alike.then(|| self.forward_from(id, ways)).flatten();
            cost.map_or(0, |cost| cost.saturating_sub(self.edge(id)))
        };
        let is_just_before = |ally| {
            let before = state.order.iter().rev().cycle().skip_while(|&&id| id != who).skip(1);
            let before = before.take(state.order.len()).filter(|&&id| state[id].stands());
            before.take_while(|&&id| !game.is_hostile(state, who, id)).any(|&id| id == ally)
        };
        let is_awaited = |&ally: &FighterId| match beyond_edge(ally) {
            0 => false,
            1..=2 => is_just_before(ally),
            _ => true,
        };
        beyond_edge(who) <= 2 && self.allies.iter().any(is_awaited)
    }
}
