//! Making a new hero: by choice, at random, or one of each kind.

use fracas_dice::Roller;

use crate::character_rules::{
    Build, BuildTrait, Choice, ChoiceKind, GearLists, Recipe, RecipeKey, Refusal, pick,
};
use crate::pwc::Sheet;

pub(super) const RECIPE: &[RecipeKey] = &[
    RecipeKey { key: "ancestry", kind: ChoiceKind::OneOf("ancestries") },
    RecipeKey { key: "weapons", kind: ChoiceKind::Carried },
    RecipeKey { key: "items", kind: ChoiceKind::Carried },
    RecipeKey { key: "spells", kind: ChoiceKind::Carried },
];

pub(super) const CARRIED: [&str; 3] = ["weapons", "items", "spells"];

/// `pwc.new-hero`
pub(super) fn create(recipe: &Recipe, gear: &dyn GearLists) -> Result<Sheet, Refusal> {
    let Some(ancestry) = recipe.one("ancestry") else {
        return Err(Refusal::new("ancestry", "a hero needs an ancestry"));
    };
    let ancestry = gear.find("ancestries", ancestry);
    Ok(Sheet {
        ancestry: Some(ancestry.map_err(|refusal| Refusal { field: "ancestry", ..refusal })?),
        weapons: recipe.gear("weapons", gear)?,
        items: recipe.gear("items", gear)?,
        spells: recipe.gear("spells", gear)?,
        ..Sheet::default()
    })
}

/// An ancestry, a weapon, an item and a spell.
pub(super) fn complete(recipe: &mut Recipe, gear: &dyn GearLists, roller: &mut Roller) {
    if !recipe.has("ancestry") {
        let ancestry = pick(roller, &gear.ids("ancestries"));
        recipe.set("ancestry", ancestry.map(|id| Choice::Name(id.to_owned())));
    }
    CARRIED.into_iter().for_each(|list| recipe.carry_any(list, gear, roller));
}

/// Every ancestry with each piece of one list.
pub(super) fn builds(
    base: &Recipe,
    varied: &str,
    gear: &dyn GearLists,
) -> Result<Vec<Build>, Refusal> {
    let Some(list) = CARRIED.into_iter().find(|&list| list == varied) else {
        let message =
            format!("`{varied}` is not a kind of gear: choose from {}", CARRIED.join(", "));
        return Err(Refusal::new("gear", message));
    };
    let (pieces, mut builds) = (gear.alike(list), Vec::new());
    for (ancestry, ancestries) in gear.alike("ancestries") {
        for &(piece, ref names) in &pieces {
            let (ancestries, names) = (ancestries.join("/"), names.join("/"));
            let carried = [&[piece.to_owned()], base.names(list)].concat();
            builds.push(Build {
                name: format!("{ancestries} with {names}"),
                traits: vec![
                    ("Ancestry", BuildTrait::Text(ancestries)),
                    ("Gear", BuildTrait::Text(names)),
                ],
                recipe: (base.clone())
                    .with("ancestry", Choice::Name(ancestry.to_owned()))
                    .with(list, Choice::Names(carried)),
            });
        }
    }
    Ok(builds)
}
