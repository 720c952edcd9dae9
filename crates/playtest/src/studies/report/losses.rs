//! Where on the map the heroes lose their life, and where they fall.

use fracas_engine::{
    Ask, Choice, FighterId, Game, Impact, ImpactKind, Position, Side, Square, State,
};
use schemars::JsonSchema;
use serde::Serialize;

use crate::sim::{Finish, Observer};

/// The means for one fight, on one square.
#[derive(Clone, Copy, Serialize, JsonSchema)]
pub(in crate::studies) struct SquareLoss {
    pub(in crate::studies) at: Square,
    /// Hearts or Health.
    pub(in crate::studies) life: f64,
    /// Figures that fall there. One who gets up again may fall twice.
    pub(in crate::studies) falls: f64,
}

pub(super) struct Losses {
    /// By id, where each of the heroes was last seen.
    squares: Vec<Option<Square>>,
    starts: Vec<Option<Square>>,
    /// An event comes with no state, so it is put where its fighter is next seen. That is on the trap
    /// that stopped it, and not where it set out from.
    unplaced: Vec<Impact>,
    width: usize,
    /// Life and falls, for each square.
    sums: Vec<[u64; 2]>,
}

impl Losses {
    pub(super) fn new<G: Game>(Position { state, .. }: &Position<G>) -> Self {
        let start = |id| {
            let board = state.board.as_ref().filter(|_| state[id].side == Side::Heroes)?;
            Some(board.centre(id).at)
        };
        let starts: Vec<_> = state.ids().map(start).collect();
        let (width, area) = state
            .board
            .as_ref()
            .map_or((1, 0), |it| (it.terrain().width.into(), it.terrain().area()));
        Self {
            squares: starts.clone(),
            starts,
            unplaced: Vec::new(),
            width,
            sums: vec![[0; 2]; area],
        }
    }

    fn look<G: Game>(&mut self, state: &State<G>) {
        let Some(board) = &state.board else { return };
        for (id, square) in state.ids().zip(&mut self.squares).filter(|it| it.1.is_some()) {
            if !board.squares(id).is_empty() || board.lying_of(id).next().is_some() {
                *square = Some(board.centre(id).at);
            }
        }
        for Impact { on, kind, amount, .. } in self.unplaced.drain(..) {
            if let Some(Square { x, y }) = self.squares[on.index()] {
                let sums = &mut self.sums[usize::from(y) * self.width + usize::from(x)];
                sums[usize::from(kind == ImpactKind::Fall)] += u64::from(amount);
            }
        }
    }

    /// The squares on which anything was lost, row by row.
    pub(super) fn means(&self, fights: u64) -> Vec<SquareLoss> {
        let loss = |(index, sums): (usize, &[u64; 2])| {
            let [life, falls] = sums.map(|sum| sum as f64 / fights as f64);
            SquareLoss {
                at: Square::new((index % self.width) as u8, (index / self.width) as u8),
                life,
                falls,
            }
        };
        self.sums.iter().enumerate().filter(|it| *it.1 != [0; 2]).map(loss).collect()
    }

    fn is_hero(&self, id: FighterId) -> bool {
        self.starts[id.index()].is_some()
    }
}

impl<G: Game> Observer<G> for Losses {
    fn chose(&mut self, _: &G, state: &State<G>, _: Ask<G>, _: Choice<G>) {
        self.look(state);
    }

    fn note(&mut self, event: G::Event) {
        let is_loss = |it: &Impact| {
            matches!(it.kind, ImpactKind::Damage | ImpactKind::Fall) && self.is_hero(it.on)
        };
        self.unplaced.extend(G::impact(event).filter(is_loss));
    }

    fn finish(&mut self, _: &G, state: &State<G>, _: Finish) {
        self.look(state);
        self.squares.clone_from(&self.starts);
    }

    fn merge(&mut self, other: Self) {
        for (sums, other) in self.sums.iter_mut().zip(other.sums) {
            *sums = [sums[0] + other[0], sums[1] + other[1]];
        }
    }
}
