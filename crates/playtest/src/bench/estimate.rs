//! Figures that know how far they can be trusted.

use serde::Serialize;

use crate::Share;

/// Standard errors to each side of a 95% interval.
const Z: f64 = 1.959_963_984_540_054;
/// Exact answers that are closer than this differ only by rounding.
const ROUNDING: f64 = 1e-9;

/// A figure with its 95% interval, which has no width if it is exact.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Estimate {
    pub(super) value: f64,
    /// The distance to the further end of the interval.
    pub(super) margin: f64,
    pub(super) low: f64,
    pub(super) high: f64,
    pub(super) exact: bool,
}

impl Estimate {
    pub(super) fn exact(value: f64) -> Self {
        Self { value, margin: 0.0, low: value, high: value, exact: true }
    }

    fn within(value: f64, below: f64, above: f64, exact: bool) -> Self {
        Self { value, margin: below.max(above), low: value - below, high: value + above, exact }
    }

    pub(super) fn share(hits: u64, of: u64) -> Self {
        let Share { value, low, high, .. } = Share::of(hits, of);
        Self::within(value, value - low, high - value, false)
    }

    /// The mean of independent figures.
    pub(super) fn mean(all: &[Self]) -> Self {
        let count = all.len() as f64;
        let value = all.iter().map(|it| it.value).sum::<f64>() / count;
        let half = all.iter().map(|it| ((it.high - it.low) / 2.0).powi(2)).sum::<f64>().sqrt();
        Self::within(value, half / count, half / count, all.iter().all(|it| it.exact))
    }

    /// The mean of chances that are exact, or each from so many fights. The simulated ones are
    /// taken as one sample, since intervals from a handful of fights do not add up.
    pub(super) fn pooled(all: &[Self], fights: u64) -> Self {
        let (mean, simulated) = (Self::mean(all), || all.iter().filter(|it| !it.exact));
        if mean.exact {
            return mean;
        }
        let hits = simulated().map(|it| (it.value * fights as f64).round() as u64).sum();
        let count = simulated().count();
        let Self { value, low, high, .. } = Self::share(hits, count as u64 * fights);
        let weight = count as f64 / all.len() as f64;
        Self::within(mean.value, (value - low) * weight, (high - value) * weight, false)
    }

    /// The change from an independent figure. For shares this is Newcombe's interval.
    pub(super) fn minus(self, base: Self) -> Change {
        let below = (self.value - self.low).hypot(base.high - base.value);
        let above = (self.high - self.value).hypot(base.value - base.low);
        let by = Self::within(self.value - base.value, below, above, self.exact && base.exact);
        Change { by, significant: by.low > ROUNDING || by.high < -ROUNDING }
    }

    pub(super) fn words(self, unit: Unit) -> String {
        format!("{}{}", unit.amount(self.value), self.give_or_take(unit))
    }

    fn give_or_take(self, unit: Unit) -> String {
        // Rounded up, so that a simulated figure never shows a margin of nothing.
        let step = 10f64.powi(unit.places() as i32);
        let margin = (self.margin * unit.scale() * step).ceil().max(1.0) / step;
        if self.exact { String::new() } else { format!(" ±{margin:.*}", unit.places()) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Change {
    #[serde(flatten)]
    pub(super) by: Estimate,
    /// Its interval leaves out zero.
    pub(super) significant: bool,
}

impl Change {
    pub(super) fn words(self, unit: Unit) -> String {
        let value = if self.by.value.abs() < ROUNDING { 0.0 } else { self.by.value };
        // An interval may be a little lopsided, and it is the side toward zero that tells of noise.
        let margin = if value > 0.0 { value - self.by.low } else { self.by.high - value };
        let give_or_take = Estimate { margin, ..self.by }.give_or_take(unit);
        let size = format!("{:.*}", unit.places(), value.abs() * unit.scale());
        let is_less = value < 0.0 && size.contains(|digit| ('1'..='9').contains(&digit));
        format!("{}{size}{give_or_take}", if is_less { '-' } else { '+' })
    }

    pub(super) fn verdict(self, up: &'static str, down: &'static str) -> &'static str {
        match (self.significant, self.by.exact) {
            (true, _) if self.by.value > 0.0 => up,
            (true, _) => down,
            (false, true) => "the same",
            (false, false) => "noise",
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Unit {
    /// A share, whose margins and changes are in percentage points.
    Chance,
    Count,
}

impl Unit {
    fn scale(self) -> f64 {
        match self {
            Self::Chance => 100.0,
            Self::Count => 1.0,
        }
    }

    fn places(self) -> usize {
        match self {
            Self::Chance => 1,
            Self::Count => 2,
        }
    }

    pub(super) fn amount(self, value: f64) -> String {
        match (self, value) {
            (Self::Count, _) => format!("{value:.2}"),
            (Self::Chance, 1e-12..0.0005) => "<0.1%".to_owned(),
            (Self::Chance, 0.9995..0.999_999_999_999) => ">99.9%".to_owned(),
            (Self::Chance, _) => format!("{:.1}%", value * 100.0),
        }
    }
}

/// Whole numbers, summed so that the order in which they come makes no difference.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Sums {
    count: u64,
    sum: u128,
    squares: u128,
}

impl Sums {
    pub(super) fn add(&mut self, value: u64) {
        self.merge(Self { count: 1, sum: value.into(), squares: u128::from(value).pow(2) });
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    pub(super) fn mean(self) -> Estimate {
        let count = self.count.max(1) as f64;
        let mean = self.sum as f64 / count;
        let variance = (self.squares as f64 - self.sum as f64 * mean) / (count - 1.0).max(1.0);
        let margin = Z * (variance.max(0.0) / count).sqrt();
        Estimate::within(mean, margin, margin, false)
    }
}

/// Says how some figures were reached.
pub(super) fn method(all: impl IntoIterator<Item = Estimate>, fights: u64, seed: u64) -> String {
    let exact: Vec<bool> = all.into_iter().map(|it| it.exact).collect();
    let simulated = format!("{} fights each, seed {seed}. ± is a 95% margin.", grouped(fights));
    match (exact.contains(&true), exact.contains(&false)) {
        (true, false) => "Solved exactly, so there is no margin of error.".to_owned(),
        (true, true) => format!("Figures without ± are exact. The rest are simulated: {simulated}"),
        (false, _) => format!("Simulated: {simulated}"),
    }
}

/// "10,000".
pub(super) fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
