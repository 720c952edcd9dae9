//! The ways to total many like dice, with all of them kept or only some.

use std::collections::BTreeMap;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::budget::Meter;
use super::distribution::{Tally, Ways};
use super::fraction::words;
use crate::notation::error::DiceError;
use crate::notation::keep::End;

/// Consecutive scores that a die has equally many ways to show. Any die is a few of these.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) least: i64,
    pub(super) most: i64,
    pub(super) ways: u64,
}

pub(super) fn total_ways(runs: &[Run]) -> u64 {
    runs.iter().map(|run| (run.most - run.least + 1) as u64 * run.ways).sum()
}

/// The ways to total `dice` dice, in a few operations for each total however many sides they have.
///
/// These are the coefficients of A = Pⁿ, where P is the die's polynomial. P = Q / (1 − x), and Q
/// has a term only where a run starts or stops. Differentiating gives
/// Q (1 − x) A′ = n (Q′ (1 − x) + Q) A, and equating the coefficients on the two sides gives each
/// one of A's from a few earlier ones.
pub(super) fn all(runs: &[Run], dice: usize, meter: &mut Meter) -> Result<Ways, DiceError> {
    if dice == 0 {
        return Ok(vec![(0, UBig::ONE)]);
    }
    let Some(least) = runs.iter().map(|run| run.least).min() else { return Ok(Vec::new()) };
    let most = runs.iter().map(|run| run.most).fold(least, i64::max);
    let n = dice as i128;

    // For each j, the coefficient k − j counts (fixed − slope × k) times towards the kth.
    let mut terms = BTreeMap::<usize, (i128, i128)>::new();
    for run in runs {
        for (edge, sign) in [(run.least, 1), (run.most + 1, -1)] {
            let (j, q) = (i128::from(edge - least), sign * i128::from(run.ways));
            for (j, fixed, slope) in [(j, (n + 1) * j, 1), (j + 1, n - n * j - j - 1, -1)] {
                let term = terms.entry(j as usize).or_default();
                *term = (term.0 + fixed * q, term.1 + slope * q);
            }
        }
    }
    let (_, first) = terms.remove(&0).unwrap_or_default();
    let terms: Vec<_> = terms.into_iter().filter(|(_, term)| *term != (0, 0)).collect();

    let (totals, size) = (dice as f64 * (most - least) as f64 + 1.0, words(total_ways(runs), dice));
    meter.multiply(1.0, size, size)?;
    meter.multiply(totals * (terms.len() + 2) as f64, size, 1.0)?;
    meter.store(totals, size)?;
    let mut ways = Vec::with_capacity(totals as usize);
    let lowest = least * dice as i64;
    ways.push((lowest, UBig::from(first.unsigned_abs()).pow(dice)));
    let last = totals as usize - 1;
    for k in 1..=last {
        // A die whose scores are all equally likely gives the same ways from either end.
        if runs.len() == 1 && last - k < k {
            ways.push((lowest + k as i64, ways[last - k].1.clone()));
            continue;
        }
        let mut sum = IBig::ZERO;
        for &(j, (fixed, slope)) in terms.iter().take_while(|(j, _)| *j <= k) {
            sum += ways[k - j].1.as_ibig() * (fixed - slope * k as i128);
        }
        ways.push((lowest + k as i64, (sum / (first * k as i128)).unsigned_abs()));
    }
    ways.retain(|(_, ways)| !ways.is_zero());
    Ok(ways)
}

/// The ways to total the `kept` of `dice` dice from one end. The runs go from lowest face to highest.
///
/// It takes each face in turn as that of the last die kept. Fewer than `kept` dice beat that face,
/// and those are a plain sum. The others show it or worse, with no more worse than are dropped.
pub(super) fn some(
    runs: &[Run],
    dice: usize,
    (end, kept): (End, usize),
    meter: &mut Meter,
) -> Result<Ways, DiceError> {
    if kept == dice {
        return all(runs, dice, meter);
    }
    let (dropped, size) = (dice - kept, words(total_ways(runs), dice));
    if kept == 0 {
        meter.multiply(2.0, size, size)?;
        return Ok(vec![(0, UBig::from(total_ways(runs)).pow(dice))]);
    }
    let faces: f64 = runs.iter().map(|run| (run.most - run.least + 1) as f64).sum();
    meter.multiply(3.0 * faces, size, size)?;
    let binomial_size = words(dice as u64, kept).min(words(2, dice));
    meter.multiply(faces * kept as f64, size + 8.0, binomial_size + 8.0)?;
    meter.spend(faces * kept as f64 * 500.0)?;
    let most_better = (0..kept - 1).fold(UBig::ONE, |ways, k| ways * (dice - k) / (k + 1));

    let mut tally = Tally::default();
    for (index, run) in runs.iter().enumerate() {
        for score in run.least..=run.most {
            let (below, above) =
                (Run { most: score - 1, ..*run }, Run { least: score + 1, ..*run });
            let (others, part) = match end {
                End::Highest => (&runs[index + 1..], above),
                End::Lowest => (&runs[..index], below),
            };
            let better: Vec<_> =
                others.iter().copied().chain((part.least <= part.most).then_some(part)).collect();
            let no_better = total_ways(runs) - total_ways(&better);

            // With `equal` of the kept dice showing this face, `rest` is the ways for them and the
            // dropped dice, and `spoilt` is the ways in which one more die makes too many worse.
            let mut rest = UBig::from(no_better).pow(dropped);
            let mut spoilt = UBig::from(no_better - run.ways).pow(dropped + 1);
            let mut which_better = most_better.clone();
            for equal in 1..=kept {
                rest = rest * no_better - &spoilt;
                spoilt = spoilt * (u128::from(run.ways) * (dropped + equal) as u128) / equal;
                let sums = all(&better, kept - equal, meter)?;
                tally.add_scaled(&sums, score * equal as i64, &(&rest * &which_better), meter)?;
                which_better = which_better * (kept - equal) / (dropped + equal + 1);
            }
        }
    }
    Ok(tally.into_ways())
}
