//! Points and segments in whole thousandths of a square, as an encounter keeps them, so that what
//! touches here touches in a fight.

use std::collections::BTreeSet;

use super::file::Position;

/// One square.
pub(super) const UNIT: i32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Spot(pub(super) i32, pub(super) i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Segment(pub(super) Spot, pub(super) Spot);

impl Spot {
    pub(super) fn nearest_to([x, y]: [f64; 2]) -> Self {
        Self(x.round() as i32, y.round() as i32)
    }

    pub(super) fn of(position: Position) -> Self {
        Self::nearest_to(position.map(|it| it * f64::from(UNIT)))
    }

    pub(super) fn numbers(self) -> [f64; 2] {
        [self.0.into(), self.1.into()]
    }

    pub(super) fn moved(self, x: i32, y: i32) -> Self {
        Self(self.0 + x, self.1 + y)
    }

    /// The centre of the square that it is in.
    pub(super) fn centre(self) -> Self {
        let centre = |it: i32| it.div_euclid(UNIT) * UNIT + UNIT / 2;
        Self(centre(self.0), centre(self.1))
    }

    /// The centres of its square and of the eight around that.
    pub(super) fn centres_around(self) -> impl Iterator<Item = Self> {
        let (centre, steps) = (self.centre(), [-UNIT, 0, UNIT]);
        steps.into_iter().flat_map(move |y| steps.map(|x| centre.moved(x, y)))
    }

    pub(super) fn distance(self, other: Self) -> f64 {
        let (x, y) = (f64::from(self.0 - other.0), f64::from(self.1 - other.1));
        (x * x + y * y).sqrt()
    }
}

impl Segment {
    /// The part of a line that lies on a map of this size, unless it has no length.
    pub(super) fn on_map(from: Position, to: Position, size: [u8; 2]) -> Option<Self> {
        let span = clip(from, to, [0.0; 2], size.map(f64::from))?;
        let [from, to] = span.map(|share| Spot::of(between(from, to, share)));
        (from != to).then_some(Self(from, to))
    }

    pub(super) fn ends(self) -> [Spot; 2] {
        [self.0, self.1]
    }

    /// The same whichever way it was drawn.
    pub(super) fn sorted(self) -> Self {
        Self(self.0.min(self.1), self.0.max(self.1))
    }

    pub(super) fn length(self) -> f64 {
        self.0.distance(self.1)
    }

    pub(super) fn at(self, share: f64) -> Spot {
        Spot::nearest_to(between(self.0.numbers(), self.1.numbers(), share))
    }

    /// How far a point is along it from its start, and how far to one side.
    pub(super) fn measure(self, spot: Spot) -> [f64; 2] {
        let ([x, y], [dx, dy]) = (spot.moved(-self.0.0, -self.0.1).numbers(), self.direction());
        [x * dx + y * dy, y * dx - x * dy]
    }

    /// The point with that measure.
    pub(super) fn locate(self, along: f64, aside: f64) -> Spot {
        let ([x, y], [dx, dy]) = (self.0.numbers(), self.direction());
        Spot::nearest_to([x + along * dx - aside * dy, y + along * dy + aside * dx])
    }

    fn direction(self) -> [f64; 2] {
        if self.0 == self.1 {
            return [1.0, 0.0];
        }
        let length = self.length();
        self.1.moved(-self.0.0, -self.0.1).numbers().map(|it| it / length)
    }

    pub(super) fn nearest(self, spot: Spot) -> Spot {
        self.locate(self.measure(spot)[0].clamp(0.0, self.length()), 0.0)
    }

    pub(super) fn distance(self, spot: Spot) -> f64 {
        self.nearest(spot).distance(spot)
    }

    pub(super) fn side(self, spot: Spot) -> i64 {
        let from_start = |it: Spot| (i64::from(it.0 - self.0.0), i64::from(it.1 - self.0.1));
        let (end, spot) = (from_start(self.1), from_start(spot));
        (end.0 * spot.1 - end.1 * spot.0).signum()
    }

    pub(super) fn touches(self, other: Self) -> bool {
        let overlap = |axis: fn(Spot) -> i32| {
            let ([a, b], [c, d]) = (self.ends().map(axis), other.ends().map(axis));
            a.min(b) <= c.max(d) && c.min(d) <= a.max(b)
        };
        let straddles = |line: Self, ends: Self| line.side(ends.0) * line.side(ends.1) <= 0;
        overlap(|it| it.0) && overlap(|it| it.1) && straddles(self, other) && straddles(other, self)
    }

    pub(super) fn holds(self, spot: Spot) -> bool {
        self.touches(Self(spot, spot))
    }

    /// The centres of squares along it. None of it is over a quarter of a square from those squares.
    pub(super) fn squares(self) -> Vec<Spot> {
        let strides = (self.length() / f64::from(UNIT / 2)).ceil().max(1.0) as u32;
        let centre = |nth| self.at(f64::from(nth) / f64::from(strides)).centre();
        let mut centres: Vec<_> = (0..=strides).map(centre).collect();
        centres.dedup();
        centres
    }

    /// The centres that are on it.
    pub(super) fn centres(self) -> impl Iterator<Item = Spot> {
        self.squares().into_iter().filter(move |&centre| self.holds(centre))
    }

    /// `line-wall`: the steps from centre to centre that it blocks, on the map or off it.
    pub(super) fn steps(self) -> BTreeSet<Self> {
        const ONWARD: [(i32, i32); 4] = [(UNIT, 0), (0, UNIT), (UNIT, UNIT), (UNIT, -UNIT)];
        let starts = self.squares().into_iter().flat_map(Spot::centres_around);
        let steps = starts.flat_map(|from| ONWARD.map(|(x, y)| Self(from, from.moved(x, y))));
        steps.filter(|&step| self.touches(step)).collect()
    }
}

fn between(from: [f64; 2], to: [f64; 2], share: f64) -> [f64; 2] {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

/// The shares of the way at which a line enters a box and leaves it.
pub(super) fn clip(
    from: [f64; 2],
    to: [f64; 2],
    least: [f64; 2],
    most: [f64; 2],
) -> Option<[f64; 2]> {
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        let run = to[axis] - from[axis];
        if run.abs() > 1e-9 {
            let [one, other] = [least, most].map(|edge| (edge[axis] - from[axis]) / run);
            (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
        } else if !(least[axis]..=most[axis]).contains(&from[axis]) {
            return None;
        }
    }
    (enters <= leaves).then_some([enters, leaves])
}
