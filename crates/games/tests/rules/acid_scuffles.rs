//! Acid Age: surprise and stealth, shoving, grappling and lying prone.

use fracas_testing::cites;
use serde_json::json;

use crate::table::Table;

#[test]
fn a_surprised_side_acts_last_and_does_not_move_for_one_round() {
    cites!("acid.surprise");
    let mut table =
        Table::acid("surprised = 'heroes'\nmap = '.OB.'\nheroes.Oba.fierce = 1\nfoes.Bear = {}");
    table.logged("acid.surprise", "The heroes are surprised");
    table.play("Bear: end turn");
    assert_eq!([table.refusal("move"), table.refusal("run")], ["Surprised forbids that"; 2]);
    table.play("Oba: attack Bear; Oba: 2; Oba: end turn");
    assert_eq!(table.order(), ["Oba", "Bear"]);
    assert!(table.may("move"));
}

#[test]
fn a_surprised_side_is_laid_out_first() {
    let square = |surprised| {
        let fighters = "map = '...'\nheroes.Oba.at = [1, 0]\nfoes.Bear.at = [1, 0]";
        json!(
            Table::acid(&format!("surprised = '{surprised}'\n{fighters}")).fighter("Bear").squares
        )
    };
    assert_eq!(square("foes"), json!([[1, 0]]));
    assert_ne!(square("nobody"), json!([[1, 0]]));
}

#[test]
fn the_best_primal_of_those_who_sneak_has_to_beat_the_best_of_the_watchers() {
    cites!("acid.stealth");
    let open = |surprised| {
        Table::acid(&format!(
            "first = 'roll'\nsurprised = '{surprised}'\nfoes.Bear.primal = 2
            heroes = {{ Oba.primal = 1, Senna = {{ primal = 3, presence = 1 }} }}"
        ))
    };
    let mut table = open("roll");
    table.play("Senna: 7 7 1; Bear: 7 1");
    assert_eq!(table.conditions("Bear"), ["Surprised"]);
    // Initiative waits for the first round to end.
    table.play("Oba: skip; Senna: skip; Bear: skip; Oba: (1 1); Senna: 7; Bear: (7 7)");
    assert_eq!(table.order(), ["Senna", "Bear", "Oba"]);

    let mut table = open("roll");
    table.play("Senna: 7 1 1; Bear: 7 1; Oba: (1 1); Senna: 7; Bear: (7 7)");
    table.logged("acid.stealth", "The foes are not surprised");

    let mut table = open("foes-roll");
    table.play("Bear: 7 1; Senna: 1 1 1");
    assert_eq!((table.turn(), table.conditions("Oba")), ("Bear".into(), vec!["Surprised".into()]));
}

fn scuffle(map: &str, oba: &str, bear: &str) -> Table {
    Table::acid(&format!(
        "rules.scuffles = true\nmap = '{map}'\nheroes.Oba = {{ fierce = 3, {oba} }}\nfoes.Bear = {{ fierce = 1, {bear} }}"
    ).replace(",  }", " }"))
}

#[test]
fn a_shove_pushes_a_square_for_each_success_ahead_and_may_end_at_a_brink() {
    cites!("acid.shove");
    let mut table = scuffle("OB..~", "", "");
    table.play("Oba: shove Bear; Oba: 7 1 1; Bear: 7; Oba: end turn; Bear: skip").shows("OB..~");
    table.play("Oba: shove Bear; Oba: 7 7 7; Bear: 7; Oba: move to 2,0; Bear: skip").shows("..OB~");
    // One success or more against none, and then a failed check.
    let hurts = (1.0 - 0.6_f64.powi(3) - 0.4 * 3.0 * 0.4 * 0.6 * 0.6) * 0.6;
    assert!((table.odds("shove Bear").success - hurts).abs() < 1e-12);
    table.play("Oba: shove Bear; Oba: 7 1 1; Bear: 1; Bear: 1");
    table.logged("acid.shove", "Shove: 2 damage to Bear");
    assert_eq!(table.life("Bear"), 3);
}

#[test]
fn only_a_single_neighbour_at_most_one_size_larger_is_shoved() {
    assert!(scuffle("OB.. .... ....", "", "size = 2").may("shove Bear"));
    assert_eq!(
        scuffle("OB.. .... ....", "", "size = 3").refusal("shove Bear"),
        "Bear: too large to shove"
    );
    assert_eq!(scuffle("O.B", "", "").refusal("shove Bear"), "Bear: out of range or sight");
    assert!(
        !scuffle("OB.", "", "mob = 2").may("shove") && !scuffle(".OB", "mob = 2", "").may("shove")
    );
    let plain = Table::acid("map = 'OB.'\nheroes.Oba.weapons = ['club']\nfoes.Bear = {}");
    assert!(!plain.may("shove") && !plain.may("drop"));
}

#[test]
fn a_harpoon_that_hurts_grapples_until_a_fierce_check_breaks_free() {
    cites!("acid.grapple");
    let mut table = scuffle("OB.", "weapons = ['harpoon']", "");
    table.play("Oba: attack Bear; Oba: 7 1 1 1; Bear: 10; Oba: end turn");
    assert!(table.may("move"));
    table.play("Bear: skip; Oba: attack Bear; Oba: 7 1 1 1; Bear: 1; Oba: end turn");
    assert_eq!(
        (table.refusal("move"), table.conditions("Oba")),
        ("Grappled forbids that".into(), vec!["Grappling Bear".into()])
    );
    assert!((table.odds("break free").success - 0.4).abs() < 1e-12);
    table.play("Bear: break free; Bear: 6; Bear: end turn; Oba: skip; Bear: break free; Bear: 7");
    assert!(table.may("move") && !table.may("attack"));
}

#[test]
fn a_net_holds_until_its_caster_moves_or_falls() {
    let netted = || {
        let mut table = Table::acid(
            "map = 'V.O..B.'\nheroes = { Oba = { fierce = 2, items = ['net'] }, Vesh = {} }\nfoes.Bear.defense = 5",
        );
        table.play("Oba: cast net Bear; Oba: 7 7; Bear: 6 5");
        assert_eq!((table.conditions("Bear"), table.life("Bear")), (vec!["Grappled".into()], 4));
        table
    };
    assert!(netted().play("Oba: move to 1,0").conditions("Bear").is_empty());
    let mut table = netted();
    table.play("Oba: end turn").edit("Oba", json!({ "health": 0 })).play("Vesh: skip");
    assert!(table.may("move"));
}

#[test]
fn the_prone_have_cover_from_missiles_and_stand_up_for_half_of_the_move() {
    cites!("acid.prone");
    let mut table = scuffle("O......B", "defense = 5", "weapons = ['sling', 'club'], speed = 6");
    table.play("Oba: drop prone");
    assert!(table.may("defend") && !table.may("move"));
    table.play("Oba: end turn; Bear: attack Oba; Bear: 7 1; Oba: 5");
    table.logged("acid.attack", "Oba defends with Defense 4: d10 → 5, one success");
    table.play("Oba: stand up").reaches("move", "O**....B");
    table.play("Oba: drop prone");
    assert_eq!(table.refusal("stand up"), "Half of this turn's move went on standing up");
    table.play("Oba: end turn; Bear: draw club; Bear: close in Oba; Bear: 7 1; Oba: 6");
    table.logged("acid.attack", "Oba defends with Defense 6: d10 → 6, no successes");
}

#[test]
fn an_encounter_with_its_own_prone_is_left_to_it() {
    let table = Table::acid("heroes.Oba.conditions = [{ name = 'Prone' }]\nfoes.Bear = {}");
    assert!(!table.may("stand up"));
}
