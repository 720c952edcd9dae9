//! What may be done, and why not.

use fracas_engine::{FighterId, Status};
use fracas_grid::{Formation, Order};

use super::action::Action;
use super::encounter::MOST_SERVANTS;
use super::mob::{AttackWith, hostile};
use super::power::{Power, PowerEffect};
use super::sheet::{Nature, Room};
use super::stat::Stat;
use super::{AcidAge, Fray};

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
    NothingToGive(FighterId),
    NoRoom,
    NoCorpses,
    NoRunaways(FighterId),
    Inspired(FighterId),
    Unhurt(FighterId),
}

type Legality = Result<(), Refusal>;

fn require(holds: bool, refusal: Refusal) -> Legality {
    if holds { Ok(()) } else { Err(refusal) }
}

/// Without a map, the edge is always near.
pub(super) fn at_edge(fray: &Fray, id: FighterId) -> bool {
    fray.board.as_ref().is_none_or(|board| board.figures(id).any(|it| board.terrain().at_edge(it)))
}

impl AcidAge {
    /// The actions worth listing, legal or not.
    pub(super) fn each_action(&self, fray: &Fray, who: FighterId, mut each: impl FnMut(Action)) {
        let enemies = self.enemies(fray, who);
        enemies.clone().map(Action::Attack).for_each(&mut each);
        if fray.board.is_some() {
            enemies.clone().map(Action::CloseIn).for_each(&mut each);
            if self.living(fray, who).any(|kind| !kind.weapon(fray[who].in_hand).is_melee()) {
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
            let targets = fray.ids().filter(|&id| self.may_aim(fray, who, power.effect, id));
            targets.for_each(|target| each(Action::Use(nth, power.effect, target)));
        }
        let allies = fray.standing().map(|(id, _)| id).filter(|&id| !hostile(fray, who, id));
        allies.map(Action::Defend).for_each(&mut each);
        let carried = self.living(fray, who).map(|kind| kind.weapons.len()).max().unwrap_or(0);
        (0..carried as u8)
            .filter(|&nth| nth != fray[who].in_hand)
            .map(Action::Draw)
            .for_each(&mut each);
        Stat::ALL
            .map(Action::Improvise)
            .into_iter()
            .chain([Action::Leave, Action::EndTurn])
            .for_each(each);
    }

    fn may_aim(&self, fray: &Fray, who: FighterId, effect: PowerEffect, at: FighterId) -> bool {
        let (stands, enemy) = (fray[at].stands(), hostile(fray, who, at));
        match effect {
            PowerEffect::SpreadTerror => false,
            PowerEffect::Raise => at == who,
            PowerEffect::Heal => !enemy && (stands || fray[at].status == Status::Down),
            PowerEffect::Rally | PowerEffect::Inspire => stands && !enemy && at != who,
            PowerEffect::Control => {
                stands && (enemy || fray[at].mind == super::state::Mind::Controlled(who))
            }
            PowerEffect::Attack
            | PowerEffect::Terrify
            | PowerEffect::Hazard
            | PowerEffect::Rout => stands && enemy,
        }
    }

    pub(super) fn legality(&self, fray: &Fray, who: FighterId, action: Action) -> Legality {
        let spent = fray.shared.spent;
        require(!(action.spends_action() && spent.acted), Refusal::Acted)?;
        require(!(action.spends_move() && spent.moved), Refusal::Moved)?;
        let enemy =
            |id| require(fray[id].stands() && hostile(fray, who, id), Refusal::NoTarget(id));
        let volley = |id| self.volley(fray, who, id, AttackWith::weapon(fray));
        match action {
            Action::Move | Action::Run => {
                let mover = self.mover(fray, who).ok_or(Refusal::NoMap)?;
                require(mover.can_move(self.stride(fray, who, action)), Refusal::NoSquare)
            }
            Action::Advance(id) | Action::RunAt(id) | Action::CloseIn(id) => {
                enemy(id)?;
                let board = fray.board.as_ref().ok_or(Refusal::NoMap)?;
                let speed = self.stride(fray, who, action);
                Formation::with(|formation| {
                    let squares = self.plan(fray, who, Order::Against(id), speed, formation);
                    let arrives = || {
                        self.volley_from(fray, who, id, AttackWith::ON_THE_MOVE, squares).figures
                            > 0
                    };
                    require(action != Action::CloseIn(id) || arrives(), Refusal::TooFar(id))?;
                    require(squares != board.squares(who), Refusal::NoNearer(id))
                })
            }
            Action::Attack(id) => {
                enemy(id)?;
                require(volley(id).figures > 0, Refusal::OutOfRange(id))
            }
            Action::ShootOnTheMove(id) => {
                self.legality(fray, who, Action::Attack(id))?;
                require(fray.board.is_some() && volley(id).aimed, Refusal::NoShotToSpoil)
            }
            Action::Use(nth, _, id) => self.check_power(fray, who, self.power(who, nth), id),
            Action::Defend(id) => {
                require(fray[id].stands() && !hostile(fray, who, id), Refusal::NoTarget(id))?;
                let beside =
                    id == who || fray.board.as_ref().is_none_or(|it| it.in_range(who, id, 1));
                require(beside, Refusal::OutOfRange(id))
            }
            Action::Draw(_) => require(!spent.swapped, Refusal::Swapped),
            Action::Leave => require(at_edge(fray, who), Refusal::NotAtEdge),
            Action::Improvise(_) | Action::EndTurn => Ok(()),
        }
    }

    fn check_power(&self, fray: &Fray, who: FighterId, power: &Power, at: FighterId) -> Legality {
        self.check_use(fray, who, power, at)?;
        let reaches =
            at == who || (power.range > 0 && self.volley(fray, who, at, power.into()).figures > 0);
        require(reaches, Refusal::OutOfRange(at))
    }

    /// All but the range.
    pub(super) fn check_use(
        &self,
        fray: &Fray,
        who: FighterId,
        power: &Power,
        at: FighterId,
    ) -> Legality {
        require(self.may_aim(fray, who, power.effect, at), Refusal::NoTarget(at))?;
        let price = self.price(fray, who, power, at);
        require(fray[who].willpower >= price, Refusal::Willpower(price))?;
        let (first, is_mob) = (self.first(fray, at), self.profile(at).is_mob);
        match power.effect {
            PowerEffect::Terrify => {
                require(first.nature != Nature::Shadow, Refusal::OfShadow(at))?;
                let powers = &self.profile(who).powers;
                let spreads = powers.iter().any(|it| it.effect == PowerEffect::SpreadTerror);
                require(!is_mob || spreads, Refusal::IsMob(at))?;
                require(!fray[at].shaken, Refusal::Shaken(at))
            }
            PowerEffect::Raise => {
                require(self.corpses(fray, who, power.range) > 0, Refusal::NoCorpses)?;
                let closed = |id: FighterId| {
                    fray[id].status == Status::Hidden || fray[id].figures >= MOST_SERVANTS
                };
                require(!self.rooms(Room::Servants(who.0)).any(closed), Refusal::NoRoom)
            }
            PowerEffect::Control => {
                let nature = power.against.unwrap_or(Nature::Beast);
                require(first.nature == nature, Refusal::WrongNature(at, nature))?;
                require(!is_mob || self.spare_stray(fray).is_some(), Refusal::NoRoom)?;
                let gift = self.gift(fray, who, at, power);
                require(
                    gift.is_none_or(|most| most > fray[at].willpower),
                    Refusal::NothingToGive(at),
                )
            }
            PowerEffect::Rally => {
                let fled = self.troops(fray, at).iter().any(|troop| troop.fled > 0);
                require(fled, Refusal::NoRunaways(at))
            }
            PowerEffect::Inspire => require(fray[at].inspired == 0, Refusal::Inspired(at)),
            PowerEffect::Rout => {
                require(is_mob, Refusal::NotMob(at))?;
                require(!first.fearless, Refusal::Fearless(at))
            }
            PowerEffect::Heal => require(self.missing_health(fray, at) > 0, Refusal::Unhurt(at)),
            PowerEffect::Attack | PowerEffect::Hazard | PowerEffect::SpreadTerror => Ok(()),
        }
    }
}
