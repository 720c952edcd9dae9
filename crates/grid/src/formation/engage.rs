//! Getting as many figures as can be in range of a target.

use super::{Formation, March, UNCLAIMED};
use crate::fighter::FighterId;
use crate::set::SquareSet;
use crate::square::{Footprint, Square};
use crate::terrain::Terrain;

impl Formation {
    /// A largest matching of figures to squares in range: one who is in range already shifts along
    /// if that makes room for another.
    pub(super) fn engage(
        &mut self,
        march: &March<impl Fn(FighterId) -> bool>,
        target: FighterId,
        range: impl Fn(usize) -> u8,
    ) {
        let March { mover, ref barred, ref taken, speed } = *march;
        let (board, terrain) = (mover.board, mover.board.terrain());
        let (starts, bounds) = (board.squares(mover.id), board.bounds(target));
        let in_range = |at, range| board.reaches(Footprint { at, size: 1 }, target, range);
        let is_near = |nth: usize| bounds.gap(starts[nth]) <= speed.saturating_add(range(nth));
        for (nth, &at) in starts.iter().enumerate() {
            self.engaged[nth] = in_range(at, range(nth));
        }
        if (0..starts.len()).all(|nth| self.engaged[nth] || !is_near(nth)) {
            return;
        }
        // The squares round a target in melee soon run out, and then nobody need look for one.
        let beside = (0..starts.len()).all(|nth| range(nth) == 1).then(|| {
            let mut near = board.held_by(|id| id == target);
            near.grow(1);
            near.remove(taken);
            near.keep(SquareSet::of(terrain, starts.iter().copied()).flooded(1, barred, speed));
            let is_open = !terrain.has_walls(bounds, 1);
            if is_open {
                near
            } else {
                SquareSet::of(terrain, near.iter().filter(|&at| in_range(at, 1)))
            }
        });
        let engaged = self.engaged.iter().filter(|engaged| **engaged).count();
        let mut room = beside.as_ref().map_or(usize::MAX, |it| it.len().saturating_sub(engaged));
        let look = |nth: usize, stop: &mut dyn FnMut(Square) -> bool| {
            let range = range(nth);
            let to_go = |at| bounds.gap(at).saturating_sub(range);
            let will_do = |at| {
                beside.as_ref().map_or_else(
                    || !taken.contains(at) && in_range(at, range),
                    |it| it.contains(at),
                )
            };
            let (arrived, may_enter) = (|at| will_do(at) && stop(at), |at, _| !barred.contains(at));
            is_near(nth).then(|| {
                mover.search([starts[nth]], speed.into(), to_go, arrived, may_enter).found()
            })?
        };
        for nth in 0..starts.len() {
            if room > 0 && !self.engaged[nth] && self.make_way(terrain, nth as u16, look) {
                room -= 1;
            }
        }
    }

    /// Looks for a chain of figures, each taking the next one's square, that ends on a free one.
    /// `look` goes through the squares in range that a figure can get to, until it is told to stop.
    fn make_way(
        &mut self,
        terrain: &Terrain,
        first: u16,
        look: impl Fn(usize, &mut dyn FnMut(Square) -> bool) -> Option<Square>,
    ) -> bool {
        self.queue.clear();
        self.queue.push(first);
        let mut looked = 0;
        while let Some(&nth) = self.queue.get(looked) {
            looked += 1;
            let (part, start) = (&mut self.parts[nth as usize], self.options.len());
            let is_free = |at| self.claims[terrain.index(at)] == UNCLAIMED;
            let free = match part {
                Some(part) => self.options[part.clone()].iter().copied().find(|&at| is_free(at)),
                None => look(nth.into(), &mut |at| {
                    self.options.push(at);
                    is_free(at)
                }),
            };
            if let Some(free) = free {
                self.options.truncate(start);
                self.claims[terrain.index(self.squares[first as usize])] = UNCLAIMED;
                let mut link = Some((nth, free));
                while let Some((nth, at)) = link {
                    (self.squares[nth as usize], self.claims[terrain.index(at)]) = (at, nth);
                    link = self.wanted_by[nth as usize];
                }
                self.engaged[first as usize] = true;
                // After a failure the marks stay, as those figures have nowhere to go for anyone.
                self.queue.iter().for_each(|&nth| self.wanted_by[nth as usize] = None);
                return true;
            }
            for &at in &self.options[part.get_or_insert(start..self.options.len()).clone()] {
                let holder = self.claims[terrain.index(at)];
                if self.engaged[holder as usize] && self.wanted_by[holder as usize].is_none() {
                    self.wanted_by[holder as usize] = Some((nth, at));
                    self.queue.push(holder);
                }
            }
        }
        false
    }
}
