//! The keys of a table that a spec has no field for.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Table;

/// A null holds the place of each key that has been taken, so that it is written back there.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(transparent)]
pub(super) struct OtherKeys(pub(super) Table);

impl OtherKeys {
    pub(super) fn take<T: DeserializeOwned, E: Error>(
        &mut self,
        key: &str,
    ) -> Result<Option<T>, E> {
        let value = self.0.get_mut(key).map(Value::take).unwrap_or_default();
        serde_json::from_value(value).map_err(|why| E::custom(format_args!("`{key}`: {why}")))
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub(super) fn text(&self, key: &str) -> Option<&str> {
        self.0.get(key)?.as_str()
    }

    /// The whole table again. A field that is null is left out, and a new one goes last.
    pub(super) fn with<const N: usize>(&self, fields: [(&str, Value); N]) -> Table {
        let mut table = self.0.clone();
        table.extend(fields.map(|(key, value)| (key.to_owned(), value)));
        table.retain(|_, value| !value.is_null());
        table
    }
}

pub(super) fn value(of: impl Serialize) -> Value {
    serde_json::to_value(of).expect("a spec is plain data")
}

/// The spec of a table that the file reader has checked.
pub(super) fn checked<T: DeserializeOwned>(table: impl Into<Value>) -> T {
    serde_json::from_value(table.into()).expect("the vocabulary allows only what a spec can hold")
}
