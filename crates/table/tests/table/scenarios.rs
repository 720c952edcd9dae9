//! What the campaign's routes do with a scenario, and with plain things.

use serde_json::json;

use crate::harness::{ACID, PWC, Table};

#[test]
fn no_route_of_a_campaign_tells_a_player_of_a_scenario() {
    let table = Table::start();
    let ann = table.join(PWC, "Ann");
    let hero = ann.post(&format!("{PWC}/documents/1/claim"), json!({})).ok()["name"].take();
    let body = json!({
        "map": "......\n......\n", "fog": true,
        "signs": [{ "at": [5, 0], "text": "XYZZY" }],
        "chests": [{ "at": [5, 1], "items": [{ "name": "XYZZY" }] }],
        "zones": [{ "name": "XYZZY", "squares": [[4, 0]] }],
        "objectives": [{ "reach": "XYZZY", "who": [hero] }],
    });
    let id = table.gm.post(&format!("{PWC}/encounters"), json!({ "body": body })).ok()["id"].take();
    let routes = [
        "",
        "/vocabulary",
        "/documents",
        "/documents/1",
        "/documents/1/uses",
        "/documents/1/export",
        "/documents/ID",
        "/documents/ID/export",
        "/documents/ID/uses",
        "/encounters",
        "/export",
        "/encounters/ID/layout",
        "/encounters/ID/chance",
        "/bin",
        "/examples",
    ];
    let routes = routes.map(|route| format!("{PWC}{}", route.replace("ID", &id.to_string())));
    assert!(table.gm.get(&routes[6]).text.contains("XYZZY"));
    let renamed = ann.json("PATCH", &routes[3], json!({ "body": { "name": "Ula" } }));
    for reply in routes.iter().map(|route| ann.get(route)).chain([renamed]) {
        assert!(!reply.text.contains("XYZZY"), "{}", reply.text);
    }
    assert_eq!(table.gm.get(&routes[6]).ok()["body"]["objectives"][0]["who"], json!(["Ula"]));
}

#[test]
fn the_builder_is_told_why_a_delve_is_a_stalemate_and_of_a_zone_that_is_too_small() {
    let table = Table::start();
    let body = json!({
        "map": "..........\n..........\n",
        "walls": [[[8, 0], [8, 2]]],
        "zones": [{ "name": "Exit", "squares": [[9, 0]] }],
        "objectives": [{ "reach": "Exit" }],
    });
    let id = table.gm.post(&format!("{PWC}/encounters"), json!({ "body": body })).ok()["id"].take();
    let [chance, layout] =
        ["chance", "layout"].map(|it| table.gm.get(&format!("{PWC}/encounters/{id}/{it}")).ok());
    assert_eq!(
        chance["decided_by"],
        json!([{ "text": "Could not reach Exit", "ending": "stalemate", "chance": 1.0 }])
    );
    assert!(layout["warnings"].to_string().contains("Exit has 1 square to stand on"), "{layout}");
}

#[test]
fn no_form_of_a_sheet_has_a_part_in_a_scenario() {
    let table = Table::start();
    for campaign in [PWC, ACID] {
        let forms = table.gm.get(&format!("{campaign}/vocabulary")).ok()["forms"].take();
        for form in ["character", "follower", "creature", "entry", "fight"] {
            let has = |key: &str| forms[form].as_array().unwrap().contains(&json!(key));
            assert_eq!(
                ["items", "arrives", "guards", "unaware"].map(has),
                [true, false, false, false]
            );
        }
    }
}

#[test]
fn a_key_that_was_dropped_in_an_open_fight_cannot_be_given_from_the_sheet() {
    let table = Table::start();
    let sheet = format!("{PWC}/documents/1");
    table.gm.json("PATCH", &sheet, json!({ "body": { "items": ["Small key"] } })).ok();
    let body = json!({ "body": { "map": "....\n....\n" } });
    let scene = table.gm.post(&format!("{PWC}/encounters"), body).ok()["id"].take();
    let id =
        table.gm.post(&format!("{PWC}/fights"), json!({ "encounter": scene })).ok()["id"].take();
    let fight = format!("{PWC}/fights/{id}");
    let version = table.gm.get(&fight).ok()["version"].take();
    let command = json!({ "do": "explore", "fighter": 0, "offer": "drop/small-key/1" });
    let sent = json!({ "id": "a", "version": version, "command": command });
    table.gm.post(&format!("{fight}/commands"), sent).ok();

    let gift = json!({ "thing": { "list": "items", "name": "Small key" }, "to": 2 });
    table.gm.post(&format!("{sheet}/give"), gift.clone()).refused(409);
    table.gm.json("DELETE", &fight, json!({})).ok();
    table.gm.post(&format!("{sheet}/give"), gift).ok();
}
