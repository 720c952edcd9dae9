//! Pouring chance through the chain, from its first state to its endings.
//!
//! Going forwards needs one number for each state, however many questions are asked of the fight.

use std::ops::Range;

use fracas_engine::{Draw, Ending};

use super::chain::Chain;
use super::cycle::Cycle;
use super::number::{Ledger, Number};
use crate::budget::{BudgetMeter, SolveError};
use crate::markov::Components;

/// Where the chance came to rest.
pub(super) struct Settled<N> {
    pub(super) endings: [N; 3],
    /// The expected number of rounds yet to begin, unless the fight might never end.
    pub(super) rounds: Option<N>,
    /// Each fighter's chance of ending the fight fallen.
    pub(super) falls: Vec<N>,
    /// For each of the chain's decisions.
    pub(super) decisions: Vec<N>,
}

/// The accounts that follow those of the states.
const ENDINGS: usize = 0;
const ROUNDS: usize = 3;
const FALLS: usize = 4;

pub(super) fn settle<N: Number>(
    chain: &Chain,
    meter: &mut BudgetMeter,
) -> Result<Settled<N>, SolveError> {
    let components =
        Components::of(chain.len(), |state| chain.edges(state).iter().map(|edge| edge.to));
    let decisions = FALLS + chain.fighters;
    let mut flow = Flow {
        chain,
        components: &components,
        chances: weigh::<N>(&chain.forks, meter)?,
        ledger: N::Ledger::new(chain.len() + decisions + chain.decisions.len()),
        cycle: Cycle::default(),
        endless: false,
    };
    for places in components.onwards() {
        flow.pass_through(places, meter)?;
    }
    let mut read = |account| flow.ledger.read(chain.len() + account, meter);
    Ok(Settled {
        endings: [read(ENDINGS)?, read(ENDINGS + 1)?, read(ENDINGS + 2)?],
        rounds: (!flow.endless).then_some(read(ROUNDS)?),
        falls: (FALLS..decisions).map(&mut read).collect::<Result<_, _>>()?,
        decisions: (decisions..decisions + chain.decisions.len())
            .map(read)
            .collect::<Result<_, _>>()?,
    })
}

/// The value of each numbered chance.
fn weigh<N: Number>(forks: &[(u32, Draw)], meter: &mut BudgetMeter) -> Result<Vec<N>, SolveError> {
    let mut values = vec![N::from(1)];
    for &(before, draw) in forks {
        let weights = N::weights(draw, meter)?;
        for outcome in draw.outcomes() {
            let value = values[before as usize].times(&weights[outcome as usize]);
            meter.spend(value.work())?;
            values.push(value);
        }
    }
    Ok(values)
}

struct Flow<'a, N: Number> {
    chain: &'a Chain,
    components: &'a Components,
    chances: Vec<N>,
    ledger: N::Ledger,
    cycle: Cycle<N>,
    endless: bool,
}

impl<N: Number> Flow<'_, N> {
    /// Everything that leads to this component has been poured into it already.
    fn pass_through(
        &mut self,
        places: Range<usize>,
        meter: &mut BudgetMeter,
    ) -> Result<(), SolveError> {
        let (chain, components) = (self.chain, self.components);
        let members = &components.order[places.clone()];
        let member =
            |state: u32| (components.places[state as usize] as usize).checked_sub(places.start);
        let edges = || members.iter().flat_map(|&state| chain.edges(state));
        if edges().all(|edge| member(edge.to).is_some()) {
            return self.come_to_rest(members, meter);
        }
        if edges().any(|edge| member(edge.to).is_some()) {
            self.cycle.reset(members.len());
            for (from, &state) in members.iter().enumerate() {
                let mut leak = N::default();
                for edge in chain.edges(state) {
                    let chance = &self.chances[edge.chance as usize];
                    match member(edge.to) {
                        Some(to) => self.cycle.add_step(from, to, chance),
                        None => leak += chance,
                    }
                }
                meter.spend(chain.edges(state).len() * leak.work())?;
                self.cycle.set_leak(from, leak);
            }
            self.cycle.count_visits(members, &mut self.ledger, meter)?;
        }
        for &state in members {
            for edge in chain.edges(state).iter().filter(|edge| member(edge.to).is_none()) {
                let chance = &self.chances[edge.chance as usize];
                self.ledger.pour(state as usize, edge.to as usize, chance, meter)?;
            }
            if chain.begins_round(state) {
                self.ledger.pour(state as usize, chain.len() + ROUNDS, &N::from(1), meter)?;
            }
            self.ledger.close(state as usize);
        }
        Ok(())
    }

    /// Nothing leaves: it is an ending, or else a fight that goes round for ever. There a fighter
    /// has fallen if it never rises again.
    fn come_to_rest(&mut self, members: &[u32], meter: &mut BudgetMeter) -> Result<(), SolveError> {
        let chain = self.chain;
        let ending = chain.ending(members[0]);
        self.endless |= ending.is_none();
        let fallen = (0..chain.fighters)
            .filter(|&fighter| members.iter().all(|&state| chain.has_fallen(state, fighter)));
        let ending = ENDINGS + ending.unwrap_or(Ending::Stalemate) as usize;
        let decision = chain.decision(members[0]).map(|nth| FALLS + chain.fighters + nth);
        for account in fallen.map(|fighter| FALLS + fighter).chain([ending]).chain(decision) {
            for &state in members {
                self.ledger.pour(state as usize, chain.len() + account, &N::from(1), meter)?;
            }
        }
        members.iter().for_each(|&state| self.ledger.close(state as usize));
        Ok(())
    }
}
