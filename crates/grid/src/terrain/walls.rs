//! `line-wall` and `door`: what stands between squares.

use std::sync::Arc;

use super::{Ground, STEPS, Terrain};
use crate::segment::{Point, Segment};
use crate::square::{Footprint, Square};

/// In a square's cuts, after a bit for each of `STEPS`: a line goes through its centre.
const SOLID: u16 = 1 << 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    Wall,
    /// It blocks steps, but not sight.
    Window,
    Door(u8),
}

/// A bit for each door.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct OpenDoors([u64; 4]);

impl OpenDoors {
    #[inline]
    fn has(self, door: u8) -> bool {
        self.0[usize::from(door / 64)] >> (door % 64) & 1 == 1
    }
}

impl FromIterator<u8> for OpenDoors {
    fn from_iter<I: IntoIterator<Item = u8>>(doors: I) -> Self {
        let mut words = [0; 4];
        doors.into_iter().for_each(|door| words[usize::from(door / 64)] |= 1 << (door % 64));
        Self(words)
    }
}

/// What is the same whichever doors are open.
#[derive(Debug, Default)]
struct Lines {
    segments: Vec<(Segment, Barrier)>,
    /// For each square, where its part of `touching` starts.
    starts: Vec<u32>,
    /// Indices into `segments`.
    touching: Vec<u32>,
    /// For each square, the steps that walls and windows cut.
    cuts: Vec<u16>,
    /// A door, a square's index, and the steps from there that the door cuts.
    door_cuts: Vec<(u8, usize, u16)>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Walls {
    lines: Arc<Lines>,
    open: OpenDoors,
    /// With those of the shut doors. It is empty on a map with no lines.
    cuts: Vec<u16>,
}

impl Walls {
    fn new(lines: Arc<Lines>, open: OpenDoors) -> Self {
        let mut cuts = lines.cuts.clone();
        let shut = lines.door_cuts.iter().filter(|it| !open.has(it.0));
        shut.for_each(|&(_, index, steps)| cuts[index] |= steps);
        Self { lines, open, cuts }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.cuts.is_empty()
    }

    #[inline]
    fn on(&self, index: usize) -> impl Iterator<Item = &(Segment, Barrier)> {
        let Lines { segments, starts, touching, .. } = &*self.lines;
        let part = starts[index] as usize..starts[index + 1] as usize;
        touching[part].iter().map(|&nth| &segments[nth as usize])
    }

    /// The lines on a square that block sight.
    #[inline]
    pub(super) fn opaque_on(&self, index: usize) -> impl Iterator<Item = Segment> {
        let is_opaque = |barrier| match barrier {
            Barrier::Wall => true,
            Barrier::Window => false,
            Barrier::Door(door) => !self.open.has(door),
        };
        self.on(index).filter(move |it| is_opaque(it.1)).map(|it| it.0)
    }
}

impl Terrain {
    /// The same ground with these on it, and every door shut.
    pub fn with_lines(self, segments: Vec<(Segment, Barrier)>) -> Self {
        if segments.is_empty() {
            return self;
        }
        let (mut cuts, mut door_cuts, mut pairs) = (vec![0; self.area()], Vec::new(), Vec::new());
        for (nth, &(segment, barrier)) in (0..).zip(&segments) {
            for at in segment.squares(self.width, self.height) {
                pairs.push((self.index(at), nth));
                self.each_cut(segment, at, |index, steps| match barrier {
                    Barrier::Door(door) => door_cuts.push((door, index, steps)),
                    Barrier::Wall | Barrier::Window => cuts[index] |= steps,
                });
            }
        }
        pairs.sort_unstable();
        let start = |index| pairs.partition_point(|it| it.0 < index) as u32;
        let starts = (0..=self.area()).map(start).collect();
        let touching = pairs.iter().map(|it| it.1).collect();
        let lines = Arc::new(Lines { segments, starts, touching, cuts, door_cuts });
        self.rebuilt(self.ground.clone(), Walls::new(lines, OpenDoors::default()))
    }

    pub fn with_doors(&self, open: OpenDoors) -> Self {
        self.rebuilt(self.ground.clone(), Walls::new(Arc::clone(&self.walls.lines), open))
    }

    pub fn lines(&self) -> &[(Segment, Barrier)] {
        &self.walls.lines.segments
    }

    /// Visits both ends of each step from a square that a segment cuts.
    fn each_cut(&self, segment: Segment, at: Square, mut visit: impl FnMut(usize, u16)) {
        let centre = Point::centre(at, (0, 0));
        if segment.meets(Segment(centre, centre)) {
            visit(self.index(at), SOLID);
        }
        for (bit, step) in STEPS.into_iter().enumerate() {
            if self.contains(at.offset(step))
                && segment.meets(Segment(centre, Point::centre(at, step)))
            {
                visit(self.index(at), 1 << bit);
                // Each step is listed beside its opposite.
                visit(self.index(at.offset(step)), 1 << (bit ^ 1));
            }
        }
    }

    fn cuts(&self, at: Square) -> u16 {
        let index = self.contains(at).then(|| self.index(at));
        index.and_then(|index| self.walls.cuts.get(index).copied()).unwrap_or(0)
    }

    /// A wall square, or one whose centre is on a line.
    pub fn is_solid(&self, at: Square) -> bool {
        self.ground(at) == Ground::Wall || self.cuts(at) & SOLID != 0
    }

    /// Whether a solid square shows to one beside it, as a wall square behind a line does not.
    pub(crate) fn shows_to(&self, solid: Square, from: Square) -> bool {
        let is_cut =
            |(bit, step)| solid.offset(step) == from && self.cuts(solid) >> bit & 1_u16 == 1;
        self.cuts(solid) & SOLID != 0 || !(0_u16..).zip(STEPS).any(is_cut)
    }

    /// Whether a figure would stand on a line, or across one.
    pub fn is_split(&self, figure: Footprint) -> bool {
        let is_inside = |at| figure.distance(Footprint { at, size: 1 }) == 0;
        let is_cut = |at: Square| {
            let within = (0..8).filter(|&bit| is_inside(at.offset(STEPS[bit])));
            self.cuts(at) & within.fold(SOLID, |all, bit| all | 1 << bit) != 0
        };
        !self.walls.is_empty() && figure.squares().any(|at| self.cuts(at) != 0 && is_cut(at))
    }

    /// The steps that lines keep a figure from taking.
    pub(super) fn cut_steps(&self, figure: Footprint) -> u8 {
        if self.walls.is_empty() {
            return 0;
        }
        let cut = figure.squares().fold(0, |all, at| all | self.cuts(at) as u8);
        let splits = |&bit: &usize| {
            figure.size > 1 && self.is_split(figure.moved_to(figure.at.offset(STEPS[bit])))
        };
        (0..8).filter(splits).fold(cut, |all, bit| all | 1 << bit)
    }

    /// The steps across a door, as their squares, that nothing but a door is in the way of.
    fn crossings(&self, door: u8) -> impl Iterator<Item = [Square; 2]> {
        let Lines { cuts, door_cuts, .. } = &*self.walls.lines;
        let own = door_cuts.iter().filter(move |it| it.0 == door && it.2 != SOLID);
        let clear = own.filter(|&&(_, index, step)| cuts[index] & step == 0);
        let ends = clear.map(|&(_, index, step)| {
            let at = self.square(index);
            [at, at.offset(STEPS[step.trailing_zeros() as usize])]
        });
        ends.filter(|ends| ends.iter().all(|&at| self.ground(at) != Ground::Wall))
    }

    /// Whether any step goes through a door when it is open.
    pub fn is_doorway(&self, door: u8) -> bool {
        self.crossings(door).next().is_some()
    }

    /// The squares that a door is worked from, row by row.
    pub fn beside_door(&self, door: u8, segment: Segment) -> Vec<Square> {
        let middle = segment.middle();
        let around = Footprint { at: Square::new(middle.x() as u8, middle.y() as u8), size: 1 };
        let is_clear = |&at: &Square| {
            let reach = Segment(Point::centre(at, (0, 0)), middle);
            let mut lines =
                reach.squares(self.width, self.height).flat_map(|at| self.walls.on(self.index(at)));
            reach.0.is_near(middle)
                && !lines.any(|it| it.1 != Barrier::Door(door) && it.0.meets(reach))
        };
        let near = self.around(around, 2).filter(is_clear);
        let mut squares: Vec<_> = near.chain(self.crossings(door).map(|it| it[0])).collect();
        squares.retain(|&at| !self.is_solid(at));
        squares.sort_unstable_by_key(|at| (at.y, at.x));
        squares.dedup();
        squares
    }
}
