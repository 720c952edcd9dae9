//! The GM's notes, and how they follow what they are on.

use serde_json::{Value, json};

use crate::harness::{PICTURE, PWC, Table};

fn write(table: &Table, subject: &str, room: &str, text: &str) {
    let note = json!({ "subject": subject, "room": room, "text": text });
    table.gm.post(&format!("{PWC}/notes"), note).ok();
}

/// Each one's subject, room and text.
fn notes(table: &Table, campaign: &str) -> Vec<String> {
    let all = table.gm.get(&format!("{campaign}/notes")).ok()["notes"].take();
    let words =
        |it: &Value| ["subject", "room", "text"].map(|key| it[key].as_str().unwrap()).join("|");
    all.as_array().unwrap().iter().map(words).collect()
}

fn zones(names: &[&str]) -> Value {
    let zone = |(x, name)| json!({ "name": name, "squares": [[x, 0]] });
    names.iter().enumerate().map(zone).collect()
}

fn crypt(table: &Table) -> Value {
    let body = json!({ "name": "Crypt", "map": "....", "zones": zones(&["Hall", "Vault"]) });
    table.gm.post(&format!("{PWC}/encounters"), json!({ "body": body })).ok()["id"].take()
}

#[test]
fn a_rooms_note_follows_its_rename_and_outlasts_its_removal() {
    let table = Table::start();
    let id = crypt(&table);
    write(&table, &format!("document:{id}"), "Hall", "Drips");
    let rezoned = |names| {
        let edit = json!({ "body": { "zones": zones(names) } });
        table.gm.patch(&format!("{PWC}/documents/{id}"), edit).ok();
        notes(&table, PWC)
    };
    assert_eq!(rezoned(&["Nave", "Vault"]), [format!("document:{id}|Nave|Drips")]);
    assert_eq!(rezoned(&["Vault", "Nave"]), [format!("document:{id}|Nave|Drips")]);
    assert_eq!(rezoned(&["Vault"]), [format!("document:{id}|Nave|Drips")]);
}

#[test]
fn a_copy_has_its_originals_notes_and_an_erased_document_takes_its_own_away() {
    let table = Table::start();
    let id = crypt(&table);
    write(&table, &format!("document:{id}"), "", "Slow");
    let copy = table.gm.post(&format!("{PWC}/documents/{id}/copy"), json!({})).ok()["id"].take();
    table.gm.delete(&format!("{PWC}/documents/{id}")).ok();
    table.gm.delete(&format!("{PWC}/bin")).ok();
    assert_eq!(notes(&table, PWC), [format!("document:{copy}||Slow")]);
    let late = json!({ "subject": format!("document:{id}"), "text": "Gone" });
    table.gm.post(&format!("{PWC}/notes"), late).refused(404);
}

#[test]
fn the_campaigns_own_version_of_a_creature_keeps_the_note() {
    let table = Table::start();
    write(&table, "creature:Grey Wolf", "", "Hungry");
    let own = json!({ "kind": "creature", "body": { "name": "Grey Wolf", "hearts": 9 } });
    let id = table.gm.post(&format!("{PWC}/documents"), own).ok()["id"].take();
    let both = ["creature:grey-wolf||Hungry".to_owned(), format!("document:{id}||Hungry")];
    assert_eq!(notes(&table, PWC), both);
}

#[test]
fn a_note_that_another_window_has_changed_is_not_overwritten() {
    let table = Table::start();
    let edit = |was, text| {
        let note = json!({ "subject": "creature:brute", "was": was, "text": text });
        table.gm.post(&format!("{PWC}/notes"), note).status
    };
    assert_eq!([edit("", "One"), edit("", "Two"), edit("", "One")], [200, 409, 200]);
    assert_eq!(edit("One", " "), 200);
    assert!(notes(&table, PWC).is_empty());
}

#[test]
fn a_copy_of_the_campaign_has_its_notes_portraits_and_handouts() {
    let table = Table::start();
    table.gm.delete(&format!("{PWC}/documents/2")).ok();
    let id = crypt(&table);
    write(&table, &format!("document:{id}"), "Hall", "Drips");
    write(&table, "creature:brute", "", "Dim");
    table.gm.upload(&format!("{PWC}/portraits/document:3"), PICTURE).ok();
    table.gm.post(&format!("{PWC}/handouts"), json!({ "title": "A letter" })).ok();
    let copy =
        format!("/api/campaigns/{}", table.gm.post(&format!("{PWC}/copy"), json!({})).ok()["id"]);
    let subject =
        |name| format!("document:{}", table.document(&copy, name).rsplit('/').next().unwrap());
    assert_eq!(
        notes(&table, &copy),
        [subject("Crypt") + "|Hall|Drips", "creature:brute||Dim".to_owned()]
    );
    let portrait =
        table.gm.get(&format!("{copy}/portraits")).ok()["portraits"][subject("Dorg")].take();
    assert_eq!(table.gm.bytes(portrait["url"].as_str().unwrap()), PICTURE);
    assert_eq!(table.gm.get(&format!("{copy}/handouts")).ok()["handouts"][0]["title"], "A letter");
}
