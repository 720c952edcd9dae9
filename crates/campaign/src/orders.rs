//! Standing orders: what is left to tactics, and whose dice are rolled by hand.

use std::collections::BTreeMap;

use fracas_engine::view::{FighterView, Prompt};
use fracas_engine::{FighterId, Side};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ids::DocumentId;

/// What a fighter's tactics do without anyone being asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Auto {
    #[default]
    Nothing,
    /// Counter-actions, and anything else in the middle of an action.
    Answers,
    Everything,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Orders {
    pub auto: Auto,
    pub by_hand: bool,
}

impl Orders {
    /// Whether they leave this prompt to tactics, or to the computer's dice.
    pub fn cover(self, prompt: &Prompt) -> bool {
        if matches!(prompt, Prompt::Roll { .. }) {
            return !self.by_hand;
        }
        match self.auto {
            Auto::Nothing => false,
            Auto::Answers => matches!(prompt, Prompt::Answer { .. }),
            Auto::Everything => matches!(prompt, Prompt::Turn { .. } | Prompt::Answer { .. }),
        }
    }
}

/// Orders that are not stated stay as they were.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Amendment {
    pub auto: Option<Auto>,
    pub by_hand: Option<bool>,
}

impl Amendment {
    fn over(self, orders: Orders) -> Orders {
        let auto = self.auto.unwrap_or(orders.auto);
        Orders { auto, by_hand: self.by_hand.unwrap_or(orders.by_hand) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct StandingOrders {
    pub heroes: Orders,
    pub foes: Orders,
    /// Where a fighter's differ from its side's.
    fighters: BTreeMap<u16, Amendment>,
    /// Those that each of the party had of their own in their last fight before this.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    members: BTreeMap<DocumentId, Amendment>,
}

impl Default for StandingOrders {
    fn default() -> Self {
        // So that a hero's attack does not wait for the GM.
        let foes = Orders { auto: Auto::Answers, by_hand: false };
        Self {
            heroes: Orders::default(),
            foes,
            fighters: BTreeMap::new(),
            members: BTreeMap::new(),
        }
    }
}

impl StandingOrders {
    pub fn of(&self, fighter: &FighterView) -> Orders {
        let usual = if fighter.side == Side::Heroes { self.heroes } else { self.foes };
        // Until it is tamed, a stray is played as its mob was.
        let mob = fighter.card.strayed_from.filter(|_| fighter.card.commander.is_none());
        let amendments =
            mob.into_iter().chain([fighter.id]).filter_map(|it| self.fighters.get(&it.0));
        amendments.fold(usual, |orders, amendment| amendment.over(orders))
    }

    pub fn amend_side(&mut self, side: Side, amendment: Amendment) {
        let orders = if side == Side::Heroes { &mut self.heroes } else { &mut self.foes };
        *orders = amendment.over(*orders);
    }

    pub fn amend(&mut self, fighter: FighterId, Amendment { auto, by_hand }: Amendment) {
        let own = self.fighters.entry(fighter.0).or_default();
        *own = Amendment { auto: auto.or(own.auto), by_hand: by_hand.or(own.by_hand) };
    }

    pub(crate) fn any_by_hand(&self) -> bool {
        let own = self.fighters.values().any(|own| own.by_hand == Some(true));
        own || self.heroes.by_hand || self.foes.by_hand
    }

    /// Gives a fighter the orders of the member that it is, unless it has its own.
    pub(crate) fn resume(&mut self, fighter: FighterId, member: DocumentId) {
        if let Some(&earlier) = self.members.get(&member) {
            self.fighters.entry(fighter.0).or_insert(earlier);
        }
    }

    pub(crate) fn renumber_members(&mut self, mut new: impl FnMut(DocumentId) -> DocumentId) {
        let Self { heroes: _, foes: _, fighters: _, members } = self;
        *members = members.iter().map(|(&member, &orders)| (new(member), orders)).collect();
    }

    /// For a new fight, which must not play itself out before anyone has seen it.
    pub(crate) fn carried_over(
        mut self,
        members: impl Iterator<Item = (FighterId, DocumentId)>,
    ) -> Self {
        for (fighter, member) in members {
            if let Some(&own) = self.fighters.get(&fighter.0) {
                let auto = own.auto.filter(|&auto| auto == Auto::Answers);
                self.members.insert(member, Amendment { auto, ..own });
            }
        }
        self.fighters.clear();
        if self.heroes.auto == Auto::Everything {
            self.heroes.auto = Auto::Nothing;
        }
        self
    }
}
