//! How much each switch matters to one encounter.

use fracas_files::{Setting, Shape};
use fracas_games::AnyEncounter;
use schemars::JsonSchema;
use serde::Serialize;

use crate::forecast::Forecast;
use crate::studies::dial::Dial;
use crate::studies::measure::Difference;
use crate::studies::subject::Subject;
use crate::studies::{Result, Runner};

/// One switch at another of its values.
#[derive(Serialize, JsonSchema)]
pub(in crate::studies) struct SwitchEffect {
    pub(in crate::studies) key: String,
    /// That key in words.
    pub(in crate::studies) label: String,
    /// There is none if it is derived from the rest.
    pub(in crate::studies) from: Option<Setting>,
    pub(in crate::studies) to: Setting,
    #[serde(flatten)]
    pub(in crate::studies) forecast: Forecast,
    pub(in crate::studies) difference: Difference,
}

impl Runner<'_> {
    /// Those that the fight touches, the weightiest first, and the rest.
    pub(super) fn switches(
        self,
        subject: &Subject,
        base: &Forecast,
    ) -> Result<(Vec<SwitchEffect>, Vec<Dial>)> {
        let dials = subject.switches(&subject.expanded()?)?;
        let mut moves: Vec<(&Dial, Setting, AnyEncounter)> = Vec::new();
        for dial in &dials {
            let legal = |to| subject.at(&dial.path, &to).ok().map(|(_, it)| (dial, to, it));
            moves.extend(others(dial).into_iter().filter_map(legal));
        }
        // With the same dice, a switch that is never consulted changes nothing at all.
        let same_dice = |runner: Self| Self { seed: self.seed, ..runner.roughly(10) };
        let unmoved = same_dice(self.between(0.0, 0.02)).simulated(&subject.encounter()?)?;
        let (count, mut switched) = (moves.len(), Vec::new());
        for (index, (dial, to, encounter)) in moves.into_iter().enumerate() {
            let runner = self.between(0.02, 1.0).part(index, count);
            if same_dice(runner.between(0.0, 0.1)).simulated(&encounter)? != unmoved {
                let forecast = runner.between(0.1, 1.0).forecast(&encounter)?;
                let (key, from) = (dial.path.clone(), dial.now.clone());
                switched.push(SwitchEffect {
                    key,
                    label: dial.label.clone(),
                    from,
                    to,
                    forecast,
                    difference: forecast.minus(base),
                });
            }
        }
        let weight = |it: &SwitchEffect| it.difference.heroes.by.value.abs();
        switched.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        let is_untouched = |dial: &Dial| switched.iter().all(|it| it.key != dial.path);
        let untouched = dials.into_iter().filter(is_untouched).collect();
        Ok((switched, untouched))
    }
}

/// The values that are worth setting against the present one.
fn others(dial: &Dial) -> Vec<Setting> {
    let now = dial.now.as_ref();
    let mut values: Vec<Setting> = match &dial.shape {
        Shape::Flag => vec![false.into(), true.into()],
        Shape::Choice { choices } => choices.iter().map(|it| it.as_str().into()).collect(),
        &Shape::Number { min, max } => {
            let [min, max] = [min, max].map(i64::unsigned_abs);
            let now = now.and_then(Setting::as_u64).unwrap_or(min);
            // A core number, such as the face that succeeds, is only ever moved a little.
            if now >= 4 && max <= 100 {
                return [now - 1, now + 1]
                    .into_iter()
                    .filter(|it| (min..=max).contains(it))
                    .map(Into::into)
                    .collect();
            }
            vec![
                (now / 2).max(min).into(),
                (now * 2).max(min.midpoint(max.min(10))).min(max).into(),
            ]
        }
        Shape::Text
        | Shape::Decimal { .. }
        | Shape::List { .. }
        | Shape::Table { .. }
        | Shape::Either { .. } => Vec::new(),
    };
    values.retain(|value| Some(value) != now);
    values
}
