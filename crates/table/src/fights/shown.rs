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
    walls: u32,
    fighters: HashMap<FighterId, u32>,
}

pub(super) struct News {
    pub(super) view: View,
    pub(super) same_map: bool,
    pub(super) same_walls: bool,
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
        let lines = [last.as_ref(), Some(view)]
            .map(|view| view?.scene.as_ref().map(|scene| (&scene.walls, &scene.windows)));
        if last.is_none() || lines[0] != lines[1] {
            self.walls = version;
        }
        let before = last.iter().flat_map(|last| &last.fighters);
        let before: HashMap<_, _> = before.map(|fighter| (fighter.id, fighter)).collect();
        let changed = view.fighters.iter().filter(|&now| before.get(&now.id) != Some(&now));
        self.fighters.extend(changed.map(|fighter| (fighter.id, version)));
    }

    /// The view that was last noted, without the map, the walls and the fighters that were the same
    /// at `version`.
    pub(super) fn since(&self, version: u32) -> Option<News> {
        let (mut view, same_map) = (View::clone(self.view.as_ref()?), self.map <= version);
        view.map.take_if(|_| same_map);
        view.fighters.retain(|fighter| self.fighters[&fighter.id] > version);
        let scene = view.scene.as_mut().filter(|_| self.walls <= version);
        let same_walls = scene.is_some();
        if let Some(scene) = scene {
            (scene.walls, scene.windows) = Default::default();
        }
        Some(News { view, same_map, same_walls })
    }
}
