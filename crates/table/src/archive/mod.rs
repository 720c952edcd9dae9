//! A whole campaign in one file, and the backups that are such files.
//!
//! `write` puts the rows that `tables` lists into a zip. On the way back `container` opens it,
//! `unpack` brings its rows up to date, `check` tries them, and `restore` adds them under new ids.

mod backups;
mod check;
mod container;
mod convert;
mod format;
mod ids;
mod limits;
mod restore;
mod schedule;
mod tables;
mod transfer;
mod unpack;
mod write;

use axum::extract::State;
use rusqlite::Connection;

use self::restore::RestoredCampaign;
pub(crate) use self::schedule::keep_backups;
use self::transfer::ArchiveFile;
use crate::access::Gm;
use crate::app::App;
use crate::blocking::blocking;
use crate::campaigns::file_stem;
use crate::error::{Error, Result};
use crate::extract::{Json, LargeUpload, Path};
use crate::routes::Routes;
use crate::store::backups::EXTENSION;
use crate::store::{Id, campaigns};

pub(crate) fn routes() -> Routes {
    Routes::new()
        .post("/api/archives", "Add the whole campaign that is in a .fracas file", upload)
        .get("/api/campaigns/{campaign}/archive", "Download a whole campaign as one file", download)
        .nest("/api/campaigns/{campaign}/backups", backups::routes())
}

async fn upload(
    State(app): State<App>,
    _: Gm,
    LargeUpload(body): LargeUpload,
) -> Result<Json<RestoredCampaign>> {
    let file = transfer::receive(body, app.store.temporary_file()?).await?;
    restore::restore(&app, None, || check::checked(file)).await.map(Json)
}

async fn download(State(app): State<App>, _: Gm, Path(id): Path<Id>) -> Result<ArchiveFile> {
    let turn = app.store.long_task().await;
    let making = blocking(move || {
        let file = app.store.temporary_file()?;
        let name = app.store.snapshot(&turn, |db: &Connection| {
            let stem = file_stem(&campaigns::get(db, id)?.name);
            let day: String =
                db.query_row("SELECT date('now', 'localtime')", [], |it| it.get(0))?;
            write::write(db, id, "", &file).map(|()| format!("{stem}-{day}.{EXTENSION}"))
        })?;
        // A file that could not come back must not pass for a safe copy.
        check::checked(file.try_clone()?).map_err(could_not_come_back)?;
        transfer::send(file, &name)
    });
    making.await?
}

fn could_not_come_back(why: Error) -> Error {
    if why.status().is_server_error() {
        return why;
    }
    let mend = "This campaign's file could not be imported again. Delete what is in the way and \
                empty the bin, or copy the data folder.";
    Error::invalid([mend.to_owned(), why.to_string()])
}
