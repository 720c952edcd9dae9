//! Sets of squares, as a bit for each square of a map.

use std::cell::RefCell;
use std::ops::Range;

use crate::square::{Bounds, Footprint, Square};
use crate::terrain::Terrain;

/// Its words are borrowed from the thread, so making one does not allocate.
pub struct SquareSet<'a> {
    pub(crate) terrain: &'a Terrain,
    /// A square's bit is its index.
    pub(crate) words: Vec<u64>,
}

thread_local! {
    static SPARE: RefCell<Vec<Vec<u64>>> = const { RefCell::new(Vec::new()) };
}

impl<'a> SquareSet<'a> {
    #[inline]
    pub fn empty(terrain: &'a Terrain) -> Self {
        let mut words = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        words.clear();
        words.resize(terrain.area().div_ceil(64), 0);
        Self { terrain, words }
    }

    #[inline]
    pub fn of(terrain: &'a Terrain, squares: impl IntoIterator<Item = Square>) -> Self {
        let mut set = Self::empty(terrain);
        squares.into_iter().for_each(|square| set.insert(square));
        set
    }

    /// The squares within `range` of a box.
    #[inline]
    pub(crate) fn around(terrain: &'a Terrain, bounds: Bounds, range: u8) -> Self {
        let (mut set, [columns, rows]) = (Self::empty(terrain), terrain.window(bounds, range));
        for y in rows {
            let mut index = terrain.index(Square::new(columns.start, y));
            let end = index + columns.len();
            while index < end {
                let run = (end - index).min(64 - index % 64);
                set.words[index / 64] |= u64::MAX >> (64 - run) << (index % 64);
                index += run;
            }
        }
        set
    }

    #[inline]
    pub fn insert(&mut self, square: Square) {
        let index = self.terrain.index(square);
        self.words[index / 64] |= 1 << (index % 64);
    }

    /// Adds every square that some figures of one size cover.
    #[inline]
    pub fn cover(&mut self, figures: &[Square], size: u8) {
        for &at in figures {
            match size {
                1 => self.insert(at),
                _ => Footprint { at, size }.squares().for_each(|square| self.insert(square)),
            }
        }
    }

    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        let index = self.terrain.index(square);
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    #[inline]
    pub fn meets(&self, other: impl AsRef<[u64]>) -> bool {
        self.words.iter().zip(other.as_ref()).any(|(ours, theirs)| ours & theirs != 0)
    }

    #[inline]
    pub fn add(&mut self, other: impl AsRef<[u64]>) {
        self.words.iter_mut().zip(other.as_ref()).for_each(|(ours, theirs)| *ours |= theirs);
    }

    #[inline]
    pub fn keep(&mut self, other: impl AsRef<[u64]>) {
        self.words.iter_mut().zip(other.as_ref()).for_each(|(ours, theirs)| *ours &= theirs);
    }

    #[inline]
    pub fn remove(&mut self, other: impl AsRef<[u64]>) {
        self.words.iter_mut().zip(other.as_ref()).for_each(|(ours, theirs)| *ours &= !theirs);
    }

    /// Its squares, row by row.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Square> {
        let words = self.words.iter().enumerate();
        words.flat_map(|(nth, &word)| bits(nth, word)).map(|index| self.terrain.square(index))
    }

    /// Adds every square within `range`, whatever lies between.
    #[inline]
    pub fn grow(&mut self, range: u8) {
        self.stretch(range, range);
    }

    /// Becomes the top left squares from which a figure of this size would cover any of it.
    #[inline]
    pub fn fit(&mut self, size: u8) {
        self.stretch(size - 1, 0);
    }

    /// Keeps the squares that a figure of this size could stand on, were nobody there.
    #[inline]
    pub fn keep_footing(&mut self, size: u8) {
        self.words.iter_mut().zip(self.terrain.exits(size)).for_each(|(word, it)| *word &= it.fits);
    }

    /// The squares that a figure of this size can stand on.
    pub fn footing(terrain: &'a Terrain, size: u8) -> Self {
        let mut set = Self::empty(terrain);
        set.words.iter_mut().zip(terrain.exits(size)).for_each(|(word, it)| *word = it.fits);
        set
    }

    /// Adds the squares that a figure of this size cannot stand on.
    pub(crate) fn add_unfit(&mut self, size: u8) {
        self.words
            .iter_mut()
            .zip(self.terrain.exits(size))
            .for_each(|(word, it)| *word |= !it.fits);
    }

    /// Adds the squares so far to the left and above, and so far to the right and below.
    #[inline]
    pub fn stretch(&mut self, back: u8, on: u8) {
        if back > 0 || on > 0 {
            self.stretch_by(back, on);
        }
    }

    fn stretch_by(&mut self, back: u8, on: u8) {
        let Terrain { width, height, .. } = *self.terrain;
        let span = widened(self.terrain, used(&self.words), back, on);
        let (words, edges) = (&mut self.words[span.clone()], &self.terrain.edges()[span]);
        for _ in 0..back.min(width) {
            let mut carry = 0;
            for (word, edge) in words.iter_mut().zip(edges).rev() {
                let moving = *word & !edge.left;
                (*word, carry) = (*word | moving >> 1 | carry, moving << 63);
            }
        }
        for _ in 0..on.min(width) {
            let mut carry = 0;
            for (word, edge) in words.iter_mut().zip(edges) {
                let moving = *word & !edge.right;
                (*word, carry) = (*word | moving << 1 | carry, moving >> 63);
            }
        }
        // A word takes from those that have not yet taken from it.
        let (far, shift) = (usize::from(width / 64), width % 64);
        let two = |words: &[u64], low: usize| {
            let word = |nth: usize| words.get(nth).copied().unwrap_or(0);
            pair(word(low.wrapping_add(1)), word(low))
        };
        for _ in 0..back.min(height) {
            for nth in 0..words.len() {
                words[nth] |= (two(words, nth + far) >> shift) as u64;
            }
        }
        for _ in 0..on.min(height) {
            for nth in (0..words.len()).rev() {
                words[nth] |= (two(words, nth.wrapping_sub(far + 1)) << shift >> 64) as u64;
            }
        }
        if let Some(last) = self.words.last_mut() {
            *last &= u64::MAX >> (self.terrain.area().wrapping_neg() % 64);
        }
    }
}

/// From the first word that has squares to the last.
#[inline]
pub(crate) fn used(words: &[u64]) -> Range<usize> {
    let first = words.iter().position(|&word| word != 0).unwrap_or(0);
    first..words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1)
}

/// Some words, with those that so many steps back and on could lead to.
#[inline]
pub(crate) fn widened(terrain: &Terrain, span: Range<usize>, back: u8, on: u8) -> Range<usize> {
    let words = |steps: u8| (usize::from(steps) * (usize::from(terrain.width) + 1)).div_ceil(64);
    span.start.saturating_sub(words(back))..terrain.area().div_ceil(64).min(span.end + words(on))
}

/// Two words side by side, for a shift across them.
#[inline]
pub(crate) fn pair(high: u64, low: u64) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

/// The index of each square of a set's nth word.
#[inline]
pub fn bits(nth: usize, mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(64 * nth + bit as usize)
    })
}

impl AsRef<[u64]> for SquareSet<'_> {
    /// Its words, which may outlive the borrow of the terrain.
    #[inline]
    fn as_ref(&self) -> &[u64] {
        &self.words
    }
}

impl Clone for SquareSet<'_> {
    #[inline]
    fn clone(&self) -> Self {
        let mut words = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        words.clone_from(&self.words);
        Self { terrain: self.terrain, words }
    }
}

impl Drop for SquareSet<'_> {
    #[inline]
    fn drop(&mut self) {
        SPARE.with_borrow_mut(|spare| spare.push(std::mem::take(&mut self.words)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stretching_matches_a_test_of_each_square() {
        for (width, height) in [(1, 9), (7, 5), (16, 8), (63, 4), (64, 4), (65, 5), (200, 3)] {
            let terrain = Terrain::parse(&(".".repeat(width) + "\n").repeat(height)).unwrap();
            let seeds: Vec<_> =
                terrain.squares().step_by(59).chain(terrain.squares().last()).collect();
            for (back, on) in [(0, 0), (1, 1), (2, 0), (0, 3), (70, 1)] {
                let mut set = SquareSet::of(&terrain, seeds.iter().copied());
                set.stretch(back, on);
                let near = |at: u8, seed: u8| {
                    (-i32::from(back)..=on.into()).contains(&(i32::from(at) - i32::from(seed)))
                };
                let covered =
                    |at: &Square| seeds.iter().any(|it| near(at.x, it.x) && near(at.y, it.y));
                assert!(set.iter().eq(terrain.squares().filter(covered)), "{width}: {back}, {on}");
            }
        }
    }
}
