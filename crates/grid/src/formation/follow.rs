//! Moving each figure that is not in range to the best square that it can get to.
//!
//! A score is the cost of the way on foot in its high half, and the straightness in its low half.

use std::hint::select_unpredictable;

use super::{Formation, March, UNCLAIMED};
use crate::fighter::FighterId;
use crate::flood::Flood;
use crate::search::Mover;
use crate::set::SquareSet;
use crate::square::{Bounds, Footprint, Square};

impl Formation {
    /// Each figure not yet placed gets as near to the goals as it can, the foremost first.
    pub(super) fn close_in(&mut self, march: &March<impl Fn(FighterId) -> bool>, goals: &[Square]) {
        let March { mover, speed, .. } = *march;
        let (Some(&goal), true) = (goals.first(), self.engaged.contains(&false)) else { return };
        let terrain = mover.terrain;
        let score = |cost: u16, at: Square| u32::from(cost) << 16 | at.spread(goal).min(0xffff);
        if !self.survey(march, goals, score) {
            // Where no way leads, as across water, they go as near as they can.
            let ways = mover.seek(goals.iter().copied(), u16::MAX, |_| 0, |_| false);
            let no_way = |at: Square| u16::MAX - 256 + u16::from(at.distance(goal));
            return self.follow(mover, speed, |at| score(ways.cost(at).unwrap_or(no_way(at)), at));
        }
        let bounds = Bounds::of(goals.iter().map(|&at| Footprint { at, size: 1 }));
        self.line_up(|formation, nth| formation.scores[nth]);
        for &nth in &self.queue {
            let (from, own) = (self.squares[nth as usize], self.scores[nth as usize].unwrap_or(0));
            self.claims[terrain.index(from)] = UNCLAIMED;
            let is_free = |at| self.claims[terrain.index(at)] == UNCLAIMED;
            let least = u32::from(bounds.gap(from).saturating_sub(speed)) << 16;
            let ahead = &self.ahead[self.ahead.partition_point(|it| it.0 < least)..];
            let to = march.best_of(ahead, (own, from), is_free);
            (self.squares[nth as usize], self.claims[terrain.index(to)]) = (to, nth);
        }
    }

    /// Scores the squares ahead, and says whether a way leads to every figure not yet placed.
    fn survey(
        &mut self,
        march: &March<impl Fn(FighterId) -> bool>,
        goals: &[Square],
        score: impl Fn(u16, Square) -> u32,
    ) -> bool {
        let March { mover, ref barred, ref taken, speed } = *march;
        let terrain = mover.terrain;
        let waiting = self.squares.iter().zip(&self.engaged).filter(|(_, engaged)| !**engaged);
        let mut left = waiting.clone().count();
        let bounds = Bounds::of(waiting.map(|(&at, _)| Footprint { at, size: 1 }));
        let mut near = SquareSet::around(terrain, bounds, speed);
        near.remove(taken);
        let mut flood = Flood::new(1, &SquareSet::of(terrain, goals.iter().copied()), barred);
        for cost in 0..u16::MAX {
            flood.each_in_ring_and(&near, |index| {
                let (at, nth) = (terrain.square(index), usize::from(self.claims[index]));
                self.ahead.push((score(cost, at), at));
                if self.engaged.get(nth) == Some(&false) {
                    (self.scores[nth], left) = (Some(score(cost, at)), left - 1);
                }
            });
            if left == 0 || !flood.advance() {
                break;
            }
        }
        left == 0
    }

    /// Queues the figures not yet placed, from the lowest score.
    fn line_up<T: Ord>(&mut self, score: impl Fn(&Self, usize) -> T) {
        let mut queue = std::mem::take(&mut self.queue);
        queue.clear();
        queue.extend((0..self.squares.len() as u16).filter(|&nth| !self.engaged[nth as usize]));
        queue.sort_unstable_by_key(|&nth| (score(self, nth.into()), nth));
        self.queue = queue;
    }

    /// Each figure not yet placed takes the square of lowest `score`, the foremost first.
    pub(super) fn follow(
        &mut self,
        mover: &Mover<impl Fn(FighterId) -> bool>,
        speed: u8,
        score: impl Fn(Square) -> u32,
    ) {
        let terrain = mover.terrain;
        self.line_up(|formation, nth| score(formation.squares[nth]));
        for &nth in &self.queue {
            let from = self.squares[nth as usize];
            self.claims[terrain.index(from)] = UNCLAIMED;
            let free = |at| self.claims[terrain.index(at)] == UNCLAIMED && mover.may_end(at);
            let to = mover.best_within(from, speed, &score, free);
            (self.squares[nth as usize], self.claims[terrain.index(to)]) = (to, nth);
        }
    }
}

impl<Bars: Fn(FighterId) -> bool> March<'_, Bars> {
    /// What [`Mover::best_within`] gives, where the squares `ahead` have been scored already.
    #[inline]
    fn best_of(
        &self,
        ahead: &[(u32, Square)],
        own @ (_, from): (u32, Square),
        is_free: impl Fn(Square) -> bool,
    ) -> Square {
        let Self { mover, ref barred, speed, .. } = *self;
        // The best as the crow flies can usually be walked to.
        let (_, to) = lowest(ahead, own, |at| (at.distance(from) <= speed) & is_free(at));
        if mover.beeline(from, to, drop).is_some_and(|cost| cost <= speed.into()) {
            return to;
        }
        let reach = SquareSet::of(mover.terrain, [from]).flooded(1, barred, speed);
        if reach.contains(to) {
            return to;
        }
        let is_open = |at| reach.contains(at) & is_free(at);
        let (best, to) = lowest(ahead, own, is_open);
        let cheap = &ahead[..ahead.partition_point(|it| it.0 >> 16 <= best >> 16)];
        let ties = cheap.iter().filter(|it| it.0 == best && is_open(it.1));
        if ties.clone().all(|it| it.1 == to) {
            return to;
        }
        // Of equals, a search takes the first that it comes to.
        let is_tied = |at| ties.clone().any(|it| it.1 == at);
        mover.seek([from], speed.into(), |_| 0, is_tied).found().unwrap_or(to)
    }
}

/// Of a figure's own square and those `ahead` that it `may_take`, the one of lowest score, and
/// then the nearest.
#[inline]
fn lowest(
    ahead: &[(u32, Square)],
    (own, from): (u32, Square),
    may_take: impl Fn(Square) -> bool,
) -> (u32, Square) {
    let (mut least, mut best) = (u64::from(own) << 8, from);
    for &(score, at) in ahead {
        if u64::from(score >> 16) > least >> 24 {
            break;
        }
        // Which square leads is too erratic to branch on.
        let rank = u64::from(score) << 8 | u64::from(at.distance(from));
        (least, best) =
            select_unpredictable((rank < least) & may_take(at), (rank, at), (least, best));
    }
    ((least >> 8) as u32, best)
}
