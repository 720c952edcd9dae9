//! `gm`: the GM's changes. Each edits the setup or the snapshot, and the result is then checked as
//! any saved fight is.

use fracas_grid::FighterId;

use super::command::Change;
use super::edit::{edit_state, fields, follow_sheet, listed};
use super::snapshot::{EndingRule, FighterSnapshot, SnapshotOf};
use crate::encounter::Encounter;
use crate::position::Position;
use crate::save::Playable;
use crate::state::{Stage, Status};
use crate::view::{Line, LineKind};

impl Change {
    pub(super) fn fighter(&self) -> Option<FighterId> {
        match self {
            Self::Edit { fighter, .. }
            | Self::Place { fighter, .. }
            | Self::Remove { fighter }
            | Self::Hide { fighter }
            | Self::Reveal { fighter }
            | Self::GiveTurn { fighter } => Some(*fighter),
            Self::Add { .. }
            | Self::Reorder { .. }
            | Self::Terms { .. }
            | Self::Track { .. }
            | Self::End { .. }
            | Self::GoOn => None,
        }
    }

    /// The position after the change, and the lines that tell of it.
    pub(super) fn apply<G: Playable>(
        &self,
        snapshot: &mut SnapshotOf<G>,
        old: &Encounter<G>,
        new: &Encounter<G>,
    ) -> Result<(Position<G>, Vec<Line>), String> {
        let before = snapshot.clone();
        self.amend(snapshot, old, new.opening())?;
        let yielding = self.fighter().filter(|_| !matches!(self, Self::GiveTurn { .. }));
        let mut position = snapshot.restore(new.opening(), yielding)?;
        if let Self::Track { track, now } = *self {
            position.game.set_track(&mut position.state, track, now);
        }
        let lines = self.narrate(&before, &position);
        Ok((position, lines))
    }

    fn amend<G: Playable>(
        &self,
        snapshot: &mut SnapshotOf<G>,
        old: &Encounter<G>,
        opening: &Position<G>,
    ) -> Result<(), String> {
        let status = self.fighter().and_then(|id| Some(snapshot.fighters.get(id.index())?.status));
        let is_opening = snapshot.stage == Stage::Opening;
        let require = |holds: bool| match holds {
            true => Ok(()),
            false if is_opening => Err("the order is still being rolled"),
            false => Err("that fighter is not standing"),
        };
        let stands = status == Some(Status::Standing);
        match self {
            Self::Remove { fighter } => {
                require(status.is_some())?;
                snapshot.fighters[fighter.index()].status = Status::Absent;
            }
            Self::Hide { fighter } => {
                require(stands)?;
                snapshot.fighters[fighter.index()].status = Status::Hidden;
            }
            Self::Reveal { fighter } if status == Some(Status::Hidden) => {
                snapshot.fighters[fighter.index()].status = Status::Standing;
            }
            Self::Reveal { .. } => return Err("that fighter is not hidden".to_owned()),
            Self::GiveTurn { fighter } => {
                require(stands && !is_opening)?;
                (snapshot.turn, snapshot.stage) = (*fighter, Stage::TurnStart);
                snapshot.round = snapshot.round.max(1);
            }
            Self::Edit { fighter, sheet, state: keys } => {
                require(status.is_some())?;
                let saved = &mut *snapshot.fighters[fighter.index()];
                follow_sheet(saved, old.opening(), opening, *fighter, sheet)?;
                edit_state(saved, &*opening.game, *fighter, keys)?;
            }
            Self::Place { fighter, square, from } => {
                require(status.is_some())?;
                let terrain =
                    opening.state.board.as_ref().ok_or("this fight has no map")?.terrain();
                if !terrain.contains(*square) {
                    return Err(format!("{square} is off the map"));
                }
                let FighterSnapshot { squares, lying, status, .. } =
                    &mut *snapshot.fighters[fighter.index()];
                let figures = if *status == Status::Down { lying } else { squares };
                match from.map(|from| figures.iter().position(|&at| at == from)) {
                    None => *figures = vec![*square],
                    Some(Some(nth)) => figures[nth] = *square,
                    Some(None) => return Err("it has no figure on that square".to_owned()),
                }
            }
            Self::Reorder { order } => snapshot.order = [&order[..], &snapshot.order].concat(),
            Self::End { ending } => snapshot.progress.ending_rule = EndingRule::Ended(*ending),
            Self::GoOn => snapshot.progress.ending_rule = EndingRule::GoesOn,
            Self::Add { .. } | Self::Terms { .. } | Self::Track { .. } => {}
        }
        Ok(())
    }

    fn narrate<G: Playable>(&self, before: &SnapshotOf<G>, position: &Position<G>) -> Vec<Line> {
        let Position { game, state, .. } = position;
        let line = |about: Option<FighterId>, what: String| {
            // Servants yet to be raised are unseen too, and their name would give their caster's.
            let was_unseen = |id: FighterId| {
                let before = before.fighters.get(id.index());
                before.is_some_and(|it| matches!(it.status, Status::Hidden | Status::Absent))
            };
            let hidden =
                |id| state[id].status == Status::Hidden || (was_unseen(id) && !state[id].stands());
            let line = Line::plain(LineKind::Gm, "gm", format!("The GM {what}"));
            Line { about: about.into_iter().collect(), secret: about.is_some_and(hidden), ..line }
        };
        let name = self.fighter().map(|id| game.name(state, id)).unwrap_or_default();
        let what = match self {
            Self::Add { .. } => {
                let added = state.ids().skip(before.fighters.len());
                let added = added.filter(|&id| state[id].status != Status::Absent);
                return added
                    .map(|id| line(Some(id), format!("brings in {}", game.name(state, id))))
                    .collect();
            }
            Self::Edit { fighter, sheet, state: keys } => {
                // A number is held to what the sheet allows, and the log says what it came to.
                let now = fields(game.save(state, *fighter));
                let keys = keys.iter().map(|(key, asked)| (key, now.get(key).unwrap_or(asked)));
                format!("changes {name}: {}", listed(sheet.iter().chain(keys)))
            }
            Self::Place { fighter, square, .. } => {
                let is_there = state.board.as_ref().is_some_and(|board| {
                    board.squares(*fighter).contains(square)
                        || board.lying_of(*fighter).any(|at| at == *square)
                });
                format!(
                    "puts {name} {} {square}",
                    if is_there { "at" } else { "as near as can be to" }
                )
            }
            Self::Remove { .. } => format!("removes {name}"),
            Self::Hide { .. } => format!("hides {name}"),
            Self::Reveal { .. } => format!("reveals {name}"),
            Self::GiveTurn { .. } => format!("gives the turn to {name}"),
            Self::Reorder { .. } => "changes the order".to_owned(),
            Self::Terms { keys } => format!("changes {}", listed(keys.iter())),
            Self::Track { now, .. } => format!("sets a challenge's successes to {now}"),
            Self::End { .. } => "ends the fight".to_owned(),
            Self::GoOn => "goes on with the fight".to_owned(),
        };
        vec![line(self.fighter(), what)]
    }
}
