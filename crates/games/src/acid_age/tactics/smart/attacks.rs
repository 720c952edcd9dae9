//! Attacks with a weapon, from where a fighter stands or after a move.

use arrayvec::ArrayVec;
use fracas_engine::tactics::{BestChoice, Liberty, Prices};
use fracas_engine::{EffectRules, FighterId};

use super::sandbox::{Act, Means};
use super::{Choice, Planner, choice};
use crate::acid_age::Action;
use crate::acid_age::kit::BARE_HANDS;
use crate::acid_age::mob::AttackWith;

/// Of two equal plans, the one that keeps the weapon in hand is better by this much.
const BOTHER: f32 = 0.99;
/// Those with the weapon in hand are listed first, so they always have room.
const MAX_ATTACKS: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Attack {
    weapon: u8,
    range: u8,
    target: FighterId,
    prices: Prices,
    /// The figures that have it in range already, and whether they would spend the move on aiming.
    figures: u32,
    aimed: bool,
}

impl Planner<'_> {
    /// Each weapon against each enemy that it might reach this turn.
    #[inline]
    pub(super) fn list_attacks(&self, attacks: &mut ArrayVec<Attack, MAX_ATTACKS>) {
        let Self { game, state, who, .. } = *self;
        let (in_hand, weapons) = (state[who].in_hand, game.first(state, who).weapons.len() as u8);
        let may_draw = |it| !state.shared.spent.swapped && self.may(Action::Draw(it));
        let is_usable = |it| game.is_usable(state, who, it);
        let spares = (0..weapons).filter(|&it| it != in_hand && may_draw(it) && is_usable(it));
        let held = if game.is_out_of_shots(state, who, in_hand) { BARE_HANDS } else { in_hand };
        let stride = if self.may_move() { self.speed } else { 0 };
        for weapon in [held].into_iter().chain(spares) {
            let range = game
                .living(state, who)
                .map(|it| {
                    game.changed_range(state, who, game.weapon(state, who, it, weapon).0.means())
                })
                .max()
                .unwrap_or(1);
            let within = |reach| {
                game.enemies(state, who).filter(move |&id| {
                    self.is_within(id, reach)
                        && !game.is_aloft(
                            state,
                            [who, id],
                            game.weapon(state, who, game.first(state, who), weapon).0.range,
                        )
                })
            };
            let mut targets = self.cache.shortlist(within(range.saturating_add(stride)));
            // In a crowd, those that are in range already must not be passed over.
            if targets.is_full() && within(range).next().is_some() {
                targets = self.cache.shortlist(within(range));
            }
            for target in targets {
                let means = AttackWith { drawn: Some(weapon), ..AttackWith::weapon(state) };
                let here =
                    self.is_within(target, range).then(|| game.volley(state, who, target, means));
                let (figures, aimed) = here.map_or((0, false), |it| (it.figures, it.aimed));
                let prices = self.prices_against(target);
                _ = attacks.try_push(Attack { weapon, range, target, prices, figures, aimed });
            }
        }
    }

    /// What an attack is worth, if it can do any harm.
    #[inline]
    fn weigh_attack(&mut self, attack: &Attack, moving: bool, figures: u32) -> Option<f32> {
        let act = Act::new(Means::Weapon { moving }, attack.weapon)
            .made_by(self.game, self.state, self.who);
        let act = act.against(self.game, self.state, attack.target);
        let (worth, harms) = self.weigh(attack.prices, act, figures, attack.target, u32::MAX);
        harms.then_some(if self.draw(attack).is_some() { BOTHER * worth } else { worth })
    }

    /// The swap that has to come first, if one does.
    fn draw(&self, attack: &Attack) -> Option<Choice> {
        let swap =
            if attack.weapon == BARE_HANDS { Action::Drop } else { Action::Draw(attack.weapon) };
        (attack.weapon != self.state[self.who].in_hand).then_some(choice(swap))
    }

    #[inline]
    pub(super) fn weigh_standing(&mut self, attack: &Attack) -> Option<()> {
        let (Attack { figures, aimed, .. }, draw) = (*attack, self.draw(attack));
        let worth = (figures > 0).then(|| self.weigh_attack(attack, !aimed, figures))??;
        self.has_attack = true;
        self.best.offer(worth, || Some(draw.or(Some(choice(Action::Attack(attack.target))))));
        // An archer gives up its aim, if being somewhere else afterwards is worth more.
        if aimed
            && self.may_move()
            && self.may(Action::ShootOnTheMove(attack.target))
            && worth >= self.best.worth
            && self.incoming(self.who).blows > 0.0
        {
            let (worth, place) =
                (self.weigh_attack(attack, true, figures)?, self.best_move(Liberty::Any)?.1);
            self.best.offer(place + worth, || {
                Some(draw.or(Some(choice(Action::ShootOnTheMove(attack.target)))))
            });
        }
        Some(())
    }

    /// Only the best is checked with the rules, since that places each figure of a mob.
    #[inline]
    pub(super) fn weigh_closings(&mut self, attacks: &[Attack]) -> Option<()> {
        let Self { game, state, who, .. } = *self;
        let mut best = BestChoice { worth: self.best.worth, choice: None };
        for attack in attacks {
            if let Some((worth, step)) = self.weigh_closing(attack, best.worth) {
                best.offer(worth, || Some(Some((attack, step))));
            }
        }
        let (attack, step) = best.choice?;
        let step = match game.profile(who).is_mob {
            true => self.draw(attack).or_else(|| {
                let figures = game.check_order(state, who, step.action, attack.target).ok()?;
                (figures > attack.figures).then_some(step)
            })?,
            false => step,
        };
        self.best.offer(best.worth, || Some(Some(step)));
        Some(())
    }

    /// What a move and an attack are worth, if that may be more than `least`, and their first step.
    #[inline]
    fn weigh_closing(&mut self, attack: &Attack, least: f32) -> Option<(f32, Choice)> {
        let Attack { target, range, figures, .. } = *attack;
        let (is_mob, order) = (self.game.profile(self.who).is_mob, choice(Action::CloseIn(target)));
        let trust = if is_mob { self.weights.closing } else { 1.0 };
        let most = Some(self.within_a_move(target, range)).filter(|&most| most > figures)?;
        let is_joined = || self.has_attack || self.has_enemy_within(target, 1);
        if is_mob && self.draw(attack).is_none() && is_joined() {
            // The fight is joined wherever it stands, so only the figures that it would gain count.
            let most =
                if range == 1 { most.min(figures + self.room_beside(target)?) } else { most };
            let worth = (most > figures).then(|| self.weigh_attack(attack, true, most))??;
            return Some((trust * worth, order));
        }
        if self.has_attack && self.weigh_attack(attack, true, most)? <= least {
            return None;
        }
        let closing = self.closing(target, range, figures)?;
        let worth = closing.place + trust * self.weigh_attack(attack, true, closing.figures)?;
        Some((worth, if is_mob { order } else { closing.step }))
    }
}
