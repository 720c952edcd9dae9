//! What PWC tells a scenario of itself.

use fracas_engine::carry::set_count;
use fracas_engine::effects::Place;
use fracas_engine::scenario::Interaction;
use fracas_engine::{
    Ask, Choice, FighterId, Game, GearPiece, HasScenario, NoKeys, Outlook, PlaysScenarios,
};
use fracas_grid::{Square, SquareSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::action::{Action, Deed};
use super::gear::Use;
use super::sheet::{Item, Sheet, Weapon};
use super::virtue::Virtue;
use super::{Pwc, State};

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
    /// The virtue that an attempt rolls.
    pub(super) virtue: Virtue,
}

impl HasScenario for Sheet {
    type Loot = Loot;
    type Check = Check;
    type Hazard = NoKeys;

    const SEARCH_STAT: usize = Virtue::Wisdom as usize;

    fn stat_of(check: &Check) -> usize {
        check.virtue as usize
    }

    fn pieces(&self) -> Vec<GearPiece<'_>> {
        let items = (0..)
            .zip(&self.items)
            .map(|(nth, it)| GearPiece::item(&it.label, nth, it.quantity, it.is_plain()));
        items
            .chain((0..).zip(&self.weapons).map(|(nth, it)| GearPiece::weapon(&it.label, nth)))
            .collect()
    }

    fn set_quantity(&mut self, source: &Self, piece: &GearPiece, quantity: u16) {
        if let Place::Item(nth) = piece.place {
            set_count(&mut self.items, &source.items[usize::from(nth)], quantity.into());
        } else if let Place::Weapon { nth, .. } = piece.place {
            set_count(&mut self.weapons, &source.weapons[usize::from(nth)], quantity.into());
        }
    }

    fn make_room(&mut self, source: &Self, piece: &GearPiece) {
        if let Place::Item(nth) = piece.place {
            self.items.push(Item { quantity: 0, ..source.items[usize::from(nth)].clone() });
        } else if let Place::Weapon { nth, .. } = piece.place {
            let bare_hands = self.weapons.is_empty().then(Weapon::bare_hands);
            self.weapons
                .extend(bare_hands.into_iter().chain([source.weapons[usize::from(nth)].clone()]));
        }
    }
}

impl Deed {
    /// A challenge is attempted by improvising.
    pub(super) const fn of(interaction: Interaction) -> Self {
        if let Interaction::Attempt(nth) = interaction {
            Self::Improvise(Some(nth))
        } else {
            Self::Interact(interaction)
        }
    }
}

impl Pwc {
    fn choice(
        &self,
        state: &State,
        who: FighterId,
        deed: Deed,
        square: Option<Square>,
    ) -> Choice<Self> {
        Choice { action: self.at_best(state, who, deed), square }
    }
}

impl PlaysScenarios<Self> for Pwc {
    const CHALLENGE_RULE: &'static str = "pwc.challenge";

    fn interaction(action: Action) -> Option<Interaction> {
        if let Deed::Interact(interaction) = action.deed { Some(interaction) } else { None }
    }

    fn action_for(&self, state: &State, who: FighterId, interaction: Interaction) -> Action {
        self.at_best(state, who, Deed::of(interaction))
    }

    fn pace(&self, state: &State, who: FighterId) -> u8 {
        self.speed(state, who)
    }

    fn weapon_range(&self, state: &State, who: FighterId) -> u8 {
        self.range(state, who, Deed::Attack(who))
    }

    fn supply(&self, state: &State, who: FighterId, item: u8) -> Option<u16> {
        Some(state.shared.supplies[self.profile(who).item_slot(item)])
    }

    fn set_supply(&self, state: &mut State, who: FighterId, item: u8, quantity: u16) {
        state.shared.supplies[self.profile(who).item_slot(item)] = quantity;
    }

    fn rise(&self, state: &mut State, who: FighterId) {
        state[who].hearts = 1;
    }

    fn calm(&self, state: &mut State, who: FighterId) {
        state[who].break_chain();
    }

    fn move_to(
        &self,
        state: &State,
        who: FighterId,
        pick: &dyn Fn(u8) -> Option<Square>,
    ) -> Option<Choice<Self>> {
        [Deed::Sprint, Deed::Move].into_iter().find_map(|deed| {
            self.check_standing(state, Ask::turn(who), deed).ok()?;
            let to = pick(self.stride(state, who, deed))
                .filter(|&at| self.may_end(state, Ask::turn(who), deed, at))?;
            Some(self.choice(state, who, deed, Some(to)))
        })
    }

    fn stand_fast(&self, state: &State, who: FighterId) -> Choice<Self> {
        let in_range = self
            .enemies(state, who)
            .filter(|&id| self.check_standing(state, Ask::turn(who), Deed::Attack(id)).is_ok());
        self.choice(
            state,
            who,
            in_range.min_by_key(|&id| state[id].hearts).map_or(Deed::Wait, Deed::Attack),
            None,
        )
    }

    fn strays(&self, _: &State, _: FighterId, choice: Choice<Self>, from: &SquareSet) -> bool {
        let deed = choice.action.deed;
        matches!(deed, Deed::Pursue | Deed::CounterCharge | Deed::Flee)
            || (deed.moves() && choice.square.is_some_and(|at| !from.contains(at)))
    }

    fn recovery(&self, state: &State, who: FighterId) -> Option<Action> {
        let missing = |id| self.profile(id).hearts - state[id].hearts;
        let heals =
            self.usables(who).filter(|it| it.1.does == Use::Heal && it.1.usage.area.is_none());
        let heals = heals.flat_map(|(deed, gear)| {
            state
                .ids()
                .filter(move |&id| missing(id) >= gear.hearts.into())
                .map(move |id| deed.aimed_at(id))
        });
        let can_succeed =
            |virtue: Virtue| self.check_pool(state, who, virtue as usize, 0).mean() > 0.0;
        let legal = [Deed::Rest]
            .into_iter()
            .chain(heals)
            .filter(|&it| self.check_standing(state, Ask::turn(who), it).is_ok());
        legal
            .map(|deed| self.at_best(state, who, deed))
            .find(|it| it.virtue.is_some_and(can_succeed))
    }

    fn outlook(&self, state: &State, who: FighterId) -> Outlook {
        super::tactics::smart::outlook(self, state, who)
    }
}
