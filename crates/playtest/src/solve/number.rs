//! The two kinds of arithmetic that a fight is solved in: floats, and exact fractions.

use std::ops::{AddAssign, DivAssign, MulAssign};

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem, Gcd, UnsignedAbs};
use dashu_ratio::RBig;
use fracas_engine::Draw;

use crate::budget::{BudgetMeter, SolveError};

/// A chance, or an expected count. Zero is the default.
pub(super) trait Number:
    Clone
    + Default
    + From<u32>
    + for<'a> AddAssign<&'a Self>
    + for<'a> MulAssign<&'a Self>
    + for<'a> DivAssign<&'a Self>
{
    type Ledger: Ledger<Self>;

    /// The chance of each count that a draw might give, from none upwards.
    fn weights(draw: Draw, meter: &mut BudgetMeter) -> Result<Vec<Self>, SolveError>;

    /// The work of one sum or product with a number of this size.
    fn work(&self) -> usize;

    fn times(&self, other: &Self) -> Self {
        let mut product = self.clone();
        product *= other;
        product
    }
}

/// Accounts between which chance is poured.
pub(super) trait Ledger<N> {
    /// The first account holds 1, and the rest nothing.
    fn new(accounts: usize) -> Self;

    /// Adds a multiple of one account to another, and leaves the first as it was.
    fn pour(
        &mut self,
        from: usize,
        to: usize,
        times: &N,
        meter: &mut BudgetMeter,
    ) -> Result<(), SolveError>;

    fn scale(
        &mut self,
        account: usize,
        times: &N,
        meter: &mut BudgetMeter,
    ) -> Result<(), SolveError>;

    /// Frees an account that is not needed again.
    fn close(&mut self, _account: usize) {}

    fn read(&mut self, account: usize, meter: &mut BudgetMeter) -> Result<N, SolveError>;
}

impl Number for f64 {
    type Ledger = Vec<f64>;

    fn weights(draw: Draw, meter: &mut BudgetMeter) -> Result<Vec<f64>, SolveError> {
        meter.spend(10 * *draw.outcomes().end() as usize)?;
        Ok(draw.weights())
    }

    #[inline]
    fn work(&self) -> usize {
        4
    }
}

impl Ledger<f64> for Vec<f64> {
    fn new(accounts: usize) -> Self {
        let mut ledger = vec![0.0; accounts];
        ledger[0] = 1.0;
        ledger
    }

    #[inline]
    fn pour(
        &mut self,
        from: usize,
        to: usize,
        times: &f64,
        _: &mut BudgetMeter,
    ) -> Result<(), SolveError> {
        self[to] += self[from] * times;
        Ok(())
    }

    #[inline]
    fn scale(
        &mut self,
        account: usize,
        times: &f64,
        _: &mut BudgetMeter,
    ) -> Result<(), SolveError> {
        self[account] *= times;
        Ok(())
    }

    fn read(&mut self, account: usize, _: &mut BudgetMeter) -> Result<f64, SolveError> {
        Ok(self[account])
    }
}

impl Number for RBig {
    type Ledger = Whole;

    fn weights(draw: Draw, meter: &mut BudgetMeter) -> Result<Vec<RBig>, SolveError> {
        let (ways, all) = match draw {
            Draw::Pool(pool) => {
                let outcomes = pool.most() as usize + 1;
                meter.spend(outcomes.saturating_mul(reducing(outcomes / 8)))?;
                pool.exact_weights()
            }
            Draw::Pick(among) => (vec![UBig::ONE; among as usize], among.into()),
        };
        Ok(ways.into_iter().map(|ways| RBig::from_parts(ways.into(), all.clone())).collect())
    }

    fn work(&self) -> usize {
        reducing(words(self.denominator()))
    }
}

fn words(number: &UBig) -> usize {
    number.bit_len() / 64 + 1
}

/// The work of putting a fraction of so many words in lowest terms.
fn reducing(words: usize) -> usize {
    (words + 1).saturating_mul(400 + 6 * words)
}

/// Exact accounts, as whole numbers over one denominator.
///
/// These numbers grow to thousands of digits, and reducing each sum would be nearly all of the
/// work. Instead the denominator gains a factor whenever a division would leave a remainder.
pub(super) struct Whole {
    /// Each numerator, and how many of the factors it has been multiplied by so far.
    accounts: Vec<(UBig, usize)>,
    factors: Vec<UBig>,
    denominator: UBig,
    open: usize,
}

impl Whole {
    fn numerator(
        &mut self,
        account: usize,
        meter: &mut BudgetMeter,
    ) -> Result<&mut UBig, SolveError> {
        let (numerator, applied) = &mut self.accounts[account];
        if numerator.is_zero() {
            self.open += 1;
            meter.hold(self.open * 16 * words(&self.denominator))?;
        } else {
            for factor in &self.factors[*applied..] {
                meter.spend(50 + 2 * words(numerator) * words(factor))?;
                *numerator *= factor;
            }
        }
        *applied = self.factors.len();
        Ok(numerator)
    }

    fn product(
        &mut self,
        account: usize,
        times: &RBig,
        meter: &mut BudgetMeter,
    ) -> Result<UBig, SolveError> {
        let (top, bottom) = (times.numerator().unsigned_abs(), times.denominator());
        meter.spend(200 + 8 * words(&self.denominator) * words(bottom).max(words(&top)))?;
        let numerator = self.numerator(account, meter)?;
        let (mut quotient, remainder) = (&*numerator).div_rem(bottom);
        if !remainder.is_zero() {
            meter.spend(reducing(words(bottom)))?;
            let common = (&remainder).gcd(bottom);
            let factor = bottom / &common;
            quotient = quotient * &factor + remainder / common;
            self.denominator *= &factor;
            self.factors.push(factor);
        }
        Ok(quotient * top)
    }
}

impl Ledger<RBig> for Whole {
    fn new(accounts: usize) -> Self {
        let mut accounts = vec![(UBig::ZERO, 0); accounts];
        accounts[0].0 = UBig::ONE;
        Self { accounts, factors: Vec::new(), denominator: UBig::ONE, open: 1 }
    }

    fn pour(
        &mut self,
        from: usize,
        to: usize,
        times: &RBig,
        meter: &mut BudgetMeter,
    ) -> Result<(), SolveError> {
        if !self.accounts[from].0.is_zero() {
            let amount = self.product(from, times, meter)?;
            *self.numerator(to, meter)? += amount;
        }
        Ok(())
    }

    fn scale(
        &mut self,
        account: usize,
        times: &RBig,
        meter: &mut BudgetMeter,
    ) -> Result<(), SolveError> {
        if !self.accounts[account].0.is_zero() {
            self.accounts[account] = (self.product(account, times, meter)?, self.factors.len());
        }
        Ok(())
    }

    fn close(&mut self, account: usize) {
        self.open -= usize::from(!std::mem::take(&mut self.accounts[account].0).is_zero());
    }

    fn read(&mut self, account: usize, meter: &mut BudgetMeter) -> Result<RBig, SolveError> {
        meter.spend(reducing(words(&self.denominator)))?;
        let numerator = self.numerator(account, meter)?.clone();
        Ok(RBig::from_parts(numerator.into(), self.denominator.clone()))
    }
}
