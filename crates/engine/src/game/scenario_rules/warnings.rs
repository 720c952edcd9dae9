//! What is legal in a scenario's opening, but probably not what was meant.

use fracas_grid::{Board, FighterId, Footprint};

use super::Situation;
use crate::diagnostic::Diagnostic;
use crate::game::Game;
use crate::scenario::Aim;
use crate::setup::{DoorState, Side};
use crate::words::counted;

impl<G: Game> Situation<'_, G> {
    pub(crate) fn warnings(self) -> Vec<Diagnostic> {
        let Some(board) = self.board() else { return Vec::new() };
        let zones =
            (0..self.rules.objectives.len()).filter_map(|nth| self.cramped_zone(board, nth));
        let mobs = self.state.ids().filter_map(|id| self.split_mob(board, id));
        zones.chain(mobs).chain(self.unseen_and_awake(board)).collect()
    }

    fn name(&self, id: FighterId) -> &str {
        &self.game.roster().member(id).name
    }

    fn cramped_zone(self, board: &Board, nth: usize) -> Option<Diagnostic> {
        let (zone, needed) = match self.rules.objectives[nth].aim {
            Aim::Reach { zone, .. } => (zone, self.state.advance_of(nth)[1].max(1)),
            Aim::Hold { zone, .. } => (zone, 1),
            Aim::Defeat(_) | Aim::Survive(_) | Aim::Complete(_) => return None,
        };
        let zone = &self.rules.zones[usize::from(zone)];
        let room = zone
            .squares
            .iter()
            .filter(|&&at| board.terrain().fits(Footprint { at, size: 1 }))
            .count();
        let message = format!(
            "{} has {} to stand on, and needs {needed}",
            zone.name,
            counted(room as u32, "square")
        );
        let help = "make the zone larger, or name fewer under `who`";
        (room < needed as usize).then(|| Diagnostic::warning("objectives", message, help).at(nth))
    }

    fn split_mob(self, board: &Board, id: FighterId) -> Option<Diagnostic> {
        let first = board.figures(id).next().filter(|_| !board.terrain().lines().is_empty())?;
        board.figures(id).skip(1).find(|&it| !board.terrain().leads_to(it, first))?;
        let message =
            format!("there is no room for all of {}, so some start beyond a wall", self.name(id));
        Some(Diagnostic::warning("name", message, "give it a larger room").of(id.index()))
    }

    /// In a place that is plainly for exploring.
    fn unseen_and_awake(self, board: &Board) -> Option<Diagnostic> {
        let Self { state, progress, rules, .. } = self;
        let is_barred = progress.doors.iter().any(|it| it.secret || it.state == DoorState::Locked);
        let side = |side| state.standing().filter(move |it| it.1.side == side).map(|it| it.0);
        let foe = side(Side::Foes).next().filter(|_| rules.is_delve || is_barred)?;
        let sees = |hero| {
            side(Side::Foes).flat_map(|id| board.figures(id)).any(|it| self.is_seen_by(hero, it))
        };
        let message = format!(
            "{} is awake though out of sight, so the party starts in turn order",
            self.name(foe)
        );
        let help = "make it `unaware`, if they are to explore first";
        (!side(Side::Heroes).any(sees))
            .then(|| Diagnostic::warning("name", message, help).of(foe.index()))
    }
}
