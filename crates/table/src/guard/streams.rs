//! A limit on how many streams each seat holds open.

use std::collections::{HashMap, VecDeque};
use std::sync::{Mutex, PoisonError};

use axum::body::Body;
use axum::http::header;
use axum::response::Response;
use futures_util::StreamExt;
use tokio::sync::oneshot;

use super::askers::SeatKey;

const MAX_STREAMS: usize = 16;
/// The GM's link serves every campaign.
const MAX_GM_STREAMS: usize = 128;

/// Each seat's, the oldest first. Dropping a sender ends its stream.
#[derive(Default)]
pub(super) struct Streams(Mutex<HashMap<SeatKey, VecDeque<oneshot::Sender<()>>>>);

impl Streams {
    /// One stream too many ends the oldest and is not refused, since a phone that lost its signal
    /// leaves dead ones behind.
    pub(super) fn bound(&self, seat: &SeatKey, response: Response) -> Response {
        if response.headers().get(header::CONTENT_TYPE).is_none_or(|it| it != "text/event-stream") {
            return response;
        }
        let mut seats = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        seats.retain(|_, open| {
            open.retain(|stream| !stream.is_closed());
            !open.is_empty()
        });
        let open = seats.entry(seat.clone()).or_default();
        if open.len() >= if seat.is_gm { MAX_GM_STREAMS } else { MAX_STREAMS } {
            open.pop_front();
        }
        let (end, ended) = oneshot::channel();
        open.push_back(end);
        response.map(|body| Body::from_stream(body.into_data_stream().take_until(ended)))
    }
}
