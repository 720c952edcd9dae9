//! Fights in play.

use axum::Router;

use crate::app::App;

#[derive(Default)]
pub(crate) struct Live {}

pub(crate) fn routes() -> Router<App> {
    Router::new()
}
