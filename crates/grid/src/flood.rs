//! `movement`, for 64 squares at a time: what it costs to get everywhere, but not by what path.

use std::cell::RefCell;
use std::ops::Range;

use crate::set::{SquareSet, bits};
use crate::square::Square;
use crate::terrain::{Exits, Terrain};

/// Rings of squares, each costing one more than the last.
pub struct Flood<'a> {
    terrain: &'a Terrain,
    exits: &'a [Exits],
    /// Borrowed from the thread.
    words: Vec<Word>,
    /// The words that the ring, or the next, has squares in.
    span: Range<usize>,
}

#[derive(Clone, Copy)]
struct Word {
    ring: u64,
    /// Rough ground, which is in the next ring.
    delayed: u64,
    /// One step from the ring.
    touched: u64,
    /// Neither barred nor yet entered.
    open: u64,
}

thread_local! {
    static SPARE: RefCell<Vec<Vec<Word>>> = const { RefCell::new(Vec::new()) };
}

impl<'a> Flood<'a> {
    /// For a figure of this size, whose top left square may not enter `barred`.
    #[inline]
    pub fn new(size: u8, starts: &SquareSet<'a>, barred: &SquareSet) -> Self {
        let mut words = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        let word =
            |ring: u64, barred: u64| Word { ring, delayed: 0, touched: 0, open: !ring & !barred };
        words.clear();
        words.extend(
            starts.words.iter().zip(&barred.words).map(|(&ring, &barred)| word(ring, barred)),
        );
        let (terrain, is_used) = (starts.terrain, |word: &u64| *word != 0);
        let first = starts.words.iter().position(is_used).unwrap_or(0);
        let end = starts.words.iter().rposition(is_used).map_or(0, |last| last + 1);
        Self { terrain, exits: terrain.exits(size), words, span: first..end }
    }

    /// Moves on to the next ring, and says whether it or any later one has squares.
    #[inline]
    pub fn advance(&mut self) -> bool {
        let words = &mut self.words[..];
        let (exits, last) = (&self.exits[..words.len()], words.len());
        // A row down is so many words on and bits up, and a row up so many words back and bits up.
        // Multiplying shifts into two words at once.
        let width = usize::from(self.terrain.width);
        let (on, back) = (width / 64, width.div_ceil(64));
        let [downward, upward] =
            [width % 64, 64 * back - width].map(|bits| u128::from(1_u64 << bits));
        let Range { start, end } = self.span;
        let (mut before, mut down, mut up) = (0, 0, 0);
        let touch = |words: &mut [Word], nth: usize, squares: u128| {
            if let Some(word) = words.get_mut(nth) {
                word.touched |= squares as u64;
            }
        };
        let past = last.min(end + 1);
        for nth in start.saturating_sub(1)..past {
            let (ring, after) = (words[nth].ring, words.get(nth + 1).map_or(0, |it| it.ring));
            let (east, west) = (ring << 1 | before >> 63, ring >> 1 | after << 63);
            before = ring;
            let [e, w, s, n, se, nw, ne, sw] = exits[nth].steps;
            words[nth].touched |= east & e | west & w;
            down = (down >> 64) | (u128::from(east & se | ring & s | west & sw) * downward);
            up = (up >> 64) | (u128::from(east & ne | ring & n | west & nw) * upward);
            touch(words, nth + on, down);
            touch(words, nth.wrapping_sub(back), up);
        }
        touch(words, past + on, down >> 64);
        touch(words, past.wrapping_sub(back), up >> 64);
        let (mut first, mut new_end) = (last, 0);
        for nth in start.saturating_sub(back + 1)..last.min(end + on + 2) {
            let (Word { delayed, touched, open, .. }, rough) = (words[nth], exits[nth].rough);
            let entered = touched & open;
            let ring = entered & !rough | delayed;
            words[nth] = Word { ring, delayed: entered & rough, touched: 0, open: open ^ entered };
            if entered | delayed != 0 {
                (first, new_end) = (first.min(nth), nth + 1);
            }
        }
        self.span = first.min(new_end)..new_end;
        new_end > 0
    }

    /// The index of each square of the ring in hand, row by row.
    #[inline]
    pub fn ring(&self) -> impl Iterator<Item = usize> {
        self.span.clone().flat_map(|nth| bits(nth, self.words[nth].ring))
    }

    /// Those of its squares that are in a set.
    #[inline]
    pub(crate) fn ring_in(&self, set: &SquareSet) -> impl Iterator<Item = Square> {
        let indices =
            self.span.clone().flat_map(|nth| bits(nth, self.words[nth].ring & set.words[nth]));
        indices.map(|index| self.terrain.square(index))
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
        for _ in 0..cost {
            if !flood.advance() {
                break;
            }
            flood.span.clone().for_each(|nth| self.words[nth] |= flood.words[nth].ring);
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
                        flood.ring().for_each(|index| costs[index] = Some(cost));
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
