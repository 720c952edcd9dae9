//! Changing a fight: once for each id, only against the version that the sender saw, and on disk
//! before it is acknowledged.

use axum::Extension;
use axum::extract::State;
use fracas_campaign::{Actor, Aftermath, Amendment};
use fracas_engine::fight::{Change, Command};
use fracas_engine::view::Prompt;
use fracas_engine::{FighterId, Side};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::live::OpenFights;
use super::open_fight::OpenFight;
use super::{FightPath, live, storage};
use crate::access::Seat;
use crate::app::App;
use crate::error::{Error, Result};
use crate::extract::{Json, Path};
use crate::notices::Notice;
use crate::request_id::RequestId;
use crate::store::Id;
use crate::{campaigns, store};

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct CommandRequest {
    id: RequestId,
    /// That of the state that you chose from. If the fight has moved on, nothing is done.
    version: u32,
    #[cfg_attr(test, schemars(with = "FightCommand"))]
    command: Value,
}

#[cfg(test)]
#[derive(schemars::JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it is there for its schema")]
enum FightCommand {
    Table(Act),
    Rules(Command),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Acknowledgement {
    version: u32,
    /// This id was applied before, and nothing was done now.
    repeat: bool,
    /// Something to pass on to the user.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
}

/// What the table does itself, and what it passes on to the rules.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "TableCommand"))]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Act {
    Undo,
    Redo,
    PlayTurn,
    PlayOut,
    Orders {
        fighter: Option<FighterId>,
        side: Option<Side>,
        #[serde(flatten)]
        amendment: Amendment,
    },
    Reinforce {
        entry: Value,
        side: Side,
    },
    TakeOver,
    Finish,
    #[serde(skip)]
    Rules(Command),
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Other,
}

pub(super) async fn receive(
    State(app): State<App>,
    Extension(fights): Extension<OpenFights>,
    seat: Seat,
    Path(at): FightPath,
    Json(request): Json<CommandRequest>,
) -> Result<Json<Acknowledgement>> {
    // A task of its own sees it through, even if the sender hangs up half way.
    tokio::spawn(async move { carry_out(&app, &fights, seat, at, request).await }).await?.map(Json)
}

async fn carry_out(
    app: &App,
    fights: &OpenFights,
    seat: Seat,
    at @ (campaign, fight): (Id, Id),
    CommandRequest { id, version, command }: CommandRequest,
) -> Result<Acknowledgement> {
    let act = read(app, &seat, command).await?;
    let finishing = matches!(act, Act::Finish);
    let mut slot = fights.lock(at).await;
    let mut open = live::take(app, &mut slot, at).await?;
    if let Some(&version) = open.receipts.get(id.as_str()) {
        *slot = Some(open);
        return Ok(Acknowledgement { version, repeat: true, note: None });
    }

    let (before, within) = (open.version, seat.campaign.clone());
    let acting = tokio::task::spawn_blocking(move || {
        let listed = listing(&open);
        let done = open.act(&seat, version, act);
        (done.map(|()| listed != listing(&open)), open)
    });
    let (relisted, mut open) = match acting.await? {
        (Ok(relisted), open) => (relisted, open),
        (Err(refusal), open) => {
            *slot = (open.version == before).then_some(open);
            return Err(refusal);
        }
    };

    let saving = app.store.write(move |db| {
        if finishing {
            let finish =
                fracas_campaign::Command::Finish(Aftermath::of(&open.fight, &open.seating));
            store::campaigns::apply(db, &within, Actor::Gm, finish)?;
        }
        let unsaved = open.unsaved.take();
        storage::save(db, fight, &open, unsaved)?;
        storage::acknowledge(db, fight, &id, open.version)?;
        open.receipts.insert(id.as_str().to_owned(), open.version);
        Ok(open)
    });
    let open = slot.insert(saving.await?);
    let (version, note) = (open.version, open.note.take());
    drop(slot);

    app.notices.send(campaign, Notice::FightChanged { fight });
    if relisted {
        app.notices.send(campaign, Notice::Fights);
    }
    if finishing {
        app.notices.send(campaign, Notice::Party);
    }
    Ok(Acknowledgement { version, repeat: false, note })
}

/// What the campaign's list of fights shows of it.
fn listing(open: &OpenFight) -> (u32, bool, bool) {
    (open.view().round, matches!(open.fight.prompt(), Prompt::Over { .. }), open.seating.replay)
}

async fn read(app: &App, seat: &Seat, command: Value) -> Result<Act> {
    let unreadable = |why| Error::bad(format!("That is not a command: {why}."));
    Ok(match Act::deserialize(&command).map_err(unreadable)? {
        Act::Other => Act::Rules(Command::deserialize(&command).map_err(unreadable)?),
        Act::Reinforce { entry, side } => {
            seat.require_gm()?;
            let fighters = campaigns::look(app, seat.campaign.clone(), move |campaign| {
                Ok(campaign.library()?.fighters(&entry, side)?)
            });
            Act::Rules(Command::Gm(Change::Add { fighters: fighters.await? }))
        }
        act => act,
    })
}

impl OpenFight {
    fn act(&mut self, seat: &Seat, version: u32, act: Act) -> Result<()> {
        self.admit(seat)?;
        if self.seating.finished {
            return Err(Error::conflict("This fight is finished, and is on the party's sheets."));
        }
        // Orders make as much sense in one position as in another.
        if version != self.version && !matches!(act, Act::Orders { .. }) {
            return Err(Error::conflict(
                "The fight moved on before that arrived, so it was not done. Look again.",
            ));
        }
        match &act {
            Act::Orders { fighter: Some(id), side: None, .. } => {
                let fighter = self.fighter(seat, *id)?;
                if !self.obeys(fighter, seat) {
                    return Err(Error::forbidden(format!("You do not play {}.", fighter.name)));
                }
            }
            Act::Rules(Command::Gm(_) | Command::Skip) => seat.require_gm()?,
            Act::Rules(_) | Act::PlayTurn => self.require_asked(seat)?,
            _ => seat.require_gm()?,
        }
        self.perform(act)
    }

    fn perform(&mut self, act: Act) -> Result<()> {
        match act {
            // Standing orders wait after these, or they would only do it all again.
            Act::Undo if self.fight.undo() => self.moved(),
            Act::Redo if self.fight.redo() => self.moved(),
            Act::Undo => return Err(Error::conflict("There is nothing to undo.")),
            Act::Redo => return Err(Error::conflict("There is nothing to redo.")),
            Act::PlayTurn => self.play_turn()?,
            Act::PlayOut => self.play_while(|_| true)?,
            Act::Orders { fighter, side, amendment } => {
                match (fighter, side) {
                    (Some(fighter), None) => self.seating.orders.amend(fighter, amendment),
                    (None, Some(side)) => self.seating.orders.amend_side(side, amendment),
                    _ => return Err(Error::bad("Orders are for either a `fighter` or a `side`.")),
                }
                self.hand_out_dice();
                self.follow_orders()?;
            }
            Act::TakeOver => self.seating.replay = false,
            Act::Finish if matches!(self.fight.prompt(), Prompt::Over { .. }) => {
                self.seating.finished = true;
            }
            Act::Finish => return Err(Error::conflict("The fight is not over yet.")),
            Act::Rules(Command::Auto) => self.auto().and_then(|()| self.follow_orders())?,
            Act::Rules(command) => {
                self.apply(command)?;
                self.hand_out_dice();
                self.follow_orders()?;
            }
            Act::Reinforce { .. } | Act::Other => unreachable!("`read` turns these into `Rules`"),
        }
        Ok(())
    }
}
