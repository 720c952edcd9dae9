//! What has been worked out about the empty map: what can be got at from a square, and the way there.

use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;
use fracas_grid::{Flood, Footprint, Square, SquareSet, Terrain};

use super::memo::{Memo, hash};

/// Past so many words of sets, or costs of squares, they are forgotten. Each is 2 MB.
const MAX_WORDS: usize = 1 << 18;
const MAX_COSTS: usize = 1 << 20;
/// Nobody minds a shot from further away than this, since it could not get out of range.
const MAX_RANGE: u8 = 30;
/// Up to so many goals, on a map of up to so many squares, each has ways of its own to be kept.
const FEW_GOALS: usize = 10;
const SMALL_AREA: usize = 64 * 64;
/// The cost of a square from which no way leads.
pub(super) const NO_WAY: u16 = u16::MAX;

#[derive(Default)]
pub(super) struct MapCache {
    /// Where each set's words start.
    sets: Memo<usize>,
    words: Vec<u64>,
    /// Where the costs start for each size and goals.
    ways: Memo<usize>,
    costs: Vec<u16>,
}

/// What it costs to get from each square to the nearest of some goals.
pub(super) struct Ways<'a> {
    terrain: &'a Terrain,
    costs: &'a [u16],
    starts: ArrayVec<usize, FEW_GOALS>,
}

impl Ways<'_> {
    #[inline]
    pub(super) fn cost(&self, from: Square) -> u16 {
        let index = self.terrain.index(from);
        self.starts.iter().fold(NO_WAY, |least, start| least.min(self.costs[start + index]))
    }
}

impl MapCache {
    /// Where a figure could move to.
    #[inline]
    pub(super) fn moves(&mut self, terrain: &Terrain, from: Footprint, stride: u8) -> &[u64] {
        self.set(terrain, from, [0, stride, 0, 0], |_| {
            SquareSet::of(terrain, [from.at]).flooded(from.size, &SquareSet::empty(terrain), stride)
        })
    }

    /// The squares that it could have in range after a move. A shot is taken to get round any wall
    /// that is no longer than the move.
    #[inline]
    pub(super) fn strikes(
        &mut self,
        terrain: &Terrain,
        from: Footprint,
        [stride, range]: [u8; 2],
    ) -> &[u64] {
        self.set(terrain, from, [1, stride, range, 0], |cache| {
            let mut squares;
            if stride == 0 {
                let near = terrain.around(from, range.min(MAX_RANGE));
                let is_seen = |&at: &Square| terrain.in_sight(from, Footprint { at, size: 1 });
                squares = SquareSet::of(terrain, near.filter(is_seen));
            } else if range > 1 {
                squares = SquareSet::from_words(terrain, cache.strikes(terrain, from, [0, range]));
                squares.grow(stride);
            } else {
                squares = SquareSet::from_words(terrain, cache.moves(terrain, from, stride));
                squares.stretch(1, from.size);
            }
            squares
        })
    }

    /// The squares from which a figure of this size could have a target in range after a move.
    #[inline]
    pub(super) fn posts(
        &mut self,
        terrain: &Terrain,
        target: Footprint,
        size: u8,
        [stride, range]: [u8; 2],
    ) -> &[u64] {
        self.set(terrain, target, [2, stride, range, size], |cache| {
            let mut squares =
                SquareSet::from_words(terrain, cache.strikes(terrain, target, [0, range]));
            squares.fit(size);
            squares.keep_footing(size);
            squares.flooded(size, &SquareSet::empty(terrain), stride)
        })
    }

    #[inline(always)]
    fn set<'a>(
        &mut self,
        terrain: &'a Terrain,
        Footprint { at, size }: Footprint,
        [kind, stride, range, other]: [u8; 4],
        make: impl FnOnce(&mut Self) -> SquareSet<'a>,
    ) -> &[u64] {
        let key = hash(&u64::from_le_bytes([at.x, at.y, size, kind, stride, range, other, 0]));
        let start = self.sets.get(key).unwrap_or_else(|| self.add_set(key, make));
        &self.words[start..][..terrain.area().div_ceil(64)]
    }

    #[inline(never)]
    fn add_set<'a>(&mut self, key: u64, make: impl FnOnce(&mut Self) -> SquareSet<'a>) -> usize {
        let set = make(self);
        if self.words.len() > MAX_WORDS {
            self.sets.clear();
            self.words.clear();
        }
        let start = self.words.len();
        self.words.extend_from_slice(set.as_ref());
        self.sets.insert(key, start)
    }

    /// For a figure of this size. A square beside a goal costs 1.
    #[inline]
    pub(super) fn ways<'a>(
        &'a mut self,
        terrain: &'a Terrain,
        size: u8,
        goals: impl Iterator<Item = Footprint> + Clone,
    ) -> Ways<'a> {
        if self.costs.len() > MAX_COSTS {
            self.ways.clear();
            self.costs.clear();
        }
        let mut few = ArrayVec::<_, FEW_GOALS>::new();
        let is_few =
            terrain.area() <= SMALL_AREA && goals.clone().all(|it| few.try_push(it).is_ok());
        let starts = match is_few {
            true => few.iter().map(|&goal| self.flood(terrain, size, [goal].into_iter())).collect(),
            false => ArrayVec::from_iter([self.flood(terrain, size, goals)]),
        };
        Ways { terrain, costs: &self.costs, starts }
    }

    /// Where the costs of getting to any of some goals start.
    #[inline]
    fn flood(
        &mut self,
        terrain: &Terrain,
        size: u8,
        goals: impl Iterator<Item = Footprint> + Clone,
    ) -> usize {
        let mut hasher = super::memo::hasher();
        goals.clone().for_each(|it| (it.at, it.size, size).hash(&mut hasher));
        self.ways.get(hasher.finish()).unwrap_or_else(|| {
            let (start, mut beside) = (self.costs.len(), SquareSet::empty(terrain));
            goals.for_each(|goal| beside.add(self.posts(terrain, goal, size, [0, 1])));
            self.costs.resize(start + terrain.area(), NO_WAY);
            let mut flood = Flood::new(size, &beside, &SquareSet::empty(terrain));
            for cost in 1..NO_WAY {
                flood.ring().for_each(|index| self.costs[start + index] = cost);
                if !flood.advance() {
                    break;
                }
            }
            self.ways.insert(hasher.finish(), start)
        })
    }
}
