//! A rough look over a wide range, for the part in which the chance moves. Bad luck here can only
//! make the curve start or stop in a poor place: the careful pass goes on until it finds the target.

use std::ops::RangeInclusive;

use fracas_games::AnyEncounter;

use crate::estimate::Estimate;
use crate::studies::Result;
use crate::studies::search::Search;
use crate::studies::target::Target;
use crate::studies::variable::POINTS;

/// A chance this near to nothing or to certainty is the end of the curve.
const FLAT: f64 = 0.02;

pub(super) fn of_interest(
    search: &mut Search<impl Fn(u64) -> Result<AnyEncounter>>,
    range: RangeInclusive<u64>,
    target: Target,
) -> Result<RangeInclusive<u64>> {
    let (least, most) = range.into_inner();
    let Some(first) = search.chance(least)? else { return Ok(least..=most.min(least + POINTS)) };
    let flat = FLAT.min(target.0 / 2.0).min((1.0 - target.0) / 2.0);
    let extreme =
        |it: Estimate| (it.value < flat || it.value > 1.0 - flat).then_some(it.value > 0.5);
    // A curve that starts near an extreme touches it by luck, on its way to the other.
    let has_moved = |it: Estimate| (it.value - first.value).abs() > 2.0 * it.minus(first).by.margin;
    let (mut last, mut after) =
        search.edge((least, most), |it| extreme(it).is_none() || !has_moved(it))?;
    let end = search.chance(last)?.and_then(extreme);
    if after.is_none() && end.is_some() && end != extreme(first) {
        (last, after) = search.edge((least, last), |it| extreme(it) != end)?;
    }
    let high = after.unwrap_or(last);
    if high - least <= POINTS {
        return Ok(least..=high);
    }
    let (level, _) =
        search.edge((least, high), |it| (it.value - first.value).abs() < flat / 2.0)?;
    Ok(if level < high { level.min(high - POINTS) } else { least }..=high)
}
