//! Chance for the table: each die rolled and shown.

use std::hash::{BuildHasher, RandomState};
use std::time::SystemTime;

use chacha20::ChaCha12Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use crate::{Faces, Pool};

/// A seed from the system. It is below 2⁵³, so that it survives JSON in a browser.
pub fn fresh_seed() -> u64 {
    getrandom::u64().unwrap_or_else(|_| RandomState::new().hash_one(SystemTime::now())) >> 11
}

/// A generator of fair dice, which gives the same faces on every machine.
#[derive(Debug)]
pub struct Roller(ChaCha12Rng);

impl Clone for Roller {
    fn clone(&self) -> Self {
        Self(ChaCha12Rng::deserialize_state(&self.0.serialize_state()))
    }
}

impl Roller {
    /// Each stream of a seed is independent of the others.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut rng = ChaCha12Rng::from_seed(key);
        rng.set_stream(stream);
        Self(rng)
    }

    /// A face from 1 to `sides`.
    pub fn die(&mut self, sides: u32) -> u32 {
        self.pick(sides) + 1
    }

    /// An even pick from `0..among`.
    pub fn pick(&mut self, among: u32) -> u32 {
        self.below(among.into()) as u32
    }

    /// Rolls the pool's dice and its pair. The dice that `bar` calls for are a roll of their own.
    pub fn roll(&mut self, pool: Pool) -> Faces {
        let pair = pool.pair.then(|| self.pair(pool));
        Faces::new(pool, (0..pool.dice).map(|_| self.face(pool)), pair)
    }

    /// A fair roll among those with so many successes, or as near to that as the pool can come.
    /// Like [`Roller::roll`], it ignores `bar`.
    pub fn matching(&mut self, pool: Pool, successes: u32) -> Faces {
        let pool = pool.surviving(pool.sides);
        let possible = pool.possible();
        let mut wanted = successes.clamp(*possible.start(), *possible.end());
        let pair = pool.pair.then(|| {
            let passes = self.pair_is_among(pool, wanted);
            wanted -= u32::from(passes);
            self.until(|roller| roller.pair(pool), |pair| pool.pass.by_both(pair) == passes)
        });
        let faces = (0..pool.dice).map(|rolled| {
            let passes = self.pick(pool.dice - rolled) < wanted;
            wanted -= u32::from(passes);
            self.until(|roller| roller.face(pool), |face| pool.pass.by(face) == passes)
        });
        Faces::new(pool, faces, pair)
    }

    /// The same for a pool that wants high faces, with so many `ones` among the dice that fail.
    pub fn matching_ones(&mut self, pool: Pool, successes: u32, mut ones: u32) -> Faces {
        let mut rolled = self.matching(pool, successes);
        let Pool { dice: mut failures, sides, .. } = pool.ones_among_failures(rolled.successes);
        for face in rolled.faces.iter_mut().filter(|face| !pool.pass.by(**face)) {
            let is_one = self.pick(failures) < ones || sides == 1;
            (failures, ones) = (failures - 1, ones.saturating_sub(is_one.into()));
            *face = if is_one { 1 } else { 1 + self.die(u32::from(sides) - 1) as u8 };
        }
        rolled
    }

    /// How many successes there were before any was cancelled, given that `standing` were left.
    pub fn before_bar(&mut self, pool: Pool, standing: u32) -> u32 {
        let standing = standing.min(pool.most());
        let pair_stood = pool.pair && self.pair_is_among(pool, standing);
        let unbarred = pool.surviving(pool.sides);
        let mut cancelled = |(stands, all): (u32, u32), (passes, _): (u32, u32)| {
            u32::from(self.pick(all - stands) < passes - stands)
        };
        let failures = pool.dice + u32::from(pair_stood) - standing;
        let mut successes = standing;
        for _ in 0..failures {
            successes += cancelled(pool.die_chance(), unbarred.die_chance());
        }
        if pool.pair && !pair_stood {
            successes += cancelled(pool.pair_chance(), unbarred.pair_chance());
        }
        successes
    }

    /// Draws whether the pair gave one of so many successes, by Bayes' rule.
    fn pair_is_among(&mut self, pool: Pool, successes: u32) -> bool {
        let odds = |(passing, all): (u32, u32)| (u64::from(passing), u64::from(all - passing));
        let (die_hit, die_miss) = odds(pool.die_chance());
        let (pair_hit, pair_miss) = odds(pool.pair_chance());
        let with = pair_hit * die_miss * u64::from(successes);
        let without = pair_miss * die_hit * u64::from(pool.most() - successes);
        successes > pool.dice || self.below(with + without) < with
    }

    fn face(&mut self, pool: Pool) -> u8 {
        self.die(pool.sides.into()) as u8
    }

    fn pair(&mut self, pool: Pool) -> [u8; 2] {
        [self.face(pool), self.face(pool)]
    }

    fn until<T: Copy>(&mut self, draw: impl Fn(&mut Self) -> T, fits: impl Fn(T) -> bool) -> T {
        loop {
            let drawn = draw(self);
            if fits(drawn) {
                return drawn;
            }
        }
    }

    /// Lemire's method: the few words that would favour some results are drawn again.
    fn below(&mut self, bound: u64) -> u64 {
        let scaled = |roller: &mut Self| u128::from(roller.0.next_u64()) * u128::from(bound);
        let fair = |low: u64| low >= bound || low >= bound.wrapping_neg() % bound;
        (self.until(scaled, |product| fair(product as u64)) >> 64) as u64
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::Pass;
    use crate::testing::assert_fits;

    const NO_DOTS: Pool = Pool::new(2, 10, Pass::AtLeast(7)).with_pair(true);

    #[test]
    fn a_million_of_each_die_show_no_bias() {
        let mut roller = Roller::new(1, 0);
        for sides in [2, 3, 4, 6, 8, 10, 12, 20, 100] {
            let even = vec![1.0 / f64::from(sides); sides as usize];
            assert_fits(&even, 1_000_000, || roller.die(sides) - 1);
        }
    }

    /// Saved fights and published seeds must keep their results.
    #[test]
    fn faces_are_pinned() {
        let five = |mut roller: Roller| [6, 10, 20, 100, 1_000_000].map(|sides| roller.die(sides));
        assert_eq!(five(Roller::new(7, 0)), [5, 10, 2, 54, 685_437]);
        assert_eq!(five(Roller::new(7, 1)), [3, 4, 2, 89, 326_744]);
    }

    #[test]
    fn a_clone_rolls_on_from_the_same_place() {
        let mut roller = Roller::new(7, 1);
        for _ in 0..100 {
            assert_eq!(roller.clone().die(1_000_000), roller.die(1_000_000));
        }
    }

    #[test]
    fn fresh_seeds_differ_and_fit_a_browser() {
        let seeds: HashSet<_> = (0..100).map(|_| fresh_seed()).collect();
        assert_eq!(seeds.len(), 100);
        assert!(seeds.iter().all(|&seed| seed < 1 << 53));
    }

    #[test]
    fn rolls_fit_the_pool() {
        let mut roller = Roller::new(2, 0);
        for pool in [NO_DOTS, Pool::new(101, 6, Pass::AtMost(2))] {
            assert_fits(&pool.weights(), 10_000, || roller.roll(pool).successes);
        }
    }

    #[test]
    fn faces_matched_to_a_fair_count_are_fair() {
        let pool = Pool::new(2, 3, Pass::AtLeast(2)).with_pair(true);
        let mut roller = Roller::new(3, 0);
        assert_fits(&[1.0 / 81.0; 81], 50_000, || {
            let successes = roller.roll(pool).successes;
            let matched = roller.matching(pool, successes);
            assert_eq!(matched.successes, successes);
            let faces = matched.faces.into_iter().chain(matched.pair.unwrap());
            faces.fold(0, |index, face| index * 3 + u32::from(face) - 1)
        });
    }

    #[test]
    fn faces_matched_to_fair_counts_of_successes_and_ones_are_fair() {
        let pool = Pool::new(3, 4, Pass::AtLeast(4));
        let (mut roller, mut sampler) = (Roller::new(6, 0), crate::Sampler::new(6, 0));
        assert_fits(&[1.0 / 64.0; 64], 50_000, || {
            let successes = sampler.draw(pool);
            let ones = sampler.draw(pool.ones_among_failures(successes));
            let matched = roller.matching_ones(pool, successes, ones);
            assert_eq!((matched.successes, matched.ones()), (successes, Some(ones)));
            matched.faces.into_iter().fold(0, |index, face| index * 4 + u32::from(face) - 1)
        });
    }

    #[test]
    fn an_impossible_count_is_matched_as_nearly_as_can_be() {
        let mut roller = Roller::new(4, 0);
        assert_eq!(roller.matching(NO_DOTS, 9).successes, 3);
        assert_eq!(roller.matching(Pool { pass: Pass::AtLeast(11), ..NO_DOTS }, 1).successes, 0);
        assert_eq!(roller.matching(Pool { pass: Pass::AtLeast(1), ..NO_DOTS }, 0).successes, 3);
    }

    #[test]
    fn undoing_the_bar_gives_back_the_first_roll() {
        let mut roller = Roller::new(5, 0);
        let mut sampler = crate::Sampler::new(5, 0);
        for pool in [0, 4, 10].map(|bar| NO_DOTS.surviving(bar)) {
            assert_fits(&NO_DOTS.weights(), 50_000, || roller.before_bar(pool, sampler.draw(pool)));
        }
    }
}
