//! `acid.formation`: which of a mob's figures an attack takes off the board.

use std::cell::RefCell;

use fracas_engine::{FighterId, pack};
use fracas_grid::{Board, Square};

use super::attack::Spread;

/// The figures of one kind that an attack kills or wounds.
#[derive(Clone, Copy)]
pub(super) struct Casualties {
    pub(super) by: FighterId,
    pub(super) on: FighterId,
    pub(super) dead: u32,
    pub(super) wounded_first: bool,
    pub(super) newly_wounded: bool,
    pub(super) spread: Spread,
}

thread_local! {
    static RANKED: RefCell<Vec<(u64, Square)>> = RefCell::new(Vec::with_capacity(2000));
}

impl Casualties {
    /// The wounded figure falls first, then those nearest any of the attacker's figures, and of
    /// those the nearest to its middle.
    pub(super) fn take(
        self,
        board: &mut Board,
        first: usize,
        figures: usize,
        leaves_corpses: bool,
    ) {
        let wanted = self.dead as usize + usize::from(self.newly_wounded);
        if wanted == 0 {
            return;
        }
        let Self { by, on, .. } = self;
        let centre = board.centre(by);
        let range = match self.spread {
            Spread::Caught(range) => range,
            Spread::Around(..) | Spread::On(..) => u8::MAX,
            Spread::OneFigure | Spread::CarryOver | Spread::First(_) => 1,
        };
        let rank = |(nth, &at): (usize, &Square)| {
            let figure = board.placed(on, at);
            let gap = board.figures(by).map(|it| figure.distance(it)).min().unwrap_or(u8::MAX);
            let apart = gap > range || !self.spread.reaches(board, by, figure);
            let (distance, spread) = figure.nearness(centre);
            let rank =
                pack([(apart.into(), 1), (gap.into(), 8), (distance.into(), 8), (spread, 32)]);
            (if nth == 0 && self.wounded_first { 0 } else { 1 + rank }, at)
        };
        RANKED.with_borrow_mut(|ranked| {
            ranked.clear();
            ranked.extend(board.squares(on)[first..first + figures].iter().enumerate().map(rank));
            ranked.sort_unstable_by_key(|&(rank, at)| (rank, at.y, at.x));
        });
        for place in 0..wanted {
            let at = RANKED.with_borrow(|ranked| ranked[place].1);
            let nth = board.squares(on).iter().position(|&other| other == at).unwrap_or(first);
            if place == self.dead as usize {
                board.bring_forward(on, first..=nth);
            } else {
                board.remove(on, nth);
                if leaves_corpses {
                    board.lay(on, at);
                }
            }
        }
    }
}
