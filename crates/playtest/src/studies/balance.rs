//! Turning one number until the heroes have a chosen chance.

use std::ops::RangeInclusive;
use std::str::FromStr;

use fracas_files::{Draft, Setting};
use fracas_games::AnyEncounter;
use schemars::JsonSchema;
use serde::Serialize;

use super::presentation::{Block, Cell, Chart, Presentation, Row, Table};
use super::search::Search;
use super::subject::Subject;
use super::variable::{POINTS, Values, Variable, spread};
use super::wording::{Unit, grouped, method};
use super::{Error, Result, Runner, Study};
use crate::estimate::Estimate;

/// A chance this near to nothing or to certainty is the end of the curve.
const FLAT: f64 = 0.02;
/// A step that moves the chance this much is a cliff.
const CLIFF: f64 = 0.2;
/// A chance this near to the target has met it.
pub(super) const NEAR: f64 = 0.05;
/// A chance this far from the target needs only a rough figure.
const FAR: f64 = 0.2;
/// Enough to narrow a stride of a million figures to one.
const MAX_REFINEMENTS: usize = 20;
/// A range any wider is shown only where the chance moves.
const WIDE: u64 = 100;
/// An open range is searched up to this many times the present value.
const REACH: u64 = 16;

/// The chance of winning that the heroes should have.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Target(pub(super) f64);

impl Target {
    /// The difficulties that have names, each with its chance in percent.
    pub const WORDS: [(&str, f64); 4] =
        [("easy", 97.0), ("fair", 85.0), ("hard", 65.0), ("deadly", 35.0)];

    pub(super) fn miss(self, chance: f64) -> f64 {
        (chance - self.0).abs()
    }

    pub(super) fn words(self) -> String {
        format!("{}%", (self.0 * 1e4).round() / 100.0)
    }
}

impl Default for Target {
    fn default() -> Self {
        Self(0.7)
    }
}

/// Reads `70`, `70%`, `0.7` or a word such as `hard`.
impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let word = Self::WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
        let percent = word.map(|&(_, percent)| percent).or_else(|| match text.strip_suffix('%') {
            Some(percent) => percent.trim().parse().ok(),
            None => text.parse().ok().map(|it: f64| if it < 1.0 { it * 100.0 } else { it }),
        });
        let why = "a target is a chance between 0 and 100%, or easy, fair, hard or deadly";
        let percent = percent.filter(|&percent| percent > 0.0 && percent < 100.0);
        percent.map(|percent| Self(percent / 100.0)).ok_or(Error::Refused(why.to_owned()))
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Balance {
    name: String,
    target: Target,
    vary: String,
    /// The value that comes nearest. It is measured again, since it may have been chosen by luck.
    pub(super) best: BalancePoint,
    /// Whether that is within five points of the target.
    pub(super) reached: bool,
    pub(super) curve: Vec<BalancePoint>,
    /// The values that give no legal encounter.
    skipped: Vec<Skipped>,
    fights: u64,
    seed: u64,
    /// The encounter with the best value in it.
    pub encounter: Draft,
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
        let values =
            self.between(0.0, 0.1).roughly(10).values_to_try(subject, &variable, target)?;
        let measure = |runner: Self, value: Setting| -> Result<Result<BalancePoint, Skipped>> {
            Ok(match subject.at(&variable.path, &value) {
                Ok((_, it)) => {
                    let is_far = |it: Estimate| target.miss(it.value) > FAR + it.margin;
                    let heroes = runner.chance_unless(&it, is_far)?;
                    Ok(BalancePoint { heroes, value, warning: subject.new_warning(&it) })
                }
                Err(error) => Err(Skipped { value, reason: error.to_string() }),
            })
        };
        let (mut curve, mut skipped) = (Vec::new(), Vec::new());
        for (index, value) in values.iter().cloned().enumerate() {
            match measure(self.between(0.1, 0.75).part(index, values.len()), value)? {
                Ok(point) => curve.push(point),
                Err(why) => skipped.push(why),
            }
        }
        // A wide range is shown in strides, so the one that crosses the target is halved.
        for step in (0..MAX_REFINEMENTS).filter(|_| !matches!(variable.values, Values::Listed(_))) {
            let Some((place, value)) = gap_at(target, &curve) else { break };
            let runner = self.between(0.75, 0.93).part(step, MAX_REFINEMENTS);
            let Ok(point) = measure(runner, value.into())? else { break };
            curve.insert(place, point);
        }
        let miss = |point: &BalancePoint| target.miss(point.heroes.value);
        let Some(best) = curve.iter_mut().min_by(|a, b| miss(a).total_cmp(&miss(b))) else {
            return Err(Error::Refused(skipped.swap_remove(0).reason));
        };
        let (balanced, encounter) = subject.at(&variable.path, &best.value)?;
        if !best.heroes.exact {
            best.heroes = self.between(0.93, 1.0).chance(&encounter)?;
        }
        Ok(Balance {
            name: subject.name().to_owned(),
            target,
            vary: variable.path,
            reached: miss(best) <= NEAR,
            best: best.clone(),
            curve,
            skipped,
            fights: self.fights,
            seed: self.seed,
            encounter: balanced.draft,
        })
    }

    /// The values that show the whole curve.
    fn values_to_try(
        self,
        subject: &Subject,
        variable: &Variable,
        target: Target,
    ) -> Result<Vec<Setting>> {
        let mut search = Search::new(self, |it| Ok(subject.at(&variable.path, &it.into())?.1));
        let (low, high) = match &variable.values {
            Values::Listed(values) => return Ok(values.clone()),
            Values::Between(range) if range.end() - range.start() <= WIDE => {
                range.clone().into_inner()
            }
            Values::Between(range) => of_interest(&mut search, range.clone(), target)?,
            Values::Open(range) => {
                let now = subject.draft.setting(&variable.path).and_then(|now| now.as_u64());
                let most = (now.unwrap_or(1).max(4) * REACH).min(*range.end());
                of_interest(&mut search, *range.start()..=most, target)?
            }
        };
        Ok(spread(low..=high, POINTS).into_iter().map(Setting::from).collect())
    }
}

/// The middle of the untried values between which the curve crosses the target, and its place.
fn gap_at(target: Target, curve: &[BalancePoint]) -> Option<(usize, u64)> {
    let is_above = |point: &BalancePoint| point.heroes.value > target.0;
    let place = 1 + curve.windows(2).position(|pair| is_above(&pair[0]) != is_above(&pair[1]))?;
    let (low, high) = (curve[place - 1].value.as_u64()?, curve[place].value.as_u64()?);
    (high > low + 1).then(|| (place, low.midpoint(high)))
}

/// The part of a range over which the chance moves.
fn of_interest(
    search: &mut Search<impl Fn(u64) -> Result<AnyEncounter>>,
    range: RangeInclusive<u64>,
    target: Target,
) -> Result<(u64, u64)> {
    let (least, most) = range.into_inner();
    let Some(first) = search.chance(least)? else { return Ok((least, most.min(least + POINTS))) };
    let flat = FLAT.min(target.0 / 2.0).min((1.0 - target.0) / 2.0);
    let spent = |chance: f64| {
        (chance < flat && first >= flat) || (chance > 1.0 - flat && first <= 1.0 - flat)
    };
    let (last, after) = search.edge((least, most), |chance| !spent(chance))?;
    let high = after.unwrap_or(last);
    if high - least <= POINTS {
        return Ok((least, high));
    }
    let (level, _) = search.edge((least, high), |chance| (chance - first).abs() < flat / 2.0)?;
    Ok((if level < high { level.min(high - POINTS) } else { least }, high))
}

impl Balance {
    fn setting(&self, point: &BalancePoint) -> String {
        format!("{} = {}", self.vary, point.value)
    }

    /// The steepest single step beside the best value, if it is a cliff.
    fn cliff(&self) -> Option<String> {
        let drop = |pair: &[BalancePoint]| (pair[0].heroes.value - pair[1].heroes.value).abs();
        let is_one_step =
            |pair: &[BalancePoint]| match (pair[0].value.as_u64(), pair[1].value.as_u64()) {
                (Some(one), Some(next)) => one.abs_diff(next) == 1,
                _ => true,
            };
        let beside =
            |pair: &[BalancePoint]| pair.iter().any(|point| point.value == self.best.value);
        let steps = self.curve.windows(2).filter(|pair| is_one_step(pair) && beside(pair));
        let pair =
            steps.filter(|pair| drop(pair) >= CLIFF).max_by(|a, b| drop(a).total_cmp(&drop(b)))?;
        let [from, to] = [&pair[0], &pair[1]].map(|point| point.value.to_string());
        Some(format!(
            "Mind the cliff: the step from {from} to {to} moves the chance by {:.0} points.",
            drop(pair) * 100.0
        ))
    }
}

impl Study for Balance {
    fn present(&self) -> Presentation {
        let (setting, chance) = (self.setting(&self.best), self.best.heroes.words(Unit::Chance));
        let target = self.target.words();
        let finding = match self.reached {
            true => format!("{setting} gives the heroes {chance}, the nearest to {target}."),
            false => format!("Nothing gives {target}. The nearest is {setting}, with {chance}."),
        };
        let is_best = |point: &BalancePoint| point.value == self.best.value;
        let row = |point: &BalancePoint| {
            Row::new([Cell::Number(point.value.to_string()), Cell::chance(point.heroes)])
                .marked(is_best(point).then_some("nearest"))
        };
        let points = self.curve.iter().map(|point| (&point.value, point.heroes));
        let chart = Chart {
            target: Some(self.target.0),
            marked: self.curve.iter().position(is_best),
            ..Chart::of_wins(&self.vary, points)
        };
        let mut blocks = vec![Block::Finding(finding)];
        blocks.extend(self.cliff().map(Block::Text));
        blocks.push(Block::Chart(chart));
        blocks
            .push(Block::Table(Table::new([&self.vary, "Heroes win"], self.curve.iter().map(row))));
        blocks.extend(self.skipped.first().map(|Skipped { value, reason }| {
            let others = match self.skipped.len() - 1 {
                0 => String::new(),
                more => format!(" and {} more", grouped(more as u64)),
            };
            Block::Note(format!("Left out {value}{others}: {reason}."))
        }));
        blocks.extend(self.curve.iter().find_map(|point| {
            Some(Block::Text(format!("At {}, {}.", point.value, point.warning.as_ref()?)))
        }));
        let figures = self.curve.iter().map(|point| point.heroes);
        let mut note = method(figures.clone(), self.fights, self.seed);
        if figures.into_iter().any(|it| !it.exact && self.target.miss(it.value) > FAR) {
            note += " Values far from the target may have had fewer fights.";
        }
        blocks.push(Block::Note(note));
        Presentation { title: format!("Balancing {}", self.name), blocks }
    }
}
