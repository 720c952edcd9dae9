//! Standing orders: what is left to tactics, and whose dice are rolled by hand.

use std::collections::BTreeMap;

use fracas_engine::view::{FighterView, Prompt};
use fracas_engine::{FighterId, Side};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
}

impl Default for StandingOrders {
    fn default() -> Self {
        // So that a hero's attack does not wait for the GM.
        let foes = Orders { auto: Auto::Answers, by_hand: false };
        Self { heroes: Orders::default(), foes, fighters: BTreeMap::new() }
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

    /// For a new fight, which must not play itself out before anyone has seen it.
    pub fn carried_over(mut self) -> Self {
        self.fighters.clear();
        if self.heroes.auto == Auto::Everything {
            self.heroes.auto = Auto::Nothing;
        }
        self
    }
}
