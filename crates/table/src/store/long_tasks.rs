//! Work on a whole campaign, which takes turns with its like and leaves play alone.

use std::fs::File;
use std::sync::Arc;

use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::OwnedMutexGuard;

use super::{Store, in_transaction, open};
use crate::error::Result;

/// While it is held no other long task runs, which bounds the memory that they take together.
pub(crate) struct Turn {
    _held: OwnedMutexGuard<()>,
}

impl Store {
    pub(crate) async fn long_task(&self) -> Turn {
        Turn { _held: Arc::clone(&self.long_tasks).lock_owned().await }
    }

    /// Runs `work` on one consistent view of the data, through a connection of its own, so that
    /// neither reads nor writes wait for it. It blocks.
    pub(crate) fn snapshot<T>(
        &self,
        _: &Turn,
        work: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<T> {
        let mut connection = open::read_only(&self.folder.join(open::DATABASE))?;
        in_transaction(&mut connection, TransactionBehavior::Deferred, work)
    }

    /// In the data folder, since the system's own may be held in memory. It has no name, and goes
    /// however the process ends.
    pub(crate) fn temporary_file(&self) -> Result<File> {
        Ok(tempfile::tempfile_in(&self.folder)?)
    }
}
