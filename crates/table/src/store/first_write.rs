//! Work that goes into the transaction of a request's change, whichever route makes that change.

use std::cell::RefCell;
use std::sync::Arc;

use rusqlite::Connection;

use crate::error::Result;

type Work = Arc<dyn Fn(&Connection) -> Result<()> + Send + Sync>;

tokio::task_local! {
    static WAITING: RefCell<Vec<Work>>;
}

/// Awaits `future`. The first write that it commits begins with `work`, and fails if that does.
/// A write in a task that `future` spawns is not its own.
pub(crate) async fn with_first_write<T>(
    work: impl Fn(&Connection) -> Result<()> + Send + Sync + 'static,
    future: impl Future<Output = T>,
) -> T {
    let mut all = waiting();
    all.push(Arc::new(work));
    WAITING.scope(RefCell::new(all), future).await
}

pub(super) fn waiting() -> Vec<Work> {
    WAITING.try_with(|all| all.borrow().clone()).unwrap_or_default()
}

pub(super) fn committed() {
    // Outside a request, nothing was waiting.
    let _ = WAITING.try_with(RefCell::take);
}
