//! Links: the GM's, each campaign's invitation, and each player's own.

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderName, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{delete, get, post};
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Caller, Gm, GmSeat, Role};
use crate::app::App;
use crate::campaigns::checked_name;
use crate::error::{Error, Result};
use crate::extract::{Json, Path, Query};
use crate::notices::Notice;
use crate::pages;
use crate::store::players::{self, Player};
use crate::store::{Id, campaigns, fresh_secret};

const MOST_PLAYERS: usize = 50;

pub(crate) fn routes() -> Router<App> {
    Router::new()
        .route("/enter/{secret}", get(enter))
        .route("/join/{invitation}", get(invitation_page))
        .route("/api/join", post(join))
        .route("/api/gm/link", post(renew_gm_link))
        .route("/api/campaigns/{campaign}/links", get(list))
        .route("/api/campaigns/{campaign}/links/qr", get(qr_code))
        .route("/api/campaigns/{campaign}/invitation", post(renew_invitation))
        .route("/api/campaigns/{campaign}/players/{player}", delete(remove_player))
        .route("/api/campaigns/{campaign}/players/{player}/link", post(renew_player_link))
}

pub(crate) fn personal_path(secret: &str) -> String {
    format!("/enter/{secret}")
}

/// A path as other devices should open it.
fn shared(app: &App, path: &str) -> String {
    app.guard.lan_origin().unwrap_or_else(|| app.guard.own_origin()) + path
}

/// Cookies take no notice of ports, so the name keeps two tables on one computer apart.
fn cookie(app: &App, player: Option<&Player>, secret: &str) -> [(HeaderName, String); 1] {
    let seat = player.map_or("gm".to_owned(), |player| player.campaign.to_string());
    let name = format!("fracas-{}-{seat}", app.guard.port());
    let cookie = format!("{name}={secret}; Path=/; HttpOnly; SameSite=Lax; Max-Age=34560000");
    [(header::SET_COOKIE, cookie)]
}

/// Moves the secret to a cookie, so that it is not in the address bar when a screen is shared.
async fn enter(State(app): State<App>, Path(secret): Path<String>) -> Result<Response> {
    let caller = Caller::holding(secret.clone());
    let role = app.store.read(move |db| caller.roles(db)).await?.pop();
    let (player, home) = match role.ok_or_else(Error::no_link)? {
        Role::Gm => (None, "/".to_owned()),
        Role::Player(player) => (Some(player.clone()), format!("/campaigns/{}", player.campaign)),
    };
    Ok((cookie(&app, player.as_ref(), &secret), Redirect::to(&home)).into_response())
}

async fn invitation_page(
    State(app): State<App>,
    caller: Caller,
    Path(invitation): Path<String>,
) -> Result<Response> {
    app.store
        .read(move |db| {
            let campaign = campaigns::inviting(db, &invitation)?;
            Ok(match caller.seat(db, campaign.id) {
                Ok(_) => Redirect::to(&format!("/campaigns/{}", campaign.id)).into_response(),
                Err(_) => pages::invitation(&campaign).into_response(),
            })
        })
        .await
}

#[derive(Deserialize)]
struct Joining {
    invitation: String,
    name: String,
}

async fn join(
    State(app): State<App>,
    caller: Caller,
    Json(joining): Json<Joining>,
) -> Result<impl IntoResponse> {
    let player = app.store.write(move |db| {
        let campaign = campaigns::inviting(db, &joining.invitation)?;
        if let Ok(Role::Player(player)) = caller.seat(db, campaign.id).map(|seat| seat.role) {
            return Ok(player);
        }
        let (name, seated) = (checked_name(&joining.name)?, players::list(db, campaign.id)?);
        if seated.len() >= MOST_PLAYERS {
            return Err(Error::conflict(format!("This table is full, at {MOST_PLAYERS} players.")));
        }
        if seated.iter().any(|player| player.name.to_lowercase() == name.to_lowercase()) {
            let mend = "If that is you, ask the GM for your own link.";
            return Err(Error::conflict(format!("{name} is at this table already. {mend}")));
        }
        players::add(db, campaign.id, name)
    });
    let player = player.await?;
    app.notices.send(player.campaign, Notice::Players);
    Ok((cookie(&app, Some(&player), &player.secret), Json(with_link(&app, &player))))
}

fn with_link(app: &App, player: &Player) -> Value {
    let mut shown = json!(player);
    shown["secret"] = json!(player.secret);
    shown["link"] = json!(shared(app, &personal_path(&player.secret)));
    shown
}

fn invitation_link(app: &App, invitation: &str) -> String {
    shared(app, &format!("/join/{invitation}"))
}

async fn list(State(app): State<App>, GmSeat(seat): GmSeat) -> Result<Json<Value>> {
    let (id, invitation) = (seat.campaign.id, seat.campaign.invitation);
    let players = app.store.read(move |db| players::list(db, id)).await?;
    Ok(Json(json!({
        "lan": app.guard.lan_origin().is_some(),
        "invitation": { "link": invitation_link(&app, &invitation), "secret": invitation },
        "players": players.iter().map(|player| with_link(&app, player)).collect::<Vec<_>>(),
    })))
}

#[derive(Deserialize)]
struct Whose {
    player: Option<Id>,
}

async fn qr_code(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Query(whose): Query<Whose>,
) -> Result<impl IntoResponse> {
    let link = match whose.player {
        None => invitation_link(&app, &seat.campaign.invitation),
        Some(id) => {
            let player = app.store.read(move |db| players::get(db, seat.campaign.id, id)).await?;
            shared(&app, &personal_path(&player.secret))
        }
    };
    let picture = QrCode::new(link).map_err(Error::internal)?.render::<svg::Color<'_>>().build();
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], picture))
}

async fn renew_gm_link(State(app): State<App>, _: Gm) -> Result<impl IntoResponse> {
    let renewed = app.store.write(|db| Ok((players::renew_gm_secret(db)?, campaigns::list(db)?)));
    let (secret, campaigns) = renewed.await?;
    for campaign in campaigns {
        app.notices.send(campaign.id, Notice::Players);
    }
    let link = shared(&app, &personal_path(&secret));
    Ok((cookie(&app, None, &secret), Json(json!({ "link": link, "secret": secret }))))
}

async fn renew_invitation(State(app): State<App>, GmSeat(seat): GmSeat) -> Result<Json<Value>> {
    let (id, secret) = (seat.campaign.id, fresh_secret()?);
    let invitation = secret.clone();
    let renew = move |db: &_| {
        campaigns::save(db, &campaigns::Campaign { invitation, ..campaigns::get(db, id)? })
    };
    app.store.write(renew).await?;
    app.notices.send(id, Notice::Players);
    Ok(Json(json!({ "link": invitation_link(&app, &secret), "secret": secret })))
}

async fn renew_player_link(
    State(app): State<App>,
    _: GmSeat,
    Path((campaign, id)): Path<(Id, Id)>,
) -> Result<Json<Value>> {
    let player = app.store.write(move |db| {
        let player = Player { secret: fresh_secret()?, ..players::get(db, campaign, id)? };
        players::save(db, &player).map(|()| player)
    });
    let player = player.await?;
    app.notices.send(campaign, Notice::Players);
    Ok(Json(with_link(&app, &player)))
}

async fn remove_player(
    State(app): State<App>,
    _: GmSeat,
    Path((campaign, id)): Path<(Id, Id)>,
) -> Result<Json<Value>> {
    app.store.write(move |db| players::remove(db, &players::get(db, campaign, id)?)).await?;
    app.notices.send(campaign, Notice::Players);
    Ok(Json(json!({})))
}
