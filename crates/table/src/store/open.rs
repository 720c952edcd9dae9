//! Opening the data folder: one server at a time, checked, backed up and brought up to date.

use std::fs::{DirBuilder, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, ffi};
use tokio::sync::Mutex;

use super::backups::Backups;
use super::document_writes::DocumentWrites;
use super::{Store, migrations, sequence};
use crate::blocking::blocking;

pub(super) const DATABASE: &str = "fracas.sqlite";

/// Why the data folder could not be used. Whatever was in it is as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    #[error("cannot use the data folder {}: {cause}", .folder.display())]
    Folder { folder: PathBuf, cause: io::Error },
    #[error("another Fracas is serving {}: stop it, or choose another folder with --data", .0.display())]
    InUse(PathBuf),
    #[error(
        "{} was written by a newer Fracas (data version {found}, and this one knows up to {}): \
         upgrade Fracas, or choose another folder with --data",
        .file.display(), migrations::LATEST
    )]
    Newer { file: PathBuf, found: u32 },
    #[error(
        "{} is damaged ({cause}), and has been left as it is: move the fracas.sqlite* files elsewhere, \
         start again, and import each campaign's newest file from the backups folder beside them",
        .file.display()
    )]
    Damaged { file: PathBuf, cause: String },
    #[error("the disk that holds {} is full, and nothing in it has changed: free some space", .0.display())]
    DiskFull(PathBuf),
    #[error("cannot use {}, and nothing in it has changed: {cause}", .file.display())]
    Database { file: PathBuf, cause: String },
}

impl Store {
    pub(crate) fn open(folder: &Path) -> Result<Self, OpenError> {
        let lock = lock(folder)?;
        let file = folder.join(DATABASE);
        let failed = |error| explain(&file, &error);

        refuse_orphaned_log(&file)?;
        let version = if file.exists() { inspect(&file)? } else { 0 };
        let mut writer = Connection::open(&file).map_err(failed)?;
        if (1..migrations::LATEST).contains(&(version as usize)) {
            back_up(&writer, folder, version)?;
        }
        // `fullfsync` is what makes a commit durable on macOS.
        let durable = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
                       PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;";
        writer.execute_batch(durable).map_err(failed)?;
        migrations::all().to_latest(&mut writer).map_err(|error| {
            if let rusqlite_migration::Error::RusqliteError { err, .. } = error {
                return failed(err);
            }
            OpenError::Database { file: file.clone(), cause: error.to_string() }
        })?;
        // With no room for the copy that this takes, the table still works, and it can wait.
        let _ = keep_compact(&writer);

        // Backups outlive a database that is lost, and a new campaign must not take them for its own.
        let backups = Backups::in_folder(folder);
        sequence::reserve(&writer, "campaigns", backups.last_campaign()).map_err(failed)?;

        let document_writes = DocumentWrites::watch(&mut writer).map_err(failed)?;
        let reader = read_only(&file).map_err(failed)?;
        let shared = |connection: Connection| {
            connection.set_prepared_statement_cache_capacity(64);
            Arc::new(Mutex::new(connection))
        };
        Ok(Self {
            reader: shared(reader),
            writer: shared(writer),
            document_writes,
            folder: folder.to_owned(),
            long_tasks: Arc::default(),
            backups,
            is_new: version == 0,
            _lock: lock,
        })
    }

    /// Gives the space of what has been erased back to the system now, and not at some later commit.
    pub(crate) async fn shrink(&self) {
        // It would wait for a snapshot to end, and keep every change waiting with it.
        let _turn = self.long_task().await;
        let writer = Arc::clone(&self.writer).lock_owned().await;
        // What was erased is erased whether or not this works.
        let _ = blocking(move || fold_log(&writer)).await;
    }
}

fn fold_log(db: &Connection) -> rusqlite::Result<()> {
    db.pragma_update(None, "wal_checkpoint", "TRUNCATE")
}

/// Makes the file shrink whenever something in it is erased.
fn keep_compact(db: &Connection) -> rusqlite::Result<()> {
    if db.pragma_query_value(None, "auto_vacuum", |row| row.get(0))? {
        return Ok(());
    }
    db.execute_batch("PRAGMA auto_vacuum = FULL; VACUUM;")?;
    fold_log(db)
}

/// SQLite would start afresh and delete the log, which may be all that is left of the data.
fn refuse_orphaned_log(file: &Path) -> Result<(), OpenError> {
    let holds_bytes = |file: &Path| file.metadata().is_ok_and(|it| it.len() > 0);
    if holds_bytes(file) || !holds_bytes(&file.with_extension("sqlite-wal")) {
        return Ok(());
    }
    let cause = "it is empty or missing, though fracas.sqlite-wal holds changes to it".to_owned();
    Err(OpenError::Damaged { file: file.to_owned(), cause })
}

fn lock(folder: &Path) -> Result<File, OpenError> {
    let failed = |cause| OpenError::Folder { folder: folder.to_owned(), cause };
    let mut builder = DirBuilder::new();
    // The folder holds everyone's secrets.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).map_err(failed)?;
    let file = File::create(folder.join("fracas.lock")).map_err(failed)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse(folder.to_owned())),
        Err(TryLockError::Error(cause)) => Err(failed(cause)),
    }
}

pub(super) fn read_only(file: &Path) -> rusqlite::Result<Connection> {
    Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_ONLY)
}

/// The version of a sound database that we can read, found without writing to it.
fn inspect(file: &Path) -> Result<u32, OpenError> {
    let failed = |error| explain(file, &error);
    let db = read_only(file).map_err(failed)?;
    let found: u32 = db.query_row("PRAGMA user_version", [], |row| row.get(0)).map_err(failed)?;
    if found as usize > migrations::LATEST {
        return Err(OpenError::Newer { file: file.to_owned(), found });
    }
    let verdict: String =
        db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)).map_err(failed)?;
    if verdict != "ok" {
        let cause = verdict.lines().last().unwrap_or_default().to_owned();
        return Err(OpenError::Damaged { file: file.to_owned(), cause });
    }
    Ok(found)
}

/// Copies the database beside itself, never over an earlier backup.
fn back_up(db: &Connection, folder: &Path, version: u32) -> Result<(), OpenError> {
    let named = |copy: u32| folder.join(format!("backup-v{version}-{copy}.sqlite"));
    let backup = named((1..u32::MAX).find(|&copy| !named(copy).exists()).unwrap_or(0));
    db.backup(MAIN_DB, &backup, None::<fn(_)>).map_err(|error| {
        // Half a backup would be taken for a whole one.
        let _ = std::fs::remove_file(&backup);
        let cause = format!("the backup before upgrading failed ({error})");
        OpenError::Folder { folder: folder.to_owned(), cause: io::Error::other(cause) }
    })
}

fn explain(file: &Path, error: &rusqlite::Error) -> OpenError {
    let (file, cause) = (file.to_owned(), error.to_string());
    if is_disk_full(error) {
        return OpenError::DiskFull(file);
    }
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
            OpenError::Damaged { file, cause }
        }
        _ => OpenError::Database { file, cause },
    }
}

/// SQLite reports no room for the log's index as a failure of I/O.
fn is_disk_full(error: &rusqlite::Error) -> bool {
    let code = error.sqlite_error().map(|error| error.extended_code);
    matches!(code, Some(ffi::SQLITE_FULL | ffi::SQLITE_IOERR_SHMSIZE))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_is_named_whichever_file_meets_it() {
        let told = |code| {
            let error = rusqlite::Error::SqliteFailure(ffi::Error::new(code), None);
            explain(Path::new("data"), &error).to_string()
        };
        assert!(told(ffi::SQLITE_FULL).contains("disk that holds data is full"));
        assert!(told(ffi::SQLITE_IOERR_SHMSIZE).contains("disk that holds data is full"));
        assert!(!told(ffi::SQLITE_IOERR_READ).contains("full"));
    }
}
