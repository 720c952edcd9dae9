//! `sight`: which squares can be seen from which.

use std::ops::Range;
use std::sync::OnceLock;

use super::walls::Walls;
use super::{Ground, Terrain};
use crate::segment::{Point, Segment};
use crate::square::{Bounds, Footprint, Square};

/// On a map of up to so many squares, what is seen from each is kept. That is 256 KB at most.
const MAX_KEPT: usize = 1024;

#[derive(Debug)]
pub(super) struct Sight {
    has_walls: bool,
    /// Squares with a wall on them, above and left of each corner, so that most sight needs no line drawn.
    walls_before: Vec<u16>,
    /// For each square, the words of the set that it sees. Each is worked out when first asked for.
    seen: Vec<OnceLock<u64>>,
}

impl Sight {
    pub(super) fn new(width: usize, ground: &[Ground], walls: &Walls) -> Self {
        let mut walls_before = vec![0; (width + 1) * (ground.len() / width + 1)];
        for (y, row) in ground.chunks(width).enumerate() {
            let mut in_row = 0;
            for (x, &square) in row.iter().enumerate() {
                let has_line = !walls.is_empty() && walls.opaque_on(y * width + x).next().is_some();
                in_row += u16::from(square == Ground::Wall || has_line);
                let corner = (y + 1) * (width + 1) + x + 1;
                walls_before[corner] = walls_before[corner - width - 1] + in_row;
            }
        }
        let has_walls = walls_before.last() != Some(&0);
        let kept = if has_walls && ground.len() <= MAX_KEPT { ground.len() } else { 0 };
        Self { has_walls, walls_before, seen: vec![OnceLock::new(); kept * kept.div_ceil(64)] }
    }
}

impl Terrain {
    /// A large creature sees, and is seen, from any of its squares.
    #[inline]
    pub fn in_sight(&self, one: Footprint, other: Footprint) -> bool {
        !self.sight.has_walls || self.sees(one.at, other.at) || self.any_sees(one, other)
    }

    #[inline(never)]
    fn any_sees(&self, one: Footprint, other: Footprint) -> bool {
        one.size | other.size > 1
            && one.squares().any(|from| other.squares().any(|to| self.sees(from, to)))
    }

    #[inline]
    fn sees(&self, from: Square, to: Square) -> bool {
        let (nth, bit) = (self.index(to) / 64, self.index(to) % 64);
        match self.sight.seen.get(self.index(from) * self.area().div_ceil(64) + nth) {
            Some(word) => word.get_or_init(|| self.seen_from(from, nth)) >> bit & 1 == 1,
            None => self.is_clear(from, to),
        }
    }

    #[cold]
    fn seen_from(&self, from: Square, nth: usize) -> u64 {
        let squares = self.squares[64 * nth..].iter().take(64);
        squares.rfold(0, |word, &to| word << 1 | u64::from(self.is_clear(from, to)))
    }

    #[inline(never)]
    pub(crate) fn is_clear(&self, a: Square, b: Square) -> bool {
        let between = [a.x.min(b.x)..a.x.max(b.x) + 1, a.y.min(b.y)..a.y.max(b.y) + 1];
        let line = Segment(Point::centre(a, (0, 0)), Point::centre(b, (0, 0)));
        let is_cut = |index| self.walls.opaque_on(index).any(|it| it.meets(line));
        match self.walls.is_empty() {
            _ if !self.walls_in(between) => true,
            true => self.clear_line(a, b, |_| false),
            false => !is_cut(self.index(a)) && self.clear_line(a, b, is_cut),
        }
    }

    /// `object`: the squares that something on one is used from. What is set in a wall needs no sight.
    pub fn beside(&self, at: Square) -> Vec<Square> {
        let here = Footprint { at, size: 1 };
        let is_beside = |&from: &Square| {
            !self.is_solid(from)
                && if self.is_solid(at) { self.shows_to(at, from) } else { self.sees(from, at) }
        };
        self.around(here, 1).filter(is_beside).collect()
    }

    /// Within range and sight, which is what anything aimed needs.
    #[inline]
    pub fn reaches(&self, from: Footprint, to: Footprint, range: u8) -> bool {
        from.distance(to) <= range && self.in_sight(from, to)
    }

    /// Whether there is a wall within `range` of a box.
    #[inline]
    pub(crate) fn has_walls(&self, bounds: Bounds, range: u8) -> bool {
        self.walls_in(self.window(bounds, range))
    }

    #[inline]
    fn walls_in(&self, [columns, rows]: [Range<u8>; 2]) -> bool {
        let before = |x: u8, y: u8| {
            self.sight.walls_before[usize::from(y) * (usize::from(self.width) + 1) + usize::from(x)]
        };
        let up_to = |x| before(x, rows.end) - before(x, rows.start);
        up_to(columns.end) != up_to(columns.start)
    }

    /// A line that only touches a wall's corner is clear, unless it passes between two walls.
    /// `is_cut` is asked of the index of each square that it enters.
    #[inline]
    fn clear_line(&self, from: Square, to: Square, is_cut: impl Fn(usize) -> bool) -> bool {
        let toward = |from: u8, to: u8| to.cmp(&from) as isize;
        let (step_x, step_y) =
            (toward(from.x, to.x), toward(from.y, to.y) * isize::from(self.width));
        let (run, rise) = (i32::from(from.x.abs_diff(to.x)), i32::from(from.y.abs_diff(to.y)));
        let wall = |at: usize, step| self.ground[at.wrapping_add_signed(step)] == Ground::Wall;
        // Positive while the line meets the next column before the next row.
        let mut lead = run - rise;
        let (mut at, to) = (self.index(from), self.index(to));
        while at != to {
            let (step, turn) = match lead.signum() {
                1 => (step_x, -rise),
                -1 => (step_y, run),
                _ if wall(at, step_x) && wall(at, step_y) => return false,
                _ => (step_x + step_y, run - rise),
            };
            if wall(at, step) || is_cut(at.wrapping_add_signed(step)) {
                return false;
            }
            (at, lead) = (at.wrapping_add_signed(step), lead + 2 * turn);
        }
        true
    }
}
