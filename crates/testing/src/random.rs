//! Seeded random fighters and maps.

use fracas_dice::Roller;
use fracas_files::{Draft, FileKind, Library, NoFiles};
use fracas_games::characters::{Catalog, Character, GearLists, RawGear, Recipe, Refusal};
use fracas_games::{AnyEncounter, AnyPosition, GameId};
use serde_json::{Value, json};

use crate::{ACID_AGE, PWC};

pub struct Random {
    pub game: GameId,
    library: Library,
    roller: Roller,
    has_effects: bool,
}

/// A library without what is made of effects or grapples, which comes last in each of its lists.
struct Plain<'a>(&'a Library);

impl GearLists for Plain<'_> {
    fn ids(&self, list: &str) -> Vec<&str> {
        let is_plain = |(_, entry): &(_, &Value)| {
            ["traits", "effects", "grapples"].iter().all(|it| entry[it].is_null())
        };
        self.0.list(list).into_iter().take_while(is_plain).map(|it| it.0).collect()
    }

    fn entry(&self, list: &str, name: &str) -> Option<RawGear<'_>> {
        self.0.entry(list, name)
    }

    fn alike(&self, list: &str) -> Vec<(&str, Vec<&str>)> {
        self.0.alike(list)
    }
}

impl Catalog for Plain<'_> {
    fn game(&self) -> GameId {
        self.0.game()
    }

    fn check_limits(&self, character: &Character) -> Result<(), Refusal> {
        self.0.check_limits(character)
    }
}

impl Random {
    /// Its fighters have no traits, so that pinned results do not move as the packs grow.
    pub fn new(game: GameId, seed: u64) -> Self {
        Self {
            game,
            library: Library::built_in(game),
            roller: Roller::new(seed, 0),
            has_effects: false,
        }
    }

    /// Its fighters come from the whole of the packs.
    pub fn with_effects(game: GameId, seed: u64) -> Self {
        Self { has_effects: true, ..Self::new(game, seed) }
    }

    pub fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.roller.pick((most - least + 1) as u32) as usize
    }

    /// A new hero one time in three, and otherwise a creature from the bestiary that can walk. In
    /// Acid Age a small one may be a mob of up to `most_figures`.
    pub fn fighter(&mut self, most_figures: usize) -> Value {
        let library = self.library.clone();
        let catalog: &dyn Catalog = if self.has_effects { &library } else { &Plain(&library) };
        if self.between(1, 3) == 1 {
            let seed = self.roller.pick(u32::MAX).into();
            let recipe = Recipe::default().completed(catalog, seed);
            return self.library.shorten(&json!(recipe.create(&self.library).unwrap()));
        }
        let mut creatures = library.list("creatures");
        creatures.truncate(catalog.ids("creatures").len());
        creatures.retain(|(_, creature)| creature["speed"] != 0);
        let (id, creature) = creatures[self.between(0, creatures.len() - 1)];
        let flocks = creature["size"].is_null() && creature["powers"].is_null();
        if self.game == ACID_AGE && flocks && self.between(0, 1) == 1 {
            return json!({ "use": id, "mob": self.between(2, most_figures) });
        }
        json!({ "use": id })
    }

    pub fn side(&mut self, least: usize, most: usize, most_figures: usize) -> Vec<Value> {
        (0..self.between(least, most)).map(|_| self.fighter(most_figures)).collect()
    }

    /// Fighters with a melee weapon and nothing else, of about a new hero's strength.
    pub fn plain_side(&mut self, count: usize) -> Vec<Value> {
        let fighter = |nth| {
            let name = format!("Fighter {nth}");
            if self.game == PWC {
                let virtue = ["power", "wisdom", "courage"][self.between(0, 2)];
                return json!({ "name": name, virtue: "d8", "weapons": ["sword"] });
            }
            let (fierce, primal) = (self.between(2, 3), self.between(0, 2));
            json!({ "name": name, "fierce": fierce, "primal": primal, "weapons": ["club"] })
        };
        (1..=count).map(fighter).collect()
    }

    /// A map with up to `clutter` percent each of rough ground, water and walls.
    pub fn map(&mut self, clutter: usize) -> String {
        let (width, height) = (self.between(10, 24), self.between(8, 16));
        self.field(width, height, clutter)
    }

    pub fn small_map(&mut self) -> String {
        let (width, height) = (self.between(8, 14), self.between(6, 9));
        self.field(width, height, 5)
    }

    /// Open ground, cut in two by a wall or a river with one way across.
    pub fn rooms(&mut self) -> String {
        let (width, height) = (self.between(12, 22), self.between(7, 11));
        let (left, thickness) = (self.between(width / 3, width / 2), self.between(1, 3));
        let (top, gap) = (self.between(1, height - 4), self.between(1, 3));
        let barrier = ["#", "#", "~"][self.between(0, 2)];
        let row = |y| {
            let middle = if (top..top + gap).contains(&y) { "." } else { barrier };
            ".".repeat(left)
                + &middle.repeat(thickness)
                + &".".repeat(width - left - thickness)
                + "\n"
        };
        (0..height).map(row).collect()
    }

    /// Whatever cannot be walked to from its middle is wall.
    fn field(&mut self, width: usize, height: usize, clutter: usize) -> String {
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

    /// Two sides of up to four. The heroes are small, so they can walk to wherever a foe is.
    pub fn skirmish(&mut self, clutter: Option<usize>) -> Value {
        let (mut heroes, foes) = (self.side(1, 4, 8), self.side(1, 4, 8));
        heroes.iter_mut().for_each(|hero| hero["size"] = 1.into());
        let map = clutter.map(|clutter| self.map(clutter));
        self.encounter(&heroes, &foes, map.as_deref())
    }

    /// Neither side has the advantage of surprise or of going first.
    pub fn encounter(&self, heroes: &[Value], foes: &[Value], map: Option<&str>) -> Value {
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

/// An encounter with these tactics, unless its fighters do not fit on its map.
pub fn encounter(file: &Value, heroes: &str, foes: &str) -> Option<AnyEncounter> {
    let mut draft = Draft::from_json(file, FileKind::Encounter).unwrap();
    draft.set("heroes.tactics", heroes).unwrap();
    draft.set("foes.tactics", foes).unwrap();
    match draft.encounter(&Library::built_in(draft.game()), &NoFiles) {
        Ok(encounter) => Some(encounter),
        Err(problems) if file["map"].is_null() => panic!("{problems}"),
        Err(_) => None,
    }
}

/// Its start.
pub fn start(file: &Value, heroes: &str, foes: &str) -> Option<AnyPosition> {
    encounter(file, heroes, foes).map(|it| it.start())
}

/// Skirmishes on maps that their fighters fit on.
pub fn random_fights(game: GameId) -> impl Iterator<Item = Value> {
    let mut random = Random::new(game, 6);
    let fights = std::iter::repeat_with(move || random.skirmish(Some(8)));
    fights.filter(|it| start(it, "smart", "smart").is_some())
}
