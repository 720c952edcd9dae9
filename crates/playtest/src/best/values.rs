//! What each node of a graph is worth, and which branch to take there.
//!
//! A node's *lead* is the heroes' chance of winning less the foes'. Misses make cycles, so leads
//! are found by iteration, one strongly connected component at a time. Iteration alone has many
//! fixed points, as going round for ever seems to keep any lead at all, when it is a stalemate. So
//! leads only ever rise to their true values from below, and are accepted once whoever is ahead
//! can be shown to force the fight onwards.

use fracas_engine::{Ending, Side};

use super::graph::Graph;
use crate::budget::{BudgetMeter, SolveError};
use crate::markov::Components;

/// Iteration stops when no value moves by more than this.
const SETTLED: f64 = 1e-14;
/// Leads as close as this are equal.
pub(crate) const TIE: f64 = 1e-11;

pub(super) struct Values {
    pub(super) leads: Vec<f64>,
    /// The branch to take at each node.
    pub(super) chosen: Vec<u32>,
    components: Components,
}

/// What turns a lead into a side's own.
#[inline]
pub(super) const fn sign(side: Side) -> f64 {
    match side {
        Side::Heroes => 1.0,
        Side::Foes => -1.0,
    }
}

impl Values {
    pub(super) fn of(graph: &Graph, meter: &mut BudgetMeter) -> Result<Self, SolveError> {
        let successors = |node| graph.edges_from(node).iter().map(|edge| edge.to);
        let components = Components::of(graph.len(), successors);
        let mut search = Search {
            graph,
            leads: vec![-1.0; graph.len()],
            chosen: vec![0; graph.len()],
            onwards: vec![false; graph.len()],
        };
        search.leads[Graph::ending(Ending::Heroes) as usize] = 1.0;
        search.leads[Graph::ending(Ending::Stalemate) as usize] = 0.0;
        for members in backwards(&components) {
            if !graph.branches(members[0]).is_empty() {
                search.settle(members, meter)?;
            }
            members.iter().for_each(|&node| search.onwards[node as usize] = true);
        }
        Ok(Self { leads: search.leads, chosen: search.chosen, components })
    }

    /// The chance of an ending from each node, if the chosen branches are taken.
    pub(super) fn chances(
        &self,
        graph: &Graph,
        ending: Ending,
        meter: &mut BudgetMeter,
    ) -> Result<Vec<f64>, SolveError> {
        let mut chances = vec![0.0; graph.len()];
        chances[Graph::ending(ending) as usize] = 1.0;
        for members in backwards(&self.components).filter(|it| !graph.branches(it[0]).is_empty()) {
            let mean = |node, all: &[f64]| graph.mean(self.chosen[node as usize], all);
            iterate(members, &mut chances, mean, 8 * members.len(), meter)?;
        }
        Ok(chances)
    }
}

/// Each component's nodes, from the endings to the start of the fight.
fn backwards(components: &Components) -> impl Iterator<Item = &[u32]> {
    components.onwards().rev().map(|places| &components.order[places])
}

/// Gives each of `members` its `next` value, over and over until they settle.
fn iterate(
    members: &[u32],
    values: &mut [f64],
    next: impl Fn(u32, &[f64]) -> f64,
    work: usize,
    meter: &mut BudgetMeter,
) -> Result<(), SolveError> {
    loop {
        meter.spend(work)?;
        let mut moved = false;
        for &node in members {
            let value = next(node, values);
            moved |= (value - values[node as usize]).abs() > SETTLED;
            values[node as usize] = value;
        }
        if !moved {
            return Ok(());
        }
    }
}

/// The lead of the branch that a node's side likes best.
#[inline]
fn best(graph: &Graph, node: u32, leads: &[f64]) -> f64 {
    let sign = sign(graph.side(node));
    sign * graph.branches(node).map(|it| sign * graph.mean(it, leads)).fold(-1.0, f64::max)
}

struct Search<'a> {
    graph: &'a Graph,
    leads: Vec<f64>,
    chosen: Vec<u32>,
    /// Whether there is known to be a way from a node out of the component in hand.
    onwards: Vec<bool>,
}

impl Search<'_> {
    fn settle(&mut self, members: &[u32], meter: &mut BudgetMeter) -> Result<(), SolveError> {
        let graph = self.graph;
        loop {
            let rise = |node, leads: &[f64]| best(graph, node, leads).max(leads[node as usize]);
            iterate(members, &mut self.leads, rise, work(graph, members), meter)?;
            let stuck = self.choose(members, meter)?;
            if stuck.iter().all(|&node| self.leads[node as usize] >= -TIE) {
                return Ok(());
            }
            // The heroes can hold out for ever somewhere that seemed lost. The foes' leads are
            // found afresh from a stalemate, so that they keep only what they can force.
            let (behind, before): (Vec<_>, Vec<_>) = members
                .iter()
                .map(|&node| (node, self.leads[node as usize]))
                .filter(|&(_, lead)| lead < 0.0)
                .unzip();
            behind.iter().for_each(|&node| self.leads[node as usize] = 0.0);
            let sink = |node, leads: &[f64]| best(graph, node, leads).min(leads[node as usize]);
            iterate(&behind, &mut self.leads, sink, work(graph, &behind), meter)?;
            if behind.iter().zip(before).all(|(&node, was)| self.leads[node as usize] < was + TIE) {
                return Ok(());
            }
        }
    }

    /// Chooses among each node's best branches, and gives the nodes from which the fight cannot be
    /// forced onwards. A side that is not behind takes a shortest way out of the component.
    fn choose(&mut self, members: &[u32], meter: &mut BudgetMeter) -> Result<Vec<u32>, SolveError> {
        members.iter().for_each(|&node| self.onwards[node as usize] = false);
        let mut stuck = members.to_vec();
        loop {
            meter.spend(3 * work(self.graph, &stuck))?;
            let freed: Vec<_> = stuck.extract_if(.., |&mut node| self.choose_at(node)).collect();
            if freed.is_empty() {
                return Ok(stuck);
            }
            freed.into_iter().for_each(|node| self.onwards[node as usize] = true);
        }
    }

    /// Whether the fight goes onwards from this node.
    fn choose_at(&mut self, node: u32) -> bool {
        let Self { graph, leads, onwards, .. } = &*self;
        let sign = sign(graph.side(node));
        let lead = sign * best(graph, node, leads);
        let mut good =
            graph.branches(node).filter(|&it| sign * graph.mean(it, leads) >= lead - TIE);
        let goes_on = |&it: &u32| graph.edges(it).iter().any(|edge| onwards[edge.to as usize]);
        let first = good.clone().next().unwrap_or(graph.branches(node).start);
        let way = if lead < -TIE {
            good.all(|branch| goes_on(&branch)).then_some(first)
        } else {
            good.find(goes_on)
        };
        self.chosen[node as usize] = way.unwrap_or(first);
        way.is_some()
    }
}

/// What it costs to value each of these nodes once.
fn work(graph: &Graph, nodes: &[u32]) -> usize {
    nodes.iter().map(|&node| 10 + 2 * graph.edges_from(node).len()).sum()
}

#[cfg(test)]
mod tests {
    use fracas_dice::Sampler;

    use super::super::graph::Edge;
    use super::*;
    use fracas_dice::Budget;

    /// The root and four more, each with two branches. Half of these are certain, so loops abound.
    const NODES: [u32; 5] = [0, 4, 5, 6, 7];

    fn random_graph(seed: u64) -> Graph {
        let (mut graph, mut dice) = (Graph::new(), Sampler::new(1, seed));
        NODES[1..].iter().for_each(|_| _ = graph.add());
        for node in NODES {
            let side = Side::BOTH[dice.pick(2) as usize];
            let branches = [(); 2].map(|()| {
                let chances = if dice.pick(2) == 0 { &[1.0][..] } else { &[0.375, 0.625] };
                chances.iter().map(|&chance| Edge { to: dice.pick(8), chance }).collect()
            });
            graph.fill(node, side, branches.into_iter());
        }
        graph
    }

    /// The root's lead, with a bit of `picks` for each node's branch.
    fn lead(graph: &Graph, picks: u32) -> f64 {
        let mut leads = [0.0, 1.0, -1.0, 0.0, 0.0, 0.0, 0.0, 0.0];
        loop {
            let before = leads;
            for (bit, node) in NODES.into_iter().enumerate() {
                let branch = graph.branches(node).start + (picks >> bit & 1);
                leads[node as usize] = graph.mean(branch, &leads);
            }
            if leads.iter().zip(before).all(|(now, was)| (now - was).abs() < 1e-14) {
                return leads[0];
            }
        }
    }

    #[test]
    fn each_side_is_sure_of_the_lead_whatever_the_other_does() {
        for seed in 0..2000 {
            let graph = random_graph(seed);
            let values =
                Values::of(&graph, &mut BudgetMeter::new(Budget::default(), &|| true)).unwrap();
            let bits = |test: &dyn Fn(u32) -> bool| {
                NODES.iter().rfold(0, |bits, &node| bits << 1 | u32::from(test(node)))
            };
            let chosen = bits(&|node| values.chosen[node as usize] > graph.branches(node).start);
            for side in Side::BOTH {
                let own = bits(&|node| graph.side(node) == side);
                let replies = (0..32).filter(|picks| picks & own == chosen & own);
                let worst = replies.map(|it| sign(side) * lead(&graph, it)).fold(1.0, f64::min);
                assert!((worst - sign(side) * values.leads[0]).abs() < 1e-9, "graph {seed}");
            }
        }
    }
}
