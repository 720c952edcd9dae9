//! Acid Age: things, and scuffles.

use serde_json::json;

use crate::{Scene, field, river};

fn on(map: String, fighters: &str) -> Scene {
    Scene::acid_age(&format!(
        "rules = {{ wear = true, ammunition = true, scuffles = true }}\n{map}{fighters}"
    ))
}

fn hero(keys: &str, foe: &str) -> Scene {
    on(
        String::new(),
        &format!("heroes = [{{ name = 'Hero', fierce = 3, {keys} }}]\nfoes = [{{ {foe} }}]"),
    )
}

/// A spear worn to +0 has a die fewer than a sound club, whether it came so or got so.
#[test]
fn draw_a_sound_weapon_in_place_of_a_worn_one() {
    hero("weapons = [{ use = 'spear', worn = 2 }, 'club']", "use = 'raptor'")
        .takes("draw/1")
        .takes("attack");
    hero("weapons = ['spear', 'club']", "use = 'raptor'")
        .set(0, json!({ "worn": [2, 0] }))
        .takes("draw/1");
    hero("weapons = ['spear', 'club']", "use = 'raptor'").takes("attack");
}

/// The last arrow is shot like any other. Then the axe is better than nothing, and so are bare hands.
#[test]
fn change_weapons_when_out_of_arrows() {
    let mut scene = hero("weapons = ['bow', 'axe'], items = ['arrows']", "use = 'raptor'");
    scene
        .takes("attack")
        .roll(0)
        .roll(0)
        .roll(0)
        .choose("end-turn")
        .takes("draw/1")
        .takes("attack");
    hero("weapons = ['bow']", "use = 'raptor'").takes("drop-weapon").takes("attack");
}

/// With nothing to shoot, keeping its distance gains it nothing.
#[test]
fn close_in_when_out_of_arrows() {
    let fighters = "heroes = [{ name = 'Hero', fierce = 3, weapons = ['bow', 'axe'], items = ['arrows'], at = [0, 2] }]
        foes = [{ name = 'Stump', speed = 0, at = [10, 2] }]";
    assert!(on(field(), fighters).set(0, json!({ "items": [0] })).goes("move").unwrap().x > 0);
}

/// Defense 1 turns nine blows in ten, but is no help at the water's edge. In the open a shove does nothing.
#[test]
fn shove_a_foe_over_a_brink() {
    let fighters = "heroes = [{ name = 'Hero', fierce = 4, at = [5, 2] }]
        foes = [{ name = 'Turtle', fierce = 1, defense = 1, at = [4, 2] }]";
    on(river(), fighters).takes("shove/1");
    on(field(), fighters).takes("attack/1");
}

/// An aimed shot takes the move anyway, so cover is free. With a spear at hand it is a weakness.
#[test]
fn drop_prone_under_fire_and_stand_up_when_a_foe_comes_near() {
    let fighters = "heroes = [{ name = 'Hero', fierce = 3, weapons = ['sling'], at = [0, 2] }]
        foes = [{ name = 'Slinger', fierce = 2, weapons = ['sling'], at = [7, 2] }]";
    let mut scene = on(field(), fighters);
    scene.takes("drop-prone").takes("attack").roll(0).roll(1).roll(1).choose("end-turn");
    scene
        .takes("attack")
        .roll(0)
        .roll(1)
        .roll(1)
        .choose_at("move", [3, 2])
        .choose_at("run", [1, 2]);
    scene.takes("stand-up");
}

/// Lying there, it could never get at anyone.
#[test]
fn stand_up_to_close_in() {
    let fighters = "heroes = [{ name = 'Hero', fierce = 3, conditions = ['prone'], at = [0, 2] }]
        foes = [{ name = 'Slinger', fierce = 2, weapons = ['sling'], at = [7, 2] }]";
    on(field(), fighters).takes("stand-up").takes("move");
}

/// The brute is far more danger than the netter is, and the archer shoots while it is held. It has
/// nobody in reach, so all that it can do is struggle.
#[test]
fn net_a_foe_for_an_archer_keep_hold_and_break_free() {
    let fighters = "heroes = [{ name = 'Netter', fierce = 2, items = ['net'], at = [3, 2] },
            { name = 'Archer', fierce = 3, weapons = ['sling'], at = [0, 2] }]
        foes = [{ name = 'Brute', fierce = 2, health = 9, weapons = [{ name = 'Maul', dice = 6 }], at = [6, 2] }]";
    let mut scene = on(field(), fighters);
    scene
        .takes("grapple/0/2")
        .roll(1)
        .roll(0)
        .takes("end-turn")
        .choose("end-turn")
        .takes("break-free");
}

/// A poultice is kept until it is needed, and costs only the move.
#[test]
fn use_a_poultice_when_hurt_and_a_root_in_a_hard_fight() {
    hero("items = ['poultice'], wounds = 4", "use = 'raptor'").takes("item/0/0").takes("attack");
    hero("items = ['poultice']", "use = 'raptor'").takes("attack");
    hero("items = ['bitter-root']", "use = 'club-tail'").takes("item/0/0").takes("attack");
}

#[test]
fn throw_a_firepot_beyond_a_foe_and_not_where_it_would_fell_the_thrower() {
    let fighters = "heroes = [{ name = 'Hero', fierce = 2, health = 2, wounds = 1, items = ['firepot'], at = [0, 2] }]
        foes = [{ name = 'Foe', fierce = 2, health = 1, at = [1, 2] }]";
    assert_eq!(on(field(), fighters).goes("item/0").unwrap().x, 2);
}

/// It burns whoever it catches, so it is for a crowd of foes and not for a melee.
#[test]
fn throw_a_firepot_where_it_catches_only_foes() {
    let fighters = "heroes = [{ name = 'Hero', fierce = 1, items = ['firepot'], at = [0, 2] }]
        foes = [{ use = 'gnoll', at = [5, 1] }, { use = 'gnoll', at = [5, 3] }]";
    assert_eq!(on(field(), fighters).goes("item/0").unwrap().y, 2);
}
