//! A sender's own id for a request, by which a repeat is known.

use serde::Deserialize;

const MAX_BYTES: usize = 100;

/// Any text of 1 to 100 bytes. A request that is sent again with the same id is done only once.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "String")]
pub(crate) struct RequestId(String);

impl RequestId {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for RequestId {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        match id.len() {
            1..=MAX_BYTES => Ok(Self(id)),
            _ => Err(format!("an id has 1 to {MAX_BYTES} bytes")),
        }
    }
}
