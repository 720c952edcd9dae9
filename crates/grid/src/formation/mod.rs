//! `acid.formation`: many figures, moved by one order. Those who can get in range are placed first,
//! and the rest follow.

mod engage;
mod follow;
mod range_search;

use std::cell::RefCell;
use std::ops::Range;

use self::range_search::RangeSearch;
use crate::fighter::FighterId;
use crate::search::Mover;
use crate::set::SquareSet;
use crate::square::{Footprint, Square};

/// Where a mob is told to go.
#[derive(Clone, Copy, Debug)]
pub enum Order {
    To(Square),
    /// As many as can get in range of this fighter do, and the rest close in.
    Against(FighterId),
    AwayFrom(Footprint),
}

/// A mob on the move, with the squares that it may not enter, and those that it may not end on.
struct March<'a, Bars> {
    mover: &'a Mover<'a, Bars>,
    barred: SquareSet<'a>,
    taken: SquareSet<'a>,
    speed: u8,
}

const UNCLAIMED: u16 = u16::MAX;

/// The squares that a mob's figures will move to. Borrowed from the thread, to save allocating.
#[derive(Default)]
pub struct Formation {
    squares: Vec<Square>,
    /// Which figures have a square in range.
    engaged: Vec<bool>,
    /// The figure that is to stand on each square of the map.
    claims: Vec<u16>,
    /// The squares in range that figures can get to, and each one's part of them, once it is known.
    options: Vec<Square>,
    parts: Vec<Option<Range<usize>>>,
    /// For each figure, the figure and the square through which the latest chain reached it.
    wanted_by: Vec<Option<(u16, Square)>>,
    queue: Vec<u16>,
    search: RangeSearch,
    /// Each figure's.
    ranges: Vec<u8>,
    /// The squares within a move of the mob, with their scores, from the nearest to its goal.
    ahead: Vec<(u32, Square)>,
    /// The score of each figure's own square, if a way leads there.
    scores: Vec<Option<u32>>,
    /// All that the last two plans rested on. An order is planned to check it, and then at once to
    /// carry it out.
    inputs: [Vec<u64>; 2],
}

thread_local! {
    static SPARE: RefCell<Formation> = RefCell::default();
}

impl Formation {
    /// Lends the thread's formation, which must not be asked for again meanwhile.
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        SPARE.with_borrow_mut(work)
    }

    /// A single creature's one square.
    pub fn alone(&mut self, square: Square) -> &[Square] {
        self.inputs[0].clear();
        self.squares.clear();
        self.squares.push(square);
        &self.squares
    }

    /// Each figure's square after the order. `ranges` are those of their weapons.
    pub fn plan(
        &mut self,
        mover: &Mover<impl Fn(FighterId) -> bool>,
        order: Order,
        speed: u8,
        ranges: impl Iterator<Item = u8>,
    ) -> &[Square] {
        let terrain = mover.terrain;
        let starts = mover.board.squares(mover.id);
        self.ranges.clear();
        self.ranges.reserve(mover.board.piece(mover.id).most);
        self.ranges.extend(ranges);
        let (barred, taken) = (mover.barred(), mover.taken());
        if self.is_planned(mover, (order, speed), [&barred, &taken]) {
            return &self.squares;
        }
        let march = &March { mover, barred, taken, speed };
        self.make_room(starts, terrain.area(), mover.board.piece(mover.id).most, speed);
        for (nth, &at) in starts.iter().enumerate() {
            self.claims[terrain.index(at)] = nth as u16;
        }
        match order {
            Order::To(square) => self.close_in(march, &[square]),
            Order::Against(target) => {
                let ranges = std::mem::take(&mut self.ranges);
                self.engage(march, target, &ranges);
                self.ranges = ranges;
                self.close_in(march, mover.board.squares(target));
            }
            Order::AwayFrom(source) => {
                let gap = |at| source.distance(Footprint { at, size: 1 });
                self.follow(mover, speed, |at| u32::from(u8::MAX - gap(at)));
            }
        }
        for &at in &self.squares {
            self.claims[terrain.index(at)] = UNCLAIMED;
        }
        &self.squares
    }

    /// Whether the last plan was this one. If not, the next is taken to be.
    fn is_planned(
        &mut self,
        mover: &Mover<impl Fn(FighterId) -> bool>,
        (order, speed): (Order, u8),
        sets: [&SquareSet; 2],
    ) -> bool {
        let ([last, next], board) = (&mut self.inputs, mover.board);
        let word = |Footprint { at, size }, more: u8| {
            u64::from(u32::from_le_bytes([at.x, at.y, size, more]))
        };
        next.clear();
        if let Order::Against(target) = order {
            next.extend([mover.terrain.serial, speed.into(), board.squares(target).len() as u64]);
            next.extend(board.figures(target).map(|it| word(it, 0)));
            next.extend(
                board.figures(mover.id).zip(&self.ranges).map(|(it, &range)| word(it, range)),
            );
            sets.iter().for_each(|set| next.extend_from_slice(&set.words));
        }
        std::mem::swap(last, next);
        !last.is_empty() && last == next
    }

    fn make_room(&mut self, starts: &[Square], area: usize, most: usize, speed: u8) {
        fn reset<T>(list: &mut Vec<T>, room: usize) {
            list.clear();
            list.reserve(room);
        }
        reset(&mut self.squares, most);
        reset(&mut self.engaged, most);
        reset(&mut self.options, most * (2 * usize::from(speed) + 1).pow(2).min(area));
        reset(&mut self.parts, most);
        reset(&mut self.ahead, area);
        reset(&mut self.scores, most);
        reset(&mut self.wanted_by, most);
        reset(&mut self.queue, most);
        self.squares.extend_from_slice(starts);
        self.engaged.resize(starts.len(), false);
        self.parts.resize(starts.len(), None);
        self.scores.resize(starts.len(), None);
        self.wanted_by.resize(starts.len(), None);
        self.claims.resize(area.max(self.claims.len()), UNCLAIMED);
    }
}
