//! `acid.item-dice` and `acid.wear`: rolling a thing's dice apart from the rest.

use std::cmp::Reverse;

use fracas_dice::Pool;
use fracas_engine::effects::Number;
use fracas_engine::{Attack, Driver, EffectRules, FighterId, Roll, Scene, StepResult};

use super::attack::Spread;
use super::event::Event;
use super::kit::Piece;
use super::mob::Volley;
use super::stat::Stat;
use super::things::Task;
use super::turn::Step;
use super::{AcidAge, State};

/// A thing whose dice are rolled beside a fighter's own.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aid {
    piece: Piece,
    pool: Pool,
}

/// A fighter's own dice, and a thing's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dice {
    pub(super) own: Pool,
    pub(super) aid: Option<Aid>,
}

impl Dice {
    /// The chance of each die as one pool, for reckoning with.
    pub(super) fn together(self) -> Pool {
        let more = self.aid.map_or(0, |it| *it.pool.possible().end());
        Pool { dice: self.own.dice + more, ..self.own }
    }
}

impl AcidAge {
    /// With the one thing that helps at any of these tasks: the weapon in hand, or else the best.
    pub(super) fn aided(&self, state: &State, who: FighterId, own: Pool, tasks: &[Task]) -> Dice {
        let Some(kit) = self.kit(who) else { return Dice { own, aid: None } };
        let is_at_hand = |&piece: &Piece| match piece {
            Piece::Weapon(nth) => state.has_weapon(who, nth),
            Piece::Item(_) => self.stock(state, who, piece).quantity > 0,
        };
        let suits =
            |&piece: &Piece| self.piece(who, piece).1.suits.iter().any(|it| tasks.contains(it));
        let things = kit.weapons().chain(kit.items()).filter(suits).filter(is_at_hand);
        let things = things.map(|piece| (piece, self.bonus(state, who, piece)));
        let in_hand = self.weapon_piece(who, state[who].in_hand);
        let best = things
            .filter(|(_, bonus)| bonus.full > 0 && !bonus.is_broken())
            .min_by_key(|&(piece, bonus)| Reverse((Some(piece) == in_hand, bonus.dice())));
        let dice = Dice {
            own,
            aid: best.map(|(piece, bonus)| Aid { piece, pool: bonus.pool(self.core()) }),
        };
        if state.shared.pools_dice { Dice { own: dice.together(), aid: None } } else { dice }
    }

    /// A volley's dice, less those of a weapon that wears, or with those of a thing that suits its stat.
    pub(super) fn dice_of(
        &self,
        state: &State,
        who: FighterId,
        volley: Volley,
        stat: Stat,
    ) -> Dice {
        if !volley.wielded {
            return self.aided(state, who, volley.pool, &[stat.into()]);
        }
        let worn =
            self.weapon_piece(who, state[who].in_hand).map(|it| (it, self.bonus(state, who, it)));
        let Some((piece, bonus)) = worn.filter(|it| it.1.wears && !state.shared.pools_dice) else {
            return Dice { own: volley.pool, aid: None };
        };
        // An effect may have taken some of its dice away.
        let (pool, kept) = (bonus.pool(self.core()), volley.extra.min(bonus.dice().into()));
        let pool = if bonus.dice() > 0 { Pool { dice: kept, ..pool } } else { pool };
        let own = Pool { dice: volley.pool.dice - kept, ..volley.pool };
        Dice { own, aid: (pool.dice > 0).then_some(Aid { piece, pool }) }
    }
}

impl<D: Driver<AcidAge>> Step<'_, D> {
    /// A check of so many dots, with what effects and things add to it.
    pub(super) fn check(
        &mut self,
        who: FighterId,
        (stat, dots): (Stat, u32),
        scene: Scene,
        why: Event,
    ) -> StepResult<AcidAge, D, u32> {
        let more =
            self.game.noted_modifier((self.state, self.driver), who, Number::CheckDice, scene);
        self.roll_stat(Roll { who, pool: self.game.core().check(dots, more), why }, stat)
    }

    /// The same, with the dots of its first figure.
    pub(super) fn check_stat(
        &mut self,
        who: FighterId,
        stat: Stat,
        scene: Scene,
        why: Event,
    ) -> StepResult<AcidAge, D, u32> {
        let dots = self.game.first(self.state, who).dots[stat as usize];
        self.check(who, (stat, dots.into()), scene, why)
    }

    /// A roll of a stat, with any thing that suits it.
    #[inline]
    pub(super) fn roll_stat(
        &mut self,
        roll: Roll<AcidAge>,
        stat: Stat,
    ) -> StepResult<AcidAge, D, u32> {
        if !self.game.handles_things {
            return self.driver.roll(roll);
        }
        let dice = self.game.aided(self.state, roll.who, roll.pool, &[stat.into()]);
        self.roll_aided(Roll { pool: dice.own, ..roll }, dice.aid)
    }

    /// The successes of a roll and of a thing's dice together. The thing wears at once.
    pub(super) fn roll_aided(
        &mut self,
        roll: Roll<AcidAge>,
        aid: Option<Aid>,
    ) -> StepResult<AcidAge, D, u32> {
        let own = self.driver.roll(roll)?;
        let Some(aid) = aid else { return Ok(own) };
        let [more, ones] = self.roll_thing(roll.who, aid)?;
        self.wear(roll.who, aid.piece, ones);
        Ok(own + more)
    }

    /// A [`Self::strike`] with a thing's dice. It wears last, so that the blow that breaks it is still its own.
    #[inline(never)]
    pub(super) fn strike_aided(
        &mut self,
        (roll, aid): (Roll<AcidAge>, Option<Aid>),
        attack: Attack,
        spread: Spread,
    ) -> StepResult<AcidAge, D, bool> {
        let Some(aid) = aid else { return self.strike(roll, attack, spread) };
        let Attack { by, on, means } = attack;
        self.note_attack_dice(by, means.against(on));
        let resist = self.defence(attack);
        let own = self.driver.roll(roll)?;
        let [more, ones] = self.roll_thing(by, aid)?;
        let damage = resist.apart(roll.pool, own + more, self.driver)?;
        self.game.after_rolling((self.state, self.driver), by, means.against(on))?;
        let hurt = self.land(attack, damage, spread)?;
        self.wear(by, aid.piece, ones);
        Ok(hurt)
    }

    /// Its successes, and the 1s that wear it.
    fn roll_thing(
        &mut self,
        who: FighterId,
        Aid { piece, pool }: Aid,
    ) -> StepResult<AcidAge, D, [u32; 2]> {
        let bonus = self.game.bonus(self.state, who, piece);
        let roll = Roll { who, pool, why: Event::RollsThing { who, piece, worn: bonus.worn } };
        match bonus.wears {
            true => self.driver.roll_with_ones(roll, Event::CountsOnes { who, piece }),
            false => Ok([self.driver.roll(roll)?, 0]),
        }
    }

    fn wear(&mut self, who: FighterId, piece: Piece, ones: u32) {
        if ones > 0 {
            let worn = self.game.bonus(self.state, who, piece).after(ones).worn;
            self.game.change_stock(self.state, who, piece, |it| it.worn = worn);
            self.driver.note(Event::Wears { who, piece, worn });
        }
    }
}
