//! Points and the straight lines between them. They are whole thousandths of a square, so that whether
//! two lines touch is exact.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, Serializer};

use crate::square::Square;

const UNIT: i32 = 1000;

/// A place on a map, in squares. Whole numbers are grid lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(from = "[f64; 2]")]
pub struct Point {
    x: i32,
    y: i32,
}

impl Point {
    pub fn new(x: f64, y: f64) -> Self {
        let [x, y] = [x, y].map(|it| (it.clamp(0.0, 255.0) * f64::from(UNIT)).round() as i32);
        Self { x, y }
    }

    /// Squares from the left edge.
    pub fn x(self) -> f64 {
        f64::from(self.x) / f64::from(UNIT)
    }

    /// Squares from the top edge.
    pub fn y(self) -> f64 {
        f64::from(self.y) / f64::from(UNIT)
    }

    /// The middle of the square so many steps from one. That may be off the map.
    #[inline]
    pub(crate) fn centre(square: Square, (dx, dy): (i8, i8)) -> Self {
        let middle = |at: u8, step: i8| (i32::from(at) + i32::from(step)) * UNIT + UNIT / 2;
        Self { x: middle(square.x, dx), y: middle(square.y, dy) }
    }

    /// Whether it is no more than a square from another each way, nor a whole diagonal step.
    pub(crate) fn is_near(self, other: Self) -> bool {
        let [along, across] = [self.x - other.x, self.y - other.y].map(i32::abs);
        along.max(across) <= UNIT && along + across <= 3 * UNIT / 2
    }
}

impl From<[f64; 2]> for Point {
    fn from([x, y]: [f64; 2]) -> Self {
        Self::new(x, y)
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Number {
            Whole(i32),
            Decimal(f64),
        }
        let number = |it: i32| match it % UNIT {
            0 => Number::Whole(it / UNIT),
            _ => Number::Decimal(f64::from(it) / f64::from(UNIT)),
        };
        [number(self.x), number(self.y)].serialize(serializer)
    }
}

impl JsonSchema for Point {
    fn schema_name() -> Cow<'static, str> {
        "Point".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A place on a map, in squares. Whole numbers are grid lines.",
            "type": "array",
            "items": { "type": "number", "minimum": 0, "maximum": 200 },
            "minItems": 2,
            "maxItems": 2,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment(pub Point, pub Point);

impl Segment {
    /// Whether they cross or touch.
    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        let overlap = |part: fn(Point) -> i32| {
            let [ours, theirs] = [self, other].map(|it| [part(it.0), part(it.1)]);
            ours[0].min(ours[1]) <= theirs[0].max(theirs[1])
                && theirs[0].min(theirs[1]) <= ours[0].max(ours[1])
        };
        self.side_of(other.0) * self.side_of(other.1) <= 0
            && other.side_of(self.0) * other.side_of(self.1) <= 0
            && overlap(|it| it.x)
            && overlap(|it| it.y)
    }

    #[inline]
    fn side_of(self, point: Point) -> i64 {
        let from_start = |to: Point| [to.x - self.0.x, to.y - self.0.y].map(i64::from);
        let ([dx, dy], [x, y]) = (from_start(self.1), from_start(point));
        (dx * y - dy * x).signum()
    }

    pub(crate) fn middle(self) -> Point {
        Point { x: self.0.x.midpoint(self.1.x), y: self.0.y.midpoint(self.1.y) }
    }

    /// In squares, with a diagonal counted as a step is.
    pub fn length(self) -> f64 {
        (self.0.x() - self.1.x()).abs().max((self.0.y() - self.1.y()).abs())
    }

    /// The squares of a map that it touches, even at a corner, and perhaps some that it barely misses.
    pub(crate) fn squares(self, width: u8, height: u8) -> impl Iterator<Item = Square> {
        let span = |ends: [i32; 2], side: u8| {
            let (least, most) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
            ((least - 2).max(0) / UNIT) as u8..((most + 1) / UNIT + 1).min(side.into()) as u8
        };
        span([self.0.x, self.1.x], width).flat_map(move |x| {
            let left = i32::from(x) * UNIT;
            let part = self.between([left - 2, left + UNIT + 2], [i32::MIN, i32::MAX]);
            let rows = part.map_or(0..0, |it| span([it.0.y, it.1.y], height));
            rows.map(move |y| Square::new(x, y))
        })
    }

    /// The part of it that is in a box, edges included.
    fn between(self, columns: [i32; 2], rows: [i32; 2]) -> Option<Self> {
        let (mut first, mut last) = (0.0_f64, 1.0_f64);
        for (from, to, bounds) in [(self.0.x, self.1.x, columns), (self.0.y, self.1.y, rows)] {
            if from == to {
                (bounds[0]..=bounds[1]).contains(&from).then_some(())?;
                continue;
            }
            let [a, b] = bounds.map(|it| (f64::from(it) - f64::from(from)) / f64::from(to - from));
            (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
        }
        let at = |share: f64| {
            let along = |from: i32, to: i32| from + (share * f64::from(to - from)).round() as i32;
            Point { x: along(self.0.x, self.1.x), y: along(self.0.y, self.1.y) }
        };
        (first <= last).then(|| Self(at(first), at(last)))
    }

    /// The part of it that is on a square, or on its edge.
    pub(crate) fn part_on(self, at: Square) -> Option<Self> {
        let sides = |at: u8| [0, 1].map(|more| (i32::from(at) + more) * UNIT);
        self.between(sides(at.x), sides(at.y))
    }

    /// The fewest segments that draw the same, in one order however they were given.
    pub fn joined(segments: impl Iterator<Item = Self>) -> Vec<Self> {
        let ordered =
            segments.filter(|it| it.0 != it.1).map(|it| Self(it.0.min(it.1), it.0.max(it.1)));
        let mut all: Vec<_> = ordered.map(|it| (it.line(), it)).collect();
        all.sort_unstable_by_key(|&(line, it)| (line, it.0));
        all.dedup_by(|next, kept| {
            let joins = next.0 == kept.0 && next.1.0 <= kept.1.1;
            if joins {
                kept.1.1 = kept.1.1.max(next.1.1);
            }
            joins
        });
        all.into_iter().map(|it| it.1).collect()
    }

    /// The same for all that are in line with it.
    fn line(self) -> [i64; 3] {
        let [dx, dy] = [self.1.x - self.0.x, self.1.y - self.0.y].map(i64::from);
        let (mut divisor, mut rest) = (dx.abs(), dy.abs());
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        let [dx, dy] = [dx / divisor, dy / divisor];
        [dx, dy, dx * i64::from(self.0.y) - dy * i64::from(self.0.x)]
    }
}
