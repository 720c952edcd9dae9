//! From a JSON Schema to fields and shapes.

use fracas_engine::effects::Owner;
use fracas_games::GameId;
use serde::Deserialize;
use serde_json::Value;

use super::{CREATURES, Field, Fields, Shape, items, use_field};
use crate::limits::MAX_ENTRIES;

/// The schemas that say which tables a name may stand for.
#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    pub(super) entry: &'a Value,
    pub(super) gear: &'a Value,
}

impl Names<'_> {
    /// Gear is known by its type. Any other table that is mostly a fighter's keys is a creature.
    fn list_for(self, reference: &Value, fields: &[Field]) -> Option<String> {
        let mut lists = self.gear["properties"].as_object().into_iter().flatten();
        let gear = lists.find(|(_, list)| list["items"]["$ref"] == *reference);
        let shared =
            fields.iter().filter(|field| self.entry["properties"].get(&field.key).is_some());
        let creatures = (2 * shared.count() > fields.len()).then(|| CREATURES.to_owned());
        gear.map(|(key, _)| key.clone()).or(creatures)
    }
}

/// Reads the part of JSON Schema that `schemars` writes for the vocabulary's types.
pub(super) struct Reader<'a> {
    pub(super) game: GameId,
    pub(super) root: &'a Value,
    pub(super) names: Option<Names<'a>>,
}

impl Reader<'_> {
    pub(super) fn fields(&self, schema: &Value) -> Vec<Field> {
        let required = items(&schema["required"]);
        let field = |(key, schema): (&String, &Value)| Field {
            key: key.clone(),
            help: schema["description"].as_str().unwrap_or("").replace('\n', " "),
            default: schema.get("default").filter(|default| !default.is_null()).cloned(),
            required: required.iter().any(|required| required == key),
            shape: self.shape(schema),
            mentions: schema["x-mentions"].as_str().map(str::to_owned),
            effects_of: Owner::deserialize(&schema["x-effects-of"]).ok(),
        };
        schema["properties"].as_object().into_iter().flatten().map(field).collect()
    }

    fn shape(&self, schema: &Value) -> Shape {
        if let Some(list) = schema["x-entry-of"].as_str().map(str::to_owned) {
            return Shape::Table {
                fields: Fields::Listed(self.game, list.clone()),
                list: Some(list),
            };
        }
        if let Some(pointer) = schema["$ref"].as_str() {
            let mut shape = self.shape(self.root.pointer(&pointer[1..]).unwrap_or(&Value::Null));
            if let (Shape::Table { fields: Fields::Own(fields), list }, Some(names)) =
                (&mut shape, self.names)
            {
                *list = names.list_for(&schema["$ref"], fields);
                fields.splice(1..1, list.as_deref().map(use_field));
            }
            return shape;
        }
        let variants = items(&schema["anyOf"]).iter().chain(items(&schema["oneOf"]));
        let variants: Vec<&Value> = variants.filter(|variant| variant["type"] != "null").collect();
        let is_word = |variant: &&Value| variant.get("enum").or(variant.get("const")).is_some();
        let words =
            variants.iter().all(is_word).then_some(&variants).into_iter().flatten().copied();
        let choices = (words.chain([schema]))
            .flat_map(|schema| items(&schema["enum"]).iter().chain([&schema["const"]]));
        let choices: Vec<String> = choices.filter_map(Value::as_str).map(str::to_owned).collect();
        let bound = |key, unstated: i64| schema[key].as_i64().unwrap_or(unstated);
        match (&variants[..], schema["type"].as_str().or(schema["type"][0].as_str())) {
            _ if !choices.is_empty() => Shape::Choice { choices },
            ([only], _) => self.shape(only),
            ([_, ..], _) => {
                Shape::Either { shapes: variants.iter().map(|v| self.shape(v)).collect() }
            }
            (_, Some("boolean")) => Shape::Flag,
            (_, Some("integer")) => {
                Shape::Number { min: bound("minimum", 0), max: bound("maximum", u32::MAX.into()) }
            }
            (_, Some("number")) => {
                Shape::Decimal { min: bound("minimum", 0), max: bound("maximum", 0) }
            }
            (_, Some("array")) => Shape::List {
                of: Box::new(self.shape(&schema["items"])),
                min: bound("minItems", 0) as usize,
                max: bound("maxItems", MAX_ENTRIES as i64) as usize,
            },
            (_, Some("object")) => Shape::table(self.fields(schema), None),
            _ => Shape::Text,
        }
    }
}
