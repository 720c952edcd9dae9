//! Acid Age: each action, and each effect of a power.

use serde_json::json;

use crate::{Scene, field, river};

fn on(map: String, fighters: &str) -> Scene {
    Scene::acid_age(&(map + fighters))
}

/// One hero with these keys, against these foes, without a map.
fn hero(keys: &str, foes: &str) -> Scene {
    Scene::acid_age(&format!("heroes = [{{ name = 'Hero', {keys} }}]\nfoes = [{foes}]"))
}

/// The raptor bites harder than the club-tail, and dies to a quarter of the successes.
#[test]
fn attack_goes_to_the_foe_that_is_most_danger_for_its_life() {
    hero("fierce = 3", "{ use = 'club-tail' }, { use = 'raptor' }").takes("attack/2");
}

/// The swap is free, and the spear has a die more.
#[test]
fn draw_the_better_weapon() {
    hero("fierce = 3, weapons = ['club', 'spear']", "{ use = 'raptor' }")
        .takes("draw/1")
        .takes("attack");
}

/// The spear can never cross the river.
#[test]
fn draw_the_only_weapon_that_reaches() {
    let fighters =
        "heroes = [{ name = 'Hero', fierce = 3, weapons = ['spear', 'sling'], at = [1, 2] }]
        foes = [{ use = 'gnoll', at = [6, 2] }]";
    on(river(), fighters).takes("draw/1").takes("attack");
}

/// The move is free, and brings the foe into reach.
#[test]
fn move_and_attack() {
    let fighters = "heroes = [{ name = 'Hero', fierce = 3, at = [0, 2] }]
        foes = [{ use = 'gnoll', at = [5, 2] }]";
    on(field(), fighters).takes("move").takes("attack/1");
}

/// Leaving melee provokes nothing, and the gnoll cannot cover 8 inches and strike.
#[test]
fn move_away_after_attacking_a_slower_foe() {
    let fighters =
        "heroes = [{ use = 'raptor', at = [10, 2] }]\nfoes = [{ use = 'gnoll', at = [11, 2] }]";
    let to = on(field(), fighters).takes("attack/1").roll(0).goes("move").unwrap();
    assert!(to.x.abs_diff(11) > 6, "{to}");
}

/// The bow's two dice are worth less than a turn of the bear's claws.
#[test]
fn shoot_on_the_move_to_stay_out_of_reach() {
    let fighters =
        "heroes = [{ name = 'Archer', fierce = 2, primal = 2, weapons = ['bow'], at = [8, 2] }]
        foes = [{ use = 'cave-bear', at = [12, 2] }]";
    let to = on(field(), fighters).takes("shoot-on-the-move/1").roll(0).goes("move").unwrap();
    assert!(to.x < 6, "{to}");
}

/// Nothing can reach it next turn, so it stands still for the bow's dice.
#[test]
fn attack_with_aim_from_a_safe_distance() {
    let fighters = "heroes = [{ name = 'Archer', fierce = 2, weapons = ['bow'], at = [0, 2] }]
        foes = [{ use = 'cave-bear', at = [11, 2] }]";
    on(field(), fighters).takes("attack/1");
}

/// There is nothing else to do with the action, and each turn on the way is a shot for the foe.
#[test]
fn run_at_a_distant_archer() {
    let fighters = "heroes = [{ name = 'Hero', fierce = 3, at = [0, 2] }]
        foes = [{ use = 'tribal-hunter', at = [13, 2] }]";
    assert_eq!(on(field(), fighters).takes("move").goes("run").unwrap().x, 6);
}

/// The same for a mob, which is given its orders as one.
#[test]
fn move_and_run_as_a_mob() {
    let fighters = "heroes = [{ use = 'tribal-warrior', mob = 4, at = [0, 2] }]
        foes = [{ use = 'tribal-hunter', at = [15, 2] }]";
    assert!(on(field(), fighters).takes("move").goes("run").unwrap().x >= 6);
}

/// Only the figures in range roll.
#[test]
fn close_in_as_a_mob() {
    let fighters = "heroes = [{ use = 'tribal-warrior', mob = 6, at = [2, 2] }]
        foes = [{ use = 'cave-bear', at = [6, 2] }]";
    on(field(), fighters).takes("close-in/1");
}

/// The gnoll strikes from 6 inches, so the hero waits at 7 and keeps the first blow. Nobody can
/// attack it there, and running on would give that up.
#[test]
fn end_turn_just_out_of_reach() {
    let fighters = "heroes = [{ name = 'Hero', fierce = 3, at = [0, 2] }]
        foes = [{ use = 'gnoll', at = [10, 2] }]";
    let mut scene = on(field(), fighters);
    assert_eq!(scene.goes("move").unwrap().x, 3);
    scene.takes("end-turn");
}

/// It cannot get to the raptor this turn, and the raptor will get to it.
#[test]
fn defend_oneself_against_a_faster_foe() {
    let fighters = "heroes = [{ name = 'Hero', fierce = 3, at = [0, 2] }]
        foes = [{ use = 'raptor', at = [7, 2] }]";
    on(field(), fighters).takes("move").takes("defend/0");
}

/// The child's attack is all but useless, and Defense 4 down to 2 halves what gets through.
#[test]
fn defend_the_ally_who_does_the_fighting() {
    Scene::acid_age(
        "heroes = [{ name = 'Child', health = 20 }, { name = 'Champion', fierce = 5, primal = 1 }]
        foes = [{ use = 'tyrant-lizard' }]",
    )
    .takes("defend/1");
}

/// Nothing gets past Defense 0, so to stay is only to die.
#[test]
fn leave_a_fight_that_cannot_be_won() {
    hero("fierce = 3, wounds = 3", "{ name = 'Statue', fierce = 3, defense = 0 }").takes("leave");
}

/// Three dots of Dark against none of Fierce.
#[test]
fn attack_power_with_the_better_stat() {
    hero("dark = 3, powers = ['blood-rot']", "{ use = 'raptor' }").takes("power/0/1");
}

/// A plain blow stops at one figure, which has 1 Health.
#[test]
fn attack_power_that_carries_over_a_mob() {
    hero("fierce = 4, powers = ['cleave']", "{ use = 'needletooth', mob = 8 }").takes("power/0/1");
}

/// Two dice are half as much again. Defense 8 to 10 lets a quarter more through, but 2 to 4 doubles it.
#[test]
fn attack_power_that_is_reckless_only_when_that_is_cheap() {
    let with = |defense| format!("fierce = 4, defense = {defense}, powers = ['frenzy']");
    hero(&with(8), "{ use = 'cave-bear' }").takes("power/0/1");
    hero(&with(2), "{ use = 'tyrant-lizard' }").takes("attack/1");
}

/// It is the same blow, and costs the foe a die as well.
#[test]
fn attack_power_that_topples() {
    hero("fierce = 3, powers = ['hamstring']", "{ use = 'cave-bear' }").takes("power/0/1");
}

/// The brute has no Willpower to resist or recover with.
#[test]
fn terrify_a_strong_foe_with_a_weak_will() {
    hero("dark = 4, powers = ['waking-nightmares']", "{ name = 'Brute', fierce = 5 }")
        .takes("power/0/1");
}

/// One roll takes the turns of ten gnolls.
#[test]
fn spread_terror_to_a_mob() {
    let keys = "dark = 4, powers = ['waking-nightmares', 'shared-nightmares']";
    hero(keys, "{ use = 'gnoll', mob = 10 }").takes("power/0/1");
}

/// Each success is a servant with 3 Health and two dice, where an attack's is at most 1 damage.
#[test]
fn raise_the_dead() {
    hero("dark = 3, powers = ['blood-rot', 'call-back-the-dead']", "{ use = 'gnoll', mob = 3 }")
        .set(1, json!({ "corpses": 4 }))
        .takes("power/1");
}

/// The lizard has 5 Willpower and 18 Health. Once it rampages, one more success wins it over.
#[test]
fn control_a_beast_that_is_easier_tamed_than_killed() {
    let mut scene = hero(
        "fierce = 2, primal = 3, powers = ['speech-of-the-beasts']",
        "{ use = 'tyrant-lizard' }",
    );
    scene.takes("power/0/1").roll(0).choose("end-turn");
    scene.set(1, json!({ "willpower": 0, "mind": "rampaging" })).takes("power/0/1");
}

/// Five warriors are expected to fall 8 successes short, where an attack kills one at most.
#[test]
fn hazard_on_a_mob() {
    Scene::acid_age(
        "heroes = [{ use = 'wooly-walker' }]\nfoes = [{ use = 'tribal-warrior', mob = 10 }]",
    )
    .takes("power/0/1");
}

/// It has to be among them to trample them.
#[test]
fn hazard_after_a_move() {
    let fighters = "heroes = [{ use = 'wooly-walker', at = [0, 1] }]
        foes = [{ use = 'tribal-warrior', mob = 8, at = [7, 2] }]";
    on(field(), fighters).takes("move").takes("power/0/1");
}

/// Each success is a whole gnoll, where an attack's is half a point of the club-tail's Health.
#[test]
fn rally_runaways() {
    Scene::acid_age(
        "heroes = [{ name = 'Chief', fierce = 1, presence = 3, powers = ['rally'] }, { use = 'gnoll', mob = 8 }]
        foes = [{ use = 'club-tail' }]",
    )
    .set(1, json!({ "figures": [4], "runaways": [4] }))
    .takes("power/0/1");
}

/// Six dice give the ally about two and a half, and the singer has none of its own.
#[test]
fn inspire_an_ally() {
    Scene::acid_age(
        "heroes = [{ name = 'Singer', presence = 4, powers = ['war-chant'] }, { use = 'krag' }]
        foes = [{ use = 'cave-bear' }]",
    )
    .takes("power/0/1");
}

/// Seven morale dice in ten send a gnoll running, and it takes 3 damage to kill one.
#[test]
fn rout_a_mob_with_poor_morale() {
    hero("fierce = 2, presence = 3, powers = ['blood-howl']", "{ use = 'gnoll', mob = 6 }")
        .takes("power/0/1");
}

/// It brings back a whole fighter.
#[test]
fn heal_an_ally_who_is_down() {
    Scene::acid_age(
        "heroes = [{ use = 'senna' }, { use = 'krag' }]\nfoes = [{ use = 'flayed-men', count = 2 }]",
    )
    .set(1, json!({ "health": 0 }))
    .takes("power/1/1");
}

/// The sabre-tooth is waiting for them to come, so they would defend each other for ever.
#[test]
fn defend_is_not_chosen_against_a_foe_who_is_waiting() {
    let fighters = "heroes = [{ use = 'acid-toad', at = [19, 2] }, { use = 'acid-toad', at = [19, 3], wounds = 1 }]
        foes = [{ use = 'sabre-tooth', at = [23, 2], wounds = 1 }]";
    on(field(), fighters).set(0, json!({ "willpower": 1 })).takes("power/0/2");
}
