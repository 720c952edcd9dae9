//! What the use of a power is worth.

use fracas_dice::Pool;
use fracas_engine::FighterId;
use fracas_engine::evaluation::{Strength, expect};

use super::evaluation::Evaluator;
use crate::acid_age::sheet::ReservedFor;
use crate::acid_age::state::Mind;
use crate::acid_age::{Power, PowerEffect, pool, terror};

/// The share of a turn that a point of Willpower is worth, so that none is thrown away.
const WILLPOWER: f64 = 0.03;
/// The share of its next turn that a toppled creature loses.
const TOPPLED: f64 = 0.2;
/// What comes late or may never come, such as a servant's blows, counts for this much.
const UNSURE: f64 = 0.8;
/// A second point of Willpower in a tamed creature is worth this share of the creature.
const LEASH: f64 = 0.05;

impl Evaluator<'_> {
    pub(super) fn power(&self, by: FighterId, power: &Power, dice: Pool, on: FighterId) -> f64 {
        let Self { game, state, .. } = *self;
        let recruits = |of, most: u32| {
            let each = self.figure(game.first(state, of));
            expect(dice, |count| {
                self.strengths().gain(state[by].side, each, count.min(most).into())
            })
        };
        let worth = match power.effect {
            PowerEffect::Attack => self.power_attack(by, power, dice, on),
            PowerEffect::Hazard => {
                let (figures, dots) = game.caught(state, by, on, power);
                self.hazard(power, on, figures, dots)
            }
            PowerEffect::Terrify => self.terror(dice, on),
            PowerEffect::Control => self.control(by, power, dice, on),
            PowerEffect::Raise => {
                game.reserved(ReservedFor::Servants(by.0)).next().map_or(0.0, |servants| {
                    UNSURE * recruits(servants, game.corpses(state, by, power.range))
                })
            }
            PowerEffect::Rally => {
                let fled = game.troops(state, on).iter().map(|troop| troop.fled).sum();
                recruits(on, fled)
            }
            PowerEffect::Inspire => {
                let fights = |enemy| self.gap(on, enemy).is_none_or(|gap| gap <= self.reach(on));
                let soon = if game.enemies(state, on).any(fights) { UNSURE } else { UNSURE / 2.0 };
                soon * dice.mean() * pool(1, 0).mean() * self.strengths().damage_by(state[on].side)
            }
            PowerEffect::Rout => {
                let (figures, stake) = (f64::from(state[on].figures), self.stake(on));
                let runs = game.morale_dice(state, on, 1).mean();
                expect(dice, |count| stake.part(f64::from(count) * runs / figures))
            }
            PowerEffect::Heal => self.healing(dice, on),
            PowerEffect::SpreadTerror => 0.0,
        };
        worth - self.price(by, power, on)
    }

    fn price(&self, by: FighterId, power: &Power, on: FighterId) -> f64 {
        match self.game.price(self.state, by, power, on) {
            0 => 0.0,
            price => WILLPOWER * f64::from(price) * self.turn(by),
        }
    }

    fn power_attack(&self, by: FighterId, power: &Power, dice: Pool, on: FighterId) -> f64 {
        let mut worth = self.attack(by, dice, on, Some(power));
        if power.topples && !self.game.profile(on).is_mob {
            let (dice, health) =
                (dice.surviving(self.game.defense(self.state, on)), self.health(on));
            let topples =
                expect(dice, |damage| f64::from(damage > 0 && f64::from(damage) < health));
            worth += topples * TOPPLED * self.turn(on);
        }
        if power.reckless {
            let threat = self.threat(by);
            worth -= self.losses(by, threat, true, false) - self.losses(by, threat, false, false);
        }
        worth
    }

    fn hazard(&self, power: &Power, on: FighterId, figures: u32, dots: u32) -> f64 {
        let worth = self.damage(on, figures);
        expect(pool(dots, 0), |successes| worth(power.damage(figures, successes)))
    }

    /// A hazard that would catch so many figures, taken to be like the first.
    pub(super) fn hazard_on(
        &self,
        by: FighterId,
        power: &Power,
        on: FighterId,
        figures: u32,
    ) -> f64 {
        let dots = u32::from(self.game.first(self.state, on).dots[power.stat as usize]);
        self.hazard(power, on, figures, figures * dots) - self.price(by, power, on)
    }

    /// The terrified lose turns until they calm down. On a map they then have to walk back.
    fn terror(&self, dice: Pool, on: FighterId) -> f64 {
        let will = terror::will(self.state, on);
        let calming = expect(will, |successes| successes.max(1).into());
        let horizon = self.strengths().rounds_left().max(1.0);
        let walks_back = if self.state.board.is_some() { 2.0 } else { 1.0 };
        let turns = |severity| match severity {
            0 => 0.0,
            _ => (walks_back * (f64::from(severity) / calming).max(1.0)).min(horizon),
        };
        let turns =
            expect(dice, |count| expect(will, |resisted| turns(count.saturating_sub(resisted))));
        (turns * self.turn(on)).min(self.stake(on).whole())
    }

    /// A tamed creature is lost to one side and gained by the other. Each point of Willpower
    /// drained is a step toward that, and so is the use that takes control.
    fn control(&self, by: FighterId, power: &Power, dice: Pool, on: FighterId) -> f64 {
        let Self { game, state, .. } = *self;
        let (first, side) = (game.first(state, on), state[on].side);
        let is_mob = game.profile(on).is_mob;
        let strength = if is_mob { self.figure(first) } else { self.strength(on) };
        let lost = self.strengths().stake(side, strength).whole();
        let ends_the_fight = !is_mob && self.strengths().fighters(side) == 1.0;
        let gained =
            if ends_the_fight { 0.0 } else { self.strengths().gain(state[by].side, strength, 1.0) };
        let (prize, dice) = (lost + UNSURE * gained, dice.surviving(first.morale));
        let steps = |most: u8| expect(dice, |count| count.min(most.into()).into());
        match state[on].mind {
            Mind::Controlled(master) if master == by => LEASH * lost * steps(1),
            _ if game.gift(state, by, on, power).is_some() => prize * steps(1),
            // One with no Willpower to be given can only be made to rampage.
            _ if first.willpower == 0 => f64::from(!ends_the_fight) * lost * steps(1) / 2.0,
            Mind::Own | Mind::Rampaging | Mind::Controlled(_) => {
                let left = state[on].willpower.max(1);
                let (to_drain, to_tame) = (f64::from(left) / steps(left), 1.0 / steps(1));
                if steps(1) > 0.0 { prize / (to_drain + to_tame) } else { 0.0 }
            }
        }
    }

    fn healing(&self, dice: Pool, on: FighterId) -> f64 {
        let Self { game, state, .. } = *self;
        let (first, missing) = (game.first(state, on), u32::from(game.missing_health(state, on)));
        if state[on].stands() {
            let each = self.stake(on).rate() / self.health(on);
            return each * expect(dice, |count| count.min(missing).into());
        }
        let Strength { fire, life } = self.figure(first);
        expect(dice, |count| {
            let life = life * f64::from(count.min(missing)) / f64::from(missing);
            f64::from(count > 0)
                * UNSURE
                * self.strengths().gain(state[on].side, Strength::new(fire, life), 1.0)
        })
    }
}
