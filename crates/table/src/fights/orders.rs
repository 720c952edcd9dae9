//! Standing orders: what is left to tactics, and whose dice are rolled by hand.

use std::collections::BTreeMap;

use fracas_rules::fight::{FighterView, Prompt};
use fracas_rules::{FighterId, Side};
use serde::{Deserialize, Serialize};

/// What a fighter's tactics do without anyone being asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(super) enum Auto {
    #[default]
    Nothing,
    /// Counter-actions, and anything else in the middle of an action.
    Answers,
    Everything,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(super) struct Orders {
    pub(super) auto: Auto,
    pub(super) by_hand: bool,
}

impl Orders {
    pub(super) fn cover(self, prompt: &Prompt) -> bool {
        match prompt {
            Prompt::Turn { .. } => self.auto == Auto::Everything,
            Prompt::Answer { .. } => self.auto != Auto::Nothing,
            Prompt::Roll { .. } => !self.by_hand,
            _ => false,
        }
    }
}

/// Orders that are not stated stay as they were.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Amendment {
    pub(super) auto: Option<Auto>,
    pub(super) by_hand: Option<bool>,
}

impl Amendment {
    fn over(self, orders: Orders) -> Orders {
        let auto = self.auto.unwrap_or(orders.auto);
        Orders { auto, by_hand: self.by_hand.unwrap_or(orders.by_hand) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct StandingOrders {
    pub(super) heroes: Orders,
    pub(super) foes: Orders,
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
    pub(super) fn of(&self, fighter: &FighterView) -> Orders {
        let usual = if fighter.side == Side::Heroes { self.heroes } else { self.foes };
        self.fighters.get(&fighter.id.0).map_or(usual, |own| own.over(usual))
    }

    pub(super) fn any_by_hand(&self) -> bool {
        self.heroes.by_hand || self.foes.by_hand
    }

    pub(super) fn amend_side(&mut self, side: Side, amendment: Amendment) {
        let orders = if side == Side::Heroes { &mut self.heroes } else { &mut self.foes };
        *orders = amendment.over(*orders);
    }

    pub(super) fn amend(&mut self, fighter: FighterId, Amendment { auto, by_hand }: Amendment) {
        let own = self.fighters.entry(fighter.0).or_default();
        *own = Amendment { auto: auto.or(own.auto), by_hand: by_hand.or(own.by_hand) };
    }

    /// For a new fight, which must not play itself out before anyone has seen it.
    pub(super) fn carried_over(mut self) -> Self {
        self.fighters.clear();
        if self.heroes.auto == Auto::Everything {
            self.heroes.auto = Auto::Nothing;
        }
        self
    }
}
