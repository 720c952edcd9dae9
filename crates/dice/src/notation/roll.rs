//! Rolling an expression, with a generator or with faces that were typed in.

use std::collections::VecDeque;
use std::fmt;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::error::DiceError;
use super::error::DiceErrorKind::{Faces, Limit};
use super::keep::Keep;
use super::syntax::{Dice, Group, Members, Node, Test, in_range, score};
use super::{Expression, keep, one_line};
use crate::Roller;
use crate::faces::face_shown;

/// How many of a roll's dice are listed. The rest still count.
const MAX_LISTED: usize = 1000;
const MAX_EXTRA_DICE: usize = 4_000_000;

/// An expression as it fell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Roll {
    pub expression: String,
    pub total: i64,
    /// Each group of dice, in the order rolled.
    pub terms: Vec<Term>,
}

/// Like dice within a roll, such as the `4d6kh3` of `4d6kh3 + 2`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "RollTerm")]
#[non_exhaustive]
pub struct Term {
    pub text: String,
    pub sides: u32,
    /// Whether the faces are -1, 0 and 1.
    pub fudge: bool,
    /// The sum of the kept dice, or the count of those that passed.
    pub value: i64,
    /// In the order rolled, so rerolls and explosions come after the first dice.
    pub dice: Vec<Die>,
    /// How many more there were, past the first 1,000 of the whole roll.
    pub unlisted: usize,
}

/// One die. If it was neither kept nor rerolled, it was dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "RolledDie")]
#[non_exhaustive]
pub struct Die {
    pub face: i32,
    pub kept: bool,
    /// Whether a later die took its place.
    pub rerolled: bool,
    /// Whether it brought another die.
    pub exploded: bool,
    /// Whether it passed, if it was kept among dice that are counted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passed: Option<bool>,
}

impl Expression {
    pub fn roll(&self, roller: &mut Roller) -> Result<Roll, DiceError> {
        self.roll_with(|faces, _| Ok(faces.start() + i64::from(roller.pick(sides(faces)))))
    }

    /// Totals dice that were rolled by hand. The faces go from left to right, and each group's
    /// rerolls and explosions follow its first dice.
    pub fn by_hand(&self, faces: &[i64]) -> Result<Roll, DiceError> {
        let mut typed = faces.iter().copied();
        let roll = self.roll_with(|possible, dice| {
            let fault = match typed.next().map(|number| face_shown(number, *possible.end())) {
                Some(face) if possible.contains(&face) => return Ok(face),
                Some(face) => {
                    format!(
                        "these dice show {} to {}, not {face}",
                        possible.start(),
                        possible.end()
                    )
                }
                None => format!("these dice need more faces than the {} given", faces.len()),
            };
            Err(Faces.at(&dice.span, fault))
        })?;
        match typed.len() {
            0 => Ok(roll),
            spare => {
                let (given, used) = (faces.len(), faces.len() - spare);
                let fault = format!("too many faces: this roll uses {used} of the {given} given");
                Err(Faces.at(&(0..self.text.len()), fault))
            }
        }
    }

    pub(super) fn roll_with(&self, throw: impl Throw) -> Result<Roll, DiceError> {
        let mut hand =
            Hand { text: &self.text, throw, terms: Vec::new(), called: 0, extra: 0, listed: 0 };
        let total = hand.value(&self.root)?;
        Ok(Roll { expression: self.to_string(), total, terms: hand.terms })
    }
}

/// Gives one of the faces, for a die among the dice.
pub(super) trait Throw:
    FnMut(&RangeInclusive<i64>, &Dice) -> Result<i64, DiceError>
{
}
impl<F: FnMut(&RangeInclusive<i64>, &Dice) -> Result<i64, DiceError>> Throw for F {}

fn sides(faces: &RangeInclusive<i64>) -> u32 {
    (faces.end() - faces.start() + 1) as u32
}

/// A roll in progress.
struct Hand<'a, T> {
    text: &'a str,
    throw: T,
    terms: Vec<Term>,
    /// Dice that the expression has called for.
    called: i64,
    /// Dice that rerolls and explosions have added.
    extra: usize,
    listed: usize,
}

impl<T: Throw> Hand<'_, T> {
    fn value(&mut self, node: &Node) -> Result<i64, DiceError> {
        match node {
            Node::Number(number) => Ok(*number),
            Node::Dice(dice) => self.term(dice),
            Node::Group(group) => match &group.members {
                Members::Totals(nodes) => self.among_totals(group, nodes),
                Members::Dice(terms) => self.among_dice(group, terms),
            },
            Node::Test(inner, test) => Ok(test.contains(&self.value(inner)?).into()),
            Node::Chain(first, steps) => steps.iter().try_fold(self.value(first)?, |left, step| {
                step.apply(left, self.value(&step.operand)?)
            }),
        }
    }

    fn term(&mut self, dice: &Dice) -> Result<i64, DiceError> {
        let (sides, mut thrown) = self.throw_term(dice)?;
        drop_unwanted(&dice.keeps, thrown.iter_mut());
        Ok(self.record(dice, sides, thrown, dice.test.as_ref()))
    }

    fn among_dice(&mut self, group: &Group, terms: &[Dice]) -> Result<i64, DiceError> {
        let mut all: Vec<_> =
            terms.iter().map(|dice| self.throw_term(dice)).collect::<Result<_, _>>()?;
        drop_unwanted(&group.keeps, all.iter_mut().flat_map(|(_, thrown)| thrown));
        let record =
            |(dice, (sides, thrown))| self.record(dice, sides, thrown, group.test.as_ref());
        Ok(terms.iter().zip(all).map(record).sum())
    }

    fn among_totals(&mut self, group: &Group, members: &[Node]) -> Result<i64, DiceError> {
        let (mut totals, mut terms) = (Vec::new(), Vec::new());
        for member in members {
            let first = self.terms.len();
            totals.push(self.value(member)?);
            terms.push(first..self.terms.len());
        }
        let mut scores: Vec<_> = totals.iter().map(|&it| score(group.test.as_ref(), it)).collect();
        for place in keep::dropped(&group.keeps, &totals) {
            scores[place] = 0;
            for term in &mut self.terms[terms[place].clone()] {
                term.value = 0;
                term.dice.iter_mut().for_each(|die| (die.kept, die.passed) = (false, None));
            }
        }
        in_range(scores.into_iter().try_fold(0, i64::checked_add), &group.span)
    }

    /// The dice's sides, and how they fell.
    fn throw_term(&mut self, dice: &Dice) -> Result<(u32, Vec<Die>), DiceError> {
        let count = self.value(&dice.count)?;
        let faces = dice.faces(self.value(&dice.sides)?)?;
        let count = dice.number(count, self.called)?;
        self.called += count as i64;
        Ok((sides(&faces), self.throw_all(dice, count, &faces)?))
    }

    /// Lists a term, and gives its value.
    fn record(
        &mut self,
        dice: &Dice,
        sides: u32,
        mut thrown: Vec<Die>,
        test: Option<&Test>,
    ) -> i64 {
        let mut value = 0;
        for die in thrown.iter_mut().filter(|die| die.kept) {
            let score = score(test, die.face.into());
            die.passed = test.is_some().then_some(score == 1);
            value += score;
        }

        let listed = thrown.len().min(MAX_LISTED - self.listed);
        self.listed += listed;
        self.terms.push(Term {
            text: one_line(&self.text[dice.span.clone()]),
            sides,
            fudge: dice.fudge,
            value,
            dice: thrown[..listed].to_vec(),
            unlisted: thrown.len() - listed,
        });
        value
    }

    fn throw_all(
        &mut self,
        dice: &Dice,
        count: usize,
        faces: &RangeInclusive<i64>,
    ) -> Result<Vec<Die>, DiceError> {
        let mut thrown = Vec::with_capacity(count);
        let mut waiting = VecDeque::from(vec![false; count]);
        while let Some(is_reroll) = waiting.pop_front() {
            let face = (self.throw)(faces, dice)?;
            let rerolled = (dice.reroll.as_ref())
                .is_some_and(|reroll| reroll.faces.contains(&face) && !(reroll.once && is_reroll));
            let exploded = dice.explode && !rerolled && face == *faces.end();
            if rerolled || exploded {
                waiting.push_back(rerolled);
                self.extra += 1;
            }
            if self.extra > MAX_EXTRA_DICE {
                let fault = "this is past the limit of 4,000,000 rerolls and explosions";
                return Err(Limit.at(&dice.span, fault));
            }
            thrown.push(Die {
                face: face as i32,
                kept: !rerolled,
                rerolled,
                exploded,
                passed: None,
            });
        }
        Ok(thrown)
    }
}

fn drop_unwanted<'a>(keeps: &[Keep], thrown: impl Iterator<Item = &'a mut Die>) {
    if keeps.is_empty() {
        return;
    }
    let mut standing: Vec<_> = thrown.filter(|die| die.kept).collect();
    let faces: Vec<_> = standing.iter().map(|die| die.face.into()).collect();
    keep::dropped(keeps, &faces).into_iter().for_each(|place| standing[place].kept = false);
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.terms.iter().try_for_each(|term| write!(f, "{term}; "))?;
        write!(f, "{} = {}", self.expression, self.total)
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} →", self.text)?;
        self.dice.iter().try_for_each(|die| write!(f, " {die}"))?;
        match (self.dice.len(), self.unlisted) {
            (0, 0) => f.write_str(" no dice"),
            (_, 0) => Ok(()),
            (_, unlisted) => write!(f, " … ({unlisted} not listed)"),
        }
    }
}

/// `6!` exploded, `7*` passed, `(1)` was dropped and `(1r)` was rerolled.
impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let marks = [(self.rerolled, 'r'), (self.exploded, '!'), (self.passed == Some(true), '*')];
        let marks: String =
            marks.iter().filter_map(|&(shown, mark)| shown.then_some(mark)).collect();
        let (open, close) = if self.kept { ("", "") } else { ("(", ")") };
        write!(f, "{open}{}{marks}{close}", self.face)
    }
}
