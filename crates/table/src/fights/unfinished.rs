//! What the fights that are not finished would write on a sheet.

use fracas_campaign::{Aftermath, DocumentId};

use super::storage;
use crate::app::App;
use crate::blocking::blocking;
use crate::error::Result;
use crate::store::Id;

/// Of those that a member of the party is in, oldest first.
pub(crate) async fn aftermaths(
    app: &App,
    campaign: Id,
    member: DocumentId,
) -> Result<Vec<Aftermath>> {
    let stored = app.store.read(move |db| {
        let mut query = db.prepare_cached(
            "SELECT id FROM fights
             WHERE campaign = ? AND NOT deleted AND seating ->> 'finished' IS NOT TRUE
               AND ? IN (SELECT value FROM json_each(seating, '$.documents')) ORDER BY id",
        )?;
        let ids = query.query_map([campaign, member.0], |row| row.get(0))?;
        ids.map(|id| storage::get(db, (campaign, id?))).collect::<Result<Vec<_>>>()
    });
    let stored = stored.await?;
    // One that cannot be opened cannot be finished either.
    let open = stored.into_iter().filter_map(|it| it.open().ok());
    blocking(|| open.map(|it| Aftermath::of(&it.fight, &it.seating)).collect()).await
}
