//! The journal of a fight. Its records hold results, not instructions for working them out again,
//! so a saved fight opens whole after a rule is corrected.

use serde::{Deserialize, Serialize};

use super::command::Command;
use super::snapshot::SnapshotOf;
use crate::encounter::SetupOf;
use crate::save::Save;
use crate::setup::is_default;
use crate::view::Line;

pub(super) const FORMAT: u32 = 1;

/// One command and all that came of it.
#[derive(Debug, Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Record<G: Save> {
    pub(super) format: u32,
    /// The first record has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) command: Option<Command>,
    /// It carries on an action that an earlier record began, and is undone with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) continues: bool,
    pub(super) lines: Vec<Line>,
    pub(super) snapshot: SnapshotOf<G>,
    /// The encounter from here on: in the first record, and wherever the GM changed it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) setup: Option<Box<SetupOf<G>>>,
}

impl<G: Save> Clone for Record<G> {
    fn clone(&self) -> Self {
        Self {
            command: self.command.clone(),
            lines: self.lines.clone(),
            snapshot: self.snapshot.clone(),
            setup: self.setup.clone(),
            ..*self
        }
    }
}
