//! Handouts: who is shown one, and what becomes of it.

use serde_json::{Value, json};

use crate::harness::{Client, PICTURE, PWC, Table};

/// Gives its route, and that of its picture.
fn letter(table: &Table) -> (String, String) {
    let picture = table.gm.upload(&format!("{PWC}/pictures"), PICTURE).ok()["key"].take();
    let letter = json!({ "title": "A letter", "text": "Come alone", "picture": picture });
    let letter = table.gm.post(&format!("{PWC}/handouts"), letter).ok();
    (format!("{PWC}/handouts/{}", letter["id"]), letter["url"].as_str().unwrap().to_owned())
}

/// How many handouts they can read, and how many messages tell of one.
fn counts(who: &Client) -> [usize; 2] {
    let count = |list: &str| who.get(&format!("{PWC}/{list}")).ok()[list].as_array().unwrap().len();
    [count("handouts"), count("messages")]
}

#[test]
fn a_handout_is_read_by_just_those_who_are_shown_it() {
    let table = Table::start();
    let [ann, bo] = ["Ann", "Bo"].map(|name| table.join(PWC, name));
    let (route, _) = letter(&table);
    let shown = |to: Value| {
        table.gm.post(&format!("{route}/show"), to).ok();
        [&ann, &bo].map(counts)
    };
    assert_eq!(counts(&ann), [0, 0]);
    assert_eq!(shown(json!({ "players": [1] })), [[1, 1], [0, 0]]);
    assert_eq!(shown(json!({ "everyone": true })), [[1, 1], [1, 1]]);
    assert_eq!(counts(&table.join(PWC, "Late")), [1, 1]);
    assert_eq!(shown(json!({ "players": [2] })), [[0, 0], [1, 1]]);
    let read = bo.get(&format!("{PWC}/handouts")).ok()["handouts"][0].take();
    assert_eq!((&read["text"], &read["gm"]), (&json!("Come alone"), &Value::Null));
    assert_eq!(shown(json!({})), [[0, 0], [0, 0]]);
    table.gm.post(&format!("{route}/show"), json!({ "players": [99] })).refused(404);
}

#[test]
fn only_a_new_reader_is_told_unless_it_is_shown_again() {
    let table = Table::start();
    let [ann, _, cy] = ["Ann", "Bo", "Cy"].map(|name| table.join(PWC, name));
    let mut heard = cy.events(&format!("{PWC}/notices?talk=true")).skip(1);
    let (route, _) = letter(&table);
    let told = |players: Value| {
        table.gm.post(&format!("{route}/show"), json!({ "players": players })).ok();
        ann.get(&format!("{PWC}/messages")).ok()["messages"][0]["id"].as_u64().unwrap()
    };
    let first = told(json!([1]));
    assert_eq!(told(json!([1, 2])), first);
    assert!(told(json!([1, 2])) > first);
    cy.post(&format!("{PWC}/rolls"), json!({ "dice": "d6" })).ok();
    assert_eq!(heard.next().unwrap()["kind"], "rolls");
}

#[test]
fn an_edit_from_an_old_revision_is_refused() {
    let table = Table::start();
    let (route, _) = letter(&table);
    let edit = json!({ "title": "A note", "revision": 1 });
    assert_eq!(table.gm.patch(&route, edit.clone()).ok()["gm"]["revision"], 2);
    table.gm.patch(&route, edit).refused(409);
    table.gm.patch(&route, json!({ "title": "A note", "picture": "none" })).refused(404);
}

#[test]
fn a_deleted_handout_keeps_its_picture_until_the_bin_is_emptied() {
    let table = Table::start();
    let (ann, (route, picture)) = (table.join(PWC, "Ann"), letter(&table));
    table.gm.post(&format!("{route}/show"), json!({ "everyone": true })).ok();
    table.gm.delete(&format!("{PWC}/bin")).ok();
    assert_eq!(ann.bytes(&picture), PICTURE);
    table.gm.delete(&route).ok();
    assert_eq!(counts(&ann), [0, 0]);
    assert_eq!(table.gm.get(&format!("{PWC}/bin")).ok()["handouts"][0]["title"], "A letter");
    table.gm.post(&format!("{route}/restore"), json!({})).ok();
    assert_eq!(counts(&ann), [1, 1]);
    table.gm.delete(&route).ok();
    table.gm.delete(&format!("{PWC}/bin")).ok();
    table.gm.get(&picture).refused(404);
}
