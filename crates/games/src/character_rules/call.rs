//! A roll that the GM calls for outside a fight.

use std::fmt;

use fracas_dice::Pool;
use fracas_engine::words::counted;

use super::throw::Throw;

/// Which [`Call`] a game makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallKind {
    Check,
    Challenge,
}

/// What the GM asks for. A game ignores what its kind of call has no use for.
#[derive(Clone, Copy, Debug, Default)]
pub struct CallRequest<'a> {
    pub stat: &'a str,
    pub successes: u8,
    /// For a challenge, the most attempts of all the characters together.
    pub attempts: Option<u8>,
    /// For a check, the damage for each success short.
    pub increment: Option<u8>,
    /// For a check, rolls for a mob of so many of the character.
    pub figures: Option<u32>,
}

#[derive(Debug)]
pub enum Call {
    /// Everyone rolls once, for themselves.
    Checks(Vec<Box<dyn Check>>),
    /// They take turns, and their successes add up.
    Challenge(Box<dyn Challenge>),
}

/// One roll of one character, or of a whole mob.
pub trait Check: fmt::Debug + Send + Sync {
    /// The name of what is rolled.
    fn stat(&self) -> &'static str;
    fn throw(&self) -> &Throw;
    fn outcome(&self, successes: u32) -> CheckOutcome;

    /// All the dice that can succeed.
    fn pool(&self) -> Pool {
        self.throw().pool()
    }

    /// The chance of passing.
    fn chance(&self) -> f64 {
        mean(self.pool(), |successes| self.outcome(successes).passed.into()).min(1.0)
    }

    fn mean_damage(&self) -> f64 {
        mean(self.pool(), |successes| self.outcome(successes).damage.unwrap_or(0) as f64)
    }
}

fn mean(pool: Pool, of: impl Fn(u32) -> f64) -> f64 {
    (0..).zip(pool.weights()).map(|(successes, weight)| weight * of(successes)).sum()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CheckOutcome {
    /// For a mob, whether every figure did.
    pub passed: bool,
    pub successes: u32,
    pub needed: u32,
    /// For a mob's check that deals no damage.
    pub figures_passed: Option<u32>,
    /// For a check that has an increment.
    pub damage: Option<u64>,
}

impl fmt::Display for CheckOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = counted(self.needed.saturating_sub(self.successes), "success");
        match (self.passed, self.damage, self.figures_passed) {
            (true, Some(_), _) => write!(f, "Passed, and unhurt"),
            (true, None, _) => write!(f, "Passed"),
            (false, Some(damage), _) => write!(f, "{short} short, for {damage} damage"),
            (false, None, Some(figures)) => write!(f, "{} passed", counted(figures, "figure")),
            (false, None, None) => write!(f, "Failed, {short} short"),
        }
    }
}

/// A task at which one or more characters take turns. Attempts and characters count from 0.
pub trait Challenge: fmt::Debug + Send + Sync {
    /// The name of what is rolled.
    fn stat(&self) -> &'static str;
    /// Which of the characters makes this attempt.
    fn turn(&self, attempt: u32) -> usize;
    /// What one of them rolls for an attempt.
    fn pool(&self, character: usize) -> Pool;
    /// Whether it has been met or failed, or `None` while it is still open.
    fn verdict(&self, successes: u32, attempts: u32) -> Option<bool>;
    /// The chance that it is met.
    fn chance(&self) -> f64;
    /// How many attempts are made, on average, before the verdict.
    fn mean_attempts(&self) -> f64;
}
