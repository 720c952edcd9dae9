//! How often each state of one component is visited, by sparse elimination.
//!
//! The chance of leaving a state is summed from its ways out, never taken from 1. With nothing
//! subtracted, floats stay accurate even where a hit is very rare (Grassmann, Taksar and Heyman).

use std::mem;

use super::number::{Ledger, Number};
use crate::budget::{BudgetMeter, SolveError};

/// The steps within a component. Its buffers serve one component after another.
#[derive(Default)]
pub(super) struct Cycle<N> {
    rows: Vec<Row<N>>,
    merged: Vec<(u32, N)>,
}

#[derive(Default)]
struct Row<N> {
    /// The chance of a step to each member, in order of member.
    steps: Vec<(u32, N)>,
    /// The chance of a step out of the component.
    leak: N,
    /// The members that have a step to this one.
    sources: Vec<u32>,
    /// Once it is eliminated: the steps to it from later members, and its visits for each arrival.
    arrivals: Vec<(u32, N)>,
    stay: N,
}

impl<N: Number> Cycle<N> {
    pub(super) fn reset(&mut self, members: usize) {
        if self.rows.len() < members {
            self.rows.resize_with(members, Row::default);
        }
        for row in &mut self.rows[..members] {
            row.steps.clear();
            row.sources.clear();
            row.arrivals.clear();
        }
    }

    pub(super) fn add_step(&mut self, from: usize, to: usize, chance: &N) {
        let steps = &mut self.rows[from].steps;
        match steps.binary_search_by_key(&(to as u32), |step| step.0) {
            Ok(at) => steps[at].1 += chance,
            Err(at) => {
                steps.insert(at, (to as u32, chance.clone()));
                self.rows[to].sources.push(from as u32);
            }
        }
    }

    pub(super) fn set_leak(&mut self, from: usize, chance: N) {
        self.rows[from].leak = chance;
    }

    /// Turns each member's account from its arrivals from outside into its visits in all.
    pub(super) fn count_visits(
        &mut self,
        members: &[u32],
        ledger: &mut N::Ledger,
        meter: &mut BudgetMeter,
    ) -> Result<(), SolveError> {
        let account = |member: u32| members[member as usize] as usize;
        let mut entries = 0;
        for member in 0..members.len() as u32 {
            entries += self.eliminate(member, meter)?;
            meter.hold(entries * 8 * size_of::<(u32, N)>())?;
            for (to, chance) in &self.rows[member as usize].steps {
                ledger.pour(account(member), account(*to), chance, meter)?;
            }
        }
        for (row, &state) in self.rows.iter().zip(members).rev() {
            for (from, chance) in &row.arrivals {
                ledger.pour(account(*from), state as usize, chance, meter)?;
            }
            ledger.scale(state as usize, &row.stay, meter)?;
        }
        Ok(())
    }

    /// Sends the later members' steps to this one straight on to wherever it leads, and gives the
    /// number of steps that this adds. The earlier members are gone, so it is first in every row.
    fn eliminate(&mut self, member: u32, meter: &mut BudgetMeter) -> Result<usize, SolveError> {
        let mut row = mem::take(&mut self.rows[member as usize]);
        row.steps.retain(|step| step.0 != member);
        let mut leaving = row.leak.clone();
        row.steps.iter().for_each(|step| leaving += &step.1);
        row.stay = N::from(1);
        row.stay /= &leaving;
        row.leak *= &row.stay;
        row.steps.iter_mut().for_each(|step| step.1 *= &row.stay);
        meter.spend(2 * (row.steps.len() + 2) * leaving.work())?;

        let mut added = 0;
        for &source in row.sources.iter().filter(|&&source| source > member) {
            let mut steps = mem::take(&mut self.rows[source as usize].steps);
            let through = mem::take(&mut steps[0].1);
            meter.spend(4 * steps.len() + 2 * (row.steps.len() + 1) * through.work())?;
            let mut old = steps.drain(..).skip(1).peekable();
            for (to, onward) in &row.steps {
                self.merged.extend(std::iter::from_fn(|| old.next_if(|step| step.0 < *to)));
                let mut chance = through.times(onward);
                if let Some(direct) = old.next_if(|step| step.0 == *to) {
                    chance += &direct.1;
                } else {
                    self.rows[*to as usize].sources.push(source);
                    added += 1;
                }
                self.merged.push((*to, chance));
            }
            self.merged.extend(old);
            let earlier = &mut self.rows[source as usize];
            earlier.steps = mem::replace(&mut self.merged, steps);
            earlier.leak += &through.times(&row.leak);
            row.arrivals.push((source, through));
        }
        self.rows[member as usize] = row;
        Ok(added)
    }
}
