//! What a change to a document would reach, for a page to say before it makes that change.

use axum::extract::State;
use fracas_campaign::{DocumentId, Kind, Use};
use fracas_files::spec::CREATURES;
use serde::{Deserialize, Serialize};

use super::documents::DocumentPath;
use super::look;
use crate::access::GmSeat;
use crate::app::App;
use crate::error::Result;
use crate::extract::{Json, Path, Query};
use crate::routes::Routes;

pub(super) fn routes() -> Routes {
    Routes::new()
        .get("/documents/{id}/uses", "List what uses a document, or holds a copy of it", uses)
        .get("/namesake", "See whether a name is one of the game's own", namesake)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct DocumentUses {
    /// What deleting it would reach.
    uses: Vec<Use>,
    /// Those whom an edit reaches only with `copies`.
    holders: Vec<CopyHolder>,
    /// What the land would lose with it, in a sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    land: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct CopyHolder {
    id: DocumentId,
    kind: Kind,
    name: String,
}

async fn uses(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((_, id)): DocumentPath,
) -> Result<Json<DocumentUses>> {
    look(&app, seat.campaign, move |campaign| {
        let document = campaign.documents.get(id)?;
        let holders = campaign.holders(document).into_iter();
        let holders =
            holders.map(|it| CopyHolder { id: it.id, kind: it.kind(), name: it.name().to_owned() });
        let (uses, land) = (campaign.uses(document), campaign.use_on_land(document));
        Ok(Json(DocumentUses { uses, holders: holders.collect(), land }))
    })
    .await
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct NamesakeQuery {
    /// A list of gear, or with none the creatures.
    list: Option<String>,
    name: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Namesake {
    /// What adding one of that name would mean, if the game has one.
    warning: Option<String>,
}

async fn namesake(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Query(NamesakeQuery { list, name }): Query<NamesakeQuery>,
) -> Result<Json<Namesake>> {
    look(&app, seat.campaign, move |campaign| {
        let warning = campaign.shadow_warning(list.as_deref().unwrap_or(CREATURES), name.trim());
        Ok(Json(Namesake { warning }))
    })
    .await
}
