//! Turning one number until the heroes have a chosen chance.

mod layout;
mod survey;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use fracas_files::{Draft, Setting};
use schemars::JsonSchema;
use serde::Serialize;

use self::survey::of_interest;
use super::search::Search;
use super::subject::Subject;
use super::target::Target;
use super::variable::{POINTS, Values, Variable, spread};
use super::{Error, Result, Runner};
use crate::estimate::Estimate;

/// A chance this far from the target needs only a rough figure.
const FAR: f64 = 0.2;
/// Enough to double up to a million figures, and then to narrow that stride to one.
const MAX_REFINEMENTS: usize = 40;
/// The most values that get more fights for being too close to call, and how many times more.
const MAX_RIVALS: usize = 3;
const REMATCHES: usize = 2;
/// A range any wider is shown only where the chance moves.
const WIDE: u64 = 100;
/// An open range is searched up to this many times the present value.
const REACH: u64 = 16;

#[derive(Serialize, JsonSchema)]
pub struct Balance {
    name: String,
    target: Target,
    vary: String,
    /// That key in words.
    label: String,
    /// The value that comes nearest. It is measured again, since it may have been chosen by luck.
    pub(super) best: BalancePoint,
    /// Whether that is within five points of the target, for all that its margin can tell.
    pub(super) reached: bool,
    pub(super) curve: Vec<BalancePoint>,
    /// The values that give no legal encounter.
    skipped: Vec<Skipped>,
    fights: u64,
    seed: u64,
    /// The encounter with the best value in it.
    pub encounter: Draft,
    /// The encounter's own oddities, if they may be why nothing reaches the target.
    #[serde(skip)]
    warnings: Vec<String>,
    #[serde(skip)]
    was_close: bool,
}

#[derive(Clone, Serialize, JsonSchema)]
pub(super) struct BalancePoint {
    pub(super) value: Setting,
    pub(super) heroes: Estimate,
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Skipped {
    value: Setting,
    reason: String,
}

impl Runner<'_> {
    /// Without a variable, it varies the number of the most numerous foe.
    pub fn balance(
        self,
        subject: &Subject,
        variable: Option<Variable>,
        target: Target,
    ) -> Result<Balance> {
        let variable = match variable {
            Some(variable) => variable,
            None => Variable::parse(&subject.most_numerous_foe()?, subject)?,
        };
        let (values, range) =
            self.between(0.0, 0.1).roughly(10).values_to_try(subject, &variable, target)?;
        let measure = |runner: Self, value: Setting| -> Result<Result<BalancePoint, Skipped>> {
            Ok(match subject.at(&variable.path, &value) {
                Ok((_, it)) => {
                    let heroes = runner.chance_unless(&it, |rough| is_far(target, rough))?;
                    Ok(BalancePoint { heroes, value, warning: subject.new_warning(&it) })
                }
                Err(error) => Err(Skipped { value, reason: error.to_string() }),
            })
        };
        let (mut curve, mut skipped) = (Vec::new(), Vec::new());
        for (index, value) in values.iter().cloned().enumerate() {
            match measure(self.between(0.1, 0.65).part(index, values.len()), value)? {
                Ok(point) => curve.push(point),
                Err(why) => skipped.push(why),
            }
        }
        for step in 0..MAX_REFINEMENTS {
            let next = range.as_ref().and_then(|range| next_to_try(target, &curve, range));
            let Some((place, value)) = next else { break };
            // Few of these are ever needed, so the first have the larger shares.
            let done = |steps: usize| steps as f64 / (steps + 8) as f64;
            let runner = self.between(0.65, 0.8).between(done(step), done(step + 1));
            let Ok(point) = measure(runner, value.into())? else { break };
            curve.insert(place, point);
        }
        let was_close = self.between(0.8, 0.93).rematch(subject, &variable, target, &mut curve)?;
        let miss = |point: &BalancePoint| target.miss(point.heroes.value);
        let Some(best) = curve.iter_mut().min_by(|a, b| miss(a).total_cmp(&miss(b))) else {
            return Err(Error::Refused(skipped.swap_remove(0).reason));
        };
        let (balanced, encounter) = subject.at(&variable.path, &best.value)?;
        if !best.heroes.exact {
            best.heroes = self.between(0.93, 1.0).chance(&encounter)?;
        }
        let reached = target.is_met_by(best.heroes);
        Ok(Balance {
            name: subject.name().to_owned(),
            target,
            vary: variable.path,
            label: variable.label,
            reached,
            best: best.clone(),
            curve,
            skipped,
            fights: self.fights,
            seed: self.seed,
            encounter: balanced.draft,
            warnings: if reached { Vec::new() } else { subject.warnings() },
            was_close,
        })
    }

    /// The values that show the whole curve, and the range of any others that may be tried.
    fn values_to_try(
        self,
        subject: &Subject,
        variable: &Variable,
        target: Target,
    ) -> Result<(Vec<Setting>, Option<RangeInclusive<u64>>)> {
        let (range, is_wide) = match &variable.values {
            Values::Listed(values) => return Ok((values.clone(), None)),
            Values::Between(range) => (range.clone(), range.end() - range.start() > WIDE),
            Values::Open(range) => {
                let most = (variable.now.unwrap_or(1).max(4) * REACH).min(*range.end());
                (*range.start()..=most, true)
            }
        };
        let mut search = Search::new(self, |it| Ok(subject.at(&variable.path, &it.into())?.1));
        let shown =
            if is_wide { of_interest(&mut search, range.clone(), target)? } else { range.clone() };
        Ok((spread(shown, POINTS).into_iter().map(Setting::from).collect(), Some(range)))
    }

    /// Gives more fights to the nearest values, if luck could have put them in the wrong order, and
    /// says whether it did.
    fn rematch(
        self,
        subject: &Subject,
        variable: &Variable,
        target: Target,
        curve: &mut [BalancePoint],
    ) -> Result<bool> {
        let miss = |it: Estimate| target.miss(it.value);
        let mut rivals: Vec<_> = curve.iter_mut().filter(|it| !is_far(target, it.heroes)).collect();
        rivals.sort_by(|a, b| miss(a.heroes).total_cmp(&miss(b.heroes)));
        let Some(lead) = rivals.first().map(|it| it.heroes) else { return Ok(false) };
        rivals.retain(|it| miss(it.heroes) - miss(lead) < it.heroes.margin.hypot(lead.margin));
        rivals.truncate(if rivals.len() > 1 { MAX_RIVALS } else { 0 });
        rivals.retain(|it| !it.heroes.exact);
        let count = rivals.len();
        for (index, rival) in rivals.into_iter().enumerate() {
            let (_, encounter) = subject.at(&variable.path, &rival.value)?;
            let mut samples = vec![rival.heroes];
            for nth in 0..REMATCHES {
                let runner = self.part(index, count).part(nth, REMATCHES);
                samples.push(runner.simulated(&encounter)?.heroes);
            }
            rival.heroes = Estimate::pooled(&samples, self.fights);
        }
        Ok(count > 0)
    }
}

fn is_far(target: Target, chance: Estimate) -> bool {
    target.miss(chance.value) > FAR + chance.margin
}

/// An untried value that may be nearer, and its place in the curve: the middle of the stride that
/// crosses the target or, if none does, one beyond the end that is nearer to it.
fn next_to_try(
    target: Target,
    curve: &[BalancePoint],
    range: &RangeInclusive<u64>,
) -> Option<(usize, u64)> {
    let is_above = |point: &BalancePoint| point.heroes.value > target.0;
    if let Some(at) = curve.windows(2).position(|pair| is_above(&pair[0]) != is_above(&pair[1])) {
        let (low, high) = (curve[at].value.as_u64()?, curve[at + 1].value.as_u64()?);
        return (high > low + 1).then(|| (at + 1, low.midpoint(high)));
    }
    let (first, last) = (curve.first()?, curve.last()?);
    let (low, high) = (first.value.as_u64()?, last.value.as_u64()?);
    if target.miss(first.heroes.value) < target.miss(last.heroes.value) {
        (low > *range.start()).then(|| (0, low.midpoint(*range.start())))
    } else {
        (high < *range.end()).then(|| (curve.len(), (2 * high).clamp(high + 1, *range.end())))
    }
}
