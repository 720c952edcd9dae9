//! What a key may hold.

use std::ops::Deref;

use fracas_engine::effects::Owner;
use fracas_engine::spelling::fold;
use fracas_games::GameId;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use serde_json::Value;

/// One key of a table.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Field {
    pub key: String,
    pub help: String,
    /// What leaving it out means, where that is always the same.
    pub default: Option<Value>,
    pub required: bool,
    pub shape: Shape,
    /// Its text is the name of an entry in this list. A game's schema says so with `x-mentions`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) mentions: Option<String>,
    /// It lists the effects of such a thing. A game's schema says so with `x-effects-of`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) effects_of: Option<Owner>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Shape {
    Text,
    Flag,
    /// A whole number.
    Number {
        min: i64,
        max: i64,
    },
    /// A number that may have a fraction.
    Decimal {
        min: i64,
        max: i64,
    },
    Choice {
        choices: Vec<String>,
    },
    List {
        of: Box<Shape>,
        min: usize,
        max: usize,
    },
    /// With a `list`, the name of an entry in that list of the library may stand for the table.
    /// If its fields are those of that list's entries, they may be left out here.
    Table {
        #[schemars(with = "Vec<Field>")]
        fields: Fields,
        list: Option<String>,
    },
    Either {
        shapes: Vec<Shape>,
    },
}

/// The keys of a table.
#[derive(Clone, Debug)]
pub enum Fields {
    Own(Vec<Field>),
    /// Those of the entries of one of a game's lists. They are looked up when they are needed, since
    /// an effect holds such entries, which hold effects.
    Listed(GameId, String),
}

impl Deref for Fields {
    type Target = [Field];

    fn deref(&self) -> &[Field] {
        match self {
            Self::Own(fields) => fields,
            Self::Listed(game, list) => super::vocabulary(*game).gear(list),
        }
    }
}

impl Serialize for Fields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(if matches!(self, Self::Own(_)) { &self[..] } else { &[] })
    }
}

impl Field {
    pub(crate) fn new(key: &str, help: &str, shape: Shape) -> Self {
        let (key, help) = (key.to_owned(), help.to_owned());
        Self { key, help, default: None, required: false, shape, mentions: None, effects_of: None }
    }

    /// The field that `key` means, however it is spelled.
    pub(crate) fn find<'a>(fields: &'a [Self], key: &str) -> Option<&'a Self> {
        Self::exactly(fields, key).or_else(|| {
            let folded = fold(key);
            fields
                .iter()
                .find(|field| field.key.bytes().filter(|&byte| byte != b'-').eq(folded.bytes()))
        })
    }

    pub(crate) fn exactly<'a>(fields: &'a [Self], key: &str) -> Option<&'a Self> {
        fields.iter().find(|field| field.key == key)
    }

    pub(crate) fn keys(fields: &[Self]) -> Vec<&str> {
        fields.iter().map(|field| field.key.as_str()).collect()
    }
}

impl Shape {
    pub(crate) fn list(of: Self, max: usize) -> Self {
        Self::List { of: Box::new(of), min: 0, max }
    }

    pub(crate) fn table(fields: Vec<Field>, list: Option<&str>) -> Self {
        Self::Table { fields: Fields::Own(fields), list: list.map(str::to_owned) }
    }

    /// The keys of this table, or of the tables in this list.
    pub fn fields(&self) -> &[Field] {
        match self {
            Self::Table { fields, .. } => fields,
            Self::List { of, .. } => of.fields(),
            Self::Either { shapes } => {
                shapes.iter().map(Self::fields).find(|fields| !fields.is_empty()).unwrap_or(&[])
            }
            Self::Text
            | Self::Flag
            | Self::Number { .. }
            | Self::Decimal { .. }
            | Self::Choice { .. } => &[],
        }
    }

    /// Of several shapes, the one that `value` is an attempt at.
    pub(crate) fn for_value(&self, value: &Value) -> &Self {
        match self {
            // A name may have a number in it.
            Self::Either { shapes }
                if value.is_string() && matches!(shapes.last(), Some(Self::Text)) =>
            {
                &Self::Text
            }
            Self::Either { shapes } => {
                shapes.iter().find(|shape| shape.is_like(value)).or(shapes.first()).unwrap_or(self)
            }
            Self::Text
            | Self::Flag
            | Self::Number { .. }
            | Self::Decimal { .. }
            | Self::Choice { .. }
            | Self::List { .. }
            | Self::Table { .. } => self,
        }
    }

    fn is_like(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::List { of, .. }, Value::Array(items)) => {
                items.first().is_none_or(|item| of.is_like(item))
            }
            (Self::List { of, .. }, Value::Object(_)) => of.is_like(value),
            (Self::List { .. }, _) | (_, Value::Array(_)) => false,
            (Self::Number { .. }, Value::String(text)) => text.contains(char::is_numeric),
            (Self::Table { .. }, _) => value.is_object() || value.is_string(),
            (
                Self::Text
                | Self::Flag
                | Self::Number { .. }
                | Self::Decimal { .. }
                | Self::Choice { .. }
                | Self::Either { .. },
                _,
            ) => !value.is_object(),
        }
    }
}
