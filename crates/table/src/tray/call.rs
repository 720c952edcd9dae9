//! One check or challenge: who has yet to roll, and how it stands.

use fracas_dice::Pool;
use fracas_games::characters::{Call, CallRequest};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::history;
use super::history::{RollView, Rolled};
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

pub(super) struct OpenCall {
    id: Id,
    pub(super) terms: CallTerms,
    pub(super) members: Vec<Member>,
    call: Call,
    attempts: Vec<Rolled>,
}

impl OpenCall {
    pub(super) fn new(db: &Connection, seat: &Seat, id: Id, terms: CallTerms) -> Result<Self> {
        let members = terms.characters.iter().map(|&id| Member::get(db, seat, id));
        let members = members.collect::<Result<Vec<_>>>()?;
        let characters: Vec<_> = members.iter().map(|member| &member.character).collect();
        if characters.is_empty() {
            return Err(Error::bad("Pick at least one character."));
        }
        let CallTerms { ref stat, successes, attempts, increment, .. } = terms;
        let request = CallRequest { stat, successes, attempts, increment, figures: None };
        let call = seat.campaign.game.call(&characters, request).map_err(Error::bad)?;
        Ok(Self { id, terms, members, call, attempts: history::attempts(db, id)? })
    }

    fn so_far(&self) -> u32 {
        self.attempts.iter().map(Rolled::successes).sum()
    }

    /// The latest roll of the member at this place.
    fn latest(&self, place: usize) -> Option<&Rolled> {
        self.attempts.iter().rfind(|it| it.character == Some(self.terms.characters[place]))
    }

    fn verdict(&self) -> Option<bool> {
        match &self.call {
            Call::Challenge(it) => it.verdict(self.so_far(), self.attempts.len() as u32),
            Call::Checks(_) => None,
        }
    }

    /// What the member at this place has yet to roll, if anything.
    pub(super) fn pool(&self, place: usize) -> Option<Pool> {
        match &self.call {
            Call::Checks(checks) => self.latest(place).is_none().then(|| checks[place].pool()),
            Call::Challenge(it) => self.verdict().is_none().then(|| it.pool(place)),
        }
    }

    pub(super) fn outcome(&self, place: usize, successes: u32) -> String {
        let (total, made) = (self.so_far() + successes, self.attempts.len() as u32 + 1);
        match &self.call {
            Call::Checks(checks) => checks[place].outcome(successes).to_string(),
            Call::Challenge(challenge) => match challenge.verdict(total, made) {
                Some(true) => "The challenge is met".to_owned(),
                Some(false) => "Out of attempts".to_owned(),
                None => format!("{total} of {} so far", self.terms.successes),
            },
        }
    }

    pub(super) fn view(&self) -> CallView {
        let members = self.members.iter().enumerate().map(|(place, member)| {
            let pool = self.pool(place);
            CalledMember {
                id: self.terms.characters[place],
                name: member.character.name().to_owned(),
                yours: member.yours,
                to_roll: pool.map(DiceToRoll::from),
                chance: match &self.call {
                    Call::Checks(checks) => Some(checks[place].chance()),
                    Call::Challenge(_) => pool.map(Pool::mean),
                },
                rolled: self.latest(place).cloned().map(Into::into),
            }
        });
        let challenge = match &self.call {
            Call::Checks(_) => None,
            Call::Challenge(challenge) => Some(ChallengeProgress {
                so_far: self.so_far(),
                made: self.attempts.len(),
                met: self.verdict(),
                chance: challenge.chance(),
                mean_attempts: challenge.mean_attempts(),
            }),
        };
        CallView { id: self.id, terms: self.terms.clone(), members: members.collect(), challenge }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct CallView {
    id: Id,
    terms: CallTerms,
    members: Vec<CalledMember>,
    /// Null for a check.
    challenge: Option<ChallengeProgress>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct CalledMember {
    id: Id,
    name: String,
    /// Whether you may roll for them.
    yours: bool,
    /// Null once they have nothing left to roll.
    to_roll: Option<DiceToRoll>,
    /// Of passing the check, or of a success in the next attempt at the challenge.
    chance: Option<f64>,
    /// Their latest roll.
    rolled: Option<RollView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct DiceToRoll {
    /// "d8 d8", "20d10".
    dice: String,
    /// How many faces to type.
    faces: u32,
    sides: u8,
    /// The highest count of successes that can be typed in their place.
    most: u32,
}

impl From<Pool> for DiceToRoll {
    fn from(pool: Pool) -> Self {
        let faces = pool.dice + 2 * u32::from(pool.pair);
        Self { dice: pool.to_string(), faces, sides: pool.sides, most: pool.most() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ChallengeProgress {
    /// Successes.
    so_far: u32,
    /// Attempts.
    made: usize,
    /// Null while it is open.
    met: Option<bool>,
    /// These two are as they were before the first attempt.
    chance: f64,
    mean_attempts: f64,
}
