//! How much of a request's body is taken in, and how long it is waited for.

use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::HeaderMap;
use futures_util::StreamExt;

use crate::error::{Error, Result};
use crate::idempotency::is_json;

/// Also the most that is held for someone with no seat.
const SHORT_BYTES: usize = 16 << 10;

pub(super) enum Taken {
    Short(Bytes),
    /// A seat's, which its route will read within its own limit.
    Unread(Body),
    /// Too long for someone with no seat.
    Dropped,
}

/// A short body is read even for a route that does not want it. Otherwise its connection would be
/// closed, just as the sender goes on to use it again.
pub(super) async fn read(body: Body, is_seated: bool, patience: Duration) -> Result<Taken> {
    match body.size_hint().exact() {
        Some(0) => return Ok(Taken::Short(Bytes::new())),
        Some(length) if length <= SHORT_BYTES as u64 => {}
        _ if is_seated => return Ok(Taken::Unread(body)),
        Some(_) => return Ok(Taken::Dropped),
        None => {}
    }
    let reading = async {
        let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::new());
        while let Some(chunk) = chunks.next().await {
            let chunk = chunk.ok()?;
            if bytes.len() + chunk.len() > SHORT_BYTES {
                return Some(Taken::Dropped);
            }
            bytes.extend_from_slice(&chunk);
        }
        Some(Taken::Short(bytes.into()))
    };
    let taken = tokio::time::timeout(patience, reading).await;
    taken.ok().flatten().ok_or_else(|| Error::bad("The request was cut off."))
}

impl Taken {
    pub(super) fn bytes(&self) -> &[u8] {
        match self {
            Self::Short(bytes) => bytes,
            Self::Unread(_) | Self::Dropped => &[],
        }
    }

    /// `is_open` is whether the route takes requests from those with no seat.
    pub(super) fn for_route(self, headers: &HeaderMap, is_open: bool) -> Result<Body> {
        match self {
            Self::Short(bytes) => Ok(bytes.into()),
            Self::Unread(body) => Ok(body),
            Self::Dropped if is_open => {
                let limit = SHORT_BYTES >> 10;
                Err(Error::too_large(format!("That is too large: the limit is {limit} KB.")))
            }
            Self::Dropped if is_json(headers) => Err(Error::no_link()),
            // Its route will refuse it, but a repeat is answered without its file, and may come
            // just after its link was revoked.
            Self::Dropped => Ok(Body::empty()),
        }
    }
}
