//! One check or challenge: who has yet to roll, and how it stands.
//!
//! Everyone knows that a secret roll was made. How it fell counts only for those who may see it, so
//! neither the tally nor what is left to roll gives it away.

use fracas_dice::Pool;
use fracas_games::GameId;
use fracas_games::characters::{Call, CallRequest, Challenge, Throw};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::history::{self, Attempt};
use super::member::Member;
use crate::access::Seat;
use crate::error::{Error, Result};
use crate::store::Id;

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct CallTerms {
    pub(super) characters: Vec<Id>,
    pub(super) stat: String,
    successes: u8,
    /// For a challenge, the most attempts allowed.
    attempts: Option<u8>,
    /// For a reaction check, the damage for each success short.
    increment: Option<u8>,
    /// What has to be done, and what an attempt costs.
    #[serde(default)]
    pub(super) text: String,
}

impl CallTerms {
    /// What the game makes of them, for these characters.
    pub(super) fn call(&self, game: GameId, members: &[Member]) -> Result<Call> {
        let characters: Vec<_> = members.iter().map(|member| &member.character).collect();
        let Self { ref stat, successes, attempts, increment, .. } = *self;
        let request = CallRequest { stat, successes, attempts, increment, figures: None };
        game.call(&characters, request).map_err(Error::bad)
    }
}

/// As the one who asks knows it.
pub(super) struct OpenCall {
    pub(super) id: Id,
    pub(super) terms: CallTerms,
    pub(super) members: Vec<Member>,
    pub(super) call: Call,
    attempts: Vec<Attempt>,
}

/// How a challenge stands, for someone who may not have seen every attempt.
#[derive(Default)]
pub(super) struct Tally {
    /// Of the attempts that were seen.
    pub(super) successes: u32,
    pub(super) made: u32,
    pub(super) unseen: u32,
}

pub(super) enum Standing {
    Open,
    Met,
    Failed,
    /// No attempt is left, and the verdict hangs on those that were not seen.
    Secret,
}

impl Tally {
    fn and(self, successes: Option<u32>) -> Self {
        Self {
            successes: self.successes + successes.unwrap_or(0),
            made: self.made + 1,
            unseen: self.unseen + u32::from(successes.is_none()),
        }
    }

    pub(super) fn standing(&self, challenge: &dyn Challenge) -> Standing {
        match challenge.verdict(self.successes, self.made) {
            None => Standing::Open,
            Some(true) => Standing::Met,
            Some(false) if self.unseen > 0 => Standing::Secret,
            Some(false) => Standing::Failed,
        }
    }
}

impl OpenCall {
    /// Whoever has been deleted is left out. With nobody left, there is no call.
    pub(super) fn new(
        db: &Connection,
        seat: &Seat,
        id: Id,
        mut terms: CallTerms,
    ) -> Result<Option<Self>> {
        let found = terms.characters.iter().map(|&id| Member::find(db, seat, id));
        let members = found.filter_map(Result::transpose).collect::<Result<Vec<_>>>()?;
        if members.is_empty() {
            return Ok(None);
        }
        terms.characters = members.iter().map(|member| member.id).collect();
        let call = terms.call(seat.campaign.game, &members)?;
        Ok(Some(Self { id, terms, members, call, attempts: history::attempts(db, seat, id)? }))
    }

    pub(super) fn tally(&self) -> Tally {
        self.tally_of(|attempt| attempt.visible)
    }

    fn tally_of(&self, is_seen: impl Fn(&Attempt) -> bool) -> Tally {
        let results = self.attempts.iter().map(|it| is_seen(it).then(|| it.rolled.successes()));
        results.fold(Tally::default(), Tally::and)
    }

    /// Those of the member at this place, oldest first.
    pub(super) fn attempts_by(&self, place: usize) -> impl Iterator<Item = &Attempt> {
        let id = self.members[place].id;
        self.attempts.iter().filter(move |attempt| attempt.rolled.character == Some(id))
    }

    /// What the member at this place has yet to roll, if anything.
    pub(super) fn pool(&self, place: usize) -> Option<Pool> {
        match &self.call {
            Call::Checks(checks) => {
                self.attempts_by(place).next().is_none().then(|| checks[place].pool())
            }
            Call::Challenge(it) => {
                matches!(self.tally().standing(&**it), Standing::Open).then(|| it.pool(place))
            }
        }
    }

    /// The same, with the dice of any thing that suits it apart.
    pub(super) fn throw(&self, place: usize) -> Option<Throw> {
        let dice = self.pool(place)?;
        let throw = self.members[place].character.throw(&self.terms.stat).ok();
        Some(throw.filter(|it| it.item.is_some()).unwrap_or(Throw { dice, item: None }))
    }

    /// What one more roll comes to, in words that all who will see it may read.
    pub(super) fn outcome(&self, place: usize, successes: u32, secret: bool) -> String {
        let challenge = match &self.call {
            Call::Checks(checks) => return checks[place].outcome(successes).to_string(),
            Call::Challenge(challenge) => challenge,
        };
        let before = if secret { self.tally() } else { self.tally_of(|it| !it.secret) };
        let tally = before.and(Some(successes));
        let aside = if tally.unseen > 0 { ", besides secret rolls" } else { "" };
        match tally.standing(&**challenge) {
            Standing::Met => "The challenge is met".to_owned(),
            Standing::Failed => "Out of attempts".to_owned(),
            Standing::Secret => "That was the last attempt".to_owned(),
            Standing::Open => {
                format!("{} of {} so far{aside}", tally.successes, self.terms.successes)
            }
        }
    }
}
