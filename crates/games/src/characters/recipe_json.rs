//! Reading and writing a recipe of any game.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::{fmt, iter};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Error, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::key::Key;
use crate::any::GameId;
use crate::character_rules::{Choice, ChoiceKind, Recipe, RecipeKey};

const NAME: &str = "name";

/// The essential ones first.
static CHOICES: LazyLock<Vec<RecipeKey>> = LazyLock::new(|| {
    let mut choices = Vec::<RecipeKey>::new();
    for choice in GameId::ALL.iter().flat_map(|game| game.character_options().recipe) {
        if choices.iter().all(|known| known.key != choice.key) {
            choices.push(*choice);
        }
    }
    choices.sort_by_key(|choice| !choice.kind.is_essential());
    choices
});

static KEYS: LazyLock<Vec<&str>> =
    LazyLock::new(|| iter::once(NAME).chain(CHOICES.iter().map(|choice| choice.key)).collect());

/// Every key is written, a blank one as null or as an empty list.
impl Serialize for Recipe {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_map(Some(KEYS.len()))?;
        keys.serialize_entry(NAME, &self.name)?;
        for &RecipeKey { key, kind } in &*CHOICES {
            match kind.is_essential() {
                true => keys.serialize_entry(key, &self.choices.get(key))?,
                false => keys.serialize_entry(key, self.names(key))?,
            }
        }
        keys.end()
    }
}

impl<'de> Deserialize<'de> for Recipe {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Recipe", &KEYS, RecipeVisitor)
    }
}

struct RecipeVisitor;

impl<'de> Visitor<'de> for RecipeVisitor {
    type Value = Recipe;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("struct Recipe")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut keys: A) -> Result<Recipe, A::Error> {
        let (mut recipe, mut seen) = (Recipe::default(), Vec::new());
        while let Some(place) = keys.next_key_seed(Key::Field(&KEYS))? {
            if seen.contains(&place) {
                return Err(A::Error::duplicate_field(KEYS[place]));
            }
            seen.push(place);
            match CHOICES.iter().find(|choice| choice.key == KEYS[place]) {
                Some(choice) => recipe.set(choice.key, next_choice(&mut keys, choice.kind)?),
                None => recipe.name = keys.next_value()?,
            }
        }
        Ok(recipe)
    }
}

fn next_choice<'de, A: MapAccess<'de>>(
    keys: &mut A,
    kind: ChoiceKind,
) -> Result<Option<Choice>, A::Error> {
    match kind {
        ChoiceKind::OneOf(_) => Ok(keys.next_value::<Option<_>>()?.map(Choice::Name)),
        ChoiceKind::Spread(spread) => match keys.next_value::<Option<Vec<u8>>>()? {
            Some(numbers) if numbers.len() != spread.example.len() => {
                let expected = format!("an array of length {}", spread.example.len());
                Err(A::Error::invalid_length(numbers.len(), &expected.as_str()))
            }
            numbers => Ok(numbers.map(Choice::Numbers)),
        },
        ChoiceKind::Carried | ChoiceKind::Bought => Ok(Some(Choice::Names(keys.next_value()?))),
    }
}

impl JsonSchema for Recipe {
    fn schema_name() -> Cow<'static, str> {
        "Recipe".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut properties = BTreeMap::from([(NAME, generator.subschema_for::<String>())]);
        properties.extend(CHOICES.iter().map(|&RecipeKey { key, kind }| match kind {
            ChoiceKind::OneOf(_) => (key, generator.subschema_for::<Option<String>>()),
            ChoiceKind::Spread(_) => (key, generator.subschema_for::<Option<Vec<u8>>>()),
            ChoiceKind::Carried | ChoiceKind::Bought => {
                (key, generator.subschema_for::<Vec<String>>())
            }
        }));
        let required: &[&str] = if generator.contract().is_serialize() { &KEYS } else { &[] };
        json_schema!({
            "description": "A player's choices for a new hero. Gear is given by id or by name.",
            "type": "object",
            "properties": properties,
            "required": required,
            "additionalProperties": false,
        })
    }
}
