//! `fog`: what a party sees of a map and its walls.

use crate::segment::Segment;
use crate::set::SquareSet;
use crate::square::{Footprint, Square};
use crate::terrain::Terrain;

impl Terrain {
    /// Those of some squares that are seen from any of the `viewpoints`. What is solid is seen
    /// when a square beside it is.
    pub fn seen_among<'a>(&'a self, among: &SquareSet, viewpoints: &[Square]) -> SquareSet<'a> {
        let mut wanted = SquareSet::of(self, among.iter().filter(|&at| self.is_solid(at)));
        wanted.grow(1);
        wanted.add(among);
        let is_seen = |&at: &Square| {
            !self.is_solid(at) && viewpoints.iter().any(|&from| self.is_clear(from, at))
        };
        let open = SquareSet::of(self, wanted.iter().filter(is_seen));
        let shows = |&at: &Square| {
            let mut beside = self.around(Footprint { at, size: 1 }, 1);
            self.is_solid(at) && beside.any(|from| open.contains(from) && self.shows_to(at, from))
        };
        let mut seen = SquareSet::of(self, among.iter().filter(shows));
        seen.add(&open);
        seen.keep(among);
        seen
    }
}

impl Segment {
    /// Its parts that are on some squares, or on their edges.
    pub fn parts_on(self, set: &SquareSet) -> impl Iterator<Item = Self> {
        let squares = self.squares(set.terrain.width, set.terrain.height);
        squares.filter(|&at| set.contains(at)).filter_map(move |at| self.part_on(at))
    }
}
