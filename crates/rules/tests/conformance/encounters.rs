//! Random encounters, made from each game's vocabulary, so that a new key is covered unasked.

use fracas_rules::files::{Draft, Field, FileKind, Library, NoFiles, Shape, vocabulary};
use fracas_rules::{Encounter, GameId, Side};
use serde_json::{Map, Value, json};

use crate::luck::Luck;

/// Keys that must agree with others, or that would only slow the suite down.
const UNTOUCHED: [&str; 16] = [
    "format",
    "game",
    "name",
    "description",
    "origin",
    "map",
    "packs",
    "heroes",
    "foes",
    "use",
    "count",
    "at",
    "commander",
    "requires",
    "tactics",
    "side",
];

pub(crate) fn random(game: GameId, luck: &mut Luck) -> (Draft, Encounter) {
    let library = Library::built_in(game);
    for _ in 0..1000 {
        let terms = vocabulary(game).encounter().iter();
        let terms: Vec<_> =
            terms.filter(|it| !library.lists().contains(&it.key.as_ref())).cloned().collect();
        let mut file = table(&terms, &library, luck);
        file.insert("game".into(), json!(game));
        file.insert("tactics".into(), json!(luck.one_of(&["basic", "smart"])));
        if luck.chance(70) {
            file.insert("map".into(), map(luck).into());
        }
        for side in ["heroes", "foes"] {
            let mut fighters: Vec<_> =
                (0..luck.between(1, 3)).map(|_| fighter(game, &library, luck)).collect();
            for (nth, fighter) in fighters.iter_mut().enumerate() {
                fighter["name"] = json!(format!("{side} <{nth}>"));
                if fighter.get("mob").is_some() && luck.chance(40) {
                    fighter["commander"] = json!(format!("{side} <0>"));
                }
            }
            file.insert(side.into(), fighters.into());
        }
        if let Ok(draft) = Draft::from_json(&file.into(), FileKind::Encounter)
            && let Ok(encounter) = draft.encounter(&library, &NoFiles)
        {
            return (draft, encounter);
        }
    }
    panic!("no random encounter of {game} was valid");
}

pub(crate) fn reinforcements(game: GameId, luck: &mut Luck) -> Vec<Value> {
    let library = Library::built_in(game);
    let side = *luck.one_of(&Side::BOTH);
    let tries = (0..1000).map(|_| library.fighters(&fighter(game, &library, luck), side));
    tries.flatten().next().unwrap()
}

pub(crate) fn map(luck: &mut Luck) -> String {
    let (width, height, clutter) = (luck.between(3, 12), luck.between(2, 10), luck.below(40));
    let mut square =
        |_| if luck.chance(clutter) { *luck.one_of(&[',', '~', '#', '#']) } else { '.' };
    (0..height).map(|_| (0..width).map(&mut square).chain(['\n']).collect::<String>()).collect()
}

fn fighter(game: GameId, library: &Library, luck: &mut Luck) -> Value {
    let mut fighter = table(vocabulary(game).fighter(), library, luck);
    if luck.chance(40) {
        fighter.retain(|key, _| key == "mob" || key == "powers" || key == "items");
        fighter.insert("use".into(), json!(luck.one_of(&library.list("creatures")).0));
    }
    fighter.into()
}

fn table(fields: &[Field], library: &Library, luck: &mut Luck) -> Map<String, Value> {
    let mut table = Map::new();
    for field in fields {
        let key: &str = field.key.as_ref();
        let percent = match key {
            "hidden" | "wounds" | "size" | "spent" | "willpower-spent" => 10,
            "weapons" | "powers" | "items" | "spells" | "raises" => 70,
            _ => 45,
        };
        if field.required || (!UNTOUCHED.contains(&key) && luck.chance(percent)) {
            table.insert(key.to_owned(), value(&field.shape, library, luck));
        }
    }
    table
}

fn value(shape: &Shape, library: &Library, luck: &mut Luck) -> Value {
    match shape {
        Shape::Flag => json!(luck.chance(50)),
        Shape::Number { min, max } => {
            let spread = *luck.one_of(&[1, 3, 3, 6, 10]);
            json!((*min + u64::from(luck.below(spread + 1))).min(*max))
        }
        Shape::Choice { choices } => json!(luck.one_of(choices)),
        Shape::List { of, .. } => {
            (0..luck.between(1, 3)).map(|_| value(of, library, luck)).collect()
        }
        Shape::Table { list: Some(list), .. } if luck.chance(50) => {
            json!({ "use": luck.one_of(&library.list(list)).0 })
        }
        Shape::Table { fields, .. } => table(fields, library, luck).into(),
        Shape::Either { shapes } => value(luck.one_of(shapes), library, luck),
        _ => json!("Thing"),
    }
}
