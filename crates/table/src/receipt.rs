//! A sender's own id for a request, by which a repeat is known.

use serde::Deserialize;

const MOST_BYTES: usize = 100;

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Receipt(String);

impl Receipt {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Receipt {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        match id.len() {
            1..=MOST_BYTES => Ok(Self(id)),
            _ => Err(format!("an id has 1 to {MOST_BYTES} bytes")),
        }
    }
}
