//! Keeping an encounter's mobs with their commanders while it changes.
//!
//! A commander is given by name, and a listed fighter's name depends on its `name`, its creature,
//! its `count` and its namesakes. So a change to any of them is followed up here.

use fracas_engine::Side;
use fracas_engine::spelling::slug;

use super::encounter::EncounterSpec;
use super::listing::Listing;
use crate::Library;
use crate::draft::Names;

impl EncounterSpec {
    pub fn has_commanders(&self) -> bool {
        self.heroes.iter().chain(&self.foes).any(|listing| listing.commander.is_some())
    }

    /// Gives each mob whose `commander` is as it was `before` the same fighter, by its present
    /// name. Each encounter comes with the library that it is read against.
    pub fn keep_commanders(&mut self, library: &Library, before: (&Self, &Library)) {
        let (Some(now), Some(then)) = (self.names(library), before.0.names(before.1)) else {
            return;
        };
        for (side, listings) in Side::BOTH.into_iter().zip([&mut self.heroes, &mut self.foes]) {
            let old = before.0.side(side);
            let moved = counterparts(old, listings);
            for (was, &index) in old.iter().zip(&moved) {
                let Some(commander) = index.and_then(|it| listings[it].commander.as_mut()) else {
                    continue;
                };
                let is_as_it_was = was.commander.as_deref().map(slug) == Some(slug(commander));
                if is_as_it_was
                    && let Some((leader, nth)) = then.commander(side, commander)
                    && let Some(leader) = moved[leader]
                {
                    let names = now.of(side, leader);
                    let nth = nth.min(names.len() - 1);
                    if now.commander(side, commander) != Some((leader, nth)) {
                        commander.clone_from(&names[nth]);
                    }
                }
            }
        }
    }

    pub(super) fn names(&self, library: &Library) -> Option<Names> {
        self.to_draft(library.game()).ok()?.names(library)
    }
}

/// Where each of the `old` listings is among the `new`, unless it has gone. The surest signs are
/// tried first.
pub(super) fn counterparts(old: &[Listing], new: &[Listing]) -> Vec<Option<usize>> {
    let is_as_long = old.len() == new.len();
    let signs: [&dyn Fn(usize, usize) -> bool; 5] = [
        &|was, is| is_as_long && was == is && old[was] == new[is],
        &|was, is| old[was] == new[is],
        &|was, is| old[was].known_as() == new[is].known_as(),
        &|was, is| old[was].creature.is_some() && old[was].creature == new[is].creature,
        &|_, _| is_as_long,
    ];
    let (mut places, mut free) = (vec![None; old.len()], Vec::from_iter(0..new.len()));
    for is_counterpart in signs {
        for (was, place) in places.iter_mut().enumerate().filter(|(_, place)| place.is_none()) {
            let found = free.iter().position(|&is| is_counterpart(was, is));
            *place = found.map(|at| free.remove(at));
        }
    }
    places
}
