//! The grammar, by recursive descent.
//!
//! ```text
//! sum     = product (("+" | "-") product)*
//! product = signed (("*" | "/") signed)*
//! signed  = ("+" | "-")* (atom? "d" sides modifiers | atom | "(" sum ")" test)
//! sides   = atom | "%" | "f"
//! atom    = digits | "(" sum ")"
//! ```

mod modifiers;

use self::modifiers::Tested;
use super::cursor::Cursor;
use super::error::DiceError;
use super::error::DiceErrorKind::{Limit, Notation};
use super::syntax::{Dice, Node, Operator, Step, in_range};

const MAX_BYTES: usize = 4096;
const MAX_DEPTH: u32 = 64;

type Parsed<T> = Result<T, DiceError>;

struct Parser<'a> {
    cursor: Cursor<'a>,
    depth: u32,
    /// The dice so far whose number is written out.
    dice: i64,
    reading: Option<String>,
}

/// The tree, and how it reads the first spelling that other rollers read differently.
pub(super) fn expression(text: &str) -> Parsed<(Node, Option<String>)> {
    if text.len() > MAX_BYTES {
        let start = text.floor_char_boundary(MAX_BYTES);
        return Err(Limit.at(&(start..text.len()), "the expression is past the limit of 4 KB"));
    }
    let mut parser = Parser { cursor: Cursor { text, at: 0 }, depth: 0, dice: 0, reading: None };
    let root = parser.sum()?;
    match parser.cursor.peek() {
        None => Ok((root, parser.reading)),
        Some(_) => Err(parser.leftover(0)),
    }
}

impl Parser<'_> {
    fn sum(&mut self) -> Parsed<Node> {
        self.chain([("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Parsed<Node> {
        self.chain([("*", Operator::Multiply), ("/", Operator::Divide)], Self::signed)
    }

    fn chain(
        &mut self,
        operators: [(&str, Operator); 2],
        operand: fn(&mut Self) -> Parsed<Node>,
    ) -> Parsed<Node> {
        let start = self.cursor.next_start();
        let first = operand(self)?;
        let mut steps = Vec::new();
        while let Some(operator) = self.cursor.choose(&operators) {
            steps.push(Step { operator, operand: operand(self)?, span: start..self.cursor.at });
        }
        Ok(if steps.is_empty() { first } else { Node::Chain(Box::new(first), steps) })
    }

    fn signed(&mut self) -> Parsed<Node> {
        let start = self.cursor.next_start();
        let mut negative = false;
        while let Some(minus) = self.cursor.choose(&[("-", true), ("+", false)]) {
            negative ^= minus;
        }
        let operand = self.unsigned()?;
        if !negative {
            return Ok(operand);
        }
        let step = Step { operator: Operator::Subtract, operand, span: start..self.cursor.at };
        Ok(Node::Chain(Box::new(Node::Number(0)), vec![step]))
    }

    fn unsigned(&mut self) -> Parsed<Node> {
        let start = self.cursor.next_start();
        let bracketed = self.cursor.sees("(");
        let atom = self.atom()?;
        if self.cursor.take("d") {
            return self.dice(atom.unwrap_or(Node::Number(1)), start);
        }
        let atom = atom.ok_or_else(|| self.cursor.expected("dice such as 3d6, or a number"))?;
        if let Node::Number(number) = atom {
            in_range(Some(number), &(start..self.cursor.at))?;
        }
        if bracketed && let Some(test) = self.test(Tested::Total)? {
            return Ok(Node::Test(Box::new(atom), test));
        }
        Ok(atom)
    }

    fn atom(&mut self) -> Parsed<Option<Node>> {
        let open = self.cursor.next_span();
        if !self.cursor.take("(") {
            return Ok(self.cursor.digits().map(Node::Number));
        }
        if self.depth == MAX_DEPTH {
            return Err(Limit.at(&open, "these brackets are past the limit of 64 deep"));
        }
        self.depth += 1;
        let inner = self.sum()?;
        self.depth -= 1;
        let Cursor { text, at } = self.cursor;
        if self.cursor.take(")") {
            Ok(Some(inner))
        } else if self.cursor.peek().is_some() {
            Err(self.leftover(open.end))
        } else {
            let error = Notation.at(&open, "this bracket is never closed");
            Err(error.mend_over(text, at..at, &")".repeat(self.depth as usize + 1), "closes it"))
        }
    }

    /// What follows the `d` of dice that began at `start`.
    fn dice(&mut self, count: Node, start: usize) -> Parsed<Node> {
        let (sides, fudge) = match self.cursor.choose(&[("%", (100, false)), ("f", (3, true))]) {
            Some((sides, fudge)) => (Node::Number(sides), fudge),
            None => (self.atom()?.ok_or_else(|| self.no_sides())?, false),
        };
        let span = start..self.cursor.at;
        let mut dice = Dice {
            count,
            sides,
            fudge,
            reroll: None,
            explode: false,
            keep: None,
            test: None,
            span,
        };
        self.modifiers(&mut dice)?;
        if let Node::Number(count) = dice.count {
            self.dice += dice.number(count, self.dice)? as i64;
        }
        if let Node::Number(sides) = dice.sides {
            dice.faces(sides)?;
        }
        Ok(Node::Dice(Box::new(dice)))
    }

    fn no_sides(&self) -> DiceError {
        let Cursor { text, at } = self.cursor;
        let error = self.cursor.expected("the number of sides after the d");
        error.mend_over(text, at..at, "6", "rolls six-sided dice")
    }

    /// The error for something that cannot follow the sum that began at `start`.
    fn leftover(&self, start: usize) -> DiceError {
        let Cursor { text, at } = self.cursor;
        let next = self.cursor.next_span();
        let error = self.cursor.expected("+, -, * or /");
        match self.cursor.peek() {
            Some(')') => {
                Notation.at(&next, "this bracket was never opened").mend(text, "", "leaves it out")
            }
            Some('<' | '>' | '=' | '≤' | '≥') => {
                let bracketed = format!("({})", text[start..at].trim_start());
                Notation
                    .at(&next, "a comparison must follow dice or a bracket, and only one may")
                    .mend_over(text, start..at, &bracketed, "is 1 if the total passes, or else 0")
            }
            Some('0'..='9' | '(') => error
                .mend_over(text, at..next.start, " + ", "adds")
                .mend_over(text, at..next.start, " * ", "multiplies"),
            Some('x') => error.mend(text, "*", "multiplies"),
            Some('.') => Notation.at(&next, "only whole numbers can be used"),
            _ => error,
        }
    }
}
