//! The shared table: its store, its server and its pages. This crate is internal: use the `fracas`
//! library, whose API is kept.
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
mod assets;
mod campaigns;
mod designer;
mod error;
mod extract;
mod fights;
mod notices;
mod pages;
mod receipt;
mod server;
mod store;
mod tray;
mod worker;

pub use server::{Config, Server, StartError};
pub use store::OpenError;
