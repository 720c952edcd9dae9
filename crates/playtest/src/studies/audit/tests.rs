use fracas_files::spec::HouseRules;
use fracas_files::{Draft, Library};
use fracas_testing::PWC;

use super::actions::ActionOutlier;
use super::gear::GearOutlier;
use super::*;
use crate::studies::Study;
use crate::studies::tests::{
    SUDDEN_DEATH, assert_near, simulating, solving, subject, sudden_death,
};

/// A power that only changes its holder's attack dice.
fn power(name: &str, by: i8, more: &str) -> String {
    let effects = format!("effects = [{{ change = 'attack-dice', by = {by} }}]");
    format!("[[powers]]\nname = '{name}'\neffect = 'none'\n{effects}\n{more}\n")
}

/// Ada has two dice, and Bo one.
fn audit(runner: Runner, pack: &str, changes: &str, only: &[&str]) -> Result<Audit> {
    let duel = subject(&format!("{SUDDEN_DEATH}\n{pack}")).changed(changes)?;
    let only = Vec::from_iter(only.iter().map(|&it| it.to_owned()));
    let scope = AuditScope { only: &only, ..AuditScope::default() };
    runner.audit(&duel.library.clone(), &[duel], scope)
}

#[test]
fn a_power_that_does_what_a_dot_does_is_fairly_priced_as_that_dot() {
    let pack = [
        power("Bargain", 1, "cost = 5"),
        power("Fair", 1, "cost = 12"),
        power("Dear", 1, "cost = 25"),
        power("Curse", -1, "cost = 1"),
        power("Gift", 1, ""),
    ];
    let names = ["gift", "curse", "dear", "fair", "bargain"];
    let audit = audit(solving(1, 1000), &pack.concat(), "Ada.fierce=2", &names).unwrap();
    let (gain, dot) = (sudden_death(3, 1) - sudden_death(2, 1), &audit.yardsticks[0]);
    assert_eq!((dot.name.as_str(), dot.cost), ("A dot of Fierce", Some(12.0)));
    assert_near(dot.change.by.value, gain, 1e-9);

    let marks = Vec::from_iter(audit.gear.iter().map(|it| (it.name.as_str(), it.outlier)));
    let (strong, weak, harmful) = (GearOutlier::Strong, GearOutlier::Weak, GearOutlier::Harmful);
    let best_first = [
        ("Bargain", Some(strong)),
        ("Fair", None),
        ("Dear", Some(weak)),
        ("Curse", Some(harmful)),
        ("Gift", None),
    ];
    assert_eq!(marks, best_first);
    assert_near(audit.gear[0].per_point.unwrap(), gain / 5.0, 1e-9);
    assert_near(audit.gear[3].change.by.value, sudden_death(1, 1) - sudden_death(2, 1), 1e-9);
    audit.gear[4].fair_cost.unwrap().into_iter().for_each(|cost| assert_near(cost, 12.0, 1e-6));
}

/// A dot is worth some 6 points here, and so is the margin of 300 fights.
#[test]
fn nothing_is_priced_by_a_growth_that_is_lost_in_its_margin() {
    let audit = audit(simulating(1, 300), &power("Gift", 3, "cost = 1"), "Ada.fierce=3", &["gift"])
        .unwrap();
    assert_eq!((audit.gear[0].fair_cost, audit.gear[0].outlier), (None, None));
}

#[test]
fn a_power_is_tried_on_top_of_what_it_requires_and_in_place_of_the_rest() {
    let pack =
        power("First", 1, "") + &power("Second", 1, "requires = 'First'") + &power("Own", 3, "");
    let changes = r#"Ada.fierce=2,Ada.powers=["own"]"#;
    let audit = audit(solving(1, 1000), &pack, changes, &["second"]).unwrap();
    assert_near(audit.gear[0].change.by.value, sudden_death(4, 1) - sudden_death(3, 1), 1e-9);
}

#[test]
fn what_cannot_be_tried_is_named_and_an_unknown_name_is_refused() {
    let at_the_top = audit(solving(1, 1000), "", "Ada.fierce=5", &["cleave"]).unwrap();
    let untried = &at_the_top.untried[0];
    assert_eq!([&untried.name, &untried.why], ["A dot of Fierce", "Fierce has all 5 dots already"]);
    let why = audit(solving(1, 1000), "", "Ada.fierce=2", &["cleeve"]).err().unwrap().to_string();
    assert!(why.contains("`cleave`"), "{why}");
}

#[test]
fn an_action_is_counted_and_a_side_that_cannot_attack_loses_its_whole_chance() {
    let audit =
        audit(solving(1, 50_000), "", "Ada.fierce=2", &["attack", "defend", "run"]).unwrap();
    let [attack, defend, run] = &audit.actions[..] else { panic!() };
    let wins = sudden_death(2, 1);
    assert_near(attack.heroes.unwrap().by.value, -wins, 1e-9);
    assert_near(attack.foes.unwrap().by.value, wins - 1.0, 1e-9);
    // Ada misses with 0.36 and Bo with 0.6, until one of them does not.
    assert_near(attack.uses, (1.0 + 0.36) / (1.0 - 0.36 * 0.6), 0.05);
    assert_eq!((attack.taken, attack.outlier), (Some(1.0), Some(ActionOutlier::Always)));
    assert_eq!((defend.taken, defend.outlier), (Some(0.0), Some(ActionOutlier::Unused)));
    assert_eq!((run.taken, run.outlier), (None, None));
    assert!(audit.present().html().contains("Never taken: Defend."));
}

#[test]
fn a_sample_fight_is_even_without_the_piece_and_follows_the_house_rules() {
    let library = Library::built_in(PWC);
    let sample = |list, id, rules: &str| {
        let (_, gear) = GearSpec::all_in(&library, list).find(|it| it.0 == id).unwrap();
        let file = format!("game = 'pwc'\nheroes = ['tarn']\n[rules]\n{rules}");
        let rules = HouseRules::of(&Draft::from_toml("", &file, None).unwrap());
        simulating(1, 1500).sample(&library, &rules, gear).unwrap()
    };
    let armour = sample("traits", "armoured", "");
    assert_near(armour.without.value, 0.5, 0.06);
    assert!(armour.change.by.low > 0.0);
    assert!(sample("conditions", "poisoned", "").change.by.high < 0.0);
    assert!(sample("items", "bomb", "").change.by.low > 0.0);
    assert_near(sample("items", "bomb", "without = ['use-item']").change.by.value, 0.0, 0.06);
}
