//! The scripts, styles and icons, which are part of the program.

use std::borrow::Cow;

use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use fracas_games::GameId;

use crate::error::{Error, Result};
use crate::extract::Path;
use crate::hash::hash;
use crate::routes::Routes;

#[derive(rust_embed::Embed)]
#[folder = "assets"]
struct Assets;

pub(crate) fn routes() -> Routes {
    Routes::new().page("/assets/{*name}", asset)
}

async fn asset(Path(name): Path<String>, headers: HeaderMap) -> Result<Response> {
    let missing = || Error::missing("There is no such file.");
    let media_type = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => return Err(missing()),
    };
    let data = find(&name).ok_or_else(missing)?;
    let tag = format!("\"{:x}\"", hash(&data));
    let fresh = headers.get(header::IF_NONE_MATCH).is_some_and(|held| held == &tag);
    let caching = [(header::ETAG, tag), (header::CACHE_CONTROL, "no-cache".to_owned())];
    Ok(match fresh {
        true => (StatusCode::NOT_MODIFIED, caching).into_response(),
        false => (caching, [(header::CONTENT_TYPE, media_type)], data).into_response(),
    })
}

/// The games' themes, art and emblems come from their own folders.
fn find(name: &str) -> Option<Cow<'static, [u8]>> {
    let mut games = GameId::ALL.iter();
    if name == "games.css" {
        return Some(games.flat_map(|game| game.content().theme.bytes()).collect());
    }
    let drawing = games.find_map(|game| match name.strip_suffix(&format!("/{game}.svg"))? {
        "art" => Some(game.content().art),
        "emblems" => Some(game.content().emblems),
        _ => None,
    });
    drawing.map(|it| it.as_bytes().into()).or_else(|| Assets::get(name).map(|file| file.data))
}
