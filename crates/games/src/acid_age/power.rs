//! `acid.powers`: a power is data, with one effect that the engine knows.

use std::fmt;

use fracas_engine::effects::{Target, Usage};
use fracas_engine::{Label, Means, is_default, one, words};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::sheet::{Kind, Nature, Sheet};
use super::stat::{Stat, reaction_damage};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub struct Power {
    #[serde(flatten)]
    pub label: Label,
    /// What it does.
    pub effect: PowerEffect,
    /// Points for each level. A power with no cost is a creature's own, and cannot be bought.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 100))]
    pub cost: Option<u8>,
    /// How many levels can be bought.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 10))]
    pub levels: u8,
    /// The level at which it is held.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 10))]
    pub level: u8,
    /// The name of a power that must be had first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-mentions" = "powers"))]
    pub requires: Option<String>,
    /// The stat that is rolled: the user's or, for a hazard, its victims'.
    #[serde(default)]
    pub stat: Stat,
    /// How far it reaches, in inches.
    #[serde(default = "one")]
    #[schemars(range(max = 200))]
    pub range: u8,
    /// Willpower spent on a use.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 100))]
    pub willpower: u8,
    /// Dice added to the roll.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 10))]
    pub dice: u8,
    /// For an attack: its damage goes on to the next figure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub carry_over: bool,
    /// For an attack: the user's Defense is 2 worse until its next turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reckless: bool,
    /// For an attack: a single creature that it hurts loses its next move.
    #[serde(default, skip_serializing_if = "is_default")]
    pub topples: bool,
    /// For control: the sort of creature that it takes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub against: Option<Nature>,
    /// For a hazard: the successes that each victim needs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 10))]
    pub difficulty: Option<u8>,
    /// For a hazard: the damage for each success short.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 100))]
    pub increment: Option<u8>,
    /// For raising the dead: what they rise as.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub raises: Option<Kind>,
    #[serde(flatten)]
    pub usage: Usage<Sheet>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum PowerEffect {
    /// An attack with the power's stat. With Fierce, a melee weapon in hand adds its dice.
    Attack,
    /// Terrifies one creature.
    Terrify,
    /// Never used on its own: it lets its holder terrify a mob.
    SpreadTerror,
    /// Raises dead figures as servants.
    Raise,
    /// Drains a creature's Willpower until it rampages, and then controls it.
    Control,
    /// Forces a reaction check.
    Hazard,
    /// Each success brings one runaway back to an allied mob.
    Rally,
    /// Each success is one more die in an ally's next attack.
    Inspire,
    /// Each success is one morale die that an enemy mob rolls at once.
    Rout,
    /// Each success restores one Health to an ally or the user.
    Heal,
    /// Runs its own effects, with any successes that Defense leaves.
    Apply,
    /// Never used: it is had for its traits.
    None,
}

impl Power {
    /// Whose side it is for. Some effects are choosier still.
    pub(super) fn target(&self) -> Target {
        match self.effect {
            PowerEffect::Attack
            | PowerEffect::Terrify
            | PowerEffect::Hazard
            | PowerEffect::Rout
            | PowerEffect::Control => Target::Enemies,
            PowerEffect::Rally | PowerEffect::Inspire | PowerEffect::Heal => Target::Allies,
            PowerEffect::Raise | PowerEffect::SpreadTerror | PowerEffect::None => Target::Itself,
            PowerEffect::Apply => self.usage.target(),
        }
    }

    #[inline]
    pub(super) fn means(&self) -> Means<'_> {
        Means { tags: &self.usage.qualities.tags, range: self.range }
    }

    /// What a hazard deals to so many figures, who have rolled so many successes.
    pub(super) fn damage(&self, figures: u32, successes: u32) -> u32 {
        let (difficulty, increment) = (self.difficulty.unwrap_or(1), self.increment.unwrap_or(1));
        // The limits on figures and on a power's numbers keep it within range.
        reaction_damage(figures, successes, difficulty, increment) as u32
    }
}

/// What it does, without its name.
impl fmt::Display for Power {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let does = match (self.effect, self.against) {
            (PowerEffect::SpreadTerror, _) => return f.write_str("terror can strike a mob"),
            (PowerEffect::None, _) => return write!(f, "always at work{}", self.usage),
            (PowerEffect::Apply, _) => "roll",
            (PowerEffect::Attack, _) => "attack",
            (PowerEffect::Terrify, _) => "terrify",
            (PowerEffect::Raise, _) => "raise the dead",
            (PowerEffect::Control, Some(Nature::Shadow)) => "control a shadow creature",
            (PowerEffect::Control, Some(Nature::Folk)) => "control a person",
            (PowerEffect::Control, Some(Nature::Beast) | None) => "control a beast",
            (PowerEffect::Hazard, _) => "force a reaction check",
            (PowerEffect::Rally, _) => "bring runaways back",
            (PowerEffect::Inspire, _) => "add dice to an ally's attack",
            (PowerEffect::Rout, _) => "force a morale roll",
            (PowerEffect::Heal, _) => "heal",
        };
        write!(f, "{does} with {}", self.stat)?;
        let notes = [
            (self.dice > 0).then(|| format!("+{}", words::dice(self.dice))),
            Some(words::range(self.range)),
            self.difficulty.map(|difficulty| format!("difficulty {difficulty}")),
            self.increment.map(|increment| format!("increment {increment}")),
            self.carry_over.then(|| "carries over".to_owned()),
            self.reckless.then(|| "own Defense + 2".to_owned()),
            self.topples.then(|| "topples".to_owned()),
            (self.willpower > 0).then(|| format!("{} Willpower", self.willpower)),
        ];
        notes.iter().flatten().try_for_each(|note| write!(f, ", {note}"))?;
        self.usage.fmt(f)
    }
}
