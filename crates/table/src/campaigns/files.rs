//! Files in and out: the same TOML that the command line reads.

use axum::extract::State;
use axum::http::{HeaderName, header};
use fracas_campaign::{Campaign, Command};
use fracas_engine::spelling::slug;
use fracas_files::{Draft, FileKind, MAX_BYTES};
use serde::{Deserialize, Serialize};

use super::documents::DocumentPath;
use super::manage::add_numbered;
use super::views::CampaignView;
use super::{apply, look};
use crate::access::{Gm, GmSeat, Seat};
use crate::app::App;
use crate::blocking::blocking;
use crate::error::{Error, Result};
use crate::extract::{Json, Path, Query, Upload};
use crate::notices::Notice;
use crate::reply::Download;
use crate::routes::Routes;
use crate::store::{Id, campaigns, documents};

const TOO_LARGE: &str = "This campaign's file could not be imported again. Export its parts one at \
                         a time, download it all from its Settings, or copy the data folder.";

pub(super) fn routes() -> Routes {
    let within = Routes::new()
        .post("/import", "Import an encounter's, a character's or a pack's TOML", import)
        .get("/export", "Export a campaign as TOML", export_campaign)
        .get("/documents/{id}/export", "Export a document as TOML", export_document);
    Routes::new()
        .post("/api/campaigns/import", "Import a campaign's TOML", import_campaign)
        .nest("/api/campaigns/{campaign}", within)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct UploadName {
    /// What the file is called. It goes in messages, and is never opened.
    #[serde(default)]
    pub(super) name: String,
}

/// A file for the browser to save.
pub(super) type Attachment = ([(HeaderName, String); 1], Download);

/// What a file is called on any system, without its ending.
pub(crate) fn file_stem(name: &str) -> String {
    let mut stem = slug(name);
    stem.retain(|letter| letter.is_ascii_alphanumeric() || letter == '-');
    Some(stem.trim_matches('-')).filter(|stem| !stem.is_empty()).unwrap_or("fracas").to_owned()
}

pub(super) fn attachment(name: &str, extension: &str, text: String) -> Attachment {
    let stem = file_stem(name);
    let media_type = if extension == "csv" { "text/csv" } else { "application/toml" };
    (
        [(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{stem}.{extension}\""))],
        Download::new(format!("{media_type}; charset=utf-8"), text),
    )
}

async fn import_campaign(
    State(app): State<App>,
    _: Gm,
    Query(UploadName { name }): Query<UploadName>,
    Upload(bytes): Upload<MAX_BYTES>,
) -> Result<Json<CampaignView>> {
    let read = move || Draft::from_bytes(&name, &bytes, Some(FileKind::Campaign));
    let draft = blocking(read).await??;
    let add = move |db: &_| add_numbered(db, Campaign::from_file(&draft, documents::next_id(db)?)?);
    Ok(Json(app.store.write(add).await?.into()))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ImportedFile {
    /// What it turned out to be.
    kind: FileKind,
    message: String,
}

async fn import(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Query(UploadName { name }): Query<UploadName>,
    Upload(bytes): Upload<MAX_BYTES>,
) -> Result<Json<ImportedFile>> {
    let draft = blocking(move || Draft::from_bytes(&name, &bytes, None)).await??;
    let kind = draft.kind();
    Ok(Json(ImportedFile { kind, message: import_draft(&app, seat, draft).await? }))
}

/// Takes a file in, tells the open pages, and says what came of it.
pub(super) async fn import_draft(app: &App, seat: Seat, draft: Draft) -> Result<String> {
    let (campaign, joins_party) = (seat.campaign.id, draft.kind() == FileKind::Character);
    let (_, outcome) = apply(app, seat, Command::Import(draft)).await?;
    app.notices.send(campaign, if joins_party { Notice::Party } else { Notice::Preparation });
    Ok(outcome.messages.join(" "))
}

async fn export_campaign(State(app): State<App>, _: Gm, Path(id): Path<Id>) -> Result<Attachment> {
    let row = app.store.read(move |db| campaigns::get(db, id)).await?;
    look(&app, row, |campaign| {
        let text = campaign.export()?.to_toml();
        // A backup that is too large to come back must not pass for one.
        Draft::from_toml("", &text, Some(FileKind::Campaign)).map_err(|why| {
            Error::invalid(
                [TOO_LARGE.to_owned()].into_iter().chain(why.iter().map(|it| it.message.clone())),
            )
        })?;
        Ok(attachment(&campaign.name, "toml", text))
    })
    .await
}

async fn export_document(
    State(app): State<App>,
    seat: Seat,
    Path((_, id)): DocumentPath,
) -> Result<Attachment> {
    let actor = seat.actor();
    look(&app, seat.campaign, move |campaign| {
        let document = actor.find(&campaign.documents, id)?;
        Ok(attachment(document.name(), "toml", campaign.export_document(document)?.to_toml()))
    })
    .await
}
