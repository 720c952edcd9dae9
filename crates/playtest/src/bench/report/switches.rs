//! How much each switch matters to one encounter.

use fracas_rules::Encounter;
use fracas_rules::files::Shape;
use serde::Serialize;
use serde_json::Value;

use crate::bench::measure::{Difference, Measure};
use crate::bench::subject::{Dial, Subject};
use crate::bench::{Bench, Result};

/// One switch at another of its values.
#[derive(Serialize)]
pub(in crate::bench) struct Switched {
    pub(in crate::bench) key: String,
    pub(in crate::bench) from: Value,
    pub(in crate::bench) to: Value,
    #[serde(flatten)]
    pub(in crate::bench) measure: Measure,
    pub(in crate::bench) difference: Difference,
}

impl Bench<'_> {
    /// Those that the fight touches, the weightiest first, and the keys of the rest.
    pub(super) fn switches(
        self,
        subject: &Subject,
        base: &Measure,
    ) -> Result<(Vec<Switched>, Vec<String>)> {
        let dials = subject.switches();
        let mut moves: Vec<(&Dial, Value, Encounter)> = Vec::new();
        for dial in &dials {
            let legal = |to| subject.at(&dial.path, &to).ok().map(|(_, it)| (dial, to, it));
            moves.extend(others(dial).into_iter().filter_map(legal));
        }
        // With the same dice, a switch that is never consulted changes nothing at all.
        let same_dice = |bench: Self| Self { seed: self.seed, ..bench.roughly(10) };
        let unmoved = same_dice(self.between(0.0, 0.02)).simulated(&subject.encounter()?)?;
        let (count, mut switched) = (moves.len(), Vec::new());
        for (index, (dial, to, encounter)) in moves.into_iter().enumerate() {
            let bench = self.between(0.02, 1.0).part(index, count);
            if same_dice(bench.between(0.0, 0.1)).simulated(&encounter)? != unmoved {
                let measure = bench.between(0.1, 1.0).measure(&encounter)?;
                let (key, from) = (dial.path.clone(), dial.now.clone().unwrap_or_default());
                switched.push(Switched { key, from, to, measure, difference: measure.minus(base) });
            }
        }
        let weight = |it: &Switched| it.difference.heroes.by.value.abs();
        switched.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        let keys = dials.into_iter().map(|dial| dial.path);
        let untouched = keys.filter(|key| switched.iter().all(|it| it.key != *key)).collect();
        Ok((switched, untouched))
    }
}

/// The values that are worth setting against the present one.
fn others(dial: &Dial) -> Vec<Value> {
    let now = dial.now.as_ref();
    let mut values: Vec<Value> = match &dial.shape {
        Shape::Flag => vec![false.into(), true.into()],
        Shape::Choice { choices } => choices.iter().map(|it| it.as_str().into()).collect(),
        &Shape::Number { min, max } => {
            let now = now.and_then(Value::as_u64).unwrap_or(min);
            vec![
                (now / 2).max(min).into(),
                (now * 2).max(min.midpoint(max.min(10))).min(max).into(),
            ]
        }
        _ => Vec::new(),
    };
    values.retain(|value| Some(value) != now);
    values
}
