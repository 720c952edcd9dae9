//! The routes as an OpenAPI 3.1 document.

use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::Routes;
use super::describe::{MakeSchema, Operation};
use crate::error::ErrorReply;
use crate::store::Id;
use crate::{idempotency, revisions};

const SCHEMAS: &str = "#/components/schemas/";
/// Where the types of requests wait for their final names.
const REQUESTS: &str = "#/requests/";

/// A type may read more than it writes, as when a field has a default, so each way has its own.
struct Generators {
    requests: SchemaGenerator,
    replies: SchemaGenerator,
}

impl Routes {
    pub(crate) fn openapi(&self) -> Value {
        for page in &self.pages {
            assert!(!page.starts_with("/api"), "{page} is part of the API, and not a page");
        }
        let at = |path: &'static str| {
            let settings =
                SchemaSettings::draft2020_12().with(|it| it.definitions_path = path.into());
            settings.with_transform(RecursiveTransform(separate_reference))
        };
        let mut generators = Generators {
            requests: at(REQUESTS).for_deserialize().into_generator(),
            replies: at(SCHEMAS).for_serialize().into_generator(),
        };
        let mut paths: BTreeMap<&str, Map<_, _>> = BTreeMap::new();
        for operation in &self.operations {
            let methods = paths.entry(&operation.path).or_default();
            methods.insert(operation.method.to_owned(), operation.openapi(&mut generators));
        }
        let refusal = generators.replies.subschema_for::<ErrorReply>();
        let mut paths = json!(paths);
        let schemas = generators.into_schemas(&mut paths);
        json!({
            "openapi": "3.1.0",
            "info": {
                "title": "The Fracas table",
                "description": "Written by scripts/api from the server's routes. See api.md.",
                "version": env!("CARGO_PKG_VERSION"),
            },
            "paths": paths,
            "components": {
                "securitySchemes": { "link": {
                    "type": "http",
                    "scheme": "bearer",
                    "description": "The secret at the end of a link. The role `gm` takes the GM's, \
                        and `seat` the GM's or that of any player in the campaign.",
                } },
                "parameters": {
                    "RequestId": header(
                        idempotency::HEADER,
                        "Random text of 1 to 100 bytes. A repeat does nothing, and gets the first reply.",
                    ),
                    "Revisions": header(
                        revisions::HEADER,
                        "Documents and their revisions, as `12=3, 14=7`. If any has moved on, nothing is done.",
                    ),
                },
                "responses": { "Refusal": {
                    "description": "Nothing was changed.",
                    "content": { "application/json": { "schema": refusal } },
                } },
                "schemas": schemas,
            },
        })
    }
}

fn header(name: &str, description: &str) -> Value {
    json!({ "name": name, "in": "header", "description": description, "schema": { "type": "string" } })
}

/// Generators of clients tend to ignore properties that stand beside a `$ref`.
fn separate_reference(schema: &mut Schema) {
    if schema.get("properties").is_some()
        && let Some(reference) = schema.remove("$ref")
    {
        schema.insert("allOf".to_owned(), json!([{ "$ref": reference }]));
    }
}

impl Operation {
    fn openapi(&self, Generators { requests, replies }: &mut Generators) -> Value {
        let mut parameters = self.path_parameters(requests);
        parameters.extend(self.queries.iter().flat_map(|&it| query_parameters(it, requests)));
        if self.method != "get" {
            let shared = |name| json!({ "$ref": format!("#/components/parameters/{name}") });
            parameters.extend(["RequestId", "Revisions"].map(shared));
        }
        let mut operation = json!({ "summary": self.summary, "parameters": parameters });
        if let Some(role) = self.role {
            operation["security"] = json!([{ "link": [role] }]);
        }
        if let Some(body) = self.body {
            operation["requestBody"] =
                json!({ "required": true, "content": content(&[body], requests) });
        }
        operation["responses"] = json!({
            "200": { "description": "Done.", "content": content(&self.replies, replies) },
            "default": { "$ref": "#/components/responses/Refusal" },
        });
        operation
    }

    fn path_parameters(&self, generator: &mut SchemaGenerator) -> Vec<Value> {
        // A handler that takes only a seat has only the campaign's id in its path.
        let values = self.path_values.unwrap_or(<Id as schemars::JsonSchema>::json_schema);
        let values = values(generator).to_value();
        let schemas = values["prefixItems"].as_array().cloned().unwrap_or(vec![values]);
        let names = self.path.split('/').filter_map(|it| it.strip_prefix('{')?.strip_suffix('}'));
        let parameter = |(place, name): (usize, &str)| json!({ "name": name, "in": "path", "required": true, "schema": schemas[place] });
        names.enumerate().map(parameter).collect()
    }
}

fn query_parameters(query: MakeSchema, generator: &mut SchemaGenerator) -> Vec<Value> {
    let query = query(generator).to_value();
    let parameter = |(name, schema): (&String, &Value)| {
        let required = query["required"].as_array().is_some_and(|all| all.contains(&json!(name)));
        json!({ "name": name, "in": "query", "required": required, "schema": schema })
    };
    query["properties"].as_object().into_iter().flatten().map(parameter).collect()
}

fn content(media: &[(&str, MakeSchema)], generator: &mut SchemaGenerator) -> Map<String, Value> {
    let entry = |&(kind, schema): &(&str, MakeSchema)| {
        (kind.to_owned(), json!({ "schema": schema(generator) }))
    };
    media.iter().map(entry).collect()
}

impl Generators {
    /// Every type by name. One that is read otherwise than it is written is also there as `…Input`.
    fn into_schemas(mut self, paths: &mut Value) -> BTreeMap<String, Value> {
        let (requests, replies) =
            (self.requests.take_definitions(true), self.replies.take_definitions(true));
        for name in requests.keys().chain(replies.keys()) {
            assert!(!name.ends_with(char::is_numeric), "two types share a name: rename {name}");
        }
        let mut names: BTreeMap<_, _> = requests.keys().map(|it| (&**it, it.clone())).collect();
        // A type that refers to one that differs differs too, so this goes on until none does.
        while let Some(name) = requests.keys().find(|&name| {
            let written = replies.get(&names[&**name]);
            written.is_some_and(|written| *written != renamed(&requests[name], &names))
        }) {
            names.entry(name).and_modify(|name| name.push_str("Input"));
        }
        *paths = renamed(paths, &names);
        let read = requests.iter().map(|(name, it)| (names[&**name].clone(), renamed(it, &names)));
        read.chain(replies).collect()
    }
}

/// The same, with its references to the types of requests given their final names.
fn renamed(schema: &Value, names: &BTreeMap<&str, String>) -> Value {
    match schema {
        Value::String(text) => match text.strip_prefix(REQUESTS) {
            Some(name) => format!("{SCHEMAS}{}", names[name]).into(),
            None => schema.clone(),
        },
        Value::Array(items) => items.iter().map(|item| renamed(item, names)).collect(),
        Value::Object(keys) => keys.iter().map(|(key, it)| (key, renamed(it, names))).collect(),
        Value::Null | Value::Bool(_) | Value::Number(_) => schema.clone(),
    }
}
