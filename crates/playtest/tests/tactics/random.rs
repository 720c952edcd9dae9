//! Seeded random fighters and maps.

use fracas_dice::Roller;
use fracas_files::Library;
use fracas_games::GameId;
use fracas_games::characters::Recipe;
use fracas_testing::{ACID_AGE, PWC};
use serde_json::{Value, json};

pub(crate) struct Random {
    pub(crate) game: GameId,
    library: Library,
    roller: Roller,
}

impl Random {
    pub(crate) fn new(game: GameId, seed: u64) -> Self {
        Self { game, library: Library::built_in(game), roller: Roller::new(seed, 0) }
    }

    pub(crate) fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.roller.pick((most - least + 1) as u32) as usize
    }

    /// A new hero one time in three, and otherwise a creature from the bestiary that can walk. In
    /// Acid Age a small one may be a mob of up to `most_figures`.
    pub(crate) fn fighter(&mut self, most_figures: usize) -> Value {
        if self.between(1, 3) == 1 {
            let seed = self.roller.pick(u32::MAX).into();
            let recipe = Recipe::default().completed(&self.library, seed);
            return self.library.shorten(&json!(recipe.create(&self.library).unwrap()));
        }
        let library = self.library.clone();
        let mut creatures = library.list("creatures");
        creatures.retain(|(_, creature)| creature["speed"] != 0);
        let (id, creature) = creatures[self.between(0, creatures.len() - 1)];
        let flocks = creature["size"].is_null() && creature["powers"].is_null();
        if self.game == ACID_AGE && flocks && self.between(0, 1) == 1 {
            return json!({ "use": id, "mob": self.between(2, most_figures) });
        }
        json!({ "use": id })
    }

    pub(crate) fn side(&mut self, least: usize, most: usize, most_figures: usize) -> Vec<Value> {
        (0..self.between(least, most)).map(|_| self.fighter(most_figures)).collect()
    }

    /// A map with up to `clutter` percent each of rough ground, water and walls. Whatever cannot be
    /// walked to from its middle is wall too.
    pub(crate) fn map(&mut self, clutter: usize) -> String {
        let (width, height) = (self.between(10, 24), self.between(8, 16));
        let clutter = self.between(0, clutter);
        let mut square = || match self.between(0, 99) {
            roll if roll < 3 * clutter => [',', '~', '#'][roll % 3],
            _ => '.',
        };
        let drawn: Vec<Vec<char>> =
            (0..height).map(|_| (0..width).map(|_| square()).collect()).collect();
        let mut rows: Vec<Vec<char>> = drawn
            .iter()
            .map(|row| row.iter().map(|&it| if it == '~' { it } else { '#' }).collect())
            .collect();
        let mut open = vec![(width / 2, height / 2)];
        while let Some((x, y)) = open.pop() {
            if x < width && y < height && rows[y][x] == '#' && drawn[y][x] != '#' {
                rows[y][x] = drawn[y][x];
                open.extend([
                    (x + 1, y),
                    (x.wrapping_sub(1), y),
                    (x, y + 1),
                    (x, y.wrapping_sub(1)),
                ]);
            }
        }
        rows.iter().map(|row| row.iter().collect::<String>() + "\n").collect()
    }

    /// Neither side has the advantage of surprise or of going first.
    pub(crate) fn encounter(&self, heroes: &[Value], foes: &[Value], map: Option<&str>) -> Value {
        let mut encounter =
            json!({ "game": self.game, "first": "roll", "heroes": heroes, "foes": foes });
        if self.game == PWC {
            encounter["surprised"] = json!("nobody");
        }
        if let Some(map) = map {
            encounter["map"] = json!(map);
        }
        encounter
    }
}
