//! A fight and the party's sheets: what reaches it from them, and what it writes back.

use axum::Extension;
use axum::extract::State;
use fracas_campaign::{
    Actor, Aftermath, Change, Command, DocumentId, Documents, Kind, SheetChanges,
};
use fracas_engine::view::Prompt;
use rusqlite::Connection;
use serde::Serialize;

use super::live::OpenFights;
use super::open_fight::OpenFight;
use super::{FightPath, storage};
use crate::access::GmSeat;
use crate::app::App;
use crate::blocking::blocking;
use crate::campaigns;
use crate::error::{Error, Result};
use crate::extract::{Json, Path};
use crate::notices::Notice;
use crate::store::campaigns::CampaignRow;
use crate::store::{self, Id, documents};

/// When a fight was last compared with the sheets. Playing on does not set the two apart.
#[derive(Clone, Copy)]
pub(super) struct Compared {
    document_writes: u64,
    /// Its version, if it could take nothing in just then.
    busy_at: Option<u32>,
}

pub(super) async fn party(app: &App, campaign: Id) -> Result<Documents> {
    app.store.read(move |db| documents::of_kinds(db, campaign, &Kind::PARTY)).await
}

/// Brings a fight up to date with the sheets. That waits until someone looks at it, so that an edit
/// of a sheet need not open every fight that was left unfinished.
pub(super) async fn catch_up(
    app: &App,
    (campaign, fight): (Id, Id),
    mut open: OpenFight,
) -> Result<OpenFight> {
    if open.seating.finished || !open.seating.has_party() {
        return Ok(open);
    }
    let document_writes = app.store.document_writes();
    let is_current = |it: Compared| {
        it.document_writes == document_writes && it.busy_at.is_none_or(|at| at == open.version)
    };
    if open.compared.is_some_and(is_current) {
        return Ok(open);
    }
    let party = party(app, campaign).await?;
    let is_between_actions =
        matches!(open.fight.prompt(), Prompt::Turn { .. } | Prompt::Exploring | Prompt::Idle);
    let (changed, mut open) =
        blocking(move || open.take_sheets(&party).map(|changed| (changed, open))).await??;
    let busy_at = (!is_between_actions).then_some(open.version);
    open.compared = Some(Compared { document_writes, busy_at });
    if !changed {
        return Ok(open);
    }
    let saving = app.store.write(move |db| {
        let unsaved = open.unsaved.take();
        storage::save(db, fight, &open, unsaved).map(|()| open)
    });
    let open = saving.await?;
    app.notices.send(campaign, Notice::FightChanged { fight });
    app.notices.send(campaign, Notice::Fights);
    Ok(open)
}

impl OpenFight {
    /// Says whether there is anything to store.
    fn take_sheets(&mut self, party: &Documents) -> Result<bool> {
        let (head, prompt) = (self.fight.head(), self.fight.prompt().clone());
        let (leaders, is_undone) = (self.seating.leaders.clone(), head < self.fight.records());
        // A sheet that the fight has no room for must not stop it. Finish tells the GM.
        let _ = self.seating.catch_up(&mut self.fight, party);
        if self.fight.head() == head {
            return Ok(leaders != self.seating.leaders);
        }
        self.recorded(head);
        if !is_undone && prompt != *self.fight.prompt() {
            self.follow_orders()?;
        }
        Ok(true)
    }

    pub(super) fn bring_in(&mut self, party: &Documents, member: DocumentId) -> Result<()> {
        let head = self.fight.head();
        self.seating.bring_in(&mut self.fight, party, member)?;
        self.recorded(head);
        self.hand_out_dice();
        self.follow_orders()
    }

    /// Writes the fight to the sheets if it has just been finished, and otherwise takes that back.
    /// Says whether that changed the trek too.
    pub(super) fn settle(&mut self, db: &Connection, campaign: &CampaignRow) -> Result<bool> {
        let command = match self.seating.finished {
            true => Command::Finish(Aftermath::of(&self.fight, &self.seating)),
            false => Command::UndoFinish(self.seating.write_back.clone().ok_or_else(|| {
                Error::conflict(
                    "An older Fracas finished this fight, and kept no note to undo it by.",
                )
            })?),
        };
        let (_, outcome) = store::campaigns::apply(db, campaign, Actor::Gm, command)?;
        self.seating.write_back = outcome.write_back;
        Ok(outcome.changes.contains(&Change::Travelled))
    }
}

/// What Finish would write on the party's sheets, or what it wrote.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct FightAftermath {
    version: u32,
    sheets: Vec<SheetChanges>,
    /// Why it cannot be finished as things are.
    problem: Option<String>,
    /// It is finished, and `undo-finish` can take that back.
    undo: bool,
}

pub(super) async fn aftermath(
    State(app): State<App>,
    Extension(fights): Extension<OpenFights>,
    GmSeat(seat): GmSeat,
    Path((_, fight)): FightPath,
) -> Result<Json<FightAftermath>> {
    let campaign = campaigns::look(&app, seat.campaign.clone(), Ok).await?;
    let look =
        fights.look(&app, seat, fight, move |OpenFight { fight, seating, version, .. }, _| {
            let written = seating.write_back.as_ref().filter(|_| seating.finished);
            let sheets = match seating.finished {
                true => Ok(written.map(|it| it.sheets.clone()).unwrap_or_default()),
                false => campaign.preview(&Aftermath::of(fight, seating)),
            };
            Ok(Json(FightAftermath {
                version: *version,
                problem: sheets.as_ref().err().map(ToString::to_string),
                sheets: sheets.unwrap_or_default(),
                undo: written.is_some(),
            }))
        });
    look.await
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct AbsenteeList {
    absentees: Vec<Absentee>,
}

/// One of the party who is not in a fight, and whom `bring-in` can add to it.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Absentee {
    id: DocumentId,
    name: String,
    summary: String,
}

pub(super) async fn absentees(
    State(app): State<App>,
    Extension(fights): Extension<OpenFights>,
    GmSeat(seat): GmSeat,
    Path((campaign, fight)): FightPath,
) -> Result<Json<AbsenteeList>> {
    let party = party(&app, campaign).await?;
    let look = fights.look(&app, seat, fight, move |open, seat| {
        let absentees = open.seating.absentees(&open.fight, &party).into_iter().map(|member| {
            let summary =
                seat.campaign.rules.over(party.character(seat.campaign.game, member)?).summary();
            Ok(Absentee { id: member.id, name: member.name().to_owned(), summary })
        });
        Ok(Json(AbsenteeList { absentees: absentees.collect::<Result<_>>()? }))
    });
    look.await
}
