//! Word that something in a campaign has changed. A notice holds none of what changed, so a page
//! fetches that again, as whoever is looking may see it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use fracas_campaign::Actor;
use fracas_engine::Square;
use fracas_engine::fight::Audience;
use serde::Serialize;
use tokio::sync::broadcast;

use crate::store::Id;

/// What to fetch again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(crate) enum Notice {
    /// Anything may have changed. A stream starts with this.
    Everything,
    /// The campaign's name or switches, a character or a follower.
    Party,
    /// A creature, gear or an encounter. Players are not told.
    Preparation,
    /// Someone joined, came or asks for a seat, or a link was revoked.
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
    /// The land, the trek, its journal or the camp's store. A stream has it only if it asks.
    Land,
    /// A message. A stream has this and the next four only if it asks for `talk`.
    Chat,
    Handouts,
    Portraits,
    /// The GM's own. Players are not told.
    Notes,
    /// Someone points at a square. It is not kept, so there is nothing to fetch.
    Ping {
        fight: Id,
        square: Square,
        name: String,
    },
}

impl Notice {
    pub(crate) fn is_talk(&self) -> bool {
        matches!(
            self,
            Self::Chat | Self::Handouts | Self::Portraits | Self::Notes | Self::Ping { .. }
        )
    }
}

/// Who may hear a notice.
#[derive(Clone, Debug)]
pub(crate) enum Hearers {
    /// The widest that may.
    Audience(Audience),
    /// Nobody else should know that anything has happened.
    Only(Arc<[Actor]>),
}

impl Hearers {
    pub(crate) fn include(&self, actor: Actor) -> bool {
        match self {
            Self::Audience(audience) => *audience == Audience::Players || actor == Actor::Gm,
            Self::Only(actors) => actors.contains(&actor),
        }
    }
}

impl From<Audience> for Hearers {
    fn from(audience: Audience) -> Self {
        Self::Audience(audience)
    }
}

type Addressed = (Notice, Hearers);

#[derive(Default)]
pub(crate) struct Notices(Mutex<HashMap<Id, broadcast::Sender<Addressed>>>);

impl Notices {
    pub(crate) fn send(&self, campaign: Id, notice: Notice) {
        let audience = if notice == Notice::Preparation { Audience::Gm } else { Audience::Players };
        self.send_to(campaign, audience, notice);
    }

    pub(crate) fn send_to(&self, campaign: Id, hearers: impl Into<Hearers>, notice: Notice) {
        // It is no fault if nobody is listening.
        let _ = self.channel(campaign).send((notice, hearers.into()));
    }

    pub(crate) fn subscribe(&self, campaign: Id) -> broadcast::Receiver<Addressed> {
        self.channel(campaign).subscribe()
    }

    fn channel(&self, campaign: Id) -> broadcast::Sender<Addressed> {
        let mut channels = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        channels.entry(campaign).or_insert_with(|| broadcast::Sender::new(64)).clone()
    }
}
