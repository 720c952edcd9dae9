//! The routes that any document has: read, add, edit, copy, delete and restore.

use axum::extract::State;
use fracas_campaign::{Command, DocumentEdit, DocumentId, Kind};
use fracas_files::spec::Fragment;
use fracas_games::characters::GrowthOffer;
use serde::{Deserialize, Serialize};

use super::views::{DocumentView, PartyMember};
use super::{apply_to_document, look};
use crate::access::{GmSeat, Seat};
use crate::app::App;
use crate::error::Result;
use crate::extract::{Json, Path};
use crate::routes::Routes;
use crate::store::Id;

/// A campaign, and one of its documents.
pub(crate) type DocumentPath = Path<(Id, DocumentId)>;

pub(super) fn routes() -> Routes {
    Routes::new()
        .get("/documents", "List every document, those in the bin too", list)
        .post("/documents", "Add a document", add)
        .get("/documents/{id}", "Read a document", read)
        .patch("/documents/{id}", "Edit a document", edit)
        .delete("/documents/{id}", "Put a document in the bin", delete)
        .post("/documents/{id}/copy", "Copy a document", copy)
        .post("/documents/{id}/restore", "Take a document out of the bin", restore)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct DocumentList {
    /// Oldest first.
    documents: Vec<DocumentView>,
}

async fn list(State(app): State<App>, GmSeat(seat): GmSeat) -> Result<Json<DocumentList>> {
    look(&app, seat.campaign, |campaign| {
        let all = campaign.documents.all().map(|it| DocumentView::new(&campaign.documents, it));
        Ok(Json(DocumentList { documents: all.collect() }))
    })
    .await
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
enum DocumentDetails {
    Member(Box<MemberDetails>),
    Other(Box<DocumentView>),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct MemberDetails {
    #[serde(flatten)]
    member: PartyMember,
    /// The ways of growing that you may choose for it.
    offers: Vec<GrowthOffer>,
}

async fn read(
    State(app): State<App>,
    seat: Seat,
    Path((_, id)): DocumentPath,
) -> Result<Json<DocumentDetails>> {
    let actor = seat.actor();
    look(&app, seat.campaign, move |campaign| {
        let (documents, document) = (&campaign.documents, actor.find(&campaign.documents, id)?);
        Ok(Json(if document.kind().in_party() {
            DocumentDetails::Member(Box::new(MemberDetails {
                member: PartyMember::new(
                    (campaign.game, &campaign.rules),
                    actor,
                    documents,
                    document,
                )?,
                offers: campaign.growth_offers(actor, document)?,
            }))
        } else {
            DocumentDetails::Other(Box::new(DocumentView::new(documents, document)))
        }))
    })
    .await
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct NewDocument {
    kind: Kind,
    body: Fragment,
}

async fn add(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Json(NewDocument { kind, body }): Json<NewDocument>,
) -> Result<Json<DocumentView>> {
    apply_to_document(&app, seat, Command::Add { kind, body }).await
}

async fn edit(
    State(app): State<App>,
    seat: Seat,
    Path((_, id)): DocumentPath,
    Json(edit): Json<DocumentEdit>,
) -> Result<Json<DocumentView>> {
    apply_to_document(&app, seat, Command::Edit(id, edit)).await
}

async fn copy(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((_, id)): DocumentPath,
) -> Result<Json<DocumentView>> {
    apply_to_document(&app, seat, Command::Copy(id)).await
}

async fn delete(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((_, id)): DocumentPath,
) -> Result<Json<DocumentView>> {
    apply_to_document(&app, seat, Command::Delete(id)).await
}

async fn restore(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((_, id)): DocumentPath,
) -> Result<Json<DocumentView>> {
    apply_to_document(&app, seat, Command::Restore(id)).await
}
