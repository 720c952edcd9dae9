//! Making a new character: by choice, at random, or one of each kind.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use fracas_dice::Roller;

use super::growth;
use crate::acid_age::{Block, Item, Power, Sheet, Stat};
use crate::character_rules::{
    Build, BuildTrait, Choice, ChoiceKind, GearLists, Recipe, RecipeKey, Refusal, Spread, pick,
};

/// `acid.points`
const STARTING_POINTS: u16 = 15;
/// `acid.stats`
const DOTS: Spread = Spread { example: &[3, 0, 2, 1] };

pub(super) const RECIPE: &[RecipeKey] = &[
    RecipeKey { key: "dots", kind: ChoiceKind::Spread(DOTS) },
    RecipeKey { key: "weapons", kind: ChoiceKind::Carried },
    RecipeKey { key: "powers", kind: ChoiceKind::Bought },
];

pub(super) fn create(recipe: &Recipe, gear: &dyn GearLists) -> Result<Sheet, Refusal> {
    let Some(dots) = recipe.numbers("dots").filter(|dots| DOTS.allows(dots)) else {
        let message = "a new character has 3, 2, 1 and 0 dots, each in a different stat";
        return Err(Refusal::new("dots", message));
    };
    let [fierce, dark, primal, presence] = Stat::ALL.map(|stat| Some(dots[stat as usize]));
    let weapons = Some(recipe.gear("weapons", gear)?).filter(|weapons| !weapons.is_empty());
    let block = Block { fierce, dark, primal, presence, weapons, ..Block::default() };
    let items = ammunition(&block, gear);
    let mut sheet = Sheet { block, items, points: STARTING_POINTS, ..Sheet::default() };
    // A list has no order of purchase, so a power may come before the one that it needs.
    let mut wanted: Vec<Power> = recipe.gear("powers", gear)?;
    while !wanted.is_empty() {
        let next = wanted.iter().position(|power| growth::lacked(&sheet, power).is_none());
        growth::buy(&mut sheet, wanted.remove(next.unwrap_or(0)))?;
    }
    Ok(sheet)
}

/// `acid.ammunition`: a bundle of whatever its weapons shoot.
fn ammunition(block: &Block, gear: &dyn GearLists) -> Vec<Item> {
    let names = block.weapons.iter().flatten().filter_map(|it| it.ammunition.as_deref());
    let items = BTreeSet::from_iter(names).into_iter();
    let items = items.filter_map(|name| gear.find::<Item>("items", name).ok());
    items.map(|item| Item { quantity: item.bundle, ..item }).collect()
}

/// A weapon, the dots, and as many powers as the points will buy.
pub(super) fn complete(recipe: &mut Recipe, gear: &dyn GearLists, roller: &mut Roller) {
    recipe.carry_any("weapons", gear, roller);
    if !recipe.has("dots") {
        recipe.set("dots", pick(roller, &DOTS.arrangements()).map(Choice::Numbers));
    }
    if !recipe.has("powers")
        && let Ok(sheet) = create(recipe, gear)
    {
        recipe.set("powers", Choice::Names(spend(sheet, gear, roller)));
    }
}

/// Buys only powers that roll one of the two best stats, as a player would.
fn spend(mut sheet: Sheet, gear: &dyn GearLists, roller: &mut Roller) -> Vec<String> {
    let mut open = growth::for_sale(&sheet, gear);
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

/// Every way to deal out the dots.
pub(super) fn builds(base: &Recipe) -> Vec<Build> {
    let build = |dots: Vec<u8>| {
        let mut stats = Stat::ALL.map(|stat| (stat.name(), dots[stat as usize]));
        let traits = stats.map(|(stat, dots)| (stat, BuildTrait::Number(dots))).into();
        stats.sort_by_key(|&(_, dots)| Reverse(dots));
        let best: Vec<_> = stats[..3].iter().map(|(stat, dots)| format!("{stat} {dots}")).collect();
        let recipe = base.clone().with("dots", Choice::Numbers(dots));
        Build { name: best.join(", "), traits, recipe }
    };
    DOTS.arrangements().into_iter().map(build).collect()
}
