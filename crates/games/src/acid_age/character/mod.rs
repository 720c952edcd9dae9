//! Acid Age's characters between fights: making them, their points, their checks and their sheets.

pub(super) mod check;
mod creation;
mod growth;
pub(super) mod hardship;
pub(super) mod split;
pub(super) mod tools;
pub(super) mod view;

use fracas_dice::{Pool, Roller};
use fracas_engine::Entry;
use fracas_engine::effects::Number;

use self::check::StatCheck;
use super::{AcidAge, Mob, Sheet, Stat};
use crate::character_rules::{
    Build, Call, CallKind, CallRequest, CharacterOptions, CharacterRules, Check, GearLists,
    GearSummary, Growth, GrowthOffer, RawGear, Recipe, Refusal, SheetView, Stats, Throw, Thrown,
};

const STATS: Stats = Stats {
    noun: "stat",
    names: &[Stat::Fierce.name(), Stat::Dark.name(), Stat::Primal.name(), Stat::Presence.name()],
    keys: &["fierce", "dark", "primal", "presence"],
};

fn stat_named(name: &str) -> Result<Stat, Refusal> {
    Ok(Stat::ALL[STATS.position(name)?])
}

fn key(stat: Stat) -> &'static str {
    STATS.keys[stat as usize]
}

fn modifier(entry @ Entry { sheet, .. }: &Entry<Sheet>, number: Number) -> i32 {
    let kinds = sheet.mob.as_ref().map_or_else(|| Mob::Figures(1).kinds(), Mob::kinds);
    let full = kinds
        .iter()
        .map(|it| it.figures.saturating_mul(it.block.within(&sheet.block).full_health().into()));
    entry.modifier(number, full.fold(0, u32::saturating_add).saturating_sub(sheet.wounds.into()))
}

impl CharacterRules for AcidAge {
    const OPTIONS: CharacterOptions = CharacterOptions {
        stats: STATS,
        recipe: creation::RECIPE,
        growths: growth::KINDS,
        call_kind: CallKind::Check,
        // A weapon, and the attack that gives Dark some work to do.
        build_kit: &["spear", "blood-rot"],
        build_gear: &[],
        audited: &["powers"],
        yardsticks: &[(growth::RAISE, "A dot of {}")],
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
        hardship::rest(entry)
    }

    fn grow(sheet: &mut Sheet, growth: &Growth, gear: &dyn GearLists) -> Result<String, Refusal> {
        growth::apply(sheet, growth, gear)
    }

    fn split(sheet: &Sheet, figures: u32) -> Option<[Sheet; 2]> {
        split::after(sheet, figures)
    }

    fn offers(sheet: &Sheet, gear: &dyn GearLists) -> Vec<GrowthOffer> {
        growth::offers(sheet, gear)
    }

    fn call(party: &[&Entry<Sheet>], request: CallRequest) -> Result<Call, Refusal> {
        let check =
            |entry: &&Entry<Sheet>| Ok(Box::new(StatCheck::new(entry, request)?) as Box<dyn Check>);
        party.iter().map(check).collect::<Result<_, _>>().map(Call::Checks)
    }

    fn pool(entry: &Entry<Sheet>, stat: &str) -> Result<Pool, Refusal> {
        Ok(check::pool_of(entry, stat_named(stat)?))
    }

    fn throw(entry: &Entry<Sheet>, stat: &str) -> Result<Throw, Refusal> {
        Ok(check::throw(entry, stat_named(stat)?, None))
    }

    fn wear(entry: &mut Entry<Sheet>, stat: &str, thrown: &Thrown) -> Option<String> {
        tools::wear(entry, &[stat_named(stat).ok()?.into()], thrown)
    }

    fn describe_gear(list: &str, gear: RawGear) -> Result<GearSummary, Refusal> {
        view::of_gear(list, gear)
    }

    fn builds(
        base: &Recipe,
        varied: Option<&str>,
        _: &dyn GearLists,
    ) -> Result<Vec<Build>, Refusal> {
        match varied {
            None => Ok(creation::builds(base)),
            Some(_) => Err(Refusal::new("gear", "Acid Age builds differ only in their dots")),
        }
    }
}
