//! The GM's own notes on creatures, encounters and rooms. No player's route reads them.

use axum::extract::State;
use fracas_campaign::{Subject, checked_name};
use fracas_engine::fight::Audience;
use serde::{Deserialize, Serialize};

use crate::access::GmSeat;
use crate::app::App;
use crate::error::{Error, Result};
use crate::extract::Json;
use crate::notices::Notice;
use crate::routes::Routes;
use crate::store::documents;
use crate::store::notes::{self, MAX_CHARACTERS, Note};
use crate::typed::checked_text;

pub(super) fn routes() -> Routes {
    Routes::new().get("/notes", "List the GM's notes", list).post(
        "/notes",
        "Write a note, or with no text erase it",
        write,
    )
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct NoteList {
    notes: Vec<Note>,
}

async fn list(State(app): State<App>, GmSeat(seat): GmSeat) -> Result<Json<NoteList>> {
    Ok(Json(NoteList { notes: app.store.read(move |db| notes::all(db, seat.campaign.id)).await? }))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct NoteEdit {
    subject: Subject,
    /// One of an encounter's zones, or any other name for a part of it.
    #[serde(default)]
    room: String,
    text: String,
    /// The text that you started from. If the note now has another, nothing is done.
    was: Option<String>,
}

async fn write(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Json(NoteEdit { subject, room, text, was }): Json<NoteEdit>,
) -> Result<Json<Note>> {
    let (campaign, text) = (seat.campaign.id, checked_text("A note", &text, MAX_CHARACTERS)?);
    if !room.is_empty() {
        checked_name(&room)?;
    }
    let writing = app.store.write(move |db| {
        if let Some(id) = subject.document() {
            documents::around(db, campaign, id)?.get(id)?;
        }
        let present = notes::text(db, campaign, &subject, &room)?;
        if was.is_some_and(|was| was != present) && present != text {
            return Err(Error::conflict("That note has just been changed in another window."));
        }
        let note = Note { subject, room, text };
        notes::save(db, campaign, &note).map(|()| note)
    });
    let note = writing.await?;
    app.notices.send_to(campaign, Audience::Gm, Notice::Notes);
    Ok(Json(note))
}
