//! A call as the tray shows it.

use std::slice;

use fracas_dice::Pool;
use fracas_games::GameId;
use fracas_games::characters::{Call, Challenge, Throw};
use serde::Serialize;

use super::call::{CallTerms, OpenCall, Standing};
use super::history::RollView;
use crate::error::Result;
use crate::store::Id;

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
    /// The same dice, if a thing adds its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    apart: Option<DiceApart>,
    /// Of passing the check, or of a success in the next attempt at the challenge.
    chance: Option<f64>,
    /// How many rolls they have made for it.
    made: usize,
    /// Their latest roll, unless that is a secret from you.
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
    /// The faces that are a success: "7 or more".
    succeeds_on: String,
    /// The highest count of successes that can be typed in their place.
    most: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct DiceApart {
    dice: DiceToRoll,
    /// The thing's name, and its dice.
    name: String,
    item: DiceToRoll,
}

impl DiceApart {
    fn of(Throw { dice, item }: Throw) -> Option<Self> {
        item.map(|item| Self { dice: dice.into(), name: item.name, item: item.dice.into() })
    }
}

impl From<Pool> for DiceToRoll {
    fn from(pool: Pool) -> Self {
        let (faces, succeeds_on) = (pool.count(), pool.succeeds_on());
        Self { dice: pool.to_string(), faces, sides: pool.sides, succeeds_on, most: pool.most() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ChallengeProgress {
    /// Successes, in the attempts that you may see.
    so_far: u32,
    /// Attempts.
    made: u32,
    /// How many of those are a secret from you.
    unseen: u32,
    /// Null while it is open, or hangs on a secret.
    met: Option<bool>,
    /// These two are as they were before the first attempt, if the characters take turns.
    chance: f64,
    mean_attempts: f64,
    /// Any of them may make any attempt, so these two are the least and the most, whoever rolls.
    chance_range: [f64; 2],
    mean_attempts_range: [f64; 2],
}

impl CallView {
    pub(super) fn new(game: GameId, open: &OpenCall) -> Result<Self> {
        let members = (0..open.members.len()).map(|place| CalledMember::new(open, place));
        let challenge = match &open.call {
            Call::Checks(_) => None,
            Call::Challenge(it) => Some(ChallengeProgress::new(game, open, &**it)?),
        };
        Ok(Self { id: open.id, terms: open.terms.clone(), members: members.collect(), challenge })
    }
}

impl CalledMember {
    fn new(open: &OpenCall, place: usize) -> Self {
        let (member, pool) = (&open.members[place], open.pool(place));
        let latest = open.attempts_by(place).last().filter(|attempt| attempt.visible);
        Self {
            id: member.id,
            name: member.character.name().to_owned(),
            yours: member.yours,
            to_roll: pool.map(DiceToRoll::from),
            apart: open.throw(place).and_then(DiceApart::of),
            chance: match &open.call {
                Call::Checks(checks) => Some(checks[place].chance()),
                Call::Challenge(_) => pool.map(Pool::mean),
            },
            made: open.attempts_by(place).count(),
            rolled: latest.map(|attempt| attempt.rolled.clone().into()),
        }
    }
}

impl ChallengeProgress {
    fn new(game: GameId, open: &OpenCall, challenge: &dyn Challenge) -> Result<Self> {
        // No way of sharing the attempts beats the best alone, or falls short of the worst.
        let mut alone = Vec::new();
        for member in &open.members {
            if let Call::Challenge(it) = open.terms.call(game, slice::from_ref(member))? {
                alone.push(it);
            }
        }
        let tally = open.tally();
        Ok(Self {
            so_far: tally.successes,
            made: tally.made,
            unseen: tally.unseen,
            met: match tally.standing(challenge) {
                Standing::Met => Some(true),
                Standing::Failed => Some(false),
                Standing::Open | Standing::Secret => None,
            },
            chance: challenge.chance(),
            mean_attempts: challenge.mean_attempts(),
            chance_range: range(alone.iter().map(|it| it.chance())),
            mean_attempts_range: range(alone.iter().map(|it| it.mean_attempts())),
        })
    }
}

fn range(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::MAX, f64::MIN], |[least, most], it| [least.min(it), most.max(it)])
}
