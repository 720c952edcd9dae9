//! Changing a fight: once for each id, only against the version that the sender saw, and on disk
//! before it is acknowledged.

use axum::Extension;
use axum::extract::State;
use fracas_engine::view::Prompt;
use serde::{Deserialize, Serialize};

use super::act::{Act, SentCommand};
use super::live::OpenFights;
use super::open_fight::OpenFight;
use super::{FightPath, live, storage};
use crate::access::Seat;
use crate::app::App;
use crate::blocking::blocking;
use crate::error::Result;
use crate::extract::{Json, Path};
use crate::notices::Notice;
use crate::request_id::RequestId;
use crate::store::Id;

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct CommandRequest {
    id: RequestId,
    /// That of the state that you chose from. If the fight has moved on, nothing is done.
    version: u32,
    command: SentCommand,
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
    let act = command.read(app, &seat).await?;
    let settles = matches!(act, Act::Finish | Act::UndoFinish);
    // Two senders may well pick the same id.
    let receipt = match seat.player() {
        Some(player) => format!("player {}: {}", player.id, id.as_str()),
        None => id.as_str().to_owned(),
    };
    let mut slot = fights.lock(at).await;
    let mut open = live::take(app, &mut slot, at).await?;
    if let Some(&version) = open.receipts.get(&receipt) {
        *slot = Some(open);
        return Ok(Acknowledgement { version, repeat: true, note: None });
    }

    let (before, within) = (open.version, seat.campaign.clone());
    let acting = blocking(move || {
        let listed = listing(&open);
        let done = open.act(&seat, version, act);
        (done.map(|audience| (audience, listed != listing(&open), open.version_for(&seat))), open)
    });
    let ((audience, relisted, version), mut open) = match acting.await? {
        (Ok(done), open) => (done, open),
        (Err(refusal), open) => {
            *slot = (open.version == before).then_some(open);
            return Err(refusal);
        }
    };

    let saving = app.store.write(move |db| {
        let travelled = settles && open.settle(db, &within)?;
        let unsaved = open.unsaved.take();
        storage::save(db, fight, &open, unsaved)?;
        storage::acknowledge(db, fight, &receipt, version)?;
        open.receipts.insert(receipt, version);
        Ok((open, travelled))
    });
    let (open, travelled) = saving.await?;
    let note = slot.insert(open).note.take();
    drop(slot);

    app.notices.send_to(campaign, audience, Notice::FightChanged { fight });
    if relisted {
        app.notices.send_to(campaign, audience, Notice::Fights);
    }
    if settles {
        app.notices.send(campaign, Notice::Party);
    }
    if travelled {
        app.notices.send(campaign, Notice::Land);
    }
    Ok(Acknowledgement { version, repeat: false, note })
}

/// What the campaign's list of fights shows of it.
fn listing(open: &OpenFight) -> (u32, bool, bool) {
    (open.fight.round(), matches!(open.fight.prompt(), Prompt::Over { .. }), open.seating.replay)
}
