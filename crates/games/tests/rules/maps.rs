//! The map's rules, which both games share.

use fracas_engine::Status;
use fracas_testing::{cites, covers};
use serde_json::json;

use crate::table::Table;

fn on(map: &str, tarn: &str, keys: &str) -> Table {
    Table::pwc(&format!("map = '''{map}'''\nheroes.Tarn = {{ {tarn} }}\nfoes.Brute = {{}}\n{keys}"))
}

#[test]
fn a_diagonal_step_counts_as_one() {
    covers!("grid");
    let map = "T...
               ....
               ....
               ...B";
    on(map, "speed = 2", "").reaches(
        "move",
        "T**.
         ***.
         ***.
         ...B",
    );
}

#[test]
fn a_large_creature_reaches_from_its_nearest_square_and_needs_room_for_all_of_them() {
    covers!("grid");
    assert!(on("TT. TT. ..B", "size = 2", "").may("attack Brute"));
    let map = "TT.#..
               TT....
               ...#.B";
    on(map, "size = 2", "").reaches(
        "move",
        "T*.#..
         **....
         ...#.B",
    );
}

#[test]
fn rough_costs_two_and_water_stops_feet_but_not_arrows() {
    covers!("terrain");
    on(".,,T,..~B", "speed = 3", "").reaches("move", ".,*T**.~B");
    let archer = "weapons = ['bow']";
    assert!(on("T~B", archer, "").may("attack Brute") && !on("T~.B", archer, "").may("move"));
    assert!(!on("T#B", archer, "").may("attack Brute") && !on("T#.B", archer, "").may("move"));
}

#[test]
fn a_path_crosses_allies_and_the_fallen_but_not_enemies() {
    covers!("movement");
    let others = "heroes.Mira = {}\nheroes.Dorg = { wounds = 3 }";
    on("..B.TMD...", "", others).reaches("move", "..B*TM***.");
}

#[test]
fn a_path_may_cut_the_corner_of_water_but_not_of_a_wall() {
    covers!("movement");
    on(".#... .T~.B .....", "speed = 1", "").reaches("move", ".#... *T~.B ***..");
}

#[test]
fn only_walls_block_sight_and_two_that_touch_part_even_neighbours() {
    covers!("sight", "grid");
    let archer = "weapons = ['bow']";
    assert!(on("TMB", archer, "heroes.Mira = {}").may("attack Brute"));
    assert!(on("T# .B", "", "").may("attack Brute"));
    assert_eq!(on("T# #B", "", "").refusal("attack Brute"), "Brute is out of sight");
    assert!(on("T#. #B. ...", "", "").play("Tarn: skip").may("sprint"), "nor are they adjacent");
}

#[test]
fn a_move_goes_round_an_enemys_reach_if_it_can() {
    cites!("pwc.move");
    let mut table = on("..B.. T.... .....", "", "");
    assert_eq!(table.play("Tarn: move to 4,1").turn(), "Brute");
}

#[test]
fn of_equal_paths_a_charge_takes_one_that_never_leaves_its_targets_reach() {
    cites!("pwc.charge");
    let mut table = on(".T. ... .,B ...", "", "");
    table.play("Tarn: charge Brute to 1,3");
    assert!(table.may("stand and receive") && !table.may("opportunity attack"));
}

#[test]
fn a_move_that_must_provoke_one_enemy_keeps_clear_of_another() {
    cites!("pwc.sprint");
    let mut table = on("~~B~~C~~~ T........ ~~~~.....", "", "foes.Crow = {}");
    assert_eq!(table.play("Tarn: sprint to 8,1; Brute: pass").turn(), "Brute");
}

#[test]
fn a_charge_is_offered_first_on_the_square_that_provokes_least() {
    covers!("pwc.charge");
    // The straight way passes Crow, and the long way round ends a square too soon for 5,1.
    let map = "~~C~~~~
               T.....B
               .~~~~~.
               .,.....";
    let table = on(map, "", "foes.Crow = {}");
    assert_eq!(json!(table.offer("charge Brute").squares), json!([[6, 2], [5, 1]]));
}

#[test]
fn the_downed_cannot_be_attacked_and_rise_on_the_nearest_free_square() {
    cites!("fallen");
    // Rough ground makes one of the two squares beside him the farther walk.
    for (map, nearest) in [("T,DB.", [3, 0]), ("T.D,B", [1, 0])] {
        let mut table = on(map, "items = ['balm-pot']", "heroes.Dorg = { wounds = 3 }");
        assert!(!table.play("Tarn: skip").may("attack Dorg"));
        table.play("Brute: move to 2,0; Tarn: use balm pot Dorg");
        assert_eq!((table.status("Dorg"), table.life("Dorg")), (Status::Standing, 2));
        assert_eq!(json!(table.fighter("Dorg").squares), json!([nearest]));
    }
}

#[test]
fn sides_are_deployed_at_either_end_of_the_long_way_with_mobs_together() {
    covers!("deployment");
    for (width, height) in [(20, 6), (6, 20)] {
        let map = format!("{} ", ".".repeat(width)).repeat(height);
        let table = Table::acid(&format!(
            "map = '{map}'\nheroes.Warriors = {{ mob = 9 }}\nfoes.Bear = {{ size = 2 }}"
        ));
        let along = |name| {
            let squares = table.fighter(name).squares;
            assert!(squares.iter().all(|at| at.distance(squares[0]) <= 1), "{squares:?}");
            squares.into_iter().map(move |at| if width > height { at.x } else { at.y })
        };
        assert!(along("Warriors").all(|at| at < 5) && along("Bear").all(|at| at >= 15));
    }
}
