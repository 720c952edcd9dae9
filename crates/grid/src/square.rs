//! Squares, and the blocks of them that large creatures cover.

use std::fmt;
use std::hash::{Hash, Hasher};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A column and a row, counted from 0 at the top left.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(from = "[u8; 2]", into = "[u8; 2]")]
pub struct Square {
    pub x: u8,
    pub y: u8,
}

impl Square {
    #[inline]
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// `grid`: a diagonal step counts as one.
    #[inline]
    pub fn distance(self, other: Self) -> u8 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// Off the top or left edge it wraps, to a square that no map has.
    #[inline]
    #[doc(hidden)]
    pub const fn offset(self, (dx, dy): (i8, i8)) -> Self {
        Self::new(self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy))
    }

    /// The square of the straight-line distance, which settles ties in the way that looks right.
    #[inline]
    #[doc(hidden)]
    pub fn spread(self, other: Self) -> u32 {
        u32::from(self.x.abs_diff(other.x)).pow(2) + u32::from(self.y.abs_diff(other.y)).pow(2)
    }
}

impl Hash for Square {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u16(u16::from_le_bytes([self.x, self.y]));
    }
}

impl From<[u8; 2]> for Square {
    fn from([x, y]: [u8; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Square> for [u8; 2] {
    fn from(square: Square) -> Self {
        [square.x, square.y]
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// The squares that one figure covers: `size` each way from the top left one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footprint {
    pub at: Square,
    pub size: u8,
}

impl Footprint {
    /// `grid`: distance is between the nearest squares.
    #[inline]
    pub fn distance(self, other: Self) -> u8 {
        if self.size | other.size == 1 {
            return self.at.distance(other.at);
        }
        let gap = |a: u8, b: u8| {
            let before = b.saturating_sub(a.saturating_add(self.size - 1));
            before.max(a.saturating_sub(b.saturating_add(other.size - 1)))
        };
        gap(self.at.x, other.at.x).max(gap(self.at.y, other.at.y))
    }

    /// Orders others from the nearest, with the straighter line first among equals.
    #[inline]
    pub fn nearness(self, other: Self) -> (u8, u32) {
        (self.distance(other), self.at.spread(other.at))
    }

    #[inline]
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        let (at, size) = (self.at, self.size as i8);
        (0..size).flat_map(move |dy| (0..size).map(move |dx| at.offset((dx, dy))))
    }

    #[inline]
    pub const fn moved_to(self, at: Square) -> Self {
        Self { at, ..self }
    }
}

/// The smallest box around some figures.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub(crate) least: Square,
    pub(crate) most: Square,
}

impl From<Footprint> for Bounds {
    #[inline]
    fn from(figure: Footprint) -> Self {
        let Footprint { at, size } = figure;
        Self { least: at, most: Square::new(at.x + size - 1, at.y + size - 1) }
    }
}

impl Bounds {
    pub(crate) const EMPTY: Self =
        Self { least: Square::new(u8::MAX, u8::MAX), most: Square::new(0, 0) };

    #[inline]
    pub(crate) fn of(figures: impl Iterator<Item = Footprint>) -> Self {
        figures.fold(Self::EMPTY, Self::with)
    }

    #[inline]
    pub(crate) fn with(self, Footprint { at, size }: Footprint) -> Self {
        let Self { least, most } = self;
        Self {
            least: Square::new(least.x.min(at.x), least.y.min(at.y)),
            most: Square::new(most.x.max(at.x + size - 1), most.y.max(at.y + size - 1)),
        }
    }

    #[inline]
    pub fn middle(self) -> Square {
        Square::new(self.least.x.midpoint(self.most.x), self.least.y.midpoint(self.most.y))
    }

    /// No more than the distance to any of the figures.
    #[inline]
    pub fn distance(&self, figure: Footprint) -> u8 {
        self.gap_to(figure.into())
    }

    /// No more than the distance between any of these figures and any of those.
    #[inline]
    pub(crate) fn gap_to(self, other: Self) -> u8 {
        let least = [self.least.x, self.least.y, other.least.x, other.least.y];
        let most = [other.most.x, other.most.y, self.most.x, self.most.y];
        (0..4).map(|nth| i32::from(least[nth]) - i32::from(most[nth])).fold(0, i32::max) as u8
    }

    /// The same from one square.
    #[inline]
    pub(crate) fn gap(&self, at: Square) -> u8 {
        self.gap_to(Self { least: at, most: at })
    }
}
