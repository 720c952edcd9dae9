//! One key of an encounter, and the values to try in it.

use std::ops::RangeInclusive;

use fracas_files::{Setting, Shape};

use super::subject::{Subject, list, scalar};
use super::{Error, Result, refuse};

/// The most values of a range that a curve is given, unless it is asked for more.
pub(super) const POINTS: u64 = 24;
const MAX_VALUES: u64 = 200;

#[derive(Clone, Debug)]
pub struct Variable {
    pub(super) path: String,
    /// The path in words.
    pub(super) label: String,
    /// Its present value, if that is a number.
    pub(super) now: Option<u64>,
    pub(super) values: Values,
}

#[derive(Clone, Debug)]
pub(super) enum Values {
    Listed(Vec<Setting>),
    /// Any whole number in a range.
    Between(RangeInclusive<u64>),
    /// Whichever are of interest in a wide range, which is all that the rules allow.
    Open(RangeInclusive<u64>),
}

impl Variable {
    /// Reads `Gnolls.mob`, `Gnolls.mob=2..20`, `Gnolls.mob=10..100:10` or `Tarn.power=d6,d8`.
    pub fn parse(text: &str, subject: &Subject) -> Result<Self> {
        let (path, values) = text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b)));
        let path = path.trim().to_owned();
        let expanded = subject.expanded()?;
        let values = match (values, scalar(&expanded.field(&path)?.shape)) {
            (Some(values), _) => Values::parse(values)?,
            (None, Some(&Shape::Number { min, max })) if min < 0 => Values::Listed(
                (min.max(-3)..=max.min(3)).map(|it| Setting::parse(&it.to_string())).collect(),
            ),
            (None, Some(&Shape::Number { min, max })) => match min as u64..=max as u64 {
                range if range.end() - range.start() < POINTS => Values::Between(range),
                range => Values::Open(range),
            },
            (None, Some(Shape::Flag)) => Values::Listed(vec![false.into(), true.into()]),
            (None, Some(Shape::Choice { choices })) => {
                // Most fights are too big for `best`, so it is tried only when it is asked for.
                let choices = choices.iter().filter(|&choice| choice != "best");
                Values::Listed(choices.map(|choice| choice.as_str().into()).collect())
            }
            (
                None,
                Some(
                    Shape::Text
                    | Shape::Decimal { .. }
                    | Shape::List { .. }
                    | Shape::Table { .. }
                    | Shape::Either { .. },
                )
                | None,
            ) => return refuse(format!("say which values to try, as in `{path}=A,B`")),
        };
        let ends = match &values {
            Values::Listed(values) => values.clone(),
            Values::Between(range) => vec![(*range.start()).into(), (*range.end()).into()],
            Values::Open(_) => Vec::new(),
        };
        for value in &ends {
            subject.with(&path, &value.to_string())?;
        }
        let now = expanded.setting(&path).and_then(|now| now.as_u64());
        Ok(Self { label: expanded.label(&path)?, now, path, values })
    }

    /// Its values, for a study that does not search. An open range goes to twice what it is now.
    pub(super) fn listed(&self, most: u64) -> Vec<Setting> {
        let range = match &self.values {
            Values::Listed(values) => return values.clone(),
            Values::Between(range) => range.clone(),
            Values::Open(range) => {
                *range.start()..=(self.now.unwrap_or(0) * 2).max(10).min(*range.end())
            }
        };
        spread(range, most).into_iter().map(Setting::from).collect()
    }
}

impl Values {
    fn parse(text: &str) -> Result<Self> {
        let values: Vec<Setting> = match text.split_once("..") {
            None => {
                list(text).into_iter().filter(|word| !word.is_empty()).map(Setting::parse).collect()
            }
            Some((low, rest)) => {
                let (high, step) = rest.split_once(':').map_or((rest, None), |(a, b)| (a, Some(b)));
                let number = |word: &str| {
                    let why = format!("`{text}` is not a range: write it as 2..20 or 10..100:10");
                    word.trim().parse::<u64>().map_err(|_| Error::Refused(why))
                };
                let range = number(low)?..=number(high.trim_start_matches('='))?;
                match step.map(number).transpose()? {
                    _ if range.is_empty() => return refuse(format!("`{text}` runs backwards")),
                    None => return Ok(Self::Between(range)),
                    Some(0) => return refuse("a step of 0 gets nowhere"),
                    Some(step) => {
                        let values = range.step_by(step as usize).take(MAX_VALUES as usize + 1);
                        values.map(Setting::from).collect()
                    }
                }
            }
        };
        match values.len() as u64 {
            0 => refuse("there are no values after the `=`"),
            1..=MAX_VALUES => Ok(Self::Listed(values)),
            _ => refuse(format!("that is more than {MAX_VALUES} values: take a longer step")),
        }
    }
}

/// Both ends of a range, and round numbers between them: about `most` in all.
pub(super) fn spread(range: RangeInclusive<u64>, most: u64) -> Vec<u64> {
    let (low, high) = range.into_inner();
    let least = (high - low).div_ceil(most).max(1);
    let round = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let step = round.into_iter().find(|&step| step >= least).unwrap_or(least);
    let inner = ((low / step).saturating_add(1)..high.div_ceil(step)).map(|index| index * step);
    let mut values: Vec<u64> = [low].into_iter().chain(inner).chain([high]).collect();
    values.dedup();
    values
}
