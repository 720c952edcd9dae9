//! Finding the whole number at which a chance crosses a target.

use std::collections::BTreeMap;

use fracas_games::AnyEncounter;

use super::{Result, Runner};
use crate::estimate::Estimate;

/// About how many probes a search takes, for showing progress.
const PROBES: f64 = 8.0;

/// Rough looks at a family of encounters, one for each number.
pub(super) struct Search<'a, F> {
    runner: Runner<'a>,
    encounter: F,
    /// `None` where there can be no such encounter, as when the map has no room.
    seen: BTreeMap<u64, Option<Estimate>>,
}

impl<'a, F: Fn(u64) -> Result<AnyEncounter>> Search<'a, F> {
    pub(super) fn new(runner: Runner<'a>, encounter: F) -> Self {
        Self { runner, encounter, seen: BTreeMap::new() }
    }

    pub(super) fn chance(&mut self, number: u64) -> Result<Option<Estimate>> {
        if let Some(&chance) = self.seen.get(&number) {
            return Ok(chance);
        }
        let done = |probes: usize| 1.0 - (-(probes as f64) / PROBES).exp();
        let runner = self.runner.between(done(self.seen.len()), done(self.seen.len() + 1));
        let chance = match (self.encounter)(number) {
            Ok(encounter) => Some(runner.chance(&encounter)?),
            Err(_) => None,
        };
        self.seen.insert(number, chance);
        Ok(chance)
    }

    /// The last number from `low` whose chance `holds`, found by doubling and then halving, and the
    /// one after it, if that can be tried. `low` is taken to hold.
    pub(super) fn edge(
        &mut self,
        (mut low, most): (u64, u64),
        holds: impl Fn(Estimate) -> bool,
    ) -> Result<(u64, Option<u64>)> {
        let mut high = None;
        while low < most && high != Some(low + 1) {
            let next = high.map_or((low * 2).clamp(low + 1, most), |high| low.midpoint(high));
            if self.chance(next)?.is_some_and(&holds) { low = next } else { high = Some(next) }
        }
        Ok((low, high.filter(|high| self.seen[high].is_some())))
    }
}
