use fracas_dice::Budget;
use fracas_files::Setting;

use super::next_to_try;
use crate::estimate::Estimate;
use crate::solve::solve;
use crate::studies::balance::BalancePoint;
use crate::studies::presentation::Block;
use crate::studies::tests::{simulating, solving, subject};
use crate::studies::{Study, Target, Variable};

/// Its chance starts at 98%, where a rough look cannot tell which way it is going.
const STRAW_MEN: &str = r#"
    game = "acid-age"
    first = "heroes"
    heroes = [{ name = "Ada", fierce = 5, health = 1, defense = 10 }]
    foes = [{ name = "Straw", fierce = 1, health = 1, defense = 10 }]
"#;

#[test]
fn balance_lands_within_its_margin_of_the_exact_answer_on_200_seeds() {
    let fight = subject(STRAW_MEN);
    let exact = |health: u64| {
        let (_, encounter) = fight.at("Straw.health", &health.into()).unwrap();
        solve(&encounter.start(), Budget::default(), || true).unwrap().heroes
    };
    let exact: Vec<f64> = (1..=64).map(exact).collect();
    assert!((0.95..0.99).contains(&exact[0]), "{}", exact[0]);
    let variable = Variable::parse("Straw.health", &fight).unwrap();
    let mut covered = 0;
    for seed in 0..200 {
        // These are on one value's chance, near one, and half-way between two.
        let target = Target([exact[1], 0.6, exact[3].midpoint(exact[4])][seed as usize % 3]);
        let nearest = exact.iter().map(|&it| target.miss(it)).fold(1.0, f64::min);
        let balance =
            simulating(seed, 300).balance(&fight, Some(variable.clone()), target).unwrap();
        let (said, value) = (balance.best.heroes, balance.best.value.as_u64().unwrap());
        let truth = exact[value as usize - 1];
        assert!(target.miss(truth) <= nearest + said.margin, "seed {seed} chose {value}");
        assert!(balance.reached || nearest > 0.02, "seed {seed}");
        covered += u32::from((said.low..=said.high).contains(&truth));
    }
    // It should be 190, and this is three standard errors fewer.
    assert!(covered >= 181, "{covered}");
}

#[test]
fn five_rats_are_found_whatever_the_survey_rolls() {
    let swarm = subject("cellar-swarm").changed("tactics=smart").unwrap();
    for seed in [14, 19, 42] {
        let balance = solving(seed, 1000).balance(&swarm, None, Target::default()).unwrap();
        // Four rats give 86%, five 73% and six 57%, over 20,000 fights each.
        assert_eq!(balance.best.value, Setting::Number(5), "{seed}");
        let balance = solving(seed, 1000).balance(&swarm, None, Target(0.73)).unwrap();
        assert_eq!((balance.best.value, balance.reached), (Setting::Number(5), true), "{seed}");
    }
}

#[test]
fn a_curve_that_stops_short_of_the_target_is_carried_on_toward_it() {
    let next = |points: &[(u64, f64)]| {
        let point = |&(value, chance): &(u64, f64)| BalancePoint {
            value: value.into(),
            heroes: Estimate::exact(chance),
            warning: None,
        };
        next_to_try(Target(0.7), &points.iter().map(point).collect::<Vec<_>>(), &(1..=40))
    };
    assert_eq!(next(&[(1, 0.99), (2, 0.98)]), Some((2, 4)));
    assert_eq!(next(&[(9, 0.6), (10, 0.5)]), Some((0, 5)));
    assert_eq!(next(&[(2, 0.9), (8, 0.5)]), Some((1, 5)));
    assert_eq!(next(&[(1, 0.6), (2, 0.5)]), None);
    assert_eq!(next(&[(39, 0.9), (40, 0.8)]), None);
}

#[test]
fn balancing_sides_that_cannot_meet_says_so() {
    let river = subject(
        "game = 'pwc'
         map = '...~...'
         heroes = [{ use = 'raider', at = [0, 0] }]
         foes = [{ use = 'brute', at = [6, 0] }]",
    );
    let variable = Variable::parse("foes.0.hearts", &river).ok();
    let balance = solving(1, 100).balance(&river, variable, Target::default()).unwrap();
    assert!(!balance.reached && balance.curve.iter().all(|it| it.heroes == Estimate::exact(0.0)));
    let says_why = |block: &Block| matches!(block, Block::Text(it) if it.contains("cannot reach"));
    assert!(balance.present().blocks.iter().any(says_why));
    let report = solving(1, 100).report(&river).unwrap();
    assert_eq!((report.result.stalemate.value, report.length.longest), (1.0, 1));
    assert!(report.present().page().contains("stalemate in round 1."));
}
