//! Word that something in a campaign has changed. A notice holds none of what changed, so a page
//! fetches that again, as whoever is looking may see it.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::routing::get;
use futures_util::{StreamExt, future, stream};
use serde::Serialize;
use tokio::sync::broadcast;
use tokio_stream::wrappers::BroadcastStream;

use crate::access::Seat;
use crate::app::App;
use crate::store::Id;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(crate) enum Notice {
    /// Anything may have changed. A stream starts with this.
    Everything,
    /// The campaign's name or switches, a character or a follower.
    Party,
    /// A creature, gear or an encounter. Players are not told.
    Preparation,
    /// Someone joined, or a link was revoked.
    Players,
    Fights,
    FightStarted {
        fight: Id,
    },
    FightChanged {
        fight: Id,
    },
    Rolls,
}

#[derive(Default)]
pub(crate) struct Notices(Mutex<HashMap<Id, broadcast::Sender<Notice>>>);

impl Notices {
    pub(crate) fn send(&self, campaign: Id, notice: Notice) {
        // It is no fault if nobody is listening.
        let _ = self.channel(campaign).send(notice);
    }

    pub(crate) fn subscribe(&self, campaign: Id) -> broadcast::Receiver<Notice> {
        self.channel(campaign).subscribe()
    }

    fn channel(&self, campaign: Id) -> broadcast::Sender<Notice> {
        let mut channels = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        channels.entry(campaign).or_insert_with(|| broadcast::Sender::new(64)).clone()
    }
}

pub(crate) fn routes() -> Router<App> {
    Router::new().route("/api/campaigns/{campaign}/notices", get(follow))
}

async fn follow(State(app): State<App>, seat: Seat) -> impl IntoResponse {
    let is_gm = seat.is_gm();
    let later = BroadcastStream::new(app.notices.subscribe(seat.campaign.id))
        .map(|notice| notice.unwrap_or(Notice::Everything))
        .filter(move |notice| future::ready(is_gm || *notice != Notice::Preparation));
    let events = stream::iter([Notice::Everything])
        .chain(later)
        .take_until(seat.ended(app))
        .map(|notice| Event::default().retry(Duration::from_secs(1)).json_data(notice));
    Sse::new(events).keep_alive(KeepAlive::default())
}
