//! The ids that an archive's rows get in this database.

use std::collections::HashMap;

use fracas_campaign::{DocumentId, NewIds};
use rusqlite::Connection;

use super::tables::{Holds, TABLES};
use crate::error::Result;
use crate::store::{Id, sequence};

/// By table.
pub(super) struct Ids(HashMap<&'static str, Given>);

#[derive(Default)]
struct Given {
    by_old: HashMap<Id, Id>,
    last: Id,
}

impl Ids {
    /// The rows of `from` keep their order, after all that `to` has ever had.
    pub(super) fn new(from: &Connection, to: &Connection) -> Result<Self> {
        let mut ids = Self(HashMap::new());
        for table in TABLES.iter().filter(|it| it.columns.contains(&("id", Holds::IdOf(it.name)))) {
            let last = sequence::last(to, table.name)?;
            ids.0.insert(table.name, Given { last, ..Given::default() });
            let mut select = from.prepare(&format!("SELECT id FROM {} ORDER BY id", table.name))?;
            for old in select.query_map([], |row| row.get(0))? {
                ids.of(table.name, old?);
            }
        }
        Ok(ids)
    }

    /// An id with no row, such as that of a player who has left, gets a new one all the same. So
    /// nothing in an archive can point at what is already here.
    pub(super) fn of(&mut self, table: &'static str, old: Id) -> Id {
        let Given { by_old, last } = self.0.entry(table).or_default();
        *by_old.entry(old).or_insert_with(|| {
            *last += 1;
            *last
        })
    }

    /// Keeps those that have no row from being given to a later one.
    pub(super) fn reserve(&self, db: &Connection) -> Result<()> {
        Ok(self.0.iter().try_for_each(|(table, given)| sequence::reserve(db, table, given.last))?)
    }
}

impl NewIds for Ids {
    fn document(&mut self, old: DocumentId) -> DocumentId {
        DocumentId(self.of("documents", old.0))
    }

    fn fight(&mut self, old: Id) -> Id {
        self.of("fights", old)
    }
}
