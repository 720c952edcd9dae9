//! A whole state with named fields, as the journal keeps it.

use fracas_grid::{Board, FighterId, Gait, Placing, Square};
use serde::{Deserialize, Serialize};

use super::fog::Known;
use super::saved_scenario::SavedScenario;
use crate::effects::{SavedEffects, Topics};
use crate::game::EffectRules;
use crate::position::Position;
use crate::save::{Playable, Save};
use crate::setup::{Grant, Side, is_default};
use crate::state::{Ending, Stage, Status};

pub(super) type SnapshotOf<G> = Snapshot<<G as Save>::SavedFighter, <G as Save>::SavedShared>;

/// The state before the action in progress, and what has been answered of that action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Snapshot<FighterState, SharedState> {
    pub(super) round: u32,
    pub(super) stage: Stage,
    pub(super) order: Vec<FighterId>,
    pub(super) turn: FighterId,
    pub(super) fighters: Vec<FighterSnapshot<FighterState>>,
    pub(super) shared: SharedState,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) scenario: SavedScenario,
    #[serde(flatten)]
    pub(super) progress: Progress,
}

/// What the table knows of a fight that the rules do not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Progress {
    #[serde(rename = "said", skip_serializing_if = "Vec::is_empty")]
    pub(super) saved_answers: Vec<SavedAnswer>,
    #[serde(rename = "verdict", skip_serializing_if = "is_default")]
    pub(super) ending_rule: EndingRule,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) known: Known,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum SavedAnswer {
    Chose { offer: String, square: Option<Square> },
    Drew(u32),
}

/// Who says when the fight is over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum EndingRule {
    #[default]
    ByTheRules,
    GoesOn,
    Ended(Ending),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct FighterSnapshot<FighterState> {
    pub(super) status: Status,
    pub(super) side: Side,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) squares: Vec<Square>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) lying: Vec<Square>,
    /// The game's own fields.
    #[serde(flatten)]
    pub(super) own: FighterState,
    #[serde(flatten)]
    pub(super) effects: SavedEffects,
}

impl<FighterState> FighterSnapshot<FighterState> {
    pub(super) fn of<G>(Position { game, state, .. }: &Position<G>, id: FighterId) -> Self
    where
        G: Save<SavedFighter = FighterState>,
    {
        Self {
            status: state[id].status,
            side: state[id].side,
            squares: squares_of(state.board.as_ref(), id).to_vec(),
            lying: lying_of(state.board.as_ref(), id).collect(),
            own: game.save(state, id),
            effects: game.effects().save(&state.counters, id),
        }
    }

    /// Whether it stands and lies on the same squares as on this board.
    pub(super) fn is_placed_as(&self, board: Option<&Board>, id: FighterId) -> bool {
        self.squares == squares_of(board, id) && lying_of(board, id).eq(self.lying.iter().copied())
    }
}

fn squares_of(board: Option<&Board>, id: FighterId) -> &[Square] {
    board.map_or(&[], |board| board.squares(id))
}

/// By bisection, as it is asked of every fighter for every record.
fn lying_of(board: Option<&Board>, id: FighterId) -> impl Iterator<Item = Square> {
    let all = board.map_or(&[][..], Board::lying);
    let own = all[all.partition_point(|&(who, _)| who < id)..].iter();
    own.take_while(move |&&(who, _)| who == id).map(|&(_, at)| at)
}

impl<FighterState: Clone + PartialEq, SharedState: Clone> Snapshot<FighterState, SharedState> {
    pub(super) fn of<G>(position: &Position<G>, progress: Progress) -> Self
    where
        G: Save<SavedFighter = FighterState, SavedShared = SharedState>,
    {
        let fighters = position.state.ids().map(|id| FighterSnapshot::of(position, id)).collect();
        Self { fighters, ..Self::without_fighters(position, progress) }
    }

    pub(super) fn without_fighters<G>(position: &Position<G>, progress: Progress) -> Self
    where
        G: Save<SavedFighter = FighterState, SavedShared = SharedState>,
    {
        let Position { game, state, round, .. } = position;
        Self {
            round: *round,
            stage: state.stage,
            order: state.order.clone(),
            turn: state.actor(),
            fighters: Vec::new(),
            shared: game.save_shared(state),
            scenario: SavedScenario::of(&**game, state),
            progress,
        }
    }

    /// Lays this state over an encounter's opening, which may have more fighters or another map.
    /// Where two want one square, `yielding` gives way.
    pub(super) fn restore<G: Playable<SavedFighter = FighterState, SavedShared = SharedState>>(
        &self,
        opening: &Position<G>,
        yielding: Option<FighterId>,
    ) -> Result<Position<G>, String> {
        let mut position = Position { round: self.round.min(u32::MAX / 2), ..opening.clone() };
        let Position { game, state, .. } = &mut position;
        self.scenario.restore(&**game, state, self.round);
        let board = state.board.take();
        for (id, saved) in state.ids().zip(&self.fighters) {
            let status = match (saved.status, state.role(id)) {
                (Status::Unaware, None) => Status::Standing,
                (Status::Awaited, role) if role.is_none_or(|it| it.arrival.is_none()) => {
                    Status::Hidden
                }
                (status, _) => status,
            };
            state.set_status(id, status);
            if let Some(progress) = &mut state.scenario {
                let at = saved.squares.iter().chain(&saved.lying).next();
                progress.last_squares[id.index()] = at.copied().unwrap_or_default();
                progress.goes_on = self.progress.ending_rule == EndingRule::GoesOn;
            }
            state.set_side(id, saved.side);
            game.effects().restore(&mut state.counters, id, &saved.effects);
            game.restore(state, id, saved.own.clone());
            if saved.status.has_fallen() {
                game.effects().fall(&mut state.counters, id);
            }
        }
        game.restore_shared(state, self.shared.clone());
        let seat = |id: &FighterId| self.order.iter().position(|other| other == id);
        state.order.sort_by_cached_key(|id| seat(id).unwrap_or(usize::MAX));
        state.give_turn(self.turn);
        state.stage = match self.stage {
            Stage::Exploring if !state.is_exploring() => Stage::Opening,
            Stage::RoundStart | Stage::RoundEnd => self.stage,
            _ if state.is_exploring() => Stage::Exploring,
            stage @ (Stage::Opening
            | Stage::TurnStart
            | Stage::TurnStarted
            | Stage::Turn
            | Stage::TurnEnd
            | Stage::Exploring) => stage,
        };

        let Some(first) = board else { return Ok(position) };
        let mut board = first.clone();
        board.clear();
        let mut placings = Vec::new();
        for id in state.ids() {
            let (status, single) = (state[id].status, board.piece(id).most == 1);
            let saved = self.fighters.get(id.index());
            let (squares, lying) = saved.map_or((&[][..], &[][..]), |it| (&it.squares, &it.lying));
            let on_map = |at: &&Square| board.terrain().contains(**at);
            let known = [squares, lying, first.squares(id)].into_iter().find(|it| !it.is_empty());
            let lying: Vec<_> = match status {
                Status::Down => {
                    let at = known.into_iter().flatten().find(on_map).copied();
                    vec![at.unwrap_or(first.footprint(id).at)]
                }
                _ if status.is_present() && single => Vec::new(),
                Status::Standing
                | Status::Dead
                | Status::Fled
                | Status::Hidden
                | Status::Unaware
                | Status::Awaited
                | Status::Absent => lying.iter().filter(on_map).copied().collect(),
            };
            lying.into_iter().for_each(|at| board.lay(id, at));
            placings.push(Placing {
                edge: state[id].side.edge(),
                figures: game.headcount(state, id).standing as usize,
                squares: known.unwrap_or_default().to_vec(),
                near: None,
                hidden: status.is_secret(),
                early: false,
                // One who has stopped swimming is left where it is.
                gait: match saved.is_some()
                    && yielding != Some(id)
                    && game.effects().could_have(Topics::grant(Grant::Swimming))
                {
                    true => Gait::Swimming,
                    false => game.gait(state, id),
                },
            });
        }
        for last in [false, true] {
            let mut now = placings.clone();
            let waits = |id: &FighterId| (yielding == Some(*id)) != last;
            state.ids().filter(waits).for_each(|id| now[id.index()].figures = 0);
            let no_room = |id| format!("the map has no room for {}", game.name(state, id));
            board.deploy(&now).map_err(no_room)?;
        }
        state.board = Some(board);
        Ok(position)
    }
}
