//! What an audience has been shown of a fight, so that a page need not be sent any of it again.

use std::collections::HashMap;
use std::sync::Arc;

use fracas_engine::FighterId;
use fracas_engine::view::View;

/// The last view that was sent, with the version since which each part of it has been as it is.
#[derive(Default)]
pub(super) struct Shown {
    view: Option<Arc<View>>,
    map: u32,
    fighters: HashMap<FighterId, u32>,
}

impl Shown {
    /// Notes a view that is about to be sent. The versions between this and the last need no
    /// notes, since no page has seen them.
    pub(super) fn note(&mut self, view: &Arc<View>, version: u32) {
        let last = self.view.replace(Arc::clone(view));
        if last.as_ref().is_some_and(|last| Arc::ptr_eq(last, view)) {
            return;
        }
        if last.as_ref().is_none_or(|last| last.map != view.map) {
            self.map = version;
        }
        let before = last.iter().flat_map(|last| &last.fighters);
        let before: HashMap<_, _> = before.map(|fighter| (fighter.id, fighter)).collect();
        let changed = view.fighters.iter().filter(|&now| before.get(&now.id) != Some(&now));
        self.fighters.extend(changed.map(|fighter| (fighter.id, version)));
    }

    /// The view that was last noted, without the map and the fighters that were the same at
    /// `version`. It also tells whether it left out the map.
    pub(super) fn since(&self, version: u32) -> Option<(View, bool)> {
        let (mut view, same_map) = (View::clone(self.view.as_ref()?), self.map <= version);
        view.map.take_if(|_| same_map);
        view.fighters.retain(|fighter| self.fighters[&fighter.id] > version);
        Some((view, same_map))
    }
}
