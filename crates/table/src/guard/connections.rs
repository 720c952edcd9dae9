//! Accepting connections, within a limit on how many are open and how long each may dawdle.

use std::io::{self, ErrorKind};
use std::net::IpAddr;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::Router;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinHandle;

use crate::app::App;

/// The most that a connection reads ahead, and so the most that a request's headers may be.
const BUFFER_BYTES: usize = 64 << 10;

/// The other end of a connection.
pub(crate) struct Peer {
    pub(super) address: IpAddr,
    last_request: Mutex<LastRequest>,
}

/// The least is the first to be closed. A proxy sends many people's requests down one connection,
/// so only the last says whose it is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LastRequest {
    is_seated: bool,
    began: Instant,
}

impl LastRequest {
    fn now() -> Self {
        Self { is_seated: false, began: Instant::now() }
    }
}

impl Peer {
    pub(super) fn note_seat(&self) {
        self.last_request().is_seated = true;
    }

    fn last_request(&self) -> MutexGuard<'_, LastRequest> {
        self.last_request.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

type Open = Vec<(JoinHandle<()>, Arc<Peer>)>;

/// Serves until the app is closed, and then until the requests in hand are answered. `patience` is
/// how long a connection may go without sending a request's headers in full.
pub(crate) async fn serve(
    listener: TcpListener,
    router: Router,
    app: App,
    most: usize,
    patience: Duration,
) {
    let mut open = Open::new();
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = app.closed() => break,
        };
        open.retain(|(task, _)| !task.is_finished());
        match accepted {
            Ok((stream, from)) => {
                if open.len() >= most {
                    make_room(&mut open).await;
                }
                let last_request = Mutex::new(LastRequest::now());
                let peer = Arc::new(Peer { address: from.ip(), last_request });
                let talk = talk(stream, Arc::clone(&peer), router.clone(), app.clone(), patience);
                open.push((tokio::spawn(talk), peer));
            }
            Err(error) if is_the_peers(&error) => {}
            // The system's own limit on open files may be lower than ours.
            Err(_) if !open.is_empty() => make_room(&mut open).await,
            Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
        }
    }
    drop(listener);
    for (task, _) in open {
        let _ = task.await;
    }
}

fn is_the_peers(error: &io::Error) -> bool {
    [ErrorKind::ConnectionAborted, ErrorKind::ConnectionRefused, ErrorKind::ConnectionReset]
        .contains(&error.kind())
}

/// If newcomers were refused instead, whoever held every connection would shut the rest out.
async fn make_room(open: &mut Open) {
    if let Some(least) = (0..open.len()).min_by_key(|&at| *open[at].1.last_request()) {
        let (task, _) = open.swap_remove(least);
        task.abort();
        let _ = task.await;
    }
}

async fn talk(stream: TcpStream, peer: Arc<Peer>, router: Router, app: App, patience: Duration) {
    // Without this, a small update can wait 40 ms for the last one to be acknowledged.
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<Incoming>| {
        *peer.last_request() = LastRequest::now();
        request.extensions_mut().insert(Arc::clone(&peer));
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(patience).max_buf_size(BUFFER_BYTES);
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service));
    // A connection that fails is its peer's concern.
    tokio::select! {
        _ = &mut connection => return,
        () = app.closed() => connection.as_mut().graceful_shutdown(),
    }
    let _ = connection.await;
}
