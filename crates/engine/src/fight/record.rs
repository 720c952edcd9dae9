//! One entry of a journal. It holds results, not instructions for working them out again, so a
//! saved fight opens whole after a rule is corrected.

use fracas_grid::FighterId;
use serde::{Deserialize, Serialize};

use super::command::Command;
use super::delta::{DeltaOf, Revision};
use super::snapshot::SnapshotOf;
use crate::encounter::{Build, SetupOf};
use crate::save::Save;
use crate::setup::{Entry, is_default};
use crate::view::Line;

/// In format 1, every record has a snapshot, and a GM's edit has the whole setup.
pub(super) const FORMAT: u32 = 2;

/// Each with the fighter whose it is.
pub(super) type Sheets<G> = Vec<(FighterId, Entry<<G as Build>::Sheet>)>;

/// One command and all that came of it.
#[derive(Debug, Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Record<G: Save> {
    pub(super) format: u32,
    /// The first record has none, nor has one that takes in sheets.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) command: Option<Command>,
    /// It carries on an action that an earlier record began, and is undone with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) continues: bool,
    /// It changes nothing that players can see, so to them it never happened.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) secret: bool,
    pub(super) lines: Vec<Line>,
    /// The whole state: in the first record, and now and then after it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) snapshot: Option<Box<SnapshotOf<G>>>,
    /// In place of a snapshot, how the state differs from the last record's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) delta: Option<DeltaOf<G>>,
    /// The encounter, in the first record.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) setup: Option<Box<SetupOf<G>>>,
    /// What the GM changed of the encounter.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) revision: Option<Box<Revision<G>>>,
    /// Sheets from outside the fight, as they were when it took them in.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) sheets: Sheets<G>,
}

impl<G: Save> Record<G> {
    /// The journal fills in what became of the state and the encounter.
    pub(super) fn new(command: Option<Command>, lines: Vec<Line>) -> Self {
        let (continues, secret, snapshot, delta, setup, revision, sheets) = Default::default();
        Self {
            format: FORMAT,
            command,
            continues,
            secret,
            lines,
            snapshot,
            delta,
            setup,
            revision,
            sheets,
        }
    }

    /// Whether it only keeps up with the sheets, and so is nobody's move.
    pub(super) fn follows_sheets(&self) -> bool {
        self.continues && !self.sheets.is_empty()
    }

    pub(super) fn revises(&self) -> bool {
        self.setup.is_some() || self.revision.is_some()
    }
}
