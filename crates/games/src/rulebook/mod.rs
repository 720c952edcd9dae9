//! Every rule of both games, with whose word it is. The terminal, the browser and `docs/rules.md`
//! all read it from each game's `rulebook.toml`, and the engine's.

mod chapter;
mod markdown;
mod search;

use std::fmt;
use std::sync::LazyLock;

use fracas_engine::Origin;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::any::GameId;

pub use chapter::chapter;
pub use markdown::markdown;
pub use search::search;

/// Whom the games belong to, and what the origins mean.
pub const CREDITS: &str = "Power Wisdom Courage is the work of its author at \
    powerwisdomcourage.com, and Acid Age of Crumbling Keep at crumblingkeep.com. Fracas is \
    unofficial, and neither has endorsed it. The wording here is ours. A rule marked core comes \
    from its author's core text, one marked published from another of their posts, and a ruling \
    is our own answer where they give none.";

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Rule {
    /// What events cite it by, such as `pwc.momentum`.
    pub id: String,
    /// `None` for a rule of both games.
    pub game: Option<GameId>,
    pub section: String,
    pub title: String,
    /// The origin of its main part.
    pub origin: Origin,
    /// The origins of all its parts in a few words, to show wherever it is cited.
    pub provenance: String,
    /// Its text, divided by whose word it is. The main part is first.
    pub parts: Vec<Part>,
    pub switches: Vec<Switch>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RulePart")]
#[non_exhaustive]
pub struct Part {
    pub origin: Origin,
    /// Plain text, with keys and ids in backticks.
    pub text: String,
}

/// A key of an encounter that changes a rule.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "RuleSwitch")]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Switch {
    /// Its path from the top of the file, such as `rules.morale`.
    pub key: String,
    /// Its value unless stated, in TOML.
    pub default: String,
    pub text: String,
}

impl Rule {
    /// The whole rule as one paragraph, with each part labelled if their origins differ.
    pub fn text(&self) -> String {
        match &self.parts[..] {
            [only] => only.text.clone(),
            parts => parts.iter().map(Part::to_string).collect::<Vec<_>>().join(" "),
        }
    }

    /// The name of the game, or of the rules that both share.
    pub fn chapter(&self) -> &'static str {
        self.game.map_or("Both games", GameId::title)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}) {}", self.origin, self.text)
    }
}

impl fmt::Display for Switch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{} = {}` by default. {}", self.key, self.default, self.text)
    }
}

/// Every rule, in the book's order.
pub fn rules() -> &'static [Rule] {
    static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
        GameId::ALL.iter().copied().map(Some).chain([None]).flat_map(chapter).collect()
    });
    &RULES
}

pub fn rule(id: &str) -> Option<&'static Rule> {
    rules().iter().find(|rule| rule.id.eq_ignore_ascii_case(id))
}
