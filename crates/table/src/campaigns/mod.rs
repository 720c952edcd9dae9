//! The routes for preparing: campaigns, and all that is in them. Each loads the campaign, asks it
//! or commands it, and shapes the reply. The rules of a campaign are in `fracas_campaign`.

mod bestiary;
mod bin;
mod chance;
mod characters;
mod documents;
mod encounters;
mod files;
mod manage;
mod maps;
mod news;
mod notes;
mod pictures;
mod portraits;
mod uses;
mod views;
mod vocabulary;

use fracas_campaign::{Campaign, Change, Command, Outcome};

pub(crate) use self::documents::DocumentPath;
pub(crate) use self::files::file_stem;
pub(crate) use self::manage::add_samples;
pub(crate) use self::news::{kinds_saved, tell_of_kinds};
pub(crate) use self::pictures::{
    MAX_BYTES as MAX_PICTURE_BYTES, check::media_type as picture_type, picture_key, picture_url,
    placed_picture,
};
pub(crate) use self::portraits::{Portrait, Portraits};
use self::views::DocumentView;
pub(crate) use self::vocabulary::is_carried;
use crate::access::Seat;
use crate::app::App;
use crate::blocking::blocking;
use crate::error::{Error, Result};
use crate::extract::Json;
use crate::notices::Notice;
use crate::routes::Routes;
use crate::store::campaigns::{self, CampaignRow};
use crate::store::{follow_changes, travels};

pub(crate) fn routes() -> Routes {
    let within = Routes::new()
        .merge(bestiary::routes())
        .merge(bin::routes())
        .merge(characters::routes())
        .merge(documents::routes())
        .merge(encounters::routes())
        .merge(maps::routes())
        .merge(notes::routes())
        .merge(pictures::routes())
        .merge(portraits::routes())
        .merge(uses::routes())
        .merge(vocabulary::routes());
    manage::routes().merge(files::routes()).nest("/api/campaigns/{campaign}", within)
}

/// Looks at a campaign, on a thread that may be kept busy while the store serves others.
pub(crate) async fn look<T: Send + 'static>(
    app: &App,
    row: CampaignRow,
    look: impl FnOnce(Campaign) -> Result<T> + Send + 'static,
) -> Result<T> {
    let campaign = app.store.read(move |db| campaigns::load(db, &row)).await?;
    blocking(move || look(campaign)).await?
}

/// Applies a command, and gives the campaign once that is on disk. If that changes its travel, the
/// open pages are told.
pub(crate) async fn apply(app: &App, seat: Seat, command: Command) -> Result<(Campaign, Outcome)> {
    let id = seat.campaign.id;
    let applying = app.store.write(move |db| {
        let before = campaigns::load(db, &seat.campaign)?;
        let mut after = before.clone();
        let original = if let Command::Copy(id) = command { Some(id) } else { None };
        let outcome = after.apply(seat.actor(), command)?;
        if let Some(fight) = before.travel.fight().filter(|_| after.travel.fight().is_none())
            && travels::is_under_way(db, id, fight)?
        {
            return Err(Error::conflict(
                "The party is in a fight. Finish it, or delete it, first.",
            ));
        }
        campaigns::keep(db, &seat.campaign, &after, &outcome)?;
        follow_changes(db, id, &before.documents, &outcome, original)?;
        Ok((before, after, outcome))
    });
    let (before, after, outcome) = applying.await?;
    if outcome.changes.contains(&Change::Travelled) {
        let after = after.clone();
        let audience = blocking(move || news::audience_of_travel(&before, &after)).await?;
        app.notices.send_to(id, audience, Notice::Land);
    }
    Ok((after, outcome))
}

/// Applies a command about one document, tells the open pages, and replies with that document.
async fn apply_to_document(app: &App, seat: Seat, command: Command) -> Result<Json<DocumentView>> {
    let id = seat.campaign.id;
    let (Campaign { documents, .. }, outcome) = apply(app, seat, command).await?;
    let document = outcome.document.ok_or_else(|| Error::internal("no document came of that"))?;
    let document = documents.get(document)?;
    // A rename, or an edit of copies, reaches documents of other kinds.
    tell_of_kinds(app, id, kinds_saved(&outcome).chain([document.kind()]));
    Ok(Json(DocumentView::new(&documents, document)))
}
