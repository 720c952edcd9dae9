//! Experience, and what it buys.

use fracas_engine::spelling::slug;
use fracas_engine::words::counted;

use super::{STATS, key, stat_named};
use crate::acid_age::{Block, Power, Sheet, Stat};
use crate::character_rules::{
    Argument, GearLists, Growth, GrowthKind, GrowthOffer, Refusal, Takes,
};

const MAX_DOTS: u8 = 5;

/// So many points of experience.
const AWARD: GrowthKind = GrowthKind::gift("award", Takes::Amount);
/// One more dot.
pub(super) const RAISE: GrowthKind = GrowthKind::purchase("raise", Takes::Stat(STATS));
/// A power, or its next level.
const BUY: GrowthKind = GrowthKind::purchase("buy", Takes::Name);

pub(super) const KINDS: &[GrowthKind] = &[AWARD, RAISE, BUY];

pub(super) fn apply(
    sheet: &mut Sheet,
    growth: &Growth,
    gear: &dyn GearLists,
) -> Result<String, Refusal> {
    match (growth.kind, &growth.argument) {
        (AWARD, &Argument::Amount(points)) => Ok(award(sheet, points)),
        (RAISE, Argument::Stat(stat)) => raise(sheet, stat_named(stat)?),
        (BUY, Argument::Name(name)) => {
            let power = match held(sheet, name) {
                Some(index) => sheet.powers[index].clone(),
                None => gear.find("powers", name)?,
            };
            buy(sheet, power)
        }
        _ => Err(Refusal::new(
            "growth",
            "heroes of this game grow by points, not by hearts or virtues",
        )),
    }
}

pub(super) fn offers(sheet: &Sheet, gear: &dyn GearLists) -> Vec<GrowthOffer> {
    let dots = Stat::ALL.into_iter().filter_map(|stat| {
        let (growth, dots) = (RAISE.of(Argument::Stat(key(stat))), next_dot(sheet, stat)?);
        Some(GrowthOffer::new(growth, format!("{stat} {dots}"), Some(price(dots))))
    });
    let powers = for_sale(sheet, gear).into_iter().filter_map(|power| {
        let growth = BUY.of(Argument::Name(slug(&power.label.name)));
        let label = title(&power, next_level(sheet, &power)?);
        Some(GrowthOffer::new(growth, label, power.cost.map(u16::from)))
    });
    dots.chain(powers).collect()
}

fn award(sheet: &mut Sheet, points: u16) -> String {
    sheet.points = sheet.points.saturating_add(points);
    format!("earns {}, and has {} to spend", counted(points, "point"), sheet.points)
}

fn next_dot(sheet: &Sheet, stat: Stat) -> Option<u8> {
    let dots = sheet.block.dots(stat);
    (dots < MAX_DOTS).then(|| dots + 1)
}

/// `acid.points`
fn price(dots: u8) -> u16 {
    4 * u16::from(dots)
}

fn raise(sheet: &mut Sheet, stat: Stat) -> Result<String, Refusal> {
    let Some(dots) = next_dot(sheet, stat) else {
        return Err(Refusal::new("stat", format!("{stat} has all {MAX_DOTS} dots already")));
    };
    let deed = pay(sheet, "stat", &format!("{stat} {dots}"), price(dots))?;
    let Block { fierce, dark, primal, presence, .. } = &mut sheet.block;
    *[fierce, dark, primal, presence][stat as usize] = Some(dots);
    Ok(deed)
}

/// `acid.powers`
pub(super) fn buy(sheet: &mut Sheet, power: Power) -> Result<String, Refusal> {
    let refuse = |why: &str| Err(Refusal::new("powers", format!("{} {why}", power.label.name)));
    let Some(cost) = power.cost else {
        return refuse("is a creature's own power, and cannot be bought");
    };
    let Some(level) = next_level(sheet, &power) else {
        return refuse(&format!("has only {}", counted(power.levels, "level")));
    };
    if let Some(needed) = lacked(sheet, &power) {
        return refuse(&format!("needs {needed} first"));
    }
    let deed = pay(sheet, "powers", &title(&power, level), cost.into())?;
    match held(sheet, &power.label.name) {
        Some(index) => sheet.powers[index].level = level,
        None => sheet.powers.push(Power { level, ..power }),
    }
    Ok(deed)
}

fn pay(sheet: &mut Sheet, field: &'static str, what: &str, cost: u16) -> Result<String, Refusal> {
    let price = counted(cost, "point");
    sheet.points = sheet.points.checked_sub(cost).ok_or_else(|| {
        Refusal::new(field, format!("{what} costs {price}, with only {} left", sheet.points))
    })?;
    Ok(format!("buys {what} for {price}, leaving {}", sheet.points))
}

/// The powers that have a price: the character's own versions, then the rest of the packs'.
pub(super) fn for_sale(sheet: &Sheet, gear: &dyn GearLists) -> Vec<Power> {
    let unheld = gear.ids("powers").into_iter().filter(|id| held(sheet, id).is_none());
    let unheld = unheld.filter_map(|id| gear.find("powers", id).ok());
    sheet.powers.iter().cloned().chain(unheld).filter(|power| power.cost.is_some()).collect()
}

/// The power's prerequisite, unless it is held.
pub(super) fn lacked<'a>(sheet: &Sheet, power: &'a Power) -> Option<&'a str> {
    power.requires.as_deref().filter(|needed| held(sheet, needed).is_none())
}

fn held(sheet: &Sheet, name: &str) -> Option<usize> {
    sheet.powers.iter().position(|power| slug(&power.label.name) == slug(name))
}

fn next_level(sheet: &Sheet, power: &Power) -> Option<u8> {
    let level = held(sheet, &power.label.name).map_or(0, |index| sheet.powers[index].level);
    (level < power.levels).then(|| level + 1)
}

fn title(power: &Power, level: u8) -> String {
    match power.levels {
        1 => power.label.name.clone(),
        _ => format!("{} level {level}", power.label.name),
    }
}
