//! The odds beside each option, against closed forms.

use fracas_testing::covers;
use serde_json::json;

use crate::table::Table;

#[track_caller]
fn close(got: f64, expected: f64) {
    assert!((got - expected).abs() < 1e-12, "{got} is not {expected}");
}

fn pwc(keys: &str) -> Table {
    Table::pwc(&format!(
        "tactics = 'basic'\nheroes.Tarn = {{ courage = 'd8' }}\nfoes.Brute = {{}}\n{keys}"
    ))
}

#[test]
fn an_attack_hurts_when_its_successes_outnumber_the_defence() {
    covers!("pwc.success", "pwc.damage", "pwc.momentum");
    let (hit, miss) = (5.0 / 8.0, 3.0 / 8.0);
    let mut table = pwc("");
    let odds = table.odds("attack Brute courage");
    close(odds.success, hit / 2.0);
    assert_eq!(odds.summary, "31% to hurt");
    close(table.odds("attack Brute power").success, 0.25);

    table.play("Tarn: attack Brute; Brute: defend; Tarn: d8 1; Brute: skip");
    let odds = table.odds("attack Brute courage");
    close(odds.success, hit * hit + hit * miss);
    close(odds.damage, 2.0 * hit - (1.0 - miss * miss) / 2.0);
    close(odds.outcomes.iter().map(|outcome| outcome.probability).sum(), 1.0);
}

#[test]
fn a_flurry_rush_trades_safety_for_a_chance_to_hurt() {
    covers!("pwc.defend", "pwc.flurry-rush");
    let mut table = pwc("first = 'foes'");
    table.play("Brute: attack Tarn");
    close(table.odds("defend courage").risk, 0.5 * 3.0 / 8.0);
    let rush = table.odds("flurry rush courage");
    close(rush.risk, 0.5);
    close(rush.success, 0.5 * 5.0 / 8.0);
}

#[test]
fn each_answer_to_a_charge_has_its_own_risk() {
    covers!("pwc.stand-and-receive", "pwc.fall-back", "pwc.counter-charge");
    let mut table = pwc("first = 'foes'\nmap = 'B....T...'");
    table.play("Brute: charge Tarn");
    close(table.odds("stand and receive power").risk, 0.25);
    close(table.odds("fall back courage").risk, 3.0 / 8.0 * 0.5);
    // Of 16 equal ways for two pairs of d6, each wins 5, and 5 are ties that go to the charger.
    let clash = table.odds("counter charge power");
    close(clash.risk, 10.0 / 16.0);
    close(clash.success, 5.0 / 16.0);
}

#[test]
fn no_dots_succeeds_16_percent_of_the_time() {
    covers!("acid.no-dots");
    let table = Table::acid("heroes.Oba = { primal = 1 }\nfoes.Raptor = {}");
    close(table.odds("improvise dark").success, 0.16);
    close(table.odds("improvise primal").success, 0.4);
}

#[test]
fn each_die_of_an_attack_gets_through_at_four_tenths_of_defense_in_ten() {
    covers!("acid.attack");
    let mut table = Table::acid(
        "heroes.Oba = { fierce = 3, weapons = ['spear'] }
        foes.Raptor = { health = 9, defense = 6 }",
    );
    let through: f64 = 0.4 * 0.6;
    let odds = table.odds("attack Raptor");
    close(odds.success, 1.0 - (1.0 - through).powi(5));
    close(odds.damage, 5.0 * through);
    let odds = table.edit("Raptor", json!({ "health": 1 })).odds("attack Raptor");
    assert_eq!(odds.summary, "75% to fell");
}

#[test]
fn a_trample_deals_its_increment_for_each_success_expected_to_be_missing() {
    covers!("acid.reaction-check");
    let table = Table::acid(
        "first = 'foes'
        heroes.Warriors = { mob = 5, primal = 1, health = 9 }
        foes.Walker = { use = 'wooly-walker' }",
    );
    close(table.odds("trample Warriors").damage, 2.0 * (10.0 - 5.0 * 0.4));
}
