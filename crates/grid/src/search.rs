//! `movement`: where a figure can go, and by what path.

use std::cell::RefCell;

use crate::board::Board;
use crate::fighter::FighterId;
use crate::set::SquareSet;
use crate::square::{Bounds, Footprint, Square};
use crate::terrain::{Gait, STEPS, Terrain};

/// A fighter about to move, and who stands in its way.
pub struct Mover<'a, Bars> {
    pub(crate) board: &'a Board,
    pub(crate) id: FighterId,
    bars: Bars,
    gait: Gait,
    /// The board's, as its gait finds it.
    pub(crate) terrain: &'a Terrain,
}

impl<'a, Bars: Fn(FighterId) -> bool> Mover<'a, Bars> {
    #[inline]
    pub fn new(board: &'a Board, id: FighterId, bars: Bars) -> Self {
        Self { board, id, bars, gait: Gait::Walking, terrain: board.terrain() }
    }

    #[inline]
    pub fn with_gait(self, gait: Gait) -> Self {
        Self { gait, terrain: self.board.terrain().crossed_by(gait), ..self }
    }

    #[inline]
    pub fn here(&self) -> Footprint {
        self.board.footprint(self.id)
    }

    /// Whether a single creature's move may end there.
    #[inline]
    pub fn may_end(&self, at: Square) -> bool {
        let there = self.board.placed(self.id, at);
        !self.board.any_holder(there, |id| id != self.id)
            && (self.gait != Gait::Flying || self.board.terrain().fits(there))
    }

    #[inline]
    pub(crate) fn is_barred(&self, at: Square) -> bool {
        self.board.any_holder(self.board.placed(self.id, at), &self.bars) && !self.gait.flies()
    }

    /// Every square that it may not enter.
    #[inline]
    pub(crate) fn barred(&self) -> SquareSet<'a> {
        let mut barred = self.board.held_by(|id| (self.bars)(id) && !self.gait.flies());
        barred.fit(self.here().size);
        barred
    }

    /// Every square that it may not end on.
    #[inline]
    pub(crate) fn taken(&self) -> SquareSet<'a> {
        let mut taken = self.board.held_by_others(self.id);
        taken.fit(self.here().size);
        if self.gait == Gait::Flying {
            taken.add_unfit(self.here().size);
        }
        taken
    }

    /// Every square that any of its figures could end a move on, but for their own.
    #[inline]
    pub fn reachable(&self, speed: u8) -> SquareSet<'a> {
        let starts = SquareSet::of(self.terrain, self.board.squares(self.id).iter().copied());
        let mut squares = starts.clone().flooded(self.here().size, &self.barred(), speed);
        squares.remove(starts);
        squares.remove(self.taken());
        squares
    }

    /// The cost of the plainest way between two squares, if it is open: straight, and then diagonal.
    /// Where no step of it is rough, it is also the path that a search would find.
    #[inline]
    pub(crate) fn beeline(
        &self,
        mut at: Square,
        to: Square,
        mut visit: impl FnMut(Square),
    ) -> Option<u16> {
        let terrain = self.terrain;
        let (footings, mut cost) = (terrain.footings(self.board.piece(self.id).size), 0);
        let (dx, dy) = (to.x.cmp(&at.x) as i8, to.y.cmp(&at.y) as i8);
        let (run, rise) = (at.x.abs_diff(to.x), at.y.abs_diff(to.y));
        let straight = if run > rise { (dx, 0) } else { (0, dy) };
        for (step, count) in [(straight, run.abs_diff(rise)), ((dx, dy), run.min(rise))] {
            let bit = STEPS.iter().position(|&it| it == step).unwrap_or(0);
            for _ in 0..count {
                let is_open = footings[terrain.index(at)].exits >> bit & 1 == 1;
                at = at.offset(step);
                if !is_open || self.is_barred(at) {
                    return None;
                }
                cost += u16::from(footings[terrain.index(at)].cost);
                visit(at);
            }
        }
        Some(cost)
    }

    /// Every square that a figure could cross from `from`, the cheapest first.
    pub fn flood(&self, from: Square, speed: u8) -> Search<'a> {
        self.seek([from], speed.into(), |_| 0, |_| false)
    }

    /// The squares, other than its own, on which a figure's move could end.
    pub fn destinations(&self, speed: u8) -> Vec<Square> {
        let starts = self.board.squares(self.id);
        let search = self.seek(starts.iter().copied(), speed.into(), |_| 0, |_| false);
        search.reached()[starts.len()..].iter().copied().filter(|&at| self.may_end(at)).collect()
    }

    /// Whether there are any.
    pub fn can_move(&self, speed: u8) -> bool {
        let starts = self.board.squares(self.id);
        let mut settled = 0;
        let elsewhere = |at| {
            settled += 1;
            settled > starts.len() && self.may_end(at)
        };
        self.seek(starts.iter().copied(), speed.into(), |_| 0, elsewhere).found().is_some()
    }

    /// The cheapest square within `speed` that is free and `will_do`. Such squares must be no
    /// further than `range` from one of `aims`.
    pub fn step_to(
        &self,
        speed: u8,
        aims: impl IntoIterator<Item = Footprint>,
        range: u8,
        will_do: impl Fn(Footprint) -> bool,
    ) -> Option<Square> {
        let (here, bounds) = (self.here(), Bounds::of(aims.into_iter()));
        let to_go = |at| bounds.distance(here.moved_to(at)).saturating_sub(range);
        let arrived = |at| to_go(at) == 0 && self.may_end(at) && will_do(here.moved_to(at));
        self.seek([here.at], speed.into(), to_go, arrived).found()
    }

    /// The square of lowest `score` that a figure on `from` can get to and is `free` to end on.
    pub(crate) fn best_within(
        &self,
        from: Square,
        speed: u8,
        score: impl Fn(Square) -> u32,
        free: impl Fn(Square) -> bool,
    ) -> Square {
        let terrain = self.terrain;
        let mut best = ((score(from), 0), from);
        let span =
            |at: u8, length: u8| at.saturating_sub(speed)..length.min(at.saturating_add(speed + 1));
        for y in span(from.y, terrain.height) {
            for at in span(from.x, terrain.width).map(|x| Square::new(x, y)) {
                let rank = (score(at), at.distance(from));
                if rank < best.0 && terrain.fits(self.board.placed(self.id, at)) && free(at) {
                    best = (rank, at);
                }
            }
        }
        // The best as the crow flies can usually be walked to, and one path is far less work.
        let to = best.1;
        let path = self.seek([from], speed.into(), |at| at.distance(to), |at| at == to).found();
        path.unwrap_or_else(|| {
            let search = self.flood(from, speed);
            let reached = search.reached().iter().copied().filter(|&at| free(at));
            reached.min_by_key(|&at| score(at)).unwrap_or(from)
        })
    }

    /// The end of one move along the best way to within `range` of `target`. If there is no way,
    /// it heads for the nearest square that is `otherwise` worth reaching, or else as near as it
    /// can get.
    pub fn approach(
        &self,
        target: FighterId,
        range: u8,
        speed: u8,
        otherwise: impl Fn(Footprint) -> bool,
    ) -> Square {
        let here = self.here();
        let aim = self.board.nearest(here, target);
        let arrived = |at| {
            let there = here.moved_to(at);
            let reaches =
                self.board.reaches(there, target, range) || self.terrain.reaches(there, aim, range);
            reaches && self.may_end(at)
        };
        let to_go = |at| here.moved_to(at).distance(aim).saturating_sub(range);
        let may_enter = |cost| cost <= speed;
        let mut search = self.explore([here.at], u16::MAX, to_go, arrived, may_enter);
        // After a detour to the nearest figure, another may be fewer steps away.
        if let Some(cost) = search.found().and_then(|goal| search.cost(goal))
            && cost > to_go(here.at).into()
            && self.board.squares(target).len() > 1
        {
            let bounds = self.board.bounds(target);
            let to_any = |at| bounds.distance(here.moved_to(at)).saturating_sub(range);
            let shorter = self.explore([here.at], cost - 1, to_any, arrived, may_enter);
            if shorter.found().is_some() {
                search = shorter;
            }
        }
        let free = || search.reached().iter().copied().filter(|&at| self.may_end(at));
        let goal = search.found().or_else(|| {
            let others = free().filter(|&at| otherwise(here.moved_to(at)));
            let other = others.min_by_key(|&at| search.cost(at));
            other.or_else(|| free().min_by_key(|&at| (to_go(at), search.cost(at))))
        });
        let within = |at: &Square| search.cost(*at) <= Some(speed.into()) && self.may_end(*at);
        goal.and_then(|goal| search.back_from(goal).find(within)).unwrap_or(here.at)
    }

    #[inline]
    pub fn seek(
        &self,
        from: impl IntoIterator<Item = Square>,
        budget: u16,
        to_go: impl Fn(Square) -> u8,
        arrived: impl FnMut(Square) -> bool,
    ) -> Search<'a> {
        self.explore(from, budget, to_go, arrived, |_| true)
    }

    /// A* with a ring of buckets, as steps cost only 1 or 2. `to_go` must never overestimate, must
    /// change by at most 1 a step, and must be the same for each of the squares `from`.
    /// `may_enter` is asked of each step's cost.
    pub(crate) fn explore(
        &self,
        from: impl IntoIterator<Item = Square>,
        budget: u16,
        to_go: impl Fn(Square) -> u8,
        mut arrived: impl FnMut(Square) -> bool,
        may_enter: impl Fn(u8) -> bool,
    ) -> Search<'a> {
        let terrain = self.terrain;
        let size = self.board.piece(self.id).size;
        let footings = terrain.footings(size);
        let strides = terrain.strides();
        let mut search = Search::new(terrain);
        let Scratch { marks, era, buckets, reached } = &mut search.scratch;
        let (marks, era) = (&mut marks[..], *era);
        let mut level = 0;
        for at in from {
            level = usize::from(to_go(at));
            marks[terrain.index(at)] = Mark { era, cost: 0, came: START, settled: false };
            buckets[level % 4].push(at);
        }
        while buckets.iter().any(|bucket| !bucket.is_empty()) {
            while let Some(at) = buckets[level % 4].pop() {
                let mark = &mut marks[terrain.index(at)];
                if std::mem::replace(&mut mark.settled, true) {
                    continue;
                }
                let so_far = mark.cost;
                reached.push(at);
                if arrived(at) {
                    search.found = Some(at);
                    return search;
                }
                if so_far == budget {
                    continue;
                }
                // Most neighbours have a way as cheap already. Sifting them out takes no branch.
                let here = terrain.index(at);
                let mut exits = footings[here].exits;
                for (step, stride) in strides.into_iter().enumerate() {
                    let known = marks[here.wrapping_add_signed(stride).min(marks.len() - 1)];
                    let is_beaten = (known.era == era) & (known.cost <= so_far + 1);
                    exits &= !(u8::from(is_beaten) << step);
                }
                // Diagonals go in first, so that straight steps come out first.
                while let Some(step) = exits.checked_ilog2() {
                    exits ^= 1 << step;
                    let next = at.offset(STEPS[step as usize]);
                    let (index, toll) = (terrain.index(next), footings[terrain.index(next)].cost);
                    let cost = so_far.saturating_add(toll.into());
                    if marks[index].era == era && marks[index].cost <= cost {
                        continue;
                    }
                    let estimate = usize::from(cost) + usize::from(to_go(next));
                    if estimate <= usize::from(budget) && may_enter(toll) && !self.is_barred(next) {
                        marks[index] = Mark { era, cost, came: step as u8, settled: false };
                        buckets[estimate % 4].push(next);
                    }
                }
            }
            level += 1;
        }
        search
    }
}

/// What a search found. Its buffers are borrowed from the thread, so searching does not allocate.
pub struct Search<'a> {
    terrain: &'a Terrain,
    scratch: Scratch,
    found: Option<Square>,
}

#[derive(Default)]
struct Scratch {
    marks: Vec<Mark>,
    /// Marks from an earlier era count as blank, which saves clearing them.
    era: u32,
    buckets: [Vec<Square>; 4],
    reached: Vec<Square>,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    era: u32,
    cost: u16,
    /// The index in `STEPS` of the step that led here.
    came: u8,
    settled: bool,
}

const START: u8 = u8::MAX;

thread_local! {
    static SPARE: RefCell<Vec<Scratch>> = const { RefCell::new(Vec::new()) };
}

impl<'a> Search<'a> {
    fn new(terrain: &'a Terrain) -> Self {
        let mut scratch = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        if scratch.marks.len() < terrain.area() || scratch.era == u32::MAX {
            let room = || Vec::with_capacity(terrain.area());
            let marks = vec![Mark::default(); terrain.area()];
            scratch = Scratch { marks, era: 0, buckets: [(); 4].map(|()| room()), reached: room() };
        }
        scratch.era += 1;
        scratch.buckets.iter_mut().for_each(Vec::clear);
        scratch.reached.clear();
        Self { terrain, scratch, found: None }
    }

    pub fn found(&self) -> Option<Square> {
        self.found
    }

    /// The squares that it settled, in the order that it did.
    pub fn reached(&self) -> &[Square] {
        &self.scratch.reached
    }

    #[inline]
    pub fn cost(&self, at: Square) -> Option<u16> {
        let mark = self.scratch.marks[self.terrain.index(at)];
        (mark.era == self.scratch.era).then_some(mark.cost)
    }

    pub(crate) fn back_from(&self, end: Square) -> impl Iterator<Item = Square> {
        std::iter::successors(Some(end), |&at| {
            let (dx, dy) =
                STEPS.get(usize::from(self.scratch.marks[self.terrain.index(at)].came))?;
            Some(at.offset((-dx, -dy)))
        })
    }
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        SPARE.with_borrow_mut(|spare| spare.push(std::mem::take(&mut self.scratch)));
    }
}
