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
        ranges: &[u8],
    ) {
        let March { mover, ref barred, ref taken, speed } = *march;
        let (board, terrain) = (mover.board, mover.terrain);
        let (starts, bounds) = (board.squares(mover.id), board.bounds(target));
        let in_range = |at, range| board.reaches(Footprint { at, size: 1 }, target, range);
        let is_near = |nth: usize| bounds.gap(starts[nth]) <= speed.saturating_add(ranges[nth]);
        let beside = ranges.iter().all(|&range| range == 1).then(|| {
            let mut near = board.beside(target);
            near.remove(taken);
            if terrain.has_walls(bounds, 1) {
                near = SquareSet::of(terrain, near.iter().filter(|&at| in_range(at, 1)));
            }
            near
        });
        let will_do = |at, range| match &beside {
            Some(beside) => beside.contains(at),
            None => !taken.contains(at) && in_range(at, range),
        };
        for (nth, &at) in starts.iter().enumerate() {
            self.engaged[nth] = will_do(at, ranges[nth]);
        }
        if (0..starts.len()).all(|nth| self.engaged[nth] || !is_near(nth)) {
            return;
        }
        // The squares round a target in melee soon run out, and then nobody need look for one.
        let goals = beside.as_ref().map(|beside| {
            let mut goals =
                SquareSet::of(terrain, starts.iter().copied()).flooded(1, barred, speed);
            goals.keep(beside);
            goals
        });
        let engaged = self.engaged.iter().filter(|engaged| **engaged).count();
        let mut room = goals.as_ref().map_or(usize::MAX, |it| it.len().saturating_sub(engaged));
        let mut search = std::mem::take(&mut self.search);
        if room > 0 {
            search.prepare(goals.as_ref(), barred, speed);
        }
        let mut look = |nth: usize, options: &mut Vec<Square>, claims: &[u16]| {
            let range = ranges[nth];
            let arrived = |at| {
                will_do(at, range) && claims[terrain.index(*options.push_mut(at))] == UNCLAIMED
            };
            let to_go = |at| bounds.gap(at).saturating_sub(range);
            is_near(nth).then(|| search.seek(terrain, starts[nth], to_go, arrived))?
        };
        for nth in 0..starts.len() {
            if room > 0 && !self.engaged[nth] && self.make_way(terrain, nth as u16, &mut look) {
                room -= 1;
            }
        }
        self.search = search;
    }

    /// Looks for a chain of figures, each taking the next one's square, that ends on a free one.
    /// `look` lists the squares in range that a figure can get to, up to the first that is free.
    fn make_way(
        &mut self,
        terrain: &Terrain,
        first: u16,
        mut look: impl FnMut(usize, &mut Vec<Square>, &[u16]) -> Option<Square>,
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
                None => look(nth.into(), &mut self.options, &self.claims),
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
