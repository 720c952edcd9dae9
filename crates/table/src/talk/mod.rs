//! What is said and shown at the table: the chat, and handouts.

mod chat;
mod handouts;
mod slash;

use crate::routes::Routes;

pub(crate) fn routes() -> Routes {
    Routes::new().nest("/api/campaigns/{campaign}", chat::routes().merge(handouts::routes()))
}
