//! The distribution of like dice under their modifiers.

use std::ops::{Range, RangeInclusive};

use dashu_int::UBig;
use dashu_int::ops::Gcd;
use libm::log;

use super::budget::Meter;
use super::distribution::{Distribution, Tally, Ways};
use super::fraction::Factors;
use super::ranked::{self, Kind};
use super::sums::{self, Run, total_ways};
use crate::notation::error::DiceError;
use crate::notation::keep::{self, End};
use crate::notation::syntax::{Dice, Reroll, score};

/// Explosions are followed until the chance of any more is below this.
const NEGLIGIBLE: f64 = 1e-12;

/// One die, after its rerolls.
pub(super) struct Die<'a> {
    dice: &'a Dice,
    /// The scores of the faces that do not explode, from the lowest face to the highest.
    runs: Vec<Run>,
    /// The face that explodes, if there is one that can come up.
    top: Option<Run>,
    all: u64,
    factors: Factors,
}

impl<'a> Die<'a> {
    pub(super) fn new(
        dice: &'a Dice,
        faces: RangeInclusive<i64>,
        meter: &mut Meter,
    ) -> Result<Self, DiceError> {
        let (bottom, top) = (*faces.start(), *faces.end());
        // Between one cut and the next, the modifiers treat all faces alike.
        let tests = dice.reroll.iter().map(|reroll| &reroll.faces).chain(&dice.test);
        let mut cuts: Vec<_> = tests
            .flat_map(|test| [*test.start(), test.end().saturating_add(1)])
            .chain([bottom, top + 1])
            .chain(dice.explode.then_some(top))
            .map(|cut| cut.clamp(bottom, top + 1))
            .collect();
        cuts.sort_unstable();
        cuts.dedup();

        let mut runs = Vec::new();
        for &[least, next] in cuts.array_windows() {
            let ways = ways_to_stand(least, &faces, dice.reroll.as_ref());
            let ways = ways * if dice.test.is_some() { (next - least) as u64 } else { 1 };
            let [least, most] = [least, next - 1].map(|face| score(dice.test.as_ref(), face));
            runs.push(Run { least, most, ways });
        }
        let common = runs.iter().map(|run| run.ways).filter(|&ways| ways > 0).reduce(Gcd::gcd);
        runs.iter_mut().for_each(|run| run.ways /= common.unwrap_or(1));

        let all = total_ways(&runs);
        let top = runs.pop_if(|_| dice.explode).filter(|top| top.ways > 0);
        runs.retain(|run| run.ways > 0);
        meter.spend(10.0 * (all as f64).sqrt())?;
        Ok(Self { dice, runs, top, all, factors: Factors::of(all) })
    }

    /// The distribution for `count` of these dice, and how many explosions it followed.
    ///
    /// Each exploding die is some top faces and then one other. So a roll is `count` dice that
    /// have no top face, beside an independent number of top faces.
    pub(super) fn distribution(
        &self,
        count: usize,
        meter: &mut Meter,
    ) -> Result<(Distribution, usize), DiceError> {
        let Some(top) = self.top.filter(|_| count > 0) else {
            let ways = self.total(count, keep::ranks(&self.dice.keeps, count), meter)?;
            return Ok((Distribution { ways, denominator: self.factors.pow(count) }, 0));
        };
        let depth = depth(count, top.ways as f64 / self.all as f64);
        let denominator = self.factors.pow(count + depth);
        meter.multiply(4.0 * depth as f64, denominator.words(), 1.0)?;
        meter.multiply(1.0, denominator.words(), denominator.words())?;

        let mut tally = Tally::default();
        let mut scale = UBig::from(self.all).pow(depth);
        let (mut others, mut summed) = (Vec::new(), None);
        for tops in 0..=depth {
            let kept = keep::ranks(&self.dice.keeps, count + tops);
            let others_kept = kept.start.saturating_sub(tops)..kept.end.saturating_sub(tops);
            let tops_kept = kept.len() - others_kept.len();
            if summed.replace(others_kept.clone()).as_ref() != Some(&others_kept) {
                others = self.total(count, others_kept, meter)?;
            }
            tally.add_scaled(&others, top.least * tops_kept as i64, &scale, meter)?;
            scale = scale * top.ways * (count + tops) / self.all / (tops + 1);
        }
        Ok((Distribution { ways: tally.into_ways(), denominator }, depth))
    }

    /// The ways to total the `kept` ranks of `count` dice that do not explode.
    fn total(
        &self,
        count: usize,
        kept: Range<usize>,
        meter: &mut Meter,
    ) -> Result<Ways, DiceError> {
        if kept.start == 0 || kept.is_empty() {
            return sums::some(&self.runs, count, (End::Highest, kept.len()), meter);
        }
        if kept.end == count {
            return sums::some(&self.runs, count, (End::Lowest, kept.len()), meter);
        }
        meter.store(self.runs.iter().map(|run| (run.most - run.least + 1) as f64).sum(), 1.0)?;
        // Scores that count dice are not in the order of the faces, so they are ranked by place.
        let faces =
            self.runs.iter().flat_map(|run| (run.least..=run.most).map(|it| (it, run.ways)));
        let (scores, ways): (Vec<_>, Ways) =
            faces.zip(0..).map(|((score, ways), place)| (score, (place, ways.into()))).unzip();
        ranked::total(&[Kind { count, ways }], kept, |place| scores[place as usize], meter)
    }
}

/// The ways in which a die comes to rest on `face`.
fn ways_to_stand(face: i64, faces: &RangeInclusive<i64>, reroll: Option<&Reroll>) -> u64 {
    let Some(Reroll { faces: rerolled, once }) = reroll else { return 1 };
    let stands = u64::from(!rerolled.contains(&face));
    if !once {
        return stands;
    }
    let number = |least: i64, most: i64| (most - least + 1).max(0) as u64;
    let (bottom, top) = (*faces.start(), *faces.end());
    stands * number(bottom, top) + number(bottom.max(*rerolled.start()), top.min(*rerolled.end()))
}

/// How many explosions among `count` dice to follow. Their number is a negative binomial, whose
/// tail falls faster than a geometric series does.
fn depth(count: usize, chance: f64) -> usize {
    let mut log_chance = count as f64 * log(1.0 - chance);
    let mut depth = 0;
    loop {
        let growth = chance * (count + depth) as f64 / (depth + 1) as f64;
        log_chance += log(growth);
        if growth < 1.0 && log_chance - log(1.0 - growth) < log(NEGLIGIBLE) {
            return depth;
        }
        depth += 1;
    }
}
