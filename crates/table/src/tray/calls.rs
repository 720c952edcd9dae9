//! Checks and challenges that the GM calls for outside a fight.

use axum::extract::State;
use fracas_dice::Pool;
use fracas_rules::GameId;
use fracas_rules::acid_age::Stat;
use fracas_rules::characters::{Challenge, Character, Check};
use fracas_rules::pwc::Virtue;
use rusqlite::{Connection, OptionalExtension, params};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::history::{self, Entry, Rolled};
use super::{Member, Throw, capitalised, record};
use crate::access::{GmSeat, Seat};
use crate::app::App;
use crate::error::{Error, Result};
use crate::extract::{Json, Path};
use crate::notices::Notice;
use crate::store::campaigns::Campaign;
use crate::store::{self, Id, documents};

const MOST_CALLED: usize = 50;
const MOST_LETTERS: usize = 200;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Terms {
    characters: Vec<Id>,
    stat: String,
    successes: u8,
    /// For a challenge, the most attempts allowed.
    attempts: Option<u8>,
    /// For a reaction check, the damage for each success short.
    increment: Option<u8>,
    /// What has to be done, and what an attempt costs.
    #[serde(default)]
    text: String,
}

/// How a call is settled.
enum Trial {
    /// Everyone rolls once, for themselves.
    Checks(Vec<Check>),
    /// Everyone's successes add up.
    Challenge(Challenge),
}

struct Call {
    id: Id,
    terms: Terms,
    members: Vec<Member>,
    trial: Trial,
    attempts: Vec<Rolled>,
}

impl Call {
    fn new(db: &Connection, seat: &Seat, id: Id, terms: Terms) -> Result<Self> {
        let members = terms.characters.iter().map(|&id| Member::get(db, seat, id));
        let members = members.collect::<Result<Vec<_>>>()?;
        let characters: Vec<_> = members.iter().map(|member| &member.character).collect();
        let Terms { stat, successes, attempts, increment, .. } = &terms;
        let trial = match characters.first() {
            None => return Err(Error::bad("Pick at least one character.")),
            Some(Character::Pwc(_)) => {
                Challenge::new(&characters, stat, *successes, *attempts).map(Trial::Challenge)
            }
            Some(_) => (characters.iter())
                .map(|character| Check::new(character, stat, *successes, *increment))
                .collect::<Result<_, _>>()
                .map(Trial::Checks),
        };
        let trial = trial.map_err(Error::bad)?;
        Ok(Self { id, terms, members, trial, attempts: history::attempts(db, id)? })
    }

    fn so_far(&self) -> u32 {
        self.attempts.iter().map(Rolled::successes).sum()
    }

    /// The latest roll of the member at this place.
    fn latest(&self, place: usize) -> Option<&Rolled> {
        self.attempts.iter().rfind(|it| it.character == Some(self.terms.characters[place]))
    }

    fn verdict(&self) -> Option<bool> {
        match &self.trial {
            Trial::Challenge(it) => it.verdict(self.so_far(), self.attempts.len() as u32),
            Trial::Checks(_) => None,
        }
    }

    /// What the member at this place has yet to roll, if anything.
    fn pool(&self, place: usize) -> Option<Pool> {
        match &self.trial {
            Trial::Checks(checks) => self.latest(place).is_none().then(|| checks[place].pool()),
            Trial::Challenge(it) => self.verdict().is_none().then(|| it.pool(place as u32)),
        }
    }

    fn outcome(&self, place: usize, successes: u32) -> String {
        let (total, made) = (self.so_far() + successes, self.attempts.len() as u32 + 1);
        match &self.trial {
            Trial::Checks(checks) => checks[place].outcome(successes).to_string(),
            Trial::Challenge(challenge) => match challenge.verdict(total, made) {
                Some(true) => "The challenge is met".to_owned(),
                Some(false) => "Out of attempts".to_owned(),
                None => format!("{total} of {} so far", self.terms.successes),
            },
        }
    }

    fn shown(&self) -> Value {
        let members = self.members.iter().enumerate().map(|(place, member)| {
            let pool = self.pool(place);
            json!({
                "id": self.terms.characters[place],
                "name": member.character.name(),
                "yours": member.yours,
                "to_roll": pool.map(|pool| json!({
                    "dice": pool.to_string(),
                    "faces": pool.dice + 2 * u32::from(pool.pair),
                    "sides": pool.sides,
                    "most": pool.most(),
                })),
                "chance": match &self.trial {
                    Trial::Checks(checks) => Some(checks[place].chance()),
                    Trial::Challenge(_) => pool.map(Pool::mean),
                },
                "rolled": self.latest(place),
            })
        });
        let challenge = match &self.trial {
            Trial::Checks(_) => None,
            Trial::Challenge(challenge) => Some(json!({
                "so_far": self.so_far(),
                "made": self.attempts.len(),
                "met": self.verdict(),
                "chance": challenge.chance(),
                "mean_attempts": challenge.mean_attempts(),
            })),
        };
        let members: Vec<_> = members.collect();
        json!({ "id": self.id, "terms": self.terms, "members": members, "challenge": challenge })
    }
}

/// The calls that the GM has not closed, newest first.
pub(super) fn open(db: &Connection, seat: &Seat) -> Result<Vec<Value>> {
    let mut query = db.prepare_cached(
        "SELECT id, terms FROM calls WHERE campaign = ? AND NOT closed ORDER BY id DESC",
    )?;
    let calls =
        query.query_map([seat.campaign.id], |row| Ok((row.get(0)?, store::json(row, 1)?)))?;
    let calls = calls.collect::<Result<Vec<_>, _>>()?.into_iter();
    // One whose characters are gone for good is of no use to anyone.
    Ok(calls.filter_map(|(id, terms)| Some(Call::new(db, seat, id, terms).ok()?.shown())).collect())
}

/// What the GM can call for in this campaign, and on whom.
pub(super) async fn choices(State(app): State<App>, GmSeat(seat): GmSeat) -> Result<Json<Value>> {
    let Campaign { id, game, .. } = seat.campaign;
    let mut party = app.store.read(move |db| documents::all(db, id)).await?;
    party.retain(|member| member.kind.in_party() && !member.deleted);
    let party = party.iter().map(|member| json!({ "id": member.id, "name": member.name }));
    let challenge = game == GameId::Pwc;
    let stats: Vec<_> = match challenge {
        true => Virtue::ALL.iter().map(Virtue::to_string).collect(),
        false => Stat::ALL.iter().map(Stat::to_string).collect(),
    };
    Ok(Json(json!({ "challenge": challenge, "stats": stats, "party": party.collect::<Value>() })))
}

pub(super) async fn call(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Json(mut terms): Json<Terms>,
) -> Result<Json<Value>> {
    terms.characters.sort_unstable();
    terms.characters.dedup();
    if terms.characters.len() > MOST_CALLED || terms.text.chars().count() > MOST_LETTERS {
        let limits = format!("A call takes {MOST_CALLED} characters and {MOST_LETTERS} letters.");
        return Err(Error::bad(limits));
    }
    terms.stat = capitalised(&terms.stat);
    let campaign = seat.campaign.id;
    let call = app.store.write(move |db| {
        let values = params![campaign, serde_json::to_string(&terms)?];
        db.execute("INSERT INTO calls (campaign, terms) VALUES (?, ?)", values)?;
        Ok(Call::new(db, &seat, db.last_insert_rowid(), terms)?.shown())
    });
    let call = call.await?;
    app.notices.send(campaign, Notice::Rolls);
    Ok(Json(call))
}

pub(super) async fn close(
    State(app): State<App>,
    _: GmSeat,
    Path((campaign, id)): Path<(Id, Id)>,
) -> Result<Json<Value>> {
    let close = "UPDATE calls SET closed = 1 WHERE campaign = ? AND id = ?";
    if app.store.write(move |db| Ok(db.execute(close, [campaign, id])?)).await? == 0 {
        return Err(missing());
    }
    app.notices.send(campaign, Notice::Rolls);
    Ok(Json(json!({})))
}

pub(super) async fn attempt(
    State(app): State<App>,
    seat: Seat,
    Path((campaign, id)): Path<(Id, Id)>,
    Json(throw): Json<Throw>,
) -> Result<Json<Entry>> {
    record(&app, seat, throw.id.clone(), false, move |db, seat| {
        let find = "SELECT terms FROM calls WHERE campaign = ? AND id = ? AND NOT closed";
        let terms = db.query_row(find, [campaign, id], |row| store::json(row, 0)).optional()?;
        let call = Call::new(db, seat, id, terms.ok_or_else(missing)?)?;
        let place = call.terms.characters.iter().position(|&called| called == throw.character);
        let place = place.ok_or_else(|| Error::bad("That character was not called on."))?;
        let member = &call.members[place];
        member.require_yours()?;
        let pool = call.pool(place).ok_or_else(|| Error::conflict("That is settled already."))?;
        let rolled = throw.of(pool, member.character.name(), call.terms.stat.clone())?;
        let outcome = Some(call.outcome(place, rolled.successes()));
        Ok(Rolled { call: Some(id), outcome, ..rolled })
    })
    .await
}

fn missing() -> Error {
    Error::missing("The GM is not calling for that.")
}
