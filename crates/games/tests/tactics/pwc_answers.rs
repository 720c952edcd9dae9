//! PWC: the choice of a counter-action. The hero provokes it, and the foe answers.

use serde_json::json;

use crate::{Scene, field};

/// The hero and the foe, so many squares apart.
fn facing(hero: &str, apart: u8, foe: &str) -> Scene {
    let x = 8 + apart;
    let fighters = format!(
        "heroes = [{{ name = 'Hero', at = [8, 2], {hero} }}]
        foes = [{{ name = 'Foe', at = [{x}, 2], {foe} }}]"
    );
    Scene::pwc(&(field() + &fighters))
}

const MAUL: &str = "power = 'd12', weapons = ['maul']";
const SWORD: &str = "weapons = ['sword']";

/// With momentum, three d12 all miss one time in 64, and each success cancelled saves 2 hearts.
#[test]
fn defend_against_a_blow_that_will_probably_land() {
    facing(MAUL, 1, SWORD)
        .set(0, json!({ "momentum": 2, "repeating": { "attack": 1 } }))
        .choose("attack/1/power")
        .takes("defend");
}

/// A d4 misses three times in four, and each miss opens it to the rapier.
#[test]
fn flurry_rush_against_a_blow_that_will_probably_miss() {
    facing("power = 'd4'", 1, "wisdom = 'd10', weapons = ['rapier']")
        .choose("attack/1/power")
        .takes("flurry-rush/wisdom");
}

/// Meeting it would give the maul its second die, and the ties.
#[test]
fn stand_and_receive_a_stronger_charger() {
    facing(MAUL, 6, SWORD).choose("charge/1/power").takes("stand-and-receive");
}

/// Two d12 against two d6, with the ties and double damage.
#[test]
fn counter_charge_a_weaker_charger() {
    facing(SWORD, 6, MAUL).choose("charge/1/power").takes("counter-charge/power");
}

/// A d10 hurts the charger and stops it 7 times in 10.
#[test]
fn stand_and_shoot_with_a_good_eye() {
    facing(SWORD, 6, "wisdom = 'd10', weapons = ['bow']")
        .choose("charge/1/power")
        .takes("stand-and-shoot/wisdom");
}

/// With Wisdom spent the longbow rolls a d4. Standing would cancel one success of three d12, and
/// falling back is as likely to escape them all.
#[test]
fn fall_back_from_a_charge_that_cannot_be_stopped() {
    let mut scene = facing(MAUL, 6, "wisdom = 'd8', courage = 'd8', weapons = ['longbow']");
    scene.set(0, json!({ "momentum": 2, "repeating": { "charge": 1 } }));
    scene.set(1, json!({ "exhausted": ["wisdom"] })).choose_at("charge/1/power", [13, 2]);
    assert_eq!(scene.goes("fall-back/courage").unwrap().x, 18);
}

/// It is a free blow, and the leaver has spent its turn.
#[test]
fn opportunity_attack_on_one_who_walks_away() {
    facing(SWORD, 1, SWORD).choose_at("move/power", [4, 2]).takes("opportunity-attack");
}

/// Staying close spoils a deadly bow, and saves charging into its shot. A parting blow would
/// get past its d12 only one time in eight.
#[test]
fn pursue_an_archer() {
    let archer = "hearts = 12, courage = 'd12', \
        weapons = [{ name = 'Bow', range = 8, damage = 2, virtue = 'wisdom' }]";
    facing(archer, 1, SWORD).choose_at("move/power", [4, 2]).takes("pursue");
}

/// Its one good virtue is wanted for the maul that is about to fall on it.
#[test]
fn pass_to_keep_a_virtue_for_defence() {
    let fighters = "heroes = [
            { name = 'Scout', hearts = 9, power = 'd12', wisdom = 'd12', at = [8, 2] },
            { name = 'Smith', power = 'd12', weapons = ['maul'], at = [10, 2] },
        ]
        foes = [{ name = 'Foe', hearts = 2, courage = 'd12', at = [9, 2] }]";
    Scene::pwc(&(field() + fighters))
        .set(2, json!({ "exhausted": ["power", "wisdom"] }))
        .choose_at("move/courage", [4, 2])
        .takes("pass");
}
