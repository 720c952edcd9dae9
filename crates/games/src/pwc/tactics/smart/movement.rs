//! Where to stand: whether to charge, to step out of a melee, to come on or to wait.

use fracas_engine::tactics::{Ground, Liberty};
use fracas_engine::{Ask, Choice};
use fracas_grid::Square;

use super::Planner;
use super::turn::{Plan, Weighed};
use crate::pwc::{Action, Deed, Pwc};

impl<'a> Planner<'a> {
    #[inline]
    pub(super) fn weigh_moves(&mut self, plan: &mut Plan) {
        let Self { game, state, ask: Ask { who, .. }, .. } = *self;
        if game.is_engaged(state, who) {
            self.weigh_stepping_out(plan);
        } else if !plan.has_attack || game.weapon(state, who).is_melee() {
            self.weigh_squares(plan);
        }
    }

    #[inline(never)]
    fn survey(&mut self, deed: Deed) -> Option<Ground<'a, Pwc>> {
        let Self { game, state, ask: Ask { who, .. }, .. } = *self;
        let (board, stride) = (state.board.as_ref()?, game.stride(state, who, deed));
        Some(Ground::new(self.cache, (game, state, board), &self.valuation, who, stride))
    }

    fn weigh_squares(&mut self, plan: &mut Plan) -> Option<()> {
        let ground = self.survey(Deed::Sprint);
        let ground = ground.as_ref()?;
        if self.game.weapon(self.state, self.ask.who).is_melee() {
            self.weigh_charges(plan, ground);
        }
        // Once the fight is joined, there is nothing to wait for.
        let charges = plan.best.choice.is_some_and(|it| matches!(it.action.deed, Deed::Charge(_)));
        let is_settled = plan.has_attack || (charges && ground.is_joined());
        if !is_settled {
            self.weigh_approach(plan, ground);
        }
        Some(())
    }

    fn weigh_charges(&mut self, plan: &mut Plan, ground: &Ground<Pwc>) {
        let Self { game, state, ask, .. } = *self;
        let Some(board) = &state.board else { return };
        let stride = game.stride(state, ask.who, Deed::Sprint);
        let near =
            game.enemies(state, ask.who).filter(|&id| board.reaches(ground.here(), id, stride + 1));
        let (mut unprovoking, mut all) = (None, None);
        for target in self.cache.shortlist(near) {
            let (deed, mut beside) = (Deed::Charge(target), ground.in_range(self.cache, target, 1));
            let mut squares = &*unprovoking.get_or_insert_with(|| ground.approaches(stride));
            let mut provoking = 0.0;
            if !beside.meets(squares) {
                squares = all.get_or_insert_with(|| ground.destinations(self.cache, stride));
                provoking = self.weights.provoking * self.turn(target);
            }
            beside.keep(squares);
            let Some((to, place)) = ground.best_of(&beside) else { continue };
            if let Some(Weighed { action, worth, harms: true }) = self.weigh(plan, deed, target) {
                plan.best.offer(worth + place - provoking, || {
                    let is_legal = game.check_standing(state, ask, deed).is_ok()
                        && game.may_end(state, ask, deed, to);
                    is_legal.then_some(Some(Choice { action, square: Some(to) }))
                });
            }
        }
    }

    /// Leaving a melee frees an archer's aim, and wastes the momentum of those who are left behind.
    #[inline]
    fn weigh_stepping_out(&mut self, plan: &mut Plan) -> Option<()> {
        let Self { game, state, ask: Ask { who, .. }, .. } = *self;
        let (board, speed) = (state.board.as_ref()?, game.stride(state, who, Deed::Move));
        let beside = game.enemies(state, who).filter(|&id| board.gap(who, id) == 1);
        let outruns = |id| speed > game.stride(state, id, Deed::Sprint) + 1;
        let has_cause = |id| state[id].chain == Some(Deed::Attack(who)) || outruns(id);
        if plan.has_attack && game.weapon(state, who).is_melee() && !beside.clone().any(has_cause) {
            return None;
        }
        let idle = self.idle(plan);
        let (mut worth, mut most) = (idle.worth - self.weights.stepping_out * self.turn(who), 0.0);
        for enemy in beside {
            worth += self.weigh(plan, Deed::Move, enemy)?.worth - idle.worth;
            most += if outruns(enemy) || !game.weapon(state, who).is_melee() {
                2.0 * self.turn(enemy)
            } else {
                0.0
            };
        }
        let ground = (worth + most > plan.best.worth).then(|| self.survey(Deed::Move))??;
        let mut squares = ground.destinations(self.cache, speed);
        squares.remove(ground.beside_enemies());
        let (to, place) = ground.best_of(&squares)?;
        let action = Action { deed: Deed::Move, ..idle.action };
        plan.best.offer(worth + place, || Some(Some(Choice { action, square: Some(to) })));
        Some(())
    }

    /// With no attack to make from here, it moves or waits.
    fn weigh_approach(&mut self, plan: &mut Plan, ground: &Ground<'a, Pwc>) {
        let Self { game, state, ask, .. } = *self;
        let (who, idle) = (ask.who, self.idle(plan));
        let doing =
            |deed, square| Some(Some(Choice { action: Action { deed, ..idle.action }, square }));
        let [walk, mut squares] = [Deed::Move, Deed::Sprint]
            .map(|it| ground.destinations(self.cache, game.allowed_stride(state, who, it)));
        squares.remove(ground.beside_enemies());
        squares.add(&walk);
        let Some((to, place)) = ground.best_move(
            self.cache,
            (&squares, game.stride(state, who, Deed::Sprint)),
            Liberty::None,
        ) else {
            let (deed, square) = self.find_a_shot().unwrap_or((Deed::Wait, None));
            plan.best.offer(idle.worth, || doing(deed, square));
            return;
        };
        let deed = |to| if walk.contains(to) { Deed::Move } else { Deed::Sprint };
        plan.best.offer(idle.worth + place, || doing(to.map_or(Deed::Wait, deed), to));
    }

    /// Where no way leads to the enemy, it heads for a shot, with its longest weapon if need be.
    fn find_a_shot(&self) -> Option<(Deed, Option<Square>)> {
        let Self { game, state, ask, .. } = *self;
        let (who, mover) = (ask.who, game.mover(state, ask.who)?);
        let way = |range| {
            mover.way_to(game.enemies(state, who), range, game.stride(state, who, Deed::Sprint))
        };
        let range = game.range(state, who, Deed::Attack(who));
        let direct = way(range)?;
        let weapons = (0..)
            .zip(&game.profile(who).weapons)
            .filter(|&(nth, it)| it.damage > 0 && state.has_weapon(who, nth));
        if let Some((nth, longest)) =
            weapons.max_by_key(|(_, it)| it.range).filter(|_| !direct.arrives)
            && longest.range > range
            && way(longest.range).is_some_and(|way| way.arrives)
        {
            return Some((Deed::DropNDraw(nth), None));
        }
        direct.back().filter(|&(at, _)| mover.may_end(at)).find_map(|(at, cost)| {
            let gets_there = |&deed: &Deed| {
                cost <= game.stride(state, who, deed).into()
                    && game.check_standing(state, ask, deed).is_ok()
                    && game.may_end(state, ask, deed, at)
            };
            Some(([Deed::Move, Deed::Sprint].into_iter().find(gets_there)?, Some(at)))
        })
    }
}
