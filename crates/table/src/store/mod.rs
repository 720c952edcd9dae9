//! Everything that the table keeps, in one SQLite file.

pub(crate) mod awards;
pub(crate) mod backups;
pub(crate) mod bin;
pub(crate) mod campaigns;
mod document_writes;
pub(crate) mod documents;
mod first_write;
pub(crate) mod handouts;
mod long_tasks;
pub(crate) mod messages;
mod migrations;
pub(crate) mod notes;
mod open;
pub(crate) mod pictures;
pub(crate) mod players;
pub(crate) mod portraits;
pub(crate) mod requests;
pub(crate) mod scratch;
pub(crate) mod sequence;
mod subjects;
pub(crate) mod travels;

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use rusqlite::types::Type;
use rusqlite::{Connection, Row, TransactionBehavior};
use serde::de::{DeserializeOwned, IntoDeserializer};
use tokio::sync::Mutex;

use self::backups::Backups;
use self::document_writes::DocumentWrites;
pub(crate) use self::first_write::with_first_write;
pub use self::open::OpenError;
pub(crate) use self::subjects::{copy_subjects, follow_changes};
use crate::blocking::blocking;
use crate::error::{Error, Result};

pub(crate) type Id = i64;

pub(crate) struct Store {
    /// Apart from the writer, so that a read never waits for the disk to flush.
    reader: Arc<Mutex<Connection>>,
    writer: Arc<Mutex<Connection>>,
    document_writes: Arc<DocumentWrites>,
    folder: PathBuf,
    long_tasks: Arc<Mutex<()>>,
    pub(crate) backups: Backups,
    /// There was no database until it was opened.
    pub(crate) is_new: bool,
    /// Held while the store is open, and freed by the system however the process ends.
    _lock: File,
}

impl Store {
    /// Runs `work` on one consistent view of the data.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let mut connection = Arc::clone(&self.reader).lock_owned().await;
        blocking(move || in_transaction(&mut connection, TransactionBehavior::Deferred, work))
            .await?
    }

    /// It has gone up by the time that any change to a document is acknowledged.
    pub(crate) fn document_writes(&self) -> u64 {
        self.document_writes.count()
    }

    /// Runs `work` as one transaction, which is on disk when this returns `Ok` and has left no
    /// trace when it returns `Err`.
    pub(crate) async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let waiting = first_write::waiting();
        let work = move |db: &Connection| {
            waiting.iter().try_for_each(|extra| extra(db))?;
            work(db)
        };
        let mut connection = Arc::clone(&self.writer).lock_owned().await;
        let document_writes = Arc::clone(&self.document_writes);
        let task = blocking(move || {
            let result = in_transaction(&mut connection, TransactionBehavior::Immediate, work);
            document_writes.transaction_ended();
            result
        });
        let result = task.await??;
        first_write::committed();
        Ok(result)
    }

    /// A transaction that outlasts the process, but does not wait for the disk: a power cut before
    /// the next [`Self::write`] may lose it.
    pub(crate) async fn write_unflushed(
        &self,
        work: impl FnOnce(&Connection) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        let mut connection = Arc::clone(&self.writer).lock_owned().await;
        let task = blocking(move || {
            connection.pragma_update(None, "synchronous", "NORMAL")?;
            let result = in_transaction(&mut connection, TransactionBehavior::Immediate, work);
            connection.pragma_update(None, "synchronous", "FULL")?;
            result
        });
        task.await?
    }
}

fn in_transaction<T>(
    connection: &mut Connection,
    behaviour: TransactionBehavior,
    work: impl FnOnce(&Connection) -> Result<T>,
) -> Result<T> {
    let transaction = connection.transaction_with_behavior(behaviour)?;
    let result = work(&transaction)?;
    transaction.commit()?;
    Ok(result)
}

/// A column that holds JSON.
pub(crate) fn json<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> rusqlite::Result<T> {
    decoded(column, serde_json::from_str(row.get_ref(column)?.as_str()?))
}

/// A column that holds a variant's name.
pub(crate) fn variant<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> rusqlite::Result<T> {
    decoded(column, T::deserialize(row.get_ref(column)?.as_str()?.into_deserializer()))
}

fn decoded<T>(column: usize, result: serde_json::Result<T>) -> rusqlite::Result<T> {
    result.map_err(|why| rusqlite::Error::FromSqlConversionFailure(column, Type::Text, why.into()))
}

/// 128 bits from the system, in hexadecimal.
pub(crate) fn fresh_secret() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(Error::internal)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

#[cfg(test)]
mod tests {
    use fracas_campaign::Campaign;
    use fracas_games::GameId;

    use super::*;

    #[tokio::test]
    async fn a_full_disk_is_explained_and_loses_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path()).unwrap();
        let limit = |pages: u32| {
            store.write(move |db| Ok(db.pragma_update(None, "max_page_count", pages)?))
        };
        let add = |name: &'static str, bytes: usize| {
            store.write(move |db| {
                let campaign = campaigns::add(db, &Campaign::new(GameId::ALL[0], name)?)?;
                pictures::add(db, campaign.id, "image/png", &vec![0; bytes])
            })
        };
        add("Before", 10).await.unwrap();
        limit(1).await.unwrap();
        let error = add("Too much", 1 << 20).await.unwrap_err();
        assert_eq!(error.status(), 507);
        assert!(error.to_string().contains("disk is full"));
        limit(100_000).await.unwrap();
        add("After", 1 << 20).await.unwrap();

        drop(store);
        let kept = Store::open(folder.path()).unwrap().read(campaigns::list).await.unwrap();
        assert_eq!(kept.iter().map(|it| &it.name).collect::<Vec<_>>(), ["Before", "After"]);
    }

    #[tokio::test]
    async fn commits_wait_for_the_disk() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path()).unwrap();
        store.write_unflushed(|_| Err(Error::bad("refused"))).await.unwrap_err();
        let level = store.write(|db| Ok(db.query_row("PRAGMA synchronous", [], |row| row.get(0))?));
        assert!(matches!(level.await, Ok(2)), "2 is FULL");
    }
}
