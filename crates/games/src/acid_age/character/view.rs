//! How a sheet and a piece of gear are shown.

use fracas_engine::effects::Number;
use fracas_engine::words::{counted, dice, listed, range};
use fracas_engine::{Entry, speed_with};

use super::check::pool_of;
use super::{key, modifier};
use crate::acid_age::mob::on_a_d10;
use crate::acid_age::things::{Bonus, Slots, Thing};
use crate::acid_age::travel::{Recipe, Terrain};
use crate::acid_age::{Block, Item, Mob, Nature, Power, Sheet, Sort, Stat, Weapon};
use crate::character_rules::{
    Carried, Emphasis, GearSummary, KeyValue, Load, Rating, RawGear, Refusal, SheetNumber,
    SheetStat, SheetView, Symbol, Track,
};

pub(super) fn of(entry @ Entry { sheet, .. }: &Entry<Sheet>) -> SheetView {
    let block = &as_it_plays(entry);
    let (fierce, health) = (block.dots(Stat::Fierce), block.full_health());
    let spent = ("willpower-spent", sheet.willpower_spent);
    let notes = [("Nature", nature(block)), ("Mob", sheet.mob.as_ref().map(mob))];
    let weapons = block.weapons.iter().flatten();
    SheetView {
        summary: format!("Fierce {fierce} · Health {health} · Defense {}", block.base_defense()),
        outline: outline(block),
        tracks: vec![
            life(sheet),
            Track::new("Willpower", Symbol::Spark, block.full_willpower(), spent),
        ],
        stats: Stat::ALL.map(|it| stat(entry, it)).into(),
        numbers: numbers(block, sheet),
        notes: notes.into_iter().filter_map(|(label, text)| Some((label, text?))).collect(),
        derived: derived(&sheet.block),
        gear: vec![
            ("weapons", weapons.map(|it| weapon(sheet, it)).collect()),
            ("items", sheet.items.iter().map(|it| item(sheet, it)).collect()),
            ("powers", sheet.powers.iter().map(power).collect()),
        ],
        points: Some(sheet.points),
        figures: sheet.mob.as_ref().map(Mob::figures),
        load: Some(load(sheet)),
        ..SheetView::default()
    }
}

pub(in crate::acid_age) fn life(sheet: &Sheet) -> Track {
    Track::new("Health", Symbol::Drop, sheet.block.full_health(), ("wounds", sheet.wounds))
}

pub(in crate::acid_age) fn load(sheet: &Sheet) -> Load {
    let (load, slowed, counts) = (sheet.load(), sheet.encumbrance(), sheet.switches.encumbrance);
    Load { used: load.used.into(), room: load.room.into(), slowed, counts, rule: "acid.slots" }
}

/// Its numbers, with what its traits and conditions do to them.
fn as_it_plays(entry: &Entry<Sheet>) -> Block {
    let block = &entry.sheet.block;
    let speed = block.full_speed().saturating_sub(entry.sheet.encumbrance());
    Block {
        speed: Some(speed_with(speed, modifier(entry, Number::Speed))),
        defense: Some(on_a_d10(block.base_defense(), modifier(entry, Number::Defense))),
        morale: Some(on_a_d10(block.base_morale(), modifier(entry, Number::Morale))),
        ..block.clone()
    }
}

fn outline(block: &Block) -> Vec<String> {
    let filled = Stat::ALL.into_iter().filter(|&stat| block.dots(stat) > 0);
    let derived = [
        format!("Health {}", block.full_health()),
        format!("Defense {}", block.base_defense()),
        format!("Speed {}", block.full_speed()),
    ];
    filled.map(|stat| format!("{stat} {}", block.dots(stat))).chain(derived).collect()
}

fn derived(block: &Block) -> Vec<(&'static str, KeyValue)> {
    let dots = Stat::ALL.map(|stat| (key(stat), block.dots(stat).into()));
    let rest = [
        ("speed", block.full_speed().into()),
        ("health", block.full_health()),
        ("willpower", block.full_willpower().into()),
        ("defense", block.base_defense().into()),
        ("morale", block.base_morale().into()),
    ];
    dots.into_iter().chain(rest).map(|(key, value)| (key, KeyValue::Number(value))).collect()
}

fn stat(entry: &Entry<Sheet>, stat: Stat) -> SheetStat {
    let rating = Rating::Dots(entry.sheet.block.dots(stat));
    SheetStat { key: key(stat), label: stat.name(), rating, pool: pool_of(entry, stat) }
}

fn numbers(block: &Block, sheet: &Sheet) -> Vec<SheetNumber> {
    let number = |label, value, rule, emphasis| SheetNumber { label, value, rule, emphasis };
    let morale_matters = sheet.mob.is_some() || sheet.block.morale.is_some();
    let morale = if morale_matters { Emphasis::Usual } else { Emphasis::LeftOut };
    vec![
        number("Speed", block.full_speed(), "acid.derived", Emphasis::Usual),
        number("Defense", block.base_defense(), "acid.derived", Emphasis::First),
        number("Morale", block.base_morale(), "acid.morale", morale),
    ]
}

fn nature(block: &Block) -> Option<String> {
    let sort = block.nature.and_then(|nature| match nature {
        Nature::Folk => None,
        Nature::Beast => Some("a beast"),
        Nature::Shadow => Some("of shadow"),
    });
    let fearless = (block.fearless == Some(true)).then_some("fearless");
    let dreadful = (block.dreadful == Some(true)).then_some("dreadful");
    let traits: Vec<_> = [sort, fearless, dreadful].into_iter().flatten().collect();
    (!traits.is_empty()).then(|| traits.join(", "))
}

fn mob(mob: &Mob) -> String {
    match mob {
        Mob::Figures(figures) => counted(*figures, "figure"),
        Mob::Kinds(kinds) => {
            let kinds = kinds.iter().map(|kind| format!("{} {}", kind.figures, kind.name));
            kinds.collect::<Vec<_>>().join(", ")
        }
    }
}

fn weapon(sheet: &Sheet, weapon: &Weapon) -> Carried {
    let carried = Carried::new(&weapon.label, &weapon_does(weapon));
    thing(carried, weapon.thing.slots, weapon.bonus(sheet.weapon_switches()))
}

fn item(sheet: &Sheet, item: &Item) -> Carried {
    let group = item.sort.map(|sort| match sort {
        Sort::Food => "Food",
        Sort::Material => "Materials",
    });
    let carried = Carried::new(&item.label, &item_does(item));
    let carried = Carried { quantity: Some(item.quantity), group, ..carried };
    thing(carried, item.load(), item.bonus(sheet.switches))
}

fn thing(carried: Carried, slots: Slots, bonus: Bonus) -> Carried {
    Carried { slots: Some(slots.into()), wear: bonus.wears.then_some(bonus.view()), ..carried }
}

pub(in crate::acid_age) fn weapon_does(weapon: &Weapon) -> String {
    let notes = [
        suits(&weapon.thing),
        weapon.grapples.then(|| "grapples on a hit".to_owned()),
        weapon.ammunition.as_ref().map(|name| format!("shoots {name}")),
    ];
    notes.into_iter().flatten().fold(weapon.to_string(), |does, note| format!("{does}, {note}"))
}

pub(in crate::acid_age) fn item_does(item: &Item) -> String {
    let bonus = (item.dice > 0).then(|| format!("+{}", dice(item.dice)));
    let used_up = item.is_consumable().then(|| "used up in place of a move".to_owned());
    let reach = (item.range > 1).then(|| range(item.range));
    let notes = Vec::from_iter([bonus, suits(&item.thing), used_up, reach].into_iter().flatten());
    let does = format!("{}{}", notes.join(", "), item.usage);
    does.trim_start_matches([',', '.', ' ']).to_owned()
}

fn suits(thing: &Thing) -> Option<String> {
    let tasks = Vec::from_iter(thing.suits.iter().map(ToString::to_string));
    (!tasks.is_empty()).then(|| format!("for {}", listed(&tasks)))
}

fn power(power: &Power) -> Carried {
    let (level, levels) = (power.levels > 1).then_some((power.level, power.levels)).unzip();
    Carried { level, levels, ..Carried::new(&power.label, power) }
}

pub(super) fn of_gear(list: &str, gear: RawGear) -> Result<GearSummary, Refusal> {
    Ok(match list {
        "weapons" => GearSummary::of(&weapon_does(&gear.read()?)),
        "powers" => {
            let power: Power = gear.read()?;
            GearSummary { terms: Some(price(&power)), ..GearSummary::of(&power) }
        }
        "items" => match item_does(&gear.read()?) {
            does if does.is_empty() => {
                GearSummary { is_plain: true, ..GearSummary::of(&"carried") }
            }
            does => GearSummary::of(&does),
        },
        "recipes" => GearSummary::of(&gear.read::<Recipe>()?),
        "terrains" => GearSummary::of(&gear.read::<Terrain>()?),
        _ => GearSummary::default(),
    })
}

fn price(power: &Power) -> String {
    let cost = power.cost.map_or("not for sale".to_owned(), |cost| format!("costs {cost}"));
    let each = if power.levels > 1 { " a level" } else { "" };
    let needs = power.requires.as_ref().map(|name| format!(", needs {name}"));
    format!("{cost}{each}{}", needs.unwrap_or_default())
}
