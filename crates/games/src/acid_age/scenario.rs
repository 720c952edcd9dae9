//! What Acid Age tells a scenario of itself.

use fracas_engine::carry::set_count;
use fracas_engine::effects::Place;
use fracas_engine::scenario::Interaction;
use fracas_engine::{
    Choice, Driver, FighterId, Game, GearPiece, HasScenario, Outlook, PlaysScenarios, Scene,
    SetupOf, StepResult, one,
};
use fracas_grid::{Footprint, Formation, Order, Square, SquareSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::action::Action;
use super::attack::Spread;
use super::event::Event;
use super::kit::Piece;
use super::power::PowerEffect;
use super::sheet::{Item, Sheet, Weapon};
use super::stat::{Stat, reaction_damage};
use super::tactics::basic::{get_going, rearm};
use super::turn::Step;
use super::{AcidAge, State};

#[derive(Default, Serialize, JsonSchema)]
#[serde(default)]
pub struct Loot {
    /// Items in it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 16))]
    items: Vec<Item>,
    /// Weapons in it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 16))]
    weapons: Vec<Weapon>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Check {
    /// The stat that an attempt rolls.
    stat: Stat,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Hazard {
    /// A reaction check that it forces.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reaction: Option<Reaction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub(super) struct Reaction {
    /// The stat that is rolled.
    stat: Stat,
    /// The successes that each figure needs.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 10))]
    difficulty: u8,
    /// The damage for each success short.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 100))]
    increment: u8,
}

/// For each trap, its reaction check and the squares that it covers.
pub(super) fn reactions(setup: &SetupOf<AcidAge>) -> Vec<Option<(Reaction, Footprint)>> {
    let traps = setup.scenario.traps.iter();
    traps
        .map(|it| Some((it.hazard.reaction?, Footprint { at: it.at, size: it.size.unwrap_or(1) })))
        .collect()
}

impl HasScenario for Sheet {
    type Loot = Loot;
    type Check = Check;
    type Hazard = Hazard;

    const SEARCH_STAT: usize = Stat::Primal as usize;

    const MAX_ITEMS: usize = 32;

    fn stat_of(check: &Check) -> usize {
        check.stat as usize
    }

    /// One weapon does not arm a mob, so a mob's are left out.
    fn pieces(&self) -> Vec<GearPiece<'_>> {
        let is_shot = |item| self.block.weapons.iter().flatten().any(|it| it.shoots(item));
        let items = (0..).zip(&self.items).map(|(nth, it)| GearPiece {
            is_supply: it.sort.is_some()
                || !it.thing.suits.is_empty()
                || it.is_for_fights()
                || is_shot(it),
            ..GearPiece::item(&it.label, nth, it.quantity, true)
        });
        let weapons = (0..).zip(self.block.weapons.iter().flatten()).filter(|_| self.mob.is_none());
        items.chain(weapons.map(|(nth, it)| GearPiece::weapon(&it.label, nth))).collect()
    }

    fn set_quantity(&mut self, source: &Self, piece: &GearPiece, quantity: u16) {
        match source.weapon_at(piece.place) {
            Some(weapon) if self.mob.is_none() => {
                set_count(self.block.weapons.get_or_insert_default(), weapon, quantity.into())
            }
            _ => set_count(&mut self.items, &source.as_item(piece), quantity.into()),
        }
    }

    fn has_use_for(&self, source: &Self, piece: &GearPiece) -> bool {
        source.item_at(piece.place).is_some_and(|item| {
            let mut weapons = self.block.weapons.iter().flatten();
            item.is_for_fights() || (self.switches.ammunition && weapons.any(|it| it.shoots(item)))
        })
    }

    fn make_room(&mut self, source: &Self, piece: &GearPiece) {
        match source.weapon_at(piece.place) {
            Some(_) if self.mob.is_some() => {}
            Some(weapon) => {
                let weapons = self.block.weapons.get_or_insert_default();
                let bare_hands = weapons.is_empty().then(Weapon::bare_hands);
                weapons.extend(bare_hands.into_iter().chain([weapon.clone()]));
            }
            None => self.items.push(Item { quantity: 0, ..source.as_item(piece) }),
        }
    }
}

impl Sheet {
    fn item_at(&self, place: Place) -> Option<&Item> {
        let Place::Item(nth) = place else { return None };
        self.items.get(usize::from(nth))
    }

    /// A mob carries a weapon as a plain thing.
    fn as_item(&self, piece: &GearPiece) -> Item {
        self.item_at(piece.place).cloned().unwrap_or_else(|| Item::plain(piece.label.clone(), 1))
    }

    fn weapon_at(&self, place: Place) -> Option<&Weapon> {
        let Place::Weapon { nth, .. } = place else { return None };
        self.block.weapons.as_ref()?.get(usize::from(nth))
    }
}

impl PlaysScenarios<Self> for AcidAge {
    fn interaction(action: Action) -> Option<Interaction> {
        if let Action::Interact(interaction) = action { Some(interaction) } else { None }
    }

    fn action_for(&self, _: &State, _: FighterId, interaction: Interaction) -> Action {
        Action::Interact(interaction)
    }

    fn pace(&self, state: &State, who: FighterId) -> u8 {
        self.speed(state, who)
    }

    fn weapon_range(&self, state: &State, who: FighterId) -> u8 {
        self.ranges(state, who).max().unwrap_or(1)
    }

    fn supply(&self, state: &State, who: FighterId, item: u8) -> Option<u16> {
        self.kit(who)
            .filter(|kit| kit.counts(item))
            .map(|_| self.stock(state, who, Piece::Item(item)).quantity)
    }

    fn set_supply(&self, state: &mut State, who: FighterId, item: u8, quantity: u16) {
        self.change_stock(state, who, Piece::Item(item), |it| it.quantity = quantity);
    }

    /// `acid.wear`: it is as worn in its new hands.
    fn hand_over(&self, state: &mut State, from: (FighterId, Place), to: (FighterId, Place)) {
        let piece = |(id, place)| match place {
            Place::Weapon { nth, .. } => self.weapon_piece(id, nth),
            Place::Item(nth) => self.kit(id).map(|_| Piece::Item(nth)),
            Place::Own | Place::Power(_) | Place::Kind(_) => None,
        };
        if let (Some(given), Some(taken)) = (piece(from), piece(to)) {
            let worn = self.bonus_at(to.0, taken, self.stock(state, from.0, given).worn).worn;
            self.change_stock(state, to.0, taken, |it| it.worn = worn);
        }
    }

    /// `acid.reaction-check`, for the figures that are on it.
    fn spring<D: Driver<Self>>(
        &self,
        state: &mut State,
        driver: &mut D,
        who: FighterId,
        trap: u8,
    ) -> StepResult<Self, D> {
        let Some((Reaction { stat, difficulty, increment }, covers)) =
            self.reactions[usize::from(trap)]
        else {
            return Ok(());
        };
        let spread = Spread::On(covers.at, covers.size);
        let (figures, dots) = self.caught(state, who, who, (stat, spread));
        let needed = figures * u32::from(difficulty);
        let why = Event::Reacts { who, stat, figures, needed };
        let successes =
            Step { game: self, state, driver }.check(who, (stat, dots), Scene::default(), why)?;
        if let damage @ 1.. = reaction_damage(figures, successes, difficulty, increment) as u32 {
            driver.note(Event::FallsShort { who, short: needed - successes, damage });
            Step { game: self, state, driver }.harm(who, who, damage, spread);
        }
        Ok(())
    }

    fn may_rise(&self, state: &State, who: FighterId) -> bool {
        self.bar_to_healing(state, who).is_none()
    }

    fn rise(&self, state: &mut State, who: FighterId) {
        let (front, health) = (self.front(state, who), self.first(state, who).health);
        let troop = &mut state.shared.troops[front];
        (troop.alive, troop.wounds) = (1, health - 1);
        state[who].figures = 1;
    }

    fn rejoin(&self, state: &mut State, who: FighterId) {
        let troop = &mut state.shared.troops[self.profile(who).troops.start];
        (troop.alive, troop.fled) = (1, 0);
        state[who].figures = 1;
    }

    fn calm(&self, state: &mut State, who: FighterId) {
        let own = &mut state[who].own;
        (own.terror, own.terror_of, own.shaken, own.guarding) = Default::default();
        state.shared.grips.get_mut(who.index()).into_iter().for_each(|it| *it = None);
        state.shared.is_ambush = false;
        self.recover_shots(state, who);
    }

    fn move_to(
        &self,
        state: &State,
        who: FighterId,
        pick: &dyn Fn(u8) -> Option<Square>,
    ) -> Option<Choice<Self>> {
        if let Some(action) =
            get_going(self, state, who).filter(|_| self.attack_from_here(state, who).is_none())
        {
            return Some(Choice { action, square: None });
        }
        let action = [Action::Move, Action::Run]
            .into_iter()
            .find(|&it| self.legality(state, who, it).is_ok())?;
        // It runs only when it has nobody to attack.
        let is_idle = action == Action::Move || self.attack_from_here(state, who).is_none();
        let square = is_idle.then(|| pick(self.stride(state, who, action)))??;
        Some(Choice { action, square: Some(square) })
    }

    fn stand_fast(&self, state: &State, who: FighterId) -> Choice<Self> {
        let others = [Action::BreakFree, Action::Defend(who)];
        let otherwise = || others.into_iter().find(|&it| self.legality(state, who, it).is_ok());
        let action = rearm(self, state, who)
            .or_else(|| self.attack_from_here(state, who))
            .or_else(otherwise);
        Choice { action: action.unwrap_or(Action::EndTurn), square: None }
    }

    fn strays(
        &self,
        state: &State,
        who: FighterId,
        Choice { action, square }: Choice<Self>,
        from: &SquareSet,
    ) -> bool {
        let order = if let Action::Advance(id) | Action::CloseIn(id) | Action::RunAt(id) = action {
            Some(Order::Against(id))
        } else {
            square.filter(|_| matches!(action, Action::Move | Action::Run)).map(Order::To)
        };
        let (Some(order), Some(board)) = (order, &state.board) else {
            return action == Action::Leave;
        };
        let outside = |squares: &[Square]| squares.iter().filter(|&&at| !from.contains(at)).count();
        let speed = self.stride(state, who, action);
        Formation::with(|it| {
            outside(self.plan(state, who, order, speed, it)) > outside(board.squares(who))
        })
    }

    fn recovery(&self, state: &State, who: FighterId) -> Option<Action> {
        let heals = (0..).zip(&self.profile(who).powers).filter(|(_, it)| {
            it.effect == PowerEffect::Heal
                && it.usage.area.is_none()
                && self.first(state, who).dots[it.stat as usize] > 0
        });
        let mut uses =
            heals.flat_map(|(nth, it)| state.ids().map(move |id| Action::Use(nth, it.effect, id)));
        let is_legal = |&action: &Action| self.legality(state, who, action).is_ok();
        let healing = self.carried(state, who).filter_map(|(nth, it)| Some((nth, it.healing()?)));
        let mut remedies = healing.flat_map(|(nth, health)| {
            let hurt = state.ids().filter(move |&id| self.missing_health(state, id) >= health);
            hurt.map(move |id| Action::Consume(nth, id))
        });
        get_going(self, state, who)
            .or_else(|| uses.find(is_legal))
            .or_else(|| remedies.find(is_legal))
    }

    fn outlook(&self, state: &State, who: FighterId) -> Outlook {
        super::tactics::smart::outlook(self, state, who)
    }
}

impl AcidAge {
    /// On the weakest enemy that it can reach.
    fn attack_from_here(&self, state: &State, who: FighterId) -> Option<Action> {
        let in_range = self
            .enemies(state, who)
            .filter(|&id| self.legality(state, who, Action::Attack(id)).is_ok());
        in_range.min_by_key(|&id| self.life(state, id)).map(Action::Attack)
    }
}
