//! Work that would hold up the server's own threads.

use tokio::sync::oneshot;

use crate::error::{Error, Result};

/// Starts `work` on a thread that may block. It runs to its end whether or not it is awaited.
///
/// It is boxed so that Tokio's task is compiled once, and not for each of a hundred closures.
pub(crate) fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> impl Future<Output = Result<T>> {
    let (answer, answered) = oneshot::channel();
    let job: Box<dyn FnOnce() + Send> = Box::new(move || _ = answer.send(work()));
    tokio::task::spawn_blocking(job);
    async { answered.await.map_err(|_| Error::internal("a task stopped short")) }
}
