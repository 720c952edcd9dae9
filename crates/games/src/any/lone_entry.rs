//! Reading a fighter that is in no encounter, and so need not say whose side it is on.

use std::fmt;
use std::marker::PhantomData;

use fracas_engine::effects::HasEffects;
use fracas_engine::{Entry, Side};
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

const SIDE: &str = "side";

/// It is a hero unless it says otherwise.
pub(super) fn read_entry<'de, Sheet: HasEffects + Deserialize<'de>, D: Deserializer<'de>>(
    fighter: D,
) -> Result<Entry<Sheet>, D::Error> {
    fighter.deserialize_map(EntryVisitor(PhantomData))
}

struct EntryVisitor<Sheet>(PhantomData<Sheet>);

impl<'de, Sheet: HasEffects + Deserialize<'de>> Visitor<'de> for EntryVisitor<Sheet> {
    type Value = Entry<Sheet>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a fighter's keys")
    }

    fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<Self::Value, A::Error> {
        let keys = WithSide { keys: Some(keys), has_side: false };
        Entry::deserialize(MapAccessDeserializer::new(keys))
    }
}

/// Some keys, and after them a side if they had none.
struct WithSide<A> {
    /// Until they run out.
    keys: Option<A>,
    has_side: bool,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for WithSide<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        let mut key = self.keys.as_mut().map_or(Ok(None), A::next_key::<String>)?;
        if key.is_none() {
            self.keys = None;
            key = (!self.has_side).then(|| SIDE.to_owned());
        }
        self.has_side |= key.as_deref() == Some(SIDE);
        key.map(|key| seed.deserialize(key.into_deserializer())).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        match &mut self.keys {
            Some(keys) => keys.next_value_seed(seed),
            None => seed.deserialize(Side::Heroes.to_string().into_deserializer()),
        }
    }
}
