//! A character or a creature as a sheet shows it, with every derived number worked out by the rules.

use std::fmt::Display;

use fracas_rules::acid_age::{self, Mob, Stat};
use fracas_rules::characters::Character;
use fracas_rules::pwc::{self, Virtue};
use fracas_rules::words::counted;
use fracas_rules::{GameId, Label};
use serde::Serialize;
use serde_json::{Value, json};

use crate::error::Result;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Sheet {
    /// The few numbers that fit beside a name.
    summary: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    ancestry: Option<String>,
    /// Life comes first.
    tracks: Vec<Track>,
    stats: Vec<Value>,
    numbers: Vec<Value>,
    /// What it carries and knows, by list.
    gear: serde_json::Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) figures: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Track {
    label: &'static str,
    now: u16,
    full: u16,
    /// The key of the body that holds how much is lost.
    key: &'static str,
}

impl Track {
    fn new(
        label: &'static str,
        full: impl Into<u16>,
        key: &'static str,
        lost: impl Into<u16>,
    ) -> Self {
        let full = full.into();
        Self { label, now: full.saturating_sub(lost.into()), full, key }
    }
}

impl Sheet {
    pub(super) fn of(character: &Character) -> Self {
        let stat = |label: &str, (measure, value): (&str, u8)| {
            let chance = character.pool(label).map_or(0.0, |pool| 1.0 - pool.weights()[0]);
            json!({ "key": label.to_lowercase(), "label": label, measure: value, "chance": chance })
        };
        match character {
            Character::Pwc(hero) => {
                let sides = |virtue| ("sides", hero.sheet.die(virtue).sides());
                let stats = Virtue::ALL.map(|virtue| stat(virtue.name(), sides(virtue))).into();
                Self { stats, ..Self::pwc(&hero.sheet) }
            }
            Character::AcidAge(hero) => {
                let dots = |stat| ("dots", hero.sheet.block.dots(stat));
                let stats = Stat::ALL.map(|it| stat(it.name(), dots(it))).into();
                Self { stats, ..Self::acid_age(&hero.sheet) }
            }
        }
    }

    fn pwc(sheet: &pwc::Sheet) -> Self {
        let dice = Virtue::ALL.map(|virtue| sheet.die(virtue).to_string()).join(" ");
        let weapons = sheet.weapons.iter().map(|it| carried(&it.label, it, None));
        let items = sheet.items.iter();
        let items = items.map(|it| carried(&it.label, it, Some(("quantity", it.quantity.into()))));
        let spells = sheet.spells.iter().map(|spell| {
            let uses = Track::new("Uses", spell.uses, "spent", spell.spent);
            carried(&spell.label, spell, Some(("uses", json!(uses))))
        });
        Self {
            summary: format!("{dice} · {}", counted(sheet.full_hearts(), "heart")),
            ancestry: sheet.ancestry.as_ref().map(|ancestry| ancestry.label.name.clone()),
            tracks: vec![Track::new("Hearts", sheet.full_hearts(), "wounds", sheet.wounds)],
            numbers: vec![number("Speed", sheet.full_speed(), "pwc.gear")],
            gear: [list("weapons", weapons), list("items", items), list("spells", spells)]
                .into_iter()
                .collect(),
            ..Self::default()
        }
    }

    fn acid_age(sheet: &acid_age::Sheet) -> Self {
        let block = &sheet.block;
        let (health, defense) = (block.full_health(), block.base_defense());
        let figures = sheet.mob.as_ref().map(|mob| match mob {
            Mob::Figures(figures) => *figures,
            Mob::Kinds(kinds) => kinds.iter().map(|kind| kind.figures).sum(),
        });
        let mut numbers = vec![
            number("Defense", defense, "acid.derived"),
            number("Speed", block.full_speed(), "acid.derived"),
        ];
        if figures.is_some() || block.morale.is_some() {
            numbers.push(number("Morale", block.base_morale(), "acid.morale"));
        }
        let weapons = block.weapons.iter().flatten().map(|it| carried(&it.label, it, None));
        let powers = sheet.powers.iter().map(|power| {
            carried(&power.label, power, (power.levels > 1).then(|| ("level", power.level.into())))
        });
        let fierce = block.dots(Stat::Fierce);
        let (willpower, spent) = (block.full_willpower(), sheet.willpower_spent);
        Self {
            summary: format!("Fierce {fierce} · Health {health} · Defense {defense}"),
            tracks: vec![
                Track::new("Health", health, "wounds", sheet.wounds),
                Track::new("Willpower", willpower, "willpower-spent", spent),
            ],
            numbers,
            gear: [list("weapons", weapons), list("powers", powers)].into_iter().collect(),
            points: Some(sheet.points),
            figures,
            ..Self::default()
        }
    }
}

fn number(label: &str, value: u8, rule: &str) -> Value {
    json!({ "label": label, "value": value, "rule": rule })
}

fn list(key: &str, pieces: impl Iterator<Item = Value>) -> (String, Value) {
    (key.to_owned(), pieces.collect())
}

fn carried(label: &Label, does: &impl Display, more: Option<(&str, Value)>) -> Value {
    let mut piece = json!({ "name": label.name, "description": label.description, "summary": does.to_string() });
    if let Some((key, value)) = more {
        piece[key] = value;
    }
    piece
}

/// What a piece of gear does, as a sheet that held it would say.
pub(super) fn gear_summary(game: GameId, list: &str, piece: &Value) -> Result<String> {
    if list == "ancestries" {
        let ancestry: pwc::Ancestry = serde_json::from_value(piece.clone())?;
        let (virtue, ancestry) = (ancestry.virtue, Some(ancestry));
        let die = pwc::Sheet { ancestry, ..pwc::Sheet::default() }.die(virtue);
        return Ok(format!("{virtue} {die}"));
    }
    let holder = Sheet::of(&Character::from_value(game, &json!({ "name": "", list: [piece] }))?);
    Ok(holder.gear[list][0]["summary"].as_str().unwrap_or_default().to_owned())
}
