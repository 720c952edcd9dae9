//! What the builder asks of the engine.

use fracas_rules::Encounter;
use serde_json::{Value, json};

/// Where each fighter starts.
pub(super) fn starts(encounter: &Encounter) -> Vec<Value> {
    let setup = encounter.setup();
    let start = |fighter: &Value| {
        let squares: Vec<_> = fighter.get("at").into_iter().collect();
        let (size, hidden) = (fighter["size"].as_u64().unwrap_or(1), fighter["hidden"] == true);
        json!({ "name": fighter["name"], "at": fighter["at"], "size": size, "hidden": hidden, "squares": squares })
    };
    setup["fighters"].as_array().into_iter().flatten().map(start).collect()
}

pub(super) fn chance(_: &Encounter) -> Value {
    Value::Null
}
