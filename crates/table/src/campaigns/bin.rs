//! A campaign's bin: all that is kept only in case it is wanted back.

use axum::extract::State;
use fracas_campaign::Command;
use serde::Serialize;

use crate::access::GmSeat;
use crate::app::App;
use crate::error::Result;
use crate::extract::{Json, Query};
use crate::notices::Notice;
use crate::reply::Done;
use crate::routes::Routes;
use crate::store::bin::{self, BinRevision, SeenBin};
use crate::store::campaigns;

pub(super) fn routes() -> Routes {
    Routes::new().get("/bin", "List what is in the bin beside documents", list).delete(
        "/bin",
        "Erase the documents, fights, handouts and pictures that are in the bin",
        empty,
    )
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Bin {
    fights: Vec<bin::DeletedFight>,
    handouts: Vec<bin::DeletedHandout>,
    /// Those that were replaced or taken away.
    pictures: bin::UnusedPictures,
    /// It covers the documents too.
    revision: BinRevision,
}

async fn list(State(app): State<App>, GmSeat(seat): GmSeat) -> Result<Json<Bin>> {
    let id = seat.campaign.id;
    let read = move |db: &_| {
        let (fights, pictures) = (bin::fights(db, id)?, bin::pictures(db, id)?);
        let handouts = bin::handouts(db, id)?;
        Ok(Bin { fights, handouts, pictures, revision: BinRevision::of_campaign(db, id)? })
    };
    Ok(Json(app.store.read(read).await?))
}

async fn empty(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Query(seen): Query<SeenBin>,
) -> Result<Done> {
    let id = seat.campaign.id;
    let erase = app.store.write(move |db| {
        seen.require(BinRevision::of_campaign(db, id)?)?;
        campaigns::apply(db, &seat.campaign, seat.actor(), Command::EmptyBin)?;
        bin::empty(db, id)
    });
    erase.await?;
    app.store.shrink().await;
    app.notices.send(id, Notice::Preparation);
    Ok(Done {})
}
