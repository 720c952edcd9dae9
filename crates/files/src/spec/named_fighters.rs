//! Keeping an encounter's objectives and waves with the fighters that they name while it changes.
//!
//! A name stands for the fighter who has it, or else for all who are numbered after it.

use fracas_engine::Side;
use fracas_engine::spelling::{slug, stem};
use serde_json::Value;

use super::commanders::counterparts;
use super::encounter::EncounterSpec;
use crate::Library;
use crate::vocabulary::items;

/// The value of a `defeat`, a `who` or an `arrives`, and the side that it looks among.
type Naming<'a> = (Option<Side>, &'a mut Value);

/// A fighter, by its listing's place in its side's list and its own in that listing's `count`.
struct Listed {
    side: Side,
    index: usize,
    nth: usize,
    name: String,
}

impl EncounterSpec {
    /// Whether an objective or a wave names any fighter.
    pub fn names_fighters(&self) -> bool {
        !self.fighter_names().is_empty()
    }

    /// Gives a hero another name in its objectives and waves, and says whether any has it.
    pub fn rename_hero(&mut self, was: &str, name: &str) -> bool {
        let is_it = |other: &str| slug(other) == slug(was);
        let is_a_foes = self.foes.iter().any(|foe| foe.known_as().is_some_and(is_it));
        let mut is_named = false;
        for (side, value) in self.namings() {
            if side.map_or(!is_a_foes, |side| side == Side::Heroes) {
                is_named |= names_in(value).any(is_it);
                respell(value, |old| vec![if is_it(old) { name } else { old }.to_owned()]);
            }
        }
        is_named
    }

    /// Has each name stand for the listed fighters that it stood for `before`. Each encounter
    /// comes with the library that it is read against.
    pub fn keep_named_fighters(&mut self, library: &Library, before: (&Self, &Library)) {
        // Whoever brings in a new name means them all as they now are.
        let old_names = before.0.fighter_names();
        if self.fighter_names().iter().any(|name| !old_names.contains(name)) {
            return;
        }
        let (Some(now), Some(then)) = (self.listed(library), before.0.listed(before.1)) else {
            return;
        };
        let moved = Side::BOTH.map(|side| counterparts(before.0.side(side), self.side(side)));
        let successor = |was: &Listed| {
            let index = moved[was.side as usize][was.index]?;
            let group = now.iter().filter(|it| it.side == was.side && it.index == index);
            group.take(was.nth + 1).last().map(|it| it.name.as_str())
        };
        for (side, value) in self.namings() {
            let is_list = value.is_array();
            respell(value, |name| {
                let meant = called(&then, side, name).into_iter().filter_map(successor);
                let meant: Vec<_> = meant.collect();
                let found: Vec<_> = called(&now, side, name).iter().map(|it| &*it.name).collect();
                let is_kept =
                    meant.iter().all(|it| found.contains(it)) && (is_list || found.len() <= 1);
                let names = if is_kept || meant.is_empty() { vec![name] } else { meant };
                names.into_iter().map(str::to_owned).collect()
            });
        }
    }

    fn listed(&self, library: &Library) -> Option<Vec<Listed>> {
        let (names, mut all) = (self.names(library)?, Vec::new());
        for side in Side::BOTH {
            for index in 0..self.side(side).len() {
                let group = names.of(side, index).iter().cloned().enumerate();
                all.extend(group.map(|(nth, name)| Listed { side, index, nth, name }));
            }
        }
        Some(all)
    }

    fn fighter_names(&self) -> Vec<String> {
        let mut copy = self.clone();
        copy.namings().iter().flat_map(|it| names_in(it.1)).map(slug).collect()
    }

    fn namings(&mut self) -> Vec<Naming<'_>> {
        let places = ["doors", "zones"].map(|list| self.list(list));
        let places = places.into_iter().flatten().filter_map(|it| it["name"].as_str());
        let places: Vec<_> = places.map(slug).collect();
        let waves = self.heroes.iter_mut().chain(&mut self.foes);
        let waves = waves.filter_map(|listing| listing.overrides.0.get_mut("arrives"));
        let waves = waves.filter(|it| it.as_str().is_some_and(|it| !places.contains(&slug(it))));
        let mut namings: Vec<_> = waves.map(|value| (None, value)).collect();

        let objectives = self.terms.0.get_mut("objectives").and_then(Value::as_array_mut);
        for objective in objectives.into_iter().flatten().filter_map(Value::as_object_mut) {
            let is_foes = objective.get("side").is_some_and(|it| *it == Side::Foes.to_string());
            let side = if is_foes { Side::Foes } else { Side::Heroes };
            namings.extend(objective.iter_mut().filter_map(|(key, value)| match key.as_str() {
                "who" => Some((Some(side), value)),
                "defeat" => Some((Some(side.other()), value)),
                _ => None,
            }));
        }
        namings
    }
}

fn called<'a>(fighters: &'a [Listed], side: Option<Side>, name: &str) -> Vec<&'a Listed> {
    let all = |part: fn(&str) -> &str| -> Vec<_> {
        let among = fighters.iter().filter(|it| side.is_none_or(|side| it.side == side));
        among.filter(|it| slug(part(&it.name)) == slug(name)).collect()
    };
    Some(all(|name| name)).filter(|it| !it.is_empty()).unwrap_or_else(|| all(stem))
}

fn names_in(value: &Value) -> impl Iterator<Item = &str> {
    items(value).iter().chain([value]).filter_map(Value::as_str)
}

/// Puts some names in the place of each. A lone name takes the first.
fn respell(value: &mut Value, names_for: impl Fn(&str) -> Vec<String>) {
    let mut names = Vec::new();
    for name in names_in(value).flat_map(names_for) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    *value = if value.is_array() { names.into() } else { names.into_iter().next().into() };
}
