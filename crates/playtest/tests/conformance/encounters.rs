//! Random encounters, made from each game's vocabulary, so that a new key is covered unasked.

use fracas_engine::Side;
use fracas_files::{Draft, Field, FileKind, Library, NoFiles, Shape, vocabulary};
use fracas_games::{AnyEncounter, GameId};
use serde_json::{Map, Value, json};

use crate::random::Random;
use crate::{effects, scenarios};

/// Keys that must agree with others, or that would only slow the suite down.
const UNTOUCHED: [&str; 17] = [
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
    "effects",
];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Size {
    Any,
    /// Often small enough to solve.
    Small,
    /// With no effects written in it.
    Plain,
    /// With no scenario, in which one hidden fighter can change what tactics are about.
    Fight,
}

pub(crate) fn random(game: GameId, size: Size, random: &mut Random) -> (Draft, AnyEncounter) {
    let library = Library::built_in(game);
    let is_plain = size == Size::Plain || random.chance(30);
    let has_scenario = matches!(size, Size::Any | Size::Small) && !is_plain && random.chance(50);
    for _ in 0..1000 {
        let terms = vocabulary(game).encounter().iter();
        let terms: Vec<_> =
            terms.filter(|it| !library.lists().contains(&it.key.as_ref())).cloned().collect();
        let mut file = table(&terms, &library, random);
        file.insert("game".into(), json!(game));
        file.insert("tactics".into(), json!(random.one_of(&["basic", "smart"])));
        file.insert("conditions".into(), effects::conditions(&library, random));
        if random.chance(if size == Size::Small { 25 } else { 70 }) {
            file.insert("map".into(), map(random).into());
        }
        for side in ["heroes", "foes"] {
            let most = if size == Size::Small { 1 + u32::from(random.chance(40)) } else { 3 };
            let mut fighters: Vec<_> =
                (0..random.between(1, most)).map(|_| fighter(game, &library, random)).collect();
            for (nth, fighter) in fighters.iter_mut().enumerate() {
                fighter["name"] = json!(format!("{side} <{nth}>"));
                if fighter.get("mob").is_some() && random.chance(40) {
                    fighter["commander"] = json!(format!("{side} <0>"));
                }
            }
            file.insert(side.into(), fighters.into());
        }
        if has_scenario {
            scenarios::add(&mut file, &library, random);
        }
        let mut file = file.into();
        if is_plain {
            effects::strip(&mut file);
        }
        if let Ok(draft) = Draft::from_json_for(game, &file, FileKind::Encounter)
            && let Ok(encounter) = draft.encounter(&library, &NoFiles)
        {
            return (draft, encounter);
        }
    }
    panic!("no random encounter of {game} was valid");
}

pub(crate) fn reinforcements(game: GameId, random: &mut Random) -> Vec<Value> {
    let library = Library::built_in(game);
    let pack = json!({ "game": game, "conditions": effects::conditions(&library, random) });
    let library =
        library.with(&Draft::from_json_for(game, &pack, FileKind::Pack).unwrap()).unwrap();
    let side = *random.one_of(&Side::BOTH);
    let tries = (0..1000).map(|_| library.fighters(&fighter(game, &library, random), side));
    tries.flatten().next().unwrap()
}

pub(crate) fn map(random: &mut Random) -> String {
    let (width, height, clutter) = (random.between(3, 12), random.between(2, 10), random.below(40));
    let mut square =
        |_| if random.chance(clutter) { *random.one_of(&[',', '~', '#', '#']) } else { '.' };
    (0..height).map(|_| (0..width).map(&mut square).chain(['\n']).collect::<String>()).collect()
}

fn fighter(game: GameId, library: &Library, random: &mut Random) -> Value {
    let mut fighter = table(vocabulary(game).fighter(), library, random);
    if random.chance(40) {
        fighter.retain(|key, _| key == "mob" || key == "powers" || key == "items");
        fighter.insert("use".into(), json!(random.one_of(&library.list("creatures")).0));
    }
    fighter.into()
}

pub(crate) fn table(
    fields: &[Field],
    library: &Library,
    random: &mut Random,
) -> Map<String, Value> {
    let mut table = Map::new();
    for field in fields {
        let key: &str = field.key.as_ref();
        let percent = match key {
            "hidden" | "wounds" | "size" | "spent" | "willpower-spent" => 10,
            "weapons" | "powers" | "items" | "spells" | "raises" => 70,
            "area" | "conditions" | "answers" | "without" | "reusable" => 15,
            "traits" => 25,
            _ => 45,
        };
        if field.required
            || (!UNTOUCHED.contains(&key)
                && !scenarios::KEYS.contains(&key)
                && random.chance(percent))
        {
            let of_effects = effects::value(key, library, random);
            table.insert(
                key.to_owned(),
                of_effects.unwrap_or_else(|| value(&field.shape, library, random)),
            );
        }
    }
    effects::complete(&mut table, library, random);
    table
}

fn value(shape: &Shape, library: &Library, random: &mut Random) -> Value {
    match shape {
        Shape::Flag => json!(random.chance(50)),
        Shape::Number { min, max } => {
            let spread = *random.one_of(&[1, 3, 3, 6, 10]);
            json!((*min + i64::from(random.below(spread + 1))).min(*max))
        }
        Shape::Decimal { min, .. } => json!(min),
        Shape::Choice { choices } => json!(random.one_of(choices)),
        Shape::List { of, .. } => {
            (0..random.between(1, 3)).map(|_| value(of, library, random)).collect()
        }
        Shape::Table { list: Some(list), .. }
            if !library.list(list).is_empty() && random.chance(50) =>
        {
            json!({ "use": random.one_of(&library.list(list)).0 })
        }
        Shape::Table { fields, .. } => table(fields, library, random).into(),
        Shape::Either { shapes } => value(random.one_of(shapes), library, random),
        Shape::Text => json!("Thing"),
    }
}
