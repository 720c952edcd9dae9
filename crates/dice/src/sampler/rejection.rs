//! Huge pools in constant time, by transformed rejection: Hörmann's algorithm BTRS, from "The
//! generation of binomial random variates" (1993), whose letters and constants these are.

use libm::{floor, lgamma, log, sqrt};
use rand_xoshiro::rand_core::Rng;

/// The successes among `dice`. Unless it is certain, ten successes and ten failures must be expected.
pub(super) fn draw(rng: &mut impl Rng, dice: u32, (passing, all): (u32, u32)) -> u32 {
    if passing == 0 {
        return 0;
    }
    if 2 * passing > all {
        return dice - draw(rng, dice, (all - passing, all));
    }
    let n = f64::from(dice);
    let p = f64::from(passing) / f64::from(all);
    let spread = sqrt(n * p * (1.0 - p));
    let b = 1.15 + 2.53 * spread;
    let a = -0.0873 + 0.0248 * b + 0.01 * p;
    let mut uniform = || (rng.next_u64() >> 11) as f64 / (1u64 << 53) as f64;
    loop {
        let (u, v) = (uniform() - 0.5, uniform());
        let edge = 0.5 - u.abs();
        let k = (2.0 * a / edge + b) * u + n * p + 0.5;
        if !(0.0..n + 1.0).contains(&k) {
            continue;
        }
        if edge >= 0.07 && v <= 0.92 - 4.2 / b {
            return k as u32;
        }
        let (k, mode) = (floor(k), floor((n + 1.0) * p));
        let orders = |k| lgamma(k + 1.0) + lgamma(n - k + 1.0);
        let height = v * (2.83 + 5.1 / b) * spread / (a / (edge * edge) + b);
        if log(height) <= orders(mode) - orders(k) + (k - mode) * log(p / (1.0 - p)) {
            return k as u32;
        }
    }
}
