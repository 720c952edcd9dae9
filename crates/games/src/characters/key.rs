//! Reading a key that must be one of a list which is known only at run time.

use std::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, EnumAccess, Error, VariantAccess, Visitor};

type Known = &'static [&'static str];

/// Gives the key's place in the list, and refuses as serde's derived code does.
#[derive(Clone, Copy)]
pub(super) enum Key {
    Field(Known),
    Variant(Known),
}

impl<'de> DeserializeSeed<'de> for Key {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Key {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<usize, E> {
        let (Self::Field(known) | Self::Variant(known)) = self;
        known.iter().position(|&it| it == key).ok_or_else(|| match self {
            Self::Field(_) => E::unknown_field(key, known),
            Self::Variant(_) => E::unknown_variant(key, known),
        })
    }
}

/// A value that is one of these words.
pub(super) struct Word(pub(super) Known);

impl<'de> DeserializeSeed<'de> for Word {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_enum("Word", self.0, self)
    }
}

impl<'de> Visitor<'de> for Word {
    type Value = &'static str;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a word")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, word: A) -> Result<Self::Value, A::Error> {
        let (place, variant) = word.variant_seed(Key::Variant(self.0))?;
        variant.unit_variant().map(|()| self.0[place])
    }
}
