//! Random effects whose keys go together.

use fracas_engine::effects::Owner;
use fracas_files::{Field, Library, Shape, vocabulary};
use serde_json::{Map, Value, json};

use crate::random::Random;

/// Few, so that effects meet one another.
const CONDITIONS: [&str; 3] = ["Itchy", "Bold", "Sleepy"];
const TAGS: [&str; 2] = ["fire", "cold"];
const DOINGS: [&str; 14] = [
    "change", "change", "grant", "forbid", "immune", "damage", "damage", "heal", "inflict",
    "inflict", "cure", "push", "pull", "summon",
];

/// What an encounter lists, and so what its effects may name.
pub(crate) fn conditions(library: &Library, random: &mut Random) -> Value {
    let condition = |nth: usize| {
        let fades = random.one_of(&["turn-end", "turn-end", "fight", "rest", "never"]);
        // A condition inflicts only itself or those before it, which keeps the file from looping.
        let effects = list(Owner::Condition, &CONDITIONS[..=nth], library, random);
        json!({ "name": CONDITIONS[nth], "fades": fades, "stacks": random.chance(30), "effects": effects })
    };
    (0..CONDITIONS.len()).map(condition).collect()
}

/// A value for a key that has to do with effects, if it is one.
pub(crate) fn value(key: &str, library: &Library, random: &mut Random) -> Option<Value> {
    Some(match key {
        "tags" => json!([random.one_of(&TAGS)]),
        "conditions" => {
            json!([{ "use": random.one_of(&CONDITIONS), "severity": random.between(1, 3) }])
        }
        "traits" if random.chance(30) && !library.list("traits").is_empty() => {
            json!([random.one_of(&library.list("traits")).0])
        }
        "traits" => {
            json!([{ "name": "Knack", "effects": list(Owner::Trait, &CONDITIONS, library, random) }])
        }
        _ => return None,
    })
}

/// Makes a spell, an item or a power agree with its `effect`.
pub(crate) fn complete(gear: &mut Map<String, Value>, library: &Library, random: &mut Random) {
    if gear.get("effect").is_some_and(|it| it == "apply") {
        gear.insert("effects".into(), list(Owner::Gear, &CONDITIONS, library, random));
        if gear.contains_key("answers") {
            gear.remove("area");
        }
    } else {
        gear.retain(|key, _| key != "target" && key != "answers");
    }
}

/// Takes them all out of a file again.
pub(crate) fn strip(value: &mut Value) {
    if let Some(table) = value.as_object_mut() {
        table.retain(|key, _| !["traits", "conditions", "area", "without"].contains(&key.as_str()));
        table.values_mut().for_each(strip);
    } else if let Some(list) = value.as_array_mut() {
        list.retain(|it| it["effect"] != "apply");
        list.iter_mut().for_each(strip);
    }
}

fn list(owner: Owner, inflicted: &[&str], library: &Library, random: &mut Random) -> Value {
    let is_sound = |effect: &Value| {
        library.game().check_effect(effect, owner).is_ok()
            && (owner != Owner::Gear || effect["when"] == "lands")
    };
    let count = random.between(1, 3) as usize;
    let mut effects: Vec<_> = std::iter::repeat_with(|| effect(inflicted, library, random))
        .filter(is_sound)
        .take(count)
        .collect();
    // It is checked spelled out, and written by name.
    for summon in
        effects.iter_mut().filter_map(|it| it.get_mut("summon")).filter(|_| random.chance(60))
    {
        *summon = json!(library.list("creatures")[0].0);
    }
    effects.into()
}

fn effect(inflicted: &[&str], library: &Library, random: &mut Random) -> Value {
    let fields = vocabulary(library.game())
        .gear("traits")
        .iter()
        .find(|it| it.key == "effects")
        .unwrap()
        .shape
        .fields();
    let doing = *random.one_of(&DOINGS);
    let mut effect = Map::new();
    for Field { key, shape, .. } in fields {
        let percent = match key.as_str() {
            _ if key == doing => 100,
            "when" => 65,
            "on" => 50,
            "by" if doing == "change" => 100,
            "severity" | "most" | "within" | "resist" | "once" | "if" | "unless" => 25,
            _ => 0,
        };
        if random.chance(percent) {
            let value = match key.as_str() {
                "inflict" => json!(random.one_of(inflicted)),
                "summon" => json!({ "name": "Imp" }),
                _ => of_shape(key, shape, random),
            };
            effect.insert(key.clone(), value);
        }
    }
    effect.into()
}

fn of_shape(key: &str, shape: &Shape, random: &mut Random) -> Value {
    match shape {
        Shape::Flag => json!(random.chance(70)),
        Shape::Number { min, .. } | Shape::Decimal { min, .. } => {
            json!((*min).max(-2) + i64::from(random.below(if *min < 0 { 5 } else { 3 })))
        }
        Shape::Choice { choices } => json!(random.one_of(choices)),
        Shape::Either { shapes } => of_shape(key, &shapes[usize::from(random.chance(25))], random),
        Shape::Text => json!(random.one_of(if key == "tag" { &TAGS[..] } else { &CONDITIONS })),
        Shape::Table { fields, .. } => {
            let Field { key, shape, .. } = random.one_of(fields);
            json!({ key: of_shape(key, shape, random) })
        }
        Shape::List { .. } => unreachable!("an effect holds no list"),
    }
}
