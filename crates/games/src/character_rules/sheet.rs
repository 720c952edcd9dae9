//! A character or a creature as a sheet shows it. The game works out every number, and the
//! terminal and the table only draw them.

use std::collections::BTreeMap;
use std::fmt;

use fracas_dice::Pool;
use fracas_engine::Label;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

/// A character or a creature, with every derived number worked out by the rules.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[schemars(rename = "Sheet")]
pub struct SheetView {
    /// The few numbers that fit beside a name.
    pub summary: String,
    /// The numbers that tell it from others in a list: "Power d8", "3 hearts".
    #[serde(skip)]
    pub outline: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ancestry: Option<String>,
    /// Life comes first.
    pub tracks: Vec<Track>,
    pub stats: Vec<SheetStat>,
    #[serde(serialize_with = "by_emphasis")]
    pub numbers: Vec<SheetNumber>,
    /// What is told in words, under a label: ("Nature", "a beast").
    #[serde(skip)]
    pub notes: Vec<(&'static str, String)>,
    /// Each key whose value the rules derive unless a file states it, with that value.
    #[serde(skip)]
    pub derived: Vec<(&'static str, KeyValue)>,
    /// What it carries and knows, by list.
    #[serde(serialize_with = "by_list")]
    #[schemars(with = "BTreeMap<String, Vec<Carried>>")]
    pub gear: Vec<(&'static str, Vec<Carried>)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub traits: Vec<Carried>,
    /// Each one's `level` is its severity.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Carried>,
    /// What it has to spend, in a game that has points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<u16>,
    /// For a mob.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub figures: Option<u32>,
    /// In a game whose things take up slots.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub load: Option<Load>,
}

/// What is carried, in slots.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Load {
    pub used: f64,
    pub room: f64,
    /// The Speed that it costs.
    pub slowed: u8,
    /// Whether the house rules count it.
    pub counts: bool,
    pub rule: &'static str,
}

/// A thing's bonus, where things wear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Wear {
    pub now: u8,
    pub full: u8,
    pub broken: bool,
    /// The key of the thing that holds how much is lost. One more than `full` is broken.
    pub key: &'static str,
}

impl SheetView {
    /// Its outline, then the names of its gear and its traits.
    pub fn line(&self) -> String {
        let gear = self.gear.iter().flat_map(|(_, list)| list).chain(&self.traits);
        let names: Vec<_> = gear.map(|piece| piece.name.as_str()).collect();
        match names[..] {
            [] => self.outline.join(", "),
            _ => format!("{}; {}", self.outline.join(", "), names.join(", ")),
        }
    }
}

/// "+2", "+1 of +2" or "broken".
impl fmt::Display for Wear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { broken: true, .. } => f.write_str("broken"),
            Self { now, full, .. } if now == full => write!(f, "+{full}"),
            Self { now, full, .. } => write!(f, "+{now} of +{full}"),
        }
    }
}

/// As a file would have it.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum KeyValue {
    Number(u16),
    Word(String),
}

/// Something that is lost and regained.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Track {
    pub label: &'static str,
    pub now: u16,
    pub full: u16,
    /// The key of the body that holds how much is lost.
    pub key: &'static str,
    pub symbol: Symbol,
}

impl Track {
    pub fn new(
        label: &'static str,
        symbol: Symbol,
        full: impl Into<u16>,
        (key, lost): (&'static str, impl Into<u16>),
    ) -> Self {
        let full = full.into();
        Self { label, now: full.saturating_sub(lost.into()), full, key, symbol }
    }
}

/// What a track is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "TrackSymbol")]
pub enum Symbol {
    Heart,
    Drop,
    Spark,
}

/// Something that is rolled.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct SheetStat {
    pub key: &'static str,
    pub label: &'static str,
    #[serde(flatten)]
    #[schemars(with = "RatingKeys")]
    pub rating: Rating,
    /// The chance of at least one success.
    #[serde(rename = "chance", serialize_with = "chance_of_success")]
    #[schemars(with = "f64")]
    pub pool: Pool,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(into = "RatingKeys")]
pub enum Rating {
    /// With so many sides.
    Die(u8),
    Dots(u8),
}

#[derive(Serialize, JsonSchema)]
struct RatingKeys {
    /// For a stat that is a die.
    #[serde(skip_serializing_if = "Option::is_none")]
    sides: Option<u8>,
    /// For a stat that is a number of dots.
    #[serde(skip_serializing_if = "Option::is_none")]
    dots: Option<u8>,
}

impl From<Rating> for RatingKeys {
    fn from(rating: Rating) -> Self {
        match rating {
            Rating::Die(sides) => Self { sides: Some(sides), dots: None },
            Rating::Dots(dots) => Self { sides: None, dots: Some(dots) },
        }
    }
}

/// A number that is not rolled.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct SheetNumber {
    pub label: &'static str,
    pub value: u8,
    /// The rule that gives it.
    pub rule: &'static str,
    #[serde(skip)]
    pub emphasis: Emphasis,
}

/// How a number fares where room is short, as it is at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    First,
    Usual,
    LeftOut,
}

/// A piece of gear on a sheet.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Carried {
    pub name: String,
    pub description: String,
    /// What it does.
    pub summary: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quantity: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uses: Option<Track>,
    /// The level at which it is held, if it has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
    /// How many there are to be had.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub levels: Option<u8>,
    /// Those that the whole entry takes up, or each figure's does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slots: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wear: Option<Wear>,
    /// A heading to list it under: "Food", "Materials".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<&'static str>,
}

impl Carried {
    pub fn new(Label { name, description, .. }: &Label, does: &impl ToString) -> Self {
        let (name, description) = (name.clone(), description.clone());
        Self { name, description, summary: does.to_string(), ..Self::default() }
    }
}

fn by_emphasis<S: Serializer>(numbers: &[SheetNumber], serializer: S) -> Result<S::Ok, S::Error> {
    let with = |emphasis| numbers.iter().filter(move |number| number.emphasis == emphasis);
    serializer.collect_seq(with(Emphasis::First).chain(with(Emphasis::Usual)))
}

fn by_list<S: Serializer>(gear: &[(&str, Vec<Carried>)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(gear.iter().map(|(list, pieces)| (list, pieces)))
}

/// Left until it is sent, since a great mob's odds take a while.
fn chance_of_success<S: Serializer>(pool: &Pool, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(1.0 - pool.weights()[0])
}
