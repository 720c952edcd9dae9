//! Spells, items and powers with an area.

use fracas_engine::Square;
use fracas_testing::{cites, covers};

use crate::table::Table;

#[test]
fn an_area_catches_friends_too_but_nobody_behind_a_wall() {
    cites!("area");
    let mut table = Table::pwc(
        "map = 'T...M.A ....### .....B.'
        heroes = { Tarn = { items = [{ use = 'blast-bomb', area = 2 }] }, Mira = {} }
        foes = { A = {}, B = {} }",
    );
    let area =
        table.fight.area(&table.offer("use blast bomb").id, Some(Square::new(5, 0))).unwrap();
    assert_eq!((area.text.as_str(), area.squares.len()), ("Catches Mira and A", 4));
    table.play(
        "Tarn: use blast bomb to 5,0; Mira: defend; A: defend; Tarn: d8 4 4; Mira: d6 6; A: d6 1",
    );
    assert_eq!(["Mira", "A", "B"].map(|it| table.life(it)), [2, 1, 3]);
}

#[test]
fn its_first_square_is_the_one_that_catches_most_enemies_and_fewest_friends() {
    let table = Table::pwc(
        "map = 'TA.B.CD'\nheroes.Tarn = { items = ['blast-bomb'] }\nfoes = { A = {}, B = {}, C = {}, D = {} }",
    );
    let offer = table.offer("use blast bomb");
    assert_eq!((offer.area, offer.target, offer.squares.len()), (Some(1), None, 6));
    assert_eq!(table.fight.area(&offer.id, None).unwrap().caught.len(), 2);
}

#[test]
fn without_a_map_it_catches_its_target_and_the_next_two_for_each_square() {
    covers!("area");
    let table = Table::pwc(
        "heroes.Tarn = { items = ['blast-bomb'] }\nfoes = { A = {}, B = {}, C = {}, D = {} }",
    );
    for (target, text) in [("A", "Catches A, B and C"), ("C", "Catches C, D and A")] {
        assert_eq!(
            table
                .fight
                .area(&table.offer(&format!("use blast bomb {target}")).id, None)
                .unwrap()
                .text,
            text
        );
    }
}

#[test]
fn in_a_mob_damage_carries_over_among_the_figures_caught() {
    covers!("area");
    let fight = |map| {
        Table::acid(&format!(
            "{map}\nheroes.Oba = {{ dark = 5, powers = ['acid-rain'] }}\nfoes.Gnolls = {{ mob = 5, health = 1 }}"
        ))
    };
    let mut table = fight("map = 'O..GGGGG'");
    table.play("Oba: acid rain to 3,0; Oba: 7*5; Gnolls: 1*5").shows("O....GGG");
    assert_eq!(
        fight("").play("Oba: acid rain Gnolls; Oba: 7*5; Gnolls: 1*5").figures("Gnolls"),
        [2]
    );
}
