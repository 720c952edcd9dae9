//! Uploading and fetching pictures.

pub(super) mod check;

use axum::extract::State;
use axum::http::{HeaderName, header};
use fracas_campaign::{Picture, Placement};
use serde::Serialize;

use crate::access::{GmSeat, Seat};
use crate::app::App;
use crate::error::Result;
use crate::extract::{Json, Path, Upload};
use crate::reply::Download;
use crate::routes::Routes;
use crate::store::{Id, pictures};

pub(crate) const MAX_BYTES: usize = 20 << 20;

pub(super) fn routes() -> Routes {
    Routes::new()
        .post("/pictures", "Upload a PNG, JPEG, WebP or GIF for a map or a handout", upload)
        .get("/pictures/{key}", "Fetch a picture", picture)
}

pub(crate) fn picture_url(campaign: Id, key: &str) -> String {
    format!("/api/campaigns/{campaign}/pictures/{key}")
}

/// The key at the end of a [`picture_url`].
pub(crate) fn picture_key(url: &str) -> String {
    url.rsplit('/').next().unwrap_or_default().to_owned()
}

/// A placed picture, with the address that it is served at.
pub(crate) fn placed_picture(campaign: Id, Placement { key, x, y, width }: Placement) -> Picture {
    Picture { url: picture_url(campaign, &key), x, y, width }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct UploadedPicture {
    /// What an encounter's staging or a handout calls it.
    key: String,
}

async fn upload(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Upload(bytes): Upload<MAX_BYTES>,
) -> Result<Json<UploadedPicture>> {
    let kind = check::media_type(&bytes)?;
    let key = app.store.write(move |db| pictures::add(db, seat.campaign.id, kind, &bytes)).await?;
    Ok(Json(UploadedPicture { key }))
}

async fn picture(
    State(app): State<App>,
    seat: Seat,
    Path((campaign, key)): Path<(Id, String)>,
) -> Result<([(HeaderName, String); 1], Download)> {
    let get = if seat.is_gm() { pictures::get } else { pictures::get_unless_fogged };
    let (kind, bytes) = app.store.read(move |db| get(db, campaign, &key)).await?;
    let for_ever = "private, max-age=31536000, immutable".to_owned();
    Ok(([(header::CACHE_CONTROL, for_ever)], Download::new(kind, bytes)))
}
