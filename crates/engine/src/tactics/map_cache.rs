//! What has been worked out about the empty map: what can be got at from a square, and the way there.

use arrayvec::ArrayVec;
use fracas_grid::{Flood, Footprint, Square, SquareSet, Terrain};

use super::memo::{Memo, hash};

/// Past so many bytes the zones are forgotten, and so are the ways.
const MAX_BYTES: usize = 4 << 20;
/// Nobody minds a shot from further away than this, since it could not get out of range.
const MAX_RANGE: u8 = 30;
/// Up to so many goals, on a map of up to so many squares, each has ways of its own to be kept.
const FEW_GOALS: usize = 10;
const SMALL_AREA: usize = 64 * 64;
/// The cost of a square from which no way leads.
pub(super) const NO_WAY: u16 = u16::MAX;
const UNKNOWN: u32 = u32::MAX;

/// Some squares that go with a figure's.
#[derive(Clone, Copy)]
pub(super) enum Zone {
    /// Where it could move to.
    Moves { stride: u8 },
    /// Those that it could have in range after a move. A shot is taken to get round any wall that
    /// is no longer than the move.
    Strikes { stride: u8, range: u8 },
    /// Those from which a figure of this size could have it in range after a move.
    Posts { size: u8, stride: u8, range: u8 },
}

#[derive(Default)]
pub(super) struct MapCache {
    /// For each zone and size of figure, where its part of `starts` is.
    zones: Memo<usize>,
    /// For each square, where its set is in `words`.
    starts: Vec<u32>,
    words: Vec<u64>,
    /// Where the costs start for each size and goals.
    ways: Memo<usize>,
    costs: Vec<u16>,
}

/// What it costs to get from each square to the nearest of some goals.
pub(super) struct Ways<'a> {
    terrain: &'a Terrain,
    /// For each goal, or for all together.
    costs: ArrayVec<&'a [u16], FEW_GOALS>,
}

impl Ways<'_> {
    #[inline]
    pub(super) fn cost(&self, from: Square) -> u16 {
        let (index, mut least) = (self.terrain.index(from), NO_WAY);
        for costs in &self.costs {
            least = least.min(costs[index]);
        }
        least
    }
}

impl MapCache {
    /// The zones of some figures of one size, together.
    #[inline]
    pub(super) fn zone<'a>(
        &mut self,
        terrain: &'a Terrain,
        figures: (&[Square], u8),
        zone: Zone,
    ) -> SquareSet<'a> {
        let mut squares = SquareSet::empty(terrain);
        self.add_zone(&mut squares, terrain, figures, zone);
        squares
    }

    #[inline]
    pub(super) fn add_zone(
        &mut self,
        to: &mut SquareSet,
        terrain: &Terrain,
        (figures, size): (&[Square], u8),
        zone: Zone,
    ) {
        let mut first = self.first(terrain, size, zone);
        for &at in figures {
            if self.starts[first + terrain.index(at)] == UNKNOWN
                && size_of_val(&*self.starts) + size_of_val(&*self.words) > MAX_BYTES
            {
                self.zones.clear();
                self.starts.clear();
                self.words.clear();
                first = self.first(terrain, size, zone);
            }
            to.add(self.words(terrain, first, Footprint { at, size }, zone));
        }
    }

    /// Where a zone's part of `starts` is, for figures of this size.
    #[inline]
    fn first(&mut self, terrain: &Terrain, size: u8, zone: Zone) -> usize {
        let zone = u64::from_le_bytes(match zone {
            Zone::Moves { stride } => [0, size, stride, 0, 0, 0, 0, 0],
            Zone::Strikes { stride, range } => [1, size, stride, range, 0, 0, 0, 0],
            Zone::Posts { size: other, stride, range } => [2, size, stride, range, other, 0, 0, 0],
        });
        let key = hash(&(terrain.serial, zone));
        self.zones.get(key).unwrap_or_else(|| {
            self.starts.resize(self.starts.len() + terrain.area(), UNKNOWN);
            self.zones.insert(key, self.starts.len() - terrain.area())
        })
    }

    /// The words of one figure's zone, and any after them.
    #[inline(always)]
    fn words(&mut self, terrain: &Terrain, first: usize, figure: Footprint, zone: Zone) -> &[u64] {
        let slot = first + terrain.index(figure.at);
        if self.starts[slot] == UNKNOWN {
            self.starts[slot] = self.work_out(terrain, figure, zone);
        }
        &self.words[self.starts[slot] as usize..]
    }

    /// Gives the start of its words.
    #[inline(never)]
    fn work_out(&mut self, terrain: &Terrain, figure: Footprint, zone: Zone) -> u32 {
        let (Footprint { at, size }, nothing) = (figure, SquareSet::empty(terrain));
        let mut other = |zone| {
            let (mut squares, first) = (nothing.clone(), self.first(terrain, size, zone));
            squares.add(self.words(terrain, first, figure, zone));
            squares
        };
        let mut squares;
        match zone {
            Zone::Moves { stride } => {
                squares = SquareSet::of(terrain, [at]).flooded(size, &nothing, stride);
            }
            Zone::Strikes { stride: 0, range } => {
                let near = terrain.around(figure, range.min(MAX_RANGE));
                let is_seen = |&at: &Square| terrain.in_sight(figure, Footprint { at, size: 1 });
                squares = SquareSet::of(terrain, near.filter(is_seen));
            }
            Zone::Strikes { stride, range: range @ 2.. } => {
                squares = other(Zone::Strikes { stride: 0, range });
                squares.grow(stride);
            }
            Zone::Strikes { stride, .. } => {
                squares = other(Zone::Moves { stride });
                squares.stretch(1, size);
            }
            Zone::Posts { size, stride, range } => {
                squares = other(Zone::Strikes { stride: 0, range });
                squares.fit(size);
                squares.keep_footing(size);
                squares = squares.flooded(size, &nothing, stride);
            }
        }
        let start = self.words.len();
        self.words.extend_from_slice(squares.as_ref());
        start as u32
    }

    /// For a figure of this size. A square beside a goal costs 1.
    #[inline]
    pub(super) fn ways<'a>(
        &'a mut self,
        terrain: &'a Terrain,
        size: u8,
        goals: impl Iterator<Item = Footprint> + Clone,
    ) -> Ways<'a> {
        if size_of_val(&*self.costs) > MAX_BYTES {
            self.ways.clear();
            self.costs.clear();
        }
        let mut few = ArrayVec::<_, FEW_GOALS>::new();
        let is_few =
            terrain.area() <= SMALL_AREA && goals.clone().all(|it| few.try_push(it).is_ok());
        let starts: ArrayVec<_, FEW_GOALS> = match is_few {
            true => few.iter().map(|&goal| self.flood(terrain, size, [goal].into_iter())).collect(),
            false => ArrayVec::from_iter([self.flood(terrain, size, goals)]),
        };
        Ways { terrain, costs: starts.iter().map(|&start| &self.costs[start..]).collect() }
    }

    /// Where the costs of getting to any of some goals start.
    #[inline]
    fn flood(
        &mut self,
        terrain: &Terrain,
        size: u8,
        goals: impl Iterator<Item = Footprint> + Clone,
    ) -> usize {
        let word = |it: Footprint| u32::from_le_bytes([it.at.x, it.at.y, it.size, size]);
        let key = goals.clone().fold(terrain.serial, |key, goal| hash(&(key, word(goal))));
        self.ways.get(key).unwrap_or_else(|| {
            let (start, mut beside) = (self.costs.len(), SquareSet::empty(terrain));
            let zone = Zone::Posts { size, stride: 0, range: 1 };
            goals.for_each(|it| self.add_zone(&mut beside, terrain, (&[it.at], it.size), zone));
            self.costs.resize(start + terrain.area(), NO_WAY);
            let mut flood = Flood::new(size, &beside, &SquareSet::empty(terrain));
            for cost in 1..NO_WAY {
                flood.each_in_ring(|index| self.costs[start + index] = cost);
                if !flood.advance() {
                    break;
                }
            }
            self.ways.insert(key, start)
        })
    }
}
