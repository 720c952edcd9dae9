//! `deployment`: where fighters start indoors, where the edge of the map may be anywhere at all.

use fracas_grid::{Footprint, Square};

use super::Scenario;
use crate::setup::{Entry, Side};
use crate::spelling::stem;

impl Scenario {
    /// For each fighter, the square that it gathers round if it has none of its own. There are none
    /// in the open.
    pub(crate) fn rooms_for<S>(&self, fighters: &[Entry<S>]) -> Option<Vec<Square>> {
        self.terrain.as_ref().filter(|it| self.fog || !it.lines().is_empty())?;
        let terrain = self.terrain((0..self.doors.len() as u8).collect())?;
        let figure = |at| Footprint { at, size: 1 };
        let is_open = |at: &Square| terrain.contains(*at) && terrain.fits(figure(*at));
        // Where the hidden are must not show in where the rest are put.
        let seen = || fighters.iter().filter(|it| !it.hidden);
        let placed =
            |side| seen().filter(move |it| it.side == side).filter_map(|it| it.at).find(is_open);
        let middle = Square::new(terrain.width / 2, terrain.height / 2);
        let inside = (placed(Side::Heroes).or(placed(Side::Foes)))
            .or_else(|| self.doors.iter().flat_map(|it| it.used_from.iter().copied()).find(is_open))
            .or_else(|| terrain.squares().filter(is_open).min_by_key(|at| at.spread(middle)))?;
        let within = || {
            terrain
                .squares()
                .filter(is_open)
                .filter(|&at| terrain.leads_to(figure(at), figure(inside)))
        };
        let furthest = |from: Square| within().max_by_key(|at| at.spread(from));
        let heroes = (placed(Side::Heroes).or_else(|| furthest(placed(Side::Foes)?)))
            .or_else(|| within().min_by_key(|at| (at.x, at.y.abs_diff(middle.y))))?;
        let camps = [heroes, furthest(heroes)?];
        let room = |entry: &Entry<S>| {
            let mut namesakes =
                seen().filter(|it| it.side == entry.side && stem(&it.name) == stem(&entry.name));
            namesakes.find_map(|it| it.at.filter(is_open)).unwrap_or(camps[entry.side as usize])
        };
        Some(fighters.iter().map(room).collect())
    }
}
