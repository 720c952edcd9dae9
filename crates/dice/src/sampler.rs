//! Chance for the simulator: a whole pool in one draw.

mod alias;
mod rejection;

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use crate::Pool;
pub use alias::Primed;
use alias::{BLOCK, SMALL, Tables, is_small};

/// From this many dice, one draw by rejection is quicker than a draw for each block.
const HUGE: u32 = 16 * BLOCK;

/// A fast generator of counts of successes. It never allocates, and it gives the same results on
/// every machine.
#[derive(Clone, Debug)]
pub struct Sampler(Xoshiro256PlusPlus);

impl Sampler {
    /// The generator for one fight of a run.
    #[inline]
    pub fn new(seed: u64, fight: u64) -> Self {
        // Each fight takes its own four words of one SplitMix64 sequence.
        const FOUR_STEPS: u64 = 0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(4);
        let run = SplitMix64::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(run.wrapping_add(fight.wrapping_mul(FOUR_STEPS))))
    }

    /// The successes that stand, with the pool's `pair` and `bar` taken into account.
    // Left to choose, the compiler calls this, and cannot fold away what the caller knows.
    #[inline(always)]
    pub fn draw(&mut self, pool: Pool) -> u32 {
        if is_small(pool) {
            Tables::of(pool).draw(pool.dice, self.0.next_u64())
        } else {
            self.draw_in_parts(pool)
        }
    }

    /// What [`Self::draw`] would give for the pool.
    #[inline]
    pub fn draw_primed(&mut self, pool: Primed) -> u32 {
        pool.draw(self.0.next_u64())
    }

    /// An even pick from `0..among`. No pick is likelier than another by more than 2⁻⁶⁴.
    #[inline]
    pub fn pick(&mut self, among: u32) -> u32 {
        scale(self.0.next_u64(), among).0
    }

    #[inline(never)]
    fn draw_in_parts(&mut self, pool: Pool) -> u32 {
        let (passing, all) = pool.pair_chance();
        let mut successes = u32::from(pool.pair && self.pick(all) < passing);
        if pool.dice >= HUGE {
            return successes + rejection::draw(&mut self.0, pool.dice, pool.die_chance());
        }
        let tables = Tables::of(pool);
        let mut left = pool.dice;
        for part in [BLOCK, SMALL] {
            while left > part {
                successes += tables.draw(part, self.0.next_u64());
                left -= part;
            }
        }
        successes + tables.draw(left, self.0.next_u64())
    }
}

/// Treats `random` as a fraction, and gives the whole and fractional parts of it times `among`.
#[inline]
fn scale(random: u64, among: u32) -> (u32, u64) {
    let product = u128::from(random) * u128::from(among);
    ((product >> 64) as u32, product as u64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Pass;
    use crate::testing::assert_fits;

    fn attack(dice: u32) -> Pool {
        Pool::new(dice, 10, Pass::AtLeast(7)).surviving(7)
    }

    #[test]
    fn pools_of_every_size_fit_their_distribution() {
        let mut sampler = Sampler::new(1, 0);
        let sizes = [0, 1, 20, SMALL, SMALL + 1, BLOCK, 2000, HUGE - 1, HUGE, 10_000_000];
        let rare = |dice| Pool::new(dice, 12, Pass::AtLeast(12)).surviving(1);
        let common = |dice| Pool::new(dice, 12, Pass::AtMost(11));
        let paired = [0, 2, 100].map(|dice| attack(dice).with_pair(true));
        let lopsided = [rare(600), rare(HUGE), common(600), common(HUGE)];
        for pool in sizes.map(attack).into_iter().chain(paired).chain(lopsided) {
            assert_fits(&pool.weights(), 200_000, || sampler.draw(pool));
        }
    }

    #[test]
    fn every_kind_of_die_has_its_own_table() {
        let mut sampler = Sampler::new(2, 0);
        for sides in 2..=12 {
            for (most, bar) in (0..=sides).flat_map(|most| (0..=sides).map(move |b| (most, b))) {
                let pool = Pool::new(SMALL, sides, Pass::AtMost(most)).surviving(bar);
                assert_fits(&pool.weights(), 2000, || sampler.draw(pool));
            }
        }
    }

    #[test]
    fn a_primed_pool_draws_the_same() {
        let (mut plain, mut primed) = (Sampler::new(4, 0), Sampler::new(4, 0));
        for pool in (0..=SMALL).map(|dice| attack(dice).surviving(5)).cycle().take(5000) {
            assert_eq!(primed.draw_primed(Primed::new(pool).unwrap()), plain.draw(pool));
        }
        assert!(Primed::new(attack(SMALL + 1)).is_none());
        assert!(Primed::new(attack(1).with_pair(true)).is_none());
    }

    #[test]
    fn certain_pools_are_certain() {
        let mut sampler = Sampler::new(3, 0);
        for dice in [3, 700, 1_000_000] {
            assert_eq!(sampler.draw(Pool::new(dice, 6, Pass::AtLeast(1))), dice);
            assert_eq!(sampler.draw(attack(dice).surviving(0).with_pair(true)), 0);
        }
    }

    #[test]
    fn neighbouring_fights_and_seeds_start_independently() {
        for step in [(0, 1), (1, 0)] {
            let mut turn = 0;
            assert_fits(&[0.01; 100], 100_000, || {
                let mut first_pick = || {
                    turn += 1;
                    Sampler::new(turn * step.0, turn * step.1).pick(10)
                };
                first_pick() * 10 + first_pick()
            });
        }
    }

    /// Published seeds must keep their results, whatever the machine or the dependencies.
    #[test]
    fn results_are_pinned() {
        let mut sampler = Sampler::new(7, 3);
        let draws = [4, 20, 64, 2000, 10_000, 10_000_000].map(|dice| sampler.draw(attack(dice)));
        let many: u32 = (0..1000).map(|dice| sampler.draw(attack(dice * 17))).sum();
        assert_eq!(draws, [1, 5, 18, 576, 2855, 2_801_654]);
        assert_eq!((many, sampler.pick(1000)), (2_377_700, 37));
    }
}
