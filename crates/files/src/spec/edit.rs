//! The GM's edit of a fighter in play, which may name gear as a file does.

use fracas_engine::Side;
use serde_json::Value;

use crate::vocabulary::CONDITIONS;
use crate::{Library, Problems, Table};

impl Library {
    /// Spells out the gear and the creatures that some keys of a fighter name.
    pub fn spell_out(&self, mut keys: Table) -> Result<Table, Problems> {
        let lists = self.game().forms().lists;
        let may_name = |key: &str, value: &Value| match value {
            Value::Array(_) => key != "at",
            Value::String(_) | Value::Object(_) => lists.iter().any(|it| it.singular == key),
            Value::Null | Value::Bool(_) | Value::Number(_) => false,
        };
        let mut naming = keys.clone();
        naming.retain(|key, value| may_name(key, value));
        if naming.is_empty() {
            return Ok(keys);
        }
        let fighter =
            self.fighters(&naming.clone().into(), Side::Heroes)?.pop().unwrap_or_default();
        for key in naming.keys() {
            keys.extend(fighter.get(key).map(|spelled| (key.clone(), spelled.clone())));
        }
        Ok(keys)
    }

    /// Spells out a condition that is given in a fight. An unknown name is left, as a label.
    pub fn spell_out_condition(&self, condition: Value) -> Result<Value, Problems> {
        match condition.as_str().map(|name| self.get(CONDITIONS, name)) {
            Some(known) => Ok(known.cloned().unwrap_or(condition)),
            None => self.gear(CONDITIONS, &condition),
        }
    }
}
