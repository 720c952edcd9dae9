//! How a sheet and a piece of gear are shown.

use fracas_engine::effects::Number;
use fracas_engine::words::counted;
use fracas_engine::{Entry, speed_with};

use super::{key, modifier, pool_of};
use crate::character_rules::{
    Carried, Emphasis, GearSummary, KeyValue, Rating, RawGear, Refusal, SheetNumber, SheetStat,
    SheetView, Symbol, Track,
};
use crate::pwc::{Ancestry, Item, Sheet, Spell, Virtue, Weapon};

pub(super) fn of(entry @ Entry { sheet, .. }: &Entry<Sheet>) -> SheetView {
    let (hearts, speed) =
        (sheet.full_hearts(), speed_with(sheet.full_speed(), modifier(entry, Number::Speed)));
    let dice = Virtue::ALL.map(|virtue| sheet.die(virtue).to_string());
    let virtues = Virtue::ALL.iter().zip(&dice).map(|(virtue, die)| format!("{virtue} {die}"));
    SheetView {
        summary: format!("{} · {}", dice.join(" "), counted(hearts, "heart")),
        outline: virtues.chain([counted(hearts, "heart"), format!("Speed {speed}")]).collect(),
        ancestry: sheet.ancestry.as_ref().map(|ancestry| ancestry.label.name.clone()),
        tracks: vec![Track::new("Hearts", Symbol::Heart, hearts, ("wounds", sheet.wounds))],
        stats: Virtue::ALL.map(|virtue| stat(entry, virtue)).into(),
        numbers: vec![SheetNumber {
            label: "Speed",
            value: speed,
            rule: "pwc.gear",
            emphasis: Emphasis::Usual,
        }],
        derived: derived(sheet),
        gear: vec![
            ("weapons", sheet.weapons.iter().map(|it| Carried::new(&it.label, it)).collect()),
            ("items", sheet.items.iter().map(item).collect()),
            ("spells", sheet.spells.iter().map(spell).collect()),
        ],
        ..SheetView::default()
    }
}

fn derived(sheet: &Sheet) -> Vec<(&'static str, KeyValue)> {
    let dice = Virtue::ALL.map(|it| (key(it), KeyValue::Word(sheet.die(it).to_string())));
    let rest = [("hearts", sheet.full_hearts()), ("speed", sheet.full_speed().into())];
    dice.into_iter().chain(rest.map(|(key, value)| (key, KeyValue::Number(value)))).collect()
}

fn stat(entry: &Entry<Sheet>, virtue: Virtue) -> SheetStat {
    let rating = Rating::Die(entry.sheet.die(virtue).sides());
    SheetStat { key: key(virtue), label: virtue.name(), rating, pool: pool_of(entry, virtue) }
}

fn item(item: &Item) -> Carried {
    Carried { quantity: Some(item.quantity), ..Carried::new(&item.label, item) }
}

fn spell(spell: &Spell) -> Carried {
    let uses = Track::new("Uses", Symbol::Spark, spell.uses, ("spent", spell.spent));
    Carried { uses: Some(uses), ..Carried::new(&spell.label, spell) }
}

pub(super) fn of_gear(list: &str, gear: RawGear) -> Result<GearSummary, Refusal> {
    Ok(match list {
        "ancestries" => {
            let ancestry: Ancestry = gear.read()?;
            let virtue = ancestry.virtue;
            let die = Sheet { ancestry: Some(ancestry.clone()), ..Sheet::default() }.die(virtue);
            GearSummary::of(&format!("{virtue} {die}{}", ancestry.qualities))
        }
        "weapons" => GearSummary::of(&gear.read::<Weapon>()?),
        "items" => {
            let item: Item = gear.read()?;
            GearSummary { is_plain: item.is_plain(), ..GearSummary::of(&item) }
        }
        "spells" => {
            let spell: Spell = gear.read()?;
            GearSummary { terms: Some(format!("uses: {}", spell.uses)), ..GearSummary::of(&spell) }
        }
        _ => GearSummary::default(),
    })
}
