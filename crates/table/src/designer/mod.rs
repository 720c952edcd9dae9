//! The designer's bench at the table: its page, and a route for each study.
//!
//! A study lasts as long as its request, so hanging up cancels it and there is nothing to clear up.

mod question;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use fracas_playtest::bench::{self, exhibit};
use futures_util::{StreamExt, stream};
use maud::{Markup, html};
use serde_json::{Value, json};

use self::question::{Answer, Kind, Question};
use crate::access::GmSeat;
use crate::app::App;
use crate::campaigns;
use crate::error::{Error, Result};
use crate::extract::{Json, Path};
use crate::pages::{Page, Tab};
use crate::store::Id;

/// For any page that shows a study.
pub(crate) const STYLE: &str = "designer/designer.css";
/// How often a study says how far it has got.
const PULSE: Duration = Duration::from_millis(200);

pub(crate) fn routes() -> Router<App> {
    let styles = ([(header::CONTENT_TYPE, "text/css; charset=utf-8")], exhibit::STYLES);
    Router::new()
        .route("/campaigns/{campaign}/design", get(page))
        .route("/assets/designer/exhibit.css", get(styles))
        .route("/api/campaigns/{campaign}/encounters/{id}/dials", get(dials))
        .route("/api/campaigns/{campaign}/studies/{kind}", post(study))
}

async fn page(GmSeat(seat): GmSeat) -> Markup {
    let page = Page::new("Design").seat(&seat).tab(Tab::Design).script("designer/main.js");
    page.style("prepare/prepare.css").style(STYLE).render(html! {})
}

async fn dials(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((_, id)): Path<(Id, Id)>,
) -> Result<Json<Value>> {
    let subject = app.store.read(move |db| campaigns::subject(db, &seat.campaign, id)).await?;
    let dials = tokio::task::spawn_blocking(move || subject.dials()).await??;
    Ok(Json(json!({ "dials": dials })))
}

async fn study(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((_, kind)): Path<(Id, Kind)>,
    headers: HeaderMap,
    Json(question): Json<Question>,
) -> Result<Response> {
    let campaign = seat.campaign.clone();
    let posed = app.store.read(move |db| question.pose(db, &campaign)).await?;
    // The work goes on only while this request holds the gauge.
    let gauge = Arc::new(AtomicU64::new(0));
    let (held, workers) = (Arc::downgrade(&gauge), app.clone());
    let progress =
        move |done: f64| held.upgrade().map(|it| it.fetch_max(done.to_bits(), Relaxed)).is_some();
    let work = async move { workers.studies.run(move || posed.answer(kind, &progress)).await? };

    let accepts = headers.get(header::ACCEPT).and_then(|accept| accept.to_str().ok());
    if !accepts.is_some_and(|accepts| accepts.contains("text/event-stream")) {
        return tokio::select! {
            answer = work => Ok(Json(answer?.result).into_response()),
            () = seat.ended(app) => Err(Error::conflict("The study was stopped.")),
        };
    }
    let events = stream::unfold(Some((Box::pin(work), gauge)), async |running| {
        let (mut work, gauge) = running?;
        Some(match tokio::time::timeout(PULSE, &mut work).await {
            Ok(Ok(Answer { result, exhibit })) => {
                (json!({ "result": result, "html": exhibit.html(), "page": exhibit.page() }), None)
            }
            Ok(Err(error)) => (json!({ "error": error }), None),
            Err(_) => {
                (json!({ "progress": f64::from_bits(gauge.load(Relaxed)) }), Some((work, gauge)))
            }
        })
    });
    let events = events.take_until(seat.ended(app)).map(|event| Event::default().json_data(event));
    Ok(Sse::new(events).into_response())
}

impl From<bench::Error> for Error {
    fn from(error: bench::Error) -> Self {
        match error {
            bench::Error::Cancelled => Self::conflict(error),
            bench::Error::Refused(_) => Self::bad(error),
        }
    }
}
