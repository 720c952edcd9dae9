//! A proportion, and how far it can be trusted.

use super::Z;

/// A share of fights, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Proportion {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Proportion {
    /// Wilson's interval, which stays honest near 0 and 1.
    pub fn of(hits: u64, of: u64) -> Self {
        if of == 0 {
            return Self { value: 0.0, low: 0.0, high: 1.0 };
        }
        let (n, zz) = (of as f64, Z * Z);
        let value = hits as f64 / n;
        let centre = (hits as f64 + zz / 2.0) / (n + zz);
        let reach = Z * (n * value * (1.0 - value) + zz / 4.0).sqrt() / (n + zz);
        let low = if hits == 0 { 0.0 } else { centre - reach };
        let high = if hits == of { 1.0 } else { centre + reach };
        Self { value, low, high }
    }
}

#[cfg(test)]
mod tests {
    use super::{Proportion, Z};

    /// The bounds are the two chances from which the count is just `Z` standard errors away.
    #[test]
    fn the_bounds_solve_the_score_equation() {
        for (hits, of) in [(1, 29), (81, 263), (999_999, 1_000_000)] {
            let Proportion { value, low, high } = Proportion::of(hits, of);
            let score = |p: f64| (value - p) / (p * (1.0 - p) / of as f64).sqrt();
            assert!((score(low) - Z).abs() < 1e-6 && (score(high) + Z).abs() < 1e-6);
        }
    }

    #[test]
    fn no_hits_leave_room_for_some() {
        let none = Proportion::of(0, 20);
        assert_eq!((none.low, Proportion::of(20, 20).high), (0.0, 1.0));
        assert!((none.high - 3.8415 / 23.8415).abs() < 1e-5);
    }
}
