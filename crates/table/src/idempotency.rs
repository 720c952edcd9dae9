//! A change that is sent again with the same `Idempotency-Key` is done once, and gets the first
//! reply. This stands in front of every route, so none has to remember it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use axum::body::{Body, to_bytes};
use axum::extract::{FromRequest, FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use axum::middleware::Next;
use axum::response::Response;
use futures_util::StreamExt;

use crate::access::Caller;
use crate::app::App;
use crate::error::{Error, Result};
use crate::extract::{MAX_FILE_BYTES, Upload};
use crate::hash::hash;
use crate::request_id::RequestId;
use crate::store::requests::{self, Receipt, Reply};
use crate::store::with_first_write;

pub(crate) const HEADER: &str = "Idempotency-Key";
const REPLAYED: &str = "Idempotent-Replayed";

type Turn = tokio::sync::Mutex<()>;

#[derive(Clone)]
pub(crate) struct Idempotency {
    app: App,
    /// By id, so that a repeat waits for the request that it repeats.
    in_flight: Arc<Mutex<HashMap<RequestId, Weak<Turn>>>>,
}

pub(crate) async fn act_once(
    State(state): State<Idempotency>,
    request: Request,
    next: Next,
) -> Result<Response> {
    let Some(id) = request.headers().get(HEADER).filter(|_| !request.method().is_safe()) else {
        return Ok(next.run(request).await);
    };
    let id = RequestId::try_from(String::from_utf8_lossy(id.as_bytes()).into_owned());
    let id = id.map_err(|why| Error::bad(format!("{HEADER}: {why}.")))?;
    // A task of its own sees it through, so that there is a reply for a sender who was cut off.
    tokio::spawn(state.answer(id, request, next)).await?
}

impl Idempotency {
    pub(crate) fn new(app: App) -> Self {
        Self { app, in_flight: Arc::default() }
    }

    async fn answer(self, id: RequestId, request: Request, next: Next) -> Result<Response> {
        let (mut parts, body) = request.into_parts();
        let caller = Caller::from_request_parts(&mut parts, &self.app).await?;
        let (fingerprint, request) = fingerprinted(parts, body).await?;
        let _turn = self.turn(&id).lock_owned().await;
        let looking = self.app.store.read(move |db| {
            let receipt = Receipt { secret: caller.working_secret(db)?, id, fingerprint };
            Ok((requests::find(db, &receipt, caller.secrets())?, receipt))
        });
        let (earlier, receipt) = looking.await?;
        if let Some(reply) = earlier {
            // A browser that is still uploading would take an early reply for a broken connection.
            let mut unread = request.into_body().into_data_stream();
            while let Some(Ok(_)) = unread.next().await {}
            return replay(reply);
        }

        let unanswered = receipt.clone();
        let sign = move |db: &rusqlite::Connection| requests::save(db, &unanswered, None);
        let response = with_first_write(sign, next.run(request)).await;
        if response.status().is_success() && is_json(response.headers()) {
            return self.keep(receipt, response).await;
        }
        Ok(response)
    }

    fn turn(&self, id: &RequestId) -> Arc<Turn> {
        let mut in_flight = self.in_flight.lock().unwrap_or_else(PoisonError::into_inner);
        in_flight.retain(|_, turn| turn.strong_count() > 0);
        let turn = in_flight.get(id).and_then(Weak::upgrade).unwrap_or_default();
        in_flight.insert(id.clone(), Arc::downgrade(&turn));
        turn
    }

    async fn keep(&self, receipt: Receipt, response: Response) -> Result<Response> {
        let (parts, body) = response.into_parts();
        let body = to_bytes(body, usize::MAX).await.map_err(Error::internal)?;
        let headers = parts.headers.iter().filter_map(|(name, value)| {
            Some((name.as_str().to_owned(), value.to_str().ok()?.to_owned()))
        });
        let reply = Reply { headers: headers.collect(), body: body.to_vec() };
        let keeping =
            self.app.store.write_unflushed(move |db| requests::save(db, &receipt, Some(&reply)));
        // The change is on disk with its receipt, so it must be acknowledged even if this fails.
        let _ = keeping.await;
        Ok(Response::from_parts(parts, body.into()))
    }
}

/// A file is left unread, since only its route knows how large it may be.
async fn fingerprinted(parts: Parts, mut body: Body) -> Result<(u64, Request)> {
    let mut json = None;
    if is_json(&parts.headers) {
        let Upload(bytes) = Upload::<MAX_FILE_BYTES>::from_request(Request::new(body), &()).await?;
        (json, body) = (Some(bytes.clone()), Body::from(bytes));
    }
    let fingerprint = hash((parts.method.as_str(), parts.uri.to_string(), json));
    Ok((fingerprint, Request::from_parts(parts, body)))
}

pub(crate) fn is_json(headers: &HeaderMap) -> bool {
    let media_type = headers.get(header::CONTENT_TYPE).and_then(|it| it.to_str().ok());
    media_type.is_some_and(|it| it.to_ascii_lowercase().contains("json"))
}

fn replay(Reply { headers, body }: Reply) -> Result<Response> {
    let mut response = Response::builder().header(REPLAYED, "true");
    for (name, value) in headers {
        response = response.header(name, value);
    }
    response.body(body.into()).map_err(Error::internal)
}
