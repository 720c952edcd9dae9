//! A library, as the games see it.

use fracas_engine::Side;
use fracas_games::GameId;
use fracas_games::characters::{Catalog, Character, GearLists, RawGear, Refusal};
use serde_json::Value;

use super::keys_of;
use crate::draft::Library;

impl GearLists for Library {
    fn ids(&self, list: &str) -> Vec<&str> {
        self.list(list).into_iter().map(|(id, _)| id).collect()
    }

    fn entry(&self, list: &str, name: &str) -> Option<RawGear<'_>> {
        self.get(list, name).map(RawGear::new)
    }

    fn alike(&self, list: &str) -> Vec<(&str, Vec<&str>)> {
        let mut sets: Vec<(Value, &str, Vec<&str>)> = Vec::new();
        for (id, entry) in self.list(list) {
            let (mut numbers, name) = (entry.clone(), entry["name"].as_str().unwrap_or(id));
            for key in ["name", "description", "origin"] {
                numbers[key] = Value::Null;
            }
            match sets.iter_mut().find(|(theirs, ..)| *theirs == numbers) {
                Some((.., names)) => names.push(name),
                None => sets.push((numbers, id, vec![name])),
            }
        }
        sets.into_iter().map(|(_, id, names)| (id, names)).collect()
    }
}

impl Catalog for Library {
    fn game(&self) -> GameId {
        self.game()
    }

    fn check_limits(&self, character: &Character) -> Result<(), Refusal> {
        let fighters = self.fighters(&self.shorten(&keys_of(character)), Side::Heroes);
        fighters.map(drop).map_err(|problems| Refusal::new("character", problems))
    }
}
