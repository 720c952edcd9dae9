//! From a setup's map and squares to a board with everyone on it.

use std::sync::Arc;

use fracas_grid::{Board, FighterId, Gait, Piece, Placing, Terrain};

use crate::diagnostic::Diagnostic;
use crate::game::{EffectRules, Game, Situation};
use crate::scenario::{Holder, Progress, Scenario};
use crate::setup::{Entry, HasEffects, MAX_ON_A_MAP, Setup};
use crate::state::{State, Status};

/// Gives the fighters the conditions that they start with, and a fight its board and its scenario if
/// its setup has them. `room` is the most figures that each fighter can come to have.
pub fn lay_out<G: Game, Terms: Clone, Sheet: HasEffects>(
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
    let terrain = setup.map.as_deref().map(Terrain::parse).transpose();
    let terrain = terrain.map_err(|it| diagnostics.extend(it.into_iter().map(Into::into))).ok()?;
    let terrain = terrain.map(|it| setup.scenario.draw_on(it).map(Arc::new)).transpose();
    let mut terrain = terrain.map_err(|it| diagnostics.push(it)).ok()?;
    if let Some(scenario) =
        Scenario::new(setup, terrain.clone(), |id| game.life(state, id), diagnostics)
    {
        let progress = begin(game, state, scenario);
        terrain = progress.rules.terrain(progress.open_doors());
        state.scenario = Some(Box::new(progress));
    }
    terrain.map_or(Some(()), |terrain| deploy(game, state, (setup, terrain), room, diagnostics))
}

/// A scenario as it starts, with whatever is carried or lies about that the game keeps no count of.
fn begin<G: Game>(game: &G, state: &State<G>, scenario: Scenario) -> Progress {
    let mut progress = Progress::new(scenario);
    let rules = Arc::clone(&progress.rules);
    for (id, thing) in state.ids().flat_map(|id| rules.things.ids().map(move |thing| (id, thing))) {
        let listing = rules.things.listing(id, thing);
        if listing.items().all(|nth| game.supply(state, id, nth).is_none()) {
            progress.set_held(Holder::Fighter(id), thing, listing.own.unwrap_or(0));
        }
    }
    rules.piles.iter().for_each(|&(at, thing, quantity)| progress.lay(at, thing, quantity));
    progress
}

fn deploy<G: Game, Terms, Sheet: HasEffects>(
    game: &G,
    state: &mut State<G>,
    (setup, terrain): (&Setup<Terms, Sheet>, Arc<Terrain>),
    room: impl Fn(usize) -> usize,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<()> {
    let rooms = state.scenario().and_then(|it| it.rooms_for(&setup.fighters));
    let placings: Vec<_> = (state.ids().zip(&setup.fighters))
        .map(|(id, entry)| Placing {
            near: rooms.as_ref().map(|it| it[id.index()]),
            edge: entry.side.edge(),
            figures: game.headcount(state, id).standing as usize
                + usize::from(state[id].status == Status::Down),
            squares: entry.at.into_iter().collect(),
            hidden: entry.hidden || state[id].status == Status::Awaited,
            early: game.laid_out_first() == Some(entry.side),
            gait: game.gait(state, id),
        })
        .collect();
    let figures: usize = placings.iter().map(|placing| placing.figures).sum();
    if figures > MAX_ON_A_MAP {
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
    diagnostics.extend(Situation::of(game, state).map(|it| it.warnings()).unwrap_or_default());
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
