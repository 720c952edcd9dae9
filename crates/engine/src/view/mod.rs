//! A fight as people see it, in terms that fit any game. The terminal and the browser draw these.

mod numbers;
mod scene;

use fracas_dice::Faces;
use fracas_grid::{FighterId, Square};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::scene::{DoorView, ObjectKind, ObjectView, ObjectiveView, Scene, ZoneView};
use crate::setup::{Ground, Side, Tactics};
use crate::state::{Ending, Status};

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct View {
    pub name: String,
    /// Counted from 1; 0 while the order is being rolled.
    pub round: u32,
    /// Rows of terrain, spelled as in an encounter file. Under fog, players get `?` for the unknown.
    pub map: Option<Vec<String>>,
    /// What its open squares look like, if not as is usual in the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ground: Option<Ground>,
    /// In listed order. A fighter's id is not its index here.
    pub fighters: Vec<FighterView>,
    pub order: Vec<FighterId>,
    /// Whose turn it is, which is not always who is being asked.
    pub turn: Option<FighterId>,
    /// Progress that is nobody's own, such as a challenge.
    pub tracks: Vec<Gauge>,
    /// Only where there are walls, objects, objectives or fog to show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scene: Option<Scene>,
    pub prompt: Prompt,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FighterView {
    pub id: FighterId,
    pub name: String,
    pub description: String,
    /// The side that it counts for now.
    pub side: Side,
    pub status: Status,
    pub tactics: Tactics,
    pub size: u8,
    /// The top left square of each figure on the board.
    pub squares: Vec<Square>,
    /// Where its figures lie fallen, or wait hidden.
    pub lying: Vec<Square>,
    #[serde(flatten)]
    pub card: Card,
}

/// What a game shows of one fighter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Card {
    /// Hearts or Health. For a mob, its first figure's.
    pub life: Gauge,
    /// The key of its state that holds that life.
    #[serde(skip_serializing_if = "str::is_empty")]
    #[schemars(!skip_serializing_if)]
    pub life_key: &'static str,
    /// For a mob, the figures left of each kind.
    pub figures: Vec<Gauge>,
    /// Willpower, items and spell uses.
    pub supplies: Vec<Gauge>,
    pub stats: Vec<StatView>,
    /// The weapon in hand.
    pub weapon: String,
    pub conditions: Vec<Condition>,
    /// Those that hold now. Players are not shown a foe's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub traits: Vec<TraitView>,
    /// The standing character whose player gives this fighter its orders.
    pub commander: Option<FighterId>,
    /// The mob that it broke away from. That may be hidden, so it is not sent to anyone.
    #[serde(skip)]
    pub strayed_from: Option<FighterId>,
    /// Its numbers are kept from you: `life` is 0 of 0, each stat is `?`, and it lists no supplies.
    #[serde(skip_serializing_if = "crate::setup::is_default")]
    pub withheld: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Gauge {
    pub label: String,
    pub now: u32,
    pub full: u32,
}

impl Gauge {
    #[doc(hidden)]
    pub fn new(label: &str, now: impl Into<u32>, full: impl Into<u32>) -> Self {
        Self { label: label.to_owned(), now: now.into(), full: full.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct StatView {
    pub label: &'static str,
    /// "d8", "●●●○○" or "7".
    pub value: String,
    pub exhausted: bool,
    /// For a stat that is a die.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sides: Option<u8>,
    /// For a stat that is a number of dots.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dots: Option<u8>,
}

#[doc(hidden)]
impl StatView {
    pub fn number(label: &'static str, number: u8) -> Self {
        Self { label, value: number.to_string(), exhausted: false, sides: None, dots: None }
    }

    pub fn die(label: &'static str, sides: u8, exhausted: bool) -> Self {
        Self { label, value: format!("d{sides}"), exhausted, sides: Some(sides), dots: None }
    }

    pub fn dots(label: &'static str, count: u8) -> Self {
        let value = crate::words::dots(count);
        Self { label, value, exhausted: false, sides: None, dots: Some(count) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Condition {
    pub text: String,
    pub rule: &'static str,
    /// These three are for one that [`Change::Condition`](crate::fight::Change::Condition) can set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub severity: Option<u8>,
    /// What it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TraitView {
    pub name: String,
    /// What it does.
    pub description: String,
}

/// What an area would cover.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Area {
    /// Empty without a map.
    pub squares: Vec<Square>,
    pub caught: Vec<FighterId>,
    /// "Catches Raider 1, Raider 2 and Tarn".
    pub text: String,
}

impl Condition {
    /// Those that hold, from each one's text and rule.
    #[doc(hidden)]
    pub fn those_of(all: impl IntoIterator<Item = (Option<String>, &'static str)>) -> Vec<Self> {
        let plain = |text, rule| Self { text, rule, name: None, severity: None, description: None };
        all.into_iter().filter_map(|(text, rule)| Some(plain(text?, rule))).collect()
    }
}

/// What the fight is waiting for.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Prompt {
    /// A fighter's own turn: choose one of its offers.
    #[non_exhaustive]
    Turn {
        fighter: FighterId,
    },
    /// An answer in the middle of an action, such as a counter-action: choose one of its offers.
    #[non_exhaustive]
    Answer {
        fighter: FighterId,
        text: String,
        /// As in a `Line`.
        #[serde(skip)]
        without_numbers: Option<String>,
    },
    /// Dice to be rolled by hand.
    #[non_exhaustive]
    Roll {
        fighter: FighterId,
        text: String,
        /// "d8 d8", "20d10".
        dice: String,
        /// How many faces to type.
        faces: u32,
        sides: u8,
        /// The faces that are a success: "7 or more".
        succeeds_on: String,
        /// The highest count of successes that can be typed in their place.
        most: u32,
        /// They are dice that have just failed, and what is wanted as `successes` is how many show 1.
        #[serde(skip_serializing_if = "crate::setup::is_default")]
        counts_ones: bool,
    },
    /// No enemy is awake, so there are no turns: any hero may act, by `Command::Explore`.
    Exploring,
    /// Nobody on the board can act, and the fight is not over: it is up to the GM.
    Idle,
    Over {
        ending: Ending,
    },
}

impl Prompt {
    /// Whether tactics could answer it.
    #[doc(hidden)]
    pub fn is_open(&self) -> bool {
        self.fighter().is_some() || *self == Self::Exploring
    }

    /// Who is being asked.
    pub fn fighter(&self) -> Option<FighterId> {
        match self {
            Self::Turn { fighter } | Self::Answer { fighter, .. } | Self::Roll { fighter, .. } => {
                Some(*fighter)
            }
            Self::Exploring | Self::Idle | Self::Over { .. } => None,
        }
    }
}

/// Something that the fighter being asked might do. Group by `action`, then `target`, to ask in
/// stages.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Offer {
    /// What to send back, such as `attack/3/courage`.
    pub id: String,
    /// "Attack", "Cast Ember".
    pub action: String,
    pub target: Option<FighterId>,
    /// The way of doing it, where there are several: "Courage d8".
    pub using: Option<String>,
    /// A shorter `using`, where there is one: "Courage 3d8".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub using_short: Option<String>,
    /// The sides of the die that it is done with, where there is a choice of dice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sides: Option<u8>,
    /// For an action whose name says too little: "move, then attack".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gloss: Option<&'static str>,
    /// It does nothing but end the turn, where a turn does not end by itself.
    #[serde(skip_serializing_if = "crate::setup::is_default")]
    pub ends_turn: bool,
    pub rule: &'static str,
    /// The squares to choose among, the most natural first. Empty if it needs none.
    pub squares: Vec<Square>,
    /// For an attack on a map, the attacker's figures that are in range from where they stand.
    pub in_range: Vec<Square>,
    /// It catches everyone within so many squares of the one that it is aimed at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<u8>,
    /// The door or the object that it uses, by kind and id: `door/3`, `chest/0`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub object: Option<String>,
    /// Why it is not legal, if it is not.
    pub refused: Option<String>,
    /// The same for under its target's name, which this leaves out: "is out of range".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refused_short: Option<String>,
}

/// The exact chances of an option's immediate results, with others answering by their tactics.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Odds {
    /// The chance that it achieves something for whoever chose it.
    pub success: f64,
    /// The chance that whoever chose it is hurt.
    pub risk: f64,
    /// The mean damage that it deals.
    pub damage: f64,
    /// One line for a button: "47% to hurt, 12% to fell". Empty if nothing is left to chance.
    pub summary: String,
    /// The summary's clauses.
    pub clauses: Vec<Clause>,
    pub outcomes: Vec<Outcome>,
}

/// "47% to hurt", or with no chance, "no effect". `Display` gives the whole.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Clause {
    pub chance: Option<f64>,
    /// What follows the chance.
    pub text: String,
}

impl std::fmt::Display for Clause {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.chance {
            Some(chance) => write!(f, "{} {}", crate::words::percent(chance), self.text),
            None => f.write_str(&self.text),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Outcome {
    pub text: String,
    pub probability: f64,
}

/// One line of the log. `Display` gives the text with its dice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Line {
    pub kind: LineKind,
    /// "Tarn attacks Brute with Courage, momentum 1".
    pub text: String,
    /// The id of the rule at work.
    pub rule: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dice: Option<Faces>,
    /// Everyone whom it names, the one who acts first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub about: Vec<FighterId>,
    /// It named someone who was hidden at the time, so only the GM ever sees it.
    #[serde(default, skip_serializing_if = "crate::setup::is_default")]
    pub secret: bool,
    /// If the text gives a foe's numbers, the same without them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub without_numbers: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LineKind {
    Round,
    Step,
    Harm,
    Fall,
    Gm,
    Ending,
}

impl Line {
    pub(crate) fn plain(kind: LineKind, rule: &str, text: String) -> Self {
        let (dice, about, secret, without_numbers) = Default::default();
        Self { kind, text, rule: rule.to_owned(), dice, about, secret, without_numbers }
    }
}

impl LineKind {
    /// How a printed log sets such a line off from the rest, if it does.
    #[doc(hidden)]
    pub const fn emphasis(self) -> Option<&'static str> {
        match self {
            Self::Round | Self::Ending => Some("round"),
            Self::Harm => Some("harm"),
            Self::Fall => Some("fall"),
            Self::Step | Self::Gm => None,
        }
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)?;
        self.dice.as_ref().map_or(Ok(()), |dice| write!(f, ": {dice}"))
    }
}
