//! A map of hexes, as the GM has prepared it.

use std::collections::{HashMap, VecDeque};

use fracas_engine::spelling::slug;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Id;
use super::hex::Hex;

pub const MAX_HEXES_A_SIDE: u8 = 40;
pub const MAX_KEYS: usize = 400;
/// Characters in a note.
pub const MAX_NOTE: usize = 2000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(bound(deserialize = "R: Deserialize<'de>"))]
pub struct Land<R = Id> {
    /// What it is called.
    #[serde(default)]
    pub name: String,
    /// The hex of the tribe's camp.
    pub camp: Hex,
    /// The terrain that each letter stands for.
    #[schemars(length(min = 1, max = 52))]
    pub legend: Vec<Legend>,
    /// A letter for each hex, from the top left.
    #[schemars(length(min = 1, max = 40))]
    pub rows: Vec<String>,
    /// What is to be found, hex by hex.
    #[serde(default = "Vec::<Key<R>>::new", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 400))]
    pub keys: Vec<Key<R>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct Legend {
    /// One letter.
    pub letter: char,
    /// The name of a terrain.
    pub terrain: String,
}

/// What is keyed to a hex.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(bound(deserialize = "R: Deserialize<'de>"), deny_unknown_fields)]
#[schemars(inline)]
pub struct Key<R = Id> {
    /// Its hex.
    pub at: Hex,
    /// What players call the place, once they know its hex.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// For the GM alone.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// The encounter that waits there until it is won.
    #[serde(default = "Option::<R>::default", skip_serializing_if = "Option::is_none")]
    pub encounter: Option<R>,
}

impl<R> Land<R> {
    /// All of one terrain, with the camp in the middle.
    pub fn blank(terrain: &str, [columns, rows]: [u8; 2]) -> Self {
        let (name, legend, keys) = Default::default();
        let camp = Hex { column: columns / 2, row: rows / 2 };
        let mut land = Self { name, camp, legend, rows: Vec::new(), keys };
        land.resize(terrain, [columns, rows]);
        land
    }

    /// Its columns and rows.
    pub fn size(&self) -> [u8; 2] {
        [self.rows.first().map_or(0, String::len), self.rows.len()].map(|it| it as u8)
    }

    pub fn hexes(&self) -> impl Iterator<Item = Hex> + use<R> {
        let [columns, rows] = self.size();
        (0..rows).flat_map(move |row| (0..columns).map(move |column| Hex { column, row }))
    }

    pub fn contains(&self, hex: Hex) -> bool {
        self.terrain(hex).is_some()
    }

    /// The name of a hex's terrain.
    pub fn terrain(&self, Hex { column, row }: Hex) -> Option<&str> {
        let &letter = self.rows.get(usize::from(row))?.as_bytes().get(usize::from(column))?;
        self.legend.iter().find(|it| it.letter == char::from(letter)).map(|it| &*it.terrain)
    }

    pub fn key(&self, hex: Hex) -> Option<&Key<R>> {
        self.keys.iter().find(|key| key.at == hex)
    }

    /// "C4", or "Bone Cave (C4)".
    pub fn place(&self, hex: Hex) -> String {
        match self.key(hex).filter(|key| !key.name.is_empty()) {
            Some(key) => format!("{} ({hex})", key.name),
            None if hex == self.camp => format!("the camp ({hex})"),
            None => hex.to_string(),
        }
    }

    /// It gives nothing if the legend has no letter left.
    pub fn paint(&mut self, terrain: &str, hexes: &[Hex]) -> Option<()> {
        let letter = self.letter_for(terrain)?.to_string();
        for &Hex { column, row } in hexes {
            let at = usize::from(column);
            if let Some(row) = self.rows.get_mut(usize::from(row)).filter(|row| at < row.len()) {
                row.replace_range(at..=at, &letter);
            }
        }
        self.tidy_legend();
        Some(())
    }

    /// New hexes are of `terrain`. It gives nothing if the legend has no letter left.
    pub fn resize(&mut self, terrain: &str, [columns, rows]: [u8; 2]) -> Option<()> {
        let letter = self.letter_for(terrain)?;
        self.rows.resize(rows.into(), String::new());
        for row in &mut self.rows {
            *row = row.chars().chain(std::iter::repeat(letter)).take(columns.into()).collect();
        }
        self.tidy_legend();
        Some(())
    }

    fn letter_for(&mut self, terrain: &str) -> Option<char> {
        if let Some(known) = self.legend.iter().find(|it| slug(&it.terrain) == slug(terrain)) {
            return Some(known.letter);
        }
        let name = terrain.to_ascii_lowercase();
        let own = name.chars().filter(char::is_ascii_alphabetic);
        let mut letters = own.chain('a'..='z').chain('A'..='Z');
        let letter = letters.find(|&letter| self.legend.iter().all(|it| it.letter != letter))?;
        self.legend.push(Legend { letter, terrain: terrain.to_owned() });
        Some(letter)
    }

    fn tidy_legend(&mut self) {
        self.legend.retain(|it| self.rows.iter().any(|row| row.contains(it.letter)));
    }

    /// The hexes of a shortest way, without the first. Of equal ways, it takes the straightest.
    pub fn way(&self, from: Hex, to: Hex, is_open: impl Fn(Hex) -> bool) -> Option<Vec<Hex>> {
        let mut steps = HashMap::from([(to, 0)]);
        let mut queue = VecDeque::from_iter((from == to || is_open(to)).then_some(to));
        while let Some(hex) = queue.pop_front() {
            for next in
                hex.neighbours().filter(|&it| self.contains(it) && (it == from || is_open(it)))
            {
                if !steps.contains_key(&next) {
                    steps.insert(next, steps[&hex] + 1);
                    queue.push_back(next);
                }
            }
        }
        let (mut way, mut here) = (Vec::new(), from);
        while *steps.get(&here)? > 0 {
            let nearer = here.neighbours().filter(|it| steps.get(it) == Some(&(steps[&here] - 1)));
            here = nearer.min_by_key(|it| it.distance(to).pow(2) + it.distance(from).pow(2))?;
            way.push(here);
        }
        Some(way)
    }

    /// An encounter that `map` does not know is left out.
    pub fn map_references<S>(&self, map: impl Fn(&R) -> Option<S>) -> Land<S> {
        let keys = self.keys.iter().map(|Key { at, name, note, encounter }| Key {
            at: *at,
            name: name.clone(),
            note: note.clone(),
            encounter: encounter.as_ref().and_then(&map),
        });
        let (name, legend, rows) = (self.name.clone(), self.legend.clone(), self.rows.clone());
        Land { name, camp: self.camp, legend, rows, keys: keys.collect() }
    }
}
