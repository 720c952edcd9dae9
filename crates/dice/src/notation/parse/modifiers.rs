//! What may follow dice, and the refusal of spellings that other tools disagree on.

use super::{Parsed, Parser};
use crate::notation::error::DiceErrorKind::{Limit, Notation};
use crate::notation::keep::{End, Keep};
use crate::notation::one_line;
use crate::notation::syntax::{Dice, Reroll, Span, Test, in_range};

const MAX_KEEPS: usize = 16;

/// In the order in which they apply, which is the order in which they must be written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Modifier {
    Reroll,
    Explode,
    Keep,
    Count,
}

#[derive(Clone, Copy)]
enum Comparison {
    AtLeast,
    AtMost,
    Exactly,
    Above,
    Below,
}

/// What a comparison is made with.
#[derive(Clone, Copy)]
pub(super) enum Tested<'a> {
    Total,
    Rerolls,
    /// The totals in a group.
    Members,
    /// With the dice that it directly follows, if it has no `cs`.
    Faces(Option<&'a Span>),
}

const COMPARISONS: [(&str, Comparison); 8] = [
    (">=", Comparison::AtLeast),
    ("≥", Comparison::AtLeast),
    ("<=", Comparison::AtMost),
    ("≤", Comparison::AtMost),
    ("==", Comparison::Exactly),
    ("=", Comparison::Exactly),
    (">", Comparison::Above),
    ("<", Comparison::Below),
];

impl Parser<'_> {
    pub(super) fn modifiers(&mut self, dice: &mut Dice) -> Parsed<()> {
        let mut written: Vec<(Modifier, Span)> = Vec::new();
        loop {
            if self.labels()? {
                dice.span.end = self.cursor.at;
            }
            let start = self.cursor.next_start();
            let Some(modifier) = self.modifier(dice)? else { break };
            let span = start..self.cursor.at;
            if modifier != Modifier::Keep && written.iter().any(|(earlier, _)| *earlier == modifier)
            {
                let error = Notation.at(&span, "these dice already have a modifier of this kind");
                return Err(error.mend(self.cursor.text, "", "leaves it out"));
            }
            dice.span.end = span.end;
            written.push((modifier, span));
        }
        if written.is_sorted_by_key(|(modifier, _)| modifier) {
            if let [.., (Modifier::Explode, _), (Modifier::Count, count)] = &written[..] {
                self.explain_count(dice, count);
            }
            return Ok(());
        }
        let (text, span) = (self.cursor.text, written[0].1.start..written[written.len() - 1].1.end);
        written.sort_by_key(|(modifier, _)| *modifier);
        let ordered: String = written.into_iter().map(|(_, span)| &text[span]).collect();
        let error = Notation.at(&span, "modifiers go in order: reroll, explode, keep, count");
        Err(error.mend(text, &ordered, "puts them in that order"))
    }

    /// Elsewhere, a comparison straight after an explosion says which faces explode.
    fn explain_count(&mut self, dice: &Dice, count: &Span) {
        let text = self.cursor.text;
        if self.reading.is_none() && !text[count.clone()].starts_with(['c', 'C']) {
            let (whole, count) =
                (one_line(&text[dice.span.clone()]), one_line(&text[count.clone()]));
            self.reading = Some(format!(
                "{whole} explodes only on the top face, and then counts the dice that are {count}. \
                 Some rollers would explode on every face that is {count}, and add them up."
            ));
        }
    }

    fn modifier(&mut self, dice: &mut Dice) -> Parsed<Option<Modifier>> {
        Ok(Some(if self.cursor.sees("r") {
            dice.reroll = Some(self.reroll()?);
            Modifier::Reroll
        } else if self.explode()? {
            dice.explode = true;
            Modifier::Explode
        } else if let Some(keep) = self.keep(&dice.span, dice.keeps.len())? {
            dice.keeps.push(keep);
            Modifier::Keep
        } else if let Some(test) = self.count(Tested::Faces(Some(&dice.span)))? {
            dice.test = Some(test);
            Modifier::Count
        } else {
            return Ok(None);
        }))
    }

    fn reroll(&mut self) -> Parsed<Reroll> {
        let (text, letter) = (self.cursor.text, self.cursor.next_span());
        let Some(once) = self.cursor.choose(&[("ro", true), ("rr", false)]) else {
            return Err(Notation
                .at(&letter, "dice rollers disagree on whether r rerolls more than once")
                .mend(text, "ro", "rerolls once, as Foundry reads it")
                .mend(text, "rr", "rerolls until it stops, as Roll20 reads it"));
        };
        let faces = match self.test(Tested::Rerolls)? {
            Some(faces) => faces,
            None => self.threshold("the face to reroll", "1").map(|face| face..=face)?,
        };
        Ok(Reroll { faces, once })
    }

    fn explode(&mut self) -> Parsed<bool> {
        let (text, mark) = (self.cursor.text, self.cursor.next_span());
        if !(self.cursor.take("!") || self.cursor.take("x")) {
            return Ok(false);
        }
        if self.cursor.digits().is_none() {
            return Ok(true);
        }
        Err(Notation
            .at(&(mark.start..self.cursor.at), "dice explode only on their top face")
            .mend(text, "!", "explodes")
            .mend_over(text, mark, "*", "multiplies"))
    }

    /// A keep or a drop, if one comes next after so many `earlier` ones.
    pub(super) fn keep(&mut self, dice: &Span, earlier: usize) -> Parsed<Option<Keep>> {
        type Make = fn(End, i64) -> Keep;
        const WORDS: [(&str, (Make, End)); 5] = [
            ("kh", (Keep::Only, End::Highest)),
            ("kl", (Keep::Only, End::Lowest)),
            ("k", (Keep::Only, End::Highest)),
            ("dh", (Keep::AllBut, End::Highest)),
            ("dl", (Keep::AllBut, End::Lowest)),
        ];
        let start = self.cursor.next_start();
        if let Some((make, end)) = self.cursor.choose(&WORDS) {
            self.check_keeps(earlier + 1, &(start..self.cursor.at))?;
            return Ok(Some(make(end, self.cursor.digits().unwrap_or(1))));
        }
        if !self.cursor.sees("d") {
            return Ok(None);
        }
        let text = self.cursor.text;
        let bracketed = format!("({})", &text[dice.clone()]);
        let (letter, gap) = (self.cursor.next_span(), self.cursor.at..self.cursor.next_start());
        let mut error = Notation.at(&letter, "this d could drop dice or roll more");
        if !gap.is_empty() {
            error = error.mend_over(text, gap, " + ", "adds");
        }
        Err(error.mend(text, "dl", "drops the lowest").mend_over(
            text,
            dice.clone(),
            &bracketed,
            "rolls that many dice",
        ))
    }

    pub(super) fn check_keeps(&self, keeps: usize, span: &Span) -> Parsed<()> {
        if keeps > MAX_KEEPS {
            return Err(Limit.at(span, "this is past the limit of 16 keeps and drops in a row"));
        }
        Ok(())
    }

    pub(super) fn count(&mut self, tested: Tested) -> Parsed<Option<Test>> {
        let text = self.cursor.text;
        if !self.cursor.take("cs") {
            return self.test(tested);
        }
        let tested = if let Tested::Faces(_) = tested { Tested::Faces(None) } else { tested };
        if let Some(test) = self.test(tested)? {
            return Ok(Some(test));
        }
        let at = self.cursor.at;
        let error = self.cursor.expected("a threshold after cs");
        Err(match self.cursor.digits() {
            Some(_) => error
                .mend_over(text, at..at, ">=", "counts dice that show that or more")
                .mend_over(text, at..at, "=", "counts dice that show just that"),
            None => error.mend_over(text, at..at, ">=7", "counts dice that show 7 or more"),
        })
    }

    /// A comparison and its number, if one comes next.
    pub(super) fn test(&mut self, tested: Tested) -> Parsed<Option<Test>> {
        let (text, start) = (self.cursor.text, self.cursor.next_start());
        let Some(comparison) = self.cursor.choose(&COMPARISONS) else { return Ok(None) };
        let number = self.threshold("a threshold", "7")?;
        let (sign, next, further) = match comparison {
            Comparison::AtLeast => return Ok(Some(number..=i64::MAX)),
            Comparison::AtMost => return Ok(Some(i64::MIN..=number)),
            Comparison::Exactly => return Ok(Some(number..=number)),
            Comparison::Above => ('>', number + 1, "more"),
            Comparison::Below => ('<', number - 1, "less"),
        };
        let span = start..self.cursor.at;
        let (loose, strict) = (format!("{sign}={number}"), format!("{sign}={next}"));
        let meaning = |tested, limit| match tested {
            Tested::Total => format!("is 1 if the total is {limit} or {further}"),
            Tested::Rerolls => format!("rerolls dice that show {limit} or {further}"),
            Tested::Members => format!("counts those that are {limit} or {further}"),
            Tested::Faces(_) => format!("counts dice that show {limit} or {further}"),
        };
        let error = Notation
            .at(&span, format!("dice rollers disagree on what {sign}{number} means"))
            .mend(text, &loose, meaning(tested, number))
            .mend(text, &strict, meaning(tested, next));
        let Tested::Faces(Some(dice)) = tested else { return Err(error) };
        let total = format!("({}){strict}", &text[dice.clone()]);
        Err(error.mend_over(text, dice.start..span.end, &total, meaning(Tested::Total, next)))
    }

    /// A number that may be negative, as a Fudge die's faces and a total may be.
    fn threshold(&mut self, wanted: &str, example: &str) -> Parsed<i64> {
        let before = self.cursor;
        let sign = if self.cursor.take("-") { -1 } else { 1 };
        let Some(number) = self.cursor.digits() else {
            let (here, meaning) = (before.at..before.at, format!("takes {example} as {wanted}"));
            return Err(before.expected(wanted).mend_over(before.text, here, example, meaning));
        };
        in_range(Some(sign * number), &(before.next_start()..self.cursor.at))
    }
}
