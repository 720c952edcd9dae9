//! The scripts, styles and icons, which are part of the program.

use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::error::{Error, Result};
use crate::extract::Path;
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
    let file = Assets::get(&name).ok_or_else(missing)?;
    let hash = file.metadata.sha256_hash();
    let tag: String = hash[..12].iter().map(|byte| format!("{byte:02x}")).collect();
    let tag = format!("\"{tag}\"");
    let fresh = headers.get(header::IF_NONE_MATCH).is_some_and(|held| held == &tag);
    let caching = [(header::ETAG, tag), (header::CACHE_CONTROL, "no-cache".to_owned())];
    Ok(match fresh {
        true => (StatusCode::NOT_MODIFIED, caching).into_response(),
        false => (caching, [(header::CONTENT_TYPE, media_type)], file.data).into_response(),
    })
}
