//! From a setup's map and squares to a board with everyone on it.

use fracas_grid::{Board, FighterId, Gait, Piece, Placing, Terrain};

use crate::diagnostic::Diagnostic;
use crate::game::{EffectRules, Game};
use crate::setup::{Entry, Setup};
use crate::state::{State, Status};

const MAX_FIGURES: usize = 2000;

/// Gives the fighters the conditions that they start with, and a fight its board if its setup has a
/// map. `room` is the most figures that each fighter can come to have.
pub fn lay_out<G: Game, Terms, Sheet>(
    game: &G,
    state: &mut State<G>,
    setup: &Setup<Terms, Sheet>,
    room: impl Fn(usize) -> usize,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<()> {
    for id in state.ids().filter(|id| setup.fighters[id.index()].summoned.is_none()) {
        game.effects().begin(&mut state.counters, id);
        if state[id].status.has_fallen() {
            game.effects().fall(&mut state.counters, id);
        }
    }
    let Some(map) = &setup.map else { return Some(()) };
    let terrain = Terrain::parse(map);
    let terrain = terrain.map_err(|it| diagnostics.extend(it.into_iter().map(Into::into))).ok()?;
    let placings: Vec<_> = (state.ids().zip(&setup.fighters))
        .map(|(id, entry)| Placing {
            edge: entry.side.edge(),
            figures: game.headcount(state, id).standing as usize
                + usize::from(state[id].status == Status::Down),
            squares: entry.at.into_iter().collect(),
            hidden: entry.hidden,
            gait: game.gait(state, id),
        })
        .collect();
    let figures: usize = placings.iter().map(|placing| placing.figures).sum();
    if figures > MAX_FIGURES {
        let help = "the limit on a map is 2,000; without one it is 1,000,000";
        diagnostics.push(Diagnostic::error("map", format!("there are {figures} figures"), help));
        return None;
    }
    let pieces = setup.fighters.iter().enumerate();
    let pieces = pieces.map(|(index, it)| Piece { size: it.size.unwrap_or(1), most: room(index) });
    let mut board = Board::new(terrain, pieces);
    let known = diagnostics.len();
    diagnostics.extend(state.ids().filter_map(|id| {
        let diagnostic = misplaced(&board, &setup.fighters[id.index()], id, game.gait(state, id))?;
        Some(diagnostic.of(id.index()))
    }));
    if diagnostics.len() > known {
        return None;
    }
    if let Err(id) = board.deploy(&placings) {
        let message = format!("the map has no room for {}", setup.fighters[id.index()].name);
        diagnostics
            .push(Diagnostic::error("name", message, "draw more open ground").of(id.index()));
        return None;
    }
    for (id, entry) in state.ids().zip(&setup.fighters) {
        if let (Some(asked), Some(&got)) = (entry.at, board.squares(id).first())
            && asked != got
        {
            let message = format!("someone else is at {asked}, so {} starts at {got}", entry.name);
            diagnostics.push(
                Diagnostic::warning("at", message, "give it a square of its own").of(id.index()),
            );
        }
        if state[id].status == Status::Down {
            board.take_off(id, true);
        }
    }
    state.board = Some(board);
    Some(())
}

fn misplaced<Sheet>(
    board: &Board,
    entry: &Entry<Sheet>,
    id: FighterId,
    gait: Gait,
) -> Option<Diagnostic> {
    let (at, terrain) = (entry.at?, board.terrain());
    if !terrain.contains(at) {
        let (columns, rows) = (terrain.width - 1, terrain.height - 1);
        let help = format!("columns run from 0 to {columns}, and rows from 0 to {rows}");
        return Some(Diagnostic::error("at", format!("{at} is off the map"), help));
    }
    let help = "it must stand wholly on open or rough ground; `at` is [column, row], from 0";
    let message = format!("{} cannot stand at {at}", entry.name);
    (!board.fits(gait, board.placed(id, at))).then(|| Diagnostic::error("at", message, help))
}
