//! What Acid Age tells a scenario of itself.

use fracas_engine::carry::set_count;
use fracas_engine::effects::{Number, Place};
use fracas_engine::scenario::Interaction;
use fracas_engine::{
    Choice, Driver, EffectRules, FighterId, Game, GearPiece, HasScenario, Outlook, PlaysScenarios,
    Roll, Scene, SetupOf, StepResult, one,
};
use fracas_grid::{Footprint, Formation, Order, Square, SquareSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::action::Action;
use super::attack::Spread;
use super::event::Event;
use super::power::PowerEffect;
use super::sheet::{Item, Sheet, Weapon};
use super::stat::{Stat, reaction_damage};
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

    fn stat_of(check: &Check) -> usize {
        check.stat as usize
    }

    /// One weapon does not arm a mob, so a mob's are left out.
    fn pieces(&self) -> Vec<GearPiece<'_>> {
        let items = (0..)
            .zip(&self.items)
            .map(|(nth, it)| GearPiece::item(&it.label, nth, it.quantity, true));
        let weapons = (0..).zip(self.block.weapons.iter().flatten()).filter(|_| self.mob.is_none());
        items.chain(weapons.map(|(nth, it)| GearPiece::weapon(&it.label, nth))).collect()
    }

    fn set_quantity(&mut self, source: &Self, piece: &GearPiece, quantity: u16) {
        match source.weapon_at(piece.place) {
            Some(weapon) if self.mob.is_none() => {
                set_count(self.block.weapons.get_or_insert_default(), weapon, quantity.into())
            }
            // A mob carries a weapon as a plain thing.
            _ => set_count(
                &mut self.items,
                &Item::plain(piece.label.clone(), quantity),
                quantity.into(),
            ),
        }
    }

    fn make_room(&mut self, source: &Self, piece: &GearPiece) {
        match source.weapon_at(piece.place) {
            Some(_) if self.mob.is_some() => {}
            Some(weapon) => {
                let weapons = self.block.weapons.get_or_insert_default();
                let bare_hands = weapons.is_empty().then(Weapon::bare_hands);
                weapons.extend(bare_hands.into_iter().chain([weapon.clone()]));
            }
            None => self.items.push(Item::plain(piece.label.clone(), 0)),
        }
    }
}

impl Sheet {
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
        let more = self.noted_modifier((state, driver), who, Number::CheckDice, Scene::default());
        let why = Event::Reacts { who, stat, figures, needed };
        let successes = driver.roll(Roll { who, pool: self.core().check(dots, more), why })?;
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
    }

    fn move_to(
        &self,
        state: &State,
        who: FighterId,
        pick: &dyn Fn(u8) -> Option<Square>,
    ) -> Option<Choice<Self>> {
        let action = [Action::Move, Action::Run]
            .into_iter()
            .find(|&it| self.legality(state, who, it).is_ok())?;
        // It runs only when it has nobody to attack.
        let is_idle = action == Action::Move || self.attack_from_here(state, who).is_none();
        let square = is_idle.then(|| pick(self.stride(state, who, action)))??;
        Some(Choice { action, square: Some(square) })
    }

    fn stand_fast(&self, state: &State, who: FighterId) -> Choice<Self> {
        let defence =
            || Some(Action::Defend(who)).filter(|&it| self.legality(state, who, it).is_ok());
        Choice {
            action: self.attack_from_here(state, who).or_else(defence).unwrap_or(Action::EndTurn),
            square: None,
        }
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
        uses.find(|&it| {
            self.core().pool(1, 0).mean() > 0.0 && self.legality(state, who, it).is_ok()
        })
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
