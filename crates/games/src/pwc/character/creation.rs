//! Making a new hero: by choice, at random, or one of each kind.

use fracas_dice::Roller;

use crate::character_rules::{
    Build, BuildTrait, Choice, ChoiceKind, GearLists, Recipe, RecipeKey, Refusal, pick,
};
use crate::pwc::{Item, Sheet};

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
    for list in CARRIED {
        if !recipe.has(list) {
            let mut ids = gear.ids(list);
            ids.retain(|id| !is_plain(gear, list, id));
            recipe.set(list, pick(roller, &ids).map(|id| Choice::Names(vec![id.to_owned()])));
        }
    }
}

/// A key or a torch is no choice of a hero's.
fn is_plain(gear: &dyn GearLists, list: &'static str, id: &str) -> bool {
    list == "items" && gear.find::<Item>(list, id).is_ok_and(|item| item.is_plain())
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
    let (mut pieces, mut builds) = (gear.alike(list), Vec::new());
    pieces.retain(|(id, _)| !is_plain(gear, list, id));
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
