//! An archive's way in and out, a piece at a time, since it may be larger than memory.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::sync::Arc;

use axum::body::{Body, HttpBody};
use axum::http::{HeaderName, header};
use futures_util::{StreamExt, stream};

use super::limits::{self, Origin};
use crate::blocking::blocking;
use crate::error::{Error, Result};
use crate::reply::Download;

const PIECE_BYTES: u64 = 1 << 20;

/// An archive for the browser to save.
pub(super) type ArchiveFile = ([(HeaderName, String); 2], Download);

pub(super) async fn receive(body: Body, file: File) -> Result<File> {
    let allow = |bytes| Origin::Upload.allow("the file", bytes, limits::WHOLE);
    allow(body.size_hint().lower())?;
    let (mut pieces, mut received, mut file) = (body.into_data_stream(), 0, Ok(file));
    while let Some(piece) = pieces.next().await {
        let piece = piece.map_err(|_| Error::bad("The request was cut off."))?;
        received += piece.len() as u64;
        allow(received)?;
        // With the disk full the rest is still read, or a browser would not hear why.
        if let Ok(mut open) = file {
            file = blocking(move || open.write_all(&piece).map(|()| open)).await?;
        }
    }
    Ok(file?)
}

/// With its length, so that a browser knows when it has only a part.
pub(super) fn send(mut file: File, name: &str) -> Result<ArchiveFile> {
    file.rewind()?;
    let headers = [
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
        (header::CONTENT_LENGTH, file.metadata()?.len().to_string()),
    ];
    let next = async |file: Arc<File>| {
        let read = blocking(move || {
            let mut piece = Vec::new();
            let read = (&*file).take(PIECE_BYTES).read_to_end(&mut piece);
            read.map(|bytes| (bytes > 0).then_some((piece, file)))
        });
        read.await.map_err(|why| std::io::Error::other(why.to_string()))?
    };
    let body = Body::from_stream(stream::try_unfold(Arc::new(file), next));
    Ok((headers, Download::new("application/octet-stream", body)))
}
