//! The words that people put over a column, or before a number in a stat block.

use std::collections::HashMap;

use fracas_engine::spelling::fold;
use fracas_games::GameId;

use crate::source::{Problem, Problems};
use crate::vocabulary::{CREATURES, Field, FileKind, Shape, vocabulary};

/// Other words for a key. Each is tried with whichever of its keys a game has.
const ALIASES: [(&[&str], &[&str]); 5] = [
    (
        &["name"],
        &["creature", "monster", "character", "npc", "enemy", "creaturename", "monstername"],
    ),
    (&["health", "hearts"], &["hp", "hitpoints", "life", "health", "heartcontainers"]),
    (&["defense"], &["def"]),
    (&["speed"], &["move", "movement"]),
    (&["willpower"], &["wp"]),
];

#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub(super) field: &'static Field,
    /// It is another word for the key, and gives way to a column that has the key itself.
    pub(super) is_alias: bool,
}

impl Meaning {
    /// How strongly it speaks for its game.
    pub(super) fn score(self) -> usize {
        if self.is_alias { 1 } else { 2 }
    }
}

/// What each word means in one game.
pub(super) struct Headings {
    pub(super) game: GameId,
    meanings: HashMap<String, Meaning>,
}

impl Headings {
    pub(super) fn of(game: GameId) -> Self {
        let keys = vocabulary(game);
        let game_key = Field::exactly(keys.file(FileKind::Pack), "game");
        let mut meanings = HashMap::new();
        for field in keys.gear(CREATURES).iter().chain(game_key) {
            let key = fold(&field.key);
            let others = ALIASES.iter().filter(|(keys, _)| keys.contains(&key.as_str()));
            let others = others.flat_map(|(_, words)| words.iter().map(|&word| word.to_owned()));
            let singular = key.strip_suffix('s').map(str::to_owned);
            for word in others.chain(singular).chain([format!("{key}die"), format!("{key}dots")]) {
                meanings.entry(word).or_insert(Meaning { field, is_alias: true });
            }
            meanings.insert(key, Meaning { field, is_alias: false });
        }
        Self { game, meanings }
    }

    pub(super) fn word(&self, word: &str) -> Option<Meaning> {
        self.meanings.get(&fold(word)).copied()
    }

    /// Also takes "Health (Fierce + 4):", and "Weapon 2" for a list.
    pub(super) fn column(&self, heading: &str) -> Option<Meaning> {
        let bare = heading
            .split(['(', '['])
            .next()?
            .trim_matches(|c: char| c.is_whitespace() || ":*#?.\"'".contains(c));
        let numbered = || self.word(bare.trim_end_matches(|c: char| c.is_ascii_digit()));
        self.word(bare).or_else(|| numbered().filter(|meaning| is_list(meaning.field)))
    }
}

pub(super) fn is_list(field: &Field) -> bool {
    matches!(field.shape, Shape::List { .. }) && !field.shape.fields().is_empty()
}

/// Of a reading for each game, the best. The flag says that another is as good.
pub(super) fn likeliest<T>(
    preferred: Option<GameId>,
    read: impl Fn(Headings) -> Option<(usize, T)>,
) -> Option<(T, bool)> {
    let read =
        |&game| read(Headings::of(game)).map(|(score, it)| ((score, Some(game) == preferred), it));
    let mut readings: Vec<_> = GameId::ALL.iter().filter_map(read).collect();
    readings.sort_by_key(|&(score, _)| score);
    let (score, best) = readings.pop()?;
    Some((best, readings.last().is_some_and(|&(next, _)| next == score)))
}

pub(super) fn which_game(name: &str) -> Problems {
    let keys: Vec<&str> = GameId::ALL.iter().map(|game| game.key()).collect();
    let mend = format!("say which with --game {}", keys.join(" or --game "));
    Problem::new(name, "these creatures could be for more than one game", mend).into()
}

pub(super) fn wrong_game(name: &str, found: GameId, wanted: GameId) -> Problems {
    let message = format!("these creatures are for {}, not {}", found.title(), wanted.title());
    Problem::new(name, message, format!("import them as {}", found.title())).into()
}
