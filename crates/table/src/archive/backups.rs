//! The routes for a campaign's backups. A request gives only a backup's number, which is looked
//! for among those that are there.

use axum::extract::State;
use fracas_campaign::checked_name;
use serde::{Deserialize, Serialize};

use super::limits::Origin;
use super::restore::{self, RestoredCampaign};
use super::schedule;
use super::transfer::{self, ArchiveFile};
use super::unpack::Unpacked;
use crate::access::GmSeat;
use crate::app::App;
use crate::blocking::blocking;
use crate::campaigns::file_stem;
use crate::error::Result;
use crate::extract::{Json, Path};
use crate::routes::Routes;
use crate::store::Id;
use crate::store::backups::EXTENSION;

pub(super) fn routes() -> Routes {
    Routes::new()
        .get("/", "List a campaign's backups", list)
        .post("/", "Back a campaign up now, if it has changed", add)
        .get("/{backup}", "Download a backup", download)
        .post("/{backup}/restore", "Add a backup's campaign beside the others", restore)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct BackupList {
    /// Newest first.
    backups: Vec<BackupSummary>,
    /// Why the last one that was due could not be made.
    failure: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct BackupSummary {
    id: u32,
    /// As `2027-03-14T19:30:05Z`.
    made: String,
    bytes: u64,
}

async fn list(State(app): State<App>, GmSeat(seat): GmSeat) -> Result<Json<BackupList>> {
    let (campaign, failure) = (seat.campaign.id, app.store.backups.failure(seat.campaign.id));
    let backups = blocking(move || app.store.backups.list(campaign)).await?.into_iter();
    let backups = backups.map(|it| BackupSummary { id: it.number, made: it.made, bytes: it.bytes });
    Ok(Json(BackupList { backups: backups.collect(), failure }))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct BackedUp {
    /// It is false if nothing has changed since the last.
    made: bool,
}

async fn add(State(app): State<App>, GmSeat(seat): GmSeat) -> Result<Json<BackedUp>> {
    Ok(Json(BackedUp { made: schedule::back_up(&app, seat.campaign.id).await? }))
}

async fn download(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((campaign, number)): Path<(Id, u32)>,
) -> Result<ArchiveFile> {
    let (backup, file) = blocking(move || app.store.backups.open(campaign, number)).await??;
    let (stem, made) = (file_stem(&seat.campaign.name), backup.made.replace(':', ""));
    transfer::send(file, &format!("{stem}-{made}.{EXTENSION}"))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct BackupRestoring {
    /// For the new campaign. Without one, it has the name that it had then.
    name: Option<String>,
}

async fn restore(
    State(app): State<App>,
    _: GmSeat,
    Path((campaign, number)): Path<(Id, u32)>,
    Json(BackupRestoring { name }): Json<BackupRestoring>,
) -> Result<Json<RestoredCampaign>> {
    name.as_deref().map(checked_name).transpose()?;
    let keeper = app.clone();
    let unpack = move || {
        let (_, file) = keeper.store.backups.open(campaign, number)?;
        Unpacked::from_file(file, Origin::OwnBackup)
    };
    restore::restore(&app, name, unpack).await.map(Json)
}
