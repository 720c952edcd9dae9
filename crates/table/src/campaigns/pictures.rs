//! Pictures to go under a map's grid.

use axum::Router;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::access::{GmSeat, Seat};
use crate::app::App;
use crate::error::{Error, Result};
use crate::extract::{Json, Path, Upload};
use crate::store::{Id, pictures};

const MOST_BYTES: usize = 20 << 20;

/// Where an uploaded picture lies, in squares. Its height follows from its shape.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Placement {
    key: String,
    x: f64,
    y: f64,
    width: f64,
}

/// A placed picture, as a map draws it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Picture {
    url: String,
    x: f64,
    y: f64,
    width: f64,
}

impl Placement {
    pub(super) fn in_campaign(&self, campaign: Id) -> Picture {
        let &Self { ref key, x, y, width } = self;
        Picture { url: format!("/api/campaigns/{campaign}/pictures/{key}"), x, y, width }
    }
}

pub(super) fn routes() -> Router<App> {
    Router::new().route("/pictures", post(upload)).route("/pictures/{key}", get(picture))
}

/// Told by content, never by what the sender says. SVG is left out because it can hold scripts.
fn media_type(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("image/png"),
        [0xff, 0xd8, 0xff, ..] => Some("image/jpeg"),
        [b'G', b'I', b'F', b'8', ..] => Some("image/gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("image/webp"),
        _ => None,
    }
}

async fn upload(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Upload(bytes): Upload<MOST_BYTES>,
) -> Result<Json<Value>> {
    let kind =
        media_type(&bytes).ok_or(Error::bad("A picture is a PNG, JPEG, WebP or GIF file."))?;
    let key = app.store.write(move |db| pictures::add(db, seat.campaign.id, kind, &bytes)).await?;
    Ok(Json(json!({ "key": key })))
}

async fn picture(
    State(app): State<App>,
    _: Seat,
    Path((campaign, key)): Path<(Id, String)>,
) -> Result<impl IntoResponse> {
    let (kind, bytes) = app.store.read(move |db| pictures::get(db, campaign, &key)).await?;
    let for_ever = "private, max-age=31536000, immutable".to_owned();
    Ok(([(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, for_ever)], bytes))
}
