//! `acid.formation`: many figures, moved by one order.

use std::cell::RefCell;

use crate::fighter::FighterId;
use crate::search::Mover;
use crate::square::{Bounds, Footprint, Square};

/// Where a mob is told to go.
#[derive(Clone, Copy, Debug)]
pub enum Order {
    To(Square),
    /// As many as can get in range of this fighter do, and the rest close in.
    Against(FighterId),
    AwayFrom(Footprint),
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
    /// The squares in range that each figure can get to, end to end.
    options: Vec<Square>,
    option_ends: Vec<usize>,
    /// For each figure, the figure and the square through which the latest chain reached it.
    wanted_by: Vec<Option<(u16, Square)>>,
    queue: Vec<u16>,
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
        self.squares.clear();
        self.squares.push(square);
        &self.squares
    }

    /// Each figure's square after the order. `range` is that of the nth figure's weapon.
    pub fn plan(
        &mut self,
        mover: &Mover<impl Fn(FighterId) -> bool>,
        order: Order,
        speed: u8,
        range: impl Fn(usize) -> u8,
    ) -> &[Square] {
        let terrain = mover.board.terrain();
        let starts = mover.board.squares(mover.id);
        self.make_room(starts, terrain.area(), mover.board.piece(mover.id).most, speed);
        for (nth, &at) in starts.iter().enumerate() {
            self.claims[terrain.index(at)] = nth as u16;
        }
        match order {
            Order::To(square) => self.close_in(mover, &[square], speed),
            Order::Against(target) => {
                self.engage(mover, target, speed, range);
                self.close_in(mover, mover.board.squares(target), speed);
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

    fn make_room(&mut self, starts: &[Square], area: usize, most: usize, speed: u8) {
        fn reset<T>(list: &mut Vec<T>, room: usize) {
            list.clear();
            list.reserve(room);
        }
        reset(&mut self.squares, most);
        reset(&mut self.engaged, most);
        reset(&mut self.options, most * (2 * usize::from(speed) + 1).pow(2).min(area));
        reset(&mut self.option_ends, most);
        reset(&mut self.wanted_by, most);
        reset(&mut self.queue, most);
        self.squares.extend_from_slice(starts);
        self.engaged.resize(starts.len(), false);
        self.wanted_by.resize(starts.len(), None);
        self.claims.resize(area.max(self.claims.len()), UNCLAIMED);
    }

    /// A largest matching of figures to squares in range: one who is in range already shifts along
    /// if that makes room for another.
    fn engage(
        &mut self,
        mover: &Mover<impl Fn(FighterId) -> bool>,
        target: FighterId,
        speed: u8,
        range: impl Fn(usize) -> u8,
    ) {
        let board = mover.board;
        let starts = board.squares(mover.id);
        let in_range = |at, range| board.reaches(Footprint { at, size: 1 }, target, range);
        for (nth, &at) in starts.iter().enumerate() {
            self.engaged[nth] = in_range(at, range(nth));
        }
        if !self.engaged.contains(&false) {
            return;
        }
        let bounds = Bounds::of(board.figures(target));
        for (nth, &from) in starts.iter().enumerate() {
            let range = range(nth);
            if bounds.gap(from) <= speed.saturating_add(range) {
                let to_go = |at| bounds.gap(at).saturating_sub(range);
                let search = mover.seek([from], speed.into(), to_go, |_| false);
                let near = search.reached().iter().filter(|&&at| to_go(at) == 0);
                self.options.extend(near.filter(|&&at| mover.may_end(at) && in_range(at, range)));
            }
            self.option_ends.push(self.options.len());
        }
        for nth in 0..starts.len() {
            if !self.engaged[nth] {
                self.make_way(mover, nth as u16);
            }
        }
    }

    /// Looks for a chain of figures, each taking the next one's square, that ends on a free one.
    fn make_way(&mut self, mover: &Mover<impl Fn(FighterId) -> bool>, first: u16) {
        let terrain = mover.board.terrain();
        self.queue.clear();
        self.queue.push(first);
        let mut looked = 0;
        while let Some(&nth) = self.queue.get(looked) {
            looked += 1;
            let start = nth.checked_sub(1).map_or(0, |before| self.option_ends[before as usize]);
            let options = &self.options[start..self.option_ends[nth as usize]];
            if let Some(&free) =
                options.iter().find(|&&at| self.claims[terrain.index(at)] == UNCLAIMED)
            {
                self.claims[terrain.index(self.squares[first as usize])] = UNCLAIMED;
                let mut link = Some((nth, free));
                while let Some((nth, at)) = link {
                    (self.squares[nth as usize], self.claims[terrain.index(at)]) = (at, nth);
                    link = self.wanted_by[nth as usize];
                }
                self.engaged[first as usize] = true;
                // After a failure the marks stay, as those figures have nowhere to go for anyone.
                self.queue.iter().for_each(|&nth| self.wanted_by[nth as usize] = None);
                return;
            }
            for &at in options {
                let holder = self.claims[terrain.index(at)];
                if self.engaged[holder as usize] && self.wanted_by[holder as usize].is_none() {
                    self.wanted_by[holder as usize] = Some((nth, at));
                    self.queue.push(holder);
                }
            }
        }
    }

    fn close_in(&mut self, mover: &Mover<impl Fn(FighterId) -> bool>, goals: &[Square], speed: u8) {
        let terrain = mover.board.terrain();
        let mut waiting = self.engaged.iter().filter(|engaged| !**engaged).count();
        let (Some(&goal), 1..) = (goals.first(), waiting) else { return };
        let ways = mover.seek(
            goals.iter().copied(),
            u16::MAX,
            |_| 0,
            |at| {
                let figure = self.engaged.get(usize::from(self.claims[terrain.index(at)]));
                waiting -= usize::from(figure == Some(&false));
                waiting == 0
            },
        );
        // Where no way leads, as across water, they go as near as they can.
        let no_way = |at: Square| u16::MAX - 256 + u16::from(at.distance(goal));
        self.follow(mover, speed, |at| {
            u32::from(ways.cost(at).unwrap_or_else(|| no_way(at))) << 16
                | at.spread(goal).min(0xffff)
        });
    }

    /// Each figure not yet placed takes the square of lowest `score`, the foremost first.
    fn follow(
        &mut self,
        mover: &Mover<impl Fn(FighterId) -> bool>,
        speed: u8,
        score: impl Fn(Square) -> u32,
    ) {
        let terrain = mover.board.terrain();
        self.queue.clear();
        self.queue
            .extend((0..self.squares.len() as u16).filter(|&nth| !self.engaged[nth as usize]));
        self.queue.sort_unstable_by_key(|&nth| (score(self.squares[nth as usize]), nth));
        for &nth in &self.queue {
            let from = self.squares[nth as usize];
            self.claims[terrain.index(from)] = UNCLAIMED;
            let free = |at| self.claims[terrain.index(at)] == UNCLAIMED && mover.may_end(at);
            let to = mover.best_within(from, speed, &score, free);
            (self.squares[nth as usize], self.claims[terrain.index(to)]) = (to, nth);
        }
    }
}
