//! The shared table: its store, its server and its pages. This crate is internal: use the `fracas`
//! library, whose API is kept.
//!
//! It is transport only: a route reads a typed request, asks the crates below, and gives a typed
//! reply. `router` gathers the routes, which all stand on `routes`, `access`, `app` and `store`. The
//! browser's code is in `assets/`.
//!
//! ```
//! use fracas_table::{Config, Server};
//!
//! let folder = tempfile::tempdir()?;
//! let mut config = Config::new(folder.path());
//! config.port = Some(0);
//!
//! let server = Server::start(&config)?;
//! assert!(server.origin().starts_with("http://"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod access;
mod app;
mod archive;
mod arrivals;
mod assets;
mod blocking;
mod campaigns;
mod compression;
mod cookies;
mod designer;
mod error;
mod extract;
mod fights;
mod giving;
mod guard;
mod hash;
mod idempotency;
mod land;
mod links;
mod network;
mod notice_stream;
mod notices;
mod pages;
mod reply;
mod request_id;
mod revisions;
mod router;
mod routes;
mod server;
mod signals;
mod store;
mod talk;
mod tray;
mod typed;
mod worker;

pub use pages::Book;
pub use server::{Config, Server, StartError};
pub use store::OpenError;
