//! The picture under a map with fog. Players get it in tiles that hold only the squares they know.

mod mosaic;

use std::collections::VecDeque;
use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::http::{HeaderName, header};
use fracas_campaign::Picture;
use fracas_engine::view::View;
use serde::{Deserialize, Serialize};

use self::mosaic::{Mosaic, Patch, SIDE};
use super::live::OpenFights;
use crate::access::Seat;
use crate::app::App;
use crate::blocking::blocking;
use crate::campaigns::picture_key;
use crate::error::{Error, Result};
use crate::extract::{Path, Query};
use crate::hash::hash;
use crate::reply::Download;
use crate::store::{Id, pictures};

/// How many pictures are kept decoded. Each may take 50 MB.
const KEPT: usize = 4;

/// A square part of the picture, placed in squares. It is black where players know nothing.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "PictureTile"))]
pub(super) struct Tile {
    /// It changes whenever the tile does.
    url: String,
    x: usize,
    y: usize,
    width: usize,
}

/// Those with something to show, given the players' view.
pub(super) fn tiles((campaign, fight): (Id, Id), picture: &Picture, view: &View) -> Vec<Tile> {
    let Some(fog) = fog_of(view) else { return Vec::new() };
    // The key would fetch the whole picture, but a browser's cache must tell two pictures apart.
    let of = hash(&picture.url);
    let (columns, rows) = size_of_map(fog);
    let places = (0..rows.div_ceil(SIDE))
        .flat_map(|row| (0..columns.div_ceil(SIDE)).map(move |column| (column, row)));
    let shown = places.map(|(column, row)| known(fog, column, row)).filter(|it| it.squares != 0);
    let tiles = format!("/api/campaigns/{campaign}/fights/{fight}/tiles");
    let tile = |Patch { column, row, squares }| Tile {
        url: format!("{tiles}/{column}/{row}?squares={squares:x}&of={of:x}"),
        x: column * SIDE,
        y: row * SIDE,
        width: SIDE,
    };
    shown.map(tile).collect()
}

fn fog_of(view: &View) -> Option<&[String]> {
    view.scene.as_ref()?.fog.as_deref()
}

fn size_of_map(rows: &[String]) -> (usize, usize) {
    (rows.first().map_or(0, String::len), rows.len())
}

fn known(fog: &[String], column: usize, row: usize) -> Patch {
    Patch::of(column, row, |x, y| {
        fog.get(y).and_then(|row| row.as_bytes().get(x)).is_some_and(|&mark| mark != b'?')
    })
}

/// The pictures that were last asked for, newest first. Its lock lets one be decoded at a time.
#[derive(Clone, Default)]
pub(super) struct Mosaics(Arc<tokio::sync::Mutex<VecDeque<Arc<Mosaic>>>>);

impl Mosaics {
    async fn get(
        self,
        app: App,
        campaign: Id,
        picture: Picture,
        map: (usize, usize),
    ) -> Result<Arc<Mosaic>> {
        let mut kept = self.0.lock().await;
        let at = kept.iter().position(|mosaic| mosaic.is_of(&picture, map));
        let mosaic = match at.and_then(|at| kept.remove(at)) {
            Some(mosaic) => mosaic,
            None => {
                let key = picture_key(&picture.url);
                let (_, file) = app.store.read(move |db| pictures::get(db, campaign, &key)).await?;
                Arc::new(blocking(move || Mosaic::new(&file, picture, map)).await?)
            }
        };
        kept.push_front(Arc::clone(&mosaic));
        kept.truncate(KEPT);
        Ok(mosaic)
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct TileQuery {
    /// Which of its 64 squares to show, as bits in hexadecimal. The unknown are black even so.
    squares: String,
}

pub(super) async fn tile(
    State(app): State<App>,
    Extension(fights): Extension<OpenFights>,
    Extension(mosaics): Extension<Mosaics>,
    seat: Seat,
    Path((campaign, fight, column, row)): Path<(Id, Id, u8, u8)>,
    Query(query): Query<TileQuery>,
) -> Result<([(HeaderName, String); 1], Download)> {
    let wanted = u64::from_str_radix(&query.squares, 16)
        .map_err(|_| Error::bad("`squares` is up to 16 hexadecimal digits."))?;
    let looking = fights.look(&app, seat, fight, move |open, _| {
        let both = open.seating.picture.clone().zip(fog_of(open.players_view()));
        let (picture, fog) = both.ok_or(Error::missing("This fight has no picture under fog."))?;
        Ok((picture, size_of_map(fog), known(fog, column.into(), row.into())))
    });
    let (picture, map, mut patch) = looking.await?;
    patch.squares &= wanted;
    // A task of its own keeps the lock until the decoding is over, even if the sender hangs up.
    let mosaic = tokio::spawn(mosaics.get(app, campaign, picture, map)).await??;
    let jpeg = blocking(move || mosaic.tile(patch)).await??;
    let caching = match patch.squares == wanted {
        true => "private, max-age=31536000, immutable",
        false => "no-store",
    };
    Ok(([(header::CACHE_CONTROL, caching.to_owned())], Download::new("image/jpeg", jpeg)))
}
