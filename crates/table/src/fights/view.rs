//! A fight as one viewer may see it.

use std::collections::BTreeMap;

use axum::Extension;
use axum::extract::State;
use fracas_campaign::{Orders, Picture};
use fracas_dice::{DiceMarks, Faces};
use fracas_engine::fight::StateKeys;
use fracas_engine::view::{Line, View};
use fracas_engine::{Control, FighterId};
use fracas_games::{AnyEncounter, Character, rulebook};
use maud::{Markup, html};
use serde::{Deserialize, Serialize, Serializer};

use super::FightPath;
use super::live::OpenFights;
use super::odds::OfferWithOdds;
use super::open_fight::{OpenFight, audience};
use crate::access::{GmSeat, Seat};
use crate::app::App;
use crate::error::Result;
use crate::extract::{Json, Path, Query};
use crate::pages::{Page, Tab};
use crate::reply::Encoded;
use crate::store::Id;
use crate::store::players::{self, Player};

/// How much of the log comes with the state, unless more is asked for.
const USUAL_LINES: usize = 60;

/// Hidden fighters are absent from all that a player is sent.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct FightState<'a> {
    /// Goes up whenever the position changes, by an undo too.
    version: u32,
    #[serde(flatten)]
    view: &'a View,
    picture: Option<&'a Picture>,
    /// Whether you may answer the prompt.
    asked: bool,
    /// Empty unless you are asked.
    offers: &'a [OfferWithOdds],
    /// The fighters that you play, with their standing orders.
    yours: BTreeMap<FighterId, Orders>,
    /// Oldest first.
    log: Vec<FightLine<'a>>,
    /// Whether the log has more lines before these.
    earlier: bool,
    /// Its results are on the sheets, and it takes no more commands.
    finished: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    gm: Option<GmView<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct FightLine<'a> {
    /// The lines of one command share this.
    record: usize,
    #[serde(flatten)]
    line: &'a Line,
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
    fn new(open: &'a OpenFight, seat: &Seat, players: &'a [Player], lines: usize) -> Self {
        let (view, asked) = (open.view_for(seat), open.asks(seat));
        let yours = view.fighters.iter().filter(|fighter| open.obeys(fighter, seat));
        let mut back = open.fight.log(audience(seat)).rev();
        let log = back.by_ref().take(lines).map(|(record, line)| FightLine {
            record,
            line,
            marks: line.dice.as_ref().map(Faces::marks),
        });
        let mut log: Vec<_> = log.collect();
        log.reverse();
        Self {
            version: open.version,
            view,
            picture: open.seating.picture.as_ref(),
            asked,
            offers: if asked { open.offers() } else { &[] },
            yours: yours.map(|fighter| (fighter.id, open.seating.orders.of(fighter))).collect(),
            log,
            earlier: back.next().is_some(),
            finished: open.seating.finished,
            gm: seat.is_gm().then(|| GmView::new(open, players)),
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
            undo: !seating.finished && fight.head() > 1,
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
    lines: usize,
) -> Result<(String, EncodedState)> {
    let campaign = seat.campaign.id;
    let players = match seat.is_gm() {
        true => app.store.read(move |db| players::list(db, campaign)).await?,
        false => Vec::new(),
    };
    fights
        .look(app, seat, fight, move |open, seat| {
            let state = FightState::new(open, seat, &players, lines);
            Ok((state.view.name.clone(), Encoded::new(serde_json::to_string(&state)?)))
        })
        .await
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct LogQuery {
    /// How many lines of the log: 60 unless stated.
    lines: Option<usize>,
}

pub(super) async fn state(
    State(app): State<App>,
    Extension(fights): Extension<OpenFights>,
    seat: Seat,
    Path((_, fight)): FightPath,
    Query(LogQuery { lines }): Query<LogQuery>,
) -> Result<EncodedState> {
    let (_, state) =
        name_and_state(&app, &fights, seat, fight, lines.unwrap_or(USUAL_LINES)).await?;
    Ok(state)
}

pub(super) async fn page(
    State(app): State<App>,
    Extension(fights): Extension<OpenFights>,
    seat: Seat,
    Path((_, fight)): FightPath,
) -> Result<Markup> {
    let (name, state) = name_and_state(&app, &fights, seat.clone(), fight, USUAL_LINES).await?;
    let game = seat.campaign.game;
    let rules = rulebook::rules().iter().filter(|rule| rule.game.is_none_or(|own| own == game));
    let rules = serde_json::to_string(&rules.collect::<Vec<_>>())?;
    let page = Page::new(&name).seat(&seat).tab(Tab::Play).full().script("fight/main.js");
    let page = page.style("map/map.css").style("fight/frame.css").style("fight/cards.css");
    let page = page.style("fight/dock.css").style("fight/log.css");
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
