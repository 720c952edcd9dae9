//! Which side has time on its side, and which has to come on.
//!
//! While anyone is attacking, the fight moves on of itself. While nobody is, exactly one side is
//! advancing, and some fighter of it has to get nearer in each round. So no fight stalls.

use fracas_grid::{Footprint, SquareSet};

use super::cache::Cache;
use super::map_cache::NO_WAY;
use super::stand_in::Sandboxed;
use super::threats::{Neighbour, Surroundings};
use super::valuation::Valuation;
use crate::game::Reach;
use crate::setup::{Side, Tactics};

/// Foes with this many times the heroes' might have too much to lose by a stand-off.
const OVERWHELMING: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Posture {
    /// Nobody is attacking, and the enemy will come.
    Holding,
    /// Nobody is attacking, and it will not.
    Advancing,
    /// Shots are flying, and a stand-off would be won.
    Outshooting,
    Outshot,
    Melee,
}

impl<G: Sandboxed> Surroundings<'_, G> {
    #[inline]
    pub(super) fn posture(&self, cache: &mut Cache<G>, valuation: &Valuation) -> Posture {
        let Self { game, state, board, .. } = *self;
        let (who, side) = (self.own.id, state[self.own.id].side);
        let mut friends = self.ours.clone();
        friends.add(&self.own_squares);
        let mut touching = self.theirs.clone();
        touching.grow(1);
        touching.keep(&friends);
        let is_engaged = |at| {
            board.anyone_within(Footprint { at, size: 1 }, 1, |it| game.is_hostile(state, who, it))
        };
        if touching.iter().any(is_engaged) {
            return Posture::Melee;
        }
        let shot = |cache: &mut Cache<G>, from, attacks: &[(Reach, f32)], targets: &SquareSet| {
            let mut shots = attacks.iter().filter(|it| it.0.range > 1);
            shots
                .find(|it| cache.map.in_range(board.terrain(), from, it.0.range).meets(targets))
                .map_or(0.0, |it| it.1)
        };
        let mut ours = shot(cache, self.own.figure, &self.own.attacks, &self.theirs);
        for ally in &self.allies {
            let attacks = cache.attacks(game, state, ally.id);
            ours += shot(cache, ally.figure, &attacks, &self.theirs);
        }
        let theirs: f32 =
            self.enemies.iter().map(|it| shot(cache, it.figure, &it.attacks, &friends)).sum();
        if ours + theirs > 0.0 {
            let life = |side: Side| valuation.sides[side as usize].life;
            let wins = ours * life(side) > theirs * life(side.other());
            return if wins { Posture::Outshooting } else { Posture::Outshot };
        }
        // The heroes came for the fight, so they take the risk of starting it. Were it to turn on
        // which side is a little the stronger, an extra heart could cost a side its ground.
        let [heroes, foes] = valuation.sides.map(|it| it.might);
        let advancing = if foes > OVERWHELMING * heroes { Side::Foes } else { Side::Heroes };
        // A body that cannot move, or cannot get through, may have plugged the way for the rest.
        let may_jam =
            self.enemies.iter().any(|it| it.figure.size > 1 || !game.is_mobile(state, it.id));
        let mut can_step = |enemy: &Neighbour| {
            let mut goals = friends.clone();
            goals.fit(enemy.figure.size);
            goals.keep_footing(enemy.figure.size);
            self.forward_from(enemy, cache.map.costs(board.terrain(), enemy.figure.size, &goals))
                .is_some()
        };
        let will_come = |enemy: &Neighbour| {
            (side != advancing || game.roster().tactics(enemy.id) == Tactics::Basic)
                && game.is_mobile(state, enemy.id)
                && board.terrain().leads_to(enemy.figure, self.own.figure)
                && (!may_jam || can_step(enemy))
        };
        if self.enemies.iter().any(will_come) { Posture::Holding } else { Posture::Advancing }
    }

    /// The cost of a fighter's foremost square, if it has a step forward to take from there.
    fn forward_from(&self, fighter: &Neighbour, costs: &[u16]) -> Option<u16> {
        let (board, cost) = (self.board, |at| costs[self.board.terrain().index(at)]);
        let front = board.figures(fighter.id).min_by_key(|it| cost(it.at))?;
        let is_forward =
            |at| cost(at) < cost(front.at) && board.is_free(front.moved_to(at), &[fighter.id]);
        (cost(front.at) != NO_WAY && board.terrain().steps(front).any(is_forward))
            .then(|| cost(front.at))
    }

    /// How near a fighter can come before it may be within some enemy's reach.
    #[inline]
    pub(super) fn edge(&self, of: &Neighbour) -> u16 {
        let reach = self.enemies.iter().map(Neighbour::reach).max();
        u16::from(reach.unwrap_or(0)) + u16::from(Self::spill(of.figures))
    }

    /// Whether one who is advancing may stay where it is, so that its side goes in together. It may
    /// for an ally that is still coming up, or that acts just before it and has yet to go in.
    pub(super) fn may_wait(&self, costs: &[u16]) -> bool {
        let (Self { game, state, .. }, edge) = (self, |it: &Neighbour| self.edge(it));
        let cost = |it: &Neighbour| {
            let is_alike = it.figure.size == self.own.figure.size && game.is_mobile(state, it.id);
            is_alike.then(|| self.forward_from(it, costs)).flatten()
        };
        let lags = |it: &Neighbour| cost(it).is_some_and(|cost| cost > edge(it) + 2);
        let leads = |it: &Neighbour| {
            let before =
                state.order.iter().rev().cycle().skip_while(|&&id| id != self.own.id).skip(1);
            let before = before.take(state.order.len()).filter(|&&id| state[id].stands());
            let mut block = before.take_while(|&&id| !game.is_hostile(state, self.own.id, id));
            block.any(|&id| id == it.id) && cost(it).is_some_and(|cost| cost > edge(it))
        };
        !lags(&self.own) && self.allies.iter().any(|it| lags(it) || leads(it))
    }
}
