//! A fight as one viewer may see it. Everything that a page or a bot learns of one comes from here
//! or from `advice`.

use std::collections::BTreeMap;

use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use fracas_rules::fight::{Line, View};
use fracas_rules::{FighterId, rulebook};
use maud::{Markup, html};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::advice::Priced;
use super::bout::{Bout, audience};
use super::orders::Orders;
use super::{At, live};
use crate::access::{GmSeat, Seat};
use crate::app::App;
use crate::error::Result;
use crate::extract::{Json, Path, Query};
use crate::pages::{Page, Tab};
use crate::store::Id;
use crate::store::players::{self, Player};

/// How much of the log comes with the state, unless more is asked for.
const USUAL_LINES: usize = 60;

#[derive(Serialize)]
struct Shown<'a> {
    version: u32,
    #[serde(flatten)]
    view: &'a View,
    picture: Option<&'a Value>,
    asked: bool,
    offers: &'a [Priced],
    yours: BTreeMap<FighterId, Orders>,
    log: Vec<Logged<'a>>,
    earlier: bool,
    finished: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    gm: Option<Value>,
}

#[derive(Serialize)]
struct Logged<'a> {
    record: usize,
    #[serde(flatten)]
    line: &'a Line,
}

impl<'a> Shown<'a> {
    fn new(bout: &'a Bout, seat: &Seat, players: &[Player], lines: usize) -> Self {
        let (view, asked) = (bout.view_for(seat), bout.asks(seat));
        let yours = view.fighters.iter().filter(|fighter| bout.obeys(fighter, seat));
        let mut back = bout.fight.log(audience(seat)).rev();
        let log = back.by_ref().take(lines).map(|(record, line)| Logged { record, line });
        let mut log: Vec<_> = log.collect();
        log.reverse();
        Self {
            version: bout.version,
            view,
            picture: bout.seating.picture.as_ref(),
            asked,
            offers: if asked { bout.offers() } else { &[] },
            yours: yours.map(|fighter| (fighter.id, bout.seating.orders.of(fighter))).collect(),
            log,
            earlier: back.next().is_some(),
            finished: bout.seating.finished,
            gm: seat.is_gm().then(|| behind_the_screen(bout, players)),
        }
    }
}

fn behind_the_screen(bout: &Bout, players: &[Player]) -> Value {
    let Bout { fight, seating, .. } = bout;
    let played = bout.view().fighters.iter().filter_map(|fighter| {
        let character = bout.character_behind(fighter)?;
        let player = players.iter().find(|player| player.characters.contains(&character))?;
        Some((fighter.id, &player.name))
    });
    json!({
        "undo": !seating.finished && fight.head() > 1,
        "redo": !seating.finished && fight.head() < fight.records(),
        "replay": seating.replay,
        "party": seating.documents.iter().any(Option::is_some),
        "sides": { "heroes": seating.orders.heroes, "foes": seating.orders.foes },
        "players": played.collect::<BTreeMap<_, _>>(),
    })
}

/// The fight's name, and its state as JSON.
async fn told(app: &App, seat: Seat, fight: Id, lines: usize) -> Result<(String, String)> {
    let campaign = seat.campaign.id;
    let players = match seat.is_gm() {
        true => app.store.read(move |db| players::list(db, campaign)).await?,
        false => Vec::new(),
    };
    live::look(app, seat, fight, move |bout, seat| {
        let shown = Shown::new(bout, seat, &players, lines);
        Ok((shown.view.name.clone(), serde_json::to_string(&shown)?))
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct Window {
    lines: Option<usize>,
}

pub(super) async fn state(
    State(app): State<App>,
    seat: Seat,
    Path((_, fight)): At,
    Query(Window { lines }): Query<Window>,
) -> Result<impl IntoResponse> {
    let (_, state) = told(&app, seat, fight, lines.unwrap_or(USUAL_LINES)).await?;
    Ok(([(CONTENT_TYPE, "application/json")], state))
}

pub(super) async fn page(
    State(app): State<App>,
    seat: Seat,
    Path((_, fight)): At,
) -> Result<Markup> {
    let (name, state) = told(&app, seat.clone(), fight, USUAL_LINES).await?;
    let game = seat.campaign.game;
    let rules = rulebook::rules().iter().filter(|rule| rule.game.is_none_or(|own| own == game));
    let rules = serde_json::to_string(&rules.collect::<Vec<_>>())?;
    let page = Page::new(&name).seat(&seat).tab(Tab::Play).full().script("fight/main.js");
    let page = page.style("map/map.css").style("fight/frame.css").style("fight/cards.css");
    let page = page.style("fight/dock.css").style("fight/log.css");
    Ok(page
        .render(html! { div #fight data-fight=(fight) data-state=(state) data-rules=(rules) {} }))
}

pub(super) async fn setup(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((_, fight)): At,
) -> Result<Json<Value>> {
    live::look(&app, seat, fight, |bout, _| {
        Ok(Json(serde_json::json!(bout.fight.encounter().setup())))
    })
    .await
}

/// All that the GM can change of one fighter.
pub(super) async fn fighter(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((_, fight, id)): Path<(Id, Id, FighterId)>,
) -> Result<Json<Value>> {
    live::look(&app, seat, fight, move |bout, seat| {
        bout.fighter(seat, id)?;
        let sheet =
            serde_json::json!(bout.fight.encounter().setup())["fighters"][id.index()].take();
        Ok(Json(json!({ "sheet": sheet, "state": bout.fight.state_of(id) })))
    })
    .await
}
