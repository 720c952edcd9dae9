//! Wrong effects, the limits on them, and effects in a spreadsheet.

use fracas_files::import;
use fracas_files::{Library, NoFiles};
use serde_json::json;

use crate::import::{creatures, read};
use crate::{draft, refusal, setup, with_foe};

/// A foe whose one trait has this effect, on line 8.
fn with_effect(game: &str, effect: &str) -> String {
    with_foe(game, &format!("[[foes.traits]]\nname = 'Odd'\neffects = [\n{{ {effect} }},\n]"))
}

#[test]
fn a_wrong_effect_has_its_line_and_a_mend() {
    for (effect, message, mend) in [
        ("when = 'hurts'", "does nothing", "`when` with one of damage"),
        ("when = 'hurst', damage = 1", "hurst", "`hurts`"),
        ("when = 'hurts', damage = 1, heal = 1", "does one thing", "two effects"),
        ("damage = 1", "needs a moment", "turn-start"),
        ("change = 'speed'", "`by` is missing", "by = 1"),
        ("change = 'speed', by = 1, when = 'hurts'", "holds all the time", "in a condition"),
        ("change = 'speed', by = 'severity'", "only a condition", "a number"),
        ("change = 'morale', by = 1", "morale", "attack-dice"),
        ("when = 'lands', damage = 1", "only a spell", "hurts"),
        ("when = 'turn-start', on = 'other', damage = 1", "no other party", "enemies"),
        ("when = 'hurts', push = 1", "cannot push itself", "on = "),
        ("when = 'hurts', inflict = 'poisned'", "poisned", "`poisoned`"),
        ("when = 'hurts', cure = 'poisned'", "poisned", "`poisoned`"),
        ("when = 'hurts', summon = 'raidr'", "raidr", "`raider`"),
        ("when = 'hurts', inflict = 'poisoned', severity = 21", "21", "1 to 20"),
        ("when = 'hurts', damage = 1, resist = 'fierce'", "fierce", "power"),
        ("change = 'speed', by = 1, if = { life = 2 }", "life", "life-at-most"),
    ] {
        let problems = refusal(&with_effect("pwc", effect));
        let problem = &problems[0];
        assert_eq!((problems.len(), problem.line), (1, 8), "{effect}: {problems}");
        assert!(
            problem.message.contains(message) && problem.mend.contains(mend),
            "{effect}: {problem}"
        );
    }
}

#[test]
fn each_limit_is_reached_and_refused_past() {
    let list = |count: usize, entry: &dyn Fn(usize) -> String| {
        format!("[{}]", Vec::from_iter((0..count).map(entry)).join(", "))
    };
    let effects = |count| list(count, &|_| "{ change = 'speed', by = 1 }".to_owned());
    let named = |nth, count| format!("{{ name = 'T{nth}', effects = {} }}", effects(count));
    let effects_of_a_trait = |count| format!("traits = [{}]", named(0, count));
    let traits = |count| format!("traits = {}", list(count, &|nth| named(nth, 1)));
    let effects_in_all = |count: usize| {
        format!(
            "traits = {}",
            list(count.div_ceil(16), &|nth| named(nth, (count - 16 * nth).min(16)))
        )
    };
    let conditions = |count| format!("conditions = {}", list(count, &|nth| named(nth, 0)));
    let limits = [
        (&effects_of_a_trait as &dyn Fn(usize) -> String, 16, "16"),
        (&traits, 16, "16"),
        (&effects_in_all, 64, "64"),
        // The game's own two count.
        (&conditions, 62, "64"),
    ];
    for (keys, most, stated) in limits {
        setup(&with_foe("pwc", &keys(most)));
        let problems = refusal(&with_foe("pwc", &keys(most + 1)));
        assert!(problems.to_string().contains(stated), "{problems}");
    }
}

#[test]
fn a_spreadsheet_names_traits_and_keeps_those_that_are_written_in_place() {
    let typed = creatures("name,hearts,traits\nTroll,5,\"Regeneration, weak to fire\"\n");
    assert_eq!(typed[0]["traits"], json!(["regeneration", "weak-to-fire"]));

    let keys = "hearts = 2\nconditions = [{ use = 'cursed', severity = 3 }]\n\
        traits = ['venom', { name = 'Scales', effects = [{ change = 'damage-taken', by = -1, unless = { tag = 'fire' } }] }]";
    let pack = draft(&format!("game = 'pwc'\n[[creatures]]\nname = 'Adder'\n{keys}"));
    let built_in = Library::built_in(pack.game());
    let library = built_in.with(&pack).unwrap();
    let again = built_in
        .with(&read(import::export(&library, library.get("creatures", "adder"))).pack)
        .unwrap();
    let fight = draft(&with_foe("pwc", "use = 'adder'"));
    let [before, after] =
        [library, again].map(|it| json!(fight.encounter(&it, &NoFiles).unwrap().setup()));
    assert_eq!(before, after);
}

#[test]
fn a_packs_condition_replaces_the_built_in_one_for_built_in_creatures_too() {
    let pack = "game = 'pwc'\n[[conditions]]\nname = 'Poisoned'\neffects = [{ when = 'turn-start', damage = 2 }]";
    let fight = "game = 'pwc'\npacks = ['p.toml']\nheroes = ['tarn']\nfoes = ['marsh-adder']";
    let setup = crate::Folder(&[("a.toml", fight), ("p.toml", pack)]).setup().unwrap();
    assert_eq!(setup["conditions"][0]["effects"][0]["damage"], 2);
}
