//! Everything that can be named in a file or on the command line, each with a line about it.

use fracas_games::{Character, Example, GameId};
use serde::Serialize;
use serde_json::Value;

use super::keys_of;
use crate::draft::{Draft, Library};
use crate::vocabulary::CREATURES;

/// A creature, a piece of gear, a ready-made hero or an example.
#[derive(Clone, Debug, Serialize)]
pub struct BestiaryEntry {
    pub game: GameId,
    pub list: String,
    pub id: String,
    pub summary: String,
    entry: Value,
}

impl BestiaryEntry {
    /// Those in one of a library's lists.
    pub fn all_in(library: &Library, list: &str) -> Vec<Self> {
        let game = library.game();
        let listed = |(id, entry): (&str, &Value)| {
            let summary = match list {
                CREATURES => Character::from_value(game, entry).map(|it| it.summary()),
                _ => game.describe_gear(list, entry).map(|it| it.to_string()),
            };
            Self::new(game, list, id, summary.unwrap_or_default(), entry.clone())
        };
        library.list(list).into_iter().map(listed).collect()
    }

    pub fn hero(id: &str, hero: &Character) -> Self {
        Self::new(hero.game(), "heroes", id, hero.summary(), keys_of(hero))
    }

    pub fn example(example: Example) -> Option<Self> {
        let entry = Draft::example(example.name)?.to_json();
        let ground = if entry["map"].is_null() { "with no map" } else { "on a map" };
        let summary = entry["name"].as_str().map(|name| format!("{name}, {ground}"));
        Some(Self::new(example.game, "examples", example.name, summary.unwrap_or_default(), entry))
    }

    fn new(game: GameId, list: &str, id: &str, summary: String, entry: Value) -> Self {
        Self { game, list: list.to_owned(), id: id.to_owned(), summary, entry }
    }

    pub fn name(&self) -> &str {
        self.text("name")
    }

    /// Whether a library has this very entry.
    pub fn is_in(&self, library: &Library) -> bool {
        library.get(&self.list, &self.id) == Some(&self.entry)
    }

    /// For a creature.
    pub fn character(&self) -> Option<Character> {
        (self.list == CREATURES).then(|| Character::from_value(self.game, &self.entry).ok())?
    }

    pub fn description(&self) -> &str {
        self.text("description")
    }

    /// Whose numbers these are, or nothing.
    pub fn origin(&self) -> &str {
        self.text("origin")
    }

    /// Whether it has every one of these lower-case words.
    pub fn has_all(&self, words: &str) -> bool {
        let own = [self.game.key(), &self.list, &self.id, &self.summary];
        let written = ["name", "description", "origin", "nature"].map(|key| self.text(key));
        let text = [own, written].concat().join(" ").to_lowercase();
        words.split_whitespace().all(|word| text.contains(word))
    }

    fn text(&self, key: &str) -> &str {
        self.entry[key].as_str().unwrap_or_default()
    }
}
