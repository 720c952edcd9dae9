//! The chat: messages, whispers and rolls.

use axum::extract::State;
use fracas_campaign::{Actor, Kind, PlayerId};
use fracas_dice::{DiceError, Expression, Roll, Roller, fresh_seed};
use fracas_engine::fight::Audience;
use serde::{Deserialize, Serialize};

use super::slash::{self, Said};
use crate::access::Seat;
use crate::app::App;
use crate::blocking::blocking;
use crate::error::{Error, Result};
use crate::extract::{Json, Path, Query};
use crate::notices::{Hearers, Notice};
use crate::reply::Done;
use crate::routes::Routes;
use crate::store::messages::{self, Body, GM, Message};
use crate::store::{Id, documents, players};
use crate::typed::{checked_text, is_blank};

const MAX_CHARACTERS: usize = 2000;
/// How many messages come at once.
const PAGE: u32 = 50;

pub(super) fn routes() -> Routes {
    Routes::new()
        .get("/messages", "Read the chat, with your own whispers", list)
        .post("/messages", "Say, whisper or roll something", send)
        .delete("/messages/{message}", "Delete a message: for a player, their own words", remove)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ChatQuery {
    /// A message's id, for those before it in place of the latest.
    before: Option<Id>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Chat {
    /// Up to 50, oldest first.
    messages: Vec<Message>,
    /// Whether there are more before these.
    earlier: bool,
    /// Your id as a sender.
    you: Id,
    /// Those who can be whispered to.
    people: Vec<Person>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Person {
    id: Id,
    name: String,
}

fn id_of(seat: &Seat) -> Id {
    seat.actor().player().map_or(GM, |player| player.0)
}

/// The GM is first, so that a player who is called GM is not sent the GM's whispers.
async fn people(app: &App, campaign: Id) -> Result<Vec<Person>> {
    let players = app.store.read(move |db| players::list(db, campaign)).await?;
    let players = players.into_iter().map(|it| Person { id: it.id, name: it.name });
    Ok([Person { id: GM, name: "GM".to_owned() }].into_iter().chain(players).collect())
}

fn hearers((sender, recipient): (Id, Option<Id>)) -> Hearers {
    let actor = |id| if id == GM { Actor::Gm } else { Actor::Player(PlayerId(id)) };
    recipient.map_or(Audience::Players.into(), |to| Hearers::Only([sender, to].map(actor).into()))
}

async fn list(
    State(app): State<App>,
    seat: Seat,
    Query(ChatQuery { before }): Query<ChatQuery>,
) -> Result<Json<Chat>> {
    let (campaign, you, before) = (seat.campaign.id, id_of(&seat), before.unwrap_or(Id::MAX));
    let reading = app.store.read(move |db| messages::latest(db, campaign, you, before, PAGE + 1));
    let mut messages = reading.await?;
    let earlier = messages.len() > PAGE as usize;
    messages.truncate(PAGE as usize);
    messages.reverse();
    let mut people = people(&app, campaign).await?;
    people.retain(|person| person.id != you);
    Ok(Json(Chat { messages, earlier, you, people }))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct NewMessage {
    /// It may start with `/r`, `/gmr` or `/w NAME`.
    text: String,
    /// To whisper it: a player's id, or 0 for the GM.
    to: Option<Id>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct SentMessage {
    id: Id,
}

async fn send(
    State(app): State<App>,
    seat: Seat,
    Json(message): Json<NewMessage>,
) -> Result<Json<SentMessage>> {
    let (campaign, typed) =
        (seat.campaign.id, checked_text("A message", &message.text, MAX_CHARACTERS)?);
    let people = people(&app, campaign).await?;
    let party = app.store.read(move |db| documents::of_kinds(db, campaign, &Kind::PARTY)).await?;
    let members = party.party().map(|it| (it.player.map(|player| player.0), it.name()));
    let names: Vec<_> =
        people.iter().map(|it| (Some(it.id), it.name.as_str())).chain(members).collect();
    let Said { to, text, is_roll } = slash::parse(&typed, &names)?;
    let between @ (_, recipient) = (id_of(&seat), to.or(message.to));
    let name_of = |id| {
        let gone = || Error::missing("That player has left the table, so nothing was sent.");
        people.iter().find(|it| it.id == id).map(|it| it.name.clone()).ok_or_else(gone)
    };
    let mut body = Body { to: recipient.map(name_of).transpose()?, ..Body::default() };
    seat.name().clone_into(&mut body.from);
    match is_roll {
        true => body.roll = Some(roll(text).await?),
        false if is_blank(text) => return Err(Error::bad("There is nothing to send.")),
        false => text.clone_into(&mut body.text),
    }
    let id = app.store.write(move |db| messages::add(db, campaign, between, &body, None)).await?;
    app.notices.send_to(campaign, hearers(between), Notice::Chat);
    Ok(Json(SentMessage { id }))
}

async fn roll(dice: &str) -> Result<Roll> {
    let expression = Expression::parse(dice).map_err(with_mends)?;
    blocking(move || expression.roll(&mut Roller::new(fresh_seed(), 0))).await?.map_err(Error::bad)
}

fn with_mends(why: DiceError) -> Error {
    let mends = why.mends.iter().map(|it| format!(" `/r {}` {}.", it.expression, it.meaning));
    Error::bad(format!("{why}.{}", String::from_iter(mends)))
}

async fn remove(
    State(app): State<App>,
    seat: Seat,
    Path((campaign, id)): Path<(Id, Id)>,
) -> Result<Done> {
    let removing = app.store.write(move |db| {
        let removed = messages::remove(db, campaign, id, id_of(&seat))?;
        removed.ok_or(Error::missing("There is no such message that you may delete."))
    });
    let between = removing.await?;
    app.notices.send_to(campaign, hearers(between), Notice::Chat);
    Ok(Done {})
}
