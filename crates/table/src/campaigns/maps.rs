//! Maps from drawing tools, made into keys for the builder to lay on an encounter.

use axum::extract::State;
use fracas_campaign::Placement;
use fracas_engine::words::capitalized;
use fracas_engine::{Door, Polyline};
use fracas_files::{Problem, uvtt};
use serde::Serialize;

use super::files::UploadName;
use crate::access::GmSeat;
use crate::app::App;
use crate::blocking::blocking;
use crate::error::Result;
use crate::extract::{Json, Query, Upload};
use crate::routes::Routes;
use crate::store::pictures;

pub(super) fn routes() -> Routes {
    Routes::new().post("/maps", "Read a Universal VTT map, and keep its picture", import)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ImportedMap {
    /// Made of the file's name.
    name: String,
    /// This and the next three are the encounter's keys of the same names.
    map: String,
    walls: Vec<Polyline>,
    windows: Vec<Polyline>,
    doors: Vec<Door>,
    /// For the encounter's staging.
    picture: Option<Placement>,
    message: String,
    warnings: Vec<String>,
}

async fn import(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Query(UploadName { name }): Query<UploadName>,
    Upload(bytes): Upload<{ uvtt::MAX_BYTES }>,
) -> Result<Json<ImportedMap>> {
    let read = blocking(move || uvtt::read(&name, &bytes)).await??;
    let message = read.summary();
    let uvtt::Map { name, columns, map, walls, windows, doors, picture, warnings, .. } = read;
    let keep = move |db: &_| {
        picture.map(|jpeg| pictures::add(db, seat.campaign.id, "image/jpeg", &jpeg)).transpose()
    };
    let key = app.store.write(keep).await?;
    let picture = key.map(|key| Placement { key, x: 0.0, y: 0.0, width: columns.into() });
    let warnings = warnings.into_iter().map(sentence).collect();
    Ok(Json(ImportedMap { name, map, walls, windows, doors, picture, message, warnings }))
}

fn sentence(mut warning: Problem) -> String {
    warning.file.clear();
    format!("{}.", capitalized(&warning.to_string()))
}
