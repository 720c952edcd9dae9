//! Estimates in words.

use fracas_engine::words::Percent;
use fracas_files::Setting;

use crate::estimate::{Delta, Estimate, ROUNDING};

impl Estimate {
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

impl Delta {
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
        match self {
            Self::Count => format!("{value:.2}"),
            Self::Chance => Percent::new(value, 1).uncertain_in(1e-12..1.0 - 1e-12).to_string(),
        }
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

/// "Morale set to off".
pub(super) fn set_to(label: &str, value: &Setting) -> String {
    format!("{label} set to {}", value.words())
}

/// "10,000".
pub(super) fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
