//! Gzip, for replies that are large and sent often.

use std::io::Write;

use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::blocking::blocking;
use crate::error::{Error, Result};

/// Anything smaller fits in one packet as it is.
const MIN_BYTES: u64 = 1000;

pub(crate) async fn compress(request: Request, next: Next) -> Result<Response> {
    let is_accepted = accepts_gzip(request.headers());
    let (mut head, body) = next.run(request).await.into_parts();
    head.headers.append(header::VARY, HeaderValue::from_static("accept-encoding"));
    if !is_accepted || body.size_hint().exact().is_none_or(|bytes| bytes < MIN_BYTES) {
        return Ok(Response::from_parts(head, body));
    }
    let plain = to_bytes(body, usize::MAX).await.map_err(Error::internal)?;
    let compressing = blocking(move || {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&plain).and_then(|()| encoder.finish())
    });
    let compressed = compressing.await?.map_err(Error::internal)?;
    head.headers.remove(header::CONTENT_LENGTH);
    head.headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    Ok(Response::from_parts(head, Body::from(compressed)))
}

fn accepts_gzip(headers: &HeaderMap) -> bool {
    let lists = headers.get_all(header::ACCEPT_ENCODING).iter().filter_map(|it| it.to_str().ok());
    lists.flat_map(|list| list.split(',')).any(|coding| {
        let (name, weight) = coding.split_once(';').unwrap_or((coding, ""));
        let weight = weight.trim().strip_prefix("q=").and_then(|it| it.parse::<f32>().ok());
        name.trim().eq_ignore_ascii_case("gzip") && weight != Some(0.0)
    })
}
