//! The tree of an expression, and the meanings and limits that rolling and odds share.

use std::ops::{Range, RangeInclusive};

use super::error::DiceError;
use super::error::DiceErrorKind::{Impossible, Limit};
use super::keep::Keep;

const MAX_DICE: i64 = 1_000_000;
const MAX_SIDES: i64 = 1_000_000;
/// The largest whole number that JSON carries safely to a browser.
const LARGEST: i64 = (1 << 53) - 1;

pub(super) type Span = Range<usize>;
/// The numbers that pass a comparison.
pub(super) type Test = RangeInclusive<i64>;

#[derive(Clone, Debug)]
pub(super) enum Node {
    Number(i64),
    Dice(Box<Dice>),
    Group(Box<Group>),
    /// One if the value passes, and otherwise zero.
    Test(Box<Node>, Test),
    /// Steps taken from left to right. Being flat, a long sum needs no deep recursion.
    Chain(Box<Node>, Vec<Step>),
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub(super) operator: Operator,
    pub(super) operand: Node,
    pub(super) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// Like dice, with their modifiers in the order in which they apply.
#[derive(Clone, Debug)]
pub(super) struct Dice {
    pub(super) count: Node,
    pub(super) sides: Node,
    /// Whether the faces are -1, 0 and 1.
    pub(super) fudge: bool,
    pub(super) reroll: Option<Reroll>,
    pub(super) explode: bool,
    pub(super) keeps: Vec<Keep>,
    /// With a test, the dice that pass are counted, and not summed.
    pub(super) test: Option<Test>,
    pub(super) span: Span,
}

#[derive(Clone, Debug)]
pub(super) struct Reroll {
    pub(super) faces: Test,
    pub(super) once: bool,
}

/// Things in braces, of which some are kept.
#[derive(Clone, Debug)]
pub(super) struct Group {
    pub(super) members: Members,
    pub(super) keeps: Vec<Keep>,
    /// With a test, those that pass are counted, and not summed.
    pub(super) test: Option<Test>,
    pub(super) span: Span,
}

#[derive(Clone, Debug)]
pub(super) enum Members {
    /// Each total is kept or dropped whole, as in `{2d6, 1d12}kh1`.
    Totals(Vec<Node>),
    /// Each die is, as in `{2d6 + 1d12}kh1`. They are of a known number, and at most rerolled.
    Dice(Vec<Dice>),
}

impl Step {
    pub(super) fn apply(&self, left: i64, right: i64) -> Result<i64, DiceError> {
        let value = match self.operator {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Divide if right == 0 => {
                return Err(Impossible.at(&self.span, "this can divide by zero"));
            }
            // With a positive divisor, Euclid's division is the one that rounds down.
            Operator::Divide => Some((left * right.signum()).div_euclid(right.abs())),
        };
        in_range(value, &self.span)
    }
}

/// Refuses a number that overflowed or is past the limit.
pub(super) fn in_range(value: Option<i64>, span: &Span) -> Result<i64, DiceError> {
    value
        .filter(|value| (-LARGEST..=LARGEST).contains(value))
        .ok_or_else(|| Limit.at(span, "this number is past the limit of 9,007,199,254,740,991"))
}

impl Dice {
    /// Checks a number of these dice, given how many the expression has called for already.
    pub(super) fn number(&self, count: i64, already: i64) -> Result<usize, DiceError> {
        if count > MAX_DICE - already {
            return Err(Limit.at(&self.span, "this is past the limit of 1,000,000 dice"));
        }
        usize::try_from(count)
            .map_err(|_| Impossible.at(&self.span, format!("there is no rolling {count} dice")))
    }

    /// The faces of one of these dice, if it can be rolled and will stop.
    pub(super) fn faces(&self, sides: i64) -> Result<RangeInclusive<i64>, DiceError> {
        if sides > MAX_SIDES {
            return Err(Limit.at(&self.span, "this is past the limit of 1,000,000 sides"));
        }
        let (bottom, top) = if self.fudge { (-1, 1) } else { (1, sides) };
        let never_stands = |last| {
            self.reroll.as_ref().is_some_and(|Reroll { faces, once }| {
                !once && faces.contains(&bottom) && faces.contains(&last)
            })
        };
        let fault = if sides < 1 {
            format!("a die needs at least one side, not {sides}")
        } else if never_stands(top) {
            "every face is rerolled, so this would never stop".to_owned()
        } else if self.explode && (sides == 1 || never_stands(top - 1)) {
            "every roll explodes, so this would never stop".to_owned()
        } else {
            return Ok(bottom..=top);
        };
        Err(Impossible.at(&self.span, fault))
    }
}

/// What a kept value adds to the total.
pub(super) fn score(test: Option<&Test>, value: i64) -> i64 {
    test.map_or(value, |test| test.contains(&value).into())
}
