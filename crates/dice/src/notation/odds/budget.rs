//! The budget of work, and the price of each kind of work.
//!
//! A unit is about a nanosecond. Memory is paid for in the same units and never refunded, so one
//! number bounds both. Work is counted and not timed, so every machine refuses the same things.

use crate::Budget;
use crate::notation::error::{DiceError, DiceErrorKind};
use crate::notation::syntax::Span;

const DEFAULT_UNITS: f64 = 4e9;
const UNITS_PER_BYTE: f64 = 3.0;

/// What is left of a budget. Work is paid for before it is done. Sizes are in 64-bit words.
#[derive(Clone)]
pub(super) struct Meter {
    left: f64,
    span: Span,
}

type Paid = Result<(), DiceError>;

impl Meter {
    pub(super) fn new(budget: Budget, span: Span) -> Self {
        Self { left: budget.multiple() * DEFAULT_UNITS, span }
    }

    pub(super) fn spend(&mut self, units: f64) -> Paid {
        self.left -= units;
        if self.left >= 0.0 {
            return Ok(());
        }
        Err(DiceErrorKind::Budget.at(&self.span, "the exact odds are past the budget of work"))
    }

    /// Pays for so many products, each added to something.
    pub(super) fn multiply(&mut self, times: f64, left: f64, right: f64) -> Paid {
        self.spend(times * (50.0 + product(left, right)))
    }

    /// Pays for keeping so many numbers.
    pub(super) fn store(&mut self, numbers: f64, words: f64) -> Paid {
        self.spend(numbers * (48.0 + 9.0 * words) * UNITS_PER_BYTE)
    }

    /// Pays for setting up so many small distributions, each with a weight of this size.
    pub(super) fn cases(&mut self, cases: f64, words: f64) -> Paid {
        self.spend(cases * (1500.0 + product(words, words)))?;
        self.store(cases, words)
    }

    /// Pays for reducing the outcomes to lowest terms, and for the caller's writing them out.
    pub(super) fn report(&mut self, outcomes: usize, words: f64, primes: usize) -> Paid {
        let reducing = primes as f64 * (40.0 + 8.0 * words);
        self.spend(
            outcomes as f64 * (1200.0 + reducing + 150.0 * words + 4.0 * product(words, words)),
        )
    }
}

/// Long multiplication gives way to Karatsuba's and Toom's methods, and then to transforms.
fn product(left: f64, right: f64) -> f64 {
    let (short, long) = (left.min(right), left.max(right));
    long * (2.0 + short.min(8.0 * short.sqrt()).min(800.0))
}
