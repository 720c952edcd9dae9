//! One intention acts once, and on what its sender saw.

use std::collections::BTreeSet;
use std::thread;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::harness::{ACID, Client, PICTURE, PWC, Reply, Table};

/// A request that succeeds, and the secret to send it with.
struct Sample {
    method: &'static str,
    path: String,
    secret: String,
    media_type: &'static str,
    body: Vec<u8>,
}

impl Sample {
    fn new(who: &Client, route: &'static str, body: Value) -> Self {
        Self { media_type: "application/json", ..Self::file(who, route, body.to_string()) }
    }

    fn file(who: &Client, route: &'static str, body: impl Into<Vec<u8>>) -> Self {
        let (method, path) = route.split_once(' ').unwrap();
        let (path, secret) = (path.replace('~', PWC), who.secret.clone());
        Self { method, path, secret, media_type: "application/octet-stream", body: body.into() }
    }

    fn send(&self, origin: &str, headers: &[(&str, &str)]) -> Reply {
        let headers = [&[("content-type", self.media_type)], headers].concat();
        let client = Client::new(origin.to_owned(), &self.secret);
        client.send(self.method, &self.path, &headers, &self.body)
    }

    fn send_as(&self, origin: &str, id: &str) -> Reply {
        self.send(origin, &[("idempotency-key", id)])
    }

    fn is_for(&self, method: &str, route: &str) -> bool {
        let [ours, theirs] = [&*self.path, route].map(|it| it.split('/').collect::<Vec<_>>());
        self.method.eq_ignore_ascii_case(method)
            && ours.len() == theirs.len()
            && ours.iter().zip(theirs).all(|(ours, it)| *ours == it || it.starts_with('{'))
    }
}

/// One for each changing route, in an order that works. Documents 1 and 2 are heroes, and 5 is an
/// encounter.
fn samples(table: &Table) -> Vec<Sample> {
    let (gm, ann, nobody) = (&table.gm, &table.join(PWC, "Ann"), &table.client(""));
    let invitation = gm.get(&format!("{PWC}/links")).ok()["invitation"]["secret"].take();
    gm.post(&format!("{PWC}/fights"), json!({ "encounter": 5, "seed": 1 })).ok();
    let version = gm.get(&format!("{PWC}/fights/1")).ok()["version"].take();
    let command = json!({ "id": "a", "version": version, "command": { "do": "play-turn" } });
    let hero = gm.post(&format!("{PWC}/characters/random"), json!({})).ok()["recipe"].take();
    let study = json!({ "encounters": [5], "fights": 100, "set": ["tactics=basic"] });
    let call = json!({ "characters": [1], "stat": "power", "successes": 9 });
    let foes = json!([{ "name": "Chief", "presence": 1 }, { "name": "Pack", "mob": 6, "commander": "Chief" }]);
    let raid = gm.post(&format!("{ACID}/encounters"), json!({ "body": { "foes": foes } })).ok();
    let split = format!("{ACID}/encounters/{}/split", raid["id"]);
    let coin = json!({ "list": "items", "name": "Coins", "quantity": 1 });
    let (new, none) = (Sample::new, || json!({}));
    let on_land =
        |route, body| Sample { path: format!("{ACID}/land/{route}"), ..new(gm, "POST ~", body) };
    let to_the_wallow = json!({ "action": { "do": "travel", "to": "G4" } });
    gm.post(&format!("{ACID}/land/edits"), json!({ "do": "place", "at": "G5" })).ok();
    gm.post(&format!("{ACID}/land/actions"), to_the_wallow).ok();
    let met = gm.get(&format!("{ACID}/land")).ok()["version"].take();
    let asking = format!("/api/invitations/{}/seat-requests", table.invitation(PWC));
    let ticket = nobody.post(&asking, json!({ "name": "Ann" })).ok()["ticket"].take();
    let asked = gm.get(&format!("{PWC}/seat-requests")).ok()["requests"][0]["id"].take();
    let answering = format!("{PWC}/seat-requests/{}", asked.as_str().unwrap());
    let withdrawing = format!("{asking}/{}", ticket.as_str().unwrap());
    vec![
        Sample { path: asking, ..new(nobody, "POST ~", json!({ "name": "Ann" })) },
        Sample { path: answering, ..new(gm, "POST ~", json!({ "allow": true })) },
        Sample { path: withdrawing, ..new(nobody, "DELETE ~", none()) },
        on_land("fight", json!({ "version": met })),
        Sample { path: format!("{ACID}/fights/2"), ..new(gm, "DELETE ~", none()) },
        on_land("actions", json!({ "action": { "do": "avoid" } })),
        on_land("store", json!({ "do": "stock", "thing": coin })),
        on_land("edits", json!({ "do": "note", "text": "Rain" })),
        on_land("undo", none()),
        on_land("edits", json!({ "do": "blank", "terrain": "Plains", "columns": 2, "rows": 1 })),
        on_land("edits", json!({ "do": "move-camp", "to": "A1" })),
        on_land("edits", json!({ "do": "key", "key": { "at": "B1", "name": "Safe" } })),
        on_land("forecast", json!({ "stops": ["B1"] })),
        new(nobody, "POST /api/join", json!({ "invitation": invitation, "name": "Bo" })),
        new(ann, "POST ~/documents/1/claim", none()),
        new(ann, "POST ~/characters/preview", none()),
        new(ann, "POST ~/characters/random", none()),
        new(ann, "POST ~/characters", hero),
        new(ann, "PATCH ~/documents/1", json!({ "body": { "wounds": 1 } })),
        new(ann, "POST ~/rolls", json!({ "dice": "9d1000" })),
        new(ann, "POST ~/checks", json!({ "character": 1, "stat": "power" })),
        new(gm, "POST ~/calls", call),
        new(ann, "POST ~/calls/1/attempts", json!({ "character": 1 })),
        new(gm, "DELETE ~/calls/1", none()),
        new(gm, "POST ~/party/growth", json!({ "growth": "heart" })),
        new(
            gm,
            "PATCH ~/documents/3",
            json!({ "body": { "items": [{ "use": "coins", "quantity": 9 }] } }),
        ),
        new(gm, "POST ~/documents/3/give", json!({ "thing": coin, "to": 1 })),
        new(gm, "POST ~/documents/3/drop", json!({ "thing": coin })),
        new(gm, "POST ~/studies/report", study),
        new(gm, "POST ~/gear/worth", json!({ "gear": { "list": "traits", "use": "venom" } })),
        new(ann, "POST ~/messages", json!({ "text": "/r 9d1000" })),
        new(gm, "DELETE ~/messages/1", none()),
        new(gm, "POST ~/handouts", json!({ "title": "A letter" })),
        new(gm, "PATCH ~/handouts/1", json!({ "title": "A map" })),
        new(gm, "POST ~/handouts/1/show", json!({ "everyone": true })),
        new(gm, "DELETE ~/handouts/1", none()),
        new(gm, "POST ~/handouts/1/restore", none()),
        new(gm, "POST ~/notes", json!({ "subject": "document:5", "text": "Slow down" })),
        Sample::file(ann, "POST ~/portraits/document:1", PICTURE),
        new(ann, "DELETE ~/portraits/document:1", none()),
        new(gm, "POST ~/screen", none()),
        new(gm, "POST ~/fights/1/commands", command),
        new(ann, "POST ~/fights/1/pings", json!({ "square": [0, 0] })),
        new(gm, "DELETE ~/fights/1", none()),
        new(gm, "POST ~/fights/1/restore", none()),
        new(gm, "POST ~/fights", json!({ "encounter": 5 })),
        new(gm, "POST ~/encounters", none()),
        Sample { path: split, ..new(gm, "POST ~", json!({ "mob": "Pack" })) },
        new(gm, "POST ~/documents", json!({ "kind": "creature", "body": { "name": "Mole" } })),
        new(gm, "POST ~/documents/2/copy", none()),
        new(gm, "DELETE ~/documents/2", none()),
        new(gm, "POST ~/documents/2/restore", none()),
        new(gm, "DELETE ~/bin", none()),
        Sample::file(gm, "POST ~/pictures", PICTURE),
        Sample::file(gm, "POST ~/maps", r#"{"resolution": {"map_size": {"x": 1, "y": 1}}}"#),
        Sample::file(gm, "POST ~/import", "game = 'pwc'\n[[creatures]]\nname = 'Vole'"),
        Sample::file(gm, "POST ~/bestiary/import", "Name,Hearts\nShrew,2\n"),
        Sample::file(gm, "POST /api/campaigns/import", gm.get(&format!("{ACID}/export")).text),
        Sample::file(gm, "POST /api/archives", gm.bytes(&format!("{PWC}/archive"))),
        new(gm, "POST ~/backups", none()),
        new(gm, "POST ~/backups/1/restore", none()),
        new(gm, "POST /api/campaigns", json!({ "game": "pwc", "name": "Another" })),
        new(gm, "PATCH ~", json!({ "name": "Renamed" })),
        new(gm, "POST ~/copy", none()),
        new(gm, "DELETE ~", none()),
        new(gm, "POST ~/restore", none()),
        new(gm, "DELETE /api/bin", none()),
        new(gm, "POST ~/invitation", none()),
        new(gm, "POST ~/players/2/link", none()),
        new(gm, "DELETE ~/players/2", none()),
        new(gm, "POST /api/gm/link", none()),
    ]
}

fn database(table: &Table) -> Connection {
    Connection::open(table.folder.path().join("fracas.sqlite")).unwrap()
}

/// It differs once anything has been committed.
fn data_version(db: &Connection) -> i64 {
    db.query_row("PRAGMA data_version", [], |row| row.get(0)).unwrap()
}

fn is_replayed(reply: &Reply) -> bool {
    reply.headers.contains_key("idempotent-replayed")
}

#[track_caller]
fn assert_repeats(again: &Reply, first: &Reply, path: &str) {
    assert!(is_replayed(again), "{path} was done again: {}", again.text);
    assert_eq!((again.status, &again.text), (200, &first.text), "{path}");
    for name in ["content-type", "set-cookie"] {
        assert_eq!(again.headers.get(name), first.headers.get(name), "{path}");
    }
}

#[test]
fn every_changing_route_sent_again_with_one_id_acts_once() {
    let table = Table::start();
    let samples = samples(&table);
    let api: Value = serde_json::from_str(include_str!("../../../../docs/openapi.json")).unwrap();
    let mut untried = BTreeSet::new();
    for (route, methods) in api["paths"].as_object().unwrap() {
        for method in methods.as_object().unwrap().keys().filter(|it| *it != "get") {
            if !samples.iter().any(|sample| sample.is_for(method, route)) {
                untried.insert(format!("{method} {route}"));
            }
        }
    }
    assert!(untried.is_empty(), "add a sample for {untried:?}");

    let (origin, db) = (table.server.origin(), database(&table));
    let mut replies = Vec::new();
    for (id, sample) in samples.iter().enumerate() {
        let send = || sample.send_as(&origin, &id.to_string());
        let mut at_once =
            thread::scope(|all| [all.spawn(send), all.spawn(send)].map(|it| it.join().unwrap()));
        at_once.sort_by_key(is_replayed);
        let [first, second] = at_once;
        assert_eq!(first.status, 200, "{}: {}", sample.path, first.text);
        assert!(!is_replayed(&first));
        assert_repeats(&second, &first, &sample.path);
        let before = data_version(&db);
        assert_repeats(&send(), &first, &sample.path);
        assert_eq!(data_version(&db), before, "{} wrote again", sample.path);
        replies.push(first);
    }

    drop(db);
    let table = table.restart();
    let (origin, db) = (table.server.origin(), database(&table));
    let before = data_version(&db);
    for (id, (sample, first)) in samples.iter().zip(&replies).enumerate() {
        assert_repeats(&sample.send_as(&origin, &id.to_string()), first, &sample.path);
    }
    assert_eq!(data_version(&db), before);
}

fn rolls(who: &Client) -> usize {
    who.get(&format!("{PWC}/rolls")).ok()["rolls"].as_array().unwrap().len()
}

#[test]
fn an_id_is_its_senders_own_and_stands_for_one_request() {
    let table = Table::start();
    let (origin, gm, ann) = (table.server.origin(), &table.gm, &table.join(PWC, "Ann"));
    let roll = |who: &Client, dice| {
        Sample::new(who, "POST ~/rolls", json!({ "dice": dice, "secret": true }))
    };
    assert_eq!(roll(gm, "d6").send_as(&origin, "1").ok()["who"], "GM");
    assert_eq!(roll(ann, "d6").send_as(&origin, "1").ok()["who"], "Ann");
    roll(&table.client(""), "d6").send_as(&origin, "1").refused(401);
    assert!(roll(gm, "d8").send_as(&origin, "1").refused(409).contains("another request"));
    assert!(roll(gm, "d8").send_as(&origin, &"x".repeat(101)).refused(400).contains("100 bytes"));
    // What was refused was not done, so its id is still free.
    roll(gm, "d").send_as(&origin, "2").refused(400);
    roll(gm, "d4").send_as(&origin, "2").ok();
    assert_eq!(rolls(gm), 3);
    for route in ["DELETE ~/messages/99", "DELETE ~/calls/99"] {
        let refusal = || Sample::new(gm, route, json!({})).send_as(&origin, "3").refused(404);
        assert_eq!(refusal(), refusal());
    }

    let in_the_body = json!({ "id": "1", "dice": "d6" });
    for (who, name) in [(gm, "GM"), (ann, "Ann"), (ann, "Ann")] {
        assert_eq!(who.post(&format!("{PWC}/rolls"), in_the_body.clone()).ok()["who"], name);
    }
    assert_eq!(rolls(gm), 5);
}

#[test]
fn a_change_and_its_receipt_are_committed_together() {
    let table = Table::start();
    let (origin, db) = (table.server.origin(), database(&table));
    let roll = Sample::new(&table.gm, "POST ~/rolls", json!({ "dice": "d6" }));
    let fail_when = |condition: &str| {
        let trigger = format!(
            "DROP TRIGGER IF EXISTS failure;
             CREATE TRIGGER failure BEFORE INSERT ON requests WHEN {condition}
             BEGIN SELECT raise(ABORT, 'cut off'); END"
        );
        db.execute_batch(&trigger).unwrap();
    };
    fail_when("true");
    roll.send_as(&origin, "1").refused(500);
    assert_eq!(rolls(&table.gm), 0);

    // As if the server had died between the change and its reply.
    fail_when("new.reply IS NOT NULL");
    roll.send_as(&origin, "1").ok();
    assert!(roll.send_as(&origin, "1").refused(409).contains("done already"));
    assert_eq!(rolls(&table.gm), 1);
}

#[test]
fn a_purchase_is_of_the_sheet_that_was_seen() {
    let table = Table::start();
    let (origin, ann) = (table.server.origin(), table.join(ACID, "Ann"));
    let ula = json!({ "kind": "character", "body": { "name": "Ula", "points": 100 } });
    let id = table.gm.post(&format!("{ACID}/documents"), ula).ok()["id"].take();
    let sheet = format!("{ACID}/documents/{id}");
    let seen = format!("{id}={}", ann.post(&format!("{sheet}/claim"), json!({})).ok()["revision"]);
    let growth = json!({ "growth": { "raise": "dark" }, "characters": [id] });
    let buy = Sample::new(&ann, "POST /api/campaigns/2/party/growth", growth);
    let buy = |seen: &str| buy.send(&origin, &[("fracas-revisions", seen)]);

    // Another campaign's hero, and then a document that is not there at all.
    assert_eq!(buy("1=1").refused(404), buy("999=1").refused(404));
    assert!(buy("latest").refused(400).contains("Fracas-Revisions"));
    buy(&seen).ok();
    assert!(buy(&seen).refused(409).starts_with("Ula has just changed"));
    assert_eq!(ann.get(&sheet).ok()["body"]["dark"], 1);
}

#[test]
fn a_silent_stream_has_a_heartbeat_if_it_asks_for_one() {
    let table = Table::start();
    let events: Vec<_> = table.gm.events(&format!("{PWC}/notices?heartbeat=1")).take(2).collect();
    assert_eq!(events, [json!({ "kind": "everything" }), json!({})]);
    table.gm.get(&format!("{PWC}/notices?heartbeat=0")).refused(400);
}
