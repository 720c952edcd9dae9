//! Portraits and emblems: who may give one, and whose each fighter has.

use serde_json::{Value, json};

use crate::harness::{ACID, Client, PICTURE, PWC, Table};

fn portraits(who: &Client) -> Value {
    who.get(&format!("{PWC}/portraits")).ok()["portraits"].take()
}

#[test]
fn every_built_in_creature_has_an_emblem_that_is_drawn() {
    let table = Table::start();
    for campaign in [PWC, ACID] {
        let all = table.gm.get(&format!("{campaign}/portraits")).ok()["portraits"].take();
        let bestiary = table.gm.get(&format!("{campaign}/bestiary")).ok();
        for creature in bestiary["creatures"].as_array().unwrap() {
            let url = all[creature["subject"].as_str().unwrap()]["url"].as_str().unwrap();
            let (file, id) = url.split_once('#').unwrap();
            assert!(table.gm.get(file).text.contains(&format!("<symbol id=\"{id}\"")), "{url}");
        }
    }
}

#[test]
fn a_player_gives_a_picture_only_to_their_own_and_is_told_of_no_creatures() {
    let table = Table::start();
    let ann = table.join(PWC, "Ann");
    ann.post(&format!("{PWC}/documents/1/claim"), json!({})).ok();
    let give = |who: &Client, to| who.upload(&format!("{PWC}/portraits/{to}"), PICTURE).status;
    let subjects = ["document:1", "document:2", "creature:brute", "document:5", "nonsense"];
    assert_eq!(subjects.map(|it| give(&ann, it)), [200, 403, 403, 404, 404]);
    assert_eq!(subjects.map(|it| give(&table.gm, it)), [200, 200, 200, 404, 404]);
    let known = portraits(&ann);
    assert_eq!(Vec::from_iter(known.as_object().unwrap().keys()), ["document:1", "document:2"]);
}

#[test]
fn a_replaced_portrait_is_erased_unless_a_copy_has_it() {
    let table = Table::start();
    let give = || {
        table.gm.upload(&format!("{PWC}/portraits/document:1"), PICTURE).ok();
        portraits(&table.gm)["document:1"]["url"].as_str().unwrap().to_owned()
    };
    let [first, second] = [give(), give()];
    table.gm.post(&format!("{PWC}/documents/1/copy"), json!({})).ok();
    let third = give();
    table.gm.delete(&format!("{PWC}/bin")).ok();
    assert_eq!([first, second, third].map(|url| table.gm.get(&url).status), [404, 200, 200]);
}

#[test]
fn what_is_no_small_picture_is_refused() {
    let table = Table::start();
    let give = |bytes: &[u8]| table.gm.upload(&format!("{PWC}/portraits/document:1"), bytes);
    let mut wide = PICTURE.to_vec();
    wide[6..8].copy_from_slice(&1025_u16.to_le_bytes());
    assert!(give(&wide).refused(400).contains("1025 by 1"));
    assert!(give(b"<svg onload='alert(1)'/>").refused(400).contains("PNG"));
    give(&[PICTURE, &vec![0; 1 << 20]].concat()).refused(413);
}

#[test]
fn a_fighter_has_its_creatures_face_whatever_it_is_called_and_the_hidden_have_none() {
    let table = Table::start();
    let ann = table.join(PWC, "Ann");
    let mole = json!({ "kind": "creature", "body": { "name": "Mole" } });
    let mole = table.gm.post(&format!("{PWC}/documents"), mole).ok()["id"].take();
    table.gm.upload(&format!("{PWC}/portraits/document:{mole}"), PICTURE).ok();
    let foes = json!([{ "use": "mole", "name": "Digger" }, { "use": "brute", "hidden": true }]);
    let encounter =
        table.gm.post(&format!("{PWC}/encounters"), json!({ "body": { "foes": foes } })).ok();
    table.gm.post(&format!("{PWC}/fights"), json!({ "encounter": encounter["id"] })).ok();
    table.gm.patch(&format!("{PWC}/documents/{mole}"), json!({ "body": { "name": "Vole" } })).ok();
    let version = table.gm.get(&format!("{PWC}/fights/1")).ok()["version"].take();
    let more =
        json!({ "do": "reinforce", "entry": { "use": "raider", "count": 2 }, "side": "foes" });
    let request = json!({ "id": "a", "version": version, "command": more });
    table.gm.post(&format!("{PWC}/fights/1/commands"), request).ok();

    let cast = ann.get(&format!("{PWC}/fights/1/cast")).ok();
    let urls: Vec<_> =
        cast["portraits"].as_object().unwrap().values().map(|it| &it["url"]).collect();
    let (own, raider) = (
        &portraits(&table.gm)[format!("document:{mole}")]["url"],
        &json!("/assets/emblems/pwc.svg#raider"),
    );
    assert_eq!(urls, [own, raider, raider]);
    assert_eq!((&cast["subjects"], &cast["encounter"]), (&json!({}), &Value::Null));
    assert_eq!(table.gm.get(&format!("{PWC}/fights/1/cast")).ok()["encounter"], encounter["id"]);
}

#[test]
fn a_named_foe_has_a_face_and_a_note_of_its_own_which_follow_its_rename() {
    let table = Table::start();
    let foes = |name| json!({ "foes": [{ "use": "raider", "name": name }, { "use": "raider" }] });
    let id =
        table.gm.post(&format!("{PWC}/encounters"), json!({ "body": foes("Grak") })).ok()["id"]
            .take();
    let entry = table.gm.get(&format!("{PWC}/encounters/{id}/layout")).ok()["foes"][0].take();
    let both = json!([
        { "subject": "creature:grak", "name": "Grak" },
        { "subject": "creature:raider", "name": "Raider" },
    ]);
    assert_eq!(entry["subjects"], both);
    table.gm.upload(&format!("{PWC}/portraits/creature:grak"), PICTURE).ok();
    table
        .gm
        .post(&format!("{PWC}/notes"), json!({ "subject": "creature:grak", "text": "Vain" }))
        .ok();
    table.gm.patch(&format!("{PWC}/documents/{id}"), json!({ "body": foes("King Grak") })).ok();

    table.gm.post(&format!("{PWC}/fights"), json!({ "encounter": id })).ok();
    let fight = format!("{PWC}/fights/1");
    let cast = table.gm.get(&format!("{fight}/cast")).ok();
    let emblems = cast["portraits"].as_object().unwrap().values().map(|it| it["emblem"] == true);
    assert_eq!(Vec::from_iter(emblems), [false, true]);
    let note = table.gm.get(&format!("{PWC}/notes")).ok()["notes"][1].take();
    assert_eq!((&note["subject"], &note["text"]), (&json!("creature:king-grak"), &json!("Vain")));

    let state = table.gm.get(&fight).ok();
    let grak =
        state["fighters"].as_array().unwrap().iter().position(|it| it["name"] == "King Grak");
    let (grak, sheet) = (grak.unwrap(), json!({ "name": "The Usurper" }));
    let command = json!({ "do": "gm", "change": "edit", "fighter": grak, "sheet": sheet });
    let rename = json!({ "id": "rename", "version": state["version"], "command": command });
    table.gm.post(&format!("{fight}/commands"), rename).ok();
    let renamed = table.gm.get(&format!("{fight}/cast")).ok();
    assert_eq!(renamed["portraits"], cast["portraits"]);
    let names =
        renamed["subjects"][grak.to_string()].as_array().unwrap().iter().map(|it| &it["name"]);
    assert_eq!(Vec::from_iter(names), ["The Usurper", "King Grak", "Raider"]);
}

#[test]
fn allies_who_join_the_party_keep_their_emblem() {
    let table = Table::start();
    let hunt = table.document(ACID, "Mammoth hunt");
    let start = json!({ "encounter": table.gm.get(&hunt).ok()["id"] });
    let fight =
        format!("{ACID}/fights/{}", table.gm.post(&format!("{ACID}/fights"), start).ok()["id"]);
    for command in
        [json!({ "do": "gm", "change": "end", "ending": "heroes" }), json!({ "do": "finish" })]
    {
        let version = table.gm.get(&fight).ok()["version"].take();
        let request = json!({ "id": command["do"], "version": version, "command": command });
        table.gm.post(&format!("{fight}/commands"), request).ok();
    }
    let spears = table.gm.get(&table.document(ACID, "Spears")).ok()["id"].take();
    let all = table.join(ACID, "Ann").get(&format!("{ACID}/portraits")).ok();
    let url = &all["portraits"][format!("document:{spears}")]["url"];
    assert_eq!(url, "/assets/emblems/acid-age.svg#tribal-warrior");
}
