//! The designer's studies at the table: a route for each.
//!
//! A study lasts as long as its request, so hanging up cancels it and there is nothing to clear up.

mod replay;
mod request;
mod worth;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use axum::extract::State;
use axum::http::{HeaderMap, header};
use fracas_campaign::{Campaign, DocumentId};
use fracas_playtest::studies::{self, AuditScope, Dial, Target, presentation};
use futures_util::{StreamExt, stream};
use serde::Serialize;

pub(crate) use self::replay::Replay;
use self::request::{Answer, StudyKind, StudyRequest, StudyResult};
use crate::access::GmSeat;
use crate::app::App;
use crate::campaigns;
use crate::error::{Error, Result};
use crate::extract::{Json, Path};
use crate::hash::hash;
use crate::reply::{Download, Events, JsonOrEvents};
use crate::routes::Routes;
use crate::store::Id;
use crate::worker::Job;

/// How often a study says how far it has got.
const PULSE: Duration = Duration::from_millis(200);

pub(crate) fn routes() -> Routes {
    let within = Routes::new()
        .get("/encounters/{id}/dials", "List what a study can vary in an encounter", dials)
        .get("/encounters/{id}/fingerprint", "Tell whether a study is out of date", fingerprint)
        .get("/studies", "List the choices that this game's studies offer", options)
        .post("/studies/{kind}", "Run a study, which hanging up cancels", study)
        .post(
            "/gear/worth",
            "Say what a piece of gear does, and try it in a sample fight",
            worth::of_gear,
        );
    let styles = async || Download::new("text/css; charset=utf-8", presentation::STYLES);
    Routes::new()
        .page("/assets/designer/exhibit.css", styles)
        .nest("/api/campaigns/{campaign}", within)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct DialList {
    dials: Vec<Dial>,
}

async fn dials(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((_, id)): Path<(Id, DocumentId)>,
) -> Result<Json<DialList>> {
    let dials = move |campaign| Ok(request::subject(&campaign, id)?.dials()?);
    let dials = campaigns::look(&app, seat.campaign, dials).await?;
    Ok(Json(DialList { dials }))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Fingerprint {
    /// It changes with the encounter, and with the party, rules, creatures and gear that are in it.
    fingerprint: String,
    /// That of the encounter's own document.
    revision: i64,
}

async fn fingerprint(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((_, id)): Path<(Id, DocumentId)>,
) -> Result<Json<Fingerprint>> {
    let take = move |campaign: Campaign| {
        let fingerprint = format!("{:016x}", hash(campaign.export_encounter(id)?.to_toml()));
        let revision = campaign.documents.get(id)?.revision;
        Ok(Json(Fingerprint { fingerprint, revision }))
    };
    campaigns::look(&app, seat.campaign, take).await
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct StudyOptions {
    /// The words that a `target` can be.
    targets: Vec<NamedTarget>,
    /// The lists that `gear` can name for `builds`, the usual one first.
    build_gear: &'static [&'static str],
    /// What `builds` pairs each piece of that gear with, such as "ancestry".
    build_base: &'static str,
    /// The lists that `gear` can name for `audit`.
    audit_gear: Vec<&'static str>,
    /// Those that it weighs if none is named.
    audited: &'static [&'static str],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct NamedTarget {
    word: &'static str,
    percent: f64,
}

async fn options(GmSeat(seat): GmSeat) -> Json<StudyOptions> {
    let game = seat.campaign.game;
    let base = game.forms().lists.iter().find(|list| list.single);
    Json(StudyOptions {
        targets: Target::WORDS.map(|(word, percent)| NamedTarget { word, percent }).into(),
        build_gear: game.character_options().build_gear,
        build_base: base.map_or("build", |list| list.singular),
        audit_gear: AuditScope::lists(game),
        audited: game.character_options().audited,
    })
}

/// What a study sends to a request that accepts `text/event-stream`.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
enum StudyEvent {
    /// Five times a second, the share of the work that is done.
    Progress { progress: f64 },
    /// The last: the result, its markup for the Design page, and a page that stands alone.
    Finished { result: Box<StudyResult>, html: String, page: String },
    /// The last, if the study is refused once it has begun.
    Refused { error: Error },
}

async fn study(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((_, kind)): Path<(Id, StudyKind)>,
    headers: HeaderMap,
    Json(request): Json<StudyRequest>,
) -> Result<JsonOrEvents<StudyResult, StudyEvent>> {
    let (campaign, id) = (seat.campaign.clone(), seat.campaign.id);
    let study = campaigns::look(&app, campaign, move |campaign| request.prepare(&campaign)).await?;
    let gauge = Arc::new(AtomicU64::new(0));
    let (shown, services) = (Arc::clone(&gauge), app.clone());
    let work = async move {
        let job = services.worker.run(Job::Study, id, move |wanted| {
            study.run(kind, &|done| {
                shown.fetch_max(done.to_bits(), Relaxed);
                wanted()
            })
        });
        job.await?
    };

    let accepts = headers.get(header::ACCEPT).and_then(|accept| accept.to_str().ok());
    if !accepts.is_some_and(|accepts| accepts.contains("text/event-stream")) {
        return tokio::select! {
            answer = work => Ok(JsonOrEvents::Json(answer?.result)),
            () = seat.ended(app) => Err(Error::conflict("The study was stopped.")),
        };
    }
    let events = stream::unfold(Some((Box::pin(work), gauge)), async |running| {
        let (mut work, gauge) = running?;
        Some(match tokio::time::timeout(PULSE, &mut work).await {
            Ok(Ok(Answer { result, presentation })) => {
                let (html, page) = (presentation.html(), presentation.page());
                (StudyEvent::Finished { result: Box::new(result), html, page }, None)
            }
            Ok(Err(error)) => (StudyEvent::Refused { error }, None),
            Err(_) => {
                let progress = f64::from_bits(gauge.load(Relaxed));
                (StudyEvent::Progress { progress }, Some((work, gauge)))
            }
        })
    });
    Ok(JsonOrEvents::Events(Events::finite(events.take_until(seat.ended(app)))))
}

impl From<studies::Error> for Error {
    fn from(error: studies::Error) -> Self {
        match error {
            studies::Error::Cancelled => Self::conflict(error),
            studies::Error::Refused(_) => Self::bad(error),
        }
    }
}
