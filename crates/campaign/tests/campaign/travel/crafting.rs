//! Crafting, mending, and what the tribe shares.

use fracas_campaign::{Actor, Command, DocumentId, Error, Kind};
use fracas_testing::{cites, covers};
use serde_json::{Value, json};

use super::{Trek, UNDO, land_edit, store_change};
use crate::support::ANN;

fn craft(recipe: &str, fine: bool) -> Value {
    json!({ "do": "craft", "who": 1, "recipe": recipe, "fine": fine })
}

#[test]
fn each_published_thing_has_its_published_numbers() {
    // Its slots, its bonus, its materials and its actions.
    for (name, slots, bonus, materials, actions) in [
        ("Bow", 1.0, 2, "wood hide", 1),
        ("Sling", 0.25, 1, "hide", 1),
        ("Spear", 2.0, 2, "wood stone", 1),
        ("Club", 1.0, 1, "wood", 0),
        ("Arrows", 1.0, 0, "wood stone", 1),
        ("Harpoon", 1.0, 1, "wood stone fiber", 1),
        ("Net", 1.0, 0, "fiber fiber", 1),
        ("Axe", 1.0, 1, "wood stone fiber", 1),
        ("Talisman", 0.25, 1, "bone fiber", 1),
        ("Cleaver", 1.0, 1, "wood bone", 1),
        ("Adze", 1.0, 1, "wood bone fiber", 1),
    ] {
        let mut trek =
            Trek::new(&format!("items = {}", json!(Vec::from_iter(materials.split(' ')))));
        trek.act(craft(name, false));
        let made = match (name, bonus) {
            ("Arrows", _) => "12 Arrows".to_owned(),
            (_, 0) => format!("1 {name}"),
            _ => format!("{name} +{bonus}"),
        };
        assert_eq!(trek.things("Ash"), made);
        assert_eq!(trek.sheet("Ash")["load"]["used"], slots, "{name}");
        assert_eq!(trek.view()["trek"]["party"][0]["worked"], actions == 1, "{name}");
    }
}

#[test]
fn a_roll_makes_a_fine_thing_on_three_successes_and_spoils_the_materials_on_none() {
    cites!("acid.crafting");
    let mut trek =
        Trek::new(r#"items = [{ use = "wood", quantity = 3 }, { use = "stone", quantity = 3 }]"#);
    assert_eq!(trek.refusal(craft("spear", true)), "Ash has too few dice for 3 successes.");
    trek.edit(DocumentId(1), json!({ "primal": 3 }));
    for (faces, told) in [
        ([7, 8, 9], "Ash makes 1 Fine Spear from 1 Wood and 1 Stone."),
        ([7, 8, 6], "Ash makes 1 Spear from 1 Wood and 1 Stone."),
        ([1, 5, 6], "Ash spoils the materials for Spear."),
    ] {
        trek.act(craft("spear", true));
        assert_eq!(trek.roll(&faces), told);
        trek.act(json!({ "do": "wait" }));
    }
    assert_eq!(trek.things("Ash"), "Fine Spear +3, Spear +2");
    assert_eq!(trek.refusal(craft("net", true)), "Net has no bonus to raise.");
}

#[test]
fn the_workshop_puts_first_what_can_be_made_and_says_what_the_rest_lack() {
    let trek = Trek::new(r#"items = ["fiber", "hide"]"#);
    let recipes = trek.workshop(Actor::Gm, DocumentId(1)).unwrap().recipes;
    assert_eq!((&*recipes[0].name, &recipes[0].make.refusal), ("Sling", &None));
    assert!(recipes[1..].iter().all(|it| !it.is_stocked && it.make.refusal.is_some()));
    let lack = |name| recipes.iter().find(|it| it.name == name).unwrap().make.refusal.as_deref();
    assert_eq!(lack("Net"), Some("It lacks 1 Fiber."));
    assert_eq!(lack("Axe"), Some("It lacks 1 Wood and 1 Stone."));
}

#[test]
fn one_action_mends_all_that_is_worn_and_nothing_that_is_broken() {
    let mut trek = Trek::new(
        r#"weapons = [{ use = "spear", worn = 2 }, { use = "axe", worn = 2 }]
        items = [{ use = "talisman", worn = 1 }]"#,
    );
    assert_eq!(trek.act(json!({ "do": "mend", "who": 1 })), "Ash mends Spear and Talisman.");
    assert_eq!(trek.things("Ash"), "Spear +2, Axe broken, Talisman +1");
    trek.gm(UNDO);
    assert_eq!(trek.things("Ash"), "Spear +0, Axe broken, Talisman +0");
}

#[test]
fn a_recipe_of_the_campaigns_own_may_take_several_watches_or_with_no_land_none() {
    let mut trek = Trek::new(r#"items = [{ use = "wood", quantity = 6 }]"#);
    let canoe = json!({
        "list": "recipes", "name": "Canoe", "item": { "name": "Canoe", "slots": 8 },
        "materials": ["wood", { "use": "wood", "quantity": 2 }], "actions": 2,
    });
    let recipe = trek.add(Kind::Gear, canoe);
    assert_eq!(trek.act(craft("canoe", false)), "Ash works on Canoe, for watch 1 of 2.");
    trek.act(json!({ "do": "wait" }));
    trek.edit(recipe, json!({ "name": "Dugout" }));
    assert_eq!(trek.act(craft("dugout", false)), "Ash makes 1 Canoe from 3 Wood.");
    trek.gm(land_edit(json!({ "do": "remove" })));
    trek.act(craft("dugout", false));
    assert_eq!(trek.things("Ash"), "2 Canoe");
}

#[test]
fn the_store_has_no_limit_and_is_shared_only_at_the_camp() {
    covers!("acid.sharing");
    let mut trek = Trek::new(
        r#"items = ["food", "wood"]
        [[party]]
        name = "Birch"
        items = ["stone", "food"]
        "#,
    );
    let thing = |list, name, quantity| json!({ "list": list, "name": name, "quantity": quantity });
    trek.gm(store_change(json!({ "do": "stock", "thing": thing("items", "food", 3) })));
    trek.gm(store_change(json!({ "do": "stock", "thing": thing("weapons", "club", 40) })));
    trek.act(craft("spear", false));
    trek.camp();
    assert_eq!([trek.things("Ash"), trek.things("Birch")], ["Spear +2, 1 Food", "1 Food"]);
    assert!(trek.stored().matches("Club").count() == 40 && trek.stored().ends_with(", 1 Food"));

    let ann = Actor::Player(ANN);
    trek.apply(ann, Command::Claim(DocumentId(1))).unwrap();
    let fetch = |who| {
        store_change(json!({ "do": "fetch", "who": who, "thing": thing("items", "food", 1) }))
    };
    assert!(matches!(trek.apply(ann, fetch(2)), Err(Error::Forbidden(_))));
    let stow =
        store_change(json!({ "do": "stow", "who": 1, "thing": thing("weapons", "spear", 1) }));
    trek.apply(ann, stow).unwrap();
    assert_eq!((trek.things("Ash"), trek.stored().contains("Spear +2")), ("1 Food".into(), true));
    trek.gm(UNDO);
    assert_eq!(
        (trek.things("Ash"), trek.stored().contains("Spear")),
        ("Spear +2, 1 Food".into(), false)
    );

    trek.walk("B1");
    assert!(trek.apply(ann, fetch(1)).unwrap_err().to_string().contains("is at the camp"));
    trek.camp();
    assert!(trek.camp().contains("nothing to eat") && trek.stored().ends_with(", 1 Food"));
}
