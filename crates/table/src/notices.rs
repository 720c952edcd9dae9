//! Word that something in a campaign has changed. A notice holds none of what changed, so a page
//! fetches that again, as whoever is looking may see it.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use tokio::sync::broadcast;

use crate::store::Id;

/// What to fetch again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(crate) enum Notice {
    /// Anything may have changed. A stream starts with this.
    Everything,
    /// The campaign's name or switches, a character or a follower.
    Party,
    /// A creature, gear or an encounter. Players are not told.
    Preparation,
    /// Someone joined, or a link was revoked.
    Players,
    /// The list of fights.
    Fights,
    FightStarted {
        fight: Id,
    },
    FightChanged {
        fight: Id,
    },
    /// The dice tray.
    Rolls,
}

#[derive(Default)]
pub(crate) struct Notices(Mutex<HashMap<Id, broadcast::Sender<Notice>>>);

impl Notices {
    pub(crate) fn send(&self, campaign: Id, notice: Notice) {
        // It is no fault if nobody is listening.
        let _ = self.channel(campaign).send(notice);
    }

    pub(crate) fn subscribe(&self, campaign: Id) -> broadcast::Receiver<Notice> {
        self.channel(campaign).subscribe()
    }

    fn channel(&self, campaign: Id) -> broadcast::Sender<Notice> {
        let mut channels = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        channels.entry(campaign).or_insert_with(|| broadcast::Sender::new(64)).clone()
    }
}
