//! `fog`: what players know of the map, and whom they see. It is a matter of views, and no rule reads it.

use fracas_grid::{Board, FighterId, Flood, Footprint, Gait, Square, SquareSet, Terrain};
use serde::{Deserialize, Serialize};

use super::Audience;
use crate::game::{Game, Situation};
use crate::position::Position;
use crate::scenario::TrapState;
use crate::setup::Side;
use crate::state::{State, Status};
use crate::view::Line;

/// The squares that players know, as runs: a row, and its first and last columns. So they outlast a
/// change to the map's size.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Known(Vec<[u8; 3]>);

impl Known {
    pub(super) fn on<'a>(&self, terrain: &'a Terrain) -> SquareSet<'a> {
        let squares = self
            .0
            .iter()
            .flat_map(|&[y, first, last]| (first..=last).map(move |x| Square::new(x, y)));
        SquareSet::of(terrain, squares.filter(|&at| terrain.contains(at)))
    }

    fn of(set: &SquareSet) -> Self {
        let mut runs: Vec<[u8; 3]> = Vec::new();
        for Square { x, y } in set.iter() {
            match runs.last_mut().filter(|it| it[0] == y && it[2] + 1 == x) {
                Some(run) => run[2] = x,
                None => runs.push([y, x, x]),
            }
        }
        Self(runs)
    }

    /// The GM's hand.
    pub(super) fn set(&mut self, terrain: &Terrain, squares: &[Square], known: bool) {
        let mut set = self.on(terrain);
        let squares =
            SquareSet::of(terrain, squares.iter().copied().filter(|&at| terrain.contains(at)));
        if known {
            set.add(squares)
        } else {
            set.remove(squares)
        }
        *self = Self::of(&set);
    }

    /// Adds all that the party sees, and all that it saw on its way from how things were `before`.
    pub(super) fn look<G: Game>(&mut self, game: &G, before: Option<&State<G>>, state: &State<G>) {
        let Some(board) = fogged(state) else { return };
        let (terrain, mut from) = (board.terrain(), viewpoints(state));
        if let Some((before, old)) = before.zip(before.and_then(fogged)) {
            if old.terrain().serial == terrain.serial {
                let earlier = viewpoints(before);
                from.retain(|at| !earlier.contains(at));
            }
            let explorer =
                Some(before.actor()).filter(|&id| before.is_exploring() && !game.is_mob(id));
            let way = explorer
                .and_then(|id| Situation::of(game, before)?.way(id, board.footprint(id).at));
            from.extend(way.iter().flat_map(|way| way.iter().skip(1)));
        }
        if from.is_empty() {
            return;
        }
        from.sort_unstable();
        from.dedup();
        let (mut known, mut unknown) =
            (self.on(terrain), SquareSet::of(terrain, terrain.squares()));
        unknown.remove(&known);
        known.add(terrain.seen_among(&unknown, &from));
        *self = Self::of(&known);
    }

    /// Those that the party sees now.
    pub(super) fn in_sight<'a, G: Game>(
        &self,
        terrain: &'a Terrain,
        state: &State<G>,
    ) -> SquareSet<'a> {
        terrain.seen_among(&self.on(terrain), &viewpoints(state))
    }

    /// Those that a fighter could get to over known squares alone.
    pub(super) fn within_reach<'a>(
        &self,
        board: &'a Board,
        who: FighterId,
        gait: Gait,
    ) -> SquareSet<'a> {
        let (terrain, size) = (board.terrain().crossed_by(gait), board.piece(who).size);
        let mut unknown = SquareSet::of(terrain, terrain.squares());
        unknown.remove(self.on(terrain));
        unknown.fit(size);
        let mut reached = SquareSet::of(terrain, board.squares(who).iter().copied());
        let mut flood = Flood::new(size, &reached, &unknown);
        while flood.advance() {
            flood.each_in_ring(|index| reached.insert(terrain.square(index)));
        }
        reached
    }
}

/// The board, if it is under fog.
pub(super) fn fogged<G: Game>(state: &State<G>) -> Option<&Board> {
    state.board.as_ref().filter(|_| state.scenario().is_some_and(|it| it.fog))
}

/// Every square that the party is on, standing or lying.
fn viewpoints<G: Game>(state: &State<G>) -> Vec<Square> {
    let Some(board) = &state.board else { return Vec::new() };
    let sees = |&id: &FighterId| {
        state[id].side == Side::Heroes
            && matches!(state[id].status, Status::Standing | Status::Unaware | Status::Down)
    };
    let figures = |id| {
        board.figures(id).chain(
            board
                .lying_of(id)
                .filter(move |_| state[id].status == Status::Down)
                .map(move |at| board.placed(id, at)),
        )
    };
    state.ids().filter(sees).flat_map(figures).flat_map(Footprint::squares).collect()
}

/// Which fighters and figures an audience sees.
pub(super) struct Sight<'a, G: Game> {
    state: &'a State<G>,
    pub(super) audience: Audience,
    /// Only where there is fog to see through.
    viewpoints: Option<(&'a Board, Vec<Square>)>,
}

impl<'a, G: Game> Sight<'a, G> {
    pub(super) fn new(state: &'a State<G>, audience: Audience) -> Self {
        let board = fogged(state).filter(|_| audience == Audience::Players);
        Self { state, audience, viewpoints: board.map(|board| (board, viewpoints(state))) }
    }

    /// What whoever plays a fighter may know.
    pub(super) fn of(state: &'a State<G>, who: FighterId) -> Self {
        Self::new(
            state,
            if state[who].side == Side::Heroes { Audience::Players } else { Audience::Gm },
        )
    }

    pub(super) fn has_fog(&self) -> bool {
        self.viewpoints.is_some()
    }

    pub(super) fn sees(&self, id: FighterId) -> bool {
        self.audience.sees(self.state[id].status)
            && self.viewpoints.as_ref().is_none_or(|(board, _)| {
                let mut squares = board.squares(id).iter().copied().chain(board.lying_of(id));
                self.state[id].side == Side::Heroes || squares.any(|at| self.sees_figure(id, at))
            })
    }

    pub(super) fn sees_figure(&self, id: FighterId, at: Square) -> bool {
        self.viewpoints.as_ref().is_none_or(|(board, viewpoints)| {
            let is_seen = |&from: &Square| {
                board.terrain().in_sight(Footprint { at: from, size: 1 }, board.placed(id, at))
            };
            self.state[id].side == Side::Heroes || viewpoints.iter().any(is_seen)
        })
    }
}

/// Keeps from players the lines about anyone who is out of their sight, unless it has just fallen in it.
pub(super) fn conceal<G: Game>(lines: &mut [Line], before: &State<G>, after: &State<G>) {
    if fogged(after).is_some() && !lines.is_empty() {
        let [saw, sees] = [before, after].map(|state| Sight::new(state, Audience::Players));
        let has_gone = |id| !after[id].status.is_present() && before.has(id) && saw.sees(id);
        for line in lines {
            line.secret |= line.about.iter().any(|&id| !sees.sees(id) && !has_gone(id));
        }
    }
}

/// Takes out of a position the traps that have not been found, and whoever fog hides.
pub(super) fn forget_the_unseen<G: Game>(Position { state, answers, .. }: &mut Position<G>) {
    let sight = Sight::new(state, Audience::Players);
    // An action that has begun may involve them already.
    let is_unseen = |&id: &FighterId| answers.is_empty() && sight.has_fog() && !sight.sees(id);
    for id in Vec::from_iter(state.ids().filter(is_unseen)) {
        state.set_status(id, Status::Absent);
    }
    let traps = state.scenario.iter_mut().flat_map(|it| &mut it.traps);
    traps.filter(|it| **it == TrapState::Hidden).for_each(|it| *it = TrapState::Sprung);
}
