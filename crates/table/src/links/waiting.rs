//! The requests for a seat that are held in memory. A restart forgets them, and people ask again.

use std::time::{Duration, Instant};

use serde::Serialize;

use crate::error::{Error, Result};
use crate::store::campaigns::CampaignRow;
use crate::store::fresh_secret;
use crate::store::players::Player;

/// How long a request waits for the GM, and then how long the answer waits for the phone.
const LIFE: Duration = Duration::from_secs(10 * 60);
const MAX_FOR_A_SEAT: usize = 3;
const MAX_FOR_A_CAMPAIGN: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(super) enum SeatRequestState {
    Waiting,
    Allowed,
    Refused,
}

#[derive(Clone, Debug)]
pub(super) struct Request {
    /// The GM's name for it. It is random, so that a tap after a restart cannot answer another.
    pub(super) id: String,
    /// The asker's name for it, which is a secret.
    pub(super) ticket: String,
    pub(super) code: String,
    /// As they were when it was asked.
    pub(super) player: Player,
    pub(super) state: SeatRequestState,
    pub(super) ends: Instant,
    invitation: String,
}

/// Those of one campaign, the oldest first.
#[derive(Default)]
pub(super) struct Requests(Vec<Request>);

impl Requests {
    /// Forgets those that are too old, and those whose invitation or player's link is revoked: a
    /// GM who let in the wrong person must be able to shut them out again.
    pub(super) fn forget_lapsed(
        &mut self,
        campaign: &CampaignRow,
        seated: &[Player],
        now: Instant,
    ) {
        self.0.retain(|it| {
            it.ends > now
                && it.invitation == campaign.invitation
                && seated.iter().any(|player| player.secret == it.player.secret)
        });
    }

    pub(super) fn waiting(&self) -> impl Iterator<Item = &Request> {
        self.0.iter().filter(|it| it.state == SeatRequestState::Waiting)
    }

    pub(super) fn add(
        &mut self,
        campaign: &CampaignRow,
        player: Player,
        now: Instant,
    ) -> Result<Request> {
        let rivals = self.waiting().filter(|it| it.player.id == player.id).count();
        if rivals >= MAX_FOR_A_SEAT || self.waiting().count() >= MAX_FOR_A_CAMPAIGN {
            let mend = "Ask the GM to answer them, and try again.";
            return Err(Error::conflict(format!("Too many requests are waiting. {mend}")));
        }
        let request = Request {
            id: fresh_secret()?,
            ticket: fresh_secret()?,
            code: self.free_code()?,
            player,
            state: SeatRequestState::Waiting,
            ends: now + LIFE,
            invitation: campaign.invitation.clone(),
        };
        self.0.push(request.clone());
        Ok(request)
    }

    fn free_code(&self) -> Result<String> {
        loop {
            let code = format!("{:04}", getrandom::u32().map_err(Error::internal)? % 10_000);
            if self.waiting().all(|it| it.code != code) {
                return Ok(code);
            }
        }
    }

    pub(super) fn holding(&self, ticket: &str) -> Result<Request> {
        let lapsed = || Error::missing("That request has lapsed. You can ask again.");
        self.0.iter().find(|it| it.ticket == ticket).cloned().ok_or_else(lapsed)
    }

    pub(super) fn withdraw(&mut self, ticket: &str) {
        self.0.retain(|it| it.ticket != ticket);
    }

    /// To allow one is to refuse the others for that seat. The same answer again does nothing.
    pub(super) fn answer(&mut self, id: &str, allow: bool, now: Instant) -> Result<()> {
        let state = if allow { SeatRequestState::Allowed } else { SeatRequestState::Refused };
        let request = self.0.iter().find(|it| it.id == id);
        let request = request.ok_or_else(|| Error::missing("They are no longer asking."))?;
        if request.state == state {
            return Ok(());
        }
        if request.state != SeatRequestState::Waiting {
            return Err(Error::conflict("That has been answered already."));
        }
        let seat = request.player.id;
        for it in self.0.iter_mut().filter(|it| it.state == SeatRequestState::Waiting) {
            if it.id == id {
                (it.state, it.ends) = (state, now + LIFE);
            } else if allow && it.player.id == seat {
                (it.state, it.ends) = (SeatRequestState::Refused, now + LIFE);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use fracas_campaign::Campaign;
    use fracas_games::GameId;

    use super::*;
    use crate::store::{Store, campaigns, players};

    async fn table(seats: usize) -> (CampaignRow, Vec<Player>) {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path()).unwrap();
        let made = store.write(move |db| {
            let campaign = campaigns::add(db, &Campaign::new(GameId::ALL[0], "Table")?)?;
            let seated = (0..seats).map(|seat| players::add(db, campaign.id, &seat.to_string()));
            let seated = seated.collect::<Result<_>>()?;
            Ok((campaign, seated))
        });
        made.await.unwrap()
    }

    #[tokio::test]
    async fn a_request_lasts_ten_minutes_and_its_answer_ten_more() {
        let ((campaign, seated), start) = (table(2).await, Instant::now());
        let after = |minutes: u64| start + Duration::from_secs(minutes * 60);
        let mut requests = Requests::default();
        let asked = [0, 1].map(|at| requests.add(&campaign, seated[at].clone(), start).unwrap());
        requests.answer(&asked[1].id, true, after(9)).unwrap();
        let held = [9, 10, 18, 19].map(|minutes| {
            requests.forget_lapsed(&campaign, &seated, after(minutes));
            asked.each_ref().map(|it| requests.holding(&it.ticket).is_ok())
        });
        assert_eq!(held, [[true, true], [false, true], [false, true], [false, false]]);
    }

    #[tokio::test]
    async fn only_so_many_wait_for_a_seat_and_in_a_campaign() {
        let ((campaign, seated), mut requests) = (table(8).await, Requests::default());
        let taken = seated.iter().map(|player| {
            let ask = |_: &u8| requests.add(&campaign, player.clone(), Instant::now()).is_ok();
            (0..5).filter(ask).count()
        });
        assert_eq!(taken.collect::<Vec<_>>(), [3, 3, 3, 3, 3, 3, 2, 0]);
    }
}
