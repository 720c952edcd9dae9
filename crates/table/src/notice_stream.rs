//! The stream on which a page or a bot hears a campaign's notices.

use axum::extract::State;
use futures_util::{StreamExt, future, stream};
use tokio_stream::wrappers::BroadcastStream;

use crate::access::Seat;
use crate::app::App;
use crate::notices::Notice;
use crate::reply::Events;
use crate::routes::Routes;

pub(crate) fn routes() -> Routes {
    let summary = "Hear of each change, until the link is revoked";
    Routes::new().get("/api/campaigns/{campaign}/notices", summary, follow)
}

async fn follow(State(app): State<App>, seat: Seat) -> Events<Notice> {
    let is_gm = seat.is_gm();
    let later = BroadcastStream::new(app.notices.subscribe(seat.campaign.id))
        .map(|notice| notice.unwrap_or(Notice::Everything))
        .filter(move |notice| future::ready(is_gm || *notice != Notice::Preparation));
    Events::lasting(stream::iter([Notice::Everything]).chain(later).take_until(seat.ended(app)))
}
