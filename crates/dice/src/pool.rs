//! Dice that are rolled together, of which the rules see only the count of successes.

use std::fmt;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The faces of a die that count as a success.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Pass {
    AtLeast(u8),
    AtMost(u8),
}

impl Pass {
    pub const fn by(self, face: u8) -> bool {
        match self {
            Self::AtLeast(least) => face >= least,
            Self::AtMost(most) => face <= most,
        }
    }

    pub(crate) const fn by_both(self, [first, second]: [u8; 2]) -> bool {
        self.by(first) && self.by(second)
    }

    /// How many of a die's faces pass.
    #[inline]
    pub fn faces(self, sides: u8) -> u8 {
        match self {
            Self::AtLeast(least) => sides.saturating_sub(least.saturating_sub(1)),
            Self::AtMost(most) => most.min(sides),
        }
    }
}

/// A handful of like dice. A pool of n dice has only n + 1 outcomes, however it is rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pool {
    pub dice: u32,
    /// From 1 to 12.
    pub sides: u8,
    pub pass: Pass,
    /// Two more dice are rolled, which together give one success if both pass.
    pub pair: bool,
    /// Each success stands only if one more die shows this or less; `sides` lets all stand.
    pub bar: u8,
}

impl Pool {
    #[inline]
    pub const fn new(dice: u32, sides: u8, pass: Pass) -> Self {
        Self { dice, sides, pass, pair: false, bar: sides }
    }

    #[inline]
    pub const fn with_pair(self, pair: bool) -> Self {
        Self { pair, ..self }
    }

    /// The successes that are left once each has faced a die which cancels it above `bar`.
    #[inline]
    pub fn surviving(self, bar: u8) -> Self {
        Self { bar: bar.min(self.sides), ..self }
    }

    /// The dice that try to cancel `successes` of this pool's: those above `bar` do.
    pub const fn cancelling(self, successes: u32, bar: u8) -> Self {
        Self::new(successes, self.sides, Pass::AtLeast(bar.saturating_add(1)))
    }

    /// The dice that failed beside so many `successes`, as a pool that counts those of them which show 1.
    /// Each has only the faces that fail, which may be just that one. It is for a pool that wants high faces.
    #[inline]
    pub fn ones_among_failures(self, successes: u32) -> Self {
        let failing = self.sides - self.pass.faces(self.sides);
        Self::new(self.dice.saturating_sub(successes), failing.max(1), Pass::AtMost(1))
    }

    /// The most successes that the pool has dice for.
    #[inline]
    pub const fn most(self) -> u32 {
        self.dice + self.pair as u32
    }

    /// How many dice are thrown.
    pub const fn count(self) -> u32 {
        self.dice + 2 * self.pair as u32
    }

    /// The counts of successes that can come up before any is cancelled.
    pub fn possible(self) -> RangeInclusive<u32> {
        match self.pass.faces(self.sides) {
            0 => 0..=0,
            passing if passing == self.sides => self.most()..=self.most(),
            _ => 0..=self.most(),
        }
    }

    /// The faces that pass, in words: "7 or more".
    pub fn succeeds_on(self) -> String {
        match (self.pass, self.pass.faces(self.sides)) {
            (_, 0) => "no face".to_owned(),
            (_, passing) if passing == self.sides => "any face".to_owned(),
            (Pass::AtLeast(face) | Pass::AtMost(face), 1) => face.to_string(),
            (Pass::AtLeast(face), _) => format!("{face} or more"),
            (Pass::AtMost(face), _) => format!("{face} or less"),
        }
    }

    /// One die's chance of a success that stands, as a numerator and a denominator.
    #[inline]
    pub fn die_chance(self) -> (u32, u32) {
        let sides = u32::from(self.sides);
        (u32::from(self.pass.faces(self.sides)) * u32::from(self.bar), sides * sides)
    }

    /// The same for the pair.
    #[inline]
    pub fn pair_chance(self) -> (u32, u32) {
        let (passing, all) = self.die_chance();
        (passing * u32::from(self.pass.faces(self.sides)), all * u32::from(self.sides))
    }

    /// The expected number of successes.
    #[inline]
    pub fn mean(self) -> f64 {
        let ratio = |(passing, all)| f64::from(passing) / f64::from(all);
        let pair = if self.pair { ratio(self.pair_chance()) } else { 0.0 };
        f64::from(self.dice) * ratio(self.die_chance()) + pair
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { dice, sides, .. } = *self;
        let singles = match dice {
            0..=4 => vec![format!("d{sides}"); dice as usize].join(" "),
            _ => format!("{dice}d{sides}"),
        };
        let worse = match self.pass {
            Pass::AtLeast(_) => "lower",
            Pass::AtMost(_) => "higher",
        };
        match (dice, self.pair) {
            (0, false) => f.write_str("no dice"),
            (_, false) => f.write_str(&singles),
            (0, true) => write!(f, "2d{sides} keeping the {worse}"),
            (_, true) => write!(f, "{singles} and 2d{sides} keeping the {worse}"),
        }
    }
}
