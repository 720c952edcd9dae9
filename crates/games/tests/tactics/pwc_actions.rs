//! PWC: the choice of an action.

use fracas_engine::FighterId;
use fracas_engine::fight::{Change, Command};
use serde_json::json;

use crate::{Scene, field, river};

fn on(map: String, fighters: &str) -> Scene {
    Scene::pwc(&(map + fighters))
}

/// The imp hits twice as hard as the ooze, and takes a fifth of the felling.
#[test]
fn attack_goes_to_the_foe_that_is_most_danger_for_its_hearts() {
    fracas_testing::covers!("smart");
    Scene::pwc(
        "heroes = [{ name = 'Hero' }]
        foes = [{ use = 'bog-ooze' }, { name = 'Imp', hearts = 1 }]",
    )
    .takes("attack/2");
}

/// Three dice against one, for twins who are otherwise alike.
#[test]
fn attack_keeps_its_momentum() {
    Scene::pwc("heroes = [{ name = 'Hero' }]\nfoes = [{ name = 'Twin', count = 2 }]")
        .set(0, json!({ "momentum": 2, "repeating": { "attack": 2 } }))
        .takes("attack/2");
}

/// A d12 is little better than a d10, but each point of it counts five times over in defence.
#[test]
fn attack_keeps_the_largest_virtue_for_a_deadly_blow() {
    Scene::pwc(
        "heroes = [{ name = 'Hero', power = 'd12', wisdom = 'd4', courage = 'd10', hearts = 5 }]
        foes = [{ name = 'Giant', hearts = 20, weapons = [{ name = 'Boulder', range = 8, damage = 5 }] }]",
    )
    .takes("attack/1/courage");
}

/// It is the only way to strike this turn.
#[test]
fn charge_at_a_foe_within_twice_speed() {
    on(
        field(),
        "heroes = [{ name = 'Hero', at = [0, 2] }]\nfoes = [{ use = 'raider', at = [8, 2] }]",
    )
    .takes("charge/1");
}

/// Each turn spent on the way is a free shot for the reed, and a charge reaches 9 squares.
#[test]
fn sprint_at_a_distant_archer() {
    let fighters = "heroes = [{ name = 'Hero', at = [0, 2] }]
        foes = [{ use = 'spitting-reed', at = [15, 2] }]";
    assert!(on(field(), fighters).goes("sprint").unwrap().x >= 6);
}

/// The raider's charge reaches 9 squares, so from 10 away the hero has the first blow.
#[test]
fn sprint_stops_short_of_a_charge() {
    let fighters = "heroes = [{ name = 'Hero', at = [0, 2] }]
        foes = [{ use = 'raider', at = [16, 2] }]";
    assert_eq!(on(field(), fighters).goes("sprint").unwrap().x, 6);
}

/// A bow is as good at 8 squares as at 2, and the ooze is slow.
#[test]
fn move_brings_an_archer_just_into_range() {
    let fighters = "heroes = [{ name = 'Archer', weapons = ['bow'], at = [0, 2] }]
        foes = [{ use = 'bog-ooze', at = [11, 2] }]";
    assert_eq!(on(field(), fighters).goes("move").unwrap().x, 3);
}

/// The sentinel's charge reaches 5 squares, so it loses a turn, and the archer gets its die back.
/// It has no virtue left for a parting blow.
#[test]
fn move_takes_a_quick_archer_out_of_a_slow_foes_reach() {
    let fighters = "heroes = [{ name = 'Archer', speed = 6, weapons = ['bow'], at = [10, 2] }]
        foes = [{ use = 'stone-sentinel', at = [11, 2] }]";
    let mut scene = on(field(), fighters);
    scene.set(1, json!({ "exhausted": ["power", "wisdom", "courage"] }));
    assert!(scene.goes("move").unwrap().x <= 5);
}

/// The foe needs two turns to arrive, so the heart is free.
#[test]
fn rest_while_the_foe_is_far_off() {
    let fighters = "heroes = [{ name = 'Hero', wounds = 1, at = [0, 2] }]
        foes = [{ use = 'raider', at = [23, 2] }]";
    on(field(), fighters).takes("rest");
}

/// A maul's 2 hearts take the last of 2 as surely as the last of 1.
#[test]
fn rest_is_not_taken_for_a_heart_that_cannot_matter() {
    Scene::pwc("heroes = [{ name = 'Hero', wounds = 2 }]\nfoes = [{ use = 'brute' }]")
        .takes("attack");
}

/// One turn buys double damage for a long fight.
#[test]
fn drop_n_draw_for_a_heavier_weapon() {
    Scene::pwc(
        "heroes = [{ name = 'Hero', hearts = 8, weapons = ['knife', 'maul'] }]
        foes = [{ use = 'bog-ooze', hearts = 10 }]",
    )
    .takes("drop-n-draw/1");
}

/// The sword can never cross the river.
#[test]
fn drop_n_draw_for_the_only_weapon_that_reaches() {
    let fighters = "heroes = [{ name = 'Hero', weapons = ['sword', 'sling'], at = [1, 2] }]
        foes = [{ use = 'spitting-reed', at = [6, 2] }]";
    on(river(), fighters).takes("drop-n-draw/1");
}

/// Three d8 beat one d6.
#[test]
fn use_item_to_attack() {
    Scene::pwc("heroes = [{ name = 'Hero', items = ['bomb'] }]\nfoes = [{ use = 'brute' }]")
        .takes("use-item/0/1");
}

/// A draught heals 3, so it waits for a wound that deep.
#[test]
fn use_item_to_heal_without_waste() {
    let wounded = |wounds| {
        Scene::pwc(&format!(
            "heroes = [{{ name = 'Hero', hearts = 6, wounds = {wounds}, items = ['healing-draught'] }}]
            foes = [{{ use = 'bone-soldier' }}]"
        ))
    };
    wounded(1).takes("attack");
    wounded(4).takes("use-item/0/0");
}

/// The squire cannot hurt anyone, and the knight would meet the next two blows with d4s.
#[test]
fn use_item_to_ready_an_ally() {
    Scene::pwc(
        "foes = [{ use = 'brute', count = 2 }]
        [[heroes]]
        name = 'Squire'
        items = ['smelling-salts']
        weapons = [{ name = 'Banner', damage = 0 }]
        [[heroes]]
        use = 'oathless-knight'",
    )
    .apply(Command::Gm(Change::Reorder { order: [0, 2, 3, 1].map(FighterId).into() }))
    .set(1, json!({ "exhausted": ["power", "wisdom", "courage"] }))
    .takes("use-item/0/1");
}

/// It takes 2 hearts a success, to the knife's 1.
#[test]
fn cast_magic_to_hurt() {
    Scene::pwc("heroes = [{ name = 'Mage', spells = ['fire-bolt'] }]\nfoes = [{ use = 'brute' }]")
        .takes("cast-magic/0/1/power");
}

/// It brings back a whole fighter.
#[test]
fn cast_magic_to_stand_an_ally_up() {
    Scene::pwc(
        "heroes = [{ use = 'ilse', items = [] }, { use = 'dorg' }]\nfoes = [{ use = 'bog-ooze' }]",
    )
    .set(1, json!({ "hearts": 0 }))
    .takes("cast-magic/0/1");
}

/// A turn can be lost only once, so the second stun goes to the other foe and the third is kept.
#[test]
fn cast_magic_to_stun_is_not_all_spent_on_one_target() {
    let wisps = "[[heroes]]
        use = 'marsh-wisp'
        count = 3
        weapons = [{ name = 'Glow', damage = 0 }]
        [[heroes]]
        use = 'hill-troll'
        [[foes]]
        use = 'oathless-knight'
        [[foes]]
        use = 'stone-sentinel'";
    let mut scene = Scene::pwc(wisps);
    scene.takes("cast-magic/0/5").takes("defend").roll(1).roll(0);
    scene.takes("cast-magic/0/4").takes("defend").roll(1).roll(0);
    scene.takes("attack");
}

/// One heart against a troll's seven, with nothing up its sleeve.
#[test]
fn flee_a_fight_that_is_lost() {
    Scene::pwc(
        "heroes = [{ name = 'Hero', wounds = 2 }]\nfoes = [{ use = 'hill-troll', count = 2 }]",
    )
    .takes("flee");
}
