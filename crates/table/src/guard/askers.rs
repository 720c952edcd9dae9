//! Whose limits a request counts against. Behind a proxy everyone has one address, so it is the
//! link that tells people apart. This gives nobody access: each route checks that for itself.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde::Deserialize;

use crate::access::{Caller, Role};
use crate::app::App;
use crate::error::Result;
use crate::store::campaigns;

/// How long a secret is taken to work, before the store is asked again.
const TRUSTED_FOR: Duration = Duration::from_secs(5);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Asker {
    Seat(SeatKey),
    /// Someone with an invitation that works, and no seat yet.
    Invited(String, IpAddr),
    Stranger(IpAddr),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct SeatKey {
    secret: Arc<str>,
    pub(super) is_gm: bool,
}

/// A secret that comes in a request's path or body, since its sender has no cookie yet.
#[derive(Hash)]
pub(super) enum Offered {
    Link(String),
    Invitation(String),
}

impl Offered {
    pub(super) fn in_request(path: &str, body: &[u8]) -> Option<Self> {
        #[derive(Default, Deserialize)]
        struct Joining {
            invitation: String,
        }
        let after = |start| Some(path.strip_prefix(start)?.split('/').next()?.to_owned());
        if path == "/api/join" {
            let Joining { invitation } = serde_json::from_slice(body).unwrap_or_default();
            return Some(Self::Invitation(invitation));
        }
        let invitation = after("/join/").or_else(|| after("/api/invitations/"));
        invitation.map(Self::Invitation).or_else(|| after("/enter/").map(Self::Link))
    }
}

#[derive(Default)]
pub(super) struct Askers {
    /// By secret, with when it last worked.
    seats: Mutex<HashMap<Arc<str>, (SeatKey, Instant)>>,
    /// Unknown secrets are looked up one at a time, so that a flood of them is never more than one
    /// read ahead of someone who is seated.
    unknown: tokio::sync::Mutex<()>,
}

impl Askers {
    pub(super) async fn seat(&self, app: &App, caller: &Caller) -> Result<Option<SeatKey>> {
        if caller.secrets().is_empty() {
            return Ok(None);
        }
        let known = {
            let seats = self.seats();
            caller.secrets().iter().find_map(|secret| seats.get(secret.as_str()).cloned())
        };
        let _turn = match &known {
            Some((seat, worked)) if worked.elapsed() < TRUSTED_FOR => {
                return Ok(Some(seat.clone()));
            }
            Some(_) => None,
            None => Some(self.unknown.lock().await),
        };
        let caller = caller.clone();
        let found = app.store.read(move |db| {
            let Some(secret) = caller.working_secret(db)? else { return Ok(None) };
            let is_gm = matches!(caller.roles(db)?.first(), Some(Role::Gm));
            Ok(Some(SeatKey { secret: secret.into(), is_gm }))
        });
        let found = found.await?;
        let mut seats = self.seats();
        if let Some((stale, _)) = known {
            seats.remove(&stale.secret);
        }
        if let Some(seat) = &found {
            seats.insert(Arc::clone(&seat.secret), (seat.clone(), Instant::now()));
        }
        Ok(found)
    }

    /// Someone whose cookies and bearer, if they have any, give no seat.
    pub(super) async fn newcomer(
        &self,
        app: &App,
        offered: Option<&Offered>,
        address: IpAddr,
    ) -> Result<Asker> {
        let asker = match offered {
            None => None,
            Some(Offered::Link(secret)) => {
                self.seat(app, &Caller::holding(secret.clone())).await?.map(Asker::Seat)
            }
            Some(Offered::Invitation(secret)) => {
                let (secret, _turn) = (secret.clone(), self.unknown.lock().await);
                let campaign = app.store.read(move |db| campaigns::inviting(db, &secret)).await;
                campaign.ok().map(|campaign| Asker::Invited(campaign.invitation, address))
            }
        };
        Ok(asker.unwrap_or(Asker::Stranger(address)))
    }

    fn seats(&self) -> MutexGuard<'_, HashMap<Arc<str>, (SeatKey, Instant)>> {
        self.seats.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
