//! Which side has time on its side, and which has to come on.
//!
//! While anyone is attacking, the fight moves on of itself. While nobody is, exactly one side is
//! advancing, and some fighter of it has to get nearer in each round.

use fracas_grid::{FighterId, Footprint};

use super::cache::Cache;
use super::map_cache::{NO_WAY, Ways};
use super::stand_in::Sandboxed;
use super::surroundings::{Neighbour, Surroundings, spill};
use super::valuation::Valuation;
use crate::setup::{Side, Tactics};

/// Foes with this many figures for each hero lose by a stand-off, as their numbers are idle.
const OUTNUMBERING: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Posture {
    /// The enemy will come.
    Holding,
    /// It will not, and nobody is attacking.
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
        // A few spells do not make a stand-off.
        let shot = |from: &Neighbour, in_range: &dyn Fn(Footprint, u8) -> bool| {
            let mut shots = from.attacks.iter().filter(|it| it.is_shot() && !it.runs_out);
            shots.find(|it| in_range(from.figure, it.reach.range)).map_or(0.0, |it| it.damage)
        };
        let at_enemy =
            |from, range| self.enemies.iter().any(|it| board.reaches(from, it.id, range));
        let at_friend = |from, range| {
            self.allies.iter().chain([&who]).any(|&id| board.reaches(from, id, range))
        };
        let (mut ours, mut lagging) = (shot(&self.own, &at_enemy), 0.0);
        for &id in &self.allies {
            let ally = cache.neighbour((game, state), (id, board.footprint(id)), id);
            ours += shot(&ally, &at_enemy);
            if self.enemies.iter().all(|it| board.gap(id, it.id) > ally.reach()) {
                lagging += cache.fire(id) / valuation.fire(side);
            }
        }
        let theirs: f32 = self.enemies.iter().map(|it| shot(it, &at_friend)).sum();
        // Whoever has the smaller share of its fire in use loses by a stand-off, however strong.
        let posture = match ours * valuation.fire(side.other()) > theirs * valuation.fire(side) {
            true => Posture::Outshooting,
            false if self.will_they_come(cache, theirs > 0.0) => Posture::Holding,
            false if theirs > 0.0 => Posture::Outshot,
            false => Posture::Advancing,
        };
        (posture, lagging)
    }

    /// The damage that would fall on it for starting a melee, beyond that of an even fight. It is
    /// shared with the allies who act straight after it.
    #[inline]
    pub(super) fn crowd(&self) -> f32 {
        let Self { game, state, own: Neighbour { id: who, .. }, .. } = *self;
        let damages = self.enemies.iter().filter_map(|it| Some(it.attacks.first()?.damage));
        let (all, most) = damages.fold((0.0, 0.0_f32), |(all, most), it| (all + it, most.max(it)));
        let order = state.order.iter().cycle().skip_while(|&&id| id != who).take(state.order.len());
        let order = order.filter(|&&id| state[id].stands());
        (all / order.take_while(|&&id| !game.is_hostile(state, who, id)).count() as f32 - most)
            .max(0.0)
    }

    /// Whether all of its side will act again before any enemy does.
    pub(super) fn has_a_free_round(&self) -> bool {
        let Self { game, state, .. } = *self;
        let is_hostile = |&&id: &&FighterId| game.is_hostile(state, self.own.id, id);
        let standing = state.order.iter().filter(|&&id| state[id].stands());
        self.enemies.iter().all(|it| it.is_late)
            && standing.skip_while(|it| !is_hostile(it)).all(|it| is_hostile(&it))
    }

    fn will_they_come(&self, cache: &mut Cache<G>, are_shooting: bool) -> bool {
        let Self { game, state, board, .. } = *self;
        // A stalemate is the heroes' loss, as they came for the fight. Were it to turn on which
        // side is the stronger, an extra heart could cost a side its ground.
        let [heroes, foes] = Side::BOTH.map(|side| {
            let fighters = state.standing().filter(|it| it.1.side == side);
            fighters.map(|it| board.squares(it.0).len()).sum::<usize>() as f32
        });
        let advancing = if foes >= OUTNUMBERING * heroes { Side::Foes } else { Side::Heroes };
        let advancing = state.scenario().and_then(|it| it.attacker()).unwrap_or(advancing);
        // A body that cannot move, or cannot get through, may have plugged the way for the rest.
        let may_jam =
            self.enemies.iter().any(|it| it.figure.size > 1 || !game.is_mobile(state, it.id));
        let friends = self.allies.iter().map(|&id| board.footprint(id)).chain([self.own.figure]);
        let mut can_step = |enemy: &Neighbour| {
            let ways = cache.map.ways(self.terrain_for(enemy), enemy.figure.size, friends.clone());
            self.forward_from(enemy.id, &ways).is_some()
        };
        self.enemies.iter().any(|enemy| {
            let is_rash = game.roster().tactics(enemy.id) == Tactics::Basic;
            let is_archer = enemy.attacks.iter().any(|it| it.is_shot());
            let wants_to = match are_shooting {
                true => is_rash && !is_archer,
                false => is_rash || state[self.own.id].side != advancing,
            };
            wants_to
                && state.post(enemy.id).is_none()
                && game.is_mobile(state, enemy.id)
                && self.terrain_for(enemy).leads_to(enemy.figure, self.own.figure)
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
