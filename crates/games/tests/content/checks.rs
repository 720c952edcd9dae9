use fracas_dice::Faces;
use fracas_games::characters::{Call, CallRequest, Challenge, Character, Check, Refusal};
use serde_json::json;

use crate::{ACID_AGE, PWC, character};

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-12, "{found} is not {expected}");
}

fn call_check(
    character: &Character,
    stat: &str,
    successes: u8,
    increment: Option<u8>,
) -> Result<Box<dyn Check>, Refusal> {
    let request = CallRequest { stat, successes, increment, ..CallRequest::default() };
    let Call::Checks(mut checks) = ACID_AGE.call(&[character], request)? else { panic!() };
    Ok(checks.remove(0))
}

fn call_challenge(
    party: &[&Character],
    stat: &str,
    successes: u8,
    attempts: Option<u8>,
) -> Result<Box<dyn Challenge>, Refusal> {
    let request = CallRequest { stat, successes, attempts, ..CallRequest::default() };
    let Call::Challenge(challenge) = PWC.call(party, request)? else { panic!() };
    Ok(challenge)
}

fn with_courage(die: &str) -> Character {
    character(PWC, json!({ "name": "Ada", "courage": die }))
}

#[test]
fn a_check_rolls_a_d10_for_each_dot() {
    fracas_testing::covers!("acid.check", "acid.no-dots");
    let krag = character(ACID_AGE, json!({ "name": "Krag", "fierce": 3 }));
    let check = |stat, difficulty| call_check(&krag, stat, difficulty, None).unwrap();
    assert_close(check("fierce", 1).chance(), 1.0 - 0.6 * 0.6 * 0.6);
    assert_close(check("Fierce", 2).chance(), 3.0 * 0.4 * 0.4 * 0.6 + 0.4 * 0.4 * 0.4);
    assert_close(check("fierce", 4).chance(), 0.0);
    assert_close(check("dark", 1).chance(), 0.16);
    assert_eq!(Faces::by_hand(krag.pool("fierce").unwrap(), &[6, 7, 10]).unwrap().successes, 2);
    assert!(call_check(&krag, "courage", 1, None).is_err());
}

#[test]
fn five_trampled_warriors_with_three_successes_take_fourteen() {
    fracas_testing::covers!("acid.reaction-check");
    let warriors = character(ACID_AGE, json!({ "use": "tribal-warrior", "mob": 5 }));
    let trample = call_check(&warriors, "primal", 2, Some(2)).unwrap();
    assert_eq!(trample.outcome(3).damage, Some(14));
    assert_close(trample.mean_damage(), 2.0 * (10.0 - 5.0 * 0.4));
}

#[test]
fn a_figure_passes_for_each_difficultys_worth_of_successes() {
    fracas_testing::covers!("acid.reaction-check", "acid.mixed-mob");
    let kinds = json!([{ "figures": 3 }, { "figures": 2, "primal": 3 }]);
    let mob = character(ACID_AGE, json!({ "name": "Band", "primal": 1, "mob": kinds }));
    let climb = call_check(&mob, "primal", 2, None).unwrap();
    assert_eq!(climb.pool().dice, 9);
    assert_eq!(climb.outcome(7).figures_passed, Some(3));
}

#[test]
fn a_shared_challenge_has_the_chance_that_every_face_gives() {
    fracas_testing::covers!("pwc.challenge", "pwc.attempts", "pwc.success");
    let party = [&with_courage("d8"), &with_courage("d4")];
    let challenge = call_challenge(&party, "courage", 2, Some(3)).unwrap();
    let (mut met, mut attempts) = (0, 0);
    for roll in 0..8 * 4 * 8 {
        let [a, b, c] = [roll % 8, roll / 8 % 4, roll / 32].map(|face| u32::from(face + 1 >= 4));
        met += u32::from(a + b + c >= 2);
        attempts += if a + b == 2 { 2 } else { 3 };
    }
    assert_close(challenge.chance(), f64::from(met) / 256.0);
    assert_close(challenge.mean_attempts(), f64::from(attempts) / 256.0);
    let verdicts = [(1, 2), (2, 2), (1, 3)].map(|(won, made)| challenge.verdict(won, made));
    assert_eq!(verdicts, [None, Some(true), Some(false)]);
}

#[test]
fn with_no_limit_a_challenge_only_takes_time() {
    fracas_testing::covers!("pwc.attempts");
    let challenge = call_challenge(&[&with_courage("d4")], "courage", 5, None).unwrap();
    assert_close(challenge.chance(), 1.0);
    assert_close(challenge.mean_attempts(), 5.0 / 0.25);
}
