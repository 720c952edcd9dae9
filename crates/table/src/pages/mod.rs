//! The pages. Most are a frame and a script, which draws what the JSON routes give.

mod book;
mod layout;
mod rules;

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use fracas_campaign::DocumentId;
use maud::{Markup, html};

pub use self::book::Book;
pub(crate) use self::layout::{Page, Tab, icon};
pub(crate) use self::rules::rules_of;
use crate::access::{Caller, GmSeat, Role, Seat};
use crate::app::App;
use crate::error::{Error, Result};
use crate::extract::Path;
use crate::routes::Routes;
use crate::store::campaigns::CampaignRow;
use crate::store::{Id, documents};

const STYLE: &str = "prepare/prepare.css";
/// For any page that shows a study.
const STUDY_STYLE: &str = "designer/designer.css";

pub(crate) fn routes() -> Routes {
    let screens = [
        ("/", "Play", Tab::Play, "prepare/play.js"),
        ("/party", "Party", Tab::Party, "prepare/party.js"),
        ("/party/new", "New character", Tab::Party, "prepare/creation.js"),
        ("/party/{id}", "Sheet", Tab::Party, "prepare/sheet.js"),
        ("/bestiary", "Bestiary", Tab::Bestiary, "prepare/bestiary.js"),
        ("/settings", "Settings", Tab::Settings, "prepare/settings.js"),
    ];
    let within = screens.into_iter().fold(Routes::new(), |routes, (path, title, tab, script)| {
        routes.page(path, async move |seat: Seat| screen(&seat, title, tab, script))
    });
    let within =
        within.page("/encounters/{id}", builder).page("/design", design).page("/book", book::page);
    let within = within.page("/land", land).page("/screen", shared_screen);
    Routes::new().page("/", home).merge(rules::routes()).nest("/campaigns/{campaign}", within)
}

fn screen(seat: &Seat, title: &str, tab: Tab, script: &str) -> Result<Markup> {
    if !tab.is_for_players() {
        seat.require_gm()?;
    }
    Ok(Page::new(title).seat(seat).tab(tab).style(STYLE).script(script).render(html! {}))
}

async fn land(seat: Seat) -> Result<Markup> {
    seat.require_travel()?;
    let page = Page::new("Land").seat(&seat).tab(Tab::Land).without_summons();
    Ok(page.style(STYLE).style("land/land.css").script("land/main.js").render(html! {}))
}

async fn shared_screen(seat: Seat) -> Markup {
    let page = Page::new(&seat.campaign.name).shared_screen(&seat).script("screen/main.js");
    page.style("screen/screen.css").render(html! {})
}

async fn design(GmSeat(seat): GmSeat) -> Markup {
    let page = Page::new("Design").seat(&seat).tab(Tab::Design).script("designer/main.js");
    page.style(STYLE).style(STUDY_STYLE).render(html! {})
}

async fn builder(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((campaign, id)): Path<(Id, DocumentId)>,
) -> Result<Markup> {
    let documents = app.store.read(move |db| documents::around(db, campaign, id)).await?;
    let encounter = documents.encounter(documents.get(id)?)?;
    let page = Page::new(&encounter.name).seat(&seat).tab(Tab::Play).full();
    Ok(page.style(STYLE).style(STUDY_STYLE).script("prepare/encounter/main.js").render(html! {}))
}

async fn home(State(app): State<App>, caller: Caller) -> Result<Response> {
    let mut roles = app.store.read(move |db| caller.roles(db)).await?;
    // Any seat comes before a screen.
    roles.sort_by_key(|role| !matches!(role, Role::Screen(_)));
    Ok(match roles.pop().ok_or_else(Error::no_link)? {
        Role::Gm => {
            let page = Page::new("Campaigns").style(STYLE).script("prepare/home.js");
            page.render(html! {}).into_response()
        }
        role @ (Role::Player(_) | Role::Screen(_)) => Redirect::to(&home_of(&role)).into_response(),
    })
}

/// Where a link leads.
pub(crate) fn home_of(role: &Role) -> String {
    match role {
        Role::Gm => "/".to_owned(),
        Role::Player(player) => format!("/campaigns/{}", player.campaign),
        Role::Screen(campaign) => format!("/campaigns/{campaign}/screen"),
    }
}

pub(crate) fn invitation(campaign: &CampaignRow) -> Markup {
    let page = Page::new("Join").game(campaign.game).style(STYLE).style("app/seat-requests.css");
    page.script("prepare/join.js").render(html! {
        div.card.doorway {
            div.banner {
                p.eyebrow { (campaign.game.title()) }
                h1 { (campaign.name) }
            }
            form #join.stack {
                p { "You are invited to the table. Give your name, and then pick a character." }
                label.field {
                    span { "Your name" }
                    input name="name" required maxlength="100" autocomplete="nickname" autofocus;
                }
                button.button.primary.large { "Join the table" }
                p.muted { "Been here before? Give the same name to get your seat back." }
            }
            div #seat-back.stack aria-live="polite" hidden {}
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
    Page::new(title).render(html! {
        div.empty {
            (icon(picture))
            h1 { (title) }
            p { (rules::marked_up(&error.to_string())) }
            @if error.status() == StatusCode::UNAUTHORIZED {
                p { "Had a seat? Open the invitation again and give your name, to ask for it back." }
            }
        }
    })
}
