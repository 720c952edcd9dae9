//! `movement`, for 64 squares at a time: what it costs to get everywhere, but not by what path.

use std::cell::RefCell;
use std::ops::Range;

use crate::set::{SquareSet, bits, pair, used, widened};
use crate::terrain::{Exits, Terrain};

/// Rings of squares, each costing one more than the last.
pub struct Flood<'a> {
    terrain: &'a Terrain,
    exits: &'a [Exits],
    /// Borrowed from the thread.
    words: Vec<Word>,
    /// The words that the ring, or the next, may have squares in.
    span: Range<usize>,
}

#[derive(Clone, Copy, Default)]
struct Word {
    ring: u64,
    /// Rough ground, which is in the next ring.
    delayed: u64,
    /// Neither barred nor yet entered.
    open: u64,
    /// The ring's steps along its rows, down from them and up, in the columns that they end in.
    along: u64,
    down: u64,
    up: u64,
}

thread_local! {
    static SPARE: RefCell<Vec<Vec<Word>>> = const { RefCell::new(Vec::new()) };
}

impl<'a> Flood<'a> {
    /// For a figure of this size, whose top left square may not enter `barred`.
    #[inline]
    pub fn new(size: u8, starts: &SquareSet<'a>, barred: &SquareSet) -> Self {
        let mut words = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        let word = |ring: u64, barred: u64| Word { ring, open: !ring & !barred, ..Word::default() };
        words.clear();
        words.extend(
            starts.words.iter().zip(&barred.words).map(|(&ring, &barred)| word(ring, barred)),
        );
        let terrain = starts.terrain;
        Self { terrain, exits: terrain.exits(size), words, span: used(&starts.words) }
    }

    /// Moves on to the next ring, and says whether it or any later one has squares.
    #[inline]
    pub fn advance(&mut self) -> bool {
        self.advance_by(1);
        let is_used = |word: &Word| word.ring | word.delayed != 0;
        let (start, words) = (self.span.start, &self.words[self.span.clone()]);
        let ends = words.iter().position(is_used).zip(words.iter().rposition(is_used));
        self.span = ends.map_or(0..0, |(first, last)| start + first..start + last + 1);
        ends.is_some()
    }

    /// Moves on by so many rings, and widens the span by the most that they could.
    #[inline]
    fn advance_by(&mut self, rings: u8) {
        // A row is so many words and bits.
        let Terrain { width, .. } = *self.terrain;
        let (far, shift) = (usize::from(width / 64), width % 64);
        self.span = widened(self.terrain, self.span.clone(), rings, rings);
        let (words, exits) = (&mut self.words[self.span.clone()], &self.exits[self.span.clone()]);
        for _ in 0..rings {
            let mut before = 0;
            for nth in 0..words.len() {
                let (ring, after) = (words[nth].ring, words.get(nth + 1).map_or(0, |it| it.ring));
                let (east, west) = (ring << 1 | before >> 63, ring >> 1 | after << 63);
                let [e, w, s, n, se, nw, ne, sw] = exits[nth].steps;
                words[nth].along = east & e | west & w;
                words[nth].down = east & se | ring & s | west & sw;
                words[nth].up = east & ne | ring & n | west & nw;
                before = ring;
            }
            let (mut above, mut below) = (0, words.get(far).map_or(0, |it| it.up));
            let mut left = 0;
            for nth in 0..words.len() {
                let down = words.get(nth.wrapping_sub(far)).map_or(0, |it| it.down);
                let up = words.get(nth + far + 1).map_or(0, |it| it.up);
                let across = (pair(down, above) << shift >> 64 | pair(up, below) >> shift) as u64;
                (above, below) = (down, up);
                let (word, rough) = (&mut words[nth], exits[nth].rough);
                let entered = (word.along | across) & word.open;
                left |= entered | word.delayed;
                (word.ring, word.delayed) = (entered & !rough | word.delayed, entered & rough);
                word.open ^= entered;
            }
            if left == 0 {
                return;
            }
        }
    }

    /// Visits the index of each square of the ring in hand, row by row.
    #[inline]
    pub fn each_in_ring(&self, visit: impl FnMut(usize)) {
        self.each_among(|_| u64::MAX, visit);
    }

    /// The same, for those that are in a set.
    #[inline]
    pub(crate) fn each_in_ring_and(&self, set: &SquareSet, visit: impl FnMut(usize)) {
        self.each_among(|nth| set.words[nth], visit);
    }

    #[inline]
    fn each_among(&self, mask: impl Fn(usize) -> u64, mut visit: impl FnMut(usize)) {
        for nth in self.span.clone() {
            bits(nth, self.words[nth].ring & mask(nth)).for_each(&mut visit);
        }
    }
}

impl Drop for Flood<'_> {
    #[inline]
    fn drop(&mut self) {
        SPARE.with_borrow_mut(|spare| spare.push(std::mem::take(&mut self.words)));
    }
}

impl<'a> SquareSet<'a> {
    /// Everywhere that a figure of this size could get to from here, at no more than this cost.
    #[inline]
    pub fn flooded(mut self, size: u8, barred: &SquareSet, cost: u8) -> Self {
        if cost == 0 {
            return self;
        }
        let mut flood = Flood::new(size, &self, barred);
        flood.advance_by(cost);
        for ((ours, word), barred) in self.words.iter_mut().zip(&flood.words).zip(&barred.words) {
            *ours |= !(word.open | word.delayed | barred);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, FighterId, Mover, Piece};

    #[test]
    fn a_flood_costs_what_a_search_does() {
        for (width, height) in [(1, 90), (9, 9), (32, 7), (63, 6), (64, 6), (65, 6), (129, 5)] {
            let mark = |at: usize| ['#', '~', ',', ','].get(at * at / 7 % 23).map_or('.', |it| *it);
            let rows = (0..height).map(|y| (0..width).map(|x| mark(5 + y * width + x)).collect());
            let map = rows.collect::<Vec<String>>().join("\n");
            for size in [1, 2] {
                let pieces = [Piece { size, most: 1 }, Piece { size: 1, most: 9 }];
                let mut board = Board::new(Terrain::parse(&map).unwrap(), pieces.into_iter());
                let (id, enemy) = (FighterId(0), FighterId(1));
                let open: Vec<_> = board.terrain().squares().step_by(41).take(9).collect();
                open.into_iter().for_each(|at| board.insert(enemy, 0, at));
                let (terrain, mover) = (board.terrain(), Mover::new(&board, id, |it| it == enemy));
                for from in terrain.squares().step_by(13) {
                    let (search, mut costs) = (mover.flood(from, 250), vec![None; terrain.area()]);
                    let mut flood =
                        Flood::new(size, &SquareSet::of(terrain, [from]), &mover.barred());
                    for cost in 0..=250 {
                        flood.each_in_ring(|index| costs[index] = Some(cost));
                        flood.advance();
                    }
                    assert!(
                        terrain.squares().map(|at| search.cost(at)).eq(costs),
                        "{width}: {from}"
                    );
                }
            }
        }
    }
}
