//! What a campaign is made of: its characters, followers, creatures, gear and encounters, and the
//! references between them.

mod body;
mod collection;
mod references;

pub(crate) use body::resolve_fighter;
pub use body::{Body, Kind};
pub use collection::{Change, Document, Documents};
pub use references::Reference;
