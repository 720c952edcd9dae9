//! `pwc.challenge` and `pwc.attempts`, outside a fight.

use fracas_dice::Pool;

use super::{Character, Refusal, virtue_named};
use crate::pwc::{Die, Virtue};

/// Once a challenge is this unlikely to be still open, later attempts change no `f64`.
const NEGLIGIBLE: f64 = 1e-18;

/// A task at which one or more PWC characters take turns.
#[derive(Clone, Debug)]
pub struct Challenge {
    virtue: Virtue,
    dice: Vec<Die>,
    successes: u8,
    attempts: Option<u8>,
}

impl Challenge {
    /// `attempts` limits those of all the characters together.
    pub fn new(
        characters: &[&Character],
        virtue: &str,
        successes: u8,
        attempts: Option<u8>,
    ) -> Result<Self, Refusal> {
        let virtue = virtue_named(virtue)?;
        let die = |character: &&Character| match character {
            Character::Pwc(hero) => Ok(hero.sheet.die(virtue)),
            other => {
                let message = format!("{} is not a Power Wisdom Courage character", other.name());
                Err(Refusal::new("character", message))
            }
        };
        let dice = characters.iter().map(die).collect::<Result<Vec<_>, _>>()?;
        if dice.is_empty() {
            return Err(Refusal::new("character", "a challenge needs someone to attempt it"));
        }
        if successes == 0 {
            return Err(Refusal::new("successes", "a challenge needs at least one success"));
        }
        if attempts.is_some_and(|attempts| attempts < successes) {
            let message = format!("an attempt is one die, so allow at least {successes} of them");
            return Err(Refusal::new("attempts", message));
        }
        Ok(Self { virtue, dice, successes, attempts })
    }

    pub fn virtue(&self) -> Virtue {
        self.virtue
    }

    /// Which of the characters makes this attempt. Both count from 0.
    pub fn turn(&self, attempt: u32) -> usize {
        attempt as usize % self.dice.len()
    }

    pub fn pool(&self, attempt: u32) -> Pool {
        self.dice[self.turn(attempt)].pool(1)
    }

    /// Whether it has been met or failed, or `None` while it is still open.
    pub fn verdict(&self, successes: u32, attempts: u32) -> Option<bool> {
        let met = successes >= self.successes.into();
        (met || self.attempts.is_some_and(|limit| attempts >= limit.into())).then_some(met)
    }

    /// The chance that it is met, which with no limit on attempts is only a matter of time.
    pub fn chance(&self) -> f64 {
        self.attempts.map_or(1.0, |_| self.forecast().0.min(1.0))
    }

    /// How many attempts are made, on average, before the verdict.
    pub fn mean_attempts(&self) -> f64 {
        self.forecast().1
    }

    fn forecast(&self) -> (f64, f64) {
        // The chance of being still at it, with each number of successes so far.
        let mut open = vec![0.0; self.successes.into()];
        open[0] = 1.0;
        let (mut met, mut attempts) = (0.0, 0.0);
        for attempt in (0..).take_while(|&attempt| self.verdict(0, attempt).is_none()) {
            let made: f64 = open.iter().sum();
            if made < NEGLIGIBLE {
                break;
            }
            attempts += made;
            let success = self.pool(attempt).mean();
            met += open.iter_mut().fold(0.0, |arriving, chance| {
                let leaving = *chance * success;
                *chance += arriving - leaving;
                leaving
            });
        }
        (met, attempts)
    }
}
