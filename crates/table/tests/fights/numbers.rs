//! When the GM keeps foes' numbers, two fights that differ only in those look alike to a player.

use serde_json::{Value, json};

use super::scene::{HERO, Scene, acid, pwc};

const FOE: u64 = 1;

/// All that the player can fetch.
fn seen(scene: &Scene) -> Vec<Value> {
    let mut paths = ["?lines=1000", "/hints", "/fighters/1/reach"].map(str::to_owned).to_vec();
    let offers = scene.state()["offers"].take();
    let ids = offers.as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap());
    paths.extend(ids.map(|id| format!("/odds?offer={id}")));
    paths.iter().map(|path| scene.get(&scene.player, path).ok()).collect()
}

/// Everyone attacks if they can, and each attack has one success however many dice it has.
fn step(scene: &Scene) {
    let state = scene.state();
    if state["prompt"]["kind"] == "roll" {
        let is_defence = state["prompt"]["text"].as_str().unwrap().contains("defends");
        let successes = u64::from(!is_defence);
        return scene.gm(json!({ "do": "successes", "successes": successes }));
    }
    let legal = state["offers"].as_array().unwrap().iter().filter(|it| it["refused"].is_null());
    let liked = |it: &&Value| {
        ["Attack", "End turn", "Defend"].iter().position(|&name| it["action"] == name)
    };
    let offer = legal.min_by_key(|it| liked(it).unwrap_or(usize::MAX)).unwrap();
    scene.gm(json!({ "do": "choose", "offer": offer["id"] }));
}

fn assert_alike(pair: [Scene; 2], life: &str) {
    assert_ne!(seen(&pair[0]), seen(&pair[1]));
    for scene in &pair {
        scene.table.gm.patch(&scene.campaign, json!({ "hides_numbers": true })).ok();
        for side in ["heroes", "foes"] {
            scene.gm(json!({ "do": "orders", "side": side, "auto": "nothing", "by_hand": true }));
        }
    }
    for number in 0..12 {
        pair.iter().for_each(step);
        assert_eq!(seen(&pair[0]), seen(&pair[1]), "after step {number}");
        if pair[0].prompt().0 == "over" {
            break;
        }
    }
    let log = seen(&pair[0])[0]["log"].take();
    let harmed =
        |id| log.as_array().unwrap().iter().any(|it| it["kind"] == "harm" && it["about"][0] == id);
    assert!(harmed(HERO) && harmed(FOE), "{log}");
    for (scene, left) in pair.iter().zip([3, 5]) {
        scene.overrule("edit", json!({ "fighter": FOE, "state": { life: left } }));
    }
    assert_eq!(seen(&pair[0]), seen(&pair[1]));

    let foe = seen(&pair[0])[0]["fighters"][1].take();
    assert_eq!(
        (&foe["withheld"], &foe["conditions"].to_string().contains("Hurt")),
        (&json!(true), &true)
    );
    assert_eq!(pair[0].fighter(FOE)["life"]["now"], 3);
}

#[test]
fn in_power_wisdom_courage() {
    let against = |hearts: u8, die| {
        let foe = json!({ "name": "Ogre", "hearts": hearts, "power": die, "wisdom": die, "courage": die });
        pwc(json!([foe]), json!({ "first": "heroes" }))
    };
    assert_alike([against(12, "d6"), against(19, "d12")], "hearts");
}

#[test]
fn in_acid_age() {
    let against = |health: u8, fierce: u8, defense: u8| {
        let foe = json!({ "name": "Ogre", "health": health, "fierce": fierce, "defense": defense });
        acid(json!({ "foes": [foe] }))
    };
    assert_alike([against(12, 2, 3), against(19, 4, 6)], "health");
}

#[test]
fn the_odds_of_healing_a_friend_are_still_given() {
    let scene = pwc(json!([{ "name": "Ogre" }]), json!({ "first": "heroes" }));
    scene.overrule("edit", json!({ "fighter": HERO, "state": { "hearts": 1 } }));
    scene.table.gm.patch(&scene.campaign, json!({ "hides_numbers": true })).ok();
    let offers = scene.get(&scene.player, "").ok()["offers"].take();
    let has_odds = |action| {
        offers.as_array().unwrap().iter().any(|it| it["action"] == action && it["odds"].is_object())
    };
    assert_eq!([has_odds("Use Tonic"), has_odds("Attack")], [true, false]);
}
