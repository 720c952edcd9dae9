//! Walker's alias tables, which turn one random word into a count of successes with no search.
//!
//! Every table has a fixed place in one zeroed static, and is written when first needed. So
//! nothing is allocated, and only the pages in use take up memory. A cell is whole in itself and
//! always gets the same value, so threads need no lock.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::scale;
use crate::{Pool, binomial};

/// Each number of dice up to this has a table.
pub(super) const SMALL: u32 = 64;
/// So does this one, from which larger pools are made up.
pub(super) const BLOCK: u32 = 512;

const MAX_SIDES: usize = 12;
const CELLS_PER_CHANCE: usize = start(BLOCK) + BLOCK as usize + 1;

/// A cell's low bits hold its alias plus one, so that a written cell is never zero. The rest are
/// the share of the cell that is not the alias's.
const ALIAS_BITS: u64 = 1023;

/// Where each size of die begins, given that one of n sides has n² + 1 possible chances.
const FIRST_CHANCE: [usize; MAX_SIDES + 2] = {
    let mut first = [0; MAX_SIDES + 2];
    let mut sides = 0;
    while sides <= MAX_SIDES {
        first[sides + 1] = first[sides] + sides * sides + 1;
        sides += 1;
    }
    first
};

static CELLS: [[AtomicU64; CELLS_PER_CHANCE]; FIRST_CHANCE[MAX_SIDES + 1]] =
    [const { [const { AtomicU64::new(0) }; _] }; _];

/// Where the table for so many dice begins. It has a cell for each count of successes.
#[inline]
const fn start(dice: u32) -> usize {
    let row = if dice > SMALL { SMALL + 1 } else { dice } as usize;
    row * (row + 1) / 2
}

/// The tables for dice that have one chance of success.
#[derive(Clone, Copy)]
pub(super) struct Tables {
    cells: &'static [AtomicU64; CELLS_PER_CHANCE],
    chance: (u32, u32),
}

impl Tables {
    #[inline(always)]
    pub(super) fn of(pool: Pool) -> Self {
        let chance = pool.die_chance();
        Self { cells: &CELLS[FIRST_CHANCE[usize::from(pool.sides)] + chance.0 as usize], chance }
    }

    /// The successes among `dice`, which is at most [`SMALL`] or else [`BLOCK`].
    #[inline(always)]
    pub(super) fn draw(self, dice: u32, random: u64) -> u32 {
        let (count, fraction) = scale(random, dice + 1);
        let mut cell = self.cells[start(dice) + count as usize].load(Relaxed);
        if cell == 0 {
            cell = write(&self.cells[start(dice)..][..=dice as usize], self.chance, count);
        }
        settle(cell, count, fraction)
    }
}

/// A small pool's table, found and written once for all of many draws.
#[derive(Clone, Copy, Debug)]
pub struct Primed(&'static [AtomicU64]);

impl Primed {
    /// There is none for a pool that is drawn in parts.
    pub fn new(pool: Pool) -> Option<Self> {
        is_small(pool).then(|| {
            let Tables { cells, chance } = Tables::of(pool);
            let cells = &cells[start(pool.dice)..][..=pool.dice as usize];
            if cells.iter().any(|cell| cell.load(Relaxed) == 0) {
                write(cells, chance, 0);
            }
            Self(cells)
        })
    }

    #[inline]
    pub(super) fn draw(self, random: u64) -> u32 {
        let (count, fraction) = scale(random, self.0.len() as u32);
        settle(self.0[count as usize].load(Relaxed), count, fraction)
    }
}

/// Whether one table serves the whole pool.
#[inline]
pub(super) const fn is_small(pool: Pool) -> bool {
    pool.dice <= SMALL && !pool.pair
}

/// A cell's own count, or else its alias.
#[inline]
fn settle(cell: u64, count: u32, fraction: u64) -> u32 {
    select_unpredictable(fraction < cell & !ALIAS_BITS, count, (cell & ALIAS_BITS) as u32 - 1)
}

/// Writes a table by Vose's method, and returns the cell that was wanted.
#[cold]
fn write(cells: &[AtomicU64], chance: (u32, u32), wanted: u32) -> u64 {
    let mut shares = [0.0; BLOCK as usize + 1];
    let shares = &mut shares[..cells.len()];
    binomial::fill(shares, chance);
    shares.iter_mut().for_each(|share| *share *= cells.len() as f64);

    // A cell that is its own alias is still open.
    let mut aliases: [usize; BLOCK as usize + 1] = std::array::from_fn(|count| count);
    while let Some(poor) = (0..cells.len()).find(|&k| aliases[k] == k && shares[k] < 1.0)
        && let Some(rich) = shares.iter().position(|&share| share >= 1.0)
    {
        aliases[poor] = rich;
        shares[rich] -= 1.0 - shares[poor];
    }
    for ((cell, share), alias) in cells.iter().zip(shares).zip(aliases) {
        let own = (*share * u64::MAX as f64) as u64;
        cell.store(own & !ALIAS_BITS | (alias as u64 + 1), Relaxed);
    }
    cells[wanted as usize].load(Relaxed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Pass;

    #[test]
    fn tables_hold_the_distribution_to_twelve_places() {
        for dice in (0..=SMALL).chain([BLOCK]) {
            let pool = Pool::new(dice, 10, Pass::AtLeast(7)).surviving(3);
            let tables = Tables::of(pool);
            tables.draw(dice, 0);
            let mut held = vec![0.0; dice as usize + 1];
            for (count, cell) in tables.cells[start(dice)..][..held.len()].iter().enumerate() {
                let cell = cell.load(Relaxed);
                let own = (cell & !ALIAS_BITS) as f64 / u64::MAX as f64;
                held[count] += own;
                held[(cell & ALIAS_BITS) as usize - 1] += 1.0 - own;
            }
            for (held, weight) in held.iter().zip(pool.weights()) {
                assert!((held / f64::from(dice + 1) - weight).abs() < 1e-12);
            }
        }
    }
}
