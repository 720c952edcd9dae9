//! Which players have come to the table since it started. One who is only on a campaign's list, as
//! after an import, has not. A phone that sleeps has not left, so nobody is ever struck off.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::store::Id;

#[derive(Default)]
pub(crate) struct Arrivals(Mutex<HashSet<Id>>);

impl Arrivals {
    /// Whether it is news.
    pub(crate) fn add(&self, player: Id) -> bool {
        self.players().insert(player)
    }

    pub(crate) fn has(&self, player: Id) -> bool {
        self.players().contains(&player)
    }

    fn players(&self) -> MutexGuard<'_, HashSet<Id>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
