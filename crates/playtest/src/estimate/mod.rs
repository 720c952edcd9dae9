//! Figures that know how far they can be trusted.

mod proportion;

use schemars::JsonSchema;
use serde::Serialize;

pub use self::proportion::Proportion;

/// Standard errors to each side of a 95% interval.
const Z: f64 = 1.959_963_984_540_054;
/// Exact answers that are closer than this differ only by rounding.
pub(crate) const ROUNDING: f64 = 1e-9;

/// A figure with its 95% interval, which has no width if it is exact.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Estimate {
    pub value: f64,
    /// The distance to the further end of the interval.
    pub margin: f64,
    pub low: f64,
    pub high: f64,
    pub exact: bool,
}

impl Estimate {
    pub(crate) fn exact(value: f64) -> Self {
        Self { value, margin: 0.0, low: value, high: value, exact: true }
    }

    fn within(value: f64, below: f64, above: f64, exact: bool) -> Self {
        Self { value, margin: below.max(above), low: value - below, high: value + above, exact }
    }

    pub(crate) fn proportion(hits: u64, of: u64) -> Self {
        let Proportion { value, low, high } = Proportion::of(hits, of);
        Self::within(value, value - low, high - value, false)
    }

    /// The widest margin that a chance from so many fights can have.
    pub(crate) fn widest_margin(fights: u64) -> f64 {
        Self::proportion(fights / 2, fights).margin
    }

    /// Half of the interval, which is less than the margin where that is lopsided.
    pub fn half_width(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// The mean of independent figures.
    pub(crate) fn mean(all: &[Self]) -> Self {
        let count = all.len() as f64;
        let value = all.iter().map(|it| it.value).sum::<f64>() / count;
        let half = all.iter().map(|it| it.half_width().powi(2)).sum::<f64>().sqrt();
        Self::within(value, half / count, half / count, all.iter().all(|it| it.exact))
    }

    /// The mean of chances that are exact, or each from so many fights. The simulated ones are
    /// taken as one sample, since intervals from a handful of fights do not add up.
    pub(crate) fn pooled(all: &[Self], fights: u64) -> Self {
        let (mean, simulated) = (Self::mean(all), || all.iter().filter(|it| !it.exact));
        if mean.exact {
            return mean;
        }
        let hits = simulated().map(|it| (it.value * fights as f64).round() as u64).sum();
        let count = simulated().count();
        let Self { value, low, high, .. } = Self::proportion(hits, count as u64 * fights);
        let weight = count as f64 / all.len() as f64;
        Self::within(mean.value, (value - low) * weight, (high - value) * weight, false)
    }

    /// The change from an independent figure. For shares this is Newcombe's interval.
    pub(crate) fn minus(self, base: Self) -> Delta {
        let below = (self.value - self.low).hypot(base.high - base.value);
        let above = (self.high - self.value).hypot(base.value - base.low);
        Delta::of(Self::within(self.value - base.value, below, above, self.exact && base.exact))
    }
}

/// The difference between two figures.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Delta {
    #[serde(flatten)]
    pub(crate) by: Estimate,
    /// Its interval leaves out zero.
    pub(crate) significant: bool,
}

impl Delta {
    fn of(by: Estimate) -> Self {
        Self { by, significant: by.low > ROUNDING || by.high < -ROUNDING }
    }

    /// The mean of independent changes.
    pub(crate) fn mean(all: &[Self]) -> Self {
        Self::of(Estimate::mean(&Vec::from_iter(all.iter().map(|it| it.by))))
    }
}

/// Whole numbers, summed so that the order in which they come makes no difference.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sums {
    count: u64,
    sum: u128,
    squares: u128,
}

impl Sums {
    pub(crate) fn add(&mut self, value: u64) {
        self.merge(Self { count: 1, sum: value.into(), squares: u128::from(value).pow(2) });
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    pub(crate) fn mean(self) -> Estimate {
        let count = self.count.max(1) as f64;
        let mean = self.sum as f64 / count;
        let variance = (self.squares as f64 - self.sum as f64 * mean) / (count - 1.0).max(1.0);
        let margin = Z * (variance.max(0.0) / count).sqrt();
        Estimate::within(mean, margin, margin, false)
    }
}
