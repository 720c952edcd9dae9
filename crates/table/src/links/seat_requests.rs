//! Getting a seat back without its link: someone with the invitation asks, and the GM answers.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use axum::Extension;
use axum::extract::State;
use fracas_campaign::checked_name;
use fracas_engine::fight::Audience;
use serde::{Deserialize, Serialize};

use super::waiting::{Request, Requests, SeatRequestState};
use super::{named, personal_path};
use crate::access::GmSeat;
use crate::app::App;
use crate::error::{Error, Result};
use crate::extract::{Json, Path};
use crate::notices::Notice;
use crate::reply::Done;
use crate::routes::Routes;
use crate::store::Id;
use crate::store::campaigns::{self, CampaignRow};
use crate::store::players::{self, Player};

pub(super) fn routes() -> Routes {
    let askers = Routes::new()
        .post("/seat-requests", "Ask the GM for the seat of a player who has lost their link", ask)
        .get("/seat-requests/{ticket}", "See whether the GM has answered", look)
        .delete("/seat-requests/{ticket}", "Stop asking for a seat", withdraw);
    let gms = Routes::new().get("/seat-requests", "List who is asking for a seat back", list).post(
        "/seat-requests/{request}",
        "Allow or refuse a request for a seat",
        answer,
    );
    Routes::new()
        .nest("/api/invitations/{invitation}", askers)
        .nest("/api/campaigns/{campaign}", gms)
        .extension(ByCampaign::default())
}

#[derive(Clone, Default)]
struct ByCampaign(Arc<Mutex<HashMap<Id, Requests>>>);

impl ByCampaign {
    /// Works on the requests that still stand in a campaign, and gives `work` its players too.
    async fn with<T: Send + 'static>(
        self,
        app: &App,
        campaign: Id,
        work: impl FnOnce(&mut Requests, &CampaignRow, &[Player]) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        // Inside the read, so that an older view of the players never sweeps out a newer request.
        let working = app.store.read(move |db| {
            let (row, seated) = (campaigns::get(db, campaign)?, players::list(db, campaign)?);
            let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let requests = all.entry(campaign).or_default();
            requests.forget_lapsed(&row, &seated, Instant::now());
            work(requests, &row, &seated)
        });
        working.await
    }
}

async fn inviting(app: &App, invitation: String) -> Result<Id> {
    app.store.read(move |db| Ok(campaigns::inviting(db, &invitation)?.id)).await
}

fn tell_gm(app: &App, campaign: Id) {
    app.notices.send_to(campaign, Audience::Gm, Notice::Players);
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct WantedSeat {
    /// The name that they joined under, in any case.
    name: String,
}

/// A request for a seat, as its asker sees it.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct OwnSeatRequest {
    /// A secret, with which to come back for the answer.
    ticket: String,
    name: String,
    /// Four digits that the GM sees too, to tell askers apart.
    code: String,
    state: SeatRequestState,
    /// Once it is allowed, the path of the player's own link, which ends with their secret.
    path: Option<String>,
}

impl From<Request> for OwnSeatRequest {
    fn from(Request { ticket, code, player, state, .. }: Request) -> Self {
        let path = (state == SeatRequestState::Allowed).then(|| personal_path(&player.secret));
        Self { ticket, name: player.name, code, state, path }
    }
}

async fn ask(
    State(app): State<App>,
    Extension(all): Extension<ByCampaign>,
    Path(invitation): Path<String>,
    Json(WantedSeat { name }): Json<WantedSeat>,
) -> Result<Json<OwnSeatRequest>> {
    let campaign = inviting(&app, invitation).await?;
    let asking = all.with(&app, campaign, move |requests, row, seated| {
        let nobody = || Error::missing("Nobody at this table has that name.");
        let player = named(seated, checked_name(&name)?).ok_or_else(nobody)?;
        requests.add(row, player.clone(), Instant::now())
    });
    let request = asking.await?;
    tell_gm(&app, campaign);
    Ok(Json(request.into()))
}

async fn look(
    State(app): State<App>,
    Extension(all): Extension<ByCampaign>,
    Path((invitation, ticket)): Path<(String, String)>,
) -> Result<Json<OwnSeatRequest>> {
    let campaign = inviting(&app, invitation).await?;
    let request = all.with(&app, campaign, move |requests, _, _| requests.holding(&ticket)).await?;
    Ok(Json(request.into()))
}

async fn withdraw(
    State(app): State<App>,
    Extension(all): Extension<ByCampaign>,
    Path((invitation, ticket)): Path<(String, String)>,
) -> Result<Done> {
    let campaign = inviting(&app, invitation).await?;
    let withdrawing = all.with(&app, campaign, move |requests, _, _| {
        requests.withdraw(&ticket);
        Ok(())
    });
    withdrawing.await?;
    tell_gm(&app, campaign);
    Ok(Done {})
}

/// A request for a seat, as the GM sees it.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct SeatRequest {
    id: String,
    player: Id,
    name: String,
    /// Four digits that the asker's screen shows too.
    code: String,
    /// Until it lapses. No notice tells of that.
    seconds_left: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct SeatRequests {
    /// Those that wait for an answer, the oldest first.
    requests: Vec<SeatRequest>,
}

async fn list(
    State(app): State<App>,
    Extension(all): Extension<ByCampaign>,
    GmSeat(seat): GmSeat,
) -> Result<Json<SeatRequests>> {
    let shown = |it: &Request| SeatRequest {
        id: it.id.clone(),
        player: it.player.id,
        name: it.player.name.clone(),
        code: it.code.clone(),
        seconds_left: it.ends.saturating_duration_since(Instant::now()).as_secs(),
    };
    let listing = all.with(&app, seat.campaign.id, move |requests, _, _| {
        Ok(requests.waiting().map(shown).collect())
    });
    Ok(Json(SeatRequests { requests: listing.await? }))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct SeatAnswer {
    /// To allow one request refuses the others for that seat.
    allow: bool,
}

async fn answer(
    State(app): State<App>,
    Extension(all): Extension<ByCampaign>,
    _: GmSeat,
    Path((campaign, id)): Path<(Id, String)>,
    Json(SeatAnswer { allow }): Json<SeatAnswer>,
) -> Result<Done> {
    let now = Instant::now();
    all.with(&app, campaign, move |requests, _, _| requests.answer(&id, allow, now)).await?;
    tell_gm(&app, campaign);
    Ok(Done {})
}
