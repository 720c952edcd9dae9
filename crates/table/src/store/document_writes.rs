//! Counting the writes that touch a document, so that an open fight can tell that the sheets are as
//! they were without asking the database each time that someone looks.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};

use rusqlite::Connection;

#[derive(Default)]
pub(super) struct DocumentWrites {
    count: AtomicU64,
    /// The transaction in progress is one. It is not counted until a reader could see it.
    pending: AtomicBool,
}

impl DocumentWrites {
    pub(super) fn watch(writer: &mut Connection) -> rusqlite::Result<Arc<Self>> {
        let writes = Arc::<Self>::default();
        let watcher = Arc::clone(&writes);
        writer.update_hook(Some(move |_, _: &str, table: &str, _| {
            watcher.pending.fetch_or(table == "documents", SeqCst);
        }))?;
        Ok(writes)
    }

    pub(super) fn transaction_ended(&self) {
        self.count.fetch_add(self.pending.swap(false, SeqCst).into(), SeqCst);
    }

    pub(super) fn count(&self) -> u64 {
        self.count.load(SeqCst)
    }
}
