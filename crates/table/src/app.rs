//! What every request can reach, and the routes that make up the table.

use std::ops::Deref;
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::{Router, middleware};
use tokio::sync::watch;

use crate::access::{self, Guard};
use crate::error::Error;
use crate::notices::{self, Notices};
use crate::store::Store;
use crate::worker::Worker;
use crate::{assets, campaigns, designer, fights, pages, tray};

/// The most that a request may carry, unless its route says otherwise.
pub(crate) const MOST_FILE_BYTES: usize = 5 << 20;

#[derive(Clone)]
pub(crate) struct App(Arc<Shared>);

pub(crate) struct Shared {
    pub(crate) store: Store,
    pub(crate) notices: Notices,
    pub(crate) fights: fights::Live,
    pub(crate) worker: Worker,
    /// For the designer's long studies, so that no fight's forecast waits behind one.
    pub(crate) studies: Worker,
    pub(crate) guard: Guard,
    closing: watch::Sender<bool>,
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl App {
    pub(crate) fn new(store: Store, guard: Guard) -> Self {
        let (notices, fights, worker, studies, closing) = Default::default();
        Self(Arc::new(Shared { store, notices, fights, worker, studies, guard, closing }))
    }

    /// Ends the streams, which would otherwise keep the server up for ever.
    pub(crate) fn close(&self) {
        self.closing.send_replace(true);
    }

    pub(crate) async fn closed(&self) {
        // The sender is ours, so it cannot have gone.
        let _ = self.closing.subscribe().wait_for(|closing| *closing).await;
    }

    pub(crate) fn router(&self) -> Router {
        Router::new()
            .merge(access::routes())
            .merge(assets::routes())
            .merge(campaigns::routes())
            .merge(designer::routes())
            .merge(fights::routes())
            .merge(notices::routes())
            .merge(pages::routes())
            .merge(tray::routes())
            .fallback(async || Error::missing("There is nothing at this address."))
            .method_not_allowed_fallback(async || Error::wrong_method())
            .layer(DefaultBodyLimit::max(MOST_FILE_BYTES))
            .layer(middleware::from_fn_with_state(self.clone(), access::guard))
            .with_state(self.clone())
    }
}
