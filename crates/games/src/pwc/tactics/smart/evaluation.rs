//! What fighters, blows and virtues are worth.

use fracas_engine::evaluation::{Stake, Strength, Strengths, blend, expect};
use fracas_engine::{FighterId, Tactics};

use crate::pwc::action::Blow;
use crate::pwc::action::{counter_action, unaimed_action};
use crate::pwc::state::{FighterState, Stun};
use crate::pwc::{Action, Deed, Die, ItemEffect, Pwc, Refresh, SpellEffect, State, Virtue, Weapon};

/// A die of momentum is worth less than a die now, as the hit that it brings ends the chain.
const MOMENTUM: f64 = 0.31;
/// The share of its extra fire that an item or a spell adds, since it soon runs out.
const WHILE_IT_LASTS: f64 = 0.5;
/// What a heart of healing in stock counts for in the fire of one who has allies.
const HEALER: f64 = 0.7;
/// The chance that an enemy who has yet to pick a target picks one that is next to it.
const NEIGHBOURLY: f64 = 0.7;
/// How far hearts are rounded up to whole hits. Spells and spare weapons may deal other amounts.
const GRAIN: f64 = 0.9;
/// A ready virtue is worth more than its parry, since it may be a riposte instead.
const GUARD: f64 = 1.25;
/// Momentum makes an average turn worth this many first blows.
const TEMPO: f64 = 1.25;

/// One die's chance of a success.
#[inline]
pub(super) fn chance(die: Die) -> f64 {
    die.pool(1).mean()
}

pub(super) struct Evaluator<'a> {
    pub(super) game: &'a Pwc,
    pub(super) state: &'a State,
    pub(super) strengths: Strengths,
    /// The least damage that each side's weapons deal.
    grain: [u32; 2],
    /// Whether each side is down to one fighter.
    alone: [bool; 2],
}

/// The attacks that a fighter can expect before its virtues come back.
#[derive(Default)]
pub(super) struct Threat {
    pub(super) blows: f64,
    pub(super) hearts: f64,
    /// The enemy with most to do with it, and how much.
    chief: Option<(FighterId, f64)>,
}

impl<'a> Evaluator<'a> {
    #[inline]
    pub(super) fn new(game: &'a Pwc, state: &'a State) -> Self {
        let (mut grain, mut fighters) = ([u32::MAX; 2], [0; 2]);
        for (id, it) in state.standing() {
            fighters[it.side as usize] += 1;
            let least = &mut grain[it.side as usize];
            *least = u32::from(game.weapon(state, id).damage.max(1)).min(*least);
        }
        let mut evaluator = Self {
            game,
            state,
            strengths: Strengths::default(),
            grain,
            alone: fighters.map(|it| it == 1),
        };
        evaluator.strengths = Strengths::weigh(
            state.standing().map(|(id, it)| (id, it.side, evaluator.strength(id))),
        );
        evaluator
    }

    /// The virtue that a fighter would use with everything ready.
    #[inline]
    fn fresh_virtue(&self, id: FighterId, needed: Option<Virtue>) -> Option<Virtue> {
        needed.or(self.game.profile(id).largest_ready(0))
    }

    #[inline]
    fn fresh_die(&self, id: FighterId, needed: Option<Virtue>) -> Die {
        self.game.profile(id).die(self.fresh_virtue(id, needed))
    }

    /// The hearts that a weapon takes in a turn, with an enemy adjacent or not.
    #[inline]
    pub(super) fn fire_with(&self, id: FighterId, weapon: &Weapon, engaged: bool) -> f64 {
        let die = weapon.die(self.fresh_die(id, weapon.virtue), || engaged);
        chance(die) * f64::from(weapon.damage)
    }

    #[inline]
    fn fire(&self, id: FighterId) -> f64 {
        self.strengths.fire(id).unwrap_or_else(|| self.strength(id).fire)
    }

    /// `basic` never uses what it carries, so that is no threat.
    #[inline]
    fn reckon_fire(&self, id: FighterId) -> f64 {
        let (profile, supplies) = (self.game.profile(id), &self.state.shared.supplies);
        let steady = self.fire_with(id, self.game.weapon(self.state, id), false);
        if self.game.roster.tactics(id) == Tactics::Basic {
            return steady;
        }
        let (mut most, healer) =
            (steady, if self.alone[self.state[id].side as usize] { 0.0 } else { HEALER });
        for (nth, item) in (0..).zip(&profile.items) {
            let successes = match item.effect {
                _ if supplies[profile.item_slot(nth)] == 0 => 0.0,
                ItemEffect::Attack => item.die.pool(item.dice).mean(),
                ItemEffect::Heal => healer,
                ItemEffect::Ready => 0.0,
            };
            most = most.max(successes * f64::from(item.hearts));
        }
        for (nth, spell) in (0..).zip(&profile.spells) {
            if supplies[profile.spell_slot(nth)] > 0 {
                let hearts = chance(self.fresh_die(id, spell.virtue)) * f64::from(spell.hearts);
                most = most.max(if spell.effect == SpellEffect::Heal {
                    healer * hearts
                } else {
                    hearts
                });
            }
        }
        blend(WHILE_IT_LASTS, most, steady)
    }

    /// What any number of hearts are good for: against mauls, 1 lasts as long as 2.
    #[inline]
    pub(super) fn life(&self, id: FighterId) -> impl Fn(u32) -> f64 + use<> {
        let grain = self.grain[self.state[id].side.other() as usize];
        move |hearts| match grain {
            1 | u32::MAX => hearts.into(),
            _ => blend(GRAIN, hearts.next_multiple_of(grain).into(), hearts.into()),
        }
    }

    #[inline]
    fn strength(&self, id: FighterId) -> Strength {
        Strength::new(self.reckon_fire(id), self.life(id)(self.state[id].hearts.into()))
    }

    #[inline]
    pub(super) fn stake(&self, id: FighterId) -> Stake {
        let life = self.life(id)(self.state[id].hearts.into());
        self.strengths.stake(self.state[id].side, Strength::new(self.fire(id), life))
    }

    /// What a fighter who is down would be worth on its feet, with so much life.
    pub(super) fn risen(&self, id: FighterId, life: f64) -> f64 {
        self.strengths.gain(self.state[id].side, Strength::new(self.fire(id), life), 1.0)
    }

    /// What so much of a fighter's fire is worth to its side.
    #[inline]
    pub(super) fn fire_worth(&self, id: FighterId, fire: f64) -> f64 {
        TEMPO * fire * self.strengths.damage_by(self.state[id].side)
    }

    /// What an ordinary turn is worth.
    pub(super) fn turn(&self, id: FighterId) -> f64 {
        self.fire_worth(id, self.fire(id))
    }

    /// What the momentum that a fighter holds is worth.
    #[inline]
    pub(super) fn momentum(&self, id: FighterId) -> f64 {
        self.pressing(id)
            .map_or(0.0, |_| MOMENTUM * f64::from(self.state[id].momentum) * self.turn(id))
    }

    /// The enemy that a fighter has momentum against.
    #[inline]
    fn pressing(&self, id: FighterId) -> Option<FighterId> {
        match self.state[id].chain {
            Some(Deed::Attack(target)) if self.state[target].stands() => Some(target),
            _ => None,
        }
    }

    /// What a blow is worth to its striker, for each count of successes left.
    #[inline]
    pub(super) fn outcomes(&self, blow: Blow) -> impl Fn(u32) -> f64 + use<'a> {
        let Self { game, state, .. } = *self;
        let (hearts, life) = (u32::from(state[blow.on].hearts), self.life(blow.on));
        let whole = life(hearts);
        let stake = self.stake(blow.on);
        let share = move |left| {
            1.0 - life(hearts.saturating_sub(game.hearts_for(left, blow.damage))) / whole
        };
        let chained =
            || f64::from(game.momentum_after(blow.momentum)) * MOMENTUM * chance(blow.die);
        let (mut miss, mut spent, mut stun) = (0.0, 0.0, None);
        match blow.action.deed {
            Deed::Attack(_) => miss = chained() * stake.part(share(1)),
            Deed::CastMagic(nth, _) if game.spell(blow.by, nth).effect == SpellEffect::Stun => {
                let lost = self.turn(blow.on) + self.momentum(blow.on);
                stun = Some(if state[blow.on].surprised { 0.0 } else { lost });
            }
            Deed::CastMagic(nth, _) => {
                // In an answer the use has been spent already, which is near enough.
                if state.shared.supplies[game.profile(blow.by).spell_slot(nth)] > 1 {
                    miss = chained() * stake.part(share(1));
                }
            }
            Deed::Charge(_) | Deed::UseItem(..) => {}
            unaimed_action!() | counter_action!() => spent = self.momentum(blow.by),
        }
        move |left| match left {
            0 => miss,
            _ => stun.unwrap_or_else(|| stake.part(share(left)) - spent),
        }
    }

    /// What a blow is worth against a die that cancels a success with this chance.
    #[inline]
    pub(super) fn contest(&self, blow: Blow, parry: f64) -> f64 {
        let worth = self.outcomes(blow);
        let parried = |count: u32| blend(parry, worth(count.saturating_sub(1)), worth(count));
        match self.game.item_momentum(blow) {
            None => expect(blow.pool(), parried),
            Some(pool) => expect(pool, |more| expect(blow.pool(), |count| parried(count + more))),
        }
    }

    /// The same against its target's best defence.
    #[inline]
    pub(super) fn attack(&self, by: FighterId, action: Action, on: FighterId) -> f64 {
        let defence = self.game.at_best(self.state, on, Deed::Defend);
        let blow = self.game.blow(self.state, by, action, on);
        let blow = if action.deed == Deed::Charge(on) && defence.virtue.is_some() {
            blow.without_charge_die()
        } else {
            blow
        };
        self.contest(blow, self.success(on, defence))
    }

    /// The chance that one die of an action's virtue succeeds.
    #[inline]
    pub(super) fn success(&self, id: FighterId, action: Action) -> f64 {
        chance(self.game.die(self.state, id, action))
    }

    /// How far away a fighter can strike on its turn.
    #[inline]
    pub(super) fn reach(&self, id: FighterId) -> u8 {
        let weapon = self.game.weapon(self.state, id);
        if weapon.is_melee() { self.game.stride(id, Deed::Charge(id)) + 1 } else { weapon.range }
    }

    pub(super) fn threat(&self, on: FighterId) -> Threat {
        let Self { game, state, .. } = *self;
        let (side, actor) = (state[on].side, state.actor());
        let now = state.order.iter().position(|&id| id == actor).map_or(0, |place| place + 1);
        let (earlier, later) = state.order.split_at(now);
        let by_round = game.terms.rules.refresh == Refresh::Round;
        let this_round = later.iter().map(|&id| (id, state[id].surprised));
        let next_round = earlier.iter().filter(|_| !by_round).map(|&id| (id, false));
        let anyone = 1.0 / self.strengths.fighters(side);
        let mut threat = Threat::default();
        for (id, surprised) in this_round.chain(next_round).take_while(|it| by_round || it.0 != on)
        {
            let enemy = &state[id];
            if enemy.side == side || !enemy.stands() || surprised || enemy.stun == Stun::Stunned {
                continue;
            }
            let distance =
                state.board.as_ref().map(|it| it.footprint(id).distance(it.footprint(on)));
            let likely = match (self.pressing(id), distance) {
                (Some(target), _) => f64::from(target == on),
                (_, Some(1)) => anyone.max(NEIGHBOURLY),
                (_, Some(distance)) if distance > self.reach(id) => continue,
                _ => anyone,
            };
            let hearts =
                likely * self.fire(id) * f64::from(1 + enemy.momentum_for(Deed::Attack(on)));
            (threat.blows, threat.hearts) = (threat.blows + likely, threat.hearts + hearts);
            if hearts > threat.chief.map_or(0.0, |chief| chief.1) {
                threat.chief = Some((id, hearts));
            }
        }
        threat
    }

    /// What a fighter's defence is worth until its virtues come back, for any set of exhausted ones.
    pub(super) fn guard(&self, id: FighterId) -> impl Fn(u8) -> f64 + use<'a> {
        let (profile, Threat { blows, chief, .. }) = (self.game.profile(id), self.threat(id));
        let saving = chief.map_or(0.0, |(enemy, _)| {
            let virtue = self.fresh_virtue(enemy, self.game.weapon(self.state, enemy).virtue);
            let action = Action { deed: Deed::Attack(id), virtue };
            let blow = self.game.blow(self.state, enemy, action, id);
            let worth = self.outcomes(blow);
            expect(blow.pool(), |count| worth(count) - worth(count.saturating_sub(1)))
        });
        move |exhausted| {
            let mut own = FighterState { exhausted, ..FighterState::default() };
            let mut parries = 0.0;
            for met in [0.0, 1.0, 2.0].into_iter().take_while(|&met| met < blows) {
                let virtue = profile.largest_ready(own.exhausted);
                parries += (blows - met).min(1.0) * chance(profile.die(virtue));
                own.exhaust(virtue);
            }
            GUARD * parries * saving
        }
    }

    /// What a fighter would lose by exhausting each virtue now.
    pub(super) fn virtue_prices(&self, id: FighterId) -> [f64; 3] {
        let (guard, own) = (self.guard(id), self.state[id].own);
        let kept = guard(own.exhausted);
        Virtue::ALL.map(|virtue| {
            let mut after = own;
            after.exhaust(Some(virtue));
            kept - guard(after.exhausted)
        })
    }
}
