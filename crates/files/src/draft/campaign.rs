//! Looking up the names in a campaign's file.

use std::mem;

use fracas_engine::Side;
use fracas_engine::spelling::{clipped, slug, suggest};
use serde_json::Value;

use super::library::{Layer, Library, READY_MADE};
use super::resolution::Resolution;
use super::resolve::Scope;
use super::{Draft, land};
use crate::Table;
use crate::source::{At, Faults};
use crate::vocabulary::{Field, STORE, items, vocabulary};

impl Draft {
    /// A campaign may hold an encounter that is unfinished, or whose creature has been deleted, so
    /// what its encounters lack is noted apart from its faults.
    pub(super) fn check_campaign(&self, library: &Library, resolution: &mut Resolution) {
        let top = At::Top(&self.source);
        let Some(mut scope) = Scope::open(self, library, resolution, &top.key("game")) else {
            return;
        };
        let [party, followers] = ["party", "followers"].map(|key| {
            let members = resolve_key(&mut scope, self.fields(), &self.top, key, &top);
            let entry = |it: &Value| Some((slug(it["name"].as_str()?), it.clone()));
            items(&members.unwrap_or_default()).iter().filter_map(entry).collect::<Table>()
        });
        resolve_key(&mut scope, self.fields(), &self.top, STORE, &top);
        let members: Vec<_> = party.keys().chain(followers.keys()).map(String::as_str).collect();
        // An encounter may `use` the party.
        let party = Layer::from([(READY_MADE.to_owned(), party.clone())]);
        let library = scope.into_library().over(party);

        land::check_shape(&self.top, &top, &mut resolution.faults);

        let faults = mem::take(&mut resolution.faults);
        let titles = self.list("encounters").iter().filter_map(|it| it["name"].as_str().map(slug));
        let titles = Vec::from_iter(titles);
        let known = land::Known {
            terrains: &Vec::from_iter(library.list("terrains").into_iter().map(|it| it.0)),
            encounters: &Vec::from_iter(titles.iter().map(String::as_str)),
            members: &members,
        };
        land::check_names(&self.top, &known, &top, &mut resolution.faults);
        let encounters = top.key("encounters");
        for (index, encounter) in self.list("encounters").iter().enumerate() {
            let (Some(table), at) = (encounter.as_object(), encounters.index(index)) else {
                continue;
            };
            let mut scope = Scope::over(library.clone(), self, (table, at), resolution);
            for side in Side::BOTH.map(|side| side.to_string()) {
                resolve_key(&mut scope, vocabulary(self.game).encounter(), table, &side, &at);
            }
            let at = at.key("staging");
            check_staging(&encounter["staging"], &members, &at, &mut resolution.faults);
        }
        resolution.lacks = mem::replace(&mut resolution.faults, faults);
    }
}

fn resolve_key(
    scope: &mut Scope,
    fields: &[Field],
    table: &Table,
    key: &str,
    at: &At,
) -> Option<Value> {
    scope.value(&Field::exactly(fields, key)?.shape, table.get(key)?, &at.key(key))
}

/// `members` are the ids of the party and its followers.
fn check_staging(staging: &Value, members: &[&str], at: &At, faults: &mut Faults) {
    for (key, list) in staging.as_object().into_iter().flatten() {
        for (index, item) in items(list).iter().enumerate() {
            let name = item.get("name").unwrap_or(item).as_str().unwrap_or_default();
            if !faults.is_full() && !members.contains(&slug(name).as_str()) {
                let message = format!("nobody in the party is called {}", clipped(name));
                faults.error(&at.key(key).index(index), message, suggest(name, members));
            }
        }
    }
}
