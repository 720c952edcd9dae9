//! Foraging, tools and their wear, influence, and the load that comes of it.

use fracas_campaign::{Actor, Command};
use fracas_testing::{cites, covers};
use serde_json::json;

use super::{Trek, land_edit};

fn forage(trek: &mut Trek, material: Option<&str>) {
    trek.act(json!({ "do": "forage", "who": 1, "material": material }));
}

#[test]
fn a_success_is_four_food_or_two_of_a_material_and_half_beyond_the_influence() {
    cites!("acid.forage");
    let mut trek = Trek::new("");
    forage(&mut trek, None);
    assert_eq!(trek.roll(&[7, 10]), "Ash finds 8 Food.");
    trek.act(json!({ "do": "wait" }));
    let stone = json!({ "do": "forage", "who": 1, "material": "stone" });
    assert_eq!(trek.refusal(stone), "That is not to be found in A1.");
    forage(&mut trek, Some("wood"));
    assert_eq!(trek.roll(&[6, 7]), "Ash finds 2 Wood.");
    trek.walk("B1");
    forage(&mut trek, None);
    assert_eq!(trek.roll(&[6, 7]), "Ash finds 2 Food.");
    trek.camp();
    forage(&mut trek, Some("fiber"));
    assert_eq!(trek.roll(&[6, 7]), "Ash finds 1 Fiber.");
    assert_eq!(trek.things("Ash"), "9 Food, 2 Wood, 1 Fiber");
}

#[test]
fn a_tool_adds_its_dice_apart_and_wears_on_a_one_until_it_breaks() {
    cites!("acid.wear");
    covers!("acid.item-dice");
    let mut trek = Trek::new(r#"weapons = ["spear", "axe"]"#);
    let chop = |trek: &mut Trek, item_faces: &[u32]| {
        forage(trek, Some("wood"));
        let told = trek.roll_with(&[1, 1], item_faces);
        trek.act(json!({ "do": "wait" }));
        told
    };
    assert_eq!(chop(&mut trek, &[7]), "Ash finds 2 Wood.");
    assert_eq!(chop(&mut trek, &[1]), "Ash finds no Wood. Ash's Axe wears down to +0.");
    assert_eq!(chop(&mut trek, &[10]), "Ash finds no Wood.");
    assert_eq!(chop(&mut trek, &[1]), "Ash finds no Wood. Ash's Axe breaks.");
    assert_eq!(trek.things("Ash"), "Spear +2, Axe broken, 2 Wood");
    let handfuls = trek.journal(Actor::Gm).next().unwrap().dice.clone();
    assert!(handfuls.len() == 2 && handfuls[1].starts_with("Axe: "), "{handfuls:?}");
    trek.gm(land_edit(json!({ "do": "set-time", "day": 2, "watches": 0 })));
    forage(&mut trek, Some("wood"));
    assert_eq!(trek.view()["trek"]["checks"][0]["throw"]["item"], json!(null));
}

#[test]
fn nothing_wears_until_the_switch_is_on() {
    let mut trek = Trek::new(r#"weapons = ["axe"]"#);
    trek.gm(Command::Configure {
        name: None,
        rules: crate::support::keys(json!({ "wear": null })),
    });
    forage(&mut trek, Some("wood"));
    assert_eq!(trek.roll_with(&[1, 1], &[1]), "Ash finds no Wood.");
}

#[test]
fn a_talisman_helps_dark_at_the_tray_and_wears_there() {
    let mut trek = Trek::new("dark = 1\nitems = [\"talisman\"]");
    let ash = trek.id("Ash");
    let character = trek.character(&trek.documents.fighter(trek.get(ash)).unwrap()).unwrap();
    assert_eq!(["dark", "primal"].map(|stat| character.pool(stat).unwrap().dice), [2, 2]);
    let thrown = character.throw("dark").unwrap().by_hand(&[8], &[1]).unwrap();
    let told = trek.gm(Command::Wear { member: ash, stat: "Dark".into(), thrown }).messages;
    assert_eq!(told, ["Ash's Talisman wears down to +0."]);
    assert_eq!(trek.things("Ash"), "Talisman +0");
}

#[test]
fn a_marsh_gives_food_only_to_a_net() {
    let mut trek = Trek::new("");
    trek.walk("A2");
    let refusal = trek.refusal(json!({ "do": "forage", "who": 1 }));
    assert_eq!(refusal, "Ash needs a tool for fishing to find food here.");
    let ash = trek.id("Ash");
    trek.edit(ash, json!({ "items": ["net"] }));
    forage(&mut trek, None);
    assert_eq!(trek.roll(&[7, 7]), "Ash finds 4 Food.");
}

#[test]
fn influence_spreads_to_a_known_neighbour_in_a_day_on_two_successes() {
    cites!("acid.influence");
    let mut trek = Trek::new(r#"items = [{ use = "food", quantity = 9 }]"#);
    let spread = |to| json!({ "do": "spread", "who": 1, "to": to });
    assert_eq!(trek.refusal(spread("B1")), "The tribe does not know that hex yet.");
    trek.walk("B1 C1 B1 A1");
    trek.camp();
    assert_eq!(trek.refusal(spread("C1")), "Influence spreads only to a neighbouring hex.");
    trek.act(spread("B1"));
    assert_eq!(trek.roll(&[7, 6]), "The tribe's influence does not spread to B1.");
    assert_eq!(trek.time(), "day 2, dusk");
    trek.camp();
    trek.act(spread("B1"));
    assert_eq!(trek.roll(&[7, 7]), "The tribe's influence spreads to B1.");
    trek.camp();
    trek.walk("B1");
    assert_eq!(trek.refusal(spread("C1")), "It takes a whole day, from the first watch.");
    forage(&mut trek, None);
    assert_eq!(trek.roll(&[7, 1]), "Ash finds 4 Food.");
}

#[test]
fn slots_are_ten_and_two_a_dot_and_each_five_over_cost_a_point_of_speed() {
    covers!("acid.slots");
    let mut trek = Trek::new(
        r#"weapons = ["spear", "sling"]
        [[followers]]
        use = "tribal-warrior"
        name = "Spears"
        mob = 3
        items = [{ use = "arrows", quantity = 13 }]
        "#,
    );
    let load = |trek: &Trek, name| {
        let sheet = trek.sheet(name);
        let speed = sheet["numbers"].as_array().unwrap().iter().find(|it| it["label"] == "Speed");
        [&sheet["load"]["used"], &sheet["load"]["room"], &speed.unwrap()["value"]]
            .map(|number| number.as_f64().unwrap())
    };
    assert_eq!(load(&trek, "Spears"), [3.0 * 2.0 + 2.0, 3.0 * 12.0, 5.0]);
    let ash = trek.id("Ash");
    for (food, speed) in [(9, 6.0), (10, 5.0), (14, 5.0), (15, 4.0)] {
        trek.edit(ash, json!({ "items": [{ "use": "food", "quantity": food }] }));
        assert_eq!(load(&trek, "Ash"), [2.25 + f64::from(food), 12.0, speed]);
    }
}

#[test]
fn a_fraction_of_a_slot_is_read_however_it_is_typed() {
    for slots in ["0.25", "\"0,25\"", "\"1/4\"", "\"¼\""] {
        let trek =
            Trek::new(&format!("items = [{{ name = \"Bead\", quantity = 6, slots = {slots} }}]"));
        assert_eq!(trek.sheet("Ash")["load"]["used"], 1.5, "{slots}");
    }
}
