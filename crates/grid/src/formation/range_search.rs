//! One figure's search for squares in range. It comes to them in the order that [`Mover::seek`]
//! would, but takes no step that cannot lead to one.
//!
//! [`Mover::seek`]: crate::Mover::seek

use crate::flood::Flood;
use crate::set::SquareSet;
use crate::square::Square;
use crate::terrain::{STEPS, Terrain};

#[derive(Default)]
pub(super) struct RangeSearch {
    speed: u8,
    /// For each square, a step onto it is of use only after less than this much of a move.
    limits: Vec<u8>,
    /// The limits that the search in hand has lowered, as they were.
    lowered: Vec<(usize, u8)>,
    /// Squares by the least that a way through them can cost, each with the cost before it.
    buckets: [Vec<(Square, u8)>; 4],
}

impl RangeSearch {
    /// Sets up for searches that may end on any of `goals`, or else anywhere.
    pub(super) fn prepare(&mut self, goals: Option<&SquareSet>, barred: &SquareSet, speed: u8) {
        let area = barred.terrain.area();
        self.speed = speed;
        self.limits.clear();
        self.limits.resize(area, if goals.is_some() { 0 } else { speed });
        let most = area.min((2 * usize::from(speed) + 1).pow(2));
        self.lowered.reserve(2 * most);
        self.buckets.iter_mut().for_each(|bucket| bucket.reserve(most));
        if let Some(goals) = goals {
            let mut flood = Flood::new(1, goals, barred);
            for limit in (1..=speed).rev() {
                flood.each_in_ring(|index| self.limits[index] = limit);
                flood.advance();
            }
        } else {
            barred.iter().for_each(|at| self.limits[barred.terrain.index(at)] = 0);
        }
    }

    /// The first square at which it has `arrived`. `to_go` is as for any search.
    #[inline]
    pub(super) fn seek(
        &mut self,
        terrain: &Terrain,
        from: Square,
        to_go: impl Fn(Square) -> u8,
        mut arrived: impl FnMut(Square) -> bool,
    ) -> Option<Square> {
        let Self { speed, ref mut limits, ref mut lowered, ref mut buckets } = *self;
        let (footings, strides, limits) = (terrain.footings(1), terrain.strides(), &mut limits[..]);
        let (mut level, start) = (to_go(from), terrain.index(from));
        lowered.push((start, std::mem::take(&mut limits[start])));
        let (mut at, mut so_far) = (from, 0);
        let found = 'search: loop {
            if arrived(at) {
                break Some(at);
            }
            let here = terrain.index(at);
            let mut exits = 0;
            for (step, stride) in strides.into_iter().enumerate() {
                let limit = limits.get(here.wrapping_add_signed(stride)).copied().unwrap_or(0);
                exits |= u8::from(so_far < limit) << step;
            }
            exits &= footings[here].exits;
            while let Some(step) = exits.checked_ilog2().map(|step| step as usize) {
                exits ^= 1 << step;
                let (next, index) =
                    (at.offset(STEPS[step]), here.wrapping_add_signed(strides[step]));
                lowered.push((index, std::mem::replace(&mut limits[index], so_far)));
                let estimate = (so_far + footings[index].cost).saturating_add(to_go(next));
                if estimate <= speed {
                    buckets[usize::from(estimate % 4)].push((next, so_far));
                }
            }
            (at, so_far) = loop {
                match buckets[usize::from(level % 4)].pop() {
                    Some((at, before)) if limits[terrain.index(at)] == before => {
                        break (at, before + footings[terrain.index(at)].cost);
                    }
                    // A cheaper way there has been found since.
                    Some(_) => {}
                    None if level < speed => level += 1,
                    None => break 'search None,
                }
            };
        };
        lowered.drain(..).rev().for_each(|(index, limit)| limits[index] = limit);
        buckets.iter_mut().for_each(Vec::clear);
        found
    }
}
