//! Leaving a new hero to chance.

use fracas_dice::Roller;

use super::{Recipe, arrays, growth, ids};
use crate::GameId;
use crate::acid_age::{Power, Sheet};
use crate::files::Library;

const NAME_STARTS: [&str; 16] = [
    "Ar", "Bre", "Dun", "El", "Fen", "Gor", "Hal", "Is", "Jor", "Kes", "Mor", "Ny", "Or", "Tam",
    "Ul", "Yar",
];
const NAME_ENDS: [&str; 8] = ["da", "ga", "ka", "na", "ric", "ro", "sha", "wen"];

impl Recipe {
    /// The same choices, with each blank filled in at random: one weapon, in PWC one item and one
    /// spell, and in Acid Age as many powers as the points will buy.
    #[must_use]
    pub fn completed(&self, library: &Library, seed: u64) -> Self {
        let roller = &mut Roller::new(seed, 0);
        let mut recipe = self.clone();
        if recipe.name.trim().is_empty() {
            let parts = [&NAME_STARTS[..], &NAME_ENDS].map(|parts| pick(roller, parts));
            recipe.name = parts.into_iter().flatten().collect();
        }
        let mut any = |list| pick(roller, &ids(library, list)).map(str::to_owned);
        recipe.ancestry = recipe.ancestry.or_else(|| any("ancestries"));
        let Self { weapons, items, spells, .. } = &mut recipe;
        for (list, carried) in [("weapons", weapons), ("items", items), ("spells", spells)] {
            if carried.is_empty() {
                carried.extend(any(list));
            }
        }
        if library.game() == GameId::AcidAge {
            recipe.dots = recipe.dots.or_else(|| pick(roller, &arrays()));
            if recipe.powers.is_empty()
                && let Ok(sheet) = recipe.acid_age(library)
            {
                recipe.powers = spend(roller, library, sheet);
            }
        }
        recipe
    }
}

/// Buys only powers that roll one of the two best stats, as a player would.
fn spend(roller: &mut Roller, library: &Library, mut sheet: Sheet) -> Vec<String> {
    let mut open: Vec<Power> = growth::for_sale(library, &sheet);
    open.retain(|power| sheet.block.dots(power.stat) >= 2);
    let mut bought = Vec::new();
    loop {
        let affordable = open.iter().filter_map(|power| {
            let mut after = sheet.clone();
            growth::buy(&mut after, power.clone()).ok().map(|_| (power.label.name.clone(), after))
        });
        let Some((name, after)) = pick(roller, &affordable.collect::<Vec<_>>()) else {
            return bought;
        };
        bought.push(name);
        sheet = after;
    }
}

fn pick<T: Clone>(roller: &mut Roller, from: &[T]) -> Option<T> {
    (!from.is_empty()).then(|| from[roller.pick(from.len() as u32) as usize].clone())
}
