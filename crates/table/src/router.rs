//! All the routes that make up the table, behind its guard.

use axum::extract::DefaultBodyLimit;
use axum::{Router, middleware};

use crate::app::App;
use crate::error::Error;
use crate::extract::MAX_FILE_BYTES;
use crate::guard::{self, Guard};
use crate::idempotency::{self, Idempotency};
use crate::routes::Routes;
use crate::{
    archive, assets, campaigns, designer, fights, giving, land, links, notice_stream, pages,
    revisions, talk, tray,
};

fn routes() -> Routes {
    Routes::new()
        .merge(links::routes())
        .merge(notice_stream::routes())
        .merge(campaigns::routes())
        .merge(archive::routes())
        .merge(fights::routes())
        .merge(giving::routes())
        .merge(land::routes())
        .merge(tray::routes())
        .merge(talk::routes())
        .merge(designer::routes())
        .merge(pages::routes())
        .merge(assets::routes())
}

pub(crate) fn router(app: App, guard: Guard) -> Router {
    routes()
        .into_router()
        .fallback(async || Error::missing("There is nothing at this address."))
        .method_not_allowed_fallback(async || Error::wrong_method())
        .layer(middleware::from_fn_with_state(app.clone(), revisions::require_current))
        .layer(middleware::from_fn_with_state(Idempotency::new(app.clone()), idempotency::act_once))
        .layer(DefaultBodyLimit::max(MAX_FILE_BYTES))
        .layer(middleware::from_fn_with_state(guard, guard::protect))
        .with_state(app)
}

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::{env, fs};

    #[test]
    fn the_openapi_file_is_current() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/openapi.json");
        let current = format!("{:#}\n", super::routes().openapi());
        if env::var_os("FRACAS_WRITE_OPENAPI").is_some() {
            fs::write(&path, &current).unwrap();
        }
        let published = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        assert!(published == current, "docs/openapi.json is stale: run scripts/api");
    }
}
