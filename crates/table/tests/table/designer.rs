//! The designer's studies, asked for over HTTP.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::harness::{ACID, PWC, Reply, Table};

fn id_of(table: &Table, campaign: &str, name: &str) -> i64 {
    table.document(campaign, name).rsplit('/').next().unwrap().parse().unwrap()
}

fn study(table: &Table, campaign: &str, kind: &str, mut question: Value) -> Reply {
    let quick = json!({ "fights": 100, "seed": 1, "simulate": true, "set": ["tactics=basic"] });
    for (key, value) in quick.as_object().unwrap() {
        question.as_object_mut().unwrap().entry(key).or_insert(value.clone());
    }
    table.gm.post(&format!("{campaign}/studies/{kind}"), question)
}

#[test]
fn every_study_answers_for_the_gm_alone() {
    let table = Table::start();
    let encounters = [id_of(&table, PWC, "Crossroads duel")];
    let player = table.join(PWC, "Ann");
    for (kind, mut question, list, length) in [
        ("balance", json!({ "vary": ["Bone Soldier.hearts=1..4"], "target": 50 }), "curve", 4),
        ("suggest", json!({ "target": "hard" }), "suggestions", 6),
        ("compare", json!({ "with": ["momentum-cap=1", "damage=once"] }), "variants", 3),
        ("sweep", json!({ "vary": ["momentum-cap=1..3", "refresh"] }), "points", 6),
        ("builds", json!({}), "builds", 27),
        ("audit", json!({ "only": ["shield", "bomb", "rest"] }), "gear", 2),
        ("report", json!({}), "stories", 3),
    ] {
        question["encounters"] = json!(encounters);
        player.post(&format!("{PWC}/studies/{kind}"), question.clone()).refused(403);
        let result = study(&table, PWC, kind, question).ok();
        assert_eq!(result[list].as_array().unwrap().len(), length, "{kind}");
    }
    player.get(&format!("{PWC}/encounters/{}/dials", encounters[0])).refused(403);
    assert_eq!(player.get("/campaigns/1/design").status, 403);
}

#[test]
fn gear_that_is_being_built_is_described_and_tried_or_its_fault_is_named() {
    let table = Table::start();
    let route = format!("{ACID}/gear/worth");
    let with =
        |effect| json!({ "gear": { "list": "traits", "name": "Hide", "effects": [effect] } });
    let armour = with(json!({ "change": "damage-taken", "by": -1 }));
    let tried = table.gm.post(&route, armour.clone()).ok();
    assert_eq!(tried["summary"], "It has −1 damage taken.");
    assert!(tried["sample"]["change"]["low"].as_f64().unwrap() > 0.05, "{tried}");
    assert!(
        table.gm.post(&route, with(json!({ "heal": 1 }))).refused(400).contains("needs a moment")
    );
    table.join(ACID, "Ann").post(&route, armour).refused(403);
}

#[test]
fn the_book_has_the_campaigns_own_and_is_the_gms() {
    let table = Table::start();
    table.gm.patch(PWC, json!({ "rules": { "momentum-cap": 5 } })).ok();
    let body = json!({ "name": "<b>Bog Hag</b>", "hearts": 7 });
    table.gm.post(&format!("{PWC}/documents"), json!({ "kind": "creature", "body": body })).ok();
    let book = table.gm.get("/campaigns/1/book").text;
    assert!(book.contains("Momentum cap is set to 5, in place of 3."));
    assert!(book.contains("&lt;b&gt;Bog Hag") && !book.contains("<b>Bog Hag"));
    assert_eq!(table.join(PWC, "Ann").get("/campaigns/1/book").status, 403);
}

#[test]
fn a_bad_question_is_refused() {
    let table = Table::start();
    let duel = id_of(&table, PWC, "Crossroads duel");
    study(&table, ACID, "report", json!({ "encounters": [duel] })).refused(404);
    study(&table, PWC, "report", json!({})).refused(400);
    study(&table, PWC, "report", json!({ "encounters": [duel], "fights": 0 })).refused(400);
    let misspelt = json!({ "encounters": [duel], "with": ["momentum-cup=1"] });
    assert!(study(&table, PWC, "compare", misspelt).refused(400).contains("momentum-cap"));
}

#[test]
fn a_report_replays_its_own_fights_and_a_fingerprint_shows_that_the_party_has_changed() {
    let table = Table::start();
    let duel = id_of(&table, PWC, "Crossroads duel");
    let fingerprint = || table.gm.get(&format!("{PWC}/encounters/{duel}/fingerprint")).ok();
    let before = fingerprint();
    let report = study(&table, PWC, "report", json!({ "encounters": [duel] })).ok();
    assert_eq!(fingerprint(), before);

    let tarn = table.document(PWC, "Tarn");
    let revision = table.gm.get(&tarn).ok()["revision"].take();
    table
        .gm
        .patch(&tarn, json!({ "revision": revision, "body": { "courage": "d4", "hearts": 1 } }))
        .ok();
    assert_ne!(fingerprint()["fingerprint"], before["fingerprint"]);

    let story = &report["stories"][1];
    let mut replay = json!({ "encounter": duel, "source": report["source"], "seed": 1, "replay": story["fight"] });
    let fight = format!(
        "{PWC}/fights/{}",
        table.gm.post(&format!("{PWC}/fights"), replay.clone()).ok()["id"]
    );
    let mut state = table.gm.get(&fight).ok();
    while state["prompt"]["kind"] != "over" {
        let version = &state["version"];
        let redo =
            json!({ "id": version.to_string(), "version": version, "command": { "do": "redo" } });
        table.gm.post(&format!("{fight}/commands"), redo).ok();
        state = table.gm.get(&format!("{fight}?lines=500")).ok();
    }
    assert_eq!((&state["prompt"]["ending"], &state["round"]), (&story["ending"], &story["rounds"]));
    assert_eq!(state["log"].as_array().unwrap().len(), story["log"].as_array().unwrap().len());

    replay["source"] = "game = 'acid-age'\nheroes = ['krag']\nfoes = ['gnoll']".into();
    table.gm.post(&format!("{PWC}/fights"), replay).refused(400);
}

#[test]
fn a_long_study_shows_progress_stalls_nothing_and_ends_when_its_asker_hangs_up() {
    let table = Table::start();
    let (moor, duel) =
        (id_of(&table, PWC, "Wolves on the moor"), id_of(&table, PWC, "Crossroads duel"));
    // Hours of work, for every thread that studies have.
    let body = json!({ "encounters": vec![moor; 20], "fights": 1_000_000 }).to_string();
    let ask = |_| {
        let origin = table.server.origin();
        let host = origin.trim_start_matches("http://");
        let mut socket = TcpStream::connect(host).unwrap();
        let (secret, length) = (&table.gm.secret, body.len());
        let request = format!(
            "POST {PWC}/studies/builds HTTP/1.1\r\nhost: {host}\r\nauthorization: Bearer {secret}\r\n\
             accept: text/event-stream\r\ncontent-type: application/json\r\n\
             content-length: {length}\r\n\r\n{body}"
        );
        socket.write_all(request.as_bytes()).unwrap();
        let mut lines = BufReader::new(&socket).lines().map(Result::unwrap);
        assert!(lines.find(|line| line.starts_with("data:")).unwrap().contains("progress"));
        socket
    };
    let threads = std::thread::available_parallelism().unwrap().get().div_ceil(2);
    let askers: Vec<_> = (0..threads).map(ask).collect();
    assert!(table.gm.get(&format!("{PWC}/encounters/{duel}/chance")).ok()["heroes"].is_number());
    drop(askers);
    study(&table, PWC, "report", json!({ "encounters": [duel] })).ok();
}
