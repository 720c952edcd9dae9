//! A challenge outside a fight, and its odds.

use fracas_dice::Pool;
use fracas_engine::Entry;
use fracas_engine::scenario::Goal;

use super::{pool_of, virtue_named};
use crate::character_rules::{CallRequest, Challenge, Refusal};
use crate::pwc::{Sheet, Virtue};

/// Once a challenge is this unlikely to be still open, later attempts change no `f64`.
const NEGLIGIBLE: f64 = 1e-18;

#[derive(Debug)]
pub(super) struct PartyChallenge {
    virtue: Virtue,
    /// Each character's.
    dice: Vec<Pool>,
    goal: Goal,
}

impl PartyChallenge {
    pub(super) fn new(party: &[&Entry<Sheet>], request: CallRequest) -> Result<Self, Refusal> {
        let CallRequest { stat, successes, attempts, .. } = request;
        let virtue = virtue_named(stat)?;
        if party.is_empty() {
            return Err(Refusal::new("character", "a challenge needs someone to attempt it"));
        }
        if successes == 0 {
            return Err(Refusal::new("successes", "a challenge needs at least one success"));
        }
        let dice: Vec<_> = party.iter().map(|entry| pool_of(entry, virtue)).collect();
        if attempts.is_some_and(|attempts| attempts < successes)
            && dice.iter().all(|it| it.dice == 1)
        {
            let message = format!("an attempt is one die, so allow at least {successes} of them");
            return Err(Refusal::new("attempts", message));
        }
        if dice.iter().all(|it| it.mean() == 0.0) {
            return Err(Refusal::new(
                "stat",
                "under these house rules, no face of their dice succeeds",
            ));
        }
        Ok(Self { virtue, dice, goal: Goal { successes, attempts } })
    }

    /// The chance that it is met, and the mean number of attempts.
    fn odds(&self) -> (f64, f64) {
        // The chance of being still at it, with each number of successes so far.
        let mut open = vec![0.0; self.goal.successes.into()];
        open[0] = 1.0;
        let (mut met, mut attempts) = (0.0, 0.0);
        for attempt in (0..).take_while(|&attempt| self.verdict(0, attempt).is_none()) {
            let made: f64 = open.iter().sum();
            if made < NEGLIGIBLE {
                break;
            }
            attempts += made;
            let weights = self.pool(self.turn(attempt)).weights();
            for so_far in (0..open.len()).rev() {
                let chance = std::mem::take(&mut open[so_far]);
                for (successes, weight) in weights.iter().enumerate() {
                    *open.get_mut(so_far + successes).unwrap_or(&mut met) += chance * weight;
                }
            }
        }
        (met, attempts)
    }
}

impl Challenge for PartyChallenge {
    fn stat(&self) -> &'static str {
        self.virtue.name()
    }

    fn turn(&self, attempt: u32) -> usize {
        attempt as usize % self.dice.len()
    }

    fn pool(&self, character: usize) -> Pool {
        self.dice[character]
    }

    fn verdict(&self, successes: u32, attempts: u32) -> Option<bool> {
        self.goal.verdict(successes, attempts)
    }

    /// With no limit on attempts, it is only a matter of time.
    fn chance(&self) -> f64 {
        self.goal.attempts.map_or(1.0, |_| self.odds().0.min(1.0))
    }

    fn mean_attempts(&self) -> f64 {
        self.odds().1
    }
}
