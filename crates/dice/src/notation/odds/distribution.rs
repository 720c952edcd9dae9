//! Distributions of whole numbers, and arithmetic on them.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::budget::Meter;
use super::fraction::Factors;
use crate::notation::error::DiceError;
use crate::notation::syntax::{Operator, Step};

/// The number of ways to get each value that can come up, in ascending order of value.
pub(super) type Ways = Vec<(i64, UBig)>;

/// The ways add up to the denominator, less any that explode too often to have been followed.
pub(super) struct Distribution {
    pub(super) ways: Ways,
    pub(super) denominator: Factors,
}

impl Distribution {
    pub(super) fn certain(value: i64) -> Self {
        Self { ways: vec![(value, UBig::ONE)], denominator: Factors::default() }
    }

    /// The least value and the greatest.
    pub(super) fn bounds(&self) -> (i64, i64) {
        (self.ways[0].0, self.ways[self.ways.len() - 1].0)
    }

    /// Chooses among `parts`, each with its ways out of `chance`.
    pub(super) fn mix(
        mut parts: Vec<(UBig, Self)>,
        chance: &Factors,
        meter: &mut Meter,
    ) -> Result<Self, DiceError> {
        if chance.primes() == 0 {
            return Ok(parts.swap_remove(0).1);
        }
        let common =
            parts.iter().fold(Factors::default(), |all, (_, part)| all.common(&part.denominator));
        let denominator = common.times(chance);
        meter.multiply(common.primes() as f64, common.words(), 1.0)?;
        meter.multiply(2.0, common.words(), common.words())?;
        let all = common.value();
        let mut tally = Tally::default();
        for (ways, part) in parts {
            meter.multiply(
                4.0,
                words(&all) + words(&ways),
                part.denominator.words() + words(&ways),
            )?;
            tally.add_scaled(&part.ways, 0, &(&all / part.denominator.value() * ways), meter)?;
        }
        Ok(Self { ways: tally.into_ways(), denominator })
    }

    pub(super) fn step(
        &self,
        step: &Step,
        right: &Self,
        meter: &mut Meter,
    ) -> Result<Self, DiceError> {
        let sign = match step.operator {
            Operator::Add if self.is_dense() && right.is_dense() => 1,
            Operator::Subtract if self.is_dense() && right.is_dense() => -1,
            Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide => {
                return self.pair(right, |left, right| step.apply(left, right), meter);
            }
        };
        let ((least, most), (low, high)) = (self.bounds(), right.bounds());
        let (first, last) = if sign > 0 { (low, high) } else { (high, low) };
        step.apply(most, last)?;
        let least_total = step.apply(least, first)?;

        // Kronecker's substitution: with each polynomial packed into one number, a single
        // multiplication does the whole convolution.
        let denominator = self.denominator.times(&right.denominator);
        let bits = (denominator.words() * 64.0) as usize + 2;
        let packed = |values: i64| (values + 1) as f64 * bits as f64 / 64.0;
        meter.multiply(1.0, packed(most - least), packed(high - low))?;
        meter.store(3.0 * (most - least + high - low) as f64, denominator.words())?;
        let product = self.pack(least, 1, bits) * right.pack(first, sign, bits);
        let ways = (least_total..).zip(product.to_chunks(bits));
        Ok(Self { ways: ways.filter(|(_, ways)| !ways.is_zero()).collect(), denominator })
    }

    /// Combines every value with every one of `right`'s.
    pub(super) fn pair(
        &self,
        right: &Self,
        combine: impl Fn(i64, i64) -> Result<i64, DiceError>,
        meter: &mut Meter,
    ) -> Result<Self, DiceError> {
        let pairs = self.ways.len() as f64 * right.ways.len() as f64;
        meter.spend(pairs * Tally::LOOK_UP)?;
        meter.multiply(pairs, self.denominator.words(), right.denominator.words())?;
        let mut tally = Tally::default();
        for (left, left_ways) in &self.ways {
            for (right, right_ways) in &right.ways {
                tally.add(combine(*left, *right)?, left_ways * right_ways, meter)?;
            }
        }
        Ok(Self {
            ways: tally.into_ways(),
            denominator: self.denominator.times(&right.denominator),
        })
    }

    /// Whether there are enough values, close enough together, to be worth packing.
    fn is_dense(&self) -> bool {
        let (least, most) = self.bounds();
        self.ways.len() > 8 && most - least < 4 * self.ways.len() as i64
    }

    /// Lays the ways side by side, `bits` to each, going from the value `first` in one direction.
    fn pack(&self, first: i64, direction: i64, bits: usize) -> UBig {
        let (least, most) = self.bounds();
        let zero = UBig::ZERO;
        let mut chunks = vec![&zero; (most - least + 1) as usize];
        for (value, ways) in &self.ways {
            chunks[((value - first) * direction) as usize] = ways;
        }
        UBig::from_chunks(chunks.into_iter(), bits)
    }
}

/// Ways being added up, value by value.
#[derive(Default)]
pub(super) struct Tally(BTreeMap<i64, UBig>);

impl Tally {
    pub(super) const LOOK_UP: f64 = 100.0;
    /// Past this many entries, a look-up misses the processor's cache and costs more.
    const CACHED: usize = 1 << 16;

    /// Adds `ways`, with each value moved by `shift` and each count multiplied by `scale`.
    pub(super) fn add_scaled(
        &mut self,
        ways: &Ways,
        shift: i64,
        scale: &UBig,
        meter: &mut Meter,
    ) -> Result<(), DiceError> {
        let largest = ways.iter().map(|(_, ways)| words(ways)).fold(0.0, f64::max);
        meter.spend(ways.len() as f64 * Self::LOOK_UP)?;
        meter.multiply(ways.len() as f64, largest, words(scale))?;
        ways.iter().try_for_each(|(value, ways)| self.add(value + shift, ways * scale, meter))
    }

    /// As `add_scaled`, where the caller has paid for the arithmetic.
    pub(super) fn add_paid(
        &mut self,
        other: &Self,
        shift: i64,
        scale: &UBig,
        meter: &mut Meter,
    ) -> Result<(), DiceError> {
        other.0.iter().try_for_each(|(value, ways)| self.add(value + shift, ways * scale, meter))
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn add(
        &mut self,
        value: i64,
        ways: UBig,
        meter: &mut Meter,
    ) -> Result<(), DiceError> {
        if self.0.len() > Self::CACHED {
            meter.spend(3.0 * Self::LOOK_UP)?;
        }
        match self.0.entry(value) {
            Entry::Occupied(entry) => *entry.into_mut() += ways,
            // An entry is held twice over: in the tree, and then in the list.
            Entry::Vacant(entry) => meter.store(2.0, words(entry.insert(ways)))?,
        }
        Ok(())
    }

    pub(super) fn into_ways(self) -> Ways {
        self.0.into_iter().collect()
    }
}

pub(super) fn words(number: &UBig) -> f64 {
    number.bit_len() as f64 / 64.0
}
