//! The chance of each count of successes, in floats and in whole numbers.

use dashu_int::UBig;

use crate::Pool;

impl Pool {
    /// The chance of each count of successes, from none to [`Pool::most`].
    pub fn weights(self) -> Vec<f64> {
        let mut weights = vec![0.0; self.most() as usize + 1];
        self.write_weights(&mut weights);
        weights
    }

    /// The same, over as many zeros.
    pub fn write_weights(self, weights: &mut [f64]) {
        fill(&mut weights[..=self.dice as usize], self.die_chance());
        if self.pair {
            let (passing, all) = self.pair_chance();
            let hit = f64::from(passing) / f64::from(all);
            let mut fewer = 0.0;
            for weight in weights {
                (*weight, fewer) = (*weight * (1.0 - hit) + fewer * hit, *weight);
            }
        }
    }

    /// The same exactly: numerators, and their common denominator.
    pub fn exact_weights(self) -> (Vec<UBig>, UBig) {
        let (passing, all) = lowest_terms(self.die_chance());
        let mut weights = exact(self.dice as usize, &passing.into(), &(all - passing).into());
        let mut total = UBig::from(all).pow(self.dice as usize);
        if self.pair {
            let (passing, all) = lowest_terms(self.pair_chance());
            weights.push(UBig::ZERO);
            let mut fewer = UBig::ZERO;
            for weight in &mut weights {
                let with_pair = &*weight * (all - passing) + fewer * passing;
                fewer = std::mem::replace(weight, with_pair);
            }
            total *= all;
        }
        (weights, total)
    }
}

fn lowest_terms((passing, all): (u32, u32)) -> (u32, u32) {
    let common = dashu_int::ops::Gcd::gcd(passing, all);
    (passing / common, all / common)
}

/// Writes the chance of each count of successes among `weights.len() - 1` dice.
///
/// It works outwards from the likeliest count, so nothing overflows and only the far tails
/// underflow. The four basic operations round alike on every machine.
pub(crate) fn fill(weights: &mut [f64], (passing, all): (u32, u32)) {
    let dice = weights.len() - 1;
    let mode = ((dice as u64 + 1) * u64::from(passing) / u64::from(all)).min(dice as u64) as usize;
    let (hit, miss) = (f64::from(passing), f64::from(all - passing));
    // Subnormal numbers are slow, and rounding can keep them from ever reaching zero.
    let flush = |weight: f64| if weight.is_normal() { weight } else { 0.0 };
    weights[mode] = 1.0;
    for k in mode..dice {
        weights[k + 1] = flush(weights[k] * ((dice - k) as f64 * hit / ((k + 1) as f64 * miss)));
    }
    for k in (0..mode).rev() {
        weights[k] = flush(weights[k + 1] * ((k + 1) as f64 * miss / ((dice - k) as f64 * hit)));
    }
    let total: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
}

/// The ways to get each count of successes from dice that have `hit` and `miss` ways each.
fn exact(dice: usize, hit: &UBig, miss: &UBig) -> Vec<UBig> {
    let mut ways = vec![UBig::ZERO; dice + 1];
    if miss.is_zero() {
        ways[dice] = hit.pow(dice);
        return ways;
    }
    ways[0] = miss.pow(dice);
    for k in 0..dice {
        ways[k + 1] = &ways[k] * (hit * (dice - k)) / (miss * (k + 1));
    }
    ways
}

#[cfg(test)]
mod tests {
    use dashu_ratio::RBig;

    use crate::{Pass, Pool};

    /// Counts every way that the dice, the pair and their cancelling dice can fall.
    fn brute_force(pool: Pool) -> (Vec<u64>, u64) {
        let sides = u64::from(pool.sides);
        let all = sides.pow(2 * pool.dice + 3 * u32::from(pool.pair));
        let mut ways = vec![0; pool.most() as usize + 1];
        for mut roll in 0..all {
            let mut stands = |dice| {
                let mut face = || {
                    let face = (roll % sides + 1) as u8;
                    roll /= sides;
                    face
                };
                let passed = (0..dice).filter(|_| pool.pass.by(face())).count();
                usize::from(face() <= pool.bar && passed == dice)
            };
            let singles: usize = (0..pool.dice).map(|_| stands(1)).sum();
            ways[singles + if pool.pair { stands(2) } else { 0 }] += 1;
        }
        (ways, all)
    }

    #[test]
    fn weights_match_brute_force() {
        for pass in [1, 3, 5].map(Pass::AtLeast).into_iter().chain([Pass::AtMost(1)]) {
            for (dice, pair) in [(0, false), (0, true), (2, true), (3, false)] {
                for bar in [0, 3, 4] {
                    let pool = Pool::new(dice, 4, pass).with_pair(pair).surviving(bar);
                    let (ways, all) = brute_force(pool);
                    let (exact, total) = pool.exact_weights();
                    assert_eq!((exact.len(), pool.weights().len()), (ways.len(), ways.len()));
                    for ((ways, exact), float) in ways.into_iter().zip(exact).zip(pool.weights()) {
                        let expected = RBig::from_parts(ways.into(), all.into());
                        assert_eq!(RBig::from_parts(exact.into(), total.clone()), expected);
                        assert!((float - ways as f64 / all as f64).abs() < 1e-15, "{pool:?}");
                    }
                }
            }
        }
    }

    #[test]
    fn millions_of_dice_keep_their_mean_and_variance() {
        let weights = Pool::new(2_000_000, 10, Pass::AtLeast(7)).surviving(7).weights();
        let position = |power| -> f64 {
            (0..).zip(&weights).map(|(k, w)| f64::from(k - 560_000).powi(power) * w).sum()
        };
        assert!(position(1).abs() < 1e-6);
        assert!((position(2) - 560_000.0 * 0.72).abs() < 1e-3);
    }
}
