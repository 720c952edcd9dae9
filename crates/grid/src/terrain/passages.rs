//! What the ground joins and where it narrows, with nobody on it. Each is worked out when first asked.

use std::collections::VecDeque;
use std::sync::OnceLock;

use super::{MAX_SIZE, Terrain};
use crate::square::{Footprint, Square};

/// A wider gap is no choke point.
const WIDEST: usize = 3;
/// Nor is one that so many steps get round, or that has fewer squares than this on either side.
const DETOUR: u8 = 10;
const LEAST_ROOM: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Passages {
    /// For each size and square, a number that it shares with those that can be walked to.
    regions: [OnceLock<Vec<u16>>; MAX_SIZE],
    chokes: OnceLock<Vec<Option<u8>>>,
}

impl Terrain {
    /// Whether a figure could walk up to another.
    #[inline]
    pub fn leads_to(&self, from: Footprint, to: Footprint) -> bool {
        let regions = &self.passages.regions[usize::from(from.size) - 1];
        let regions = regions.get_or_init(|| self.find_regions(from.size));
        let joins = |at| regions[self.index(at)] == regions[self.index(from.at)];
        self.around(to, from.size).any(|at| joins(at) && self.reaches(from.moved_to(at), to, 1))
    }

    /// The width of the choke point that a square is in, or at the mouth of.
    #[inline]
    pub fn choke(&self, at: Square) -> Option<u8> {
        self.passages.chokes.get_or_init(|| self.find_chokes())[self.index(at)]
    }

    fn find_regions(&self, size: u8) -> Vec<u16> {
        let mut regions = vec![u16::MAX; self.area()];
        for (region, start) in (0..).zip(self.squares()) {
            let mut open =
                Vec::from_iter(self.fits(Footprint { at: start, size }).then_some(start));
            while let Some(at) = open.pop() {
                if regions[self.index(at)] == u16::MAX {
                    regions[self.index(at)] = region;
                    open.extend(self.steps(Footprint { at, size }));
                }
            }
        }
        regions
    }

    fn find_chokes(&self) -> Vec<Option<u8>> {
        let is_open = |at: &Square| self.fits(Footprint { at: *at, size: 1 });
        let (mut chokes, mut walk) = (vec![None; self.area()], Walk::new(self));
        for (dx, dy) in [(1, 0), (0, 1)] {
            for start in self.squares().filter(|at| !is_open(&at.offset((-dx, -dy)))) {
                let line = std::iter::successors(Some(start), |at| Some(at.offset((dx, dy))));
                let gap: Vec<_> = line.take_while(is_open).take(WIDEST + 1).collect();
                let [one, other] = [(dy, dx), (-dy, -dx)].map(|step| -> Vec<_> {
                    gap.iter().map(|at| at.offset(step)).filter(is_open).collect()
                });
                if gap.len() <= WIDEST
                    && walk.is_cut_off(&one, &gap, &other)
                    && walk.is_cut_off(&other, &gap, &one)
                {
                    for &at in gap.iter().chain(&one).chain(&other) {
                        let width = &mut chokes[self.index(at)];
                        *width = Some(width.unwrap_or(u8::MAX).min(gap.len() as u8));
                    }
                }
            }
        }
        if !self.walls.is_empty() {
            self.mark_doorways(&mut chokes, &mut walk);
        }
        chokes
    }

    /// A gap in a line has no squares of its own, so those on its far side stand for it.
    fn mark_doorways(&self, chokes: &mut [Option<u8>], walk: &mut Walk) {
        for ((dx, dy), across) in [((1, 0), (0, 1)), ((0, 1), (1, 0))] {
            let crosses = |&at: &Square| {
                let figure = Footprint { at, size: 1 };
                self.fits(figure) && self.steps(figure).any(|to| to == at.offset(across))
            };
            for start in self.squares().filter(|at| !crosses(&at.offset((-dx, -dy)))) {
                let line = std::iter::successors(Some(start), |at| Some(at.offset((dx, dy))));
                let near: Vec<_> = line.take_while(crosses).take(WIDEST + 1).collect();
                let far: Vec<_> = near.iter().map(|at| at.offset(across)).collect();
                let beyond = |side: &[Square], other: &[Square]| -> Vec<_> {
                    let steps = side.iter().flat_map(|&at| self.steps(Footprint { at, size: 1 }));
                    steps.filter(|at| !side.contains(at) && !other.contains(at)).collect()
                };
                if (1..=WIDEST).contains(&near.len())
                    && walk.is_cut_off(&near, &far, &beyond(&far, &near))
                    && walk.is_cut_off(&far, &near, &beyond(&near, &far))
                {
                    for &at in near.iter().chain(&far) {
                        let width = &mut chokes[self.index(at)];
                        *width = Some(width.unwrap_or(u8::MAX).min(near.len() as u8));
                    }
                }
            }
        }
    }
}

/// Short searches, which share their marks.
struct Walk<'a> {
    terrain: &'a Terrain,
    /// For each square, the last search that came to it.
    marks: Vec<u32>,
    searches: u32,
}

impl<'a> Walk<'a> {
    fn new(terrain: &'a Terrain) -> Self {
        Self { terrain, marks: vec![0; terrain.area()], searches: 0 }
    }

    /// Whether there is room on one side of a gap, and no short way round it to the other.
    fn is_cut_off(&mut self, from: &[Square], gap: &[Square], to: &[Square]) -> bool {
        self.searches += 1;
        let mut is_new = |at: Square| {
            std::mem::replace(&mut self.marks[self.terrain.index(at)], self.searches)
                != self.searches
        };
        gap.iter().chain(from).for_each(|&at| _ = is_new(at));
        let (mut open, mut room) = (VecDeque::from_iter(from.iter().map(|&at| (at, 0))), 0);
        while let Some((at, steps)) = open.pop_front() {
            if to.contains(&at) {
                return false;
            }
            room += 1;
            let next = self.terrain.steps(Footprint { at, size: 1 });
            open.extend(next.filter(|&at| steps < DETOUR && is_new(at)).map(|at| (at, steps + 1)));
        }
        room >= LEAST_ROOM
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The map, with the width of each choke point written on its squares.
    fn chokes(map: &str) -> String {
        let terrain = Terrain::parse(map).unwrap();
        let mut squares = terrain.squares();
        let mark = |mark| match mark {
            '\n' => mark,
            _ => terrain.choke(squares.next().unwrap()).map_or(mark, |it| char::from(b'0' + it)),
        };
        map.chars().map(mark).collect()
    }

    #[test]
    fn a_door_and_a_bridge_are_choke_points_but_a_pillar_and_a_nook_make_none() {
        let drawn = "\
....#....~~.......#.#
....#....~~..#.......
...111..2222.........
....#...2222.........
....#....~~..#.......";
        assert_eq!(chokes(&drawn.replace(['1', '2'], ".")), drawn);
    }
}
