//! The dice tray: free rolls, exact odds, and the checks that the GM calls for.

mod calls;
mod history;

use axum::Router;
use axum::extract::State;
use axum::routing::{delete, get, post};
use fracas_dice::{Budget, Expression, Faces, Pool, Roller, fresh_seed};
use fracas_rules::characters::Character;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::history::{Entry, Rolled};
use crate::access::Seat;
use crate::app::App;
use crate::error::{Error, Result};
use crate::extract::{Json, Query};
use crate::notices::Notice;
use crate::receipt::Receipt;
use crate::store::{Id, documents};

/// The most bars in a chart of odds. Past it, neighbouring values share one.
const MOST_BARS: usize = 120;
/// A chart leaves out tails that are together less likely than this.
const UNSEEN: f64 = 1e-4;

pub(crate) fn routes() -> Router<App> {
    let within = Router::new()
        .route("/rolls", get(list).post(roll))
        .route("/odds", get(odds))
        .route("/checks", post(check))
        .route("/calls", post(calls::call))
        .route("/calls/choices", get(calls::choices))
        .route("/calls/{call}", delete(calls::close))
        .route("/calls/{call}/attempts", post(calls::attempt));
    Router::new().nest("/api/campaigns/{campaign}", within)
}

async fn list(State(app): State<App>, seat: Seat) -> Result<Json<Value>> {
    let tray = move |db: &Connection| {
        Ok(json!({ "rolls": history::recent(db, &seat)?, "calls": calls::open(db, &seat)? }))
    };
    app.store.read(tray).await.map(Json)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RollRequest {
    id: Option<Receipt>,
    dice: String,
    faces: Option<Vec<i64>>,
    #[serde(default)]
    secret: bool,
}

async fn roll(
    State(app): State<App>,
    seat: Seat,
    Json(RollRequest { id, dice, faces, secret }): Json<RollRequest>,
) -> Result<Json<Entry>> {
    let expression = Expression::parse(&dice).map_err(Error::bad)?;
    let by_hand = faces.is_some();
    let roll = tokio::task::spawn_blocking(move || match faces {
        Some(faces) => expression.by_hand(&faces),
        None => expression.roll(&mut Roller::new(fresh_seed(), 0)),
    });
    let roll = roll.await?.map_err(Error::bad)?;
    let label = roll.expression.clone();
    let rolled = Rolled { roll: Some(roll), by_hand, ..Rolled::new(seat.name(), label) };
    record(&app, seat, id, secret, move |_, _| Ok(rolled)).await
}

/// A roll for one of the party. With neither `faces` nor `successes`, Fracas rolls it.
#[derive(Deserialize)]
struct Throw {
    id: Option<Receipt>,
    character: Id,
    faces: Option<Vec<u32>>,
    successes: Option<u32>,
    #[serde(default)]
    secret: bool,
}

impl Throw {
    fn of(&self, pool: Pool, who: &str, label: String) -> Result<Rolled> {
        let faces = match (&self.faces, self.successes) {
            (Some(faces), _) => Faces::by_hand(pool, faces),
            (None, Some(successes)) => Faces::counted(pool, successes),
            (None, None) => Ok(Roller::new(fresh_seed(), 0).roll(pool)),
        };
        Ok(Rolled {
            pool: Some(faces.map_err(Error::bad)?),
            character: Some(self.character),
            by_hand: self.faces.is_some() || self.successes.is_some(),
            ..Rolled::new(who, label)
        })
    }
}

#[derive(Deserialize)]
struct CheckRequest {
    stat: String,
    #[serde(flatten)]
    throw: Throw,
}

async fn check(
    State(app): State<App>,
    seat: Seat,
    Json(CheckRequest { stat, throw }): Json<CheckRequest>,
) -> Result<Json<Entry>> {
    record(&app, seat, throw.id.clone(), throw.secret, move |db, seat| {
        let member = Member::get(db, seat, throw.character)?;
        member.require_yours()?;
        let pool = member.character.pool(&stat).map_err(Error::bad)?;
        throw.of(pool, member.character.name(), capitalised(&stat))
    })
    .await
}

/// A stat's name, however it was typed.
fn capitalised(stat: &str) -> String {
    let mut name = stat.trim().to_lowercase();
    if let Some(first) = name.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    name
}

/// A character or a follower.
struct Member {
    character: Character,
    /// Whether the one who asks may roll for it.
    yours: bool,
}

impl Member {
    fn get(db: &Connection, seat: &Seat, id: Id) -> Result<Self> {
        let document = documents::get(db, seat.campaign.id, id)?;
        if !document.kind.in_party() {
            return Err(documents::missing());
        }
        let leaders = match document.body.get("commander").and_then(Value::as_str) {
            Some(name) => documents::list(db, seat.campaign.id, documents::Kind::Character)?
                .into_iter()
                .any(|leader| leader.name == name && seat.plays(leader.id)),
            None => false,
        };
        let character = Character::from_value(seat.campaign.game, &document.body.into());
        Ok(Self { character: character.map_err(Error::bad)?, yours: seat.plays(id) || leaders })
    }

    fn require_yours(&self) -> Result<()> {
        let refusal = || Error::forbidden(format!("You do not play {}.", self.character.name()));
        self.yours.then_some(()).ok_or_else(refusal)
    }
}

/// Keeps a roll and tells the table, unless this request has been answered before.
async fn record(
    app: &App,
    seat: Seat,
    receipt: Option<Receipt>,
    secret: bool,
    roll: impl FnOnce(&Connection, &Seat) -> Result<Rolled> + Send + 'static,
) -> Result<Json<Entry>> {
    let campaign = seat.campaign.id;
    let entry = app.store.write(move |db| match history::find(db, &seat, receipt.as_ref())? {
        Some(repeat) => Ok(repeat),
        None => history::add(db, &seat, receipt.as_ref(), secret, roll(db, &seat)?),
    });
    let entry = entry.await?;
    app.notices.send(campaign, Notice::Rolls);
    Ok(Json(entry))
}

#[derive(Deserialize)]
struct OddsQuery {
    dice: String,
}

/// The totals from `from` to `to`.
#[derive(Serialize)]
struct Bar {
    from: i64,
    to: i64,
    probability: f64,
    at_least: f64,
    at_most: f64,
}

/// An expression that is still being typed is no fault, so its error is an ordinary answer.
async fn odds(
    State(app): State<App>,
    _: Seat,
    Query(OddsQuery { dice }): Query<OddsQuery>,
) -> Result<Json<Value>> {
    let odds = match Expression::parse(&dice) {
        Ok(expression) => app.worker.run(move || expression.odds(Budget::times(0.1))).await?,
        Err(error) => Err(error),
    };
    Ok(Json(match odds {
        Ok(odds) => json!({ "odds": {
            "expression": odds.expression,
            "mean": odds.mean,
            "spread": odds.spread,
            "median": odds.median,
            "unexplored": odds.unexplored.as_ref().map(|rest| rest.probability),
            "bars": bars(&odds.outcomes),
        } }),
        Err(error) => json!({ "problem": error }),
    }))
}

fn bars(outcomes: &[fracas_dice::Outcome]) -> Vec<Bar> {
    let few = outcomes.len() <= MOST_BARS / 3;
    let shown = outcomes.iter().filter(|it| few || it.at_least.min(it.at_most) > UNSEEN);
    let shown: Vec<_> = shown.collect();
    let bar = |run: &[&fracas_dice::Outcome]| {
        let (first, last) = (run[0], run[run.len() - 1]);
        Bar {
            from: first.value,
            to: last.value,
            probability: run.iter().map(|outcome| outcome.probability).sum(),
            at_least: first.at_least,
            at_most: last.at_most,
        }
    };
    shown.chunks(shown.len().div_ceil(MOST_BARS).max(1)).map(bar).collect()
}
