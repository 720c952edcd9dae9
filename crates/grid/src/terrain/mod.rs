//! `terrain`: the part of the map that never moves.

mod passages;
mod sight;
mod walls;

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use self::passages::Passages;
use self::sight::Sight;
use self::walls::Walls;
pub use self::walls::{Barrier, OpenDoors};
use crate::square::{Bounds, Footprint, Square};

const MAX_SIDE: usize = 200;
const MAX_SIZE: usize = 8;

static MADE: AtomicU64 = AtomicU64::new(0);

/// Straight steps come first, so that of two equal paths the straighter is found.
pub(crate) const STEPS: [(i8, i8); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ground {
    Open,
    Rough,
    Water,
    Wall,
}

const LEGEND: [(char, Ground); 4] =
    [('.', Ground::Open), (',', Ground::Rough), ('~', Ground::Water), ('#', Ground::Wall)];

/// `grant`: how a figure gets about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gait {
    #[default]
    Walking,
    /// Water is open ground to it.
    Swimming,
    /// It crosses water, rough ground and anyone, but cannot stop over water.
    Flying,
    /// It flies, and may stop on water.
    FlyingAndSwimming,
}

impl Gait {
    #[inline]
    pub const fn flies(self) -> bool {
        matches!(self, Self::Flying | Self::FlyingAndSwimming)
    }

    #[inline]
    pub const fn swims(self) -> bool {
        matches!(self, Self::Swimming | Self::FlyingAndSwimming)
    }
}

#[derive(Debug)]
pub struct Terrain {
    pub width: u8,
    pub height: u8,
    /// No other terrain has it.
    pub serial: u64,
    ground: Vec<Ground>,
    walls: Walls,
    sight: Sight,
    footings: [OnceLock<Vec<Footing>>; MAX_SIZE],
    exits: [OnceLock<Vec<Exits>>; MAX_SIZE],
    passages: Passages,
    edges: Vec<Edges>,
    /// By index, which saves dividing.
    squares: Vec<Square>,
    /// The same map as a swimmer finds it, and as a flier does.
    crossed: [OnceLock<Box<Self>>; 2],
}

/// What one square is like for a creature of some size that has its top left there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footing {
    /// To enter it; 0 if it cannot.
    pub(crate) cost: u8,
    /// A bit for each of `STEPS` that can be taken from it.
    pub(crate) exits: u8,
}

/// The footings of 64 squares.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Exits {
    /// For each of `STEPS`, the squares that it can be taken from, moved to the column it ends in.
    pub(crate) steps: [u64; 8],
    pub(crate) rough: u64,
    pub(crate) fits: u64,
}

impl Exits {
    fn of(footings: &[Footing]) -> Vec<Self> {
        let mut words = vec![Self::default(); footings.len().div_ceil(64)];
        for (index, footing) in footings.iter().enumerate() {
            words[index / 64].rough |= u64::from(footing.cost == 2) << (index % 64);
            words[index / 64].fits |= u64::from(footing.cost > 0) << (index % 64);
            for (step, (dx, _)) in STEPS.into_iter().enumerate() {
                if footing.exits >> step & 1 == 1 {
                    let index = index.wrapping_add_signed(dx.into());
                    words[index / 64].steps[step] |= 1 << (index % 64);
                }
            }
        }
        words
    }
}

/// Which of 64 squares are in the first column, and which in the last.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Edges {
    pub(crate) left: u64,
    pub(crate) right: u64,
}

/// Something wrong with the drawing of a map.
#[derive(Debug)]
pub struct MapError {
    /// Its row and column, if it has one place.
    pub cell: Option<(usize, usize)>,
    pub message: String,
    pub help: &'static str,
}

impl Terrain {
    pub fn parse(text: &str) -> Result<Self, Vec<MapError>> {
        let refuse = |message, help| Err(vec![MapError { cell: None, message, help }]);
        let rows: Vec<&str> = text.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
        let (width, height) = (rows.first().map_or(0, |row| row.chars().count()), rows.len());
        if height == 0 {
            return refuse("the map is empty".to_owned(), "draw it, or leave the key out");
        }
        if width.max(height) > MAX_SIDE {
            let message = format!("the map is {width} by {height} squares");
            return refuse(message, "the limit is 200 by 200");
        }
        let mut errors = Vec::new();
        let mut ground = Vec::with_capacity(width * height);
        for (y, row) in rows.iter().enumerate() {
            let mut flag =
                |x, message, help| errors.push(MapError { cell: Some((y, x)), message, help });
            let length = row.chars().count();
            if let Some((x, mark)) = row.chars().enumerate().find(|it| read(it.1).is_none()) {
                let help = "use . for open, , for rough, ~ for water or a pit, and # for a wall";
                flag(x, format!("{mark:?} is not terrain"), help);
            } else if length != width {
                let message = format!("this row has {length} squares, and the first has {width}");
                flag(length.min(width + 1) - 1, message, "make every row the same length");
            } else {
                ground.extend(row.chars().filter_map(read));
            }
        }
        if errors.is_empty() {
            Ok(Self::new(width, height, ground, Walls::default()))
        } else {
            Err(errors)
        }
    }

    fn new(width: usize, height: usize, ground: Vec<Ground>, walls: Walls) -> Self {
        let sight = Sight::new(width, &ground, &walls);
        let mut edges = vec![Edges::default(); ground.len().div_ceil(64)];
        for (left, right) in (0..height).map(|y| (y * width, (y + 1) * width - 1)) {
            edges[left / 64].left |= 1 << (left % 64);
            edges[right / 64].right |= 1 << (right % 64);
        }
        let (width, height) = (width as u8, height as u8);
        let squares =
            (0..height).flat_map(|y| (0..width).map(move |x| Square::new(x, y))).collect();
        let (footings, exits, passages, crossed) = Default::default();
        let serial = MADE.fetch_add(1, Ordering::Relaxed);
        Self {
            width,
            height,
            serial,
            ground,
            walls,
            sight,
            footings,
            exits,
            passages,
            edges,
            squares,
            crossed,
        }
    }

    fn rebuilt(&self, ground: Vec<Ground>, walls: Walls) -> Self {
        Self::new(self.width.into(), self.height.into(), ground, walls)
    }

    /// Open ground, with nothing on it.
    pub fn open(width: u8, height: u8) -> Self {
        let (width, height) = (usize::from(width), usize::from(height));
        Self::new(width, height, vec![Ground::Open; width * height], Walls::default())
    }

    /// The map with whatever a gait crosses freely made open.
    #[inline]
    pub fn crossed_by(&self, gait: Gait) -> &Self {
        if gait == Gait::Walking { self } else { self.opened(gait.flies()) }
    }

    fn opened(&self, rough_too: bool) -> &Self {
        self.crossed[usize::from(rough_too)].get_or_init(|| {
            let is_crossed = |it| it == Ground::Water || (rough_too && it == Ground::Rough);
            let ground =
                self.ground.iter().map(|&it| if is_crossed(it) { Ground::Open } else { it });
            Box::new(self.rebuilt(ground.collect(), self.walls.clone()))
        })
    }

    pub fn rows(&self) -> Vec<String> {
        let mark = |ground: &Ground| LEGEND[*ground as usize].0;
        self.ground.chunks(self.width.into()).map(|row| row.iter().map(mark).collect()).collect()
    }

    #[inline]
    pub fn area(&self) -> usize {
        self.ground.len()
    }

    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        square.x < self.width && square.y < self.height
    }

    #[inline]
    pub fn index(&self, square: Square) -> usize {
        usize::from(square.y) * usize::from(self.width) + usize::from(square.x)
    }

    #[inline]
    pub fn square(&self, index: usize) -> Square {
        self.squares[index]
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Square::new(x, y)))
    }

    /// The squares of the map within `range` of a footprint, its own included.
    #[inline]
    pub fn around(&self, it: Footprint, range: u8) -> impl Iterator<Item = Square> + use<> {
        self.within(it.into(), range)
    }

    /// The same, of a box.
    #[inline]
    pub fn within(&self, it: Bounds, range: u8) -> impl Iterator<Item = Square> + use<> {
        let [columns, rows] = self.window(it, range);
        rows.flat_map(move |y| columns.clone().map(move |x| Square::new(x, y)))
    }

    /// Their columns and their rows.
    #[inline]
    pub(crate) fn window(&self, it: impl Into<Bounds>, range: u8) -> [Range<u8>; 2] {
        let Bounds { least, most } = it.into();
        let span = |least: u8, most: u8, side: u8| {
            least.saturating_sub(range)..most.saturating_add(range).min(side - 1) + 1
        };
        [span(least.x, most.x, self.width), span(least.y, most.y, self.height)]
    }

    pub fn at_edge(&self, it: Footprint) -> bool {
        let touches = |at: u8, side: u8| at == 0 || at + it.size == side;
        touches(it.at.x, self.width) || touches(it.at.y, self.height)
    }

    #[inline]
    pub fn fits(&self, it: Footprint) -> bool {
        self.contains(it.at) && self.footings(it.size)[self.index(it.at)].cost > 0
    }

    /// Off the map, everything is wall.
    fn ground(&self, square: Square) -> Ground {
        if self.contains(square) { self.ground[self.index(square)] } else { Ground::Wall }
    }

    #[inline]
    pub(crate) fn footings(&self, size: u8) -> &[Footing] {
        self.footings[usize::from(size) - 1]
            .get_or_init(|| self.squares().map(|at| self.footing(Footprint { at, size })).collect())
    }

    #[inline]
    pub(crate) fn exits(&self, size: u8) -> &[Exits] {
        self.exits[usize::from(size) - 1].get_or_init(|| Exits::of(self.footings(size)))
    }

    #[inline]
    pub(crate) fn edges(&self) -> &[Edges] {
        &self.edges
    }

    /// What each of `STEPS` adds to a square's index.
    #[inline]
    pub(crate) fn strides(&self) -> [isize; 8] {
        STEPS.map(|(dx, dy)| isize::from(dy) * isize::from(self.width) + isize::from(dx))
    }

    /// The squares that are one step from a figure's.
    #[inline]
    pub fn steps(&self, from: Footprint) -> impl Iterator<Item = Square> + use<> {
        let exits = self.footings(from.size)[self.index(from.at)].exits;
        let open = STEPS.into_iter().enumerate().filter(move |(bit, _)| exits >> bit & 1 == 1);
        open.map(move |(_, step)| from.at.offset(step))
    }

    /// `movement`: a path may not cut the corner of a wall.
    fn footing(&self, here: Footprint) -> Footing {
        let worst = |step| {
            let covered = here.moved_to(here.at.offset(step)).squares();
            covered.map(|square| self.ground(square) as u8).max().unwrap_or(0)
        };
        let exits = STEPS.iter().enumerate().map(|(bit, &(dx, dy))| {
            let clears_corners = worst((dx, 0)).max(worst((0, dy))) < Ground::Wall as u8;
            u8::from(worst((dx, dy)) <= Ground::Rough as u8 && clears_corners) << bit
        });
        let cost = if self.is_split(here) { 0 } else { [1, 2, 0, 0][usize::from(worst((0, 0)))] };
        Footing { cost, exits: exits.sum::<u8>() & !self.cut_steps(here) }
    }
}

fn read(mark: char) -> Option<Ground> {
    LEGEND.iter().find(|(known, _)| *known == mark).map(|(_, ground)| *ground)
}
