//! What has been worked out about the map: sight from a square, and the way to some squares.

use fracas_grid::{Flood, Footprint, SquareSet, Terrain};

use super::cache::{Memo, hash};

/// Past this many words, sights are forgotten.
const MAX_WORDS: usize = 1 << 18;
/// Nobody minds a shot from further away than this, since it could not get out of range.
const MAX_RANGE: u8 = 30;
/// The squares of all the ways that are kept.
const MAX_SQUARES: usize = 1 << 17;
/// The cost of a square from which no way leads.
pub(super) const NO_WAY: u16 = u16::MAX;

#[derive(Default)]
pub(super) struct MapCache {
    /// Where each sight's words start.
    sights: Memo<usize>,
    words: Vec<u64>,
    /// Where each way's costs start.
    ways: Memo<usize>,
    costs: Vec<u16>,
}

impl MapCache {
    /// The squares in range and sight of a figure.
    #[inline]
    pub(super) fn in_range<'a>(
        &mut self,
        terrain: &'a Terrain,
        of: Footprint,
        range: u8,
    ) -> SquareSet<'a> {
        let range = range.min(MAX_RANGE);
        let key = hash(&u32::from_le_bytes([of.at.x, of.at.y, of.size, range]));
        if let Some(start) = self.sights.get(key) {
            return SquareSet::from_words(
                terrain,
                &self.words[start..][..terrain.area().div_ceil(64)],
            );
        }
        if self.words.len() > MAX_WORDS {
            self.sights.clear();
            self.words.clear();
        }
        let seen =
            terrain.around(of, range).filter(|&at| terrain.in_sight(of, Footprint { at, size: 1 }));
        let set = SquareSet::of(terrain, seen);
        self.sights.insert(key, self.words.len());
        self.words.extend_from_slice(set.words());
        set
    }

    /// For each square by index, what it costs a figure of this size to get to any of `goals`.
    #[inline]
    pub(super) fn costs(&mut self, terrain: &Terrain, size: u8, goals: &SquareSet) -> &[u16] {
        let key = hash(&(size, goals.words()));
        let start = self.ways.get(key).unwrap_or_else(|| {
            if self.costs.len() > MAX_SQUARES {
                self.ways.clear();
                self.costs.clear();
            }
            let start = self.costs.len();
            self.costs.resize(start + terrain.area(), NO_WAY);
            let (costs, mut flood) =
                (&mut self.costs[start..], Flood::new(size, goals, &SquareSet::empty(terrain)));
            for cost in 0..NO_WAY {
                flood.ring().for_each(|index| costs[index] = cost);
                if !flood.advance() {
                    break;
                }
            }
            self.ways.insert(key, start)
        });
        &self.costs[start..][..terrain.area()]
    }
}
