//! A game's state with named fields, and what a fight leaves on a sheet.

use std::fmt::Debug;

use fracas_grid::FighterId;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::control::Control;
use crate::encounter::Build;
use crate::narrate::Narrate;
use crate::setup::Entry;
use crate::state::{State, Status};

/// A state as it is stored, and as the GM edits it.
pub trait Save: Build {
    type SavedFighter: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync;
    type SavedShared: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync;

    /// The keys of a saved fighter that need more than a plain field for the GM to edit them.
    const CONTROLS: &[(&str, Control)] = &[];

    fn save(&self, state: &State<Self>, id: FighterId) -> Self::SavedFighter;

    fn save_shared(&self, state: &State<Self>) -> Self::SavedShared;

    /// Whether a fighter's part of the shared state is surely the same in both. It only spares a
    /// record the work of saving that fighter to find out.
    fn same_share(&self, _before: &State<Self>, _after: &State<Self>, _: FighterId) -> bool {
        false
    }

    fn has_life(saved: &Self::SavedFighter) -> bool;

    /// Down or dead.
    fn fallen_status(&self, id: FighterId) -> Status;

    /// Brings whatever was saved within this encounter's bounds. The fighter's status is set
    /// already, and wins where the two disagree.
    fn restore(&self, state: &mut State<Self>, id: FighterId, saved: Self::SavedFighter);

    /// Called after every fighter is restored, so it also mends what depends on several.
    fn restore_shared(&self, state: &mut State<Self>, saved: Self::SavedShared);

    /// What one of the heroes' side takes away from the fight, unless it cannot outlast one: its
    /// entry as it is now, and whom it follows.
    fn survivor(
        &self,
        state: &State<Self>,
        id: FighterId,
        entries: &[Entry<Self::Sheet>],
        won: bool,
    ) -> Option<(Entry<Self::Sheet>, Option<FighterId>)>;

    /// Finishes a survivor's sheet, once that lists all that has changed hands.
    fn settle_things(&self, _: &State<Self>, _: FighterId, _: &mut Self::Sheet, _won: bool) {}

    /// Makes the change from `before` to `after` to a sheet that may have changed since `before`,
    /// key by key, with [`carry`](crate::carry). It leaves the commander alone.
    fn carry_over(sheet: &mut Self::Sheet, before: &Self::Sheet, after: &Self::Sheet);

    /// The reverse of [`Self::survivor`]: gives a fighter in play the wounds and supplies of `sheet`,
    /// which is to replace `listed` as its entry.
    fn refit(saved: &mut Self::SavedFighter, listed: &Self::Sheet, sheet: &mut Self::Sheet);
}

/// All that a game needs for people to play it.
pub trait Playable: Narrate + Save {}

impl<G: Narrate + Save> Playable for G {}
