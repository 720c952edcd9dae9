//! Random walls, objects, objectives and waves, for a random encounter.

use fracas_files::{Library, vocabulary};
use serde_json::{Map, Value, json};

use crate::encounters::table;
use crate::random::Random;

/// The keys that only [`add`] sets.
pub(crate) const KEYS: [&str; 19] = [
    "fog",
    "walls",
    "windows",
    "doors",
    "zones",
    "chests",
    "piles",
    "levers",
    "signs",
    "traps",
    "objectives",
    "arrives",
    "guards",
    "unaware",
    "from",
    "to",
    "challenge",
    "key",
    "item",
];

pub(crate) fn add(file: &mut Map<String, Value>, library: &Library, random: &mut Random) {
    let rows: Vec<_> =
        file.get("map").and_then(Value::as_str).unwrap_or_default().lines().map(str::len).collect();
    let size = [rows.first().copied().unwrap_or(0) as u32, rows.len() as u32];
    let entry = |list: &str, random: &mut Random| -> Value {
        let fields = vocabulary(library.game())
            .encounter()
            .iter()
            .find(|it| it.key == list)
            .unwrap()
            .shape
            .fields();
        table(fields, library, random).into()
    };
    let mut challenge = entry("challenges", random);
    challenge["name"] = json!("Riddle");
    file.insert("challenges".into(), json!([challenge]));
    let mut objectives =
        vec![json!({ "survive": random.between(1, 4) }), json!({ "complete": "Riddle" })];
    let mut arrivals = vec![json!(1), json!(2), json!(3), json!("heroes <0>"), json!("foes <0>")];
    if !rows.is_empty() {
        furnish(file, size, &entry, random);
        objectives.extend([json!({ "reach": "Spot" }), json!({ "hold": "Spot", "rounds": 2 })]);
        arrivals.extend([json!("Gate"), json!("Spot")]);
    }
    let objective = |random: &mut Random| {
        let [side, other] =
            *random.one_of(&[["heroes", "foes"], ["heroes", "foes"], ["foes", "heroes"]]);
        let mut it = if random.chance(30) {
            json!({ "defeat": [format!("{other} <0>")] })
        } else {
            random.one_of(&objectives).clone()
        };
        it["side"] = json!(side);
        it
    };
    file.insert("objectives".into(), (0..random.below(3)).map(|_| objective(random)).collect());
    for (side, percent) in [("heroes", 8), ("foes", 35)] {
        for fighter in file[side].as_array_mut().unwrap() {
            let roles = [
                ("arrives", random.one_of(&arrivals).clone()),
                ("unaware", json!(true)),
                ("guards", json!("Spot")),
            ];
            for (key, value) in roles.into_iter().take(if rows.is_empty() { 2 } else { 3 }) {
                if random.chance(percent) {
                    fighter[key] = value;
                }
            }
        }
    }
}

fn furnish(
    file: &mut Map<String, Value>,
    size: [u32; 2],
    entry: &dyn Fn(&str, &mut Random) -> Value,
    random: &mut Random,
) {
    let square = |random: &mut Random| json!(size.map(|side| random.below(side)));
    // A wall across the map, with a door in it.
    let (x, y) = (random.between(1, size[0] - 1), random.below(size[1]));
    let x = f64::from(x) + if random.chance(15) { 0.5 } else { 0.0 };
    file.insert(
        (*random.one_of(&["walls", "walls", "windows"])).into(),
        json!([[[x, 0], [x, y]], [[x, y + 1], [x, size[1]]]]),
    );
    let mut door =
        json!({ "name": "Gate", "from": [x, y], "to": [x, y + 1], "secret": random.chance(15) });
    let (key, value) = random
        .one_of(&[
            ("key", "Thing"),
            ("challenge", "Riddle"),
            ("state", "closed"),
            ("state", "closed"),
            ("state", "open"),
        ])
        .to_owned();
    door[key] = json!(value);
    file.insert("doors".into(), json!([door]));
    file.insert("fog".into(), json!(random.chance(50)));
    file.insert(
        "zones".into(),
        json!([{ "name": "Spot", "squares": [square(random), square(random)] }]),
    );
    for list in ["chests", "piles", "levers", "signs", "traps", "traps"] {
        let mut it = entry(list, random);
        it["at"] = square(random);
        it.as_object_mut().unwrap().remove("size");
        if list == "levers" {
            it["doors"] = json!(["Gate"]);
        } else if list == "traps" {
            it["effects"] = json!([{ "damage": random.between(1, 3) }, { "inflict": random.one_of(&["Itchy", "Sleepy"]) }]);
        }
        if random.chance(60) {
            file.entry(list).or_insert(json!([])).as_array_mut().unwrap().push(it);
        }
    }
}
