//! The switches for the numbers at the heart of each game.

use fracas_testing::covers;

use crate::table::Table;

#[test]
fn the_face_that_succeeds_and_the_last_defence_can_be_moved() {
    covers!("pwc.success", "pwc.last-defence");
    let mut table = Table::pwc(
        "rules = { success = 6, last-defence = 'd12' }\nheroes.Tarn = {}\nfoes.Brute = {}",
    );
    table.edit("Brute", serde_json::json!({ "exhausted": ["power", "wisdom", "courage"] }));
    assert_eq!(table.play("Tarn: attack Brute; Tarn: d6 6; Brute: d12 5").life("Brute"), 2);
}

#[test]
fn derived_numbers_start_from_their_bases() {
    covers!("acid.derived");
    let table = Table::acid(
        "rules = { health-base = 1, speed-base = 7, defense-base = 14 }\nheroes.Oba = { fierce = 3, primal = 2 }\nfoes.Toad = {}",
    );
    assert_eq!(
        (table.life("Oba"), table.stat("Oba", "Speed"), table.stat("Oba", "Defense")),
        (4, "9".into(), "9".into())
    );
    assert_eq!(table.stat("Toad", "Defense"), "10");
}

#[test]
fn what_is_left_out_is_not_offered_and_defend_answers_whatever_nothing_else_can() {
    covers!("pwc.counter-actions");
    let fight = |without| {
        let mut table = Table::pwc(&format!(
            "rules.without = [{without}]\nmap = 'T...B...'\nheroes.Tarn = {{}}\nfoes.Brute = {{}}"
        ));
        table.play("Tarn: charge Brute").actions()
    };
    assert_eq!(fight("'stand-and-receive', 'fall-back'"), ["Counter charge"]);
    assert_eq!(fight("'stand-and-receive', 'fall-back', 'counter-charge'"), ["Defend"]);
    let table = Table::acid(
        "rules.without = ['move', 'improvise', 'leave']\nmap = 'O..T'\nheroes.Oba = {}\nfoes.Toad = {}",
    );
    assert_eq!(table.actions(), ["Defend", "End turn", "Run", "Run at"]);
}
