//! Groups in braces, such as `{1d8, 1d6}kh1`.

use super::modifiers::Tested;
use super::{Parsed, Parser};
use crate::notation::error::DiceErrorKind::Notation;
use crate::notation::keep::{self, Keep};
use crate::notation::syntax::{Dice, Group, Members, Node, Operator, Span, Step, Test};

/// What follows a group's closing brace.
struct Choice {
    keeps: Vec<Keep>,
    test: Option<Test>,
    /// What is between the braces.
    inside: Span,
    /// The braces and all that follows.
    whole: Span,
}

impl Parser<'_> {
    /// What follows the brace at `open`.
    pub(super) fn group(&mut self, open: Span) -> Parsed<Node> {
        let (first, others) = self.enclosed(&open, "}", |parser| {
            let (first, mut others) = (parser.sum()?, Vec::new());
            while parser.cursor.take(",") {
                others.push(parser.sum()?);
            }
            Ok((first, others))
        })?;
        let inside = open.end..self.cursor.at - 1;
        let mut keeps = Vec::new();
        while let Some(keep) = self.keep(&(open.start..self.cursor.at), keeps.len())? {
            keeps.push(keep);
        }
        let test = self.count(Tested::Members)?;
        let choice = Choice { keeps, test, inside, whole: open.start..self.cursor.at };
        match (others.is_empty(), choice.keeps.is_empty()) {
            (true, true) => self.lone_total(first, choice),
            (true, false) => self.among_dice(first, choice),
            (false, true) => Ok(all_totals(first, others, &choice)),
            (false, false) => {
                Ok(choice.among(Members::Totals([first].into_iter().chain(others).collect())))
            }
        }
    }

    /// Roll20 compares each die of a lone member and Foundry its total, which agree for one die.
    fn lone_total(&self, member: Node, choice: Choice) -> Parsed<Node> {
        if choice.test.is_none() || has_one_die(&member) {
            return Ok(choice.scored(member));
        }
        let text = self.cursor.text;
        let (inside, count) = (&text[choice.inside.clone()], choice.written(text));
        let total = count.trim_start_matches(|it: char| it.is_alphabetic() || it == ' ');
        let mut error = Notation
            .at(&choice.whole, "dice rollers disagree on whether this compares dice or their total")
            .mend(text, &format!("({inside}){total}"), "is 1 if the total passes, or else 0");
        if matches!(member, Node::Dice(_)) {
            error = error.mend(text, &format!("{inside}{count}"), "counts the dice that pass");
        }
        Err(error)
    }

    /// With no comma, a group keeps among its dice, as in Roll20.
    fn among_dice(&self, member: Node, choice: Choice) -> Parsed<Node> {
        if let Node::Dice(dice) = &member
            && dice.test.is_none()
        {
            let keeps = [&dice.keeps[..], &choice.keeps].concat();
            self.check_keeps(keeps.len(), &choice.whole)?;
            let (test, span) = (choice.test, choice.whole);
            return Ok(Node::Dice(Box::new(Dice { keeps, test, span, ..*dice.clone() })));
        }
        if let Some(dice) = plain_dice(&member) {
            return Ok(choice.among(Members::Dice(dice)));
        }
        let text = self.cursor.text;
        let mut error = Notation.at(
            &choice.whole,
            "a group with no comma keeps among its dice, so it can only add plain dice together",
        );
        let Node::Chain(first, steps) = &member else { return Err(error) };
        if let Node::Dice(dice) = &**first {
            let (before, after) = (
                &text[choice.inside.start..dice.span.end],
                &text[dice.span.end..choice.inside.end],
            );
            let moved = format!("({before}{}{after})", choice.written(text));
            error = error.mend(text, &moved, "keeps among the first dice");
        }
        if steps.iter().all(|step| step.operator == Operator::Add) {
            let listed = text[choice.inside.clone()].replace('+', ",");
            error = error.mend_over(text, choice.inside, &listed, "keeps among the totals");
        }
        Err(error)
    }
}

impl Choice {
    fn among(self, members: Members) -> Node {
        let Self { keeps, test, whole, .. } = self;
        Node::Group(Box::new(Group { members, keeps, test, span: whole }))
    }

    fn scored(&self, member: Node) -> Node {
        match &self.test {
            Some(test) => Node::Test(Box::new(member), test.clone()),
            None => member,
        }
    }

    fn written<'a>(&self, text: &'a str) -> &'a str {
        &text[self.inside.end + 1..self.whole.end]
    }
}

/// With nothing dropped, a group is a sum.
fn all_totals(first: Node, others: Vec<Node>, choice: &Choice) -> Node {
    let steps = others.into_iter().map(|member| Step {
        operator: Operator::Add,
        operand: choice.scored(member),
        span: choice.whole.clone(),
    });
    Node::Chain(Box::new(choice.scored(first)), steps.collect())
}

/// Whether at most one die counts towards the total.
fn has_one_die(node: &Node) -> bool {
    fn dice_in(node: &Node) -> usize {
        const SEVERAL: usize = 2;
        match node {
            Node::Number(_) => 0,
            Node::Dice(dice) => match dice.count {
                Node::Number(count) if !dice.explode => {
                    keep::ranks(&dice.keeps, count as usize).len()
                }
                Node::Number(_)
                | Node::Dice(_)
                | Node::Group(_)
                | Node::Test(..)
                | Node::Chain(..) => SEVERAL,
            },
            Node::Group(_) => SEVERAL,
            Node::Test(inner, _) => dice_in(inner),
            Node::Chain(first, steps) => {
                dice_in(first) + steps.iter().map(|step| dice_in(&step.operand)).sum::<usize>()
            }
        }
    }
    dice_in(node) <= 1
}

/// The terms of a sum, if each is a known number of dice that are at most rerolled.
fn plain_dice(sum: &Node) -> Option<Vec<Dice>> {
    let Node::Chain(first, steps) = sum else { return None };
    let others = steps.iter().map(|step| (step.operator == Operator::Add).then_some(&step.operand));
    let plain = |term: Option<&Node>| {
        let Node::Dice(dice) = term? else { return None };
        let known = matches!((&dice.count, &dice.sides), (Node::Number(_), Node::Number(_)));
        (known && !dice.explode && dice.keeps.is_empty() && dice.test.is_none())
            .then(|| (**dice).clone())
    };
    [Some(&**first)].into_iter().chain(others).map(plain).collect()
}
