//! What happens to a character between fights: gifts, experience and sleep.

use serde::{Serialize, Serializer};

use super::Stats;

/// One way that a game's characters grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GrowthKind {
    /// As it is spelled in JSON and on the command line.
    pub key: &'static str,
    pub takes: Takes,
    /// Whether players choose it for themselves. The rest are the GM's gift.
    pub is_players_choice: bool,
}

/// Which [`Argument`] a kind of growth has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    Amount,
    Stat(Stats),
    Name,
}

impl GrowthKind {
    /// A night's rest, in any game.
    pub const REST: Self = Self::gift("rest", Takes::Nothing);

    pub const fn gift(key: &'static str, takes: Takes) -> Self {
        Self { key, takes, is_players_choice: false }
    }

    pub const fn purchase(key: &'static str, takes: Takes) -> Self {
        Self { key, takes, is_players_choice: true }
    }

    pub const fn of(self, argument: Argument) -> Growth {
        Growth { kind: self, argument }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Growth {
    pub kind: GrowthKind,
    pub argument: Argument,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    Nothing,
    Amount(u16),
    /// By its key.
    Stat(&'static str),
    /// Of a piece of gear.
    Name(String),
}

impl Growth {
    pub const REST: Self = GrowthKind::REST.of(Argument::Nothing);

    pub fn is_rest(&self) -> bool {
        self.kind == GrowthKind::REST
    }

    pub fn is_players_choice(&self) -> bool {
        self.kind.is_players_choice
    }
}

/// `"heart"`, or `{"award": 3}`.
impl Serialize for Growth {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let key = self.kind.key;
        match &self.argument {
            Argument::Nothing => serializer.serialize_str(key),
            Argument::Amount(amount) => serializer.collect_map([(key, amount)]),
            Argument::Stat(stat) => serializer.collect_map([(key, stat)]),
            Argument::Name(name) => serializer.collect_map([(key, name)]),
        }
    }
}

/// A way that a character might grow next.
#[derive(Clone, Debug, Serialize, schemars::JsonSchema)]
pub struct GrowthOffer {
    pub growth: Growth,
    pub label: String,
    /// In points.
    pub cost: Option<u16>,
    /// Why it cannot be had now.
    pub refusal: Option<String>,
}

impl GrowthOffer {
    pub fn new(growth: Growth, label: String, cost: Option<u16>) -> Self {
        Self { growth, label, cost, refusal: None }
    }
}
