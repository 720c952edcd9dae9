//! The value of one key, for those who read and vary a draft from outside.

use std::fmt;

use fracas_games::characters::BuildTrait;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::Draft;
use crate::vocabulary::{Field, items};

/// What one key holds. It is displayed as it would be typed, which [`Draft::set`] reads.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Setting {
    Flag(bool),
    Number(u64),
    Text(String),
    Other(Verbatim),
}

/// A list, a table or a number that is not whole, kept as it was written.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Verbatim(Value);

impl Setting {
    /// Reads `12`, `false` or `["spear", "sling"]`. Anything else is text.
    pub fn parse(word: &str) -> Self {
        serde_json::from_str(word).map_or_else(|_| word.into(), |value| Self::of(&value))
    }

    pub(crate) fn of(value: &Value) -> Self {
        let plain = value.as_bool().map(Self::Flag).or(value.as_u64().map(Self::Number));
        let plain = plain.or(value.as_str().map(Self::from));
        plain.unwrap_or_else(|| Self::Other(Verbatim(value.clone())))
    }

    /// As a person would say it: "off", "own turn", "spear and sling".
    pub fn words(&self) -> String {
        match self {
            Self::Flag(flag) => if *flag { "on" } else { "off" }.to_owned(),
            Self::Text(name) if name.contains(char::is_uppercase) => name.clone(),
            Self::Text(word) => word.replace('-', " "),
            Self::Other(Verbatim(Value::Array(all))) if all.is_empty() => "nothing".to_owned(),
            Self::Other(Verbatim(Value::Array(all))) if all.iter().all(Value::is_string) => {
                all.iter().map(|it| Self::of(it).words()).collect::<Vec<_>>().join(" and ")
            }
            Self::Number(_) | Self::Other(_) => self.to_string(),
        }
    }

    /// Those of a list.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let list = if let Self::Other(Verbatim(list)) = self { items(list) } else { &[] };
        list.iter().filter_map(Value::as_str)
    }

    pub fn as_u64(&self) -> Option<u64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Flag(_) | Self::Text(_) | Self::Other(_) => None,
        }
    }

    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number as f64),
            Self::Other(Verbatim(value)) => value.as_f64(),
            Self::Flag(_) | Self::Text(_) => None,
        }
    }
}

impl From<BuildTrait> for Setting {
    fn from(value: BuildTrait) -> Self {
        match value {
            BuildTrait::Number(number) => Self::Number(number.into()),
            BuildTrait::Text(text) => Self::Text(text),
        }
    }
}

impl From<bool> for Setting {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<u64> for Setting {
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Setting {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Other(Verbatim(value)) => value.fmt(f),
        }
    }
}

impl Field {
    /// What leaving it out means, where that is always the same.
    pub fn default_setting(&self) -> Option<Setting> {
        self.default.as_ref().map(Setting::of)
    }
}

impl Draft {
    /// The value at a path, if the draft itself states one.
    pub fn setting(&self, path: &str) -> Option<Setting> {
        self.get(path).as_ref().map(Setting::of)
    }

    pub fn description(&self) -> &str {
        self.top.get("description").and_then(Value::as_str).unwrap_or("")
    }

    pub fn has_map(&self) -> bool {
        self.top.contains_key("map")
    }
}
