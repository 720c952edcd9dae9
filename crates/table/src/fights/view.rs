//! A fight as one viewer may see it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use fracas_campaign::{Orders, Picture};
use fracas_dice::{DiceMarks, Faces};
use fracas_engine::fight::{Audience, StateKeys};
use fracas_engine::view::{Line, View};
use fracas_engine::{Control, FighterId};
use fracas_games::{AnyEncounter, Character};
use maud::{Markup, html};
use serde::{Deserialize, Serialize, Serializer};

use super::FightPath;
use super::live::OpenFights;
use super::odds::OfferWithOdds;
use super::open_fight::OpenFight;
use super::tiles::{Tile, tiles};
use crate::access::{GmSeat, Seat};
use crate::app::App;
use crate::error::Result;
use crate::extract::{Json, Path, Query};
use crate::pages::{Page, Tab, rules_of};
use crate::reply::Encoded;
use crate::store::Id;
use crate::store::players::{self, Player};

/// How much of the log comes with the state, unless more is asked for.
const USUAL_LINES: usize = 60;

/// Hidden fighters, and whatever fog covers, are absent from all that a player is sent.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct FightState<'a> {
    /// Goes up whenever the position changes as you see it, by an undo too.
    version: u32,
    #[serde(flatten)]
    view: Cow<'a, View>,
    picture: Option<&'a Picture>,
    /// Under fog, players get these in place of the `picture`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tiles: Vec<Tile>,
    /// Whether you may answer the prompt, or have a hero to explore with.
    asked: bool,
    /// While exploring, the hero whose `offers` these are.
    #[serde(skip_serializing_if = "Option::is_none")]
    explorer: Option<FighterId>,
    /// Empty unless you are asked.
    #[serde(serialize_with = "as_list")]
    #[cfg_attr(test, schemars(with = "Vec<OfferWithOdds>"))]
    offers: Arc<[OfferWithOdds]>,
    /// The fighters that you play, with their standing orders.
    yours: BTreeMap<FighterId, Orders>,
    /// Oldest first.
    log: Vec<FightLine<'a>>,
    /// Whether the log has more lines before these.
    earlier: bool,
    /// Its results are on the sheets, and it takes no more commands.
    finished: bool,
    /// Foes' numbers are kept from players. If this changes, fetch the state again without `since`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    hides_numbers: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    gm: Option<GmView<'a>>,
    /// Only if you asked for what is new `since` a version.
    #[serde(skip_serializing_if = "Option::is_none")]
    unchanged: Option<Unchanged>,
}

fn as_list<S: Serializer>(offers: &[OfferWithOdds], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(offers)
}

/// What is left out for being as it was. So is each fighter that is in `order` and not in `fighters`.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Unchanged {
    map: bool,
    log: bool,
    offers: bool,
    /// The scene's walls and windows.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    walls: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct FightLine<'a> {
    /// The lines of one command share this.
    record: usize,
    #[serde(flatten)]
    line: Cow<'a, Line>,
    /// For its dice.
    #[serde(skip_serializing_if = "Option::is_none")]
    marks: Option<DiceMarks>,
}

/// What only the GM is told.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct GmView<'a> {
    undo: bool,
    redo: bool,
    /// It was simulated, and is there to be stepped through.
    replay: bool,
    /// Whether any of the party is in it.
    party: bool,
    sides: SideOrders,
    /// By fighter, the name of its player.
    players: BTreeMap<FighterId, &'a str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct SideOrders {
    heroes: Orders,
    foes: Orders,
}

impl<'a> FightState<'a> {
    fn new(
        open: &'a OpenFight,
        fight: Id,
        seat: &Seat,
        players: &'a [Player],
        query: StateQuery,
    ) -> Self {
        let is_borrowed = seat.is_gm() && query.as_players == Some(true);
        let eyes = if is_borrowed { Audience::Players } else { seat.audience() };
        let (view, version) = (open.view_of(eyes).as_ref(), open.version_for(seat));
        let explorer = open.explorer(seat, query.explorer);
        let asked = explorer.is_some() || (open.asks(seat) && view.prompt.fighter().is_some());
        let since = query.since.filter(|&since| since <= version && !is_borrowed);
        let shown = open.show(seat);
        let news = since.and_then(|since| shown.since(since));
        let is_current = since == Some(version);
        let unchanged = news.as_ref().map(|news| Unchanged {
            map: news.same_map,
            log: is_current,
            offers: is_current,
            walls: news.same_walls,
        });
        let is_denied = eyes == Audience::Players && seat.campaign.hides_numbers;
        let mut offers = match explorer {
            _ if is_current || !asked => Arc::default(),
            Some(hero) => open.explorers_offers(hero),
            None => open.offers(),
        };
        let mut sent = news.map_or(Cow::Borrowed(view), |news| Cow::Owned(news.view));
        if is_denied {
            offers = offers.iter().map(|offer| offer.without_numbers(view)).collect();
            sent = Cow::Owned(view.without_numbers(sent.into_owned()));
        }
        let is_fogged = eyes == Audience::Players && open.fight.has_fog();
        let picture = open.seating.picture.as_ref();
        let tiles =
            picture.filter(|_| is_fogged).map(|it| tiles((seat.campaign.id, fight), it, view));
        let lines = if is_current { 0 } else { query.lines.unwrap_or(USUAL_LINES) };
        let yours = view.fighters.iter().filter(|fighter| open.obeys(fighter, seat));
        let mut back = open.fight.log(eyes).rev();
        let log = back.by_ref().take(lines).map(|(record, line)| {
            let line = match is_denied {
                true => Cow::Owned(view.line_without_numbers(line)),
                false => Cow::Borrowed(line),
            };
            FightLine { record, marks: line.dice.as_ref().map(Faces::marks), line }
        });
        let mut log: Vec<_> = log.collect();
        log.reverse();
        Self {
            version,
            view: sent,
            picture: picture.filter(|_| !is_fogged),
            tiles: tiles.unwrap_or_default(),
            asked,
            explorer,
            offers,
            yours: yours.map(|fighter| (fighter.id, open.seating.orders.of(fighter))).collect(),
            log,
            earlier: back.next().is_some(),
            finished: open.seating.finished,
            hides_numbers: seat.campaign.hides_numbers,
            gm: seat.is_gm().then(|| GmView::new(open, players)),
            unchanged,
        }
    }
}

impl<'a> GmView<'a> {
    fn new(open: &OpenFight, players: &'a [Player]) -> Self {
        let OpenFight { fight, seating, .. } = open;
        let played = open.view().fighters.iter().filter_map(|fighter| {
            let character = seating.character_behind(fighter)?;
            let player = players.iter().find(|player| player.characters.contains(&character))?;
            Some((fighter.id, player.name.as_str()))
        });
        Self {
            undo: !seating.finished && fight.can_undo(),
            redo: !seating.finished && fight.head() < fight.records(),
            replay: seating.replay,
            party: seating.has_party(),
            sides: SideOrders { heroes: seating.orders.heroes, foes: seating.orders.foes },
            players: played.collect(),
        }
    }
}

type EncodedState = Encoded<FightState<'static>>;

async fn name_and_state(
    app: &App,
    fights: &OpenFights,
    seat: Seat,
    fight: Id,
    query: StateQuery,
) -> Result<(String, EncodedState)> {
    let campaign = seat.campaign.id;
    let players = match seat.is_gm() {
        true => app.store.read(move |db| players::list(db, campaign)).await?,
        false => Vec::new(),
    };
    fights
        .look(app, seat, fight, move |open, seat| {
            let state = FightState::new(open, fight, seat, &players, query);
            Ok((state.view.name.clone(), Encoded::new(serde_json::to_string(&state)?)))
        })
        .await
}

#[derive(Clone, Copy, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct StateQuery {
    /// How many lines of the log: 60 unless stated.
    lines: Option<usize>,
    /// The version of a state that you have, to be spared what is `unchanged` since.
    since: Option<u32>,
    /// While exploring, which of your heroes to list the offers of: the first unless stated.
    explorer: Option<FighterId>,
    /// For the GM: the whole state, with the map, the fighters and the log as players have them.
    as_players: Option<bool>,
}

pub(super) async fn state(
    State(app): State<App>,
    Extension(fights): Extension<OpenFights>,
    seat: Seat,
    Path((_, fight)): FightPath,
    Query(query): Query<StateQuery>,
) -> Result<EncodedState> {
    let (_, state) = name_and_state(&app, &fights, seat, fight, query).await?;
    Ok(state)
}

pub(super) async fn page(
    State(app): State<App>,
    Extension(fights): Extension<OpenFights>,
    seat: Seat,
    Path((_, fight)): FightPath,
) -> Result<Markup> {
    let (name, state) =
        name_and_state(&app, &fights, seat.clone(), fight, StateQuery::default()).await?;
    let rules = serde_json::to_string(&rules_of(Some(seat.campaign.game)))?;
    let page = Page::new(&name).seat(&seat).tab(Tab::Play).full().without_summons();
    let page = page.script("fight/main.js");
    let page = page.style("map/map.css").style("fight/frame.css").style("fight/cards.css");
    let page = page.style("fight/dock.css").style("fight/ending.css").style("fight/log.css");
    let page = page.style("fight/scenario.css");
    Ok(page.render(
        html! { div #fight data-fight=(fight) data-state=(state.as_str()) data-rules=(rules) {} },
    ))
}

/// The encounter with the GM's changes, and with everything that it names spelled out.
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct FightSetup(#[cfg_attr(test, schemars(with = "StateKeys"))] AnyEncounter);

impl Serialize for FightSetup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.setup().serialize(serializer)
    }
}

pub(super) async fn setup(
    State(app): State<App>,
    Extension(fights): Extension<OpenFights>,
    GmSeat(seat): GmSeat,
    Path((_, fight)): FightPath,
) -> Result<Json<FightSetup>> {
    fights.look(&app, seat, fight, |open, _| Ok(Json(FightSetup(open.fight.encounter())))).await
}

/// All that the GM can change of one fighter, as the change `edit` takes it.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct EditableFighter {
    /// Its entry, as in an encounter file, with gear spelled out.
    #[cfg_attr(test, schemars(with = "StateKeys"))]
    sheet: Option<Character>,
    state: Option<StateKeys>,
    /// What a key of the state holds, where its value does not say.
    controls: BTreeMap<&'static str, Control>,
}

pub(super) async fn fighter(
    State(app): State<App>,
    Extension(fights): Extension<OpenFights>,
    GmSeat(seat): GmSeat,
    Path((_, fight, id)): Path<(Id, Id, FighterId)>,
) -> Result<Json<EditableFighter>> {
    let read = move |open: &OpenFight, seat: &Seat| {
        open.fighter(seat, id)?;
        Ok(Json(EditableFighter {
            sheet: open.fight.encounter().character(id),
            state: open.fight.state_of(id),
            controls: open.fight.controls().into_iter().collect(),
        }))
    };
    fights.look(&app, seat, fight, read).await
}
