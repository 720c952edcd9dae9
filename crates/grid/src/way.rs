//! The way to whichever of several fighters is nearest on foot.

use crate::fighter::FighterId;
use crate::search::{Mover, Search};
use crate::square::{Bounds, Square};

pub struct Way<'a> {
    search: Search<'a>,
    end: Square,
    /// The fighter that it leads to, or else toward.
    pub target: FighterId,
    /// Whether it ends in range. If not, it ends as near as can be.
    pub arrives: bool,
}

impl Way<'_> {
    /// Its squares from the end to the start, each with the cost of getting there.
    pub fn back(&self) -> impl Iterator<Item = (Square, u16)> {
        self.search.back_from(self.end).map(|at| (at, self.search.cost(at).unwrap_or(0)))
    }
}

impl<'a, Bars: Fn(FighterId) -> bool> Mover<'a, Bars> {
    /// The cheapest way for any of its figures to get within `range` of any of `targets`, in moves
    /// of `stride`. Each step along it makes it shorter, so nobody who follows it dithers.
    pub fn way_to(
        &self,
        targets: impl Iterator<Item = FighterId> + Clone,
        range: u8,
        stride: u8,
    ) -> Option<Way<'a>> {
        let (board, here) = (self.board, self.here());
        let starts = board.squares(self.id);
        let bounds = Bounds::of(targets.clone().flat_map(|target| board.figures(target)));
        let gap = |at| bounds.gap(at).saturating_sub(range).saturating_sub(here.size - 1);
        let in_range = |at| targets.clone().find(|&it| board.reaches(here.moved_to(at), it, range));
        let search = self.explore(
            starts.iter().copied(),
            u16::MAX,
            |at| if starts.len() == 1 { gap(at) } else { 0 },
            |at| gap(at) == 0 && self.may_end(at) && in_range(at).is_some(),
            |cost| cost <= stride,
        );
        if let Some(end) = search.found() {
            return Some(Way { search, end, target: in_range(end)?, arrives: true });
        }
        let nearest = |at| {
            let there = here.moved_to(at);
            targets.clone().map(|it| (there.distance(board.nearest(there, it)), it)).min()
        };
        let free = search.reached().iter().copied().filter(|&at| self.may_end(at));
        let end = free.min_by_key(|&at| (nearest(at).map(|it| it.0), search.cost(at)))?;
        Some(Way { search, end, target: nearest(end)?.1, arrives: false })
    }
}
