//! Fractions, and denominators whose prime factors are known.

use std::collections::BTreeMap;
use std::fmt;

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use serde::{Serialize, Serializer};

/// A fraction in lowest terms. It is shown and serialised as text, such as `1/6`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fraction {
    numerator: IBig,
    denominator: UBig,
}

impl Fraction {
    /// Reduces `numerator / all`, where `all` is the value of `factors`.
    pub(super) fn new(numerator: IBig, all: &UBig, factors: &Factors) -> Self {
        let (sign, mut rest) = numerator.into_parts();
        let mut common = UBig::ONE;
        for (&prime, &power) in &factors.0 {
            let prime = UBig::from(prime);
            let held = rest.remove(&prime).unwrap_or(power);
            if held > power {
                rest *= prime.pow(held - power);
            }
            common *= prime.pow(held.min(power));
        }
        Self { numerator: IBig::from_parts(sign, rest), denominator: all / common }
    }

    pub fn to_f64(&self) -> f64 {
        ratio(&self.numerator, &self.denominator)
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.numerator, self.denominator)
    }
}

impl Serialize for Fraction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Divides by the leading bits alone, since either number may be too large for a float.
pub(super) fn ratio(numerator: &IBig, denominator: &UBig) -> f64 {
    let leading = |number: &UBig| {
        let shift = number.bit_len().saturating_sub(64);
        ((number >> shift).to_f64().value(), shift as i32)
    };
    let (above, up) = match numerator.as_ubig() {
        Some(positive) => leading(positive),
        None => leading(&numerator.unsigned_abs()),
    };
    let (below, down) = leading(denominator);
    numerator.sign() * libm::ldexp(above / below, up - down)
}

/// A whole number, as the power of each prime in it.
#[derive(Clone, Debug, Default)]
pub(super) struct Factors(BTreeMap<u64, usize>);

impl Factors {
    /// Factorises by trial division.
    pub(super) fn of(mut number: u64) -> Self {
        let mut factors = BTreeMap::new();
        let mut divisor = 2;
        while number > 1 {
            if divisor * divisor > number {
                divisor = number;
            }
            while number.is_multiple_of(divisor) {
                *factors.entry(divisor).or_default() += 1;
                number /= divisor;
            }
            divisor += 1;
        }
        Self(factors)
    }

    pub(super) fn pow(&self, exponent: usize) -> Self {
        Self(self.0.iter().map(|(&prime, power)| (prime, power * exponent)).collect())
    }

    pub(super) fn times(&self, other: &Self) -> Self {
        self.clone().merge(other, |ours, theirs| ours + theirs)
    }

    /// The least common multiple.
    pub(super) fn common(self, other: &Self) -> Self {
        self.merge(other, usize::max)
    }

    fn merge(mut self, other: &Self, combine: fn(usize, usize) -> usize) -> Self {
        for (&prime, &theirs) in &other.0 {
            let ours = self.0.entry(prime).or_default();
            *ours = combine(*ours, theirs);
        }
        self
    }

    pub(super) fn primes(&self) -> usize {
        self.0.len()
    }

    /// About how many 64-bit words the number takes.
    pub(super) fn words(&self) -> f64 {
        self.0.iter().map(|(&prime, &power)| words(prime, power)).sum()
    }

    pub(super) fn value(&self) -> UBig {
        self.0.iter().map(|(&prime, &power)| UBig::from(prime).pow(power)).product()
    }
}

/// About how many 64-bit words a power takes.
pub(super) fn words(base: u64, exponent: usize) -> f64 {
    libm::log2(base.max(1) as f64) * exponent as f64 / 64.0
}
