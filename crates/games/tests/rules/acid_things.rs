//! Acid Age: a thing's dice and its wear, arrows, loads and consumables.

use fracas_engine::fight::{Change, Command};
use fracas_engine::view::Prompt;
use fracas_engine::{Ending, Status};
use fracas_files::vocabulary;
use fracas_testing::cites;
use serde_json::{Map, Value, json};

use crate::table::{Table, keys};

fn against_a_bear(rules: &str, oba: &str) -> Table {
    Table::acid(&format!(
        "rules = {{ {rules} }}\nheroes.Oba = {{ fierce = 2, {oba} }}\nfoes.Bear = {{ health = 9, defense = 6 }}"
    ))
}

/// A hero's sheet as the fight would leave it.
fn survivor(table: &Table, name: &str) -> Value {
    let id = table.id(name);
    json!(table.fight.aftermath().into_iter().find(|it| it.fighter == id).unwrap().after)
}

/// Holds that a save has all of it.
fn reopen(table: &mut Table) {
    let (game, before) = (table.fight.encounter().game(), table.view());
    table.fight = game.load_fight(&table.fight.save(), vocabulary(game)).unwrap();
    assert_eq!(table.view(), before);
}

#[test]
fn a_weapons_dice_are_rolled_apart_and_each_1_wears_it_after_the_roll() {
    cites!("acid.item-dice", "acid.wear");
    let mut table = against_a_bear("wear = true", "weapons = ['spear']");
    // The 1 among Oba's own dice wears nothing.
    table.play("Oba: attack Bear; Oba: 1 7; Oba: 1 9; Bear: 1 1");
    table.logged(
        "acid.item-dice",
        "Oba rolls for Spear (+2), where a 1 wears it: d10 d10 → 1 9, one success",
    );
    table.logged("acid.wear", "Oba's Spear wears down to +1");
    assert_eq!(
        (table.life("Bear"), table.fighter("Oba").card.weapon.as_str()),
        (7, "Spear (+1 of +2)")
    );

    // At +0 its one die cannot succeed, even on a 10.
    table.play("Bear: skip; Oba: attack Bear; Oba: 2 2; Oba: 1");
    table.play("Bear: skip; Oba: attack Bear; Oba: 2 2; Oba: 10");
    assert_eq!(table.life("Bear"), 7);
    reopen(&mut table);
    table.play("Bear: skip; Oba: attack Bear; Oba: 2 2; Oba: 1");
    table.logged("acid.wear", "Oba's Spear breaks");
    table.play("Bear: skip; Oba: attack Bear; Oba: 2 2");
    assert_eq!(survivor(&table, "Oba")["weapons"][0]["worn"], 3);
}

#[test]
fn a_count_of_successes_is_followed_by_a_count_of_the_ones() {
    let mut table = against_a_bear("wear = true", "weapons = [{ name = 'Pike', dice = 3 }]");
    let count = |successes| Command::Successes { successes };
    let attack = Command::Choose { offer: table.offer("attack").id, square: None };
    [attack, count(0), count(1)]
        .into_iter()
        .for_each(|it| table.fight.apply(it).map(drop).unwrap());
    reopen(&mut table);
    let Prompt::Roll { text, most: 2, counts_ones: true, .. } = table.fight.prompt() else {
        panic!()
    };
    assert_eq!(text, "How many of the dice for Oba's Pike show 1?");
    assert!(table.fight.apply(count(3)).is_err());
    assert!(table.fight.apply(Command::Faces { faces: vec![1, 8] }).is_err());
    table.fight.apply(count(2)).unwrap();
    table.play("Bear: 1");
    assert_eq!(table.fighter("Oba").card.weapon, "Pike (+1 of +3)");
}

#[test]
fn odds_count_only_the_dice_that_wear_has_left() {
    let table = against_a_bear("wear = true", "weapons = [{ use = 'spear', worn = 1 }]");
    // Three dice, each of which succeeds 4 times in 10 and then stands 6 times in 10.
    let odds = table.odds("attack Bear");
    assert!((odds.success - (1.0 - 0.76_f64.powi(3))).abs() < 1e-12);
    assert!((odds.damage - 0.72).abs() < 1e-12);
}

#[test]
fn claws_and_a_mobs_weapons_do_not_wear_and_nothing_does_without_the_switch() {
    for (rules, oba, dice) in [
        ("wear = true", "weapons = [{ name = 'Claws', dice = 1, wears = false }]", "1*3"),
        ("wear = true, mob-weapon-dice = true", "mob = 2, weapons = ['club']", "1*6"),
        ("", "weapons = [{ use = 'spear', worn = 2 }]", "1*4"),
    ] {
        let mut table = against_a_bear(rules, oba);
        table.play(&format!("Oba: attack Bear; Oba: {dice}"));
        assert!(!table.fighter("Oba").card.weapon.contains('('), "{oba}");
    }
}

#[test]
fn a_broken_bow_fights_as_bare_hands_until_the_gm_mends_it() {
    let mut table = Table::acid(
        "rules.wear = true\nmap = 'O...B'\nfoes.Bear = {}
        heroes.Oba = { fierce = 2, weapons = [{ use = 'bow', worn = 3 }] }",
    );
    assert_eq!(table.refusal("attack Bear"), "Bear: out of range or sight");
    assert_eq!(table.fighter("Oba").card.weapon, "Bow (broken)");
    table.edit("Oba", json!({ "worn": [0] })).play("Oba: attack Bear; Oba: 2 2; Oba: 2 2");
}

#[test]
fn only_the_best_thing_helps_a_power_or_a_check_that_it_suits() {
    cites!("acid.item-dice");
    let oba = "dark = 1, powers = ['blood-rot'], items = ['talisman', { name = 'Skull', dice = 2, suits = ['dark'] }]";
    let mut table = against_a_bear("", oba);
    table.play("Oba: blood rot Bear; Oba: 7; Oba: 1 7; Bear: 1 1");
    table.logged("acid.item-dice", "Oba rolls for Skull (+2): d10 d10 → 1 7, one success");
    assert_eq!(table.life("Bear"), 7);
    table.play("Bear: skip; Oba: improvise fierce; Oba: 2 2");

    let mut table = against_a_bear("wear = true", oba);
    table.play("Oba: improvise dark; Oba: 2; Oba: 1 1");
    // The Talisman's +1 is now the better.
    table.play("Bear: skip; Oba: improvise dark; Oba: 2; Oba: 1");
    table.logged("acid.wear", "Oba's Talisman wears down to +0");
    let items = &survivor(&table, "Oba")["items"];
    assert_eq!([&items[0]["worn"], &items[1]["worn"]], [1, 2]);
}

#[test]
fn wear_in_a_fight_adds_to_wear_that_the_gm_gives_its_sheet() {
    let mut table = against_a_bear("wear = true", "weapons = [{ name = 'Pike', dice = 3 }]");
    table.play("Oba: attack Bear; Oba: 2 2; Oba: 1 2 2");
    let weapons = json!({ "weapons": [{ "name": "Club", "dice": 1 }, { "name": "Pike", "dice": 3, "worn": 1 }] });
    table.gm(Change::Edit { fighter: table.id("Oba"), sheet: keys(weapons), state: Map::new() });
    assert_eq!(survivor(&table, "Oba")["weapons"][1]["worn"], 2);
}

#[test]
fn each_shot_spends_an_arrow_and_half_are_found_after_a_win() {
    cites!("acid.ammunition", "acid.handling");
    let mut table = against_a_bear(
        "ammunition = true",
        "weapons = ['bow'], items = [{ use = 'arrows', quantity = 5 }]",
    );
    for _ in 0..5 {
        table.play("Oba: attack Bear; Oba: 2*4; Bear: skip");
    }
    table.logged("acid.ammunition", "Oba spends one of the Arrows, with 0 left");
    assert_eq!(table.refusal("attack Bear"), "No Arrows left for the Bow");
    reopen(&mut table);
    assert_eq!(survivor(&table, "Oba")["items"][0]["quantity"], 0);

    table.edit("Bear", json!({ "health": 1 }));
    table.play("Oba: drop bow; Oba: attack Bear; Oba: 7 2; Bear: 1");
    assert_eq!(table.ending(), Some(Ending::Heroes));
    assert_eq!(survivor(&table, "Oba")["items"][0]["quantity"], 2);
}

#[test]
fn supplies_alone_do_not_make_a_scenario_of_a_fight() {
    let mut table = against_a_bear("", "weapons = ['bow'], items = ['arrows', 'poultice', 'net']");
    assert!(!table.may("drop"));
    table = against_a_bear("", "weapons = ['bow'], items = ['arrows', 'map']");
    assert!(table.may("drop map") && !table.may("drop arrows"));
}

#[test]
fn foes_and_mobs_keep_no_count_of_arrows() {
    let mut table = Table::acid(
        "rules.ammunition = true\nheroes.Band = { mob = 2, fierce = 1, weapons = ['bow'] }
        foes.Hunter = { fierce = 1, weapons = ['bow'] }",
    );
    table.play("Band: attack Hunter; Band: 2 2; Hunter: attack Band; Hunter: 2*3");
}

#[test]
fn what_is_found_in_a_dungeon_is_shot_worn_handed_on_and_kept_whole() {
    let mut table = Table::acid(
        "rules = { wear = true, ammunition = true }
        map = 'OV...B'
        chests = [{ at = [0, 0], weapons = ['bow'], items = [{ use = 'arrows', quantity = 3 }, 'poultice'] }]
        heroes.Oba = { fierce = 1, weapons = ['club'] }
        heroes.Vesh = { fierce = 1 }
        foes.Bear = {}",
    );
    table.play("Oba: open; Oba: draw bow; Oba: end turn; Vesh: skip; Bear: skip");
    table.play("Oba: attack Bear; Oba: 2; Oba: 1 2; Vesh: skip; Bear: skip");
    assert_eq!(table.supply("Oba", "Arrows"), 2);
    table.play("Oba: draw club; Oba: give bow Vesh; Oba: end turn; Vesh: draw bow");
    reopen(&mut table);
    assert_eq!(table.fighter("Vesh").card.weapon, "Bow (+1 of +2)");
    assert_eq!(table.refusal("attack Bear"), "No Arrows left for the Bow");
    assert_eq!(survivor(&table, "Vesh")["weapons"][0]["worn"], 1);
    let items = &survivor(&table, "Oba")["items"];
    assert_eq!(
        [&items[0]["quantity"], &items[0]["bundle"], &items[1]["effects"][0]["heal"]],
        [2, 12, 2]
    );
}

#[test]
fn each_five_slots_too_many_cost_a_point_of_speed() {
    cites!("acid.slots");
    // Fierce 2 carries 14 slots, at Speed 4.
    for (rules, stones, speed) in
        [("encumbrance = true", 14, "4"), ("", 20, "4"), ("encumbrance = true", 19, "3")]
    {
        let table =
            against_a_bear(rules, &format!("items = [{{ name = 'Rock', quantity = {stones} }}]"));
        assert_eq!(table.stat("Oba", "Speed"), speed);
    }
    let mut table = Table::acid(
        "rules.encumbrance = true\nmap = 'O....B'\nfoes.Bear = {}
        heroes.Oba = { fierce = 2, items = [{ name = 'Rock', quantity = 20 }] }",
    );
    table.reaches("move", "O**..B");
    table.play("Oba: move to 2,0").logged("acid.slots", "Oba loses 2 Speed to too great a load");
}

#[test]
fn a_consumable_takes_the_place_of_the_move_and_is_used_up() {
    cites!("acid.handling");
    let mut table = Table::acid(
        "map = '.OB'\nfoes.Bear = {}
        heroes.Oba = { fierce = 2, wounds = 3, items = [{ use = 'poultice', quantity = 2 }, 'bitter-root'] }",
    );
    table.play("Oba: use poultice Oba");
    assert_eq!((table.life("Oba"), table.supply("Oba", "Poultice")), (5, 1));
    assert_eq!(table.refusal("move"), "This turn's move is spent");
    table.play("Oba: attack Bear; Oba: 2 2; Bear: skip");
    table.play("Oba: use bitter root; Oba: attack Bear; Oba: 2*3");
    let items = survivor(&table, "Oba")["items"].clone();
    assert_eq!((items.as_array().unwrap().len(), &items[0]["quantity"]), (1, &json!(1)));
}

#[test]
fn a_firepot_catches_all_in_its_area() {
    let mut table = Table::acid(
        "map = 'O...BC.D'\nheroes.Oba.items = ['firepot']\nfoes = { B.primal = 1, C.primal = 1, D = {} }",
    );
    table.play("Oba: use firepot to 5,0; B: 7; C: 2");
    assert_eq!(["B", "C", "D"].map(|it| table.life(it)), [3, 3, 4]);
    assert_eq!(
        (table.conditions("B"), table.conditions("C")),
        (vec![], vec!["Burning 2".to_owned()])
    );
}

#[test]
fn a_firepot_that_fells_its_thrower_still_catches_the_rest() {
    let mut table = Table::acid(
        "map = 'OB...T'\nheroes.Oba = { items = ['firepot'], wounds = 3 }\nheroes.Tam = {}\nfoes.B.primal = 1",
    );
    table.play("Oba: use firepot to 1,0; B: 7");
    assert_eq!(["Oba", "B"].map(|it| table.life(it)), [0, 3]);
}

#[test]
fn a_weapon_is_dropped_for_free_but_only_one_is_drawn_in_a_turn() {
    let mut table = against_a_bear("scuffles = true", "weapons = ['spear', 'club']");
    table.play("Oba: draw club; Oba: drop club");
    assert_eq!(table.refusal("draw spear"), "Weapons are swapped once a turn");
    table.play(
        "Oba: attack Bear; Oba: 2 2; Bear: skip; Oba: draw spear; Oba: attack Bear; Oba: 2*4",
    );
}

#[test]
fn hardship_takes_a_die_for_each_point_and_the_starving_regain_no_health() {
    let mut table = Table::acid(
        "foes.Bear = { fierce = 5, health = 1, defense = 10 }
        heroes.Oba = { fierce = 5, primal = 1, dark = 1, health = 2, wounds = 1, items = ['poultice'], powers = ['herb-lore'], \
            traits = ['regeneration'], conditions = [{ use = 'exhausted', severity = 2 }, 'starving'] }
        heroes.Vesh.fierce = 1",
    );
    assert_eq!(table.life("Oba"), 1);
    assert_eq!(
        [table.refusal("herb lore Oba"), table.refusal("use poultice Oba")],
        ["Starving forbids that"; 2]
    );
    table.play(
        "Oba: attack Bear; Oba: 2 2; Vesh: skip; Bear: skip; Oba: improvise fierce; Oba: 2 2",
    );
    table.edit("Oba", json!({ "health": 0 })).play("Vesh: attack Bear; Vesh: 7; Bear: 1");
    assert_eq!((table.ending(), table.status("Oba")), (Some(Ending::Heroes), Status::Down));
    assert_eq!(survivor(&table, "Oba")["wounds"], 2);
}

#[test]
fn explorers_use_consumables_and_the_starving_stay_down() {
    let mut table = Table::acid(
        "map = 'OVK#B'\nfoes.Bear.unaware = true
        heroes.Oba = { wounds = 2, items = ['poultice'] }
        heroes.Vesh = { wounds = 4, conditions = ['starving'] }
        heroes.Krag.wounds = 4",
    );
    table.play("Oba: use poultice Oba");
    assert_eq!(["Oba", "Vesh", "Krag"].map(|it| table.life(it)), [4, 0, 1]);
}
