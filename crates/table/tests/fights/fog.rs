//! Fog: what is kept from players, the picture most of all.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use serde_json::{Value, json};

use super::exploring::{go, play, take, two_rooms};
use super::scene::{HERO, Scene};
use crate::harness::Client;

const RED: [u8; 3] = [200, 0, 0];
const BLUE: [u8; 3] = [0, 0, 200];
const BLACK: [u8; 3] = [0, 0, 0];

/// The two rooms, over a picture of so many pixels a square whose west room is red. It gives the
/// picture's own address too.
fn painted(east: [u8; 3], scale: u32, format: ImageFormat) -> (Scene, String) {
    let mut scene = two_rooms(json!({ "fog": true }));
    let paint = |x, _| Rgb(if x < 6 * scale { RED } else { east });
    let mut file = Cursor::new(Vec::new());
    RgbImage::from_fn(12 * scale, 5 * scale, paint).write_to(&mut file, format).unwrap();
    let Scene { table, campaign, hero, fight, .. } = &mut scene;
    let key = table.gm.upload(&format!("{campaign}/pictures"), file.get_ref()).ok()["key"].take();
    let staging = json!({ "staging": { "picture": { "key": key, "x": 0, "y": 0, "width": 12 } } });
    table.gm.patch(&format!("{campaign}/documents/{}", *hero + 1), staging).ok();
    let start = json!({ "encounter": *hero + 1, "seed": 7 });
    let id = table.gm.post(&format!("{campaign}/fights"), start).ok()["id"].take();
    *fight = format!("{campaign}/fights/{id}");
    let url = format!("{campaign}/pictures/{}", key.as_str().unwrap());
    (scene, url)
}

fn tile(scene: &Scene, column: u8) -> Vec<u8> {
    scene.player.bytes(&format!("{}/tiles/{column}/0?squares={:x}", scene.fight, u64::MAX))
}

#[track_caller]
fn assert_colour(tile: &[u8], [x, y]: [u32; 2], wanted: [u8; 3]) {
    let tile = image::load_from_memory(tile).unwrap().into_rgb8();
    let scale = tile.width() / 8;
    let Rgb(found) = tile[(x * scale + scale / 2, y * scale + scale / 2)];
    let is_close = found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) < 12);
    assert!(is_close, "{found:?} at {x}, {y}");
}

#[test]
fn a_tile_shows_only_the_known_squares_whatever_is_asked_for() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif] {
        let (scene, _) = painted(BLUE, 16, format);
        assert_colour(&tile(&scene, 0), [5, 2], RED);
        assert_colour(&tile(&scene, 0), [6, 2], BLACK);
        assert_colour(&tile(&scene, 1), [0, 2], BLACK);
        assert_colour(&tile(&scene, 200), [0, 0], BLACK);
        scene.overrule("fog", json!({ "squares": [[8, 2]], "known": true }));
        assert_colour(&tile(&scene, 1), [0, 2], BLUE);
        assert_colour(&tile(&scene, 1), [1, 2], BLACK);
        scene.gm(json!({ "do": "undo" }));
        assert_colour(&tile(&scene, 1), [0, 2], BLACK);
    }
}

#[test]
fn no_unknown_pixel_tints_a_known_square_as_the_picture_is_scaled() {
    for scale in [3, 21, 130] {
        let pair = [BLUE, [0, 255, 0]].map(|east| painted(east, scale, ImageFormat::Png).0);
        assert!(tile(&pair[0], 0) == tile(&pair[1], 0), "at {scale} pixels a square");
    }
}

#[test]
fn a_player_cannot_have_the_whole_picture_even_with_its_key() {
    let (scene, url) = painted(BLUE, 8, ImageFormat::Png);
    let key = url.rsplit('/').next().unwrap();
    let page = scene.player.get(scene.fight.strip_prefix("/api").unwrap());
    assert!(page.status == 200 && !page.text.contains(key));
    let state = scene.get(&scene.player, "?as_players=false").ok();
    assert!(state["picture"].is_null());
    assert_eq!(state["tiles"].as_array().unwrap().len(), 1);
    assert_colour(&scene.player.bytes(state["tiles"][0]["url"].as_str().unwrap()), [0, 0], RED);
    scene.player.get(&url).refused(404);
    assert_eq!(scene.table.gm.get(&url).status, 200);

    scene.overrule("terms", json!({ "keys": { "fog": false } }));
    assert_eq!(scene.get(&scene.player, "").ok()["picture"]["url"], url);
    assert_eq!(scene.player.get(&url).status, 200);
}

#[test]
fn the_gm_can_look_through_the_players_eyes() {
    let (scene, _) = painted(BLUE, 8, ImageFormat::Png);
    let seen = |who: &Client, query| {
        let state = scene.get(who, query).ok();
        ["map", "fighters", "scene", "log", "picture", "tiles"].map(|key| state[key].clone())
    };
    let players = seen(&scene.player, "");
    assert_eq!(players[0][0], "......??????");
    assert_eq!(seen(&scene.table.gm, "?as_players=true&since=0"), players);
    assert_ne!(seen(&scene.table.gm, ""), players);
}

#[test]
fn what_is_worked_out_from_the_whole_map_is_kept_from_players() {
    let scene = two_rooms(json!({ "fog": true }));
    let absent = scene.get(&scene.player, "/fighters/99/reach").refused(404);
    assert_eq!(scene.get(&scene.player, "/fighters/1/reach").refused(404), absent);
    play(&scene, &scene.player, go(HERO, [5, 2]));
    play(&scene, &scene.player, take(HERO, "open/0"));
    scene.overrule("give-turn", json!({ "fighter": HERO }));
    let advice = |who: &Client| -> [Value; 2] {
        let reach = scene.get(who, "/fighters/1/reach").ok();
        [reach["offers"][0].clone(), scene.get(who, "/hints").ok()["hints"].take()]
    };
    assert_eq!(advice(&scene.player), [Value::Null, Value::Null]);
    assert!(!advice(&scene.table.gm).contains(&Value::Null));
}

#[test]
fn a_player_cannot_feel_out_the_dark_by_moving_into_it() {
    let scene = two_rooms(json!({ "fog": true }));
    scene.overrule("door", json!({ "door": 0, "state": "open" }));
    scene.overrule("edit", json!({ "fighter": HERO, "sheet": { "speed": 12 } }));
    scene.overrule("give-turn", json!({ "fighter": HERO }));
    assert!(scene.get(&scene.player, "").ok()["map"][0].as_str().unwrap().ends_with("??????"));
    let mut command = scene.choice("Move", None);
    command["square"] = json!([6, 0]);
    let odds = format!("/odds?offer={}&square=6,0", command["offer"].as_str().unwrap());
    assert!(scene.get(&scene.player, &odds).ok()["odds"].is_null());
    let mut request = scene.request(command.clone());
    request["version"] = scene.get(&scene.player, "").ok()["version"].take();
    scene.post(&scene.player, &request).refused(400);
    scene.gm(command);
    assert_eq!(scene.fighter(HERO)["squares"], json!([[6, 0]]));
}
