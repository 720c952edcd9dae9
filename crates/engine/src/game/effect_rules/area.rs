//! `area`: where one can be aimed, and whom it catches.

use fracas_grid::{Board, FighterId, Footprint, Gait, Square};

use crate::game::Game;
use crate::setup::Target;
use crate::state::State;

/// An area, and what it is aimed at: a square on a map, and otherwise a target.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub area: u8,
    pub square: Option<Square>,
    pub target: FighterId,
}

/// A fighter in an area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caught {
    pub id: FighterId,
    pub figures: u32,
}

impl Aim {
    /// The squares that something of this range can be aimed at, row by row.
    pub fn squares(board: &Board, by: FighterId, range: u8) -> impl Iterator<Item = Square> {
        let (terrain, around) = (board.terrain(), board.terrain().within(board.bounds(by), range));
        around.filter(move |&at| {
            let square = Footprint { at, size: 1 };
            terrain.crossed_by(Gait::Flying).fits(square) && board.reaches(square, by, range)
        })
    }

    /// The same, the most natural first: that which catches most of those whom it is meant for, and
    /// fewest of the rest.
    pub fn best_squares<G: Game>(
        (game, state): (&G, &State<G>),
        (by, range, area): (FighterId, u8, u8),
        target: Target,
    ) -> Vec<Square> {
        let meant = |id| game.is_hostile(state, by, id) != (target == Target::Allies);
        let Some(board) = &state.board else { return Vec::new() };
        let mut squares: Vec<_> = Self::squares(board, by, range).collect();
        squares.sort_by_cached_key(|&at| {
            let caught = Self { area, square: Some(at), target: by }.caught(game, state);
            let gain: i64 =
                caught.map(|it| i64::from(it.figures) * if meant(it.id) { 1 } else { -1 }).sum();
            let here = Footprint { at, size: 1 };
            let meant = state.standing().filter(|it| meant(it.0));
            (-gain, meant.map(|it| here.nearness(board.nearest(here, it.0))).min())
        });
        squares
    }

    /// Whether it takes in a figure on the map.
    #[inline]
    pub fn catches(self, board: &Board, figure: Footprint) -> bool {
        self.square
            .is_some_and(|at| board.terrain().reaches(Footprint { at, size: 1 }, figure, self.area))
    }

    /// Those whom it catches: in listed order, or without a square, its target and then those of that
    /// side who come next, round the list. There each figure of a mob counts as one.
    pub fn caught<'a, G: Game>(
        self,
        game: &'a G,
        state: &'a State<G>,
    ) -> impl Iterator<Item = Caught> + use<'a, G> {
        let first = if self.square.is_some() { 0 } else { self.target.index() };
        let ids = state.ids().skip(first).chain(state.ids().take(first));
        let mut room = 1 + 2 * u32::from(self.area);
        ids.filter(|&id| state[id].stands()).filter_map(move |id| {
            let figures = match state.board.as_ref().filter(|_| self.square.is_some()) {
                Some(board) => {
                    board.figures(id).filter(|&it| self.catches(board, it)).count() as u32
                }
                None if game.is_hostile(state, self.target, id) => 0,
                None => {
                    let figures = game.headcount(state, id).standing.min(room);
                    room -= figures;
                    figures
                }
            };
            (figures > 0).then_some(Caught { id, figures })
        })
    }
}
