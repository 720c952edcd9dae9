//! A fight's records, and the state and the encounter that any number of them amount to.

use std::sync::Arc;

use super::delta::DeltaOf;
use super::record::Record;
use super::snapshot::SnapshotOf;
use crate::encounter::SetupOf;
use crate::save::Save;

/// Snapshots are this many records apart for each fighter, so that their share of a record is the
/// same in a fight of any size.
const RECORDS_A_FIGHTER: usize = 8;

#[derive(Debug)]
pub(super) struct Journal<G: Save> {
    records: Vec<Arc<Record<G>>>,
    /// The indices of the secret records, in order.
    secrets: Vec<usize>,
}

impl<G: Save> Journal<G> {
    pub(super) fn new() -> Self {
        Self { records: Vec::new(), secrets: Vec::new() }
    }

    pub(super) fn records(&self) -> &[Arc<Record<G>>] {
        &self.records
    }

    /// How many of the first `head` records are not secret.
    pub(super) fn public(&self, head: usize) -> usize {
        head - self.secrets.partition_point(|&index| index < head)
    }

    pub(super) fn truncate(&mut self, head: usize) {
        self.records.truncate(head);
        self.secrets.retain(|&index| index < head);
    }

    /// Adds a record that is complete already.
    pub(super) fn push(&mut self, record: Record<G>) {
        self.secrets.extend(record.secret.then_some(self.records.len()));
        self.records.push(Arc::new(record));
    }

    /// Adds a record whose `delta` led to `snapshot`, with whichever of the two is due.
    pub(super) fn write(&mut self, record: Record<G>, delta: DeltaOf<G>, snapshot: &SnapshotOf<G>) {
        let interval = RECORDS_A_FIGHTER * snapshot.fighters.len();
        self.push(match self.records.len().is_multiple_of(interval) {
            true => Record { snapshot: Some(Box::new(snapshot.clone())), ..record },
            false => Record { delta: Some(delta), ..record },
        });
    }

    /// The state as the first `head` records leave it, worked out from the last snapshot.
    pub(super) fn snapshot_at(&self, head: usize) -> Option<SnapshotOf<G>> {
        let in_force = self.records.get(..head)?;
        let last = in_force.iter().rposition(|record| record.snapshot.is_some())?;
        let mut snapshot = in_force[last].snapshot.as_deref()?.clone();
        for record in &in_force[last + 1..] {
            record.delta.as_ref()?.apply(&mut snapshot);
        }
        Some(snapshot)
    }

    /// The encounter's setup as the first `head` records leave it.
    pub(super) fn setup_at(&self, head: usize) -> Option<SetupOf<G>> {
        let (first, later) = self.records.get(..head)?.split_first()?;
        let mut setup = first.setup.as_deref()?.clone();
        let revisions = later.iter().filter_map(|record| record.revision.as_ref());
        revisions.for_each(|revision| revision.apply(&mut setup));
        Some(setup)
    }

    /// Where the head goes to take back one whole action, with any secrets in the middle of it, or
    /// else one change of the GM's.
    pub(super) fn undone(&self, head: usize) -> Option<usize> {
        let head = self.records.get(..head)?.iter().rposition(|it| !it.follows_sheets())? + 1;
        let in_force = &self.records[1..head];
        if in_force.last()?.secret {
            return Some(head - 1);
        }
        let began = in_force.iter().rposition(|record| !record.continues && !record.secret);
        Some(began.map_or(1, |index| index + 1))
    }

    /// Where the head goes to do the same again.
    pub(super) fn redone(&self, head: usize) -> Option<usize> {
        let (_, later) = self.records.get(head..)?.split_first()?;
        let within = later.iter().take_while(|record| record.continues || record.secret).count();
        let last = later[..within].iter().rposition(|record| record.continues);
        Some(head + 1 + last.map_or(0, |index| index + 1))
    }
}

impl<G: Save> Clone for Journal<G> {
    fn clone(&self) -> Self {
        Self { records: self.records.clone(), secrets: self.secrets.clone() }
    }
}
