//! Where every figure is.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::fighter::FighterId;
use crate::set::{SquareSet, bits};
use crate::square::{Bounds, Footprint, Square};
use crate::terrain::{Gait, Terrain};

const NOBODY: FighterId = FighterId(u16::MAX);

/// What a board needs to know of one fighter.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub size: u8,
    /// The most figures that it can ever have.
    pub most: usize,
}

/// One fighter's figures.
#[derive(Clone, Copy, Debug)]
struct Group {
    /// Its part of `Board::squares`, which has room for `most`.
    start: u32,
    most: u32,
    count: u16,
    size: u8,
    /// Kept, since most questions of range are settled by it.
    bounds: Bounds,
}

#[derive(Debug)]
pub struct Board {
    terrain: Arc<Terrain>,
    groups: Vec<Group>,
    /// Each fighter's figures in listed order. The hidden keep theirs, but hold none.
    squares: Vec<Square>,
    holders: Vec<FighterId>,
    /// The same, as the words of a set.
    held: Vec<u64>,
    /// The downed, and corpses.
    lying: Vec<(FighterId, Square)>,
}

impl Board {
    pub fn new(terrain: impl Into<Arc<Terrain>>, pieces: impl Iterator<Item = Piece>) -> Self {
        let terrain = terrain.into();
        let mut slots = 0;
        let groups = pieces.map(|Piece { size, most }| {
            let start = slots as u32;
            slots += most;
            Group { start, most: most as u32, count: 0, size, bounds: Bounds::EMPTY }
        });
        Self {
            groups: groups.collect(),
            squares: vec![Square::default(); slots],
            holders: vec![NOBODY; terrain.area()],
            held: vec![0; terrain.area().div_ceil(64)],
            lying: Vec::with_capacity(slots),
            terrain,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.holders) + 3 * size_of_val(&*self.squares)
    }

    #[inline]
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// For the same map with other doors open.
    pub fn set_terrain(&mut self, terrain: Arc<Terrain>) {
        debug_assert_eq!(terrain.area(), self.terrain.area());
        self.terrain = terrain;
    }

    #[inline]
    pub fn piece(&self, id: FighterId) -> Piece {
        let Group { size, most, .. } = self.groups[id.index()];
        Piece { size, most: most as usize }
    }

    #[inline]
    fn slots(&self, id: FighterId) -> std::ops::Range<usize> {
        let Group { start, count, .. } = self.groups[id.index()];
        start as usize..start as usize + usize::from(count)
    }

    #[inline]
    pub fn squares(&self, id: FighterId) -> &[Square] {
        &self.squares[self.slots(id)]
    }

    /// What a figure of this fighter would cover from a square.
    #[inline]
    pub fn placed(&self, id: FighterId, at: Square) -> Footprint {
        Footprint { at, size: self.piece(id).size }
    }

    #[inline]
    pub fn figures(&self, id: FighterId) -> impl Iterator<Item = Footprint> + Clone {
        let size = self.piece(id).size;
        self.squares(id).iter().map(move |&at| Footprint { at, size })
    }

    /// Its first figure, or else where it lies.
    #[inline(always)]
    pub fn footprint(&self, id: FighterId) -> Footprint {
        let Group { start, count, size, .. } = self.groups[id.index()];
        let at = if count > 0 { self.squares[start as usize] } else { self.resting_place(id) };
        Footprint { at, size }
    }

    #[cold]
    fn resting_place(&self, id: FighterId) -> Square {
        self.lying_of(id).next().unwrap_or_default()
    }

    #[inline]
    pub fn holder(&self, square: Square) -> Option<FighterId> {
        Some(self.holders[self.terrain().index(square)]).filter(|&id| id != NOBODY)
    }

    #[inline(always)]
    pub(crate) fn any_holder(&self, it: Footprint, test: impl Fn(FighterId) -> bool) -> bool {
        if it.size == 1 {
            return self.holder(it.at).is_some_and(test);
        }
        self.any_holder_of_several(it, &test)
    }

    #[inline(never)]
    fn any_holder_of_several(&self, it: Footprint, test: &dyn Fn(FighterId) -> bool) -> bool {
        it.squares().any(|square| self.holder(square).is_some_and(test))
    }

    /// The squares that some fighters hold.
    #[inline]
    pub(crate) fn held_by(&self, test: impl Fn(FighterId) -> bool) -> SquareSet<'_> {
        let mut set = SquareSet::empty(self.terrain());
        for id in (0..self.groups.len()).map(FighterId::at) {
            // The hidden hold none of theirs.
            if test(id) && self.squares(id).first().is_some_and(|&at| self.holder(at) == Some(id)) {
                set.cover(self.squares(id), self.piece(id).size);
            }
        }
        set
    }

    /// The squares that all but one fighter hold.
    #[inline]
    pub(crate) fn held_by_others(&self, id: FighterId) -> SquareSet<'_> {
        let mut set = SquareSet::empty(self.terrain());
        set.add(&self.held);
        set.remove(self.held_by(|other| other == id));
        set
    }

    /// Whether a figure could stand there, with those who `give_way` gone.
    #[inline]
    pub fn is_free(&self, it: Footprint, give_way: &[FighterId]) -> bool {
        self.is_free_for(Gait::Walking, it, give_way)
    }

    /// The same, for one that may be able to stand in water.
    #[inline]
    pub fn is_free_for(&self, gait: Gait, it: Footprint, give_way: &[FighterId]) -> bool {
        self.fits(gait, it) && !self.any_holder(it, |id| !give_way.contains(&id))
    }

    /// Whether the terrain lets a figure end a move there.
    #[inline]
    pub fn fits(&self, gait: Gait, it: Footprint) -> bool {
        self.terrain().fits(it) || (gait.swims() && self.terrain().crossed_by(gait).fits(it))
    }

    /// Whether any figure of `target` is within range and sight.
    #[inline(always)]
    pub fn reaches(&self, from: Footprint, target: FighterId, range: u8) -> bool {
        self.groups[target.index()].bounds.distance(from) <= range
            && self.reaches_a_figure(from, target, range)
    }

    #[inline]
    fn reaches_a_figure(&self, from: Footprint, target: FighterId, range: u8) -> bool {
        let window = usize::from(from.size) + 2 * usize::from(range);
        match self.squares(target).len() <= window * window / 2 {
            true => self.figures(target).any(|figure| self.terrain.reaches(from, figure, range)),
            false => self.anyone_within(from, range, |id| id == target),
        }
    }

    /// The same, but the downed are reached where they lie.
    #[inline(always)]
    pub fn reaches_or_lying(&self, from: Footprint, target: FighterId, range: u8) -> bool {
        match self.squares(target) {
            [] => self.terrain().reaches(from, self.footprint(target), range),
            _ => self.reaches(from, target, range),
        }
    }

    /// The same from any figure of `id`.
    #[inline]
    pub fn in_range(&self, id: FighterId, target: FighterId, range: u8) -> bool {
        self.gap(id, target) <= range
            && self.figures(id).any(|from| self.reaches_or_lying(from, target, range))
    }

    #[inline]
    pub fn anyone_within(
        &self,
        from: Footprint,
        range: u8,
        test: impl Fn(FighterId) -> bool,
    ) -> bool {
        let is_seen = |id, at| {
            let size = self.piece(id).size;
            let at = if size == 1 { at } else { self.footprint(id).at };
            self.terrain.in_sight(from, Footprint { at, size })
        };
        let Terrain { width, height, .. } = *self.terrain;
        let Footprint { at: at @ Square { x, y }, size } = from;
        // Nearly every call is for the squares beside a small figure, away from the edges.
        if (size, range) == (1, 1) && (1..width - 1).contains(&x) && (1..height - 1).contains(&y) {
            let (width, mut held) = (usize::from(width), 0_u16);
            let block = &self.holders[self.terrain.index(at) - width - 1..][..2 * width + 3];
            let holder = |nth: usize| block[nth / 3 * width + nth % 3];
            (0..9).for_each(|nth| held |= u16::from(holder(nth) != NOBODY) << nth);
            return bits(0, held.into()).any(|nth| {
                let at = Square::new(x - 1 + nth as u8 % 3, y - 1 + nth as u8 / 3);
                test(holder(nth)) && is_seen(holder(nth), at)
            });
        }
        let [columns, rows] = self.terrain.window(from, range);
        // Plain loops take about half the work of `Terrain::around`.
        for y in rows {
            let row = self.terrain.index(Square::new(0, y));
            for x in columns.clone() {
                let id = self.holders[row + usize::from(x)];
                if id != NOBODY && test(id) && is_seen(id, Square::new(x, y)) {
                    return true;
                }
            }
        }
        false
    }

    /// The squares that a figure of size 1 would be beside a fighter on, were there no walls.
    #[inline]
    pub fn beside(&self, id: FighterId) -> SquareSet<'_> {
        let mut set = SquareSet::empty(self.terrain());
        set.cover(self.squares(id), self.piece(id).size);
        set.grow(1);
        set
    }

    /// The figure of `target` that is nearest.
    #[inline]
    pub fn nearest(&self, from: Footprint, target: FighterId) -> Footprint {
        let size = self.piece(target).size;
        match self.squares(target) {
            [] | [_] => self.footprint(target),
            squares => {
                let mut nearest = (u64::MAX, from.at);
                for &at in squares {
                    let (distance, spread) = from.nearness(Footprint { at, size });
                    let rank = u64::from(distance) << 32 | u64::from(spread);
                    nearest = if rank < nearest.0 { (rank, at) } else { nearest };
                }
                Footprint { at: nearest.1, size }
            }
        }
    }

    /// The box around its figures, or around where it lies.
    #[inline(always)]
    pub fn bounds(&self, id: FighterId) -> Bounds {
        let Group { count, bounds, .. } = self.groups[id.index()];
        if count > 0 { bounds } else { self.footprint(id).into() }
    }

    /// No more than the distance between two fighters, and exactly that if neither is a mob.
    #[inline(always)]
    pub fn gap(&self, one: FighterId, other: FighterId) -> u8 {
        self.bounds(one).gap_to(self.bounds(other))
    }

    /// The middle of a mob, or a single creature's own squares.
    pub fn centre(&self, id: FighterId) -> Footprint {
        let squares = self.squares(id);
        if squares.len() < 2 {
            return self.footprint(id);
        }
        let mean = |part: fn(&Square) -> u8| {
            let sum: usize = squares.iter().map(|square| usize::from(part(square))).sum();
            ((sum + squares.len() / 2) / squares.len()) as u8
        };
        self.placed(id, Square::new(mean(|square| square.x), mean(|square| square.y)))
    }

    #[inline(always)]
    fn hold(&mut self, id: FighterId, at: Square, holder: FighterId) {
        let figure = self.placed(id, at);
        let mut hold = |square| {
            let index = self.terrain.index(square);
            // A hidden fighter's squares may be another's by now.
            if holder != NOBODY || self.holders[index] == id {
                self.holders[index] = holder;
                let word = &mut self.held[index / 64];
                *word = *word & !(1 << (index % 64)) | u64::from(holder != NOBODY) << (index % 64);
            }
        };
        if figure.size == 1 { hold(at) } else { figure.squares().for_each(hold) }
    }

    /// Follows every change to its squares.
    #[inline]
    fn update_bounds(&mut self, id: FighterId) {
        self.groups[id.index()].bounds = match *self.squares(id) {
            [at] => self.placed(id, at).into(),
            _ => Bounds::of(self.figures(id)),
        };
    }

    /// Moves a fighter's `nth` figure to a free square.
    #[inline]
    pub fn shift(&mut self, id: FighterId, nth: usize, to: Square) {
        let slot = self.slots(id).start + nth;
        let from = std::mem::replace(&mut self.squares[slot], to);
        self.hold(id, from, NOBODY);
        self.hold(id, to, id);
        self.update_bounds(id);
    }

    /// Moves all its figures at once, so that one may take the square that another leaves.
    pub fn shift_all(&mut self, id: FighterId, to: &[Square]) {
        self.withdraw(id);
        let slots = self.slots(id);
        self.squares[slots].copy_from_slice(to);
        to.iter().for_each(|&square| self.hold(id, square, id));
        self.update_bounds(id);
    }

    /// Adds a figure on a free square, as the fighter's `nth`.
    pub fn insert(&mut self, id: FighterId, nth: usize, at: Square) {
        self.list(id, nth, at);
        self.hold(id, at, id);
    }

    /// Adds a hidden figure, which holds no square.
    pub(crate) fn list(&mut self, id: FighterId, nth: usize, at: Square) {
        self.groups[id.index()].count += 1;
        let slots = self.slots(id);
        let later = &mut self.squares[slots][nth..];
        later.rotate_right(1);
        later[0] = at;
        let Group { bounds, size, .. } = &mut self.groups[id.index()];
        *bounds = bounds.with(Footprint { at, size: *size });
    }

    pub fn remove(&mut self, id: FighterId, nth: usize) -> Square {
        let slots = self.slots(id);
        let later = &mut self.squares[slots][nth..];
        let at = later[0];
        later.rotate_left(1);
        self.groups[id.index()].count -= 1;
        self.update_bounds(id);
        self.hold(id, at, NOBODY);
        at
    }

    /// Makes the figure at the end of `among` the first of them.
    pub fn bring_forward(&mut self, id: FighterId, among: std::ops::RangeInclusive<usize>) {
        let slots = self.slots(id);
        self.squares[slots][among].rotate_right(1);
    }

    pub fn take_off(&mut self, id: FighterId, lies: bool) {
        if let (true, Some(&at)) = (lies, self.squares(id).first()) {
            self.lay(id, at);
        }
        self.withdraw(id);
        self.groups[id.index()].count = 0;
        self.update_bounds(id);
    }

    /// Frees its squares, which stay listed.
    pub(crate) fn withdraw(&mut self, id: FighterId) {
        for slot in self.slots(id) {
            self.hold(id, self.squares[slot], NOBODY);
        }
    }

    /// Gives a hidden figure a square to hold.
    pub(crate) fn occupy(&mut self, id: FighterId, nth: usize, at: Square) {
        let slot = self.slots(id).start + nth;
        self.squares[slot] = at;
        self.update_bounds(id);
        self.hold(id, at, id);
    }

    pub fn lying(&self) -> &[(FighterId, Square)] {
        &self.lying
    }

    pub fn lying_of(&self, id: FighterId) -> impl Iterator<Item = Square> {
        self.lying.iter().filter(move |(who, _)| *who == id).map(|(_, at)| *at)
    }

    /// Kept in listed order, so that equal boards are equal however they came about.
    pub fn lay(&mut self, id: FighterId, at: Square) {
        self.lying.insert(self.lying.partition_point(|(who, _)| *who <= id), (id, at));
    }

    pub fn unlay(&mut self, index: usize) {
        self.lying.remove(index);
    }

    pub fn keep_lying(&mut self, keep: impl Fn(FighterId) -> bool) {
        self.lying.retain(|(who, _)| keep(*who));
    }

    pub fn clear(&mut self) {
        self.groups.iter_mut().for_each(|it| (it.count, it.bounds) = (0, Bounds::EMPTY));
        self.holders.fill(NOBODY);
        self.held.fill(0);
        self.lying.clear();
    }

    fn lineup(&self) -> impl Iterator<Item = &[Square]> {
        (0..self.groups.len()).map(|index| self.squares(FighterId::at(index)))
    }
}

impl Clone for Board {
    fn clone(&self) -> Self {
        let mut lying = Vec::with_capacity(self.squares.len());
        lying.extend_from_slice(&self.lying);
        Self {
            terrain: Arc::clone(&self.terrain),
            squares: self.squares.clone(),
            groups: self.groups.clone(),
            holders: self.holders.clone(),
            held: self.held.clone(),
            lying,
        }
    }

    fn clone_from(&mut self, source: &Self) {
        // Threads share the terrain, and would otherwise fight over its count.
        if !Arc::ptr_eq(&self.terrain, &source.terrain) {
            self.terrain = Arc::clone(&source.terrain);
        }
        self.squares.clone_from(&source.squares);
        self.groups.clone_from(&source.groups);
        self.holders.clone_from(&source.holders);
        self.held.clone_from(&source.held);
        self.lying.clone_from(&source.lying);
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.lineup().eq(other.lineup()) && self.lying == other.lying
    }
}

impl Eq for Board {}

impl Hash for Board {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.lineup().for_each(|squares| squares.hash(hasher));
        self.lying.hash(hasher);
    }
}
