//! Reading a growth of any game.

use std::borrow::Cow;
use std::fmt;
use std::sync::LazyLock;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{EnumAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::key::{Key, Word};
use crate::any::GameId;
use crate::character_rules::{Argument, Growth, GrowthKind, Refusal, Takes};

static KINDS: LazyLock<Vec<GrowthKind>> = LazyLock::new(|| {
    let mut kinds = vec![GrowthKind::REST];
    for kind in GameId::ALL.iter().flat_map(|game| game.character_options().growths) {
        if kinds.iter().all(|known| known.key != kind.key) {
            kinds.push(*kind);
        }
    }
    kinds
});

static KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| KINDS.iter().map(|kind| kind.key).collect());

impl Growth {
    /// The growth with this key, and its argument as a person typed it.
    pub fn parse(key: &str, text: &str) -> Result<Self, Refusal> {
        let Some(kind) = KINDS.iter().find(|kind| kind.key == key) else {
            return Err(Refusal::new("growth", format!("no game's heroes grow by `{key}`")));
        };
        Ok(kind.of(match kind.takes {
            Takes::Nothing => Argument::Nothing,
            Takes::Amount => {
                Argument::Amount(text.parse().map_err(|error| Refusal::new("growth", error))?)
            }
            Takes::Stat(stats) => Argument::Stat(stats.keys[stats.position(text)?]),
            Takes::Name => Argument::Name(text.to_owned()),
        }))
    }
}

impl<'de> Deserialize<'de> for Growth {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Growth", &KEYS, GrowthVisitor)
    }
}

struct GrowthVisitor;

impl<'de> Visitor<'de> for GrowthVisitor {
    type Value = Growth;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a growth")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, growth: A) -> Result<Growth, A::Error> {
        let (place, argument) = growth.variant_seed(Key::Variant(&KEYS))?;
        let kind = KINDS[place];
        Ok(kind.of(match kind.takes {
            Takes::Nothing => argument.unit_variant().map(|()| Argument::Nothing)?,
            Takes::Amount => Argument::Amount(argument.newtype_variant()?),
            Takes::Stat(stats) => Argument::Stat(argument.newtype_variant_seed(Word(stats.keys))?),
            Takes::Name => Argument::Name(argument.newtype_variant()?),
        }))
    }
}

impl JsonSchema for Growth {
    fn schema_name() -> Cow<'static, str> {
        "Growth".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let schemas = KINDS.iter().map(|&GrowthKind { key, takes, .. }| {
            let argument = match takes {
                Takes::Nothing => return json_schema!({ "type": "string", "const": key }),
                Takes::Amount => generator.subschema_for::<u16>(),
                Takes::Stat(stats) => json_schema!({ "type": "string", "enum": stats.keys }),
                Takes::Name => generator.subschema_for::<String>(),
            };
            json_schema!({
                "type": "object",
                "properties": { key: argument },
                "required": [key],
                "additionalProperties": false,
            })
        });
        let schemas: Vec<_> = schemas.collect();
        json_schema!({ "description": "A gift, a purchase or a night's rest.", "oneOf": schemas })
    }
}
