//! Links: the GM's, each campaign's invitation and shared screen, and each player's own.

mod seat_requests;
mod waiting;

use axum::extract::State;
use axum::response::{IntoResponse, Redirect, Response};
use fracas_campaign::checked_name;
use fracas_engine::spelling::slug;
use qrcode::QrCode;
use qrcode::render::svg;
use serde::{Deserialize, Serialize};

use crate::access::{Caller, Gm, GmSeat, Role};
use crate::app::App;
use crate::cookies::{Holder, SetCookie};
use crate::error::{Error, Result};
use crate::extract::{Json, Path, Query};
use crate::network::TableAddress;
use crate::notices::Notice;
use crate::pages;
use crate::reply::{Done, Download};
use crate::routes::Routes;
use crate::store::campaigns::CampaignRow;
use crate::store::players::{self, MAX_PLAYERS, Player};
use crate::store::{Id, campaigns, fresh_secret};

pub(crate) fn routes() -> Routes {
    let within = Routes::new()
        .get("/links", "List the invitation and each player's link", list)
        .get("/links/qr", "Draw a link as a QR code, in SVG", qr_code)
        .post("/invitation", "Revoke the invitation, and make another", renew_invitation)
        .post("/screen", "Make a link for the shared screen, and revoke any other", renew_screen)
        .delete("/players/{player}", "Remove a player, but not their characters", remove_player)
        .post("/players/{player}/link", "Revoke a player's link, and make another", renew_link);
    Routes::new()
        .page("/enter/{secret}", enter)
        .page("/join/{invitation}", invitation_page)
        .post("/api/join", "Take up an invitation, and become a player", join)
        .post("/api/gm/link", "Revoke the GM's link, and make another", renew_gm_link)
        .nest("/api/campaigns/{campaign}", within)
        .merge(seat_requests::routes())
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Link {
    /// The address to open on another device.
    link: String,
    /// The end of that address.
    secret: String,
}

impl Link {
    fn personal(app: &App, secret: String) -> Self {
        Self { link: app.network.best_origin() + &personal_path(&secret), secret }
    }

    fn invitation(app: &App, secret: String) -> Self {
        Self { link: app.network.best_origin() + &invitation_path(&secret), secret }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct PlayerWithLink {
    #[serde(flatten)]
    player: Player,
    #[serde(flatten)]
    link: Link,
    /// They have joined, or opened the campaign, since the table started.
    arrived: bool,
}

impl PlayerWithLink {
    fn new(app: &App, player: Player) -> Self {
        let link = Link::personal(app, player.secret.clone());
        Self { link, arrived: app.arrivals.has(player.id), player }
    }
}

pub(crate) fn personal_path(secret: &str) -> String {
    format!("/enter/{secret}")
}

fn invitation_path(secret: &str) -> String {
    format!("/join/{secret}")
}

fn named<'a>(seated: &'a [Player], name: &str) -> Option<&'a Player> {
    seated.iter().find(|player| player.name.to_lowercase() == name.to_lowercase())
}

/// Moves the secret to a cookie, so that it is not in the address bar when a screen is shared.
async fn enter(State(app): State<App>, Path(secret): Path<String>) -> Result<Response> {
    let caller = Caller::holding(secret.clone());
    let role = app.store.read(move |db| caller.roles(db)).await?.pop();
    let role = role.ok_or_else(Error::no_link)?;
    let holder = match &role {
        Role::Gm => Holder::Gm,
        Role::Player(player) => Holder::PlayerIn(player.campaign),
        Role::Screen(campaign) => Holder::ScreenOf(*campaign),
    };
    Ok((app.cookies.set(holder, &secret), Redirect::to(&pages::home_of(&role))).into_response())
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
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct JoinRequest {
    /// The secret at the end of the invitation's link.
    invitation: String,
    name: String,
}

async fn join(
    State(app): State<App>,
    caller: Caller,
    Json(joining): Json<JoinRequest>,
) -> Result<(SetCookie, Json<PlayerWithLink>)> {
    let player = app.store.write(move |db| {
        let campaign = campaigns::inviting(db, &joining.invitation)?;
        if let Ok(Some(player)) = caller.seat(db, campaign.id).map(|seat| seat.player().cloned()) {
            return Ok(player);
        }
        let (name, seated) = (checked_name(&joining.name)?, players::list(db, campaign.id)?);
        if named(&seated, name).is_some() {
            return Err(Error::name_taken(name));
        }
        if slug(name) == "gm" {
            return Err(Error::bad("That is what the table calls the GM. Choose another name."));
        }
        if seated.len() >= MAX_PLAYERS {
            return Err(Error::conflict(format!("This table is full, at {MAX_PLAYERS} players.")));
        }
        players::add(db, campaign.id, name)
    });
    let player = player.await?;
    app.arrivals.add(player.id);
    app.notices.send(player.campaign, Notice::Players);
    let cookie = app.cookies.set(Holder::PlayerIn(player.campaign), &player.secret);
    Ok((cookie, Json(PlayerWithLink::new(&app, player))))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Links {
    /// Whether other devices can connect.
    lan: bool,
    /// Where they can, the best first. The links have the first, and work with any.
    addresses: Vec<TableAddress>,
    invitation: Link,
    /// The shared screen's, once one has been made.
    screen: Option<Link>,
    players: Vec<PlayerWithLink>,
}

async fn list(State(app): State<App>, GmSeat(seat): GmSeat) -> Result<Json<Links>> {
    let (id, invitation) = (seat.campaign.id, seat.campaign.invitation);
    let players = app.store.read(move |db| players::list(db, id)).await?;
    let addresses = app.network.addresses();
    Ok(Json(Links {
        lan: !addresses.is_empty(),
        addresses,
        invitation: Link::invitation(&app, invitation),
        screen: seat.campaign.screen.map(|secret| Link::personal(&app, secret)),
        players: players.into_iter().map(|player| PlayerWithLink::new(&app, player)).collect(),
    }))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct QrQuery {
    /// Whose own link to draw, in place of the invitation.
    player: Option<Id>,
    /// Whether to draw the shared screen's in its place.
    #[serde(default)]
    screen: bool,
    /// That of one of the table's `addresses`, in place of the first.
    origin: Option<String>,
}

async fn qr_code(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Query(QrQuery { player, screen, origin }): Query<QrQuery>,
) -> Result<Download> {
    let origin = match origin {
        None => app.network.best_origin(),
        Some(origin) if app.network.addresses().iter().any(|it| it.origin == origin) => origin,
        Some(_) => return Err(Error::missing("The table is not at that address.")),
    };
    let path = match player {
        None if screen => personal_path(
            &seat.campaign.screen.ok_or(Error::missing("The screen has no link yet."))?,
        ),
        None => invitation_path(&seat.campaign.invitation),
        Some(id) => {
            let player = app.store.read(move |db| players::get(db, seat.campaign.id, id)).await?;
            personal_path(&player.secret)
        }
    };
    let link = origin + &path;
    let picture = QrCode::new(link).map_err(Error::internal)?.render::<svg::Color<'_>>().build();
    Ok(Download::new("image/svg+xml", picture))
}

async fn renew_gm_link(State(app): State<App>, _: Gm) -> Result<(SetCookie, Json<Link>)> {
    let renewed = app.store.write(|db| Ok((players::renew_gm_secret(db)?, campaigns::list(db)?)));
    let (secret, campaigns) = renewed.await?;
    for campaign in campaigns {
        app.notices.send(campaign.id, Notice::Players);
    }
    Ok((app.cookies.set(Holder::Gm, &secret), Json(Link::personal(&app, secret))))
}

async fn renew_invitation(State(app): State<App>, GmSeat(seat): GmSeat) -> Result<Json<Link>> {
    let secret = renew(&app, seat.campaign.id, |row, secret| row.invitation = secret).await?;
    Ok(Json(Link::invitation(&app, secret)))
}

async fn renew_screen(State(app): State<App>, GmSeat(seat): GmSeat) -> Result<Json<Link>> {
    let secret = renew(&app, seat.campaign.id, |row, secret| row.screen = Some(secret)).await?;
    Ok(Json(Link::personal(&app, secret)))
}

/// Puts a fresh secret in one of a campaign's links, and gives it.
async fn renew(app: &App, id: Id, put: fn(&mut CampaignRow, String)) -> Result<String> {
    let renewing = app.store.write(move |db| {
        let (mut row, secret) = (campaigns::get(db, id)?, fresh_secret()?);
        put(&mut row, secret.clone());
        campaigns::save(db, &row).map(|()| secret)
    });
    let secret = renewing.await?;
    app.notices.send(id, Notice::Players);
    Ok(secret)
}

async fn renew_link(
    State(app): State<App>,
    _: GmSeat,
    Path((campaign, id)): Path<(Id, Id)>,
) -> Result<Json<PlayerWithLink>> {
    let player = app.store.write(move |db| {
        let player = Player { secret: fresh_secret()?, ..players::get(db, campaign, id)? };
        players::save(db, &player).map(|()| player)
    });
    let player = player.await?;
    app.notices.send(campaign, Notice::Players);
    Ok(Json(PlayerWithLink::new(&app, player)))
}

async fn remove_player(
    State(app): State<App>,
    _: GmSeat,
    Path((campaign, id)): Path<(Id, Id)>,
) -> Result<Done> {
    app.store.write(move |db| players::remove(db, &players::get(db, campaign, id)?)).await?;
    app.notices.send(campaign, Notice::Players);
    Ok(Done {})
}
