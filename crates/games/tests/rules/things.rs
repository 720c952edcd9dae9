//! Chests, and things that change hands.

use fracas_engine::fight::{Audience, Change};
use fracas_testing::{cites, covers};
use serde_json::{Value, json};

use crate::table::Table;

fn supplies(table: &Table, name: &str) -> Vec<String> {
    table
        .fighter(name)
        .card
        .supplies
        .iter()
        .filter(|it| it.now > 0)
        .map(|it| format!("{} {}", it.now, it.label))
        .collect()
}

/// The names and quantities in a list of what a hero would take home.
fn kept(table: &Table, name: &str, list: &str) -> Vec<String> {
    let survivor =
        table.fight.aftermath().into_iter().find(|it| it.fighter == table.id(name)).unwrap();
    let entry = |it: &Value| {
        format!("{} {}", it["quantity"].as_u64().unwrap_or(1), it["name"].as_str().unwrap())
    };
    json!(survivor.after)[list].as_array().into_iter().flatten().map(entry).collect()
}

#[test]
fn things_are_given_dropped_and_picked_up_in_either_game_and_go_home_on_the_sheets() {
    cites!("things");
    for open in [Table::pwc, Table::acid] {
        let mut table = open(
            "map = 'TM....'\nheroes = { Tarn = { items = [{ name = 'Coins', quantity = 250 }, 'map'] }, Mira = {} }",
        );
        table.play(
            "Tarn: give 100 × coins Mira; Tarn: drop map; Tarn: drop 10 × coins; Mira: pick up map",
        );
        assert_eq!(supplies(&table, "Mira"), ["100 Coins", "1 Map"]);
        assert_eq!(table.view().scene.unwrap().objects[0].name, "10 × Coins");
        assert_eq!(
            (kept(&table, "Tarn", "items"), kept(&table, "Mira", "items")),
            (vec!["140 Coins".into()], supplies(&table, "Mira"))
        );
        table.play("Mira: go to 4,0");
        assert!(
            table
                .options("Mira")
                .iter()
                .all(|it| !it.starts_with("Give") && !it.starts_with("Pick"))
        );
    }
}

#[test]
fn a_thing_that_a_sheet_lists_twice_is_counted_together() {
    for open in [Table::pwc, Table::acid] {
        let items = "[{ name = 'Coins', quantity = 4 }, 'map', { name = 'Coins', quantity = 9 }]";
        let mut table = open(&format!(
            "map = 'TM....'\nheroes = {{ Tarn = {{ items = {items} }}, Mira = {{}} }}"
        ));
        table.play("Tarn: give 10 × coins Mira");
        assert_eq!(kept(&table, "Tarn", "items"), ["1 Map", "3 Coins"]);
        assert_eq!(kept(&table, "Mira", "items"), ["10 Coins"]);
    }
}

#[test]
fn gear_from_a_chest_is_no_option_until_it_is_found_and_then_works_at_once() {
    covers!("object", "things");
    let mut table = Table::pwc(
        "map = 'T....B'
        chests = [{ at = [1, 0], items = ['apple', 'bomb'], weapons = ['bow'] }]
        heroes.Tarn = { wounds = 1, items = ['apple'] }\nfoes.Brute = {}",
    );
    let seen = json!([table.fight.view(Audience::Players), table.fight.offers()]).to_string();
    assert!(!seen.contains("Bomb") && !seen.contains("Bow"));
    table.play("Tarn: open the chest; Brute: wait");
    assert_eq!(supplies(&table, "Tarn"), ["2 Apple", "1 Bomb", "1 Bow"]);
    table.play("Tarn: use apple Tarn; Brute: wait; Tarn: draw bow; Brute: wait");
    assert!(
        table.may("attack Brute")
            && !table.may("drop bow")
            && !table.actions().contains(&"Open the chest".into())
    );
    assert_eq!(
        (table.life("Tarn"), kept(&table, "Tarn", "items")),
        (3, vec!["1 Apple".into(), "1 Bomb".into()])
    );
    assert_eq!(kept(&table, "Tarn", "weapons"), ["1 Bow"]);
}

#[test]
fn a_found_weapon_is_drawn_in_acid_age_and_a_mob_only_carries_it() {
    covers!("things");
    let fight = |hero| {
        Table::acid(&format!(
            "map = 'K..'\nchests = [{{ at = [1, 0], weapons = ['bow'] }}]\nheroes.Krag = {{ {hero} }}"
        ))
    };
    let mut table = fight("");
    assert_eq!(
        (table.fighter("Krag").card.weapon, table.may("draw bow")),
        ("Bare hands".into(), false)
    );
    assert_eq!(
        table.play("Krag: open the chest; Krag: draw bow").fighter("Krag").card.weapon,
        "Bow"
    );
    let mut table = fight("mob = 2");
    table.play("Krag: open the chest");
    assert_eq!(
        (kept(&table, "Krag", "items"), kept(&table, "Krag", "weapons")),
        (vec!["1 Bow".into()], vec![])
    );
}

#[test]
fn the_dead_leave_their_things_where_they_stood() {
    covers!("things");
    let mut table = Table::pwc(
        "map = '..TB....G'\nheroes.Tarn = {}\nfoes = { Brute = { hearts = 1, items = ['small-key'] }, Guard = { items = ['map'] } }",
    );
    table.play("Tarn: attack Brute; Brute: defend; Tarn: d6 6; Brute: d6 1; Guard: wait; Tarn: pick up small key");
    assert_eq!(supplies(&table, "Tarn"), ["1 Small Key"]);
    table.gm(Change::GoOn).edit("Guard", json!({ "hearts": 0 }));
    assert_eq!(table.view().scene.unwrap().objects[0].at, Some([8, 0].into()));
}

#[test]
fn what_a_full_sheet_has_no_room_for_stays_on_the_ground() {
    covers!("things");
    let full: Vec<_> = (0..32).map(|nth| format!("{{ name = 'Shell {nth}' }}")).collect();
    let mut table = Table::acid(&format!(
        "map = 'K..'\nchests = [{{ at = [1, 0], items = ['map'] }}]\nheroes.Krag.items = [{}]",
        full.join(", ")
    ));
    table.play("Krag: open the chest");
    assert_eq!(table.refusal("pick up map"), "There is no room to carry that");
    assert_eq!(kept(&table, "Krag", "items").len(), 32);
}

#[test]
fn a_thing_outlasts_the_sheet_that_it_came_from() {
    covers!("things");
    let mut table = Table::acid("map = 'KO.'\nheroes = { Krag = { items = ['map'] }, Oba = {} }");
    table.play("Krag: give map Oba");
    let (fighter, sheet) = (table.id("Krag"), crate::table::keys(json!({ "items": null })));
    table.gm(Change::Edit { fighter, sheet, state: Default::default() });
    assert_eq!(
        (kept(&table, "Krag", "items"), kept(&table, "Oba", "items")),
        (vec![], vec!["1 Map".into()])
    );
}

#[test]
fn ones_own_gear_can_be_handed_on_once_the_like_has_been_found() {
    let mut table = Table::pwc(
        "map = 'TM...'\nchests = [{ at = [0, 0], items = ['apple'] }]
        heroes = { Tarn = { items = ['apple'] }, Mira = {} }",
    );
    assert!(table.options("Tarn").iter().all(|it| !it.starts_with("Give")));
    table.play("Tarn: open the chest; Tarn: give 2 × apple Mira");
    assert_eq!(
        (kept(&table, "Tarn", "items"), kept(&table, "Mira", "items")),
        (vec![], vec!["2 Apple".into()])
    );
}

#[test]
fn a_foe_whom_the_gm_removes_leaves_its_key() {
    let mut table = Table::acid(
        "map = 'K.G#O'\nheroes.Krag = {}
        foes = { Guard = { items = ['small-key'] }, Ogre = { unaware = true } }",
    );
    table.gm(Change::Remove { fighter: table.id("Guard") });
    let pile = &table.view().scene.unwrap().objects[0];
    assert_eq!((&*pile.name, pile.at), ("Small Key", Some([2, 0].into())));
}

#[test]
fn a_weapon_is_not_taken_for_a_plain_thing_of_its_name() {
    let mut table = Table::acid(
        "map = 'K..'\nheroes.Krag.weapons = [{ name = 'Torch' }]
        piles = [{ at = [1, 0], items = ['torch'] }]",
    );
    assert!(supplies(&table, "Krag").iter().all(|it| !it.contains("Torch")));
    table.play("Krag: pick up torch");
    assert_eq!([kept(&table, "Krag", "items"), kept(&table, "Krag", "weapons")], [["1 Torch"]; 2]);
}
