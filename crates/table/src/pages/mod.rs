//! The pages. Most are a frame and a script, which draws what the JSON routes give.

mod layout;
mod rules;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, get};
use maud::{Markup, html};

pub(crate) use self::layout::{Page, Tab, icon};
use crate::access::{Caller, GmSeat, Role, Seat};
use crate::app::App;
use crate::campaigns::encounter_document;
use crate::error::{Error, Result};
use crate::extract::Path;
use crate::store::Id;
use crate::store::campaigns::Campaign;

const STYLE: &str = "prepare/prepare.css";

pub(crate) fn routes() -> Router<App> {
    let within = Router::new()
        .route("/", screen("Play", Tab::Play, "prepare/play.js", Anyone))
        .route("/party", screen("Party", Tab::Party, "prepare/party.js", Anyone))
        .route("/party/new", screen("New character", Tab::Party, "prepare/creation.js", Anyone))
        .route("/party/{id}", screen("Sheet", Tab::Party, "prepare/sheet.js", Anyone))
        .route("/bestiary", screen("Bestiary", Tab::Bestiary, "prepare/bestiary.js", GmOnly))
        .route("/encounters/{id}", get(builder))
        .route("/settings", screen("Settings", Tab::Settings, "prepare/settings.js", GmOnly));
    Router::new().route("/", get(home)).merge(rules::routes()).nest("/campaigns/{campaign}", within)
}

#[derive(Clone, Copy, PartialEq)]
enum Audience {
    Anyone,
    GmOnly,
}
use Audience::{Anyone, GmOnly};

fn screen(
    title: &'static str,
    tab: Tab,
    script: &'static str,
    audience: Audience,
) -> MethodRouter<App> {
    get(async move |seat: Seat| -> Result<Markup> {
        if audience == GmOnly {
            seat.require_gm()?;
        }
        Ok(Page::new(title).seat(&seat).tab(tab).style(STYLE).script(script).render(html! {}))
    })
}

async fn builder(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((_, id)): Path<(Id, Id)>,
) -> Result<Markup> {
    let campaign = seat.campaign.clone();
    let encounter = app.store.read(move |db| encounter_document(db, &campaign, id)).await?;
    let page = Page::new(&encounter.name).seat(&seat).tab(Tab::Play).full();
    Ok(page
        .style(STYLE)
        .style(crate::designer::STYLE)
        .script("prepare/encounter/main.js")
        .render(html! {}))
}

async fn home(State(app): State<App>, caller: Caller) -> Result<Response> {
    let role = app.store.read(move |db| caller.roles(db)).await?.pop();
    Ok(match role.ok_or_else(Error::no_link)? {
        Role::Gm => {
            let page = Page::new("Campaigns").style(STYLE).script("prepare/home.js");
            page.render(html! {}).into_response()
        }
        Role::Player(player) => {
            Redirect::to(&format!("/campaigns/{}", player.campaign)).into_response()
        }
    })
}

pub(crate) fn invitation(campaign: &Campaign) -> Markup {
    Page::new("Join").game(campaign.game).style(STYLE).script("prepare/join.js").render(html! {
        form #join.card.doorway {
            div.banner {
                p.eyebrow { (campaign.game.title()) }
                h1 { (campaign.name) }
            }
            div.stack {
                p { "You are invited to the table. Give your name, and then pick a character." }
                label.field {
                    span { "Your name" }
                    input name="name" required maxlength="100" autocomplete="nickname" autofocus;
                }
                button.button.primary.large { "Join the table" }
            }
        }
    })
}

pub(crate) fn failure(error: &Error) -> Markup {
    let (title, picture) = match error.status() {
        StatusCode::UNAUTHORIZED => ("You need a link", "link"),
        StatusCode::FORBIDDEN => ("That is not allowed", "eye-off"),
        StatusCode::NOT_FOUND => ("Nothing here", "search"),
        _ => ("Something went wrong", "warning"),
    };
    Page::new(title).render(html! { div.empty { (icon(picture)) h1 { (title) } p { (rules::marked_up(&error.to_string())) } } })
}
