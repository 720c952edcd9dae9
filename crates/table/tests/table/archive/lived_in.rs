//! A campaign with something in every table, and all that the API says of one.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::atomic::{AtomicU64, Ordering};

use image::{ImageFormat, Rgb, RgbImage};
use serde_json::{Value, json};

use super::database;
use crate::harness::{Client, Table};

/// The tables whose rows have ids.
pub(super) const NUMBERED: [&str; 9] = [
    "campaigns",
    "players",
    "documents",
    "fights",
    "calls",
    "rolls",
    "awards",
    "handouts",
    "messages",
];
pub(super) const TYPED: &str = "<b>Ünï</b> \"x\" \\ '; DROP--";

/// From now on its ids have nine digits and start with this one, so they can be told in any text.
pub(super) fn table_with_ids_from(digit: i64) -> Table {
    let table = Table::start();
    let db = database(&table);
    db.execute("DELETE FROM sqlite_sequence", []).unwrap();
    for (at, name) in (0..).zip(NUMBERED) {
        let last = digit * 100_000_000 + at * 1000;
        db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (name, last)).unwrap();
    }
    table
}

#[track_caller]
pub(super) fn command(gm: &Client, fight: &str, command: Value) {
    static SENT: AtomicU64 = AtomicU64::new(0);
    let version = gm.get(fight).ok()["version"].take();
    let id = SENT.fetch_add(1, Ordering::Relaxed).to_string();
    let request = json!({ "id": id, "version": version, "command": command });
    gm.post(&format!("{fight}/commands"), request).ok();
}

/// Gives its route. Its fights are, in order: one under fog, a replay, one in the bin, a meeting's
/// that is finished, and a meeting's that is under way.
pub(super) fn lived_in(table: &Table) -> String {
    let gm = &table.gm;
    let new = json!({ "game": "acid-age", "name": TYPED, "sample": true });
    let campaign = format!("/api/campaigns/{}", gm.post("/api/campaigns", new).ok()["id"]);
    let at = |route: &str| format!("{campaign}/{route}");
    let post = |route: &str, body| gm.post(&at(route), body).ok();
    let add = |kind, body| post("documents", json!({ "kind": kind, "body": body }))["id"].take();

    let [cy, ann, bo] = ["Cy", "Ann", "Bo"].map(|name| table.join(&campaign, name));
    let party = gm.get(&campaign).ok()["party"].take();
    let [oba, krag] = [0, 1].map(|place| party[place]["id"].clone());
    ann.post(&at(&format!("documents/{oba}/claim")), json!({})).ok();
    bo.post(&at(&format!("documents/{krag}/claim")), json!({})).ok();
    add("follower", json!({ "name": "Guide", "commander": "Oba" }));
    add("gear", json!({ "list": "weapons", "name": "Tusk" }));
    add("creature", json!({ "name": "Tar Thing", "health": 9, "description": TYPED }));
    let gone = add("character", json!({ "name": "Gone", "fierce": 1 }));

    let mut png = Cursor::new(Vec::new());
    let painted = RgbImage::from_fn(24, 12, |x, y| Rgb([x as u8 * 10, y as u8 * 20, 0]));
    painted.write_to(&mut png, ImageFormat::Png).unwrap();
    let key = gm.upload(&at("pictures"), png.get_ref()).ok()["key"].take();
    let (map, foes) = ("............\n".repeat(6), json!([{ "use": "Tar Thing" }, "tar-thing"]));
    let pit = add("encounter", json!({ "name": "Pit", "map": map, "fog": true, "foes": foes }));
    let staging = json!({
        "absent": [party[2]["id"]],
        "reserves": [party[3]["id"]],
        "places": { oba.to_string(): [1, 1] },
        "picture": { "key": key, "x": 0, "y": 0, "width": 12 },
    });
    gm.patch(&at(&format!("documents/{pit}")), json!({ "staging": staging })).ok();

    let start = |route, body| at(&format!("fights/{}", post(route, body)["id"]));
    let fogged = start("fights", json!({ "encounter": pit, "seed": 7 }));
    command(gm, &fogged, json!({ "do": "orders", "fighter": 0, "auto": "answers" }));
    (0..3).for_each(|_| command(gm, &fogged, json!({ "do": "auto" })));
    command(gm, &fogged, json!({ "do": "undo" }));
    start("fights", json!({ "encounter": pit, "seed": 7, "replay": 1 }));
    let binned = start("fights", json!({ "encounter": pit, "seed": 8 }));

    cy.post(&at("rolls"), json!({ "dice": "2d6", "id": "first" })).ok();
    ann.post(&at("rolls"), json!({ "dice": "3d6", "secret": true })).ok();
    post("checks", json!({ "character": gone, "stat": "fierce" }));
    let terms =
        json!({ "characters": [oba, krag], "stat": "fierce", "successes": 1, "text": TYPED });
    let call = post("calls", terms)["id"].take();
    ann.post(&at(&format!("calls/{call}/attempts")), json!({ "character": oba })).ok();

    let [gone_player, ann_id, bo_id] =
        [&cy, &ann, &bo].map(|who| who.get(&campaign).ok()["you"]["player"].take());
    gm.delete(&at(&format!("players/{gone_player}"))).ok();
    gm.delete(&at(&format!("documents/{gone}"))).ok();
    gm.delete(&at("bin")).ok();
    gm.delete(&binned).ok();
    gm.delete(&at(&format!("documents/{}", add("creature", json!({ "name": "Binned" }))))).ok();

    let fight_what_is_met =
        || start("land/fight", json!({ "version": gm.get(&at("land")).ok()["version"] }));
    let act = |action| post("land/actions", json!({ "action": action }));
    post("land/edits", json!({ "do": "note", "text": TYPED, "secret": true }));
    post("land/edits", json!({ "do": "key", "key": { "at": "A1", "encounter": pit } }));
    post("land/edits", json!({ "do": "place", "at": "G5" }));
    act(json!({ "do": "travel", "to": "G4" }));
    let finished = fight_what_is_met();
    let wound = json!({ "do": "gm", "change": "edit", "fighter": 0, "state": { "health": 1 } });
    command(gm, &finished, wound);
    command(gm, &finished, json!({ "do": "gm", "change": "end", "ending": "heroes" }));
    command(gm, &finished, json!({ "do": "finish" }));
    act(json!({ "do": "forage", "who": krag }));
    act(json!({ "do": "roll-all" }));
    act(json!({ "do": "meet", "wandering": "Raptor" }));
    fight_what_is_met();

    let (id, key) = (campaign.rsplit('/').next().unwrap(), key.as_str().unwrap());
    let talk = format!(
        "UPDATE campaigns SET hides_numbers = 1, screen = '{SCREEN}' WHERE id = {id};
         INSERT INTO awards (character, text, made) VALUES ({oba}, 'Oba grows.', unixepoch());
         INSERT INTO portraits VALUES ({id}, {oba}, NULL, '{key}'), ({id}, NULL, 'raptor', '{key}');
         INSERT INTO notes VALUES ({id}, {pit}, NULL, 'Hall', 'A <trap>'), ({id}, NULL, 'raptor', '', 'Shy');
         INSERT INTO handouts (campaign, title, text, picture) VALUES ({id}, 'Map', 'Go east', '{key}');
         INSERT INTO handout_readers SELECT max(id), {ann_id} FROM handouts;
         INSERT INTO messages (campaign, sender, recipient, made, body, handout) VALUES
             ({id}, {gone_player}, 0, 1, '{MESSAGE}', NULL),
             ({id}, {bo_id}, {gone_player}, 2, '{MESSAGE}', NULL),
             ({id}, 0, NULL, 3, '{MESSAGE}', (SELECT max(id) FROM handouts));"
    );
    database(table).execute_batch(&talk).unwrap();
    campaign
}

pub(super) const SCREEN: &str = "0123456789abcdef0123456789abcdef";
const MESSAGE: &str = r#"{"from":"Bo","text":"Psst"}"#;

/// The routes of its fights that are not in the bin, oldest first.
pub(super) fn fights(gm: &Client, campaign: &str) -> Vec<String> {
    let all = gm.get(&format!("{campaign}/fights")).ok()["fights"].take();
    all.as_array()
        .unwrap()
        .iter()
        .rev()
        .map(|it| format!("{campaign}/fights/{}", it["id"]))
        .collect()
}

/// By route, what someone is told of a campaign.
pub(super) fn replies(who: &Client, campaign: &str) -> BTreeMap<String, Value> {
    let parts = ["", "/documents", "/bin", "/rolls", "/fights", "/land", "/land/journal"];
    let of_fights = fights(who, campaign).into_iter();
    let of_fights = of_fights.flat_map(|it| [format!("{it}?lines=200"), format!("{it}/aftermath")]);
    let routes = parts.map(|part| format!("{campaign}{part}")).into_iter().chain(of_fights);
    let reply = |route: String| {
        let mut reply: Value = serde_json::from_str(&who.get(&route).text).unwrap();
        // These two are hashes of ids.
        reply.as_object_mut().unwrap().remove("revision");
        let tiles = reply.get_mut("tiles").and_then(Value::as_array_mut).into_iter().flatten();
        for url in tiles.map(|tile| &mut tile["url"]) {
            *url = url.as_str().unwrap().split("&of=").next().into();
        }
        (route, reply)
    };
    routes.map(reply).collect()
}
