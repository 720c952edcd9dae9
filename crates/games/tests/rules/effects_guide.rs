//! The nine mechanics of `docs/effects.md`, played as they are written there.

use crate::table::Table;

/// Tarn against Beast, in a file that has all of the guide's blocks.
fn with_the_guide(fight: &str) -> Table {
    let guide =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/effects.md"))
            .unwrap();
    let blocks: Vec<_> =
        guide.split("```toml").skip(1).map(|it| it.split_once("```").unwrap().0).collect();
    assert_eq!(blocks.len(), 9);
    Table::pwc(&format!("{fight}\n{}", blocks.concat()))
}

const HIT: &str = "Tarn: attack Beast; Beast: defend; Tarn: d6 6; Beast: d6 1";

#[test]
fn regeneration() {
    let mut table =
        with_the_guide("heroes.Tarn = {}\nfoes.Beast = { wounds = 1, traits = ['regrowth'] }");
    assert_eq!(table.play(HIT).life("Beast"), 2);
    table.logged("deeds", "Regrowth: Beast heals 1");
}

#[test]
fn poison() {
    let mut table =
        with_the_guide("heroes.Tarn = { traits = ['fangs'] }\nfoes.Beast = { hearts = 9 }");
    table.play(&format!("{HIT}; Beast: d6 3"));
    assert_eq!(
        (table.life("Beast"), table.conditions("Beast")),
        (7, vec!["Envenomed 2".to_owned()])
    );
    table.play("Beast: wait; Tarn: wait; Beast: wait; Tarn: wait");
    assert_eq!((table.life("Beast"), table.conditions("Beast")), (6, vec![]));
}

#[test]
fn armour() {
    let mut table =
        with_the_guide("heroes.Tarn = { weapons = ['maul'] }\nfoes.Beast = { traits = ['plate'] }");
    assert_eq!(table.play(HIT).life("Beast"), 2);
}

#[test]
fn flying() {
    let mut over = with_the_guide(
        "map = 'T.~~B'\nfirst = 'foes'\nheroes.Tarn = {}\nfoes.Beast = { traits = ['wings'] }",
    );
    over.reaches("move", "T*~~B");
    over.play("Beast: move to 1,0");
    assert_eq!(over.refusal("attack Beast"), "Beast is in the air, out of a melee's reach");
}

#[test]
fn pack_tactics() {
    let fight = |map| {
        with_the_guide(&format!(
            "map = '{map}'\nheroes.Tarn = {{ traits = ['wolfpack'] }}\nheroes.Mira = {{}}\nfoes.Beast = {{}}"
        ))
    };
    assert_eq!(fight("TBM").offer("attack Beast").using.unwrap(), "Power d6 d6");
    assert_eq!(fight("MTB").offer("attack Beast").using.unwrap(), "Power d6");
}

#[test]
fn a_shield() {
    let mut table = with_the_guide("heroes.Tarn = {}\nfoes.Beast = { items = ['buckler'] }");
    assert_eq!(
        table.play("Tarn: attack Beast; Beast: defend; Tarn: d6 6; Beast: d6 1 4").life("Beast"),
        3
    );
    assert!(!table.may("use buckler"));
}

#[test]
fn a_weak_point() {
    for (weapon, hearts) in [("maul", 3), ("hunting-bow", 2)] {
        let mut table = with_the_guide(&format!(
            "heroes.Tarn = {{ weapons = ['{weapon}'] }}\nfoes.Beast = {{ traits = ['one-soft-eye'] }}"
        ));
        assert_eq!(table.play(HIT).life("Beast"), hearts, "{weapon}");
    }
}

#[test]
fn a_second_phase() {
    let mut table =
        with_the_guide("heroes.Tarn = {}\nfoes.Beast = { hearts = 5, traits = ['cornered'] }");
    assert_eq!(table.play(HIT).offer("attack Tarn").using.unwrap(), "Power d6");
    table.play("Beast: wait").play(HIT);
    assert_eq!(table.offer("attack Tarn").using.unwrap(), "Power d6 d6 d6");
}

#[test]
fn a_bomb_that_hits_an_area() {
    let mut table = with_the_guide(
        "map = 'T..AB.C'\nheroes.Tarn = { items = ['powder-keg'] }\nfoes = { A = {}, B = {}, C = {} }",
    );
    table.play("Tarn: use powder keg to 4,0; A: defend; B: defend; Tarn: d8 8 8; A: d6 1; B: d6 6");
    assert_eq!(["A", "B", "C"].map(|it| table.life(it)), [1, 2, 3]);
}
