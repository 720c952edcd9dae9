//! Strongly connected components: the groups of states that misses make cycles among.

use std::ops::Range;

const UNSEEN: u32 = 0;
const PLACED: u32 = u32::MAX;

/// The states, lined up so that each component lies together, after all that it leads to.
pub(crate) struct Components {
    pub(crate) order: Vec<u32>,
    /// Each state's place in `order`.
    pub(crate) places: Vec<u32>,
    bounds: Vec<u32>,
}

impl Components {
    /// Tarjan's search from the first state. It has a stack of its own, as paths can be very long.
    pub(crate) fn of<I: Iterator<Item = u32>>(
        states: usize,
        successors: impl Fn(u32) -> I,
    ) -> Self {
        let order = Vec::with_capacity(states);
        let mut found = Self { order, places: vec![0; states], bounds: vec![0] };
        // The earliest state still unplaced that each is known to reach, by when it was first seen.
        let mut low = vec![UNSEEN; states];
        let mut seen = 1;
        low[0] = seen;
        let (mut path, mut unplaced) = (vec![(0, seen, successors(0))], vec![0]);
        while let Some((state, first_seen, edges)) = path.last_mut() {
            let (state, first_seen) = (*state, *first_seen);
            let mut lowest = low[state as usize];
            let unseen = edges.find(|&to| {
                let reached = low[to as usize];
                lowest = if reached == UNSEEN { lowest } else { lowest.min(reached) };
                reached == UNSEEN
            });
            low[state as usize] = lowest;
            if let Some(next) = unseen {
                seen += 1;
                low[next as usize] = seen;
                unplaced.push(next);
                path.push((next, seen, successors(next)));
                continue;
            }
            path.pop();
            if lowest == first_seen {
                while let Some(member) = unplaced.pop() {
                    low[member as usize] = PLACED;
                    found.places[member as usize] = found.order.len() as u32;
                    found.order.push(member);
                    if member == state {
                        break;
                    }
                }
                found.bounds.push(found.order.len() as u32);
            } else if let Some(&(parent, ..)) = path.last() {
                low[parent as usize] = low[parent as usize].min(lowest);
            }
        }
        found
    }

    /// Each component's places, from the start of the fight to its endings.
    pub(crate) fn onwards(&self) -> impl DoubleEndedIterator<Item = Range<usize>> {
        self.bounds.windows(2).rev().map(|bounds| bounds[0] as usize..bounds[1] as usize)
    }
}
