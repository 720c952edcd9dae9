//! How much work an exact answer may take. It is counted and not timed, so that a fight fits or
//! does not on every machine alike.

use fracas_dice::Budget;

/// The default budget's work, in units of about a nanosecond, and its memory in bytes.
const WORK: f64 = 4e9;
const MEMORY: f64 = 8e8;
/// The work between one asking of whether to go on and the next.
const STRETCH: u64 = 1 << 20;
/// A forecast of work may be too high, so it is believed only at this many times the budget.
const HOPELESS: f64 = 3.0;

/// Why there is no exact answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    #[error("this fight is too big to solve within the budget")]
    OverBudget,
    #[error("the work was cancelled")]
    Cancelled,
}

/// What has been spent of a budget.
pub(crate) struct BudgetMeter<'a> {
    budget: Budget,
    spent: u64,
    next_check: u64,
    go_on: &'a dyn Fn() -> bool,
}

impl<'a> BudgetMeter<'a> {
    /// `go_on` is asked about once a millisecond.
    pub(crate) fn new(budget: Budget, go_on: &'a dyn Fn() -> bool) -> Self {
        Self { budget, spent: 0, next_check: 0, go_on }
    }

    /// Pays for work, in units of about a nanosecond.
    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<(), SolveError> {
        self.spent += work as u64;
        if self.spent < self.next_check { Ok(()) } else { self.check() }
    }

    /// Whether this many bytes may be held at once.
    #[inline]
    pub(crate) fn hold(&self, bytes: usize) -> Result<(), SolveError> {
        if bytes as f64 <= self.budget.multiple() * MEMORY {
            Ok(())
        } else {
            Err(SolveError::OverBudget)
        }
    }

    /// Gives up early where all the work would plainly cost too much, going by the share done.
    pub(crate) fn foresee(&self, share_done: f64) -> Result<(), SolveError> {
        let hopeless = self.spent as f64 > HOPELESS * self.budget.multiple() * WORK * share_done;
        if hopeless { Err(SolveError::OverBudget) } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Result<(), SolveError> {
        let most = (self.budget.multiple() * WORK) as u64;
        self.next_check = most.min(self.spent + STRETCH);
        if self.spent >= most {
            return Err(SolveError::OverBudget);
        }
        if (self.go_on)() { Ok(()) } else { Err(SolveError::Cancelled) }
    }
}
