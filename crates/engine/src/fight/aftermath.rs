//! What the heroes' side takes away from a fight.

use fracas_grid::FighterId;

use super::Fight;
use super::run::Paused;
use crate::save::{Playable, Save};
use crate::setup::{Entry, Side};
use crate::state::{Ending, Status};
use crate::view::Prompt;

/// One of the heroes' side, as the fight found it and as the fight leaves it.
#[derive(Clone, Debug)]
pub struct Survivor<Character> {
    pub fighter: FighterId,
    /// With the GM's edits, which are not the fight's doing.
    pub before: Character,
    /// With its wounds, what it has spent and the figures that it has left.
    pub after: Character,
    pub follows: Option<FighterId>,
}

impl<Character> Survivor<Character> {
    pub fn map<T>(self, convert: impl Fn(Character) -> T) -> Survivor<T> {
        let Self { fighter, before, after, follows } = self;
        Survivor { fighter, before: convert(before), after: convert(after), follows }
    }
}

impl<Sheet> Entry<Sheet> {
    /// Writes what a fight changed onto this entry, which may have been edited since it began.
    pub fn carry_over<G: Save<Sheet = Sheet>>(&mut self, before: &Self, after: &Self) {
        self.at = self.at.filter(|_| before.at.is_none());
        self.hidden &= !before.hidden;
        G::carry_over(&mut self.sheet, &before.sheet, &after.sheet);
    }
}

impl<G: Playable> Fight<G> {
    /// Its survivors, if it were to end as it stands.
    pub fn aftermath(&self) -> Vec<Survivor<Entry<G::Sheet>>> {
        let (game, entries) = (self.encounter.game(), &self.encounter.setup().fighters);
        let Paused { state, prompt, .. } = &self.paused;
        let won = *prompt == Prompt::Over { ending: Ending::Heroes };
        let survivor = |(fighter, before): (FighterId, &Entry<_>)| {
            let ours = [before.side, state[fighter].side].contains(&Side::Heroes)
                && state[fighter].status != Status::Absent;
            let (after, follows) = ours.then(|| game.survivor(state, fighter, entries, won))??;
            let after = Entry { side: Side::Heroes, at: None, hidden: false, ..after };
            Some(Survivor { fighter, before: before.clone(), after, follows })
        };
        state.ids().zip(entries).filter_map(survivor).collect()
    }
}
