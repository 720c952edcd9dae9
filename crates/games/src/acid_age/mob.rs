//! A fighter's numbers as they stand now, and the dice that it rolls. One figure is a small mob.

use std::iter::repeat_n;

use fracas_dice::{Pass, Pool};
use fracas_engine::effects::Number;
use fracas_engine::{EffectRules, FighterId, Means, Scene};
use fracas_grid::Square;

use super::encounter::KindStats;
use super::power::{Power, PowerEffect};
use super::stat::Stat;
use super::state::{Mind, Troop};
use super::{AcidAge, State};

pub(super) const ATTACK_DICE: [Number; 2] = [Number::AttackDice, Number::ExtraDice];

/// The dice of an attack or a power.
#[derive(Clone, Copy, Debug)]
pub(super) struct Volley {
    pub(super) pool: Pool,
    /// Those in range.
    pub(super) figures: u32,
    /// How many of the dice are not for dots.
    pub(super) extra: u32,
    /// A weapon's dice are among them, or would be but for wear.
    pub(super) wielded: bool,
    /// A ranged weapon's dice are among them, which costs the move.
    pub(super) aimed: bool,
}

/// How an attack or a power is made.
#[derive(Clone, Copy)]
pub(super) struct AttackWith<'a> {
    /// Without one, it is Fierce and the weapon in hand.
    pub(super) power: Option<&'a Power>,
    pub(super) moving: bool,
    /// A weapon to reckon with in place of the one in hand.
    pub(super) drawn: Option<u8>,
}

impl AcidAge {
    #[inline]
    pub(super) fn troops<'a>(&self, state: &'a State, id: FighterId) -> &'a [Troop] {
        &state.shared.troops[self.profile(id).troops.clone()]
    }

    #[inline]
    pub(super) fn kind(&self, troop: &Troop) -> &KindStats {
        &self.kinds[usize::from(troop.kind)]
    }

    /// `acid.mixed-mob`: the troop of its first remaining figure, as an index into all troops.
    #[inline]
    pub(super) fn front(&self, state: &State, id: FighterId) -> usize {
        let ahead = self.troops(state, id).iter().position(|troop| troop.alive > 0);
        self.profile(id).troops.start + ahead.unwrap_or(0)
    }

    #[inline]
    pub(super) fn first(&self, state: &State, id: FighterId) -> &KindStats {
        self.kind(&state.shared.troops[self.front(state, id)])
    }

    pub(super) fn living(&self, state: &State, id: FighterId) -> impl Iterator<Item = &KindStats> {
        self.troops(state, id).iter().filter(|troop| troop.alive > 0).map(|troop| self.kind(troop))
    }

    #[inline]
    pub(super) fn speed(&self, state: &State, id: FighterId) -> u8 {
        self.changed_speed(
            state,
            id,
            self.living(state, id).map(|kind| kind.speed).min().unwrap_or(0),
        )
    }

    /// The range of the weapon that each of a fighter's figures holds.
    #[inline]
    pub(super) fn ranges(&self, state: &State, id: FighterId) -> impl Iterator<Item = u8> {
        self.troops(state, id).iter().flat_map(move |troop| {
            let means = self.weapon(state, id, self.kind(troop), state[id].in_hand).0.means();
            repeat_n(self.changed_range(state, id, means), troop.alive as usize)
        })
    }

    /// `acid.actions` and `acid.defense-floor`, with so much `more` from effects.
    #[inline(always)]
    pub(super) fn defense(&self, state: &State, id: FighterId, more: i32) -> u8 {
        self.defense_of(self.first(state, id), more, self.is_defended(state, id))
    }

    #[inline]
    pub(super) fn defense_of(&self, kind: &KindStats, more: i32, defended: bool) -> u8 {
        let mut defense = on_a_d10(kind.defense, more);
        if defended {
            defense = defense.saturating_sub(2).max(defense.min(1));
        }
        defense.max(self.terms.rules.defense_floor)
    }

    #[inline(always)]
    pub(super) fn is_defended(&self, state: &State, id: FighterId) -> bool {
        let beside =
            |guard| guard == id || state.board.as_ref().is_none_or(|it| it.in_range(guard, id, 1));
        let mut all = state.ids().zip(state.fighters());
        all.any(|(guard, it)| it.guarding == Some(id) && it.stands() && beside(guard))
    }

    #[inline]
    pub(super) fn morale(&self, state: &State, id: FighterId) -> u8 {
        on_a_d10(
            self.first(state, id).morale,
            self.modifier(state, id, Number::Morale, Scene::default()),
        )
    }

    /// `acid.morale`: a die at or below this sends a figure running.
    pub(super) fn nerve(&self, state: &State, id: FighterId) -> u8 {
        let more = [Number::Morale, Number::MoraleRolls]
            .map(|it| self.modifier(state, id, it, Scene::default()));
        let leader = self.leader(state, id);
        let presence = leader.map_or(0, |it| self.first(state, it).dots[Stat::Presence as usize]);
        (i32::from(self.first(state, id).morale) + more[0] + more[1] - i32::from(presence))
            .clamp(0, 11) as u8
    }

    /// What an attack or a power is made with. A mob goes by its first figure's weapon.
    #[inline(always)]
    pub(super) fn means<'a>(
        &'a self,
        state: &State,
        who: FighterId,
        with: AttackWith<'a>,
    ) -> Means<'a> {
        match with.power {
            Some(power) => power.means(),
            None => {
                let drawn = with.drawn.unwrap_or(state[who].in_hand);
                self.weapon(state, who, self.first(state, who), drawn).0.means()
            }
        }
    }

    pub(super) fn morale_dice(&self, state: &State, id: FighterId, dice: u32) -> Pool {
        Pool::new(dice, 10, Pass::AtMost(self.nerve(state, id)))
    }

    /// `acid.command`: its commander or controller, while that one stands on its side.
    pub(super) fn leader(&self, state: &State, id: FighterId) -> Option<FighterId> {
        let leader = match state[id].mind {
            Mind::Controlled(controller) => Some(controller),
            Mind::Own | Mind::Rampaging => self.profile(id).commander,
        };
        leader.filter(|&leader| state[leader].stands() && !hostile(state, leader, id))
    }

    /// Standing enemies, in listed order.
    #[inline]
    pub(super) fn enemies<'a>(
        &self,
        state: &'a State,
        id: FighterId,
    ) -> impl Iterator<Item = FighterId> + Clone + use<'a> {
        state.standing().map(|(other, _)| other).filter(move |&other| hostile(state, id, other))
    }

    /// `acid.mob-attack`, `acid.frontage` and `acid.weapons`, with its figures on `squares`.
    #[inline(always)]
    pub(super) fn volley_from(
        &self,
        state: &State,
        who: FighterId,
        target: FighterId,
        means: AttackWith,
        mut squares: &[Square],
    ) -> Volley {
        let (profile, own) = (self.profile(who), &state[who]);
        let stat = means.power.map_or(Stat::Fierce, |power| power.stat);
        let attacks = means.power.is_none_or(|power| power.effect == PowerEffect::Attack);
        let armed = attacks
            && stat == Stat::Fierce
            && (!profile.is_mob || self.terms.rules.mob_weapon_dice);
        let mut room = profile.frontage.min(own.figures - u32::from(own.fresh));
        let (mut figures, mut dots, mut extra, mut wielded, mut aimed) = (0, 0, 0, false, false);
        for troop in self.troops(state, who) {
            let kind = self.kind(troop);
            let (weapon, dice) = self.weapon(state, who, kind, means.drawn.unwrap_or(own.in_hand));
            let shoots = armed && !weapon.is_melee() && means.power.is_none() && !means.moving;
            let ready = troop.alive.min(room);
            room -= ready;
            let (mut in_range, mut steady) = (ready, ready);
            if !squares.is_empty() {
                let used = means.power.map_or(weapon.means(), Power::means);
                let is_aloft =
                    self.is_aloft(state, [who, target], used.range) && hostile(state, who, target);
                let range = if is_aloft { 0 } else { self.changed_range(state, who, used) };
                let these;
                (these, squares) = squares.split_at(troop.alive as usize);
                (in_range, steady) =
                    count_in_range(state, who, &these[..ready as usize], target, range, shoots);
            }
            let wielders =
                if shoots { steady } else { in_range * u32::from(armed && weapon.is_melee()) };
            figures += in_range;
            dots += in_range * u32::from(kind.dots[stat as usize]);
            extra += wielders * u32::from(dice);
            wielded |= wielders > 0 && weapon.dice > 0;
            aimed |= shoots && steady > 0 && weapon.dice > 0;
        }
        extra += means.power.map_or(0, |power| power.dice.into());
        if attacks && self.may_change(state, ATTACK_DICE) {
            let scene = Scene {
                other: (target != who).then_some(target),
                means: Some(self.means(state, who, means)),
            };
            let [more_dots, more_extra] =
                ATTACK_DICE.map(|it| self.modifier(state, who, it, scene));
            // Extra dice that it does not have come off its dots.
            let short = (i64::from(extra) + i64::from(more_extra)).min(0) as i32;
            (dots, extra) = (
                dots.saturating_add_signed(more_dots + short),
                extra.saturating_add_signed(more_extra),
            );
        }
        Volley { pool: self.core().pool(dots, extra), figures, extra, wielded, aimed }
    }

    #[inline(always)]
    pub(super) fn volley(
        &self,
        state: &State,
        who: FighterId,
        target: FighterId,
        means: AttackWith,
    ) -> Volley {
        let squares = state.board.as_ref().map_or(&[][..], |board| board.squares(who));
        self.volley_from(state, who, target, means, squares)
    }
}

impl AttackWith<'_> {
    /// The weapon in hand, as the turn stands.
    #[inline]
    pub(super) const fn weapon(state: &State) -> Self {
        Self { power: None, moving: state.shared.spent.has_stirred(), drawn: None }
    }

    pub(super) const ON_THE_MOVE: Self = Self { power: None, moving: true, drawn: None };
}

impl<'a> From<&'a Power> for AttackWith<'a> {
    fn from(power: &'a Power) -> Self {
        Self { power: Some(power), moving: false, drawn: None }
    }
}

#[inline]
pub(super) fn on_a_d10(number: u8, more: i32) -> u8 {
    (i32::from(number) + more).clamp(0, 10) as u8
}

/// `acid.control`: a rampaging creature has no allies.
#[inline]
pub(super) fn hostile(state: &State, one: FighterId, other: FighterId) -> bool {
    let (a, b) = (&state[one], &state[other]);
    a.side != b.side || (one != other && (a.mind == Mind::Rampaging || b.mind == Mind::Rampaging))
}

/// How many are in range, and how many of those have no enemy adjacent to spoil a shot.
#[inline(never)]
fn count_in_range(
    state: &State,
    who: FighterId,
    squares: &[Square],
    target: FighterId,
    range: u8,
    shoots: bool,
) -> (u32, u32) {
    let Some(board) = &state.board else { return (0, 0) };
    let figures = squares.iter().map(|&at| board.placed(who, at));
    let in_range =
        figures.filter(|&from| target == who || board.reaches_or_lying(from, target, range));
    in_range.fold((0, 0), |(all, steady), from| {
        let clear = shoots && !board.anyone_within(from, 1, |other| hostile(state, who, other));
        (all + 1, steady + u32::from(clear))
    })
}
