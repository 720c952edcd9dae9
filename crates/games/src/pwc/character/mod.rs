//! PWC's heroes between fights: making them, their gifts, their challenges and their sheets.

mod challenge;
mod creation;
mod growth;
mod view;

use fracas_dice::{Pool, Roller};
use fracas_engine::Entry;
use fracas_engine::effects::Number;

use self::challenge::PartyChallenge;
use super::{Pwc, Sheet, Virtue};
use crate::character_rules::{
    Build, Call, CallKind, CallRequest, CharacterOptions, CharacterRules, GearLists, GearSummary,
    Growth, GrowthOffer, RawGear, Recipe, Refusal, SheetView, Stats,
};

const VIRTUES: Stats = Stats {
    noun: "virtue",
    names: &[Virtue::Power.name(), Virtue::Wisdom.name(), Virtue::Courage.name()],
    keys: &["power", "wisdom", "courage"],
};

fn virtue_named(name: &str) -> Result<Virtue, Refusal> {
    Ok(Virtue::ALL[VIRTUES.position(name)?])
}

fn key(virtue: Virtue) -> &'static str {
    VIRTUES.keys[virtue as usize]
}

fn modifier(entry: &Entry<Sheet>, number: Number) -> i32 {
    entry.modifier(number, entry.sheet.full_hearts().saturating_sub(entry.sheet.wounds).into())
}

/// The dice of one attempt.
fn pool_of(entry: &Entry<Sheet>, virtue: Virtue) -> Pool {
    entry.sheet.success.changed_pool(entry.sheet.die(virtue), 1, modifier(entry, Number::CheckDice))
}

impl CharacterRules for Pwc {
    const OPTIONS: CharacterOptions = CharacterOptions {
        stats: VIRTUES,
        recipe: creation::RECIPE,
        growths: growth::KINDS,
        call_kind: CallKind::Challenge,
        build_kit: &[],
        build_gear: &creation::CARRIED,
        audited: &["items", "spells"],
        yardsticks: &[(growth::HEART, "A heart container"), (growth::STEP_UP, "A step up in {}")],
    };

    fn sheet(entry: &Entry<Sheet>) -> SheetView {
        view::of(entry)
    }

    fn create(recipe: &Recipe, gear: &dyn GearLists) -> Result<Sheet, Refusal> {
        creation::create(recipe, gear)
    }

    fn complete(recipe: &mut Recipe, gear: &dyn GearLists, roller: &mut Roller) {
        creation::complete(recipe, gear, roller);
    }

    fn rest(entry: &mut Entry<Sheet>) -> String {
        growth::sleep(&mut entry.sheet)
    }

    fn grow(sheet: &mut Sheet, growth: &Growth, _: &dyn GearLists) -> Result<String, Refusal> {
        growth::apply(sheet, growth)
    }

    fn offers(_: &Sheet, _: &dyn GearLists) -> Vec<GrowthOffer> {
        growth::offers()
    }

    fn call(party: &[&Entry<Sheet>], request: CallRequest) -> Result<Call, Refusal> {
        Ok(Call::Challenge(Box::new(PartyChallenge::new(party, request)?)))
    }

    fn pool(entry: &Entry<Sheet>, virtue: &str) -> Result<Pool, Refusal> {
        Ok(pool_of(entry, virtue_named(virtue)?))
    }

    fn describe_gear(list: &str, gear: RawGear) -> Result<GearSummary, Refusal> {
        view::of_gear(list, gear)
    }

    fn builds(
        base: &Recipe,
        varied: Option<&str>,
        gear: &dyn GearLists,
    ) -> Result<Vec<Build>, Refusal> {
        creation::builds(base, varied.unwrap_or("weapons"), gear)
    }
}
