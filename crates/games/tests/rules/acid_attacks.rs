//! Acid Age: one creature against another.

use fracas_engine::{Ending, Status};
use fracas_testing::{cites, covers};

use crate::table::Table;

fn against(oba: &str, raptor: &str, keys: &str) -> Table {
    Table::acid(&format!("{keys}\nheroes.Oba = {{ {oba} }}\nfoes.Raptor = {{ {raptor} }}"))
}

#[test]
fn a_defence_die_equal_to_defense_does_not_cancel() {
    cites!("acid.attack");
    covers!("acid.check");
    let mut table = against("fierce = 5", "health = 9, defense = 6", "");
    table.play("Oba: attack Raptor; Oba: 6 7 8 10 1; Raptor: 5 6 7");
    table.logged("acid.attack", "Raptor takes 2 damage, and has 7 Health left");
    // With no success there is nothing to defend against.
    table.play("Raptor: skip; Oba: attack Raptor; Oba: 6*5");
    assert_eq!(table.life("Raptor"), 7);
}

#[test]
fn with_no_dots_the_lower_of_two_dice_counts_and_weapon_dice_roll_beside_them() {
    cites!("acid.no-dots");
    let mut table = against("", "", "");
    table.play("Oba: attack Raptor; Oba: (10 6)");
    let line = "Oba attacks Raptor with Fierce: 2d10 keeping the lower → (10 6), no successes";
    table.logged("acid.no-dots", line);

    let mut table = against("weapons = ['spear']", "", "");
    table.play("Oba: attack Raptor; Oba: 7 1 (7 9); Raptor: 1 1");
    assert_eq!(table.life("Raptor"), 2);
}

#[test]
fn numbers_are_derived_unless_stated() {
    covers!("acid.derived", "acid.creatures");
    let table = against(
        "fierce = 3, dark = 1, primal = 2, presence = 4",
        "fierce = 3, speed = 9, nature = 'beast'",
        "",
    );
    let numbers = |name| {
        let [speed, defense] = ["Speed", "Defense"].map(|stat| table.stat(name, stat));
        format!("{speed} {} {} {defense}", table.life(name), table.supply(name, "Willpower"))
    };
    assert_eq!([numbers("Oba"), numbers("Raptor")], ["6 7 5 5", "9 7 3 7"]);
    assert_eq!(table.stat("Raptor", "Morale"), "6");
}

#[test]
fn defense_0_cancels_everything_and_10_nothing_unless_there_is_a_floor() {
    covers!("acid.defense-floor");
    for (defense, switch, face, health) in
        [(0, "", 1, 4), (10, "", 10, 3), (0, "rules.defense-floor = 2", 2, 3)]
    {
        let mut table = against("fierce = 1", &format!("defense = {defense}"), switch);
        table.play(&format!("Oba: attack Raptor; Oba: 7; Raptor: {face}"));
        assert_eq!(table.life("Raptor"), health);
    }
}

#[test]
fn no_health_puts_a_hero_down_and_kills_anything_else() {
    cites!("acid.down", "ending");
    let frail = "fierce = 1, health = 1";
    let mut table = against(frail, frail, "");
    table.play("Oba: attack Raptor; Oba: 7; Raptor: 1");
    assert_eq!((table.status("Raptor"), table.ending()), (Status::Dead, Some(Ending::Heroes)));
    for (keys, status) in [("", Status::Down), (", mob = 1", Status::Dead)] {
        let mut table = against(&format!("{frail}{keys}"), frail, "first = 'foes'");
        table.play("Raptor: attack Oba; Raptor: 7; Oba: 1");
        assert_eq!((table.status("Oba"), table.ending()), (status, Some(Ending::Foes)));
    }
}

#[test]
fn each_weapon_adds_its_dice_within_its_range() {
    covers!("acid.weapons", "no-map");
    for (weapon, dice, range) in
        [("spear", 2, 1), ("club", 1, 1), ("axe", 1, 1), ("sling", 1, 8), ("bow", 2, 12)]
    {
        let oba = format!("fierce = 1, weapons = ['{weapon}']");
        let apart = |inches: usize| format!("map = 'O{}R'", ".".repeat(inches - 1));
        for map in [String::new(), apart(range)] {
            against(&oba, "", &map).play(&format!("Oba: attack Raptor; Oba: 1*{}", 1 + dice));
        }
        assert!(!against(&oba, "", &apart(range + 1)).may("attack Raptor"));
    }
}

#[test]
fn a_bow_adds_nothing_on_the_move_or_beside_an_enemy() {
    covers!("acid.weapons");
    let archer = |map| against("fierce = 1, weapons = ['bow']", "", &format!("map = '{map}'"));
    archer(".O...R").play("Oba: move to 0,0; Oba: attack Raptor; Oba: 1");
    archer(".O...R").play("Oba: shoot on the move Raptor; Oba: 1; Oba: move to 0,0");
    archer(".OR").play("Oba: attack Raptor; Oba: 1");
    let turn = archer(".O...R").play("Oba: attack Raptor; Oba: 1 1 1").turn();
    assert_eq!(turn, "Raptor", "the bow's dice cost the move");
}
