//! Where a side stands, in both games.

use fracas_engine::Square;

use crate::{Scene, field, rooms};

/// Just behind the door, as no step may cut a wall's corner, only one foe can get at it.
const BEHIND_THE_DOOR: Square = Square::new(9, 3);

#[test]
fn one_against_four_takes_a_door() {
    let hero = "heroes = [{ name = 'Hero', at = [6, 1], weapons = ['club'], ";
    let pwc = format!("{hero} hearts = 6 }}]\nfoes = [{{ use = 'raider', count = 4 }}]");
    assert_eq!(Scene::pwc(&(rooms() + &pwc)).goes("move"), Some(BEHIND_THE_DOOR));
    let acid_age = format!("{hero} fierce = 4 }}]\nfoes = [{{ use = 'gnoll', count = 4 }}]");
    assert_eq!(Scene::acid_age(&(rooms() + &acid_age)).goes("move"), Some(BEHIND_THE_DOOR));
}

const AT_THE_DOOR: &str = "heroes = [{ name = 'Hero', hearts = 6, power = 'd10', at = [9, 3] }]
    foes = [
        { use = 'raider', at = [14, 3] },
        { use = 'raider', at = [14, 2] },
        { use = 'raider', at = [14, 4] },
    ]";

/// A charge, or a counter charge, would put it among all three.
#[test]
fn a_door_is_not_left_for_a_blow() {
    let mut scene = Scene::pwc(&(rooms() + AT_THE_DOOR));
    scene.takes("wait").choose_at("charge/0/power", [10, 3]).takes("stand-and-receive");
}

/// With the door held, the archer cannot be reached.
#[test]
fn an_archer_is_screened() {
    let fighters = "heroes = [
            { name = 'Guard', hearts = 6, at = [6, 1] },
            { name = 'Archer', weapons = ['bow'], at = [8, 3] },
        ]
        foes = [{ use = 'raider', count = 4 }]";
    assert_eq!(Scene::pwc(&(rooms() + fighters)).goes("move"), Some(BEHIND_THE_DOOR));
}

/// Alone it would be met by both foes, and its ally needs another turn to come up.
#[test]
fn the_foremost_does_not_go_in_before_its_ally() {
    let fighters = "heroes = [{ name = 'Eager', at = [12, 2] }, { name = 'Late', at = [0, 2] }]
        foes = [{ use = 'raider', at = [22, 2] }, { use = 'raider', at = [22, 3] }]";
    assert!(Scene::pwc(&(field() + fighters)).square().is_none_or(|to| to.x <= 12));
}

/// Its archer is shooting, and nobody is shooting back.
#[test]
fn time_is_on_the_side_with_the_bow() {
    let fighters = "heroes = [
            { name = 'Guard', at = [4, 2] },
            { name = 'Archer', weapons = ['longbow'], at = [4, 3] },
        ]
        foes = [{ use = 'stone-sentinel', at = [12, 2] }]";
    Scene::pwc(&(field() + fighters)).takes("wait").takes("attack/2");
}

/// Every hero will act again before any foe does.
#[test]
fn a_free_round_is_not_wasted() {
    let fighters = "heroes = [{ name = 'One', at = [4, 2] }, { name = 'Two', at = [4, 3] }]
        foes = [{ use = 'raider', at = [12, 2] }, { use = 'raider', at = [12, 3] }, { use = 'raider', at = [12, 1] }]";
    Scene::new(&format!("game = 'pwc'\nsurprised = 'foes'\n{}{fighters}", field())).takes("charge");
}

/// Only a charge can pay for the rough square, and the foe will never come.
#[test]
fn one_who_must_advance_and_can_only_charge_does() {
    let encounter = "map = '..,.'
        heroes = [{ name = 'Slow', speed = 1, at = [1, 0] }]
        foes = [{ use = 'oathless-knight', speed = 0, at = [3, 0] }]";
    Scene::pwc(encounter).takes("charge");
}

/// The hero cannot see to charge, may not sprint up to a foe, and cannot pay for a step.
#[test]
fn nobody_waits_for_an_enemy_who_is_too_slow_for_the_ground() {
    let fighters = "first = 'foes'
        heroes = [{ use = 'dorg', speed = 1, at = [1, 2] }]
        foes = [{ use = 'oathless-knight', speed = 2, at = [3, 3] }]";
    let scene = Scene::pwc(&format!("map = '''\n,,,,\n.,#,\n,.,,\n..#.'''\n{fighters}"));
    assert!(scene.square().is_some());
}
