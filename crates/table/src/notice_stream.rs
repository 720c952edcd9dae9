//! The stream on which a page or a bot hears a campaign's notices.

use std::num::NonZeroU8;
use std::time::Duration;

use axum::extract::State;
use fracas_engine::fight::Audience;
use futures_util::{StreamExt, future, stream};
use serde::Deserialize;
use tokio_stream::wrappers::BroadcastStream;

use crate::access::Seat;
use crate::app::App;
use crate::extract::Query;
use crate::notices::Notice;
use crate::reply::Events;
use crate::routes::Routes;

pub(crate) fn routes() -> Routes {
    let summary = "Hear of each change, until the link is revoked";
    Routes::new().get("/api/campaigns/{campaign}/notices", summary, follow)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct NoticeQuery {
    /// After so many seconds of silence, an event named `heartbeat` is sent.
    heartbeat: Option<NonZeroU8>,
    /// Whether to hear notices of the kind `land` too.
    #[serde(default)]
    land: bool,
    /// Whether to hear those of the kinds `chat`, `handouts`, `portraits`, `notes` and `ping` too.
    #[serde(default)]
    talk: bool,
}

async fn follow(
    State(app): State<App>,
    seat: Seat,
    Query(NoticeQuery { heartbeat, land, talk }): Query<NoticeQuery>,
) -> Events<Notice> {
    let actor = seat.actor();
    if seat.player().is_some_and(|it| !it.is_nobody() && app.arrivals.add(it.id)) {
        app.notices.send_to(seat.campaign.id, Audience::Gm, Notice::Players);
    }
    let later = BroadcastStream::new(app.notices.subscribe(seat.campaign.id))
        .map(|notice| notice.unwrap_or((Notice::Everything, Audience::Players.into())))
        .filter(move |(_, hearers)| future::ready(hearers.include(actor)))
        .map(|(notice, _)| notice)
        // A program that is older than a kind might take it for a fault.
        .filter(move |it| future::ready((land || *it != Notice::Land) && (talk || !it.is_talk())));
    let notices = stream::iter([Notice::Everything]).chain(later).take_until(seat.ended(app));
    Events::lasting(notices, heartbeat.map(|seconds| Duration::from_secs(seconds.get().into())))
}
