//! The exact odds of an expression, as the bars of a chart.

use axum::extract::State;
use fracas_dice::{Budget, DiceError, Expression, Outcome};
use serde::{Deserialize, Serialize};

use crate::access::Seat;
use crate::app::App;
use crate::error::Result;
use crate::extract::{Json, Query};
use crate::worker::{Job, Wanted};

/// The most bars in a chart of odds. Past it, neighbouring values share one.
const MAX_BARS: usize = 120;
/// A chart leaves out tails that are together less likely than this.
const UNSEEN: f64 = 1e-4;

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct DiceQuery {
    dice: String,
}

/// An expression that is still being typed is no fault, so its problem is an ordinary answer.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(super) enum DiceOddsReply {
    Odds(DiceOdds),
    Problem(DiceError),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct DiceOdds {
    expression: String,
    /// How it was understood, if other dice rollers would understand it otherwise.
    reading: Option<String>,
    mean: f64,
    /// The standard deviation.
    spread: f64,
    median: i64,
    /// The chance of the rolls that explode too often to have been followed.
    unexplored: Option<f64>,
    /// Past 40 totals, tails under 0.01% are left out. Past 120, neighbours share a bar.
    bars: Vec<Bar>,
}

/// The totals from `from` to `to`.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Bar {
    from: i64,
    to: i64,
    probability: f64,
    at_least: f64,
    at_most: f64,
}

pub(super) async fn odds(
    State(app): State<App>,
    seat: Seat,
    Query(DiceQuery { dice }): Query<DiceQuery>,
) -> Result<Json<DiceOddsReply>> {
    let parsed = Expression::parse(&dice);
    let reading = parsed.as_ref().ok().and_then(Expression::reading).map(str::to_owned);
    let odds = match parsed {
        Ok(expression) => {
            // The budget keeps it too short to be worth cancelling.
            let work = move |_: Wanted| expression.odds(Budget::times(0.1));
            app.worker.run(Job::DiceOdds, seat.campaign.id, work).await?
        }
        Err(error) => Err(error),
    };
    Ok(Json(match odds {
        Ok(odds) => DiceOddsReply::Odds(DiceOdds {
            expression: odds.expression,
            reading,
            mean: odds.mean,
            spread: odds.spread,
            median: odds.median,
            unexplored: odds.unexplored.map(|rest| rest.probability),
            bars: bars(&odds.outcomes),
        }),
        Err(error) => DiceOddsReply::Problem(error),
    }))
}

fn bars(outcomes: &[Outcome]) -> Vec<Bar> {
    let few = outcomes.len() <= MAX_BARS / 3;
    let shown = outcomes.iter().filter(|it| few || it.at_least.min(it.at_most) > UNSEEN);
    let shown: Vec<_> = shown.collect();
    let bar = |run: &[&Outcome]| {
        let (first, last) = (run[0], run[run.len() - 1]);
        Bar {
            from: first.value,
            to: last.value,
            probability: run.iter().map(|outcome| outcome.probability).sum(),
            at_least: first.at_least,
            at_most: last.at_most,
        }
    };
    shown.chunks(shown.len().div_ceil(MAX_BARS).max(1)).map(bar).collect()
}
