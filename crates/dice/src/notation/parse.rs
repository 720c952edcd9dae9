//! The grammar, by recursive descent.
//!
//! ```text
//! roll    = command? sum comment?
//! sum     = product (("+" | "-") product)*
//! product = signed (("*" | "/") signed)*
//! signed  = ("+" | "-")* label* operand label*
//! operand = atom? "d" sides modifiers | atom | bracket test | "{" sum ("," sum)* "}" keep* test?
//! sides   = atom | "%" | "f"
//! atom    = digits | bracket
//! bracket = "(" sum ")" | "[[" command? sum "]]"
//! ```

mod comment;
mod group;
mod modifiers;
pub(super) mod paste;

use self::modifiers::Tested;
use super::cursor::Cursor;
use super::error::DiceError;
use super::error::DiceErrorKind::{Limit, Notation};
use super::syntax::{Dice, Node, Operator, Span, Step, in_range};
use super::{Expression, one_line};

const MAX_BYTES: usize = 4096;
const MAX_DEPTH: usize = 64;
const OPERATORS: [char; 8] = ['+', '-', '*', '/', '×', '÷', '−', '–'];

type Parsed<T> = Result<T, DiceError>;

struct Parser<'a> {
    cursor: Cursor<'a>,
    /// What would close each bracket that is open.
    open: Vec<&'static str>,
    /// The dice so far whose number is written out.
    dice: i64,
    has_dice: bool,
    /// How the first spelling is read that other rollers read differently.
    reading: Option<String>,
}

pub(super) fn expression(text: &str) -> Parsed<Expression> {
    if text.len() > MAX_BYTES {
        let start = text.floor_char_boundary(MAX_BYTES);
        return Err(Limit.at(&(start..text.len()), "the expression is past the limit of 4 KB"));
    }
    with_comment(paste::unwrapped(text)?).map_err(|error| paste::offer_inline_rolls(text, error))
}

/// Spaces are ignored, so words are a comment only if the text is not notation with them.
fn with_comment(whole: Cursor) -> Parsed<Expression> {
    let (text, starts) = (whole.text, comment::starts(whole));
    let marked = starts.hash.unwrap_or(whole.end);
    let (root, parser) = match (Parser::up_to(whole, marked), starts.word) {
        (Ok(parsed), _) => parsed,
        (Err(error), None) => return Err(error),
        (Err(error), Some(word)) => {
            if text[..word].trim_end().ends_with(OPERATORS) {
                return Err(error);
            }
            let (root, parser) = Parser::up_to(whole, word)?;
            let roll = whole.next_start()..parser.cursor.at;
            comment::check_bare(text, roll, word..marked, parser.has_dice)?;
            (root, parser)
        }
    };
    let mut shown = one_line(&text[whole.at..parser.cursor.end]);
    let comment = comment::read(text, parser.cursor.end..whole.end, parser.has_dice)?;
    if !comment.is_empty() {
        shown = format!("{shown} # {comment}");
    }
    Ok(Expression { text: text.to_owned(), shown, root, reading: parser.reading })
}

impl<'a> Parser<'a> {
    /// Reads all from the cursor to `end` as a sum.
    fn up_to(cursor: Cursor<'a>, end: usize) -> Parsed<(Node, Self)> {
        let (start, cursor) = (cursor.at, Cursor { end, ..cursor });
        let mut parser = Self { cursor, open: Vec::new(), dice: 0, has_dice: false, reading: None };
        let root = parser.sum()?;
        match parser.cursor.peek() {
            None => Ok((root, parser)),
            Some(_) => Err(parser.leftover(start)),
        }
    }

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
        self.labels()?;
        let operand = self.unsigned()?;
        self.labels()?;
        if !negative {
            return Ok(operand);
        }
        let step = Step { operator: Operator::Subtract, operand, span: start..self.cursor.at };
        Ok(Node::Chain(Box::new(Node::Number(0)), vec![step]))
    }

    fn unsigned(&mut self) -> Parsed<Node> {
        let start = self.cursor.next_start();
        if self.cursor.take("{") {
            return self.group(start..self.cursor.at);
        }
        self.refuse_name()?;
        let bracketed = self.cursor.sees("(") || self.cursor.sees("[[");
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

    /// Refuses the `str` of `1d20 + str`, which other rollers look up on a sheet.
    fn refuse_name(&self) -> Parsed<()> {
        let (text, rest, start) = (self.cursor.text, self.cursor.rest(), self.cursor.next_start());
        let in_name = |it: char| it.is_alphanumeric() || "@{}|._".contains(it);
        let name = rest.split(|it| !in_name(it)).next().unwrap_or_default();
        let is_name = name.starts_with('@') || name.chars().count() > 1 && comment::is_word(name);
        if !is_name || self.cursor.sees("df") || !text[..start].trim_end().ends_with(OPERATORS) {
            return Ok(());
        }
        let error = Notation.at(&(start..start + name.len()), "a name has no value here");
        Err(error.mend(text, &format!("0 [{name}]"), "takes it as 0, for you to change"))
    }

    fn atom(&mut self) -> Parsed<Option<Node>> {
        let start = self.cursor.next_start();
        if self.cursor.take("(") {
            return self.enclosed(&(start..self.cursor.at), ")", Self::sum).map(Some);
        }
        if !self.cursor.take("[[") {
            return Ok(self.cursor.digits().map(Node::Number));
        }
        let open = start..self.cursor.at;
        paste::skip_command(&mut self.cursor)?;
        let inner = self.enclosed(&open, "]]", Self::sum)?;
        // Foundry puts an inline roll's label in braces.
        if self.cursor.sees("{") {
            self.label('}')?;
        }
        Ok(Some(inner))
    }

    /// Reads what is between the bracket at `open` and its `close`.
    fn enclosed<T>(
        &mut self,
        open: &Span,
        close: &'static str,
        read: fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        if self.open.len() == MAX_DEPTH {
            return Err(Limit.at(open, "these brackets are past the limit of 64 deep"));
        }
        self.open.push(close);
        let start = self.cursor.at;
        let inner = read(self)?;
        let Cursor { text, at, .. } = self.cursor;
        if self.cursor.take(close) {
            self.open.pop();
            Ok(inner)
        } else if self.cursor.peek().is_some() {
            Err(self.leftover(start))
        } else {
            let closes: String = self.open.iter().rev().copied().collect();
            let error = Notation.at(open, "this bracket is never closed");
            Err(error.mend_over(text, at..at, &closes, "closes it"))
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
            keeps: Vec::new(),
            test: None,
            span,
        };
        self.has_dice = true;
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
        let Cursor { text, at, .. } = self.cursor;
        let error = self.cursor.expected("the number of sides after the d");
        error.mend_over(text, at..at, "6", "rolls six-sided dice")
    }

    /// The error for something that cannot follow the sum that began at `start`.
    fn leftover(&self, start: usize) -> DiceError {
        let Cursor { text, at, .. } = self.cursor;
        let next = self.cursor.next_span();
        let error = self.cursor.expected("+, -, * or /");
        match self.cursor.peek() {
            Some(')' | '}' | ']') => {
                Notation.at(&next, "this bracket was never opened").mend(text, "", "leaves it out")
            }
            Some('<' | '>' | '=' | '≤' | '≥') => {
                let bracketed = format!("({})", text[start..at].trim_start());
                Notation
                    .at(&next, "a comparison must follow dice or a bracket, and only one may")
                    .mend_over(text, start..at, &bracketed, "is 1 if the total passes, or else 0")
            }
            Some(',') if self.open.last() == Some(&")") => {
                let error = Notation.at(&next, "a group goes in braces");
                let Some(close) = self.cursor.rest().find(')') else { return error };
                let close = next.start + close;
                let group = format!("{{{}}}", &text[start..close]);
                error.mend_over(text, start - 1..close + 1, &group, "makes a group")
            }
            Some('0'..='9' | '(' | '{') => error
                .mend_over(text, at..next.start, " + ", "adds")
                .mend_over(text, at..next.start, " * ", "multiplies"),
            Some('x') => error.mend(text, "*", "multiplies"),
            Some('.') => Notation.at(&next, "only whole numbers can be used"),
            _ if self.open.is_empty() && self.cursor.rest().contains(char::is_alphabetic) => {
                comment::as_comment(text, next.start, error)
            }
            _ => error,
        }
    }
}
