//! The outcomes of one draw, and their chances.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use fracas_dice::Pool;

/// A call on chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Draw {
    Pool(Pool),
    /// An even pick among so many.
    Pick(u32),
}

impl Draw {
    /// The counts that can come up.
    #[inline]
    pub fn outcomes(self) -> RangeInclusive<u32> {
        match self {
            Self::Pool(pool) => match pool.die_chance() {
                (0, _) => 0..=0,
                (passing, all) if passing == all => pool.most()..=pool.most(),
                _ => 0..=pool.most(),
            },
            Self::Pick(among) => 0..=among - 1,
        }
    }

    /// The chance of each count, from none upwards.
    pub fn weights(self) -> Vec<f64> {
        match self {
            Self::Pool(pool) => pool.weights(),
            Self::Pick(among) => vec![1.0 / f64::from(among); among as usize],
        }
    }
}

/// Which outcomes of a draw to try, and in what order.
///
/// Each has an index, counting up from that of the lowest, by which a caller finds what it keeps
/// for that outcome, such as its chance. So the cursor itself does no arithmetic.
#[derive(Clone, Copy, Debug)]
pub struct Outcomes {
    pub(super) now: u32,
    last: u32,
    pub(super) index: u32,
}

impl Outcomes {
    #[inline]
    pub fn ascending(outcomes: RangeInclusive<u32>, lowest_index: u32) -> Self {
        let (now, last) = outcomes.into_inner();
        Self { now, last, index: lowest_index }
    }

    #[inline]
    pub fn descending(outcomes: RangeInclusive<u32>, lowest_index: u32) -> Self {
        let (last, now) = outcomes.into_inner();
        Self { now, last, index: lowest_index + (now - last) }
    }

    /// Moves on to the next, if there is one.
    #[inline]
    pub(super) fn step(&mut self) -> bool {
        match self.now.cmp(&self.last) {
            Ordering::Greater => (self.now, self.index) = (self.now - 1, self.index - 1),
            Ordering::Less => (self.now, self.index) = (self.now + 1, self.index + 1),
            Ordering::Equal => return false,
        }
        true
    }
}

/// The chances of paths, in floats, by the index of each one's last outcome.
#[derive(Default)]
pub struct Chances(Vec<f64>);

impl Chances {
    /// A path with no draws is certain.
    #[inline]
    pub fn of(&self, index: Option<u32>) -> f64 {
        index.map_or(1.0, |index| self.0[index as usize])
    }

    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Extends a path by each outcome that weighs more than `least`, and gives those outcomes and
    /// the index of the lowest.
    #[inline]
    pub fn extend(
        &mut self,
        path: Option<u32>,
        weights: &[f64],
        least: f64,
    ) -> (RangeInclusive<u32>, u32) {
        let (before, index) = (self.of(path), self.0.len() as u32);
        let lowest = weights.iter().position(|&weight| weight > least).unwrap_or(0);
        let highest = weights.iter().rposition(|&weight| weight > least).unwrap_or(0);
        self.0.extend(weights[lowest..=highest].iter().map(|weight| before * weight));
        (lowest as u32..=highest as u32, index)
    }
}
