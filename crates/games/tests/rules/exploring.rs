//! The unaware, and exploring between fights.

use fracas_engine::fight::{Change, Command};
use fracas_engine::{Ending, Status};
use fracas_testing::{cites, covers};
use serde_json::json;

use crate::table::Table;

/// Round a corner from the heroes is Brute, then Cook within earshot, and then Ogre beyond it.
const CORNER: &str =
    "map = 'TM.....######## ######.######## ######.######## ######B######## ######..C.....O'
    foes = { Brute = { unaware = true }, Cook = { unaware = true }, Ogre = { unaware = true } }";

fn corner(more: &str) -> String {
    format!("{CORNER}\n{more}")
}

#[test]
fn anyone_moves_at_any_time_and_a_move_stops_where_it_wakes_someone() {
    cites!("exploring", "unaware");
    let mut table = Table::pwc(&corner("surprised = 'foes'\nheroes = { Tarn = {}, Mira = {} }"));
    table.play("Mira: go to 3,0; Mira: go to 4,0; Tarn: go to 2,0");
    assert!(table.is_exploring() && table.view().turn.is_none());
    table.play("Mira: go to 6,2");
    assert_eq!(table.fighter("Mira").squares, [[6, 0].into()]);
    assert_eq!(
        ["Brute", "Cook", "Ogre"].map(|it| table.status(it)),
        [Status::Standing, Status::Unaware, Status::Unaware]
    );
    assert_eq!(
        (table.turn(), table.conditions("Brute")),
        ("Tarn".into(), vec!["Surprised".into()])
    );
    let fighter = table.id("Mira");
    assert!(
        table
            .fight
            .apply(Command::Explore { fighter, offer: "linger".into(), square: None })
            .is_err()
    );
}

#[test]
fn an_alarm_passes_from_ally_to_ally_within_five_squares_and_in_sight() {
    covers!("unaware");
    let mut table = Table::acid(
        "map = 'K#A....B....C.....D'
        heroes.Krag = {}
        foes = { A = { unaware = true }, B = { unaware = true }, C = { unaware = true }, D = { unaware = true } }",
    );
    table.edit("A", json!({ "health": 1 }));
    assert_eq!(
        ["A", "B", "C", "D"].map(|it| table.status(it) == Status::Standing),
        [true, true, true, false]
    );
}

#[test]
fn an_area_wakes_and_hurts_whom_it_catches_round_a_corner() {
    covers!("unaware");
    let mut table = Table::pwc(
        "map = 'T... ###. ###B'
        heroes.Tarn.items = [{ name = 'Keg', effect = 'attack', range = 4, area = 2 }]
        foes.Brute = { unaware = true }",
    );
    table.play("Tarn: use keg to 3,0; Brute: defend; Tarn: d6 6; Brute: d6 1");
    assert_eq!((table.life("Brute"), table.is_exploring()), (2, false));
}

#[test]
fn after_a_fight_wounds_stay_the_downed_get_up_and_its_conditions_end() {
    covers!("exploring");
    let mut table = Table::pwc(&corner(
        "heroes = { Tarn = { wounds = 1, conditions = ['enraged', 'cursed'] }, Mira = {} }",
    ));
    table
        .play("Mira: go to 6,0")
        .edit("Mira", json!({ "hearts": 0 }))
        .edit("Brute", json!({ "hearts": 0 }));
    assert!(table.is_exploring());
    assert_eq!(
        (table.life("Tarn"), table.life("Mira"), table.conditions("Tarn")),
        (2, 1, vec!["Cursed".into()])
    );
    table.play("Mira: go to 6,4").edit("Cook", json!({ "hearts": 0 }));
    assert_eq!(table.edit("Ogre", json!({ "hearts": 0 })).ending(), Some(Ending::Heroes));
    assert!(table.gm(Change::GoOn).is_exploring());
}

#[test]
fn a_round_passes_with_each_speed_of_the_furthest_mover_and_with_each_attempt() {
    covers!("exploring");
    let mut table = Table::pwc(
        "map = 'T............ M............'
        challenges = [{ name = 'Riddle', virtue = 'wisdom', successes = 9 }]
        heroes = { Tarn = {}, Mira = { hearts = 9, conditions = [{ use = 'poisoned', severity = 9 }] } }",
    );
    let (first, life) = (table.view().round, table.life("Mira"));
    for (script, rounds) in [
        ("Tarn: go to 3,0", 0),
        ("Tarn: go to 9,0", 2),
        ("Mira: go to 11,1", 2),
        ("Mira: go to 12,1", 3),
        ("Tarn: attempt riddle; Tarn: d6 1", 4),
        ("Mira: let a round pass", 5),
    ] {
        table.play(script);
        assert_eq!(
            (table.view().round - first, life - table.life("Mira")),
            (rounds, rounds),
            "{script}"
        );
    }
}

#[test]
fn a_wave_comes_as_the_party_explores() {
    covers!("exploring", "wave");
    let mut table = Table::pwc(
        "map = 'T..........O'\nfog = true\nsurprised = 'foes'\nheroes.Tarn = {}\nfoes.Ogre = { arrives = 3 }",
    );
    assert!(table.play("Tarn: go to 4,0").is_exploring());
    assert_eq!(table.play("Tarn: go to 8,0; Tarn: wait").turn(), "Ogre");
}

#[test]
fn tactics_end_a_delve_that_has_nothing_left_and_say_what_was_out_of_reach() {
    cites!("delve");
    let delve = |more: &str| {
        let mut table = Table::pwc(&format!("map = 'T....#...'\nheroes.Tarn = {{}}\n{more}"));
        while table.is_exploring() {
            table.play("Tarn: auto");
        }
        (table.ending().unwrap(), table.view().scene.and_then(|it| it.decided_by).unwrap())
    };
    assert_eq!(
        delve("chests = [{ at = [4, 0] }]"),
        (Ending::Heroes, "Nothing is left to explore".into())
    );
    for (more, left) in [
        ("chests = [{ at = [8, 0] }]", "Could not open the chest at 8,0"),
        ("foes.Ogre = { at = [8, 0], unaware = true }", "Could not reach Ogre"),
        (
            "zones = [{ name = 'Exit', squares = [[8, 0]] }]\nobjectives = [{ reach = 'Exit' }]",
            "Could not reach Exit",
        ),
    ] {
        assert_eq!(delve(more), (Ending::Stalemate, left.into()));
    }
}

#[test]
fn a_hero_who_fled_comes_back_as_it_left_once_a_round_has_passed_in_quiet() {
    covers!("exploring");
    let map = "map = 'MT.B#O'\nfoes = { Brute = {}, Ogre = { unaware = true } }";
    for open in [Table::pwc, Table::acid] {
        let mut table =
            open(&format!("{map}\nheroes = {{ Mira = {{ wounds = 1 }}, Tarn = {{}} }}"));
        let life = table.life("Mira");
        table.play(if table.may("flee") { "Mira: flee; Mira: d6 6" } else { "Mira: leave" });
        assert_eq!(table.status("Mira"), Status::Fled);
        table.gm(Change::Remove { fighter: table.id("Brute") }).play("Tarn: let a round pass");
        assert_eq!((table.status("Mira"), table.life("Mira")), (Status::Standing, life));
        assert_eq!(table.fighter("Mira").squares[0].x.abs_diff(1), 1);
    }
}

#[test]
fn time_passes_for_tactics_that_have_given_up_after_the_gm_goes_on() {
    let mut table = Table::pwc("map = 'T.#B'\nheroes.Tarn = {}\nfoes.Brute = { unaware = true }");
    table.fight.apply(Command::Auto).unwrap();
    assert_eq!(table.ending(), Some(Ending::Stalemate));
    let round = table.gm(Change::GoOn).view().round;
    (0..3).for_each(|_| _ = table.fight.apply(Command::Auto).unwrap());
    assert!(table.view().round >= round + 2);
}
