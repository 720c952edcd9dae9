//! Gifts and sleep.

use super::{VIRTUES, key, virtue_named};
use crate::character_rules::{Argument, Growth, GrowthKind, GrowthOffer, Refusal, Takes};
use crate::pwc::{Sheet, Virtue};

const MAX_HEARTS: u16 = 20;

/// One more heart container.
pub(super) const HEART: GrowthKind = GrowthKind::gift("heart", Takes::Nothing);
/// A virtue goes one rung up the ladder.
pub(super) const STEP_UP: GrowthKind = GrowthKind::gift("step-up", Takes::Stat(VIRTUES));
const STEP_DOWN: GrowthKind = GrowthKind::gift("step-down", Takes::Stat(VIRTUES));

pub(super) const KINDS: &[GrowthKind] = &[HEART, STEP_UP, STEP_DOWN];

pub(super) fn apply(sheet: &mut Sheet, growth: &Growth) -> Result<String, Refusal> {
    match (growth.kind, &growth.argument) {
        (HEART, Argument::Nothing) => add_heart(sheet),
        (STEP_UP, Argument::Stat(virtue)) => step(sheet, virtue_named(virtue)?, 1),
        (STEP_DOWN, Argument::Stat(virtue)) => step(sheet, virtue_named(virtue)?, -1),
        _ => Err(Refusal::new(
            "growth",
            "heroes of this game grow by hearts and virtues, not by points",
        )),
    }
}

pub(super) fn offers() -> Vec<GrowthOffer> {
    let steps = Virtue::ALL.into_iter().flat_map(|virtue| {
        [(STEP_UP, "up"), (STEP_DOWN, "down")].map(|(kind, way)| {
            let growth = kind.of(Argument::Stat(key(virtue)));
            GrowthOffer::new(growth, format!("Step {virtue} {way}"), None)
        })
    });
    let heart = GrowthOffer::new(HEART.of(Argument::Nothing), "Heart container".to_owned(), None);
    [heart].into_iter().chain(steps).collect()
}

/// `pwc.down`
pub(super) fn sleep(sheet: &mut Sheet) -> String {
    sheet.wounds = 0;
    sheet.spells.iter_mut().for_each(|spell| spell.spent = 0);
    "sleeps, and wakes with every heart and spell".to_owned()
}

/// `pwc.growth`
fn add_heart(sheet: &mut Sheet) -> Result<String, Refusal> {
    if sheet.full_hearts() >= MAX_HEARTS {
        return Err(Refusal::new("hearts", format!("hearts grow no further than {MAX_HEARTS}")));
    }
    sheet.hearts = Some(sheet.full_hearts() + 1);
    Ok(format!("gains a heart container, and has {}", sheet.full_hearts()))
}

/// `pwc.growth`
fn step(sheet: &mut Sheet, virtue: Virtue, rungs: isize) -> Result<String, Refusal> {
    let was = sheet.die(virtue);
    let Some(die) = was.stepped(rungs) else {
        return Err(Refusal::new("virtue", format!("{virtue} is a {was}, where the ladder ends")));
    };
    *[&mut sheet.power, &mut sheet.wisdom, &mut sheet.courage][virtue as usize] = Some(die);
    Ok(format!("steps {virtue} from {was} to {die}"))
}
