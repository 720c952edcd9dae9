//! A fight as a game of choice and chance, with nothing left in it of any game's rules.

use std::ops::Range;

use fracas_engine::{Ending, Side};

/// At a node a side takes one of its branches, and chance then takes one of the branch's edges.
/// Where nobody has a choice there is one branch, and at an ending there is none.
pub(super) struct Graph {
    nodes: Vec<Node>,
    /// Where each branch's edges start, and then where the last one's end.
    bounds: Vec<u32>,
    edges: Vec<Edge>,
}

#[derive(Clone)]
struct Node {
    side: Side,
    branches: Range<u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edge {
    pub(super) to: u32,
    pub(super) chance: f64,
}

impl Graph {
    pub(super) const ROOT: u32 = 0;
    const UNKNOWN: Node = Node { side: Side::Heroes, branches: 0..0 };

    /// The root and the three endings.
    pub(super) fn new() -> Self {
        Self { nodes: vec![Self::UNKNOWN; 4], bounds: vec![0], edges: Vec::new() }
    }

    pub(super) const fn ending(ending: Ending) -> u32 {
        1 + ending as u32
    }

    /// A node whose branches are still to come.
    pub(super) fn add(&mut self) -> u32 {
        self.nodes.push(Self::UNKNOWN);
        self.nodes.len() as u32 - 1
    }

    pub(super) fn fill(&mut self, node: u32, side: Side, all: impl Iterator<Item = Vec<Edge>>) {
        let first = self.bounds.len() as u32 - 1;
        for edges in all {
            self.edges.extend(edges);
            self.bounds.push(self.edges.len() as u32);
        }
        self.nodes[node as usize] = Node { side, branches: first..self.bounds.len() as u32 - 1 };
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether its edges can still be numbered, with room to spare.
    pub(super) fn has_room(&self) -> bool {
        self.edges.len() < (u32::MAX / 2) as usize
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.nodes) + size_of_val(&*self.bounds) + size_of_val(&*self.edges)
    }

    #[inline]
    pub(super) fn side(&self, node: u32) -> Side {
        self.nodes[node as usize].side
    }

    #[inline]
    pub(super) fn branches(&self, node: u32) -> Range<u32> {
        self.nodes[node as usize].branches.clone()
    }

    #[inline]
    pub(super) fn edges(&self, branch: u32) -> &[Edge] {
        self.edges_of(branch..branch + 1)
    }

    /// Those of all its branches.
    #[inline]
    pub(super) fn edges_from(&self, node: u32) -> &[Edge] {
        self.edges_of(self.branches(node))
    }

    #[inline]
    fn edges_of(&self, branches: Range<u32>) -> &[Edge] {
        let bound = |branch: u32| self.bounds[branch as usize] as usize;
        &self.edges[bound(branches.start)..bound(branches.end)]
    }

    /// What a branch can expect of something that each node has.
    #[inline]
    pub(super) fn mean(&self, branch: u32, of: &[f64]) -> f64 {
        self.edges(branch).iter().map(|edge| edge.chance * of[edge.to as usize]).sum()
    }
}
