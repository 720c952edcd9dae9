//! The exact distribution of an expression.
//!
//! Everything is counted in whole numbers of ways, over a denominator whose prime factors are
//! known. So the one reduction to lowest terms, at the end, needs no greatest common divisor.

mod budget;
mod dice;
mod distribution;
mod fraction;
mod group;
mod ranked;
mod sums;

use dashu_int::{IBig, UBig};
use serde::Serialize;

use crate::Budget;
pub use fraction::Fraction;

use super::Expression;
use super::error::DiceError;
use super::syntax::{Dice, Node};
use budget::Meter;
use distribution::Distribution;
use fraction::ratio;

/// The chance of every total.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    pub expression: String,
    pub mean: f64,
    /// The mean exactly, unless some rolls are unexplored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_fraction: Option<Fraction>,
    /// The standard deviation.
    pub spread: f64,
    /// The least total that at least half of all rolls do not pass.
    pub median: i64,
    /// Every total that can come up, in ascending order.
    pub outcomes: Vec<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unexplored: Option<Unexplored>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    pub value: i64,
    pub probability: f64,
    pub fraction: Fraction,
    pub at_least: f64,
    pub at_most: f64,
}

/// The rolls that explode too often to have been followed. The other figures leave them out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Unexplored {
    /// The most explosions that were followed in any one group of dice.
    pub depth: usize,
    pub probability: f64,
    pub fraction: Fraction,
}

impl Expression {
    /// The exact odds, or a refusal as soon as it is clear that they are past the budget.
    pub fn odds(&self, budget: Budget) -> Result<Odds, DiceError> {
        let mut walk = Walk { meter: Meter::new(budget, 0..self.text.len()), called: 0, depth: 0 };
        let Distribution { ways, denominator } = walk.distribution(&self.root)?;
        walk.meter.report(ways.len(), denominator.words(), denominator.primes())?;

        let all = denominator.value();
        let reduce = |ways| Fraction::new(ways, &all, &denominator);
        let explored: UBig = ways.iter().map(|(_, ways)| ways).sum();
        let weighted: IBig = ways.iter().map(|(value, ways)| ways.as_ibig() * value).sum();
        let unexplored = (explored != all).then(|| {
            let fraction = reduce((&all - &explored).into());
            Unexplored { depth: walk.depth, probability: fraction.to_f64(), fraction }
        });
        let mean_fraction = unexplored.is_none().then(|| reduce(weighted.clone()));
        let mean =
            mean_fraction.as_ref().map_or_else(|| ratio(&weighted, &explored), Fraction::to_f64);

        let half = (&all + 1_u8) >> 1;
        let (mut so_far, mut median) = (UBig::ZERO, 0);
        let mut outcomes = Vec::with_capacity(ways.len());
        for (value, ways) in ways {
            if so_far < half {
                median = value;
            }
            let at_least = ratio((&explored - &so_far).as_ibig(), &all);
            so_far += &ways;
            let (at_most, fraction) = (ratio(so_far.as_ibig(), &all), reduce(ways.into()));
            let probability = fraction.to_f64();
            outcomes.push(Outcome { value, probability, fraction, at_least, at_most });
        }
        let (expression, spread) = (self.to_string(), spread(&outcomes, median));
        Ok(Odds { expression, mean, mean_fraction, spread, median, outcomes, unexplored })
    }
}

/// Measures from the median, so that large totals lose no precision.
fn spread(outcomes: &[Outcome], median: i64) -> f64 {
    let offsets = outcomes.iter().map(|each| ((each.value - median) as f64, each.probability));
    let mean: f64 = offsets.clone().map(|(offset, chance)| offset * chance).sum();
    offsets.map(|(offset, chance)| (offset - mean) * (offset - mean) * chance).sum::<f64>().sqrt()
}

struct Walk {
    meter: Meter,
    /// The most dice that the expression can have called for so far.
    called: i64,
    depth: usize,
}

impl Walk {
    fn distribution(&mut self, node: &Node) -> Result<Distribution, DiceError> {
        match node {
            Node::Number(number) => Ok(Distribution::certain(*number)),
            Node::Dice(dice) => self.term(dice),
            Node::Group(group) => self.group(group),
            Node::Test(inner, test) => {
                let (total, once) = (self.distribution(inner)?, Distribution::certain(0));
                total.pair(&once, |value, _| Ok(test.contains(&value).into()), &mut self.meter)
            }
            Node::Chain(first, steps) => {
                steps.iter().try_fold(self.distribution(first)?, |left, step| {
                    left.step(step, &self.distribution(&step.operand)?, &mut self.meter)
                })
            }
        }
    }

    /// Mixes the distributions for each number and size of dice that the term may have.
    fn term(&mut self, dice: &Dice) -> Result<Distribution, DiceError> {
        let (counts, sizes) = (self.distribution(&dice.count)?, self.distribution(&dice.sides)?);
        let (fewest, most) = counts.bounds();
        dice.number(fewest, self.called)?;
        self.called += dice.number(most, self.called)? as i64;
        dice.faces(sizes.bounds().1)?;

        let chance = counts.denominator.times(&sizes.denominator);
        let cases = counts.ways.len() as f64 * sizes.ways.len() as f64;
        self.meter.cases(cases, chance.words())?;
        let mut parts = Vec::new();
        for (sides, size_ways) in &sizes.ways {
            let die = dice::Die::new(dice, dice.faces(*sides)?, &mut self.meter)?;
            // The largest comes first, so that a hopeless case is refused soonest.
            for (count, count_ways) in counts.ways.iter().rev() {
                let (part, depth) = die.distribution(*count as usize, &mut self.meter)?;
                self.depth = self.depth.max(depth);
                parts.push((size_ways * count_ways, part));
            }
        }
        Distribution::mix(parts, &chance, &mut self.meter)
    }
}
