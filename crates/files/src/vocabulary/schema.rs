//! JSON Schemas of the files, with which editors complete and check them.

use fracas_games::GameId;
use serde_json::{Value, json};

use super::shape::{Field, Fields, Shape};
use super::{CREATURES, FileKind, vocabulary};
use crate::Table;

/// The schema of a kind of file, in its usual spellings. It is draft 7, which every editor reads.
pub fn json_schema(game: GameId, kind: FileKind) -> Value {
    let mut definitions = Table::new();
    let file = table(vocabulary(game).file(kind), &mut definitions);
    let mut schema = Table::new();
    schema.insert("$schema".to_owned(), "http://json-schema.org/draft-07/schema#".into());
    schema.insert("title".to_owned(), format!("Fracas: {} {kind}", game.title()).into());
    schema.extend(file);
    schema.insert("definitions".to_owned(), definitions.into());
    schema.into()
}

fn table(fields: &[Field], definitions: &mut Table) -> Table {
    let mut properties = Table::new();
    for field in fields {
        let mut schema = shape(&field.shape, definitions);
        schema["description"] = field.help.as_str().into();
        if let Some(default) = &field.default {
            schema["default"] = default.clone();
        }
        properties.insert(field.key.clone(), schema);
    }
    let required: Vec<&str> =
        fields.iter().filter(|f| f.required).map(|f| f.key.as_str()).collect();
    // What a table uses gives it its required keys, but no file is excused its `game`.
    let needs = if properties.contains_key("use")
        && !properties.contains_key("game")
        && !required.is_empty()
    {
        ("anyOf", json!([{ "required": required }, { "required": ["use"] }]))
    } else {
        ("required", json!(required))
    };
    let keys = [("type", "object".into()), ("properties", properties.into()), needs];
    let keys = keys.into_iter().chain([("additionalProperties", false.into())]);
    keys.map(|(key, value)| (key.to_owned(), value)).collect()
}

fn shape(of: &Shape, definitions: &mut Table) -> Value {
    match of {
        Shape::Text => json!({ "type": "string" }),
        Shape::Flag => json!({ "type": "boolean" }),
        Shape::Number { min, max } => json!({ "type": "integer", "minimum": min, "maximum": max }),
        Shape::Decimal { min, max } => json!({ "type": "number", "minimum": min, "maximum": max }),
        Shape::Choice { choices } => json!({ "enum": choices }),
        Shape::List { of, min, max } => {
            json!({ "type": "array", "items": shape(of, definitions), "minItems": min, "maxItems": max })
        }
        Shape::Table { fields, list: None } => table(fields, definitions).into(),
        Shape::Table { fields, list: Some(list) } => {
            // Creatures have different keys in different places, and gear has the same in all.
            if list == CREATURES && matches!(fields, Fields::Own(_)) {
                return json!({ "anyOf": [{ "type": "string" }, table(fields, definitions)] });
            }
            if !definitions.contains_key(list) {
                // Its place is taken first, since it may hold another of its list.
                definitions.insert(list.clone(), Value::Null);
                definitions[list] = table(fields, definitions).into();
            }
            let schema = json!({ "$ref": format!("#/definitions/{list}") });
            json!({ "anyOf": [{ "type": "string" }, schema] })
        }
        Shape::Either { shapes } => {
            json!({ "anyOf": shapes.iter().map(|of| shape(of, definitions)).collect::<Vec<_>>() })
        }
    }
}
