//! The distribution of a group in braces.

use super::Walk;
use super::distribution::Distribution;
use super::fraction::Factors;
use super::ranked::{self, Kind};
use crate::notation::error::DiceError;
use crate::notation::keep;
use crate::notation::syntax::{Dice, Group, Members, Node, in_range, score};

impl Walk {
    pub(super) fn group(&mut self, group: &Group) -> Result<Distribution, DiceError> {
        let members: Result<Vec<_>, _> = match &group.members {
            Members::Totals(nodes) => {
                nodes.iter().map(|node| Ok((1, self.distribution(node)?))).collect()
            }
            Members::Dice(terms) => terms.iter().map(|dice| self.one_of(dice)).collect(),
        };
        let (mut kinds, mut denominator) = (Vec::<Kind>::new(), Factors::default());
        for (count, member) in members? {
            denominator = denominator.times(&member.denominator.pow(count));
            match kinds.iter_mut().find(|kind| kind.ways == member.ways) {
                Some(kind) => kind.count += count,
                None => kinds.push(Kind { count, ways: member.ways }),
            }
        }
        let kept = keep::ranks(&group.keeps, kinds.iter().map(|kind| kind.count).sum());
        let score = |value| score(group.test.as_ref(), value);
        let ways = ranked::total(&kinds, kept, score, &mut self.meter)?;
        let total = Distribution { ways, denominator };
        let (least, most) = total.bounds();
        in_range(Some(most.max(-least)), &group.span)?;
        Ok(total)
    }

    /// How many of these dice there are, and the distribution of one.
    fn one_of(&mut self, dice: &Dice) -> Result<(usize, Distribution), DiceError> {
        let count = self.distribution(&dice.count)?.bounds().1;
        let count = dice.number(count, self.called)?;
        let called = self.called + count as i64;
        self.called = 0;
        let one = self.term(&Dice { count: Node::Number(1), ..dice.clone() })?;
        self.called = called;
        Ok((count, one))
    }
}
