//! What every request can reach.

use std::ops::Deref;
use std::sync::Arc;

use tokio::sync::watch;

use crate::arrivals::Arrivals;
use crate::cookies::Cookies;
use crate::network::Network;
use crate::notices::Notices;
use crate::store::Store;
use crate::worker::Worker;

#[derive(Clone)]
pub(crate) struct App(Arc<Services>);

pub(crate) struct Services {
    pub(crate) store: Store,
    pub(crate) network: Network,
    pub(crate) cookies: Cookies,
    pub(crate) notices: Notices,
    pub(crate) arrivals: Arrivals,
    pub(crate) worker: Worker,
    closing: watch::Sender<bool>,
}

impl Deref for App {
    type Target = Services;

    fn deref(&self) -> &Services {
        &self.0
    }
}

impl App {
    pub(crate) fn new(store: Store, network: Network, cookies: Cookies) -> Self {
        let (notices, arrivals, worker, closing) = Default::default();
        Self(Arc::new(Services { store, network, cookies, notices, arrivals, worker, closing }))
    }

    /// Ends the streams, which would otherwise keep the server up for ever.
    pub(crate) fn close(&self) {
        self.closing.send_replace(true);
    }

    pub(crate) async fn closed(&self) {
        // The sender is ours, so it cannot have gone.
        let _ = self.closing.subscribe().wait_for(|closing| *closing).await;
    }
}
