//! How two fighters are set up for the sandbox. It has no map, so a mob brings only the figures
//! that are in range.

use std::hash::{Hash, Hasher};

use fracas_engine::tactics::{Body, Sandboxed, StandIn};
use fracas_engine::{
    EffectRules, Fighter, FighterId, Game, MAX_QUANTITY, Reach, SetupOf, Side, Status, pack,
};

use super::{Choice, choice};
use crate::acid_age::attack::HAZARD_FIGURES;
use crate::acid_age::kit::{BARE_HANDS, Piece};
use crate::acid_age::sheet::ReservedFor;
use crate::acid_age::state::{FighterState, Mind, SharedState, Troop};
use crate::acid_age::{AcidAge, Action, Nature, Power, PowerEffect, State};

/// In a condition, the fighter that it is facing, and any other.
const FACED: FighterId = FighterId(0);
const ANOTHER: FighterId = FighterId(1);
/// More figures than this are stood in for by fewer.
const MAX_FIGURES: u32 = 4096;
/// A rampaging creature is nearly as much its own side's trouble as the enemy's.
const WILD: f32 = 0.2;
/// What a success of a power that does no damage counts for, as damage.
const GUILE: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Condition {
    /// Which of its kinds its first figure is.
    kind: u8,
    /// A bit for each weapon that is broken or out of shots.
    useless: u32,
    own: FighterState,
}

impl Hash for Condition {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self { kind, useless, own } = *self;
        hasher.write_u64(pack([(kind.into(), 8), (useless, 32)]));
        own.hash(hasher);
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Means {
    Weapon { moving: bool },
    Power(u8),
    Item(u8),
    Defence,
}

#[derive(Clone, Copy, Debug)]
pub struct Act {
    means: Means,
    in_hand: u8,
    /// The wear of that weapon, if it is not to be as the fight began.
    worn: Option<u8>,
    /// The corpses or the runaways that a power has to work on, or 1 if it is paid for already.
    pub(super) count: u8,
    /// The target's leader, or its servants, with their figures.
    company: Option<(FighterId, u8)>,
}

impl Hash for Act {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self { means, in_hand, worn, count, company } = *self;
        let means = match means {
            Means::Defence => 0,
            Means::Weapon { moving } => 1 + u32::from(moving),
            Means::Power(nth) => 3 + u32::from(nth),
            Means::Item(nth) => 512 + u32::from(nth),
        };
        let (id, figures) = company.map_or((0, 0), |(id, figures)| (1 + u32::from(id.0), figures));
        let words = [
            (means, 16),
            (worn.map_or(0, |it| 1 + u32::from(it)), 8),
            (in_hand.into(), 8),
            (count.into(), 8),
            (id, 16),
            (figures.into(), 8),
        ];
        hasher.write_u64(pack(words));
    }
}

impl Act {
    #[inline]
    pub(super) const fn new(means: Means, in_hand: u8) -> Self {
        Self { means, in_hand, worn: None, count: 0, company: None }
    }

    /// With its weapon as worn as it is now.
    #[inline]
    pub(super) fn made_by(self, game: &AcidAge, state: &State, who: FighterId) -> Self {
        let piece = game.handles_things.then(|| game.weapon_piece(who, self.in_hand)).flatten();
        Self { worn: piece.map(|it| game.stock(state, who, it).worn), ..self }
    }

    /// With whoever holds an enemy's mob together, or would crumble without it.
    #[inline]
    pub(super) fn against(self, game: &AcidAge, state: &State, target: FighterId) -> Self {
        let company = match game.profile(target).is_mob {
            true => game.leader(state, target),
            false => game
                .has(PowerEffect::Raise)
                .then(|| game.reserved(ReservedFor::Servants(target.0)).next())
                .flatten(),
        };
        let company = company.filter(|&id| state[id].stands());
        Self { company: company.map(|id| (id, state[id].figures.min(16) as u8)), ..self }
    }
}

/// What a side has to fear from the powers of the enemies who can be seen.
#[derive(Debug)]
pub(in crate::acid_age) struct HostilePowers {
    terrifies: bool,
    tames: Vec<Nature>,
}

impl HostilePowers {
    pub(in crate::acid_age) fn against(side: Side, setup: &SetupOf<AcidAge>) -> Self {
        let enemies = setup.fighters.iter().filter(|it| it.side != side && !it.hidden);
        let with = |effect| {
            enemies.clone().flat_map(|it| &it.sheet.powers).filter(move |it| it.effect == effect)
        };
        let tames =
            with(PowerEffect::Control).map(|it| it.against.unwrap_or(Nature::Beast)).collect();
        Self { terrifies: with(PowerEffect::Terrify).next().is_some(), tames }
    }
}

/// Cuts an actor down to the figures that take part, and its target to those that could suffer.
/// Large numbers are rounded, so that there are few to walk. It gives the factor that undoes this.
#[inline]
pub(super) fn trimmed(
    game: &AcidAge,
    [actor, target]: [&mut StandIn<Condition>; 2],
    figures: u32,
    caught: u32,
) -> f32 {
    let round = |figures: u32| {
        let dropped = figures.max(1).ilog2().saturating_sub(4);
        figures >> dropped << dropped
    };
    let cut = |it: &mut StandIn<Condition>, figures: u32| {
        let kind =
            &game.kinds[game.profile(it.body.id).troops.start + usize::from(it.condition.kind)];
        it.body = Body { figures, life: figures * u32::from(kind.health), ..it.body };
    };
    let (attackers, mut scale) = (round(figures.min(MAX_FIGURES)), 1.0);
    if game.profile(actor.body.id).is_mob && actor.body.figures > 1 {
        cut(actor, attackers);
        scale = figures as f32 / attackers as f32;
    }
    let kept = match caught {
        ..HAZARD_FIGURES => caught,
        _ => round(target.body.figures.min(32.max(4 * attackers))),
    };
    if kept < target.body.figures {
        cut(target, kept);
    }
    if caught == u32::MAX {
        scale
    } else {
        scale * (caught as f32 / HAZARD_FIGURES as f32).max(1.0)
    }
}

impl AcidAge {
    #[inline(never)]
    fn useless_weapons(&self, state: &State, id: FighterId) -> u32 {
        let weapons = 0..self.kit(id).map_or(0, |kit| kit.weapons().count()) as u8;
        weapons.filter(|&nth| !self.is_usable(state, id, nth)).map(|nth| 1 << nth).sum()
    }

    /// Makes these weapons useless, and gives the others shots to spare, so that none is weighed as the last.
    #[inline(never)]
    fn stage_weapons(&self, state: &mut State, id: FighterId, useless: u32) {
        let Some(kit) = self.kit(id) else { return };
        for is_useless in [true, false] {
            for (nth, piece) in
                (0..).zip(kit.weapons()).filter(|it| (useless >> it.0 & 1 == 1) == is_useless)
            {
                let bonus = self.bonus(state, id, piece);
                let worn = if is_useless {
                    bonus.after(u32::MAX).worn
                } else {
                    bonus.worn.min(bonus.full)
                };
                self.change_stock(state, id, piece, |it| it.worn = worn);
                for item in kit.ammunition(nth).into_iter().flatten() {
                    let quantity = if is_useless { 0 } else { MAX_QUANTITY };
                    self.change_stock(state, id, Piece::Item(item), |it| it.quantity = quantity);
                }
            }
        }
    }

    /// Gives a fighter so many figures, from one of a body's kinds onward, with so much life.
    fn enlist_stand_in(
        &self,
        state: &mut State,
        id: FighterId,
        Body { id: like, life, figures }: Body,
        kind: u8,
    ) {
        let (kinds, slots) = (self.profile(like).troops.clone(), self.profile(id).troops.clone());
        let skipped = usize::from(kind).min(slots.len() - 1);
        let (mut left, mut full, first) = (figures, 0_u32, slots.start + skipped);
        // A stray has no kind of its own.
        let is_stray = self.profile(id).room == Some(ReservedFor::Stray);
        for (slot, kind) in
            (first..slots.end).zip(if is_stray { kinds.start + usize::from(kind) } else { first }..)
        {
            let alive =
                if slot + 1 == slots.end { left } else { left.min(self.kinds[kind].figures) };
            state.shared.troops[slot] = Troop { alive, kind: kind as u16, ..Troop::default() };
            (left, full) = (
                left - alive,
                full.saturating_add(alive.saturating_mul(self.kinds[kind].health.into())),
            );
        }
        let front = &mut state.shared.troops[first];
        front.wounds = full.saturating_sub(life).min(u32::from(self.kind(front).health) - 1) as u16;
        state[id].figures = figures;
        state.set_status(id, if figures > 0 { Status::Standing } else { Status::Down });
    }
}

impl Sandboxed for AcidAge {
    type Condition = Condition;
    type Act = Act;

    const IDLE: Act = Act::new(Means::Defence, 0);

    fn empty_state(&self) -> State {
        let absent = |side| Fighter { status: Status::Absent, side, own: FighterState::default() };
        let troops =
            (0..self.kinds.len() as u16).map(|kind| Troop { kind, ..Troop::default() }).collect();
        let payers = self.profiles.iter().filter(|it| it.paid.is_some()).count();
        let paid = vec![false; payers * self.profiles.len()];
        let fighters = self.roster.members().iter().map(|it| absent(it.side)).collect();
        State::new(
            fighters,
            SharedState {
                troops,
                paid,
                stock: self.stock.clone(),
                grips: self.no_grips(),
                pools_dice: true,
                ..SharedState::default()
            },
        )
    }

    #[inline]
    fn body(&self, state: &State, id: FighterId) -> Body {
        Body { id: self.model(state, id), life: self.life(state, id), figures: state[id].figures }
    }

    #[inline]
    fn condition(&self, state: &State, id: FighterId, facing: Option<FighterId>) -> Condition {
        let FighterState { willpower, terror, mind, .. } = state[id].own;
        let mind = match mind {
            Mind::Controlled(master) => {
                Mind::Controlled(if facing == Some(master) { FACED } else { ANOTHER })
            }
            Mind::Own | Mind::Rampaging => mind,
        };
        let guarding = self.is_defended(state, id).then_some(FACED);
        let own = FighterState { willpower, terror, guarding, mind, ..FighterState::default() };
        let (kind, like) = (state.shared.troops[self.front(state, id)].kind, self.model(state, id));
        let useless = if self.handles_things { self.useless_weapons(state, id) } else { 0 };
        Condition {
            own,
            useless,
            kind: (usize::from(kind) - self.profile(like).troops.start) as u8,
        }
    }

    fn fresh(&self, id: FighterId, mut each: impl FnMut(Body, Condition)) {
        let figures = (self.most_figures(id) as u32).clamp(1, MAX_FIGURES);
        let health = u32::from(self.kinds[self.profile(id).troops.start].health);
        let useless = self.kit(id).map_or(0, |_| self.useless_weapons(&self.empty_state(), id));
        each(
            Body { id, life: figures * health, figures },
            Condition { useless, ..Condition::default() },
        );
    }

    fn attacks(&self, who: &StandIn<Condition>, mut each: impl FnMut(Act, Reach)) {
        let (profile, uses_gear) = (self.profile(who.body.id), self.uses_gear(who.body.id));
        let weapons = &self.kinds[profile.troops.start + usize::from(who.condition.kind)].weapons;
        let useless = who.condition.useless;
        let known = if uses_gear { weapons.len().min(profile.own_weapons) } else { 1 };
        let weapons = (0..).zip(&weapons[..known]).filter(|it| useless >> it.0 & 1 == 0);
        let weapons = weapons.chain((useless != 0).then_some((BARE_HANDS, &self.bare_hands)));
        for (nth, weapon) in weapons.clone() {
            for moving in [true, false].into_iter().take(if weapon.is_melee() { 1 } else { 2 }) {
                each(
                    Act::new(Means::Weapon { moving }, nth),
                    Reach { range: weapon.range, moves: moving },
                );
            }
        }
        let in_hand = weapons.max_by_key(|(_, it)| (it.is_melee(), it.dice)).map_or(0, |it| it.0);
        for (nth, power) in (0..).zip(&profile.powers).filter(|it| uses_gear && it.1.range > 0) {
            let may_harm = matches!(
                power.effect,
                PowerEffect::Attack | PowerEffect::Hazard | PowerEffect::Apply
            );
            if may_harm && power.target().admits(false, true) {
                each(
                    Act::new(Means::Power(nth), in_hand),
                    Reach { range: power.range, moves: true },
                );
            }
        }
    }

    fn spends(&self, who: &StandIn<Condition>, act: Act) -> bool {
        matches!(act.means, Means::Power(nth) if self.power(who.body.id, nth).willpower > 0)
    }

    fn stage(
        &self,
        state: &mut State,
        ids: [FighterId; 2],
        stand_ins: [&StandIn<Condition>; 2],
        act: Act,
    ) {
        for nth in 0..if ids[0] == ids[1] { 1 } else { 2 } {
            let (id, &StandIn { body, side, condition: Condition { own, kind, useless }, .. }) =
                (ids[nth], stand_ins[nth]);
            let mind = match own.mind {
                Mind::Controlled(master) => {
                    Mind::Controlled(if master == FACED { ids[0] } else { id })
                }
                Mind::Own | Mind::Rampaging => own.mind,
            };
            state[id].own = FighterState { mind, guarding: own.guarding.map(|_| id), ..own };
            state.set_side(id, side);
            self.enlist_stand_in(state, id, body, kind);
            if self.handles_things {
                self.stage_weapons(state, id, useless);
            }
        }
        let [who, target] = ids;
        state[who].in_hand = act.in_hand;
        if let Some((worn, piece)) = act.worn.zip(self.weapon_piece(who, act.in_hand)) {
            self.change_stock(state, who, piece, |it| it.worn = worn);
        }
        if let Means::Item(nth) = act.means {
            self.change_stock(state, who, Piece::Item(nth), |it| it.quantity = it.quantity.max(1));
        }
        if let Some((id, figures)) = act.company {
            let id = self
                .reserved(ReservedFor::Servants(target.0))
                .next()
                .filter(|_| self.profile(id).is_mob)
                .unwrap_or(id);
            if !ids.contains(&id) {
                state.set_side(id, state[target].side);
                self.enlist_stand_in(
                    state,
                    id,
                    Body { id, life: u32::MAX, figures: figures.into() },
                    0,
                );
            }
        }
        if let Means::Power(nth) = act.means {
            let (front, effect) = (self.front(state, target), self.power(who, nth).effect);
            state[who].corpses = u32::from(effect == PowerEffect::Raise) * u32::from(act.count);
            state.shared.troops[front].fled =
                u32::from(effect == PowerEffect::Rally) * u32::from(act.count);
            if let (Some(start), PowerEffect::Control) = (self.profile(who).paid, effect) {
                state.shared.paid[start + target.index()] = act.count > 0;
            }
        }
    }

    fn choices(
        &self,
        _: &State,
        [who, target]: [FighterId; 2],
        act: Act,
        mut each: impl FnMut(Choice),
    ) {
        each(choice(match act.means {
            Means::Weapon { moving: false } => Action::Attack(target),
            Means::Weapon { moving: true } => Action::ShootOnTheMove(target),
            Means::Power(nth) => Action::Use(nth, self.power(who, nth).effect, target),
            Means::Item(nth) => Action::Consume(nth, target),
            Means::Defence => Action::Defend(target),
        }));
    }

    /// Without a map there is no shot to spoil, but the rules play one all the same. An area
    /// catches its target, whoever that is.
    fn allows(&self, state: &State, who: FighterId, action: Action) -> bool {
        let is_area =
            |power: &Power| power.usage.area.is_some() && power.willpower <= state[who].willpower;
        if let Action::ShootOnTheMove(target) = action {
            // Here it stands for any attack after a move.
            self.check_allowed(state, who, Action::Attack(target))
        } else if matches!(action, Action::Use(nth, ..) if is_area(self.power(who, nth)))
            || matches!(action, Action::Consume(nth, _) if self.item(who, nth).usage.area.is_some())
        {
            self.check_allowed(state, who, action)
        } else {
            self.legality(state, who, action)
        }
        .is_ok()
    }

    #[inline]
    fn stride(&self, state: &State, id: FighterId, _: FighterId) -> u8 {
        if id != state.actor() && self.forbidder(state, id, |it| it == "free-move").is_some() {
            0
        } else if self.is_prone(state, id) {
            self.first(state, id).speed / 2
        } else {
            self.speed(state, id)
        }
    }

    #[inline]
    fn is_mobile(&self, state: &State, id: FighterId) -> bool {
        self.speed(state, id) > 1
    }

    fn frontage(&self, id: FighterId) -> u32 {
        self.profile(id).frontage
    }

    fn support(&self, id: FighterId) -> f32 {
        let (profile, uses_gear) = (self.profile(id), self.uses_gear(id));
        let dots = self.kinds[profile.troops.start].dots;
        let others = profile.powers.iter().filter(|it| {
            uses_gear
                && !matches!(
                    it.effect,
                    PowerEffect::Attack | PowerEffect::Hazard | PowerEffect::None
                )
        });
        others
            .map(|it| {
                GUILE
                    * self.core().pool(dots[it.stat as usize].into(), it.dice.into()).mean() as f32
            })
            .fold(0.0, f32::max)
    }

    /// Willpower pays for powers, and holds off terror.
    fn reserves(&self, who: &StandIn<Condition>) -> f32 {
        let pays = self.profile(who.body.id).powers.iter().any(|it| it.willpower > 0);
        let worth =
            f32::from(pays) + 6.0 * f32::from(self.hostile_powers[who.side as usize].terrifies);
        worth * f32::from(who.condition.own.willpower).sqrt()
    }

    /// For one that an enemy could tame, Willpower is a second life.
    fn loyalty(&self, who: &StandIn<Condition>) -> f32 {
        let kind =
            &self.kinds[self.profile(who.body.id).troops.start + usize::from(who.condition.kind)];
        let FighterState { mind, willpower, .. } = who.condition.own;
        match mind {
            Mind::Rampaging => WILD,
            Mind::Controlled(_) => 0.8 + 0.1 * f32::from(willpower.min(2)),
            Mind::Own if self.hostile_powers[who.side as usize].tames.contains(&kind.nature) => {
                let drained = f32::from(kind.willpower.saturating_sub(willpower))
                    / f32::from(kind.willpower.max(1));
                1.0 - (1.0 - WILD) * drained / who.body.figures as f32
            }
            Mind::Own => 1.0,
        }
    }
}
