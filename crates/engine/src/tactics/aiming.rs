//! Where to aim an area.

use arrayvec::ArrayVec;
use fracas_grid::{FighterId, Square};

use super::valuation::BestChoice;
use crate::game::{Aim, Caught, Game};
use crate::state::State;

/// The most fighters, or parts of mobs, whose worth is kept while squares are compared.
const MAX_KEPT: usize = 64;

/// The best aim for an area with this range, and its worth. `worth` is that of catching one fighter,
/// as the first and then as a further one. Without a map, `targets` are what it may be aimed at.
pub fn best_aim<G: Game>(
    (game, state): (&G, &State<G>),
    (by, range, area): (FighterId, u8, u8),
    targets: impl Iterator<Item = FighterId>,
    mut worth: impl FnMut(Caught) -> Option<[f32; 2]>,
) -> Option<(Aim, f32)> {
    let mut kept = ArrayVec::<(Caught, Option<[f32; 2]>), MAX_KEPT>::new();
    let mut best = BestChoice { worth: f32::MIN, choice: None };
    let mut weigh = |square: Option<Square>, target| {
        let (aim, mut sum) = (Aim { area, square, target }, None);
        for caught in aim.caught(game, state) {
            let known = kept.iter().find(|it| it.0 == caught).map(|it| it.1);
            let worths = known.unwrap_or_else(|| {
                let worths = worth(caught);
                _ = kept.try_push((caught, worths));
                worths
            });
            sum = worths.map(|[first, further]| sum.map_or(first, |sum| sum + further)).or(sum);
        }
        sum.into_iter().for_each(|sum| best.offer(sum, || Some(Some(aim))));
    };
    match &state.board {
        Some(board) => Aim::squares(board, by, range).for_each(|at| weigh(Some(at), by)),
        None => targets.for_each(|target| weigh(None, target)),
    }
    Some((best.choice?, best.worth))
}
