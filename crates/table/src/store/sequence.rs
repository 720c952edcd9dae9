//! The ids that a table has given out.

use rusqlite::{Connection, params};

use super::Id;

/// 0 if it has given none.
pub(crate) fn last(db: &Connection, table: &str) -> rusqlite::Result<Id> {
    let last = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = ?";
    db.prepare_cached(last)?.query_row([table], |row| row.get(0))
}

/// No row that is added from now on has this id, or a lower one.
pub(crate) fn reserve(db: &Connection, table: &str, id: Id) -> rusqlite::Result<()> {
    let raise = "UPDATE sqlite_sequence SET seq = ?2 WHERE name = ?1";
    if id > last(db, table)? && db.execute(raise, params![table, id])? == 0 {
        db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", params![table, id])?;
    }
    Ok(())
}
