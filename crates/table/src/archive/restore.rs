//! Adding an archive's campaign beside the others.

use rusqlite::{Connection, ToSql, params_from_iter};
use serde::Serialize;

use super::convert::Converter;
use super::tables::{Holds, TABLES, insert};
use super::unpack::Unpacked;
use crate::app::App;
use crate::blocking::blocking;
use crate::error::Result;
use crate::store::{Id, campaigns};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct RestoredCampaign {
    id: Id,
    /// It is numbered if the name was taken.
    name: String,
}

/// Play waits only while the rows are written, which is one transaction.
pub(super) async fn restore(
    app: &App,
    name: Option<String>,
    unpack: impl FnOnce() -> Result<Unpacked> + Send + 'static,
) -> Result<RestoredCampaign> {
    let turn = app.store.long_task().await;
    let (unpacked, turn) = blocking(move || unpack().map(|it| (it, turn))).await??;
    let add = move |db: &Connection| {
        let _turn = turn;
        add(db, unpacked, name)
    };
    app.store.write(add).await
}

fn add(db: &Connection, unpacked: Unpacked, name: Option<String>) -> Result<RestoredCampaign> {
    let Unpacked { db: from, campaign, mut container } = unpacked;
    let name = campaigns::free_name(db, name.as_ref().unwrap_or(&campaign.name).trim())?;
    from.execute("UPDATE campaigns SET name = ?", [&name])?;

    let mut converter = Converter::new((&from, &campaign), container.origin, db)?;
    for table in TABLES {
        let columns = table.columns_but(&[Holds::Skipped]);
        let bytes_at =
            columns.iter().position(|&it| table.columns.contains(&(it, Holds::PictureBytes)));
        let mut insert = db.prepare(&insert(table.name, &columns))?;
        converter.each_row(table, |row, cells| {
            let mut values: Vec<&dyn ToSql> = cells.iter().map(|cell| cell as _).collect();
            let bytes;
            if let Some(at) = bytes_at {
                let (key, media_type): (String, String) = (row.get("key")?, row.get("media_type")?);
                bytes = container.picture(&key, &media_type)?;
                values[at] = &bytes;
            }
            insert.execute(params_from_iter(values))?;
            Ok(())
        })?;
    }
    converter.ids.reserve(db)?;
    Ok(RestoredCampaign { id: converter.ids.of("campaigns", campaign.id), name })
}
