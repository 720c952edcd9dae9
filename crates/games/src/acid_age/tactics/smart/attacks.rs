//! Attacks with a weapon, from where a fighter stands or after a move.

use fracas_engine::FighterId;
use fracas_engine::tactics::{Liberty, Prices};

use super::sandbox::{Act, Means};
use super::{Choice, Planner, choice};
use crate::acid_age::Action;
use crate::acid_age::mob::{AttackWith, Volley};

/// Of two equal plans, the one that keeps the weapon in hand is better by this much.
const BOTHER: f32 = 0.99;

#[derive(Clone, Copy)]
struct Attack {
    weapon: u8,
    range: u8,
    target: FighterId,
    prices: Prices,
}

impl Planner<'_> {
    /// Those that need no move or, if it is `closing`, those that do.
    #[inline]
    pub(super) fn weigh_weapons(&mut self, closing: bool) {
        let Self { game, state, who, .. } = *self;
        let (in_hand, weapons) = (state[who].in_hand, game.first(state, who).weapons.len() as u8);
        let spares = (0..weapons).filter(|&it| it != in_hand && !state.shared.spent.swapped);
        for nth in [in_hand].into_iter().chain(spares) {
            let range = game.living(state, who).map(|it| it.weapon(nth).range).max().unwrap_or(1);
            let near = game.enemies(state, who).filter(|&id| self.may_reach(id, range, closing));
            for target in self.cache.shortlist(game, state, near) {
                let attack =
                    Attack { weapon: nth, range, target, prices: self.prices_against(target) };
                let here = game.volley(
                    state,
                    who,
                    target,
                    AttackWith { drawn: Some(nth), ..AttackWith::weapon(state) },
                );
                _ = if closing {
                    self.weigh_closing(attack, here)
                } else {
                    self.weigh_standing(attack, here)
                };
            }
        }
    }

    /// What an attack is worth, if it can do any harm.
    #[inline]
    fn weigh_attack(&mut self, attack: Attack, moving: bool, figures: u32) -> Option<f32> {
        let act = Act::new(Means::Weapon { moving }, attack.weapon).against(
            self.game,
            self.state,
            attack.target,
        );
        let (worth, harms) = self.weigh(attack.prices, act, figures, attack.target, u32::MAX);
        harms.then_some(if self.draw(attack).is_some() { BOTHER * worth } else { worth })
    }

    /// The swap that has to come first, if one does.
    fn draw(&self, attack: Attack) -> Option<Choice> {
        (attack.weapon != self.state[self.who].in_hand)
            .then_some(choice(Action::Draw(attack.weapon)))
    }

    #[inline]
    fn weigh_standing(&mut self, attack: Attack, here: Volley) -> Option<()> {
        let (worth, draw) = (
            (here.figures > 0).then(|| self.weigh_attack(attack, !here.aimed, here.figures))??,
            self.draw(attack),
        );
        self.has_attack = true;
        self.best.offer(worth, || Some(draw.or(Some(choice(Action::Attack(attack.target))))));
        // An archer gives up its aim, if being somewhere else afterwards is worth more.
        if here.aimed
            && self.may_move()
            && worth >= self.best.worth
            && self.incoming(self.who).blows > 0.0
        {
            let (worth, place) =
                (self.weigh_attack(attack, true, here.figures)?, self.best_move(Liberty::Any)?.1);
            self.best.offer(place + worth, || {
                Some(draw.or(Some(choice(Action::ShootOnTheMove(attack.target)))))
            });
        }
        Some(())
    }

    #[inline]
    fn weigh_closing(&mut self, attack: Attack, here: Volley) -> Option<()> {
        let Self { game, who, .. } = *self;
        let (Attack { target, range, .. }, is_mob) = (attack, game.profile(who).is_mob);
        let trust = if is_mob { self.weights.closing } else { 1.0 };
        let most = self.within_a_move(target, range);
        if most <= here.figures
            || (self.has_attack
                && trust * self.weigh_attack(attack, true, most)? <= self.best.worth)
        {
            return None;
        }
        if is_mob && here.figures > 0 && self.draw(attack).is_none() {
            // It is as much in danger already, so only the figures that it would gain count.
            let figures = game
                .check_order(self.state, who, Action::CloseIn(target), target)
                .ok()
                .filter(|&it| it > here.figures)?;
            let worth = trust * self.weigh_attack(attack, true, figures)?;
            self.best.offer(worth, || Some(Some(choice(Action::CloseIn(target)))));
            return Some(());
        }
        let closing = self.closing(target, range, here.figures)?;
        let worth = closing.place + trust * self.weigh_attack(attack, true, closing.figures)?;
        let step = match is_mob {
            _ if worth <= self.best.worth => return None,
            false => closing.step,
            true => self.draw(attack).or_else(|| self.legal(Action::CloseIn(target)))?,
        };
        self.best.offer(worth, || Some(Some(step)));
        Some(())
    }
}
