//! What may be done, and why not.

use fracas_engine::effects::{Number, SourceId};
use fracas_engine::scenario::Hindrance;
use fracas_engine::{EffectRules, FighterId, ScenarioRules, Scene, Status};
use fracas_grid::{Formation, Order};

use super::action::Action;
use super::encounter::MAX_SERVANTS;
use super::mob::{AttackWith, hostile};
use super::power::{Power, PowerEffect};
use super::sheet::{Nature, ReservedFor};
use super::stat::Stat;
use super::{AcidAge, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Moved,
    Acted,
    Swapped,
    NoMap,
    NoSquare,
    NotAtEdge,
    NoTarget(FighterId),
    OutOfRange(FighterId),
    TooFar(FighterId),
    NoNearer(FighterId),
    NoShotToSpoil,
    Willpower(u8),
    WrongNature(FighterId, Nature),
    OfShadow(FighterId),
    IsMob(FighterId),
    NotMob(FighterId),
    Shaken(FighterId),
    Fearless(FighterId),
    Steady(FighterId),
    BestDefense(FighterId),
    NothingToGive(FighterId),
    NoRoom,
    NoCorpses,
    NoRunaways(FighterId),
    Inspired(FighterId),
    Unhurt(FighterId),
    /// Half of the move went on standing up.
    Rose,
    /// For the weapon in this place.
    NoAmmunition(FighterId, u8),
    NoneLeft,
    Broken,
    NotSingle(FighterId),
    TooLarge(FighterId),
    Grappled(FighterId),
    /// It is not in the position that the action is for.
    Needless,
    /// By the switch `without`.
    Removed,
    Forbidden(SourceId),
    Aloft(FighterId),
    Scenario(Hindrance),
}

pub(super) type Legality = Result<(), Refusal>;

pub(super) fn require(holds: bool, refusal: Refusal) -> Legality {
    if holds { Ok(()) } else { Err(refusal) }
}

/// Without a map, the edge is always near.
pub(super) fn at_edge(state: &State, id: FighterId) -> bool {
    state.board.as_ref().is_none_or(|board| board.figures(id).any(|it| board.terrain().at_edge(it)))
}

/// `exploring` has no use for some actions, and a weapon that is yet to be found is no option at all.
#[inline]
fn is_at_hand(state: &State, who: FighterId, action: Action) -> bool {
    !state.has_scenario() || {
        let is_unfound = matches!(action, Action::Draw(nth) if !state.has_weapon(who, nth));
        !(is_unfound || (state.is_exploring() && action.needs_a_fight()))
    }
}

impl AcidAge {
    /// The actions worth listing, legal or not.
    pub(super) fn each_action(&self, state: &State, who: FighterId, mut each: impl FnMut(Action)) {
        let mut each = |action| {
            if !self.is_removed(action) && is_at_hand(state, who, action) {
                each(action);
            }
        };
        let enemies = self.enemies(state, who);
        enemies.clone().map(Action::Attack).for_each(&mut each);
        if state.board.is_some() {
            enemies.clone().map(Action::CloseIn).for_each(&mut each);
            let shoots = |kind| !self.weapon(state, who, kind, state[who].in_hand).0.is_melee();
            if self.living(state, who).any(shoots) {
                enemies.clone().map(Action::ShootOnTheMove).for_each(&mut each);
            }
            [Action::Move, Action::Run].into_iter().for_each(&mut each);
            enemies
                .clone()
                .map(Action::Advance)
                .chain(enemies.map(Action::RunAt))
                .for_each(&mut each);
        }
        for (nth, power) in (0..).zip(&self.profile(who).powers) {
            let targets = state.ids().filter(|&id| self.may_aim(state, who, power, id));
            targets.for_each(|target| each(Action::Use(nth, power.effect, target)));
        }
        let allies = state.standing().map(|(id, _)| id).filter(|&id| !hostile(state, who, id));
        allies.map(Action::Defend).for_each(&mut each);
        let carried = self.living(state, who).map(|kind| kind.weapons.len()).max().unwrap_or(0);
        (0..carried as u8)
            .filter(|&nth| nth != state[who].in_hand)
            .map(Action::Draw)
            .for_each(&mut each);
        self.each_handling(state, who, &mut each);
        self.each_interaction(state, who, |it| each(Action::Interact(it)));
        Stat::ALL
            .map(Action::Improvise)
            .into_iter()
            .chain([Action::Leave, Action::EndTurn])
            .for_each(each);
    }

    /// Those with items, and those of a scuffle.
    fn each_handling(&self, state: &State, who: FighterId, mut each: impl FnMut(Action)) {
        let singles = self.enemies(state, who).filter(|&id| !self.profile(id).is_mob);
        let is_single = !self.profile(who).is_mob;
        for (nth, item) in self.carried(state, who) {
            let targets = state
                .ids()
                .filter(|&id| item.is_consumable() && self.may_aim_item(state, who, item, id));
            targets.for_each(|id| each(Action::Consume(nth, id)));
            singles
                .clone()
                .filter(|_| is_single && item.grapples())
                .for_each(|id| each(Action::Net(nth, id)));
        }
        if self.terms.rules.scuffles && is_single && state.board.is_some() {
            singles.map(Action::Shove).for_each(&mut each);
        }
        let postures = [Action::BreakFree, Action::StandUp, Action::DropProne, Action::Drop];
        postures.into_iter().filter(|&it| self.is_apt(state, who, it)).for_each(each);
    }

    /// Whether a fighter is as it has to be, for an action that changes only how it is.
    fn is_apt(&self, state: &State, who: FighterId, action: Action) -> bool {
        let (scuffles, in_hand) = (self.terms.rules.scuffles, state[who].in_hand);
        let may_drop = || {
            let has_reason = scuffles || self.next_shot(state, who, in_hand).is_some();
            let weapon = self.wielded(state, who);
            // Claws and the like cannot be put down.
            let is_loose = weapon.thing.wears && *weapon != self.bare_hands;
            has_reason && !self.profile(who).is_mob && (is_loose || weapon.ammunition.is_some())
        };
        (action == Action::BreakFree && self.is_grappled(state, who))
            || (action == Action::StandUp && self.is_prone(state, who))
            || (action == Action::DropProne
                && scuffles
                && !self.is_prone(state, who)
                && self.immunity(state, who, self.prone()).is_none())
            || (action == Action::Drop && may_drop())
    }

    #[inline]
    pub(super) fn may_aim(
        &self,
        state: &State,
        who: FighterId,
        power: &Power,
        at: FighterId,
    ) -> bool {
        let (stands, enemy) = (state[at].stands(), hostile(state, who, at));
        match power.effect {
            PowerEffect::SpreadTerror | PowerEffect::None => false,
            // On a map, an area is aimed by its square.
            _ if power.usage.area.is_some() && state.board.is_some() => at == who,
            _ if power.usage.area.is_some() => stands && power.target().admits(at == who, enemy),
            PowerEffect::Apply => stands && power.target().admits(at == who, enemy),
            PowerEffect::Raise => at == who,
            PowerEffect::Heal => !enemy && (stands || state[at].status == Status::Down),
            PowerEffect::Rally | PowerEffect::Inspire => stands && !enemy && at != who,
            PowerEffect::Control => {
                stands && (enemy || state[at].mind == super::state::Mind::Controlled(who))
            }
            PowerEffect::Attack
            | PowerEffect::Terrify
            | PowerEffect::Hazard
            | PowerEffect::Rout => stands && enemy,
        }
    }

    #[inline]
    fn is_removed(&self, action: Action) -> bool {
        self.terms.rules.without.iter().any(|id| action.goes_by(id))
    }

    /// `without` and `grant`
    #[inline]
    pub(super) fn check_allowed(&self, state: &State, who: FighterId, action: Action) -> Legality {
        require(!self.is_removed(action), Refusal::Removed)?;
        require(is_at_hand(state, who, action), Refusal::Scenario(Hindrance::OutOfReach))?;
        let meant = |id: &str| {
            action.goes_by(id)
                || (id == "move" && (action.goes_by("run") || action == Action::Leave))
        };
        self.forbidder(state, who, meant).map_or(Ok(()), |source| Err(Refusal::Forbidden(source)))
    }

    /// Whether tactics have to allow for anything but the game's own rules.
    #[inline(always)]
    pub(super) fn has_restrictions(&self, state: &State) -> bool {
        self.handles_things || self.is_restricted(state) || !self.terms.rules.without.is_empty()
    }

    /// Why no figure has a target in range.
    fn unreached(&self, state: &State, ids: [FighterId; 2], with: AttackWith) -> Refusal {
        let is_aloft = self.is_aloft(state, ids, self.means(state, ids[0], with).range);
        if is_aloft { Refusal::Aloft(ids[1]) } else { Refusal::OutOfRange(ids[1]) }
    }

    pub(super) fn legality(&self, state: &State, who: FighterId, action: Action) -> Legality {
        self.check_allowed(state, who, action)?;
        let spent = state.shared.spent;
        require(!(action.spends_action() && spent.acted), Refusal::Acted)?;
        require(!(action.spends_move() && spent.moved), Refusal::Moved)?;
        let enemy =
            |id| require(state[id].stands() && hostile(state, who, id), Refusal::NoTarget(id));
        let volley = |id| self.volley(state, who, id, AttackWith::weapon(state));
        match action {
            Action::Move | Action::Run => {
                let mover = self.mover(state, who).ok_or(Refusal::NoMap)?;
                require(mover.can_move(self.stride(state, who, action)), Refusal::NoSquare)
            }
            Action::Advance(id) | Action::RunAt(id) | Action::CloseIn(id) => {
                enemy(id)?;
                if action == Action::CloseIn(id) {
                    self.check_shot(state, who)?;
                }
                self.check_order(state, who, action, id).map(drop)
            }
            Action::Attack(id) => {
                enemy(id)?;
                self.check_shot(state, who)?;
                (volley(id).figures > 0)
                    .then_some(())
                    .ok_or_else(|| self.unreached(state, [who, id], AttackWith::weapon(state)))
            }
            Action::ShootOnTheMove(id) => {
                self.legality(state, who, Action::Attack(id))?;
                require(state.board.is_some() && volley(id).aimed, Refusal::NoShotToSpoil)
            }
            Action::Use(nth, _, id) => self.check_power(state, who, self.power(who, nth), id),
            Action::Defend(id) => {
                require(state[id].stands() && !hostile(state, who, id), Refusal::NoTarget(id))?;
                let beside =
                    id == who || state.board.as_ref().is_none_or(|it| it.in_range(who, id, 1));
                require(beside, Refusal::OutOfRange(id))?;
                require(self.gains_by_defence(state, id), Refusal::BestDefense(id))
            }
            Action::Draw(_) => require(!spent.swapped, Refusal::Swapped),
            Action::Consume(nth, id) => self.check_consuming(state, who, nth, id),
            Action::Shove(id) => enemy(id).and_then(|()| self.check_shove(state, who, id)),
            Action::Net(nth, id) => {
                enemy(id).and_then(|()| self.check_netting(state, who, nth, id))
            }
            Action::Drop | Action::BreakFree | Action::DropProne => {
                require(self.is_apt(state, who, action), Refusal::Needless)
            }
            Action::StandUp => {
                require(self.is_apt(state, who, action), Refusal::Needless)?;
                require(!spent.moved, Refusal::Moved)?;
                require(!spent.rose, Refusal::Rose)
            }
            Action::Leave => require(at_edge(state, who), Refusal::NotAtEdge),
            Action::Interact(it) => {
                require(!(action.spends_move() && spent.rose), Refusal::Rose)?;
                self.check_interaction(state, who, it).map_err(Refusal::Scenario)
            }
            Action::Improvise(_) | Action::EndTurn => Ok(()),
        }
    }

    /// An order against a target. For one that ends in an attack, this gives the figures in range.
    pub(super) fn check_order(
        &self,
        state: &State,
        who: FighterId,
        action: Action,
        target: FighterId,
    ) -> Result<u32, Refusal> {
        let board = state.board.as_ref().ok_or(Refusal::NoMap)?;
        let (order, speed) = (Order::Against(target), self.stride(state, who, action));
        Formation::with(|formation| {
            let (squares, mut figures) = (self.plan(state, who, order, speed, formation), 0);
            if action == Action::CloseIn(target) {
                figures =
                    self.volley_from(state, who, target, AttackWith::ON_THE_MOVE, squares).figures;
                require(figures > 0, Refusal::TooFar(target))?;
            }
            require(squares != board.squares(who), Refusal::NoNearer(target)).map(|()| figures)
        })
    }

    /// Whether a defence could lower the Defense of any of its figures, as it can of any who may yet be
    /// reckless.
    fn gains_by_defence(&self, state: &State, id: FighterId) -> bool {
        let more = self.modifier(state, id, Number::Defense, Scene::default());
        self.profile(id).powers.iter().any(|it| it.reckless)
            || self
                .living(state, id)
                .any(|it| self.defense_of(it, more, true) < self.defense_of(it, more, false))
    }

    fn check_power(&self, state: &State, who: FighterId, power: &Power, at: FighterId) -> Legality {
        self.check_use(state, who, power, at)?;
        let reaches =
            at == who || (power.range > 0 && self.volley(state, who, at, power.into()).figures > 0);
        reaches.then_some(()).ok_or_else(|| self.unreached(state, [who, at], power.into()))
    }

    /// All but the range.
    pub(super) fn check_use(
        &self,
        state: &State,
        who: FighterId,
        power: &Power,
        at: FighterId,
    ) -> Legality {
        require(self.may_aim(state, who, power, at), Refusal::NoTarget(at))?;
        let price = self.price(state, who, power, at);
        require(state[who].willpower >= price, Refusal::Willpower(price))?;
        if power.usage.area.is_some() { Ok(()) } else { self.check_target(state, who, power, at) }
    }

    /// Whether healing would do a fighter any good.
    pub(super) fn check_healing(&self, state: &State, id: FighterId) -> Legality {
        require(self.missing_health(state, id) > 0, Refusal::Unhurt(id))?;
        self.bar_to_healing(state, id).map_or(Ok(()), |source| Err(Refusal::Forbidden(source)))
    }

    /// Whether a power's effect can do anything to a fighter.
    pub(super) fn check_target(
        &self,
        state: &State,
        who: FighterId,
        power: &Power,
        at: FighterId,
    ) -> Legality {
        let (first, is_mob) = (self.first(state, at), self.profile(at).is_mob);
        match power.effect {
            PowerEffect::Terrify => {
                require(first.nature != Nature::Shadow, Refusal::OfShadow(at))?;
                let powers = &self.profile(who).powers;
                let spreads = powers.iter().any(|it| it.effect == PowerEffect::SpreadTerror);
                require(!is_mob || spreads, Refusal::IsMob(at))?;
                require(!state[at].shaken, Refusal::Shaken(at))
            }
            PowerEffect::Raise => {
                require(
                    self.corpses(state, who, self.changed_range(state, who, power.means())) > 0,
                    Refusal::NoCorpses,
                )?;
                let closed = |id: FighterId| {
                    state[id].status == Status::Hidden || state[id].figures >= MAX_SERVANTS
                };
                require(!self.reserved(ReservedFor::Servants(who.0)).any(closed), Refusal::NoRoom)
            }
            PowerEffect::Control => {
                let nature = power.against.unwrap_or(Nature::Beast);
                require(first.nature == nature, Refusal::WrongNature(at, nature))?;
                require(self.morale(state, at) > 0, Refusal::Steady(at))?;
                require(!is_mob || self.spare_stray(state).is_some(), Refusal::NoRoom)?;
                let gift = self.gift(state, who, at, power);
                require(
                    gift.is_none_or(|most| most > state[at].willpower),
                    Refusal::NothingToGive(at),
                )
            }
            PowerEffect::Rally => {
                let fled = self.troops(state, at).iter().any(|troop| troop.fled > 0);
                require(fled, Refusal::NoRunaways(at))
            }
            PowerEffect::Inspire => {
                require(self.severity(state, at, self.inspired()) == 0, Refusal::Inspired(at))
            }
            PowerEffect::Rout => {
                require(is_mob, Refusal::NotMob(at))?;
                require(!first.fearless, Refusal::Fearless(at))?;
                require(self.nerve(state, at) > 0, Refusal::Steady(at))
            }
            PowerEffect::Heal => self.check_healing(state, at),
            PowerEffect::Attack
            | PowerEffect::Hazard
            | PowerEffect::SpreadTerror
            | PowerEffect::Apply
            | PowerEffect::None => Ok(()),
        }
    }
}
