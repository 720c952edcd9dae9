//! Where to stand.

use fracas_engine::{Ask, FighterId};
use fracas_grid::{Footprint, Square, Way};

use super::Planner;
use crate::pwc::{Deed, Pwc, State};

/// A turn spent closing in is worth this share of one spent fighting: the enemy may come anyway.
const CLOSING: f64 = 0.3;

impl Planner<'_> {
    /// Whether an enemy could strike a fighter there on its next turn, as far as distance tells.
    fn exposed(&self, there: Footprint) -> bool {
        let Self { game, state, ask, .. } = *self;
        state.board.as_ref().is_some_and(|board| {
            let mut enemies = game.enemies(state, ask.who);
            enemies.any(|it| there.distance(board.footprint(it)) <= self.evaluator.reach(it))
        })
    }

    /// Heads for the enemy with the weapon in hand or, if that can never reach, draws one that can.
    pub(super) fn close_in(&mut self) {
        let Self { game, state, ask, .. } = *self;
        let who = ask.who;
        let worth = CLOSING * self.evaluator.turn(who);
        let Some(mover) = game.mover(state, who).filter(|_| worth >= self.best.worth) else {
            return;
        };
        let way =
            |range| mover.way_to(game.enemies(state, who), range, game.stride(who, Deed::Sprint));
        let range = game.weapon(state, who).range;
        let Some(direct) = way(range) else { return };
        if !direct.arrives {
            let weapons = (0..).zip(&game.profile(who).weapons).filter(|(_, it)| it.damage > 0);
            if let Some((nth, longest)) = weapons.max_by_key(|(_, it)| it.range)
                && longest.range > range
                && way(longest.range).is_some_and(|way| way.arrives)
            {
                return self.weigh(Deed::DropNDraw(nth), |_, _| worth);
            }
        }
        if let Some((deed, to)) = self.next_stop(&direct) {
            self.weigh_at(deed, || Some(to), |_, _| worth);
        }
    }

    /// As far along as it can go. It stops short of the enemy's reach if that is still a step
    /// forward, so that the first blow is its own, and yet two who both do so must meet.
    fn next_stop(&self, way: &Way) -> Option<(Deed, Square)> {
        let Self { game, state, ask, .. } = *self;
        let mover = game.mover(state, ask.who)?;
        let sprints = game.check_standing(state, ask, Deed::Sprint).is_ok();
        let mut stops = way.back().filter(|&(at, _)| mover.may_end(at)).filter_map(|(at, cost)| {
            let gets_there = |&deed: &Deed| {
                cost <= game.stride(ask.who, deed).into() && game.may_end(state, ask, deed, at)
            };
            let mut deeds = [Deed::Move].into_iter().chain(sprints.then_some(Deed::Sprint));
            Some((deeds.find(gets_there)?, at))
        });
        let furthest = stops.next()?;
        let safe = |&(_, at): &(Deed, Square)| !self.exposed(mover.here().moved_to(at));

        let may_wait = way.arrives && !game.is_engaged(state, way.target);
        if may_wait && !safe(&furthest) && game.weapon(state, way.target).is_melee() {
            return stops.find(safe).or(Some(furthest));
        }
        Some(furthest)
    }

    /// An archer steps out of a melee, if it can get to where no charge reaches and still shoot.
    pub(super) fn back_away(&mut self) {
        let Self { game, state, ask, .. } = *self;
        let (who, range) = (ask.who, game.weapon(state, ask.who).range);
        let (Some(board), Some(mover), 2..) = (&state.board, game.mover(state, who), range) else {
            return;
        };
        let (here, speed) = (mover.here(), game.stride(who, Deed::Move));
        let mut worth = 0.0;
        for enemy in game.enemies(state, who).filter(|&it| board.reaches(here, it, 1)) {
            if self.evaluator.reach(enemy) > speed {
                return;
            }
            // It has its parting blow, but loses its momentum and a turn in catching up.
            let parting = game.at_best(state, enemy, Deed::OpportunityAttack);
            worth +=
                self.evaluator.turn(enemy) + self.evaluator.momentum(enemy) + self.elbow_room(who)
                    - self.evaluator.attack(enemy, parting, who);
        }
        if worth > 0.0 {
            let clear = |&at: &Square| {
                let there = here.moved_to(at);
                mover.may_end(at)
                    && !self.exposed(there)
                    && game.enemies(state, who).any(|enemy| board.reaches(there, enemy, range))
            };
            let to = mover.flood(here.at, speed).reached().iter().copied().rfind(clear);
            self.weigh_at(Deed::Move, || to, |_, _| worth);
        }
    }
}

/// Where to fall back to: as far from the charger as still leaves a shot at it.
pub(super) fn refuge(
    game: &Pwc,
    state: &State,
    ask: Ask<Pwc>,
    charger: FighterId,
    aim: Square,
) -> Option<Square> {
    let (board, mover) = (state.board.as_ref()?, game.mover(state, ask.who)?);
    let (here, charger) = (mover.here(), board.placed(charger, aim));
    let range = game.weapon(state, ask.who).range;
    let search = mover.flood(here.at, game.stride(ask.who, Deed::FallBack));
    let legal = |&at: &Square| mover.may_end(at) && game.may_end(state, ask, Deed::FallBack, at);
    search.reached().iter().copied().filter(legal).max_by_key(|&at| {
        let there = here.moved_to(at);
        (board.terrain().reaches(there, charger, range), there.distance(charger))
    })
}
