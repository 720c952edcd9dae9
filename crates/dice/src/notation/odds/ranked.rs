//! The ways to total a range of ranks, among things that need not be alike.
//!
//! The values are visited in order, and at each some of the things come to rest. So all that has
//! to be remembered is how many of each kind have, and the total of those that were kept.

use std::collections::BTreeMap;
use std::ops::Range;

use dashu_int::UBig;

use super::budget::Meter;
use super::distribution::{Tally, Ways, words};
use crate::notation::error::DiceError;

/// So many things with one distribution.
pub(super) struct Kind {
    pub(super) count: usize,
    pub(super) ways: Ways,
}

/// The ways to total the scores of the `kept` ranks, where 0 is the highest value.
pub(super) fn total(
    kinds: &[Kind],
    kept: Range<usize>,
    score: impl Fn(i64) -> i64,
    meter: &mut Meter,
) -> Result<Ways, DiceError> {
    let mut walk = Walk::new(kinds, meter)?;
    if kept.is_empty() {
        meter.multiply(2.0 * kinds.len() as f64, walk.size, walk.size)?;
        return Ok(vec![(0, walk.ways_for_the_rest(&vec![0; kinds.len()]))]);
    }
    let mut values: Vec<_> = (kinds.iter().enumerate())
        .flat_map(|(kind, Kind { ways, .. })| ways.iter().map(move |(at, ways)| (*at, kind, ways)))
        .collect();
    values.sort_by_key(|&(value, ..)| value);
    // Nothing past the last kept rank is followed, so start from the end that is nearer to it.
    let all: usize = kinds.iter().map(|kind| kind.count).sum();
    let kept = if kept.end <= all - kept.start {
        values.reverse();
        kept
    } else {
        all - kept.end..all - kept.start
    };
    let mut visits_left: Vec<_> = kinds.iter().map(|kind| kind.ways.len()).collect();
    for (value, kind, ways) in values {
        // Visits only grow dearer, so a hopeless case shows itself early.
        walk.pay(kind, &kept, visits_left[kind], &mut meter.clone())?;
        walk.pay(kind, &kept, 1, meter)?;
        walk.visit(kind, score(value), ways, &kept, meter)?;
        visits_left[kind] -= 1;
    }
    Ok(walk.done.into_ways())
}

struct Walk<'a> {
    kinds: &'a [Kind],
    /// For each kind, the ways to show a value that has not been visited.
    unvisited: Vec<UBig>,
    /// The totals so far, by how many of each kind are at rest.
    open: BTreeMap<Vec<usize>, Tally>,
    done: Tally,
    /// The words in the largest number of ways.
    size: f64,
}

impl<'a> Walk<'a> {
    fn new(kinds: &'a [Kind], meter: &mut Meter) -> Result<Self, DiceError> {
        let unvisited: Vec<UBig> =
            kinds.iter().map(|kind| kind.ways.iter().map(|(_, ways)| ways).sum()).collect();
        let size = kinds.iter().zip(&unvisited).map(|(kind, all)| kind.count as f64 * words(all));
        let mut nothing = Tally::default();
        nothing.add(0, UBig::ONE, meter)?;
        let open = BTreeMap::from([(vec![0; kinds.len()], nothing)]);
        Ok(Self { kinds, size: size.sum(), unvisited, open, done: Tally::default() })
    }

    /// Pays for so many visits to a value of this kind, as things stand.
    fn pay(
        &self,
        kind: usize,
        kept: &Range<usize>,
        visits: usize,
        meter: &mut Meter,
    ) -> Result<(), DiceError> {
        let (mut weights, mut sums) = (0.0, 0.0);
        for (resting, totals) in &self.open {
            let free = self.kinds[kind].count - resting[kind];
            let moves = free.min(kept.end - resting.iter().sum::<usize>());
            weights += (3 * free + 4 * self.kinds.len()) as f64;
            sums += moves as f64 * totals.len() as f64;
        }
        meter.spend(visits as f64 * (weights + sums) * Tally::LOOK_UP)?;
        meter.multiply(visits as f64 * (weights + sums), self.size / 2.0, self.size / 2.0)
    }

    /// Lets any number of one kind come to rest on a value, which each shows in `ways` ways.
    fn visit(
        &mut self,
        kind: usize,
        score: i64,
        ways: &UBig,
        kept: &Range<usize>,
        meter: &mut Meter,
    ) -> Result<(), DiceError> {
        self.unvisited[kind] -= ways;
        // Totals move only to greater keys, so from the greatest down none is moved twice.
        for from in self.open.keys().rev().cloned().collect::<Vec<_>>() {
            let Some(totals) = self.open.remove(&from) else { continue };
            let (rank, free) = (from.iter().sum::<usize>(), self.kinds[kind].count - from[kind]);
            let gain = |end: usize| score * end.saturating_sub(rank.max(kept.start)) as i64;
            let (mut to, mut weight, mut finishing) = (from.clone(), UBig::ONE, UBig::ZERO);
            for more in 1..=free {
                weight = weight * ways * (free - more + 1) / more;
                to[kind] += 1;
                if rank + more >= kept.end {
                    finishing += &weight * self.ways_for_the_rest(&to);
                    continue;
                }
                if !self.open.contains_key(&to) {
                    meter.store(8.0, to.len() as f64)?;
                }
                let next = self.open.entry(to.clone()).or_default();
                next.add_paid(&totals, gain(rank + more), &weight, meter)?;
            }
            if !finishing.is_zero() {
                self.done.add_paid(&totals, gain(kept.end), &finishing, meter)?;
            }
            self.open.insert(from, totals);
        }
        Ok(())
    }

    /// The ways for all that are not `resting` to show values that have not been visited.
    fn ways_for_the_rest(&self, resting: &[usize]) -> UBig {
        let each = self.kinds.iter().zip(resting).zip(&self.unvisited);
        each.map(|((kind, resting), ways)| ways.pow(kind.count - resting)).product()
    }
}
