//! The faces of characters and creatures: a picture of the table's own, or else the game's emblem.

use std::collections::BTreeMap;

use axum::extract::State;
use fracas_campaign::{Actor, Documents, Kind, Subject};
use fracas_files::{CREATURES, Library};
use fracas_games::GameId;
use imagesize::ImageSize;
use rusqlite::Connection;
use serde::Serialize;

use super::picture_url;
use super::pictures::check;
use crate::access::Seat;
use crate::app::App;
use crate::error::{Error, Result};
use crate::extract::{Json, Path, Upload};
use crate::notices::Notice;
use crate::reply::Done;
use crate::routes::Routes;
use crate::store::campaigns::CampaignRow;
use crate::store::{Id, documents, pictures, portraits};

/// Every phone at the table draws each of them, so they are small. A page crops to less than this.
const MAX_BYTES: usize = 1 << 20;
const LONGEST_SIDE: usize = 1024;

const FIGHTERS: [Kind; 3] = [Kind::Character, Kind::Follower, Kind::Creature];

pub(super) fn routes() -> Routes {
    Routes::new()
        .get("/portraits", "List the portraits: for a player, the party's", list)
        .post("/portraits/{subject}", "Give a character or a creature a square picture", upload)
        .delete("/portraits/{subject}", "Take its picture away", remove)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Portrait {
    url: String,
    /// It is no picture, but an SVG `symbol` that is drawn in the current colour.
    emblem: bool,
    /// It was given to this very subject, and can be taken away.
    own: bool,
}

pub(crate) struct Portraits {
    campaign: Id,
    game: GameId,
    /// All that a portrait can be of.
    pub(crate) documents: Documents,
    pictures: BTreeMap<Subject, String>,
    /// What each follower may have been in the encounter that it came from.
    kinds: BTreeMap<Subject, Subject>,
}

impl Portraits {
    pub(crate) fn read(
        db: &Connection,
        &CampaignRow { id, game, .. }: &CampaignRow,
    ) -> Result<Self> {
        let (documents, pictures) =
            (documents::of_kinds(db, id, &FIGHTERS)?, portraits::all(db, id)?);
        let kinds = match documents.of_kind(Kind::Follower).next() {
            Some(_) => {
                documents::of_kinds(db, id, &[Kind::Creature, Kind::Encounter])?.kinds_by_name()
            }
            None => BTreeMap::new(),
        };
        Ok(Self { campaign: id, game, documents, pictures, kinds })
    }

    /// A follower with no other looks as it did before it joined.
    pub(crate) fn of(&self, subject: &Subject) -> Option<Portrait> {
        self.by_name(subject).or_else(|| {
            let document = self.documents.get(subject.document()?).ok();
            let follower = document.filter(|it| it.kind() == Kind::Follower)?;
            let portrait = self.by_name(self.kinds.get(&Subject::named(follower.name()))?)?;
            Some(Portrait { own: false, ..portrait })
        })
    }

    /// One with none of its own looks like the creature that it is named for, as a tamed beast does.
    fn by_name(&self, subject: &Subject) -> Option<Portrait> {
        let document = subject.document().and_then(|id| self.documents.get(id).ok());
        let named = document.filter(|it| it.kind() != Kind::Character);
        let kind = named.map_or_else(|| subject.clone(), |it| Subject::named(it.name()));
        let own_version = kind.creature().map(|it| self.documents.creature_named(it));
        let mut likenesses = [subject].into_iter().chain(&own_version).chain([&kind]);
        if let Some((of, key)) = likenesses.find_map(|it| self.pictures.get_key_value(it)) {
            let url = picture_url(self.campaign, key);
            return Some(Portrait { url, emblem: false, own: of == subject });
        }
        let id =
            kind.creature().filter(|it| Library::built_in(self.game).get(CREATURES, it).is_some());
        let url = format!("/assets/emblems/{}.svg#{}", self.game, id?);
        Some(Portrait { url, emblem: true, own: false })
    }

    fn subjects_for(&self, actor: Actor) -> Vec<Subject> {
        let known = self.documents.all().filter(|it| actor.find(&self.documents, it.id).is_ok());
        let mut subjects: Vec<_> = known.map(|it| Subject::Document(it.id)).collect();
        if actor == Actor::Gm {
            let built_in = Library::built_in(self.game);
            subjects.extend(built_in.creatures().iter().map(|it| Subject::named(it.name)));
            subjects.extend(self.pictures.keys().cloned());
        }
        subjects
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct PortraitList {
    /// By subject.
    portraits: BTreeMap<String, Portrait>,
}

async fn list(State(app): State<App>, seat: Seat) -> Result<Json<PortraitList>> {
    let actor = seat.actor();
    let all = app.store.read(move |db| Portraits::read(db, &seat.campaign)).await?;
    let subjects = all.subjects_for(actor).into_iter();
    let portraits = subjects.filter_map(|it| Some((it.to_string(), all.of(&it)?))).collect();
    Ok(Json(PortraitList { portraits }))
}

async fn upload(
    State(app): State<App>,
    seat: Seat,
    Path((campaign, subject)): Path<(Id, Subject)>,
    Upload(bytes): Upload<MAX_BYTES>,
) -> Result<Done> {
    let media_type = check::media_type(&bytes)?;
    if let Ok(ImageSize { width, height }) = imagesize::blob_size(&bytes)
        && width.max(height) > LONGEST_SIDE
    {
        return Err(Error::bad(format!(
            "That picture is {width} by {height} pixels. A portrait's limit is {LONGEST_SIDE} each way."
        )));
    }
    set(&app, seat, subject, move |db| pictures::add(db, campaign, media_type, &bytes).map(Some))
        .await
}

async fn remove(
    State(app): State<App>,
    seat: Seat,
    Path((_, subject)): Path<(Id, Subject)>,
) -> Result<Done> {
    set(&app, seat, subject, |_| Ok(None)).await
}

async fn set(
    app: &App,
    seat: Seat,
    subject: Subject,
    picture: impl FnOnce(&Connection) -> Result<Option<String>> + Send + 'static,
) -> Result<Done> {
    let campaign = seat.campaign.id;
    let setting = app.store.write(move |db| {
        let documents = documents::of_kinds(db, campaign, &FIGHTERS)?;
        let document =
            subject.document().map(|id| seat.actor().find(&documents, id)).transpose()?;
        if !document.is_some_and(|it| seat.actor().rolls_for(&documents, it)) {
            seat.require_gm()?;
        }
        portraits::set(db, campaign, &subject, picture(db)?.as_deref())
    });
    setting.await?;
    app.notices.send(campaign, Notice::Portraits);
    Ok(Done {})
}
