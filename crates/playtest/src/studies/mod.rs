//! The designer's studies, each of which weighs many variants of an encounter.
//!
//! Each study is a method of [`Runner`]. Its result is the JSON, and also makes a [`Presentation`],
//! which the terminal, the table and the report's page all draw.

mod audit;
mod balance;
mod builds;
mod compare;
mod dial;
mod measure;
pub mod presentation;
mod report;
mod search;
mod subject;
mod suggest;
mod sweep;
mod target;
#[cfg(test)]
mod tests;
mod variable;
mod wording;

use fracas_files::Problems;
use fracas_games::characters::Refusal;
use schemars::JsonSchema;
use serde::Serialize;

use self::presentation::Presentation;
use crate::budget::SolveError;

pub use self::audit::{Audit, AuditScope, Sample};
pub use self::balance::Balance;
pub use self::builds::{Builds, StartingBuilds};
pub use self::compare::{Comparison, Variant};
pub use self::dial::Dial;
pub use self::report::Report;
pub use self::subject::Subject;
pub use self::suggest::Suggestions;
pub use self::sweep::Sweep;
pub use self::target::Target;
pub use self::variable::Variable;

/// The most fights that a study may ask for each of its figures.
pub const MAX_FIGHTS: u64 = 100_000_000;

/// What a study found.
pub trait Study: Serialize + JsonSchema {
    fn present(&self) -> Presentation;
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The question cannot be asked, and this says why.
    #[error("{0}")]
    Refused(String),
    #[error("the study was cancelled")]
    Cancelled,
}

impl From<SolveError> for Error {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Cancelled => Self::Cancelled,
            SolveError::OverBudget => {
                Self::Refused("this is too big for `best` tactics: use `smart`".into())
            }
        }
    }
}

impl From<Problems> for Error {
    fn from(problems: Problems) -> Self {
        let first = problems.iter().find(|problem| !problem.warning);
        Self::Refused(match first {
            Some(problem) if problem.mend.is_empty() => problem.message.clone(),
            Some(problem) => format!("{}: {}", problem.message, problem.mend),
            None => problems.to_string(),
        })
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.message)
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

fn refuse<T>(why: impl Into<String>) -> Result<T> {
    Err(Error::Refused(why.into()))
}

/// Runs studies, and says how carefully. The same settings give the same answer on any machine.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub seed: u64,
    /// How many fights stand behind each simulated figure.
    pub fights: u64,
    /// Whether to solve whatever can be solved quickly.
    pub solves: bool,
    /// 0 for every core.
    pub threads: usize,
    progress: &'a (dyn Fn(f64) -> bool + Sync),
    /// Where this piece of work starts in the whole study, and how much of it it is.
    span: (f64, f64),
}

impl<'a> Runner<'a> {
    pub const FIGHTS: u64 = 10_000;

    /// `progress` hears what share of the work is done, and stops it by answering false.
    pub fn new(seed: u64, progress: &'a (dyn Fn(f64) -> bool + Sync)) -> Self {
        Self { seed, fights: Self::FIGHTS, solves: true, threads: 0, progress, span: (0.0, 1.0) }
    }

    /// For the work between two shares of this one's. It rolls dice of its own, except that the
    /// first piece keeps the seed, so that `fracas sim` can repeat it.
    fn between(self, from: f64, to: f64) -> Self {
        let (start, width) = self.span;
        let salt = (from * f64::from(u32::MAX)) as u64;
        let seed = if salt == 0 { self.seed } else { scatter(self.seed, salt) };
        Self { seed, span: (start + width * from, width * (to - from)), ..self }
    }

    /// For one of some equal pieces of work.
    fn part(self, index: usize, of: usize) -> Self {
        self.between(index as f64 / of as f64, (index + 1) as f64 / of as f64)
    }

    /// For a rough look, on which nothing that is reported rests.
    fn roughly(self, divisor: u64) -> Self {
        Self { fights: (self.fights / divisor).max(self.fights.min(100)), solves: false, ..self }
    }

    fn go_on(&self, done: f64) -> bool {
        (self.progress)(self.span.0 + self.span.1 * done)
    }
}

/// Another seed, small enough to be exact in JavaScript.
fn scatter(seed: u64, salt: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = (seed.wrapping_mul(ODD) ^ salt).wrapping_mul(ODD);
    (mixed ^ mixed >> 32).wrapping_mul(ODD) >> 11
}
