//! How two characters are set up for the sandbox. On a map they get a strip of open ground.

use std::hash::{Hash, Hasher};

use fracas_engine::effects::Place;
use fracas_engine::tactics::{Body, Sandboxed, StandIn};
use fracas_engine::{Ask, Choice, Fighter, FighterId, Reach, Status};
use fracas_grid::{Board, Piece, Square, Terrain};

use crate::pwc::action::{counter_action, unaimed_action};
use crate::pwc::gear::{Usable, Use};
use crate::pwc::state::{FighterState, SharedState};
use crate::pwc::{Action, Deed, ItemEffect, Pwc, Refresh, State, Virtue};

/// The target of a deed, until the sandbox has one.
pub(super) const ANYONE: FighterId = FighterId(0);
/// The squares behind each fighter, and the gap that a charge starts from.
const ROOM: u8 = 3;
/// Any more of an item or a spell would last for all the turns that are looked ahead.
const MAX_STOCK: u8 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Condition {
    own: FighterState,
    /// Two bits for each item and spell.
    supplies: u64,
    /// It holds a ranged weapon, and has an enemy beside it.
    is_crowded: bool,
}

impl Hash for Condition {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u8(self.is_crowded.into());
        hasher.write_u64(self.supplies);
        self.own.hash(hasher);
    }
}

impl Condition {
    fn stock(&self, nth: usize) -> u8 {
        (self.supplies >> (2 * nth)) as u8 & MAX_STOCK
    }

    /// The same fighter's, as it faces another.
    #[inline]
    pub(super) fn facing(mut self, state: &State, ids: [FighterId; 2]) -> Self {
        self.own.chain = state[ids[0]].chain.and_then(|deed| repeated_at(deed, ids));
        self.own.momentum = self.own.chain.map_or(0, |_| state[ids[0]].momentum);
        self
    }

    /// With only the stock that a deed spends. The rest changes nothing, and would multiply the walks.
    #[inline]
    pub(super) fn spending(self, game: &Pwc, id: FighterId, deed: Deed) -> Self {
        let profile = game.profile(id);
        let kept = profile
            .slot(deed)
            .map_or(0, |slot| u64::from(MAX_STOCK) << (2 * (slot - profile.item_slot(0))));
        Self { supplies: self.supplies & (kept | profile.standing_stock), ..self }
    }

    /// Gives up its stock. If it had any, this gives a fresh fighter with it, and one without.
    #[inline]
    pub(super) fn take_stock(&mut self, game: &Pwc, id: FighterId) -> Option<[Self; 2]> {
        let own = FighterState { in_hand: self.own.in_hand, ..FighterState::default() };
        let kept = self.supplies & game.profile(id).standing_stock;
        let supplies =
            Some(std::mem::replace(&mut self.supplies, kept)).filter(|&it| it != kept)?;
        Some([supplies, kept].map(|supplies| Self { own, supplies, is_crowded: false }))
    }

    /// As it was before it declared an action.
    pub(super) fn before(mut self, game: &Pwc, id: FighterId, action: Action) -> Self {
        self.own.exhausted &= !action.virtue.map_or(0, |virtue| 1 << virtue as u8);
        let profile = game.profile(id);
        if let Some(nth) = profile.slot(action.deed).map(|slot| slot - profile.item_slot(0)) {
            self.supplies += u64::from(self.stock(nth) < MAX_STOCK) << (2 * nth);
        }
        self
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Act {
    deed: Deed,
    /// The virtue that has been declared. Until one is, each that differs is tried.
    virtue: Option<Option<Virtue>>,
    gap: u8,
    /// Its target weighs its answers.
    is_opposed: bool,
}

impl Hash for Act {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self { deed, virtue, gap, is_opposed } = *self;
        let virtue = virtue.map_or(0, |it| it.map_or(1, |virtue| 2 + virtue as u8));
        hasher.write_u32(u32::from_le_bytes([virtue, gap, is_opposed.into(), 0]));
        deed.hash(hasher);
    }
}

impl Act {
    /// A deed from as near as it needs, or as the actor is.
    #[inline]
    pub(super) fn new(
        game: &Pwc,
        actor: &StandIn<Condition>,
        deed: Deed,
        is_opposed: bool,
    ) -> Self {
        let longest = if actor.condition.is_crowded { 1 } else { 2 };
        let is_charge = matches!(deed, Deed::Charge(_));
        let range = game.base_range(actor.body.id, actor.condition.own.in_hand, deed);
        let gap = if is_charge { ROOM } else { range.clamp(1, longest) };
        Self { deed: deed.aimed_at(ANYONE), virtue: None, gap, is_opposed }
    }

    #[inline]
    pub(super) const fn with(self, virtue: Option<Virtue>) -> Self {
        Self { virtue: Some(virtue), ..self }
    }
}

/// A fighter's last deed, if it could be repeated at another, or at itself.
#[inline]
fn repeated_at(deed: Deed, [id, faced]: [FighterId; 2]) -> Option<Deed> {
    let target = deed.target().or(matches!(deed, Deed::Rest).then_some(id));
    (target == Some(faced)).then_some(deed.aimed_at(ANYONE))
}

impl Pwc {
    /// How far a deed moves, unless it has been taken away.
    #[inline]
    pub(super) fn allowed_stride(&self, state: &State, id: FighterId, deed: Deed) -> u8 {
        self.check_allowed(state, Ask::turn(id), deed).map_or(0, |()| self.stride(state, id, deed))
    }

    /// The range of a deed that goes nowhere, with a weapon in hand and no effects.
    #[inline]
    fn base_range(&self, id: FighterId, in_hand: u8, deed: Deed) -> u8 {
        match deed {
            Deed::Attack(_) => self.profile(id).weapons[usize::from(in_hand)].range,
            Deed::UseItem(nth, _) => self.item(id, nth).range,
            Deed::CastMagic(nth, _) => self.spell(id, nth).range,
            Deed::Charge(_) | unaimed_action!() | counter_action!() => 1,
        }
    }

    /// A deed with each ready virtue that has a die of its own, the best first.
    fn each_virtue(&self, state: &State, who: FighterId, deed: Deed, mut each: impl FnMut(Action)) {
        let (best, profile) = (self.at_best(state, who, deed), self.profile(who));
        each(best);
        // The virtue that its weapon needs is worth keeping, where one as large is not.
        let needed = self.weapon(state, who).virtue;
        let kind = |virtue| (profile.die(virtue), virtue == needed);
        let mut tried = [kind(best.virtue); 2];
        for virtue in Virtue::ALL.into_iter().filter(|&it| state[who].is_ready(it)).map(Some) {
            if self.may_vary(state, who, best) && !tried.contains(&kind(virtue)) {
                tried[1] = kind(virtue);
                each(Action { deed, virtue });
            }
        }
    }

    /// The deed that momentum would add to, if the fighters stand so that it can be repeated.
    #[inline]
    fn next_use(
        &self,
        state: &State,
        id: FighterId,
        deed: Deed,
        target: FighterId,
    ) -> Option<Deed> {
        let gap = state.board.as_ref().map_or(1, |it| it.gap(id, target));
        let is_near = gap <= self.range(state, id, Deed::Attack(target));
        // A fighter's turns ahead are measured without its charges, so one counts as an attack.
        let next = match deed {
            Deed::Attack(_) => is_near.then_some(Deed::Attack(ANYONE)),
            Deed::Charge(_) => (!is_near).then_some(Deed::Attack(ANYONE)),
            Deed::UseItem(..) | Deed::CastMagic(..) | unaimed_action!() | counter_action!() => {
                Some(deed.aimed_at(ANYONE))
            }
        };
        next.filter(|_| state[target].stands())
    }

    pub(super) fn supplies(&self, id: FighterId) -> std::ops::Range<usize> {
        let profile = self.profile(id);
        profile.item_slot(0)..profile.spell_slot(profile.spells.len() as u8)
    }
}

impl Sandboxed for Pwc {
    type Condition = Condition;
    type Act = Act;

    const IDLE: Act = Act { deed: Deed::Wait, virtue: None, gap: 1, is_opposed: false };

    fn empty_state(&self) -> State {
        let members = self.roster.members();
        let absent = |side| Fighter { status: Status::Absent, side, own: FighterState::default() };
        let supplies = vec![0; self.supplies(FighterId::at(members.len() - 1)).end];
        let fighters = members.iter().map(|it| absent(it.side)).collect();
        let mut state = State::new(fighters, SharedState { supplies });
        let largest = members.iter().map(|it| it.size).max().unwrap_or(1);
        let pieces = members.iter().map(|it| Piece { size: it.size, most: 1 });
        state.board = self
            .has_map
            .then(|| Board::new(Terrain::open(2 * largest + 3 * ROOM, largest), pieces));
        state
    }

    #[inline]
    fn body(&self, state: &State, id: FighterId) -> Body {
        Body { id, life: state[id].hearts.into(), figures: 1 }
    }

    #[inline]
    fn condition(&self, state: &State, id: FighterId, facing: Option<FighterId>) -> Condition {
        let mut own = FighterState { hearts: 0, rested: false, ..state[id].own };
        own.chain = own.chain.and_then(|deed| match facing {
            Some(faced) => repeated_at(deed, [id, faced]),
            None => self.next_use(state, id, deed, deed.target()?),
        });
        if own.chain.is_none() {
            own.break_chain();
        }
        let stocks = state.shared.supplies[self.supplies(id)].iter();
        let supplies =
            stocks.rfold(0, |bits, &stock| bits << 2 | u64::from(stock.min(MAX_STOCK.into())));
        let is_crowded =
            !self.weapon(state, id).is_melee() && state[id].stands() && self.is_engaged(state, id);
        Condition { own, supplies, is_crowded }
    }

    #[inline]
    fn rounds_matter(&self, state: &State, id: FighterId) -> bool {
        state[id].surprised || self.terms.rules.refresh == Refresh::Round
    }

    fn fresh(&self, id: FighterId, mut each: impl FnMut(Body, Condition)) {
        let profile = self.profile(id);
        let lasting = (0..)
            .zip(&profile.items)
            .filter(|(_, it)| it.quantity > 0 && (it.reusable || it.effect == ItemEffect::None));
        let supplies = lasting.fold(0, |bits, (nth, _)| bits | 1 << (2 * nth));
        for in_hand in 0..if self.uses_gear(id) { profile.own_weapons } else { 1 } {
            let own = FighterState { in_hand, ..FighterState::default() };
            each(
                Body { id, life: profile.hearts.into(), figures: 1 },
                Condition { own, supplies, is_crowded: false },
            );
        }
    }

    fn attacks(&self, who: &StandIn<Condition>, mut each: impl FnMut(Act, Reach)) {
        let id = who.body.id;
        let gear = self.usables(id).enumerate().filter(|&(nth, (_, gear))| {
            let may_harm =
                matches!(gear.does, Use::Attack | Use::Apply) && gear.target().admits(false, true);
            may_harm && !gear.answers && who.condition.stock(nth) > 0 && self.uses_gear(id)
        });
        for deed in [Deed::Attack(ANYONE)].into_iter().chain(gear.map(|it| it.1.0)) {
            let range = self.base_range(id, who.condition.own.in_hand, deed);
            each(
                Act::new(self, who, deed, false),
                Reach { range, moves: deed.uses_weapon() && range == 1 },
            );
        }
    }

    fn spends(&self, who: &StandIn<Condition>, act: Act) -> bool {
        self.usable(who.body.id, act.deed).is_some_and(|it| it.is_spent)
    }

    fn stage(
        &self,
        state: &mut State,
        ids: [FighterId; 2],
        stand_ins: [&StandIn<Condition>; 2],
        act: Act,
    ) {
        let mut x = ROOM;
        for nth in 0..if ids[0] == ids[1] { 1 } else { 2 } {
            let (id, StandIn { body, side, condition, .. }) = (ids[nth], stand_ins[nth]);
            let chain = condition.own.chain.map(|deed| deed.aimed_at(ids[1 - nth]));
            state[id].own = FighterState { hearts: body.life as u16, chain, ..condition.own };
            state.set_side(id, *side);
            let stocks = state.shared.supplies[self.supplies(id)].iter_mut().enumerate();
            stocks.for_each(|(nth, stock)| *stock = condition.stock(nth).into());
            let gap = if act.gap < ROOM && nth == 0 {
                act.gap.min(self.range(state, id, act.deed).max(1))
            } else {
                act.gap
            };
            if let Some(board) = &mut state.board {
                board.insert(id, 0, Square::new(x, 0));
                x += board.piece(id).size - 1 + gap;
            }
            state.set_status(id, if body.life > 0 { Status::Standing } else { Status::Down });
        }
    }

    fn choices(
        &self,
        state: &State,
        [who, target]: [FighterId; 2],
        act: Act,
        mut each: impl FnMut(Choice<Self>),
    ) {
        let deed = act.deed.aimed_at(target);
        let first = || self.first_destination(state, Ask::turn(who), deed);
        let back = matches!(deed, Deed::Move).then_some(Square::new(ROOM - 1, 0));
        let square = back.or_else(|| deed.moves().then(first).flatten());
        match act.virtue {
            Some(virtue) => each(Choice { action: Action { deed, virtue }, square }),
            None => self.each_virtue(state, who, deed, |action| each(Choice { action, square })),
        }
    }

    /// Here an area is aimed at no square, so it catches its target alone, whoever that is.
    fn allows(&self, state: &State, who: FighterId, action: Action) -> bool {
        match self.usable(who, action.deed).is_some_and(|it| it.usage.area.is_some()) {
            true => self.check_allowed(state, Ask::turn(who), action.deed).is_ok(),
            false => self.legality(state, Ask::turn(who), action).is_ok(),
        }
    }

    fn answers(&self, state: &State, ask: Ask<Self>, act: Act, mut each: impl FnMut(Choice<Self>)) {
        self.each_deed(state, ask, |deed| {
            if act.is_opposed && self.check_deed(state, ask, deed).is_ok() {
                let square =
                    deed.moves().then(|| self.first_destination(state, ask, deed)).flatten();
                self.each_virtue(state, ask.who, deed, |action| each(Choice { action, square }));
            }
        });
    }

    #[inline]
    fn stride(&self, state: &State, id: FighterId, other: FighterId) -> u8 {
        let pins = |it: FighterId| it != other && state[it].side != state[id].side;
        let board = state.board.as_ref().filter(|_| id != other);
        let is_pinned = board.is_some_and(|it| it.anyone_within(it.footprint(id), 1, pins));
        if is_pinned { 0 } else { self.allowed_stride(state, id, Deed::Charge(other)) }
    }

    #[inline]
    fn is_mobile(&self, state: &State, id: FighterId) -> bool {
        self.speed(state, id) > 1
    }

    fn reserves(&self, who: &StandIn<Condition>) -> f32 {
        let worth = |gear: Usable| match (gear.does, gear.place) {
            (Use::Heal, Place::Item(_)) => f32::from(gear.hearts),
            // A spell works about half the time.
            (Use::Heal, _) => f32::from(gear.hearts) / 2.0,
            (Use::Stun, _) => 0.25,
            (Use::Apply, _) => 0.1,
            (Use::Attack | Use::Ready | Use::None, _) => 0.0,
        };
        let stocks = self.usables(who.body.id).enumerate();
        let hearts =
            stocks.map(|(nth, (_, gear))| worth(gear) * f32::from(who.condition.stock(nth)));
        if self.uses_gear(who.body.id) { hearts.sum() } else { 0.0 }
    }
}
