//! Effects that need a map: auras, gaits, pushing and pulling.

use fracas_engine::fight::Audience;
use fracas_testing::{cites, covers};

use crate::table::Table;

fn shoving(map: &str, deed: &str, [brute, roll]: [&str; 2]) -> Table {
    let mut table = Table::pwc(&format!(
        "map = '{map}'
        heroes.Tarn = {{ weapons = ['bow'], traits = [{{ name = 'Gust', effects = [{{ when = 'turn-end', on = 'enemies', {deed} }}] }}] }}
        foes.Brute = {{ {brute} }}"
    ));
    table.play(&format!("Tarn: skip; {roll}"));
    table
}

#[test]
fn a_push_or_a_pull_goes_straight_until_something_stops_it() {
    cites!("deeds");
    for (map, deed, after) in [
        ("TB....", "push = 2", "T..B.."),
        ("TB.#..", "push = 9", "T.B#.."),
        ("T....B", "pull = 9", "TB...."),
        ("T... .B.. .... ....", "push = 9", "T... .... .... ...B"),
    ] {
        shoving(map, deed, ["", ""]).shows(after);
    }
}

#[test]
fn the_brink_hurts_whoever_cannot_fly_swim_or_keep_its_feet() {
    covers!("deeds");
    for (brute, roll, hearts) in [
        ("", "Brute: d6 3", 1),
        ("", "Brute: d6 4", 3),
        ("traits = ['flying']", "", 3),
        ("traits = ['swimming']", "", 3),
    ] {
        let table = shoving("TB.~.", "push = 3", [brute, roll]);
        table.shows("T.B~.");
        assert_eq!(table.life("Brute"), hearts, "{brute} {roll}");
    }
}

#[test]
fn a_flier_crosses_all_but_walls_and_a_swimmer_may_stay_in_the_water() {
    covers!("grant");
    let moving = |gait| {
        Table::pwc(&format!(
            "map = '.#~T,B..'\nheroes.Tarn = {{ traits = [{gait}] }}\nfoes.Brute = {{}}"
        ))
    };
    moving("").reaches("move", ".#~T*B..");
    moving("'flying'").reaches("move", ".#~T*B**");
    moving("'swimming'").reaches("move", ".#*T*B..");
    let mut table = moving("'swimming'");
    table.play("Tarn: move to 2,0");
    let reopened = fracas_files::load_fight(&table.fight.save()).unwrap();
    assert_eq!(reopened.view(Audience::Gm), table.view());
}

#[test]
fn a_flying_mob_crosses_water_and_lands_beyond_it() {
    let mut table = Table::acid(
        "map = 'BB~~...T'\nheroes.Bats = { mob = 2, speed = 4, traits = ['flying'] }\nfoes.Toad = {}",
    );
    table.play("Bats: advance Toad").shows("..~~BB.T");
}

#[test]
fn a_flier_is_within_reach_from_its_attack_until_its_next_turn() {
    covers!("grant");
    let mut table = Table::acid(
        "map = 'OB'\nheroes.Oba = { fierce = 1 }\nfoes.Bat = { fierce = 1, traits = ['flying'] }",
    );
    assert!(!table.may("attack Bat"));
    assert!(table.play("Oba: end turn; Bat: attack Oba; Bat: 1; Bat: end turn").may("attack Bat"));
    assert!(!table.play("Oba: end turn; Bat: end turn").may("attack Bat"));
}

#[test]
fn an_aura_is_for_those_who_are_near_and_not_for_its_holder() {
    covers!("aura");
    let aura = |more| {
        format!(
            "{{ traits = [{{ name = 'Drum', effects = [{{ change = 'speed', by = 1, on = 'allies', within = 2 {more} }}] }}] }}"
        )
    };
    for (more, speeds) in [("", ["5", "6", "4", "4"]), (", once = true", ["5", "5", "4", "4"])] {
        let drummer = aura(more);
        let table = Table::pwc(&format!(
            "map = 'ATBF..M'\nheroes = {{ A = {drummer}, Tarn = {{}}, B = {drummer}, Mira = {{}} }}\nfoes.Foe = {{}}"
        ));
        assert_eq!(["A", "Tarn", "Mira", "Foe"].map(|it| table.stat(it, "Speed")), speeds);
    }
}

#[test]
fn a_blast_reaches_from_where_its_holder_fell_and_sets_off_others() {
    covers!("trigger");
    let mut table = Table::pwc(
        "map = 'T..ABM.C'
        heroes = { Tarn = { weapons = ['bow'] }, Mira = {} }
        foes = { A = { use = 'puffcap' }, B = { use = 'puffcap' }, C = { use = 'puffcap' } }",
    );
    table
        .play("Tarn: attack A; A: defend; Tarn: d6 6; A: d4 1; B: d4 1; Mira: d6 1")
        .shows("T....M.C");
    assert_eq!((table.life("Mira"), table.life("Tarn")), (1, 3));
}

#[test]
fn a_push_in_an_opportunity_attack_ends_the_move() {
    let mut table = Table::pwc(
        "map = '...... BT.... ......'\nheroes.Tarn = {}\nfoes.Brute = { traits = ['knockback'] }",
    );
    table.play(
        "Tarn: move to 2,0; Brute: opportunity attack; Tarn: defend; Brute: d6 6; Tarn: d6 1",
    );
    table.shows("...... B..T.. ......");
}

#[test]
fn range_and_speed_change_what_is_offered() {
    covers!("modifier");
    let table = Table::pwc(
        "map = 'T.B.......'
        heroes.Tarn = { traits = [{ name = 'Long', effects = [{ change = 'range', by = 1 }, { change = 'speed', by = -3 }] }] }
        foes.Brute = {}",
    );
    assert!(table.may("attack Brute"));
    table.reaches("move", "T*B.......");
}
